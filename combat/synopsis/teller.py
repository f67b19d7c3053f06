"""Fills in sentences, remembering who has been named and which wordings are spent.

In a template `{A}` is whoever acts, `{T}` whom they act on, `{S}` that one as the subject of a new clause,
and `{T's}` and `{A's}` their possessives. A verb marked `strike~` agrees with `{A}`.
"""

import re
from collections import Counter
from collections.abc import Sequence

from combat.engine.basics import listed
from combat.synopsis import english
from combat.synopsis.known import SOMEONE, Person

SLOT = re.compile(r"\{([\w']+)\}|(\w+)~")


def names(people: Sequence[Person]) -> str:
    """`Livia and three legionaries`."""
    alike: dict[str | Person, list[Person]] = {}
    for person in people:
        alike.setdefault(person.plural or person, []).append(person)
    groups = sorted(alike.values(), key=lambda group: (not group[0].player, len(group) > 1))
    return listed(
        [
            f"{english.number(len(group))} {group[0].plural}" if group[1:] else group[0].name
            for group in groups
        ]
    )


class Teller:
    def __init__(self, round: int, brevity: int) -> None:
        self.round = round
        # 0 tells everything; each step up leaves out more of what changed nothing.
        self.brevity = brevity
        self.armed: set[tuple[Person, str]] = set()
        self._uses: Counter[str] = Counter()
        self._subject: Sequence[Person] = ()
        self._named: list[Person] = []
        self._pronoun_led = False

    def pick(self, wordings: str) -> str:
        """The next of `one|another|a third`. Each round starts at a different one."""
        options = wordings.split("|")
        self._uses[wordings] += 1
        return options[(self.round + len(wordings) + self._uses[wordings]) % len(options)]

    def new_paragraph(self) -> None:
        self._subject, self._named = (), []

    def speak_of(self, people: Sequence[Person]) -> None:
        """The last sentence was about these, so the next may go on with a pronoun."""
        self._subject, self._named, self._pronoun_led = people, list(people), False

    def say(self, template: str, by: Sequence[Person], target: Person | None = None, /, **values: str) -> str:
        """A sentence, short of its capital and its stop."""
        earlier, named = self._named, list[Person]()
        carries_on = list(by) == list(self._subject) and not self._pronoun_led
        self._pronoun_led = False

        def clear(person: Person, among: Sequence[Person]) -> bool:
            # A lone "they" would be heard as several people.
            rivals = (other for other in among if other is not person and other.pronoun == person.pronoun)
            return person is not SOMEONE and person.pronoun != "they" and not any(rivals)

        def name(person: Person) -> str:
            again = person in named and person.noun and sum(o.noun == person.noun for o in named) == 1
            if person not in named:
                named.append(person)
            return english.definite(person.noun) if again else person.name

        def actor() -> str:
            if len(by) > 1:
                named.extend(by)
                return names(by)
            if carries_on and clear(by[0], earlier):
                named.append(by[0])
                self._pronoun_led = True
                return by[0].pronoun
            return name(by[0])

        def other(slot: str, person: Person) -> str:
            if slot == "T" and list(by) == [person]:
                return english.REFLEXIVE[person.pronoun]
            # As an object it cannot mean the subject, who would be "himself".
            if slot == "T" and person in named and (person.pronoun != "they" or len(by) == 1):
                return english.OBJECT[person.pronoun]
            if person in named and clear(person, named):
                return person.pronoun if slot == "S" else english.POSSESSIVE[person.pronoun]
            return name(person) + "’s" * (slot == "T's")

        def fill(found: re.Match[str]) -> str:
            slot, verb = found.groups()
            if verb:
                return english.third(verb) if len(by) == 1 else "are" if verb == "be" else str(verb)
            if slot == "A":
                return actor()
            if slot == "A's":
                return english.POSSESSIVE[by[0].pronoun if len(by) == 1 else "they"]
            if slot in ("T", "S", "T's") and target:
                return other(slot, target)
            return values[slot]

        sentence = SLOT.sub(fill, template)
        self._subject, self._named = by, named
        return sentence

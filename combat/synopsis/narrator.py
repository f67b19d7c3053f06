"""Fills in sentences, remembering whom the listener has heard of.

| In a template | Is |
|---|---|
| `{A}`, `{a}` | whoever acts, as subject and as object; a verb marked `strike~` agrees with them |
| `{A's}` | `his`, once they have been named; else `Marcus's` |
| `{S}`, `{T}` | whom it is done to, as subject and as object; a verb marked `fall^` agrees with them |
| `{T's}` | `Otho's`, or `his` where that can be nobody else's |
| `{they}`, `{them}`, `{their}` | their pronouns, whatever else is near |
| `{0}`, `{1}` | further people, in a sentence that counts several results |
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from combat.engine import words
from combat.engine.words import listed
from combat.synopsis.board import SOMEONE, Person

SLOT = re.compile(r"\{([\w']+)\}|(\w+)([~^])")
MARKUP, STAND_INS = "{}~^|", "\ue000\ue001\ue002\ue003\ue004"


def literal(text: str) -> str:
    """Somebody's own words, safe to put in a template."""
    return " ".join(text.split()).translate(str.maketrans(MARKUP, STAND_INS))


class Sentence(NamedTuple):
    template: str
    by: Sequence[Person] = ()
    to: Sequence[Person] = ()
    more: Sequence[Sequence[Person]] = ()


class Narrator:
    def __init__(self) -> None:
        # What the story has done to one of a crowd: `wounded`, `burning`.
        self.marks: dict[Person, str] = {}
        self._facing: dict[Person, Person] = {}
        # By plural: those heard of, and who was meant last.
        self._met: dict[str, set[Person]] = defaultdict(set)
        self._last: dict[str, set[Person]] = {}
        # Those in the last sentence, and in this one so far.
        self._earlier: list[Person] = []
        self._named: list[Person] = []
        self._sentence = Sentence("")
        # Whom the last sentence opened with, if that was one person.
        self._subject: Person | None = None
        # How many in a row have been brought in as `another`.
        self._anothers = 0

    def new_paragraph(self) -> None:
        self._named = []

    def say(self, sentence: Sentence) -> str:
        last = self._sentence
        opened = {"{A} ": last.by, "{S} ": last.to}.get(last.template[:4], ())
        self._subject = opened[0] if list(opened) == self._named[:1] != [] else None
        self._earlier, self._named, self._sentence = self._named, [], sentence
        # With `who`, no pronoun is needed.
        template = re.sub(r"\{T\}, (and|but) \{S\} ", "{T}, who ", sentence.template)
        text = words.capital(SLOT.sub(self._fill, template)).translate(str.maketrans(STAND_INS, MARKUP))
        return text if text.rstrip('”")’').endswith((".", "!", "?", "…")) else text + "."

    def _fill(self, found: re.Match[str]) -> str:
        slot, verb, mark = found.groups()
        _, by, to, more = self._sentence
        if verb:
            several = len(by if mark == "~" else to) > 1
            return words.third(verb) if not several else "are" if verb == "be" else str(verb)
        if slot.isdecimal():
            return self._counted(more[int(slot)], more[int(slot) - 1] if int(slot) else ())
        people = by if slot in ("A", "a", "A's") else to
        pronoun = people[0].pronoun if len(people) == 1 else "they"
        if slot == "T" and list(by) == list(to) and to[0] in self._named:
            return words.REFLEXIVE[pronoun]
        if slot in ("they", "them", "their") or self._is_clear(people, slot):
            self._named += people
            owns, is_object = slot in ("their", "A's", "T's"), slot in ("them", "a", "T")
            return words.POSSESSIVE[pronoun] if owns else words.OBJECT[pronoun] if is_object else pronoun
        name = self._names(people, owner=slot.endswith("'s"))
        return words.possessive(name, many=len(people) > 1) if slot.endswith("'s") else name

    def _is_clear(self, people: Sequence[Person], slot: str) -> bool:
        """Whether a pronoun here has one possible owner."""
        person, by = people[0], self._sentence.by
        if person in self._named and (slot == "A's" or (slot == "T" and set(self._named) <= {*by, *people})):
            # As an object it cannot mean the subject, who would be `himself`.
            return True
        if people[1:] or person.pronoun == "they" or person is SOMEONE:
            return False
        # Across a stop, only the last sentence's subject carries on.
        carries_on = not self._named and self._subject is person and slot in ("A", "S")
        near = self._earlier if carries_on else self._named
        return person in near and all(other is person or other.pronoun != person.pronoun for other in near)

    def _counted(self, people: Sequence[Person], before: Sequence[Person]) -> str:
        """`kills a Gaul and wounds three more`."""
        names = self._names(people)
        if not before or len({person.plural for person in (*before, *people)}) > 1:
            return names
        return f"{words.number(len(people))} more"

    def _names(self, people: Sequence[Person], *, owner: bool = False) -> str:
        alike: dict[str | Person, list[Person]] = {}
        for person in people:
            alike.setdefault(person.plural if person.nameless else person, []).append(person)
        groups = sorted(alike.values(), key=lambda group: (group[0].nameless, not group[0].player))
        names = [self._some(group, owner=owner) if group[0].nameless else group[0].name for group in groups]
        self._named += people
        return listed(names)

    def _some(self, group: list[Person], *, owner: bool) -> str:
        """`a legionary`, `two more legionaries`, `the legionary facing Livia`. Never a label."""
        person = group[0]
        met, last = self._met[person.plural], self._last.get(person.plural)
        near = any(other.plural == person.plural for other in (*self._earlier, *self._named))
        if group[1:]:
            count = words.number(len(group))
            more = " more" if near and met.isdisjoint(group) else ""
            name = f"{'the ' if last == set(group) else ''}{count}{more} {person.plural}"
        elif person not in met:
            self._anothers = self._anothers + 1 if near else 0
            name = (
                f"{(words.article(person.noun), 'another', 'yet another')[self._anothers % 3]} {person.noun}"
            )
        elif last == {person}:
            name = f"the {'' if near else 'same '}{person.noun}"
        else:
            name = self._known_by(person, met - {person}, owner=owner)
        met.update(group)
        self._last[person.plural] = set(group)
        for other in (*self._sentence.by, *self._sentence.to):
            if not other.nameless and other is not SOMEONE:
                self._facing |= dict.fromkeys(group, other)
        return name

    def _known_by(self, person: Person, others: set[Person], *, owner: bool) -> str:
        mark, foe = self.marks.get(person), self._facing.get(person)
        if mark and all(self.marks.get(other) != mark for other in others):
            return f"the {mark} {person.noun}"
        alone = all(self._facing.get(other) is not foe for other in others)
        if foe and alone and not owner and foe not in (*self._sentence.by, *self._sentence.to):
            return f"the {person.noun} facing {foe.name}"
        any_one = f"{words.article(person.noun)} {person.noun}"
        return any_one if owner or len(others) > 3 else f"one of the {person.plural}"

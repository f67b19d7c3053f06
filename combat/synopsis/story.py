"""The draft only chooses, orders, joins and colors the round's facts."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from combat.engine import words
from combat.engine.model.fight import Fight
from combat.engine.model.log import Entry
from combat.engine.words import listed
from combat.synopsis import sentences
from combat.synopsis.board import SOMEONE, once_told
from combat.synopsis.facts import Fact
from combat.synopsis.grouping import ALL_COUNTED, CROWD_COUNTED, FAILURES_SUMMED, IN_FULL, grouped
from combat.synopsis.ledger import Ledger
from combat.synopsis.narrator import Narrator, Sentence, literal
from combat.synopsis.reading import read
from combat.synopsis.results import Voice
from combat.synopsis.tally import Tally, tallied

# In words: what ten fighters get, what each one more adds, and the most. 100 take 40 seconds aloud.
WORDS_FOR_TEN = 105
WORDS_A_FIGHTER = 1.5
MOST_WORDS = 150
PARAGRAPH = 45
# More attacks than this that come to nothing are summed up.
MOST_FAILURES = 3
# The least that an event must weigh to be told at length.
CLIMAX = 10
QUIET = "Nobody makes a move."


class Listed(NamedTuple):
    """A line of the Storyteller's list: one fact, or several of a kind."""

    text: str
    # To leave it out by.
    keys: tuple[str, ...]
    left_out: bool


class Story(NamedTuple):
    facts: list[Listed]
    draft: str
    numbers: list[Tally]


def tell(
    fight: Fight, entries: Sequence[Entry], start: Fight | None = None, left_out: Collection[str] = ()
) -> Story:
    """A round, given the fight at its end and its start, and the entries that stand."""
    ahead = once_told(fight)
    ledger = read(start, fight, entries, ahead)
    room = min(MOST_WORDS, WORDS_FOR_TEN + WORDS_A_FIGHTER * max(0, len(ledger.last) - 10))
    # What is left out has no say in this, so that the list holds still under the Storyteller's finger.
    failures = sum(fact.plain and not fact.weight for fact in ledger.facts)
    for brevity in range(IN_FULL if failures <= MOST_FAILURES else FAILURES_SUMMED, ALL_COUNTED + 1):
        groups = grouped(ledger.facts, brevity)
        text = written(groups, ledger, terse=brevity >= CROWD_COUNTED)
        if len(text.split()) <= room:
            break
    if left_out:
        kept = [[fact for fact in group if fact.key not in left_out] for group in groups]
        text = written([group for group in kept if group], ledger, terse=brevity >= CROWD_COUNTED)
    keys = [tuple(fact.key for fact in group) for group in groups]
    facts = [
        Listed(plainly(group), own, set(own) <= set(left_out))
        for group, own in zip(groups, keys, strict=True)
    ]
    return Story(facts, text or ("" if groups else QUIET), tallied(fight, entries, start, ahead))


def draft(fight: Fight, entries: Sequence[Entry], start: Fight | None = None) -> str:
    return tell(fight, entries, start).draft


def plainly(group: Sequence[Fact]) -> str:
    """True alone, with nothing owed to the sentence before."""
    narrator = Narrator()
    return " ".join(map(narrator.say, sentences.tell(group, Voice())))


def written(groups: list[list[Fact]], ledger: Ledger, *, terse: bool) -> str:
    narrator = Narrator()
    voice = Voice(f"{ledger.round} {sorted(row.label for row in ledger.last.values())}")
    weights = [max(fact.weight for fact in group) for group in groups]
    climax = max(reversed(range(len(groups))), key=weights.__getitem__, default=None)
    paragraphs: list[list[str]] = [[]]
    waiting: Sentence | None = None
    for place, group in enumerate(groups):
        voice.grand = place == climax and weights[place] >= CLIMAX
        voice.terse = terse and not voice.grand
        told = sentences.tell(group, voice)
        length = len(" ".join(paragraphs[-1]).split())
        if (
            not waiting
            and length > (PARAGRAPH / 2 if voice.grand else PARAGRAPH)
            and (voice.grand or groups[place + 1 :])
        ):
            narrator.new_paragraph()
            paragraphs.append([])
        if waiting:
            told = _joined(waiting, told)
        waiting = told.pop() if _leads_on(group, told, groups[place + 1 : place + 2]) else None
        paragraphs[-1] += map(narrator.say, told)
        for fact in group:
            if fact.target and (fact.levels or fact.gained):
                marks = [name for name in ("burning", "netted", "blinded") if name in fact.gained]
                narrator.marks[fact.target] = "fallen" if fact.fall else next(iter(marks), "wounded")
    paragraphs[-1] += [narrator.say(each) for each in _standing(groups, ledger)]
    return "\n\n".join(" ".join(paragraph) for paragraph in paragraphs if paragraph)


def _leads_on(group: list[Fact], told: list[Sentence], following: list[list[Fact]]) -> bool:
    """A short deed whose doer also does the next thing, or a change to one who then changes again."""
    if len(told) != 1 or not following or re.search("[,“]| and ", told[0].template):
        return False
    facts, first = [*group, *following[0]], group[0]
    if told[0].template.startswith("{S} "):
        return all((fact.kind, fact.target) == ("change", first.target) for fact in facts)
    return first.by is not SOMEONE and not told[0].to and all(fact.by is first.by for fact in facts)


def _joined(first: Sentence, rest: list[Sentence]) -> list[Sentence]:
    link = {"{A} ": ", then ", "{S} ": " and "}.get(first.template[:4])
    if not (link and rest and rest[0].template.startswith(first.template[:4])):
        return [first, *rest]
    return [rest[0]._replace(template=first.template + link + rest[0].template[4:]), *rest[1:]]


def _standing(groups: list[list[Fact]], ledger: Ledger) -> list[Sentence]:
    """How many are left of each crowd that has lost some."""
    lost = [
        fact.target for group in groups for fact in group if "down" in fact.gained or fact.result == "departs"
    ]
    crowds = {person.plural: person for person in lost if person and person.nameless}
    standing = [ledger.people[who] for who, row in ledger.last.items() if "down" not in row.marks]
    counts = Counter(person.plural for person in standing)
    left = [
        f"{words.number(counts[plural])} {person.noun if counts[plural] == 1 else plural}"
        for plural, person in crowds.items()
        if counts[plural]
    ]
    verb = "is" if sum(counts[plural] for plural in crowds) == 1 else "are"
    return [Sentence(literal(f"{listed(left)} {verb} still standing"))] if left else []

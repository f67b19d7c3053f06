"""A whole fight, told from the same facts as its rounds."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from combat.engine import words
from combat.engine.model.fight import Fight
from combat.engine.model.log import Entry
from combat.synopsis.facts import Fact
from combat.synopsis.grouping import ALL_COUNTED, IN_FULL, grouped
from combat.synopsis.ledger import Ledger
from combat.synopsis.narrator import Narrator, Sentence
from combat.synopsis.reading import read
from combat.synopsis.story import plainly, written

WORDS = 105
# How many of the lesser events are tried for a place.
CANDIDATES = 12


class Fall(NamedTuple):
    round: int
    how: str


class Recap(NamedTuple):
    draft: str
    # Those whom the players saw fall, and who stayed down, by id.
    falls: dict[str, Fall]
    # The same for the players' screens, with no more in it than their log had.
    fallen: list[str]


def recap(start: Fight, end: Fight, entries: Sequence[Entry], left_out: Collection[str] = ()) -> Recap:
    ledger = read(start, end, entries)
    falls: dict[str, list[Fact]] = {}
    for fact in ledger.facts:
        if fact.fall and fact.target and "down" in ledger.marks.get(fact.target.id, ()):
            earlier = [] if "down" in fact.gained else falls.get(fact.target.id, [])
            falls[fact.target.id] = [*earlier, fact]
    return Recap(
        _draft(ledger, [fact for fact in ledger.facts if fact.key not in left_out]),
        {who: Fall(own[0].round, " ".join(plainly([fact]) for fact in own)) for who, own in falls.items()},
        _fallen([own[0] for own in falls.values() if "down" in own[0].gained], left_out),
    )


def _draft(ledger: Ledger, facts: list[Fact]) -> str:
    """Who came, fell, rose and left, and as many other great moments as there is room for."""
    opening = f"The fight lasts {words.number(ledger.round)} round{'s' * (ledger.round > 1)}."

    def text(chosen: set[Fact], brevity: int) -> str:
        groups = grouped([fact for fact in facts if fact in chosen], brevity)
        return f"{opening} {written(groups, ledger, terse=brevity > IN_FULL)}".strip()

    kept = {fact for fact in facts if fact.fall or fact.result in ("rises", "arrives", "departs")}
    brevity = IN_FULL if len(text(kept, IN_FULL).split()) <= WORDS else ALL_COUNTED
    if len(text(kept, brevity).split()) > WORDS:
        # The crowd's falls become a count of who felled how many.
        facts = [fact.bare() if fact in kept else fact for fact in facts]
        kept = {fact for fact in facts if fact.fall or fact.result in ("rises", "arrives", "departs")}
    lesser = [fact for fact in facts if fact not in kept and not all(each.nameless for each in fact.people)]
    for fact in sorted(lesser, key=lambda fact: -fact.weight)[:CANDIDATES]:
        if fact.weight and len(text({*kept, fact}, brevity).split()) <= WORDS:
            kept.add(fact)
    return text(kept, brevity)


def _fallen(falls: list[Fact], left_out: Collection[str]) -> list[str]:
    told = [
        Sentence(
            f"{{S}} fell{' to {a}' * _has_a_hand_in_it(fact, left_out)} in round {fact.round}",
            [fact.by] if fact.by else [],
            [fact.target],
        )
        for fact in falls
        if fact.target and not fact.target.nameless
    ]
    crowd = [fact.target for fact in falls if fact.target and fact.target.nameless]
    return [Narrator().say(each) for each in [*told, *([Sentence("{S} fell", to=crowd)] if crowd else [])]]


def _has_a_hand_in_it(fact: Fact, left_out: Collection[str]) -> bool:
    return fact.by not in (None, fact.target) and fact.key not in left_out

"""A whole fight, told from the same facts as its rounds."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from combat.engine import words
from combat.engine.model.fight import Fight
from combat.engine.model.log import Entry
from combat.synopsis import describing
from combat.synopsis.board import once_told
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
    # The ids of all whom the players saw at any time.
    seen: set[str]


def recap(start: Fight, end: Fight, entries: Sequence[Entry], left_out: Collection[str] = ()) -> Recap:
    ledger = read(start, end, entries, once_told(end))
    ledger.facts = [_briefly(fact) for fact in ledger.facts]
    falls: dict[str, list[Fact]] = {}
    for fact in ledger.facts:
        if fact.fall and fact.target and "down" in ledger.marks.get(fact.target.id, ()):
            earlier = [] if "down" in fact.gained else falls.get(fact.target.id, [])
            falls[fact.target.id] = [*earlier, fact]
    # A fall that is told apart from its blow has the blow's key.
    how = {
        who: " ".join(
            plainly([fact]) for fact in ledger.facts if fact in own or (fact.fells and fact.key == own[0].key)
        )
        for who, own in falls.items()
    }
    return Recap(
        _draft(ledger, [fact for fact in ledger.facts if fact.key not in left_out]),
        {who: Fall(own[0].round, how[who]) for who, own in falls.items()},
        _fallen([own[0] for own in falls.values() if "down" in own[0].gained], left_out),
        ledger.seen,
    )


def _briefly(fact: Fact) -> Fact:
    """Without words that could only be quoted."""
    turned = fact.by and describing.turn(fact.words, fact.by, fact.target)
    keeps = fact.kind not in ("attack", "power") or (turned and turned.names_target)
    return replace(fact, words=fact.words if keeps else "", leaves="")


def _draft(ledger: Ledger, facts: list[Fact]) -> str:
    """Who came, fell, rose and left, as many other great moments as there is room for, and how it ends."""
    opening = f"The fight lasts {words.number(ledger.round)} round{'s' * (ledger.round > 1)}."

    def text(chosen: set[Fact], brevity: int) -> str:
        groups = grouped([fact for fact in facts if fact in chosen], brevity)
        return " ".join(
            filter(None, [opening, written(groups, ledger, terse=brevity > IN_FULL), *_hurt(ledger)])
        )

    def turns() -> set[Fact]:
        return {
            fact
            for fact in facts
            if fact.fall or fact.fells or fact.result in ("rises", "arrives", "departs")
        }

    brevity = IN_FULL if len(text(turns(), IN_FULL).split()) <= WORDS else ALL_COUNTED
    if len(text(turns(), brevity).split()) > WORDS:
        facts = [fact.bare() for fact in facts]
    kept = turns()
    # The greatest of each kind of moment. A check that is passed is none.
    moments = {
        (fact.by, fact.line or fact.target): fact
        for fact in sorted(facts, key=lambda fact: fact.weight)
        if fact.weight > 2
        and not (fact in kept or all(person.nameless for person in fact.people))
        and (fact.by is not fact.target or set(fact.gained) - {"Struggling"})
    }
    for fact in sorted(moments.values(), key=lambda fact: -fact.weight)[:CANDIDATES]:
        if len(text({*kept, fact}, brevity).split()) <= WORDS:
            kept.add(fact)
    return text(kept, brevity)


def _hurt(ledger: Ledger) -> Iterator[str]:
    for health in ("badly hurt", "barely standing"):
        rows = (who for who, row in ledger.last.items() if row.health == health and "down" not in row.marks)
        if people := [ledger.people[who] for who in rows if not ledger.people[who].nameless]:
            yield Narrator().say(Sentence(f"{{S}} come^ out of it {health}", to=people))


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

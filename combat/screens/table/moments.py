"""A round as the table watches it: its public lines, gathered into moments such as one attack.

It builds on `view.said`. Beyond that it takes from an entry only what the public words already say, and it
gathers lines by the names in those words, so neither a line nor its place can tell a secret.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from combat.engine.basics import Value
from combat.engine.model.dice import Roll
from combat.engine.model.fight import Fight
from combat.engine.model.log import Entry
from combat.engine.visibility import view
from combat.screens.loading import entry_of
from combat.sql import Logged

ACTIONS = ("attack", "act", "use")
# Each begins a moment.
OPENERS = (*ACTIONS, "drink", "pass", "guard", "wait", "pick_up", "extinguish", "ask", "note", "consequence")
# Each belongs to a moment. Any other line is said in passing.
RESULTS = ("outcome", "used", "feat", "escape", "held", "fate", "cancel", "unhorsed", "intent")
PARTS = ("roll", "defend", *RESULTS)
UNSHOWN = ("round", "synopsis", "close")
ROLLS_OF_AN_ATTACK = ("ride", "to_hit", "abort", "dodge", "damage", "soak")
FALLS = {"incapacitated", "torpor", "dead", "staked"}
# So many other moments may come between an attack and its next roll.
LOOK_BACK = 4


class Seen(Value, frozen=True):
    said: view.Said
    # The fighters in sight whom the words name, by id and by name: the one who acts, then their target.
    named: tuple[tuple[str, str], ...]
    # When it happened.
    at: int
    # The kind of roll, and how it fell.
    rolled: str = ""
    result: str = ""
    successes: int = 0
    # What it came to, as one word: `missed`, `wounded`, `down`.
    verdict: str = ""

    @property
    def kind(self) -> str:
        return self.said.kind


@dataclass
class Moment:
    # None for dice that the Storyteller called for, and for harm from no weapon.
    opener: Seen | None
    parts: list[Seen] = field(default_factory=list)
    # What has been said in passing since it last went on.
    asides: list[Seen] = field(default_factory=list)

    @property
    def first(self) -> Seen:
        return self.opener or self.parts[0]

    @property
    def kind(self) -> str:
        return self.opener.kind if self.opener else self.first.rolled or self.first.kind

    @property
    def rolls(self) -> list[Seen]:
        return [part for part in self.parts if part.kind == "roll"]

    @property
    def results(self) -> list[Seen]:
        return [part for part in self.parts if part.kind in RESULTS]


class _Figure(NamedTuple):
    """All that a line needs to know of a fighter in sight."""

    id: str
    name: str
    player: bool
    staked: bool


def seen(lines: Iterable[Logged], table: Fight) -> Iterator[Seen]:
    """`table` is `view.for_table`'s fight."""
    told, figures = table.told, dict[str | None, _Figure]()
    for each in table.fighters.values():
        figures[each.id] = _Figure(each.id, each.name, each.player, each.has("staked"))
    for line in lines:
        entry = entry_of(line.entry)
        if found := _seen(line.entry, line.at, told, figures.get(entry.by), figures.get(entry.target)):
            yield found


# The whole round is read again at every step.
@lru_cache(maxsize=4096)
def _seen(stored: str, at: int, told: int, by: _Figure | None, target: _Figure | None) -> Seen | None:
    entry = entry_of(stored)
    said = view.said(entry, told)
    if said is None or said.kind in UNSHOWN:
        return None
    named = tuple(
        {each.id: each.name for each in (by, target) if each and _names(said.text, each.name)}.items()
    )
    if entry.roll and said.kind == "roll":
        return _roll(said, named, at, entry.roll, entry.roll_kind)
    return Seen(said, named, at, verdict=_verdict(entry, said, by, target))


def gathered(lines: Iterable[Seen]) -> tuple[list[Moment], list[Seen]]:
    """The moments, with the one that last went on at the end; and what was said in passing before any."""
    found: list[Moment] = []
    before: list[Seen] = []
    for line in lines:
        if line.kind in OPENERS:
            found.append(Moment(line))
        elif line.kind not in PARTS:
            (found[-1].asides if found else before).append(line)
        else:
            place = _place_of(line, found)
            moment = Moment(None) if place is None else found.pop(place)
            moment.parts.append(line)
            moment.asides = []
            found.append(moment)
    return found, before


def _place_of(line: Seen, found: list[Moment]) -> int | None:
    for place in range(-1, -1 - min(LOOK_BACK, len(found)), -1):
        if _awaits(found[place], line) or (place == -1 and _goes_on(found[place], line)):
            return place
    return None


def _awaits(moment: Moment, line: Seen) -> bool:
    """An attack that has no result yet takes its own lines, whatever has come between."""
    if moment.kind != "attack" or moment.results or not _concerns(moment, line):
        return False
    return line.rolled in ROLLS_OF_AN_ATTACK if line.kind == "roll" else line.kind != "intent"


def _goes_on(moment: Moment, line: Seen) -> bool:
    if moment.kind == "ask" or line.kind == "intent":
        return line.kind == "intent" and moment.kind in ("ask", "intent")
    if moment.opener is None:
        alike = (moment.kind == "initiative") == (line.rolled == "initiative")
        return alike and (line.kind != "roll" or not moment.results)
    if moment.kind not in ACTIONS or not _concerns(moment, line):
        return False
    if moment.kind == "attack":
        # A maneuver or a power that strikes goes on after its blow.
        again = line.kind == "outcome" and moment.results[-1:] and moment.results[-1].kind == "outcome"
        return line.rolled == "resist" or (line.kind != "roll" and not again)
    if line.rolled == "feat":
        return not moment.parts and line.named[:1] == moment.first.named[:1]
    return line.rolled != "initiative"


def _concerns(moment: Moment, line: Seen) -> bool:
    return all(_names(moment.first.said.text, name) for _, name in line.named)


@lru_cache(maxsize=4096)
def _names(text: str, name: str) -> bool:
    """`Gaul 1` is not named in `Gaul 12 misses`."""
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))


def _roll(said: view.Said, named: tuple[tuple[str, str], ...], at: int, roll: Roll, kind: str) -> Seen:
    # An NPC's power and their plain action are rolled in the same words.
    kind = "feat" if kind == "use" else kind
    return Seen(said, named, at, kind, roll.result, 0 if roll.pool.flat else roll.successes)


def _verdict(entry: Entry, said: view.Said, user: _Figure | None, target: _Figure | None) -> str:
    if entry.outcome and said.kind == "outcome":
        if FALLS.isdisjoint(entry.outcome.effects):
            return entry.outcome.result
        return "staked" if target and target.staked and "staked" in entry.outcome.effects else "down"
    if entry.told:
        # Of an NPC's check, and of a power in disguise, the words tell only what was left behind.
        if not entry.told.what or (entry.told.sort == "check" and not (user and user.player)):
            return ""
        if entry.told.sort == "check":
            return "holds" if entry.told.worked else "gives_way"
        return "works" if entry.told.worked else "no_effect"
    if said.kind in ("feat", "escape"):
        return "success" if entry.detail == "success" else "failure"
    return {"fate": entry.detail, "held": "held"}.get(said.kind, "")

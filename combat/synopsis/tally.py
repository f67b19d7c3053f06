"""The round in numbers, for the Storyteller's eyes alone."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from combat.engine import health
from combat.engine.basics import listed
from combat.engine.log import Entry
from combat.engine.state import Fight

CHANGES_THE_TARGET = ("outcome", "edit", "drink", "fate", "extinguish")
CHANGES_THE_ACTOR = ("spend", "drink", "escape")


@dataclass(frozen=True)
class Tally:
    id: str
    name: str
    # Levels taken this round, after soak.
    bashing: int
    lethal: int
    aggravated: int
    blood_spent: int
    blood_drunk: int
    # At the round's end, held results included.
    blood: int
    track: str
    health: str
    conditions: tuple[str, ...]

    @property
    def taken(self) -> str:
        """`2 lethal and 1 bashing`, or nothing."""
        levels = {"aggravated": self.aggravated, "lethal": self.lethal, "bashing": self.bashing}
        return listed([f"{count} {name}" for name, count in levels.items() if count])


def numbers(fight: Fight, entries: Sequence[Entry]) -> list[Tally]:
    """A line for each fighter who was hit or changed, or whose blood was, in the order of play."""
    taken: dict[str | None, Counter[str | None]] = defaultdict(Counter)
    touched: set[str | None] = set()
    for entry in entries:
        if outcome := entry.outcome:
            if outcome.result not in ("wounded", "unharmed") and not outcome.effects:
                continue
            taken[entry.target][outcome.damage_type] += outcome.levels
        if entry.kind in CHANGES_THE_TARGET:
            touched.add(entry.target)
        if entry.kind in CHANGES_THE_ACTOR:
            touched.add(entry.by)
    return [
        Tally(
            id=fighter.id,
            name=fighter.name,
            bashing=taken[fighter.id]["bashing"],
            lethal=taken[fighter.id]["lethal"],
            aggravated=taken[fighter.id]["aggravated"],
            blood_spent=fighter.turn.blood_spent,
            blood_drunk=fighter.turn.blood_drunk,
            blood=fighter.blood,
            track=fighter.track,
            health=health.LEVELS[len(fighter.track)],
            conditions=(
                *(name.replace("_", " ") for name in fighter.all_conditions),
                *(effect.name for effect in fighter.effects),
            ),
        )
        for fighter in [*fight.lineup, *(fighter for fighter in fight.fighters.values() if fighter.gone)]
        if fighter.id in touched
    ]

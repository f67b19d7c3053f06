"""Rounds, rate and ways of firing (K1, K2)."""

from typing import NamedTuple

from combat.engine.basics import Fire
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.model.items import Item
from combat.engine.words import capital, counted, the_item


class Way(NamedTuple):
    name: str
    dice: int
    harder: int
    # None: all that are left.
    rounds: int | None


WAYS: dict[Fire, Way] = {
    "single": Way("single shot", 0, 0, 1),
    "burst": Way("burst", 2, 1, 3),
    "auto": Way("automatic fire", 10, 2, None),
    "spray": Way("spray", 10, 2, None),
}


def rounds_left(fighter: Fighter, item: Item) -> int | None:
    """None if it has no clip."""
    return None if item.clip is None else max(0, item.clip - fighter.fired.get(item.name, 0))


def why_not(fight: Fight, fighter: Fighter, item: Item, fire: Fire = "single") -> str | None:
    if fire != "single" and not item.automatic:
        return f"{capital(the_item(item.name))} is not automatic."
    if not (fight.sheet.ammunition and (item.clip or item.rate)):
        return None
    left, needed = rounds_left(fighter, item), WAYS[fire].rounds
    if left == 0:
        return f"{capital(the_item(item.name))} is empty: reload it."
    if left and item.clip and left < (needed or (item.clip + 1) // 2):
        least = counted(needed, "round") if needed else "half a clip"
        return f"{capital(WAYS[fire].name)} takes {least}, and {the_item(item.name)} has {left}."
    if needed and item.rate and fighter.turn.shots.get(item.name, 0) >= item.rate:
        return f"{capital(the_item(item.name))} fires at most {counted(item.rate, 'time')} a round."
    return None


def spend(fight: Fight, fighter: Fighter, item: Item, fire: Fire) -> None:
    if not fight.sheet.ammunition:
        return
    if item.clip:
        fired = fighter.fired.get(item.name, 0) + (WAYS[fire].rounds or item.clip)
        fighter.fired[item.name] = min(item.clip, fired)
    if item.rate and WAYS[fire].rounds:
        fighter.turn.shots[item.name] = fighter.turn.shots.get(item.name, 0) + 1


def to_reload(fight: Fight, fighter: Fighter) -> Item | None:
    """The weapon in hand, if it has been fired."""
    item = fight.gear(fighter, "weapon")
    return item if item and fighter.fired.get(item.name) else None

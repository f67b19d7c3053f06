"""How NPCs still look to the players while what has happened to them is held for the synopsis.

A held result is applied to an NPC at once, inside `concealing`. One on a player's character is not applied
at all until the round is told: see `actions.results`.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from combat.engine.model.fight import Fight, LastSeen
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.model.items import PLACES


def covers(fight: Fight, fighter: Fighter) -> bool:
    """Whether they are hiding a result. What else happens to them is then held too, or would tell it."""
    return fighter.id in fight.last_seen


def cover(fight: Fight, fighter: Fighter) -> None:
    """Called before the dice are rolled, so that being covered says nothing of how they fell."""
    if fighter.player:
        fighter.turn.awaits_result = True
    else:
        fight.last_seen.setdefault(fighter.id, LastSeen(fighter.track))


@contextmanager
def concealing(fight: Fight, fighter: Fighter) -> Iterator[None]:
    """The players see nothing of what is done to the NPC in this block."""
    cover(fight, fighter)
    seen, looked = fight.last_seen[fighter.id], as_seen(fight, fighter)
    conditions, lying = list(fighter.conditions), len(fight.ground)
    gear = {place: getattr(looked, place) for place in PLACES}
    yield
    seen.ended += [each for each in conditions if each not in fighter.conditions and not each.held]
    fighter.conditions = [
        each if each in conditions else replace(each, held=True) for each in fighter.conditions
    ]
    seen.gear = {place: (was, now) for place, was in gear.items() if (now := getattr(fighter, place)) != was}
    fight.ground[lying:] = [replace(each, held=True) for each in fight.ground[lying:]]
    note_fall(fight, fighter)


def note_fall(fight: Fight, fighter: Fighter) -> None:
    fighter.turn.felled = bool(fighter.down and not as_seen(fight, fighter).down)


def seem_to_end(fight: Fight, fighter: Fighter, condition: ActiveCondition) -> None:
    """The players have seen it end, whether or not it already had."""
    if seen := fight.last_seen.get(fighter.id):
        seen.ended = [each for each in seen.ended if each != condition]


def as_seen(fight: Fight, fighter: Fighter) -> Fighter:
    if (seen := fight.last_seen.get(fighter.id)) is None:
        return fighter
    gear = {place: was for place, (was, now) in seen.gear.items() if getattr(fighter, place) == now}
    conditions = [*(each for each in fighter.conditions if not each.held), *seen.ended]
    turn = replace(fighter.turn, felled=False)
    return replace(
        fighter, track=seen.track[: fighter.health.boxes], conditions=conditions, turn=turn, **gear
    )


def true_or_seen(fight: Fight, fighter: Fighter) -> list[ActiveCondition]:
    """The conditions that they have, and those that they only seem to."""
    seen = fight.last_seen.get(fighter.id)
    return [*fighter.conditions, *(seen.ended if seen else ())]


def as_known(fight: Fight) -> Fight:
    """The fight as it would be if no held result had happened."""
    if not fight.last_seen:
        return fight
    fighters = {who: as_seen(fight, fighter) for who, fighter in fight.fighters.items()}
    return replace(
        fight, fighters=fighters, ground=[each for each in fight.ground if not each.held], last_seen={}
    )


def reveal(fight: Fight) -> None:
    for who in fight.last_seen:
        fighter = fight.fighters[who]
        fighter.conditions = [replace(each, held=False) for each in fighter.conditions]
        fighter.turn.felled = False
    for fighter in fight.fighters.values():
        fighter.turn.awaits_result = False
    fight.ground = [replace(each, held=False) for each in fight.ground]
    fight.last_seen = {}


def rename_items(fight: Fight, names: dict[str, str]) -> None:
    for seen in fight.last_seen.values():
        seen.gear = {
            place: (was and names.get(was, was), now and names.get(now, now))
            for place, (was, now) in seen.gear.items()
        }

"""When a condition ends, and making one ready for a fighter to have."""

from msgspec.structs import replace

from combat.engine.catalog import descriptions
from combat.engine.catalog.schema import Weapon
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.model.items import Item
from combat.engine.words import counted


def started(fight: Fight, bearer: Fighter, condition: ActiveCondition) -> ActiveCondition:
    """With its turns made into the round in which it ends, so that no undo can count one twice."""
    if condition.turns:
        first = fight.round if _slot_to_come(fight, bearer) else fight.round + 1
        condition = replace(
            condition, turns=None, rounds=None, until=first + condition.turns - 1, lasts="turns"
        )
    elif condition.lasts == "round":
        condition = replace(condition, until=fight.round, lasts="turns")
    elif condition.rounds:
        condition = replace(condition, rounds=None, until=fight.round + condition.rounds - 1, lasts="turns")
    if weapon := condition.definition.weapon:
        condition = replace(condition, weapon=natural_weapon(fight, weapon))
    return condition


def natural_weapon(fight: Fight, weapon: Weapon) -> Item:
    bite = next(iter(fight.setup.fangs), None)
    found = {"own": None, "table": fight.items.get(weapon.name), "bite": bite}[weapon.source]
    if found is None or not found.fits("weapon"):
        found = Item(weapon.name, dice=0, damage_type=weapon.damage_type, ability="brawl")
    return replace(found, natural=True, innate="", dice=found.dice if weapon.dice is None else weapon.dice)


def ending(condition: ActiveCondition, round: int, other: str = "") -> str:
    """When it ends, as of this round: `through this round`. `other` is the name of the other party."""
    if condition.until is not None:
        left = condition.until - round
        return {0: "through this round", 1: "through next round"}.get(
            left, f"through round {condition.until}"
        )
    if condition.turns:
        return f"for {counted(condition.turns, 'turn')}"
    if condition.hits:
        return f"for {counted(condition.hits, 'hit')}"
    if condition.check and condition.definition.offers:
        return f"until {condition.check} is mastered or failed"
    if other and condition.lasts == "grip":
        return f"until they let go of {other}, attack someone else or go down"
    if other and condition.is_kept_up and condition.by in (condition.other, ""):
        return f"until {other} lets go or goes down"
    return descriptions.LASTS.get(condition.lasts, descriptions.LASTS["removed"])


def _slot_to_come(fight: Fight, bearer: Fighter) -> bool:
    """Whether this round's normal slot, taken or lost, is still ahead of them."""
    if fight.phase != "acting" or fight.informal:
        return fight.phase != "synopsis"
    if bearer.initiative is None and not bearer.turn.out:
        return True
    slot = fight.normal_slot(bearer.id)
    return slot is not None and not (slot is fight.current and (fight.action or slot.parts_done))

"""Who can dodge, block or parry, and at what price (B6, G4, G5, F2, K6)."""

from collections.abc import Iterator

from msgspec.structs import replace

from combat.engine.model.action import Action, Defense
from combat.engine.model.dice import Pool
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.rules import pools, restrictions

COSTS = {
    "nothing": "at no further cost",
    "action": "and you lose this round's action",
    "half": "and your action this round is halved",
    "celerity": "and you lose your last Celerity action",
    "part": "and it uses one of the actions you kept",
    "debt": "and you lose next round's action",
}


def choices(fight: Fight, action: Action) -> list[tuple[Defense, Pool]]:
    """The defenses open to the target. Of those at one price, the best comes first."""
    return list(each_choice(fight, action))


def each_choice(fight: Fight, action: Action) -> Iterator[tuple[Defense, Pool]]:
    """One at a time, as play often needs only the first, and each costs a pool."""
    if _why_never(fight, action):
        return
    target, sheet, found = fight.fighters[action.target], fight.sheet, None
    for found in _with_dice(fight, action, target):
        yield found
    if not found and target.turn.kept_parts and (sheet.split == "share" or sheet.dodge_cost == "borrow"):
        # A kept part with no dice does not stand in the way of paying afresh.
        yield from _with_dice(fight, action, replace(target, turn=replace(target.turn, kept_parts=[])))


def why_not(fight: Fight, action: Action, choice: str) -> str | None:
    if any(defense.choice == choice for defense, _ in each_choice(fight, action)):
        return None
    target = fight.fighters[action.target]
    if reason := _why_never(fight, action):
        return f"{target.name} cannot dodge: {reason}."
    if choice in ("block", "parry") and (reason := why_not_meet(fight, action, target, choice)):
        return reason
    paid_as = choice if choice == "split" else "dodge"
    if any(defense.choice == paid_as for defense in affordable(fight, target)):
        return f"{target.name} has no dice to {'dodge' if choice == 'split' else choice} with."
    if choice != "split":
        return f"{target.name} has no action left to dodge with."
    if fight.sheet.dodge_cost == "free":
        return "Dodging is free under these rules, so there is nothing to split for."
    if not fight.sheet.splits:
        return f"{fight.rules_name} has no split actions."
    return f"{target.name} has no whole normal action left to split."


def affordable(fight: Fight, fighter: Fighter) -> list[Defense]:
    sheet, turn = fight.sheet, fighter.turn
    if turn.dodging or sheet.dodge_cost == "free":
        penalty = sheet.dodge_dice_step * turn.dodges
        return [Defense("dodge", "nothing", halved=turn.dodging == "half", penalty=penalty)]
    if turn.kept_parts:
        return [Defense("dodge", "part", penalty=turn.kept_parts[0])]
    slot, found = fight.normal_slot(fighter.id), []
    # A latecomer's action is unspent too, though it has no place in the queue until they roll.
    if slot or (fighter.initiative is None and not (fight.informal or turn.out or turn.skipped)):
        found.append(Defense("dodge", "action"))
    elif fight.celerity_slots(fighter.id):
        found.append(Defense("dodge", "celerity"))
    elif sheet.dodge_cost == "borrow":
        found.append(Defense("dodge", "debt"))
    if sheet.splits and slot and not slot.halved:
        found.append(Defense("split", "half", halved=True))
    return found


def _with_dice(fight: Fight, action: Action, target: Fighter) -> Iterator[tuple[Defense, Pool]]:
    for defense in affordable(fight, target):
        ways = [defense]
        if fight.setup.sheet.block_and_parry and defense.choice == "dodge":
            met = (each for each in ("block", "parry") if not why_not_meet(fight, action, target, each))
            ways += [replace(defense, choice=each) for each in met]
        found = [(each, pool) for each in ways if (pool := pools.dodge(fight, action, each)).size]
        if len(found) > 1:
            found.sort(key=lambda each: -each[1].size * (10 - each[1].difficulty))
        yield from found


def why_not_meet(fight: Fight, action: Action, target: Fighter, choice: str) -> str | None:
    """K6."""
    if not fight.sheet.block_and_parry:
        return "These rules have no block or parry."
    if action.weapon.ranged:
        return f"Nobody can {choice} a ranged attack."
    if choice == "parry":
        weapon = fight.gear(target, "weapon")
        return (
            None
            if weapon and not (weapon.natural or weapon.ranged)
            else f"{target.name} has no melee weapon to parry with."
        )
    if (
        pools.harm_of(fight, action).type == "bashing"
        or target.dots("fortitude")
        or fight.gear(target, "armor")
    ):
        return None
    return f"{target.name} needs Fortitude or armor to block more than bashing."


def _why_never(fight: Fight, action: Action) -> str | None:
    target = fight.fighters[action.target]
    if action.unseen:
        return "the attack is unseen"
    if action.by == target.id or (
        action.by == target.horse and fight.current and fight.current.who == target.id
    ):
        return "it is their own blow"
    condition = restrictions.forbidder(target, "dodging")
    return target.down or (condition.name if condition else None)

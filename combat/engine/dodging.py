"""Who can dodge, and paying for it (B6, G4, G5, F2)."""

from collections.abc import Iterator

from msgspec.structs import replace

from combat.engine import order, pools, sharing
from combat.engine.catalog import bearing
from combat.engine.dice import Pool
from combat.engine.fighter import Fighter
from combat.engine.play import Play
from combat.engine.rules import rules_of
from combat.engine.state import Blow, Defense, Fight

COSTS = {
    "nothing": "at no further cost",
    "action": "and you lose this round's action",
    "half": "and your action this round is halved",
    "celerity": "and you lose your last Celerity action",
    "part": "and it uses one of the actions you kept",
    "debt": "and you lose next round's action",
}
PAID = {
    "nothing": "",
    "action": ", giving up this round's action",
    "half": ", splitting this round's action",
    "celerity": ", giving up a Celerity action",
    "part": ", with an action kept for it",
    "debt": " on borrowed time",
}


def choices(fight: Fight, blow: Blow) -> list[tuple[Defense, Pool]]:
    """The dodges open to the target, as far as the players can know."""
    return list(each_choice(fight, blow))


def each_choice(fight: Fight, blow: Blow) -> Iterator[tuple[Defense, Pool]]:
    """One at a time, as play often needs only the first, and each costs a pool."""
    fight = fight.seeming
    if _why_never(fight, blow):
        return
    target, sheet, found = fight.fighters[blow.target], fight.sheet, None
    for found in _with_dice(fight, blow, target):
        yield found
    if not found and target.turn.kept_parts and (sheet.split == "share" or sheet.dodge_cost == "borrow"):
        # A kept part with no dice does not stand in the way of paying afresh.
        yield from _with_dice(fight, blow, replace(target, turn=replace(target.turn, kept_parts=[])))


def why_not(fight: Fight, blow: Blow, choice: str) -> str | None:
    if any(defense.choice == choice for defense, _ in choices(fight, blow)):
        return None
    fight = fight.seeming
    rules, target = rules_of(fight), fight.fighters[blow.target]
    if reason := _why_never(fight, blow):
        return f"{target.name} cannot dodge: {reason}."
    if any(defense.choice == choice for defense in rules.defenses(fight, target)):
        return f"{target.name} has no dice to dodge with."
    if choice == "dodge":
        return f"{target.name} has no action left to dodge with."
    if fight.sheet.dodge_cost == "free":
        return "Dodging is free under these rules, so there is nothing to split for."
    if not rules.splits:
        return f"{rules.name} has no split actions."
    return f"{target.name} has no whole normal action left to split."


def with_share(play: Play, blow: Blow, defense: Defense, dice: int | None) -> Defense:
    """A kept part that shares a pool takes its dice as it dodges: these, or an even share."""
    if defense.pays != "part" or play.fight.sheet.split != "share":
        return defense
    target, pool = play.fight.fighters[blow.target], pools.dodge(play.fight.seeming, blow, defense)
    dice = dice or pool.size
    play.forbid(sharing.why_not(target.name, target.turn, pool.whole, dice))
    sharing.use(target.turn, pool.whole, dice)
    return replace(defense, share=dice)


def pay(play: Play, target: Fighter, defense: Defense) -> None:
    fight, turn = play.fight, target.turn
    slot = fight.normal_slot(target.id)
    if defense.pays == "part":
        turn.kept_parts.pop(0)
        return
    turn.dodges += 1
    if defense.pays == "nothing":
        return
    turn.dodging = "half" if defense.halved else "whole"
    if defense.pays == "half" and slot:
        slot.halved = True
    elif defense.pays == "action":
        if slot:
            order.remove_slot(fight, slot)
        turn.skipped, turn.lost_slot_early = "gave up the action to dodge", True
    elif defense.pays == "celerity":
        order.remove_slot(fight, fight.celerity_slots(target.id)[-1])
    else:
        target.owes_action = True


def _with_dice(fight: Fight, blow: Blow, target: Fighter) -> Iterator[tuple[Defense, Pool]]:
    defenses = rules_of(fight).defenses(fight, target)
    return ((defense, pool) for defense in defenses if (pool := pools.dodge(fight, blow, defense)).size)


def _why_never(fight: Fight, blow: Blow) -> str | None:
    target = fight.fighters[blow.target]
    if blow.unseen:
        return "the attack is unseen"
    if blow.target == blow.by:
        return "it is their own blow"
    if effect := bearing.forbidder(target, "dodging"):
        return effect.name
    return target.down or next((name for name in ("grappled", "blinded") if target.has(name)), None)

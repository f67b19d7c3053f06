"""Spending blood (B10, G2, F4)."""

from combat.engine.actions import results, slots
from combat.engine.basics import title
from combat.engine.catalog.built_in import HEAL
from combat.engine.errors import Refused
from combat.engine.model import health
from combat.engine.model.action import Action, TraitRoll
from combat.engine.model.commands import Pass, Spend
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.model.play import Play
from combat.engine.turns import celerity, declarations, order
from combat.engine.words import counted

PHYSICAL = ("strength", "dexterity", "stamina")


def why_not_spend(fight: Fight, fighter: Fighter, on: str, points: int = 1) -> str | None:
    sheet = fight.sheet
    reason = why_not_pay(fighter, points, limited=_is_limited(fight, on))
    if reason := reason or _why_useless(fight, fighter, on, points):
        return reason
    before_initiative = on == "celerity" and sheet.celerity == "before_initiative"
    if before_initiative and sheet.blood_timing == "own_slot" and celerity.starts_now(fight, fighter):
        return None
    return why_not_now(fight, fighter)


def why_not_now(fight: Fight, fighter: Fighter) -> str | None:
    if fight.sheet.blood_timing == "any_time" or fight.informal or order.lost_slot(fight, fighter):
        return None
    if order.seems_current(fight, fighter) or declarations.is_next(fight, fighter):
        return None
    return f"Blood is announced on your own turn, and it is not {fighter.name}'s."


def why_not_pay(fighter: Fighter, points: int, *, limited: bool = True) -> str | None:
    name = fighter.name
    if not fighter.blood_pool:
        return f"{name} has no blood to spend."
    if fighter.known_down not in ("", "incapacitated"):
        return f"{name} is {fighter.known_down} and cannot spend blood."
    if not fighter.blood:
        return f"{name} has no blood left."
    if points > fighter.blood:
        return f"{name} has only {counted(fighter.blood, 'point')} of blood."
    if limited and fighter.turn.blood_spent + points > fighter.blood_per_round:
        limit = counted(fighter.blood_per_round, "point")
        return f"{name} can spend {limit} of blood a round, and has spent {fighter.turn.blood_spent}."
    return None


def spend(play: Play, command: Spend) -> None:
    fight, on, points = play.fight, command.on, command.points
    fighter = fight.fighter(command.by)
    play.forbid(why_not_spend(fight, fighter, on, points))
    if command.rests and on != "heal":
        raise Refused("Only healing can be given an action.")
    if command.rests:
        slots.pass_slot(play, Pass(by=fighter.id, force=command.force), said="rests")
    fighter.blood = max(0, fighter.blood - points)
    if _is_limited(fight, on):
        fighter.turn.blood_spent += points
    purpose = ""
    if on == "heal":
        purpose = " to heal"
        if fight.sheet.healing == "roll" and not (command.rests or fighter.down or fight.informal):
            fight.actions.append(_healing_roll(play, fighter, points))
        elif not fighter.turn.felled or fighter.down == "incapacitated":
            fighter.track = health.healed(fighter.track, points, fight.sheet.bashing_healed_a_point)
    elif on == "celerity":
        purpose = f" on Celerity, for {_quicken(play, fighter, points)}"
    elif on == "potence":
        purpose, fighter.turn.potence = " on Potence, for this round", True
    elif on in PHYSICAL:
        fighter.boosts[on] = fighter.boosts.get(on, 0) + points
        purpose = f" to raise {title(on)} to {fighter.dots(on)}"
    play.tell(
        "spend",
        lambda name: f"{name(fighter)} spends {points} blood{purpose}.",
        fighter,
        secret=not fighter.player,
        detail=on,
    )
    results.starve(play, fighter)


def _healing_roll(play: Play, fighter: Fighter, points: int) -> Action:
    """K11."""
    assert HEAL.roll is not None
    return Action(
        id=play.env.new_id(),
        kind="heal",
        definition=HEAL,
        by=fighter.id,
        target=fighter.id,
        takes_slot=False,
        x=points,
        trait_roll=TraitRoll(HEAL.roll.traits, HEAL.roll.difficulty.base, ignores_wounds=True),
    )


def _is_limited(fight: Fight, on: str) -> bool:
    return on != "celerity" or fight.sheet.celerity != "per_action"


def _why_useless(fight: Fight, fighter: Fighter, on: str, points: int) -> str | None:
    name, track = fighter.name, fighter.track
    if on == "heal" and points > (needed := health.healable(track, fight.sheet.bashing_healed_a_point)):
        wounds = counted(health.healable(track), "level")
        cost = "" if needed == health.healable(track) else f", for {counted(needed, 'point')}"
        return f"{name} has {wounds} that blood can heal{cost}."
    if (
        on in PHYSICAL
        and fighter.traits.get(on, 0) + fighter.boosts.get(on, 0) + points > fighter.trait_maximum + 1
    ):
        return f"Blood cannot raise {name}'s {title(on)} above {fighter.trait_maximum + 1}."
    if on not in ("celerity", "potence"):
        return None
    if not fighter.dots(on):
        return f"{name} has no {title(on)}."
    if on == "celerity" and fight.sheet.celerity == "per_action":
        return celerity.why_not_buy(fight, fighter, points)
    if on == "potence" and fight.sheet.potence != "dice":
        return "Potence gives its successes without blood under these rules."
    if points != 1:
        return f"{title(on)} costs one point a round."
    return f"{name} has already paid for {title(on)}." if _is_paid(fight, fighter, on) else None


def _is_paid(fight: Fight, fighter: Fighter, on: str) -> bool:
    if on == "potence":
        return fighter.turn.potence
    now = celerity.starts_now(fight, fighter)
    return fighter.turn.celerity if now else fighter.celerity_paid


def _quicken(play: Play, fighter: Fighter, points: int) -> str:
    """Returns what the Celerity is for."""
    if play.fight.sheet.celerity == "per_action":
        return counted(celerity.buy(play.fight, fighter, points), "extra action")
    if celerity.starts_now(play.fight, fighter):
        fighter.turn.celerity = True
        return "this round"
    fighter.celerity_paid = True
    return "next round"

"""Pieces that any rule set builds from."""

from functools import lru_cache

from msgspec.structs import replace

from combat.engine.basics import title
from combat.engine.dice import Pool, Term
from combat.engine.fighter import Fighter
from combat.engine.presets import GLORIA_MUNDI
from combat.engine.rule_sheet import RollGroup
from combat.engine.state import Blow, Defense, Fight

TELLING_LEVELS = GLORIA_MUNDI.sheet.telling_levels
UNHURT, NO_CELERITY = Term("wounds", 0), Term("Celerity", 0)


def trait(fighter: Fighter, name: str) -> Term:
    if name == "willpower":
        return Term("Willpower", fighter.willpower_rating)
    return _term(name, fighter.blood if name == "blood" else fighter.dots(name))


@lru_cache(1024)
def _term(trait: str, dots: int) -> Term:
    return Term(title(trait), dots)


def traits(fighter: Fighter, *names: str) -> Pool:
    return Pool(tuple([trait(fighter, name) for name in names]))


def wounds(fighter: Fighter) -> Term:
    if not fighter.track:
        return UNHURT
    if fighter.effects and any(effect.rule and effect.rule.ignores_wounds for effect in fighter.effects):
        return UNHURT
    return Term("wounds", -fighter.health.dice_lost(fighter.track))


def hindrances(fighter: Fighter) -> list[Term]:
    laid = [Term(effect.name, effect.dice) for effect in fighter.effects] if fighter.effects else []
    return [wounds(fighter), *laid]


def counted_as(fight: Fight, group: RollGroup, pool: Pool) -> Pool:
    """With the rule sheet's way of reading 1s and 10s on this kind of roll."""
    sheet = fight.sheet
    specialty = group in sheet.specialty_rolls
    return replace(
        pool,
        ones_cancel=group in sheet.ones_cancel,
        tens_double=sheet.specialty_tens == "double",
        takes_specialty=None if specialty == (group == "actions") else specialty,
    )


def celerity_dice(fight: Fight, fighter: Fighter) -> Term:
    """Under `per_action`, a die for each dot that has bought no action this round."""
    if fight.sheet.celerity != "per_action":
        return NO_CELERITY
    return Term("Celerity", max(0, fighter.dots("celerity") - fighter.celerity_actions))


def lost_slot(fight: Fight, fighter: Fighter) -> bool:
    """Whether the normal slot went before it came: to a dodge, borrowed or not, or by being down (F4)."""
    return fighter.turn.lost_slot_early or (fight.sheet.dodge_cost == "borrow" and bool(fighter.turn.skipped))


def reach(fight: Fight, fighter: Fighter) -> list[Term]:
    """The initiative modifier of the weapon in hand."""
    weapon = fight.item(fighter.weapon)
    if weapon is None:
        return []
    if fighter.lost_reach and weapon.initiative_dice_after_hit is not None:
        return [Term(weapon.name, weapon.initiative_dice_after_hit)]
    return [Term(weapon.name, weapon.initiative_dice)]


def net_halving(fight: Fight, fighter: Fighter, roll: str) -> list[str]:
    spared = roll in ("damage", "soak") and not fight.sheet.net_halves_damage_and_soak
    return ["netted"] if fighter.has("netted") and not spared else []


def paid_with_an_action(fight: Fight, fighter: Fighter) -> list[Defense]:
    """A dodge costs the normal action if that is unspent, else the last Celerity action."""
    # A latecomer's action is unspent too, though it has no place in the queue until they roll.
    to_come = fighter.initiative is None and not (fight.informal or fighter.turn.out or fighter.turn.skipped)
    if to_come or fight.normal_slot(fighter.id):
        return [Defense("dodge", "action")]
    return [Defense("dodge", "celerity")] if fight.celerity_slots(fighter.id) else []


def why_not_stake(blow: Blow) -> str | None:
    if blow.aim == "stake" and not blow.weapon.stake:
        return f"Staking takes a wooden stake, and {blow.weapon.name} is not one."
    return None


def is_staked(fight: Fight, blow: Blow, levels: int) -> bool:
    telling = levels >= fight.sheet.telling_levels
    return blow.aim == "stake" and telling and fight.fighters[blow.target].kind == "vampire"

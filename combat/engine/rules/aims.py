"""Creative attacks (G7, G8) and called shots (F6)."""

from combat.engine.basics import Condition, DamageType
from combat.engine.model.action import Action
from combat.engine.model.dice import Term
from combat.engine.model.fight import Fight
from combat.engine.model.rule_sheet import RuleSheet
from combat.engine.rules import restrictions
from combat.engine.words import counted

TELLING_AIMS: dict[str | None, Condition] = {
    "sever": "maimed",
    "decapitate": "dead",
    "open_armor": "armor_open",
}
CALLED_DIFFICULTY: dict[str | None, int] = {"stake": 3, "head": 2}
POINT_BLANK = -2


def offered(sheet: RuleSheet) -> dict[str, str]:
    """Each aim, with a few words on what it takes."""
    levels = counted(sheet.telling_levels, "level")
    if sheet.aims == "called":
        head, stake = (min(10, sheet.to_hit_difficulty + CALLED_DIFFICULTY[aim]) for aim in ("head", "stake"))
        return {
            "head": f"The head (difficulty {head}, one more damage die)",
            "stake": f"Stake (difficulty {stake}, {levels})",
        }
    successes = counted(sheet.creative_successes, "success", "successes")
    return {
        "unarmored": f"Unarmored spot ({successes})",
        "blind": f"Blind ({successes})",
        "sever": f"Sever a limb ({successes}, {levels})",
        "decapitate": f"Decapitate ({successes}, {levels})",
        "stake": f"Stake ({successes}, {levels})",
        "open_armor": f"Open the armor ({successes}, {levels})",
        "other": f"Something else ({successes})",
    }


def why_not(fight: Fight, action: Action) -> str | None:
    if action.aim == "open_armor" and not action.weapon.metal:
        return f"Opening armor takes a metal weapon, and {action.weapon.name} is not one."
    if action.aim == "open_armor" and not fight.gear(fight.fighters[action.target], "armor"):
        return "The target wears no armor to open."
    if action.aim and action.fire in ("auto", "spray"):
        return "Automatic fire cannot be aimed."
    if action.long and not action.weapon.ranged:
        return f"Long range takes a ranged weapon, and {action.weapon.name} is not one."
    if action.aim == "stake" and not action.weapon.stake:
        return f"Staking takes a wooden stake, and {action.weapon.name} is not one."
    return None


def difficulty(sheet: RuleSheet, action: Action) -> int:
    """What the aim and the range add to the difficulty to hit."""
    if sheet.aims != "called":
        return 0
    point_blank = action.weapon.gun and action.close and action.aim != "stake"
    return CALLED_DIFFICULTY.get(action.aim, 0) + (POINT_BLANK if point_blank else 0)


def finds_gap(fight: Fight, action: Action) -> bool:
    if fight.sheet.aims != "creative" or action.net < fight.sheet.creative_successes:
        return False
    return action.aim == "unarmored" or (
        action.aim == "stake" and fight.fighters[action.target].has("armor_open")
    )


def extra_damage(action: Action) -> list[Term]:
    return [Term("head", 1)] if action.aim == "head" else []


def damage_type(fight: Fight, action: Action) -> DamageType:
    weapon = action.weapon
    if fight.sheet.aims != "called":
        return weapon.damage_type
    if action.aim == "head" and weapon.damage_type == "bashing" and not (weapon.natural or weapon.ranged):
        return "lethal"
    bruises = (
        weapon.shoots
        and action.aim not in ("head", "stake")
        and fight.fighters[action.target].kind == "vampire"
    )
    return "bashing" if bruises else weapon.damage_type


def breaks(fight: Fight, action: Action) -> bool:
    """Whether the weapon breaks on this hit, with no damage rolled."""
    return (
        action.weapon.stake
        and not action.weapon.shoots
        and _meets_metal(fight, action)
        and not finds_gap(fight, action)
    )


def _meets_metal(fight: Fight, action: Action) -> bool:
    sheet, target = fight.sheet, fight.fighters[action.target]
    armor = fight.gear(target, "armor")
    if sheet.aims != "creative" or armor is None or armor.natural or target.has("armor_open"):
        return False
    return 0 < sheet.metal_armor_soak <= (armor.soak or 0)


def lands(fight: Fight, action: Action, levels: int) -> Condition | bool:
    """The condition that the aim leaves; or, where it leaves none, whether it came off."""
    sheet = fight.sheet
    if sheet.aims == "creative" and action.net < sheet.creative_successes:
        return False
    if action.aim == "blind":
        return "blinded"
    target = fight.fighters[action.target]
    can_be_staked = target.kind == "vampire" and not restrictions.is_immune(target, "staked")
    if action.aim == "stake" and levels >= sheet.telling_levels and can_be_staked:
        return "staked"
    if action.aim in TELLING_AIMS and levels >= sheet.telling_levels:
        return TELLING_AIMS[action.aim]
    return action.aim in ("unarmored", "other", "head")

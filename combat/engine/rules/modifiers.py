"""All that changes a roll, from whatever source, as one kind of `Modifier`."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from combat.engine.basics import DamageType, title
from combat.engine.catalog.schema import Modifier, RollKind
from combat.engine.model.dice import Pool, Term
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.model.items import Item
from combat.engine.model.rule_sheet import RuleSheet

# With the name that it has in a pool's working.
Named: TypeAlias = tuple[str, Modifier]


class Occasion(NamedTuple):
    """What a modifier can depend on."""

    # Each kind that the roll is.
    rolls: tuple[RollKind, ...]
    # The other party to an attack, and its weapon.
    other: Fighter | None = None
    weapon: Item | None = None
    # Of the damage that is being soaked.
    damage_type: DamageType | None = None
    meets_armor: bool = True


def modified(fight: Fight, pool: Pool, roller: Fighter, occasion: Occasion) -> Pool:
    found = applying(fight, roller, occasion)
    if not found and 2 <= pool.difficulty <= 10:
        return pool
    terms, halvings = list(pool.terms), pool.halvings
    difficulty, harder = pool.difficulty, 0
    for name, modifier in found:
        if modifier.trait and all(term.label != title(modifier.trait) for term in terms):
            terms += [Term(title(modifier.trait), dots)] if (dots := roller.dots(modifier.trait)) else []
        if modifier.dice:
            terms.append(Term(name, modifier.dice))
        if modifier.halves:
            halvings += (name,)
        difficulty, harder = modifier.difficulty or difficulty, harder + modifier.harder
    return replace(
        pool, terms=tuple(terms), halvings=halvings, difficulty=max(2, min(10, difficulty + harder))
    )


def applying(fight: Fight, roller: Fighter, occasion: Occasion) -> list[Named]:
    """The roller's own, and those that the other party has against them."""
    rolls, other = occasion.rolls, occasion.other
    found = _of_gear(fight, roller, occasion)
    if roller.track and "actions" in rolls:
        found.append(("wounds", _of_dice(-dice_lost_to_wounds(roller))))
    if roller.conditions:
        found += _of_conditions(fight.sheet, roller, "bearer", occasion)
    if other and other.conditions and other is not roller:
        found += _of_conditions(fight.sheet, other, "against", occasion)
    return found


def dice_lost_to_wounds(fighter: Fighter) -> int:
    if not fighter.track or any(each.definition.ignores_wounds for each in fighter.conditions):
        return 0
    return fighter.health.dice_lost(fighter.track)


def suits(modifier: Modifier, weapon: Item | None) -> bool:
    return modifier.weapons == "any" or bool(weapon and getattr(weapon, modifier.weapons))


@lru_cache(256)
def of_the_sheet(sheet: RuleSheet) -> dict[str, tuple[Modifier, ...]]:
    """What the rule sheet has the built-in conditions do."""

    def halving(*rolls: RollKind) -> tuple[Modifier, ...]:
        return tuple(Modifier(roll, halves=True) for roll in rolls)

    mounted: tuple[Modifier, ...] = ()
    if sheet.mounted_halves:
        mounted = halving("to_hit", "dodge", "athletics")
        mounted += halving("damage") if sheet.mounted_halves_damage else ()
    if sheet.mounted_initiative_dice:
        mounted += (Modifier("initiative", dice=sheet.mounted_initiative_dice),)
    netted = halving("actions", "damage", "soak") if sheet.net_halves_damage_and_soak else halving("actions")
    return {"mounted": mounted, "netted": netted}


def _of_conditions(sheet: RuleSheet, bearer: Fighter, whose: str, occasion: Occasion) -> Iterator[Named]:
    for condition in bearer.in_force:
        own = (_of_dice(condition.dice),) if condition.dice else ()
        for modifier in (*own, *condition.definition.modifiers, *of_the_sheet(sheet).get(condition.name, ())):
            fits = modifier.roll in occasion.rolls and modifier.whose == whose
            if (
                fits
                and suits(modifier, occasion.weapon)
                and modifier.only_type in (None, occasion.damage_type)
            ):
                yield condition.shown_name or condition.name, modifier


def _of_gear(fight: Fight, fighter: Fighter, occasion: Occasion) -> list[Named]:
    has_any = fighter.armor or fighter.shield or (fighter.weapon and "initiative" in occasion.rolls)
    if not (has_any and occasion.meets_armor and fighter.uses_gear):
        return []
    item = fight.setup.items.get
    weapon, armor, shield = item(fighter.weapon or ""), item(fighter.armor or ""), item(fighter.shield or "")
    return list(_of_items(occasion.rolls, weapon, armor, shield, fighter.lost_reach))


@lru_cache(4096)
def _of_items(
    rolls: tuple[RollKind, ...],
    weapon: Item | None,
    armor: Item | None,
    shield: Item | None,
    lost_reach: bool,
) -> tuple[Named, ...]:
    figures: list[tuple[Item, RollKind, int | None]] = []
    if weapon:
        lost = weapon.initiative_dice_after_hit if lost_reach else None
        figures.append((weapon, "initiative", weapon.initiative_dice if lost is None else lost))
    if shield:
        figures.append((shield, "dodge", shield.dodge_dice))
    if armor:
        figures.append((armor, "soak", armor.soak))
    for worn in dict.fromkeys(filter(None, (armor, shield))):
        figures += [(worn, "to_hit", worn.combat_dice), (worn, "dodge", worn.combat_dice)]
        figures.append((worn, "athletics", worn.athletics_dice))
    return tuple(
        (item.name, Modifier(roll, dice=dice)) for item, roll, dice in figures if dice and roll in rolls
    )


@lru_cache(256)
def _of_dice(dice: int) -> Modifier:
    return Modifier("actions", dice=dice)

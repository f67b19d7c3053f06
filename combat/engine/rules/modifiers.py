"""All that changes a roll, from whatever source, as one kind of `Modifier`."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from msgspec.structs import replace

from combat.engine.basics import DamageType, Value, title
from combat.engine.catalog.schema import Modifier, RollKind
from combat.engine.model.action import Action
from combat.engine.model.dice import Pool, Term
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.model.items import Item
from combat.engine.model.rule_sheet import RuleSheet
from combat.engine.rules import guns

# With the name that it has in a pool's working.
Named: TypeAlias = tuple[str, Modifier]

LONG_RANGE = ("long range", Modifier("to_hit", harder=2))
POSITIONS = {"flank": Modifier("to_hit", dice=1), "rear": Modifier("to_hit", dice=2)}
SPRAYED = ("spray", Modifier("dodge", harder=1))


class Occasion(Value, frozen=True):
    """What a modifier can depend on."""

    # Each kind that the roll is.
    rolls: tuple[RollKind, ...]
    # The other party to an attack, and its weapon.
    other: Fighter | None = None
    weapon: Item | None = None
    # Of the damage that is being soaked.
    damage_type: DamageType | None = None
    meets_armor: bool = True
    # What is rolled for, or the source of the harm; and the traits that are rolled.
    name: str = ""
    traits: tuple[str, ...] = ()
    ignores_wounds: bool = False
    # The attack, for what was declared with it.
    action: Action | None = None


def modified(fight: Fight, pool: Pool, roller: Fighter, occasion: Occasion) -> Pool:
    found = applying(fight, roller, occasion)
    if not found and 2 <= pool.difficulty <= 10:
        return pool
    terms, halvings, harder = list(pool.terms), pool.halvings, pool.harder
    difficulty, more = pool.difficulty, 0
    for name, modifier in found:
        if modifier.trait and all(term.label != title(modifier.trait) for term in terms):
            terms += [Term(title(modifier.trait), dots)] if (dots := roller.dots(modifier.trait)) else []
        if modifier.dice:
            terms.append(Term(name, modifier.dice))
        if modifier.halves:
            halvings += (name,)
        if modifier.harder:
            harder, more = (*harder, Term(name, modifier.harder)), more + modifier.harder
        if modifier.least or modifier.rerolls_tens or modifier.no_willpower:
            pool = _with_flags(pool, modifier)
        difficulty = modifier.difficulty or difficulty
    difficulty = max(2, min(10, difficulty + more))
    return replace(pool, terms=tuple(terms), halvings=halvings, harder=harder, difficulty=difficulty)


def applying(fight: Fight, roller: Fighter, occasion: Occasion) -> list[Named]:
    """The roller's own, and those that the other party has against them."""
    rolls, other = occasion.rolls, occasion.other
    found = _of_gear(fight, roller, occasion)
    if occasion.action:
        found += _of_the_attack(occasion.action, rolls[0])
    if roller.track and "actions" in rolls and not occasion.ignores_wounds:
        found.append(("wounds", _of_dice(-dice_lost_to_wounds(roller))))
    if roller.conditions:
        found += _of_conditions(fight.sheet, roller, "bearer", other, occasion)
    if other and other.conditions and other is not roller:
        found += _of_conditions(fight.sheet, other, "against", roller, occasion)
    return found


def dice_lost_to_wounds(fighter: Fighter) -> int:
    if not fighter.track or (
        fighter.conditions and any(each.definition.ignores_wounds for each in fighter.in_force)
    ):
        return 0
    return fighter.health.dice_lost(fighter.track)


def suits(modifier: Modifier, weapon: Item | None) -> bool:
    if (
        modifier.unless_weapon
        and weapon
        and modifier.unless_weapon.lower() in f"{weapon.name} {weapon.notes}".lower()
    ):
        return False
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


def _with_flags(pool: Pool, modifier: Modifier) -> Pool:
    return replace(
        pool,
        least=max(pool.least, modifier.least),
        rerolls_tens=pool.rerolls_tens or modifier.rerolls_tens,
        no_willpower=pool.no_willpower or modifier.no_willpower,
    )


def _of_conditions(
    sheet: RuleSheet, bearer: Fighter, whose: str, opposite: Fighter | None, occasion: Occasion
) -> Iterator[Named]:
    for condition in bearer.in_force:
        definition = condition.definition
        own = (_of_dice(condition.dice),) if condition.dice and not definition.uses_figure else ()
        for modifier in (*own, *definition.modifiers, *of_the_sheet(sheet).get(condition.name, ())):
            if (
                modifier.whose == whose
                and _fits(modifier, occasion)
                and _concerns(modifier, condition, opposite)
                and (not modifier.while_has or bearer.has(modifier.while_has))
            ):
                if modifier.per:
                    times = bearer.times(modifier.per, condition)
                    modifier = replace(
                        modifier,
                        dice=modifier.dice * times,
                        harder=modifier.harder * times,
                        levels=modifier.levels * times,
                    )
                yield condition.shown_name or condition.name, modifier


def _fits(modifier: Modifier, occasion: Occasion) -> bool:
    return (
        (modifier.roll in occasion.rolls or modifier.roll == "any")
        and suits(modifier, occasion.weapon)
        and modifier.only_type in (None, occasion.damage_type)
        and modifier.named.casefold() in occasion.name.casefold()
        and (not modifier.rolled or modifier.rolled in occasion.traits)
    )


def _concerns(modifier: Modifier, condition: ActiveCondition, opposite: Fighter | None) -> bool:
    is_the_other = opposite is not None and opposite.id == condition.other
    return modifier.party == "anyone" or is_the_other == (modifier.party == "other")


def _of_the_attack(action: Action, roll: RollKind) -> list[Named]:
    """K1 to K3, and K7."""
    if roll == "dodge":
        return [SPRAYED] if action.fire == "spray" else []
    found = []
    if action.weapon.accuracy:
        found.append((action.weapon.name, Modifier("to_hit", dice=action.weapon.accuracy)))
    if action.fire != "single":
        way = guns.WAYS[action.fire]
        found.append((way.name, Modifier("to_hit", dice=way.dice, harder=way.harder)))
    if action.long:
        found.append(LONG_RANGE)
    if action.position in POSITIONS:
        found.append((action.position, POSITIONS[action.position]))
    return found


def _of_gear(fight: Fight, fighter: Fighter, occasion: Occasion) -> list[Named]:
    has_any = fighter.armor or fighter.shield or (fighter.weapon and "initiative" in occasion.rolls)
    if not (has_any and occasion.meets_armor and fighter.uses_gear):
        return []
    item = fight.setup.items.get
    weapon, armor, shield = item(fighter.weapon or ""), item(fighter.armor or ""), item(fighter.shield or "")
    if armor and fighter.armor_wear:
        armor = replace(armor, soak=max(0, (armor.soak or 0) - fighter.armor_wear.get(armor.name, 0)))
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

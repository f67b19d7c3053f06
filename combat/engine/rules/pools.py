"""Every pool of the game, as a pure function of the fight. Play, the screens and the odds all use these."""

from functools import lru_cache

from msgspec.structs import replace

from combat.engine.basics import title
from combat.engine.catalog.schema import RollKind
from combat.engine.model.action import Action, Defense, Harm, TraitRoll
from combat.engine.model.dice import Pool, Term
from combat.engine.model.fight import Fight, Prompt
from combat.engine.model.fighter import Fighter
from combat.engine.model.rule_sheet import IN_HAND, RollGroup
from combat.engine.rules import aims, modifiers, sharing
from combat.engine.rules.modifiers import Occasion, modified
from combat.engine.rules.numbers import rating

SPLIT = "split action"
USUAL_DIFFICULTY = Pool().difficulty
# The rolls that Willpower and specialties can help.
ACTION_ROLLS = ("to_hit", "dodge", "escape", "ride", "feat", "use", "resist", "abort", "heal")
FOR_SHOW = Pool((Term("For show: it cannot matter,", 0),), can_botch=False)
# The trait whose specialty helps these, where the rule sheet allows it.
HARM_SPECIALTIES = {"damage": "Strength", "soak": "Stamina"}
# Rolled as they stand, whatever the body has suffered.
INNER_TRAITS = {"willpower", "humanity", "conscience", "self_control", "courage"}


def initiative(fight: Fight, fighter: Fighter) -> Pool:
    sheet = fight.sheet
    traded = Term("traded Celerity", sheet.celerity_trade_dice * fighter.turn.traded)
    pool = traits(fighter, *sheet.initiative_traits).plus(_celerity(fight, fighter), traded)
    pool = modified(
        fight,
        pool.at(sheet.initiative_difficulty),
        fighter,
        Occasion(("initiative", "actions"), traits=sheet.initiative_traits),
    )
    if sheet.initiative_roll != "pool":
        return Pool(pool.terms, flat=True, no_die=sheet.initiative_roll == "none")
    return _counted_as(fight, "actions", pool)


def to_hit(fight: Fight, action: Action) -> Pool:
    attacker, rolled, definition = fight.fighters[action.by], to_hit_traits(action), action.definition
    strike = definition.strike
    assert strike is not None
    difficulty = (
        strike.difficulty or action.weapon.difficulty or fight.sheet.to_hit_difficulty
    ) + strike.harder
    pool = traits(attacker, *rolled).at(difficulty + aims.difficulty(fight.sheet, action))
    if strike.dice:
        pool = pool.plus(Term(definition.name, strike.dice))
    if "dexterity" in rolled:
        pool = pool.plus(_celerity(fight, attacker))
    kinds: tuple[RollKind, ...] = (
        ("to_hit", "actions", "power") if definition.sort == "power" else ("to_hit", "actions")
    )
    # Automatic fire is not aimed at anyone.
    bearer = attacker if action.fire in ("single", "burst") else _not_aiming(attacker)

    def against(who: str) -> Pool:
        occasion = Occasion(
            kinds, fight.fighters.get(who), action.weapon, name=definition.name, traits=rolled, action=action
        )
        return modified(fight, pool, bearer, occasion)

    changed = against(action.target)
    for other in map(against, action.waiting):
        # A spray is one roll, as hard as its hardest target.
        changed = max(changed, other, key=lambda each: (each.difficulty, -each.sum))
    if rolled and INNER_TRAITS.issuperset(rolled):
        changed = replace(changed, terms=pool.terms, halvings=())
    return _as_declared(fight, changed, action)


def to_hit_traits(action: Action) -> tuple[str, ...]:
    strike = action.definition.strike
    assert strike is not None
    return (*strike.traits, action.weapon.ability) if strike.adds_weapon_ability else strike.traits


def dodge(fight: Fight, action: Action, defense: Defense) -> Pool:
    target = fight.fighters[action.target]
    ability, difficulty = _dodge_ability(fight, action, target, defense)
    pool = traits(target, "dexterity", ability).at(difficulty).plus(_celerity(fight, target))
    occasion = Occasion(
        ("dodge", "actions"),
        fight.fighters.get(action.by),
        action.weapon,
        traits=("dexterity", ability),
        action=action,
    )
    pool = modified(fight, pool, target, occasion)
    if defense.penalty and defense.pays == "part":
        pool = _as_one_of_several(fight, pool, defense.penalty)
    elif defense.penalty:
        pool = pool.plus(Term("earlier dodges", -defense.penalty))
    if defense.halved:
        pool = replace(pool, halvings=(SPLIT, *pool.halvings))
    share = defense.share
    if share is None and defense.pays == "part" and fight.sheet.split == "share":
        share = sharing.even_share(target.turn, pool.whole, len(target.turn.kept_parts))
    return _counted_as(fight, "actions", pool if share is None else replace(pool, share=share))


def damage(fight: Fight, action: Action) -> Pool:
    attacker, weapon, sheet = fight.fighters[action.by], action.weapon, fight.sheet
    strength = action.definition.strike.strength if action.definition.strike else "strength"
    pool = (traits(attacker, strength) if weapon.adds_strength else Pool()).plus(
        Term(weapon.name, weapon.dice or 0),
        Term("extra successes", min(sheet.carry_over_most, max(0, action.net - sheet.carry_over_after))),
        *aims.extra_damage(action),
    )
    if weapon.adds_strength and strength == "strength":
        pool = _with_potence(fight, attacker, pool)
        if sheet.wounds_reduce_damage:
            pool = pool.plus(Term("wounds", -modifiers.dice_lost_to_wounds(attacker)))
    pool = replace(pool, least=1, can_botch=False, difficulty=sheet.damage_difficulty)
    pool = modified(fight, pool, attacker, Occasion(("damage",), fight.fighters.get(action.target), weapon))
    return _counted_as(fight, "damage", pool)


def harm_of(fight: Fight, action: Action) -> Harm:
    """What this hit does, less the levels that the damage roll will give it."""
    attacker, target, weapon = fight.fighters[action.by], fight.fighters[action.target], action.weapon
    found = modifiers.applying(fight, attacker, Occasion(("damage",), target, weapon))
    damage_type = next((each.becomes for _, each in found if each.becomes), aims.damage_type(fight, action))
    meets_armor = not weapon.fire and not aims.finds_gap(fight, action)
    return Harm(action.target, damage_type, weapon.name, meets_armor, by=action.by, weapon=weapon)


def soak(fight: Fight, harm: Harm) -> Pool:
    sheet, target = fight.sheet, fight.fighters[harm.target]
    hardy = target.kind == "vampire" or (target.kind == "ghoul" and sheet.ghouls_soak_lethal)
    stamina = harm.soak != "fortitude" and (harm.type == "bashing" or (harm.type == "lethal" and hardy))
    pool = traits(target, "stamina") if stamina else Pool()
    if fortitude := target.dots("fortitude"):
        if sheet.fortitude == "dice" or harm.type == "aggravated" or harm.soak == "fortitude":
            pool = pool.plus(Term("Fortitude", fortitude))
        else:
            pool = pool.granting(Term("Fortitude", _automatic(fight, fortitude)))
    pool = replace(pool, can_botch=False, difficulty=sheet.soak_difficulty)
    if harm.half_armor and (armor := fight.gear(target, "armor")):
        target = replace(
            target,
            armor_wear={armor.name: target.armor_wear.get(armor.name, 0) + ((armor.soak or 0) + 1) // 2},
        )
    pool = _counted_as(fight, "soak", modified(fight, pool, target, _soaking(fight, harm)))
    return pool.at(harm.soak_difficulty) if harm.soak_difficulty else pool


def levels_taken(fight: Fight, harm: Harm, soaked: int) -> int:
    target, levels = fight.fighters[harm.target], harm.levels
    if levels and target.conditions:
        levels += sum(each.levels for _, each in modifiers.applying(fight, target, _soaking(fight, harm)))
    levels = max(0, levels - soaked)
    halves = fight.sheet.vampires_halve_bashing and target.kind == "vampire"
    return levels // 2 if halves and harm.type == "bashing" else levels


def of_traits(fight: Fight, roller: Fighter, roll: TraitRoll, action: Action | None = None) -> Pool:
    """With an `action`, it is that action's own roll."""
    pool = traits(roller, *roll.traits).plus(Term(roll.name, roll.dice))
    pool = replace(
        pool, difficulty=(action and action.difficulty) or roll.difficulty, no_willpower=roll.no_willpower
    )
    if roll.most_dice is not None:
        pool = pool.plus(Term(f"at most {roll.most_dice}", min(0, roll.most_dice - pool.sum)))
    kinds: tuple[RollKind, ...] = () if roll.sort == "maneuver" else (roll.sort,)
    if not INNER_TRAITS.issuperset(roll.traits):
        if "strength" in roll.traits and roll.potence:
            pool = _with_potence(fight, roller, pool)
        if "dexterity" in roll.traits:
            pool = pool.plus(_celerity(fight, roller))
        kinds += ("athletics", "actions") if "athletics" in roll.traits else ("actions",)
    pool = modified(
        fight,
        pool,
        roller,
        Occasion(kinds, name=roll.name, traits=roll.traits, ignores_wounds=roll.ignores_wounds),
    )
    return (
        _as_declared(fight, pool, action, sets_difficulty=False)
        if action
        else _counted_as(fight, "actions", pool)
    )


def of_prompt(fight: Fight, prompt: Prompt) -> Pool | None:
    """The pool as things stand now, with the Storyteller's changes. None if no dice are asked for."""
    pool = FOR_SHOW if prompt.for_show else _by_the_rules(fight, prompt)
    if pool is None:
        return None
    if prompt.kind in ACTION_ROLLS and prompt.set_dice is None and fight.fighters[prompt.who].turn.felled:
        return Pool()
    if prompt.willpower:
        pool = pool.granting(Term("Willpower", 1))
    if prompt.set_dice is None and not prompt.set_difficulty:
        return pool
    return replace(pool, set_to=prompt.set_dice, difficulty=prompt.set_difficulty or pool.difficulty)


def specialty_for(fighter: Fighter, prompt: Prompt) -> str:
    """The specialties that could apply to this roll, in the sheet's words."""
    pool = prompt.pool
    if pool is None or pool.takes_specialty is False or not fighter.specialties:
        return ""
    rolled = {term.label for term in pool.terms}
    if prompt.kind not in ACTION_ROLLS:
        rolled &= {HARM_SPECIALTIES.get(prompt.kind)} if pool.takes_specialty else set()
    return ", ".join(
        text or title(name) for name, text in fighter.specialties.items() if title(name) in rolled
    )


def traits(fighter: Fighter, *names: str) -> Pool:
    terms: tuple[Term, ...] = ()
    for name in names:
        terms += (_term(name, rating(fighter, name)),)
    return Pool(terms)


def _by_the_rules(fight: Fight, prompt: Prompt) -> Pool | None:
    roller = fight.fighters[prompt.who]
    if prompt.kind == "initiative":
        return initiative(fight, roller)
    if (action := fight.action_of(prompt)) is None:
        return None
    if prompt.trait_roll:
        return of_traits(fight, roller, prompt.trait_roll, action if action.stage == "roll" else None)
    if prompt.kind == "to_hit":
        return to_hit(fight, action)
    if prompt.kind == "dodge" and action.defense:
        return dodge(fight, action, action.defense)
    if prompt.kind == "damage" and action.strike:
        return damage(fight, action)
    if (harm := action.harm) is None:
        return None
    if prompt.kind == "soak":
        return soak(fight, harm)
    if harm.weapon:
        return damage(fight, Action(by=harm.by, target=harm.target, weapon=harm.weapon))
    dice = Pool(
        (Term(harm.source, harm.dice),), least=1, can_botch=False, difficulty=fight.sheet.damage_difficulty
    )
    return _counted_as(fight, "damage", dice)


def _dodge_ability(fight: Fight, action: Action, target: Fighter, defense: Defense) -> tuple[str, int]:
    """With the difficulty."""
    sheet, in_hand = fight.sheet, fight.gear(target, "weapon")
    if defense.choice in ("block", "parry"):
        ability, hard = "brawl" if defense.choice == "block" else "melee", False
    elif sheet.dodge_ability != IN_HAND:
        ability, hard = sheet.dodge_ability, False
    elif action.weapon.ranged:
        ability, hard = "alertness", action.close
    elif fight.gear(target, "shield") or (in_hand and not in_hand.natural):
        ability, hard = "melee", False
    else:
        ability, hard = "brawl", not action.weapon.natural
    return ability, sheet.hard_dodge_difficulty if hard else sheet.dodge_difficulty


def _soaking(fight: Fight, harm: Harm) -> Occasion:
    return Occasion(
        ("soak",), fight.fighters.get(harm.by), harm.weapon, harm.type, harm.meets_armor, harm.source
    )


def _not_aiming(fighter: Fighter) -> Fighter:
    return replace(
        fighter,
        conditions=[
            each
            for each in fighter.conditions
            if each.definition.ends_on != "action" or each.definition.surprises
        ],
    )


def _as_one_of_several(fight: Fight, pool: Pool, penalty: int) -> Pool:
    if fight.sheet.split != "harder":
        return pool.plus(Term("several actions", -penalty))
    return replace(
        pool,
        difficulty=min(10, pool.difficulty + penalty),
        harder=(*pool.harder, Term("several actions", penalty)),
    )


def _as_declared(fight: Fight, pool: Pool, action: Action, *, sets_difficulty: bool = True) -> Pool:
    """With how the slot was divided, and the Storyteller's dice and difficulty."""
    if action.penalty:
        pool = _as_one_of_several(fight, pool, action.penalty)
    if action.bonus:
        pool = pool.plus(Term("extra dice" if action.unasked else "Storyteller", action.bonus))
    if action.split or action.difficulty or action.share is not None:
        halvings = (SPLIT, *pool.halvings) if action.split else pool.halvings
        difficulty = (sets_difficulty and action.difficulty) or pool.difficulty
        pool = replace(pool, halvings=halvings, difficulty=difficulty, share=action.share)
    return _counted_as(fight, "actions", pool)


def _counted_as(fight: Fight, group: RollGroup, pool: Pool) -> Pool:
    """With the rule sheet's way of reading 1s and 10s on this kind of roll."""
    sheet = fight.setup.sheet
    specialty = group in sheet.specialty_rolls
    return replace(
        pool,
        ones_cancel=group in sheet.ones_cancel,
        unrolled=group in sheet.unrolled,
        tens_double=sheet.specialty_tens == "double",
        takes_specialty=None if specialty == (group == "actions") else specialty,
    )


def _with_potence(fight: Fight, fighter: Fighter, pool: Pool) -> Pool:
    if not (dots := fighter.dots("potence")):
        return pool
    if fight.sheet.potence == "dice" and not fighter.turn.potence:
        return pool.plus(Term("Potence", dots))
    return pool.granting(Term("Potence", _automatic(fight, dots)))


def _automatic(fight: Fight, dots: int) -> int:
    return dots if fight.sheet.potence_and_fortitude_per_dot else min(dots, 1)


def _celerity(fight: Fight, fighter: Fighter) -> Term:
    """Under `per_action`, a die for each dot that has bought no action this round."""
    if fight.setup.sheet.celerity != "per_action":
        return _term("celerity", 0)
    return _term("celerity", max(0, fighter.dots("celerity") - fighter.celerity_actions))


@lru_cache(1024)
def _term(trait: str, dots: int) -> Term:
    return Term(title(trait), dots)

"""Every pool of the game, as a pure function of the fight. Play, the screens and the odds all use these."""

from msgspec.structs import replace

from combat.engine import sharing
from combat.engine.basics import title
from combat.engine.catalog import bearing
from combat.engine.catalog.parts import Activity
from combat.engine.dice import Pool, Term
from combat.engine.fighter import Fighter
from combat.engine.rule_sheet import RollGroup
from combat.engine.rules import rules_of, shared
from combat.engine.state import Blow, Defense, Effort, Feat, Fight, Harm, Prompt

SPLIT = "split action"
USUAL_DIFFICULTY = Pool().difficulty
# The rolls that Willpower and specialties can help.
ACTION_ROLLS = ("to_hit", "dodge", "escape", "ride", "feat", "use", "resist")
# The damage of a held attack that has failed, which its player is asked for all the same.
FOR_SHOW = Pool((Term("For show: the attack has failed,", 0),), can_botch=False)
# The trait whose specialty helps these, where the rule sheet allows it.
HARM_SPECIALTIES = {"damage": "Strength", "soak": "Stamina"}
# Rolled as they stand, whatever the body has suffered.
INNER_TRAITS = {"willpower", "humanity", "conscience", "self_control", "courage"}


def to_hit(fight: Fight, blow: Blow) -> Pool:
    attacker, traits = fight.fighters[blow.by], to_hit_traits(blow)
    terms = [Term(blow.row, blow.strike.dice)] if blow.strike else []
    of_the_body = not traits or not INNER_TRAITS.issuperset(traits)
    if "dexterity" in traits:
        terms.append(shared.celerity_dice(fight, attacker))
    if of_the_body:
        terms += [*_encumbrance(fight, attacker), *shared.hindrances(attacker)]
    pool = shared.traits(attacker, *traits).plus(*terms).at(_to_hit_difficulty(fight, blow))
    changed = bearing.changed(pool, "to_hit", attacker, fight.fighters.get(blow.target), blow.weapon)
    if of_the_body:
        return _strained(fight, changed, blow, "to_hit")
    return _strained(fight, pool.at(changed.difficulty), blow, None)


def to_hit_traits(blow: Blow) -> tuple[str, ...]:
    if blow.strike is None:
        return "dexterity", blow.weapon.ability
    return (
        (*blow.strike.traits, blow.weapon.ability) if blow.strike.adds_weapon_ability else blow.strike.traits
    )


def dodge(fight: Fight, blow: Blow, defense: Defense) -> Pool:
    rules, target = rules_of(fight), fight.fighters[blow.target]
    if target.shield in target.turn.ruined:
        target = replace(
            target, shield=None, weapon=None if target.weapon == target.shield else target.weapon
        )
        fight = replace(fight, fighters=fight.fighters | {target.id: target})
    shield = fight.item(target.shield)
    terms = [shared.celerity_dice(fight, target)]
    if shield:
        terms.append(Term(shield.name, shield.dodge_dice or 0))
    terms += [*_encumbrance(fight, target), *shared.hindrances(target)]
    if defense.penalty:
        terms.append(
            Term("several actions" if defense.pays == "part" else "earlier dodges", -defense.penalty)
        )
    pool = rules.dodge(fight, blow).plus(*terms)
    pool = bearing.changed(pool, "dodge", target, fight.fighters.get(blow.by), blow.weapon)
    pool = pool.halved(*([SPLIT] if defense.halved else []), *rules.halvings(fight, target, "dodge"))
    share = defense.share
    if share is None and defense.pays == "part" and fight.sheet.split == "share":
        share = sharing.even_share(target.turn, pool.whole, len(target.turn.kept_parts))
    return shared.counted_as(fight, "actions", replace(pool, share=share))


def damage(fight: Fight, blow: Blow) -> Pool:
    rules, attacker, weapon = rules_of(fight), fight.fighters[blow.by], blow.weapon
    sheet = fight.sheet
    strength = blow.strike.strength if blow.strike else "strength"
    pool = shared.traits(attacker, strength) if weapon.adds_strength else Pool()
    pool = pool.plus(
        Term(weapon.name, weapon.dice or 0),
        Term("extra successes", min(sheet.carry_over_most, max(0, blow.net - sheet.carry_over_after))),
        *rules.extra_damage(blow),
    )
    if weapon.adds_strength and strength == "strength":
        pool = with_potence(fight, attacker, pool)
        if sheet.wounds_reduce_damage:
            pool = pool.plus(shared.wounds(attacker))
    pool = _as_harm(fight, pool.halved(*rules.halvings(fight, attacker, "damage")))
    return replace(
        bearing.changed(pool, "damage", attacker, fight.fighters.get(blow.target), weapon), least=1
    )


def harm_of(fight: Fight, blow: Blow) -> Harm:
    """What this hit does, less the levels that the damage roll will give it."""
    rules = rules_of(fight)
    meets_armor = not blow.weapon.fire and not rules.finds_gap(fight, blow)
    attacker, target = fight.fighters[blow.by], fight.fighters[blow.target]
    damage_type = bearing.damage_type(rules.damage_type(fight, blow), attacker, target, blow.weapon)
    return Harm(blow.target, damage_type, blow.weapon.name, meets_armor, by=blow.by, weapon=blow.weapon)


def soak(fight: Fight, harm: Harm) -> Pool:
    rules, target = rules_of(fight), fight.fighters[harm.target]
    pool = (
        Pool().plus(shared.trait(target, "fortitude"))
        if harm.soak == "fortitude"
        else rules.soak(fight, harm)
    )
    if harm.meets_armor and (armor := fight.item(target.armor)):
        pool = pool.plus(Term(armor.name, armor.soak or 0))
    pool = _as_harm(fight, pool.halved(*rules.halvings(fight, target, "soak")), "soak")
    pool = bearing.changed(pool, "soak", target, fight.fighters.get(harm.by), harm.weapon, harm.type)
    return pool.at(harm.soak_difficulty or pool.difficulty)


def levels_taken(fight: Fight, harm: Harm, soaked: int) -> int:
    levels = max(0, harm.levels - soaked)
    halves = fight.sheet.vampires_halve_bashing and fight.fighters[harm.target].kind == "vampire"
    return levels // 2 if halves and harm.type == "bashing" else levels


def feat(fight: Fight, effort: Feat) -> Pool:
    fighter = fight.fighters[effort.by]
    pool = shared.traits(fighter, *effort.traits).plus(Term(effort.row, effort.own_dice))
    if effort.most_dice is not None:
        pool = pool.plus(Term(f"at most {effort.most_dice}", min(0, effort.most_dice - pool.sum)))
    if INNER_TRAITS.issuperset(effort.traits):
        return _strained(fight, pool, effort, None)
    athletic = "athletics" in effort.traits
    if athletic:
        pool = pool.plus(*(Term(item.name, item.athletics_dice) for item in fight.worn(fighter)))
    if "strength" in effort.traits and effort.potence:
        pool = with_potence(fight, fighter, pool)
    if "dexterity" in effort.traits:
        pool = pool.plus(shared.celerity_dice(fight, fighter))
    return _strained(
        fight, pool.plus(*shared.hindrances(fighter)), effort, "athletics" if athletic else "feat"
    )


def with_potence(fight: Fight, fighter: Fighter, pool: Pool) -> Pool:
    dots = fighter.dots("potence")
    if fight.sheet.potence == "dice" and not fighter.turn.potence:
        return pool.plus(Term("Potence", dots))
    return pool.granting(Term("Potence", rules_of(fight).automatic(fight, dots)))


def of_prompt(fight: Fight, prompt: Prompt) -> Pool | None:
    """The pool as things stand now, with the Storyteller's changes. None if no dice are asked for."""
    pool = _by_the_rules(fight, prompt)
    if pool is None:
        return None
    if prompt.kind in ACTION_ROLLS and prompt.set_dice is None and _is_stopped(fight, prompt):
        return Pool()
    if prompt.willpower:
        pool = pool.granting(Term("Willpower", 1))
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


def _by_the_rules(fight: Fight, prompt: Prompt) -> Pool | None:
    blow = fight.action
    if prompt.kind == "initiative":
        return rules_of(fight).initiative(fight, fight.fighters[prompt.who])
    if prompt.feat:
        return feat(fight, prompt.feat)
    if prompt.harm and prompt.kind == "soak":
        return soak(fight, prompt.harm)
    if prompt.harm and prompt.harm.weapon:
        return damage(fight, Blow(by=prompt.harm.by, target=prompt.harm.target, weapon=prompt.harm.weapon))
    if prompt.harm:
        return _as_harm(fight, Pool.of(Term(prompt.harm.source, prompt.harm.dice)))
    if isinstance(blow, Blow) and prompt.kind == "to_hit":
        return to_hit(fight, blow)
    if isinstance(blow, Blow) and blow.defense and prompt.kind == "dodge":
        return dodge(fight, blow, blow.defense)
    if isinstance(blow, Blow) and prompt.kind == "damage":
        return FOR_SHOW if blow.failed else damage(fight, blow)
    return None


def _is_stopped(fight: Fight, prompt: Prompt) -> bool:
    """Whether a held result has left them unable to do what they were let to try."""
    fighter = fight.fighters[prompt.who]
    activities: dict[str, Activity] = {"to_hit": "attacks", "dodge": "dodging", "escape": "deeds"}
    activity = activities.get(prompt.kind)
    return fighter.turn.felled or bool(activity and bearing.secretly_stopped(fighter, activity))


def _to_hit_difficulty(fight: Fight, blow: Blow) -> int:
    difficulty = rules_of(fight).to_hit_difficulty(blow)
    if strike := blow.strike:
        usual = fight.sheet.to_hit_difficulty
        difficulty += (strike.difficulty or usual) - usual + strike.harder
    return max(2, min(10, difficulty + (2 if fight.fighters[blow.by].has("blinded") else 0)))


def _strained(fight: Fight, pool: Pool, effort: Effort, roll: str | None) -> Pool:
    halvings = rules_of(fight).halvings(fight, fight.fighters[effort.by], roll) if roll else []
    giver = "extra dice" if isinstance(effort, Feat) and effort.unasked else "Storyteller"
    if effort.penalty or effort.bonus:
        pool = pool.plus(Term("several actions", -effort.penalty), Term(giver, effort.bonus))
    if effort.split or halvings:
        pool = pool.halved(*([SPLIT] if effort.split else []), *halvings)
    pool = replace(pool, difficulty=effort.difficulty or pool.difficulty, share=effort.share)
    return shared.counted_as(fight, "actions", pool)


def _encumbrance(fight: Fight, fighter: Fighter) -> list[Term]:
    if not (fighter.armor or fighter.shield):
        return []
    return [Term(item.name, item.combat_dice) for item in fight.worn(fighter) if item.combat_dice]


def _as_harm(fight: Fight, pool: Pool, roll: RollGroup = "damage") -> Pool:
    usual = fight.sheet.soak_difficulty if roll == "soak" else fight.sheet.damage_difficulty
    # A rule set's own class may have set another.
    difficulty = usual if pool.difficulty == USUAL_DIFFICULTY else pool.difficulty
    return shared.counted_as(fight, roll, replace(pool, can_botch=False, difficulty=difficulty))

"""What each kind of effect in a definition does."""

from combat.engine.actions import conditions, harm, offers, results, summoning
from combat.engine.basics import MOST_DICE
from combat.engine.catalog import schema as s
from combat.engine.catalog.built_in import BUILT_IN_CONDITIONS
from combat.engine.catalog.validation import MOST_CHECKS_DEEP
from combat.engine.model import changes as ch
from combat.engine.model.action import Action, Harm, Progress, TraitRoll
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.model.items import Item
from combat.engine.model.play import Play
from combat.engine.rules import numbers, restrictions
from combat.engine.rules.numbers import Scope
from combat.engine.turns import durations
from combat.engine.visibility import disguise
from combat.engine.words import capital, the_item

# One for each fighter that a fight can hold, and some over. A stored definition may ask for any number.
MOST_CHECKS = 250


def trait_roll(spec: s.RollSpec, scope: Scope, name: str) -> TraitRoll:
    most = max(0, scope.value(spec.most_dice)) if spec.most_dice else None
    return TraitRoll(spec.traits, scope.difficulty(spec.difficulty), name, spec.dice, most, spec.potence)


def carry_out(play: Play, action: Action, effect: s.Effect) -> None:
    progress = action.progress
    assert progress is not None
    progress.worked = progress.worked or action.net > 0
    user, target = play.fight.fighters[action.by], play.fight.fighters[action.target]
    whom = user if getattr(effect, "to", "target") == "user" else target
    scope = Scope(user, [target], action.net, action.x)
    match effect:
        case s.Damage():
            _damage(play, action, effect, whom, _amount(scope, effect.amount))
        case s.TakeBlood():
            _take_blood(play, action, progress, effect, _amount(scope, effect.amount))
        case s.AddCondition():
            _add_condition(play, action, progress, effect, whom, scope)
        case s.RemoveCondition():
            other = target.id if action.definition.needs.on_other and whom is user else ""
            results.land(play, ch.Lose(whom.id, effect.condition, other), is_held=action.held)
        case s.Release():
            conditions.release(play, user)
        case s.DropWeapon():
            _drop_weapon(play, action, progress, target)
        case s.CallCheck():
            _call_check(play, action, progress, whom, effect.check, scope.difficulty(effect.difficulty))
        case s.Summon():
            summoning.summon(play, user, effect, scope)
        case s.Remind():
            progress.notes.append(effect.text)


def land(play: Play, action: Action, hurt: Harm, soaked: int) -> None:
    """The harm of a `Damage` effect, once it is rolled and soaked."""
    assert action.progress is not None
    victim = play.fight.fighters[hurt.target]
    before = harm.status(play.fight, victim)
    outcome = harm.injure(play, hurt, soaked, is_held=action.held)
    outcome.row, action.stage = action.definition.name, "effects"
    if victim.id == action.target:
        # Told after the action's own result, with all else that befell them.
        action.progress.wounds.append(outcome)
    else:
        harm.report(play, None, victim, outcome, before, is_held=action.held)


def _amount(scope: Scope, number: s.Number) -> int:
    return max(0, min(MOST_DICE, scope.value(number)))


def _damage(play: Play, action: Action, damage: s.Damage, whom: Fighter, amount: int) -> None:
    user, is_maneuver = play.fight.fighters[action.by], action.definition.sort == "maneuver"
    source = disguise.name_for(user, action.definition)
    hurt = Harm(
        whom.id,
        damage.type,
        source,
        meets_armor=damage.soak == "usual" and not damage.fire,
        by=user.id,
        weapon=Item(source, amount, damage.adds_strength, damage.type, natural=is_maneuver, fire=damage.fire),
        soak="usual" if damage.soak == "no_armor" else damage.soak,
        soak_difficulty=damage.soak_difficulty,
        spares=damage.spares,
    )
    if is_maneuver and not damage.fire and restrictions.is_warded(whom):
        land(play, action, hurt, 0)
    else:
        hurt.levels = 0 if damage.rolled else amount
        action.harm, action.stage = hurt, "damage" if damage.rolled else "soak"


def _take_blood(play: Play, action: Action, progress: Progress, take: s.TakeBlood, amount: int) -> None:
    user, victim = play.fight.fighters[action.by], play.fight.fighters[action.target]
    out_of_reach = action.definition.sort == "maneuver" and restrictions.is_warded(victim)
    room = user.blood_pool - user.blood if take.kept else amount
    points = progress.blood = 0 if out_of_reach else min(amount, room, results.blood_in(victim))
    if points:
        results.land(play, ch.Blood(victim.id, -points), is_held=action.held)
    if points and take.kept:
        results.land(play, ch.Blood(user.id, points), is_held=action.held)
    progress.notes.append(f"{victim.name} loses {points} blood{f' to {user.name}' if take.kept else ''}.")


def _add_condition(
    play: Play, action: Action, progress: Progress, add: s.AddCondition, bearer: Fighter, scope: Scope
) -> None:
    fight, definition, count = play.fight, action.definition, _amount(scope, add.count)
    if add.condition in BUILT_IN_CONDITIONS:
        results.land(play, ch.Gain(bearer.id, ActiveCondition(add.condition)), is_held=action.held)
        return
    if add.lasts in ("turns", "hits") and not count:
        return
    other, is_check = action.target if bearer.id == action.by else action.by, definition.sort == "check"
    condition = ActiveCondition(
        add.condition,
        dice=max(-MOST_DICE, min(MOST_DICE, scope.value(add.dice))),
        turns=count if add.lasts == "turns" else None,
        hits=count if add.lasts == "hits" else None,
        lasts=add.lasts,
        by=action.by,
        other="" if other == bearer.id else other,
        check=definition.name if is_check else "",
        difficulty=(action.difficulty or action.trait_roll.difficulty)
        if is_check and action.trait_roll
        else None,
        rule=fight.catalog.conditions.get(add.condition),
        shown_name=disguise.name_for_condition(scope.user, definition, add.condition),
    )
    # The time of one that waits runs from when it lands.
    waits = action.held and bearer.player
    progress.added.append((bearer.id, condition if waits else durations.started(fight, bearer, condition)))
    results.land(play, ch.Gain(bearer.id, condition), is_held=action.held)


def _drop_weapon(play: Play, action: Action, progress: Progress, target: Fighter) -> None:
    weapon = play.fight.item(target.weapon)
    if weapon is None or weapon.natural:
        progress.worked, progress.why_not = False, f"{target.name} holds no weapon"
        return
    results.land(play, ch.LoseItem(target.id, weapon.name, "ground"), is_held=action.held)
    progress.notes.append(f"{capital(the_item(weapon.name))} falls to the ground.")


def _call_check(
    play: Play, action: Action, progress: Progress, who: Fighter, name: str, difficulty: int
) -> None:
    fight, check = play.fight, play.fight.catalog.actions.get(name)
    if not (check and check.roll and numbers.user_meets(check.needs, who)) or who.down:
        return
    if action.depth >= MOST_CHECKS_DEEP or max(play.checks_called, len(fight.actions)) >= MOST_CHECKS:
        progress.notes.append(f"{name} is not rolled: too many checks follow from one action.")
        return
    play.checks_called += 1
    offers.take(fight, who.id, name, must_stand=False)
    fight.actions.append(
        Action(
            id=play.env.new_id(),
            kind="called",
            definition=check,
            by=who.id,
            target=who.id,
            takes_slot=False,
            depth=action.depth + 1,
            held=action.held,
            trait_roll=trait_roll(check.roll, Scope(who, []), name),
            difficulty=difficulty,
        )
    )

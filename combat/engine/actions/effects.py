"""What each kind of effect in a definition does."""

from combat.engine.actions import conditions, harm, offers, reactions, results, summoning
from combat.engine.basics import MOST_DICE
from combat.engine.catalog import schema as s
from combat.engine.catalog.built_in import BUILT_IN_CONDITIONS
from combat.engine.model import changes as ch
from combat.engine.model import health
from combat.engine.model.action import Action, Harm, Progress, TraitRoll
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.model.items import Item
from combat.engine.model.log import Outcome
from combat.engine.model.play import Play
from combat.engine.rules import guns, numbers, restrictions
from combat.engine.rules.numbers import Scope
from combat.engine.traits import label
from combat.engine.turns import durations
from combat.engine.visibility import disguise
from combat.engine.words import capital, counted, possessive, the_item


def trait_roll(spec: s.RollSpec, scope: Scope, name: str, sort: s.Sort = "maneuver") -> TraitRoll:
    most = max(0, scope.value(spec.most_dice)) if spec.most_dice else None
    return TraitRoll(
        spec.traits,
        scope.difficulty(spec.difficulty),
        name,
        spec.dice,
        most,
        spec.potence,
        spec.no_willpower,
        sort=sort,
    )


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
        case s.DropWeapon():
            _drop_weapon(play, action, progress, target, ruins_stakes=effect.ruins_stakes)
        case s.CallCheck():
            _call_check(play, action, whom, effect.check, scope.difficulty(effect.difficulty))
        case s.Heal() | s.ChangeTrait() | s.WearArmor():
            _change_sheet(play, action, progress, effect, whom, scope)
        case _:
            _of_the_user(play, action, progress, effect, scope)


def _of_the_user(play: Play, action: Action, progress: Progress, effect: s.Effect, scope: Scope) -> None:
    user, target = scope.user, scope.targets[0]
    match effect:
        case s.Release():
            conditions.release(play, user)
        case s.Summon():
            summoning.summon(play, user, effect, scope)
        case s.Remind():
            progress.notes.append(effect.text)
        case s.Reload():
            _reload(play, progress, user)
        case s.Notice():
            target.seen_by = sorted({*target.seen_by, user.id})
        case s.Devour():
            _devour(play, action, progress, effect)


def land(play: Play, action: Action, hurt: Harm, soaked: int) -> None:
    """The harm of a `Damage` effect, once it is rolled and soaked."""
    assert action.progress is not None
    victim = play.fight.fighters[hurt.target]
    before = harm.status(play.fight, victim)
    outcome = harm.injure(play, hurt, soaked, is_held=action.held)
    outcome.what, action.stage = action.definition.name, "effects"
    harm.react(play, action, victim, outcome.levels)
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
    if not damage.fire and restrictions.is_warded(whom, from_a_power=not is_maneuver):
        land(play, action, hurt, 0)
    else:
        hurt.levels = 0 if damage.rolled else amount
        action.harm, action.stage = hurt, "damage" if damage.rolled else "soak"


def _take_blood(play: Play, action: Action, progress: Progress, take: s.TakeBlood, amount: int) -> None:
    user, victim = play.fight.fighters[action.by], play.fight.fighters[action.target]
    out_of_reach = action.definition.sort == "maneuver" and restrictions.is_warded(victim)
    room, before = user.blood_pool - user.blood if take.kept else amount, victim.drained
    points = progress.blood = 0 if out_of_reach else min(amount, room, results.blood_in(victim))
    if points:
        results.land(play, ch.Blood(victim.id, -points, user.id), is_held=action.held)
    if points and take.kept:
        results.land(play, ch.Blood(user.id, points), is_held=action.held)
    if victim.kind != "vampire" and before < results.DANGEROUS_LOSS <= victim.drained < results.LIVING_BLOOD:
        # The table hears what a player's power means, and this would tell a mortal from a vampire.
        said = progress.means if action.kind == "drink" else progress.notes
        said.append(f"{victim.public_name} will need a hospital.")
    if points and take.kept and action.definition.sort == "maneuver":
        reactions.react(play, user, "drinks", victim, successes=points, cause=action)
    progress.notes.append(f"{victim.name} loses {points} blood{f' to {user.name}' if take.kept else ''}.")


def _add_condition(
    play: Play, action: Action, progress: Progress, add: s.AddCondition, bearer: Fighter, scope: Scope
) -> None:
    fight, definition, count = play.fight, action.definition, _amount(scope, add.count)
    figure = scope.value(add.dice)
    other, is_check = action.target if bearer.id == action.by else action.by, definition.sort == "check"
    if add.adds_up_to:
        had = bearer.condition(add.condition)
        so_far = had.dice if had and (had.definition.ends_on != "action" or had.other == other) else 0
        most = abs(scope.value(add.adds_up_to))
        figure = max(-most, min(most, so_far + figure))
    figure = max(-MOST_DICE, min(MOST_DICE, figure))
    if add.condition in BUILT_IN_CONDITIONS:
        burns = BUILT_IN_CONDITIONS[add.condition].burns
        built_in = (
            ActiveCondition(add.condition, dice=figure, by=action.by)
            if burns
            else ActiveCondition(add.condition)
        )
        results.land(play, ch.Gain(bearer.id, built_in, action.by), is_held=action.held)
        return
    if add.lasts in ("turns", "hits") and not count:
        return
    rule = fight.catalog.conditions.get(add.condition)
    order = action.order if rule and rule.takes_order else "freeze"
    condition = ActiveCondition(
        add.condition,
        dice=figure,
        turns=count if add.lasts == "turns" else None,
        hits=count if add.lasts == "hits" else None,
        lasts=add.lasts,
        by=action.by,
        other="" if other == bearer.id else other,
        check=definition.name if is_check else "",
        difficulty=(action.difficulty or action.trait_roll.difficulty)
        if is_check and action.trait_roll
        else None,
        rule=rule,
        order=order,
        victim=action.victim if order == "attack" else "",
        shown_name=disguise.name_for_condition(scope.user, definition, add.condition),
    )
    # The time of one that waits runs from when it lands.
    waits = action.held and bearer.player
    progress.added.append((bearer.id, condition if waits else durations.started(fight, bearer, condition)))
    results.land(play, ch.Gain(bearer.id, condition), is_held=action.held)
    if order == "drop" and (in_hand := fight.gear(bearer, "weapon")) and not in_hand.natural:
        _drop_weapon(play, action, progress, bearer)


def _drop_weapon(
    play: Play, action: Action, progress: Progress, target: Fighter, *, ruins_stakes: bool = False
) -> None:
    if ruins_stakes:
        owned = [play.fight.items[name] for name in (target.weapon, *target.carried) if name]
        for stake in [each for each in owned if each.stake and not each.shoots]:
            results.land(play, ch.LoseItem(target.id, stake.name), is_held=action.held)
            progress.notes.append(f"{capital(the_item(stake.name))} is ruined.")
        return
    weapon = play.fight.item(target.weapon)
    if weapon is None or weapon.natural:
        progress.worked, progress.why_not = False, f"{target.name} holds no weapon"
        return
    results.land(play, ch.LoseItem(target.id, weapon.name, "ground"), is_held=action.held)
    progress.notes.append(f"{capital(the_item(weapon.name))} falls to the ground.")


def _change_sheet(
    play: Play,
    action: Action,
    progress: Progress,
    effect: s.Heal | s.ChangeTrait | s.WearArmor,
    whom: Fighter,
    scope: Scope,
) -> None:
    change: ch.Change
    if isinstance(effect, s.ChangeTrait):
        change = ch.Dots(whom.id, effect.trait, dots := scope.value(effect.dots), effect.lasting)
        said = (
            f"{whom.name}: {label(effect.trait.removesuffix('_left'))} {'+' if dots > 0 else '−'}{abs(dots)}."
        )
    elif isinstance(effect, s.Heal):
        change = ch.Healed(whom.id, _amount(scope, effect.amount))
        said = f"{whom.name} heals." if health.healable(whom.track) else ""
    else:
        change = ch.ArmorWorn(whom.id, points := _amount(scope, effect.amount))
        said = f"{possessive(whom.name)} armor loses {counted(points, 'point')}." if whom.armor else ""
    results.land(play, change, is_held=action.held)
    if said:
        (progress.means if whom.player else progress.notes).append(said)


def _reload(play: Play, progress: Progress, user: Fighter) -> None:
    if (gun := guns.to_reload(play.fight, user)) is None:
        progress.worked, progress.why_not = False, "there is nothing to reload"
        return
    key = conditions.tally_key("reload", gun.name)
    if (done := user.tallies.pop(key, 0) + 1) < gun.reload:
        user.tallies[key] = done
        progress.means.append(f"{done} of {gun.reload} actions.")
    else:
        del user.fired[gun.name]


def _devour(play: Play, action: Action, progress: Progress, effect: s.Devour) -> None:
    """D5."""
    fight = play.fight
    user, victim = fight.fighters[action.by], fight.fighters[action.target]
    if victim.kind != "vampire" or victim.blood or victim.has("dead"):
        progress.worked, progress.why_not = False, "it needs a vampire with no blood left"
        return
    waiting = (each for each in fight.waiting if isinstance(each, ch.Hurt) and each.who == victim.id)
    left = (
        victim.health.boxes - victim.track.count("A") - sum(each.levels for each in waiting if each.devours)
    )
    outcome = Outcome("wounded", levels=min(left, action.net), damage_type="aggravated", track=victim.track)
    progress.wounds.append(outcome)
    results.land(
        play, ch.Hurt(victim.id, "aggravated", action.net, by=user.id, devours=True), is_held=action.held
    )
    if action.net < left:
        return
    humanity = max(0, user.dots("humanity") - 1)
    losses = [
        s.ChangeTrait(trait="humanity"),
        *[s.ChangeTrait(trait="generation")] * (victim.generation < user.generation),
    ]
    begun = [each for each in action.definition.effects if isinstance(each, s.AddCondition)]
    progress.effects[:0] = [
        *losses,
        *(s.RemoveCondition(to="user", condition=each.condition) for each in begun),
    ]
    offers.offer(fight, user, effect.check, max(2, min(10, 10 - humanity)), f"has devoured {victim.name}")


def _call_check(play: Play, action: Action, who: Fighter, name: str, difficulty: int) -> None:
    fight, check = play.fight, play.fight.catalog.actions.get(name)
    if not (check and check.roll and numbers.user_meets(check.needs, who)) or who.down:
        return
    called = Action(
        id=play.env.new_id(),
        kind="called",
        definition=check,
        by=who.id,
        target=who.id,
        takes_slot=False,
        depth=action.depth + 1,
        held=action.held,
        trait_roll=trait_roll(check.roll, Scope(who, []), name, "check"),
        difficulty=difficulty,
    )
    if reactions.set_off(play, called):
        offers.take(fight, who.id, name, must_stand=False)

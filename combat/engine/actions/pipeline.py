"""Every action goes through these stages, and stops wherever dice or a choice are wanted.

    roll -> defend -> abort -> dodge -> damage -> soak -> effects -> finish

An action passes by the stages that it has no use for. `declaring` has checked and paid for it, `attack` has
what only attacks do, and `effects` what a definition brings about.
"""

from collections.abc import Callable

from combat.engine.actions import attack, conditions, effects, harm, telling
from combat.engine.actions.asking import ask, ask_dice, ask_unseen
from combat.engine.catalog import descriptions
from combat.engine.catalog.schema import RollSpec
from combat.engine.model.action import Action, Progress, Stage, TraitRoll
from combat.engine.model.dice import Roll
from combat.engine.model.fight import Fight, PromptKind
from combat.engine.model.play import Play
from combat.engine.rules import numbers, restrictions
from combat.engine.rules.numbers import Scope
from combat.engine.turns import order
from combat.engine.visibility import disguise

# What each kind of action calls its own roll, where that is not `use`.
ROLLS: dict[str, PromptKind] = {
    "escape": "escape",
    "ride": "ride",
    "call_roll": "feat",
    "called": "resist",
    "heal": "heal",
}


def advance(play: Play) -> None:
    """Go on with every action under way, until each is done or waits on a prompt."""
    fight = play.fight
    while action := _next_to_move(fight):
        if fight.fighters[action.by].gone:
            action.stage = "called_off"
        elif fight.fighters[action.target].gone and action.stage not in ("roll", "finish", "called_off"):
            _next_target(play, action)
        STAGES[action.stage](play, action)


def resume(play: Play, action: Action, roll: Roll) -> None:
    """Take the dice that its stage asked for."""
    if action.stage == "roll":
        action.successes, action.botch, action.stage = roll.successes, roll.botch, "defend"
    elif action.stage == "defend":
        stopped = roll.successes * (not action.definition.all_or_nothing or roll.successes > action.net)
        action.net, action.stage = max(0, action.net - stopped), "effects"
    elif action.stage == "abort":
        attack.after_abort(play, action, roll.successes)
    elif action.stage == "dodge":
        attack.after_dodge(play, action, roll.successes)
    elif action.stage == "damage" and action.strike:
        attack.after_damage(play, action, roll.successes)
    elif action.stage == "damage" and action.harm:
        action.harm.levels, action.stage = roll.successes, "soak"
    elif action.stage == "soak":
        _land(play, action, roll.successes)
    elif action.progress:
        effect = action.progress.effects.pop(0)
        if not roll.successes:
            effects.carry_out(play, action, effect)


def _next_to_move(fight: Fight) -> Action | None:
    for action in fight.actions:
        for prompt in fight.prompts:
            if prompt.action == action.id or (prompt.in_action and action.takes_slot):
                break
        else:
            return action
    return None


def _roll(play: Play, action: Action) -> None:
    """The user's own dice."""
    fight, definition = play.fight, action.definition
    user, helped = fight.fighters[action.by], {"willpower": action.willpower, "specialty": action.specialty}
    if definition.strike:
        ask_dice(play, action, "to_hit", user, **helped)
        return
    targets = [fight.fighters[who] for who in (action.target, *action.waiting)] if action.aimed_at else []
    sure = definition.sure_against if targets else ()
    if action.trait_roll is None or (sure and all(each.kind in sure for each in targets)):
        action.successes, action.stage = 1, "defend"
        return
    kind = ROLLS.get(action.kind, "feat" if action.kind == "act" and not definition.against else "use")
    if action.kind == "called" and user.player:
        ask_unseen(play, action, kind, user, trait_roll=action.trait_roll)
        return
    # A roll would show that one who passes as mortal is not, so it is made behind the screen.
    unasked = bool(sure) and all(disguise.apparent_kind(each) in sure for each in targets)
    unseen = action.private if action.kind == "call_roll" else definition.sort == "check" and not user.player
    unseen = unseen or telling.is_secret(fight, action)
    is_held = action.held and not user.player
    ask_dice(
        play,
        action,
        kind,
        user,
        trait_roll=action.trait_roll,
        private=unasked or unseen,
        held=is_held,
        **helped,
    )


def _defend(play: Play, action: Action) -> None:
    """The target's answer: a dodge, or an opposed roll."""
    fight, definition = play.fight, action.definition
    user, target = fight.fighters[action.by], fight.fighters[action.target]
    # Whoever a held result has felled only goes through the motions.
    action.net = 0 if user.turn.felled and not definition.strike else action.successes
    if definition.strike:
        attack.after_to_hit(play, action)
        return
    gives_way = (target.down if action.held else target.known_down) or (
        definition.needs.on_other and restrictions.is_helpless(target)
    )
    # Whether a player is asked must not depend on dice that they have not seen.
    blind = action.held and target.player and not user.player
    if definition.against and not gives_way and (action.net or blind):
        roll = effects.trait_roll(
            definition.against, _scope(fight, action), disguise.name_for(user, definition)
        )
        secret = telling.is_secret(fight, action)
        ask_dice(
            play,
            action,
            "resist",
            target,
            trait_roll=roll,
            held=action.held,
            for_show=not action.net,
            private=secret,
        )
    else:
        action.stage = "effects"


def _abort(play: Play, action: Action) -> None:
    roll = TraitRoll(("willpower",), description="to abort a declared action")
    ask_dice(play, action, "abort", play.fight.fighters[action.target], trait_roll=roll)


def _dodge(play: Play, action: Action) -> None:
    target = play.fight.fighters[action.target]
    ask_dice(
        play,
        action,
        "dodge",
        target,
        held=action.held,
        for_show=attack.only_seems_to_dodge(play.fight, action),
    )


def _damage(play: Play, action: Action) -> None:
    user = play.fight.fighters[action.by]
    if action.kind == "riposte":
        ask_unseen(play, action, "damage", user)
    elif action.strike:
        failed = bool(action.failed)
        ask_dice(
            play, action, "damage", user, held=action.held, specialty=action.damage_specialty, for_show=failed
        )
    elif action.kind in ("hazard", "burn"):
        kind: PromptKind = "burn" if action.kind == "burn" else "damage"
        if action.held:
            ask(play, action, kind, user, private=True, held=True)
        else:
            ask_dice(play, action, kind, user)
    elif action.definition.roll or action.definition.strike or action.kind == "reaction":
        ask_unseen(play, action, "damage", user)
    else:
        ask_dice(play, action, "damage", user, held=action.held)


def _soak(play: Play, action: Action) -> None:
    assert action.harm is not None
    target = play.fight.fighters[action.harm.target]
    # A player soaks a held blow even if it has no levels, or not being asked would tell that.
    blind = action.held and target.player and not (action.progress or action.kind == "riposte")
    if action.harm.soak == "none" or not (action.harm.levels or blind):
        _land(play, action, 0)
    elif action.progress or action.kind == "riposte":
        ask_unseen(play, action, "soak", target)
    else:
        ask_dice(play, action, "soak", target, held=action.held)


def _land(play: Play, action: Action, soaked: int) -> None:
    hurt, action.harm = action.harm, None
    assert hurt is not None
    if action.strike:
        attack.land(play, action, hurt, soaked)
    elif action.progress:
        effects.land(play, action, hurt, soaked)
    else:
        harm.land(play, hurt, soaked, is_held=action.held)
        action.stage = "finish"


def _effects(play: Play, action: Action) -> None:
    """One at each call, since any may ask for dice."""
    fight = play.fight
    user, target = fight.fighters[action.by], fight.fighters[action.target]
    if action.kind in ("attack", "riposte"):
        _next_target(play, action)
        return
    progress = action.progress = action.progress or _chosen(fight, action)
    if not progress.effects:
        telling.result(play, action, progress)
        _next_target(play, action)
        return
    effect = progress.effects[0]
    if not (numbers.user_meets(effect.needs, user) and numbers.target_meets(effect.needs, user, target)):
        progress.why_not = f"it needs {descriptions.needs(progress.effects.pop(0).needs)}"
    elif effect.resist and not target.down:
        _resist(play, action, effect.resist)
    else:
        effects.carry_out(play, action, progress.effects.pop(0))


def _resist(play: Play, action: Action, spec: RollSpec) -> None:
    user, target = play.fight.fighters[action.by], play.fight.fighters[action.target]
    roll = effects.trait_roll(spec, _scope(play.fight, action), disguise.name_for(user, action.definition))
    ask_unseen(play, action, "resist", target, trait_roll=roll)


def _chosen(fight: Fight, action: Action) -> Progress:
    """The effects that the roll has earned against the current target."""
    definition, scope = action.definition, _scope(fight, action)
    user, target = fight.fighters[action.by], fight.fighters[action.target]
    progress, key = Progress(harm.status(fight, target)), conditions.tally_key(definition.name, target.id)
    total = action.net + (user.tallies.pop(key, 0) if definition.adds_up else 0)
    if not action.net:
        progress.effects = list((definition.botch if action.botch else ()) or definition.failure)
        goes_on = not (action.botch or progress.effects)
    elif action.aimed_at and not numbers.target_meets(definition.needs, user, target):
        progress.why_not, goes_on = f"it needs {descriptions.needs(definition.needs)}", False
    else:
        tiers = [
            tier
            for tier in definition.success
            if (action.damage if tier.of_damage else total) >= scope.value(tier.at_least)
        ]
        progress.effects = list(tiers[-1].effects if tiers else ())
        progress.means = [each.means for each in tiers[-1:] if each.means]
        progress.worked = (
            not definition.success or definition.sort == "check" or bool(tiers and not progress.effects)
        )
        goes_on = bool(definition.success) and definition.success[-1] not in tiers
    if definition.adds_up and goes_on and total:
        user.tallies[key] = progress.so_far = total
    return progress


def _next_target(play: Play, action: Action) -> None:
    fight, most = play.fight, action.definition.most_targets
    action.stage, action.harm = "finish", None
    while action.waiting and action.successes:
        target, action.count = fight.fighters[action.waiting.pop(0)], action.count + 1
        scope = Scope(fight.fighters[action.by], [target], action.successes, action.x)
        if not target.gone and (most is None or action.count <= scope.value(most)):
            action.target, action.progress, action.stage = target.id, None, "defend"
            action.defense, action.failed = None, None
            return


def _finish(play: Play, action: Action) -> None:
    telling.finished(play, action)
    play.fight.actions.remove(action)
    if action.takes_slot:
        order.finish_slot(play.fight)


def _called_off(play: Play, action: Action) -> None:
    """What has happened so far stands."""
    fight = play.fight
    fight.actions.remove(action)
    fight.prompts = [prompt for prompt in fight.prompts if prompt.action != action.id]
    if action.progress and action.progress.worked:
        telling.result(play, action, action.progress)


def _scope(fight: Fight, action: Action) -> Scope:
    return Scope(fight.fighters[action.by], [fight.fighters[action.target]], action.net, action.x)


STAGES: dict[Stage, Callable[[Play, Action], None]] = {
    "roll": _roll,
    "defend": _defend,
    "abort": _abort,
    "dodge": _dodge,
    "damage": _damage,
    "soak": _soak,
    "effects": _effects,
    "finish": _finish,
    "called_off": _called_off,
}

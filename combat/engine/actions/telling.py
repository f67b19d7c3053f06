"""The log's lines for an action. The table sees an NPC's power, but is never told its name."""

from collections.abc import Callable
from itertools import groupby

from combat.engine.actions import harm
from combat.engine.actions.costs import Payment
from combat.engine.catalog.built_in import BUILT_IN_CONDITIONS
from combat.engine.catalog.schema import ActionDefinition, AddCondition, Damage, Notice
from combat.engine.model.action import Action, Progress
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.model.log import Outcome, Told
from combat.engine.model.play import Namer, Play
from combat.engine.rules import guns
from combat.engine.turns import durations
from combat.engine.visibility import disguise, sight
from combat.engine.words import an_item, counted, listed, possessive, signed_dice


def is_secret(fight: Fight, action: Action) -> bool:
    """Nothing is said of an NPC's try at hiding, of a look for them (D1), or of what they ready unseen."""
    definition, user = action.definition, fight.fighters[action.by]
    if definition.sort == "check":
        return definition.does(Notice)
    if user.hidden and definition.only_readies:
        return True
    added = (
        fight.catalog.conditions.get(each.condition)
        for each in definition.effects
        if isinstance(each, AddCondition)
    )
    return not user.player and any(each and each.hides for each in added)


def declared(play: Play, action: Action, targets: list[Fighter], price: Payment) -> None:
    user, definition = play.fight.fighters[action.by], action.definition
    seen = [each for each in targets if not each.hidden]

    def on(name: Namer, whom: list[Fighter]) -> str:
        return f" on {listed([name(each) for each in whom])}" if whom else ""

    if action.kind == "act":
        target = next(iter(targets), None)
        play.tell(
            "act",
            lambda name: f"{name(user)} acts{on(name, targets)}.",
            user,
            target,
            words=action.description,
        )
    if action.kind != "use":
        return

    def sentence(name: Namer, whom: list[Fighter]) -> str:
        if definition.sort == "check":
            return f"{name(user)} checks {definition.name}."
        verb = "prepares" if price.unfinished else "uses"
        return f"{name(user)} {verb} {definition.name}{on(name, whom)}{_paid(price)}."

    def public(name: Namer) -> str:
        if _is_named(user, definition):
            return sentence(name, seen)
        if disguise.gives_away(user, definition):
            return f"{name(user)} acts{on(name, seen)}."
        return f"{name(user)} {'gathers' if price.unfinished else 'uses'} a power{on(name, seen)}."

    # An attack has a line of its own, and what takes an NPC no action shows only in what it does.
    strike = None if price.unfinished else definition.strike
    play.tell(
        "use",
        lambda name: sentence(name, targets),
        user,
        next(iter(seen or targets), None),
        secret=bool(strike) or not (user.player or price.takes_action) or is_secret(play.fight, action),
        echo=bool(strike and strike.weapon in ("body", "power")) and not (price.blood or price.willpower),
        public=public,
        public_kind="act" if disguise.gives_away(user, definition) else "",
        words="" if strike else action.description,
        detail=definition.name,
    )


def attacks(play: Play, action: Action) -> None:
    attacker, target = play.fight.fighters[action.by], play.fight.fighters[action.target]

    def sentence(name: Namer, plain: bool = False) -> str:
        aim = f" (aim: {action.aim.replace('_', ' ')})" if action.aim else ""
        means = "" if plain else f" with {_means(play.fight, action)}{aim}"
        way = "" if plain or action.fire == "single" else f" ({guns.WAYS[action.fire].name})"
        targets = listed([name(play.fight.fighters[who]) for who in (action.target, *action.waiting)])
        return f"{name(attacker)} attacks {targets}{means}{way}."

    play.tell(
        "attack",
        sentence,
        attacker,
        target,
        public=lambda name: sentence(name, attacker.hidden or disguise.hides_weapon(attacker, action.weapon)),
        words=action.description,
    )


def result(play: Play, action: Action, progress: Progress) -> None:
    """What the action came to for its current target."""
    if action.kind in ("reaction", "heal"):
        _by_itself(play, action, progress)
        _wounds(play, action, progress)
    elif action.definition.name:
        _of_the_catalog(play, action, progress)
        _wounds(play, action, progress)
    elif action.kind == "drink":
        _drink(play, action, progress)
        _wounds(play, action, progress)
    else:
        _of_a_built_in(play, action)


def finished(play: Play, action: Action) -> None:
    definition = action.definition
    rolled = (
        action.kind != "reaction"
        and (definition.name or definition.against)
        and not is_secret(play.fight, action)
    )
    if action.held and rolled and definition.sort != "check" and not definition.strike:
        play.tell("held", lambda _: "The outcome waits for the synopsis.", play.fight.fighters[action.by])


def _of_a_built_in(play: Play, action: Action) -> None:
    user, target, words = (
        play.fight.fighters[action.by],
        play.fight.fighters[action.target],
        action.description,
    )
    went = "success" if action.net else "botch" if action.botch else "failure"
    if action.kind == "extinguish":
        whose = "" if target is user else " on {}"
        sentence = "{} puts out the flames" + whose + "."
        play.tell(
            "extinguish", lambda name: sentence.format(name(user), name(target)), user, target, words=words
        )
    elif action.kind == "escape":
        said = "throws off the net" if action.net else "is still in the net"
        play.tell("escape", lambda name: f"{name(user)} {said}.", user, held=action.held, detail=went)
    elif action.definition.against:
        said = f"wins by {action.net} against" if action.net else "does not get the better of"
        play.tell(
            "feat",
            lambda name: f"{name(user)} {said} {name(target)}.",
            user,
            target,
            held=action.held,
            words=words,
            detail=went,
        )
    elif action.trait_roll:
        # The roll's own line has told the players; this one carries the facts to the synopsis.
        said = {"botch": "botches", "success": "succeeds", "failure": "fails"}[went]
        kind, whom = "ride" if action.kind == "ride" else "feat", target if action.aimed_at else None
        play.tell(
            kind, lambda name: f"{name(user)} {said}.", user, whom, secret=True, words=words, detail=went
        )


def _by_itself(play: Play, action: Action, progress: Progress) -> None:
    """A healing roll, or what a condition has done. The players are told only of their own characters'."""
    fight, user = play.fight, play.fight.fighters[action.by]
    added = _by_bearer(progress.added, lambda conditions: _in_full(fight, conditions))
    said = [
        *progress.means,
        *progress.notes,
        *(f"{fight.fighters[who].name}: {words}." for who, words in added.items()),
    ]
    if action.kind == "heal":
        own = said if action.net else [f"{possessive(user.name)} blood is wasted."]
        play.tell(
            "healing",
            lambda _: " ".join(own),
            user,
            secret=not user.player,
            detail="success" if action.net else "failure",
        )
    elif said:
        play.note(
            "reaction",
            f"{action.definition.name}: {' '.join(said)}",
            by=user.id,
            detail=action.definition.name,
        )


def _drink(play: Play, action: Action, progress: Progress) -> None:
    drinker, victim = play.fight.fighters[action.by], play.fight.fighters[action.target]
    disguised = drinker.passes_as_mortal
    play.tell(
        "drink",
        lambda name: (
            f"{name(drinker)} drinks {progress.blood} blood from {name(victim)}."
            + "".join(f" {each}" for each in progress.means)
        ),
        drinker,
        victim,
        public=lambda name: f"{name(drinker)} {'acts on' if disguised else 'drinks from'} {name(victim)}.",
        public_kind="act" if disguised else "",
        words=action.description,
    )


def _of_the_catalog(play: Play, action: Action, progress: Progress) -> None:
    fight, definition = play.fight, action.definition
    user, target = fight.fighters[action.by], fight.fighters[action.target]
    seen = [(who, each) for who, each in progress.added if sight.is_seen(fight.fighters[who], each)]
    seen = [(who, each) for who, each in seen if not fight.fighters[who].hidden]
    quiet, named = disguise.gives_away(user, definition), _is_named(user, definition)
    so_far = [f"{counted(progress.so_far, 'success', 'successes')} so far."] if progress.so_far else []

    def sentence(name: Namer) -> str:
        why = f" ({progress.why_not})" if progress.why_not and not progress.worked else ""
        verdict = _verdict(name, definition.name, action, progress.worked, user, target) + why
        added = _by_bearer(progress.added, lambda conditions: _in_full(fight, conditions))
        if _brings_only_its_name(definition, progress.added, target):
            verdict += added.pop(target.id).removeprefix(definition.name)
        return " ".join(
            [*_joined(fight, name, verdict, target, added), *so_far, *progress.means, *progress.notes]
        )

    def public(name: Namer) -> str:
        added = _by_bearer(seen, lambda conditions: listed([sight.name_of(each) for each in conditions]))
        if quiet or (definition.sort == "check" and not named):
            return " ".join(f"{name(fight.fighters[who])}: {words}." for who, words in added.items())
        verdict = _verdict(
            name, definition.name if named else "The power", action, progress.worked, user, target
        )
        if named and _brings_only_its_name(definition, seen, target):
            verdict += added.pop(target.id).removeprefix(definition.name)
        # Their count toward another's traits would tell those.
        own_count = [*(so_far if target is user else []), *(progress.means if user.player else [])]
        return " ".join([*_joined(fight, name, verdict, target, added), *own_count])

    # With no roll, an NPC's use on themselves shows only if it leaves something to see.
    unremarked = not named and (
        quiet or (target is user and (definition.sort == "check" or not definition.roll))
    )
    line = definition.success_line if progress.worked else definition.failure_line
    play.tell(
        "used",
        sentence,
        user,
        None if target is user else target,
        secret=(unremarked and not seen) or target.hidden or (is_secret(fight, action) and not seen),
        public=public,
        held=action.held,
        echo=_is_told_by_the_harm(action, progress),
        told=Told(
            "" if quiet else definition.name,
            definition.sort,
            progress.worked,
            "" if quiet else line,
            [sight.name_of(each) for who, each in seen if who == target.id],
        ),
    )


def _wounds(play: Play, action: Action, progress: Progress) -> None:
    fight = play.fight
    user, target = fight.fighters[action.by], fight.fighters[action.target]
    wounds, now = progress.wounds, harm.status(fight, target)
    if not wounds and set(now) - set(progress.before):
        wounds = [Outcome("unharmed")]
    for outcome in wounds:
        outcome.what = "" if disguise.gives_away(user, action.definition) else action.definition.name
        # The last wound tells all that has befallen them.
        before, by = progress.before if outcome is wounds[-1] else now, None if target is user else user
        # A death by feeding is no blow: the drink has told whose doing it is.
        by = None if action.kind == "drink" and not progress.wounds else by
        harm.report(play, by, target, outcome, before, action.description, is_held=action.held)


def _is_named(user: Fighter, definition: ActionDefinition) -> bool:
    return user.player or (definition.sort == "maneuver" and not disguise.gives_away(user, definition))


def _means(fight: Fight, action: Action) -> str:
    """`a gladius` or `a kick`; but a power that is its own weapon keeps its name."""
    strike, name = action.definition.strike, action.weapon.name
    if action.definition.sort == "maneuver" and name.isalpha():
        return an_item(name)
    is_own = strike and strike.weapon in ("body", "power")
    return name if is_own or name in fight.catalog.actions else an_item(name)


def _paid(price: Payment) -> str:
    paid = [
        f"{points} {what}"
        for points, what in ((price.blood, "blood"), (price.willpower, "Willpower"))
        if points
    ]
    return f", for {listed(paid)}" if paid else ""


def _is_told_by_the_harm(action: Action, progress: Progress) -> bool:
    """Whether the line of a miss or of a wound says all that there is to say."""
    effects = action.definition.effects
    if action.definition.strike:
        return not (effects if action.net else progress.added or progress.notes)
    harms = (
        isinstance(each, Damage) or getattr(each, "condition", "") in BUILT_IN_CONDITIONS for each in effects
    )
    return bool(progress.wounds) and all(harms)


def _brings_only_its_name(
    definition: ActionDefinition, added: list[tuple[str, ActiveCondition]], target: Fighter
) -> bool:
    """The name is then not said twice: `Feral Claws works, for the fight`."""
    names = [(each.name, sight.name_of(each)) for who, each in added if who == target.id]
    return definition.sort != "check" and names == [(definition.name, definition.name)]


def _by_bearer(
    added: list[tuple[str, ActiveCondition]], word: Callable[[list[ActiveCondition]], str]
) -> dict[str, str]:
    bearers = dict.fromkeys(who for who, _ in added)
    return {who: word([condition for bearer, condition in added if bearer == who]) for who in bearers}


def _in_full(fight: Fight, conditions: list[ActiveCondition]) -> str:
    """Their names, with the time said once for those that end together."""

    def ends(condition: ActiveCondition) -> str:
        other = fight.fighters.get(condition.other)
        return durations.ending(condition, fight.round, other.name if other else "")

    def named(condition: ActiveCondition) -> str:
        dice = signed_dice(condition.dice)
        if condition.definition.takes_order:
            victim = fight.fighters.get(condition.victim)
            return f"{condition.name} to {condition.order}{f' {victim.name}' if victim else ''}"
        figure = str(condition.figure) if condition.definition.uses_figure else dice
        return f"{condition.name} ({figure})" if condition.dice else condition.name

    return "; ".join(
        f"{listed(list(map(named, alike)))}, {when}" for when, alike in groupby(conditions, ends)
    )


def _joined(fight: Fight, name: Namer, verdict: str, target: Fighter, added: dict[str, str]) -> list[str]:
    """The target's conditions follow the verdict, which has named them. Another's have a sentence."""
    first = f"{verdict}: {added[target.id]}." if target.id in added else f"{verdict}."
    return [
        first,
        *(f"{name(fight.fighters[who])}: {words}." for who, words in added.items() if who != target.id),
    ]


def _verdict(name: Namer, what: str, action: Action, worked: bool, user: Fighter, target: Fighter) -> str:
    definition = action.definition
    if definition.sort == "check":
        return f"{name(user)} {'passes' if worked else 'fails'} the {what} check"
    if definition.needs.on_other and definition.against:
        return f"{what} {'succeeds' if worked else 'fails'} against {name(target)}"
    if definition.strike and action.net and not worked:
        return f"{what} does no more to {name(target)}"
    on = "" if target is user else f" on {name(target)}"
    return f"{what} works{on}" if worked else f"{what} has no effect{on}"

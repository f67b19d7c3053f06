"""Adding conditions, and ending them."""

from collections.abc import Collection, Iterator
from contextlib import nullcontext

from msgspec.structs import replace

from combat.engine.catalog.schema import ConditionDefinition
from combat.engine.errors import Refused
from combat.engine.model.changes import Gain
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.model.items import Item
from combat.engine.model.play import Play
from combat.engine.rules import modifiers, restrictions
from combat.engine.turns import durations
from combat.engine.visibility import held, sight


def add(fight: Fight, bearer: Fighter, new: ActiveCondition) -> None:
    """Added twice, each keeps its figure for its own time. One that could never count is not kept."""
    if restrictions.is_immune(bearer, new.name):
        return
    new = durations.started(fight, bearer, new)
    if new.definition.burns:
        old_flames = bearer.condition(new.name)
        new = replace(new, since=old_flames.since if old_flames else fight.round)
    if group := new.definition.group:
        bearer.conditions = [each for each in bearer.conditions if each.definition.group != group]
    for old in [each for each in bearer.conditions if each.name == new.name]:
        if old.check != new.check:
            _forget_successes(bearer, old)
        # A later check takes over a struggle, a later holder a hold, and a later order or aim an earlier.
        takes_over = (
            new.check
            or new.definition.tied_to
            or new.definition.takes_order
            or new.definition.ends_on == "action"
        )
        if not (takes_over or old.check or old.held) and _outdoes(old, new):
            return
        if takes_over or _outdoes(new, old):
            bearer.conditions.remove(old)
    bearer.conditions.append(new)
    bearer.count_boxes()
    if new.weapon:
        _take_up_natural_weapon(bearer)


def _take_up_natural_weapon(bearer: Fighter) -> None:
    bearer.last_weapon = ""
    if bearer.weapon and not bearer.uses_gear:
        if bearer.weapon != bearer.shield:
            bearer.carried.append(bearer.weapon)
        bearer.weapon = None


def remove(fight: Fight, bearer: Fighter, condition: ActiveCondition) -> None:
    _forget_successes(bearer, condition)
    bearer.conditions = [each for each in bearer.conditions if each != condition]
    bearer.count_boxes()
    held.seem_to_end(fight, bearer, condition)


def end(play: Play, bearer: Fighter, condition: ActiveCondition, *, is_held: bool = False) -> None:
    """Remove it, and say so unless they have another of its name."""
    remove(play.fight, bearer, condition)
    if not bearer.has(condition.name):
        play.tell(
            "ended",
            lambda name: f"{condition.name} ends for {name(bearer)}.",
            target=bearer,
            secret=bearer.gone or not sight.is_seen(bearer, condition),
            public=lambda name: f"{sight.name_of(condition)} ends for {name(bearer)}.",
            held=is_held or condition.held,
            detail=condition.name,
        )


def definition_of(fight: Fight, name: str) -> ConditionDefinition:
    if name not in fight.catalog.conditions:
        raise Refused(f"The fight has no condition called “{name}”.")
    return fight.catalog.conditions[name]


def tally_key(action: str, target: str) -> str:
    return f"{target} {action}"


def after_striking(play: Play, fighter: Fighter, targets: list[str], *, attack: bool) -> None:
    """They have attacked, fed, or used a power on someone."""
    if restrictions.is_unseen(fighter):
        _reveal_those_hidden_by(play, fighter)
    for condition in list(fighter.conditions):
        strayed = attack and condition.lasts == "grip" and targets != [condition.other]
        if strayed or condition.lasts == "until_attack" or condition.definition.hides:
            end(play, fighter, condition)
    follow_hiding(play, fighter)


def _reveal_those_hidden_by(play: Play, hider: Fighter) -> None:
    for other in play.fight.present:
        for condition in [each for each in other.conditions if each.definition.hides and each.by == hider.id]:
            if other is not hider:
                end(play, other, condition)


def end_those_that_end_on(play: Play, fighter: Fighter, moment: str, *, unless: Collection[str] = ()) -> None:
    for condition in [each for each in fighter.conditions if each.definition.ends_on == moment]:
        if condition.name not in unless:
            end(play, fighter, condition)


def follow_hiding(play: Play, fighter: Fighter) -> None:
    """An NPC who is unseen is hidden from the players, with no line that says why (D1)."""
    is_unseen = restrictions.is_unseen(held.as_seen(play.fight, fighter))
    if is_unseen and not (fighter.player or fighter.hidden):
        fighter.hidden = fighter.vanished = True
        fighter.turn.left_sight = not fighter.shown_name
    if not is_unseen:
        fighter.seen_by = []
    if fighter.vanished and not is_unseen:
        fighter.hidden = fighter.vanished = False
        play.tell("reveal", lambda name: f"{name(fighter)} appears.", fighter)


def count_hit(play: Play, attacker: Fighter, weapon: Item, *, is_held: bool) -> None:
    for place, condition in reversed(list(enumerate(attacker.conditions))):
        own = condition.definition.modifiers
        if not condition.hits or (own and not any(modifiers.suits(each, weapon) for each in own)):
            continue
        if condition.hits > 1:
            attacker.conditions[place] = replace(condition, hits=condition.hits - 1)
        else:
            end(play, attacker, condition, is_held=is_held)


def release(play: Play, causer: Fighter) -> None:
    fight = play.fight
    for bearer, condition in kept_by(fight, causer):
        end(play, bearer, condition)
    fight.waiting = [
        each
        for each in fight.waiting
        if not (isinstance(each, Gain) and each.condition.by == causer.id and each.condition.is_kept_up)
    ]


def kept_by(fight: Fight, causer: Fighter) -> list[tuple[Fighter, ActiveCondition]]:
    return [
        (bearer, condition)
        for bearer in fight.present
        for condition in held.true_or_seen(fight, bearer)
        if condition.by == causer.id and condition.is_kept_up
    ]


def end_of_round(play: Play) -> None:
    for fighter in play.fight.fighters.values():
        for condition in list(fighter.conditions):
            if condition.until is not None and condition.until <= play.fight.round:
                end(play, fighter, condition)


def settle(play: Play) -> bool:
    """End whatever hung on something that has ended. Returns whether there was any."""
    ended = False
    while found := next(_loose_ends(play.fight), None):
        bearer, condition, is_held = found
        with held.concealing(play.fight, bearer) if is_held else nullcontext():
            end(play, bearer, condition, is_held=is_held)
        ended = True
    for fighter in play.fight.fighters.values():
        if fighter.conditions or fighter.vanished or fighter.seen_by:
            follow_hiding(play, fighter)
    return ended


def _loose_ends(fight: Fight) -> Iterator[tuple[Fighter, ActiveCondition, bool]]:
    """Each with whether its end is held. What follows from a held result shows only once that does."""
    for bearer in fight.fighters.values():
        for condition in held.true_or_seen(fight, bearer) if bearer.conditions or fight.last_seen else ():
            causer = fight.fighters.get(condition.by) if condition.is_kept_up else None
            if causer and (causer.gone or causer.known_down):
                yield bearer, condition, False
            elif (condition.definition.binds or condition.definition.tied_to) and _is_loose(
                fight, bearer, condition
            ):
                known = held.as_known(fight)
                if condition.held or _is_loose(known, known.fighters[bearer.id], condition):
                    yield bearer, condition, False
                elif held.covers(fight, bearer) and condition in bearer.conditions:
                    yield bearer, condition, True


def _is_loose(fight: Fight, bearer: Fighter, condition: ActiveCondition) -> bool:
    """Mist holds nobody and nobody holds it. Nor does one end of a hold outlast the other."""
    if restrictions.is_warded(bearer):
        return True
    other = fight.fighters.get(condition.other)
    if other is None or not condition.definition.tied_to:
        return False
    coming = [each.condition for each in fight.waiting if isinstance(each, Gain) and each.who == other.id]
    return other.gone or not any(
        # By more than its name, which the Storyteller may have changed meanwhile.
        twin.other == bearer.id
        and (twin.name == condition.definition.tied_to or _are_a_pair(condition, twin))
        for twin in (*other.conditions, *coming)
    )


def _are_a_pair(one: ActiveCondition, other: ActiveCondition) -> bool:
    return bool(other.definition.tied_to) and one.by == other.by and one.name != other.name


def _outdoes(one: ActiveCondition, other: ActiveCondition) -> bool:
    """Whether the other would never count beside it."""
    hangs_on_another = one.is_kept_up or other.is_kept_up or one.definition.tied_to
    if (
        hangs_on_another and (one.by, one.other) != (other.by, other.other)
    ) or one.shown_name != other.shown_name:
        return False
    comparable = one.lasts == other.lasts or one.length[0] == 2
    return comparable and one.length >= other.length and abs(one.dice) >= abs(other.dice)


def _forget_successes(bearer: Fighter, condition: ActiveCondition) -> None:
    """Those toward a check count only while the struggle lasts, and another check takes the struggle over."""
    if condition.check:
        bearer.tallies.pop(tally_key(condition.check, bearer.id), None)

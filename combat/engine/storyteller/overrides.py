"""The Storyteller outranks the rules. Each change is logged."""

from collections import Counter
from contextlib import nullcontext
from typing import get_args

from msgspec.structs import replace

from combat.engine.actions import conditions, gear, offers, results
from combat.engine.basics import NAME_LENGTH, DamageType, shown, title
from combat.engine.catalog.built_in import FALLS
from combat.engine.errors import Refused
from combat.engine.model.changes import Gain, Hurt
from combat.engine.model.commands import Edit, Grant, Reorder
from combat.engine.model.fight import Fight, Slot
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.model.health import in_order
from combat.engine.model.items import PLACES
from combat.engine.model.log import Look
from combat.engine.model.play import Play
from combat.engine.rules import restrictions
from combat.engine.storyteller.informal import correction
from combat.engine.turns import durations, initiative, order, roster
from combat.engine.visibility import disguise, held
from combat.engine.words import listed, signed_dice

MOST_CONDITIONS = 20
# As `Edit.remove` names all that waits for a fighter.
HELD_RESULT = "held result"
PLAIN_FIELDS = (
    "name", "track", "blood", "willpower", *PLACES, "pinned", "owes_action", "lost_reach", "celerity_paid",
    "side", "hidden", "shown_name", "passes_as_mortal", "rolls_automatically", "dodges",
)  # fmt: skip
# As the log calls them, where that is not the field's own name.
LABELS = {
    "owes_action": "owing an action",
    "lost_reach": "without the spear bonus",
    "celerity_paid": "using Celerity next round",
    "passes_as_mortal": "passing as mortal",
    "rolls_automatically": "rolling automatically",
    "dodges": "when attacked",
}


def edit(play: Play, command: Edit) -> None:
    fight = play.fight
    fighter = fight.fighter(command.target)
    _check(play, fighter, command)
    was, waiting = replace(fighter, conditions=list(fighter.conditions)), []
    before = _look(fight, fighter)
    if command.track is not None and before.track != fighter.track:
        waiting = _make_wait(play, fighter, command)
    elif fight.hold and (command.track is not None or set(FALLS).intersection(command.add)):
        held.cover(fight, fighter)
        waiting = _make_wait(play, fighter, command) if fighter.player and not command.corrects else []
    roster.stock(fight, command.items)
    changes = waiting + _edit_fields(fight, fighter, command) + _edit_conditions(play, fighter, command)
    roster.check_gear(fight, fighter)
    if command.initiative is not None:
        initiative.set_score(play, fighter, command.initiative, moved=True)
        changes.append(f"initiative {command.initiative}")
    if not changes and not command.reason:
        raise Refused("Nothing was changed.")
    if command.hidden is not None:
        fighter.vanished = False
    if fighter.hidden and not was.hidden:
        fighter.turn.left_sight = not was.shown_name
    if command.hidden is False:
        fighter.conditions = [each for each in fighter.conditions if not each.definition.hides]
    if restrictions.is_unseen(fighter) and not restrictions.is_unseen(was):
        offers.on_hiding(fight, fighter)
    fighter.count_boxes()
    if was.down and not fighter.down:
        order.bring_back(fight, fighter)
    _log_edit(play, was, before, command, changes)


def track_as_edited(fight: Fight, fighter: Fighter) -> str:
    """With the wounds of a held edit, which wait for the synopsis."""
    waiting = [each.type[0].upper() * each.levels for each in _edited_wounds(fight, fighter)]
    return in_order(fighter.track + "".join(waiting)) if waiting else fighter.track


def _edited_wounds(fight: Fight, fighter: Fighter) -> list[Hurt]:
    return [
        each for each in fight.waiting if isinstance(each, Hurt) and each.edited and each.who == fighter.id
    ]


def _look(fight: Fight, fighter: Fighter) -> Look:
    return Look(track_as_edited(fight, fighter), fighter.status, fighter.hidden)


def _check(play: Play, fighter: Fighter, command: Edit) -> None:
    if fighter.player and (command.hidden or command.passes_as_mortal):
        raise Refused("Only an NPC can be hidden or disguised.")
    if command.happened and (command.corrects or command.wound):
        raise Refused("An edit either happens now or corrects something, and not both.")
    if command.blood is not None and command.blood > fighter.blood_pool:
        raise Refused(f"{fighter.name}'s pool holds {fighter.blood_pool} blood.")
    if command.track and len(command.track) > (boxes := fighter.health.boxes):
        raise Refused(f"That is {len(command.track)} levels, and {fighter.name}'s track has {boxes} boxes.")
    if command.name is not None:
        command.name = command.name.strip()
        roster.check_name(play.fight, fighter, command.name)


def _log_edit(play: Play, was: Fighter, before: Look, command: Edit, changes: list[str]) -> None:
    fighter = play.fight.fighters[was.id]
    after = _look(play.fight, fighter)
    # Wounds that have yet to land cannot heal, so fewer of them is a correction.
    takes_back = before.track != was.track and bool(Counter(before.track) - Counter(after.track))
    if changes:
        play.note(
            "edit",
            f"{was.name}: {', '.join(changes)}.",
            target=fighter.id,
            detail="" if was.down else fighter.down,
            before=before,
            after=after,
            corrects=command.corrects or (play.fight.round if takes_back else None),
            wound=command.wound,
            happened=command.happened and not takes_back,
        )
    if was.hidden and not fighter.hidden:
        play.tell("reveal", lambda name: f"{name(fighter)} appears.", fighter)
    if command.reason and command.happened:
        play.tell("note", lambda _: "The Storyteller notes.", target=fighter, words=command.reason)
    elif command.reason:
        heading = correction(play, command.corrects).removesuffix(".") or "Correction"
        play.tell(
            "correction",
            lambda name: f"{heading}: {name(fighter)}.",
            target=fighter,
            words=command.reason,
            corrects=command.corrects,
        )


def reorder(play: Play, command: Reorder) -> None:
    fight = play.fight
    fighter = fight.fighter(command.target)
    if fighter.id not in fight.order:
        raise Refused(f"{fighter.name} has no place in the order until initiative is rolled.")
    if command.before == fighter.id:
        raise Refused("Choose another place in the order.")
    fight.order.remove(fighter.id)
    place = fight.order.index(command.before) if command.before in fight.order else len(fight.order)
    fight.order.insert(place, fighter.id)
    order.after_moving(fight, fighter)
    play.tell("reorder", lambda name: f"{name(fighter)} moves in the order.", fighter)


def grant(play: Play, command: Grant) -> None:
    fight = play.fight
    fighter = fight.fighter(command.target)
    if fight.informal or fight.phase == "initiative":
        raise Refused("An extra action needs a formal round with initiative rolled.")
    if fight.phase == "synopsis":
        raise Refused("The round has ended. Undo that, or act from the fighter's own card.")
    if fighter.known_down:
        play.forbid(f"{fighter.name} is {fighter.known_down}.")
    fight.granted += 1
    fight.queue.insert(
        1 if fight.action else 0,
        Slot(fighter.id, granted=fight.granted, overruled=bool(fighter.known_down)),
    )
    play.note("override", f"{fighter.name} is given an extra action.")


def _edit_fields(fight: Fight, fighter: Fighter, command: Edit) -> list[str]:
    changes = []
    for name in PLAIN_FIELDS:
        value = getattr(command, name)
        if value is None:
            continue
        value = in_order(value) if name == "track" else (value or None) if name in PLACES else value
        if value != (old := getattr(fighter, name)):
            if name in PLACES and value:
                gear.put(fighter, name, value)
            setattr(fighter, name, value)
            changes.append(_change(name, old, value))
    if command.dodging is not None and command.dodging != fighter.turn.dodging:
        fighter.turn.dodging = command.dodging
        changes.append(f"dodging: {shown(command.dodging)}")
    for trait, dots in command.traits.items():
        if dots != (old := fighter.traits.get(trait, 0)):
            fighter.traits[trait] = dots
            changes.append(f"{title(trait)} from {old} to {dots}")
    return changes


def _change(name: str, old: object, new: object) -> str:
    label = LABELS.get(name, name.replace("_", " "))
    if name == "shown_name":
        return f"known as {new}" if new else "known by their own name"
    if name == "track":
        return f"wounds from {_levels(str(old))} to {_levels(str(new))}"
    if isinstance(new, bool):
        return label if new else f"not {label}"
    return f"{label} from {shown(old)} to {shown(new)}"


def _levels(track: str) -> str:
    """`1 aggravated and 2 bashing`"""
    counts = {kind: track.count(kind[0].upper()) for kind in ("aggravated", "lethal", "bashing")}
    return listed([f"{count} {kind}" for kind, count in counts.items() if count]) or "none"


def _make_wait(play: Play, fighter: Fighter, command: Edit) -> list[str]:
    """Takes new wounds and falls out of the command, to wait for the synopsis as any held result does."""
    fight, changes = play.fight, []
    track, replaced = track_as_edited(fight, fighter), _edited_wounds(fight, fighter)
    if command.track is not None:
        fight.waiting = [each for each in fight.waiting if each not in replaced]
    more = {
        kind: (command.track or "").count(kind[0].upper()) - fighter.track.count(kind[0].upper())
        for kind in get_args(DamageType)
    }
    if command.track is not None and min(more.values()) >= 0:
        changes += [_change("track", track, command.track)] * (in_order(command.track) != track)
        command.track = None
        for kind in filter(more.get, more):
            results.land(play, Hurt(fighter.id, kind, more[kind], edited=True), is_held=True)
    for name in [name for name in command.add if name in FALLS and not fighter.has(name)]:
        command.add.remove(name)
        changes.append(name)
        results.land(play, Gain(fighter.id, ActiveCondition(name)), is_held=True)
        if name in results.FATES:
            fight.fates[fighter.id] = name
    return [f"{change} (held)" for change in changes]


def _edit_conditions(play: Play, fighter: Fighter, command: Edit) -> list[str]:
    fight, changes = play.fight, []
    for name in command.remove:
        if found := [
            each for each in held.true_or_seen(fight, fighter) if each.name == name and each.lasts != "always"
        ]:
            for condition in found:
                conditions.remove(fight, fighter, condition)
            changes.append(f"no longer {name.replace('_', ' ')}")
        elif fighter.preparing.pop(name, None):
            changes.append(f"gives up {name}")
        elif name == HELD_RESULT and any(each.who == fighter.id for each in fight.waiting):
            fight.waiting = [each for each in fight.waiting if each.who != fighter.id]
            changes.append("the held result is dropped")
    for name in [name for name in dict.fromkeys(command.add) if not fighter.has(name)]:
        # The table sees a grapple or a dismount, whatever else is held; a fall stays concealed.
        with (
            held.concealing(fight, fighter)
            if name in FALLS and held.covers(fight, fighter)
            else nullcontext()
        ):
            conditions.add(fight, fighter, ActiveCondition(name))
        changes.append(name.replace("_", " "))
    return changes + _add_named(fight, fighter, command) + _mount(play, fighter, command.horse)


def _add_named(fight: Fight, fighter: Fighter, command: Edit) -> list[str]:
    """The Storyteller's own condition, and one from the catalog."""
    changes = []
    rule = command.lay and conditions.definition_of(fight, command.lay.name)
    for given in filter(None, [command.effect, command.lay and replace(command.lay, rule=rule)]):
        if not given.name.strip():
            raise Refused("Give the condition a name.")
        name = disguise.masked(fight, given.name) if fighter.player and not given.rule else given.name
        new = durations.started(fight, fighter, replace(given, name=name.strip()[:NAME_LENGTH]))
        conditions.add(fight, fighter, new)
        if (
            sum(not each.is_built_in and each.lasts != "always" for each in fighter.conditions)
            > MOST_CONDITIONS
        ):
            raise Refused(f"A fighter can have at most {MOST_CONDITIONS} conditions of your own.")
        figure = str(new.figure) if new.definition.uses_figure else signed_dice(new.dice)
        dice = f" ({figure})" if new.dice or not new.rule else ""
        changes.append(f"{new.name}{dice}{' ' + durations.ending(new, fight.round) if new.until else ''}")
    return changes


def _mount(play: Play, rider: Fighter, horse: str | None) -> list[str]:
    if horse is None or horse == rider.horse:
        return []
    if horse == rider.id:
        raise Refused("Nobody can ride themselves.")
    rider.horse = horse and play.fight.fighter(horse).id
    if not horse:
        return ["no horse"]
    conditions.add(play.fight, rider, ActiveCondition("mounted"))
    return [f"rides {play.fight.fighters[horse].name}"]

"""The Storyteller outranks the rules. Each change is logged."""

from msgspec.structs import replace

from combat.engine import cast, disguise, gear, initiative, order
from combat.engine.basics import NAME_LENGTH, shown, title
from combat.engine.catalog import bearing, lasting
from combat.engine.commands import Edit, Grant, Reorder
from combat.engine.errors import Refused
from combat.engine.fighter import Fighter
from combat.engine.health import in_order
from combat.engine.informal import correction
from combat.engine.items import PLACES
from combat.engine.log import Look
from combat.engine.play import Play
from combat.engine.state import Fight, Slot

MOST_EFFECTS = lasting.MOST_EFFECTS
FALLS = {"staked", "torpor", "dead"}
PLAIN_FIELDS = (
    "name", "track", "blood", "willpower", *PLACES, "pinned", "owes_action", "lost_reach", "celerity_paid",
    "side", "hidden", "shown_name", "passes_as_mortal", "rolls_automatically", "dodges",
)  # fmt: skip
# As the fighter's card calls them, where that is not the field's own name.
LABELS = {
    "track": "wounds",
    "lost_reach": "spear bonus lost",
    "celerity_paid": "Celerity next round",
    "shown_name": "known as",
    "rolls_automatically": "dice roll themselves",
    "dodges": "when attacked",
}


def edit(play: Play, command: Edit) -> None:
    fight = play.fight
    fighter = fight.fighter(command.target)
    _check(play, fighter, command)
    was = replace(fighter)
    if fight.hold and (command.track is not None or FALLS.intersection(command.add)):
        fighter.hold()
    cast.stock(fight, command.items)
    changes = _edit_fields(fight, fighter, command) + _edit_conditions(play, fighter, command)
    cast.check_gear(fight, fighter)
    if command.initiative is not None:
        initiative.set_score(play, fighter, command.initiative)
        changes.append(f"initiative {command.initiative}")
    if not changes and not command.reason:
        raise Refused("Nothing was changed.")
    if was.down and not fighter.down:
        order.bring_back(fight, fighter)
    _log_edit(play, was, fighter, command, changes)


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
        cast.check_name(play.fight, fighter, command.name)


def _log_edit(play: Play, was: Fighter, fighter: Fighter, command: Edit, changes: list[str]) -> None:
    if changes:
        play.note(
            "edit",
            f"{was.name}: {', '.join(changes)}.",
            target=fighter.id,
            detail="" if was.down else fighter.down,
            before=Look(was.track, was.all_conditions, was.hidden),
            after=Look(fighter.track, fighter.all_conditions, fighter.hidden),
            corrects=command.corrects,
            wound=command.wound,
            happened=command.happened,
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
    order.sort_queue(fight, keep_current=False)
    play.tell("reorder", lambda name: f"{name(fighter)} moves in the order.", fighter)


def grant(play: Play, command: Grant) -> None:
    fight = play.fight
    fighter = fight.fighter(command.target)
    if fight.informal or fight.phase == "initiative":
        raise Refused("An extra action needs a formal round with initiative rolled.")
    if fight.phase == "synopsis":
        raise Refused("The round has ended. Undo that, or act from the fighter's own card.")
    if fighter.seeming.down:
        play.forbid(f"{fighter.name} is {fighter.seeming.down}.")
    fight.granted += 1
    fight.queue.insert(
        1 if fight.action else 0,
        Slot(fighter.id, granted=fight.granted, overruled=bool(fighter.seeming.down)),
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
            if name in PLACES and value and fight.rulings >= 2:
                gear.put(fighter, name, value)
            setattr(fighter, name, value)
            change = f"({shown(value)})" if isinstance(value, bool) else f"{shown(old)} to {shown(value)}"
            changes.append(f"{LABELS.get(name, name.replace('_', ' '))} {change}")
    if command.dodging is not None and command.dodging != fighter.turn.dodging:
        fighter.turn.dodging = command.dodging
        changes.append(f"dodging: {shown(command.dodging)}")
    for trait, dots in command.traits.items():
        if dots != (old := fighter.traits.get(trait, 0)):
            fighter.traits[trait] = dots
            changes.append(f"{title(trait)} {old} to {dots}")
    return changes


def _edit_conditions(play: Play, fighter: Fighter, command: Edit) -> list[str]:
    changes = []
    for name in command.remove:
        if fighter.bears(name) or fighter.seeming.effect(name):
            fighter.lose(name)
            lasting.lift(fighter, name)
            changes.append(f"no longer {name.replace('_', ' ')}")
        elif fighter.preparing.pop(name, None):
            changes.append(f"gives up {name}")
    play.fight.prompts = [
        prompt
        for prompt in play.fight.prompts
        if (prompt.kind, prompt.who) != ("fate", fighter.id) or fighter.has(prompt.text)
    ]
    for condition in command.add:
        if not fighter.has(condition):
            fighter.gain(condition)
            if condition == "burning":
                fighter.burning_since = play.fight.round
            changes.append(condition.replace("_", " "))
    if mask := fighter.mask:
        # The table sees a grapple or a dismount, whatever else is held; a fall stays behind the mask.
        seen = {*mask.conditions, *(name for name in command.add if name not in FALLS)}
        mask.conditions = sorted(name for name in seen if name in command.add or name not in command.remove)
    return changes + _lay(play, fighter, command) + _mount(play, fighter, command.horse)


def _lay(play: Play, fighter: Fighter, command: Edit) -> list[str]:
    fight, changes = play.fight, []
    rule = command.lay and lasting.rule_for(fight, command.lay.name)
    for effect in filter(None, [command.effect, command.lay and replace(command.lay, rule=rule)]):
        if not effect.name.strip():
            raise Refused("Give the condition a name.")
        name = disguise.masked(fight, effect.name) if fighter.player and not effect.rule else effect.name
        laid = lasting.lay(fight, fighter, replace(effect, name=name.strip()[:NAME_LENGTH]), anew=True)
        dice = f" ({laid.dice:+} dice)" if laid.dice or not laid.rule else ""
        changes.append(f"{laid.name}{dice}{' ' + bearing.ending(laid, fight.round) if laid.until else ''}")
    return changes


def _mount(play: Play, rider: Fighter, horse: str | None) -> list[str]:
    if horse is None or horse == rider.horse:
        return []
    if horse == rider.id:
        raise Refused("Nobody can ride themselves.")
    rider.horse = horse and play.fight.fighter(horse).id
    if not horse:
        return ["no horse"]
    rider.gain("mounted")
    if rider.mask:
        rider.mask.conditions = sorted({*rider.mask.conditions, "mounted"})
    return [f"rides {play.fight.fighters[horse].name}"]

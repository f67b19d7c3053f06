"""A fighter's conditions, with what each does and when it ends."""

from typing import NamedTuple

from msgspec.structs import replace

from combat.engine.catalog import descriptions
from combat.engine.model import changes
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.rules.modifiers import of_the_sheet
from combat.engine.storyteller.overrides import HELD_RESULT
from combat.engine.turns import durations
from combat.engine.visibility import sight
from combat.engine.words import capital, counted, listed, signed_dice, the_item
from combat.screens import badges

ENDS = {"netted": "until they escape", "burning": "until it is put out"}


class Shown(NamedTuple):
    # As `Edit.remove` takes it.
    key: str
    name: str
    does: str
    ends: str


def of(fight: Fight, fighter: Fighter) -> list[Shown]:
    """For a player, `fight` is their projection of it."""
    found = [_shown(fight, fighter, each) for each in fighter.shown_conditions]
    if waiting := [_in_words(each) for each in fight.waiting if each.who == fighter.id]:
        does = f"{capital(listed([each for each in waiting if each]) or 'nothing that shows')}."
        found.append(Shown(HELD_RESULT, "Held result", does, "lands when the round is told"))
    for name, paid in fighter.preparing.items():
        if definition := fight.catalog.actions.get(name):
            owed = descriptions.still_owed(definition, paid.x, paid.blood, paid.actions) or "an action"
            found.append(Shown(name, f"Working on {name}", f"It takes {owed}.", "until it is paid in full"))
    return found


def other_tags(fighter: Fighter, shown: list[Shown]) -> list[badges.Tag]:
    """The board's tags, less those that the list already explains."""
    names = tuple(each.name.lower() for each in shown)
    return [(text, tone) for text, tone in badges.tags(fighter) if not text.lower().startswith(names)]


def _shown(fight: Fight, fighter: Fighter, condition: ActiveCondition) -> Shown:
    horse, other = fight.fighters.get(fighter.horse), fight.fighters.get(condition.other)
    modifiers = condition.definition.modifiers + of_the_sheet(fight.sheet).get(condition.name, ())
    # That it ends with another's is said with its end.
    definition = replace(condition.definition, modifiers=modifiers, tied_to="", kept_up=False)
    dice = f"{signed_dice(condition.dice)} on every action."
    if definition.uses_figure:
        dice = f"Its figure is {condition.figure}."
    does = [dice if condition.dice else "", descriptions.does(definition), definition.about]
    name = "someone" if condition.other == sight.SOMEONE else other.name if other else ""
    ends = ENDS.get(condition.name) or durations.ending(condition, fight.round, name)
    if condition.name == "mounted" and horse:
        does, ends = [f"Rides {horse.name}.", *does], "until they dismount or the horse falls"
    return Shown(condition.name, capital(condition.label), " ".join(filter(None, does)), ends)


def _in_words(change: changes.Change) -> str:
    match change:
        case changes.Hurt():
            return f"{counted(change.levels, 'level')} of {change.type} damage"
        case changes.Gain():
            return change.condition.label
        case changes.Lose():
            return f"no longer {change.name}"
        case changes.Blood():
            return f"{'gains' if change.points > 0 else 'loses'} {abs(change.points)} blood"
        case changes.LoseItem():
            return f"loses {the_item(change.item)}"
    return ""

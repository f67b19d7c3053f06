"""Harm from no weapon: by the Storyteller's word, from a hazard, or from flames at the round's end."""

from msgspec.structs import replace

from combat.engine.actions import harm, reactions
from combat.engine.basics import MOST_DICE
from combat.engine.catalog.built_in import PLAIN
from combat.engine.errors import Refused
from combat.engine.model.action import Action, ActionKind, Harm
from combat.engine.model.commands import Hazard, Wound
from combat.engine.model.fighter import Fighter
from combat.engine.model.play import Play
from combat.engine.rules import restrictions
from combat.engine.visibility import held


def wound(play: Play, command: Wound) -> None:
    for who in dict.fromkeys([command.target, *command.also]):
        inflict(play, Harm(who, command.type, command.source, levels=command.levels), hold=command.hold)


def inflict(play: Play, hurt: Harm, *, hold: bool = False) -> None:
    """With no roll at all."""
    harm.land(play, hurt, soaked=0, is_held=_is_held(play, play.fight.fighter(hurt.target), hold))


def hazard(play: Play, command: Hazard) -> None:
    if bool(command.dice) == bool(command.levels):
        raise Refused("Give the damage either as dice to roll or as levels.")
    meets_armor = not command.ignores_armor and command.source.strip().lower() not in harm.PASS_ARMOR_BY
    for who in dict.fromkeys([command.target, *command.also]):
        hurt = Harm(
            who,
            command.type,
            command.source,
            meets_armor,
            command.dice,
            command.levels,
            soak_difficulty=command.soak_difficulty,
            half_armor=command.half_armor,
        )
        if restrictions.is_warded(play.fight.fighter(who)) and not harm.burns(hurt):
            inflict(play, replace(hurt, levels=0), hold=command.hold)
        else:
            _begin(play, "hazard", hurt, hold=command.hold)


def burn(play: Play, fighter: Fighter) -> None:
    round = play.fight.round
    due = [each for each in fighter.in_force if each.definition.burns and each.since < round]
    # A round that is reopened and ended again burns only once.
    fighter.conditions = [replace(each, since=round) if each in due else each for each in fighter.conditions]
    for each in due:
        dice = min(MOST_DICE, each.definition.burns + max(0, each.dice))
        _begin(play, "burn", Harm(fighter.id, "aggravated", "fire", meets_armor=False, dice=dice, by=each.by))
    if due:
        reactions.react(play, fighter, "burns", held=held.covers(play.fight, fighter))


def _begin(play: Play, kind: ActionKind, hurt: Harm, *, hold: bool = False) -> None:
    play.fight.actions.append(
        Action(
            id=play.env.new_id(),
            kind=kind,
            definition=PLAIN,
            by=hurt.target,
            target=hurt.target,
            takes_slot=False,
            stage="damage" if hurt.dice else "soak",
            held=_is_held(play, play.fight.fighters[hurt.target], hold),
            harm=hurt,
        )
    )


def _is_held(play: Play, target: Fighter, asked: bool) -> bool:
    if asked or play.fight.hold:
        held.cover(play.fight, target)
        return True
    return held.covers(play.fight, target)

"""The Storyteller's word to a whole squad: its orders, and its losses."""

from combat.engine.errors import Refused
from combat.engine.model.action import Harm
from combat.engine.model.commands import Losses, PlayOn, SquadOrder
from combat.engine.model.fight import Duty, Fight
from combat.engine.model.fighter import Fighter
from combat.engine.model.play import Play
from combat.engine.rules import restrictions
from combat.engine.storyteller import hazards
from combat.engine.turns import roster, squads
from combat.engine.turns.squads import Squad
from combat.engine.visibility import held


def give_order(play: Play, command: SquadOrder) -> None:
    fight = play.fight
    squad = _squad_of(fight, command.by)
    if command.to == "appear":
        _appear(play, squad)
        return
    if command.to == "fight":
        fight.duties.pop(squad.id, None)
    elif command.to == "attack":
        fight.duties[squad.id] = Duty("attack", _aimed_at(fight, squad, command.target))
    else:
        fight.duties[squad.id] = Duty(command.to)
    play.note("orders", f"{squad.name} are to {duty_of(fight, squad) or 'fight as they see fit'}.")


def duty_of(fight: Fight, squad: Squad) -> str:
    """`attack the Gauls`, or nothing. An order to attack is spent while none of its targets stands."""
    duty = fight.duties.get(squad.id)
    if duty is None or duty.to != "attack":
        return duty.to if duty else ""
    targets = [each for each in squads.named_by(fight, duty.target) if not each.known_down]
    if not targets:
        return ""
    theirs = squads.by_member(fight).get(targets[0].id)
    return f"attack the {theirs.name}" if theirs and theirs.id == duty.target else f"attack {targets[0].name}"


def take_losses(play: Play, command: Losses) -> None:
    """The worst hurt fall first, the unhurt are the ones hurt, and the worst hurt of the rest run."""
    squad = _squad_of(play.fight, command.target)
    standing = [each for each in squad.members if not each.down]
    # By the wounds that show, or who runs would tell of a held one.
    standing.sort(key=lambda each: -len(held.as_seen(play.fight, each).track))
    if not (lost := command.down + command.gone + command.hurt):
        raise Refused("Say how many fall, are hurt or flee.")
    if lost > len(standing):
        raise Refused(f"That is {lost} of the {squad.name}, and only {len(standing)} still stand.")
    for fighter in standing[: command.down]:
        _wound(play, fighter, fighter.health.boxes - len(fighter.track))
    # Those who cannot move are the last to flee.
    fleeing = sorted(standing[command.down :], key=restrictions.cannot_move)[: command.gone]
    staying = [each for each in standing[command.down :] if each not in fleeing]
    for fighter in staying[len(staying) - command.hurt :]:
        _wound(play, fighter, min(2, fighter.health.boxes - len(fighter.track) - 1))
    for fighter in fleeing:
        roster.flee(play, fighter)


def note_recap(play: Play, command: PlayOn) -> None:
    if not command.text:
        raise Refused("Here each NPC's action is a step of its own.")
    play.note("recap", command.text)


def _squad_of(fight: Fight, who: str) -> Squad:
    fighter = fight.fighter(who)
    if squad := squads.by_member(fight).get(fighter.id):
        return squad
    raise Refused(f"{fighter.name} is in no squad.")


def _aimed_at(fight: Fight, squad: Squad, who: str | None) -> str:
    if who is None:
        raise Refused(f"Choose whom the {squad.name} attack.")
    target = squads.by_member(fight).get(who) or fight.fighter(who)
    if target.id == squad.id:
        raise Refused(f"The {squad.name} cannot attack themselves.")
    return target.id


def _appear(play: Play, squad: Squad) -> None:
    fight = play.fight
    if not squad.hidden:
        raise Refused(f"The {squad.name} are not hidden.")
    for fighter in squad.members:
        fighter.hidden = False
        roster.announce(play, fighter, "reveal", "appears")
    duty, joined = fight.duties.pop(squad.id, None), squads.by_member(fight).get(squad.members[0].id)
    # An order to lie in wait has been carried out.
    if duty and duty.to == "attack" and joined:
        fight.duties.setdefault(joined.id, duty)


def _wound(play: Play, fighter: Fighter, levels: int) -> None:
    hazards.inflict(play, Harm(fighter.id, "lethal", "the fighting", levels=levels))

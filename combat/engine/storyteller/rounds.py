"""The end of a round, its synopsis, and the start of the next (G10, G11)."""

from combat.engine.actions import conditions, fates, offers, reactions, readying, results, summoning
from combat.engine.errors import Refused, Stale
from combat.engine.model.commands import Publish, StopRound
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter, Turn
from combat.engine.model.play import Play
from combat.engine.rules import restrictions
from combat.engine.storyteller import hazards
from combat.engine.turns import order, roster
from combat.engine.visibility import held


def stop_round(play: Play, command: StopRound) -> None:
    fight = play.fight
    if fight.phase == "synopsis" or command.round not in (None, fight.round):
        raise Stale("That round has already ended.")
    if fight.action:
        play.forbid("An action is still under way.")
    if command.by:
        ender = fight.fighter(command.by)
        fight.ended_by = ender.id
        play.tell("ending", lambda name: f"{name(ender)} ends the combat.", ender)
    elif fight.queue:
        play.note("cut_short", "The round ends early: the actions left are lost.")
    if command.by or fight.queue:
        fight.lost_slots = []
    for who in list(fight.readied):
        readying.lapse(play, fight.fighters[who], "The round ended first.")
    clear_turns(fight)
    fight.phase = "synopsis"
    for fighter in fight.lineup:
        if fighter.conditions and not fighter.has("dead"):
            hazards.burn(play, fighter)
            if not fighter.turn.ended:
                reactions.react(play, fighter, "round_end", held=held.covers(fight, fighter))
            fighter.turn.ended = True


def publish(play: Play, command: Publish) -> None:
    fight = play.fight
    if command.round not in (None, fight.round):
        raise Stale("That round has already been told.")
    if not (fight.phase == "synopsis" or fight.informal or command.close):
        raise Refused("End the round before telling it.")
    if any(prompt.pool and prompt.kind != "initiative" for prompt in fight.prompts):
        play.forbid("Some dice are still to be rolled.")
    _let_out(play)
    # A rider whose fall was held loses the horse now, as any other would have by now.
    summoning.settle(play, [fighter for fighter in fight.present if fighter.horse])
    for fighter in fight.present:
        if not fighter.gone and restrictions.is_running(fighter):
            _run_off(play, fighter)
    if text := command.text.strip():
        heading = f"Round {fight.round}"
        play.note("synopsis", heading, heading, words=text)
    clear_turns(fight)
    fight.prompts, fight.actions, fight.ended_by = [], [], None
    fight.lapsed, fight.lost_slots, fight.paused = {}, [], None
    for fighter in fight.fighters.values():
        fighter.intent = ""
    if command.close:
        fight.phase = "over"
        play.note("close", "The fight is over.", "The fight is over.")
        return
    conditions.end_of_round(play)
    fight.round += 1
    offers.new_round(fight)
    for fighter in fight.fighters.values():
        _refresh(fight, fighter)
    open_round(fight)
    heading = f"Round {fight.round} begins."
    play.note("round", heading, heading)


def open_round(fight: Fight) -> None:
    fight.phase = "acting" if fight.informal else "initiative"
    if fight.sheet.initiative_each_round:
        fight.order = []


def clear_turns(fight: Fight) -> None:
    order.drop_action(fight)
    fight.queue, fight.readied = [], {}


def _let_out(play: Play) -> None:
    fight = play.fight
    # A condition that waited counts its turns from the next round.
    fight.phase = "synopsis"
    standing = [each for each in fight.present if each.turn.awaits_result and not each.down]
    results.land_waiting(play)
    for fighter in standing:
        if fighter.worst == "incapacitated":
            _tell_fall(play, fighter)
    fates.decide_all(play)
    held.reveal(fight)


def _run_off(play: Play, fighter: Fighter) -> None:
    """K9: unless something has stopped them meanwhile."""
    stopped = restrictions.forbidder(fighter, "deeds", restrictions.urged(fighter))
    if not (fighter.down or stopped or restrictions.is_bound(fighter)):
        roster.flee(play, fighter)
    fighter.conditions = [each for each in fighter.conditions if not each.definition.runs]


def _tell_fall(play: Play, fighter: Fighter) -> None:
    play.tell("fall", lambda name: f"{name(fighter)} is incapacitated.", target=fighter)


def _refresh(fight: Fight, fighter: Fighter) -> None:
    fighter.turn = Turn(celerity=fighter.celerity_paid, skipped=order.DEBT if fighter.owes_action else "")
    fighter.celerity_paid = fighter.owes_action = False
    if fight.sheet.initiative_each_round and not fighter.pinned:
        fighter.initiative = None

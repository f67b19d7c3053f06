"""Informal combat (G12), notes, and the switches of a whole fight."""

from combat.engine.basics import title
from combat.engine.errors import Refused
from combat.engine.model.commands import Ask, Consequence, Note, Set
from combat.engine.model.play import Play
from combat.engine.storyteller import rounds
from combat.engine.traits import MOST_DOTS, MOST_WILLPOWER
from combat.engine.turns import order
from combat.engine.words import signed


def ask(play: Play, command: Ask) -> None:
    fight = play.fight
    question = command.text.strip() or "What do you do?"
    fight.prompts = [prompt for prompt in fight.prompts if prompt.kind != "intent"]
    for fighter in fight.present:
        if fighter.player and not fighter.down:
            play.ask("intent", fighter, text=question)
    play.note("ask", "The Storyteller asks.", "The Storyteller asks.", words=question)


def consequence(play: Play, command: Consequence) -> None:
    target, trait, text = play.fight.fighter(command.target), command.trait, command.text.strip()
    if bool(trait) != bool(command.change):
        raise Refused("A change to a sheet needs both a trait and a number of dots.")
    if not trait and not text:
        raise Refused("Say what the consequence is.")
    change = ""
    if trait:
        dots = (
            target.willpower_rating if trait == "willpower" else target.traits.get(trait, 0)
        ) + command.change
        most = MOST_WILLPOWER if trait == "willpower" else MOST_DOTS
        if not 0 <= dots <= most:
            raise Refused(f"{target.name}'s {title(trait)} would be {dots}; it runs from 0 to {most}.")
        if trait == "willpower":
            target.willpower_rating, target.willpower = dots, min(dots, target.willpower)
        else:
            target.traits[trait] = dots
        target.changed_traits = sorted({*target.changed_traits, trait})
        change = f"{title(trait)} {signed(command.change)}"
    if text:
        target.notes.append(text)
    play.tell(
        "consequence",
        lambda name: f"A consequence for {name(target)}{': ' + change if change else ''}.",
        target=target,
        secret=not target.player,
        words=text,
        detail=change,
    )


def note(play: Play, command: Note) -> None:
    if not command.text.strip():
        raise Refused("The note is empty.")
    if command.remark:
        play.note("remark", command.text, None if command.private else command.text)
        return
    heading = correction(play, command.corrects) or "The Storyteller notes."
    kind = "correction" if command.corrects else "note"
    play.note(
        kind, heading, None if command.private else heading, words=command.text, corrects=command.corrects
    )


def correction(play: Play, round: int | None) -> str:
    if round and round > play.fight.round:
        raise Refused(f"Round {round} has not been played.")
    return f"Correction to round {round}." if round else ""


def set_switches(play: Play, command: Set) -> None:
    fight = play.fight
    if command.hold is not None:
        fight.hold = command.hold
        play.note("set", "Results are held for the synopsis." if fight.hold else "New results show at once.")
    if command.private is not None:
        fight.private = command.private
        play.note("set", "NPC dice are private." if fight.private else "NPC dice count as they fall.")
    if command.real_dice is not None:
        fight.real_dice = command.real_dice
        play.note("set", "NPC dice are typed in." if fight.real_dice else "NPC dice roll themselves.")
    if command.informal is not None and command.informal != fight.informal:
        if fight.action:
            play.forbid("An action is still under way.")
        _turn(play, informal=command.informal)
        text = f"The combat turns {'informal' if fight.informal else 'formal'}."
        play.note("mode", text, text, detail="informal" if fight.informal else "formal")


def _turn(play: Play, *, informal: bool) -> None:
    """A round whose actions have begun is only paused, so that coming back to it replays nothing."""
    fight = play.fight
    paused = fight.paused
    if informal and fight.phase != "initiative":
        fight.paused = fight.queue
    rounds.clear_turns(fight)
    fight.informal = informal
    fight.prompts = [prompt for prompt in fight.prompts if prompt.kind != "intent"]
    if fight.paused is None:
        rounds.open_round(fight)
        return
    fight.phase = "acting"
    if not informal:
        fight.queue = [slot for slot in paused or [] if not fight.fighters[slot.who].turn.out]
        fight.paused = None
        order.sort_queue(fight, keep_current=False)

"""Running on until a person is needed: NPC dice, standing dodges, readied actions, the round's end."""

from typing import NamedTuple

from msgspec.structs import replace

from combat.engine import crowd, dodging, pools, standing_orders
from combat.engine.apply import REAL_TABLE, Applied, apply, is_aside
from combat.engine.asking import reviewed
from combat.engine.basics import TEXT_LENGTH
from combat.engine.commands import Answer, CallRoll, Command, PlayOn, Ready, StopRound
from combat.engine.errors import Refused, Stale
from combat.engine.play import Table
from combat.engine.standing_orders import NO_ORDERS, Orders
from combat.engine.state import Blow, Fight, Prompt


class Move(NamedTuple):
    applied: Applied
    # Undo takes back as far as the last move that begins an action.
    begins_action: bool


def run(fight: Fight, command: Command, table: Table = REAL_TABLE, orders: Orders = NO_ORDERS) -> list[Move]:
    """The command and all that follows by itself, each as a move of its own so that undo can stop at any.

    Only what this command brought about is played: a prompt that undo has reopened waits for a person.
    """
    if isinstance(command, PlayOn):
        return _play_on(fight, command, table, orders)
    known = {prompt.id for prompt in fight.prompts} - standing_orders.comes_due(fight, command, orders)
    turn = None if isinstance(command, Ready) else _turn(fight)
    # What interrupts an action is undone by itself, and so is the rest of the action after it.
    begins = fight.action is None or fight.interrupted or is_aside(fight, command)
    moves = [Move(apply(fight, command, table), begins_action=begins)]
    if isinstance(command, CallRoll) and command.unasked:
        # Its player sends the answer with it, perhaps with real dice or Willpower.
        return moves
    while move := _next(moves[-1].applied.fight, known, turn, table, orders):
        moves.append(move)
    return moves


def _play_on(before: Fight, command: PlayOn, table: Table, orders: Orders) -> list[Move]:
    """Each action stays one of its own in the log. The last move is the recap."""
    if command.moment not in ("", crowd.moment(before)):
        raise Stale("The fight moved on first.")
    if (first := crowd.first_command(before, command.who)) is None:
        raise Refused("No NPC is up with an action that needs no choice.")
    moves = run(before, replace(first, force=command.force), table, orders)
    rolls_for, at_a_player = command.who if before.action else [], crowd.aims_at_a_player(before, first)
    for _ in range(crowd.MOST_ACTIONS):
        while answer := crowd.answer(moves[-1].applied.fight, rolls_for):
            moves += run(moves[-1].applied.fight, answer, table, orders)
        fight, rolls_for = moves[-1].applied.fight, []
        if at_a_player or (following := crowd.next_command(fight, before)) is None:
            break
        try:
            moves += run(fight, following, table, orders)
        except Refused:
            # It is left on its card, where the Storyteller can read why.
            break
        at_a_player = crowd.aims_at_a_player(fight, following)
    after = moves[-1].applied.fight
    recap = crowd.recap(before, after, [entry for move in moves for entry in move.applied.entries])
    return [*moves, Move(apply(after, replace(command, text=recap), table), begins_action=True)]


def _turn(fight: Fight) -> str:
    return fight.current.key(fight.round) if fight.current else f"{fight.round} {fight.phase}"


def _next(fight: Fight, known: set[str], turn: str | None, table: Table, orders: Orders) -> Move | None:
    for prompt in fight.prompts:
        if prompt.id not in known:
            known.add(prompt.id)
            if answer := standing_orders.answer(fight, prompt, orders) or _answer(fight, prompt):
                return Move(apply(fight, answer, table), begins_action=False)
    if fight.action or fight.phase != "acting" or fight.informal or _turn(fight) == turn:
        return None
    if fight.current is None:
        if any(prompt.kind == "initiative" for prompt in fight.prompts):
            return None
        stopped = apply(fight, StopRound(), table)
        return Move(stopped, begins_action=any(prompt.kind == "burn" for prompt in stopped.fight.prompts))
    if deed := fight.readied.get(fight.current.who):
        try:
            return Move(apply(fight, deed, table), begins_action=True)
        except Refused as refusal:
            lapse = Ready(by=deed.by, reason=str(refusal)[:TEXT_LENGTH])
            return Move(apply(fight, lapse, table), begins_action=False)
    return None


def _answer(fight: Fight, prompt: Prompt) -> Answer | None:
    fighter = fight.fighters[prompt.who]
    if prompt.kind == "defend" and isinstance(fight.action, Blow) and not prompt.private:
        choice = _standing_choice(fight, fight.action)
        return Answer(prompt=prompt.id, choice=choice) if choice else None
    # The round's initiative waits for the Storyteller, who may have Celerity to buy first.
    if prompt.pool is None or (prompt.kind == "initiative" and fight.phase == "initiative"):
        return None
    if fight.real_dice and (prompt.private or not fighter.player):
        return None
    if not (fighter.rolls_automatically or (prompt.private and fighter.player)):
        return None
    peek = prompt.private and reviewed(fight, prompt.in_action)
    return Answer(prompt=prompt.id, specialty=bool(pools.specialty_for(fighter, prompt)), peek=peek)


def _standing_choice(fight: Fight, blow: Blow) -> str | None:
    target = fight.fighters[blow.target]
    if target.player and target.dodges == "ask":
        return None
    if target.dodges == "always":
        return "dodge"
    defenses = [defense for defense, _ in dodging.choices(fight, blow)]
    if any(defense.pays in ("nothing", "part") for defense in defenses):
        return "dodge"
    if target.dodges == "split" and any(defense.choice == "split" for defense in defenses):
        return "split"
    return None if target.dodges == "ask" else "none"

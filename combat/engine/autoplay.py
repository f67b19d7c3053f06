"""Running on until a person is needed: NPC dice, standing dodges, readied actions, the round's end."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from combat.engine import crowd, standing_orders, tactics
from combat.engine.actions import declaring
from combat.engine.actions.asking import reviewed
from combat.engine.apply import Applied, apply, is_aside
from combat.engine.basics import TEXT_LENGTH
from combat.engine.errors import Refused, Stale
from combat.engine.model.commands import Answer, AnyAction, CallRoll, Command, PlayOn, Ready, StopRound, Use
from combat.engine.model.fight import Fight, Prompt
from combat.engine.model.play import REAL, Environment
from combat.engine.rules import pools
from combat.engine.standing_orders import NO_ORDERS, Orders
from combat.engine.turns import declarations

# What one command sets off stops here, and the next question waits for a person.
MOST_MOVES = 1000
# A fighter's standing dodge as the chooser's policy. Whatever it is, a dodge that is paid for is taken.
POLICIES: dict[str, tactics.Dodging] = {"ask": "free", "never": "free", "split": "half", "always": "always"}

Apply: TypeAlias = Callable[[Fight, Command, Environment], Applied]


class Move(NamedTuple):
    applied: Applied
    # Undo takes back as far as the last move that begins an action.
    begins_action: bool


def run(
    fight: Fight, command: Command, env: Environment = REAL, orders: Orders = NO_ORDERS, apply: Apply = apply
) -> list[Move]:
    """The command and all that follows by itself, each as a move of its own so that undo can stop at any.

    Only what this command brought about is played: a prompt that undo has reopened waits for a person.
    A forecast gives `step` as its `apply`, and so plays in place.
    """
    if isinstance(command, PlayOn):
        return _play_on(fight, command, env, orders)
    if isinstance(command, AnyAction) and declarations.declarer(fight) and _takes_slot(fight, command):
        # While the fighters declare, a turn's card declares what it would do (K12).
        by = fight.acts_through(command.by)
        command = Ready(by=by, deed=command, force=command.force, from_player=command.from_player)
    known = {prompt.id for prompt in fight.prompts} - standing_orders.comes_due(fight, command, orders)
    turn = None if isinstance(command, Ready) else _turn(fight)
    # What interrupts an action is undone by itself, and so is the rest of the action after it.
    begins = fight.action is None or fight.interrupted or is_aside(fight, command)
    moves = [Move(apply(fight, command, env), begins_action=begins)]
    if isinstance(command, CallRoll) and command.unasked:
        # Its player sends the answer with it, perhaps with real dice or Willpower.
        return moves
    while len(moves) < MOST_MOVES and (
        move := _next(moves[-1].applied.fight, known, turn, env, orders, apply)
    ):
        moves.append(move)
    return moves


def _play_on(before: Fight, command: PlayOn, env: Environment, orders: Orders) -> list[Move]:
    """Each action stays one of its own in the log. The last move is the recap."""
    if command.moment not in ("", crowd.moment(before)):
        raise Stale("The fight moved on first.")
    if (first := crowd.first_command(before, command.who)) is None:
        raise Refused("No NPC is up with an action that needs no choice.")
    moves = run(before, replace(first, force=command.force), env, orders)
    rolls_for, at_a_player = command.who if before.action else [], crowd.aims_at_a_player(before, first)
    for _ in range(crowd.MOST_ACTIONS):
        while answer := crowd.answer(moves[-1].applied.fight, rolls_for):
            moves += run(moves[-1].applied.fight, answer, env, orders)
        fight, rolls_for = moves[-1].applied.fight, []
        if at_a_player or len(moves) > MOST_MOVES or (following := crowd.next_command(fight, before)) is None:
            break
        try:
            moves += run(fight, following, env, orders)
        except Refused:
            # It is left on its card, where the Storyteller can read why.
            break
        at_a_player = crowd.aims_at_a_player(fight, following)
    after = moves[-1].applied.fight
    recap = crowd.recap(before, after, [entry for move in moves for entry in move.applied.entries])
    return [*moves, Move(apply(after, replace(command, text=recap), env), begins_action=True)]


def _takes_slot(fight: Fight, command: AnyAction) -> bool:
    return not isinstance(command, Use) or declaring.takes_action(fight, command)


def _turn(fight: Fight) -> str:
    if declarations.declarer(fight):
        return "declaring"
    return fight.current.key(fight.round) if fight.current else f"{fight.round} {fight.phase}"


def _next(
    fight: Fight, known: set[str], turn: str | None, env: Environment, orders: Orders, apply: Apply
) -> Move | None:
    for prompt in fight.prompts:
        if prompt.id not in known:
            known.add(prompt.id)
            if answer := standing_orders.answer(fight, prompt, orders) or _answer(fight, prompt):
                return Move(apply(fight, answer, env), begins_action=False)
    if fight.action or fight.phase != "acting" or fight.informal or _turn(fight) == turn:
        return None
    if declarations.declarer(fight):
        return None
    if fight.current is None:
        if any(prompt.kind == "initiative" for prompt in fight.prompts):
            return None
        stopped = apply(fight, StopRound(), env)
        return Move(stopped, begins_action=any(prompt.kind == "burn" for prompt in stopped.fight.prompts))
    if readied := fight.readied.get(fight.current.who):
        try:
            return Move(apply(fight, readied, env), begins_action=True)
        except Refused as refusal:
            lapse = Ready(by=fight.current.who, reason=str(refusal)[:TEXT_LENGTH])
            return Move(apply(fight, lapse, env), begins_action=False)
    return None


def _answer(fight: Fight, prompt: Prompt) -> Answer | None:
    fighter = fight.fighters[prompt.who]
    if prompt.kind == "defend" and fight.action and not prompt.private:
        choice = tactics.defense(fight, fight.action, POLICIES[fighter.dodges])
        asks = fighter.dodges == "ask" and (fighter.player or choice == "none")
        return None if asks else Answer(prompt=prompt.id, choice=choice)
    # The round's initiative waits for the Storyteller, who may have Celerity to buy first.
    if prompt.pool is None or (prompt.kind == "initiative" and fight.phase == "initiative"):
        return None
    if fight.real_dice and (prompt.private or not fighter.player):
        return None
    if not (fighter.rolls_automatically or (prompt.private and fighter.player)):
        return None
    peek = prompt.private and reviewed(fight, fight.action_of(prompt))
    return Answer(prompt=prompt.id, specialty=bool(pools.specialty_for(fighter, prompt)), peek=peek)

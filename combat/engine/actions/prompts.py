"""The one path for every answer, and the Storyteller's power over any prompt."""

from typing import TypeVar

from msgspec.structs import replace

from combat.engine.actions import attack, fates, pipeline, slots
from combat.engine.errors import Refused, Stale
from combat.engine.model.commands import Adjust, Answer, AtPrompt, Cancel
from combat.engine.model.dice import Pool, Roll
from combat.engine.model.fight import Fight, Prompt
from combat.engine.model.play import Play
from combat.engine.rules import pools, rolls
from combat.engine.turns import initiative, order
from combat.engine.visibility import held, held_dice

Pointed = TypeVar("Pointed", bound=AtPrompt)


def find(fight: Fight, command: AtPrompt) -> Prompt:
    if command.prompt:
        found = [prompt for prompt in fight.prompts if prompt.id == command.prompt]
    else:
        found = _alike(fight, command.by, command.roll)[command.nth - 1 :]
    if not found:
        raise Stale("That has already been answered, or is no longer asked.")
    return found[0]


def answer(play: Play, command: Answer) -> None:
    fight = play.fight
    prompt = find(fight, command)
    fighter = fight.fighters[prompt.who]
    if play.env.logs:
        play.command = command = _recorded(fight, command, prompt)
    if prompt.kind == "fate":
        fates.decide(play, prompt, command.choice)
    elif prompt.kind == "intent":
        if not command.text.strip():
            raise Refused("Say what you do.")
        fight.prompts.remove(prompt)
        fighter.intent = command.text
        play.tell("intent", lambda name: f"{name(fighter)} declares.", fighter, words=command.text)
    elif prompt.kind == "defend" and (action := fight.action_of(prompt)):
        fight.prompts.remove(prompt)
        attack.defend(play, action, command.choice, command.dice if isinstance(command.dice, int) else None)
    else:
        _answer_with_dice(play, prompt, command)


def adjust(play: Play, command: Adjust) -> None:
    prompt = find(play.fight, command)
    play.command = _recorded(play.fight, command, prompt)
    if prompt.pool is None or prompt.pool.flat:
        raise Refused("This question has no pool to change.")
    if command.dice is not None and command.dice != prompt.pool.size:
        prompt.set_dice = command.dice
    if command.difficulty is not None and command.difficulty != prompt.pool.difficulty:
        prompt.set_difficulty = command.difficulty
    prompt.draft = None
    if pool := _pool(play.fight, prompt):
        name = play.fight.fighters[prompt.who].name
        play.note("override", f"{name}'s pool is set to {pool.size} at difficulty {pool.difficulty}.")


def cancel(play: Play, command: Cancel) -> None:
    """A cancelled dodge lets the attack go on; any other part of an action calls the whole of it off."""
    fight = play.fight
    prompt = find(fight, command)
    fighter, action = fight.fighters[prompt.who], fight.action_of(prompt)
    play.command = _recorded(play.fight, command, prompt)
    play.note("override", f"{fighter.name}'s {prompt.kind.replace('_', '-')} is cancelled.")
    if prompt.kind == "fate":
        fates.decide(play, prompt, "spared")
        return
    fight.prompts.remove(prompt)
    if prompt.kind == "initiative":
        initiative.set_score(play, fighter, 0)
    elif action and prompt.kind in ("defend", "abort", "dodge"):
        attack.defend(play, action, "none")
    elif action and action.in_turn:
        actor = fight.fighters[action.by]
        play.tell("cancel", lambda name: f"{name(actor)}'s action comes to nothing.", actor)
        order.finish_slot(fight)
    elif action:
        action.stage = "called_off"


def settle(play: Play, *, only_new: bool = False) -> None:
    """Move each action on, keep each open pool true to the fight, and pass over those with no dice (B4)."""
    fight = play.fight
    while fight.prompts or fight.actions:
        if not only_new:
            pipeline.advance(play)
        stale = [prompt for prompt in fight.prompts if prompt.pool is None] if only_new else fight.prompts
        for prompt in stale:
            prompt.pool = _pool(fight, prompt)
        for prompt in stale:
            if prompt.pool and _has_no_dice(fight, prompt):
                _resolve(play, prompt, Roll(prompt.pool))
                break
        else:
            return


def _alike(fight: Fight, who: str, kind: str) -> list[Prompt]:
    return [prompt for prompt in fight.prompts if prompt.who == who and prompt.kind == kind]


def _recorded(fight: Fight, command: Pointed, prompt: Prompt) -> Pointed:
    """The command with its prompt named in a way that outlives the prompt's id."""
    nth = _alike(fight, prompt.who, prompt.kind).index(prompt) + 1
    return replace(command, by=prompt.who, roll=prompt.kind, nth=nth)


def _pool(fight: Fight, prompt: Prompt) -> Pool | None:
    """A player's pool is what their phone says, so nothing that is held changes it."""
    is_players = fight.last_seen and fight.fighters[prompt.who].player
    return pools.of_prompt(held.as_known(fight) if is_players else fight, prompt)


def _has_no_dice(fight: Fight, prompt: Prompt) -> bool:
    # Initiative waits all the same: blood spent before the roll may yet give it dice.
    if prompt.kind == "initiative" or prompt.pool is None or prompt.pool.size:
        return False
    # So does a player who thinks that they have dice, or not being asked would tell a held result.
    return prompt.private or not (held_dice.shown_pool(fight, prompt) or prompt.pool).size


def _answer_with_dice(play: Play, prompt: Prompt, command: Answer) -> None:
    fighter = play.fight.fighters[prompt.who]
    if prompt.draft and command.dice is None and not command.peek:
        _resolve(play, prompt, prompt.draft)
        return
    if command.willpower and not prompt.willpower:
        if prompt.kind not in pools.ACTION_ROLLS:
            play.forbid("Willpower buys a success only on an action.")
        slots.spend_willpower(play, fighter, prompt.pool)
        prompt.willpower = True
        prompt.pool = _pool(play.fight, prompt)
    roll = rolls.make(play, prompt, command.dice, specialty=command.specialty or prompt.specialty)
    play.command = replace(command, dice=roll.given)
    if prompt.draft:
        play.note("override", f"{fighter.name}'s private roll ({prompt.draft.result}) is set aside.")
    if command.peek:
        prompt.draft, prompt.private = roll, True
    else:
        _resolve(play, prompt, roll)


def _resolve(play: Play, prompt: Prompt, roll: Roll) -> None:
    rolls.commit(play, prompt, roll)
    if prompt.kind == "initiative":
        initiative.score(play, prompt, roll)
    elif action := play.fight.action_of(prompt):
        pipeline.resume(play, action, roll)

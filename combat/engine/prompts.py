"""The one path for every answer, and the Storyteller's power over any prompt."""

from typing import TypeVar

from msgspec.structs import replace

from combat.engine import attack, feats, harm, held_dice, initiative, pools, rolls, slots
from combat.engine.catalog import resolving
from combat.engine.commands import Adjust, Answer, AtPrompt, Cancel
from combat.engine.dice import Roll
from combat.engine.errors import Refused, Stale
from combat.engine.play import Play
from combat.engine.state import Blow, Fight, Prompt

Pointed = TypeVar("Pointed", bound=AtPrompt)


def find(fight: Fight, command: AtPrompt) -> Prompt:
    if command.prompt:
        found = [prompt for prompt in fight.prompts if prompt.id == command.prompt]
    else:
        found = _alike(fight, command.by, command.roll)[command.nth - 1 :]
    if not found:
        raise Stale("That has already been answered, or is no longer asked.")
    return found[0]


def _alike(fight: Fight, who: str, kind: str) -> list[Prompt]:
    return [prompt for prompt in fight.prompts if (prompt.who, prompt.kind) == (who, kind)]


def _recorded(fight: Fight, command: Pointed, prompt: Prompt) -> Pointed:
    """The command with its prompt named in a way that outlives the prompt's id."""
    nth = _alike(fight, prompt.who, prompt.kind).index(prompt) + 1
    return replace(command, by=prompt.who, roll=prompt.kind, nth=nth)


def answer(play: Play, command: Answer) -> None:
    fight = play.fight
    prompt = find(fight, command)
    fighter = fight.fighters[prompt.who]
    if not play.table.rehearsal:
        play.command = command = _recorded(fight, command, prompt)
    if prompt.kind == "fate":
        harm.decide_fate(play, prompt, command.choice)
    elif prompt.kind == "intent":
        if not command.text.strip():
            raise Refused("Say what you do.")
        fight.prompts.remove(prompt)
        fighter.intent = command.text
        play.tell("intent", lambda name: f"{name(fighter)} declares.", fighter, words=command.text)
    elif prompt.kind == "defend" and isinstance(fight.action, Blow):
        fight.prompts.remove(prompt)
        attack.defend(
            play, fight.action, command.choice, command.dice if isinstance(command.dice, int) else None
        )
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
    if pool := pools.of_prompt(play.fight, prompt):
        name = play.fight.fighters[prompt.who].name
        play.note("override", f"{name}'s pool is set to {pool.size} at difficulty {pool.difficulty}.")


def cancel(play: Play, command: Cancel) -> None:
    """A cancelled dodge lets the attack go on; any other part of an action calls the whole of it off."""
    fight = play.fight
    prompt = find(fight, command)
    fighter = fight.fighters[prompt.who]
    play.command = _recorded(play.fight, command, prompt)
    play.note("override", f"{fighter.name}'s {prompt.kind.replace('_', '-')} is cancelled.")
    if prompt.kind == "fate":
        harm.decide_fate(play, prompt, "spared")
        return
    fight.prompts.remove(prompt)
    if prompt.kind == "initiative":
        initiative.set_score(play, fighter, 0)
    elif prompt.use and not prompt.in_action:
        resolving.call_off(play, prompt.use)
    elif prompt.kind in ("defend", "dodge") and isinstance(fight.action, Blow):
        attack.defend(play, fight.action, "none")
    elif prompt.in_action and fight.action:
        actor = fight.fighters[fight.action.by]
        play.tell("cancel", lambda name: f"{name(actor)}'s action comes to nothing.", actor)
        slots.finish(fight)


def settle(play: Play) -> None:
    """Keep each open pool true to the fight, and pass over those with no dice (B4)."""
    fight = play.fight
    # Nobody looks at a rehearsal's initiative pools, and rolling them builds them afresh.
    unread = play.table.rehearsal and fight.phase == "initiative"
    while fight.prompts or fight.underway:
        if fight.underway:
            resolving.advance(play)
        for prompt in fight.prompts:
            if not (unread and prompt.kind == "initiative"):
                prompt.pool = pools.of_prompt(fight, prompt)
        for prompt in fight.prompts:
            if prompt.pool and _has_no_dice(fight, prompt):
                _resolve(play, prompt, Roll(prompt.pool))
                break
        else:
            return


def _has_no_dice(fight: Fight, prompt: Prompt) -> bool:
    # Initiative waits all the same: blood spent before the roll may yet give it dice.
    if prompt.pool is None or prompt.pool.size or prompt.kind == "initiative":
        return False
    # So does a player who thinks that they have dice, or not being asked would tell of a held wound.
    if prompt.held and not prompt.private and fight.rulings >= 2:
        return not (held_dice.seeming_pool(fight, prompt) or prompt.pool).size
    return True


def _answer_with_dice(play: Play, prompt: Prompt, command: Answer) -> None:
    fighter = play.fight.fighters[prompt.who]
    if prompt.draft and command.dice is None and not command.peek:
        _resolve(play, prompt, prompt.draft)
        return
    if command.willpower and not prompt.willpower:
        if prompt.kind not in pools.ACTION_ROLLS:
            play.forbid("Willpower buys a success only on an action.")
        slots.spend_willpower(play, fighter)
        prompt.willpower = True
        prompt.pool = pools.of_prompt(play.fight, prompt)
    roll = rolls.make(play, prompt, command.dice, specialty=command.specialty or prompt.specialty)
    play.command = replace(command, dice=roll.given)
    if prompt.kind == "to_hit" and isinstance(play.fight.action, Blow):
        play.fight.action.believed = command.believed
    if prompt.draft:
        play.note("override", f"{fighter.name}'s private roll ({prompt.draft.result}) is set aside.")
    if command.peek:
        prompt.draft, prompt.private = roll, True
    else:
        _resolve(play, prompt, roll)


def _resolve(play: Play, prompt: Prompt, roll: Roll) -> None:
    rolls.commit(play, prompt, roll)
    blow = play.fight.action if prompt.in_action and isinstance(play.fight.action, Blow) else None
    if prompt.kind == "initiative":
        initiative.score(play, prompt, roll)
    elif prompt.use:
        resolving.answer(play, prompt, roll)
    elif prompt.feat:
        feats.after_roll(play, prompt, prompt.feat, roll)
        if blow:
            attack.ask_to_hit(play, blow)
        elif prompt.in_action:
            slots.finish(play.fight)
    elif blow and prompt.harm:
        attack.land(play, blow, prompt.harm, roll.successes)
    elif blow:
        after = {"to_hit": attack.after_to_hit, "dodge": attack.after_dodge, "damage": attack.after_damage}
        after[prompt.kind](play, blow, roll)
    elif prompt.harm and prompt.kind == "soak":
        harm.land(play, prompt.harm, roll.successes)
    elif prompt.harm:
        harm.after_damage(play, prompt.harm, roll.successes)

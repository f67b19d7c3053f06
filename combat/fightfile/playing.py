"""Playing a file's steps through the engine. A step is taken whole or not at all."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from combat.engine.apply import apply
from combat.engine.errors import Refused
from combat.engine.model import commands as c
from combat.engine.model.fight import Fight, Prompt
from combat.engine.model.log import Entry
from combat.engine.model.play import Environment
from combat.fightfile.reading import FightFile, diceless
from combat.fightfile.steps import Step, roll_key


class Round(NamedTuple):
    """A round that has ended, as it stood before it was told."""

    start: Fight
    end: Fight
    entries: list[Entry]


class Played(NamedTuple):
    """How things stand after a step."""

    fight: Fight
    entries: list[Entry]
    refused: str | None = None
    # The round that this step ends or tells.
    ended: Round | None = None


def replay(file: FightFile) -> Iterator[Played]:
    fight, table = file.first, diceless("p")
    start = fight
    so_far: list[Entry] = []
    for step in file.steps:
        try:
            played = _play(Round(start, fight, so_far), step, table)
        except Refused as refusal:
            played = Played(fight, [], str(refusal))
        if played.fight.round == fight.round:
            so_far = so_far + played.entries
        else:
            start, so_far = played.fight, []
        fight = played.fight
        yield played


def blocks(prompt: Prompt) -> bool:
    """Whether a step is unfinished without an answer. A fate stands until it is changed."""
    return prompt.kind not in ("initiative", "fate", "intent")


def _play(so_far: Round, step: Step, table: Environment) -> Played:
    fight = so_far.end
    earlier, unused = {prompt.id for prompt in fight.prompts}, dict(step.rolls)
    entries: list[Entry] = []
    # After `stop_round`, all that is left of `end_round` is the telling.
    if not (step.then and fight.phase == "synopsis"):
        fight, entries, _ = apply(fight, _opening(step), table)
    while asked := [prompt for prompt in fight.prompts if prompt.id not in earlier]:
        prompt = asked[0]
        earlier.add(prompt.id)
        answer = unused.pop(roll_key(fight, step.command, prompt), None)
        if answer is None and (step.open or not blocks(prompt)):
            continue
        fight, told = _answer(fight, step, prompt, answer, table)
        entries += told
    ended = so_far if isinstance(step.command, c.Publish) else None
    if isinstance(step.command, c.StopRound):
        ended = Round(so_far.start, fight, so_far.entries + entries)
    if step.then:
        fight, told, _ = apply(fight, step.then, table)
        entries += told
    return Played(fight, entries, ended=ended)


def _opening(step: Step) -> c.Command:
    command = step.command
    if isinstance(command, c.Attack | c.Use) and not step.open:
        return replace(command, defense=command.defense or "none")
    if isinstance(command, c.RollInitiative) and not step.open:
        # The table has no dice, so this refuses for anyone left out whose pool is not empty.
        return replace(command, rest="all")
    return command


def _answer(
    fight: Fight, step: Step, prompt: Prompt, answer: c.Answer | None, table: Environment
) -> tuple[Fight, list[Entry]]:
    if prompt.kind == "defend" and isinstance(attack := step.command, c.Attack | c.Use):
        # The engine asks only because the defense is forbidden: this refuses, unless the step is forced.
        choice = c.Answer(prompt=prompt.id, choice=attack.defense or "none", force=attack.force)
        return apply(fight, choice, table)[:2]
    whose = f"{fight.fighters[prompt.who].name}'s {prompt.kind} roll"
    if answer is None and prompt.pool and not prompt.pool.size:
        answer = c.Answer()
    if answer is None:
        raise Refused(f"{whose} is missing{f' ({prompt.pool.working})' if prompt.pool else ''}.")
    try:
        return apply(fight, replace(answer, prompt=prompt.id), table)[:2]
    except Refused as refusal:
        raise Refused(f"{whose}: {refusal}") from None

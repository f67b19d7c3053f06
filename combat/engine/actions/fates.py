"""Torpor and death, which the Storyteller confirms or softens."""

from contextlib import nullcontext

from combat.engine.actions import conditions, results
from combat.engine.errors import Refused
from combat.engine.model.fight import Fight, Prompt
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.model.play import Play
from combat.engine.turns import order
from combat.engine.visibility import held

SAID = {"dead": "is dead", "torpor": "falls into torpor", "spared": "is spared"}


def choices(target: Fighter, prompt: Prompt) -> list[str]:
    """The rules' own answer first."""
    return list(dict.fromkeys([prompt.text, *(["torpor"] if target.kind == "vampire" else []), "spared"]))


def decide(play: Play, prompt: Prompt, choice: str) -> None:
    fight, target = play.fight, play.fight.fighters[prompt.who]
    choice = choice or prompt.text
    if choice not in choices(target, prompt):
        raise Refused(f"Choose {' or '.join(choices(target, prompt))}.")
    fight.prompts.remove(prompt)
    if not target.has(prompt.text):
        fight.fates[target.id] = choice
        play.note("override", f"When the round is told, {target.name} {SAID[choice]}.")
        return
    is_held = held.covers(fight, target)
    with held.concealing(fight, target) if is_held else nullcontext():
        if choice != prompt.text:
            target.remove(prompt.text)
        if choice == "torpor":
            conditions.add(fight, target, ActiveCondition("torpor"))
    if not target.down:
        order.bring_back(fight, target)
    play.tell(
        "fate",
        lambda name: f"{name(target)} {SAID[choice]}.",
        target=target,
        secret=choice == "spared" or (not target.player and (choice == "torpor" or target.passes_as_mortal)),
        held=is_held,
        detail=choice,
    )


def decide_all(play: Play) -> None:
    """The round is being told: each is as the Storyteller said beforehand, or else as the rules gave it."""
    fight = play.fight
    said, fight.fates = fight.fates, {}
    for prompt in [prompt for prompt in fight.prompts if prompt.kind == "fate"]:
        target, choice = fight.fighters[prompt.who], said.get(prompt.who, "")
        if target.has(prompt.text):
            decide(play, prompt, choice if choice in choices(target, prompt) else "")


def settle(play: Play) -> None:
    """Ask beforehand about a fall that waiting results would bring, for as long as they still would."""
    fight = play.fight
    coming = _coming(fight) if fight.waiting else {}
    fight.fates = {who: choice for who, choice in fight.fates.items() if who in coming}
    for prompt in [prompt for prompt in fight.prompts if prompt.kind == "fate"]:
        has_it = fight.fighters[prompt.who].has(prompt.text)
        if not has_it and coming.get(prompt.who) != prompt.text:
            fight.prompts.remove(prompt)
    asked = {prompt.who for prompt in fight.prompts if prompt.kind == "fate"}
    for who, fate in coming.items():
        if who not in asked and who not in fight.fates:
            play.ask("fate", fight.fighters[who], private=True, text=fate)


def _coming(fight: Fight) -> dict[str, str]:
    after = results.preview(fight).fight
    return {
        prompt.who: prompt.text
        for prompt in after.prompts
        if prompt.kind == "fate" and not prompt.id and not fight.fighters[prompt.who].gone
    }

"""A player's dice while a result is held: they roll the pool that they know of, and the true one counts."""

import random

from msgspec.structs import replace

from combat.engine.errors import Refused
from combat.engine.model import dice
from combat.engine.model.commands import Answer
from combat.engine.model.dice import Given, Pool, Roll
from combat.engine.model.fight import Fight, Prompt
from combat.engine.rules import pools, rolls
from combat.engine.visibility import held


def shown_pool(fight: Fight, prompt: Prompt) -> Pool | None:
    """An attacker's damage is what it would be if nothing had stopped any of the blow."""
    action = fight.action_of(prompt) if prompt.held else None
    if action is None or not (prompt.for_show or (prompt.kind == "damage" and action.strike)):
        return prompt.pool
    hoped = replace(held.as_known(fight), actions=[replace(action, net=action.hits)])
    return pools.of_prompt(hoped, replace(prompt, for_show=False))


def fitted(fight: Fight, prompt: Prompt, answer: Answer) -> Answer:
    """The answer for the true pool. It is judged by the shown one, so that a refusal tells nothing."""
    shown, true = shown_pool(fight, prompt), prompt.pool
    if shown is None or true is None or shown == true:
        return answer
    specialty = answer.specialty or prompt.specialty
    if answer.specialty and not prompt.specialty:
        fighter = fight.fighters[prompt.who]
        if not pools.specialty_for(fighter, replace(prompt, pool=shown)):
            raise Refused(rolls.NO_SPECIALTY)
        answer = replace(answer, specialty=bool(pools.specialty_for(fighter, prompt)))
    if answer.dice is None:
        return answer
    roll = dice.take(shown, answer.dice, specialty=specialty)
    if reason := rolls.why_impossible(roll, specialty):
        raise Refused(reason)
    if roll.called_botch and (shown.automatic or answer.willpower):
        raise Refused(rolls.NO_BOTCH)
    return replace(answer, dice=_resized(roll, true, specialty, random.Random(prompt.id)))


def _resized(roll: Roll, true: Pool, specialty: bool, chance: random.Random) -> Given:
    """The dice that do not count are drawn by lot, so the order in which faces were typed cannot matter."""
    rolled = roll.pool.size
    if roll.called_botch:
        return 0 if true.automatic else "botch"
    kept = sorted(chance.sample(range(rolled), min(rolled, true.size)))
    if not roll.faces:
        return sum(1 for success in range(roll.count) if success % max(1, rolled) in kept)
    faces = [roll.faces[place] for place in kept]
    faces += [chance.randint(1, 10) for _ in range(true.size - len(faces))]
    spare = iter([*faces, *roll.faces[rolled:]])
    return list(dice.throw(true, lambda: next(spare, 0) or chance.randint(1, 10), specialty=specialty).faces)

"""The odds of a whole attack (B5). Every pool and every ruling is asked of the engine."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from combat.engine.basics import Condition, DamageType
from combat.engine.model import health
from combat.engine.model.action import Action, Defense, Harm
from combat.engine.model.dice import Pool
from combat.engine.model.fight import Fight, Prompt, PromptKind
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.rules import aims, pools
from combat.odds.rolls import Chances, Dice, at_least, margin, mean, successes

NO_DICE = Dice(0)


@dataclass(frozen=True)
class AttackOdds:
    hit: float
    # Net successes enough for a creative attack: five, unless the rule sheet says otherwise.
    five_net: float
    # The target goes down; or, if down already, falls into torpor or dies.
    drop: float
    # The declared aim comes off.
    aim: float
    # The weapon breaks on the target's armor.
    breaks: float
    # Indexed by levels taken, after soak and halving. A miss counts as 0.
    distribution: Chances

    @property
    def levels(self) -> float:
        return mean(self.distribution)

    @property
    def wound(self) -> float:
        return at_least(self.distribution, 1)


class _Asked(NamedTuple):
    prompts: dict[PromptKind, Prompt]
    every_specialty: bool

    def dice(self, fight: Fight, prompt: Prompt) -> Dice:
        """Of the open roll of this kind, if there is one."""
        prompt = self.prompts.get(prompt.kind, replace(prompt, action=fight.actions[0].id))
        pool = pools.of_prompt(fight, prompt) or Pool()
        applies = self.every_specialty and pools.specialty_for(
            fight.fighters[prompt.who], replace(prompt, pool=pool)
        )
        return Dice.of(pool, prompt.specialty or bool(applies))


def attack_odds(
    fight: Fight,
    blow: Action,
    defense: Defense | None = None,
    *,
    hits: int | None = None,
    every_specialty: bool = False,
) -> AttackOdds:
    """What may come of a blow, met with this dodge or with none. `hits` is a to-hit already rolled.

    For the blow under way, what has been rolled stands, and so do the Storyteller's changes to the open roll.
    `every_specialty` counts those that were not declared too, the target's among them, as the pages do.
    """
    under_way = {prompt.kind: prompt for prompt in fight.prompts if prompt.in_action and fight.action == blow}
    asked = _Asked(under_way, every_specialty)
    # The engine reads the blow from the fight. This one is ours to change.
    blow = replace(blow, defense=defense)
    fight = replace(fight, actions=[blow])
    target = fight.fighters[blow.target]

    nets = _nets(fight, blow, asked, hits)
    breaks = 0.0
    endings: defaultdict[tuple[DamageType, int, Condition | bool], float] = defaultdict(float)
    # For each type of damage: the levels taken, indexed by those that soak did not stop.
    taken: defaultdict[DamageType, list[int]] = defaultdict(list)
    for net, chance in enumerate(nets[1:], 1):
        if not chance:
            continue
        blow.net = net
        if aims.breaks(fight, blow):
            breaks += chance
            continue
        harm = pools.harm_of(fight, blow)
        unsoaked, known = _unsoaked(fight, blow, harm, asked), taken[harm.type]
        while len(known) < len(unsoaked):
            known.append(pools.levels_taken(fight, replace(harm, levels=len(known)), 0))
        for levels, other in zip(known, unsoaked, strict=False):
            landed = aims.lands(fight, blow, levels) if blow.aim else False
            endings[harm.type, levels, landed] += chance * other

    distribution = [nets[0] + breaks] + [0.0] * max((levels for _, levels, _ in endings), default=0)
    drop = aim = 0.0
    for (damage_type, levels, landed), chance in endings.items():
        distribution[levels] += chance
        aim += chance * bool(landed)
        drop += chance * _drops(target, damage_type, levels, landed)
    return AttackOdds(
        at_least(nets, 1),
        at_least(nets, fight.sheet.creative_successes),
        min(1, drop),
        min(1, aim),
        min(1, breaks),
        tuple(distribution),
    )


def _nets(fight: Fight, blow: Action, asked: _Asked, hits: int | None) -> Chances:
    if "damage" in asked.prompts or "soak" in asked.prompts:
        return successes(_certain(blow.net))
    if hits is None and asked.prompts.keys() & {"defend", "abort", "dodge"}:
        hits = blow.successes
    to_hit = Prompt("", "to_hit", blow.by, willpower=blow.willpower, specialty=blow.specialty)
    rolled = asked.dice(fight, to_hit) if hits is None else _certain(hits)
    dodged = asked.dice(fight, Prompt("", "dodge", blow.target)) if blow.defense else NO_DICE
    if blow.fire != "spray":
        return margin(rolled, dodged)
    # Only the current target's share of the successes counts against them.
    nets: defaultdict[int, float] = defaultdict(float)
    for count, chance in enumerate(successes(rolled)):
        for net, other in enumerate(margin(_certain(replace(blow, successes=count).hits), dodged)):
            nets[net] += chance * other
    return tuple(nets.values())


def _unsoaked(fight: Fight, blow: Action, harm: Harm, asked: _Asked) -> Chances:
    rolled = blow.harm if "soak" in asked.prompts else None
    blow.harm = rolled or harm
    return margin(
        _certain(rolled.levels)
        if rolled
        else asked.dice(fight, Prompt("", "damage", blow.by, specialty=blow.damage_specialty)),
        asked.dice(fight, Prompt("", "soak", blow.target)),
    )


def _certain(count: int) -> Dice:
    return Dice(0, automatic=count)


def _drops(target: Fighter, damage_type: DamageType, levels: int, landed: Condition | bool) -> bool:
    track, fate = health.mark(target.track, target.kind, damage_type, levels, target.health.boxes)
    gained = [ActiveCondition(name) for name in (fate, landed) if isinstance(name, str)]
    after = replace(target, track=track, conditions=target.conditions + gained)
    return after.down != target.down

"""The odds of a whole attack (B5). Every pool and every ruling is asked of the engine."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from combat.engine.basics import Condition, DamageType
from combat.engine.model import health
from combat.engine.model.action import Action, Defense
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


@dataclass
class _Hit:
    """The chances of what a hit with so many net successes does."""

    levels: list[float]
    drop: float = 0
    aim: float = 0
    breaks: bool = False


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
    return odds_by_defense(fight, blow, [defense], hits=hits, every_specialty=every_specialty)[0]


def odds_by_defense(
    fight: Fight,
    blow: Action,
    defenses: Iterable[Defense | None],
    *,
    hits: int | None = None,
    every_specialty: bool = False,
) -> list[AttackOdds]:
    """`attack_odds` for each of these. What a hit does is worked out once for them all."""
    under_way = {prompt.kind: prompt for prompt in fight.prompts if prompt.in_action and fight.action == blow}
    asked = _Asked(under_way, every_specialty)
    met = [replace(blow, defense=defense) for defense in defenses]
    cases = [_nets(replace(fight, actions=[each]), each, asked, hits) for each in met]
    possible = {net for nets in cases for net, chance in enumerate(nets) if net and chance}
    by_net = dict(_hits(fight, blow, asked, possible))
    return [_summed(fight, nets, by_net) for nets in cases]


def _hits(fight: Fight, blow: Action, asked: _Asked, nets: Iterable[int]) -> Iterator[tuple[int, _Hit]]:
    # The engine reads the blow from the fight. This one is ours to change.
    blow = replace(blow)
    fight, target = replace(fight, actions=[blow]), fight.fighters[blow.target]
    rolled = blow.harm if "soak" in asked.prompts else None
    drops = cache(partial(_drops, target))
    soaked, soak, taken = None, NO_DICE, list[int]()
    for net in sorted(nets):
        blow.net = net
        if aims.breaks(fight, blow):
            yield net, _Hit([1], breaks=True)
            continue
        harm = pools.harm_of(fight, blow)
        blow.harm = rolled or harm
        # Only an aim that comes off makes one hit's harm unlike another's.
        if harm != soaked:
            soaked, soak, taken = harm, asked.dice(fight, Prompt("", "soak", blow.target)), []
        damage = Prompt("", "damage", blow.by, specialty=blow.damage_specialty)
        unsoaked = margin(_certain(rolled.levels) if rolled else asked.dice(fight, damage), soak)
        while len(taken) < len(unsoaked):
            taken.append(pools.levels_taken(fight, replace(harm, levels=len(taken)), 0))
        hit = _Hit([0] * (max(taken[: len(unsoaked)]) + 1))
        for levels, chance in zip(taken, unsoaked, strict=False):
            landed = aims.lands(fight, blow, levels) if blow.aim else False
            hit.levels[levels] += chance
            hit.aim += chance * bool(landed)
            hit.drop += chance * drops(harm.type, levels, landed)
        yield net, hit


def _summed(fight: Fight, nets: Chances, by_net: dict[int, _Hit]) -> AttackOdds:
    hits = [(chance, by_net[net]) for net, chance in enumerate(nets) if net and chance]
    distribution = [nets[0]] + [0.0] * max((len(hit.levels) - 1 for _, hit in hits), default=0)
    for chance, hit in hits:
        for levels, other in enumerate(hit.levels):
            distribution[levels] += chance * other
    return AttackOdds(
        hit=at_least(nets, 1),
        five_net=at_least(nets, fight.sheet.creative_successes),
        drop=min(1.0, sum(chance * hit.drop for chance, hit in hits)),
        aim=min(1.0, sum(chance * hit.aim for chance, hit in hits)),
        breaks=min(1.0, sum(chance * hit.breaks for chance, hit in hits)),
        distribution=tuple(distribution),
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


def _certain(count: int) -> Dice:
    return Dice(0, automatic=count)


def _drops(target: Fighter, damage_type: DamageType, levels: int, landed: Condition | bool) -> bool:
    if not landed and len(target.track) + levels < target.health.boxes:
        return False
    track, fate = health.mark(target.track, target.kind, damage_type, levels, target.health.boxes)
    gained = [ActiveCondition(name) for name in (fate, landed) if isinstance(name, str)]
    after = replace(target, track=track, conditions=target.conditions + gained)
    return after.down != target.down

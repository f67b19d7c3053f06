"""Short ways to write the parts that the starter definitions use most."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from combat.engine.catalog.schema import (
    AddCondition,
    ChangeTrait,
    Cost,
    Effect,
    Factor,
    Needs,
    Number,
    Reaction,
    RemoveCondition,
    RollSpec,
    TakeBlood,
    Tier,
)

SUCCESSES = Number(plus=(Factor("successes"),))
LESS_SUCCESSES = Number(plus=(Factor("successes", times=-1),))
ONE_BLOOD = Cost(blood=1)
CHOSEN_BLOOD = Number(plus=(Factor("x"),))


def users(*traits: str) -> Number:
    return Number(plus=tuple(Factor("user", trait) for trait in traits))


def targets(*traits: str) -> Number:
    return Number(plus=tuple(Factor("target", trait) for trait in traits))


def dots(trait: str, level: int) -> Needs:
    return Needs(trait, level)


def roll(*traits: str, at: int | Number) -> RollSpec:
    return RollSpec(traits, difficulty=Number(at) if isinstance(at, int) else at)


def brings(*effects: Effect) -> tuple[Tier, ...]:
    return (Tier(effects),)


def means(meaning: str, *effects: Effect) -> tuple[Tier, ...]:
    return (Tier(effects, means=meaning),)


def by_successes(meanings: Mapping[int, str], *effects: Effect) -> tuple[Tier, ...]:
    """The same effects for any success, with what each count of successes means."""
    return tuple(Tier(effects, Number(count), means=meaning) for count, meaning in meanings.items())


def lasting(times: Sequence[str], condition: AddCondition, *effects: Effect) -> tuple[Tier, ...]:
    """A time for each count of successes. The first is a turn, and the others outlast a fight."""
    first, *longer = by_successes(
        {n: f"It lasts {time}." for n, time in enumerate(times, 1)}, condition, *effects
    )
    return (replace(first, effects=(replace(condition, lasts="turns"), *effects)), *longer)


def upkeep(condition: str, points: str) -> tuple[Reaction, ...]:
    """Each round's end takes a point of `blood` or `willpower_left`, or with none left ends the condition."""
    has_none, has_some = Needs(only_if=Number(1, (Factor("user", points, -1),))), Needs(only_if=users(points))
    pays = (
        TakeBlood(needs=has_some)
        if points == "blood"
        else ChangeTrait(trait=points, lasting=False, needs=has_some)
    )
    return (Reaction("round_end", (RemoveCondition(to="user", condition=condition, needs=has_none), pays)),)

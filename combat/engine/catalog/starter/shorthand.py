"""Short ways to write the parts that the starter rows use most."""

from combat.engine.catalog.schema import Effect, Factor, Needs, Number, RollSpec, Tier

SUCCESSES = Number(plus=(Factor("successes"),))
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

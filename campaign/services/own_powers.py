"""A power outside a fight. It pays and rolls as it would in one; what it does to others is only said."""

from msgspec.structs import replace

from combat.engine.catalog import descriptions
from combat.engine.catalog.schema import ActionDefinition, Effects, Needs, Number, RollSpec, Tier
from combat.engine.model.dice import Roll
from combat.engine.model.fighter import Fighter
from combat.engine.rules import numbers


def roll_of(power: ActionDefinition) -> RollSpec | None:
    if strike := power.strike:
        return RollSpec(strike.traits, strike.dice, Number((strike.difficulty or 6) + strike.harder))
    return power.roll


def asks_difficulty(power: ActionDefinition) -> bool:
    """Whether it goes by a target or a cause, and so must come from the Storyteller."""
    return bool(power.roll and (power.causes or numbers.reads_target(power.roll.difficulty)))


def with_no_target(power: ActionDefinition, difficulty: int | None) -> ActionDefinition:
    """Its cost and its roll, and nothing else."""
    roll, needs = roll_of(power), power.needs
    return ActionDefinition(
        power.name,
        needs=Needs(needs.trait, needs.level, needs.user_kinds),
        cost=replace(power.cost, actions=0),
        targets="self",
        roll=replace(roll, difficulty=Number(difficulty)) if roll and difficulty else roll,
    )


def meaning(power: ActionDefinition, user: Fighter, rolled: Roll | None) -> str:
    if rolled and not rolled.successes:
        return _said((rolled.botch and power.botch) or power.failure)
    needs_a_target = any(tier.of_damage or numbers.reads_target(tier.at_least) for tier in power.success)
    if power.strike or needs_a_target:
        return "The Storyteller says what comes of it."
    successes, scope = rolled.successes if rolled else 1, numbers.Scope(user, [])
    reached = [tier for tier in power.success if successes >= scope.value(tier.at_least)]
    said = (reached[-1].means or _said(reached[-1].effects)) if reached else ""
    return f"The target's roll takes successes away. If it takes none: {said}" if power.against else said


def _said(effects: Effects) -> str:
    return descriptions.effect(ActionDefinition("", success=(Tier(effects),))) if effects else ""

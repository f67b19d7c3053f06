"""What a fighter's conditions keep them from doing, and keep others from doing to them."""

from combat.engine.catalog.schema import Activity
from combat.engine.model.fighter import ActiveCondition, Fighter

CANNOT = {"attacks": "attack", "powers": "use powers", "deeds": "do that", "dodging": "dodge"}


def forbidder(fighter: Fighter, activity: Activity, action: str = "") -> ActiveCondition | None:
    for condition in fighter.in_force:
        definition = condition.definition
        if activity in definition.forbids and action not in definition.allows:
            obeys = action == definition.urges if condition.order == "flee" else activity == "attacks"
            if not (condition.order in ("flee", "attack") and obeys):
                return condition
    return None


def why_not(fighter: Fighter, activity: Activity, action: str = "") -> str | None:
    condition = forbidder(fighter, activity, action)
    return f"{fighter.name} is {condition.name} and cannot {CANNOT[activity]}." if condition else None


def order_to(fighter: Fighter) -> ActiveCondition | None:
    """The Command that has them attack or flee."""
    return next((each for each in fighter.conditions if each.order in ("attack", "flee")), None)


def why_not_target(user: Fighter, target: Fighter) -> str | None:
    """D1. The other players know where a player's character is."""
    if (
        target is user
        or not is_unseen(target)
        or (user.player and target.player)
        or user.id in target.seen_by
    ):
        return None
    return f"{target.name} is unseen, and cannot be a target."


def is_immune(fighter: Fighter, condition: str) -> bool:
    return any(condition in each.definition.immune for each in fighter.in_force)


def is_running(fighter: Fighter) -> bool:
    return bool(fighter.conditions) and any(each.definition.runs for each in fighter.conditions)


def is_helpless(fighter: Fighter) -> bool:
    return bool(fighter.down or (forbidder(fighter, "deeds") and forbidder(fighter, "attacks")))


def cannot_move(fighter: Fighter) -> bool:
    return any(each.definition.binds or "deeds" in each.definition.forbids for each in fighter.conditions)


def is_bound(fighter: Fighter) -> bool:
    """Held fast, by a grip, a net or a power."""
    return any(
        each.definition.binds or {"dodging", "deeds"}.issubset(each.definition.forbids)
        for each in fighter.conditions
    )


def is_unseen(fighter: Fighter) -> bool:
    return bool(fighter.conditions) and any(each.definition.hides for each in fighter.conditions)


def is_warded(fighter: Fighter, *, from_a_power: bool = False) -> bool:
    """Whether harm passes through them. Fire and sun never do."""
    wards = [each.definition for each in fighter.conditions if each.definition.wards]
    return any(each.wards_off_powers for each in wards) if from_a_power else bool(wards)


def urged(fighter: Fighter) -> str:
    """The action that a condition has them take by default, or nothing."""
    for each in fighter.conditions:
        if each.definition.urges and (each.order == "flee" or not each.definition.takes_order):
            return each.definition.urges
    return ""

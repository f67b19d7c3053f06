"""What a fighter's conditions keep them from doing, and keep others from doing to them."""

from combat.engine.catalog.schema import Activity
from combat.engine.model.fighter import ActiveCondition, Fighter

CANNOT = {"attacks": "attack", "powers": "use powers", "deeds": "do that", "dodging": "dodge"}


def forbidder(fighter: Fighter, activity: Activity, action: str = "") -> ActiveCondition | None:
    for condition in fighter.conditions:
        definition = condition.definition
        if activity in definition.forbids and action not in definition.allows:
            return condition
    return None


def why_not(fighter: Fighter, activity: Activity, action: str = "") -> str | None:
    condition = forbidder(fighter, activity, action)
    return f"{fighter.name} is {condition.name} and cannot {CANNOT[activity]}." if condition else None


def is_helpless(fighter: Fighter) -> bool:
    return bool(fighter.down or (forbidder(fighter, "deeds") and forbidder(fighter, "powers")))


def cannot_move(fighter: Fighter) -> bool:
    return any(each.definition.binds or "deeds" in each.definition.forbids for each in fighter.conditions)


def is_unseen(fighter: Fighter) -> bool:
    return bool(fighter.conditions) and any(each.definition.hides for each in fighter.conditions)


def is_warded(fighter: Fighter) -> bool:
    """Only fire, sun and powers touch them."""
    return bool(fighter.conditions) and any(each.definition.wards for each in fighter.conditions)

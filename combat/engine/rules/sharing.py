"""Several actions that share the smallest of their pools, as the rule sheet's `share` has it."""

from combat.engine.model.fighter import Turn
from combat.engine.words import counted


def left(turn: Turn, pool: int) -> int:
    """The most dice that a part with this whole pool can still take."""
    smallest = pool if turn.smallest_pool is None else min(pool, turn.smallest_pool)
    return max(0, smallest - turn.shared_dice)


def even_share(turn: Turn, pool: int, parts: int) -> int:
    """`parts` counts this one and those to come."""
    dice = left(turn, pool)
    return min(dice, max(1, dice // max(1, parts)))


def why_not(name: str, turn: Turn, pool: int, dice: int) -> str | None:
    most = left(turn, pool)
    if not most:
        return f"{name} has no dice left for this action: the earlier ones used {turn.shared_dice}."
    if dice > most:
        return f"{name} has only {counted(most, 'die', 'dice')} left for this action, not {dice}."
    return None


def use(turn: Turn, pool: int, dice: int) -> None:
    turn.smallest_pool = pool if turn.smallest_pool is None else min(pool, turn.smallest_pool)
    turn.shared_dice += dice

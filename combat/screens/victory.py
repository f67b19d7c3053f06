"""Whether a fight is decided, so that the next thing to offer is its end."""

from combat.engine.model.fight import Fight


def verdict(fight: Fight) -> str:
    """Says who is left, once all of the other sides have fallen or gone. Until then, nothing."""
    sides = {fighter.side for fighter in fight.fighters.values()}
    standing = {fighter.side for fighter in fight.present if not fighter.down}
    if fight.informal or len(sides) < 2 or len(standing) > 1:
        return ""
    if not standing:
        return "Nobody is left standing"
    if "coterie" in standing:
        return "No foe is left standing"
    return "The coterie has fallen" if "coterie" in sides else "One side is left standing"

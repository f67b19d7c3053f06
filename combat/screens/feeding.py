"""Whom a fighter can feed on, and what more drinking would do to them."""

from collections.abc import Mapping
from typing import NamedTuple

from combat.engine.actions import choices
from combat.engine.actions.declaring import DRINK_A_ROUND
from combat.engine.actions.results import DANGEROUS_LOSS, LIVING_BLOOD, blood_in
from combat.engine.model.fighter import Fighter
from combat.engine.words import counted
from combat.screens.turns import Actor

DANGERS = {DANGEROUS_LOSS: "send them to a hospital", LIVING_BLOOD: "kill them"}


class Danger(NamedTuple):
    # The points that can be drunk short of it.
    safe: int
    warning: str


def victim(actor: Actor) -> Fighter | None:
    """Whom they hold; or else, of their fallen enemies, the one whom they last struck."""
    fighter = actor.fighter
    if not most_points(fighter) or fighter.kind != "vampire":
        return None
    within_reach = [
        each
        for each in actor.others
        if choices.can_feed_on(fighter, each)
        and (each.side != fighter.side or not each.known_down)
        and (not actor.storyteller or blood_in(each))
    ]
    return min(
        within_reach, key=lambda each: (bool(each.known_down), each.id != fighter.last_target), default=None
    )


def most_points(fighter: Fighter) -> int:
    return max(0, min(DRINK_A_ROUND, fighter.blood_pool - fighter.blood))


def dangers(actor: Actor, drunk: Mapping[str, int]) -> dict[str, Danger]:
    """By victim, what this drink could do to them.

    A player may not know who is mortal, so their warnings go only by what the coterie has `drunk`.
    """
    found = {}
    for other in actor.others:
        if not actor.storyteller:
            lost, vitae = drunk.get(other.id, 0), 0
            said = f"The coterie has drunk {lost} from {other.name}. If they are mortal,"
        elif other.kind != "vampire":
            lost, vitae = other.drained, other.blood
            said = f"{other.name} has lost {lost} blood:"
        else:
            continue
        limit = next((limit for limit in DANGERS if limit > lost), None)
        if limit and (points := limit - lost + vitae) <= most_points(actor.fighter):
            warning = f"{said} {counted(points, 'more point')} would {DANGERS[limit]}."
            found[other.id] = Danger(points - 1, warning)
    return found

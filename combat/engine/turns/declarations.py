"""Declaring slowest first (K12)."""

from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter


def still_to_declare(fight: Fight) -> list[Fighter]:
    """From the bottom of the order up. The round's actions wait until there is nobody."""
    if (
        fight.setup.sheet.declaration == "on_turn"
        or fight.phase != "acting"
        or fight.informal
        or fight.action
    ):
        return []
    slots = (slot for slot in reversed(fight.queue) if not (slot.celerity or slot.granted or slot.parts_done))
    return [fighter for slot in slots if not (fighter := fight.fighters[slot.who]).turn.declared]


def declarer(fight: Fight) -> Fighter | None:
    return next(iter(still_to_declare(fight)), None)


def who_is_up(fight: Fight) -> str:
    """The id of whoever is to declare, or else has the current slot. Nothing if there is nobody."""
    if fighter := declarer(fight):
        return fighter.id
    return fight.current.who if fight.current else ""


def is_next(fight: Fight, fighter: Fighter) -> bool:
    """A player's turn comes when it seems to: waiting for a hidden foe would give them away."""
    waiting = [each for each in still_to_declare(fight) if not (each.hidden and fighter.player)]
    return bool(waiting) and waiting[0] is fighter

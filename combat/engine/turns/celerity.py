"""When Celerity starts, and buying it an action at a time, as the rule sheet's `per_action` has it."""

from combat.engine.model.fight import Fight, Slot
from combat.engine.model.fighter import Fighter
from combat.engine.turns import order
from combat.engine.words import counted


def starts_now(fight: Fight, fighter: Fighter) -> bool:
    """Whether Celerity that is paid for now works in this round."""
    if fight.sheet.celerity != "before_initiative":
        return fight.sheet.celerity == "per_action"
    if fight.informal or fighter.turn.out:
        return False
    if fighter.pinned:
        return fight.phase == "initiative"
    return fighter.initiative is None and fight.phase != "synopsis"


def why_not_buy(fight: Fight, fighter: Fighter, points: int) -> str | None:
    name, left = fighter.name, fighter.dots("celerity") - fighter.celerity_actions
    if left <= 0:
        return f"{name} has bought every Celerity action of this round."
    if (points - 1) * fight.sheet.celerity_actions_a_point >= left:
        return f"{name} can buy only {counted(left, 'more Celerity action')} this round."
    if fight.informal:
        return "Informal combat has no turns, and so no Celerity actions."
    if fight.phase == "synopsis" or fighter.turn.out:
        return f"{name} can take no more actions this round."
    to_come = fight.phase == "initiative" or fighter.initiative is None or fight.normal_slot(fighter.id)
    if not (to_come or fighter.turn.skipped or order.lost_slot(fight, fighter)):
        return f"Celerity is bought before the normal action ends, and {name}'s has."
    return None


def buy(fight: Fight, fighter: Fighter, points: int) -> int:
    """Returns the actions that it has bought."""
    left = fighter.dots("celerity") - fighter.celerity_actions
    actions = max(points, min(left, points * fight.sheet.celerity_actions_a_point))
    fighter.turn.bought += actions
    # Until they have a place in the order, the slots come with it.
    if fight.phase != "acting" or fight.informal or fighter.initiative is None:
        return actions
    last = max((slot.celerity for slot in fight.celerity_slots(fighter.id)), default=fighter.turn.last_pass)
    for number in range(last + 1, last + actions + 1):
        _enqueue(fight, Slot(fighter.id, celerity=number))
    return actions


def _enqueue(fight: Fight, new: Slot) -> None:
    """Into its pass, with no other slot moved."""
    places = {who: place for place, who in enumerate(fight.order)}

    def rank(slot: Slot) -> tuple[int, int]:
        return slot.celerity, places.get(slot.who, len(places))

    first = 1 if fight.action else 0
    later = (at for at, slot in enumerate(fight.queue) if at >= first and rank(slot) > rank(new))
    fight.queue.insert(next(later, len(fight.queue)), new)

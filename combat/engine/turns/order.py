"""The order of fighters and the queue of slots (B11 to B13)."""

from combat.engine.model.fight import Fight, Slot
from combat.engine.model.fighter import Fighter

DEBT = "paying for last round's dodge"


def place(fight: Fight, fighter: Fighter) -> None:
    """Put a fighter above the first whom they beat, so that a manual order otherwise stands."""
    joined = {who: number for number, who in enumerate(fight.fighters)}

    def rank(who: str) -> tuple[int, ...]:
        roll = fight.fighters[who].initiative
        scored = (roll.botch, -roll.score, -roll.rating) if roll else (True, 0, 0)
        return fight.fighters[who].shambles, *scored, joined[who]

    order, own = [who for who in fight.order if who != fighter.id], rank(fighter.id)
    order.insert(next((at for at, who in enumerate(order) if own < rank(who)), len(order)), fighter.id)
    fight.order = order


def slots_of(fighter: Fighter) -> list[Slot]:
    turn = fighter.turn
    if turn.out:
        return []
    extra = (
        fighter.celerity_actions
        - turn.traded
        + sum(each.definition.extra_actions for each in fighter.in_force)
    )
    return [
        Slot(fighter.id, celerity=number) for number in range(1 if turn.skipped else 0, max(0, extra) + 1)
    ]


def sort_queue(fight: Fight, *, keep_current: bool) -> None:
    """Normal slots, then those who waited, then Celerity in passes; each down the order."""
    places = {who: place for place, who in enumerate(fight.order)}
    begun = fight.action is not None or (fight.current is not None and fight.current.parts_done > 0)
    kept = 1 if keep_current or begun else 0
    fight.queue[kept:] = sorted(
        fight.queue[kept:],
        key=lambda slot: (
            slot.waited or not slot.granted,
            slot.celerity,
            slot.waited,
            places.get(slot.who, len(places)),
        ),
    )


def remove_slot(fight: Fight, slot: Slot) -> None:
    fight.queue = [other for other in fight.queue if other is not slot]


def take_out(fight: Fight, fighter: Fighter) -> None:
    """They are down or away: the rest of their round is lost, and an action that they had begun."""
    if fight.phase == "initiative" or fight.normal_slot(fighter.id):
        fighter.turn.lost_slot_early = True
    fighter.turn.out = True
    fighter.turn.fell_in_play = fight.phase != "initiative" and not fighter.gone
    fighter.fell = fighter.fell or bool(fighter.down)
    begun = 1 if fight.action else 0
    if not fighter.gone:
        fight.lost_slots += [slot for slot in fight.queue[begun:] if slot.who == fighter.id]
    if fight.action and fighter.id in (fight.action.by, fight.queue[0].who):
        drop_action(fight)
    fight.queue = [slot for slot in fight.queue if slot.who != fighter.id]


def bring_back(fight: Fight, fighter: Fighter) -> None:
    """The Storyteller has taken back their fall, and with it the loss of this round's actions."""
    slots = [slot for slot in fight.lost_slots if slot.who == fighter.id]
    fight.lost_slots = [slot for slot in fight.lost_slots if slot.who != fighter.id]
    if fight.phase == "initiative":
        fighter.turn.out = False
    elif fighter.turn.fell_in_play:
        fighter.turn.out = fighter.turn.fell_in_play = False
        if any(not slot.celerity for slot in slots):
            fighter.turn.lost_slot_early = False
        if slots and not fight.informal:
            undisturbed = fight.current is not None
            fight.phase, fight.queue = "acting", fight.queue + slots
            sort_queue(fight, keep_current=undisturbed)


def is_unseen(fight: Fight, slot: Slot) -> bool:
    fighter = fight.fighters[slot.who]
    return fighter.hidden or (slot.celerity > 0 and fighter.passes_as_mortal)


def seems_current(fight: Fight, fighter: Fighter) -> bool:
    """A player's turn comes when it seems to: waiting for a slot that they cannot see would give it away."""
    if fighter.player and not fight.action:
        slot = next((slot for slot in fight.queue if not is_unseen(fight, slot)), None)
    else:
        slot = fight.current
    return slot is not None and slot.who == fighter.id


def drop_action(fight: Fight) -> None:
    """Call off the current turn's action, if it has not finished. What it has done so far stands."""
    for action in fight.actions:
        if action.in_turn:
            action.stage, action.takes_slot, action.part_of = "called_off", False, ""
    fight.prompts = [prompt for prompt in fight.prompts if not prompt.in_action]


def finish_slot(fight: Fight) -> None:
    """End the current turn's action, and with its last part the slot."""
    drop_action(fight)
    slot = fight.queue[0]
    slot.parts_done += 1
    if slot.parts_done >= slot.parts:
        del fight.queue[0]


def lost_slot(fight: Fight, fighter: Fighter) -> bool:
    """Whether the normal slot went before it came: to a dodge, borrowed or not, or by being down (F4)."""
    return fighter.turn.lost_slot_early or (fight.sheet.dodge_cost == "borrow" and bool(fighter.turn.skipped))


def after_moving(fight: Fight, fighter: Fighter) -> None:
    """Moving someone else never takes the turn from whoever is up."""
    sort_queue(fight, keep_current=fight.current is not None and fight.current.who != fighter.id)

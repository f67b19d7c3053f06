"""What an action costs, paid at once or over several actions."""

from typing import NamedTuple

from msgspec.structs import replace

from combat.engine.actions import blood, results
from combat.engine.catalog.schema import ActionDefinition, Cost
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter, Preparation
from combat.engine.model.play import Play
from combat.engine.words import counted


class Payment(NamedTuple):
    """What one use pays."""

    x: int
    blood: int
    willpower: int
    takes_action: bool
    # How things stand after it, while there is more to pay.
    unfinished: Preparation | None
    # The blood still owed before it.
    owed: int


AN_ACTION, JUST_AN_ACTION = Cost(), Payment(0, 0, 0, True, None, 0)


def payment(fighter: Fighter, definition: ActionDefinition, chosen: int | None) -> Payment:
    if definition.cost == AN_ACTION and not fighter.preparing:
        return JUST_AN_ACTION
    so_far = fighter.preparing.get(definition.name)
    begun = so_far or Preparation(x=(chosen or 1) if definition.cost.chosen_blood else 0)
    whole = begun.x if definition.cost.chosen_blood else definition.cost.blood
    owed = now = max(0, whole - begun.blood)
    by_parts = whole > fighter.blood_per_round
    if by_parts:
        now = min(owed, max(1, fighter.blood_per_round - fighter.turn.blood_spent))
    after = Preparation(begun.x, begun.blood + now, begun.actions + 1)
    done = now == owed and after.actions >= definition.cost.actions
    return Payment(
        x=begun.x,
        blood=now,
        willpower=0 if so_far else definition.cost.willpower,
        takes_action=by_parts or definition.cost.actions > 0,
        unfinished=None if done else after,
        owed=owed,
    )


def why_not(fight: Fight, fighter: Fighter, price: Payment) -> str | None:
    if price.willpower > fighter.willpower:
        return f"{fighter.name} has only {counted(fighter.willpower, 'point')} of Willpower."
    if not price.blood:
        return None
    reason = blood.why_not_pay(fighter, price.owed, limited=False) or blood.why_not_pay(fighter, price.blood)
    # What takes the action is paid on the fighter's own slot, which every timing allows.
    return reason or (None if price.takes_action else blood.why_not_now(fight, fighter))


def pay(
    play: Play, fighter: Fighter, definition: ActionDefinition, price: Payment, targets: list[Fighter]
) -> None:
    fighter.blood = max(0, fighter.blood - price.blood)
    fighter.turn.blood_spent += price.blood
    fighter.willpower = max(0, fighter.willpower - price.willpower)
    fighter.preparing.pop(definition.name, None)
    if price.unfinished:
        fighter.preparing[definition.name] = replace(
            price.unfinished, targets=tuple(each.id for each in targets)
        )
    if price.blood:
        results.starve(play, fighter)

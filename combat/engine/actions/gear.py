"""Drawing, dropping and picking up, and weapons that leave the hand. Only picking up takes an action."""

from combat.engine.actions import slots
from combat.engine.errors import Refused
from combat.engine.model.changes import LoseItem
from combat.engine.model.commands import Draw, Drop, PickUp
from combat.engine.model.fight import Dropped, Fight
from combat.engine.model.fighter import Fighter
from combat.engine.model.items import PLACES, Item
from combat.engine.model.play import Play
from combat.engine.turns import order
from combat.engine.visibility import held
from combat.engine.words import the_item


def draw(play: Play, command: Draw) -> None:
    fighter = _free_handed(play, command.by)
    item = play.fight.item(command.item)
    if item is None:
        if not (weapon := fighter.weapon):
            raise Refused(f"{fighter.name} has nothing in hand.")
        _stow(fighter, "weapon")
        play.tell("gear", lambda name: f"{name(fighter)} puts away {the_item(weapon)}.", fighter)
    elif item.name not in fighter.carried:
        raise Refused(f"{fighter.name} carries no {item.name} to draw.")
    else:
        take_in_hand(play, fighter, item)


def take_in_hand(play: Play, fighter: Fighter, item: Item) -> None:
    place = _place_for(item)
    if place is None:
        raise Refused(f"{item.name} is neither a weapon nor a shield.")
    put(fighter, place, item.name)
    play.tell("gear", lambda name: f"{name(fighter)} draws {the_item(item.name)}.", fighter)


def drop(play: Play, command: Drop) -> None:
    fighter = _free_handed(play, command.by)
    item = play.fight.item(command.item)
    if (
        item is None
        or item.natural
        or item.name == fighter.armor != fighter.weapon
        or not lose(fighter, item.name)
    ):
        raise Refused(f"{fighter.name} has no {command.item} to drop.")
    play.fight.ground.append(_dropped(fighter, item.name))
    play.tell("gear", lambda name: f"{name(fighter)} drops {the_item(item.name)}.", fighter)


def pick_up(play: Play, command: PickUp) -> None:
    fight = play.fight
    fighter, _ = slots.begin(play, command)
    lying = [dropped for dropped in fight.ground if dropped.item == command.item and not dropped.held]
    if not lying:
        raise Refused(f"No {command.item} lies on the ground.")
    fight.ground.remove(taken := max(lying, key=lambda dropped: dropped.seen))
    if taken.fired:
        fighter.fired[taken.item] = taken.fired
    fighter.carried.append(command.item)
    if place := _place_for(fight.items[command.item]):
        put(fighter, place, command.item)
    play.tell(
        "pick_up",
        lambda name: f"{name(fighter)} picks up {the_item(command.item)}.",
        fighter,
        detail=command.item,
    )
    order.finish_slot(fight)


def lose(fighter: Fighter, name: str) -> bool:
    """Take one such item from them: what they hold or wear before what they carry."""
    places = [place for place in PLACES if getattr(fighter, place) == name]
    for place in places:
        setattr(fighter, place, None)
    if not places and name in fighter.carried:
        fighter.carried.remove(name)
        return True
    return bool(places)


def put(fighter: Fighter, place: str, name: str | None) -> None:
    """Stow what is in that place, and put this there: out of what they carry, if they carry one."""
    if getattr(fighter, place) == name:
        return
    if name in fighter.carried:
        fighter.carried.remove(name)
    if place == "weapon":
        fighter.former_weapon, fighter.last_weapon = fighter.weapon or "", name or ""
    _stow(fighter, place)
    setattr(fighter, place, name)


def part_with(fight: Fight, fighter: Fighter, loss: LoseItem) -> None:
    in_hand = fighter.weapon == loss.item
    if not lose(fighter, loss.item):
        return
    if loss.to == "ground":
        fight.ground.append(_dropped(fighter, loss.item))
    elif loss.to == "target":
        fight.fighters[loss.target].stuck.append(loss.item)
    if loss.used_up and in_hand:
        _take_former_weapon(fight, fighter)


def settle(fight: Fight, fighter: Fighter) -> None:
    """A net or a stake that no longer holds them falls to the ground, as does whatever else was thrown."""
    untold = held.covers(fight, fighter) or fighter.turn.awaits_result
    staked = fighter.has("staked") or (fighter.kind != "vampire" and fighter.down)
    for item in [fight.items[name] for name in fighter.stuck]:
        holds = untold or (fighter.has("netted") if item.entangles else staked)
        if not (holds and (item.entangles or item.stake)):
            fighter.stuck.remove(item.name)
            fight.ground.append(Dropped(item.name, seen=not fighter.hidden))


def _take_former_weapon(fight: Fight, fighter: Fighter) -> None:
    """Drawing is free. Someone who began with the lost weapon in hand draws the first that they carry."""
    carried = [name for name in fighter.carried if _place_for(fight.items[name]) == "weapon"]
    former = next(iter(carried), "") if fighter.former_weapon is None else fighter.former_weapon
    if former in carried:
        put(fighter, "weapon", former)
    fighter.former_weapon = None


def _dropped(fighter: Fighter, name: str) -> Dropped:
    return Dropped(name, seen=not fighter.hidden, fired=fighter.fired.pop(name, 0))


def _place_for(item: Item) -> str | None:
    return next((place for place in ("shield", "weapon") if item.fits(place)), None)


def _stow(fighter: Fighter, place: str) -> None:
    if name := getattr(fighter, place):
        setattr(fighter, place, None)
        # A shield that was also the weapon in hand is still on the arm.
        if name != fighter.shield and (place != "shield" or name != fighter.weapon):
            fighter.carried.append(name)


def _free_handed(play: Play, who: str) -> Fighter:
    fighter, action = play.fight.fighter(who), play.fight.action
    if fighter.known_down:
        play.forbid(f"{fighter.name} is {fighter.known_down}.")
    if action and who in (action.by, action.target):
        play.forbid(f"{fighter.name} cannot change gear in the middle of an action.")
    return fighter

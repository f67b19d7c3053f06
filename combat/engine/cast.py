"""Who is in the fight: joining, leaving, and edits brought in from outside."""

from collections.abc import Iterable

from combat.engine import initiative, items, order, slots
from combat.engine.basics import MOST_FIGHTERS, listed
from combat.engine.commands import Join, Leave, Refit
from combat.engine.errors import Refused
from combat.engine.fighter import Fighter
from combat.engine.health import in_order
from combat.engine.items import PLACES, Item
from combat.engine.play import Play
from combat.engine.state import Fight

# What a sheet still decides once its fighter has joined.
FROM_THE_SHEET = (
    "name", "kind", "pronoun", "generation", "specialties",
    "blood_pool", "blood_per_round", "trait_maximum", "stamp",
)  # fmt: skip


def stock(fight: Fight, new: Iterable[Item]) -> None:
    """Add to the fight's table. What it already has changes only by a refit."""
    for item in new:
        fight.items.setdefault(item.name, item)


def check_gear(fight: Fight, fighter: Fighter) -> None:
    for name in fighter.carried:
        fight.item(name)
    for place in PLACES:
        if (item := fight.item(getattr(fighter, place))) and not item.fits(place):
            raise Refused(f"{item.name} cannot serve as {fighter.name}'s {place}.")


def admit(fight: Fight, fighter: Fighter) -> None:
    if len(fight.fighters) >= MOST_FIGHTERS:
        raise Refused(f"A fight holds at most {MOST_FIGHTERS} fighters.")
    if any(fighter.id == other.id or fighter.name == other.name for other in fight.fighters.values()):
        raise Refused(f"{fighter.name} is already in the fight.")
    check_gear(fight, fighter)
    fighter.track = in_order(fighter.track)
    fighter.blood = min(fighter.blood, fighter.blood_pool)
    if fighter.kind == "vampire" and fighter.worst == "incapacitated" and not fighter.blood:
        fighter.gain("torpor")
    if fight.phase != "synopsis":
        fighter.turn.celerity, fighter.celerity_paid = fighter.celerity_paid, False
    fight.fighters[fighter.id] = fighter


def join(play: Play, command: Join) -> None:
    if not command.fighters:
        raise Refused("Choose who joins.")
    stock(play.fight, command.items)
    for fighter in command.fighters:
        admit(play.fight, fighter)
        if brought := fighter.initiative:
            fighter.initiative = None
            initiative.set_score(play, fighter, brought.score, botch=brought.botch)
        _announce(play, fighter, "join", "joins the fight")


def leave(play: Play, command: Leave) -> None:
    fight = play.fight
    if command.back:
        fighter = fight.fighters.get(command.target)
        if fighter is None or not fighter.gone:
            raise Refused("That fighter has not left.")
        fighter.gone = False
        _announce(play, fighter, "join", "returns to the fight")
        return
    fighter = fight.fighter(command.target)
    if fight.action and fight.action.target == fighter.id != fight.action.by:
        slots.finish(fight)
    order.take_out(fight, fighter)
    fighter.gone = True
    fight.prompts = [prompt for prompt in fight.prompts if prompt.who != fighter.id]
    _announce(play, fighter, "leave", "leaves the fight")


def refit(play: Play, command: Refit) -> None:
    fight = play.fight
    for item in command.items:
        old, fight.items[item.name] = fight.items.get(item.name), item
        if old and old != item:
            play.note("refit", f"{item.name} changed, {items.changes(old, item)}.")
    for sheet in command.sheets:
        fighter = fight.fighter(sheet.id)
        if any(other.name == sheet.name and other is not fighter for other in fight.fighters.values()):
            raise Refused(f"{sheet.name} is already in the fight.")
        for name in (*FROM_THE_SHEET, *PLACES, "carried"):
            setattr(fighter, name, getattr(sheet, name))
        fighter.traits = sheet.traits | {
            name: dots for name, dots in fighter.traits.items() if name in fighter.changed_traits
        }
        if "willpower" not in fighter.changed_traits:
            fighter.willpower_rating = sheet.willpower_rating
        fighter.blood = min(fighter.blood, fighter.blood_pool)
        play.note("refit", f"{fighter.name} takes the traits and gear of the edited sheet.")
    for fighter in fight.fighters.values():
        # An edit may have made a weapon into something else.
        unfit = [
            place
            for place in PLACES
            if (held := fight.item(getattr(fighter, place))) and not held.fits(place)
        ]
        for place in unfit:
            fighter.carried.append(getattr(fighter, place))
            setattr(fighter, place, None)
        if unfit:
            play.note("refit", f"{fighter.name} stows what no longer serves as {listed(unfit)}.")
        check_gear(fight, fighter)


def _announce(play: Play, fighter: Fighter, kind: str, said: str) -> None:
    play.tell(kind, lambda name: f"{name(fighter)} {said}.", fighter)

"""Who is in the fight: joining and leaving."""

from collections.abc import Iterable

from msgspec.structs import replace

from combat.engine.basics import MOST_FIGHTERS
from combat.engine.catalog.schema import Catalog, ConditionDefinition
from combat.engine.errors import Refused
from combat.engine.model.commands import Join, Leave
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.model.health import in_order
from combat.engine.model.items import PLACES, Item
from combat.engine.model.play import Play
from combat.engine.rules import restrictions
from combat.engine.turns import durations, initiative, order
from combat.engine.words import folded

# What a sheet still decides once its fighter has joined.
FROM_THE_SHEET = (
    "name", "kind", "pronoun", "generation", "specialties",
    "blood_pool", "blood_per_round", "trait_maximum", "stamp", "clan", "health_track",
)  # fmt: skip


def stock(fight: Fight, new: Iterable[Item]) -> None:
    """Add to the fight's table. What it already has changes only by `TakeEdits`."""
    items = dict(fight.items)
    for item in new:
        items.setdefault(item.name, item)
    if len(items) > len(fight.items):
        fight.set_up(items=items)


def check_gear(fight: Fight, fighter: Fighter) -> None:
    for name in fighter.carried:
        fight.item(name)
    for place in PLACES:
        if (item := fight.item(getattr(fighter, place))) and not item.fits(place):
            raise Refused(f"{item.name} cannot serve as {fighter.name}'s {place}.")


def check_name(fight: Fight, fighter: Fighter, name: str) -> None:
    if not name.strip():
        raise Refused("A fighter needs a name.")
    if any(other.name == name and other is not fighter for other in fight.fighters.values()):
        raise Refused(f"{name} is already in the fight.")


def fit_to_rules(fight: Fight, fighter: Fighter) -> None:
    """Give them the rules that always apply to them. Wounds that their track has no boxes for go."""
    own = [each for each in fighter.conditions if each.lasts != "always"]
    fighter.conditions = [
        durations.started(fight, fighter, each) for each in _rules_for(fighter, fight.catalog)
    ] + own
    fighter.usual_track, fighter.track = fight.sheet.health_track, in_order(fighter.track)
    fighter.count_boxes()


def boxes_of(fighter: Fighter, catalog: Catalog) -> int:
    """The health boxes that a newcomer will have."""
    fitted = replace(fighter, conditions=_rules_for(fighter, catalog) + fighter.conditions)
    fitted.count_boxes()
    return fitted.health.boxes


def _rules_for(fighter: Fighter, catalog: Catalog) -> list[ActiveCondition]:
    rules = (each for each in catalog.standing_rules if applies_to(each, fighter.kind, fighter.clan))
    return [ActiveCondition(each.name, lasts="always", rule=each) for each in rules]


def applies_to(rule: ConditionDefinition, kind: str, clan: str) -> bool:
    assert rule.always is not None
    kinds, clans = rule.always.kinds, rule.always.clans
    return (not kinds or kind in kinds) and (not clans or any(folded(each) in folded(clan) for each in clans))


def admit(fight: Fight, fighter: Fighter) -> None:
    if fight.headcount >= MOST_FIGHTERS:
        raise Refused(f"A fight holds at most {MOST_FIGHTERS} fighters.")
    if any(fighter.id == other.id or fighter.name == other.name for other in fight.fighters.values()):
        raise Refused(f"{fighter.name} is already in the fight.")
    check_gear(fight, fighter)
    fit_to_rules(fight, fighter)
    fighter.blood = min(fighter.blood, fighter.blood_pool)
    if fighter.kind == "vampire" and fighter.worst == "incapacitated" and not fighter.blood:
        fighter.conditions.append(ActiveCondition("torpor"))
    if fight.phase != "synopsis":
        fighter.turn.celerity, fighter.celerity_paid = fighter.celerity_paid, False
    fighter.conditions = [
        durations.started(fight, fighter, each) for each in dict.fromkeys(fighter.conditions)
    ]
    if not fighter.player and restrictions.is_unseen(fighter):
        fighter.vanished, fighter.hidden = not fighter.hidden, True
    fight.fighters[fighter.id] = fighter


def join(play: Play, command: Join) -> None:
    if not command.fighters:
        raise Refused("Choose who joins.")
    stock(play.fight, command.items)
    if command.catalog:
        play.fight.set_up(catalog=Catalog.of(*play.fight.catalog.definitions, *command.catalog.definitions))
        for fighter in play.fight.fighters.values():
            fit_to_rules(play.fight, fighter)
    for fighter in command.fighters:
        admit(play.fight, fighter)
        if brought := fighter.initiative:
            fighter.initiative = None
            initiative.set_score(play, fighter, brought.score, botch=brought.botch)
        announce(play, fighter, "join", "joins the fight")


def leave(play: Play, command: Leave) -> None:
    fight = play.fight
    if command.back:
        fighter = fight.fighters.get(command.target)
        if fighter is None or not fighter.gone:
            raise Refused("That fighter has not left.")
        if fighter.owner and fight.headcount >= MOST_FIGHTERS:
            raise Refused(f"A fight holds at most {MOST_FIGHTERS} fighters.")
        fighter.gone = False
        announce(play, fighter, "join", "returns to the fight")
        return
    if command.flees:
        flee(play, fight.fighter(command.target))
    else:
        send_away(play, fight.fighter(command.target), "leaves the fight")


def flee(play: Play, fighter: Fighter) -> None:
    send_away(play, fighter, "flees")
    if (horse := play.fight.fighters.get(fighter.horse)) and not (horse.gone or horse.known_down):
        send_away(play, horse, "flees")


def send_away(play: Play, fighter: Fighter, said: str) -> None:
    fight = play.fight
    if (action := fight.action) and action.target == fighter.id != action.by and not action.waiting:
        order.finish_slot(fight)
    order.take_out(fight, fighter)
    fighter.gone = True
    fight.prompts = [prompt for prompt in fight.prompts if prompt.who != fighter.id]
    announce(play, fighter, "leave", said)


def announce(play: Play, fighter: Fighter, kind: str, said: str) -> None:
    play.tell(kind, lambda name: f"{name(fighter)} {said}.", fighter)

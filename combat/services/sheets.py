"""Between the stored sheets and tables, and the engine's copies of them."""

import hashlib
from collections.abc import Mapping
from typing import Any

import msgspec

from campaign.models import NOTES_LENGTH, Campaign, Character, SheetEntry
from campaign.nights import Vitals
from campaign.services.sheet_values import fit_points
from combat.engine.model import items
from combat.engine.model.fighter import Fighter
from combat.engine.model.health import Health
from combat.engine.model.presets import make_sheet
from combat.engine.model.rule_sheet import RuleSheet
from combat.engine.traits import limits, with_defaults
from combat.services.consequences import rating
from equipment.models import Item

Values = dict[str, Any]

# The id of a fighter who is in no fight.
AT_REST = "me"
# What closing a fight can change on a sheet.
WRITTEN_BACK = (
    "track", "blood", "willpower", "conditions", "drained", "days_healing",
    "traits", "willpower_rating", "notes", "side", "generation",
)  # fmt: skip


def rule_sheet_of(campaign: Campaign) -> RuleSheet:
    """The rules that a fight would start under now."""
    return make_sheet(campaign.rules, None, campaign.house_rules, campaign.own_traits)


def health_of(character: Character, rule_sheet: RuleSheet) -> Health:
    return Health(tuple(character.health_track) or rule_sheet.health_track)


def item_of(item: Item) -> items.Item:
    return msgspec.convert(item.record(), items.Item)


def gear_of(character: Character) -> list[items.Item]:
    """Prefetch `gear__item` when there are many sheets."""
    return [item_of(gear.item) for gear in character.gear.all()]


def values_of(character: Character) -> Values:
    """What a sheet goes on deciding once its fighter has joined. Prefetch `gear__item` for many sheets."""
    usual = limits(character.kind, character.generation)
    player = character.role == Character.Role.PLAYER
    values: Values = {
        "name": character.name,
        "plural": character.plural if character.role == Character.Role.TEMPLATE else "",
        "kind": character.kind,
        "clan": character.clan,
        "pronoun": character.pronoun,
        "generation": character.generation,
        "traits": {name: dots for name, dots in with_defaults(character.traits).items() if dots},
        "specialties": character.specialties,
        "blood_pool": _either(character.blood_pool, usual.pool),
        "blood_per_round": _either(character.blood_per_round, usual.per_round),
        "trait_maximum": _either(character.trait_maximum, usual.trait_maximum),
        "willpower_rating": character.willpower_rating,
        "health_track": character.health_track or None,
        "shown_name": "" if player else character.shown_name,
        "passes_as_mortal": character.passes_as_mortal and not player,
        "dodges": character.dodges,
        **dict.fromkeys(items.PLACES),
        "carried": [],
    }
    for gear in character.gear.all():
        # An edit to the table may have left an item unfit for its place.
        if gear.place in items.PLACES and item_of(gear.item).fits(gear.place):
            values[gear.place] = gear.item.name
        else:
            values["carried"].append(gear.item.name)
    return values


def gear_in(values: Values) -> list[str]:
    return [name for name in (*(values[place] for place in items.PLACES), *values["carried"]) if name]


def with_gear_renamed(values: Values, names: Mapping[str, str | None]) -> Values:
    """An item whose new name is None goes."""
    worn = {place: names.get(values[place], values[place]) for place in items.PLACES}
    return values | worn | {"carried": [new for name in values["carried"] if (new := names.get(name, name))]}


def stamp_of(values: Values) -> str:
    return hashlib.sha256(msgspec.json.encode(values, order="sorted")).hexdigest()[:16]


def fighter_of(character: Character, fighter_id: str, values: Values | None = None) -> Fighter:
    """Prefetch `gear__item` when there are many sheets."""
    values = values or values_of(character)
    player = character.role == Character.Role.PLAYER
    state = {
        "id": fighter_id,
        "stamp": stamp_of(values),
        "player": player,
        "side": "coterie" if player else character.side,
        "rolls_automatically": not player,
        "track": character.track,
        "blood": min(values["blood_pool"], _either(character.blood, values["blood_pool"])),
        "willpower": min(
            values["willpower_rating"], _either(character.willpower, character.willpower_rating)
        ),
        "conditions": [{"name": name} for name in sorted(character.conditions)],
        "drained": character.drained,
    }
    return msgspec.convert(values | state, Fighter)


def at_rest(character: Character, rule_sheet: RuleSheet) -> Fighter:
    """The sheet as the rules see it between fights."""
    fighter = fighter_of(character, AT_REST)
    fighter.usual_track = rule_sheet.health_track
    fighter.track = fighter.track[: fighter.health.boxes]
    return fighter


def set_vitals(character: Character, was: Vitals, now: Vitals) -> None:
    """Saves only what differs: any save counts as an edit, after which a closed fight cannot be reopened."""
    changed = [name for name in Vitals.__struct_fields__ if getattr(was, name) != getattr(now, name)]
    for name in changed:
        setattr(character, name, getattr(now, name))
    if changed:
        character.save(update_fields=[*changed, "edited_at"])


def write_back(fighter: Fighter, character: Character, changes: Mapping[str, int]) -> Values:
    """Save what the fight did to its fighter, and its consequences' dots. Returns what that overwrote."""
    before = {name: getattr(character, name) for name in WRITTEN_BACK}
    if fighter.track.rstrip("B") != character.track.rstrip("B"):
        character.days_healing = 0
    character.track, character.blood, character.willpower = fighter.track, fighter.blood, fighter.willpower
    character.drained = fighter.drained
    character.conditions = [
        name for name in fighter.built_in_conditions if name in Character.LASTING_CONDITIONS
    ]
    if not fighter.player:
        character.side = fighter.side
    change_dots(character, changes)
    overflow = _add_notes(character, fighter.notes)
    character.save(update_fields=[*WRITTEN_BACK, "edited_at"])
    for note in overflow:
        night = character.campaign.nights_passed
        character.entries.create(
            kind=SheetEntry.Kind.NOTE, text=note, night=night, created_at=character.edited_at
        )
    return before


def change_dots(character: Character, changes: Mapping[str, int]) -> None:
    """Nothing is saved."""
    for trait, change in changes.items():
        if trait == "willpower":
            character.willpower_rating = rating(trait, character.willpower_rating, change)
        elif trait == "generation":
            character.generation = max(3, min(16, character.generation + change))
        else:
            dots = with_defaults(character.traits).get(trait, 0)
            character.traits = character.traits | {trait: rating(trait, dots, change)}
    fit_points(character)


def _add_notes(character: Character, notes: list[str]) -> list[str]:
    """Returns those for which the sheet has no room. None is cut short."""
    overflow = []
    # The first release let a NUL into a consequence, and PostgreSQL cannot store one.
    for note in (note.replace("\0", "") for note in notes):
        longer = "\n".join(filter(None, [character.notes, note]))
        if len(longer) <= NOTES_LENGTH:
            character.notes = longer
        else:
            overflow.append(note)
    return overflow


def _either(own: int | None, usual: int) -> int:
    return usual if own is None else own

"""A sheet as one flat set of values, as forms and proposals have it."""

from collections.abc import Iterable, Mapping
from typing import Any

from campaign.models import Campaign, Character
from campaign.services.names import name_key
from combat.engine.traits import ATTRIBUTES, TRAITS, limits, with_defaults
from equipment.models import Item
from equipment.services.catalog import equip

Values = dict[str, Any]

COLUMNS = (
    "name", "plural", "role", "kind", "clan", "pronoun", "shown_name", "passes_as_mortal", "dodges",
    "specialties", "generation", "blood_pool", "blood_per_round", "trait_maximum", "willpower_rating",
    "health_track", "blood", "willpower", "track", "conditions", "drained", "details", "notes",
)  # fmt: skip
WORN = ("weapon", "armor", "shield")
GEAR = (*WORN, "carried")
# Lists whose order means nothing.
UNORDERED = ("carried", "conditions")
# What a fight owns while it holds the sheet.
FIGHT_OWNS = {
    "track": "health",
    "blood": "blood",
    "willpower": "Willpower points",
    "conditions": "lasting conditions",
    "drained": "lost blood",
    "role": "role",
}
# Goes before a campaign's own trait, which could be called "blood" or "kind".
OWN = "own_"
NEW_TRAITS = {"conscience": 3, "self_control": 3, "courage": 3, "humanity": 7}
NAME_TAKEN = "This campaign already has a character of that name."


def blood_pool(character: Character) -> int:
    if character.blood_pool is not None:
        return character.blood_pool
    return limits(character.kind, character.generation)[0]


def value_name(trait: str) -> str:
    return trait if trait in TRAITS else OWN + trait


def own_traits(values: Values) -> list[str]:
    return [name.removeprefix(OWN) for name in values if name.startswith(OWN)]


def values_of(character: Character) -> Values:
    """A trait that the campaign has since dropped stays, for as long as the sheet has dots in it."""
    dots = with_defaults(character.traits)
    traits = [*TRAITS, *character.campaign.own_traits, *(name for name in dots if dots[name])]
    gear = list(character.gear.values_list("place", "item")) if character.pk else []
    return {
        **{name: getattr(character, name) for name in COLUMNS},
        **{value_name(trait): dots.get(trait, 0) for trait in traits},
        **{place: dict(gear).get(place) for place in WORN},
        "carried": [item for place, item in gear if place == "carried"],
        "conditions": [name for name in Character.LASTING_CONDITIONS if name in character.conditions],
        **{name: getattr(character, name).replace("\r\n", "\n").strip() for name in ("details", "notes")},
    }


def with_gear_named(values: Values, campaign: Campaign) -> Values:
    """With each item's name in place of its id."""
    return _with_gear(values, dict(campaign.items.values_list("pk", "name")))


def with_gear_ids(values: Values, items: Iterable[Item]) -> Values:
    """With each item's id in place of its name. A name that none of these has is left out."""
    return _with_gear(values, {item.name: item.pk for item in items})


def _with_gear(values: Values, replacing: Mapping[Any, Any]) -> Values:
    gear = {place: replacing.get(values[place]) for place in WORN if place in values}
    if "carried" in values:
        gear["carried"] = [replacing[item] for item in values["carried"] if item in replacing]
    return values | gear


def name_is_taken(character: Character, name: str) -> bool:
    others = Character.kept.filter(campaign=character.campaign_id).exclude(pk=character.pk)
    return name_key(name) in map(name_key, others.values_list("name", flat=True))


def fill(character: Character, values: Values) -> None:
    """Put the values on the sheet, unsaved. Gear waits for `dress`, as it needs a saved one."""
    if values["track"].rstrip("B") != character.track.rstrip("B"):
        character.days_healing = 0
    for name in COLUMNS:
        setattr(character, name, values[name])
    dots = {trait: values[value_name(trait)] for trait in (*TRAITS, *own_traits(values))}
    # An Attribute that is left out would read as 2, so its 0 is stored.
    character.traits = {trait: rating for trait, rating in dots.items() if rating or trait in ATTRIBUTES}


def dress(character: Character, values: Values) -> None:
    items = character.campaign.items.in_bulk()
    equip(
        character,
        **{place: items.get(values[place]) for place in WORN},
        carried=[items[item] for item in values["carried"] if item in items],
    )


def fit_points(character: Character) -> None:
    """A pool that has shrunk takes its points down with it."""
    if character.blood is not None:
        character.blood = min(character.blood, blood_pool(character))
    if character.willpower is not None:
        character.willpower = min(character.willpower, character.willpower_rating)

"""What a campaign from before guns had figures is given, and what it is only offered. Needs no Django."""

from typing import Any

import msgspec
from msgspec.structs import replace

from combat.engine.model.items import Item
from combat.engine.model.presets import AS_BEFORE, make_sheet
from combat.engine.traits import PATHS
from equipment.starter import starter_table

GUN_FIGURES = ("range", "rate", "clip", "reload", "automatic")
NEW_GUNS = ("Large SMG", "Semi-auto Shotgun")
# Its bolt could not stake, and did lethal damage to a vampire.
OLD_CROSSBOW = Item("Crossbow", dice=5, ability="firearms", adds_strength=False, ranged=True)


def pinned_lines(preset: str) -> dict[str, Any]:
    """The house rules under which this preset plays as it did."""
    return make_sheet(preset, None, AS_BEFORE).differences(make_sheet(preset))


def corrected(item: Item) -> Item:
    return _starter("forum")["Crossbow"] if item == OLD_CROSSBOW else item


def offered_guns(preset: str, stored: list[Item]) -> list[Item]:
    """The new guns, and those whose old row nobody has edited."""
    names = {item.name.lower() for item in stored}
    return [
        item
        for item in _starter(preset).values()
        if (item.name in NEW_GUNS and item.name.lower() not in names)
        or (item.gun and _without_figures(item) in stored)
    ]


def keep_as_it_played(campaign: Any) -> None:
    """A migration calls this too, with the models of its own time."""
    if pinned := pinned_lines(campaign.rules):
        campaign.house_rules, campaign.new_rules_offered = pinned | campaign.house_rules, True
    # Every sheet has these now, under the same names.
    campaign.own_traits = [name for name in campaign.own_traits if name not in PATHS]
    campaign.save(update_fields=["house_rules", "new_rules_offered", "own_traits"])
    names = [field.name for field in campaign.items.model._meta.fields if hasattr(OLD_CROSSBOW, field.name)]
    old, new = (
        {name: getattr(bow, name) for name in names} for bow in (OLD_CROSSBOW, corrected(OLD_CROSSBOW))
    )
    campaign.items.filter(**old).update(**new)


def _starter(preset: str) -> dict[str, Item]:
    return {item.name: item for item in msgspec.convert(starter_table(preset), list[Item])}


def _without_figures(item: Item) -> Item:
    return replace(item, **{name: getattr(Item(""), name) for name in GUN_FIGURES})

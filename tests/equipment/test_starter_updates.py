"""Starter definitions reach a campaign that an earlier release stored."""

import json

import msgspec
import pytest

from combat.engine.catalog import validation
from combat.engine.catalog.schema import ActionDefinition, Catalog, ConditionDefinition
from combat.engine.catalog.starter import starter_for
from combat.engine.model.presets import PRESETS
from combat.engine.traits import TRAITS
from equipment.starter.definitions import updates
from tests.fixtures.make import HERE

RELEASED = json.loads((HERE / "campaign-2.json").read_bytes())
OURS = RELEASED["actions"][0]["definition"] | {"about": "Ours."}


def updated(preset, actions=(), conditions=(), without=()):
    """The released catalog with these edits, brought up to date."""
    stored = [
        {row["name"]: row["definition"] for row in RELEASED[kind] if row["name"] not in without} | dict(own)
        for kind, own in (("actions", actions), ("conditions", conditions))
    ]
    rows = [
        msgspec.convert(definition | {"name": name}, shape)
        for shape, definitions in zip((ActionDefinition, ConditionDefinition), stored, strict=True)
        for name, definition in definitions.items()
    ]
    catalog = Catalog.of(*rows, *updates(preset, *stored))
    validation.check(catalog, TRAITS)
    return catalog


@pytest.mark.parametrize("preset", PRESETS)
def test_an_unedited_catalog_becomes_a_new_campaigns(preset):
    assert updated(preset) == starter_for(preset)


@pytest.mark.parametrize("spelling", [str, str.lower])
def test_a_campaigns_own_definition_of_a_new_name_is_left_alone(spelling):
    aim, cover = spelling("Take Aim"), spelling("Good Cover")
    catalog = updated("forum", {aim: OURS}, {cover: {"about": "Ours."}})
    kept = [each.about for each in catalog.definitions if each.name.lower() in ("take aim", "good cover")]
    assert kept == ["Ours.", "Ours."]
    assert catalog.actions["Take Cover"].success[0].effects[0].condition == cover


def test_an_edit_stays_and_what_was_deleted_is_not_missed():
    catalog = updated("v20", {"Awe": OURS}, without=("Unseen", "Unseen Presence", "Vanish"))
    assert catalog.actions["Awe"].about == "Ours."
    assert "Unseen" not in catalog.conditions
    assert "Cloak the Gathering" not in catalog.actions and "Reload" in catalog.actions

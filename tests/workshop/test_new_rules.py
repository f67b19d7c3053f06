"""A campaign from before guns had figures plays as it did, and is offered the new rules once."""

import json
from importlib import import_module
from pathlib import Path

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.urls import reverse

from combat import archive
from combat.engine.catalog.starter import starter_for
from combat.engine.model.presets import AS_BEFORE, PRESETS, make_sheet
from combat.services import house_rules
from combat.services.sheets import item_of, rule_sheet_of
from equipment.services.powers import catalog_of
from tests.factories import CampaignFactory, UserFactory
from tests.fixtures.make import HERE
from tests.site.forms import untouched
from tests.workshop.test_sharing import BARE, confirm, exported, preview

NEON_REQUIEM = json.loads((Path(__file__).parents[1] / "site" / "campaign-1.json").read_bytes())
ROMA_NOCTURNA = json.loads((HERE / "campaign-2.json").read_bytes())


@pytest.fixture
def city(db, client):
    file = archive.read(json.dumps(NEON_REQUIEM).encode())
    city = archive.restore(file, UserFactory())
    client.force_login(city.owner)
    return city


def offer(client, campaign):
    return client.get(reverse("new_rules", args=[campaign.pk]))


def answer(client, campaign, page, **fields):
    response = client.post(reverse("new_rules", args=[campaign.pk]), untouched(page) | fields)
    campaign.refresh_from_db()
    return response


def is_offered(client, campaign):
    return (
        reverse("new_rules", args=[campaign.pk]) in client.get(reverse("campaign", args=[campaign.pk])).text
    )


def records(campaign):
    return {item.name: item.record() for item in campaign.items.all()}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_migration_pins_the_lines_and_corrects_only_an_unedited_crossbow(db, preset):
    [old] = [item for item in NEON_REQUIEM["items"] if item["name"] == "Crossbow"]
    plain, edited = CampaignFactory.create_batch(
        2, rules=preset, house_rules={"soak_difficulty": 7}, own_traits=["lore", "bone_path"]
    )
    for campaign, dice in (plain, 5), (edited, 6):
        campaign.items.filter(name="Crossbow").delete()
        campaign.items.create(**old | {"dice": dice})
    name = "0008_play_as_before"
    apps = MigrationLoader(None).project_state().apps
    with connection.schema_editor() as editor:
        import_module(f"equipment.migrations.{name}").keep_campaigns(apps, editor)
    plain.refresh_from_db()
    assert rule_sheet_of(plain) == make_sheet(preset, None, AS_BEFORE | {"soak_difficulty": 7})
    assert (plain.new_rules_offered, plain.own_traits) == (preset != "gloria-mundi", ["lore"])
    bows = [item_of(campaign.items.get(name="Crossbow")) for campaign in (plain, edited)]
    assert [(bow.stake, bow.shoots) for bow in bows] == [(True, True), (False, False)]


def test_an_old_campaign_file_plays_as_it_did_and_its_offer_travels(client, city):
    assert house_rules.values_of(city).items() >= AS_BEFORE.items()
    assert city.items.get(name="Crossbow").stake and city.items.get(name="SMG").clip is None
    assert is_offered(client, archive.restore(archive.read(archive.export(city)), city.owner))
    assert not is_offered(client, CampaignFactory(owner=city.owner, rules="forum"))


def test_accepting_gives_what_a_new_campaign_has_and_spares_edits(client, city):
    city.items.filter(name="Rifle").update(dice=9)
    city.items.filter(name="Shotgun").delete()
    rifle, page = records(city)["Rifle"], offer(client, city)
    for line in ("Ammunition: not counted → counted", "Large SMG (added)", "Clip: none → 30"):
        assert line in page.text
    answer(client, city, page, accept="")
    new = CampaignFactory(rules="forum")
    new.items.filter(name="Shotgun").delete()
    assert records(city) == records(new) | {"Rifle": rifle}
    assert rule_sheet_of(city) == rule_sheet_of(new) and not is_offered(client, city)


def test_declining_changes_nothing_and_ends_the_offer(client, city):
    before = records(city), rule_sheet_of(city)
    answer(client, city, offer(client, city))
    assert (records(city), rule_sheet_of(city)) == before and not is_offered(client, city)


def test_the_guns_can_be_taken_without_the_rules(client, city):
    answer(client, city, offer(client, city), accept="", part="items")
    assert city.items.get(name="SMG").automatic and not rule_sheet_of(city).ammunition


def test_an_offer_that_has_changed_is_shown_again(client, city):
    page = offer(client, city)
    city.items.filter(name="Rifle").update(dice=9)
    assert "has changed since that preview" in answer(client, city, page, accept="").text
    assert city.new_rules_offered and not rule_sheet_of(city).ammunition


def test_an_old_rules_file_plays_as_it_did_and_takes_no_starter_back(client, db):
    campaign, other = (CampaignFactory(rules="v20") for _ in range(2))
    client.force_login(campaign.owner)
    old = BARE | {"rules": "v20", "own_traits": ["bone_path"], "items": NEON_REQUIEM["items"]}
    for kind in ("actions", "conditions"):
        old[kind] = [{"name": row["name"]} | row["definition"] for row in ROMA_NOCTURNA[kind]]
    today = exported(client, campaign)
    confirm(client, campaign, preview(client, campaign, old))
    assert rule_sheet_of(campaign) == make_sheet("v20", None, AS_BEFORE) and is_offered(client, campaign)
    assert campaign.items.get(name="Crossbow").stake and catalog_of(campaign.pk) == starter_for("v20")

    client.force_login(other.owner)
    assert "already plays by everything" in preview(client, other, today).text

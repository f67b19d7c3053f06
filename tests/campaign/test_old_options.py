"""A campaign's `options` became house rules, in the database and in a campaign file."""

import json
from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from combat import archive
from combat.engine.model.presets import OPTION_TEXT, PRESETS, make_sheet
from combat.services.sheets import rule_sheet_of
from tests.factories import CampaignFactory

MIGRATION = "0012_options_as_house_rules"
OWN = {"wounds_reduce_damage": True}
CASES = [(preset, dict.fromkeys(OPTION_TEXT, flag)) for preset in PRESETS for flag in (True, False)]


def test_the_migration_keeps_their_meaning(db):
    campaigns = [CampaignFactory(rules=preset, house_rules=OWN) for preset, _ in CASES]
    migration = import_module(f"campaign.migrations.{MIGRATION}").Migration(MIGRATION, "campaign")
    before = MigrationLoader(None).project_state(("campaign", MIGRATION), at_end=False)
    # A later migration renamed this column, and the test's database has had that one too.
    before.rename_field("campaign", "campaign", "edition", "change_mark")
    connection.check_constraints()
    with connection.schema_editor() as editor:
        migration.unapply(before, editor)
    stored = before.apps.get_model("campaign", "Campaign").objects
    for campaign, (_, options) in zip(campaigns, CASES, strict=True):
        stored.filter(pk=campaign.pk).update(options=options)
    with connection.schema_editor() as editor:
        migration.apply(before, editor)
    for campaign, (preset, options) in zip(campaigns, CASES, strict=True):
        campaign.refresh_from_db()
        assert rule_sheet_of(campaign) == make_sheet(preset, options, OWN)


@pytest.mark.parametrize(("preset", "options"), CASES)
def test_a_file_keeps_their_meaning(db, preset, options):
    campaign = CampaignFactory(rules=preset, house_rules=OWN)
    file = {"options": options} | json.loads(archive.export(campaign))
    copy = archive.restore(archive.read(json.dumps(file).encode()), campaign.owner)
    assert rule_sheet_of(copy) == make_sheet(preset, options, OWN)

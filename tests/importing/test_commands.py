import json
import os
import subprocess
import sys

import pytest

from tests.factories import CampaignFactory
from tests.importing.samples import NPCS, WEAPONS, actor, as_csv, as_json


@pytest.fixture
def run(tmp_path):
    def run(command, data, *options, database="postgresql://127.0.0.1:1/none"):
        (tmp_path / "file").write_bytes(data)
        env = os.environ | {"DATABASE_URL": database, "SICTRANSIT_HOME": str(tmp_path / "home")}
        arguments = [sys.executable, "-m", "sictransit", command, str(tmp_path / "file"), *options]
        return subprocess.run(arguments, env=env, capture_output=True, text=True, check=False)

    return run


def test_a_dry_run_of_equipment_needs_no_campaign_or_database(run):
    items = json.loads(run("import-equipment", as_csv(WEAPONS), "--dry-run", "--json").stdout)["items"]
    assert [(item["name"], item["dice"], item["adds_strength"]) for item in items] == [
        ("Gladius", 4, True),
        ("Épée", 0, True),
        ("Fire Pot", 3, False),
    ]


def test_a_dry_run_of_characters_prints_combatants_and_tells_what_did_not_match(run):
    done = run("import-characters", as_json(actor("flat")), "--dry-run", "--json")
    [livia] = json.loads(done.stdout)["characters"]
    assert (livia["traits"]["dexterity"], livia["weapon"], livia["blood"]) == (4, "Gladius", 7)
    assert "Arbalest" in done.stderr


def test_a_refusal_is_one_line_and_exit_two(run):
    done = run("import-characters", as_json(actor("flat") | {"type": "Werewolf"}), "--dry-run")
    assert (done.returncode, done.stdout) == (2, "")
    [line] = done.stderr.splitlines()
    assert "Werewolf" in line


@pytest.mark.slow
def test_the_commands_write_to_the_named_campaign_alone(run, transactional_db, database_url):
    roma, other = CampaignFactory(name="Roma"), CampaignFactory(name="Carthago")
    for command, rows in (("import-equipment", WEAPONS), ("import-characters", NPCS)):
        assert run(command, as_csv(rows), "--campaign", "roma", database=database_url).returncode == 0
    assert [campaign.items.get(name="Gladius").dice for campaign in (roma, other)] == [4, 3]
    assert [campaign.characters.count() for campaign in (roma, other)] == [2, 0]

    missing = run("import-equipment", as_csv(WEAPONS), "--campaign", "Ostia", database=database_url)
    assert missing.returncode == 2 and "No campaign is called “Ostia”" in missing.stderr

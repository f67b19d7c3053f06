import hashlib
import json
import os
import pty
import random
import sys
import threading
import zipfile

import httpx
import psycopg
import pytest
from django.db import connection

from sictransit.launcher import archive, schema
from sictransit.launcher.backups import Backups
from sictransit.launcher.console import Problem
from tests.factories import CampaignFactory, CharacterFactory, UserFactory
from tests.launcher.helpers import (
    NAMES,
    abandon,
    campaigns,
    copy_checkout,
    manage,
    private_url,
    query,
    refusal,
    rename_campaign,
    succeed,
)
from tests.servers import Server

AWKWARD = "Tab\there \\. \\N 'Ly\u015bia' \U0001f987"


def rewrite(source, target, change):
    """Copy a backup with sound checksums, after `change(manifest, members)`."""
    with zipfile.ZipFile(source) as backup:
        members = {name: backup.read(name) for name in backup.namelist()}
    manifest = json.loads(members.pop(archive.MANIFEST))
    change(manifest, members)
    for table in manifest["tables"]:
        table["sha256"] = hashlib.sha256(members[f"tables/{table['name']}.tsv"]).hexdigest()
    with zipfile.ZipFile(target, "w") as backup:
        for name, content in (members | {archive.MANIFEST: json.dumps(manifest)}).items():
            backup.writestr(name, content)
    return target


def orphan_the_sheets(manifest, members):
    members["tables/campaign_campaign.tsv"] = b""


ADD_PORTRAIT = f"""
    INSERT INTO campaign_portrait (character_id, disguise, key, image)
    SELECT min(id), '', 'k', decode('{bytes(range(256)).hex()}', 'hex') FROM campaign_character
"""


def test_a_backup_made_during_play_restores_whole_on_every_kind_of_postgresql(
    played, tmp_path, packaged, empty_database
):
    first, second, third = (tmp_path / f"{n}.zip" for n in range(3))
    with Server(home=played) as server:
        rename_campaign(private_url(played), AWKWARD)
        query(private_url(played), ADD_PORTRAIT)
        succeed("backup", first, home=played)
        assert httpx.get(f"{server.url}/healthz").status_code == 200
        assert "A game is running" in refusal(manage("restore", first, "--yes", home=played))

    succeed("restore", first, home=tmp_path / "empty", env=packaged)
    succeed("backup", second, home=tmp_path / "empty", env=packaged)
    hosted = {"home": tmp_path / "hosted", "env": {"DATABASE_URL": empty_database}}
    query(empty_database, "CREATE TABLE forum_posts AS SELECT 'not ours' AS post")
    succeed("restore", second, **hosted)
    succeed("backup", third, **hosted)

    def rows(path):
        with zipfile.ZipFile(path) as backup:
            tables = [name for name in backup.namelist() if name != archive.MANIFEST]
            return {name: sorted(backup.read(name).splitlines()) for name in tables}

    assert rows(first) == rows(second) == rows(third)
    assert query(empty_database, NAMES)[0] == AWKWARD
    assert query(empty_database, "SELECT image FROM campaign_portrait WHERE key = 'k'") == [bytes(range(256))]
    assert query(empty_database, "SELECT post FROM forum_posts") == ["not ours"]
    newest = "SELECT nextval('campaign_character_id_seq') > max(id) FROM campaign_character"
    assert query(empty_database, newest) == [True]


def test_restoring_over_data_asks_first_and_saves_it(played, sample_backup):
    succeed("shell", "-c", "Campaign.objects.update(name='Tonight')", home=played)
    assert "--yes" in refusal(manage("restore", sample_backup, home=played))

    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"no\n")
    assert manage("restore", sample_backup, home=played, stdin=terminal).returncode == 1
    assert not Backups(played / "backups").of("before-restore")
    os.write(keyboard, b"yes\n")
    succeed("restore", sample_backup, home=played, stdin=terminal)
    os.close(keyboard)
    os.close(terminal)
    assert "Roma Nocturna" in campaigns(played)

    [saved] = Backups(played / "backups").of("before-restore")
    succeed("restore", saved, "--yes", home=played)
    assert set(campaigns(played)) == {"Tonight"}


def test_restore_is_refused_while_a_server_uses_the_database(home, empty_database, sample_backup):
    with psycopg.connect(empty_database):
        result = manage("restore", sample_backup, home=home, env={"DATABASE_URL": empty_database})
    assert "Stop every server" in refusal(result)


def test_a_flipped_bit_or_a_cut_is_refused_unless_it_harms_nothing(sample_backup, tmp_path):
    sound, whole, dice = archive.verify(sample_backup), sample_backup.read_bytes(), random.Random(6)
    path, refused = tmp_path / "worn.zip", 0
    for attempt in range(600):
        worn, at = bytearray(whole), dice.randrange(len(whole))
        worn[at] ^= 1 << dice.randrange(8)
        path.write_bytes(worn if attempt % 10 else whole[:at])
        try:
            assert archive.verify(path) == sound
        except Problem as problem:
            assert "damaged" in str(problem)
            refused += 1
    assert refused > 400


def test_a_damaged_backup_is_refused_before_any_database_is_touched(home, sample_backup, tmp_path):
    cut = tmp_path / "cut.zip"
    cut.write_bytes(sample_backup.read_bytes()[:-200])
    assert "is damaged" in refusal(manage("restore", cut, "--yes", home=home))
    assert "There is no file" in refusal(manage("restore", tmp_path / "absent.zip", home=home))
    assert not home.exists()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (orphan_the_sheets, "could not be restored"),
        (lambda manifest, members: members.update({"tables/auth_user.tsv": b"x\n"}), "could not be restored"),
        (lambda manifest, members: manifest["tables"].pop(), "is damaged"),
        (lambda manifest, members: manifest.update(tables=[], migrations=[]), "is damaged"),
        (lambda manifest, members: manifest["migrations"].append(["combat", "9999_later"]), "newer"),
        (lambda manifest, members: manifest.update(format=99), "newer"),
    ],
)
def test_a_backup_that_fails_part_way_leaves_the_old_data(
    transactional_db, database_url, sample_backup, tmp_path, change, words
):
    CampaignFactory(name="Tonight")
    with pytest.raises(Problem, match=words):
        schema.load(rewrite(sample_backup, tmp_path / "bad.zip", change))
    assert query(database_url, NAMES) == ["Tonight"]


def test_a_failed_restore_puts_an_unreadable_database_back(played, sample_backup, tmp_path):
    (played / "database/data/PG_VERSION").write_text("12\n")
    (played / "backups/complete").write_text("")
    bad = rewrite(sample_backup, tmp_path / "bad.zip", orphan_the_sheets)
    assert manage("restore", bad, "--yes", home=played).returncode == 2
    assert (played / "database/data/PG_VERSION").read_text() == "12\n"


def test_a_backup_holds_every_table(transactional_db, database_url, tmp_path):
    saved = {table.name for table in archive.write(database_url, tmp_path / "all.zip").tables}
    assert saved == set(connection.introspection.table_names()) - {"django_migrations", "site_secret"}


def test_a_backup_is_one_instant_though_play_goes_on(transactional_db, database_url, tmp_path):
    UserFactory()

    def play_on():
        CharacterFactory(name="Latecomer")
        connection.close()

    player = threading.Thread(target=play_on)

    def between_rows(done):
        if player.ident is None:
            player.start()
            player.join()

    archive.write(database_url, tmp_path / "instant.zip", between_rows)
    assert query(database_url, "SELECT name FROM campaign_character") == ["Latecomer"]
    with zipfile.ZipFile(tmp_path / "instant.zip") as backup:
        assert backup.read("tables/campaign_character.tsv") == b""


def test_an_abandoned_backup_leaves_the_last_one_as_it_was(transactional_db, database_url, tmp_path):
    (tmp_path / "last.zip").write_bytes(b"last")
    with pytest.raises(archive.Abandoned):
        archive.write(database_url, tmp_path / "last.zip", abandon)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"last"]


def test_backup_refuses_to_overwrite_another_file_or_to_save_nothing(home, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "is not a backup" in refusal(manage("backup", tmp_path / "notes.txt", home=home))
    assert "is a folder" in refusal(manage("backup", tmp_path, home=home))
    assert "There is no folder" in refusal(manage("backup", tmp_path / "no/b.zip", home=home))
    assert "no data" in refusal(manage("backup", tmp_path / "b.zip", home=home))


def test_rotation_keeps_the_last_ten_and_one_a_month_for_a_year(transactional_db, database_url, tmp_path):
    old = [
        f"{2000 + m // 12}{m % 12 + 1:02}{day}T120000.000Z-exit.zip" for m in range(24) for day in (10, 20)
    ]
    others = ["mine-exit.zip", "19990101T120000.000Z-before-restore.zip"]
    for name in old + others:
        (tmp_path / name).touch()
    backups = Backups(tmp_path)
    backups.take(database_url, "exit")
    unchanged = backups.take(database_url, "exit")
    expected = {*others, unchanged.name, *old[-9:], *old[1::2][-11:]}
    assert {path.name for path in tmp_path.iterdir()} == expected


def test_a_later_release_backs_up_before_migrating_and_restores_an_old_backup(
    played, sample_backup, tmp_path
):
    checkout = copy_checkout(tmp_path / "later")
    last = max(checkout.glob("campaign/migrations/0*.py")).stem
    (checkout / "campaign/migrations/9999_later.py").write_text(f"""
from django.db import migrations
class Migration(migrations.Migration):
    dependencies = [("campaign", "{last}")]
    operations = [
        migrations.RunSQL("ALTER TABLE campaign_campaign ADD motto text DEFAULT 'sic transit'"),
        migrations.RunSQL("UPDATE campaign_campaign SET name = upper(name)"),
    ]
""")
    later = {"program": [sys.executable, checkout / "manage.py"]}
    assert "ROMA NOCTURNA" in campaigns(played, **later)
    [before] = Backups(played / "backups").of("before-migration")
    with zipfile.ZipFile(before) as backup:
        assert b"Roma Nocturna" in backup.read("tables/campaign_campaign.tsv")
    assert "newer Sic Transit" in refusal(manage("shell", "-c", "pass", home=played))

    succeed("restore", sample_backup, home=tmp_path / "empty", **later)
    assert "ROMA NOCTURNA" in campaigns(tmp_path / "empty", **later)

"""When things break: a damaged table, a full disk, a home that moves, a server that goes deaf."""

import errno
import logging
import os
import shutil
import signal
import subprocess
import zipfile
from contextlib import suppress
from datetime import UTC, datetime

import httpx
import psycopg
import pytest
from django.db import OperationalError
from django.test import Client

from campaign.services import database_health
from sictransit import cli, manual
from sictransit.launcher import archive
from sictransit.launcher.auto_backup import AutoBackup
from sictransit.launcher.backups import Backups
from sictransit.launcher.cluster import Cluster
from sictransit.launcher.database import Database
from sictransit.launcher.private import PrivatePostgres
from sictransit.logs import KnownCauses
from tests.factories import UserFactory
from tests.launcher.helpers import (
    NAMES,
    abandon,
    campaigns,
    eventually,
    manage,
    private_url,
    query,
    refusal,
    rename_campaign,
    succeed,
)
from tests.servers import Server

REAL_SETTINGS = {"DJANGO_SETTINGS_MODULE": "sictransit.settings"}
PLAY = ["play", "--no-browser", "--host", "127.0.0.1", "--port", 0]


def burn_a_page(home, table):
    private = PrivatePostgres(home)
    [file] = query(private.join(), "SELECT pg_relation_filepath(%s)", table)
    private.leave()
    with (home / "database/data" / file).open("r+b") as pages:
        pages.seek(4000)
        pages.write(b"burned" * 100)


def test_restore_sets_a_damaged_table_aside_and_the_error_page_points_there(played, sample_backup):
    burn_a_page(played, "campaign_character")
    with Server(home=played) as server:
        page = httpx.get(server.storyteller_link, follow_redirects=True)
        assert page.status_code == 500 and "database is damaged" in page.text
        assert "/manual/backups/#restoring" in page.text and "safe" not in page.text
        server.stop()
        assert "Traceback" not in server.output
        assert f'restore "{played / "backups" / sample_backup.name}" (it lacks' in server.output
    assert "--yes" in refusal(manage("restore", sample_backup, home=played))
    assert "The old files are kept" in succeed("restore", sample_backup, "--yes", home=played).stderr
    assert "Roma Nocturna" in campaigns(played)
    assert len(list(played.glob("database-until-*"))) == 1


def test_on_database_url_the_damaged_tables_are_kept_in_a_schema(played, sample_backup, tmp_path):
    burn_a_page(played, "equipment_item")
    assert "(it lacks" in refusal(manage("shell", "-v0", "-c", "list(Item.objects.all())", home=played))
    private = PrivatePostgres(played)
    url = private.join()
    result = succeed("restore", sample_backup, "--yes", home=tmp_path / "host", env={"DATABASE_URL": url})
    [kept] = query(url, "SELECT nspname FROM pg_namespace WHERE nspname LIKE 'damaged%'")
    assert kept in result.stderr
    assert query(url, f"SELECT name FROM {kept}.campaign_campaign ORDER BY id") == query(url, NAMES)
    assert "Gladius" in query(url, "SELECT name FROM equipment_item")
    private.leave()


def test_a_home_moved_during_play_stops_the_game_and_its_database_and_leaves_nothing_behind(played):
    with Server(home=played) as server:
        postgres = server.postgres()
        moved = played.rename(played.with_name("elsewhere"))
        try:
            assert server.process.wait(30) == 1
            assert "was moved or deleted during play" in server.output and "Traceback" not in server.output
            assert not played.exists()
            assert not postgres.is_running() or postgres.status() == "zombie"
            assert "Roma Nocturna" in campaigns(moved)
        finally:
            Cluster(moved).stop()
            shutil.rmtree(moved)


def test_a_server_that_loses_its_listener_stops_and_says_so(played):
    with Server(home=played, env={"DJANGO_SETTINGS_MODULE": "tests.launcher.endless"}) as server:
        with suppress(httpx.TransportError):
            httpx.get(f"{server.url}/deaf")
        assert server.process.wait(20) == 1
        assert "stopped taking connections" in server.output
        assert server.postgres() is None


@pytest.fixture
def small_disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=160m", "tmpfs", folder]).returncode:
        pytest.skip("Only root can make a small disk to fill.")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def fill(small_disk):
    assert os.path.ismount(small_disk)
    (small_disk / "filler").write_bytes(bytes(shutil.disk_usage(small_disk).free))


def test_a_full_disk_is_named_at_the_start_and_in_play_and_play_goes_on_with_room(small_disk, first_night):
    home = shutil.copytree(first_night, small_disk / "home")
    fill(small_disk)
    for command in (PLAY, ["shell", "-c", "pass"], ["restore", Backups(home / "backups").of()[0], "--yes"]):
        assert f"The disk that holds {home} is full" in refusal(manage(*command, home=home))
    assert not list(home.glob("database-until-*"))
    (small_disk / "filler").unlink()

    with Server(home=home) as server, httpx.Client(base_url=server.url, follow_redirects=True) as browser:
        browser.get(server.storyteller_link)
        browser.get("/campaigns/new/")
        browser.headers["X-CSRFToken"] = browser.cookies["csrftoken"]
        fill(small_disk)
        unwell = browser.get("/healthz")
        assert unwell.status_code == 503 and "disk" in unwell.text
        page = browser.post("/fights/1/start/")
        assert page.status_code >= 500 and "disk of the computer that runs the game is full" in page.text
        eventually(lambda: f"The disk that holds {home} is full" in server.output)
        (small_disk / "filler").unlink()
        eventually(lambda: browser.get("/healthz").status_code == 200)
        assert browser.post("/fights/1/start/").status_code == 200
        assert "Traceback" not in server.output


def disk_full():
    error = OperationalError("could not extend file")
    error.__cause__ = psycopg.errors.DiskFull("could not extend file")
    return error


def test_another_machines_full_disk_is_named_and_health_fails_until_a_write_succeeds(db, monkeypatch):
    def fail():
        raise disk_full()

    client = Client(raise_request_exception=False)
    monkeypatch.setattr(manual, "pages", fail)
    assert database_health.DISK_FULL in client.get("/manual/").text
    with monkeypatch.context() as still_full:
        still_full.setattr(database_health, "_try_writing", fail)
        assert client.get("/healthz").status_code == 503
    assert client.get("/healthz").status_code == 200


def test_the_terminal_hears_of_a_full_disk_once_and_of_other_faults_in_full(db):
    def record(error):
        return logging.makeLogRecord({"msg": "Internal Server Error", "exc_info": (type(error), error, None)})

    plain, records = KnownCauses(), [record(disk_full()), record(disk_full()), record(KeyError())]
    assert [plain.filter(each) for each in records] == [True, False, True]
    assert database_health.DISK_FULL in records[0].getMessage() and not records[0].exc_info
    assert records[2].exc_info
    assert database_health.trouble() is None


def test_any_command_names_a_full_disk_though_the_error_names_no_file():
    assert "is full" in cli.in_words(OSError(errno.ENOSPC, "No space left on device"))
    assert "is full" in cli.in_words(disk_full())
    assert cli.in_words(KeyError()) is None


def test_closing_a_fight_makes_a_backup_and_an_exit_with_nothing_new_counts_it_as_complete(played):
    with Server(home=played, env=REAL_SETTINGS) as server:
        backups = Backups(played / "backups")
        query(private_url(played), "UPDATE combat_encounter SET status = 'closed', closed_at = now()")
        [backup] = eventually(lambda: backups.of("fight"))
        assert archive.verify(backup)
        server.stop()
        assert backups.complete() == backups.of()[-1]


def test_a_backup_that_nothing_has_followed_needs_no_time_at_exit(home):
    home.mkdir()
    private = PrivatePostgres(home)  # A server of its own, since any write on it counts.
    database = Database(private.join(), Backups(home / "backups"), private)
    query(database.url, "CREATE TABLE combat_step AS SELECT 1 AS id")
    after_the_fight = database.save("fight")
    assert database.save("exit", abandon) == after_the_fight
    query(database.url, "INSERT INTO combat_step VALUES (2)")
    assert database.save("exit", abandon) is None
    private.leave()


@pytest.mark.parametrize("again", [False, True])
def test_a_slow_backup_at_exit_is_finished_unless_ctrl_c_is_pressed_again(played, again):
    with Server(home=played) as server, psycopg.connect(private_url(played)) as db:
        rename_campaign(private_url(played), "The last night")
        backups = Backups(played / "backups")
        before = backups.of()
        db.execute("LOCK TABLE equipment_item")
        server.process.send_signal(signal.SIGINT)
        eventually(lambda: "Saving a backup" in server.output)
        if again:
            server.process.send_signal(signal.SIGINT)
            eventually(lambda: "No backup was saved" in server.output)
        db.close()
        assert server.process.wait(60) == 0
    if again:
        assert backups.of() == before and backups.overdue()
    else:
        with zipfile.ZipFile(backups.complete()) as backup:
            assert b"The last night" in backup.read("tables/campaign_campaign.tsv")


def test_a_backups_progress_only_rises(transactional_db, database_url, tmp_path):
    UserFactory().owned_campaigns.create(name="Roma")
    shares = []
    archive.write(database_url, tmp_path / "backup.zip", shares.append)
    assert shares == sorted(shares) and 0 <= shares[0] < shares[-1] <= 1


def test_a_busy_host_backs_up_at_its_own_pace_and_misses_no_fight(transactional_db, database_url, tmp_path):
    campaign = UserFactory().owned_campaigns.create(name="Roma")
    backups = Backups(tmp_path)
    auto_backup = AutoBackup(Database(database_url, backups), minutes_apart=60)
    auto_backup.look()
    assert backups.of() == []
    for name in ("First", "Second"):
        fight = campaign.encounters.create(name=name, closed_at=datetime.now(UTC))
        fight.steps.create(number=1, parent=0, action=1)
        auto_backup.look()
    assert len(backups.of("fight")) == 1
    auto_backup.next_backup = 0
    auto_backup.look()
    assert len(backups.of("fight")) == 2
    assert backups.play_note.read_text("utf-8").endswith("in “Second”")


def test_advice_to_restore_says_what_the_backup_lacks(tmp_path):
    backups = Backups(tmp_path)
    assert backups.way_back().endswith("restore FILE")
    (newest := tmp_path / "20250301T210000.000Z-fight.zip").touch()
    backups.note_play(datetime(2025, 3, 1, 20, 59, tzinfo=UTC), "Ambush")
    assert backups.way_back().endswith(
        f'"{newest}" (it lacks whatever has changed since 2025-03-01 21:00 UTC)'
    )
    backups.note_play(datetime(2025, 3, 1, 23, 40, tzinfo=UTC), "The Crypt")
    assert "play went on until 2025-03-01 23:40 UTC, in “The Crypt”" in backups.way_back()
    backups.mark(newest)
    assert "lacks nothing" in backups.way_back()

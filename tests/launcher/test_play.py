import os
import shutil
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from tests.launcher.helpers import (
    NAMES,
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

PLAY = ["play", "--no-browser", "--host", "127.0.0.1", "--port"]


def test_the_link_signs_the_storyteller_in_and_outlasts_a_restart(played):
    with Server(home=played, samples=True) as server, httpx.Client(follow_redirects=True) as browser:
        link = server.storyteller_link
        assert "Ambush on the Appian Way" in browser.get(link).text
        assert f"Phones:      {server.url}/" in server.output
        assert browser.get(f"{server.url}/static/css/base.css").status_code == 200
        assert "DEBUG" not in browser.get(f"{server.url}/no/such/page").text
        assert browser.get(f"{server.url}/healthz", headers={"Host": "elsewhere.test"}).status_code == 400

        server.restart()
        assert server.storyteller_link == link
        assert "Ambush on the Appian Way" in browser.get(server.url).text
        assert query(private_url(played), NAMES).count("Roma Nocturna") == 1


def test_the_browser_is_opened_on_the_storytellers_link(played, tmp_path):
    browser = tmp_path / "browser.py"
    browser.write_text("import sys; print('Opened', sys.argv[1])")
    server = Server(home=played, env={"BROWSER": f'"{sys.executable}" "{browser}" %s'})
    server.arguments.remove("--no-browser")
    with server:
        eventually(lambda: f"Opened {server.storyteller_link}" in server.output)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_everything_though_requests_never_end(played, how):
    with Server(home=played, env={"DJANGO_SETTINGS_MODULE": "tests.launcher.endless"}) as server:
        before = set(played.glob("backups/*.zip"))
        with (
            socket.create_connection(("127.0.0.1", server.port)) as stuck,
            httpx.stream("GET", f"{server.url}/stream") as stream,
        ):
            stuck.sendall(b"GET /stuck HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            lines = stream.iter_lines()
            assert next(lines) == "open"
            os.killpg(server.process.pid, how)  # A terminal signals the whole group.
            assert next(lines) == "told to end"
            assert server.process.wait(20) == 0
        assert server.postgres() is None
        assert "Traceback" not in server.output
        assert set(played.glob("backups/*.zip")) - before


def test_an_interrupted_first_run_leaves_nothing_running_and_the_next_one_works(home):
    server = Server(home=home)
    server.launch()
    eventually(lambda: "Making a private database" in server.output)
    assert server.stop(signal.SIGINT) == 130
    assert "Traceback" not in server.output
    assert server.postgres() is None
    with server:
        assert query(private_url(home), NAMES) == []


def test_after_kill_9_the_next_play_adopts_the_database_and_makes_the_missed_backup(played):
    with Server(home=played) as server:
        postgres, before = server.postgres(), set(played.glob("backups/*.zip"))
        rename_campaign(private_url(played), "Survivor")
        server.kill()
        server.start()
        assert server.postgres() == postgres
        assert "Survivor" in query(private_url(played), NAMES)
        eventually(lambda: set(played.glob("backups/*.zip")) - before)
        server.stop()
        assert server.postgres() is None


def test_play_brings_a_killed_database_back_and_no_request_meets_a_dead_connection(played):
    with Server(home=played) as server, httpx.Client(timeout=30) as browser:
        url = private_url(played)
        rename_campaign(url, "Survivor")
        with ThreadPoolExecutor(24) as crowd:  # Fills the pool.
            list(crowd.map(browser.get, [f"{server.url}/healthz"] * 200))
        killed = server.postgres()
        killed.kill()
        eventually(lambda: server.postgres() not in (None, killed))
        eventually(lambda: "ready" in (played / "database/data/postmaster.pid").read_text())
        assert browser.get(f"{server.url}/healthz").status_code == 200
        assert "Survivor" in query(url, NAMES)


def test_other_commands_share_a_running_games_database_and_leave_it_running(played):
    with Server(home=played) as server:
        postgres = server.postgres()
        assert "Roma Nocturna" in campaigns(played)
        line = refusal(manage(*PLAY, 0, home=played))
        assert "already running" in line
        assert server.storyteller_link in line
        assert server.postgres() == postgres
        assert httpx.get(f"{server.url}/healthz").status_code == 200


def test_a_pid_file_that_names_another_process_is_not_believed(played, tmp_path):
    with Server(home=played) as server:
        postgres = server.postgres()
        copy = shutil.copytree(played, tmp_path / "copy")
        succeed("shell", "-c", "Campaign.objects.update(name='Copied')", home=copy)
        assert server.postgres() == postgres
        assert postgres.status() != psutil.STATUS_ZOMBIE
        assert "Copied" not in query(private_url(played), NAMES)
        shutil.rmtree(copy)


def test_a_busy_port_gets_one_line_before_any_database_is_made(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = refusal(manage(*PLAY, port, home=home))
    assert line == f"Port {port} is busy. Close what is using it, or add --port {port + 1}"
    assert not (home / "database").exists()


def test_a_database_that_cannot_start_gets_one_line_and_restore_keeps_its_files(played, sample_backup):
    (played / "database/data/global/pg_control").write_bytes(b"burned")
    line = refusal(manage(*PLAY, 0, home=played))
    assert "The database cannot start" in line
    assert f'restore "{played / "backups" / sample_backup.name}"' in line

    assert "--yes" in refusal(manage("restore", sample_backup, home=played))
    succeed("restore", sample_backup, "--yes", home=played)
    assert "Roma Nocturna" in campaigns(played)
    [kept] = played.glob("database-until-*/data/global/pg_control")
    assert kept.read_bytes() == b"burned"


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"DATABASE_URL": "sqlite:///db"}, "must look like postgresql://"),
        ({"DATABASE_URL": "postgresql://me:hunter2@[oops/db"}, "cannot be read"),
        ({"SICTRANSIT_POSTGRES": "no/such/folder"}, "the folder that holds initdb"),
    ],
)
def test_a_wrong_setting_gets_one_line(home, settings, words):
    line = refusal(manage(*PLAY, 0, home=home, env=settings))
    assert words in line
    assert "hunter2" not in line


def test_a_database_url_that_does_not_answer_gets_one_line(home):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgresql://me:hunter2@127.0.0.1:{deaf.getsockname()[1]}/db"
        line = refusal(manage(*PLAY, 0, home=home, env={"DATABASE_URL": url}))
    assert "Cannot reach DATABASE_URL" in line
    assert "hunter2" not in line


def test_a_home_that_is_a_file_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert "Set SICTRANSIT_HOME" in refusal(manage(*PLAY, 0, home=tmp_path / "file"))

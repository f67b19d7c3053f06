import json
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.db import connection

from benchmarks import kills
from benchmarks.devices import act, browser, within
from sictransit.launcher.private import PrivatePostgres
from tests.servers import Server

pytestmark = pytest.mark.slow


def test_nothing_is_lost_or_doubled_through_kills_of_the_app_and_of_postgresql(capsys):
    status = kills.main(["--kills", "5", "--seed", "7", "--json"])
    printed = capsys.readouterr()
    report = json.loads(printed.out)
    assert {name: report[name] for name in kills.FAULTS} == dict.fromkeys(kills.FAULTS, 0), printed.err
    assert report["victims"].keys() == set(kills.VICTIMS)
    assert report["resent"] > 0
    assert status == 0


def test_screens_get_what_happened_while_the_listeners_connection_was_down(table):
    screens = [table.watch(who, on) for on, who in enumerate(["storyteller", "table", table.seats[0]])]
    listeners = "FROM pg_stat_activity WHERE datname = current_database() AND application_name = %s"
    with connection.cursor() as cursor:

        def count(what="*"):
            cursor.execute(f"SELECT count({what}) {listeners}", ["sictransit listener"])
            return cursor.fetchone()[0]

        for text in ("Nobody was listening.", "Nor this time."):
            assert within(15, lambda: count() >= 2)
            assert count("pg_terminate_backend(pid, 5000)") >= 2
            act(table.tabs[0], {"do": "note", "text": text})
            assert within(15, lambda text=text: all(text in screen.html for screen in screens))
    assert [screen.streams_opened for screen in screens] == [1, 1, 1]


@pytest.fixture
def own_postgres(tmp_path):
    private = PrivatePostgres(tmp_path)
    try:
        private.join()
        yield private
    finally:
        private.leave()


def test_a_long_outage_is_answered_plainly_and_ends_when_postgresql_is_back(own_postgres):
    with Server(own_postgres.cluster.url(), hosted=True) as server, browser(server.url) as client:
        own_postgres.cluster.stop()
        with ThreadPoolExecutor(3) as pool:
            answers = list(pool.map(client.get, ["/healthz", "/table/any/screen/", "/table/any/stream/"]))
        assert {(each.status_code, each.text.strip()) for each in answers} == {
            (503, "The database does not answer.")
        }
        # Left alone, the pool would by now be pausing for 16 seconds between tries.
        time.sleep(7)
        own_postgres.start()
        assert client.get("/healthz", timeout=httpx.Timeout(5)).status_code == 200
        assert "Traceback" not in server.output

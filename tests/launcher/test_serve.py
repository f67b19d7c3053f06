import re
import signal
import time
from contextlib import ExitStack

import httpx
import psutil
import pytest

from sictransit.launcher.web import HUNG_SECONDS
from tests.launcher.helpers import eventually, manage, query, refusal
from tests.servers import ROOT, Server


def workers(server):
    found = set()
    for child in psutil.Process(server.process.pid).children():
        try:
            if "--multiprocessing-fork" in child.cmdline():
                found.add(child)
        except psutil.NoSuchProcess:
            continue
    return found


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_serve_needs_a_database_url(home):
    assert "needs DATABASE_URL" in refusal(manage("serve", home=home))


@pytest.mark.slow
def test_machines_that_start_at_once_migrate_once_share_a_key_and_have_no_laptop_link(empty_database):
    leftover = {"SICTRANSIT_STORYTELLER_KEY": "left-over"}
    servers = [Server(empty_database, hosted=True, env=leftover) for _ in range(2)]
    with ExitStack() as stack:
        for server in servers:
            stack.callback(server.close)
            server.launch()
        for server in servers:
            server.start()
            assert httpx.get(f"{server.url}/enter/left-over/").status_code == 404
        assert sum("Setting up the database" in server.output for server in servers) == 1
    assert len(query(empty_database, "SELECT key FROM site_secret")) == 1


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_dead_worker_is_replaced_and_no_worker_outlives_the_server(start_server, how):
    server = start_server(hosted=True, workers=2, env={"DJANGO_SETTINGS_MODULE": "tests.launcher.endless"})
    first, _ = workers(server)
    first.kill()
    eventually(lambda: len(workers(server) - {first}) == 2)
    staff = workers(server)
    with httpx.stream("GET", f"{server.url}/stream", timeout=30) as stream:
        lines = stream.iter_lines()
        assert next(lines) == "open"
        assert server.stop(how) == (0 if how == signal.SIGTERM else -how)
        assert next(lines) == "told to end"
        eventually(lambda: all(map(gone, staff)))


def test_a_worker_that_dies_owing_the_supervisor_an_answer_is_replaced_at_once(start_server):
    server = start_server(hosted=True, workers=2)
    first, _ = workers(server)
    first.suspend()
    time.sleep(1.5)  # The supervisor asks after each worker twice a second.
    first.kill()
    eventually(lambda: len(workers(server) - {first}) == 2, seconds=HUNG_SECONDS / 2)


def test_the_containers_health_check_passes_on_a_server_and_fails_without_one(start_server, home):
    [check] = {
        re.search(r'"-c", "(.+)"\]', (ROOT / name).read_text())[1]
        for name in ("Dockerfile", "docker-compose.yml")
    }
    server = start_server(hosted=True, env={"SICTRANSIT_TLS": "1", "SICTRANSIT_HOSTS": "tables.example.org"})
    python = {"home": home, "program": [server.program[0], "-c", check.replace("8000", str(server.port))]}
    assert manage(**python).returncode == 0
    server.stop()
    assert manage(**python).returncode == 1

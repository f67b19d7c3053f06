import os
import re
import shutil
import sys
import tomllib

import pytest

from benchmarks.cli import BENCHMARKS
from sictransit.launcher import network
from sictransit.launcher.console import Problem
from sictransit.launcher.scratch import scratch_database
from tests.launcher.helpers import manage, query, refusal, succeed
from tests.servers import ROOT


@pytest.mark.parametrize(
    "command", ["--help", "check", "makemigrations --check --dry-run", "migrate --help", "help play"]
)
def test_a_command_that_needs_no_database_makes_no_home(home, command):
    assert succeed(*command.split(), home=home).stdout
    assert not home.exists()


@pytest.mark.slow
@pytest.mark.parametrize("name", BENCHMARKS)
def test_each_benchmark_starts_with_no_settings(home, name):
    assert f"bench {name}" in succeed("bench", name, "--help", home=home).stdout


def test_an_unknown_command_is_answered_with_the_nearest(home):
    assert refusal(manage("paly", home=home)) == "There is no command 'paly'. Did you mean `play`?"
    assert not home.exists()


def test_a_django_command_starts_the_database_and_stops_it_and_any_console_will_do(played):
    shown = succeed(
        "shell", "-v0", "-c", "print('Ly\\u015bia')", home=played, env={"PYTHONIOENCODING": "ascii"}
    )
    assert shown.stdout == "Ly\\u015bia\n"
    assert not (played / "database/data/postmaster.pid").exists()


@pytest.mark.parametrize("arguments", ["play --port 70000", "play --port x", "serve --workers 0"])
def test_a_bad_flag_is_refused(home, arguments):
    result = manage(*arguments.split(), home=home)
    assert result.returncode == 2
    assert "number" in result.stderr


def test_phones_are_sent_to_the_wifi_before_a_cable_a_container_or_a_vpn():
    found = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("vEthernet (WSL)", "172.20.0.1"),
        ("eth1", "169.254.3.4"),
        ("eth0", "10.0.0.5"),
        ("wlp3s0", "192.168.1.20"),
    ]
    assert network.lan_addresses(found)[:2] == ["192.168.1.20", "10.0.0.5"]
    assert "127.0.0.1" not in network.lan_addresses(found)


def test_by_default_phones_get_the_lan_address_and_it_follows_the_network(monkeypatch, settings, capsys):
    from sictransit.commands.play import Addresses, parse

    settings.ALLOWED_HOSTS, settings.PUBLIC_URL, settings.OTHER_URLS = [], "", []
    monkeypatch.delenv("SICTRANSIT_PUBLIC_URL", raising=False)
    monkeypatch.setattr(network, "interfaces", lambda: [("wlan0", "192.168.1.20")])
    addresses = Addresses(parse([]).host, 8000)
    assert addresses.urls == ["http://192.168.1.20:8000"]
    assert "192.168.1.20" in addresses.hosts

    monkeypatch.setattr(network, "interfaces", lambda: [("wlan0", "10.1.1.7"), ("eth0", "10.2.0.4")])
    addresses.follow()
    assert settings.PUBLIC_URL == "http://10.1.1.7:8000"
    assert settings.OTHER_URLS == ["http://10.2.0.4:8000"]
    assert "10.1.1.7" in settings.ALLOWED_HOSTS
    assert "http://10.1.1.7:8000" in capsys.readouterr().out


def test_a_host_that_is_no_address_is_refused():
    with pytest.raises(Problem, match="not an address of this computer"):
        network.listen("bad\0host", 0)


@pytest.mark.slow
def test_a_scratch_database_is_durable_and_is_dropped_afterwards(monkeypatch, postgres_url):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    with scratch_database() as own:
        assert query(own, "SHOW fsync") == query(own, "SHOW synchronous_commit") == ["on"]
        assert query(own, "SELECT upper('é')") == ["É"]
        monkeypatch.setenv("DATABASE_URL", own)
        with scratch_database() as beside:
            [name] = query(beside, "SELECT current_database()")
        assert name not in query(own, "SELECT datname FROM pg_database")


@pytest.mark.parametrize(("ci", "status", "words"), [("", 0, "1 skipped"), ("true", 1, "a skip fails")])
def test_with_no_chromium_the_tests_say_how_to_get_it_and_ci_fails(home, postgres_url, ci, status, words):
    settings = {"CI": ci, "SICTRANSIT_CHROMIUM": "no-such-browser", "DATABASE_URL": postgres_url}
    result = manage("test", "tests/browser/test_screens.py", "-k", "axe", home=home, env=settings)
    assert result.returncode == status
    assert words in result.stdout
    assert "apt install chromium" in result.stdout


def test_the_quick_tests_hold_a_whole_fight_in_a_browser_and_no_kills(home, postgres_url):
    listed = manage("test", "--collect-only", "-q", home=home, env={"DATABASE_URL": postgres_url}).stdout
    assert "tests/browser/test_game_night.py::test_two_rounds_of_gloria_mundi" in listed
    assert "tests/live/test_recovery.py" not in listed


@pytest.mark.parametrize(("pins", "extras"), [("base", []), ("test", ["test"]), ("lint", ["test", "lint"])])
def test_the_pins_hold_every_dependency_and_name_no_host(pins, extras):
    from packaging.requirements import Requirement

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    text = (ROOT / "requirements" / f"{pins}.txt").read_text()
    pinned = dict(re.findall(r"^([\w-]+)==(\S+)", text, re.MULTILINE))
    wanted = project["dependencies"] + [
        r for extra in extras for r in project["optional-dependencies"][extra]
    ]
    for requirement in map(Requirement, wanted):
        assert pinned[requirement.name] in requirement.specifier, "Run requirements/update."
    assert "://" not in text


def test_the_command_line_loads_no_django_until_a_command_wants_it(home):
    code = "import sys, sictransit.cli; print({'django', 'psycopg'} & set(sys.modules))"
    assert succeed("-c", code, home=home, program=[sys.executable], cwd=ROOT).stdout == "set()\n"


@pytest.mark.parametrize("typed", ["python3 manage.py", "python ./manage.py", "python3 -m sictransit"])
def test_a_command_is_printed_as_it_was_typed(home, typed):
    if not shutil.which(typed.split()[0], path=(folder := os.path.dirname(sys.executable))):
        pytest.skip("This Python has no such name.")
    usage = succeed("--help", home=home, program=typed.split(), cwd=ROOT, env={"PATH": folder}).stdout
    assert usage.startswith(f"usage: {typed} COMMAND")

import os
import shutil
import subprocess
import time

import psycopg

from sictransit.launcher.archive import Abandoned
from sictransit.launcher.cluster import Cluster
from tests.servers import MANAGE, ROOT, clean_environment

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
# The tests' own choice of PostgreSQL must not leak into tests of that choice.
ANY_POSTGRES = {"SICTRANSIT_POSTGRES": ""}
NAMES = "SELECT name FROM campaign_campaign ORDER BY id"


def manage(*arguments, home, program=MANAGE, env=None, **options):
    return subprocess.run(
        [*program, *map(str, arguments)],
        env=clean_environment(SICTRANSIT_HOME=home, **env or {}),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=300,
        **{"stdin": subprocess.DEVNULL} | options,
    )


def succeed(*arguments, **options):
    result = manage(*arguments, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


def abandon(done):
    raise Abandoned


def refusal(result):
    """The one line that a refused command printed."""
    assert result.returncode in (1, 2), result.stdout + result.stderr
    [line] = result.stderr.splitlines()
    return line


def query(url, statement, *values):
    with psycopg.connect(url) as db:
        cursor = db.execute(statement, values or None)
        return [row[0] for row in cursor] if cursor.description else None


def private_url(home):
    cluster = Cluster(home)
    assert cluster.process(), "The private PostgreSQL is not running."
    return cluster.url()


def rename_campaign(url, name):
    query(
        url, "UPDATE campaign_campaign SET name = %s WHERE id = (SELECT min(id) FROM campaign_campaign)", name
    )


def campaigns(home, **options):
    code = "from campaign.models import Campaign as C; [print(c.name) for c in C.objects.order_by('pk')]"
    return succeed("shell", "-v0", "-c", code, home=home, **options).stdout.splitlines()


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return value


def copy_checkout(target):
    """The source as it stands, without what running it has made."""
    junk = shutil.ignore_patterns(".*", "__pycache__", "tests", "dist", "build")
    return shutil.copytree(ROOT, target, ignore=junk)

import gc
import os
import signal
from contextlib import ExitStack

import dj_database_url
import pytest
from django.conf import settings
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.db import connection

from sictransit.launcher.scratch import scratch_database, with_name
from tests import dice
from tests.servers import Server

IN_CI = os.environ.get("CI", "").lower() not in ("", "0", "false")
SLOW_FIXTURES = {"browser", "server", "start_server", "pair"}


def pytest_configure(config):
    config.addinivalue_line("markers", "quick: run by `manage.py test`, though it needs a server or browser")
    config.addinivalue_line("markers", "seed(number): the seed of the test's dice, and of its servers' dice")
    # Unwind on SIGTERM too, so that the servers that tests have started are stopped.
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def pytest_itemcollected(item):
    if SLOW_FIXTURES & set(getattr(item, "fixturenames", ())) and not item.get_closest_marker("quick"):
        item.add_marker(pytest.mark.slow)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    # Playwright keeps an event loop running on this thread, which would break `asyncio.run` after it.
    items.sort(key=lambda item: "browser" in getattr(item, "fixturenames", ()))


def pytest_collection_finish():
    # All that is loaded by now stays, so the collector need not walk it again and again.
    gc.freeze()
    gc.set_threshold(50_000)


def fail_a_skip(report):
    if IN_CI and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip fails. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_a_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_a_skip((yield))


@pytest.fixture(autouse=True)
def dice_seed(request):
    """Each test rolls the same dice, whatever ran before it."""
    marker = request.node.get_closest_marker("seed")
    seed = marker.args[0] if marker else dice.SEED
    dice.load(seed)
    return seed


@pytest.fixture(scope="session")
def postgres_url():
    """The server that the tests use. Bare `pytest` with no DATABASE_URL gets a scratch one."""
    if url := os.environ.get("DATABASE_URL"):
        yield url
        return
    with scratch_database() as url:
        found = dj_database_url.parse(url)
        settings.DATABASES["default"].update(
            {k: found[k] for k in ("NAME", "USER", "PASSWORD", "HOST", "PORT")}
        )
        yield url


@pytest.fixture(scope="session")
def django_db_modify_db_settings(postgres_url, django_db_modify_db_settings):
    """Holds pytest-django back until there is a server."""


@pytest.fixture(scope="session")
def database_url(postgres_url, django_db_setup):
    """The URL of pytest-django's test database."""
    return with_name(postgres_url, connection.settings_dict["NAME"])


def server_on_test_database(database_url, env=None, **options):
    # The tests' settings, so that their sessions and passwords are good on this server.
    return Server(database_url, env={"DJANGO_SETTINGS_MODULE": "tests.settings"} | (env or {}), **options)


@pytest.fixture(scope="session")
def shared_server(database_url, django_db_blocker):
    server = server_on_test_database(database_url)
    with django_db_blocker.unblock():
        server.content_types = list(ContentType.objects.all())
        server.permissions = list(Permission.objects.all())
    yield server
    server.close()


@pytest.fixture
def server(shared_server, transactional_db, dice_seed):
    """`play` on the test database. One process serves every test; a test may stop or kill it."""
    # Emptying the database renumbers the content types, which the server has cached.
    ContentType.objects.all().delete()
    ContentType.objects.bulk_create(shared_server.content_types)
    Permission.objects.bulk_create(shared_server.permissions)
    ContentType.objects.clear_cache()
    shared_server.seed(dice_seed)
    if not shared_server.running:
        shared_server.start()
    seen = len(shared_server.output)
    yield shared_server
    print(shared_server.output[seen:], end="")  # pytest shows it if the test failed.


@pytest.fixture
def start_server(database_url, transactional_db, dice_seed):
    """Starts a server of this test's own on the test database: `start_server(hosted=True, workers=2)`."""
    with ExitStack() as stack:

        def start(**options):
            server = stack.enter_context(server_on_test_database(database_url, seed=dice_seed, **options))
            stack.callback(lambda: print(server.output, end=""))
            return server

        yield start

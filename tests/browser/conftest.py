"""Real browsers. `laptop` and `phone` fail the test on a console error or a request to another host."""

from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.db import connections
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from benchmarks.browsing import LAPTOP, NO_CHROMIUM, PHONE, QUIET, find_chromium
from tests.browser.table import Table

# What a page logs while its server is down.
NETWORK_ERRORS = ("net::ERR_", "htmx:sendError", "htmx:afterRequest", "htmx:sseError", "Failed to fetch")
PATIENCE_MS = 15_000


@pytest.fixture(scope="session")
def browser(django_db_setup):
    # Playwright's event loop makes Django think it is in async code, with other connections.
    connections.close_all()
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        path = find_chromium(playwright)
        if path is None:
            pytest.skip(NO_CHROMIUM)
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        expect.set_options(timeout=PATIENCE_MS)
        yield chromium
        chromium.close()
        connections.close_all()


class Screens:
    """Opens pages, each in a context of its own, and collects what goes wrong on them."""

    def __init__(self, browser, base_url):
        self.browser, self.base_url = browser, base_url
        self.contexts, self.faults, self.allowed = [], [], []

    def open(self, **options):
        context = self.browser.new_context(**{"base_url": self.base_url} | options)
        self.contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", self.on_console)
        context.on("weberror", lambda fault: self.faults.append(f"Page error: {fault.error}"))
        context.on("request", self.on_request)
        return context.new_page()

    def on_console(self, message):
        if message.type == "error":
            self.faults.append(f"Console error: {message.text} ({message.location.get('url')})")

    def on_request(self, request):
        url = urlsplit(request.url)
        if url.scheme not in ("data", "blob") and url.hostname != "127.0.0.1":
            self.faults.append(f"Request to another host: {request.url}")

    def allow(self, *fragments):
        """Expect errors with any of these words, such as "status of 403"."""
        self.allowed += fragments

    def allow_network_errors(self):
        self.allow(*NETWORK_ERRORS)

    def check(self):
        unexpected = [fault for fault in self.faults if not any(part in fault for part in self.allowed)]
        assert not unexpected, "\n".join(unexpected)


@pytest.fixture
def screens(browser, transactional_db, request):
    """With the `server` fixture in the test, `page.goto("/path/")` goes to it."""
    base_url = request.getfixturevalue("server").url if "server" in request.fixturenames else None
    screens = Screens(browser, base_url)
    yield screens
    for context in screens.contexts:
        context.close()
    screens.check()


@pytest.fixture
def laptop(screens):
    return screens.open(**LAPTOP)


@pytest.fixture
def phone(screens):
    """`phone()` is a new player's phone; `phone(viewport={"width": 320, "height": 568})` a small one."""
    return lambda **options: screens.open(**PHONE | options)


@pytest.fixture
def table(server, screens, laptop, phone):
    """A Storyteller at the laptop, with the sample campaigns to start a fight in."""
    table = Table(screens, laptop, phone)
    sign_in(laptop, table.owner)
    return table


def sign_in(page, user):
    """Give the page this user's session, on any of the tests' servers."""
    client = Client()
    client.force_login(user)
    name = settings.SESSION_COOKIE_NAME
    cookie = {"name": name, "value": client.cookies[name].value, "domain": "127.0.0.1", "path": "/"}
    page.context.add_cookies([cookie])


def assert_accessible(page):
    faults = [
        f"{fault['id']} at {node['target']}: {node['failureSummary']}"
        for fault in Axe().run(page).response["violations"]
        for node in fault["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
    assert not faults, f"On {page.url}:\n" + "\n".join(faults)


# Both helpers can be imported, or asked for as fixtures.
@pytest.fixture(name="sign_in")
def sign_in_fixture():
    return sign_in


@pytest.fixture(name="assert_accessible")
def assert_accessible_fixture():
    return assert_accessible

"""Chromium, and `play` with its samples on a scratch database, for what must drive the real pages."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page, Playwright, sync_playwright

from sictransit.launcher.console import Problem
from sictransit.launcher.network import free_port
from sictransit.launcher.scratch import scratch_database

NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge"]
PLACES = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
]
NO_CHROMIUM = (
    "Browser tests need Chromium. Install it (`sudo apt install chromium`, or Google Chrome, or "
    "`.venv/bin/python -m playwright install chromium`), or set SICTRANSIT_CHROMIUM to its path."
)
QUIET = ["--disable-background-networking", "--disable-component-update"]
LAPTOP: dict[str, Any] = {"viewport": {"width": 1366, "height": 768}}
PHONE: dict[str, Any] = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def find_chromium(playwright: Playwright) -> str | None:
    if chosen := os.environ.get("SICTRANSIT_CHROMIUM"):
        return shutil.which(chosen)
    candidates = [*map(shutil.which, NAMES), playwright.chromium.executable_path, *PLACES]
    return next((path for path in candidates if path and Path(path).is_file()), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        if (path := find_chromium(playwright)) is None:
            raise Problem(NO_CHROMIUM)
        with playwright.chromium.launch(executable_path=path, args=QUIET) as browser:
            yield browser


@contextmanager
def first_run() -> Iterator[str]:
    """Yields the Storyteller's link."""
    with scratch_database() as url, tempfile.TemporaryDirectory(prefix="sictransit-bench-") as home:
        command = [sys.executable, "-m", "sictransit", "play", "--no-browser", "--host", "127.0.0.1"]
        with subprocess.Popen(
            [*command, "--port", str(free_port())],
            env=os.environ | {"DATABASE_URL": url, "SICTRANSIT_HOME": home},
            cwd=Path(__file__).resolve().parent.parent,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ) as server:
            try:
                line = ""
                for line in server.stdout or ():
                    if link := re.match(r"Storyteller: (\S+)", line):
                        yield link[1]
                        return
                raise Problem(f"The server did not start. {line.strip()}")
            finally:
                server.terminate()
                server.communicate()


def settle(page: Page) -> None:
    """Wait for the answer to whatever the page has posted, and for a new page's scripts."""
    page.locator("#live:not([data-busy])").wait_for()
    page.wait_for_load_state()


def press(page: Page, *keys: str) -> None:
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def tap(control: Locator) -> None:
    control.click()
    settle(control.page)


def take_seat(phone: Page, join_link: str, name: str) -> Page:
    phone.goto(join_link)
    tap(phone.get_by_role("button", name=name))
    return phone

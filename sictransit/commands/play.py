"""`play`: tonight's game, on this computer."""

import argparse
import logging
import os
import threading
import time
import webbrowser
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings

from campaign.services import disk
from sictransit.launcher import network, web, windows
from sictransit.launcher.backups import Backups
from sictransit.launcher.console import Problem, program, say
from sictransit.launcher.database import Database
from sictransit.launcher.home import (
    has_database,
    kept_key,
    only_game,
    open_home,
    read_note,
    windows_home,
    write_private,
)
from sictransit.launcher.private import Moved
from sictransit.launcher.site import django_with_database

# Below this, the Storyteller is warned while there is still time to finish the night.
LITTLE_FREE = 200 * 1024 * 1024


def parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(f"{program()} play", description="Run tonight's game on this computer.")
    parser.add_argument("--host", default="0.0.0.0", help="address to listen on (default: all, for phones)")
    parser.add_argument("--port", type=network.port_number, default=8000, help="default: 8000")
    parser.add_argument("--no-browser", action="store_true", help="do not open the Storyteller's link")
    parser.add_argument("--no-samples", action="store_true", help="do not make the sample campaigns")
    return parser.parse_args(argv)


class Addresses:
    """Where phones find this computer. That changes when the laptop joins another network."""

    def __init__(self, host: str, port: int) -> None:
        self.host, self.port = host, port
        self.chosen_url = os.environ.get("SICTRANSIT_PUBLIC_URL", "").rstrip("/")
        self.chosen_hosts = os.environ.get("SICTRANSIT_HOSTS", "").split(",")
        self.chosen_hosts.append(network.in_url(urlsplit(self.chosen_url).hostname or ""))
        self.look()

    def look(self) -> None:
        self.hosts = [name for name in self.chosen_hosts if name] + network.own_names(self.host)
        everywhere = self.host in network.EVERYWHERE
        found = network.lan_addresses(network.interfaces()) if everywhere else [self.host]
        self.urls = [self.url(host) for host in found or ["127.0.0.1"]]
        if self.chosen_url:
            self.urls = [self.chosen_url]

    def url(self, host: str) -> str:
        return f"http://{network.in_url(host)}:{self.port}"

    def for_storyteller(self) -> str:
        return self.url("127.0.0.1" if self.host in network.EVERYWHERE else self.host)

    def announce(self) -> None:
        print(f"Phones:      {self.urls[0]}/", flush=True)
        if self.urls[1:]:
            say(f"If phones cannot reach that, this computer is also {', '.join(self.urls[1:])}")
        if urlsplit(self.urls[0]).hostname in ("127.0.0.1", "localhost", "::1"):
            cure = "join a network" if self.host in network.EVERYWHERE else "drop --host"
            say(f"Only this computer can reach that address. For phones, {cure}.")

    def follow(self) -> None:
        before = self.urls[0]
        self.look()
        settings.ALLOWED_HOSTS = self.hosts
        settings.PUBLIC_URL, *settings.OTHER_URLS = self.urls
        if self.urls[0] != before:
            say("The network has changed.")
            self.announce()


class Watch:
    """What `play` looks after while the game runs."""

    def __init__(self, database: Database, addresses: Addresses) -> None:
        self.database, self.addresses = database, addresses
        self.next_look = self.next_revival = 0.0
        self.disk_warning = ""

    def __call__(self) -> None:
        now = time.monotonic()
        if self.database.private and now >= self.next_revival:
            try:
                self.database.private.revive()
            except Moved:
                raise
            except (Problem, OSError) as problem:
                if not disk.is_full(self.database.private.cluster.folder):
                    say(f"{problem} Trying again shortly.")
                self.next_revival = time.monotonic() + 10
        if now >= self.next_look:
            self.addresses.follow()
            if self.database.private:
                self.look_at_disk(self.database.private.cluster.folder.parent)
            self.next_look = now + 3

    def look_at_disk(self, home: Path) -> None:
        warning = ""
        if disk.is_full(home):
            warning = f"The disk that holds {home} is full. Free some space there, and play goes on."
        elif disk.free_bytes(home) < LITTLE_FREE:
            warning = f"The disk that holds {home} is nearly full. Free some space there soon."
        if warning != self.disk_warning:
            say(warning or "The disk has room again.")
            self.disk_warning = warning


def main(argv: list[str]) -> int:
    options = parse(argv)
    home = open_home()
    link_note = home / "storyteller.link"
    way_in = f"open {last_link}" if (last_link := read_note(link_note)) else "use that one"
    with (
        only_game(home, f"Sic Transit is already running: {way_in} or stop it with Ctrl-C first."),
        network.listen(options.host, options.port) as listener,
    ):
        addresses = Addresses(options.host or "0.0.0.0", listener.getsockname()[1])
        key = kept_key(home, "storyteller.key", 24)
        link = f"{addresses.for_storyteller()}/enter/{key}/"
        write_private(link_note, link)
        os.environ["SICTRANSIT_STORYTELLER_KEY"] = key
        os.environ["SICTRANSIT_HOSTS"] = ",".join(addresses.hosts)
        os.environ["SICTRANSIT_PUBLIC_URL"] = addresses.urls[0]

        warn_about(home)

        with django_with_database() as database:
            # These need Django set up.
            from combat.by_post import worker
            from sictransit.launcher.auto_backup import keep_backed_up

            if database.private:  # We say when it stops, in one line. The pool would say it in twenty.
                logging.getLogger("psycopg.pool").setLevel(logging.ERROR)
                settings.DATA_FOLDER = home
            open_as_a_laptop(samples=not options.no_samples)

            def ready() -> None:
                print(f"Storyteller: {link}", flush=True)
                addresses.announce()
                say(f"Your data is in {home if database.private else 'DATABASE_URL'}. Ctrl-C stops the game.")
                keep_backed_up(database)
                worker.start()
                if not options.no_browser:
                    threading.Thread(target=open_browser, args=[link], daemon=True).start()

            web.run(listener, ready, Watch(database, addresses))
    say("Stopped.")
    web.leave()


def warn_about(home: Path) -> None:
    backups = Backups(home / "backups")
    if backups.of() and not (os.environ.get("DATABASE_URL") or has_database(home)):
        say(f"The database is gone, so this one is new. To go back: {backups.way_back()}")
    if windows.goes_with_python(home):
        say(
            f"Uninstalling Microsoft Store Python would delete {home}, backups and all. "
            f"When the game is stopped, move that folder to {windows_home()}"
        )


def open_as_a_laptop(*, samples: bool) -> None:
    from django.db import connection

    from campaign.services import moving
    from sictransit.samples import first_run

    if opened := moving.open_to_the_laptop():
        say(f"Campaigns from a hosted server, which the Storyteller's link now opens too: {opened}.")
    if samples:
        first_run()
    connection.close()


def open_browser(link: str) -> None:
    # With no desktop, Python would pick a text browser, which takes over the terminal.
    os.environ.pop("TERM", None)
    if not webbrowser.open(link):
        say("No browser could be opened. Copy the Storyteller's link into one.")

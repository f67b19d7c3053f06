"""Fans a campaign's changes out to its open streams. Processes share nothing but PostgreSQL's NOTIFY."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

import psycopg
from django.db import Error as DatabaseError
from django.db import connection
from django.http import Http404

from campaign.changes import CHANNEL
from combat.screens import loading, render
from combat.screens.viewers import Viewer

Result = TypeVar("Result")

RETRY_SECONDS = 0.5
LISTENER_CHECK_SECONDS = 5
# Without the timeouts, a connection that died in silence would leave every screen stale for many minutes.
LISTENER_OPTIONS = {
    "application_name": "sictransit listener",
    "connect_timeout": 5,
    "tcp_user_timeout": 10_000,
}

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Watcher:
    """One open stream. It keeps only the latest screen, so a slow phone holds nothing up."""

    viewer: Viewer
    # Proves the viewer's right again; False ends the stream.
    still_allowed: Callable[[], bool]
    proved_for: str = ""
    screen: render.Screen | None = None
    ended: bool = False
    news: asyncio.Event = field(default_factory=asyncio.Event)

    def end(self) -> None:
        self.ended = True
        self.news.set()


@dataclass
class Room:
    watchers: set[Watcher] = field(default_factory=set)
    stale: bool = False
    task: asyncio.Task[None] | None = None
    # Held from loading the screens until handing them over, so that an older one never follows a newer.
    serving: threading.Lock = field(default_factory=threading.Lock)


class Hub:
    """Lives on the server's event loop. Only `change` is called from a request's thread."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.rooms: dict[int, Room] = {}
        self.stopping = False
        # The changes that requests are making: each one's PostgreSQL process, and its campaign.
        self.changing: set[tuple[int, int]] = set()
        self.threads = ThreadPoolExecutor(2, thread_name_prefix="screens")
        # On a thread, as async psycopg refuses Windows' default event loop.
        threading.Thread(target=self._listen, name="listener", daemon=True).start()

    def watchers(self, campaign_id: int) -> set[Watcher]:
        return self.rooms[campaign_id].watchers if campaign_id in self.rooms else set()

    def add(self, watcher: Watcher) -> None:
        self.rooms.setdefault(watcher.viewer.campaign_id, Room()).watchers.add(watcher)
        self.wake(watcher.viewer.campaign_id)

    def remove(self, watcher: Watcher) -> None:
        campaign_id = watcher.viewer.campaign_id
        self.watchers(campaign_id).discard(watcher)
        if not self.watchers(campaign_id):
            self.rooms.pop(campaign_id, None)

    def wake(self, campaign_id: int) -> None:
        if (room := self.rooms.get(campaign_id)) and not self.stopping:
            room.stale = True
            if room.task is None or room.task.done():
                room.task = self.loop.create_task(self._refresh(campaign_id, room))

    def wake_all(self) -> None:
        for campaign_id in list(self.rooms):
            self.wake(campaign_id)

    def stop(self) -> None:
        self.stopping = True
        for room in self.rooms.values():
            for watcher in room.watchers:
                watcher.end()

    async def in_thread(self, work: Callable[[], Result]) -> Result:
        def and_release() -> Result:
            try:
                return work()
            finally:
                connection.close()

        return await self.loop.run_in_executor(self.threads, and_release)

    def change(self, campaign_id: int, work: Callable[[], None]) -> dict[Viewer, render.Screen]:
        """Do the work, and serve the streams at once, with no wait for its NOTIFY. Returns their screens."""
        connection.ensure_connection()
        change = (connection.connection.info.backend_pid, campaign_id)
        self.changing.add(change)
        try:
            work()
            room = self.rooms.get(campaign_id)
            screens = self._serve(campaign_id, room) if room else {}
        except Exception:
            # Some of the work may have been stored.
            self.loop.call_soon_threadsafe(self.wake, campaign_id)
            raise
        finally:
            self.changing.discard(change)
        # The streams go out first. Answering the request would take turns with them, and slow them all.
        asyncio.run_coroutine_threadsafe(asyncio.sleep(0), self.loop).result()
        return screens

    async def _refresh(self, campaign_id: int, room: Room) -> None:
        """Changes that come during a render are served by one more, however many they are."""
        while room.stale and room.watchers and not self.stopping:
            room.stale = False
            await self.in_thread(partial(self._serve, campaign_id, room))

    def _serve(self, campaign_id: int, room: Room) -> dict[Viewer, render.Screen]:
        with ExitStack() as held:
            try:
                # Before the lock, since those who wait for it could hold every connection.
                connection.ensure_connection()
                held.enter_context(room.serving)
                watchers = list(room.watchers)
                screens = _render(campaign_id, watchers)
            except Exception as error:
                if not isinstance(error, DatabaseError):
                    logger.exception("A screen could not be drawn")
                # Browsers then say that they are out of touch, and try again by themselves.
                watchers, screens = list(room.watchers), {}
            self.loop.call_soon_threadsafe(_hand_over, watchers, screens)
        return {watcher.viewer: screen for watcher, screen in screens.items() if screen}

    def _listen(self) -> None:
        settings = connection.get_connection_params() | LISTENER_OPTIONS
        while not self.stopping and not self.loop.is_closed():
            with (
                suppress(psycopg.Error, RuntimeError),
                psycopg.connect(**settings, autocommit=True) as listener,
            ):
                listener.execute(f"LISTEN {CHANNEL}")
                # Whatever happened while nobody was listening.
                self.loop.call_soon_threadsafe(self.wake_all)
                while not self.stopping:
                    for notice in listener.notifies(timeout=LISTENER_CHECK_SECONDS):
                        campaign_id = int(notice.payload) if notice.payload.isdecimal() else 0
                        if (notice.pid, campaign_id) not in self.changing:
                            self.loop.call_soon_threadsafe(self.wake, campaign_id)
                    listener.execute("SELECT 1")
            time.sleep(RETRY_SECONDS)


def _render(campaign_id: int, watchers: list[Watcher]) -> dict[Watcher, render.Screen | None]:
    try:
        campaign = loading.load(campaign_id, [watcher.viewer for watcher in watchers])
    except Http404:
        return {}
    # Every revocation starts a new change mark, so nothing newer than it reaches a revoked stream.
    allowed = [each for each in watchers if each.proved_for == campaign.change_mark or each.still_allowed()]
    for watcher in allowed:
        watcher.proved_for = campaign.change_mark
    screens = render.screens(campaign, {watcher.viewer for watcher in allowed})
    return {watcher: screens.get(watcher.viewer) for watcher in allowed}


def _hand_over(watchers: list[Watcher], screens: dict[Watcher, render.Screen | None]) -> None:
    for watcher in watchers:
        if screen := screens.get(watcher):
            watcher.screen = screen
            watcher.news.set()
        else:
            watcher.end()

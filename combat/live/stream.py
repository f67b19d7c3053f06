"""Live screens by server-sent events.

A plain ASGI route, because a streaming Django view would pin a thread and a database connection for each
phone. So it checks the host, the origin and the viewer's right itself.
"""

import asyncio
import io
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any
from urllib.parse import parse_qs

from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.db import Error as DatabaseError
from django.http import Http404, HttpRequest
from django.urls import Resolver404, resolve
from django.utils.functional import SimpleLazyObject

from combat.live import swaps
from combat.live.hub import Hub, Watcher
from combat.screens import render
from combat.screens.viewers import Viewer, viewer_of

HEARTBEAT_SECONDS = 3
# A session can also simply expire, which leaves the change mark as it was.
PROOF_SECONDS = 600
# In a page's ASGI scope: the hub, once any stream has been opened.
HUB = "sictransit.hub"

_hubs: dict[asyncio.AbstractEventLoop, Hub] = {}


class TurnedAway(Exception):
    def __init__(self, status: int, reason: str) -> None:
        self.status, self.reason = status, reason


class Events:
    """Words one stream's events. Each tells what has changed since the last, or since `?holds=DIGEST`."""

    def __init__(self, scope: dict[str, Any], viewer: Viewer) -> None:
        [holds, *_] = parse_qs(scope["query_string"].decode("latin-1")).get("holds", [""])
        self.sent = render.Screen(
            render.earlier(viewer, holds), holds if holds.isascii() and holds.isalnum() else "none"
        )
        self.gzip = None
        if viewer.compressed and b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b""):
            # A window of 8 KB. The usual settings would take 256 KB for each phone.
            self.gzip = zlib.compressobj(level=3, wbits=16 + 13, memLevel=5)

    def change(self, screen: render.Screen | None) -> bytes:
        if screen is None or screen.digest == self.sent.digest:
            return b""
        before, self.sent = self.sent, screen
        head = f"event: update\nid: {before.digest} {screen.digest}"
        html = swaps.between(before.body, screen.body)
        return b"\ndata: ".join([head.encode(), *(html.splitlines() or [b""])]) + b"\n\n"

    def beat(self) -> bytes:
        return f"event: beat\ndata: {self.sent.digest}\n\n".encode()

    def packed(self, message: bytes) -> bytes:
        return self.gzip.compress(message) + self.gzip.flush(zlib.Z_SYNC_FLUSH) if self.gzip else message

    def end(self) -> bytes:
        return self.gzip.flush() if self.gzip else b""


def with_streams(pages: Any) -> Any:
    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] == "http" and scope["method"] == "GET" and scope["path"].endswith("/stream/"):
            with suppress(Resolver404):
                match = resolve(scope["path"])
                if (match.url_name or "").endswith("_stream"):
                    await _serve(scope, receive, send, match.kwargs)
                    return
        scope[HUB] = _hubs.get(asyncio.get_running_loop())
        await pages(scope, receive, send)

    return application


def change_and_serve(
    request: HttpRequest, campaign_id: int, work: Callable[[], None]
) -> dict[Viewer, render.Screen]:
    """For a view that changes a fight. Returns the new screens of this process's streams."""
    running: Hub | None = getattr(request, "scope", {}).get(HUB)
    if running:
        return running.change(campaign_id, work)
    work()
    return {}


def end_streams() -> None:
    """End every open stream, so that the server can stop. Safe in a signal handler."""
    for loop, running in list(_hubs.items()):
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(running.stop)


def hub() -> Hub:
    loop = asyncio.get_running_loop()
    if loop not in _hubs:
        _hubs[loop] = Hub()
    return _hubs[loop]


def _identify(scope: dict[str, Any], route: dict[str, Any]) -> Viewer:
    request = ASGIRequest(scope, io.BytesIO())
    try:
        own_origin = f"{request.scheme}://{request.get_host()}"
    except DisallowedHost:
        raise TurnedAway(400, "This server does not answer to that host name.") from None
    trusted = (own_origin, *settings.CSRF_TRUSTED_ORIGINS)
    from_elsewhere = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    if from_elsewhere or request.headers.get("Origin", own_origin) not in trusted:
        raise TurnedAway(403, "Another site may not follow this fight.")
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(None if "\0" in key else key)
    request.user = SimpleLazyObject(partial(get_user, request))  # type: ignore[assignment]
    try:
        return viewer_of(request, **route)
    except Http404:
        raise TurnedAway(404, "There is no such screen, or its link was revoked.") from None


async def _admit(scope: dict[str, Any], route: dict[str, Any]) -> Watcher:
    try:
        viewer = await hub().in_thread(partial(_identify, scope, route))
    except DatabaseError:
        raise TurnedAway(503, "The database does not answer.") from None
    if hub().stopping:
        # A browser takes this quietly as the end of the stream, and its page asks again.
        raise TurnedAway(204, "")
    if (
        sum(other.viewer == viewer for other in hub().watchers(viewer.campaign_id))
        >= settings.STREAMS_PER_VIEWER
    ):
        raise TurnedAway(429, f"This screen is already open {settings.STREAMS_PER_VIEWER} times. Close one.")

    def still_allowed() -> bool:
        with suppress(TurnedAway):
            return _identify(scope, route) == viewer
        return False

    return Watcher(viewer, still_allowed)


async def _serve(scope: dict[str, Any], receive: Any, send: Any, route: dict[str, Any]) -> None:
    try:
        watcher = await _admit(scope, route)
    except TurnedAway as refusal:
        await _start(send, refusal.status, b"text/plain; charset=utf-8")
        await send({"type": "http.response.body", "body": refusal.reason.encode()})
        return

    async def until_they_leave() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        watcher.end()

    hub().add(watcher)
    leaving = asyncio.create_task(until_they_leave())
    try:
        events = Events(scope, watcher.viewer)
        await _start(send, 200, b"text/event-stream", gzip=events.gzip is not None)
        await _follow(watcher, events, send)
        await send({"type": "http.response.body", "body": events.end()})
    finally:
        leaving.cancel()
        hub().remove(watcher)


async def _follow(watcher: Watcher, events: Events, send: Any) -> None:
    """A screen is sent only when it differs, and the heartbeat keeps its own time: a secret stirs nothing."""
    proved = time.monotonic()
    beat = proved + HEARTBEAT_SECONDS
    while True:
        alarm = asyncio.get_running_loop().call_later(beat - time.monotonic(), watcher.news.set)
        await watcher.news.wait()
        alarm.cancel()
        watcher.news.clear()
        if watcher.ended:
            return
        now, message = time.monotonic(), events.change(watcher.screen)
        if now >= beat:
            beat = now + HEARTBEAT_SECONDS
            message += events.beat()
        if now - proved > PROOF_SECONDS:
            proved, watcher.proved_for = now, ""
            hub().wake(watcher.viewer.campaign_id)
        if message:
            await send({"type": "http.response.body", "body": events.packed(message), "more_body": True})


async def _start(send: Any, status: int, content_type: bytes, *, gzip: bool = False) -> None:
    headers = [
        (b"content-type", content_type),
        (b"cache-control", b"no-store"),
        (b"x-content-type-options", b"nosniff"),
        (b"x-accel-buffering", b"no"),
    ]
    if gzip:
        headers.append((b"content-encoding", b"gzip"))
    await send({"type": "http.response.start", "status": status, "headers": headers})

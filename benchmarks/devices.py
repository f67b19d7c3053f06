"""Stand-ins for browsers. They post as `posting.js` does, and follow a screen as `live.js` does."""

import json
import secrets
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

import httpx

# As in static/js/live.js.
SILENCE_SECONDS = 7
RETRY_SECONDS = 1.5
ASK_SECONDS = 8
WATCH_SECONDS = 0.5


def within(seconds: float, condition: Callable[[], object]) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


def browser(url: str, cookies: dict[str, str] | None = None) -> httpx.Client:
    """Relative paths are taken from `url`, as on a live page."""
    token = secrets.token_hex(16)
    return httpx.Client(
        base_url=url,
        cookies=(cookies or {}) | {"csrftoken": token},
        headers={"X-CSRFToken": token},
        timeout=20,
        trust_env=False,
        verify=False,  # Plain HTTP on loopback, so loading certificates would only cost time.
    )


def act(client: httpx.Client, command: dict[str, Any], key: str = "") -> httpx.Response:
    return client.post("act/", data={"command": json.dumps(command), "key": key or secrets.token_hex(12)})


class Screen:
    """An open live page. Nothing from outside tells it to look again."""

    def __init__(self, url: str, cookies: dict[str, str] | None = None) -> None:
        self.url, self.cookies = url, cookies
        # All the swaps that it has taken, and the name of the screen that they leave.
        self.html, self.digest = "", "none"
        self.streams_opened = 0
        self.streaming = self.gone = False
        self._client = browser(url, cookies)
        self._asked = 0.0
        self._socket: socket.socket | None = None
        self._shut = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._shut.set()
        if stream := self._socket:
            with suppress(OSError):
                stream.shutdown(socket.SHUT_RDWR)
        self._thread.join()
        self._client.close()

    def _watch(self) -> None:
        while not self.gone:
            if time.monotonic() - self._asked > RETRY_SECONDS and self._refresh():
                with suppress(httpx.TransportError):
                    self._listen()
                self.streaming, self._socket = False, None
            if self._shut.wait(WATCH_SECONDS):
                return

    def _refresh(self) -> bool:
        self._asked = time.monotonic()
        try:
            headers = {"HX-Request": "true", "Screen-Held": self.digest}
            response = self._client.get("screen/", headers=headers, timeout=ASK_SECONDS)
        except httpx.TransportError:
            return False
        self.gone = response.status_code == 404 or "HX-Redirect" in response.headers
        if digest := response.headers.get("Screen"):
            self.html, self.digest = self.html + response.text, digest
        return bool(digest)

    def _listen(self) -> None:
        with self._client.stream("GET", f"stream/?holds={self.digest}", timeout=SILENCE_SECONDS) as response:
            if not response.is_success:
                return
            self._socket = response.extensions["network_stream"].get_extra_info("socket")
            self.streams_opened, self.streaming = self.streams_opened + 1, True
            event: dict[str, list[str]] = {}
            for line in response.iter_lines():
                if self._shut.is_set() or self.gone:
                    return
                if line:
                    name, _, value = line.partition(": ")
                    event.setdefault(name, []).append(value)
                    continue
                self._hear(event)
                event = {}

    def _hear(self, event: dict[str, list[str]]) -> None:
        if event["event"] == ["update"]:
            before, latest = event["id"][0].split()
            if before == self.digest:
                self.html, self.digest = self.html + "\n".join(event["data"]), latest
        else:
            [latest] = event["data"]
        if latest != self.digest:
            self._refresh()

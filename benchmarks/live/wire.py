"""The least HTTP that will do, so that the measuring takes little from the two cores being measured."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlencode

CSRF = "a" * 32
PATIENCE_SECONDS = 10


class Failed(Exception):
    """An error, a refusal or a missed update."""


@dataclass
class Browser:
    """One kept-alive connection, with one screen's cookie."""

    port: int
    cookie: str = ""
    link: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def send(self, path: str, fields: dict[str, str] | None = None) -> dict[str, str]:
        """Returns the response's headers, leaving its body to be read."""
        self.link = self.link or await asyncio.open_connection("127.0.0.1", self.port, limit=2**22)
        reader, writer = self.link
        body = urlencode(fields or {})
        writer.write(
            f"{'GET' if fields is None else 'POST'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Cookie: csrftoken={CSRF}; {self.cookie}\r\nX-CSRFToken: {CSRF}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
        if status.split()[1] != "200":
            reason = await reader.readexactly(int(headers.get("content-length", 0)))
            raise Failed(f"{path}: {status} {reason[:300]!r}")
        return headers

    async def fetch(self, path: str, fields: dict[str, str] | None = None) -> tuple[dict[str, str], bytes]:
        headers = await self.send(path, fields)
        assert self.link
        return headers, await self.link[0].readexactly(int(headers["content-length"]))

    def close(self) -> None:
        if self.link:
            self.link[1].close()
            self.link = None


@dataclass
class Stream:
    """Follows an event stream, and notes when each whole screen has arrived."""

    browser: Browser
    path: str
    arrived: float = 0
    digest: str = ""
    largest: int = 0
    news: asyncio.Event = field(default_factory=asyncio.Event)
    task: asyncio.Task[None] | None = None

    async def open(self) -> None:
        await self.browser.send(f"{self.path}stream/")
        self.task = asyncio.create_task(self._follow())
        await self.after(0)

    async def after(self, moment: float) -> float:
        """When the first screen later than this moment came."""
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while self.arrived <= moment:
                    self.news.clear()
                    await self.news.wait()
        except TimeoutError:
            raise Failed(f"{self.path} missed an update") from None
        return self.arrived

    def close(self) -> None:
        if self.task:
            self.task.cancel()
        self.browser.close()

    async def _follow(self) -> None:
        assert self.browser.link
        reader = self.browser.link[0]
        with suppress(asyncio.IncompleteReadError, ValueError, OSError):
            while size := int(await reader.readline(), 16):
                chunk = await reader.readexactly(size + 2)
                if chunk.startswith(b"event: screen"):
                    self.digest = chunk.split(b"\n", 2)[1].split()[-1].decode()
                    self.arrived, self.largest = time.perf_counter(), max(self.largest, size)
                    self.news.set()


async def to_the_last(poster: Browser, path: str, fields: dict[str, str], streams: list[Stream]) -> float:
    """Milliseconds from sending a post until the last of the streams holds its new screen."""
    sent = time.perf_counter()
    await poster.fetch(path, fields)
    return 1000 * (max([await stream.after(sent) for stream in streams]) - sent)

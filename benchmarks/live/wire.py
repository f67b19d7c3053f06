"""The least HTTP that will do, so that the measuring takes little from the two cores being measured."""

import asyncio
import gzip
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlencode

CSRF = "a" * 32
PATIENCE_SECONDS = 10
# After this long we ask whether the step changed the screen at all.
QUIET_SECONDS = 2


class Failed(Exception):
    """An error, a refusal or a missed update."""


@dataclass
class Browser:
    """One kept-alive connection, with one screen's cookie."""

    port: int
    cookie: str = ""
    link: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def send(self, path: str, fields: dict[str, str] | None = None, holds: str = "") -> dict[str, str]:
        """Returns the response's headers, leaving its body to be read. With `holds`, it asks as htmx does."""
        if self.link and self.link[0].at_eof():
            self.close()
        self.link = self.link or await asyncio.open_connection("127.0.0.1", self.port, limit=2**22)
        reader, writer = self.link
        htmx = f"HX-Request: true\r\nScreen-Held: {holds}\r\n" if holds else ""
        body = urlencode(fields or {})
        writer.write(
            f"{'GET' if fields is None else 'POST'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Cookie: csrftoken={CSRF}; {self.cookie}\r\nX-CSRFToken: {CSRF}\r\n"
            f"Accept-Encoding: gzip, deflate\r\n{htmx}"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
        if status.split()[1] != "200":
            reason = await reader.readexactly(int(headers.get("content-length", 0)))
            raise Failed(f"{path}: {status} {reason[:300]!r}")
        return headers

    async def fetch(
        self, path: str, fields: dict[str, str] | None = None, holds: str = ""
    ) -> tuple[dict[str, str], bytes]:
        headers = await self.send(path, fields, holds)
        assert self.link
        body = await self.link[0].readexactly(int(headers["content-length"]))
        return headers, gzip.decompress(body) if "content-encoding" in headers else body

    def close(self) -> None:
        if self.link:
            self.link[1].close()
            self.link = None


@dataclass
class Stream:
    """Follows an event stream, and notes when each update has arrived."""

    browser: Browser
    path: str
    arrived: float = 0
    digest: str = ""
    # In bytes: of all updates as sent, and of those after the first, whole screen, before compression.
    largest: int = 0
    largest_plain: int = 0
    news: asyncio.Event = field(default_factory=asyncio.Event)
    task: asyncio.Task[None] | None = None

    async def open(self) -> None:
        headers = await self.browser.send(f"{self.path}stream/?holds=none")
        self.task = asyncio.create_task(self._follow("content-encoding" in headers))
        await self.after(0)

    async def after(self, moment: float) -> float:
        """When the first screen later than this moment came, or an earlier time if none was due."""
        if await self._hears_after(moment, QUIET_SECONDS) or await self.is_current():
            return self.arrived
        if not await self._hears_after(moment, PATIENCE_SECONDS):
            raise Failed(f"{self.path} missed an update")
        return self.arrived

    async def _hears_after(self, moment: float, seconds: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self.arrived <= moment:
                    self.news.clear()
                    await self.news.wait()
        return self.arrived > moment

    async def is_current(self) -> bool:
        """Whether it holds just what a fresh request gets."""
        fresh = Browser(self.browser.port, self.browser.cookie)
        headers, _ = await fresh.fetch(f"{self.path}screen/")
        fresh.close()
        return headers["screen"] == self.digest

    def close(self) -> None:
        if self.task:
            self.task.cancel()
        self.browser.close()

    async def _follow(self, compressed: bool) -> None:
        assert self.browser.link
        reader, unpacker = self.browser.link[0], zlib.decompressobj(wbits=31)
        with suppress(asyncio.IncompleteReadError, ValueError, OSError):
            while size := int(await reader.readline(), 16):
                chunk = (await reader.readexactly(size + 2))[:size]
                event = unpacker.decompress(chunk) if compressed else chunk
                if event.startswith(b"event: update"):
                    if self.digest:
                        self.largest_plain = max(self.largest_plain, len(event))
                    self.digest = event.split(b"\n", 2)[1].split()[-1].decode()
                    self.arrived, self.largest = time.perf_counter(), max(self.largest, size)
                    self.news.set()


async def to_the_last(poster: Browser, path: str, fields: dict[str, str], streams: list[Stream]) -> float:
    """Milliseconds from sending a post until the last of the streams holds it. The first is the poster's."""
    sent = time.perf_counter()
    await poster.fetch(path, fields, streams[0].digest)
    return 1000 * (max([await stream.after(sent) for stream in streams]) - sent)

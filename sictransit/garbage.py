"""Collects Python's garbage between requests, so that no step waits for it.

Django leaves each request in reference cycles. Left to pile up, they stop a step for a tenth of a second.
"""

import asyncio
import gc
from contextvars import Context
from typing import Any

QUIET_SECONDS = 0.01
# Walking everything takes long and finds little, so only one collection in so many does.
FULL_EVERY = 5000
# New objects at which Python collects by itself, should it never be quiet.
MOST_UNCOLLECTED = 50_000


def collected_when_quiet(pages: Any) -> Any:
    under_way = 0

    def collect() -> None:
        if not under_way:
            gc.collect(2 if gc.get_count()[2] >= FULL_EVERY else 1)

    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        nonlocal under_way
        under_way += 1
        try:
            await pages(scope, receive, send)
        finally:
            under_way -= 1
            asyncio.get_running_loop().call_later(QUIET_SECONDS, collect, context=Context())

    return application

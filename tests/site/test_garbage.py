import asyncio
import gc
import weakref

import pytest

from sictransit import garbage
from tests.loops import run_async


class Request:
    def __init__(self):
        self.cycle = self


@pytest.fixture
def no_automatic_collection():
    gc.disable()
    yield
    gc.enable()


def test_a_requests_garbage_is_collected_only_once_no_other_is_under_way(no_automatic_collection):
    left = []

    async def pages(scope, receive, send):
        left.append(weakref.ref(Request()))
        await scope["done"].wait()

    async def serve():
        application, quick, slow = garbage.collected_when_quiet(pages), asyncio.Event(), asyncio.Event()
        under_way = asyncio.create_task(application({"done": slow}, None, None))
        quick.set()
        await application({"done": quick}, None, None)
        await asyncio.sleep(2 * garbage.QUIET_SECONDS)
        assert [each() is None for each in left] == [False, False]
        slow.set()
        await under_way
        await asyncio.sleep(2 * garbage.QUIET_SECONDS)
        assert [each() is None for each in left] == [True, True]

    run_async(serve())

"""Settings and URLs for a server with the worst of clients: requests that never end on their own."""

import asyncio
import time

from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path

from tests.settings import *  # noqa: F403

ROOT_URLCONF = __name__


async def stream(request):
    async def forever():
        yield b"open\n"
        await asyncio.sleep(600)

    return StreamingHttpResponse(forever(), content_type="text/event-stream")


urlpatterns = [
    path("healthz", lambda request: HttpResponse("ok")),
    path("stream", stream),
    path("stuck", lambda request: time.sleep(600)),
]

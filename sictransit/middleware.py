"""The first thing that a page request meets: the rate and size limits, and the content security policy."""

from typing import Any

from asgiref.sync import iscoroutinefunction
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils.decorators import sync_and_async_middleware
from limits.storage import MemoryStorage

from campaign import pictures
from campaign.services.rates import Limiter
from campaign.services.throttle import client_address
from sictransit import errors
from sictransit.uploads import SIGNED_IN, is_large_and_from_a_stranger

# Set in the ASGI scope by `sictransit.edge` when it stopped reading a body.
CUT_SHORT = "sictransit.cut_short"
# A phone's photo can be larger than any other request, and a player has no account to send it from.
PICTURE_PATHS = ("/portrait/", "/ground/")


def body_limit(path: str) -> int:
    if path.endswith(PICTURE_PATHS):
        # With room for the form around it.
        return pictures.MOST_BYTES + 10_000
    whole_campaign = path == reverse("import_campaign")
    return settings.CAMPAIGN_FILE_BYTES if whole_campaign else settings.REQUEST_BYTES


def is_over(length: int, path: str) -> bool:
    # Nearly every request is small, and needs no look at its path.
    return length > min(settings.REQUEST_BYTES, settings.CAMPAIGN_FILE_BYTES) and length > body_limit(path)


async def must_be_cut_short(scope: dict[str, Any], length: int) -> bool:
    if is_over(length, scope["path"]):
        return True
    return not scope["path"].endswith(PICTURE_PATHS) and await is_large_and_from_a_stranger(scope, length)


def declared_length(header: str) -> int:
    return int(header[:20]) if header.isascii() and header.isdigit() else 0


def _within_rate(request: HttpRequest, limiter: Limiter) -> bool:
    address = client_address(request)
    # The cookies are not looked up. Someone who invents new ones still meets the address's limit.
    proofs = tuple(
        value
        for name, value in request.COOKIES.items()
        if name == settings.SESSION_COOKIE_NAME or name.startswith("seat")
    )
    # The viewer's goes first, so that one runaway screen does not use up its neighbors' share.
    viewer = str(hash((address, proofs)))
    return limiter.allows((settings.VIEWER_RATE, viewer), (settings.ADDRESS_RATE, address))


def _refusal(request: HttpRequest, limiter: Limiter) -> HttpResponse | None:
    if not _within_rate(request, limiter):
        return errors.too_fast(request)
    length = declared_length(str(request.META.get("CONTENT_LENGTH", "")))
    if is_over(length, request.path) or getattr(request, "scope", {}).get(CUT_SHORT):
        limit = body_limit(request.path)
        if length <= limit and getattr(request, "scope", {}).get(SIGNED_IN) is False:
            return errors.refusal(request, 413, "That is too large", "Sign in before you send a large file.")
        return errors.too_large(request, settings.UPLOAD_BYTES if limit == settings.REQUEST_BYTES else limit)
    # PostgreSQL cannot hold a NUL, so no address or cookie of ours has one.
    if "\0" in request.path:
        return errors.not_found(request)
    if "%00" in request.META.get("QUERY_STRING", ""):
        return errors.refusal(request, 400, "That could not be read", "The address holds a NUL character.")
    if "\0" in request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""):
        del request.COOKIES[settings.SESSION_COOKIE_NAME]
    return None


def security_headers() -> dict[str, str]:
    return {
        "Content-Security-Policy": settings.CONTENT_SECURITY_POLICY,
        "Referrer-Policy": settings.SECURE_REFERRER_POLICY,
        "X-Content-Type-Options": "nosniff",
        "X-Robots-Tag": "noindex",  # a secret link pasted on a forum stays out of search engines
    }


def _secured(response: HttpResponseBase) -> HttpResponseBase:
    for name, value in security_headers().items():
        response.headers.setdefault(name, value)
    return response


@sync_and_async_middleware
def gate(get_response: Any) -> Any:
    """Runs in whichever mode the rest of the chain does, so it never costs a hop between threads."""
    limiter = Limiter(MemoryStorage())  # In memory, so that it costs no query.

    def in_a_thread(request: HttpRequest) -> HttpResponseBase:
        return _secured(_refusal(request, limiter) or get_response(request))

    async def on_the_loop(request: HttpRequest) -> HttpResponseBase:
        return _secured(_refusal(request, limiter) or await get_response(request))

    return on_the_loop if iscoroutinefunction(get_response) else in_a_thread

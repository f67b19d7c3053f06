"""Links that leave this browser: for phones, a TV, or someone invited."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def shareable(request: HttpRequest | None, path: str) -> str:
    if settings.PUBLIC_URL or request is None:
        return settings.PUBLIC_URL + path
    return request.build_absolute_uri(path)


def is_loopback(link: str) -> bool:
    return urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1")


def only_on_wifi() -> bool:
    """Whether this is a laptop's game at an address that nobody at home can open."""
    host = urlsplit(settings.PUBLIC_URL).hostname or ""
    try:
        local = not ip_address(host).is_global
    except ValueError:
        local = host == "localhost" or host.endswith(".local")
    return local and bool(settings.STORYTELLER_KEY)

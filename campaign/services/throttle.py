"""Slows the guessing of passwords, across every server process."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from campaign.services import rates


def client_address(request: HttpRequest) -> str:
    """The peer's address, or the one that our own outermost proxy saw."""
    hops: list[str] = request.META.get("HTTP_X_FORWARDED_FOR", "").replace(",", " ").split()
    if 0 < settings.PROXIES <= len(hops):
        return hops[-settings.PROXIES][:64]
    return str(request.META.get("REMOTE_ADDR", ""))


def _mark(text: str) -> str:
    """A keyed hash, since people type passwords into the name box."""
    return salted_hmac("throttle", text, algorithm="sha256").hexdigest()


def _limits(request: HttpRequest, username: str) -> list[tuple[rates.Rate, str]]:
    account, address = _mark(f"account {username.casefold()}"), _mark(f"address {client_address(request)}")
    seconds = settings.SIGN_IN_WINDOW_MINUTES * 60
    return [
        ((settings.SIGN_IN_TRIES, seconds), account + address),
        ((settings.SIGN_IN_TRIES_PER_ADDRESS, seconds), address),
        ((settings.SIGN_IN_TRIES_PER_ACCOUNT, seconds), account),
    ]


def may_try(request: HttpRequest, username: str) -> bool:
    """A try is counted before its password is checked, so that tries sent at once see each other."""
    return rates.shared.allows(*_limits(request, username))


def forgive(request: HttpRequest, username: str) -> None:
    """The right password is not held against anyone, and this address starts afresh on this account."""
    (_, both), *wider = _limits(request, username)
    rates.shared.storage.clear(both)
    for limit in wider:
        rates.shared.allows(limit, cost=-1)


def lift(username: str) -> None:
    """Forget the tries at this account from every address."""
    rates.shared.storage.clear(_mark(f"account {username.casefold()}"))


def refusal() -> str:
    return f"Too many tries. Wait {settings.SIGN_IN_WINDOW_MINUTES} minutes, then try again."

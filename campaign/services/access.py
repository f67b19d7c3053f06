"""Who may see a campaign. What someone may not see answers 404, as if it did not exist."""

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404
from django.utils.crypto import salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme

from campaign.models import Campaign, Character, Seat

SEAT_COOKIE_AGE = 400 * 24 * 3600  # the longest that browsers keep one
MOST_DEVICES = 20


def campaigns_of(request: HttpRequest) -> QuerySet[Campaign]:
    if not isinstance(request.user, User):
        return Campaign.kept.none()
    return Campaign.kept.filter(storytellers=request.user)


def storytellers_campaign(request: HttpRequest, campaign_id: int) -> Campaign:
    return get_object_or_404(campaigns_of(request), pk=campaign_id)


def onward(request: HttpRequest) -> str:
    """The page of this site that `?next=` names, if it does."""
    target = request.GET.get("next", "")
    local = target.startswith("/") and target.isprintable()
    return target if local and url_has_allowed_host_and_scheme(target, allowed_hosts=None) else ""


def seat_cookie(campaign_id: int) -> str:
    return f"seat{campaign_id}"


def cookie(request: HttpRequest, name: str) -> str:
    """Fit to look up: PostgreSQL cannot be asked about a NUL."""
    value = request.COOKIES.get(name, "")
    return "" if "\0" in value else value


def playable_seats() -> QuerySet[Seat]:
    return Seat.objects.filter(
        character__role=Character.Role.PLAYER,
        character__deleted_at=None,
        character__campaign__deleted_at=None,
    )


def seat_of(request: HttpRequest, campaign_id: int) -> Seat | None:
    key = cookie(request, seat_cookie(campaign_id))
    return playable_seats().filter(key=key, character__campaign=campaign_id).first() if key else None


def set_lasting_cookie(request: HttpRequest, response: HttpResponse, name: str, value: str) -> None:
    response.set_cookie(
        name, value, max_age=SEAT_COOKIE_AGE, httponly=True, samesite="Lax", secure=request.is_secure()
    )


def device_of(request: HttpRequest) -> str:
    """Tells one browser from another, by the cookie that guards its forms."""
    get_token(request)
    return salted_hmac("device", request.META["CSRF_COOKIE"], algorithm="sha256").hexdigest()[:12]


def note_device(request: HttpRequest, seat: Seat) -> None:
    if (device := device_of(request)) not in seat.devices:
        Seat.objects.filter(pk=seat.pk).update(devices=[*seat.devices, device][-MOST_DEVICES:])


def remember_seat(request: HttpRequest, response: HttpResponse, seat: Seat) -> None:
    note_device(request, seat)
    set_lasting_cookie(request, response, seat_cookie(seat.character.campaign_id), seat.key)

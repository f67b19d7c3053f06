"""A player's ways into a seat, and out of it: the join link, their personal link, and asking to be let in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign.changes import touch
from campaign.models import Campaign, Proposal, SeatRequest
from campaign.services import seating
from campaign.services.access import (
    cookie,
    device_of,
    playable_seats,
    remember_seat,
    seat_cookie,
    seat_of,
    set_lasting_cookie,
)
from combat.engine.errors import Refused


def link_cookie(campaign_id: int) -> str:
    return f"joined{campaign_id}"


def _request_cookie(campaign_id: int) -> str:
    return f"asked{campaign_id}"


def dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "campaign/no_seat.html", {"revoked": True}, status=404)


def pending_character(request: HttpRequest, campaign: Campaign) -> Proposal | None:
    """The new character that this device has sent. Its key is already in the seat's cookie."""
    return campaign.proposals.filter(character=None, key=cookie(request, seat_cookie(campaign.pk))).first()


def _request_of(request: HttpRequest, campaign: Campaign) -> SeatRequest | None:
    key = cookie(request, _request_cookie(campaign.pk))
    return seating.open_requests(campaign.pk).filter(key=key).select_related("seat__character").first()


@never_cache
def join(request: HttpRequest, key: str) -> HttpResponse:
    campaign = Campaign.kept.filter(join_key=key).first()
    if request.headers.get("HX-Request"):
        return _news(request, campaign)
    if campaign is None:
        return dead_link(request)
    if seat_of(request, campaign.pk):
        return redirect("seat", campaign_id=campaign.pk)
    asked = _request_of(request, campaign)
    if asked and asked.granted:
        response = redirect("seat", campaign_id=campaign.pk)
        remember_seat(request, response, asked.seat)
        response.delete_cookie(_request_cookie(campaign.pk), samesite="Lax")
        return response
    if request.method == "POST":
        return _pick(request, campaign, asked)
    context = {
        "campaign": campaign,
        "asked": asked,
        "number": asked and seating.number_of(asked),
        "proposal": pending_character(request, campaign),
        "problem": "The Storyteller did not say yes." if "answered" in request.GET else "",
    }
    waiting = asked or context["proposal"]
    return render(request, "campaign/waiting.html" if waiting else "campaign/join.html", context)


def _news(request: HttpRequest, campaign: Campaign | None) -> HttpResponse:
    """The waiting page asks every two seconds, and is sent on once there is an answer."""
    if campaign is None:
        return HttpResponse(status=404, headers={"HX-Refresh": "true"})
    asked = _request_of(request, campaign)
    pending = pending_character(request, campaign)
    if (asked and not asked.granted) or (not asked and pending and not pending.sent_back):
        return HttpResponse(status=204)
    return HttpResponse(status=204, headers={"HX-Redirect": f"{request.path}?answered"})


def _pick(request: HttpRequest, campaign: Campaign, asked: SeatRequest | None) -> HttpResponse:
    token = request.POST.get("csrfmiddlewaretoken", "")
    response = redirect("join", key=campaign.join_key)
    try:
        if "withdraw" in request.POST:
            for waiting in filter(None, (asked, pending_character(request, campaign))):
                waiting.delete()
            touch(campaign.pk)
        elif "ask" in request.POST:
            asked = seating.ask(campaign, request.POST.get("ask", ""), token)
            set_lasting_cookie(request, response, _request_cookie(campaign.pk), asked.key)
        else:
            response = redirect("seat", campaign_id=campaign.pk)
            remember_seat(request, response, seating.take(campaign, request.POST.get("character", ""), token))
    except Refused as refusal:
        return render(request, "campaign/join.html", {"campaign": campaign, "problem": refusal}, status=409)
    set_lasting_cookie(request, response, link_cookie(campaign.pk), campaign.join_key)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def personal_link(request: HttpRequest, key: str) -> HttpResponse:
    """A new device is asked first. That keeps the link in the address bar, to open in another browser."""
    seat = playable_seats().filter(key=key).select_related("character__campaign").first()
    if seat is None:
        return dead_link(request)
    current = seat_of(request, seat.character.campaign_id)
    if request.method != "POST" and current != seat:
        return render(request, "campaign/personal_link.html", {"seat": seat, "current": current})
    response = redirect("seat", campaign_id=seat.character.campaign_id)
    remember_seat(request, response, seat)
    return response


@require_POST
def replace_my_link(request: HttpRequest, campaign_id: int) -> HttpResponse:
    if (seat := seat_of(request, campaign_id)) is None:
        return render(request, "campaign/no_seat.html", status=404)
    seating.replace_link(seat)
    messages.success(
        request,
        "You have a new link. The old one is dead, and your other devices are shut out. "
        "Any e-mail, feed or Discord mention has stopped.",
    )
    response = redirect("my_character", campaign_id)
    remember_seat(request, response, seat)
    return response


@require_POST
def leave_seat(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """This device forgets the seat. With `device`, the seat is kept even if no other has it."""
    if (seat := seat_of(request, campaign_id)) is None:
        return render(request, "campaign/no_seat.html", status=404)
    key = seat.character.campaign.join_key
    seating.leave(seat, device_of(request), give_up="device" not in request.POST)
    # Back to the list only by the link that this phone came by: leaving must not hand out a newer one.
    if request.COOKIES.get(link_cookie(campaign_id)) == key:
        response: HttpResponse = redirect("join", key=key)
    else:
        response = redirect("no_seat")
    response.delete_cookie(seat_cookie(campaign_id), samesite="Lax")
    return response


@require_safe
def no_seat(request: HttpRequest) -> HttpResponse:
    return render(request, "campaign/no_seat.html")

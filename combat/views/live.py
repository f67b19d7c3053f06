"""The three live pages, and what they have in common: a screen by GET, and a post's answer."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget
from django_htmx.middleware import HtmxDetails

from campaign.models import Campaign
from campaign.services import database_health
from campaign.services.access import note_device, seat_of
from combat.engine.errors import Forbidden, Refused, Stale
from combat.live import swaps
from combat.live.stream import change_and_serve
from combat.screens.fragments import fresh
from combat.screens.render import Screen, earlier, screen_of
from combat.screens.viewers import Viewer, viewer_of
from combat.views import forms

View = Callable[..., HttpResponse]


def page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    context = {
        "screen": screen_of(viewer),
        "campaign": Campaign.objects.get(pk=viewer.campaign_id),
        "encounter_id": viewer.encounter_id,
    }
    return _compressed(request, viewer, render(request, f"combat/{viewer.role}_page.html", context))


@require_GET
@never_cache
def seat(request: HttpRequest, campaign_id: int) -> HttpResponse:
    if taken := seat_of(request, campaign_id):
        note_device(request, taken)
    try:
        return page(request, viewer_of(request, campaign_id=campaign_id))
    except Http404:
        return render(request, "campaign/no_seat.html", status=404)


@require_GET
@never_cache
def table(request: HttpRequest, key: str) -> HttpResponse:
    return page(request, viewer_of(request, key=key))


@require_GET
def screen(request: HttpRequest, **route: Any) -> HttpResponse:
    return _for_viewer(request, route, answer)


@require_GET
def stream(request: HttpRequest, **route: Any) -> HttpResponse:
    """Reached only where the site is not served by `sictransit.asgi`. Pages then poll."""
    viewer_of(request, **route)
    return HttpResponse(status=204)


def answer(request: HttpRequest, viewer: Viewer, drawn: Screen | None = None) -> HttpResponse:
    """The whole screen. For htmx, what has changed since the page's own, and the partial that it targets."""
    now = drawn or screen_of(viewer)
    response = HttpResponse(now.body, headers={"Screen": now.digest, "Cache-Control": "no-store"})
    if htmx := _htmx(request):
        held = earlier(viewer, request.headers.get("Screen-Held", ""))
        response.content = swaps.between(held, now.body) + swaps.partial(now.body, htmx.target or "")
        reswap(response, "none")
    return _compressed(request, viewer, response)


def change(work: Callable[[HttpRequest, Viewer], None]) -> View:
    """Makes a view of a change to a fight: it answers with the sender's new screen, or why not."""

    def change_and_answer(request: HttpRequest, viewer: Viewer) -> HttpResponse:
        try:
            forms.check_text(request.POST)
            drawn = change_and_serve(request, viewer.campaign_id, partial(work, request, viewer))
        except Refused as refusal:
            return refused(request, refusal, viewer)
        return answer(request, viewer, drawn.get(viewer))

    @require_POST
    @wraps(work)
    def view(request: HttpRequest, **route: Any) -> HttpResponse:
        return _for_viewer(request, route, change_and_answer)

    return view


def refused(request: HttpRequest, refusal: Refused, viewer: Viewer) -> HttpResponse:
    can_insist = isinstance(refusal, Forbidden) and viewer.role == "storyteller"
    again = [(name, value) for name, values in request.POST.lists() for value in values if name != "key"]
    html = fresh("refusal", reason=str(refusal), again=again if can_insist else [], path=request.path)
    response = HttpResponse(html, headers={"Refused": type(refusal).__name__.lower()})
    if _htmx(request):
        # A refusal is an ordinary part of play, and a browser would log a 4xx as an error.
        return reswap(retarget(response, "#notice"), "innerHTML")
    response.status_code = 409 if isinstance(refusal, Stale) else 422
    return response


def _for_viewer(
    request: HttpRequest, route: dict[str, Any], respond: Callable[[HttpRequest, Viewer], HttpResponse]
) -> HttpResponse:
    try:
        return respond(request, viewer_of(request, **route))
    except Http404:
        if _htmx(request) and "fight_id" in route and _can_sign_in(request):
            return HttpResponseClientRedirect(redirect_to_login(reverse("fight", kwargs=route)).url)
        raise
    except (OperationalError, InterfaceError) as error:
        return HttpResponse(
            database_health.explain(error), status=503, content_type="text/plain; charset=utf-8"
        )


def _can_sign_in(request: HttpRequest) -> bool:
    return not settings.STORYTELLER_KEY and not request.user.is_authenticated


def _htmx(request: HttpRequest) -> HtmxDetails:
    details: HtmxDetails = request.htmx  # type: ignore[attr-defined]
    return details


def _compressed(request: HttpRequest, viewer: Viewer, response: HttpResponse) -> HttpResponse:
    if viewer.compressed:
        GZipMiddleware(lambda _: response).process_response(request, response)
    return response

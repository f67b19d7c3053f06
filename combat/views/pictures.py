"""Shows a picture to those who may see it, and takes new ones."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaign import pictures
from campaign.models import Character, Portrait
from campaign.services.access import campaigns_of, seat_of, storytellers_campaign
from combat.models import Encounter
from combat.screens import faces, loading, pickers
from combat.screens.viewers import Viewer, viewer_of
from combat.services.pictures import image_of, set_ground, set_portrait

# A key never names another picture.
KEEP = "private, max-age=31536000, immutable"


@require_GET
def in_a_fight(request: HttpRequest, picture: str, **route: Any) -> HttpResponse:
    viewer = viewer_of(request, **route)
    if viewer.role != "storyteller" and not _is_shown(viewer, picture):
        raise Http404
    return _image(viewer.campaign_id, picture)


@require_GET
def in_a_campaign(request: HttpRequest, campaign_id: int, picture: str) -> HttpResponse:
    return _image(storytellers_campaign(request, campaign_id).pk, picture)


def _is_shown(viewer: Viewer, key: str) -> bool:
    """A player or the table screen gets only what is in plain sight now, and a player their own."""
    if Portrait.objects.filter(character=viewer.character_id, disguise="", key=key).exists():
        return True
    campaign = loading.load(viewer.campaign_id, [viewer])
    if (scene := campaign.scene_for(viewer)) is None:
        return False
    with campaign.turn:
        shown = {face.picture for face in faces.of(scene, storyteller=False).values()}
        return faces.address(key) in shown or (scene.sketch.shown and key == scene.pictures.ground)


def _image(campaign_id: int, key: str) -> HttpResponse:
    if (image := image_of(campaign_id, key)) is None:
        raise Http404
    return HttpResponse(image, content_type="image/webp", headers={"Cache-Control": KEEP})


@require_http_methods(["GET", "POST"])
@never_cache
def portrait(request: HttpRequest, character_id: int) -> HttpResponse:
    """A GET gives the pickers again, for the disguise that is being typed into the sheet."""
    character = get_object_or_404(Character.kept.filter(campaign__in=campaigns_of(request)), pk=character_id)
    if request.method == "GET":
        return HttpResponse(pickers.of_sheet(character, request.GET.get("shown_name", "")))
    disguise = pickers.disguise_named(request.GET.get("disguise", ""))
    return _take(
        request,
        pictures.portrait,
        lambda image: set_portrait(character, disguise, image),
        lambda: pickers.portrait(character, disguise),
    )


@require_POST
def new_portrait(request: HttpRequest, campaign_id: int) -> HttpResponse:
    character, taken = Character(campaign=storytellers_campaign(request, campaign_id)), list[bytes | None]()
    return _take(request, pictures.portrait, taken.append, lambda: pickers.unsaved(character, *taken))


@require_POST
def my_portrait(request: HttpRequest, campaign_id: int) -> HttpResponse:
    if (seat := seat_of(request, campaign_id)) is None:
        raise Http404
    return _take(
        request,
        pictures.portrait,
        lambda image: set_portrait(seat.character, "", image),
        lambda: pickers.players_own(seat.character),
    )


@require_http_methods(["GET", "POST"])
@never_cache
def ground(request: HttpRequest, fight_id: int) -> HttpResponse:
    fight = get_object_or_404(Encounter.kept.filter(campaign__in=campaigns_of(request)), pk=fight_id)
    if request.method == "GET":
        return render(request, "combat/dialogs/ground.html", {"picker": pickers.ground(fight)})
    return _take(
        request, pictures.ground, lambda image: set_ground(fight, image), lambda: pickers.ground(fight)
    )


def _take(
    request: HttpRequest,
    prepare: Callable[[bytes], bytes],
    keep: Callable[[bytes | None], None],
    picker: Callable[[], str],
) -> HttpResponse:
    """Answers with the picker as it now is, or with the reason for a refusal."""
    try:
        if "remove" in request.POST:
            keep(None)
        elif "picture" in request.FILES:
            keep(prepare(request.FILES.getlist("picture")[0].read()))
        else:
            raise pictures.BadPicture("Choose a picture first.")
    except pictures.BadPicture as refusal:
        return HttpResponse(str(refusal), status=422, content_type="text/plain; charset=utf-8")
    return HttpResponse(picker())

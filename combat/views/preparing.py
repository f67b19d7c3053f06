"""Making a fight: its roster, starting it, and copying it."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from campaign.models import NAME_LENGTH, Character
from campaign.services import stale
from campaign.services.access import storytellers_campaign
from combat.engine.errors import Refused
from combat.models import Encounter, Entrant
from combat.screens.viewers import Viewer, viewer_of
from combat.services import roster, writing
from combat.views import forms, live, picking, roster_rows
from combat.views.roster_rows import entrants_from as entrants_from

# Where the form can lead once it is saved, with the fight not started.
PAGES = ("forecast", "opposition")
STARTED_MEANWHILE = (
    "Not saved: this fight was started while your form was open. "
    "Open it from the campaign’s page, and bring others in with Add fighters."
)


def storytellers_fight(request: HttpRequest, fight_id: int) -> Encounter:
    viewer_of(request, fight_id=fight_id)  # A 404 for whoever may not open it.
    return get_object_or_404(Encounter.objects.select_related("campaign"), pk=fight_id)


@require_http_methods(["GET", "POST"])
@never_cache
def new_fight(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = storytellers_campaign(request, campaign_id)
    return _prepare(request, Encounter(campaign=campaign, name=f"Fight {campaign.encounters.count() + 1}"))


@require_http_methods(["GET", "POST"])
@never_cache
def fight(request: HttpRequest, fight_id: int) -> HttpResponse:
    encounter = storytellers_fight(request, fight_id)
    if encounter.status == Encounter.Status.PREPARED:
        return _prepare(request, encounter)
    if request.method == "POST":
        if _holds_edits(encounter, typed := request.POST.dict()):
            return _page(request, encounter, typed, STARTED_MEANWHILE)
        return redirect("fight", fight_id)
    return live.page(request, Viewer("storyteller", encounter.campaign_id, encounter_id=encounter.pk))


@require_POST
def start_fight(request: HttpRequest, fight_id: int) -> HttpResponse:
    encounter = storytellers_fight(request, fight_id)
    try:
        roster.start(encounter.pk)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("fight", encounter.pk)


@require_POST
def copy_fight(request: HttpRequest, fight_id: int) -> HttpResponse:
    return redirect("fight", roster.copy(storytellers_fight(request, fight_id)).pk)


def _prepare(request: HttpRequest, encounter: Encounter) -> HttpResponse:
    if request.method != "POST":
        return _page(request, encounter, None)
    typed, then = request.POST.dict(), request.POST.get("then", "")
    try:
        forms.check_text(request.POST)
        return _save_and_go_on(encounter, typed, then)
    except Refused as refusal:
        return _page(request, encounter, typed, str(refusal))


def _page(
    request: HttpRequest, encounter: Encounter, typed: dict[str, str] | None, error: str = ""
) -> HttpResponse:
    stored = _stored(encounter)
    rows = roster_rows.typed_rows(typed, encounter) if typed else roster_rows.stored_rows(encounter)
    context = {
        "encounter": encounter,
        "name": (typed or stored).get("name", "").replace("\0", ""),
        "opened": (typed or {}).get(stale.OPENED) or stale.remember(stored),
        "error": error,
    }
    return render(request, "combat/prepare.html", context | picking.form_context(encounter, rows))


def _save_and_go_on(encounter: Encounter, typed: dict[str, str], then: str) -> HttpResponse:
    starting, informal = then not in ("save", *PAGES), then == "informal"
    if encounter.pk:
        _save(encounter, typed)
        if starting:
            roster.start(encounter.pk, informal=informal)
    else:
        # A start that is refused leaves no fight behind.
        with transaction.atomic():
            encounter = Encounter.objects.create(campaign=encounter.campaign, name=_name(typed))
            _store(entrants_from(typed, encounter))
            if starting:
                roster.start(encounter.pk, informal=informal)
    if then == "save":
        return redirect("campaign", encounter.campaign_id)
    return redirect(then if then in PAGES else "fight", encounter.pk)


def _name(typed: dict[str, str]) -> str:
    if 0 < len(name := typed.get("name", "").strip()) <= NAME_LENGTH:
        return name
    raise Refused(f"Give the fight a name of at most {NAME_LENGTH} characters.")


def _stored(encounter: Encounter) -> dict[str, Any]:
    entrants = encounter.entrants.all() if encounter.pk else []
    return {"name": encounter.name} | roster_rows.lines(encounter, entrants)


def _sent(encounter: Encounter, typed: dict[str, str]) -> dict[str, Any]:
    return {"name": _name(typed)} | roster_rows.lines(encounter, entrants_from(typed, encounter))


def _holds_edits(encounter: Encounter, typed: dict[str, str]) -> bool:
    """A second tap on Start holds none: the first has stored them."""
    if stale.OPENED not in typed:
        return False
    stored = _stored(encounter)
    try:
        return stale.merge(typed[stale.OPENED], _sent(encounter, typed), stored).values != stored
    except Refused:
        return True


def _save(encounter: Encounter, typed: dict[str, str]) -> None:
    """Writes only the lines that this form changed. `typed` gets the hidden field for a second try."""
    sent = _sent(encounter, typed)
    with writing.locked(encounter.pk) as fresh:
        if fresh.status != Encounter.Status.PREPARED:
            return
        stored = _stored(fresh)
        merged = stale.merge(typed.get(stale.OPENED, ""), sent, stored)
        typed[stale.OPENED] = stale.remember(merged.seen)
        if merged.clashes:
            raise Refused(stale.warning(_described(key, stored[key]) for key in merged.clashes))
        fresh.name = merged.values.pop("name")
        fresh.save(update_fields=["name"])
        fresh.entrants.all().delete()
        lines = [(int(pk), line) for pk, line in merged.values.items() if line]
        _store([Entrant(encounter=fresh, character_id=pk, **line) for pk, line in lines])
    typed[stale.OPENED] = stale.remember(sent)


def _described(key: str, value: Any) -> tuple[str, str]:
    if key == "name":
        return "The name", value
    name = Character.objects.get(pk=key).name
    if value is None:
        return name, "out"
    ticked = [tick.replace("_", " ") for tick in ("hidden", "mounted", "celerity_paid") if value[tick]]
    return name, ", ".join([f"{value['count']} with the {value['side']}", *ticked])


def _store(entrants: list[Entrant]) -> None:
    Entrant.objects.bulk_create(entrants)
    roster.remember_sides(entrants)

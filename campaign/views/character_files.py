"""Characters in from a file or a stat block, and out to a file."""

import json
from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from campaign.importing import combatants
from campaign.importing.changes import tally
from campaign.importing.characters import read_characters
from campaign.importing.corrections import MOST_EDITABLE, corrected, digest, ratings_of
from campaign.importing.drafts import Draft, label
from campaign.importing.files import Unreadable
from campaign.importing.saving import SheetChange, plan_characters, save_characters
from campaign.models import Campaign, Character
from campaign.services.access import storytellers_campaign
from campaign.views import previews


@login_required
def import_characters(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = storytellers_campaign(request, campaign_id)
    context: dict[str, Any] = {
        "campaign": campaign,
        "roles": Character.Role.choices,
        "role": request.POST.get("role", ""),
        "text": request.POST.get("text", "").replace("\0", ""),
    }
    if request.method == "POST":
        try:
            read = previews.unpack(request) if "read" in request.POST else _read(request, campaign)
            with transaction.atomic():
                changes, objection = _plan(request, campaign, read)
                if objection is None:
                    save_characters(changes, campaign)
                    messages.success(request, f"Imported: {tally(changes)}.")
                    return redirect("campaign", campaign.pk)
            read["drafts"] = [asdict(change.draft) for change in changes]
            context |= previews.preview(request, read, changes, objection) | _cards(changes)
        except Unreadable as refusal:
            context["error"] = f"{refusal} Nothing was imported."
    return render(request, "campaign/import_characters.html", context)


def _plan(
    request: HttpRequest, campaign: Campaign, read: dict[str, Any]
) -> tuple[list[SheetChange], str | None]:
    """The changes as corrected, and why they are not saved yet: see `previews.objection`."""
    drafts = [Draft(**draft) for draft in read["drafts"]]
    shown = plan_characters(drafts, campaign, role=read["role"], lock="read" in request.POST)
    if "read" not in request.POST:
        return shown, ""
    fixed = corrected(drafts, request.POST.dict())
    if not fixed:
        raise Unreadable("Every character was left out.")
    was, read["role"] = read["role"], _role(request, read["role"])
    same = (fixed, read["role"]) == (drafts, was)
    changes = shown if same else plan_characters(fixed, campaign, role=read["role"])
    objection = previews.objection(request, shown, changes)
    if objection in (None, previews.LOOK_AGAIN):
        if any(change.questions for change in changes[:MOST_EDITABLE]):
            return changes, "Nothing is saved yet. Answer the questions below first."
        if any(
            (name.startswith("keep-") and value == "join") or (name.startswith("split-") and value)
            for name, value in request.POST.items()
        ):
            return changes, previews.LOOK_AGAIN
    return changes, objection


def _cards(changes: list[SheetChange]) -> dict[str, Any]:
    cards = [
        {
            "change": change,
            "editable": index < MOST_EDITABLE,
            "ratings": ratings_of(change.draft) if index < MOST_EDITABLE else "",
            "doubts": [
                (meaning, label(meaning), choices) for meaning, choices in change.draft.doubts.items()
            ],
            "details_shown": digest(change.sheet.details),
            "above": changes[index - 1].name if index else "",
        }
        for index, change in enumerate(changes)
    ]
    return {"cards": cards, "kinds": Character.Kind.choices}


def _read(request: HttpRequest, campaign: Campaign) -> dict[str, Any]:
    remarks: list[str] = []
    drafts = read_characters(previews.given(request, remarks, "a stat block"), remarks, campaign.own_traits)
    return {"drafts": [asdict(draft) for draft in drafts], "remarks": remarks, "role": _role(request)}


def _role(request: HttpRequest, otherwise: str = "") -> str:
    """What new sheets become. Empty: as each kind of file has it."""
    role = request.POST.get("role")
    return role if role is not None and role in ("", *Character.Role.values) else otherwise


@require_safe
@login_required
def export_characters(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Every sheet, or with `?character=` one."""
    campaign = storytellers_campaign(request, campaign_id)
    sheets = Character.kept.filter(campaign=campaign)
    name = f"{campaign.name} characters"
    if (chosen := request.GET.get("character")) is not None:
        if not chosen.isdecimal() or len(chosen) > 18:
            raise Http404
        sheets = sheets.filter(pk=int(chosen))
        name = get_object_or_404(sheets).name
    content = json.dumps(combatants.export(sheets), indent=2, ensure_ascii=False)
    return previews.download(f"{content}\n".encode(), "application/json", name, "json")

"""Deleting asks first, and only moves a thing to the trash, from where it can be taken back."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.text import get_text_list
from django.views.decorators.http import require_POST, require_safe

from campaign.models import Campaign, Character
from campaign.services.access import campaigns_of, storytellers_campaign
from campaign.services.accounts import LAPTOP_USERNAME, on_a_laptop
from campaign.services.paging import page_of
from campaign.views.accounts import storyteller
from campaign.views.sheet import holder, sheets_of
from combat.engine.errors import Refused
from combat.models import Encounter
from combat.services import one_offs, roster, storage


def _ask(
    request: HttpRequest, campaign: Campaign, thing: object, effect: str = "", refusal: str = ""
) -> HttpResponse:
    context = {"campaign": campaign, "thing": thing, "effect": effect, "refusal": refusal}
    status = 409 if refusal and request.method == "POST" else 200
    return render(request, "campaign/delete.html", context, status=status)


def _say_trashed(request: HttpRequest, thing: object) -> None:
    words = '{} is in <a href="{}">the trash</a>, where you can take it back.'
    messages.success(request, format_html(words, f"“{thing}”", reverse("trash")))


def _owned(request: HttpRequest) -> QuerySet[Campaign]:
    """On a laptop that takes in those from a host's backup, whose owners cannot sign in there."""
    user = storyteller(request)
    if on_a_laptop() and user.username == LAPTOP_USERNAME:
        return Campaign.objects.filter(storytellers=user)
    return Campaign.objects.filter(owner=user)


def delete_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = storytellers_campaign(request, campaign_id)
    if not _owned(request).contains(campaign):
        raise PermissionDenied
    if request.method != "POST":
        effect = "Its sheets, fights and equipment go with it, and its links stop working."
        return _ask(request, campaign, campaign, effect)
    campaign.deleted_at = timezone.now()
    campaign.save(update_fields=["deleted_at"])
    _say_trashed(request, campaign)
    return redirect("home")


@transaction.atomic
def delete_sheet(request: HttpRequest, character_id: int) -> HttpResponse:
    character = get_object_or_404(
        sheets_of(request).select_for_update(of=["self"], no_key=True), pk=character_id
    )
    campaign = character.campaign
    if fight := holder(character):
        return _ask(request, campaign, character, refusal=f"{character} is in “{fight}”. Close that first.")
    if request.method != "POST":
        return _ask(request, campaign, character, "The sheet leaves any prepared fight. Past fights keep it.")
    character.deleted_at = timezone.now()
    character.save(update_fields=["deleted_at"])
    _say_trashed(request, character)
    return redirect("campaign", campaign_id=campaign.pk)


def delete_fight(request: HttpRequest, fight_id: int) -> HttpResponse:
    fight = get_object_or_404(Encounter.kept.filter(campaign__in=campaigns_of(request)), pk=fight_id)
    if request.method != "POST":
        effects: dict[str, str] = {
            Encounter.Status.PREPARED: "The sheets in it are not touched.",
            Encounter.Status.RUNNING: "It is running. Its wounds and blood will not reach the sheets.",
            Encounter.Status.CLOSED: "It leaves the chronicle. The sheets keep what it wrote to them.",
        }
        return _ask(request, fight.campaign, fight, effects[fight.status])
    try:
        roster.trash(fight)
    except Refused as refusal:
        return _ask(request, fight.campaign, fight, refusal=str(refusal))
    _say_trashed(request, fight)
    return redirect("campaign", campaign_id=fight.campaign_id)


def _trashed(request: HttpRequest) -> dict[str, QuerySet[Any]]:
    """By the heading that each kind stands under."""
    mine = campaigns_of(request)
    kinds: dict[str, QuerySet[Any]] = {
        "Campaigns": _owned(request),
        "Characters": Character.objects.filter(campaign__in=mine).select_related("campaign"),
        "Fights": Encounter.objects.filter(campaign__in=mine).select_related("campaign"),
    }
    return {heading: rows.exclude(deleted_at=None).order_by("-deleted_at") for heading, rows in kinds.items()}


@require_safe
@login_required
def trash(request: HttpRequest) -> HttpResponse:
    campaigns, sheets, fights = _trashed(request).values()
    fights_page = page_of(request, fights)
    piles = [
        ("Campaigns", "take_back_campaign", campaigns),
        ("Characters", "take_back_sheet", sheets),
        ("Fights", "take_back_fight", fights_page),
    ]
    context: dict[str, Any] = {"piles": [pile for pile in piles if pile[2]], "fights": fights_page}
    if storage.is_limited():
        context |= {"used": storage.used(storyteller(request).pk), "limit": settings.STORAGE_BYTES}
    return render(request, "campaign/trash.html", context)


@login_required
@transaction.atomic
def empty_trash(request: HttpRequest) -> HttpResponse:
    """Asks, and then deletes only what it named: another tab may have added to the trash since."""
    trashed = _trashed(request)
    if request.method != "POST":
        piles = {heading: things for heading, rows in trashed.items() if (things := list(rows))}
        if not piles:
            return redirect("trash")
        named = " ".join(_tag(thing) for things in piles.values() for thing in things)
        return render(request, "campaign/empty_trash.html", {"piles": piles, "named": named})
    agreed = set(request.POST.get("named", "").split())
    deleted = 0
    for rows in trashed.values():
        # Locked, so that what is being taken back at this moment stays.
        doomed = [thing.pk for thing in rows.select_for_update(of=["self"]) if _tag(thing) in agreed]
        rows.model.objects.filter(pk__in=doomed).delete()
        deleted += len(doomed)
    messages.success(request, f"{deleted} thing{pluralize(deleted, ' is,s are')} gone for good.")
    return redirect("trash")


def _tag(thing: Model) -> str:
    return f"{thing._meta.model_name}-{thing.pk}"


@require_POST
def take_back_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = get_object_or_404(_owned(request), pk=campaign_id)
    campaign.deleted_at = None
    campaign.save(update_fields=["deleted_at"])
    messages.success(request, f"“{campaign}” is back.")
    return redirect("campaign", campaign_id=campaign.pk)


@require_POST
def take_back_sheet(request: HttpRequest, character_id: int) -> HttpResponse:
    sheets = Character.objects.filter(campaign__in=campaigns_of(request))
    character = get_object_or_404(sheets, pk=character_id)
    old = character.name
    one_offs.keep(character)
    renamed = f" as {character}, since another has taken the name" if character.name != old else ""
    messages.success(request, f"{old} is back{renamed}.")
    return redirect("campaign", campaign_id=character.campaign_id)


@require_POST
def take_back_fight(request: HttpRequest, fight_id: int) -> HttpResponse:
    fight = get_object_or_404(Encounter.objects.filter(campaign__in=campaigns_of(request)), pk=fight_id)
    try:
        changed = roster.take_back(fight) if fight.deleted_at else []
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("trash")
    since = f" What has happened to {get_text_list(changed, 'and')} since is added to it." if changed else ""
    messages.success(request, f"“{fight}” is back.{since}")
    return redirect("campaign", campaign_id=fight.campaign_id)

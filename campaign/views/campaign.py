"""A campaign's page, its settings, and starting a new one."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.models import NAME_LENGTH, Campaign, Character, Portrait, SheetEntry
from campaign.nights import warnings
from campaign.services import nights, proposals
from campaign.services.access import campaigns_of, storytellers_campaign
from campaign.services.accounts import open_invitations
from campaign.services.founding import found_campaign
from campaign.services.paging import page_of
from campaign.views.accounts import storyteller
from campaign.views.saving_form import SavingForm
from combat.by_post.status import status_of
from combat.engine.model.fighter import Fighter
from combat.engine.model.presets import PRESETS
from combat.models import Encounter, Entrant, Participant
from combat.services.sheets import at_rest, rule_sheet_of
from equipment.models import Gear

NEWS_LINES = 8


class NewCampaignForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH, widget=forms.TextInput({"autofocus": True}))
    rules = forms.ChoiceField(
        label="Rule set",
        choices=[(slug, rules.name) for slug, rules in PRESETS.items()],
        initial=next(iter(PRESETS)),
        widget=forms.RadioSelect,
    )


class SettingsForm(SavingForm, forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH)
    willpower_a_night = forms.IntegerField(label="Willpower regained each night", min_value=0, max_value=10)


def rules_name(campaign: Campaign) -> str:
    return PRESETS[campaign.rules].name


def fights() -> QuerySet[Encounter]:
    """Fights with their rosters, the running before the ready."""
    entrants = Entrant.objects.filter(character__deleted_at=None).select_related("character")
    return Encounter.kept.order_by("-status", "pk").prefetch_related(Prefetch("entrants", entrants))


@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with transaction.atomic():
            made = found_campaign(storyteller(request), **form.cleaned_data)
        return redirect("campaign", campaign_id=made.pk)
    return render(request, "campaign/new.html", {"form": form})


@require_safe
def campaign_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = storytellers_campaign(request, campaign_id)
    every = fights().filter(campaign=campaign)
    closed = every.filter(status=Encounter.Status.CLOSED).order_by("-closed_at", "-pk")
    context = {
        "campaign": campaign,
        "fights": every.exclude(status=Encounter.Status.CLOSED),
        "closed": page_of(request, closed),
        "post": status_of(campaign.pk),
        "last_night": nights.latest(campaign).first(),
    }
    return render(request, "campaign/campaign.html", context | _news(campaign))


@require_safe
@never_cache
def campaign_news(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = storytellers_campaign(request, campaign_id)
    if request.GET.get("seen") == _news_mark(campaign):
        return HttpResponse(status=204)
    return render(request, "campaign/fresh_news.html", {"campaign": campaign} | _news(campaign))


def _cast(campaign: Campaign) -> list[tuple[str, str, list[tuple[Character, Fighter, list[str]]]]]:
    rule_sheet = rule_sheet_of(campaign)
    sheets = (
        Character.kept.filter(campaign=campaign)
        .annotate(held=Exists(Participant.objects.filter(character=OuterRef("pk"), held=True)))
        .prefetch_related(Prefetch("gear", Gear.objects.select_related("item")))
        .prefetch_related(Prefetch("portraits", Portrait.objects.defer("image")))
    )
    resting = [(each, at_rest(each, rule_sheet)) for each in sheets]
    return [
        (
            heading,
            role,
            [(each, fighter, warnings(fighter)) for each, fighter in resting if each.role == role],
        )
        for role, heading in (("player", "Player characters"), ("npc", "NPCs"), ("template", "NPC templates"))
    ]


def _players_entries(campaign: Campaign) -> QuerySet[SheetEntry]:
    kinds = (SheetEntry.Kind.ROLL, SheetEntry.Kind.HUNT, SheetEntry.Kind.BLOOD)
    entries = SheetEntry.objects.filter(
        character__campaign=campaign, character__deleted_at=None, kind__in=kinds
    )
    return entries.filter(night=campaign.nights_passed, taken_back=False).order_by("-pk")


def _news_mark(campaign: Campaign) -> str:
    """Changes when the news does. A changed proposal is a new row."""
    entry = _players_entries(campaign).values_list("pk", flat=True).first()
    return "-".join(map(str, [entry, *proposals.waiting(campaign).values_list("pk", flat=True)]))


def _news(campaign: Campaign) -> dict[str, Any]:
    """What the players have asked for, and done tonight, and the sheets as that has left them."""
    return {
        "cast": _cast(campaign),
        "news_mark": _news_mark(campaign),
        "proposals": [(each, proposals.differences(each)) for each in proposals.waiting(campaign)],
        "entries": _players_entries(campaign).select_related("character")[:NEWS_LINES],
    }


@never_cache
@transaction.atomic
def campaign_settings(request: HttpRequest, campaign_id: int) -> HttpResponse:
    mine = campaigns_of(request)
    locked = mine.select_for_update(of=["self"], no_key=True) if request.method == "POST" else mine
    campaign = get_object_or_404(locked, pk=campaign_id)
    now = {"name": campaign.name, "willpower_a_night": campaign.willpower_a_night}
    form = SettingsForm(request.POST if request.method == "POST" else None, now=now)
    if form.is_valid():
        for name in now:
            setattr(campaign, name, form.cleaned_data[name])
        campaign.save(update_fields=now)
        messages.success(request, "Saved.")
        return redirect("campaign", campaign_id=campaign.pk)
    context = {
        "campaign": campaign,
        "rules": rules_name(campaign),
        "form": form,
        "invitations": open_invitations().filter(campaign=campaign),
    }
    return render(request, "campaign/settings.html", context)

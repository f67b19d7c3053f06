"""The rule editor: its page, saving it, and what the unsaved changes would do."""

from functools import partial
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign.models import Campaign, RuleChange
from campaign.services.access import storytellers_campaign
from combat.engine.catalog import descriptions
from combat.engine.model.presets import PRESETS
from combat.engine.words import counted
from combat.models import Encounter
from combat.rulebook.wording import Difference
from combat.services import house_rules
from combat.services.roster import opening
from combat.workshop import comparison, forecasts
from combat.workshop.choices import Choices
from combat.workshop.draft import Draft

RECENT_CHANGES, CHANGES_A_PAGE = 8, 100


class Past(NamedTuple):
    """A line of the history."""

    record: RuleChange
    change: Difference
    # What the line's control held before; empty if it cannot be put back.
    texts: str = ""


class AlwaysRule(NamedTuple):
    """A condition that always applies."""

    pk: int
    name: str
    sentence: str
    # The fight is to be played without it, and then with it.
    compared: bool


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def rule_editor(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = storytellers_campaign(request, campaign_id)
    if request.method != "POST":
        return _page(request, Draft(campaign), request.GET)
    with transaction.atomic():
        draft = Draft(house_rules.locked(campaign), request.POST)
        if not (draft.refusals or draft.clashes):
            house_rules.save(draft.campaign, draft.values, made_by(request))
            messages.success(request, _saved(draft))
            return redirect("rule_editor", campaign.pk)
    return _page(request, draft, request.POST)


@require_POST
def try_rules(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Everything on the editor that follows its inputs. Nothing is saved."""
    draft = Draft(storytellers_campaign(request, campaign_id), request.POST)
    return render(request, "workshop/editor/tried.html", _effects(draft, request.POST))


@require_safe
def rule_history(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = storytellers_campaign(request, campaign_id)
    page = Paginator(campaign.rule_changes.order_by("-pk"), CHANGES_A_PAGE).get_page(request.GET.get("page"))
    history = [Past(record, Difference(record.line, record.before, record.after)) for record in page]
    return render(
        request, "workshop/rule_history.html", {"campaign": campaign, "page": page, "history": history}
    )


def made_by(request: HttpRequest) -> str:
    """A laptop has one account, whose name nobody chose."""
    return "" if settings.STORYTELLER_KEY else request.user.get_username()


def _page(request: HttpRequest, draft: Draft, query: QueryDict) -> HttpResponse:
    records = list(draft.campaign.rule_changes.order_by("-pk")[: RECENT_CHANGES + 1])
    history = [
        Past(
            record,
            Difference(record.line, record.before, record.after),
            draft.texts_json(record.line, record.before),
        )
        for record in records[:RECENT_CHANGES]
    ]
    context = {
        "history": history,
        "older": len(records) > RECENT_CHANGES,
        "refused": request.method == "POST",
    }
    return render(request, "workshop/editor/page.html", context | _effects(draft, query))


def _effects(draft: Draft, query: QueryDict) -> dict[str, Any]:
    campaign = draft.campaign
    choices = Choices(campaign, query)
    fights, fight = forecasts.pick_fight(campaign, query)
    always = _always(campaign, query.getlist("compare"))
    compared = [rule.name for rule in always if rule.compared]
    matchups = [choices.matchup()]
    context = {
        "campaign": campaign,
        "preset": PRESETS[campaign.rules].name,
        "draft": draft,
        "choices": choices,
        "fights": fights,
        "fight": fight,
        "always": always,
        "compared": compared,
    }
    if not draft.refusals and (draft.changes_fights or compared):
        changed = house_rules.under(campaign, draft.values)
        if draft.changes_fights:
            matchups.append(Choices(changed, query).matchup())
        if fight:
            before, after = partial(opening, without=compared), partial(opening, campaign=changed)
            context |= forecasts.begin(fight, before, after)
    return context | {"odds": comparison.of(choices, matchups)}


def _always(campaign: Campaign, compared: list[str]) -> list[AlwaysRule]:
    """The latest first, so that the table's own stand above the clans' weaknesses."""
    stored = campaign.conditions.order_by("-pk")
    return [
        AlwaysRule(each.pk, each.name, descriptions.sentence(each.parsed), each.name in compared)
        for each in stored
        if each.parsed.always
    ]


def _saved(draft: Draft) -> str:
    if not draft.changes:
        return "The rules are saved as you see them."
    said = f"Saved {counted(len(draft.changes), 'change')}."
    if Encounter.kept.filter(campaign=draft.campaign, status=Encounter.Status.RUNNING).exists():
        said += " A running fight keeps its rules until you accept the change there."
    return said

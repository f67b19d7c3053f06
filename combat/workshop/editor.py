"""The rule editor: its page, saving it, and what the unsaved changes would do."""

from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign.models import Campaign, RuleChange
from campaign.services.access import storytellers_campaign
from combat.engine.model.presets import PRESETS
from combat.engine.words import counted
from combat.models import Encounter
from combat.rulebook.wording import Difference
from combat.services import house_rules
from combat.workshop import comparison, forecasts
from combat.workshop.choices import Choices
from combat.workshop.draft import Draft

RECENT_CHANGES, CHANGES_A_PAGE = 8, 100
MOST_FIGHTS = 30


class Past(NamedTuple):
    """A line of the history."""

    record: RuleChange
    change: Difference
    # What the line's control held before; empty if it cannot be put back.
    texts: str = ""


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
    choices, fights = Choices(campaign, query), _fights(campaign)
    fight = next(
        (each for each in fights if str(each.pk) == query.get("fight")), fights[0] if fights else None
    )
    before = choices.matchup()
    context = {
        "campaign": campaign,
        "preset": PRESETS[campaign.rules].name,
        "draft": draft,
        "choices": choices,
        "fights": fights,
        "fight": fight,
    }
    if draft.refusals or not draft.changes:
        return context | {"odds": comparison.of(choices, [before])}
    changed = house_rules.under(campaign, draft.values)
    context["odds"] = comparison.of(choices, [before, Choices(changed, query).matchup()])
    return context | forecasts.begin(fight, [campaign, changed]) if fight else context


def _fights(campaign: Campaign) -> list[Encounter]:
    """Those with a roster: the prepared first, and then the latest."""
    prepared_first = Case(When(status=Encounter.Status.PREPARED, then=0), default=1)
    fights = Encounter.kept.filter(campaign=campaign, entrants__isnull=False).distinct()
    return list(fights.annotate(place=prepared_first).order_by("place", "-pk")[:MOST_FIGHTS])


def _saved(draft: Draft) -> str:
    if not draft.changes:
        return "The rules are saved as you see them."
    said = f"Saved {counted(len(draft.changes), 'change')}."
    if Encounter.kept.filter(campaign=draft.campaign, status=Encounter.Status.RUNNING).exists():
        said += " A running fight keeps its rules until you accept the change there."
    return said

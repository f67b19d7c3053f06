"""Try this fight. Each answer carries its job and asks for the next slice, so the server keeps none."""

import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import msgspec
from django.conf import settings
from django.core import signing
from django.db import connection
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.models import Campaign
from campaign.services.access import campaigns_of, storytellers_campaign
from combat.engine.errors import Refused
from combat.engine.model.fight import Fight
from combat.forecast import MOST_ROUNDS
from combat.forecast.worker import GaveUp, Job, Worker
from combat.models import Encounter
from combat.services.roster import opening
from combat.workshop import forecast_charts

MOST_FIGHTS = 30
# Hosted, an account gets this much of the worker in each window.
ALLOWED_SECONDS, WINDOW_SECONDS = 120, 600
SWITCHED_OFF = (
    "This server does not play forecasts. The command “sictransit forecast” plays them on your own computer."
)
USED_UP = (
    f"This server gives each account {ALLOWED_SECONDS // 60} minutes of forecasts in any "
    f"{WINDOW_SECONDS // 60}, "
    "and yours are used up. Try again in a few minutes."
)
GAVE_UP = "The forecast stopped: one run of this fight took too long. Try it with fewer fighters."


class Allowance:
    """The seconds of work that each account has lately had. Each server process counts for itself."""

    def __init__(self) -> None:
        self._slices: defaultdict[object, list[tuple[float, float]]] = defaultdict(list)

    def charge(self, account: object, seconds: float) -> None:
        self._slices[account] = [*self._recent(account), (time.monotonic(), seconds)]

    def is_used_up(self, account: object) -> bool:
        return sum(seconds for _, seconds in self._recent(account)) >= ALLOWED_SECONDS

    def _recent(self, account: object) -> list[tuple[float, float]]:
        since = time.monotonic() - WINDOW_SECONDS
        return [(when, seconds) for when, seconds in self._slices[account] if when > since]


worker = Worker()
allowance = Allowance()


@require_safe
@never_cache
def forecast(request: HttpRequest, fight_id: int) -> HttpResponse:
    fights = Encounter.kept.filter(campaign__in=campaigns_of(request)).select_related("campaign")
    encounter = get_object_or_404(fights, pk=fight_id)
    context = {"campaign": encounter.campaign, "encounter": encounter}
    return render(request, "workshop/forecast.html", context | begin(encounter, opening))


@require_POST
def more_runs(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = storytellers_campaign(request, campaign_id)
    try:
        job = msgspec.json.decode(signing.loads(request.POST.get("job", ""), salt=_salt(campaign)), type=Job)
    except (signing.BadSignature, msgspec.ValidationError):
        shown: dict[str, Any] = {"stopped": "This forecast is out of date. Reload the page."}
    else:
        shown = _shown(campaign, *_advance(job, request.user.pk))
    return render(request, "workshop/estimates.html", {"campaign": campaign, "forecast": shown})


def pick_fight(campaign: Campaign, query: QueryDict) -> tuple[list[Encounter], Encounter | None]:
    """The fights that have a roster, the prepared first and then the latest; and the one that is chosen."""
    prepared_first = Case(When(status=Encounter.Status.PREPARED, then=0), default=1)
    found = Encounter.kept.filter(campaign=campaign, entrants__isnull=False).distinct()
    fights: list[Encounter] = list(
        found.annotate(place=prepared_first).order_by("place", "-pk")[:MOST_FIGHTS]
    )
    chosen = [each for each in fights if str(each.pk) == query.get("fight")]
    return fights, next(iter(chosen or fights), None)


def begin(encounter: Encounter, *versions: Callable[[Encounter], Fight]) -> dict[str, Any]:
    """For `estimates.html`: the fight as each of these opens it, with changes that need not be saved."""
    if not settings.FORECAST_RUNS:
        return {"forecast": {"stopped": SWITCHED_OFF}}
    try:
        job = Job.of([version(encounter) for version in versions], settings.FORECAST_RUNS)
    except Refused as refusal:
        return {"forecast": {"stopped": str(refusal)}}
    return {"forecast": _shown(encounter.campaign, job)}


def _advance(job: Job, account: object) -> tuple[Job, str]:
    """The job, and why it stops here if it does."""
    hosted = not settings.STORYTELLER_KEY
    if hosted and allowance.is_used_up(account):
        return job, USED_UP
    # A running fight may need the connection while this waits.
    if not connection.in_atomic_block:
        connection.close()
    started = time.monotonic()
    try:
        job, seconds = worker.advance(job)
    except GaveUp:
        allowance.charge(account, time.monotonic() - started)
        return job, GAVE_UP
    allowance.charge(account, seconds)
    return job, ""


def _shown(campaign: Campaign, job: Job, stopped: str = "") -> dict[str, Any]:
    shown = {"played": job.played, "runs": job.runs, "most_rounds": MOST_ROUNDS, "stopped": stopped}
    if job.played < job.runs and not stopped:
        shown["job"] = signing.dumps(msgspec.json.encode(job).decode(), salt=_salt(campaign), compress=True)
    return shown | forecast_charts.of(job) if job.played else shown


def _salt(campaign: Campaign) -> str:
    return f"forecast {campaign.pk}"

"""A whole campaign out to a file, and in from one."""

import json
from typing import IO

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.models import Campaign
from campaign.services import database_health
from campaign.services.access import storytellers_campaign
from campaign.services.names import file_name
from campaign.views.accounts import storyteller
from campaign.views.streaming import Send, streamed
from combat import archive
from combat.archive.layout import Progress, unwatched
from combat.services import storage

# The page's script asks for this: a line of JSON for each step of progress, and one for the outcome.
LINES = "application/x-ndjson"


@require_safe
@never_cache
def export_campaign(request: HttpRequest, campaign_id: int, compact: bool = False) -> HttpResponseBase:
    campaign = storytellers_campaign(request, campaign_id)
    name = f"{file_name(campaign.name, 'campaign')}.sictransit{'' if compact else '.json'}"
    return streamed(
        request,
        lambda send: archive.write(campaign, send, compact=compact),
        content_type="application/octet-stream" if compact else "application/json",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@login_required
def import_campaign(request: HttpRequest) -> HttpResponseBase:
    if request.method != "POST":
        if (done := request.GET.get("done", "")).isdecimal() and len(done) < 18:
            return _imported(request, storytellers_campaign(request, int(done)))
        return _page(request)
    if "file" not in request.FILES:
        return _page(request, "Choose a campaign file first.")
    upload, owner = request.FILES.getlist("file")[0], storyteller(request)
    if request.headers.get("Accept") == LINES:
        return streamed(request, lambda send: _take_in_aloud(upload, owner, send), content_type=LINES)
    try:
        return _imported(request, _take_in(upload, owner))
    except archive.BadArchive as error:
        return _page(request, str(error))


def _page(request: HttpRequest, problem: str = "") -> HttpResponse:
    context = {"problem": problem, "most_bytes": settings.CAMPAIGN_FILE_BYTES}
    return render(request, "campaign/import.html", context, status=422 if problem else 200)


def _imported(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    messages.success(request, f"“{campaign}” is imported. Its links are new, so players join again.")
    return redirect("campaign", campaign_id=campaign.pk)


def _take_in(upload: IO[bytes], owner: User, progress: Progress = unwatched) -> Campaign:
    with archive.opened(upload, progress=progress, room=storage.room(owner.pk)) as file:
        return archive.restore(file, owner, progress=progress)


def _take_in_aloud(upload: IO[bytes], owner: User, send: Send) -> None:
    last_line = ""

    def say(**news: object) -> None:
        nonlocal last_line
        if (line := json.dumps(news)) != last_line:
            last_line = line
            send(f"{line}\n".encode())

    try:
        campaign = _take_in(upload, owner, lambda stage, done: say(stage=stage, done=round(done, 2)))
    except archive.BadArchive as error:
        say(problem=f"{error} Nothing was imported.")
    except (OSError, DatabaseError) as error:
        if not database_health.known_cause(error):
            raise
        say(problem=f"{database_health.explain(error)} Nothing was imported.")
    else:
        say(next=f"{reverse('import_campaign')}?done={campaign.pk}")

"""What has been played: the chronicle, a round's posts, and the fight file."""

from collections import defaultdict
from itertools import groupby
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from campaign.models import Campaign
from campaign.services.access import campaigns_of, seat_of
from campaign.services.names import file_name
from campaign.services.paging import page_of
from combat import fightfile
from combat.engine.model import codec
from combat.engine.model.fight import Fight
from combat.engine.visibility import view
from combat.models import Encounter, Line
from combat.screens import posts
from combat.services import states, writing
from combat.views.preparing import storytellers_fight

CHRONICLED = ("synopsis", "correction", "consequence")


@require_GET
@never_cache
def chronicle(request: HttpRequest, campaign_id: int) -> HttpResponse:
    context = _reader(request, campaign_id)
    fights = _played(campaign_id)
    if (only := request.GET.get("fight", "")).isdecimal() and len(only) < 18:
        fights = fights.filter(pk=only)
    page = None if "all" in request.GET else page_of(request, fights)
    shown = list(fights if page is None else page)
    lines = Line.objects.filter(
        encounter__in=shown, kind__in=CHRONICLED, public=True, undone=False, held=False
    )
    told = defaultdict(list)
    stored = lines.order_by("step", "id").values_list("encounter", "entry")
    entries = [(fight_id, codec.load_entry(entry)) for fight_id, entry in stored]
    # A correction prints under the round that it corrects, whenever it was made.
    entries.sort(key=lambda pair: (pair[1].corrects or pair[1].round, pair[1].kind != "synopsis"))
    for fight_id, entry in entries:
        told[fight_id].append(view.said(entry, told=0))
    context |= {"fights": [(fight, told[fight.pk]) for fight in shown], "only": bool(only), "page": page}
    return render(request, "combat/chronicle.html", context)


@require_GET
@never_cache
def transcript(request: HttpRequest, campaign_id: int, fight_id: int) -> HttpResponse:
    """One round in its public form, for Storyteller and players alike."""
    context = _reader(request, campaign_id)
    encounter = get_object_or_404(_played(campaign_id), pk=fight_id)
    fight = writing.state_of(encounter)
    rounds = range(1, fight.round + 1)
    round = next((number for number in rounds if str(number) == request.GET.get("round")), fight.round)
    chosen = request.GET.get("format", "") if request.GET.get("format") in posts.FORMATS else "text"
    lines = encounter.lines.filter(round=round, public=True, undone=False).order_by("step", "id")
    actions = []
    for _, group in groupby(lines, key=lambda line: line.action):
        if said := [each for line in group if (each := view.said(codec.load_entry(line.entry), fight.told))]:
            actions.append(posts.post(said, posts.FORMATS[chosen]))
    context |= {
        "fight": {"id": encounter.pk, "name": encounter.name},
        "rounds": rounds,
        "round": round,
        "formats": posts.FORMATS,
        "format": chosen,
        "actions": actions,
        "whole": "\n\n".join(actions),
        "standing": _standing(encounter, fight, round, posts.FORMATS[chosen]),
    }
    return render(request, "combat/transcript.html", context)


def _standing(encounter: Encounter, fight: Fight, round: int, format: posts.Format) -> str:
    """A past round is shown as the next one opened, with its held results out, but in its own order."""
    opening = encounter.lines.filter(round=round + 1, kind="round", undone=False).first()
    if opening is None:
        return posts.standing(view.for_table(fight), format)
    step = encounter.steps.get(number=opening.step)
    table = view.for_table(states.load(step.state))
    order = states.load(encounter.steps.get(number=step.parent).state).order
    table.order = [who for who in order if who in table.fighters]
    return posts.standing(table, format, after=round)


@require_GET
def fight_file(request: HttpRequest, fight_id: int) -> HttpResponse:
    encounter = storytellers_fight(request, fight_id)
    if not encounter.head:
        raise Http404
    # By their parents, which no later undo changes, so that play can go on meanwhile.
    steps = {row[0]: row for row in encounter.steps.values_list("number", "parent", "command")}
    commands, number = [], encounter.head
    while number > 1:
        _, number, command = steps[number]
        commands.append(codec.load_command(command))
    first = states.load(encounter.steps.get(number=1).state)
    written = fightfile.export(encounter.name, first, reversed(commands), writing.state_of(encounter))
    name = f"{file_name(encounter.name, 'fight')}.json"
    return HttpResponse(
        fightfile.dumps(written),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, name) or ""},
    )


def _reader(request: HttpRequest, campaign_id: int) -> dict[str, Any]:
    if campaign := campaigns_of(request).filter(pk=campaign_id).first():
        return {"campaign": campaign, "storyteller": True}
    if seat_of(request, campaign_id):
        return {"campaign": Campaign.objects.get(pk=campaign_id), "storyteller": False}
    raise Http404


def _played(campaign_id: int) -> QuerySet[Encounter]:
    return Encounter.kept.filter(campaign=campaign_id, head__gt=0).order_by("started_at")

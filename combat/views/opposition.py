"""A fight's opposition, as stat blocks to print."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.models import Character
from combat.engine.errors import Refused
from combat.models import Encounter
from combat.screens import paper
from combat.services import new_fighters, roster, sheets, writing
from combat.views.preparing import storytellers_fight


@require_safe
@never_cache
def opposition(request: HttpRequest, fight_id: int) -> HttpResponse:
    encounter = storytellers_fight(request, fight_id)
    context = {"campaign": encounter.campaign, "encounter": encounter}
    is_prepared = encounter.status == Encounter.Status.PREPARED
    try:
        fight = roster.opening(encounter) if is_prepared else writing.state_of(encounter)
    except Refused as refusal:
        return render(request, "combat/opposition.html", context | {"problem": str(refusal)})
    by_stamp = _sheets_to_be_copied(encounter) if is_prepared else _sheets_copied(encounter)
    known = {each.id: by_stamp[each.stamp] for each in fight.fighters.values() if each.stamp in by_stamp}
    return render(request, "combat/opposition.html", context | {"blocks": paper.opposition(fight, known)})


def _sheets_copied(encounter: Encounter) -> dict[str, Character]:
    return {copy.stamp: copy.character for copy in encounter.sheet_copies.select_related("character")}


def _sheets_to_be_copied(encounter: Encounter) -> dict[str, Character]:
    listed = Character.kept.filter(pk__in=new_fighters.sheet_ids(encounter.entrants.all()))
    return {sheets.stamp_of(sheets.values_of(each)): each for each in listed.prefetch_related("gear__item")}

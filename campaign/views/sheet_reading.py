"""A sheet as it opens: to read, and to print."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from campaign.services import own_actions
from campaign.services.paging import page_of
from campaign.views import sheet as editing
from combat.screens import paper
from combat.services import sheets, writing


@never_cache
def sheet(request: HttpRequest, character_id: int) -> HttpResponse:
    if request.method == "POST" or "edit" in request.GET:
        return editing.sheet(request, character_id)
    character = get_object_or_404(editing.sheets_of(request), pk=character_id)
    alone, fighter = own_actions.as_they_know_it(character, None)
    innate = map(sheets.item_of, character.campaign.items.exclude(innate=""))
    alone.set_up(items={item.name: item for item in innate} | alone.items)
    participant = own_actions.participant_of(character)
    # A fight that holds the sheet has the wounds and the points of the moment.
    now = (
        writing.state_of(participant.encounter).fighters.get(participant.fighter, fighter)
        if participant
        else fighter
    )
    block = paper.unhurt(alone, fighter)
    printed = (
        character.details
        if character.role == character.Role.PLAYER
        else f"{character.details}\n{character.notes}"
    )
    context = {
        "campaign": character.campaign,
        "character": character,
        "fight": participant and participant.encounter,
        "now": now,
        "groups": paper.sheet_groups(block),
        "boxes": paper.health_boxes(now),
        "per_round": sheets.values_of(character)["blood_per_round"],
        "size": paper.print_size(block, len(paper.health_boxes(now)), printed),
        "entries": page_of(request, character.entries.order_by("-pk")),
    }
    return render(request, "campaign/sheet/reading.html", block | context)

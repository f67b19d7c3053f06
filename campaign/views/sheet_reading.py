"""A sheet as it opens: to read, and to print."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from campaign.services import own_actions
from campaign.services.paging import page_of
from campaign.views import sheet as editing
from combat.screens import paper
from combat.services import sheets, writing

# Past this many characters and lines, the text is set smaller so that the sheet still fits one page.
LONG_TEXT = 1500
LINE = 40


@never_cache
def sheet(request: HttpRequest, character_id: int) -> HttpResponse:
    if request.method == "POST" or "edit" in request.GET:
        return editing.sheet(request, character_id)
    character = get_object_or_404(editing.sheets_of(request), pk=character_id)
    alone, fighter = own_actions.as_they_know_it(character, None)
    part = own_actions.part_of(character)
    # A fight that holds the sheet has the wounds and the points of the moment.
    now = writing.state_of(part.encounter).fighters.get(part.fighter, fighter) if part else fighter
    block = paper.unhurt(alone, fighter)
    text = character.details + character.notes
    context = {
        "campaign": character.campaign,
        "character": character,
        "fight": part and part.encounter,
        "now": now,
        "groups": paper.sheet_groups(block),
        "boxes": paper.health_boxes(now),
        "per_round": sheets.values_of(character)["blood_per_round"],
        "is_long": len(text) + LINE * text.count("\n") > LONG_TEXT,
        "entries": page_of(request, character.entries.order_by("-pk")),
    }
    return render(request, "campaign/sheet/reading.html", block | context)

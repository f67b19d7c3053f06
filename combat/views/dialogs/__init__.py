"""Forms that open over a live page, and the forecast under an action being declared."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods

from combat.engine.errors import Refused
from combat.engine.model.commands import Attack, Ready, Use
from combat.screens import faces, forecasts
from combat.screens.fragments import fresh
from combat.screens.viewers import viewer_of
from combat.views import forms
from combat.views.dialogs import fighters, squads, tools, turns
from combat.views.dialogs.asked import Asked

Dialogs = dict[str, Callable[[Asked], dict[str, Any]]]
PLAYERS: Dialogs = {
    "attack": turns.attack,
    "feed": turns.feed,
    "act": turns.other,
    "powers": turns.all_powers,
    "offers": turns.offers,
    "use": turns.use,
}
STORYTELLERS: Dialogs = {
    **PLAYERS,
    "fighter": fighters.card,
    "edit": fighters.edit,
    "portrait": fighters.portrait,
    "check": fighters.check,
    "initiative": fighters.initiative,
    "squad": squads.orders,
    "join": tools.join,
    "invite": tools.invite,
    "harm": tools.harm,
    "roll": tools.with_traits,
    "consequence": tools.with_traits,
    "ending": tools.ending,
    "keys": tools.keys,
    "note": lambda _: {},
}


@require_GET
@never_cache
def dialog(request: HttpRequest, name: str, **route: Any) -> HttpResponse:
    viewer = viewer_of(request, **route)
    offered = STORYTELLERS if viewer.role == "storyteller" else PLAYERS
    if name not in offered:
        raise Http404
    try:
        asked = Asked(request, viewer)
        shared = {
            "fight": asked.fight,
            "storyteller": asked.storyteller,
            "who": asked.who,
        }
        html = render_to_string(f"combat/dialogs/{name}.html", shared | offered[name](asked), request)
        return HttpResponse(faces.filled(html, asked.scene, storyteller=asked.storyteller))
    except Refused as refusal:
        return render(request, "combat/dialogs/dialog.html", {"reason": str(refusal)})


@require_http_methods(["GET", "POST"])
@never_cache
def forecast(request: HttpRequest, **route: Any) -> HttpResponse:
    viewer = viewer_of(request, **route)
    fields = request.GET if request.method == "GET" else request.POST
    try:
        asked, deed = Asked(request, viewer), forms.command_from(fields)
        attack = deed.deed if isinstance(deed, Ready) else deed
        if not isinstance(attack, Attack | Use) or not (asked.storyteller or attack.by == asked.fighter.id):
            raise Refused("There is no attack of yours to weigh.")
        return HttpResponse(forecasts.forecast(asked.fight, attack, storyteller=asked.storyteller))
    except Refused as refusal:
        return HttpResponse(fresh("cards/forecast", warnings=[str(refusal)]))

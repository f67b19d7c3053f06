"""Before and after, beside an item's form in the admin. Nothing is saved."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django import forms
from django.db.models import Min, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from campaign.services.access import storytellers_campaign
from combat.engine.errors import Refused
from combat.engine.model.fight import Fight
from combat.engine.model.items import PLACES, Item
from combat.engine.turns.roster import check_gear
from combat.models import Encounter
from combat.odds.balance import DODGES, Matchup
from combat.services import sheets
from combat.services.roster import opening
from combat.workshop import charts, forecasts
from combat.workshop.choices import Choices, number
from combat.workshop.comparison import levels_row
from equipment import models

YARDSTICKS = 6
RULE_FIELDS = [name for name in models.RECORD_FIELDS if name not in ("name", "notes")]
DraftForm = forms.modelform_factory(models.Item, fields=RULE_FIELDS)
CAPTIONS = {
    "weapon": "Levels dealt an attack, with no dodge",
    "armor": "Levels taken in this armor, dodging",
    "shield": "Levels taken behind this shield, dodging",
}


@require_safe
def weapon_preview(request: HttpRequest) -> HttpResponse:
    campaign = storytellers_campaign(request, number(request.GET.get("campaign", "")))
    key = request.GET.get("original")
    saved = get_object_or_404(campaign.items, pk=number(key)) if key else None
    choices = Choices(campaign, request.GET)
    pair = choices.pair("vampire", "vampire")
    # A rule can look for a word, such as silver, in the name or the notes.
    draft = models.Item(name=saved.name, notes=saved.notes) if saved else models.Item(name="The new item")
    form = DraftForm(request.GET, instance=draft)
    context: dict[str, Any] = {"campaign": campaign, "choices": choices, "saved": saved, "form": form}
    if form.is_valid():
        before, after = sheets.item_of(saved) if saved else None, sheets.item_of(form.instance)
        context["changed"] = saved and any(
            getattr(saved, name) != getattr(form.instance, name) for name in RULE_FIELDS
        )
        context["sections"] = [
            _section(choices, pair, place, before, after)
            for place in PLACES
            if after.fits(place) or (before and before.fits(place))
        ]
        context["fights"], context["fight"] = forecasts.pick_fight(campaign, request.GET)
        if context["changed"] and context["fight"]:
            context |= _whole_fight(context["fight"], after)
    return render(request, "workshop/before_and_after.html", context)


def _whole_fight(encounter: Encounter, changed: Item) -> dict[str, Any]:
    def with_the_change(encounter: Encounter) -> Fight:
        fight = opening(encounter)
        if changed.name not in fight.items:
            raise Refused(f"Nobody in {encounter.name} has this, so the change does nothing there.")
        fight.set_up(items=fight.items | {changed.name: changed})
        for fighter in fight.fighters.values():
            check_gear(fight, fighter)
        return fight

    return forecasts.begin(encounter, opening, with_the_change)


def _section(choices: Choices, pair: Matchup, place: str, before: Item | None, after: Item) -> dict[str, Any]:
    def as_weapon(armor: Item | None, item: Item | None) -> float | None:
        return pair.against(armor).wielding(item).odds.levels if item else None

    def as_cover(weapon: Item | None, item: Item | None) -> float | None:
        dodged = replace(pair, weapon=weapon or pair.weapon, defense=DODGES["dodge"])
        return dodged.against(item, place).odds.levels

    levels: Callable[[Item | None, Item | None], float | None]
    others: list[Item | None]
    if place == "weapon":
        levels, others = as_weapon, [None, *_yardsticks(choices.armors, "soak")]
    else:
        levels, others = as_cover, [*_yardsticks(choices.weapons, "dice")] or [pair.weapon]
    old, new = (item if item and item.fits(place) else None for item in (before, after))
    rows = [
        levels_row(other.name if other else "No armor", levels(other, old), levels(other, new))
        for other in others
    ]
    return {
        "caption": CAPTIONS[place],
        "before": _rating(old, place),
        "after": _rating(new, place),
        "chart": charts.bars(rows, ["Against", "Before", "After", "Change"], end_to_end=False),
    }


def _yardsticks(items: QuerySet[models.Item], rating: str) -> list[Item]:
    """The first item of each rating, spread from the weakest to the strongest."""
    firsts = list(
        items.values(rating).annotate(first=Min("pk")).order_by(rating).values_list("first", flat=True)
    )
    spread = [
        firsts[round(step * (len(firsts) - 1) / (YARDSTICKS - 1))] for step in range(YARDSTICKS) if firsts
    ]
    return [sheets.item_of(item) for item in items.filter(pk__in=spread).order_by(rating)]


def _rating(item: Item | None, place: str) -> str:
    if item is None:
        return f"no {place}"
    return {"weapon": item.damage, "armor": f"soak {item.soak}", "shield": f"dodge +{item.dodge_dice}"}[place]

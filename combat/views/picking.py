"""The roster's search box: what it can find, and putting a find or a quick fighter on the roster."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from msgspec import Meta, Struct

from campaign.models import Campaign, Character
from campaign.services import quick, stock
from campaign.services.access import storytellers_campaign
from campaign.services.names import name_key
from campaign.stock import Fighter, Group
from combat.engine.basics import MOST_FIGHTERS
from combat.engine.errors import Refused
from combat.models import Encounter
from combat.screens.viewers import Viewer
from combat.services import one_offs, sheets
from combat.views import forms, roster_rows
from combat.views.live import change

# Goes before the names of the quick fighter's fields, which share the roster's form.
QUICK = "quick."


class Option(NamedTuple):
    # `sheet` or `stock`, and what that field of a `Pick` is to say.
    field: str
    value: int | str
    name: str
    about: str
    # More words that find it.
    also: str
    tag: str = ""
    # Of another era, and so listed only when searched for.
    foreign: bool = False
    group: bool = False


class Pick(Struct):
    count: Annotated[int, Meta(ge=1, le=MOST_FIGHTERS)] = 1
    sheet: int = 0
    stock: str = ""
    # The running fight that they are to join.
    fight: int = 0


def form_context(encounter: Encounter, rows: roster_rows.Rows | None) -> dict[str, Any]:
    campaign = encounter.campaign
    return roster_rows.roster_form(encounter, rows) | {
        "campaign": campaign,
        "joining": encounter.pk if encounter.status == Encounter.Status.RUNNING else "",
        "options": list(_options(encounter)),
        "weapons": campaign.items.exclude(dice=None).exclude(name__iexact=quick.ANY_WEAPON),
    }


@require_POST
def pick(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Answers with the roster's rows as they were typed, and those who are added."""
    campaign = storytellers_campaign(request, campaign_id)
    typed = request.POST.dict()
    try:
        forms.check_text(request.POST)
        wanted = forms.convert({name: value for name, value in typed.items() if value}, Pick)
        with transaction.atomic():
            said = _add(campaign, wanted, typed)
    except Refused as refusal:
        # Not a 4xx, which a browser would log as an error.
        return HttpResponse(str(refusal), "text/plain; charset=utf-8", headers={"Refused": "refused"})
    encounter = campaign.encounters.filter(pk=wanted.fight).first() or Encounter(campaign=campaign)
    rows = roster_rows.roster_form(encounter, roster_rows.typed_rows(typed, encounter))
    # The search box must find a quick fighter too.
    new_options = [] if wanted.sheet or wanted.stock else list(_options(encounter))
    return render(request, "combat/roster/rows.html", rows | {"said": said, "new_options": new_options})


@change
def keep(request: HttpRequest, viewer: Viewer) -> None:
    wanted = forms.convert({"sheet": request.POST.get("sheet", "")}, Pick)
    for sheet in one_offs.of(viewer.encounter_id).filter(pk=wanted.sheet):
        one_offs.keep(sheet)


def _add(campaign: Campaign, wanted: Pick, typed: dict[str, str]) -> list[str]:
    """Puts them in `typed`, and returns what there is to say about that."""
    given = {
        name.removeprefix(QUICK): value
        for name, value in typed.items()
        if name.startswith(QUICK) and value.strip()
    }
    said: list[str] = []
    if wanted.stock:
        found = _from_stock(campaign, wanted.stock, typed)
    elif wanted.sheet:
        if not (sheet := Character.kept.filter(campaign=campaign, pk=wanted.sheet).first()):
            raise Refused("That sheet has been deleted.")
        found = {sheet: 1}
    elif "text" in given:
        made, said = quick.from_text(campaign, forms.convert(given, quick.Pasted))
        found = dict.fromkeys(made, 1)
    elif given.keys() >= {"attack", "damage"}:
        found = {quick.from_numbers(campaign, forms.convert(given, quick.Numbers)): 1}
    else:
        raise Refused("Give the dice of the attack and of its damage, or paste a stat block.")
    for sheet, each in found.items():
        field, count = f"count.{sheet.pk}", each * wanted.count
        if sheet.role == Character.Role.TEMPLATE:
            count += forms.convert({"count": typed.get(field) or 0}, roster_rows.Row).count
        elif count > 1:
            count = 1
            said.append(f"There is only one {sheet}. Only a template comes in numbers.")
        typed[field] = str(count)
    return said


def _from_stock(campaign: Campaign, name: str, typed: dict[str, str]) -> dict[Character, int]:
    entry = stock.entries(campaign).get(name)
    if entry is None:
        raise Refused("There is no stock fighter of that name.")
    if isinstance(entry, Group):
        return {stock.template(campaign, member): count for member, count in entry.members.items()}
    sheet = stock.template(campaign, name)
    if entry.rides and sheets.rule_sheet_of(campaign).mounts_matter:
        horse = stock.template(campaign, entry.rides)
        typed |= {f"mounted.{sheet.pk}": "true", f"horse_id.{sheet.pk}": str(horse.pk)}
    return {sheet: 1}


def _options(encounter: Encounter) -> Iterator[Option]:
    """The campaign's own come first, and stand in for the stock of the same name."""
    campaign = encounter.campaign
    entries = {name_key(name): entry for name, entry in stock.entries(campaign).items()}
    here = set(encounter.parts.filter(held=True).values_list("character", flat=True) if encounter.pk else ())
    for sheet in Character.kept.filter(campaign=campaign).prefetch_related("gear__item"):
        twin = entries.pop(name_key(sheet.name), None)
        if sheet.pk not in here and sheet.role != Character.Role.PLAYER:
            about = _about(sheet.kind, sheet.clan, [gear.item.name for gear in sheet.gear.all()])
            also = f"{sheet.plural} {sheet.shown_name} {twin.also if twin else ''}"
            tag = "NPC" if sheet.role == Character.Role.NPC else "template"
            yield Option("sheet", sheet.pk, sheet.name, about, also, tag)
    eras = stock.own_eras(campaign)
    for entry in entries.values():
        if isinstance(entry, Fighter):
            about = _about(entry.kind, entry.clan, [entry.weapon, entry.armor, entry.shield, *entry.carried])
            also = f"{entry.plural} {entry.also}"
        else:
            about, also = " · ".join(f"{count} × {name}" for name, count in entry.members.items()), entry.also
        foreign = entry.era not in eras
        tag = f"{entry.era} stock" if foreign else "stock"
        yield Option("stock", entry.name, entry.name, about, also, tag, foreign, isinstance(entry, Group))


def _about(kind: str, clan: str, gear: list[str]) -> str:
    return " · ".join(filter(None, [f"{clan} {kind}".strip(), *gear]))

"""A player's own sheet, on their phone: reading it, rolling from it and spending blood."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaign.models import NAME_LENGTH, Campaign, Character, Seat, SheetEntry, new_key
from campaign.services import own_actions, own_powers, proposals, surprises
from campaign.services.access import seat_of
from campaign.services.nights import blood_found, tonights_hunts
from campaign.services.own_actions import Attempt, Outcome, PowerUse
from campaign.services.paging import page_of
from combat.engine import traits
from combat.engine.catalog import descriptions, links
from combat.engine.catalog.schema import ActionDefinition, Catalog
from combat.engine.errors import Refused
from combat.engine.model import health
from combat.engine.model.commands import Spend
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.model.items import PLACES
from combat.engine.words import counted
from combat.rulebook import wording as rule_wording
from combat.rulebook.lines import GROUPS
from combat.screens import pickers
from combat.screens.status import status_of
from combat.services import house_rules, writing
from equipment.services.powers import catalog_of

MOST_TRAITS = 3
LOG_LINES = 10
# The rule sheet says what these do, in a line of the same name. They have no definitions.
RULED_DISCIPLINES = ("celerity", "fortitude", "potence")
PLACE_LABELS = {"weapon": "In hand", "armor": "Armor", "shield": "Shield"}


class Trait(NamedTuple):
    name: str
    label: str
    dots: int
    specialty: str


class RollForm(forms.Form):
    traits = forms.MultipleChoiceField(required=False)
    difficulty = forms.IntegerField(min_value=2, max_value=10, initial=6)
    bonus = forms.IntegerField(label="Extra dice", min_value=-30, max_value=30, required=False)
    willpower = forms.BooleanField(required=False)
    specialty = forms.BooleanField(required=False)
    dice = forms.CharField(label="Your own dice", max_length=200, required=False)
    purpose = forms.CharField(label="What for", max_length=100, required=False)

    def __init__(self, data: Any, rollable: list[str]) -> None:
        super().__init__(data)
        self.fields["traits"] = forms.MultipleChoiceField(
            choices=[(name, name) for name in rollable], required=False
        )
        self.fields["dice"].widget.attrs["placeholder"] = "4 7 7 10"

    def attempt(self) -> Attempt:
        read = _cleaned(self)
        chosen = list(dict.fromkeys(read["traits"]))
        if len(chosen) > MOST_TRAITS or not (chosen or (read["bonus"] or 0) > 0):
            raise Refused("Tap one, two or three traits to roll.")
        return Attempt(**read | {"traits": chosen, "bonus": read["bonus"] or 0})


class BloodForm(forms.Form):
    points = forms.IntegerField(min_value=1, max_value=100, initial=1)
    spent_on = forms.CharField(label="What for", max_length=100, required=False)


class PowerForm(forms.Form):
    power = forms.CharField(max_length=NAME_LENGTH)
    difficulty = forms.IntegerField(min_value=2, max_value=10, required=False)
    blood = forms.IntegerField(min_value=1, max_value=100, required=False)
    willpower = forms.BooleanField(required=False)
    dice = forms.CharField(label="Your own dice", max_length=200, required=False)


@require_http_methods(["GET", "POST"])
@never_cache
def my_character(request: HttpRequest, campaign_id: int) -> HttpResponse:
    asking = request.method == "GET" and bool(request.headers.get("HX-Request"))
    if (seat := seat_of(request, campaign_id)) is None:
        if asking:
            return HttpResponse(status=404, headers={"HX-Redirect": request.path})
        return render(request, "campaign/no_seat.html", status=404)
    character = seat.character
    participant = own_actions.participant_of(character)
    fight, fighter = own_actions.as_they_know_it(character, participant)
    groups = _trait_groups(fighter, character)
    doing = request.POST.get("do", "")
    rollable = [trait.name for group in groups.values() for trait in group]
    if asking and "seen" not in request.GET:
        return _pool(request, RollForm(request.GET, rollable), fight, fighter)
    roll = RollForm(request.POST if doing in ("roll", "hunt") else None, rollable)
    blood = BloodForm(request.POST if doing in ("heal", "spend") else None)
    problem = ""
    if request.method == "POST":
        try:
            outcome = _act(character, request.POST, roll, blood)
            return redirect("seat" if outcome == "fight" else "my_character", campaign_id)
        except Refused as refusal:
            problem = str(refusal)
    context: dict[str, Any] = {
        "participant": participant,
        "groups": groups,
        "roll": roll,
        "blood": blood,
        "problem": problem,
    }
    context |= _reading(request, seat, fight, fighter)
    context["cue"] = status_of(fight, fighter, 0)["cue"] if participant else ""
    context |= _marks(context)
    if asking:
        return _news(request, context)
    context["portrait"] = pickers.players_own(character)
    context["powers"] = [
        *_disciplines(character.campaign, fighter),
        *_powers(catalog_of(campaign_id), fighter),
    ]
    return render(request, "campaign/player/character.html", context, status=422 if problem else 200)


def _pool(request: HttpRequest, roll: RollForm, known: Fight, fighter: Fighter) -> HttpResponse:
    """Asked for as traits are tapped. What is wrong with a roll is said when it is made."""
    pool = None
    with suppress(Refused):
        pool = own_actions.pool_of(known, fighter.id, roll.attempt())
    return render(request, "campaign/player/pool.html", {"pool": pool})


def _marks(page: dict[str, Any]) -> dict[str, str]:
    """Of the head of the page, and of the rest. Only what is shown goes in, so neither tells a secret."""

    def mark(*shown: object) -> str:
        return hashlib.sha256(repr(shown).encode()).hexdigest()[:12]

    fighter, log = page["fighter"], [(entry.pk, entry.taken_back) for entry in page["entries"]]
    points = fighter.track, fighter.blood, fighter.drained, fighter.willpower
    fighting = bool(page["participant"])
    # In a fight, boosts and gear change too often to start the page again for each.
    sheet = None if fighting else (fighter.name, page["groups"], page["gear"], page["details"])
    return {
        "seen": mark(points, [each.name for each in fighter.in_force], page["cue"]),
        "shown": mark(fighting, sheet, log, page["proposal_id"], page["proposed"], page["hunted"]),
    }


def _news(request: HttpRequest, page: dict[str, Any]) -> HttpResponse:
    """An open page asks every few seconds. A roll that is being set up outlasts a wound or a cue."""
    if request.GET.get("shown") != page["shown"]:
        return HttpResponse(status=204, headers={"HX-Redirect": request.path})
    if request.GET["seen"] == page["seen"]:
        return HttpResponse(status=204)
    return render(request, "campaign/player/now.html", page)


def _act(character: Character, posted: QueryDict, roll: RollForm, blood: BloodForm) -> Outcome:
    doing, key = posted.get("do", ""), posted.get("key", "")
    if (
        len(key) > writing.KEY_LENGTH
        or "\0" in key
        or not (roll.is_bound or blood.is_bound or doing == "power")
    ):
        raise Refused("That could not be read. Try again.")
    if doing == "power":
        own_actions.use_power(character, PowerUse(**_cleaned(PowerForm(posted))), key)
        return "sheet"
    if doing == "roll":
        return own_actions.roll(character, roll.attempt(), key)
    if doing == "hunt":
        own_actions.hunt(character, roll.attempt(), key)
        return "sheet"
    read = _cleaned(blood)
    command = Spend(by="", on="heal" if doing == "heal" else "other", points=read["points"])
    return own_actions.spend(character, command, read["spent_on"], key)


def _cleaned(form: forms.Form) -> dict[str, Any]:
    for name, errors in form.errors.items():
        raise Refused(f"{form[name].label}: {errors[0]}")
    return form.cleaned_data


def _reading(request: HttpRequest, seat: Seat, fight: Fight, fighter: Fighter) -> dict[str, Any]:
    """The sheet's notes and shown name are the Storyteller's, so the page is never given the sheet itself."""
    character, campaign = seat.character, seat.character.campaign
    entries = character.entries.exclude(kind=SheetEntry.Kind.NOTE).order_by("-pk")
    proposal, hunt = character.proposals.first(), tonights_hunts(campaign).filter(character=character).first()
    gear = [(PLACE_LABELS[place], getattr(fighter, place)) for place in PLACES]
    gear += [("Carried", name) for name in fighter.carried]
    return {
        "campaign": campaign,
        "seat_key": seat.key,
        "key": new_key(),
        "fighter": fighter,
        "level": fighter.health.level(fighter.track),
        "dice_lost": fighter.health.dice_lost(fighter.track),
        "healable": health.healable(fighter.track),
        "gear": [(place, fight.items[name]) for place, name in gear if name in fight.items],
        "details": character.details,
        "hunted": bool(hunt),
        "blood_found": blood_found(hunt),
        "entries": page_of(request, entries, LOG_LINES),
        "proposal_id": proposal and proposal.pk,
        "proposed": proposal and proposals.differences(proposal),
    }


def _trait_groups(fighter: Fighter, character: Character) -> dict[str, list[Trait]]:
    def rated(names: Iterable[str]) -> list[Trait]:
        return [
            Trait(name, traits.label(name), fighter.dots(name), fighter.specialties.get(name, ""))
            for name in names
        ]

    own = dict.fromkeys([*surprises.known_traits(character.campaign), *fighter.traits])
    abilities = sorted(rated(traits.ABILITIES)) + rated(name for name in own if name not in traits.TRAITS)
    return {
        "Attributes": rated(traits.ATTRIBUTES),
        "Abilities": [trait for trait in abilities if trait.dots],
        "Disciplines": [trait for trait in rated(traits.DISCIPLINES + traits.PATHS) if trait.dots],
        "Virtues": [
            *rated((*traits.VIRTUES, "humanity")),
            Trait("willpower", "Willpower", fighter.willpower_rating, ""),
        ],
        "Untrained": [trait for trait in abilities if not trait.dots],
    }


def _disciplines(campaign: Campaign, fighter: Fighter) -> Iterator[dict[str, Any]]:
    """As this table plays them. A rule set written as a class may not go by the sheet."""
    values = house_rules.values_of(campaign)
    lines = {line.key: line for group in GROUPS.values() for line in group}
    for name in RULED_DISCIPLINES:
        if dots := fighter.dots(name):
            line, value = lines[name], values[name]
            rule = line.sentence.replace("{}", rule_wording.value_words(name, value))
            does = f"{rule} {rule_wording.meaning(line, value)}".strip()
            yield {"name": traits.label(name), "needs": counted(dots, "dot"), "does": does}


def _powers(catalog: Catalog, fighter: Fighter) -> list[dict[str, Any]]:
    """Each with what it does, and what the conditions that it names do."""
    return [
        {
            "name": definition.name,
            "needs": _level(definition),
            "about": definition.about,
            "usable": True,
            "rolls": bool(own_powers.roll_of(definition)),
            "asks_difficulty": own_powers.asks_difficulty(definition),
            "causes": definition.causes,
            "chooses_blood": definition.cost.chosen_blood,
            "does": descriptions.sentence(definition).removeprefix(f"Needs {_level(definition)}. "),
            "conditions": [
                (link.name, descriptions.does(catalog.conditions[link.name]))
                for link in dict.fromkeys(links.named_by(definition))
                if link.kind == "condition" and link.name in catalog.conditions
            ],
        }
        for definition in catalog.actions.values()
        if definition.sort == "power"
        and definition.needs.trait
        and fighter.dots(definition.needs.trait) >= max(1, definition.needs.level)
    ]


def _level(definition: ActionDefinition) -> str:
    return f"{traits.label(definition.needs.trait)} {definition.needs.level}"

"""Our table's rules: what a campaign plays by, for its players to read and its Storyteller to print."""

from collections.abc import Iterable
from typing import Any, NamedTuple, get_args

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.models import Campaign, Seat
from campaign.services import surprises
from campaign.services.access import campaigns_of, seat_of, storytellers_campaign
from combat.engine import traits
from combat.engine.catalog import descriptions
from combat.engine.catalog.links import Link, link_to
from combat.engine.catalog.schema import ActionDefinition, Catalog, ConditionDefinition, Sort
from combat.engine.model.presets import PRESETS
from combat.engine.words import signed
from combat.rulebook import sheet, wording
from combat.rulebook.lines import GROUPS, Line, Values
from combat.services import house_rules
from equipment.models import FLAGS, Item, label
from equipment.services import powers
from equipment.services import wording as item_wording

KINDS = {"item": "item", "action": "power or maneuver", "condition": "condition", "trait": "trait"}


class Rule(NamedTuple):
    opening: str
    # The value, in words. Empty where the whole sentence is `opening`.
    words: str
    closing: str
    meaning: str
    # It differs from the preset.
    house: bool


@require_safe
@never_cache
def table_rules(request: HttpRequest, campaign_id: int) -> HttpResponse:
    storyteller = campaigns_of(request).filter(pk=campaign_id).exists()
    seat = seat_of(request, campaign_id)
    if not (storyteller or seat):
        raise Http404
    campaign = get_object_or_404(Campaign.kept, pk=campaign_id)
    values, preset = house_rules.values_of(campaign), sheet.values_of(campaign.rules)
    # The Storyteller reads and prints the same page, so surprises are in a list apart.
    secret = surprises.surprises(campaign)
    values["own_traits"] = [trait for trait in values["own_traits"] if Link("trait", trait) not in secret]
    groups = [
        (heading, [_rule(line, values, preset) for line in lines if _is_worth_saying(line, values, preset)])
        for heading, lines in GROUPS.items()
    ]
    items = [item for item in campaign.items.all() if Link("item", item.name) not in secret]
    catalog = Catalog.of(
        *(each for each in powers.catalog_of(campaign.pk).definitions if link_to(each) not in secret)
    )
    context = {
        "campaign": campaign,
        "storyteller": storyteller,
        "preset": PRESETS[campaign.rules].name,
        "groups": [(heading, rules) for heading, rules in groups if rules],
        "house_rules": any(rule.house for _, rules in groups for rule in rules),
        "written_rules": values["written_rules"],
        "always": _read_back(reversed(catalog.standing_rules)),
        "weapons": [_weapon(item) for item in items if item.dice is not None],
        "specials": _specials(items),
        "covers": [_cover(item) for item in items if item.soak is not None or item.dodge_dice is not None],
        "chapters": _chapters(catalog, None if storyteller else seat),
    }
    if storyteller:
        shown = surprises.shown(campaign) & surprises.surprises(campaign, with_shown=True)
        # In one order, shown or not, so that a double tap cannot show the next.
        context["added"] = sorted(
            (surprises.in_words(link), KINDS[link.kind], ":".join(link), link in shown)
            for link in secret | shown
        )
        context["secret"] = sorted(map(":".join, secret))
    return render(request, "workshop/table_rules.html", context)


@require_POST
def show_rules(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = storytellers_campaign(request, campaign_id)

    def posted(field: str) -> list[Link]:
        return [Link(*value.partition(":")[::2]) for value in request.POST.getlist(field)]

    surprises.show(campaign.pk, posted("show"), posted("hide"))
    return redirect("table_rules", campaign.pk)


def _is_worth_saying(line: Line, values: Values, preset: Values) -> bool:
    """Players need not read of a rule that does nothing here, unless this table has taken it away."""
    if not line.counts(values):
        return False
    value = values[line.key]
    if line.key == "written_rules":
        return False  # They have a list of their own.
    if line.key == "own_traits":
        return bool(value)
    return value != preset[line.key] or not wording.special(line, value)


def _rule(line: Line, values: Values, preset: Values) -> Rule:
    value = values[line.key]
    house = value != preset[line.key] and line.key != "own_traits"
    if special := wording.special(line, value):
        return Rule(special, "", "", "", house)
    opening, _, closing = line.sentence.partition("{}")
    return Rule(opening, wording.value_words(line.key, value), closing, wording.meaning(line, value), house)


def _weapon(item: Item) -> dict[str, Any]:
    return {
        "name": item.name,
        "damage": f"{item_wording.damage(item)} {item.damage_type}",
        "ability": traits.label(item.ability),
        "specials": item_wording.specials(item),
    }


def _specials(items: list[Item]) -> list[tuple[str, str]]:
    """What the words beside the weapons mean."""
    fields = [field for field in Item._meta.fields if field.name in FLAGS and field.help_text]
    used = [field for field in fields if any(getattr(item, field.name) for item in items)]
    return [(label(field.name), str(field.help_text)) for field in used]


def _cover(item: Item) -> dict[str, Any]:
    return {
        "name": item.name,
        "soak": "" if item.soak is None else item.soak,
        "dodge": "" if item.dodge_dice is None else signed(item.dodge_dice),
        "specials": item_wording.specials(item),
    }


def _chapters(catalog: Catalog, seat: Seat | None) -> list[tuple[str, list[tuple[str, str, str]]]]:
    """A player's own powers come first."""
    conditions = [each for each in catalog.conditions.values() if not each.always]
    by_sort = {
        sort: [each for each in catalog.actions.values() if each.sort == sort] for sort in get_args(Sort)
    }
    every_power = sorted(
        by_sort["power"], key=lambda definition: (definition.needs.trait, definition.needs.level)
    )
    chapters: dict[str, Iterable[ActionDefinition | ConditionDefinition]] = {
        "Your powers": [each for each in every_power if seat and _can_use(seat, each)],
        "Maneuvers": by_sort["maneuver"],
        "Checks": by_sort["check"],
        "Powers": every_power,
        "Conditions": sorted(conditions, key=lambda definition: definition.name.lower()),
    }
    return [(heading, _read_back(definitions)) for heading, definitions in chapters.items() if definitions]


def _read_back(definitions: Iterable[ActionDefinition | ConditionDefinition]) -> list[tuple[str, str, str]]:
    """Each as its name, its description and its rules."""
    return [(each.name, each.about, descriptions.sentence(each)) for each in definitions]


def _can_use(seat: Seat, definition: ActionDefinition) -> bool:
    return bool(seat.character.traits.get(definition.needs.trait, 0) >= definition.needs.level)

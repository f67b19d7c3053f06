"""The balance page: what each weapon, armor and dot does in one match-up."""

from typing import Any

from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers
from msgspec.structs import replace

from campaign.services.access import storytellers_campaign
from combat.engine import traits
from combat.engine.basics import MOST_DICE
from combat.engine.model.items import Item
from combat.engine.model.presets import make_sheet
from combat.engine.model.rule_sheet import RuleSheet
from combat.engine.rules.aims import offered
from combat.engine.words import counted
from combat.odds.balance import Aimed, Matchup, Worth, aims, worth_of_a_dot
from combat.odds.wording import percent, signed
from combat.rulebook.sheet import as_options
from combat.services import sheets
from combat.workshop import charts
from combat.workshop.choices import Choices
from equipment import models

# The heat map shows this much of a long table at a time.
WEAPONS_A_PAGE, ARMORS_A_PAGE = 24, 8
AIMS_FIRST = ("stake", "sever")


@require_safe
@vary_on_headers("HX-Request")
def balance(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = storytellers_campaign(request, campaign_id)
    choices = Choices(campaign, request.GET)
    matchup = choices.matchup()
    weapons = Shelf(choices, "weapon", choices.weapons, WEAPONS_A_PAGE)
    armors = Shelf(choices, "armor", choices.armors, ARMORS_A_PAGE)
    worths = worth_of_a_dot(matchup, choices.traits)
    context = {
        "campaign": campaign,
        "choices": choices,
        "shelves": [weapons, armors],
        "circumstances": [
            (name, text, name in request.GET.getlist("if")) for name, text in choices.circumstances.items()
        ],
        "options": [(name, text, as_options(matchup.sheet)[name]) for name, text in choices.options.items()],
        "other_rules": matchup.sheet != choices.rule_sheet,
        "house_rules": choices.rule_sheet != make_sheet(campaign.rules),
        "matchup": matchup,
        "dodge": choices.dodges[matchup.met_with.choice if matchup.met_with else "none"].lower(),
        "figures": figures(matchup),
        "workings": _workings(matchup),
        "halved": any(pool.halvings for pool in matchup.pools.values()),
        "distribution": charts.distribution(matchup.odds, matchup.fight.fighters["defender"].health.boxes),
        "heat": _heat_map(matchup, weapons, armors),
        "dots": charts.bars([_dot(worth) for worth in worths], ["Trait", "Attack", "Defense", "Both"]),
        "verdict": verdict(worths),
        "aims": _aims(choices, matchup),
    }
    page = "results" if request.headers.get("HX-Request") else "balance"
    return render(request, f"workshop/{page}.html", context)


def figures(matchup: Matchup) -> list[tuple[str, str]]:
    odds, successes = matchup.odds, matchup.fight.sheet.creative_successes
    return [
        ("to hit", percent(odds.hit)),
        (counted(successes, "net success", "net successes"), percent(odds.five_net)),
        ("levels an attack", f"{odds.levels:.2f}"),
        ("to drop", percent(odds.drop)),
    ]


def _workings(matchup: Matchup) -> list[tuple[str, str]]:
    """Each pool, with what only the roll itself will add to it."""
    sheet, notes = matchup.fight.sheet, {}
    if matchup.willpower:
        notes["To hit"] = ", +1 automatic (Willpower)"
    if sheet.carry_over_most:
        most = f", {sheet.carry_over_most} at most" if sheet.carry_over_most < MOST_DICE else ""
        notes["Damage"] = f"; a die more for each net success beyond {sheet.carry_over_after}{most}"
    return [
        (
            label,
            pool.working + f", at difficulty {pool.difficulty}" * (not pool.unrolled) + notes.get(label, ""),
        )
        for label, pool in matchup.pools.items()
    ]


class Shelf:
    """A campaign's weapons or armors: all by name, and one page of them in full."""

    def __init__(self, choices: Choices, name: str, items: QuerySet[models.Item], size: int) -> None:
        self.name, self.field = name, f"{name}_page"
        self.names = [(str(pk), text) for pk, text in items.order_by(Lower("name")).values_list("pk", "name")]
        pages = [self.names[start : start + size] for start in range(0, len(self.names), size)] or [[]]
        self.pages = {
            str(number): " to ".join(dict.fromkeys(text for _, text in page[:1] + page[-1:]))
            for number, page in enumerate(pages, 1)
        }
        self.page = choices.pick(self.field, self.pages, "1")
        shown = items.filter(pk__in=[key for key, _ in pages[int(self.page) - 1]])
        self.shown = {sheets.item_of(item): str(item.pk) for item in shown}

    def including(self, chosen: Item | None) -> dict[Item, str]:
        """The page and the match-up's own item, each with its select's value."""
        if chosen is None or chosen in self.shown:
            return self.shown
        return self.shown | {chosen: next((key for key, text in self.names if text == chosen.name), "")}


def _heat_map(matchup: Matchup, weapon_shelf: Shelf, armor_shelf: Shelf) -> dict[str, Any]:
    weapons, keys = weapon_shelf.including(matchup.weapon), armor_shelf.including(matchup.armor)
    armors = sorted(keys, key=lambda armor: armor.soak or 0)
    rows = [
        charts.Heading(key, weapon.name, _damage(matchup.wielding(weapon)), weapon == matchup.weapon)
        for weapon, key in weapons.items()
    ]
    columns = [charts.Heading("none", "No armor", "soak 0", matchup.armor is None)] + [
        charts.Heading(keys[armor], armor.name, f"soak {armor.soak}", armor == matchup.armor)
        for armor in armors
    ]
    armored = [matchup.against(armor) for armor in (None, *armors)]
    return charts.heat_map(rows, columns, [[each.wielding(w).odds for each in armored] for w in weapons])


def _damage(matchup: Matchup) -> str:
    """The weapon's dice, and the kind of damage that this defender takes from it."""
    return replace(matchup.weapon, damage_type=matchup.damage_type).damage.replace("aggravated", "agg.")


def _dot(worth: Worth) -> charts.Row:
    sides = {"attack": worth.attack, "defense": worth.defense}
    figure = ", ".join(f"{signed(gain)} {side}" for side, gain in sides.items() if abs(gain) > 1e-12)
    return charts.Row(
        traits.label(worth.trait),
        figure or "nothing here",
        [("solid", worth.attack), ("hatched", worth.defense)],
        [signed(worth.attack), signed(worth.defense), signed(worth.both)],
        marked=worth.trait == "dexterity",
    )


def verdict(worths: list[Worth]) -> str:
    """Whether Dexterity is too strong, beside the Attributes that cost the same."""
    both = {worth.trait: round(worth.both, 2) for worth in worths}
    best, dexterity = max(both, key=both.__getitem__), both["dexterity"]
    if not both[best]:
        return "No single dot makes a difference to this attack."
    rival = max("strength", "stamina", key=both.__getitem__)
    standing = (
        "as much as" if dexterity == both[rival] else "more than" if dexterity > both[rival] else "less than"
    )
    said = (
        f"Counting both sides, a dot of Dexterity is worth {dexterity:.2f} levels here, "
        f"{standing} one of {traits.label(rival)} ({both[rival]:.2f})."
    )
    if both[best] > max(dexterity, both[rival]):
        return f"{said} {traits.label(best)} is worth the most."
    return said


def _aims(choices: Choices, matchup: Matchup) -> dict[str, Any]:
    found = aims(matchup, choices.stake)
    found.sort(key=lambda aimed: (*AIMS_FIRST, aimed.aim).index(aimed.aim))
    return charts.bars([_aim(choices, matchup, aimed) for aimed in found], ["Aim", "Chance", "Note"], most=1)


def aim_label(sheet: RuleSheet, aimed: Aimed) -> str:
    name = offered(sheet)[aimed.aim].partition(" (")[0]
    return f"{name}, once armor is open" if aimed.armor_open else name


def _aim(choices: Choices, matchup: Matchup, aimed: Aimed) -> charts.Row:
    label = aim_label(matchup.sheet, aimed)
    if aimed.odds is None:
        return charts.Row(label, "cannot", [], ["cannot", aimed.refusal], aimed.refusal)
    note = f"With the {aimed.weapon.name}." if aimed.weapon != matchup.weapon and not aimed.armor_open else ""
    if aimed.aim == "stake" and matchup.defender.kind != "vampire":
        note = "Anyone but a vampire is only wounded."
    elif aimed.odds.breaks and not aimed.odds.aim:
        note = f"The {aimed.weapon.name} breaks on this armor."
    chance = aimed.odds.aim
    figure = percent(chance, 1)
    if 0.0005 <= chance < 0.2:
        figure = f"1 in {1 / chance:,.0f} · {figure}"
    return charts.Row(label, figure, [("solid", chance)], [percent(chance, 2), note], note)

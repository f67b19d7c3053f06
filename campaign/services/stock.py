"""Using a stock fighter, which makes it an ordinary template of the campaign's, gear included."""

from typing import Any

from django.db import transaction

from campaign import stock
from campaign.models import Campaign, Character
from equipment.models import Item
from equipment.services.catalog import equip
from equipment.starter import BORROWED, starter_table

NOTE = "A stock fighter. These figures are Sic Transit’s own, and come from no book."


def own_eras(campaign: Campaign) -> list[str]:
    """A rule set of someone's own may be of any."""
    era = stock.ERAS.get(BORROWED.get(campaign.rules, campaign.rules))
    return [*([era] if era else stock.ERAS.values()), stock.BEASTS]


def entries(campaign: Campaign) -> dict[str, stock.Fighter | stock.Group]:
    """All of them, by name. The campaign's own era comes first, and wins where two have the same name."""
    found: dict[str, stock.Fighter | stock.Group] = {}
    for era in map(stock.era, [*own_eras(campaign), *stock.ERAS.values()]):
        listed: list[stock.Fighter | stock.Group] = [*era.fighters, *era.groups]
        for entry in listed:
            found.setdefault(entry.name, entry)
    return found


@transaction.atomic
def template(campaign: Campaign, name: str) -> Character:
    """A sheet of this name that the campaign already has is used as it is."""
    lock(campaign)
    if known := Character.kept.filter(campaign=campaign, name__iexact=name).first():
        return known
    fighter = entries(campaign)[name]
    assert isinstance(fighter, stock.Fighter)
    sheet = Character.objects.create(
        campaign=campaign,
        name=name,
        plural=fighter.plural,
        role=Character.Role.TEMPLATE,
        kind=fighter.kind,
        clan=fighter.clan,
        generation=fighter.generation,
        pronoun=usual_pronoun(fighter.kind),
        dodges=fighter.dodges,
        traits=dict(fighter.traits),
        willpower_rating=fighter.willpower,
        health_track=list(fighter.health_track),
        notes=NOTE,
    )
    records = {record["name"]: record for record in gear_records(fighter.era)}
    worn = {"weapon": fighter.weapon, "armor": fighter.armor, "shield": fighter.shield}
    equip(
        sheet,
        **{place: item(campaign, **records[gear]) for place, gear in worn.items() if gear},
        carried=[item(campaign, **records[gear]) for gear in fighter.carried],
    )
    return sheet


def gear_records(era: str) -> list[dict[str, Any]]:
    starter = [record for rules, its in stock.ERAS.items() if its == era for record in starter_table(rules)]
    return [*starter, *stock.era(era).items]


def usual_pronoun(kind: str) -> str:
    return Character.Pronoun.IT if kind == Character.Kind.ANIMAL else Character.Pronoun.THEY


def lock(campaign: Campaign) -> None:
    """So that two tabs cannot both make a sheet or an item of one name."""
    Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)


def item(campaign: Campaign, name: str, **figures: Any) -> Item:
    """The campaign's own figures win."""
    return campaign.items.filter(name__iexact=name).first() or campaign.items.create(name=name, **figures)

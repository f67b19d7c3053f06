"""Which of a campaign's items, powers, conditions and own traits its players do not know of yet.

They know the starter definitions, what a player character has, what they have met in play, and what the
Storyteller shows. Every page that lists these things for a player leaves out the rest.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from functools import lru_cache, reduce
from operator import or_

import msgspec
from django.db import transaction
from django.db.models import Q, QuerySet

from campaign.models import Campaign, Character
from combat.engine import traits
from combat.engine.catalog import links
from combat.engine.catalog.links import Link
from combat.engine.catalog.schema import Catalog
from combat.engine.catalog.starter import STARTER, starter_for
from combat.engine.model import codec
from combat.engine.turns.roster import applies_to
from combat.engine.visibility import view
from combat.engine.words import an_item
from combat.models import Encounter
from combat.services import writing
from equipment.models import Item
from equipment.services.powers import catalog_of
from equipment.starter import starter_table


def surprises(campaign: Campaign, *, with_shown: bool = False) -> set[Link]:
    """`with_shown` adds those that the players know of only because the Storyteller shows them."""
    catalog = catalog_of(campaign.pk)
    every = {
        *(Link("item", name) for name in campaign.items.values_list("name", flat=True)),
        *(Link("trait", name) for name in campaign.own_traits),
        *map(links.link_to, catalog.definitions),
    }
    known = {*_starter(campaign.rules), *_owned(campaign, catalog), *_in_house_rules(campaign)}
    known = _with_all_named(catalog, known if with_shown else known | shown(campaign))
    if secret := every - known:
        secret -= _with_all_named(catalog, _met(campaign, secret, every))
    return secret


def known_items(campaign: Campaign) -> QuerySet[Item]:
    return campaign.items.exclude(name__in=[name for kind, name in surprises(campaign) if kind == "item"])


def known_traits(campaign: Campaign) -> list[str]:
    """Of the campaign's own."""
    secret = surprises(campaign) if campaign.own_traits else ()
    return [trait for trait in campaign.own_traits if Link("trait", trait) not in secret]


def shown(campaign: Campaign) -> set[Link]:
    return {Link(kind, name) for kind, names in campaign.shown.items() for name in names}


@transaction.atomic
def show(campaign_id: int, showing: Collection[Link], hiding: Collection[Link]) -> None:
    campaign = Campaign.objects.select_for_update(no_key=True).get(pk=campaign_id)
    chosen = {*shown(campaign), *showing}.difference(hiding) & surprises(campaign, with_shown=True)
    campaign.shown = {}
    for kind, name in sorted(chosen):
        campaign.shown.setdefault(kind, []).append(name)
    campaign.save(update_fields=["shown"])


def in_words(link: Link) -> str:
    return traits.label(link.name) if link.kind == "trait" else link.name


def _starter(rules: str) -> list[Link]:
    return [
        *(Link("item", item["name"]) for item in starter_table(rules)),
        *map(links.link_to, starter_for(rules).definitions),
    ]


def _owned(campaign: Campaign, catalog: Catalog) -> Iterator[Link]:
    players = Character.kept.filter(campaign=campaign, role=Character.Role.PLAYER)
    items = campaign.items.filter(Q(gear__character__in=players) | ~Q(innate=""))
    yield from (Link("item", name) for name in items.values_list("name", flat=True))
    sheets = list(players.values_list("traits", flat=True))
    yield from (Link("trait", trait) for sheet in sheets for trait, dots in sheet.items() if dots)
    # A rule for everyone is no secret, even before there is a player character.
    bearers = [("", ""), *players.values_list("kind", "clan")]
    for rule in catalog.standing_rules:
        if any(applies_to(rule, kind, clan) for kind, clan in bearers):
            yield links.link_to(rule)
    for link in links.within_reach(catalog, sheets):
        definition = catalog.actions[link.name]
        # Nobody chooses a check, nor what only a strange condition allows.
        if definition.sort != "check" and definition.needs.user_has in ("", *STARTER.conditions):
            yield link


def _in_house_rules(campaign: Campaign) -> Iterator[Link]:
    """Such as the trait that everyone dodges with."""
    for value in campaign.house_rules.values():
        names = value if isinstance(value, list) else [value]
        yield from (Link("trait", name) for name in names if name in campaign.own_traits)


def _with_all_named(catalog: Catalog, known: set[Link]) -> set[Link]:
    """A definition cannot be read without what it names."""
    return known.union(*map(links.named_by, links.with_all_named(catalog, known).definitions))


def _met(campaign: Campaign, secret: set[Link], every: Iterable[Link]) -> set[Link]:
    sought, names = frozenset(map(in_words, secret)), frozenset(map(in_words, every))
    fights = Encounter.kept.filter(campaign=campaign, head__gt=0).values_list("pk", "created_at", "revision")
    seen = {name for fight in fights for name in _seen_in(*fight, sought, names)}
    return {link for link in secret if in_words(link) in seen}


@lru_cache(maxsize=4096)
def _seen_in(
    encounter_id: int, created_at: datetime, revision: int, sought: frozenset[str], names: frozenset[str]
) -> frozenset[str]:
    """What is on the players' board, or in their log. Its words already hide what a disguise must."""
    encounter = Encounter.objects.get(pk=encounter_id)
    fight = writing.state_of(encounter)
    seen = set(view.for_table(fight).items)
    # An attack names its weapon as a sentence would. "With a gladius" does not tell of "Gladius (cursed)".
    phrases = {name: f"with {an_item(name)}" for name in names}
    alike = Counter(phrases.values())
    written = {phrase: name for name, phrase in phrases.items() if alike[phrase] == 1}
    written |= {name: name for name in names}
    # The longest first, so that reading of Dread Gaze does not give away Gaze.
    any_name = "|".join(map(re.escape, sorted(written, key=len, reverse=True)))
    stored = [msgspec.json.encode(text)[1:-1].decode() for text, name in written.items() if name in sought]
    mentions = reduce(or_, (Q(entry__contains=text) for text in stored))
    for entry in encounter.lines.filter(mentions, public=True, undone=False).values_list("entry", flat=True):
        if said := view.said(codec.load_entry(entry), fight.told):
            words = f"{said.text} {said.roll.pool.working if said.roll else ''}"
            seen.update(written[found] for found in re.findall(rf"(?<!\w)(?:{any_name})(?!\w)", words))
    return sought & seen

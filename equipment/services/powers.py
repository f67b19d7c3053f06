"""A campaign's catalog of powers, maneuvers, checks and conditions."""

from typing import TypeVar

from django.db import transaction
from msgspec.structs import replace

from campaign.changes import touch
from campaign.models import NAME_LENGTH, Campaign
from campaign.services.names import tidy_name
from combat.engine.catalog import built_in, links, validation
from combat.engine.catalog.schema import ActionDefinition, AddCondition, Catalog, ConditionDefinition
from combat.engine.catalog.starter import starter_for
from combat.engine.errors import Refused
from combat.engine.traits import TRAITS
from equipment.models import Action, Condition

Definition = TypeVar("Definition", ActionDefinition, ConditionDefinition)


def catalog_of(campaign_id: int) -> Catalog:
    return Catalog.of(*(each.parsed for each in _stored(campaign_id)))


def stock_powers(campaign: Campaign, catalog: Catalog | None = None) -> None:
    """Fill a campaign that has no definitions yet."""
    catalog = starter_for(campaign.rules) if catalog is None else catalog
    actions = [Action(campaign=campaign) for _ in catalog.actions]
    conditions = [Condition(campaign=campaign) for _ in catalog.conditions]
    definitions: list[ActionDefinition | ConditionDefinition] = [
        *catalog.actions.values(),
        *catalog.conditions.values(),
    ]
    for stored, definition in zip([*actions, *conditions], definitions, strict=True):
        stored.define(definition)
    Action.objects.bulk_create(actions)
    Condition.objects.bulk_create(conditions)
    touch(campaign.pk)


@transaction.atomic
def save_definitions(campaign: Campaign, *definitions: ActionDefinition | ConditionDefinition) -> None:
    """Add these definitions, each in place of any of its name. Refused whole if one could not work."""
    Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)
    stored = {_key(each.parsed): each for each in _stored(campaign.pk)}
    after = {key: each.parsed for key, each in stored.items()} | {_key(each): each for each in definitions}
    if long := next((each.name for each in definitions if len(each.name) > NAME_LENGTH), None):
        raise Refused(f"{long}: A name has at most {NAME_LENGTH} characters.")
    validation.check(Catalog.of(*after.values()), [*TRAITS, *campaign.own_traits])
    for definition in definitions:
        model = Action if isinstance(definition, ActionDefinition) else Condition
        each = stored.setdefault(_key(definition), model(campaign=campaign))
        if not each.pk or each.parsed != definition:
            each.define(definition)
            each.save()


@transaction.atomic
def save_edit(
    campaign: Campaign, stored: Action | Condition | None, definition: Definition
) -> tuple[Action | Condition, list[str]]:
    """Save it as `stored`, or as a new one. Returns it, and the conditions that were made for it."""
    definition, made = with_new_conditions(
        replace(definition, name=tidy_name(definition.name)), catalog_of(campaign.pk)
    )
    if any(_key(each.parsed) == _key(definition) and each != stored for each in _stored(campaign.pk)):
        raise Refused(f"This campaign already has one called “{definition.name}”.")
    if stored and stored.name != definition.name and 0 < len(definition.name) <= NAME_LENGTH:
        old = links.link_to(stored.parsed)
        definition = links.renamed(definition, old, definition.name)
        type(stored)._default_manager.filter(pk=stored.pk).update(name=definition.name)
        rename_everywhere(campaign.pk, old, definition.name)
    save_definitions(campaign, definition, *(ConditionDefinition(name) for name in made))
    return next(each for each in _stored(campaign.pk) if _key(each.parsed) == _key(definition)), made


def with_new_conditions(definition: Definition, catalog: Catalog) -> tuple[Definition, list[str]]:
    """With its conditions spelled as the catalog has them; and the names of those that the catalog lacks."""
    known = {
        name.replace("_", " ").lower(): name for name in (*catalog.conditions, *built_in.BUILT_IN_CONDITIONS)
    }
    made = []
    for typed in dict.fromkeys(
        part.condition for part in links.walk(definition) if isinstance(part, AddCondition)
    ):
        name = tidy_name(typed)
        if name and name.replace("_", " ").lower() not in known:
            known[name.replace("_", " ").lower()] = name
            made.append(name)
        definition = links.renamed(
            definition, links.Link("condition", typed), known.get(name.replace("_", " ").lower(), "")
        )
    return definition, made


def faults_of(
    campaign: Campaign, catalog: Catalog, definition: ActionDefinition | ConditionDefinition, made: list[str]
) -> list[str]:
    whole = Catalog.of(*catalog.definitions, definition, *(ConditionDefinition(name) for name in made))
    return list(dict.fromkeys(validation.faults(definition, whole, [*TRAITS, *campaign.own_traits])))


def rename_everywhere(campaign_id: int, old: links.Link, new: str) -> None:
    """Make the definitions that name an item, a trait or another definition follow it to its new name."""
    for each in _stored(campaign_id):
        if old in links.named_by(each.parsed):
            each.define(links.renamed(each.parsed, old, new))
            each.save()


def definitions_naming(campaign_id: int, link: links.Link) -> list[str]:
    """The definitions that would no longer work without this."""
    definitions = catalog_of(campaign_id).definitions
    return [each.name for each in definitions if link in links.named_by(each) and links.link_to(each) != link]


def _stored(campaign_id: int) -> list[Action | Condition]:
    return [*Action.objects.filter(campaign=campaign_id), *Condition.objects.filter(campaign=campaign_id)]


def _key(definition: ActionDefinition | ConditionDefinition) -> tuple[type, str]:
    return type(definition), definition.name.lower()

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

Row = TypeVar("Row", ActionDefinition, ConditionDefinition)


def catalog_of(campaign_id: int) -> Catalog:
    return Catalog.of(*(each.row for each in _stored(campaign_id)))


def stock_powers(campaign: Campaign, catalog: Catalog | None = None) -> None:
    """Fill a campaign that has no rows yet."""
    catalog = starter_for(campaign.rules) if catalog is None else catalog
    actions = [Action(campaign=campaign) for _ in catalog.actions]
    conditions = [Condition(campaign=campaign) for _ in catalog.conditions]
    rows: list[ActionDefinition | ConditionDefinition] = [
        *catalog.actions.values(),
        *catalog.conditions.values(),
    ]
    for stored, row in zip([*actions, *conditions], rows, strict=True):
        stored.define(row)
    Action.objects.bulk_create(actions)
    Condition.objects.bulk_create(conditions)
    touch(campaign.pk)


@transaction.atomic
def save_rows(campaign: Campaign, *rows: ActionDefinition | ConditionDefinition) -> None:
    """Add these rows, each in place of any of its name. Refused whole if one could not work."""
    Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)
    stored = {_key(each.row): each for each in _stored(campaign.pk)}
    after = {key: each.row for key, each in stored.items()} | {_key(row): row for row in rows}
    if long := next((row.name for row in rows if len(row.name) > NAME_LENGTH), None):
        raise Refused(f"{long}: A name has at most {NAME_LENGTH} characters.")
    validation.check(Catalog.of(*after.values()), [*TRAITS, *campaign.own_traits])
    for row in rows:
        model = Action if isinstance(row, ActionDefinition) else Condition
        each = stored.setdefault(_key(row), model(campaign=campaign))
        if not each.pk or each.row != row:
            each.define(row)
            each.save()


@transaction.atomic
def save_edit(
    campaign: Campaign, stored: Action | Condition | None, row: Row
) -> tuple[Action | Condition, list[str]]:
    """Save a row as `stored`, or as a new one. Returns it, and the conditions that were made for it."""
    row, made = with_new_conditions(replace(row, name=tidy_name(row.name)), catalog_of(campaign.pk))
    if any(_key(each.row) == _key(row) and each != stored for each in _stored(campaign.pk)):
        raise Refused(f"This campaign already has one called “{row.name}”.")
    if stored and stored.name != row.name and 0 < len(row.name) <= NAME_LENGTH:
        old = links.link_to(stored.row)
        row = links.renamed(row, old, row.name)
        type(stored)._default_manager.filter(pk=stored.pk).update(name=row.name)
        rename_everywhere(campaign.pk, old, row.name)
    save_rows(campaign, row, *(ConditionDefinition(name) for name in made))
    return next(each for each in _stored(campaign.pk) if _key(each.row) == _key(row)), made


def with_new_conditions(row: Row, catalog: Catalog) -> tuple[Row, list[str]]:
    """The row with its conditions spelled as the catalog has them, and the names of those that it lacks."""
    known = {
        name.replace("_", " ").lower(): name for name in (*catalog.conditions, *built_in.BUILT_IN_CONDITIONS)
    }
    made = []
    for typed in dict.fromkeys(part.condition for part in links.walk(row) if isinstance(part, AddCondition)):
        name = tidy_name(typed)
        if name and name.replace("_", " ").lower() not in known:
            known[name.replace("_", " ").lower()] = name
            made.append(name)
        row = links.renamed(
            row, links.Link("condition", typed), known.get(name.replace("_", " ").lower(), "")
        )
    return row, made


def faults_of(
    campaign: Campaign, catalog: Catalog, row: ActionDefinition | ConditionDefinition, made: list[str]
) -> list[str]:
    whole = Catalog.of(*catalog.rows, row, *(ConditionDefinition(name) for name in made))
    return list(dict.fromkeys(validation.faults(row, whole, [*TRAITS, *campaign.own_traits])))


def rename_everywhere(campaign_id: int, old: links.Link, new: str) -> None:
    """Make the rows that name an item, a trait or another row follow it to its new name."""
    for each in _stored(campaign_id):
        if old in links.named_by(each.row):
            each.define(links.renamed(each.row, old, new))
            each.save()


def rows_naming(campaign_id: int, link: links.Link) -> list[str]:
    """The rows that would no longer work without this."""
    rows = catalog_of(campaign_id).rows
    return [row.name for row in rows if link in links.named_by(row) and links.link_to(row) != link]


def _stored(campaign_id: int) -> list[Action | Condition]:
    return [*Action.objects.filter(campaign=campaign_id), *Condition.objects.filter(campaign=campaign_id)]


def _key(row: ActionDefinition | ConditionDefinition) -> tuple[type, str]:
    return type(row), row.name.lower()

"""How much a hosted account stores: the campaigns that it owns, trash included, as they would be in JSON."""

import math

from django.conf import settings
from django.db.models import BinaryField, CharField, F, Func, IntegerField, JSONField, Model, Sum, TextField
from django.db.models.expressions import Combinable, Value
from django.db.models.functions import Cast, Coalesce

from campaign.models import Campaign, Character, Portrait, Proposal, RuleChange, SheetEntry
from campaign.services.accounts import on_a_laptop
from combat.models import Encounter, FightSetup, Ground, Line, SheetCopy, Step
from equipment.models import Action, Condition, Item

# What can grow, and the way from each to its owner.
COUNTED: dict[type[Model], str] = {
    Campaign: "owner",
    Character: "campaign__owner",
    Item: "campaign__owner",
    Action: "campaign__owner",
    Condition: "campaign__owner",
    Proposal: "campaign__owner",
    RuleChange: "campaign__owner",
    Encounter: "campaign__owner",
    SheetEntry: "character__campaign__owner",
    Portrait: "character__campaign__owner",
    Ground: "encounter__campaign__owner",
    SheetCopy: "encounter__campaign__owner",
    FightSetup: "encounter__campaign__owner",
    Step: "encounter__campaign__owner",
    Line: "encounter__campaign__owner",
}
# For a row's numbers and times.
BYTES_A_ROW = 100


def is_limited() -> bool:
    return bool(settings.STORAGE_BYTES) and not on_a_laptop()


def used(owner_id: int) -> int:
    sums = (
        model._base_manager.filter(**{way: owner_id}).aggregate(size=Sum(_size_of(model), default=0))
        for model, way in COUNTED.items()
    )
    return sum(each["size"] for each in sums)


def room(owner_id: int) -> float:
    """Below zero when the account is over its limit."""
    return settings.STORAGE_BYTES - used(owner_id) if is_limited() else math.inf


def limit_in_words() -> str:
    return (
        f"An account here may store {settings.STORAGE_BYTES // settings.MEGABYTE:,} MB. "
        "To make room, export and delete old fights or campaigns, then empty the trash."
    )


def _size_of(model: type[Model]) -> Combinable:
    size: Combinable = Value(BYTES_A_ROW)
    for field in model._meta.fields:
        if isinstance(field, CharField | TextField | JSONField | BinaryField):
            value = Cast(F(field.name), TextField()) if isinstance(field, JSONField) else F(field.name)
            # PostgreSQL knows a text's length without unpacking it.
            size += Coalesce(Func(value, function="octet_length", output_field=IntegerField()), 0)
    return size

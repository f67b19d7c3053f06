"""What a campaign from an older file is given, as the migrations gave it to those in the database."""

from typing import Any

import msgspec

from campaign.models import Campaign
from combat.archive.first_release import record_sheets
from combat.archive.layout import damaged
from combat.engine.model.presets import make_sheet
from combat.engine.model.rule_sheet import BadLine
from combat.models import Encounter, ItemCopy
from equipment.models import Action, Condition
from equipment.services.powers import stock_powers
from equipment.starter.definitions import store_updates
from equipment.starter.earlier import keep_as_it_played


def bring_up_to_date(campaign: Campaign, version: int) -> None:
    if version < 2:
        _tie_items(campaign)
        stock_powers(campaign)
    if version < 3:
        store_updates(campaign.pk, campaign.rules, Action, Condition)
        keep_as_it_played(campaign)
        for fight in campaign.encounters.all():
            record_sheets(fight)


def options_as_house_rules(preset: str, options: object) -> dict[str, Any]:
    try:
        return make_sheet(preset, msgspec.convert(options, dict[str, bool])).differences(make_sheet(preset))
    except (msgspec.ValidationError, BadLine) as error:
        raise damaged("Its options", error) from None


def _tie_items(campaign: Campaign) -> None:
    """A fight under way knows its items by the names that they have now."""
    ItemCopy.objects.bulk_create(
        ItemCopy(encounter=fight, item=item, name=item.name)
        for fight in campaign.encounters.filter(status=Encounter.Status.RUNNING)
        for item in campaign.items.all()
    )

"""What a campaign from an older file is given, as the migrations gave it to those in the database."""

from campaign.models import Campaign
from combat.archive.first_release import record_sheets
from combat.models import Encounter, ItemCopy
from equipment.models import Action, Condition
from equipment.services.powers import stock_powers
from equipment.starter.definitions import store_updates


def bring_up_to_date(campaign: Campaign, version: int) -> None:
    if version < 2:
        _tie_items(campaign)
        stock_powers(campaign)
    if version < 3:
        store_updates(campaign.pk, Action, Condition)
        for fight in campaign.encounters.all():
            record_sheets(fight)


def _tie_items(campaign: Campaign) -> None:
    """A fight under way knows its items by the names that they have now."""
    ItemCopy.objects.bulk_create(
        ItemCopy(encounter=fight, item=item, name=item.name)
        for fight in campaign.encounters.filter(status=Encounter.Status.RUNNING)
        for item in campaign.items.all()
    )

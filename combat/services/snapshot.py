"""A campaign's sheets, equipment and seats as they are now."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from campaign.models import Campaign, Character, Seat
from campaign.services import seating
from combat.engine.catalog import links
from combat.engine.catalog.schema import Catalog
from combat.engine.model import items
from combat.engine.model.fighter import Fighter
from combat.engine.model.rule_sheet import RuleSheet
from combat.models import Encounter
from combat.services import copies, sheets
from combat.services.copies import Copies
from combat.services.sheets import Values
from equipment.models import Item
from equipment.services.powers import catalog_of


@dataclass(frozen=True)
class Snapshot:
    rule_sheet: RuleSheet
    # By name, and each row's name by its id.
    items: dict[str, items.Item]
    item_names: dict[int, str]
    # These four are by character id. `sheets` leaves out templates.
    sheets: dict[int, Fighter]
    values: dict[int, Values]
    stamps: dict[int, str]
    seated: frozenset[int]
    seat_requests: list[tuple[int, str, int]]
    # By the id of each running fight.
    copies: dict[int, Copies]
    catalog: Catalog
    _rows: dict[frozenset[tuple[str, int]], Catalog] = field(default_factory=dict)

    @cached_property
    def _power_traits(self) -> set[str]:
        return {each.needs.trait for each in self.catalog.actions.values()}

    def definitions_for(self, cast: Iterable[Mapping[str, int]]) -> Catalog:
        """The definitions that fighters with these traits need. Every step asks, so the answer is kept."""
        dots = frozenset(
            (name, traits[name]) for traits in cast for name in self._power_traits & traits.keys()
        )
        if dots not in self._rows:
            self._rows[dots] = links.needed(self.catalog, [{name: rating} for name, rating in dots])
        return self._rows[dots]


@lru_cache(maxsize=256)
def snapshot_of(campaign_id: int, change_mark: str) -> Snapshot:
    """Any change to these gives the campaign a new `change_mark`, so a cached one is never stale."""
    rule_sheet = sheets.rule_sheet_of(Campaign.objects.get(pk=campaign_id))
    rows = list(Item.objects.filter(campaign=campaign_id))
    characters = Character.kept.filter(campaign=campaign_id).prefetch_related("gear__item")
    values = {each.pk: sheets.values_of(each) for each in characters}
    running = Encounter.kept.filter(campaign=campaign_id, status=Encounter.Status.RUNNING)
    seats = Seat.objects.filter(character__campaign=campaign_id)
    return Snapshot(
        rule_sheet=rule_sheet,
        items={row.name: sheets.item_of(row) for row in rows},
        item_names={row.pk: row.name for row in rows},
        sheets={
            each.pk: sheets.at_rest(each, rule_sheet)
            for each in characters
            if each.role != Character.Role.TEMPLATE
        },
        values=values,
        stamps={pk: sheets.stamp_of(sheet) for pk, sheet in values.items()},
        seated=frozenset(seats.values_list("character", flat=True)),
        seat_requests=seating.waiting(campaign_id),
        copies=copies.load(running.values_list("pk", flat=True)),
        catalog=catalog_of(campaign_id),
    )

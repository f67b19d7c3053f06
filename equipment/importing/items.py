"""Plans and saves an equipment import. Items are matched by name, and none is ever deleted."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass

from django.contrib.admin.models import ADDITION, CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.db import IntegrityError

from campaign.changes import touch
from campaign.importing.changes import ASSUMED, CLASH, Change, first_fault
from campaign.importing.files import Unreadable, quoted
from campaign.models import Campaign
from campaign.services.names import name_key
from combat.engine import traits
from equipment.importing.tables import Entry, far_out
from equipment.models import NOTES_LENGTH, RECORD_FIELDS, Item
from equipment.services import wording


@dataclass
class ItemChange(Change):
    item: Item
    # None for an item of a rules file.
    entry: Entry | None = None
    fault: str = ""
    # Those of its remarks that call for a look at its row.
    doubts: Sequence[str] = ()

    @property
    def verdict(self) -> str:
        return "left out" if self.fault else super().verdict


def plan_items(
    entries: Iterable[Entry], campaign: Campaign | None, *, lock: bool = False
) -> list[ItemChange]:
    """With no campaign every item is new, and no database is needed. Lock when the plan is to be saved."""
    existing: Iterable[Item] = ()
    if campaign:
        existing = campaign.items.select_for_update(no_key=True) if lock else campaign.items.all()
    by_name = {name_key(item.name): item for item in existing}
    return [_change(entry, by_name.get(name_key(entry.fields["name"]))) for entry in entries]


def usable(changes: Sequence[ItemChange]) -> list[ItemChange]:
    """For a terminal, where no row can be corrected: with no good row, the first fault refuses the file."""
    if all(change.fault for change in changes):
        raise Unreadable(changes[0].fault)
    return [change for change in changes if not change.fault]


def _change(entry: Entry, old: Item | None) -> ItemChange:
    item = copy(old) if old else Item(name=entry.fields["name"], notes=entry.notes[:NOTES_LENGTH].strip())
    if entry.fault:
        return _left_out(entry, item, entry.fault)
    for field, value in entry.fields.items():
        if field != "name":
            setattr(item, field, value)
    if not old and entry.fields.get("notes", None) is not None:
        item.notes = " · ".join(filter(None, [entry.fields["notes"], entry.notes]))[:NOTES_LENGTH]
    remarks = _assume(item, entry) if item.dice is not None and (not old or old.dice is None) else []
    lines = wording.differences(old.record(), item.record()) if old else wording.summary(item)
    try:
        if lines or not old:
            item.full_clean(exclude=["campaign"], validate_unique=False, validate_constraints=False)
    except ValidationError as error:
        field, cause = first_fault(error)
        return _left_out(entry, item, entry.row.told(field, f"{quoted(item.name)} cannot be saved. {cause}"))
    doubts = [*entry.doubts, *(far_out(entry.fields) if lines else ())]
    return ItemChange(
        item.name, not old, lines, [*doubts, *entry.remarks, *remarks], item, entry, doubts=doubts
    )


def _left_out(entry: Entry, item: Item, fault: str) -> ItemChange:
    return ItemChange(item.name or entry.row.place, True, [], [fault, *entry.doubts], item, entry, fault)


def _assume(item: Item, entry: Entry) -> list[str]:
    """Fill in what a table leaves out of a new weapon, and say so."""
    assumed = []
    if "damage_type" not in entry.fields:
        assumed.append(item.damage_type)
    for flag in ("ranged", "gun"):
        if entry.likely.get(flag) and flag not in entry.fields:
            setattr(item, flag, True)
            assumed.append("a gun" if flag == "gun" else flag)
    if "ability" not in entry.fields:
        usual = "athletics" if item.ranged else item.ability
        item.ability = "firearms" if item.gun else entry.likely.get("ability", usual)
        assumed.append(traits.label(item.ability))
    if (
        "ranged" not in entry.fields
        and not item.ranged
        and (item.gun or item.ability in ("firearms", "archery"))
    ):
        item.ranged = True
        assumed.append("ranged")
    return [f"{ASSUMED}assumed: {', '.join(assumed)}."] if assumed else []


def save_items(changes: Sequence[ItemChange], campaign: Campaign, user_id: int) -> None:
    """Call it in the transaction that made the plan."""
    written = [change for change in changes if change.is_written]
    if not written:
        return
    for change in written:
        change.item.campaign = campaign
    try:
        # An upsert, as `bulk_update` builds a statement that grows with the square of its rows.
        Item.objects.bulk_create(
            [change.item for change in written],
            batch_size=500,
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=RECORD_FIELDS,
        )
    except IntegrityError:
        raise Unreadable(CLASH) from None
    content_type = ContentType.objects.get_for_model(Item)
    history = [
        LogEntry(
            user_id=user_id,
            content_type=content_type,
            object_id=str(change.item.pk),
            object_repr=change.name,
            action_flag=ADDITION if change.new else CHANGE,
            change_message=f"Imported. {(', ' if change.new else '; ').join(change.lines)}",
        )
        for change in written
    ]
    LogEntry.objects.bulk_create(history, batch_size=500)
    touch(campaign.pk)

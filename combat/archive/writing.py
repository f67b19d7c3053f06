from typing import Any, TypeVar

import msgspec
from django.db import connection, transaction
from django.db.models import Manager

from campaign.models import Campaign
from combat.archive import layout
from combat.archive.layout import Row, columns

R = TypeVar("R", bound=Row)


def _row(kind: type[R], source: Any, **given: Any) -> R:
    return kind(**{name: getattr(source, name) for name in columns(kind) if name not in given}, **given)


def _history(kind: type[R], rows: Manager[Any]) -> list[R]:
    return [kind(*values) for values in rows.order_by("pk").values_list(*columns(kind))]


def export(campaign: Campaign) -> bytes:
    outermost = not connection.in_atomic_block
    with transaction.atomic():
        if outermost:
            # One moment of the whole campaign, though a fight goes on while it is read.
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        file = _gather(Campaign.objects.get(pk=campaign.pk))
    return msgspec.json.format(msgspec.json.encode(file), indent=1)


def _gather(campaign: Campaign) -> layout.CampaignFile:
    items = list(campaign.items.all())
    # The trash goes too: past fights refer to what is in it.
    sheets = list(campaign.characters.prefetch_related("gear"))
    item_places = {item.pk: place for place, item in enumerate(items)}
    sheet_places = {sheet.pk: place for place, sheet in enumerate(sheets)}

    def of_sheets(kind: type[R], rows: Manager[Any]) -> list[R]:
        return [_row(kind, row, character=sheet_places[row.character_id]) for row in rows.order_by("pk")]

    return layout.CampaignFile(
        format=layout.FORMAT,
        version=layout.VERSION,
        name=campaign.name,
        rules=campaign.rules,
        options=campaign.options,
        items=[_row(layout.ItemRow, item) for item in items],
        characters=[
            _row(
                layout.CharacterRow,
                sheet,
                gear=[layout.GearRow(item_places[gear.item_id], gear.place) for gear in sheet.gear.all()],
            )
            for sheet in sheets
        ],
        fights=[
            _row(
                layout.FightRow,
                fight,
                entrants=of_sheets(layout.EntrantRow, fight.entrants),
                parts=of_sheets(layout.PartRow, fight.parts),
                steps=_history(layout.StepRow, fight.steps),
                lines=_history(layout.LineRow, fight.lines),
            )
            for fight in campaign.encounters.all()
        ],
    )

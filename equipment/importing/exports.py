"""An equipment table as CSV or XLSX, in the form that the importer reads back unchanged."""

import csv
from collections.abc import Iterable
from io import BytesIO, StringIO

from campaign.importing.cells import guarded
from combat.engine import traits
from equipment.models import RECORD_FIELDS, UNPRINTABLE, Item, label
from equipment.services import wording

# Strength is written into the damage: "Str + 3".
FIELDS = [field for field in RECORD_FIELDS if field != "adds_strength"]
HEADER = [{"dice": "Damage", "damage_type": "Type"}.get(field) or label(field) for field in FIELDS]

Cell = str | int | None


def _cells(item: Item) -> list[Cell]:
    record = item.record() | {"ability": traits.label(item.ability)}
    if item.dice is None:
        record |= {"damage_type": None, "ability": None}
    elif item.adds_strength:
        record["dice"] = wording.damage(item)
    for field in ("initiative_dice", "combat_dice", "athletics_dice", "accuracy"):
        record[field] = record[field] or None
    return [_cell(record[field]) for field in FIELDS]


def _cell(value: Cell) -> Cell:
    if isinstance(value, bool):
        return "yes" if value else None
    return UNPRINTABLE.sub(" ", value) or None if isinstance(value, str) else value


def as_csv(items: Iterable[Item]) -> bytes:
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(HEADER)
    writer.writerows([guarded(c) if isinstance(c, str) else c for c in _cells(item)] for item in items)
    # Without the byte-order mark, Excel takes it for a Windows code page.
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(items: Iterable[Item]) -> bytes:
    # Slow to import, and the admin loads this module at every start.
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Equipment"
    sheet.freeze_panes = "B2"
    for column, heading in enumerate(HEADER, 1):
        sheet.cell(1, column, heading).font = Font(bold=True)
        width = {"Name": 24, "Type": 12, "Notes": 50}.get(heading, max(len(heading) + 3, 10))
        sheet.column_dimensions[get_column_letter(column)].width = width
    for row, item in enumerate(items, 2):
        for column, value in enumerate(_cells(item), 1):
            if value is not None:
                cell = sheet.cell(row, column, value)
                if isinstance(value, str):
                    # Text even if it starts with "=", and still text after it is edited.
                    cell.data_type, cell.number_format = "s", "@"
    file = BytesIO()
    book.save(file)
    return file.getvalue()

"""The cells of an XLSX workbook, as text."""

import re
import warnings
from collections.abc import Iterator
from html import unescape
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from campaign.importing.files import CONTROL, MOST_ROWS, TOO_MANY_ROWS, Unreadable

MOST_UNPACKED = 50 * 1024 * 1024
MOST_COLUMNS = 256
MOST_SHEETS = 50
# Tags, not bytes, are what parsing costs. This is some 5,000 full rows of 100 columns.
MOST_TAGS = 2_000_000
LAST_ROW = 1_048_576
# Titles and headings, which do not count as rows.
SPARE_ROWS = 50

Grid = list[tuple[int, list[str]]]


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_workbook(data: bytes, remarks: list[str]) -> dict[str, Grid]:
    """Each visible sheet's rows that are not blank, with their numbers."""
    try:
        with ZipFile(BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            _measure(archive)
            return _grids(data, archive, remarks)
    except Unreadable:
        raise
    except Exception as error:  # a damaged workbook raises whatever its zip or XML parser meets
        raise Unreadable("The workbook is damaged. Open it and save it again as XLSX or CSV.") from error


def _measure(archive: ZipFile) -> None:
    """Refuse what is too large before any of it is parsed."""
    if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED:
        raise Unreadable("The workbook unpacks to more than 50 MB.")
    names = archive.namelist()
    if "xl/workbook.xml" not in names:
        what = "an OpenDocument file" if "content.xml" in names else "a zip file, but no XLSX workbook"
        raise Unreadable(f"This is {what}. Save it as XLSX or CSV.")
    sheets = [name for name in names if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name)]
    if len(sheets) > MOST_SHEETS:
        raise Unreadable(f"The workbook has more than {MOST_SHEETS} sheets.")
    for name in sheets:
        rows = archive.read(name).split(b"</row>")
        if sum(b"<v>" in row or b"<is>" in row for row in rows) > MOST_ROWS + SPARE_ROWS:
            raise Unreadable(TOO_MANY_ROWS)
    if sum(archive.read(name).count(b"<") for name in names) > MOST_TAGS:
        raise Unreadable("The workbook has too many cells. Copy the table into a new one.")


def _grids(data: bytes, archive: ZipFile, remarks: list[str]) -> dict[str, Grid]:
    # Slow to import, and most files are not workbooks.
    from openpyxl import load_workbook

    book: Any = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    grids = {}
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            remarks.append(f"The hidden sheet “{sheet.title}” was not read.")
            continue
        xml = archive.read(sheet._worksheet_path)
        rows = dict(_rows(sheet))
        # A formula that no spreadsheet has worked out has no value, and stays as its text.
        for column, row, formula in _unworked_formulas(xml):
            _put(rows, row, column, formula)
        for column, first, last in _merged_down(xml):
            top = rows.get(first, [])[column : column + 1]
            for row in range(first + 1, min(last, first + MOST_ROWS) + 1):
                if top and row in rows:
                    _put(rows, row, column, top[0])
        grids[sheet.title] = sorted(rows.items())
        if sum(map(len, grids.values())) > MOST_ROWS + SPARE_ROWS:
            raise Unreadable(TOO_MANY_ROWS)
    return grids


def _rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    # The size that a sheet states is often wrong.
    sheet.reset_dimensions()
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if number > LAST_ROW:
            raise Unreadable(TOO_MANY_ROWS)
        if values.count(None) == len(values):
            continue
        beyond = values[MOST_COLUMNS:]
        if beyond.count(None) < len(beyond):
            raise Unreadable(f"Row {number} has more than {MOST_COLUMNS} columns.")
        yield number, [_text(value) for value in values[:MOST_COLUMNS]]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else CONTROL.sub(" ", str(value).replace("_x000D_", ""))


def _put(rows: dict[int, list[str]], row: int, column: int, text: str) -> None:
    if column < MOST_COLUMNS:
        cells = rows.setdefault(row, [])
        cells += [""] * (column + 1 - len(cells))
        cells[column] = text


def _column(letters: bytes) -> int:
    return sum((letter - 64) * unit for letter, unit in zip(letters[::-1], (1, 26, 676), strict=False)) - 1


def _unworked_formulas(xml: bytes) -> Iterator[tuple[int, int, str]]:
    cell = rb'<c r="([A-Z]{1,3})(\d{1,7})"([^<>]*)><f[^<>]*>([^<]+)</f>(?:<v ?/>|<v></v>)?</c>'
    for letters, row, attributes, formula in re.findall(cell, xml):
        if b't="str"' not in attributes:
            yield _column(letters), int(row), "=" + unescape(formula.decode())


def _merged_down(xml: bytes) -> Iterator[tuple[int, int, int]]:
    """A cell merged down several rows speaks for each of them."""
    merges = re.findall(rb'<mergeCell ref="([A-Z]{1,3})(\d{1,7}):\1(\d{1,7})"', xml)
    reached: dict[int, int] = {}
    for column, first, last in sorted((_column(letters), int(a), int(b)) for letters, a, b in merges):
        if column < MOST_COLUMNS and first > reached.get(column, 0):
            reached[column] = last
            yield column, first, last

"""Tables as people keep them: CSV, XLSX, Markdown or BBCode. The one reader behind both importers."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice

from campaign.importing.cells import key, unguarded, unmarked
from campaign.importing.files import MOST_ROWS, TOO_MANY_ROWS, Unreadable, admit, quoted, text_of
from campaign.importing.fitting import lined_up
from campaign.importing.headers import Columns
from campaign.importing.lexicon import HEADING_WORDS
from campaign.importing.markup import CELL_TAG, without_tags
from campaign.importing.rows import EDGES, NO_NAMES, Lines, Row, rows_in
from campaign.importing.workbook import MOST_COLUMNS, SPARE_ROWS, is_workbook, read_workbook

SEPARATORS = ",;\t|"
# In place of a separator: the cells have single spaces between them, as their words do.
SPACES = " "


def read_rows(data: bytes, columns: Columns, remarks: list[str]) -> list[Row]:
    """Every row under a header. What is passed over is told in `remarks`."""
    admit(data)
    if not is_workbook(data):
        return text_rows(text_of(data, remarks), columns, remarks)
    grids = read_workbook(data, remarks)
    tables = {title: grid for title, grid in grids.items() if _widest_header(grid, columns)}
    if not tables:
        raise _no_header(columns, (line for grid in grids.values() for line in grid[:SPARE_ROWS]))
    rows = []
    for title, grid in grids.items():
        if title in tables:
            label = f"Sheet {quoted(title)}, row" if len(grids) > 1 else "Row"
            rows += rows_in(grid, columns, label, remarks, parting="grid")
        elif grid:
            remarks.append(f"The sheet {quoted(title)} has no header that is known, and was not read.")
    return _counted(rows)


def text_rows(text: str, columns: Columns, remarks: list[str]) -> list[Row]:
    text, separator, _ = _as_table(text, columns)
    if not separator:
        top = text[:100_000].split("\n")[:SPARE_ROWS]
        raise _no_header(columns, enumerate(re.split(r"[,;|\t]", line) for line in top))
    source = _words(text, columns) if separator == SPACES else _lines(text, separator)
    lines = list(islice(source, MOST_ROWS + SPARE_ROWS + 1))
    if len(lines) > MOST_ROWS + SPARE_ROWS:
        raise Unreadable(TOO_MANY_ROWS)
    return _counted(
        rows_in(lines, columns, "Row", remarks, parting="words" if separator == SPACES else "cells")
    )


def turned(text: str, columns: Columns) -> str:
    """A table with its headings down the side and a name over each column, turned upright. Otherwise ""."""
    top = [line.strip(" |") for line in text[:100_000].split("\n") if line.strip(f"{SEPARATORS}{EDGES}-:")]
    for separator in SEPARATORS if 2 < len(top) < MOST_COLUMNS else "":
        with suppress(csv.Error):
            rows = [
                [unmarked(cell.strip()[:2000]) for cell in row]
                for row in csv.reader(top, delimiter=separator)
            ]
            side = [columns.meanings.get(key(row[0][:60])) for row in rows[1:]]
            names = [name for name in rows[0][1:] if name and key(name[:60]) not in HEADING_WORDS]
            is_even = {len(row) for row in rows} == {len(names) + 1}
            if is_even and len(names) > 1 and len(columns.sure.intersection(side)) > 1:
                rows[0][0] = "Name"
                upright = StringIO()
                csv.writer(upright, lineterminator="\n").writerows(zip(*rows, strict=True))
                return upright.getvalue() if not any(re.search(r"\D \d|:", row[0]) for row in rows) else ""
    return ""


def header_of(text: str, columns: Columns) -> list[str]:
    """The meanings of the table's columns. None, if the text is no table."""
    return _as_table(text, columns)[2]


def _no_header(columns: Columns, lines: Lines) -> Unreadable:
    if any(columns.lacks_names(cells[:MOST_COLUMNS]) for _, cells in lines):
        return Unreadable(NO_NAMES)
    return Unreadable(f"No header row was found. A table needs one, in English, such as: {columns.example}.")


def _counted(rows: list[Row]) -> list[Row]:
    if len(rows) > MOST_ROWS:
        raise Unreadable(TOO_MANY_ROWS)
    if not rows:
        raise Unreadable("The table has a header, but no rows under it.")
    return rows


def _as_table(text: str, columns: Columns) -> tuple[str, str, list[str]]:
    """The text without its markup, its separator, and its header."""
    if CELL_TAG.search(text):
        rows = re.split(r"(?i)[\[<]/tr[\]>]", text)
        text = "\n".join(without_tags(" ".join(row.split())) for row in rows)
    elif re.search(r"(?m)^\{\|", text):
        text = _wiki_rows(text)
    separator, header = _separator(text, columns)
    if separator == "|":
        text = re.sub(r"(?i) ?<br ?/?> ?", ", ", text)
        text = "\n".join(unmarked(line) if len(line) < 2000 else line for line in text.split("\n"))
        text = re.sub(r"(?m)^[ \xa0]*\||\|[ \xa0]*$", "", text)
    elif not separator:
        # Columns lined up with spaces, as a chart is when it is copied from a page.
        plain = text.replace("\xa0", " ")
        text = lined_up(plain, lambda cells: bool(columns.header(cells[:MOST_COLUMNS])))
        separator, header = _separator(text, columns)
        for line in filter(None, plain[:100_000].split("\n")[:SPARE_ROWS]):
            if len(spaced := columns.header(columns.spaced_header(" ".join(line.split())))) > len(header):
                text, separator, header = plain, SPACES, list(spaced.values())
    return text, separator, header


def _words(text: str, columns: Columns) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(text.split("\n"), 1):
        if words := line.split():
            is_title = not re.search(r"(?i)\d|\bstr(ength)?\b|[•●]", line)
            yield number, columns.spaced_header(" ".join(words)) or ([" ".join(words)] if is_title else words)


def _wiki_rows(text: str) -> str:
    """MediaWiki's tables with a line to each row, and one bar between cells."""
    rows = [""]
    for line in text.split("\n"):
        if line.startswith(("{|", "|-", "|}")):
            rows.append("")
        elif line.startswith(("|", "!")) and not line.startswith("|+"):
            for cell in re.split(r"\|\||!!", unmarked(line[1:2000])):
                rows[-1] += f"| {cell.rpartition('|')[2]}"  # before a lone bar stands the cell's style
        else:
            rows += [line, ""]
    return "\n".join(filter(None, rows))


def _separator(text: str, columns: Columns) -> tuple[str, list[str]]:
    """The one under which most headings are known, and those. Counting commas would be misled by notes."""
    top = [line for line in text[:100_000].split("\n") if line.strip(SEPARATORS + EDGES)][:SPARE_ROWS]
    best: tuple[str, list[str]] = ("", [])
    for separator in SEPARATORS:
        # Line by line too, in case a title leaves a quotation mark open.
        lines = [line.strip().removeprefix("|") for line in top] if separator == "|" else top
        for source in [[f"{line}\n" for line in lines], *([line] for line in lines)]:
            with suppress(csv.Error):
                rows = enumerate(csv.reader(source, delimiter=separator, skipinitialspace=True))
                if len(header := _widest_header(rows, columns)) > len(best[1]):
                    best = separator, header
    return best


def _widest_header(lines: Lines, columns: Columns) -> list[str]:
    headers = (columns.header(cells[:MOST_COLUMNS]) for _, cells in islice(lines, SPARE_ROWS))
    return list(max(headers, key=len, default={}).values())


def _lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Rows that are not blank, numbered as a spreadsheet numbers them."""
    # Spaces after a closing quotation mark are harmless, but a strict reader stops at them.
    field = rf'(?:^|(?<=[{separator}])) *+("(?:[^"]|"")*+")[ \xa0]*+(?=[{separator}]|$)'
    text = re.sub(field, r"\1", text, flags=re.MULTILINE)
    number = 0
    try:
        reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
        for number, cells in enumerate(reader, 1):
            if "".join(cells).strip(EDGES):
                if "".join(cells[MOST_COLUMNS:]):
                    raise Unreadable(f"Row {number} has more than {MOST_COLUMNS} columns.")
                yield number, [unguarded(cell.strip(EDGES)) for cell in cells[:MOST_COLUMNS]]
    except csv.Error:
        cause = "a quotation mark is left open or out of place, or a cell is far too long."
        raise Unreadable(f"Row {number + 1}: {cause}") from None

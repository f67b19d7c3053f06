"""The rows under a table's headers. One that does not fit is marked, and never refuses the rest."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from campaign.importing.cells import nearest
from campaign.importing.files import Unreadable, quoted
from campaign.importing.fitting import Column, fitted
from campaign.importing.headers import Columns

EDGES = " \t\n\v\f\xa0\u2007\u2009\u202f\u3000\u200b\u200e\u200f\u2060\ufeff"
SPREADSHEET_ERRORS = re.compile(r"#(REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|N/A|ERROR!)")
NOT_A_NAME = re.compile(r"(?i)# |((grand |sub)?totals?|sum|average):?$")
MARK = r"\*+|\++|[†‡§]+|[¹²³⁴⁵⁶⁷⁸⁹]|\[\d\]"
FOOTNOTE = re.compile(rf"\(?({MARK}|\d[.)])\)? ?[-–—:=]? ?([^\W\d].*)", re.DOTALL)
FIGURE = re.compile(r"(?i)\d|\bstr(ength)?\b|[•●]")
NO_NAMES = "This table has no Name column. Add one."

Lines = Iterable[tuple[int, list[str]]]


@dataclass
class Row:
    place: str
    # By the meanings of their columns.
    cells: dict[str, str]
    headings: dict[str, str]
    # The nearest heading over it, in or just above its table: "Firearms".
    title: str = ""
    # The cells of columns that have no meaning, by their headings.
    others: dict[str, str] = field(default_factory=dict)
    # What is doubtful in it, by the meaning of the column, or by "" for the whole row.
    doubts: dict[str, str] = field(default_factory=dict)
    # Why it cannot be used as it stands.
    fault: str = ""
    # Those of its table, by their marks.
    footnotes: dict[str, str] = field(default_factory=dict)

    def told(self, meaning: str, cause: object) -> str:
        column = f", column {quoted(self.headings[meaning])}" if meaning in self.headings else ""
        return f"{self.place}{column}: {cause}"


@dataclass
class _Table:
    columns: list[Column]
    headings: dict[str, str]
    caption: str
    rows: list[Row] = field(default_factory=list)


def rows_in(lines: Lines, known: Columns, label: str, remarks: list[str], *, parting: str) -> list[Row]:
    """`parting` is "grid" for a workbook, "words" where only spaces part the cells, and otherwise "cells"."""
    tables: list[_Table] = []
    footnotes: list[tuple[int, str, str]] = []
    caption = ""
    note_ends = 0
    for number, written in lines:
        place = f"{label} {number}"
        cells = [cell.strip(EDGES) for cell in written]
        filled = [cell for cell in cells if cell]
        text = (" " if parting == "words" else ", ").join(filled)
        if header := _header(cells, known, is_first=not tables):
            tables.append(_Table(known.columns(cells, header), _headings(header, cells, place), caption))
            caption = ""
        elif all(re.fullmatch(r":?[-=─_+]+:?", cell) for cell in filled):
            continue
        elif note := _footnote(text, filled, parting):
            footnotes.append((len(tables), note[1], note[2]))
            note_ends = number
        elif (
            footnotes and number == note_ends + 1 and not footnotes[-1][2].endswith(".") and text[0].islower()
        ):
            count, mark, start = footnotes.pop()
            footnotes.append((count, mark, f"{start} {text}"[:2000]))
            note_ends = number
        elif not tables:
            caption = text if len(filled) == 1 else caption
            remarks.append(f"{place} stands above the header, and was taken as a title: {quoted(text)}.")
        elif NOT_A_NAME.match(filled[0]) or not (row := _row(place, cells, tables[-1], parting)):
            caption = tables[-1].caption = text
            remarks.append(f"{place} was skipped as a heading, comment or total: {quoted(text)}.")
        else:
            tables[-1].rows.append(row)
            caption = ""
    for count, table in enumerate(tables, 1):
        # Two tables may use one mark: the nearest note below wins.
        ordered = sorted(footnotes, key=lambda note: (note[0] < count, abs(note[0] - count)), reverse=True)
        notes = {mark: text for _, mark, text in ordered}
        for row in table.rows:
            row.footnotes = {mark: notes[mark] for mark in _marks_of(row) if mark in notes}
    used = {text for table in tables for row in table.rows for text in row.footnotes.values()}
    remarks += [
        f"No row has the mark of the note {quoted(text)}." for *_, text in footnotes if text not in used
    ]
    return _all_rows(tables, known, remarks, parting)


def marks_on(text: str) -> list[str]:
    """The footnote marks that end a cell, or stand before its brackets: "Sap+", "Stake*†"."""
    if text.startswith("*"):
        return []
    found = re.search(rf"(?<=[\w.)])((?: ?(?:{MARK}))++)(?= ?\(|$)", text[-200:])
    return re.findall(MARK, found[1]) if found else []


def without_marks(text: str) -> str:
    return re.sub(rf"(?<=[\w.)])(?: ?(?:{MARK}))++(?= ?\(|$)", "", text) if marks_on(text) else text


def _marks_of(row: Row) -> list[str]:
    marks = [mark for text in (*row.cells.values(), *row.others.values()) for mark in marks_on(text)]
    # A Notes column may hold only the numbers of notes.
    numbers = row.cells.get("notes", "")
    for number in re.findall(r"\d+", numbers) if re.fullmatch(r"[\d, ]{1,30}", numbers) else ():
        marks += [f"{number}.", f"{number})", f"[{number}]"]
    return marks


def _footnote(text: str, filled: list[str], parting: str) -> re.Match[str] | None:
    found = FOOTNOTE.fullmatch(text[:2000])
    if parting == "words":
        is_note = text.endswith(".") or not FIGURE.search(text) or len(filled) > 12
    else:
        is_note = not any(re.fullmatch(r"(?i)(str\w*)?[-+ \d]*[bla]?", cell) for cell in filled[1:])
    return found if is_note else None


def _header(cells: list[str], known: Columns, *, is_first: bool) -> dict[int, str]:
    """A second table may follow the first, under a header of its own."""
    filled = [cell for cell in cells if cell]
    header = known.header(cells) if is_first or not any(cell[-1].isdigit() for cell in filled) else {}
    return header if is_first or 2 * len(header) > len(filled) or known.sure & {*header.values()} else {}


def _headings(header: dict[int, str], cells: list[str], place: str) -> dict[str, str]:
    headings: dict[str, str] = {}
    for index, meaning in sorted(header.items()):
        if meaning in headings:
            both = f"{quoted(headings[meaning])} and {quoted(cells[index])}"
            raise Unreadable(f"{place}: the columns {both} mean the same. Remove one.")
        headings[meaning] = cells[index] or "Name"
    return headings


def _row(place: str, cells: list[str], table: _Table, parting: str) -> Row | None:
    """None for a line that is no row, such as a heading or a sentence."""
    columns, filled = table.columns, [cell for cell in cells if cell]
    row = Row(place, {}, table.headings, table.caption)
    if parting == "words" or len(filled) == 1:
        words = " ".join(filled).split()
        is_sentence = (
            words[-1].endswith((".", "!", "?", ":")) and sum(word.islower() for word in words[:4]) > 1
        )
        if is_sentence or len(words) < 2 or not FIGURE.search(" ".join(words[1:])):
            return None
        if not (cells := _by_words(row, words, columns, is_usual=parting == "words")):
            if parting != "words":
                return None
            cells = [" ".join(words)]
            row.fault = row.told("", f"{quoted(cells[0])} does not fit the header.")
    else:
        cells = _by_cells(row, cells, columns, is_grid=parting == "grid")
    _fill(row, cells, columns)
    return row


def _fill(row: Row, cells: list[str], columns: list[Column]) -> None:
    for column, text in zip(columns, [*cells, *[""] * len(columns)], strict=False):
        if column.meaning:
            row.cells[column.meaning] = text
        elif text or column.title:
            row.others[column.title] = ", ".join(filter(None, [row.others.get(column.title), text]))
        if column.meaning != "notes" and column.meaning and SPREADSHEET_ERRORS.fullmatch(text):
            row.fault = row.told(column.meaning, f"the spreadsheet shows the error {text} here.")
        elif not column.takes(text):
            cause = f"{quoted(text)} does not look right under {quoted(column.title)}."
            row.doubts[column.meaning or column.title] = row.told("", cause)
    if beyond := ", ".join(filter(None, cells[len(columns) :])):
        row.others[""] = beyond
    if not row.cells["name"] and not row.fault:
        row.fault = row.told("name", "the name is missing.")


def _by_words(row: Row, words: list[str], columns: list[Column], *, is_usual: bool) -> list[str]:
    cells = fitted(words, columns, joint=" ") or []
    if not is_usual and not any(
        cell and column.is_needed for cell, column in zip(cells, columns, strict=False)
    ):
        return []
    # In "Glock 9 4 20" the 9 may be part of the name, or the damage.
    has_figure = any(
        c.is_text and re.search(r" \d\d? ", f"{cell} ") for c, cell in zip(columns, cells, strict=False)
    )
    if cells and (not is_usual or has_figure or _empty(cells, columns)):
        _tell_of_fitting(row, cells, columns)
    return cells


def _by_cells(row: Row, cells: list[str], columns: list[Column], *, is_grid: bool) -> list[str]:
    filled = [cell for cell in cells if cell]
    misfits = sum(not column.takes(cell) for column, cell in zip(columns, cells, strict=False))
    is_long = any(cells[len(columns) :]) and not is_grid
    is_short = len(cells) < len(columns) and not is_grid and _empty(cells, columns)
    # One odd cell in a whole row is a slip in that cell.
    if not is_long and misfits < (1 if is_short else 2):
        if is_short:
            _tell_of_fitting(row, cells, columns)
        return cells
    better = fitted(filled, columns, joint=", " if len(filled) > len(columns) else "")
    needed = [at for at, column in enumerate(columns) if column.is_needed and "".join(cells[at : at + 1])]
    if better and (not needed or any(better[at] for at in needed)):
        _tell_of_fitting(row, better, columns)
        return better
    if is_long:
        row.fault = f"{row.place} has more cells than the header: {quoted(', '.join(cells[len(columns) :]))}."
    return cells


def _empty(cells: list[str], columns: list[Column]) -> bool:
    """Whether a cell is missing, but for text at the row's end, which people leave off."""
    last = max((at for at, column in enumerate(columns) if not column.is_text), default=0)
    return not all([*cells, *[""] * len(columns)][: last + 1])


def _tell_of_fitting(row: Row, cells: list[str], columns: list[Column]) -> None:
    pairs = zip(columns, [*cells, *[""] * len(columns)], strict=False)
    read = ", ".join(
        f"{column.title} {quoted(cell) if cell else 'empty'}" for column, cell in pairs if column.title
    )
    row.doubts[""] = f"{row.place} is hard to match to the header, and was read as: {read}."


def _all_rows(tables: list[_Table], known: Columns, remarks: list[str], parting: str) -> list[Row]:
    rows = [row for table in tables for row in table.rows]
    if len(rows) > 1 and not any(row.cells["name"] for row in rows):
        raise Unreadable(NO_NAMES)
    remarks += dict.fromkeys(
        f"The column {quoted(column.title)} was read as {known.name_of(column.meaning)}."
        for table in tables
        for column in table.columns
        if column.meaning and column.title and not known.is_usual(column.title, column.meaning)
    )
    for table in tables:
        for column, after in zip(table.columns, table.columns[1:], strict=False):
            if parting == "words" and column.is_text and after.is_text:
                both = f"{quoted(column.title)} ends and {quoted(after.title)} begins"
                remarks.append(f"Only spaces part the columns, so where {both} is a guess.")
    return rows


def tell_of_columns(titles: Iterable[str], known: Columns, fate: str, remarks: list[str]) -> None:
    for title in dict.fromkeys(titles):
        hint = "" if known.listed_meaning(title) else nearest(title, known.meanings)
        remarks.append(
            f"The column {quoted(title)} {fate}.{hint}" if title else f"A column with no heading {fate}."
        )

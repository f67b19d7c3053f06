"""What the Storyteller changed in an equipment preview, put into the rows before they are read again."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import NamedTuple

from campaign.importing.files import CONTROL
from campaign.importing.rows import Row
from equipment.importing.items import ItemChange

# Django takes 5,000 fields in one post.
MOST_FIELDS = 4000
LONGEST_CELL = 300
# What a chart seldom states, and is assumed.
OFFERED = {"damage_type": "Type", "ability": "Ability", "ranged": "Ranged"}
# For a table in which neither was found.
NEEDED = {"dice": "Damage", "soak": "Soak"}


class Cell(NamedTuple):
    field: str
    heading: str
    text: str


class Card(NamedTuple):
    change: ItemChange
    # By the row's place in the list. Empty once the page has no room for more.
    rows: dict[int, list[Cell]]
    is_marked: bool


def _headings(row: Row) -> dict[str, str]:
    more = OFFERED if "dice" in row.headings else {} if "soak" in row.headings else NEEDED
    return row.headings | {name: heading for name, heading in more.items() if name not in row.headings}


def cards_of(changes: Sequence[ItemChange]) -> list[Card]:
    """Marked rows are the first to be given fields."""
    cards = [Card(change, {}, _is_marked(change)) for change in changes if change.lines or change.remarks]
    room = MOST_FIELDS
    for card in sorted(cards, key=lambda card: not card.is_marked):
        for index, row in card.change.entry.rows.items() if card.change.entry else ():
            headings = _headings(row)
            room -= len(headings) + 1
            if room > 0:
                card.rows[index] = [
                    Cell(f"{name}-{index}", heading, _in_a_field(row.cells.get(name, "")))
                    for name, heading in headings.items()
                ]
    return cards


def _is_marked(change: ItemChange) -> bool:
    return bool(change.fault or change.doubts)


def _in_a_field(text: str) -> str:
    return " ".join(CONTROL.sub("", text).split())[:LONGEST_CELL].strip()


def corrected(rows: Sequence[Row], sent: Mapping[str, str]) -> list[Row]:
    """`sent` has each row's cells by its index, as in `dice-0`. One that is missing changes nothing."""
    return [_mend(row, sent, index) for index, row in enumerate(rows) if f"skip-{index}" not in sent]


def _mend(row: Row, sent: Mapping[str, str], index: int) -> Row:
    headings = _headings(row)
    typed = {name: _in_a_field(sent[f"{name}-{index}"]) for name in headings if f"{name}-{index}" in sent}
    edits = {name: text for name, text in typed.items() if text != _in_a_field(row.cells.get(name, ""))}
    if not edits:
        return row
    row = deepcopy(row)
    row.cells |= edits
    row.headings = row.headings | {name: headings[name] for name in edits}
    row.doubts, row.fault = {}, ""
    return row

"""Matches a row to its header by what its cells hold, where their places alone would mislead."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from math import inf
from typing import NamedTuple

from campaign.importing.cells import is_blank, key
from campaign.importing.lexicon import keys

MOST_PIECES = 60
MOST_COLUMNS = 30
MOST_IN_A_FIGURE = 6
# Words that a name does not end with, and words that it goes on into: "Heavy Crossbow", "Pistol Lt.".
BEFORE_A_NAME = keys(
    "light,heavy,small,large,long,short,hand,assault,hunting,sniper,machine,combat,sawed-off,the"
)
WITHIN_A_NAME = keys(
    "lt,hvy,light,heavy,small,large,pistol,revolver,rifle,shotgun,gun,bow,crossbow,sword,axe"
)


class Column(NamedTuple):
    title: str
    # Empty: no reader knows it.
    meaning: str
    # How unlikely a text is here: 0 if it is usual, `inf` if it cannot be.
    oddness: Callable[[str], float]
    is_text: bool
    is_needed: bool

    def takes(self, text: str) -> bool:
        return is_blank(text) or self.oddness(text) < inf


def fitted(pieces: Sequence[str], columns: Sequence[Column], *, joint: str) -> list[str] | None:
    """The likeliest way to deal the pieces out in their order. A cell of several has `joint` between them."""
    if len(pieces) > MOST_PIECES or len(columns) > MOST_COLUMNS:
        return None

    @cache
    def best(at: int, start: int) -> tuple[float, tuple[str, ...]]:
        if at == len(columns):
            return (0 if start == len(pieces) else inf), ()
        column = columns[at]
        most = len(pieces) if column.is_text and joint else MOST_IN_A_FIGURE if joint == " " else 1
        ways = []
        # Of two that are as likely, the one with its empty cell further right wins.
        for end in [*range(start + 1, min(start + most, len(pieces)) + 1), start]:
            if (cost := _cost(column, pieces[start:end], joint)) < inf:
                later, cells = best(at + 1, end)
                ways.append((cost + later, (joint.join(pieces[start:end]), *cells)))
        return min(ways, key=lambda way: way[0], default=(inf, ()))

    cost, cells = best(0, 0)
    return list(cells) if cost < inf else None


def _cost(column: Column, pieces: Sequence[str], joint: str) -> float:
    if not pieces:
        return inf if column.meaning == "name" else 10 if column.is_needed else 1 if column.is_text else 3
    text = joint.join(pieces)
    if is_blank(text):
        return 0
    cost = column.oddness(text)
    if len(pieces) > 1 and column.is_text:
        # A figure at the end of some text is more likely the next column's.
        cost += 1 if joint == " " and pieces[-1].isdecimal() else 0
        cost += inf if joint != " " and any(piece.isdecimal() for piece in pieces) else 0
    if column.is_text and re.fullmatch(r"(?i)str(ength)?|\+|[-–—]", pieces[-1]):
        cost += 5
    if column.meaning == "name":
        cost += 2 * any(piece.endswith(("*", "+", "†", "‡")) for piece in pieces[:-1])
        cost += sum(-0.25 if _belong_together(*pair) else 0.25 for pair in pairwise(pieces))
    return cost


def _belong_together(first: str, second: str) -> bool:
    return first.endswith(",") or key(first) in BEFORE_A_NAME or key(second) in WITHIN_A_NAME


def lined_up(text: str, is_header: Callable[[list[str]], bool]) -> str:
    """Columns that spaces line up, parted by tabs. A short row's cells go by the headings over them."""
    lines = []
    spans: list[tuple[int, int]] = []
    for line in text.split("\n"):
        found = list(re.finditer(r"\S+(?: \S+)*", line.replace("\xa0", " ").expandtabs()))
        cells = [cell[0] for cell in found]
        under = [
            [at for at, (a, b) in enumerate(spans) if cell.start() < b and a < cell.end()] for cell in found
        ]
        if len(cells) > 1 and not re.search(r"\d", line) and is_header(cells):
            spans = [cell.span() for cell in found][:MOST_COLUMNS]
        elif (
            len(cells) > 1
            and all(len(at) == 1 for at in under)
            and len({at[0] for at in under}) == len(cells)
        ):
            placed = {at[0]: cell for at, cell in zip(under, cells, strict=True)}
            cells = [placed.get(at, "") for at in range(len(spans))]
        lines.append("\t".join(cells))
    return "\n".join(lines)

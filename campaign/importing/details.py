"""The lines of a sheet that no rule reads, put together as they were written."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from campaign.importing.cells import key


class Piece(NamedTuple):
    """Some text, with its line in the file (or 0) and the label that it stood under."""

    line: int
    text: str
    under: str = ""


def as_lines(pieces: Iterable[Piece]) -> list[str]:
    """Those of one line stay on one line, and those of several go under their label."""
    lines = []
    for under, group in groupby(sorted(pieces, key=lambda piece: piece.line), lambda piece: piece.under):
        texts = [
            ", ".join(dict.fromkeys(piece.text for piece in same))
            for _, same in groupby(group, lambda piece: piece.line)
        ]
        lines += (
            [f"{under}: {texts[0]}"] if under and len(texts) == 1 else [f"{under}:"] * bool(under) + texts
        )
    return lines


def merged(old: str, new: list[str]) -> str:
    """A new line takes the place of an old one with its label. The other old lines stay."""
    lines = old.splitlines()
    replaceable = {_label(line): at for at, line in enumerate(lines) if line not in new}
    present = set(lines)
    for line in new:
        if line in present:
            continue
        if _label(line) and (at := replaceable.pop(_label(line), None)) is not None:
            lines[at] = line
        else:
            lines.append(line)
    return "\n".join(lines)


def _label(line: str) -> str:
    found = re.match(r"([^:\d]{1,30}): \S", line)
    return key(found[1]) if found else ""

"""A chart's Range, Rate, Clip, Difficulty and Accuracy. One that is no plain figure costs nothing else."""

import re
from collections.abc import Mapping
from typing import Any

from campaign.importing import cells
from campaign.importing.files import quoted
from campaign.importing.rows import Row, marks_on, without_marks
from equipment.importing.charts import affirms

BOUNDS = {
    "range": (1, 10_000), "rate": (1, 30), "clip": (1, 1000), "reload": (1, 30),
    "difficulty": (2, 10), "accuracy": (-30, 30),
}  # fmt: skip
WHEN_BLANK = {"reload": 1, "accuracy": 0}
FOR_MISSILES = ("range", "rate", "clip", "reload")
UNIT = re.compile(r"(?i)(?<=\d) ?(yds?|yards?|m|meters?|metres?|ft|feet|rounds?|rds|dice|die)\.?$")
YARDS = {"m": 1.094, "f": 1 / 3}
AUTOMATIC = re.compile(
    r"(?i)(?<!semi[- –])\b(auto(matic)?|bursts?|sprays?)\b"
    r"(?![- ](load|eject|success|hit|fail|into|on impact))"
)


def figures(row: Row, known: Mapping[str, Any], *, is_ours: bool) -> tuple[dict[str, Any], dict[str, str]]:
    """The fields, and by their meanings the cells that gave none. `known` is what else the item is."""
    is_close = known.get("dice") is not None and not known.get("ranged")
    is_armor = known.get("dice") is None and known.get("soak") is not None
    fields, left = {}, {}
    for name in BOUNDS.keys() & row.cells.keys():
        text = row.cells[name]
        if cells.is_blank(text):
            fields[name] = WHEN_BLANK.get(name)
            continue
        applies = is_ours or not (is_armor or (is_close and name in FOR_MISSILES))
        figure = _figure(name, without_marks(text), row.headings[name]) if applies else None
        if figure is None:
            left[name] = text
        else:
            fields[name] = figure
    return fields, {name: left[name] for name in BOUNDS if name in left}


def _figure(name: str, text: str, heading: str) -> int | None:
    unit = UNIT.search(text) or re.search(r"(?i)\((m|meters|metres|ft|feet)\)", heading)
    # "7+1" is seven in the clip, and one in the chamber.
    number = re.sub(r"(?<=\d) ?\+ ?1$", "", text) if name == "clip" else text
    try:
        figure = cells.whole(UNIT.sub("", number), *BOUNDS[name])
    except ValueError:
        return None
    if name == "range" and unit:
        return min(BOUNDS[name][1], max(1, round(figure * YARDS.get(unit[1][0].lower(), 1))))
    return figure


def automatic(row: Row) -> tuple[bool, str]:
    """Whether a gun is automatic, and what says so, if anything. The books use an asterisk."""
    texts = (*row.footnotes.values(), *(row.cells.get(name, "") for name in ("rate", "notes")))
    if said := [(affirms(AUTOMATIC, text), quoted(text)) for text in texts if AUTOMATIC.search(text)]:
        return max(said)
    is_starred = any("*" in marks_on(row.cells.get(name, "")) for name in ("name", "rate"))
    return (True, "its asterisk") if is_starred and "*" not in row.footnotes else (False, "")

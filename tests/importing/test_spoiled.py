"""Good blocks and charts, spoiled by seeded edits. Each is read right or remarked on, and no word is lost."""

import random
import re

import pytest

from campaign.importing.characters import read_characters
from campaign.importing.combatants import combatant
from campaign.importing.files import Unreadable
from campaign.importing.saving import plan_characters
from equipment.importing.items import plan_items
from equipment.importing.tables import read_table
from equipment.models import Item
from equipment.starter import starter_table
from tests.importing.test_as_written import EXPECTED, FOLDER
from tests.importing.test_stat_blocks import LAYOUTS

ITEMS = [Item(**record) for record in starter_table("gloria-mundi")]
TEXTS = {name: (FOLDER / name).read_text("utf-8") for name in EXPECTED if not name.endswith(".json")}
BLOCKS = LAYOUTS | {name: text for name, text in TEXTS.items() if "characters" in EXPECTED[name]}
CHARTS = {name: text for name, text in TEXTS.items() if "items" in EXPECTED[name]}
# A word and a number that are in none of them.
WORD, NUMBER = "zorp", "77"
STRAYS = [
    WORD,
    WORD.title(),
    NUMBER,
    f"({WORD})",
    f"({NUMBER})",
    f"+{NUMBER}",
    f"{WORD}:",
    f"or {NUMBER}",
    "x",
    "-",
    "?",
]
TEXT_FIELDS = ("name", "clan", "specialties", "notes")


def spoiled(text, dice):
    """One slip of the kind that typing and pasting make. None changes what a figure says."""
    word = dice.choice(list(re.finditer(r"[^\W\d]{3,}", text)))
    gap = dice.choice(list(re.finditer(r"(?<=\S)(?=[ \t]|$)|(?<=\d)(?=,)", text, re.MULTILINE)))
    mark = dice.choice(list(re.finditer(r"[,:;\n|\t()]", text)) or [gap])
    at = dice.randrange(word.start(), word.end() - 1)
    edits = [
        *[(gap.start(), gap.start(), f" {dice.choice(STRAYS)}")] * 4,
        (at, at + 1, ""),
        (at, at + 2, text[at : at + 2][::-1]),
        (word.start(), word.end(), ""),
        (word.end(), word.end(), f" {word[0]}"),
        (mark.start(), mark.end(), " "),
        (gap.start(), gap.start(), dice.choice("\n,")),
    ]
    # A rating in letters is a figure too, and an item's name is all that is said of it.
    is_figure = re.fullmatch("[XxOo]+", word[0]) or word[0].title() in (item.name for item in ITEMS)
    start, end, new = dice.choice(edits[:4] + edits[8:] if is_figure else edits)
    return text[:start] + new + text[end:]


def read_block(text):
    told = []
    changes = plan_characters(read_characters(text.encode("utf-8-sig"), told), None, items=ITEMS)
    told += [remark for change in changes for remark in change.remarks + change.questions]
    return [combatant(change.sheet, change.kit) for change in changes], told, changes


def read_chart(text):
    told = []
    changes = plan_items(read_table(text.encode("utf-8-sig"), told), None)
    told += [remark for change in changes for remark in change.remarks]
    return [change.item.record() for change in changes if not change.fault], told, changes


def figures(records):
    return [{name: value for name, value in each.items() if name not in TEXT_FIELDS} for each in records]


def silent_faults(read, text, seeds):
    right, usual, _ = read(text)
    for seed in seeds:
        bad = spoiled(text, random.Random(seed))
        try:
            got, told, changes = read(bad)
        except Unreadable:
            continue
        if figures(got) != figures(right) and not set(told) - set(usual):
            yield "silently different", bad
        shown = " ".join([*told, *(f"{change.name} {change.lines}" for change in changes)]).lower()
        # A long quotation is cut short, a plugin's settings are no part of a sheet, and a row may go whole.
        is_excused = "…”" in shown or re.search(rf"(?im)^(layout|dice)\b.*({WORD}|{NUMBER})", bad)
        is_excused = is_excused or any(change.verdict == "left out" for change in changes)
        if any(stray in bad.lower() and stray not in shown for stray in (WORD, NUMBER)) and not is_excused:
            yield "lost", bad


SWEEPS = [range(6), pytest.param(range(6, 120), marks=pytest.mark.slow)]


@pytest.mark.parametrize("seeds", SWEEPS, ids=["few", "many"])
@pytest.mark.parametrize("name", BLOCKS)
def test_a_spoiled_block_is_read_right_or_remarked_on(name, seeds):
    assert not list(silent_faults(read_block, BLOCKS[name], seeds))


@pytest.mark.parametrize("seeds", SWEEPS, ids=["few", "many"])
@pytest.mark.parametrize("name", CHARTS)
def test_a_spoiled_chart_is_read_right_or_remarked_on(name, seeds):
    assert not list(silent_faults(read_chart, CHARTS[name], seeds))

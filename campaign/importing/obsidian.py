"""The `statblock` notes of Obsidian's Fantasy Statblocks, in the World of Darkness layouts."""

import re

from campaign.importing.cells import key
from campaign.importing.lexicon import (
    CHOICES,
    FIELD_WORDS,
    HEADING_WORDS,
    OTHER_CREATURES,
    RATED_WORDS,
    SECTIONS,
)

# One rating takes two lines: `discipline1_name: Celerity`, then `discipline1_value: 2`.
HALF = re.compile(r"(?P<pair>(?P<sort>[a-z]+)\d+|new_[a-z]+\d*)(?:_(?P<half>name|value|origin))?")
LABELS = {"discipline": "Disciplines", "background": "Backgrounds", "merit": "Merits", "flaw": "Flaws"}
WOUNDS = ("aggravated", "lethal", "bashing")
LOOKS = ("img", "column", "dice", "show", "where")

Halves = dict[str, tuple[int, str]]


def as_stat_blocks(lines: list[str]) -> list[str]:
    """As many lines as it is given, so that their numbers hold."""
    fence = parent = ""
    # The first half of each open pair, with its line.
    halves: Halves = {}
    plain: list[str] = []
    for line in lines:
        if line.strip().startswith("```"):
            fence, halves = line.strip("` \t\xa0").lower(), {}
            plain.append(fence if " " in fence else "")
        elif fence == "statblock":
            parent = parent if line.startswith((" ", "\t", "-")) else key(line)
            said = _line(line, halves, plain)
            plain.append(f"Backgrounds: {said.lstrip('- ')}" if said and parent == "backgrounds" else said)
        else:
            plain.append("" if fence.startswith("dataview") else line)
    return plain


def _first_half(pair: str, halves: Halves, plain: list[str]) -> str:
    """It stood on its own line until now, in case no second half came."""
    at, value = halves.pop(pair)
    plain[at] = ""
    return value


def _line(line: str, halves: Halves, plain: list[str]) -> str:
    label, colon, value = (part.strip(" \t\"'") for part in re.sub(r"(^|\s)#.*", "", line).partition(":"))
    word = key(label)
    if not colon:
        return label
    if not value or word.startswith(LOOKS):
        return ""
    # The plugin's own lists take two lines an entry too: `- name: Celerity`, then `desc: 2`.
    if word == "name" and label.startswith("-"):
        halves["name"] = len(plain), value
        return value
    if word in ("desc", "value", "rating") and "name" in halves:
        return f"{_first_half('name', halves, plain)}: {value}"
    if word == "layout":
        kinds = [w for w in value.split() if key(w) in CHOICES["kind"] or key(w) in OTHER_CREATURES]
        return f"Kind: {kinds[0]}" if kinds else ""
    if word in WOUNDS and value.isdecimal():
        return f"Wounds: {word[0].upper() * int(value[:2])}" if int(value[:2]) else ""
    if half := HALF.fullmatch(label):
        return _pair(half, value, halves, plain)
    # The layout's headings are keys too: `Willpower: WILLPOWER`.
    is_heading = word in SECTIONS or word in RATED_WORDS or FIELD_WORDS.get(word) == "specialties"
    return (
        ""
        if key(value) == word or (is_heading and value.isupper() and key(value) in HEADING_WORDS)
        else f"{label}: {value}"
    )


def _pair(half: re.Match[str], value: str, halves: Halves, plain: list[str]) -> str:
    if half["pair"] not in halves:
        halves[half["pair"]] = len(plain), value
        return "" if value == "0" else f"{LABELS.get(half['sort'], 'Traits')}: {value}"
    first = _first_half(half["pair"], halves, plain)
    if half["sort"] == "specialty":
        return (
            f"Specialties: {value}: {first}" if half["half"] == "origin" else f"Specialties: {first}: {value}"
        )
    name, rating = (first, value) if half["half"] == "value" else (value, first)
    return f"{LABELS.get(half['sort'], 'Traits')}: {name} {rating}"

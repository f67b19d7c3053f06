"""Reads an equipment table into the fields of items."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import inf
from typing import Any

from campaign.importing import cells
from campaign.importing.cells import listed, words
from campaign.importing.files import Unreadable, quoted
from campaign.importing.headers import Columns, Oddness
from campaign.importing.lexicon import TRAIT_WORDS
from campaign.importing.rows import NO_NAMES, Row, marks_on, tell_of_columns, without_marks
from campaign.importing.sheets import read_rows
from campaign.models import NAME_LENGTH
from combat.engine import traits
from equipment.importing import charts, guns
from equipment.models import FLAGS, MOST_DICE, NOTES_LENGTH, RECORD_FIELDS, label

HEADINGS = {
    "name": "weapon name,item name",
    "dice": "damage,dmg,dam,damage dice,base damage,damage bonus,damage pool",
    "adds_strength": "adds str,add strength",
    "damage_type": "type,dmg type",
    "ability": "skill",
    "ranged": "missile",
    "thrown": "",
    "gun": "firearm",
    "natural": "",
    "innate": "",
    "metal": "",
    "stake": "wooden stake",
    "fire": "",
    "ignites": "ignite",
    "entangles": "entangle",
    "ruins_shield": "ruin shield,ruins shields",
    "initiative_dice": "initiative,init",
    "initiative_dice_after_hit": "initiative after hit",
    "soak": "soak dice,soak bonus,soak rating,armor rating,armour rating,armor value,armor bonus,"
    "armor dice,rating,protection",
    "dodge_dice": "dodge,dodge bonus",
    "combat_dice": "to-hit and dodge,to-hit & dodge",
    "penalty": "pen,dex penalty,dexterity penalty,dex pen,dex mod,dex modifier,dexterity modifier,dex,"
    "dice penalty,dice pool penalty,armor penalty,pool penalty",
    "athletics_dice": "athletics",
    "athletics_penalty": "",
    "range": "rng,max range,effective range",
    "rate": "rof,rate of fire",
    "clip": "capacity,cap,ammo,magazine,mag,shots",
    "reload": "actions to reload",
    "automatic": "auto,full auto",
    "scope": "",
    "difficulty": "diff,dif",
    "accuracy": "acc",
    "sort": "category,group,weapon category",
    "specials": "special,tags",
    "notes": "note,description,comment,comments,remarks",
}
# Where no column is called Name, the first of these holds it.
NAME_HEADINGS = (
    "item,weapon,weapons,melee weapon,melee weapons,ranged weapon,ranged weapons,thrown weapon,"
    "thrown weapons,armor,armour,shield,shields,equipment,weapon type,armor type,armour type,armor class,"
    "type,class,firearm,firearms,gun,guns"
)
# Headings that are in no list, by the words in them: "Extra Soak", "Dexterity Dice Lost".
ROUGH_HEADINGS = {
    "range": r"\brange\b",
    "penalty": r"\b(dex|dexterity|agility|mobility)\b.*\b(penalty|lost|loss|mod|modifier|reduction|adj\w*)\b"
    r"|\b(penalty|lost|loss|reduction)\b.*\bdex|^(dice (lost|loss)|encumbrance)$",
    "soak": r"\b(soak|soaks|protection)\b",
    "damage_type": r"\b(type|kind) of (damage|dmg)\b",
    "dice": r"\b(damage|dmg)\b(?! (type|kind|reduc|soak))",
}
DAMAGE_TYPES = cells.vocabulary(
    {"bashing": "b,bash", "lethal": "l,leth", "aggravated": "a,ag,agg,aggr,aggrav"}
)
ABILITIES = {word: trait for word, trait in TRAIT_WORDS.items() if trait in traits.ABILITIES}
INNATE = cells.vocabulary({"everyone": "all", "vampires": "vampire"})
YES_OR_NO = {*FLAGS, "automatic", "scope"}
PENALTIES = {"penalty": "combat_dice", "athletics_penalty": "athletics_dice"}
DAMAGE = re.compile(
    r"(?:(?P<strength>str(?:ength)?\.?)(?P<bonus>[+-]\d+)?|(?P<first>\d+)\+str(?:ength)?|(?P<flat>\d+)(?:[.,]00?)?"
    r"|(?P<signed>[+-]\d+))(?:dice|die|d10)?[(\[/,-]?(?P<type>[a-z]*)\.?[)\]]?"
)
WITH_DEXTERITY = re.compile(r"(?i)^dex(terity)? ?\+ ?")
NO_FIGURE = re.compile(r"(?i)(special|varies|variable|see .*|as .*|by .*)\W*")


# Beyond these a figure is more likely another column's.
USUAL_MOST = {"dice": 12, "soak": 8, "dodge_dice": 8, "combat_dice": 5, "athletics_dice": 5}
MOST_BESIDE_STRENGTH = 8
NUMBER = re.compile(r"(?i)'?[+-]? ?\d[\d.,e+]*( ?(dice|die|soak|dex|dexterity))?")


def _may_be_name(heading: str) -> bool:
    is_other = (
        COLUMNS.known([heading]) or _test_of("", heading) or cells.key(heading) in ("no", "id", "number")
    )
    return not is_other and bool(re.fullmatch(r"[^\W\d][^\d:.]{1,24}", heading))


def _rough_meaning(heading: str) -> str:
    if len(heading.split()) > 4 or any(cells.key(word) in DAMAGE_TYPES for word in heading.split()[:1]):
        return ""
    return next((name for name, words in ROUGH_HEADINGS.items() if re.search(words, heading.lower())), "")


@lru_cache(maxsize=4096)
def _oddness_of_damage(text: str) -> float:
    if NO_FIGURE.fullmatch(text[:100]):
        return 1
    try:
        return 4 * (
            (_damage(without_marks(text), None, plus_is_strength=True)["dice"] or 0) > USUAL_MOST["dice"]
        )
    except ValueError:
        return inf


def _test_of(meaning: str, heading: str) -> Callable[[str], object] | None:
    """What a cell must pass to stand in a column of figures or codes."""
    if meaning in charts.COLUMNS:
        return charts.DISTANCE.fullmatch
    if meaning in guns.BOUNDS:
        return re.compile(rf"{NUMBER.pattern}|normal|special|varies").fullmatch
    if _is_dice(meaning):
        return NUMBER.fullmatch
    if meaning in (*YES_OR_NO, "adds_strength"):
        return lambda text: text.casefold() in cells.YES + cells.NO
    if meaning == "damage_type":
        return lambda text: cells.key(text) in DAMAGE_TYPES or _is_no_damage_type(text)
    if meaning == "ability":
        return lambda text: cells.key(WITH_DEXTERITY.sub("", text)) in ABILITIES
    if not meaning and cells.key(heading).startswith("conc"):
        return charts.CONCEALMENT.fullmatch
    return charts.FIGURE.fullmatch if not meaning and cells.key(heading) in charts.FIGURES else None


def _content_of(meaning: str, heading: str) -> tuple[bool, Oddness]:
    if meaning == "dice":
        return False, _oddness_of_damage
    if test := _test_of(meaning, heading):
        return False, lambda text: 0 if test(cells.plain(without_marks(text[:100]))) else inf
    if not meaning and cells.key(heading).startswith("example"):
        return True, lambda text: inf if _oddness_of_damage(text) == 0 else 0
    return True, lambda _text: 0


COLUMNS = Columns(
    meanings=cells.vocabulary(HEADINGS),
    names=tuple(map(cells.key, NAME_HEADINGS.split(","))),
    sure=frozenset(("dice", "soak")),
    example="Name, Damage, Type, Ability",
    meaning_of=_rough_meaning,
    content_of=_content_of,
    name_of=lambda meaning: (
        label(name) if (name := PENALTIES.get(meaning, meaning)) in RECORD_FIELDS else meaning
    ),
    may_be_name=_may_be_name,
)


@dataclass
class Entry:
    """One item as a table tells it: only the fields that it has columns for."""

    # The rows that tell of it, by their places in the list of rows.
    rows: dict[int, Row]
    fields: dict[str, Any]
    remarks: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    # Why it cannot be saved.
    fault: str = ""
    # What sort of weapon a chart suggests, and what no field holds. Only a new item takes them.
    likely: dict[str, Any] = field(default_factory=dict)
    notes: str = ""

    @property
    def row(self) -> Row:
        return next(iter(self.rows.values()))


def read_table(data: bytes, remarks: list[str]) -> list[Entry]:
    return entries_of(read_item_rows(data, remarks))


def read_item_rows(data: bytes, remarks: list[str]) -> list[Row]:
    rows = []
    for row in read_rows(data, COLUMNS, remarks):
        if _says_no_item(row):
            remarks.append(
                f"{row.place} has no figures to use, and was skipped: {quoted(row.cells['name'])}."
            )
        else:
            rows.append(row)
    if not rows:
        raise Unreadable("No row of the table is an item.")
    if all(
        cells.key(row.cells["name"]) in ("", *DAMAGE_TYPES) and cells.key(row.headings["name"]) == "type"
        for row in rows
    ):
        raise Unreadable(NO_NAMES)
    unread = (title for row in rows for title in row.others if cells.key(title) not in charts.KEPT)
    tell_of_columns(unread, COLUMNS, "was not read", remarks)
    return rows


def entries_of(rows: Sequence[Row]) -> list[Entry]:
    entries: list[Entry] = []
    by_name: dict[str, Entry] = {}
    for index, row in enumerate(rows):
        entry = _entry(index, row)
        first = None if entry.fault else by_name.get(entry.fields["name"].lower())
        if first and first.fields.get("dice") is not None and entry.likely.get("ranged") and not first.likely:
            entry.fields["name"] = f"{entry.fields['name'][: NAME_LENGTH - 9]} (thrown)"
            entry.remarks.append(f"It is called so because {first.row.place.lower()} has its name.")
            first = by_name.get(entry.fields["name"].lower())
        # A scutum may stand once among the weapons and again among the shields.
        if not first or not _merged(first, entry):
            entries.append(entry)
            if not entry.fault:
                by_name[entry.fields["name"].lower()] = entry
    return entries


def _entry(index: int, row: Row) -> Entry:
    entry = Entry({index: row}, {"name": row.cells["name"][:NAME_LENGTH]}, fault=row.fault)
    if not entry.fault:
        try:
            entry.fields = _fields(row, entry.remarks)
        except Unreadable as fault:
            entry.fault = str(fault)
    entry.doubts = [text for about, text in row.doubts.items() if not about or not entry.fault]
    if not entry.fault:
        entry.likely = charts.likely(entry.fields, row)
        _take_footnotes(entry, row)
        _take_gun_figures(entry, row)
    return entry


def _take_gun_figures(entry: Entry, row: Row) -> None:
    known = entry.likely | entry.fields
    fields, left = guns.figures(row, known, is_ours=not _may_have_marks(row, "name"))
    entry.fields |= fields
    entry.notes = charts.as_notes(row, left)
    if left:
        entry.remarks.append(
            f"Not taken as a figure: {', '.join(f'{label(n)} {quoted(left[n])}' for n in left)}."
        )
    is_automatic, why = guns.automatic(row)
    if known.get("gun") and "automatic" not in known and why:
        entry.fields["automatic"] = is_automatic
        entry.remarks.append(f"It is {'' if is_automatic else 'not '}automatic, by {why}.")


def _take_footnotes(entry: Entry, row: Row) -> None:
    for mark, text in row.footnotes.items():
        said = charts.said_by(text) if entry.fields.get("dice") is not None else {}
        said = {name: value for name, value in said.items() if entry.fields.setdefault(name, value) == value}
        meant = ", ".join(label(name).lower() if value is True else value for name, value in said.items())
        entry.remarks.append(f"Its note {mark} is {quoted(text)}{f', so: {meant}' if meant else ''}.")
    marks = {
        mark for name, text in row.cells.items() if _may_have_marks(row, name) for mark in marks_on(text)
    }
    entry.remarks += [f"No note explains its mark {mark}." for mark in sorted(marks - row.footnotes.keys())]


def _may_have_marks(row: Row, meaning: str) -> bool:
    """Our own export has no footnotes, and a name in it is exactly that."""
    return meaning != "notes" and "ruins_shield" not in row.cells


def far_out(fields: Mapping[str, Any]) -> list[str]:
    most = USUAL_MOST | ({"dice": MOST_BESIDE_STRENGTH} if fields.get("adds_strength") else {})
    return [
        f"{label(name)} {fields[name]} is far more than usual. Is it another column's figure?"
        for name in most
        if abs(fields.get(name) or 0) > most[name]
    ]


def _says_no_item(row: Row) -> bool:
    """An armor chart opens with a row for wearing none, and some weapons' damage is "Special"."""
    damage = row.cells.get("dice", "")
    is_none = cells.key(re.sub(r"(?<=\w) ?\(.*", "", row.cells["name"])) in (
        "none",
        "noarmor",
        "noarmour",
        "unarmored",
        "unarmoured",
        "noshield",
    )
    has_figures = any(
        row.cells.get(name, "").strip("+0") not in cells.NOTHING for name in ("soak", "dodge_dice")
    )
    return bool(NO_FIGURE.fullmatch(damage[:100])) or (is_none and cells.is_blank(damage) and not has_figures)


def _merged(first: Entry, entry: Entry) -> bool:
    for name, value in entry.fields.items():
        if name != "name" and first.fields.get(name, value) != value:
            also = first.row.place[0].lower() + first.row.place[1:]
            entry.fault = entry.row.told(
                name, f"{quoted(first.fields['name'])} is also on {also}, and differs there."
            )
            return False
    first.fields = entry.fields | first.fields
    first.rows |= entry.rows
    first.remarks += entry.remarks
    first.doubts += entry.doubts
    return True


def _fields(row: Row, remarks: list[str]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    # Damage goes last: a bare number leaves Strength out unless another column has put it in.
    for meaning, text in sorted(row.cells.items(), key=lambda cell: cell[0] == "dice"):
        text = without_marks(text) if _may_have_marks(row, meaning) else text
        if meaning in (*guns.BOUNDS, "sort") or (meaning == "damage_type" and _is_no_damage_type(text)):
            continue
        try:
            if meaning == "dice":
                is_plain = "damage_type" in fields or charts.sort_of(row) == "melee"
                said = _damage(text, fields.get("adds_strength"), plus_is_strength=is_plain)
            elif meaning == "specials":
                said = _specials(text, row, remarks)
            else:
                said = _cell(meaning, text)
            for name, value in said.items():
                if fields.setdefault(name, value) != value:
                    raise ValueError(f"{quoted(text)} disagrees with another column about {label(name)}.")
        except ValueError as cause:
            raise Unreadable(row.told(meaning, cause)) from None
    # "Damage (bashing)" speaks for each row that does not.
    aside = cells.key(row.headings.get("dice", "").partition("(")[2])
    if aside in DAMAGE_TYPES and fields.get("dice") is not None:
        fields.setdefault("damage_type", DAMAGE_TYPES[aside])
    return fields


def _is_no_damage_type(text: str) -> bool:
    """A Type column may say "Light Pistol", and not "lethal"."""
    return charts.is_sort(text) and not any(cells.key(word) in DAMAGE_TYPES for word in text.split())


def _cell(meaning: str, text: str) -> dict[str, Any]:
    blank = cells.is_blank(text)
    if meaning == "name":
        if not text:
            raise ValueError("the name is missing.")
        return {meaning: words(text, NAME_LENGTH)}
    if meaning == "notes":
        return {meaning: words(re.sub(r"[\t\n\v\f\r]+", " ", text), NOTES_LENGTH, lines=True)}
    if meaning in YES_OR_NO:
        return {meaning: cells.yes_or_no(text)}
    if meaning == "innate":
        nobody = text.casefold() in cells.NO
        return {meaning: "" if nobody else cells.one_of(text, INNATE, "everyone or vampires")}
    if _is_dice(meaning):
        return _dice(meaning, re.sub(r"(?i) ?(dice|die|soak|dex|dexterity)$", "", text), blank=blank)
    # The rest have no "none": a blank cell says nothing.
    if blank:
        return {}
    if meaning == "damage_type":
        return {meaning: cells.one_of(text, DAMAGE_TYPES, "bashing, lethal or aggravated")}
    if meaning == "ability":
        ability = WITH_DEXTERITY.sub("", text)
        return {meaning: cells.one_of(ability, ABILITIES, "an Ability")}
    return {meaning: cells.yes_or_no(text)}


def _is_dice(meaning: str) -> bool:
    return meaning == "soak" or meaning.endswith(("_dice", "penalty", "_after_hit"))


def _dice(meaning: str, text: str, *, blank: bool) -> dict[str, Any]:
    if meaning in ("soak", "dodge_dice"):
        return {meaning: None if blank else cells.whole(text, 0, MOST_DICE)}
    if meaning == "initiative_dice_after_hit":
        return {meaning: None if blank else cells.whole(text, -MOST_DICE, MOST_DICE)}
    dice = 0 if blank else cells.whole(text, -MOST_DICE, MOST_DICE)
    return {PENALTIES[meaning]: -abs(dice)} if meaning in PENALTIES else {meaning: dice}


def _damage(text: str, adds_strength: bool | None, *, plus_is_strength: bool) -> dict[str, Any]:
    if cells.is_blank(text):
        return {"dice": None}
    written = cells.plain(text[:60]).casefold()
    found = DAMAGE.fullmatch("".join(written.split()).removeprefix("'").replace("*", ""))
    if not found or re.search(r"\d[\s*]+\d", written) or found["type"] not in ("", *DAMAGE_TYPES):
        raise ValueError(f"{quoted(text)} is not damage. Write “Str + 3”, “Str” or a number of dice.")
    if found["signed"] and adds_strength is None:
        # Charts write "+2L" for Strength + 2, lethal.
        if not found["type"] and not plus_is_strength:
            raise ValueError(f"{quoted(text)} may or may not add Strength. Write “Str + 3” or a bare “3”.")
        adds_strength = True
    number = found["flat"] or found["signed"]
    fields: dict[str, Any] = {
        "dice": cells.whole(found["bonus"] or found["first"] or number or "0", -MOST_DICE, MOST_DICE),
        "adds_strength": not number or bool(adds_strength),
    }
    return fields | ({"damage_type": DAMAGE_TYPES[found["type"]]} if found["type"] else {})


def _specials(text: str, row: Row, remarks: list[str]) -> dict[str, Any]:
    fields = {}
    for word in listed(text):
        if (flag := COLUMNS.meanings.get(cells.key(word), "")) in YES_OR_NO:
            fields[flag] = True
        else:
            remarks.append(f"{row.place}: {quoted(word)} is not a special that the rules know.")
    return fields

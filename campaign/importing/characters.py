"""Tells a file of characters by its content, never its name, and hands it to its reader."""

import json
import re
from collections.abc import Sequence
from math import inf
from typing import Any

from campaign.importing import foundry, own_format
from campaign.importing.cells import key, listed
from campaign.importing.drafts import Draft, OtherCreature, label
from campaign.importing.facts import KEPT, Fact, put_under
from campaign.importing.files import MOST_ROWS, Unreadable, admit, quoted, text_of
from campaign.importing.headers import Columns, Oddness
from campaign.importing.lexicon import ASIDES, ATTRIBUTE_GROUPS, FIELD_WORDS, FIGURES, SECTIONS, TRAIT_WORDS
from campaign.importing.markup import DOTS
from campaign.importing.phrases import facts_in, slashed
from campaign.importing.rows import NO_NAMES, Row, tell_of_columns, without_marks
from campaign.importing.sheets import header_of, read_rows, text_rows, turned
from campaign.importing.stat_blocks import IN_ENGLISH, read_stat_blocks, refuse_other_languages, take_facts
from campaign.importing.workbook import is_workbook
from combat.engine import traits

KNOWN = "Foundry WoD20 actors, spreadsheets with a Name column, stat blocks and Sic Transit's own export"
LIST = "list of "
RATING = re.compile(rf"(?i)['+]?[\d{DOTS}xo][\d{DOTS}xoe+.,/ \ufe0f]*+(st|nd|rd|th)?( ?gen\w*)?( ?\(.*)?")


class LeftOut(Exception):
    """A row that gives no character."""


def _columns(own_traits: Sequence[str]) -> Columns:
    def meaning_of(heading: str) -> str:
        if (last := key(heading.rpartition(" ")[2])) in ("abilities", "skills", "disciplines", "traits"):
            return f"{LIST}{last}"
        return f"{LIST}{heading}" if "/" in heading and len(slashed(heading)) > 1 else ""

    return Columns(
        # A Disciplines or Abilities column holds a list: "Celerity 2, Potence 1".
        meanings={key(trait): trait for trait in own_traits}
        | TRAIT_WORDS
        | FIELD_WORDS
        | {word: f"{LIST}{word}" for word in SECTIONS}
        | {"damage": "damage"},
        names=("character", "npc", "who"),
        example="Name, Strength, Dexterity, Melee, Weapon",
        sure=frozenset(traits.ATTRIBUTES),
        meaning_of=meaning_of,
        content_of=_content_of,
        name_of=lambda meaning: label(meaning.removeprefix(LIST)),
    )


def _content_of(meaning: str, _heading: str) -> tuple[bool, Oddness]:
    if meaning in traits.TRAITS or meaning in FIGURES:
        return False, lambda text: 0 if RATING.fullmatch(text[:200]) else inf
    if meaning in ("name", "kind", "clan", "weapon", "armor", "shield"):
        return True, lambda text: inf if text.isdecimal() and meaning != "name" else 0
    return True, lambda _text: 0


def read_characters(data: bytes, remarks: list[str], own_traits: Sequence[str] = ()) -> list[Draft]:
    admit(data)
    columns = _columns(own_traits)
    if is_workbook(data):
        drafts = _table(read_rows(data, columns, remarks), columns, remarks)
    else:
        drafts = _text(text_of(data, remarks), columns, remarks)
    if not drafts:
        raise Unreadable(f"No character was found: the format is unknown. {KNOWN} can be read. {IN_ENGLISH}.")
    if len(drafts) > MOST_ROWS:
        raise Unreadable(f"The file has more than {MOST_ROWS:,} characters. Split it.")
    return drafts


def _text(text: str, columns: Columns, remarks: list[str]) -> list[Draft]:
    if fenced := re.fullmatch(r"(?s)```(?:json)?\n(\{.*)```", text.strip()):
        return _json(fenced[1])
    if re.match(r'\s*(\{(?![{|])|\[\s*[\[\]{"\d])', text):
        return _json(text)
    refuse_other_languages(text)
    text = turned(text, columns) or text
    header = header_of(text, columns)
    if not header and _lacks_names(text):
        raise Unreadable(NO_NAMES)
    if not any(map(_is_rated, header)):
        # A sheet may hold a small table of its own, such as one of its weapons.
        said: list[str] = []
        drafts = read_stat_blocks(text, said)
        if not header or any(draft.traits.keys() >= set(ATTRIBUTE_GROUPS["physical"]) for draft in drafts):
            remarks += said
            return drafts
    return _table(text_rows(text, columns, remarks), columns, remarks)


def _lacks_names(text: str) -> bool:
    """Several rows of figures under a row of traits would otherwise be taken for one stat block."""
    first, *rows = [line for line in text[:10_000].split("\n") if re.search(r"\w", line)][:3] or [""]
    headings = {TRAIT_WORDS.get(key(cell)) for cell in re.split(r"[,;|\t]", first)}
    return (
        len(headings.intersection(traits.ATTRIBUTES)) > 1
        and sum(bool(re.search(r"[,;|\t] *\d", row)) for row in rows) == 2
    )


def _table(rows: list[Row], columns: Columns, remarks: list[str]) -> list[Draft]:
    others = [title for row in rows for title in row.others]
    refuse_other_languages(" ".join([*set(others), *rows[0].headings.values()]))
    if "damage" in rows[0].cells and not any(map(_is_rated, rows[0].cells)):
        raise Unreadable("This is an equipment table. Import it as equipment.")
    tell_of_columns(
        (title for title in others if key(title) not in ASIDES), columns, "is kept as text", remarks
    )
    drafts: dict[str, Draft] = {}
    left_out, faults = [], []
    for row in rows:
        try:
            draft, fault = _row(row)
            if (first := drafts.setdefault(draft.name.lower(), draft)) is not draft:
                raise Unreadable(
                    f"{draft.place}: {quoted(draft.name)} is in the file twice. See {first.place}."
                )
        except LeftOut as cause:
            left_out.append(f"{cause} That row was left out.")
            fault = str(cause)
        faults.append(fault)
    if not drafts or (len(rows) == 1 and faults[0]):
        raise Unreadable(faults[0])
    remarks += left_out
    return list(drafts.values())


def _is_rated(meaning: str) -> bool:
    return meaning in traits.TRAITS or meaning.startswith(LIST)


def _row(row: Row) -> tuple[Draft, str]:
    """The draft, and its first cell that could not be read. A blank cell changes nothing."""
    if row.fault:
        raise LeftOut(row.fault)
    draft = Draft(row.place)
    facts = [Fact(_fate_of(title), text, title.capitalize()) for title, text in row.others.items() if text]
    faults = {}
    for meaning, text in row.cells.items():
        if meaning != "name" and text in ("", "-", "--", "–", "—"):
            continue
        try:
            facts += _cell(draft, row, meaning, text)
        except ValueError as cause:
            if meaning == "name" or isinstance(cause, OtherCreature):
                raise LeftOut(row.told(meaning, cause)) from None
            faults[meaning] = row.told(meaning, cause)
            facts.append(Fact(_fate_of(row.headings[meaning]), text, row.headings[meaning]))
    try:
        take_facts(draft, [(0, fact) for fact in facts])
    except OtherCreature as cause:
        raise LeftOut(row.told("", cause)) from None
    draft.remarks += [
        *(row.doubts | faults).values(),
        *(f"{mark} {text}" for mark, text in row.footnotes.items()),
    ]
    # "Role: Sheriff" is no fault in a rating.
    return draft, next(
        (text for meaning, text in faults.items() if meaning not in ("role", "health_track")), ""
    )


def _fate_of(heading: str) -> str:
    return "notes" if FIELD_WORDS.get(key(heading)) == "notes" else KEPT


def _cell(draft: Draft, row: Row, meaning: str, text: str) -> list[Fact]:
    """Puts one value into the draft, or returns what a list of them says."""
    heading = row.headings[meaning]
    if meaning in ("damage", "details"):
        return [Fact(KEPT, text, heading if meaning == "damage" else "")]
    if meaning.startswith(LIST):
        if re.fullmatch(r"[\d /,]+", text):
            text = f"{meaning.removeprefix(LIST)} {'/'.join(re.findall(r'[0-9]+', text))}"
        return put_under(
            heading, facts_in(", ".join(listed(text)), SECTIONS.get(meaning.removeprefix(LIST), ""))
        )
    if meaning == "name" and row.footnotes:
        text = without_marks(text)
    draft.take("carried" if meaning == "gear" and "weapon" in row.cells else meaning, text)
    return []


def _json(text: str) -> list[Draft]:
    document = _parse(text)
    if isinstance(document, dict):
        if document.get("format") == own_format.FORMAT or document.keys() - {"remarks"} == {"characters"}:
            return own_format.read_own(document)
        if "combatants" in document:
            raise Unreadable("This is a fight file. Play it with the replay command.")
        if "campaign" in document or "campaign" in str(document.get("format")):
            raise Unreadable("This is a whole campaign's file. Import it as a campaign.")
        if "type" in document and "data" in document and "system" not in document:
            raise Unreadable("This actor is from Foundry 9 or older. Export it again from a later version.")
    actors = document if isinstance(document, list) else [document]
    if not all(map(foundry.is_actor, actors)):
        raise Unreadable(f"This JSON file is of an unknown format. {KNOWN} can be read.")
    return [foundry.read_actor(actor) for actor in actors[: MOST_ROWS + 1]]


def _parse(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise Unreadable(f"Line {error.lineno}, column {error.colno}: broken JSON ({error.msg}).") from None
    except (RecursionError, ValueError):
        raise Unreadable("The JSON is nested too deeply, or holds an enormous number.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if found.setdefault(name, value) is not value and found[name] != value:
            raise Unreadable(f"The JSON gives {quoted(name)} twice, with different values.")
    return found

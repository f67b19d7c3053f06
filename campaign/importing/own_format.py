"""Our own JSON file of characters. Each is a fight file's combatant, with the rest of its sheet."""

from typing import Any

from campaign.importing import cells
from campaign.importing.cells import words
from campaign.importing.drafts import EXPECTED, PLACES, TEXT_LENGTHS, Draft
from campaign.importing.files import Unreadable, quoted
from campaign.importing.lexicon import CHOICES, FIGURES, TRAIT_WORDS
from combat.engine import traits

FORMAT = "sictransit-characters"
VERSION = 3
MORALS = (*traits.VIRTUES, "humanity")
COUNTS = {"drained": 100, "days_healing": 10_000}


def read_own(document: dict[str, Any]) -> list[Draft]:
    version = document.get("version", 1)
    if str(version).removesuffix(".0") not in map(str, range(1, VERSION + 1)):
        raise Unreadable(f"This file is of version {quoted(version)}. Those up to {VERSION} are known here.")
    if not isinstance(document.get("characters"), list):
        raise Unreadable("Its “characters” must be a list.")
    try:
        own = [
            words(_as(str, name, "text"), 60) for name in _as(list, document.get("own_traits", []), "a list")
        ]
    except ValueError as cause:
        raise Unreadable(f"Its “own_traits”: {cause}") from None
    known = TRAIT_WORDS | {cells.key(name): name for name in own if name}
    return [_character(entry, f"Character {n}", known) for n, entry in enumerate(document["characters"], 1)]


def _character(entry: object, place: str, known: dict[str, str]) -> Draft:
    if not isinstance(entry, dict) or not entry.get("name"):
        raise Unreadable(f"{place} has no name.")
    draft = Draft(place, usual_kind="vampire")
    for name, value in entry.items():
        try:
            if name in ("traits", "specialties"):
                _by_trait(draft, name, value, known)
            else:
                _take(draft, name, value)
        except ValueError as cause:
            raise Unreadable(f"{place}, {quoted(name)}: {cause}") from None
    # The file lists all of a sheet's traits, so one that it leaves out is gone.
    if "traits" in entry:
        draft.traits = dict.fromkeys(known.values(), 0) | traits.with_defaults(draft.traits)
        # No Virtue at all is a sheet that was never given any.
        if not entry["traits"] or not {*map(cells.key, entry["traits"])} & {*map(cells.key, MORALS)}:
            draft.traits = {trait: dots for trait, dots in draft.traits.items() if trait not in MORALS}
    if "specialties" in entry:
        draft.specialties = dict.fromkeys(known.values(), "") | draft.specialties
    return draft


def _by_trait(draft: Draft, name: str, value: object, known: dict[str, str]) -> None:
    for word, given in _as(dict, {} if value is None else value, "an object").items():
        trait = cells.one_of(word, known, "a trait")
        if name == "traits":
            draft.traits[trait] = cells.whole(str(given), 0, traits.MOST_DOTS)
        else:
            draft.specialties[trait] = words(_as(str, given, "text"), 60)


def _take(draft: Draft, name: str, value: Any) -> None:
    if name in PLACES:
        names = _as(list, value or [], "a list") if name == "carried" else [value] if value else []
        draft.gear[name] = [_as(str, item, "an item's name") for item in names]
    elif name in FIGURES:
        if value is not None:
            draft.fields[name] = cells.whole(str(value), *FIGURES[name])
        elif name not in ("generation", "willpower_rating"):
            draft.fields[name] = None
    elif name == "conditions":
        draft.take(name, ",".join(_as(str, entry, "text") for entry in _as(list, value or [], "a list")))
    elif name == "passes_as_mortal":
        draft.fields[name] = _as(bool, value, "true or false")
    else:
        _take_plain(draft, name, value)


def _take_plain(draft: Draft, name: str, value: Any) -> None:
    if name == "health_track":
        draft.fields[name] = [cells.whole(str(dice), 0, 100) for dice in _as(list, value or [], "a list")]
    elif name in COUNTS:
        draft.fields[name] = cells.whole(str(value or 0), 0, COUNTS[name])
    elif name in (*TEXT_LENGTHS, *CHOICES, "track"):
        text = _as(str, "" if value is None else value, "text")
        if name == "clan":
            draft.fields[name] = words(text, TEXT_LENGTHS[name])
        elif name == "kind" and text:
            draft.fields[name] = cells.one_of(text, CHOICES[name], EXPECTED[name])
        else:
            draft.take(name, text)
    else:
        draft.remarks.append(f"{quoted(name)} was not read.")


def _as(kind: type, value: object, what: str) -> Any:
    if not isinstance(value, kind):
        raise ValueError(f"{quoted(value)} is not {what}.")
    return value

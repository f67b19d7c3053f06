"""The rules file: a campaign's rule sheet and its catalogs, for another table to take.

It uses a fight file's words for the same things.
"""

import unicodedata
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from combat.engine.catalog.schema import ActionDefinition, Catalog, ConditionDefinition
from combat.engine.catalog.starter import starter_for
from combat.engine.model.items import Item
from combat.engine.model.presets import OPTION_TEXT, PRESETS
from combat.engine.model.rule_sheet import LINES, BadLine
from combat.engine.traits import PATHS, TRAITS
from combat.engine.words import quoted
from combat.fightfile import text
from combat.fightfile.errors import Unreadable
from combat.fightfile.shapes import build, keyed, needed, one_of, rows
from combat.rulebook import sheet
from equipment.starter import earlier
from equipment.starter.definitions import is_unedited

KIND = "rules"
FORMAT = 2
FIELDS = (
    "sictransit", "format", "title", "rules", "options", "house_rules",
    "own_traits", "written_rules", "items", "actions", "conditions",
)  # fmt: skip
MOST_BYTES = 1_000_000
# No definition nests so far.
DEEPEST = 20
TOP = "top level"

Definition = TypeVar("Definition", ActionDefinition, ConditionDefinition)


@dataclass
class RulesFile:
    title: str
    preset: str
    # Every line of the sheet, the table's own traits, and its rules in plain words.
    values: dict[str, Any]
    items: list[Item]
    catalog: Catalog
    # It is from before its preset gained lines, which it is read as turning off.
    lacks_new_rules: bool = False


def dumps(file: RulesFile) -> str:
    """Only lines that differ from the preset are written, so a reader sees the house rules at a glance."""
    return text.dumps(
        {
            "sictransit": KIND,
            "format": FORMAT,
            "title": file.title,
            "rules": file.preset,
            "house_rules": sheet.house_rules_of(file.preset, file.values),
            "own_traits": file.values["own_traits"],
            "written_rules": file.values["written_rules"],
            "items": msgspec.to_builtins(file.items),
            "actions": msgspec.to_builtins(list(file.catalog.actions.values())),
            "conditions": msgspec.to_builtins(list(file.catalog.conditions.values())),
        }
    )


def read(data: bytes) -> RulesFile:
    """Raises `Unreadable`, which names the place and the cause."""
    if len(data) > MOST_BYTES:
        raise Unreadable("", "The file is over 1 MB, the most that a rules file can be.")
    return parse(_composed(text.loads(data)))


def parse(value: object) -> RulesFile:
    is_old = _format_of(value) < FORMAT
    fields = keyed(value, FIELDS, "field", TOP)
    preset = one_of(needed(fields, "rules", TOP), PRESETS, "rule set", TOP)
    if not isinstance(title := fields.get("title", ""), str):
        raise Unreadable(TOP, f'"title" must be text, not {quoted(title)}.')
    own_traits = _own_traits(fields.get("own_traits", []), is_old)
    options = keyed(fields.get("options", {}), OPTION_TEXT, "option", "options")
    house_rules = keyed(fields.get("house_rules", {}), LINES, "house rule", "house_rules")
    pinned = earlier.pinned_lines(preset) if is_old else {}
    try:
        values = sheet.values_of(preset, options, pinned | house_rules, own_traits)
    except BadLine as bad:
        raise Unreadable("house_rules" if bad.key in house_rules else "options", str(bad)) from None
    values["written_rules"] = _written_rules(fields.get("written_rules", []))
    catalog = Catalog.of(
        *_definitions(fields.get("actions", []), ActionDefinition, "action"),
        *_definitions(fields.get("conditions", []), ConditionDefinition, "condition"),
    )
    items = _items(fields.get("items", []), own_traits)
    if is_old:
        items, catalog = [*map(earlier.corrected, items)], _with_todays_starters(preset, fields, catalog)
    return RulesFile(title, preset, values, items, catalog, bool(pinned))


def _with_todays_starters(preset: str, fields: dict[str, Any], catalog: Catalog) -> Catalog:
    """An old file must not take a starter back to how an earlier release had it."""
    starter, updated = starter_for(preset), []
    for kind in ("actions", "conditions"):
        for given in fields.get(kind, []):
            name, rest = given.get("name"), {key: part for key, part in given.items() if key != "name"}
            if name in getattr(starter, kind) and is_unedited(kind, name, rest):
                updated.append(getattr(starter, kind)[name])
    return Catalog.of(*catalog.definitions, *updated)


def _composed(value: object, depth: int = DEEPEST) -> object:
    """With each accent joined to its letter, as names are stored, wherever a name may stand."""
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value)
    if isinstance(value, list) and depth:
        return [_composed(part, depth - 1) for part in value]
    if isinstance(value, dict) and depth:
        return {key: _composed(part, depth - 1) for key, part in value.items()}
    return value


def _format_of(value: object) -> int:
    found = value if isinstance(value, dict) else {}
    if "combatants" in found:
        raise Unreadable("", "That file holds a fight or characters, and is not a rules file.")
    if found.get("sictransit") != KIND:
        raise Unreadable(
            "", 'That is not a rules file, which has "sictransit": "rules". Export one from House rules.'
        )
    version = needed(found, "format", TOP)
    if type(version) is int and version > FORMAT:
        raise Unreadable(
            "", f"That rules file is in format {version}, from a later release. This one reads {FORMAT}."
        )
    if type(version) is not int or version < 1:
        raise Unreadable(TOP, f'"format" must be a whole number from 1 to {FORMAT}, not {quoted(version)}.')
    return version


def _own_traits(value: object, is_old: bool) -> list[str]:
    names = rows(value, "own_traits")
    for name in names:
        if not isinstance(name, str):
            raise Unreadable("own_traits", f"a trait’s name must be text, not {quoted(name)}.")
    keys = list(dict.fromkeys(filter(None, map(sheet.trait_key, names))))
    keys = [key for key in keys if not (is_old and key in PATHS)]
    if refusal := sheet.why_not_own_traits(keys):
        raise Unreadable("own_traits", refusal)
    return keys


def _written_rules(value: object) -> list[str]:
    given = rows(value, "written_rules")
    rules = sheet.tidy_rules(given) if all(isinstance(rule, str) for rule in given) else given
    if refusal := sheet.why_not_written_rules(rules):
        raise Unreadable("written_rules", refusal)
    return rules


def _items(value: object, own_traits: list[str]) -> list[Item]:
    items: dict[str, Item] = {}
    for number, given in enumerate(rows(value, "items"), 1):
        place = f"item {number}"
        fields = keyed(given, Item.__struct_fields__, "field", place)
        if isinstance(name := fields.get("name"), str):
            place = f"{place} ({name[:70]})"
            fields["name"] = " ".join(name.split())
        if "ability" in fields:
            fields["ability"] = one_of(fields["ability"], [*TRAITS, *own_traits], "trait", place)
        item = build(Item, fields, place)
        if item.name.lower() in items:
            raise Unreadable(place, f"two items are called {quoted(item.name)}.")
        items[item.name.lower()] = item
    return list(items.values())


def _definitions(value: object, kind: type[Definition], what: str) -> list[Definition]:
    found: dict[str, Definition] = {}
    for number, given in enumerate(rows(value, f"{what}s"), 1):
        place = f"{what} {number}"
        fields = keyed(given, kind.__struct_encode_fields__, "field", place)
        if isinstance(name := fields.get("name"), str):
            place = f"{place} ({name[:70]})"
        try:
            definition = msgspec.convert(fields, kind)
            msgspec.json.encode(definition)
        except (msgspec.ValidationError, UnicodeError, RecursionError) as error:
            raise Unreadable(place, f"{error}.") from None
        if definition.name.lower() in found:
            raise Unreadable(place, f"two {what}s are called {quoted(definition.name)}.")
        found[definition.name.lower()] = definition
    return list(found.values())

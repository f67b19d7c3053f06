"""The definitions in a fight file: those that differ from the starter ones."""

from collections.abc import Collection

import msgspec

from combat.engine.catalog import validation
from combat.engine.catalog.schema import ActionDefinition, Catalog, ConditionDefinition
from combat.engine.errors import Refused
from combat.fightfile.errors import Unreadable
from combat.fightfile.shapes import build, keyed, rows
from combat.fightfile.text import Json

KINDS: dict[str, type[ActionDefinition] | type[ConditionDefinition]] = {
    "actions": ActionDefinition,
    "conditions": ConditionDefinition,
}


def read_catalog(value: object, before: Catalog, traits: Collection[str], place: str) -> Catalog:
    """`before`, with the file's definitions added or in place of those of their names."""
    found = []
    for key, listed in keyed(value, KINDS, "field", place).items():
        for number, row in enumerate(rows(listed, f"{place}, {key}"), 1):
            at = f"{place}, {key} {number}"
            found.append(build(KINDS[key], keyed(row, KINDS[key].__struct_encode_fields__, "field", at), at))
    if not found:
        return before
    catalog = Catalog.of(*before.definitions, *found)
    try:
        validation.check(catalog, traits)
    except Refused as refusal:
        raise Unreadable(place, str(refusal)) from None
    return catalog


def catalog_record(catalog: Catalog, usual: Catalog) -> Json:
    record = {
        key: [row for name, row in getattr(catalog, key).items() if getattr(usual, key).get(name) != row]
        for key in KINDS
    }
    written: Json = msgspec.json.decode(msgspec.json.encode({key: own for key, own in record.items() if own}))
    return written

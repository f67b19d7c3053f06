"""State, commands and log entries to JSON and back."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

import msgspec
from msgspec.structs import asdict

from combat.engine.catalog.parts import Catalog
from combat.engine.commands import Command
from combat.engine.errors import Refused
from combat.engine.items import Item
from combat.engine.log import Entry
from combat.engine.options import Options
from combat.engine.rule_sheet import RuleSheet
from combat.engine.rules import RULE_SETS, make_sheet
from combat.engine.state import SCHEMA, Fight


def _add_rule_sheet(stored: dict[str, Any]) -> None:
    if isinstance(stored.get("rules"), str) and stored["rules"] in RULE_SETS:
        options = msgspec.convert(stored.get("options", {}), Options)
        stored["sheet"] = msgspec.to_builtins(make_sheet(stored["rules"], options))


# By the schema that each upgrades from, to the next.
UPGRADES: dict[int, Callable[[dict[str, Any]], None]] = {1: _add_rule_sheet}

Copied = TypeVar("Copied", bound=msgspec.Struct)


class _Versioned(msgspec.Struct):
    schema: int


class _Step(Fight):
    """A fight with its large, settled parts left unread."""

    items: msgspec.Raw = msgspec.Raw()  # type: ignore[assignment]
    sheet: msgspec.Raw = msgspec.Raw()  # type: ignore[assignment]
    catalog: msgspec.Raw = msgspec.Raw()  # type: ignore[assignment]


# As JSON writes it. An escaped backslash before "u0000" is only text.
ESCAPED_NUL = re.compile(r"(?<!\\)(?:\\\\)*\\u0000")
_encoder = msgspec.json.Encoder()
_versions = msgspec.json.Decoder(_Versioned)
_fights = msgspec.json.Decoder(Fight)
_steps = msgspec.json.Decoder(_Step)
_entries = msgspec.json.Decoder(Entry)
_commands: msgspec.json.Decoder[Command] = msgspec.json.Decoder(Command)


def dump(value: Fight | Command | Entry) -> str:
    return _encoder.encode(value).decode()


def load_fight(text: str) -> Fight:
    """Raises `msgspec.DecodeError` for what is not a fight, and `Refused` for a later release's."""
    schema = _versions.decode(text).schema
    if schema == SCHEMA:
        return _fights.decode(text)
    if schema not in UPGRADES:
        raise Refused(f"This fight is stored in format {schema}, and this release reads up to {SCHEMA}.")
    stored = msgspec.json.decode(text)
    for version in range(schema, SCHEMA):
        UPGRADES[version](stored)
    return msgspec.convert(stored | {"schema": SCHEMA}, Fight)


def load_step(text: str) -> Fight:
    """A state that this product stored. What stays the same from step to step is read once, and shared."""
    if not text.startswith(f'{{"schema":{SCHEMA},'):
        return load_fight(text)
    fields = asdict(_steps.decode(text))
    for name, kind in ("items", dict[str, Item]), ("sheet", RuleSheet), ("catalog", Catalog):
        if unread := bytes(fields.pop(name)):
            fields[name] = _shared(unread, kind)
    fight = Fight(**fields)
    # The one of the three that is changed in place.
    fight.items = dict(fight.items)
    return fight


@lru_cache(maxsize=512)
def _shared(text: bytes, kind: Any) -> Any:
    return msgspec.json.decode(text, type=kind)


def load_command(text: str) -> Command:
    return _commands.decode(text)


def load_entry(text: str) -> Entry:
    return _entries.decode(text)


def copy_command(command: Command) -> Command:
    """PostgreSQL cannot store a NUL, and no keyboard types one."""
    if ESCAPED_NUL.search(dump(copied := copy(command))):
        raise Refused("The text holds a NUL character, which cannot be stored. Type it again.")
    return copied


def copy(value: Copied) -> Copied:
    """A deep copy, by way of JSON: quick, and it proves at every step that the value can be stored."""
    try:
        return msgspec.json.decode(_encoder.encode(value), type=type(value))
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refused(f"That is out of bounds: {error}.") from None

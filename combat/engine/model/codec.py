"""State, commands and log entries to JSON and back."""

import hashlib
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import astuple, replace

from combat.engine.catalog.schema import Catalog
from combat.engine.errors import Refused
from combat.engine.model import upgrades
from combat.engine.model.commands import Command
from combat.engine.model.fight import SCHEMA, Fight
from combat.engine.model.log import Entry
from combat.engine.model.setup import Setup

Copied = TypeVar("Copied", bound=msgspec.Struct)


class _Versioned(msgspec.Struct):
    schema: int


class _Step(Fight):
    """A fight that names its set-up by a key."""

    setup: str  # type: ignore[assignment]


class StoredText(NamedTuple):
    # A digest of the text, so that what is remembered under a key can never be stale.
    key: str
    text: str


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
    """A whole fight of any release. Raises `msgspec.DecodeError`, or `Refused` for a later release's."""
    schema = _versions.decode(text).schema
    if schema == SCHEMA:
        return _fights.decode(text)
    if schema not in upgrades.STEPS:
        raise Refused(f"This fight is stored in format {schema}, and this release reads up to {SCHEMA}.")
    return msgspec.convert(upgrades.of_state(msgspec.json.decode(text)), Fight)


def keyed(text: str) -> StoredText:
    return StoredText(hashlib.blake2b(text.encode(), digest_size=12).hexdigest(), text)


def dump_setup(setup: Setup) -> StoredText:
    # Kept on the set-up itself, which every step of a fight shares.
    if (stored := vars(setup).get("stored")) is None:
        stored = vars(setup)["stored"] = keyed(_encoder.encode(setup).decode())
    return stored


def load_setup(stored: StoredText) -> Setup:
    setup = msgspec.json.decode(stored.text, type=Setup)
    setup = replace(setup, catalog=Catalog.of(*setup.catalog.definitions))
    vars(setup)["stored"] = stored
    return setup


def dump_step(fight: Fight) -> str:
    """The state, with the key of `dump_setup` in place of its set-up."""
    return dump(replace(fight, setup=dump_setup(fight.setup).key))


def load_step(text: str, setup_of: Callable[[str], Setup]) -> Fight:
    schema, key, *rest = astuple(_steps.decode(text))
    return Fight(schema, setup_of(key), *rest)


def whole(state: str, setups: Mapping[str, str]) -> str:
    """What `dump` gives, made of a step's text and its set-up's, with neither being read."""
    key = setup_key(state)
    return state.replace(f'"{key}"', setups[key], 1)


def setup_key(state: str) -> str:
    """Of a step's text, which begins with its schema and this."""
    start = len(f'{{"schema":{SCHEMA},"setup":"')
    return state[start : state.index('"', start)]


def load_command(text: str) -> Command:
    return _commands.decode(text)


def upgrade_command(text: str) -> str:
    """A command of any release, as this one stores it."""
    stored = msgspec.json.decode(text, type=dict[str, Any])
    try:
        return dump(msgspec.convert(upgrades.of_command(stored), Command))
    except (TypeError, AttributeError) as error:
        raise msgspec.ValidationError(f"It is no command ({error})") from None


def load_entry(text: str) -> Entry:
    return _entries.decode(text)


def copy_command(command: Command) -> Command:
    """PostgreSQL cannot store a NUL, and no keyboard types one."""
    if ESCAPED_NUL.search(dump(copied := copy(command))):
        raise Refused("The text holds a NUL character, which cannot be stored. Type it again.")
    return copied


def copy_fight(fight: Fight) -> Fight:
    """All but the set-up, which is shared."""
    schema, _, *rest = astuple(copy(_Step(fight.schema, "", *astuple(fight)[2:])))
    return Fight(schema, fight.setup, *rest)


def copy(value: Copied) -> Copied:
    """A deep copy, by way of JSON: quick, and it proves at every step that the value can be stored."""
    try:
        return msgspec.json.decode(_encoder.encode(value), type=type(value))
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refused(f"That is out of bounds: {error}.") from None

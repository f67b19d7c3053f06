"""Checking the parts of a file, with messages that name the place."""

from collections.abc import Collection
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from combat.engine.words import hint, match, quoted
from combat.fightfile.errors import Unreadable
from combat.fightfile.text import FOR_READERS, Json

Built = TypeVar("Built", bound=msgspec.Struct)


def one_of(value: object, known: Collection[str], what: str, place: str) -> str:
    if not isinstance(value, str):
        raise Unreadable(place, f"the {what} must be text, not {quoted(value)}.")
    if (found := match(value, known)) is None:
        raise Unreadable(place, f"unknown {what} {quoted(value)}.{hint(value, known)}")
    return found


def keyed(value: object, known: Collection[str], what: str, place: str) -> Json:
    """An object under the keys' proper spelling, without nulls and what is there for readers."""
    if not isinstance(value, dict):
        raise Unreadable(place, f"expected an object in braces, not {quoted(value)}.")
    found: Json = {}
    for key, part in value.items():
        if part is None or (key in FOR_READERS and key not in known):
            continue
        if (name := one_of(key, known, what, place)) in found:
            raise Unreadable(place, f"{quoted(name)} is given twice.")
        found[name] = part
    return found


def rows(value: object, place: str) -> list[Any]:
    if not isinstance(value, list):
        raise Unreadable(place, f"expected a list in brackets, not {quoted(value)}.")
    return value


def needed(fields: Json, key: str, place: str) -> Any:
    if key not in fields:
        raise Unreadable(place, f'"{key}" is missing.')
    return fields[key]


def flag(fields: Json, key: str, place: str, default: bool = False) -> bool:
    value = fields.pop(key, default)
    if not isinstance(value, bool):
        raise Unreadable(place, f'"{key}" must be true or false, not {quoted(value)}.')
    return value


def build(kind: type[Built], fields: Json, place: str) -> Built:
    checked = {}
    for name, (key, shape, about, required) in _fields(kind).items():
        if required or key in fields:
            checked[name] = _checked(needed(fields, key, place), shape, about, key, place)
    return kind(**checked)


@cache
def _fields(kind: type[msgspec.Struct]) -> dict[str, tuple[str, Any, inspect.Type, bool]]:
    return {
        field.name: (field.encode_name, field.type, inspect.type_info(field.type), field.required)
        for field in msgspec.structs.fields(kind)
    }


def _checked(value: object, shape: Any, about: inspect.Type, name: str, place: str) -> Any:
    if isinstance(about, inspect.UnionType):
        about = about.types[0]
    if isinstance(about, inspect.LiteralType):
        return one_of(value, [str(word) for word in about.values], name, place)
    if isinstance(about, inspect.DictType) and isinstance(value, dict):
        for key, part in value.items():
            if isinstance(limits := about.value_type, inspect.IntType) and not _within(part, limits):
                raise Unreadable(place, f"{quoted(key)} must be {_wanted(limits)}, not {quoted(part)}.")
    try:
        checked = msgspec.convert(value, shape)
        msgspec.json.encode(checked)
    except UnicodeError:
        raise Unreadable(place, f'"{name}" holds a broken character.') from None
    except msgspec.ValidationError as error:
        cause = (
            f"must be {wanted}, not {quoted(value)}" if (wanted := _wanted(about)) else f"is wrong: {error}"
        )
        raise Unreadable(place, f'"{name}" {cause}.') from None
    return checked


def _within(value: object, limits: inspect.IntType) -> bool:
    return type(value) is int and (limits.ge is None or limits.le is None or limits.ge <= value <= limits.le)


def _wanted(about: inspect.Type) -> str:
    if isinstance(about, inspect.IntType):
        if about.le is not None:
            return f"a whole number from {about.ge} to {about.le}"
        return "a whole number" + ("" if about.ge is None else f" of {about.ge} or more")
    if isinstance(about, inspect.StrType):
        if about.pattern:
            return "the letters A, L and B, one for each wound"
        return f"text of at most {about.max_length} characters" if about.max_length else "text"
    return "true or false" if isinstance(about, inspect.BoolType) else ""

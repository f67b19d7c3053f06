"""A definition being edited: nested plain values, as typed, under dotted names such as `cost.blood`."""

import re
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
from django.http import QueryDict
from msgspec import inspect as types

from combat.engine.catalog import schema as p
from combat.engine.errors import Refused
from combat.views.forms import in_plain_words

Draft = dict[str, Any]
Definition = TypeVar("Definition", p.ActionDefinition, p.ConditionDefinition)

# A cap can have a cap, in principle without end.
DEEPEST = 14


class BadField(Refused):
    def __init__(self, path: str, message: str) -> None:
        super().__init__(message)
        self.path = path


def unwrapped(shape: types.Type) -> tuple[list[types.Type], bool]:
    """What it can be, and whether it can also be left out."""
    options = list(shape.types) if isinstance(shape, types.UnionType) else [shape]
    found = [each for each in options if not isinstance(each, types.NoneType)]
    return found, len(found) < len(options)


def part_for(shape: types.Type, draft: Draft | None = None) -> types.StructType | None:
    """The part that this is. Among several, the draft's `do` says which."""
    parts = [each for each in unwrapped(shape)[0] if isinstance(each, types.StructType)]
    return next((each for each in parts if each.tag == (draft or {}).get("do")), parts[0] if parts else None)


def default_of(field: types.Field) -> Any:
    if field.default is not msgspec.NODEFAULT:
        return draft_of(field.default)
    shape = field.type
    return (
        shape.values[-1]
        if isinstance(shape, types.LiteralType)
        else 0
        if isinstance(shape, types.IntType)
        else ""
    )


def draft_of(value: Any) -> Any:
    """With every field written out, the defaults too."""
    if isinstance(value, tuple):
        return [draft_of(each) for each in value]
    if not isinstance(value, msgspec.Struct):
        return value
    tag = value.__struct_config__.tag
    return ({"do": tag} if tag else {}) | {
        field.encode_name: draft_of(getattr(value, field.name)) for field in msgspec.structs.fields(value)
    }


def blank(part: types.StructType) -> Draft:
    draft = {field.encode_name: default_of(field) for field in part.fields}
    if part.cls is p.Factor:
        draft["of"] = "successes"
    if part.cls is p.Damage:
        draft["amount"] = draft_of(p.Number(plus=(p.Factor("successes"),)))
    return draft | ({"do": part.tag} if part.tag else {})


def posted_draft(posted: QueryDict, part: types.StructType, path: str = "") -> Draft:
    draft = blank(part)
    if part.cls is p.Factor:
        of, _, trait = posted.get(f"{path}of", "").partition(":")
        return draft | {"of": of, "trait": trait, "times": _typed(posted, f"{path}times") or 1}
    for field in part.fields:
        draft[field.encode_name] = _posted(posted, field, path + field.encode_name)
    return draft


def edited(draft: Draft, part: types.StructType, instruction: str) -> None:
    """Carry out a button's `add PATH`, `add PATH KIND` or `remove PATH`, unless it leads nowhere."""
    verb, path, kind = [*instruction.split(), "", ""][:3] if instruction.strip() else ("", "", "")
    *way, last = path.split(".")
    with suppress(LookupError, TypeError, ValueError, AttributeError):
        holder: Any = draft
        shape: types.Type = part
        for step in way:
            holder, shape = _inside(holder, shape, step)
        value, shape = _inside(holder, shape, last)
        if verb == "add" and path == "strike":
            _make_way_for_an_attack(draft)
        if verb == "remove" and isinstance(holder, list):
            del holder[int(last)]
        elif verb == "remove" and unwrapped(shape)[1]:
            holder[last] = None
        elif verb == "add" and isinstance(shape, types.VarTupleType):
            value.append(blank(part_for(shape.item_type, {"do": kind})))  # type: ignore[arg-type]
        elif verb == "add":
            holder[last] = blank(part_for(shape))  # type: ignore[arg-type]


def _make_way_for_an_attack(draft: Draft) -> None:
    """An attack is a roll of its own, so it replaces one in which nothing was chosen."""
    roll = draft["roll"]
    if roll and not roll["traits"] and str(roll["dice"]) == "0":
        draft["roll"] = None


def definition_from(draft: Draft, kind: type[Definition]) -> Definition:
    try:
        return msgspec.convert(draft, kind, strict=False)
    except msgspec.ValidationError as error:
        cause, place = in_plain_words(error)
        path = re.sub(r"\[(\d+)\]", r".\1", place).strip("`$.")
        raise BadField(path, f"{cause[0].upper()}{cause[1:]}.") from None


def _inside(holder: Any, shape: types.Type, step: str) -> tuple[Any, types.Type]:
    if isinstance(shape, types.VarTupleType):
        return holder[int(step)], shape.item_type
    fields = {field.encode_name: field.type for field in part_for(shape, holder).fields}  # type: ignore[union-attr]
    return holder[step], fields[step]


def _typed(posted: QueryDict, path: str) -> str:
    return posted.get(path, "").replace("\0", "").replace("\r\n", "\n").strip()


def _posted(posted: QueryDict, field: types.Field, path: str) -> Any:
    [shape, *_], optional = unwrapped(field.type)
    if isinstance(shape, types.StructType):
        absent = optional and (path not in posted or path.count(".") > DEEPEST)
        return None if absent else posted_draft(posted, shape, f"{path}.")
    if isinstance(shape, types.VarTupleType):
        return _posted_list(posted, shape, path)
    if isinstance(shape, types.BoolType):
        return bool(posted.get(path))
    text = _typed(posted, path)
    if isinstance(shape, types.StrType):
        return text
    if isinstance(shape, types.IntType):
        text = text.replace("−", "-").removeprefix("+")
        return text or (None if optional else 0 if path in posted else default_of(field))
    return text or (None if optional else default_of(field))


def _posted_list(posted: QueryDict, shape: types.VarTupleType, path: str) -> list[Any]:
    if part_for(shape.item_type) is None:
        return [text for value in posted.getlist(path) if (text := value.replace("\0", "").strip())]
    items: list[Draft] = []
    # Each item posts its own path, with its kind as the value.
    while (inner := f"{path}.{len(items)}") in posted:
        part = part_for(shape.item_type, {"do": posted[inner]})
        assert part is not None
        items.append(posted_draft(posted, part, f"{inner}."))
    return items

"""From a posted form to an engine command. The command's own type says how each field is read."""

import re
from typing import Annotated, Any, TypeVar, get_args

import msgspec
from django.http import QueryDict
from msgspec import inspect

from combat.engine.basics import Points
from combat.engine.errors import Refused
from combat.engine.model import commands as c
from combat.engine.model.codec import ESCAPED_NUL
from combat.screens import hazards

Read = TypeVar("Read")

# These carry whole sheets and items, which the server builds itself.
NOT_POSTED = (c.Join, c.TakeEdits)
SHAPES = {
    str(shape.tag): shape
    for shape in inspect.multi_type_info([kind for kind in get_args(c.Command) if kind not in NOT_POSTED])
    if isinstance(shape, inspect.StructType)
}
JSON_FIELDS = ("command", "use", "edit", "change", "was")
PLAIN_WORDS = {
    r"Expected `str` of length <= (\d+)": r"at most \1 characters",
    r"Expected `array` of length <= (\d+)": r"at most \1",
    r"Expected `int` <= (-?\d+)": r"at most \1",
    r"Expected `int` >= (-?\d+)": r"at least \1",
    r"Expected `int.*": "a whole number is needed",
    r"Invalid enum value (.*)": r"\1 is not a choice",
    r"Object missing required field `(\w+)`": r"choose the \1",
}


class _Dots(msgspec.Struct):
    dots: Points


class _Share(msgspec.Struct):
    share: Points


class _Fall(msgspec.Struct):
    feet: Annotated[int, msgspec.Meta(ge=hazards.FEET_A_DIE)]


def command_from(posted: QueryDict) -> c.Command:
    """A button's `command` is a whole command as JSON; otherwise `do` names it and the fields fill it.

    A button's `use` is JSON too: the definition of the catalog, and whatever it says over the form's fields.
    A button's `edit`, which is JSON, and its `horse`, which attacks, take their target from the form.
    """
    if "command" in posted:
        fields = _json(posted["command"])
    elif "use" in posted:
        fields = _fields(posted, "use") | _json(posted["use"])
    elif "edit" in posted:
        fields = {"do": "edit", "target": posted.get("target", "")} | _json(posted["edit"])
    elif "horse" in posted and "do" not in posted:
        said = {name: posted.get(name, "").strip() for name in ("target", "slot", "description")}
        fields = {"do": "attack", "by": posted["horse"], **said}
    else:
        fields = _fields(posted, posted.get("do", ""))
    # What takes no action is never kept for the fighter's slot.
    at_once = fields.pop("at_once", False)
    if fields.get("do") not in list(SHAPES):
        raise Refused("The request names no action.")
    _fit_to_deed(fields, posted)
    _fit_to_dialog(fields, posted)
    if posted.get("force"):
        fields["force"] = True
    command: c.Command = convert(fields, c.Command)  # type: ignore[arg-type]
    if posted.get("early") and not at_once and isinstance(command, c.ActionCommand):
        return c.Ready(by=posted.get("by", command.by), deed=command)
    return command


def in_plain_words(error: msgspec.ValidationError) -> tuple[str, str]:
    """The cause, and msgspec's path to the field."""
    cause, _, place = str(error).partition(" - at ")
    for pattern, words in PLAIN_WORDS.items():
        cause = re.sub(pattern, words, cause)
    return cause, place


def convert(fields: object, kind: type[Read]) -> Read:
    try:
        return msgspec.convert(fields, kind, strict=False)
    except msgspec.ValidationError as error:
        cause, place = in_plain_words(error)
        name = re.sub(r"\[.*?\]|[`$]", "", place).strip(".").replace("_", " ").replace(".", " ")
        message = f"{name}: {cause}." if name else f"{cause}."
        raise Refused(message[0].upper() + message[1:]) from None


def check_text(posted: QueryDict) -> None:
    # PostgreSQL cannot store it.
    plain = any("\0" in name + "".join(values) for name, values in posted.lists())
    if plain or any(ESCAPED_NUL.search(value) for name in JSON_FIELDS for value in posted.getlist(name)):
        raise Refused("The text has a NUL character in it.")


def _fit_to_deed(fields: dict[str, Any], posted: QueryDict) -> None:
    """One form holds all of a turn's buttons, and its choices do not suit each of them."""
    if fields["do"] in ("defer", "pass") and "command" not in posted:
        # A tick left on for the attack must not halve a guard.
        fields.pop("split", None)
    elif fields["do"] == "attack" and fields.get("fire") == "spray" and "sprayed" in posted:
        fields["targets"] = posted.get("sprayed", "").split()
        if len(fields["targets"]) < 2:
            raise Refused("Pick two or more targets for the spray, in order.")
        fields["target"] = fields["targets"][0]
    elif fields["do"] in ("escape", "ride", "extinguish", "pick_up") and "command" in posted:
        rolled = ("dice",) if fields["do"] in ("escape", "ride") else ()
        for name in ("description", "split", "actions", *rolled):
            if (value := posted.get(name, "").strip()) and (name, value) != ("split", "ride"):
                fields.setdefault(name, value)


def _fit_to_dialog(fields: dict[str, Any], posted: QueryDict) -> None:
    """Controls that say a field in other words."""
    if fields["do"] == "answer" and posted.get("called"):
        fields["dice"] = posted["called"]
    elif (
        fields["do"] == "answer"
        and fields.get("choice") in ("dodge", "block", "parry")
        and posted.get("share")
    ):
        fields["dice"] = convert({"share": posted["share"]}, _Share).share
    elif fields["do"] in ("wound", "hazard") and "command" not in posted and "target" not in fields:
        if not (targets := posted.getlist("targets")):
            raise Refused("Choose who is harmed.")
        fields["target"], *fields["also"] = targets
        if "feet" in posted:
            fields |= hazards.fall(convert({"feet": posted["feet"]}, _Fall).feet)
    elif fields["do"] == "consequence" and "dots" in posted:
        if not fields.get("trait"):
            if posted.get("way") or posted["dots"] not in ("", "1"):
                raise Refused("Choose the trait that gains or loses the dots.")
            return
        if posted.get("way") not in ("gains", "loses"):
            raise Refused("Choose whether they gain the dots or lose them.")
        dots = convert({"dots": posted["dots"]}, _Dots).dots
        fields["change"] = dots if posted["way"] == "gains" else -dots


def _json(text: object) -> dict[str, Any]:
    try:
        return msgspec.json.decode(str(text), type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError):
        raise Refused("The request is not a command.") from None


def _fields(posted: QueryDict, do: str) -> dict[str, Any]:
    """Empty fields are left out. A list repeats its name; a mapping is posted as `name.key`."""
    # A button posts one value, so `defer_to_end` stands for two.
    tag, _, to = do.partition("_to_")
    fields: dict[str, Any] = {"do": tag, "to": to} if to else {"do": tag}
    for field in SHAPES[tag].fields if tag in SHAPES else ():
        name = field.name
        if isinstance(field.type, inspect.ListType):
            fields[name] = [value for value in posted.getlist(name) if value]
        elif isinstance(field.type, inspect.DictType):
            keys = [key for key in posted if key.startswith(f"{name}.") and posted.get(key, "").strip()]
            fields[name] = {key.removeprefix(f"{name}."): posted[key] for key in keys}
        elif value := posted.get(name, "").replace("\r\n", "\n").strip():
            fields[name] = value
    return fields

"""A step: an engine command with names in place of ids, and the rolls that answer what it asks."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias, get_args

from msgspec.structs import replace

from combat.engine.basics import MOST_DICE
from combat.engine.model import commands as c
from combat.engine.model.dice import Given
from combat.engine.model.fight import Fight, Prompt, PromptKind
from combat.engine.model.items import PLACES
from combat.engine.model.presets import PRESETS
from combat.engine.rules import aims
from combat.engine.words import quoted
from combat.fightfile.cast import CONDITIONS, Cast, effect
from combat.fightfile.errors import Unreadable
from combat.fightfile.shapes import build, flag, keyed, needed, one_of, rows
from combat.fightfile.text import Json

COMMANDS: dict[str, Any] = {kind.__struct_config__.tag: kind for kind in get_args(c.Command)}
# A file holds the steps that the NPCs were played to.
del COMMANDS["play_on"]
ROLLS = (
    "ride",
    "to_hit",
    "dodge",
    "damage",
    "soak",
    "escape",
    "feat",
    "burn",
    "use",
    "resist",
    "abort",
    "heal",
)
ROLL_FIELDS = ("dice", "willpower", "specialty", "force")
NAMED = ("by", "target", "before", "victim")
# These guard a page against a second tap, have the product roll, or serve only the screens.
NOT_IN_FILES = (
    "slot", "prompt", "round", "rest", "shared", "rule_sheet", "rule_words",
    "offered", "from_player",
)  # fmt: skip

# Whose roll it is, where a step can have several people's; and its kind.
RollKey: TypeAlias = tuple[str, str]
Reader: TypeAlias = Callable[[Cast, Any, str], Any]


@dataclass
class Step:
    command: c.Command
    rolls: dict[RollKey, c.Answer] = field(default_factory=dict)
    # What the rolls do not answer waits for a later step.
    open: bool = False
    # The second half of `end_round`.
    then: c.Publish | None = None


def roll_key(fight: Fight, command: c.Command, prompt: Prompt) -> RollKey:
    action = fight.action_of(prompt)
    if action and action.fire == "spray" and prompt.kind == "damage" and rolls_by_name_and_kind(command):
        # Each target's damage stands under their own name.
        return action.target, prompt.kind
    by_name = isinstance(command, c.CallRoll | c.Join) or rolls_by_name_and_kind(command)
    return prompt.who if by_name else "", prompt.kind


def rolls_by_name_and_kind(command: c.Command) -> bool:
    if isinstance(command, c.Use | c.Attack):
        return bool(command.targets)
    return isinstance(command, c.StopRound) or (isinstance(command, c.Hazard) and bool(command.also))


def read_step(value: object, cast: Cast, place: str) -> Step:
    if not isinstance(value, dict):
        raise Unreadable(place, f"expected an object in braces, not {quoted(value)}.")
    do = one_of(needed(value, "do", place), [*COMMANDS, "end_round"], "step", place)
    place = f"{place} ({do})"
    kinds: list[type[c.Command]] = [c.StopRound, c.Publish] if do == "end_round" else [COMMANDS[do]]
    known = [name for kind in kinds for name in kind.__struct_fields__ if name not in NOT_IN_FILES]
    known += ["house_rules"] if do == "refit" else []
    fields = keyed(value, [*known, "do", "rolls", "open"], "field", place)
    rolls = fields.pop("rolls", {})
    step = Step(_command(kinds[0], fields, cast, place))
    step.open = flag(fields, "open", place) or isinstance(step.command, c.AtPrompt)
    if do == "end_round":
        step.then = build(c.Publish, fields, place)
    _read_rolls(step, rolls, cast, f"{place}, rolls")
    return step


def _command(kind: type[c.Command], fields: Json, cast: Cast, place: str) -> c.Command:
    if "renamed" in fields:
        fields["renamed"] = cast.rename_items(fields["renamed"], place)
    if "house_rules" in fields:
        fields["rule_sheet"] = cast.change_rules(fields.pop("house_rules"), place)
    if "items" in fields:
        fields["items"] = cast.stock(fields["items"], f"{place}, ")
    if issubclass(kind, c.AtPrompt):
        needed(fields, "by", place)
        fields["roll"] = one_of(needed(fields, "roll", place), get_args(PromptKind), "roll", place)
    if kind is c.Attack and not fields.get("targets"):
        needed(fields, "target", place)
    if kind is c.Answer and "dice" in fields:
        fields["dice"] = _given(fields["dice"], place)
    for key, value in fields.items():
        fields[key] = _resolved(kind, key, value, cast, place)
    if kind is c.Edit and "target" in fields:
        cast.rename(fields["target"], fields.get("name"))
    return build(kind, fields, place)


def _resolved(kind: type[c.Command], key: str, value: Any, cast: Cast, place: str) -> Any:
    if key in NAMED or (key == "horse" and value):
        return cast.who(value, place)
    if key == "item" or (key in PLACES and (value != "" or kind is not c.Edit)):
        return cast.item(value, key, place)
    if key == "traits" and kind is c.Edit:
        return keyed(value, cast.traits, "trait", place)
    return READERS[key](cast, value, place) if key in READERS else value


def _each(read: Reader) -> Reader:
    return lambda cast, value, place: [read(cast, part, place) for part in rows(value, place)]


def _aim(_: Cast, value: object, place: str) -> str:
    return one_of(
        "stake" if value == "heart" else value,
        sorted({aim for preset in PRESETS.values() for aim in aims.offered(preset.sheet)}),
        "aim",
        place,
    )


def _deed(cast: Cast, value: object, place: str) -> c.Command:
    if isinstance(value, dict) and "deed" in value:
        raise Unreadable(place, "only an action can be readied.")
    return read_step(value, cast, f"{place}, deed").command


def _sheet_edit(cast: Cast, value: object, place: str) -> c.SheetEdit:
    fields = keyed(value, c.SheetEdit.__struct_fields__, "field", place)
    fields["targets"] = _each(Cast.who)(cast, needed(fields, "targets", place), place)
    edit = build(c.SheetEdit, fields, place)
    for who in edit.targets:
        cast.rename(who, edit.fields.get("name"))
    return edit


# How a command's field is written in a file, where that is not as the command has it.
READERS: dict[str, Reader] = {
    "who": _each(Cast.who),
    "also": _each(Cast.who),
    "targets": _each(Cast.who),
    "what": Cast.definition,
    "catalog": Cast.change_catalog,
    "lay": lambda cast, value, place: replace(cast.laid(value, place), rule=None),
    "against": _each(Cast.rolled_trait),
    "trade": Cast.by_id,
    "aim": _aim,
    "trait": Cast.rolled_trait,
    "traits": _each(Cast.rolled_trait),
    "track": lambda _, value, __: value.strip().upper() if isinstance(value, str) else value,
    "add": _each(lambda _, name, place: one_of(name, CONDITIONS, "condition", place)),
    "effect": lambda _, value, place: effect(value, place),
    "fighters": lambda cast, value, place: cast.enlist(value, f"{place}, "),
    "sheets": _each(Cast.sheet),
    "edits": _each(_sheet_edit),
    "deed": _deed,
}


def _read_rolls(step: Step, value: object, cast: Cast, place: str) -> None:
    command = step.command
    if not (isinstance(command, c.RollInitiative | c.CallRoll | c.Join) or rolls_by_name_and_kind(command)):
        for kind, roll in keyed(value, ROLLS, "roll", place).items():
            step.rolls["", kind] = _answer(roll, f"{place}, {kind}")
        return
    if isinstance(command, c.Use | c.Attack) and isinstance(value, dict):
        # A roll that is given with no name serves whoever is asked for it.
        for kind in [key for key in ROLLS if key in value and key not in cast.ids]:
            for who in (command.by, *command.targets, command.target or ""):
                step.rolls[who, kind] = _answer(value[kind], f"{place}, {kind}")
        value = {name: roll for name, roll in value.items() if name not in ROLLS or name in cast.ids}
    for name, roll in keyed(value, cast.ids, "combatant", place).items():
        who, at = cast.ids[name], f"{place}, {name}"
        if isinstance(command, c.RollInitiative):
            command.rolls[who] = _given(roll, at)
        elif rolls_by_name_and_kind(command):
            for kind, part in keyed(roll, ROLLS, "roll", at).items():
                step.rolls[who, kind] = _answer(part, f"{at}, {kind}")
        else:
            step.rolls[who, "initiative" if isinstance(command, c.Join) else "feat"] = _answer(roll, at)


def _answer(value: object, place: str) -> c.Answer:
    fields = keyed(value, ROLL_FIELDS, "field", place) if isinstance(value, dict) else {"dice": value}
    return build(c.Answer, fields | {"dice": _given(needed(fields, "dice", place), place)}, place)


def _given(value: object, place: str) -> Given:
    if isinstance(value, list):
        if len(value) > MOST_DICE:
            raise Unreadable(place, f"a pool holds at most {MOST_DICE} dice, not {len(value)}.")
        for face in value:
            if type(face) is not int or not 1 <= face <= 10:
                raise Unreadable(place, f"a d10 has no face {quoted(face)}. Faces run from 1 to 10.")
        return value
    if type(value) is int and 0 <= value <= MOST_DICE:
        return value
    if isinstance(value, str) and value.lower() in ("botch", "success", "failure"):
        return value.lower()
    wanted = f'a list of faces, a number of successes from 0 to {MOST_DICE}, or "botch"'
    raise Unreadable(place, f"a roll is {wanted}, not {quoted(value)}.")

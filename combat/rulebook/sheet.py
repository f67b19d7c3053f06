"""Between the engine's rule sheet and the plain values that forms, the history and the rules file hold."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import inspect

from combat.engine import traits
from combat.engine.model import rule_sheet
from combat.engine.model.presets import OPTION_TEXT, make_sheet
from combat.engine.model.rule_sheet import BadLine, RuleSheet
from combat.engine.words import match
from combat.rulebook.lines import Values

MOST_OWN_TRAITS = 40
OWN_TRAIT_LENGTH = 30
MOST_WRITTEN_RULES = 100
WRITTEN_RULE_LENGTH = 1000
# These mean something else wherever a trait can stand.
RESERVED = ("willpower", "blood", rule_sheet.IN_HAND)
# The one option that is not a line of the same name.
ONES_OPTION = "ones_cancel_damage_and_soak"


def values_of(
    preset: str,
    options: Mapping[str, object] | None = None,
    house_rules: Mapping[str, object] | None = None,
    own_traits: Sequence[str] = (),
) -> dict[str, Any]:
    """Every line, and the table's own traits. Raises `BadLine`."""
    return values_in(make_sheet(preset, options, house_rules, own_traits), own_traits)


def values_in(
    sheet: RuleSheet, own_traits: Sequence[str], written_rules: Sequence[str] = ()
) -> dict[str, Any]:
    lines = msgspec.json.decode(msgspec.json.encode(sheet))
    return {**lines, "own_traits": list(own_traits), "written_rules": list(written_rules)}


def sheet_of(preset: str, values: Values) -> RuleSheet:
    lines = {key: values[key] for key in rule_sheet.LINES}
    return make_sheet(preset, None, lines, values["own_traits"])


def house_rules_of(preset: str, values: Values) -> dict[str, Any]:
    """The lines that differ from the preset."""
    return sheet_of(preset, values).differences(make_sheet(preset))


def as_options(sheet: RuleSheet) -> dict[str, bool]:
    cancel = {"damage", "soak"}.issubset(sheet.ones_cancel)
    return {name: cancel if name == ONES_OPTION else getattr(sheet, name) for name in OPTION_TEXT}


def with_options(sheet: RuleSheet, options: Mapping[str, bool]) -> RuleSheet:
    """An option that already reads as given changes nothing."""
    now = as_options(sheet)
    lines: dict[str, object] = {name: value for name, value in options.items() if value != now[name]}
    if (cancel := lines.pop(ONES_OPTION, None)) is not None:
        actions = [roll for roll in sheet.ones_cancel if roll == "actions"]
        lines["ones_cancel"] = [*actions, "damage", "soak"] if cancel else actions
    return sheet.changed(lines)


def limits(key: str) -> tuple[int, int]:
    """Of a line that is a number, or of each number in a list."""
    shape = rule_sheet.LINES[key]
    shape = shape.item_type if isinstance(shape, inspect.VarTupleType) else shape
    if not isinstance(shape, inspect.IntType):
        raise TypeError(f"{key} holds no numbers.")
    return shape.ge or 0, shape.le or 0


def refusals(preset: str, values: Values) -> dict[str, str]:
    """Why these values make no sheet, by line."""
    own_traits, usual = values["own_traits"], make_sheet(preset)
    if refusal := why_not_own_traits(own_traits):
        return {"own_traits": refusal}
    found = {}
    if refusal := why_not_written_rules(values["written_rules"]):
        found["written_rules"] = refusal
    for key in rule_sheet.LINES:
        try:
            usual.changed({key: values[key]}, own_traits)
        except BadLine as bad:
            found[key] = _lost_trait(key, values) or str(bad)
    return found


def trait_key(name: str) -> str:
    """`Arena lore` as sheets and files hold it: `arena_lore`."""
    return "_".join(re.findall(r"[^\s_-]+", name.lower()))


def why_not_own_traits(names: object) -> str:
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        return "Traits are a list of names."
    if len(names) > MOST_OWN_TRAITS:
        return f"A campaign has at most {MOST_OWN_TRAITS} traits of its own, and that is {len(names)}."
    for name in names:
        label = ascii(name)[1:-1] if not name.isprintable() else traits.label(name)
        if len(name) > OWN_TRAIT_LENGTH:
            return (
                f"“{label[:OWN_TRAIT_LENGTH]}…” is over {OWN_TRAIT_LENGTH} characters. "
                "Put commas between traits."
            )
        if not re.fullmatch(r"[^\W\d_]\w*", name):
            return (
                f"“{label}” cannot be a trait’s name. Begin with a letter, and use letters, "
                "digits and spaces."
            )
        if match(name, (*traits.TRAITS, *RESERVED)):
            return f"Every sheet has {label} already."
    return ""


def why_not_written_rules(rules: object) -> str:
    if not isinstance(rules, list) or not all(isinstance(rule, str) for rule in rules):
        return "Rules in plain words are a list of texts."
    if len(rules) > MOST_WRITTEN_RULES:
        return f"A campaign has at most {MOST_WRITTEN_RULES} rules in plain words, and that is {len(rules)}."
    for number, rule in enumerate(rules, 1):
        if len(rule) > WRITTEN_RULE_LENGTH:
            return f"Rule {number} is over {WRITTEN_RULE_LENGTH} characters. Break it into shorter lines."
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in rule):
            return f"Rule {number} holds a character that cannot be shown."
    return ""


def tidy_rules(lines: Iterable[str]) -> list[str]:
    """With no empty line, no repeat and no run of spaces."""
    return list(dict.fromkeys(filter(None, (" ".join(line.split()) for line in lines))))


def _lost_trait(key: str, values: Values) -> str:
    """The only bad value that the editor's own controls can send is a trait that is being taken away."""
    named = {"initiative_traits": values[key], "dodge_ability": [values[key]]}.get(key)
    known = (*traits.TRAITS, *RESERVED, *values["own_traits"])
    lost = [name for name in named if name not in known] if isinstance(named, list) else []
    if not lost:
        return ""
    return (
        f"{traits.label(str(lost[0]))} is not among this campaign’s traits. Keep it there, "
        "or choose another here."
    )

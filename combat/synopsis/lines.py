"""Which of a definition's lines fits what came of it, and plain lines for those that have none."""

import re

from combat.engine import words
from combat.engine.catalog.schema import ActionDefinition, Reload
from combat.engine.model.log import Entry, Told
from combat.synopsis.facts import Fact
from combat.synopsis.narrator import literal

SLOTS = {
    "user's": "{A's}", "own": "{A's}", "target's": "{T's}",
    "they": "{they}", "them": "{them}", "their": "{their}",
}  # fmt: skip
GATHERS = "{A} gather~ a power that is not ready yet"
MOVES = "{A} make~ a move"
OPENS_A_CLAUSE = re.compile(r"(\A|[,.;:] (and |but |while |as )?)\Z")


def declared(entry: Entry, said: str, definition: ActionDefinition | None, *, aimed: bool) -> str:
    """All that the table knows of a use until its result is out."""
    if entry.public_kind:
        # Nothing unnatural is seen.
        return "{A} turn~ on {T}" if aimed else acts(entry, aimed=False)
    if definition and definition.sort == "maneuver":
        return "{A} turn~ on {T}" if aimed else ""
    if re.search(r" (prepares|gathers) ", said):
        return GATHERS
    return "" if " checks " in said else "{A} turn~ a power on {T}" if aimed else "{A} call~ on a power"


def acts(entry: Entry, *, aimed: bool) -> str:
    """For a deed of which the table knows only that it was done."""
    return "" if entry.words else "{A} turn~ on {T}" if aimed else MOVES


def choose(
    fact: Fact, told: Told, definition: ActionDefinition | None, *, botched: bool, named: bool
) -> None:
    """Give the fact the line for its outcome. Another outcome's line is never borrowed."""
    line = told.line
    stopped = fact.result in ("dodged", "broke", "unharmed") or (fact.levels and not told.worked)
    if fact.kind == "attack" and stopped and not told.gained:
        # The story adds how it ended.
        fact.line = template(definition.attack_line if definition else "")
        return
    if definition and told.worked:
        line = _level_line(definition, told) or line
    elif definition and botched and definition.botch:
        line = definition.botch_line
    elif definition and botched:
        line = definition.botch_line or line
    if line.strip():
        fact.line, fact.complete = template(line), True
    elif fact.kind == "power":
        fact.line = _plain(told, named=named, aimed=fact.target is not fact.by, botched=botched)


def ordered(entry: Entry, told: Told) -> str:
    """The line for a Command that does more than stop its target. The table hears the order."""
    orders = {"flee": "flee", "drop": "drop {their} weapon", "attack": "attack"}
    found = (order for order in orders for name in told.gained if f"{name} to {order}" in entry.text)
    order = next(found, "")
    return order and f"{{A}} order~ {{T}} to {orders[order]}, and {{S}} must obey"


def reloading(entry: Entry, definition: ActionDefinition | None) -> str:
    """The line for a reload that needs more actions yet."""
    done = (
        re.search(r" (\d+) of \d+ actions\.", entry.text) if definition and definition.does(Reload) else None
    )
    return "" if not done else "{A} begin~ to reload" if done[1] == "1" else "{A} keep~ reloading"


def _level_line(definition: ActionDefinition, told: Told) -> str:
    """A level of success is known by the conditions that it left."""
    for tier in reversed(definition.success):
        if {getattr(each, "condition", "") for each in tier.effects if hasattr(each, "lasts")} == set(
            told.gained
        ):
            return tier.line
    return ""


def _plain(told: Told, *, named: bool, aimed: bool, botched: bool) -> str:
    name = literal(told.what)
    if told.sort == "check":
        verb = "pass~" if told.worked else "botch~" if botched else "fail~"
        return f"{{A}} {verb} {words.article(name)} {name} check" if named else ""
    if told.sort == "maneuver":
        move = f"“{name}”" if " " in name else literal(words.an_item(told.what))
        deed = f"{{A}} try~ {move}" + (" on {T}" if aimed else "")
    else:
        deed = "{A} turn~ a power on {T}" if aimed else "{A} call~ on a power"
    return deed if told.worked else f"{deed}, {'and it goes badly wrong' if botched else 'but it fails'}"


def template(line: str) -> str:
    """A definition's line, with the narrator's slots for its placeholders."""
    text = ""
    for place, part in enumerate(re.split(r"\{(.*?)\}", line.strip())):
        slot = part.replace("’", "'")
        if place % 2 == 0 or slot not in (*SLOTS, "user", "target"):
            text += " " * part.startswith(" ") + literal(part) + " " * (part.endswith(" ") and part != " ")
        elif slot in SLOTS:
            text += SLOTS[slot]
        else:
            is_subject = OPENS_A_CLAUSE.search(text)
            text += {"user": "{A}" if is_subject else "{a}", "target": "{S}" if is_subject else "{T}"}[slot]
    # The line is written for one target, and may be told of several.
    return re.sub(r"(\{S\}|\{T\}, who) (\w+s)\b", lambda found: f"{found[1]} {_for_any(found[2])}", text)


def _for_any(verb: str) -> str:
    bases = ("be", "have", verb[:-3] + "y", verb[:-2] if re.search(r"(ss|sh|ch|x|o)es$", verb) else verb[:-1])
    return next((f"{base}^" for base in bases if words.third(base) == verb), verb)


def consequence(change: str) -> str:
    """`change` is as the log has it: `Strength +1`."""
    trait, _, dots = change.rpartition(" ")
    if not trait:
        return "it leaves its mark on {T}"
    return f"{{S}} come^ away with {'more' if dots.startswith('+') else 'less'} {literal(trait)}"

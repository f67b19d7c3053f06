"""The log as it would read without the conditions, gear and mounts that corrections took back."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from combat.engine import words
from combat.engine.catalog.schema import ActionDefinition, AddCondition, DropWeapon, RemoveCondition
from combat.engine.model.fight import Fight
from combat.engine.model.log import Entry, Told
from combat.engine.visibility.disguise import UNNAMED


class Mistake(NamedTuple):
    """`what` did not happen to the one who is corrected: `gained` or `ended`; `lost` or `taken`, of gear."""

    what: str
    name: str
    place: str = ""


def corrected(entries: Sequence[Entry], fight: Fight) -> list[Entry]:
    """Each entry keeps its place. Wounds are for `wounds`."""
    log = list(entries)
    for place, edit in enumerate(entries):
        for mistake in _mistakes(edit, fight) if edit.kind == "edit" and edit.corrects else ():
            for at in reversed(range(place)):
                entry = log[at]
                if entry.round == edit.corrects and edit.target in (entry.by, entry.target):
                    log[at] = _without(entry, mistake, edit.target, fight.catalog.actions)
                    # Only the last is meant. An ending is logged beside the use that brought it.
                    if log[at] is not entry and not (entry.told and mistake.what == "ended"):
                        break
    return log


def _mistakes(edit: Entry, fight: Fight) -> Iterator[Mistake]:
    if not (edit.before and edit.after):
        return
    changes = edit.text.partition(": ")[2]
    for name in fight.catalog.conditions:
        if found := re.search(
            rf"(?:\A|, )(no longer )?{re.escape(name)}(?=[,.]| \(| until| through)", changes
        ):
            yield Mistake("gained" if found[1] else "ended", name)
    yield from (
        Mistake("ended", name) for name in edit.after.conditions if name not in edit.before.conditions
    )
    if " from " in changes:
        item = "|".join(map(re.escape, sorted([*fight.items, "none"], key=len, reverse=True)))
        for place, old, new in re.findall(rf"(weapon|shield|armor) from ({item}) to ({item})", changes):
            yield from (
                Mistake(*each, place) for each in (("taken", old), ("lost", new)) if each[1] != "none"
            )


def _without(
    entry: Entry, mistake: Mistake, who: str | None, definitions: Mapping[str, ActionDefinition]
) -> Entry:
    """The same entry, if it has no part in the mistake."""
    what, name, place = mistake
    theirs = (entry.target or entry.by) == who
    if entry.told:
        return _use_without(entry, entry.told, mistake, who, definitions.get(entry.told.what))
    if (outcome := entry.outcome) and what == "lost":
        if theirs and outcome.shield == name and "shield_lost" in outcome.effects:
            effects = [each for each in outcome.effects if each != "shield_lost"]
            return replace(entry, outcome=replace(outcome, effects=effects))
        if entry.by == who and (outcome.result, outcome.source) == ("broke", name):
            return replace(entry, outcome=replace(outcome, result="unharmed"))
    if not theirs:
        return entry
    if what == "ended" and (entry.kind, name) in (("extinguish", "burning"), ("escape", "netted")):
        return replace(entry, detail="failure")
    never = {
        "dazed": (what, name) == ("gained", "Dazed"),
        "ended": (what, name) == ("ended", entry.detail),
        "unhorsed": (what, name) == ("ended", "mounted"),
        "pick_up": (what, name) == ("taken", entry.detail),
        "gear": what == "lost"
        and (place == "armor" if entry.target else f" drops {words.the_item(name)}." in entry.text),
    }
    return Entry("", entry.round, "") if never.get(entry.kind) else entry


def _use_without(
    entry: Entry, told: Told, mistake: Mistake, who: str | None, definition: ActionDefinition | None
) -> Entry:
    theirs, (what, name, place) = (entry.target or entry.by) == who, mistake
    effects = [each for tier in definition.success for each in tier.effects] if definition else []
    own = {each.condition for each in effects if isinstance(each, AddCondition) and each.to == "user"}
    # A disguise may have kept the condition's name from the players.
    shown = UNNAMED if UNNAMED in told.gained and name in entry.text else name
    undone = {
        "gained": shown in told.gained if theirs else name in own and not told.gained,
        "ended": any(isinstance(each, RemoveCondition) and each.condition == name for each in effects),
        "lost": theirs and place == "weapon" and bool(definition and definition.does(DropWeapon)),
    }
    if not undone.get(what):
        return entry
    gained = [each for each in told.gained if each != shown]
    does_no_more = all(isinstance(each, AddCondition | RemoveCondition | DropWeapon) for each in effects)
    if told.sort == "check" and not gained:
        # Either way that it goes, its line tells of a condition.
        return Entry("", entry.round, "")
    if definition and told.worked and does_no_more and not gained:
        if definition.failure_line or definition.roll or definition.strike:
            return replace(entry, told=replace(told, worked=False, line=definition.failure_line, gained=[]))
        # It cannot fail, so it was never done.
        return Entry("", entry.round, "")
    # Its line may tell the mistake, unless a lesser level of success leaves just what is left.
    levels = (
        [{getattr(each, "condition", "") for each in tier.effects} for tier in definition.success]
        if definition
        else []
    )
    return replace(entry, told=replace(told, line=told.line if set(gained) in levels else "", gained=gained))

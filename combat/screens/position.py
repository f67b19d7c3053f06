"""Where fighters stand: range, flank and rear, cover, and being outnumbered (K3, K5, K7)."""

from typing import NamedTuple

import msgspec
from django.utils.safestring import SafeString

from combat.engine.model import commands as c
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.screens.fragments import fragment


class Tick(NamedTuple):
    field: str
    value: str
    label: str
    key: str = ""


class Grade(NamedTuple):
    label: str
    # The fields of the `Edit` that sets it, as JSON. The form may give the target.
    edit: str
    # The condition that it lays, if any.
    name: str
    chosen: bool


# With none of them ticked, an attack is from the front, and within the weapon's range.
TICKS = (
    Tick("range", "close", "Close range", "v"),
    Tick("range", "long", "Long range"),
    Tick("position", "flank", "Flank"),
    Tick("position", "rear", "Rear"),
)


def is_in_view(fight: Fight) -> bool:
    """A table that plays the book's combat chapter has these on the card. Any other has them in its fold."""
    return fight.sheet.ammunition or fight.sheet.block_and_parry


def ticks(usual: c.Attack | None, *, ranged: bool) -> SafeString:
    """`usual` has what is remembered of the last attack, which holds for its target alone."""
    rows = [
        (tick, usual.target if usual and getattr(usual, tick.field) == tick.value else "") for tick in TICKS
    ]
    return fragment("cards/position", ticks=rows, ranged=ranged)


def cover_of(fighter: Fighter) -> str:
    return next((each.name for each in fighter.conditions if each.definition.group == "Cover"), "")


def covers(fight: Fight, fighter: Fighter | None, **edit: object) -> list[Grade]:
    """From none to the best. `edit` goes into each one's `Edit`."""
    kinds = [each for each in fight.catalog.conditions.values() if each.group == "Cover"]
    kinds.sort(key=lambda each: sum(it.harder for it in each.modifiers if it.whose == "against"))
    names, now = [each.name for each in kinds], cover_of(fighter) if fighter else ""
    grades = [
        Grade(name.removesuffix(" Cover"), _json(**edit, lay={"name": name}), name, name == now)
        for name in names
    ]
    return [Grade("None", _json(**edit, remove=names), "", not now), *grades] if grades else []


def scales(fight: Fight, fighter: Fighter) -> dict[str, list[Grade]]:
    """For a fighter's card: their cover, and each condition that has a few figures.

    Only one of the group `Position`, as Outnumbered is, is listed before they have it.
    """
    found = {"Cover": covers(fight, fighter, target=fighter.id)}
    for name, definition in fight.catalog.conditions.items():
        if definition.group != "Position" and not fighter.has(name):
            continue
        now = borne.figure if (borne := fighter.condition(name)) else 0
        found[name] = [
            Grade(f"By {figure}" if figure else "No", _set(fighter, name, figure), name, figure == now)
            for figure in range(definition.most_figure + 1)
        ]
    return {legend: grades for legend, grades in found.items() if len(grades) > 1}


def _set(fighter: Fighter, name: str, figure: int) -> str:
    return _json(target=fighter.id, remove=[name], lay={"name": name, "dice": figure} if figure else None)


def _json(**fields: object) -> str:
    return msgspec.json.encode(fields).decode()

"""How each sheet differs from the copy that a fight took of it.

The sheet is compared with that copy, and never with its fighter: what the fight has done to them, such as
a dropped shield or a trait set on their card, is no edit and stays as it is.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from campaign.services.sheet_words import value_label, value_text
from combat.engine.basics import TEXT_LENGTH
from combat.engine.model.commands import SheetEdit
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.model.items import PLACES
from combat.engine.traits import label
from combat.services import sheets
from combat.services.consequences import rating
from combat.services.copies import Copies
from combat.services.sheets import Values
from combat.services.snapshot import Snapshot

GEAR = (*PLACES, "carried")
# These follow from one another, so each set is one change.
TOGETHER = (("kind", "generation", "blood_pool", "blood_per_round", "trait_maximum"), GEAR)


@dataclass(frozen=True, eq=False)
class Copied:
    """The fighters who stand on one copy of a sheet. Gear goes by the fight's names."""

    character_id: int
    fighters: list[Fighter]
    values: Values


@dataclass(frozen=True)
class SheetChange:
    copied: Copied
    words: str
    values: Values
    traits: dict[str, int]


def find(fight: Fight, snapshot: Snapshot, copies: Copies) -> Iterator[SheetChange]:
    for copied, now in _edited(fight, snapshot, copies):
        yield from _changes(copied, now)


def edits_for(changes: Iterable[SheetChange], renamed: Mapping[str, str]) -> tuple[list[SheetEdit], Copies]:
    """The engine's edits, and the copies that the fighters will then stand on."""
    edits, kept = [], Copies()
    taken: dict[Copied, Values] = {}
    for change in changes:
        values = taken.get(change.copied, change.copied.values) | change.values
        traits = {name: dots for name, dots in (values["traits"] | change.traits).items() if dots}
        taken[change.copied] = values | {"traits": traits}
        edits += _edits(change, renamed)
    for copied, values in taken.items():
        stamp = sheets.stamp_of(values)
        kept.sheets[stamp] = (copied.character_id, values)
        edits.append(SheetEdit(targets=[fighter.id for fighter in copied.fighters], stamp=stamp))
    # Copies of a template that joined at different times can take the same change. It is logged once.
    said: set[str] = set()
    for edit in edits:
        edit.said = "" if edit.said in said else edit.said
        said.add(edit.said)
    return edits, kept


def with_consequences(
    changes: Iterable[SheetChange], dots: Mapping[str, Counter[str]]
) -> Iterator[SheetEdit]:
    """A fighter who takes a new rating from their sheet keeps what a consequence has added or taken."""
    for change in changes:
        for fighter in change.copied.fighters:
            own = dots[fighter.id]
            edit = SheetEdit(targets=[fighter.id])
            edit.traits = {
                name: rating(name, new, own[name]) for name, new in change.traits.items() if own[name]
            }
            if own["willpower"] and (new := change.values.get("willpower_rating")) is not None:
                edit.fields = {"willpower_rating": rating("willpower", new, own["willpower"])}
            if edit.traits or edit.fields:
                yield edit


def _edited(fight: Fight, snapshot: Snapshot, copies: Copies) -> Iterator[tuple[Copied, Values]]:
    """Each copy that may differ from its sheet, and that sheet's values now."""
    by_stamp: dict[str, list[Fighter]] = {}
    for fighter in fight.present:
        by_stamp.setdefault(fighter.stamp, []).append(fighter)
    for stamp, fighters in by_stamp.items():
        character_id, then = copies.sheets.get(stamp, (0, {}))
        if character_id not in snapshot.values or snapshot.stamps[character_id] == stamp:
            continue
        names = copies.names(fight.items, snapshot.item_names)
        now = sheets.with_gear_renamed(
            snapshot.values[character_id], {snapshot.item_names[row]: name for row, name in names.items()}
        )
        then = now | then
        rows = copies.rows(set(sheets.gear_in(then)), snapshot.item_names)
        # A deleted item has left every sheet, but not the fight, so it is no change.
        known = {name: names[row] for name, row in rows.items() if copies.items.get(name, row)}
        then = sheets.with_gear_renamed(then, dict.fromkeys(sheets.gear_in(then)) | known)
        yield Copied(character_id, fighters, then), now


def _changes(copied: Copied, now: Values) -> Iterator[SheetChange]:
    then, first = copied.values, copied.fighters[0]
    who = f"Each {then['name']}" if first.group and len(copied.fighters) > 1 else first.name
    alone = [(name,) for name in now if name != "traits" and not any(name in group for group in TOGETHER)]
    for names in (*alone, *TOGETHER):
        if differing := {name: now[name] for name in names if _differs(name, then, now)}:
            words = "; ".join(_said(name, then[name], now[name]) for name in differing)
            said = f"{who} is now called {now['name']}." if names == ("name",) else f"{who}: {words}."
            yield SheetChange(copied, said, differing, {})
    for trait in then["traits"] | now["traits"]:
        was, dots = then["traits"].get(trait, 0), now["traits"].get(trait, 0)
        if was != dots:
            yield SheetChange(copied, f"{who}: {label(trait)} {was} to {dots}.", {}, {trait: dots})


def _differs(name: str, then: Values, now: Values) -> bool:
    return bool(sorted(then[name]) != sorted(now[name]) if name == "carried" else then[name] != now[name])


def _said(name: str, was: Any, now: Any) -> str:
    return f"{value_label(name)} {value_text(was)} to {value_text(now)}"


def _edits(change: SheetChange, renamed: Mapping[str, str]) -> list[SheetEdit]:
    copied, fields = change.copied, {name: value for name, value in change.values.items() if name not in GEAR}
    targets = [fighter.id for fighter in copied.fighters]
    edit = SheetEdit(targets=targets, said=change.words[:TEXT_LENGTH], traits=change.traits)
    then = sheets.with_gear_renamed(copied.values, renamed)
    now = sheets.with_gear_renamed(copied.values | change.values, renamed)
    had, has = Counter(sheets.gear_in(then)), Counter(sheets.gear_in(now))
    edit.gain, edit.lose = list((has - had).elements()), list((had - has).elements())
    edit.wear = {place: now[place] for place in PLACES if now[place] != then[place]}  # type: ignore[misc]
    if not copied.fighters[0].group or not fields.keys() & {"name", "shown_name"}:
        edit.fields = fields
        return [edit]
    return [edit, *(SheetEdit(targets=[each.id], fields=_numbered(each, fields)) for each in copied.fighters)]


def _numbered(copy: Fighter, fields: Values) -> Values:
    """A template's new name or shown name, with this copy's number. A name from their card stays."""
    number = copy.name.removeprefix(copy.group) if copy.name.startswith(copy.group) else None
    if "name" in fields:
        return {"group": fields["name"]} | ({} if number is None else {"name": fields["name"] + number})
    return {"shown_name": fields["shown_name"] and fields["shown_name"] + (number or "")}

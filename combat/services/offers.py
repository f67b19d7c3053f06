"""What has been edited since a running fight copied it, as changes that can each be taken alone."""

import hashlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Protocol

from msgspec.structs import replace

from combat.engine.catalog import links
from combat.engine.errors import Stale
from combat.engine.model import items
from combat.engine.model.commands import TakeEdits
from combat.engine.model.fight import Fight
from combat.models import Encounter
from combat.rulebook.wording import Difference
from combat.services import consequences, copies, definition_changes, sheet_changes, sheets
from combat.services.copies import Copies
from combat.services.definition_changes import DefinitionChange
from combat.services.sheet_changes import SheetChange
from combat.services.snapshot import Snapshot


@dataclass
class Chosen:
    """The offers chosen so far."""

    fight: Fight
    command: TakeEdits = field(default_factory=TakeEdits)
    sheet_changes: list[SheetChange] = field(default_factory=list)
    definition_changes: list[DefinitionChange] = field(default_factory=list)


class Offer(Protocol):
    @property
    def words(self) -> str: ...

    def add_to(self, chosen: Chosen) -> None: ...


@dataclass(frozen=True)
class NewName:
    old: str
    new: str

    @property
    def words(self) -> str:
        return f"{self.old} is now called {self.new}."

    def add_to(self, chosen: Chosen) -> None:
        chosen.command.renamed[self.old] = self.new


@dataclass(frozen=True)
class NewFigures:
    # Under the name that the fight has for it.
    item: items.Item
    words: str

    def add_to(self, chosen: Chosen) -> None:
        chosen.command.items.append(self.item)


@dataclass(frozen=True)
class NewRule:
    change: Difference
    value: object

    @property
    def words(self) -> str:
        return f"House rule. {self.change}."

    def add_to(self, chosen: Chosen) -> None:
        so_far = chosen.command.rule_sheet or chosen.fight.sheet
        chosen.command.rule_sheet = replace(so_far, **{self.change.key: self.value})
        chosen.command.rule_words.append(str(self.change))


@dataclass(frozen=True)
class EditedSheet:
    change: SheetChange

    @property
    def words(self) -> str:
        return self.change.words

    def add_to(self, chosen: Chosen) -> None:
        chosen.sheet_changes.append(self.change)


@dataclass(frozen=True)
class EditedDefinition:
    change: DefinitionChange

    @property
    def words(self) -> str:
        return self.change.words

    def add_to(self, chosen: Chosen) -> None:
        chosen.definition_changes.append(self.change)


def key_of(offer: Offer) -> str:
    """Stands for the offer's words, so that a stale screen can take only what it showed."""
    return hashlib.sha256(offer.words.encode()).hexdigest()[:12]


def offers(fight: Fight, snapshot: Snapshot, encounter_id: int) -> list[Offer]:
    copied = snapshot.copies.get(encounter_id) or Copies()
    found: list[Offer] = [
        *_of_items(fight, snapshot, copied),
        *map(EditedSheet, sheet_changes.find(fight, snapshot, copied)),
        *map(EditedDefinition, definition_changes.find(fight, snapshot)),
    ]
    if snapshot.rule_sheet != fight.sheet:
        old, new = fight.sheet.differences(snapshot.rule_sheet), snapshot.rule_sheet.differences(fight.sheet)
        found += [
            NewRule(Difference(key, old[key], new[key]), getattr(snapshot.rule_sheet, key)) for key in new
        ]
    return found


def take(encounter: Encounter, fight: Fight, snapshot: Snapshot, keys: Collection[str]) -> TakeEdits:
    """The command for these offers or, with none named, for all. The caller holds the encounter's lock."""
    named = [each for each in offers(fight, snapshot, encounter.pk) if not keys or key_of(each) in keys]
    if not named:
        raise Stale("The fight already has that change, or it has been edited again.")
    chosen = Chosen(fight)
    for offer in named:
        offer.add_to(chosen)
    copied, command = snapshot.copies.get(encounter.pk) or Copies(), chosen.command
    names = copied.names(fight.items, snapshot.item_names)
    # An item that is yet to come in has a stand-in name while another has its own.
    freed = command.renamed.keys() - command.renamed.values()
    renamed = command.renamed | {
        name: own
        for row, name in names.items()
        if name not in fight.items and (own := snapshot.item_names[row]) in freed
    }
    command.edits, kept = sheet_changes.edits_for(chosen.sheet_changes, renamed)
    command.edits += sheet_changes.with_consequences(
        chosen.sheet_changes, consequences.dots_changed(encounter, fight)
    )
    gained = {name for _, values in kept.sheets.values() for name in sheets.gear_in(values)}
    for row, name in names.items():
        if name in gained and name not in fight.items:
            command.items.append(replace(snapshot.items[snapshot.item_names[row]], name=name))
        if name in gained or name in fight.items:
            kept.items[renamed.get(name, name)] = row
    # The engine renames first, so the rest of the command must use the new names.
    command.items = [replace(item, name=renamed.get(item.name, item.name)) for item in command.items]
    _add_definitions(chosen, snapshot)
    copies.keep(encounter, kept)
    if renamed:
        copies.rename_gear(encounter, renamed)
    return command


def _add_definitions(chosen: Chosen, snapshot: Snapshot) -> None:
    """Definitions bring the items that they name."""
    fight, command = chosen.fight, chosen.command
    new_dots = [change.traits for change in chosen.sheet_changes]
    catalog = definition_changes.catalog_after(fight, snapshot, chosen.definition_changes, new_dots)
    if catalog != fight.catalog:
        command.catalog = catalog
        had = {command.renamed.get(name, name) for name in fight.items} | {
            item.name for item in command.items
        }
        command.items += [
            snapshot.items[name]
            for name in sorted((links.items_named(catalog) - had) & snapshot.items.keys())
        ]


def _of_items(fight: Fight, snapshot: Snapshot, copied: Copies) -> Iterator[Offer]:
    """A deleted item is no change: the fight keeps its own copy."""
    rows = copied.rows(fight.items, snapshot.item_names)
    for name, row in rows.items():
        old, new = fight.items[name], snapshot.items[snapshot.item_names[row]]
        if new == old:
            continue
        # The fight may have the row twice, if it was chosen on a card under its new name.
        if new.name != name and rows.get(new.name) != row:
            yield NewName(name, new.name)
        if (new := replace(new, name=name)) != old:
            yield NewFigures(new, f"{name} changed, {items.changes(old, new)}.")
    for row, name in snapshot.item_names.items():
        if (item := snapshot.items[name]).innate and name not in fight.items and row not in rows.values():
            yield NewFigures(item, f"{name} is new: {item.innate} can use it.")

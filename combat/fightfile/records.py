"""Fighters and commands as a file writes them: by name, with the defaults left out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec.structs import replace

from combat.engine.catalog import links
from combat.engine.catalog.schema import Catalog
from combat.engine.catalog.validation import FIGURES
from combat.engine.model import commands as c
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.model.items import PLACES, Item
from combat.engine.model.rule_sheet import IN_HAND, RuleSheet
from combat.engine.traits import ATTRIBUTES
from combat.engine.turns.roster import FROM_THE_SHEET, fit_to_rules
from combat.fightfile.cast import COMBATANT_FIELDS, fill_in
from combat.fightfile.powers import catalog_record
from combat.fightfile.steps import NAMED, NOT_IN_FILES
from combat.fightfile.text import Json

SHEET_FIELDS = (*FROM_THE_SHEET, *PLACES, "carried", "traits", "willpower_rating")


@dataclass
class Records:
    # The definitions as a replay of the file will have them so far.
    written: Catalog
    # Every trait named so far, for the file to declare those that no sheet has.
    traits: set[str] = field(default_factory=set)

    def catalog(self, catalog: Catalog) -> Json:
        record, self.written = (
            catalog_record(catalog, self.written),
            Catalog.of(*self.written.definitions, *catalog.definitions),
        )
        self.traits.update(
            link.name
            for each in catalog.definitions
            for link in links.named_by(each)
            if link.kind == "trait" and link.name not in FIGURES
        )
        return record

    def item(self, item: Item) -> Json:
        self.traits.add(item.ability)
        record: Json = msgspec.to_builtins(item)
        return record

    def combatant(self, fighter: Fighter, others: Mapping[str, Fighter] | None = None) -> Json:
        """`others` are those among whom their horse is."""
        horse = (others or {}).get(fighter.horse)
        fighter = replace(
            fighter,
            horse=horse.name if horse else "",
            hidden=fighter.hidden and not fighter.vanished,
            conditions=[each for each in fighter.conditions if each.lasts != "always"],
        )
        self.traits.update(fighter.traits, fighter.specialties)
        fighter = replace(fighter, blood=min(fighter.blood, fighter.blood_pool))
        plain = Fighter("", "")
        usual = Fighter("", "", fighter.kind, generation=fighter.generation)
        fill_in(usual, {})
        usual = replace(usual, kind=plain.kind, generation=plain.generation, blood=fighter.blood_pool)
        usual.willpower_rating = fighter.willpower
        record = {
            name: msgspec.to_builtins(getattr(fighter, name))
            for name in COMBATANT_FIELDS
            if getattr(fighter, name) != getattr(usual, name)
        }
        if record.pop("conditions", None):
            burning = fighter.condition("burning")
            listed = {
                "conditions": fighter.built_in_conditions,
                "effects": [msgspec.to_builtins(each) for each in fighter.conditions if not each.is_built_in],
                "burning_since": burning and burning.since,
            }
            record |= {key: value for key, value in listed.items() if value}
        if "willpower_rating" in record:
            record["willpower"] = fighter.willpower
        traits = dict.fromkeys(ATTRIBUTES, 0) | fighter.traits
        record["traits"] = {name: dots for name, dots in traits.items() if dots != usual.dots(name)}
        return {key: value for key, value in record.items() if value != {}}

    def house_rules(self, sheet: RuleSheet, before: RuleSheet) -> Json:
        self.traits.update({*sheet.initiative_traits, sheet.dodge_ability} - {IN_HAND, "willpower"})
        return sheet.differences(before)

    def step(self, command: c.Command, fight: Fight) -> Json:
        written = msgspec.to_builtins(command)
        record: Json = {key: written[key] for key in ("do", *NAMED) if key in written} | written
        for key, value in list(record.items()):
            blank = value == "" and key in ("aim", "trait")
            if blank or key in NOT_IN_FILES or (key in NAMED and value not in fight.fighters):
                del record[key]
            elif key in ("traits", "trait", "against"):
                self.traits.update([value] if key == "trait" else value)
            else:
                record[key] = _by_name(key, value, fight)
        if isinstance(command, c.Edit | c.Join | c.TakeEdits) and command.items:
            record["items"] = [self.item(item) for item in command.items]
        if isinstance(command, c.Ready) and command.deed:
            record["deed"] = self.step(command.deed, fight)
        if isinstance(command, c.Join):
            record["fighters"] = [
                self.combatant(
                    _as_admitted(fight, fighter),
                    fight.fighters | {each.id: each for each in command.fighters},
                )
                for fighter in command.fighters
            ]
        if isinstance(command, c.Join | c.TakeEdits) and command.catalog is not None:
            record["catalog"] = self.catalog(command.catalog)
        return record | self._take_edits(command, fight) if isinstance(command, c.TakeEdits) else record

    def _take_edits(self, command: c.TakeEdits, fight: Fight) -> Json:
        names = {who: fighter.name for who, fighter in fight.fighters.items()}
        edits = []
        for edit in command.edits:
            self.traits.update(edit.traits)
            targets = [who for who in edit.targets if who in names]
            edits.append(
                msgspec.to_builtins(replace(edit, stamp="", targets=[names[who] for who in targets]))
            )
            names |= {who: edit.fields.get("name", names[who]) for who in targets}
        record = {
            "sheets": [self._sheet(sheet, fight) for sheet in command.sheets],
            "edits": edits,
            "house_rules": command.rule_sheet and self.house_rules(command.rule_sheet, fight.sheet),
        }
        return {key: value for key, value in record.items() if value}

    def _sheet(self, sheet: Fighter, fight: Fight) -> Json:
        kept = Fighter(**{key: getattr(sheet, key) for key in ("id", *SHEET_FIELDS)})
        record = self.combatant(replace(kept, blood=kept.blood_pool, willpower=kept.willpower_rating))
        was = fight.fighters.get(sheet.id, sheet).name
        return record if was == sheet.name else {"was": was} | record


def _as_admitted(fight: Fight, fighter: Fighter) -> Fighter:
    fitted = replace(fighter)
    fit_to_rules(fight, fitted)
    return replace(fighter, track=fitted.track) if len(fitted.track) < len(fighter.track) else fighter


def _by_name(key: str, value: Any, fight: Fight) -> Any:
    """A command's field, with names in place of ids."""
    fighters = fight.fighters
    if key in NAMED or (key == "horse" and value in fighters):
        return fighters[value].name
    if key in ("rolls", "trade"):
        return {fighters[who].name: part for who, part in value.items() if who in fighters}
    if key in ("who", "also", "targets"):
        return [fighters[who].name for who in value if who in fighters]
    return value

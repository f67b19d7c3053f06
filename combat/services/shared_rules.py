"""A campaign's rules and catalogs as a rules file, and taking such a file in. Nothing is ever deleted."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, TypeAlias

import msgspec
from django.core.exceptions import ValidationError

from campaign.importing.changes import first_fault
from campaign.models import NAME_LENGTH, Campaign
from combat.engine.catalog import descriptions, validation
from combat.engine.catalog.schema import ActionDefinition, Catalog, ConditionDefinition
from combat.engine.errors import Refused
from combat.engine.model import items
from combat.engine.model.presets import PRESETS
from combat.engine.traits import TRAITS
from combat.engine.words import quoted
from combat.fightfile.errors import Unreadable
from combat.rulebook import sheet, wording
from combat.rulebook.file import RulesFile
from combat.services import house_rules, sheets
from equipment.importing.items import ItemChange, save_items
from equipment.models import RECORD_FIELDS, Item, label
from equipment.services import powers
from equipment.services import wording as item_wording
from equipment.starter import earlier

Definition: TypeAlias = ActionDefinition | ConditionDefinition


@dataclass
class Section:
    """What one part of a file would change, as the preview shows it."""

    key: str
    heading: str
    lines: list[str]


@dataclass
class Plan:
    campaign: Campaign
    preset: str
    values: dict[str, Any]
    items: list[ItemChange]
    # Each definition of the catalog that is new or changed, and the one that it replaces.
    definitions: list[tuple[Definition, Definition | None]]

    @property
    def parts(self) -> list[Section]:
        """Only those that change something."""
        now = house_rules.values_of(self.campaign)
        rules = [
            str(change) for change in wording.differences(now, self.values) if change.key != "own_traits"
        ]
        if self.preset != self.campaign.rules:
            rules.insert(0, f"Preset: {PRESETS[self.campaign.rules].name} → {PRESETS[self.preset].name}")
        parts = [
            Section("rules", "Rules", rules),
            Section(
                "items", "Equipment", [_item_line(each) for each in self.items if each.verdict != "unchanged"]
            ),
            Section(
                "powers",
                "Powers, maneuvers and conditions",
                [_definition_line(new, old) for new, old in self.definitions],
            ),
        ]
        return [part for part in parts if part.lines]

    @property
    def new_traits(self) -> str:
        new = [trait for trait in self.values["own_traits"] if trait not in self.campaign.own_traits]
        return wording.value_words("own_traits", new) if new else ""

    @property
    def fingerprint(self) -> str:
        """Equal for two plans only if their previews say the same."""
        return hashlib.sha256(repr((self.parts, self.new_traits)).encode()).hexdigest()


def export(campaign: Campaign) -> RulesFile:
    gear = [sheets.item_of(item) for item in campaign.items.all()]
    values = house_rules.values_of(campaign)
    return RulesFile(campaign.name, campaign.rules, values, gear, powers.catalog_of(campaign.pk))


def new_rules(campaign: Campaign) -> RulesFile:
    """What a campaign from an earlier release lacks. A line that it has set since is left as it is."""
    values, usual = house_rules.values_of(campaign), sheet.values_of(campaign.rules)
    for key, pinned in earlier.pinned_lines(campaign.rules).items():
        if values[key] == pinned:
            values[key] = usual[key]
    guns = earlier.offered_guns(campaign.rules, [sheets.item_of(item) for item in campaign.items.all()])
    return RulesFile("", campaign.rules, values, guns, Catalog.of())


def offer_new_rules(campaign: Campaign, offered: bool) -> None:
    Campaign.objects.filter(pk=campaign.pk).update(new_rules_offered=offered)


def plan(campaign: Campaign, file: RulesFile) -> Plan:
    """Raises `Unreadable` for anything that the campaign could not store."""
    own_traits = list(dict.fromkeys([*campaign.own_traits, *file.values["own_traits"]]))
    if refusal := sheet.why_not_own_traits(own_traits):
        raise Unreadable("own_traits, with this campaign’s", refusal)
    written_rules = sheet.tidy_rules([*campaign.written_rules, *file.values["written_rules"]])
    if refusal := sheet.why_not_written_rules(written_rules):
        raise Unreadable("written_rules, with this campaign’s", refusal)
    stored = {item.name.lower(): item for item in campaign.items.all()}
    changes = [
        _item_change(item, stored.get(item.name.lower()))
        for item in _with_innate_replaced(file.items, stored)
    ]
    definitions = _definition_changes(powers.catalog_of(campaign.pk), file.catalog, own_traits)
    values = file.values | {"own_traits": own_traits, "written_rules": written_rules}
    return Plan(campaign, file.preset, values, changes, definitions)


def take(plan: Plan, parts: Collection[str], user_id: int, made_by: str) -> None:
    """Make the plan on a `house_rules.locked` campaign. Own traits always come: any part may name them."""
    campaign = plan.campaign
    if "rules" in parts:
        house_rules.save(campaign, plan.values, made_by, plan.preset)
    else:
        house_rules.save(
            campaign, house_rules.values_of(campaign) | {"own_traits": plan.values["own_traits"]}, made_by
        )
    if "items" in parts:
        save_items(plan.items, campaign, user_id)
    if "powers" in parts and plan.definitions:
        campaign.refresh_from_db()
        powers.save_definitions(campaign, *(new for new, _ in plan.definitions))


def _with_innate_replaced(given: list[items.Item], stored: dict[str, Item]) -> list[items.Item]:
    """A file's own bite or fists take the place of the campaign's, which stays as a plain item."""
    named, innate = {item.name.lower() for item in given}, {item.innate for item in given if item.innate}
    former = [item for name, item in stored.items() if item.innate in innate and name not in named]
    return [*given, *(msgspec.structs.replace(sheets.item_of(item), innate="") for item in former)]


def _item_change(new: items.Item, old: Item | None) -> ItemChange:
    record = {name: value for name, value in msgspec.structs.asdict(new).items() if name in RECORD_FIELDS}
    item = Item(**record)
    if old:
        item.pk, item.name = old.pk, old.name
    lines = item_wording.differences(old.record(), item.record()) if old else item_wording.summary(item)
    try:
        item.full_clean(exclude=["campaign"], validate_unique=False, validate_constraints=False)
    except ValidationError as error:
        field, cause = first_fault(error)
        raise Unreadable(f"item {quoted(new.name)}", f"{label(field)}: {cause}" if field else cause) from None
    return ItemChange(item.name, not old, lines, [], item)


def _item_line(change: ItemChange) -> str:
    return f"{change.name} ({change.verdict}): {', '.join(change.lines)}"


def _definition_changes(
    now: Catalog, given: Catalog, own_traits: list[str]
) -> list[tuple[Definition, Definition | None]]:
    stored, taken = (
        {(type(definition), definition.name.lower()): definition for definition in each.definitions}
        for each in (now, given)
    )
    try:
        if long := next((each.name for each in given.definitions if len(each.name) > NAME_LENGTH), None):
            raise Refused(f"{long}: A name has at most {NAME_LENGTH} characters.")
        validation.check(Catalog.of(*(stored | taken).values()), [*TRAITS, *own_traits])
    except Refused as refusal:
        raise Unreadable("", str(refusal)) from None
    return [
        (definition, stored.get(key)) for key, definition in taken.items() if definition != stored.get(key)
    ]


def _definition_line(new: Definition, old: Definition | None) -> str:
    now = descriptions.sentence(new)
    if old is None:
        return f"{new.name} (added): {now}"
    was = descriptions.sentence(old)
    return f"{new.name} (changed): " + ("its wording." if was == now else f"{now} It was: {was}")

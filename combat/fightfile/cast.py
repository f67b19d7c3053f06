"""The names that a file can use, as it goes along: combatants, equipment and traits."""

from collections import Counter
from dataclasses import dataclass, field
from typing import get_args

from msgspec.structs import replace

from combat.engine.actions import summoning
from combat.engine.basics import MOST_FIGHTERS, Condition
from combat.engine.catalog import links
from combat.engine.catalog.schema import Catalog, Summon, Weapon
from combat.engine.catalog.starter import STARTER
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.model.items import BARE_HANDS, PLACES, Item
from combat.engine.model.presets import GLORIA_MUNDI
from combat.engine.model.rule_sheet import LINES, BadLine, RuleSheet
from combat.engine.traits import TRAITS, limits, with_defaults
from combat.engine.turns import roster
from combat.engine.words import match, quoted
from combat.fightfile.errors import Unreadable
from combat.fightfile.powers import read_catalog
from combat.fightfile.shapes import build, keyed, needed, one_of, rows
from combat.fightfile.text import Json

# The rest of a fighter is the engine's own bookkeeping.
BOOKKEEPING = (
    "owner", "last_action", "last_weapon", "last_range", "last_position", "last_fire", "preparing", "tallies",
    "moments", "fired", "armor_wear", "lasting", "extra_boxes", "vanished", "seen_by", "shambles",
)  # fmt: skip
COMBATANT_FIELDS = tuple(
    name
    for name in Fighter.__struct_fields__
    if name
    not in (
        "id",
        "stamp",
        "turn",
        "gone",
        "fell",
        "last_target",
        "intent",
        "usual_track",
        *BOOKKEEPING,
        "stuck",
        "former_weapon",
    )
)
# A file lists the built-in conditions apart from the others, its `effects`.
FILE_FIELDS = (*COMBATANT_FIELDS, "effects", "burning_since")
CONDITIONS = get_args(Condition)


@dataclass
class Cast:
    items: dict[str, Item] = field(default_factory=dict)
    traits: set[str] = field(default_factory=lambda: set(TRAITS))
    # By the name that each now goes by.
    ids: dict[str, str] = field(default_factory=dict)
    rules: RuleSheet = GLORIA_MUNDI.sheet
    catalog: Catalog = STARTER
    # How many of each summoned sort have a name that steps can use.
    summoned: Counter[str] = field(default_factory=Counter)

    def change_catalog(self, value: object, place: str) -> Catalog:
        self.catalog = read_catalog(value, self.catalog, self.traits, place)
        return self.catalog

    def definition(self, name: object, place: str) -> str:
        found = one_of(name, self.catalog.actions, "power or maneuver", place)
        for summons in (each for each in self.catalog.actions[found].effects if isinstance(each, Summon)):
            named = self.summoned[summons.name]
            self.summoned[summons.name] += summoning.MOST_AT_ONCE
            for number in range(named + 1, self.summoned[summons.name] + 1):
                self.ids.setdefault(f"{summons.name} {number}", summoning.id_for(f"{summons.name} {number}"))
        return found

    def laid(self, value: object, place: str) -> ActiveCondition:
        """A condition of the catalog: its name, or that with a figure and a time."""
        found = effect({"name": value} if isinstance(value, str) else value, place)
        name = one_of(found.name, self.catalog.conditions, "condition", place)
        return replace(found, name=name, rule=self.catalog.conditions[name])

    def _effect(self, value: object, place: str) -> ActiveCondition:
        """An object is the Storyteller's own condition, unless it gives a catalog condition its figure."""
        if isinstance(value, str):
            return self.laid(value, place)
        own = effect(value, place)
        rule = self.catalog.conditions.get(own.name)
        return replace(own, rule=rule) if rule and rule.uses_figure and not own.rule else own

    def change_rules(self, value: object, place: str) -> RuleSheet:
        try:
            self.rules = self.rules.changed(keyed(value, LINES, "house rule", place), self.traits)
        except BadLine as refusal:
            raise Unreadable(place, str(refusal)) from None
        return self.rules

    def rename(self, who: str, name: object) -> None:
        if isinstance(name, str) and name.strip() and name.strip() not in self.ids:
            self.ids = {name.strip() if each == who else old: each for old, each in self.ids.items()}

    def rename_items(self, value: object, place: str) -> Json:
        names = keyed(value, self.items, "item", place)
        if not all(isinstance(name, str) for name in names.values()):
            raise Unreadable(place, "an item's new name must be text.")
        self.items = {names.get(name, name): item for name, item in self.items.items()}
        return names

    def who(self, name: object, place: str) -> str:
        return self.ids[one_of(name, self.ids, "combatant", place)]

    def by_id(self, value: object, place: str) -> Json:
        return {self.ids[name]: part for name, part in keyed(value, self.ids, "combatant", place).items()}

    def item(self, name: object, what: str, place: str) -> str:
        granted = (
            [part.name for part in links.walk(tuple(self.catalog.definitions)) if isinstance(part, Weapon)]
            if what == "weapon" and name not in [*self.items]
            else []
        )
        known = [*self.items, BARE_HANDS.name, *granted] if what == "weapon" else [*self.items]
        if isinstance(name, str) and (found := match(name, known)):
            return found
        fitting = [each for each, item in self.items.items() if what not in PLACES or item.fits(what)]
        return one_of(name, fitting, what, place)

    def rolled_trait(self, name: object, place: str) -> str:
        return one_of(name, self.traits | {"willpower"}, "trait", place)

    def stock(self, value: object, place: str) -> list[Item]:
        new = []
        for number, row in enumerate(rows(value, f"{place}items"), 1):
            at = f"{place}item {number}"
            fields = keyed(row, Item.__struct_fields__, "field", at)
            if "ability" in fields:
                fields["ability"] = one_of(fields["ability"], self.traits, "trait", at)
            item = build(Item, fields, at)
            self.items[item.name] = item
            new.append(item)
        return new

    def enlist(self, value: object, place: str) -> list[Fighter]:
        given = rows(value, f"{place}combatants")
        fighters: dict[str, Fighter] = {}
        if len(given) > MOST_FIGHTERS:
            raise Unreadable(
                place + "combatants", f"a fight holds at most {MOST_FIGHTERS}, not {len(given)}."
            )
        for number, row in enumerate(given, 1):
            at = f"{place}combatant {number}"
            fighter = self.combatant(keyed(row, FILE_FIELDS, "field", at), at)
            if fighter.name in fighters:
                raise Unreadable(at, f"two combatants are called {quoted(fighter.name)}.")
            fighter.id = self.ids.setdefault(fighter.name, f"c{len(self.ids) + 1}")
            fighters[fighter.name] = fighter
        for fighter in fighters.values():
            if fighter.horse:
                fighter.horse = self.who(fighter.horse, f"{place}combatants ({fighter.name}), horse")
                fighter.conditions += [] if fighter.has("mounted") else [ActiveCondition("mounted")]
        return list(fighters.values())

    def sheet(self, value: object, place: str) -> Fighter:
        """An edited sheet. `was` gives the old name of someone whom it renames."""
        fields = keyed(value, (*FILE_FIELDS, "was"), "field", place)
        was = fields.pop("was", None)
        sheet = self.combatant(fields, place)
        old = one_of(sheet.name if was is None else was, self.ids, "combatant", place)
        sheet.id = self.ids[old]
        if sheet.name not in self.ids:
            self.ids[sheet.name] = self.ids.pop(old)
        return sheet

    def combatant(self, fields: Json, place: str) -> Fighter:
        name = needed(fields, "name", place)
        if isinstance(name, str):
            if not name.strip():
                raise Unreadable(place, "the name is empty.")
            place = f"{place} ({name[:70]})"
        for key in ("traits", "specialties"):
            fields[key] = keyed(fields.get(key, {}), self.traits, "trait", place)
        for key in PLACES:
            fields[key] = self._equipped(fields.get(key, ""), key, place)
        fields["carried"] = [
            self.item(each, "item", place) for each in rows(fields.get("carried", []), place)
        ]
        effects = [self._effect(each, place) for each in rows(fields.pop("effects", []), place)]
        if isinstance(track := fields.get("track"), str):
            fields["track"] = track.strip().upper()
        conditions = {
            one_of(each, (*CONDITIONS, "owes_action", "incapacitated"), "condition", place)
            for each in rows(fields.get("conditions", []), place)
        }
        since = build(ActiveCondition, {"name": "", "since": fields.pop("burning_since", 0)}, place).since
        fields = {key: value for key, value in fields.items() if value is not None}
        fighter = build(Fighter, fields | {"id": "", "conditions": []}, place)
        fighter.conditions = [
            ActiveCondition(name, since=since if name == "burning" else 0)
            for name in sorted(conditions & {*CONDITIONS})
        ] + effects
        fighter.owes_action |= "owes_action" in conditions
        fighter.usual_track = self.rules.health_track
        if len(fighter.track) > (boxes := roster.boxes_of(fighter, self.catalog)):
            raise Unreadable(
                place, f'"track" has {len(fighter.track)} levels, but there are only {boxes} boxes.'
            )
        if "incapacitated" in conditions:
            fighter.track = fighter.track.ljust(boxes, "L")
        fill_in(fighter, fields)
        if fighter.blood > fighter.blood_pool > 0:
            pool = fighter.blood_pool
            raise Unreadable(
                place, f'"blood" is {fighter.blood}, but the pool holds {pool}. Set "blood_pool".'
            )
        return fighter

    def _equipped(self, name: object, what: str, place: str) -> str | None:
        if name == "":
            return None
        found = self.item(name, what, place)
        if found not in self.items or not self.items[found].fits(what):
            raise Unreadable(place, f"{quoted(found)} cannot serve as {what}.")
        return found


def effect(value: object, place: str) -> ActiveCondition:
    return build(
        ActiveCondition, keyed(value, ActiveCondition.__struct_encode_fields__, "field", place), place
    )


def fill_in(fighter: Fighter, given: Json) -> None:
    """The defaults that depend on other fields."""
    fighter.traits = with_defaults(fighter.traits)
    usual = limits(fighter.kind, fighter.generation)
    fighter.blood_pool = given.get("blood_pool", usual.pool)
    fighter.blood_per_round = given.get("blood_per_round", usual.per_round)
    fighter.trait_maximum = given.get("trait_maximum", usual.trait_maximum)
    fighter.blood = given.get("blood", fighter.blood_pool)
    fighter.willpower = given.get("willpower", fighter.willpower_rating)
    fighter.willpower_rating = given.get("willpower_rating", fighter.willpower)

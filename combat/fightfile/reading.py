"""A whole file, checked before any of it is played."""

import itertools
from dataclasses import dataclass
from typing import NoReturn

import msgspec

from combat.engine.apply import start
from combat.engine.catalog.schema import Catalog
from combat.engine.catalog.starter import starter_for
from combat.engine.errors import Refused
from combat.engine.model.fight import Fight
from combat.engine.model.items import Item
from combat.engine.model.play import Environment
from combat.engine.model.presets import OPTION_TEXT, PRESETS, make_sheet
from combat.engine.words import quoted
from combat.fightfile import text
from combat.fightfile.cast import Cast
from combat.fightfile.errors import Unreadable
from combat.fightfile.shapes import flag, keyed, needed, one_of, rows
from combat.fightfile.steps import Step, read_step
from equipment.starter import starter_table

FORMAT = 1
# Files of earlier releases say which `rulings` they were played by. All now play by the latest.
RULINGS = (1, 2)
SWITCHES = ("informal", "hold", "private", "real_dice")
FIELDS = (
    "format", "title", "rules", "options", "house_rules", "rulings", *SWITCHES,
    "other_traits", "starter_items", "items", "starter_catalog", "catalog", "combatants", "steps",
)  # fmt: skip
TOP = "top level"


@dataclass
class FightFile:
    title: str
    first: Fight
    steps: list[Step]


def read(data: bytes) -> FightFile:
    return parse(text.loads(data))


def parse(value: object) -> FightFile:
    version = value.get("format") if isinstance(value, dict) else None
    if version not in (None, FORMAT) or version is True:
        raise Unreadable(
            TOP, f'"format" is {quoted(version)}, and this release reads only the number {FORMAT}.'
        )
    fields = keyed(value, FIELDS, "field", TOP)
    rules = one_of(needed(fields, "rules", TOP), PRESETS, "rule set", TOP)
    if not isinstance(title := fields.get("title", ""), str):
        raise Unreadable(TOP, f'"title" must be text, not {quoted(title)}.')
    options = keyed(fields.get("options", {}), OPTION_TEXT, "option", "options")

    items = starter_items(rules) if flag(fields, "starter_items", TOP, default=True) else {}
    cast = Cast(items, catalog=starter_for(rules))
    for trait in rows(fields.get("other_traits", []), "other_traits"):
        if not isinstance(trait, str):
            raise Unreadable("other_traits", f"a trait's name must be text, not {quoted(trait)}.")
        cast.traits.add(trait)
    try:
        cast.rules = make_sheet(rules, options)
    except Refused as refusal:
        raise Unreadable("options", str(refusal)) from None
    sheet = cast.change_rules(fields.get("house_rules", {}), "house_rules")
    cast.stock(fields.get("items", []), "")
    if not flag(fields, "starter_catalog", TOP, default=True):
        cast.catalog = Catalog()
    catalog = cast.change_catalog(fields.get("catalog", {}), "catalog")
    fighters = cast.enlist(needed(fields, "combatants", TOP), "")
    informal, hold, private, real_dice = (flag(fields, name, TOP) for name in SWITCHES)
    try:
        first = start(
            rules,
            fighters,
            cast.items.values(),
            informal=informal,
            env=diceless("s"),
            house_rules=sheet,
            catalog=catalog,
        )
    except Refused as refusal:
        raise Unreadable("combatants", str(refusal)) from None
    first.hold, first.private, first.real_dice = hold, private, real_dice
    if type(rulings := fields.get("rulings", 1)) is not int or rulings not in RULINGS:
        raise Unreadable(TOP, f'"rulings" is a whole number from 1 to 2, not {quoted(rulings)}.')

    steps = rows(needed(fields, "steps", TOP), "steps")
    return FightFile(title, first, [read_step(step, cast, f"step {at}") for at, step in enumerate(steps, 1)])


def starter_items(rules: str) -> dict[str, Item]:
    return {item.name: item for item in msgspec.convert(starter_table(rules), list[Item])}


def diceless(prefix: str) -> Environment:
    """A table that rolls nothing itself."""

    def no_die() -> NoReturn:
        raise Refused("The dice are missing.")

    ids = itertools.count(1)
    return Environment(no_die, lambda: f"{prefix}{next(ids)}", lambda: 0.0)

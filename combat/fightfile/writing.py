"""A played fight as a fight file, with each answer folded into the step that asked for it."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from combat.engine.actions import prompts
from combat.engine.apply import apply
from combat.engine.catalog.starter import starter_for
from combat.engine.errors import Refused
from combat.engine.model import commands as c
from combat.engine.model.fight import Fight, Prompt
from combat.engine.model.items import Item
from combat.engine.model.presets import make_sheet
from combat.engine.traits import TRAITS
from combat.fightfile.playing import blocks
from combat.fightfile.reading import FORMAT, SWITCHES, diceless, starter_items
from combat.fightfile.records import Records
from combat.fightfile.report import standing
from combat.fightfile.steps import ROLL_FIELDS, ROLLS, roll_key, rolls_by_name_and_kind
from combat.fightfile.text import Json

DIFFERS = "The rules have changed since this fight was played: it no longer replays to its last `expect`."


def export(title: str, first: Fight, commands: Iterable[c.Command], last: Fight) -> dict[str, Any]:
    """The file of a fight that began as `first` and came to `last` by these recorded commands."""
    played = _condensed(first, commands)
    writer = _Writer(first)
    records = writer.records
    items = _items(first, played, records)
    catalog = records.catalog(first.catalog)
    combatants = [
        records.combatant(replace(fighter, celerity_paid=fighter.turn.celerity), first.fighters)
        for fighter in first.fighters.values()
    ]
    for command in played:
        writer.add(command)
    writer.close_step()
    if writer.steps:
        writer.steps[-1]["expect"] = standing(last)
    house_rules = records.house_rules(first.sheet, make_sheet(first.rules))
    optional = {
        "note": "" if standing(writer.fight) == standing(last) else DIFFERS,
        "house_rules": house_rules,
        "catalog": catalog,
        **{name: getattr(first, name) for name in SWITCHES},
        "other_traits": sorted(records.traits.difference(TRAITS)),
    }
    return {
        "format": FORMAT,
        "title": title,
        "rules": first.rules,
        **{key: value for key, value in optional.items() if value},
        **({} if first.catalog else {"starter_catalog": False}),
        **items,
        "combatants": combatants,
        "steps": writer.steps,
    }


class _Writer:
    """Plays the commands again, to learn which step asked each question."""

    def __init__(self, first: Fight) -> None:
        self.fight, self.table = first, diceless("export")
        self.records = Records(starter_for(first.rules) if first.catalog else first.catalog)
        self.steps: list[Json] = []
        # The last step's command, and the fight before it.
        self.opening: c.Command | None = None
        self.before = first

    def add(self, command: c.Command) -> None:
        command = self._as_initiative(command)
        if not (self._fold_initiative(command) or self._fold_answer(command) or self._fold_publish(command)):
            self.close_step()
            self.steps.append(self.records.step(command, self.fight))
            self.opening, self.before = command, self.fight
        # What a later release refuses is still written down, and the replay then says why.
        with suppress(Refused):
            self.fight = apply(self.fight, command, self.table).fight

    def close_step(self) -> None:
        if self.opening is None:
            return
        step = self.steps[-1]
        if isinstance(self.opening, c.RollInitiative):
            unfinished = any(prompt.kind == "initiative" for prompt in self.fight.prompts)
        else:
            unfinished = any(map(blocks, self._asked()))
        if unfinished and not isinstance(self.opening, c.AtPrompt):
            step["open"] = True
        elif step.get("defense") == "none":
            del step["defense"]
        if "rolls" in step:
            step["rolls"] = step.pop("rolls")

    def _asked(self) -> list[Prompt]:
        earlier = {prompt.id for prompt in self.before.prompts}
        return [prompt for prompt in self.fight.prompts if prompt.id not in earlier]

    def _as_initiative(self, command: c.Command) -> c.Command:
        if not isinstance(command, c.Answer) or command.roll != "initiative" or command.dice is None:
            return command
        if command.peek or command.willpower or command.specialty:
            return command
        return c.RollInitiative(rolls={command.by: command.dice}, force=command.force)

    def _fold_initiative(self, command: c.Command) -> bool:
        if not (isinstance(command, c.RollInitiative) and isinstance(self.opening, c.RollInitiative)):
            return False
        # Once there is an order, it matters who is placed in it first.
        if command.trade or command.force or self.fight.order or self.before.order:
            return False
        self.steps[-1].setdefault("rolls", {}).update(self.records.step(command, self.fight).get("rolls", {}))
        return True

    def _fold_answer(self, command: c.Command) -> bool:
        opening = self.opening
        if not isinstance(command, c.Answer) or command.peek or opening is None:
            return False
        try:
            prompt = prompts.find(self.fight, command)
        except Refused:
            return False
        step, key = self.steps[-1], roll_key(self.fight, opening, prompt)
        alike = [other for other in self._asked() if roll_key(self.fight, opening, other) == key]
        if alike != [prompt] or not blocks(prompt) or isinstance(opening, c.RollInitiative):
            return False
        if prompt.kind == "defend":
            if (
                foldable := isinstance(opening, c.Attack | c.Use)
                and not command.force
                and not (isinstance(opening, c.Attack) and opening.targets)
                and command.dice is None
            ):
                step["defense"] = command.choice
            return foldable
        owner, kind = key
        if command.dice is None or (owner and kind not in _BY_NAME.get(type(opening), ())):
            return False
        name = self.fight.fighters[owner or prompt.who].name
        rolls = step.setdefault("rolls", {})
        if rolls_by_name_and_kind(opening):
            rolls = rolls.setdefault(name, {})
        place = name if isinstance(opening, c.CallRoll) else kind
        if place in rolls:
            return False
        roll = {field: value for field in ROLL_FIELDS[1:] if (value := getattr(command, field))}
        rolls[place] = {"dice": command.dice} | roll if roll else command.dice
        return True

    def _fold_publish(self, command: c.Command) -> bool:
        if not (isinstance(command, c.Publish) and isinstance(self.opening, c.StopRound)):
            return False
        if any(map(blocks, self._asked())):
            return False
        self.close_step()
        self.steps[-1] |= self.records.step(command, self.fight) | {"do": "end_round"}
        self.opening = None
        return True


# The rolls that a step lists by name.
_BY_NAME: dict[type, tuple[str, ...]] = {
    c.StopRound: ROLLS,
    c.CallRoll: ("feat",),
    c.Hazard: ("damage", "soak"),
    c.Use: ROLLS,
    c.Attack: ROLLS,
}


def _condensed(first: Fight, commands: Iterable[c.Command]) -> list[c.Command]:
    """Without prompt ids, readied intentions, dismissals, recaps, and a kept private roll's second look."""
    kept: list[c.Command] = []
    sheet = first.sheet
    for command in commands:
        if isinstance(command, c.TakeEdits) and command.rule_sheet:
            sheet = command.rule_sheet
        # A declaration is part of the play.
        is_private = isinstance(command, c.Ready) and sheet.declaration == "on_turn"
        if is_private or isinstance(command, c.Dismiss | c.PlayOn):
            continue
        if isinstance(command, c.Use):
            command = replace(command, offered=False)
        if isinstance(command, c.AtPrompt):
            command = replace(command, prompt="")
        if isinstance(command, c.Answer) and command.dice is None and not command.peek and kept:
            peek = kept[-1]
            same = isinstance(peek, c.Answer) and peek.peek and _address(peek) == _address(command)
            if same:
                command = replace(kept.pop(), peek=False)
        kept.append(command)
    return kept


def _address(answer: c.Answer) -> tuple[str, str, int]:
    return answer.by, answer.roll, answer.nth


def _items(first: Fight, commands: list[c.Command], records: Records) -> Json:
    """What differs from the starter table; or the whole table, where the starter's would get in the way."""

    def innate(items: dict[str, Item]) -> list[Item]:
        return [item for item in items.values() if item.innate == "everyone"]

    starter = starter_items(first.rules)
    later = [
        item for each in commands if isinstance(each, c.Edit | c.Join | c.TakeEdits) for item in each.items
    ]
    shadowed = any(item.name not in first.items and starter.get(item.name, item) != item for item in later)
    # The first innate weapon is the default one, so with several the table's order counts.
    reordered = any(item.innate == "everyone" and item not in innate(starter) for item in later)
    # A new name may be that of a starter item which the fight never had.
    renames = any(isinstance(each, c.TakeEdits) and each.renamed for each in commands)
    if shadowed or reordered or renames or innate(starter | first.items) != innate(first.items):
        return {"starter_items": False, "items": [records.item(item) for item in first.items.values()]}
    own = [records.item(item) for name, item in first.items.items() if starter.get(name) != item]
    return {"items": own} if own else {}

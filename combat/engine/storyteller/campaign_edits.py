"""Edits brought in from outside the fight: to items, to sheets and to the rules."""

import msgspec
from msgspec.structs import replace

from combat.engine.actions import gear
from combat.engine.catalog import links
from combat.engine.catalog.schema import Catalog
from combat.engine.errors import Refused
from combat.engine.model import items
from combat.engine.model.changes import Gain, Lose, LoseItem
from combat.engine.model.commands import Attack, PickUp, SheetEdit, TakeEdits, Use
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.model.items import PLACES
from combat.engine.model.play import Play
from combat.engine.model.rule_sheet import RuleSheet
from combat.engine.turns import durations, roster
from combat.engine.visibility import held
from combat.engine.words import listed

EDITABLE = (
    *roster.FROM_THE_SHEET, "willpower_rating", "group", "plural", "shown_name", "passes_as_mortal", "dodges",
)  # fmt: skip


def take(play: Play, command: TakeEdits) -> None:
    fight = play.fight
    if command.renamed:
        _take_names(play, command.renamed)
    for item in command.items:
        old = fight.items.get(item.name)
        fight.set_up(items=fight.items | {item.name: item})
        if old and (changes := items.changes(old, item)):
            play.note("refit", f"{item.name} changed, {changes}.")
    for sheet in command.sheets:
        _take_sheet(play, sheet)
    for edit in command.edits:
        _take_edit(play, edit)
    if command.rule_sheet:
        _take_rules(play, command.rule_sheet, command.rule_words)
    if command.catalog is not None:
        _take_catalog(play, command.catalog)
    for fighter in fight.fighters.values():
        _stow_unfit(play, fighter)
        roster.check_gear(fight, fighter)
        roster.fit_to_rules(fight, fighter)
        fighter.blood = min(fighter.blood, fighter.blood_pool)


def _take_names(play: Play, renames: dict[str, str]) -> None:
    fight = play.fight
    after = [renames.get(name, name) for name in fight.items]
    for place, (old, new) in enumerate(renames.items()):
        fight.item(old)
        if after.count(new) > 1:
            raise Refused(f"The fight already has an item called “{new}”.")
        # One entry has them all, since two items may swap names.
        play.note("refit", f"{old} is now called {new}.", renamed={} if place else renames)
    _rename_items(fight, renames)


def _rename_items(fight: Fight, names: dict[str, str]) -> None:
    """Wherever the fight names them."""

    def now(name: str) -> str:
        return names.get(name, name)

    fight.set_up(items={now(name): replace(item, name=now(name)) for name, item in fight.items.items()})
    fight.waiting = [
        replace(each, item=now(each.item)) if isinstance(each, LoseItem) else each for each in fight.waiting
    ]
    held.rename_items(fight, names)
    fight.ground = [replace(lying, item=now(lying.item)) for lying in fight.ground]
    for fighter in fight.fighters.values():
        for place in (*PLACES, "former_weapon", "last_weapon"):
            setattr(fighter, place, now(getattr(fighter, place)))
        fighter.fired = {now(name): rounds for name, rounds in fighter.fired.items()}
        fighter.armor_wear = {now(name): points for name, points in fighter.armor_wear.items()}
        for several in (fighter.carried, fighter.stuck):
            several[:] = map(now, several)
    for readied in fight.readied.values():
        if isinstance(readied, Attack | Use) and readied.weapon:
            readied.weapon = now(readied.weapon)
        elif isinstance(readied, PickUp):
            readied.item = now(readied.item)
    if action := fight.action:
        action.weapon = replace(action.weapon, name=now(action.weapon.name))


def _take_sheet(play: Play, sheet: Fighter) -> None:
    fighter = play.fight.fighter(sheet.id)
    roster.check_name(play.fight, fighter, sheet.name)
    for name in (*roster.FROM_THE_SHEET, *PLACES, "carried"):
        setattr(fighter, name, getattr(sheet, name))
    fighter.traits = sheet.traits | {
        name: dots for name, dots in fighter.traits.items() if name in fighter.changed_traits
    }
    if "willpower" not in fighter.changed_traits:
        fighter.willpower_rating = sheet.willpower_rating
    play.note("refit", f"{fighter.name} takes the traits and gear of the edited sheet.")


def _take_edit(play: Play, edit: SheetEdit) -> None:
    if unknown := [name for name in edit.fields if name not in EDITABLE]:
        raise Refused(f"A sheet has no field called “{unknown[0]}”.")
    try:
        checked = msgspec.convert({"id": "", "name": ""} | edit.fields, Fighter)
    except msgspec.ValidationError as error:
        raise Refused(f"That is out of bounds: {error}.") from None
    for fighter in map(play.fight.fighter, edit.targets):
        if "name" in edit.fields:
            roster.check_name(play.fight, fighter, checked.name)
        for name in edit.fields:
            setattr(fighter, name, getattr(checked, name))
        if "willpower_rating" in edit.fields:
            fighter.willpower = min(fighter.willpower, fighter.willpower_rating)
        fighter.traits |= edit.traits
        fighter.stamp = edit.stamp or fighter.stamp
        _edit_gear(fighter, edit)
    if edit.said:
        play.note("refit", edit.said)


def _edit_gear(fighter: Fighter, edit: SheetEdit) -> None:
    """What the fight has taken from them, by a drop or a throw, stays taken."""
    for name in edit.lose:
        if name in fighter.carried:
            fighter.carried.remove(name)
        elif name == fighter.armor:
            fighter.armor = None
        else:
            gear.lose(fighter, name)
    fighter.carried += edit.gain
    for place, wanted in edit.wear.items():
        if wanted is None or wanted in (*fighter.carried, *(getattr(fighter, other) for other in PLACES)):
            gear.put(fighter, place, wanted)


def _take_rules(play: Play, new: RuleSheet, words: list[str]) -> None:
    """They count from now on: what has been rolled or paid for stands."""
    fight, old = play.fight, play.fight.sheet
    if not (lines := new.changes_from(old)):
        raise Refused("The fight already plays by these rules.")
    if fight.action:
        raise Refused("An action is under way. Finish or cancel it before the rules change.")
    fight.set_up(sheet=new)
    for prompt in fight.prompts:
        if prompt.kind == "initiative" and "initiative_roll" in lines:
            prompt.draft = prompt.set_dice = prompt.set_difficulty = None
    text = (
        f"The rules change. {'. '.join(words)}."
        if words
        else f"The rules change: {'; '.join(lines.values())}."
    )
    play.note("rules", text, text)


def _take_catalog(play: Play, new: Catalog) -> None:
    """An action under way ends as it began. Conditions take on their new meaning, and their new name."""
    fight = play.fight
    play.note("refit", " ".join(links.differences(fight.catalog, new)) or "The powers are as they were.")
    names = links.renamed_conditions(fight.catalog, new)
    fight.set_up(catalog=new)

    def renewed(condition: ActiveCondition) -> ActiveCondition:
        rule = condition.rule and new.conditions.get(names.get(condition.name, condition.name))
        weapon = durations.natural_weapon(fight, rule.weapon) if rule and rule.weapon else None
        return replace(condition, name=rule.name, rule=rule, weapon=weapon) if rule else condition

    for fighter in fight.fighters.values():
        fighter.conditions = [renewed(each) for each in fighter.conditions]
    for seen in fight.last_seen.values():
        seen.ended = [renewed(each) for each in seen.ended]
    for place, change in enumerate(fight.waiting):
        if isinstance(change, Gain):
            fight.waiting[place] = replace(change, condition=renewed(change.condition))
        elif isinstance(change, Lose):
            fight.waiting[place] = replace(change, name=names.get(change.name, change.name))


def _stow_unfit(play: Play, fighter: Fighter) -> None:
    """An edit may have made a weapon into something else."""
    unfit = [
        place
        for place in PLACES
        if (item := play.fight.item(getattr(fighter, place))) and not item.fits(place)
    ]
    for place in unfit:
        fighter.carried.append(getattr(fighter, place))
        setattr(fighter, place, None)
    if unfit:
        play.note("refit", f"{fighter.name} stows what no longer serves as {listed(unfit)}.")

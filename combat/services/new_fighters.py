"""From a roster's lines to fighters: copies of templates, their names, horses and gear. Nothing is stored."""

import itertools
import secrets
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from campaign.models import Character
from combat.engine.basics import MOST_FIGHTERS, Side
from combat.engine.errors import Refused
from combat.engine.model.commands import Join
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.models import Entrant
from combat.services import sheets
from combat.services.copies import Copies


@dataclass
class NewFighters:
    """Those who join together."""

    join: Join = field(default_factory=lambda: Join(fighters=[]))
    # Each character's fighter. Templates have none.
    parts: dict[int, str] = field(default_factory=dict)
    copies: Copies = field(default_factory=Copies)


class NewFighter(NamedTuple):
    character: Character
    fighter: Fighter


def new_fighter_id() -> str:
    """Random, so that a gap in the ids cannot tell of a hidden fighter."""
    return f"f{secrets.token_hex(4)}"


def sheet_ids(entrants: Iterable[Entrant]) -> list[int]:
    return [pk for entrant in entrants for pk in (entrant.character_id, entrant.horse_id) if pk]


def from_roster(
    entrants: Sequence[Entrant],
    characters: Mapping[int, Character],
    already: Iterable[Fighter] = (),
    item_names: Mapping[str, str] | None = None,
) -> NewFighters:
    """`item_names` gives the fight's name for each item that the table now calls something else."""
    if not entrants:
        raise Refused("Choose at least one fighter.")
    entering, item_names = NewFighters(), item_names or {}
    values = {
        pk: sheets.with_gear_renamed(sheets.values_of(character), item_names)
        for pk, character in characters.items()
    }
    made = _fighters_for(entrants, characters, values)
    _name_copies(made, list(already))
    for character, fighter in made:
        entering.join.fighters.append(fighter)
        entering.copies.sheets[fighter.stamp] = (character.pk, values[character.pk])
        if character.role != Character.Role.TEMPLATE:
            entering.parts[character.pk] = fighter.id
    for gear in (gear for character in characters.values() for gear in character.gear.all()):
        name = item_names.get(gear.item.name, gear.item.name)
        if name not in entering.copies.items:
            entering.copies.items[name] = gear.item_id
            entering.join.items.append(replace(sheets.item_of(gear.item), name=name))
    return entering


def _fighters_for(
    entrants: Sequence[Entrant], characters: Mapping[int, Character], values: Mapping[int, sheets.Values]
) -> list[NewFighter]:
    made: list[NewFighter] = []

    def add(character: Character, entrant: Entrant) -> Fighter:
        if len(made) == MOST_FIGHTERS:
            raise Refused(f"A fight holds at most {MOST_FIGHTERS} fighters.")
        fighter = sheets.fighter_of(character, new_fighter_id(), values[character.pk])
        fighter.side = msgspec.convert(entrant.side, Side)
        fighter.hidden = entrant.hidden and not fighter.player
        made.append(NewFighter(character, fighter))
        return fighter

    ridden = _named_horses(entrants, characters)
    for entrant in entrants:
        character, horse = characters[entrant.character_id], characters.get(entrant.horse_id or 0)
        if character.pk in ridden:
            continue  # It comes in with its rider.
        for _ in range(entrant.count if character.role == Character.Role.TEMPLATE else 1):
            fighter = add(character, entrant)
            fighter.celerity_paid = entrant.celerity_paid
            if entrant.mounted or horse:
                fighter.conditions.append(ActiveCondition("mounted"))
            if horse:
                fighter.horse = add(horse, entrant).id
    return made


def _named_horses(entrants: Sequence[Entrant], characters: Mapping[int, Character]) -> set[int]:
    """The horses that have sheets of their own. Each can bear one rider."""
    riders: Counter[int] = Counter()
    for entrant in entrants:
        if (horse := characters.get(entrant.horse_id or 0)) and horse.role != Character.Role.TEMPLATE:
            riders[horse.pk] += entrant.count
            if riders[horse.pk] > 1:
                raise Refused(f"{horse.name} can bear only one rider. A template gives each rider a horse.")
    if both := next((each for each in entrants if each.horse_id and each.character_id in riders), None):
        raise Refused(f"{characters[both.character_id].name} cannot both ride and be ridden.")
    return set(riders)


def _name_copies(made: Sequence[NewFighter], already: Sequence[Fighter]) -> None:
    """A lone copy has its template's name, and others the first number that nobody has had.

    Leavers keep their numbers, so numbers never shift. Hidden copies are numbered apart, as H1, H2 and
    so on: what players read is then the same whether or not any are there.
    """
    names = {fighter.name for fighter in already}
    groups: dict[Character, list[Fighter]] = {}
    for character, fighter in made:
        if character.role == Character.Role.TEMPLATE:
            groups.setdefault(character, []).append(fighter)
        else:
            names.add(fighter.name)
    for template, copies in groups.items():
        group = [*copies, *(fighter for fighter in already if fighter.group == template.name)]
        in_sight = [fighter for fighter in group if not fighter.hidden]
        if any(fighter.name == template.name for fighter in in_sight if fighter.group):
            names.add(f"{template.name} 1")
        for fighter in copies:
            fighter.group = template.name
            alone = len(group if fighter.hidden else in_sight) == 1
            if not alone or template.name in names:
                _number(fighter, names, looks_alone=alone)
            names.add(fighter.name)


def _number(fighter: Fighter, names: set[str], *, looks_alone: bool) -> None:
    mark = "H" if fighter.hidden else ""
    label = next(f"{mark}{n}" for n in itertools.count(1) if f"{fighter.group} {mark}{n}" not in names)
    fighter.name = f"{fighter.group} {label}"
    if looks_alone:
        # A hidden one has the bare name, and a number would tell of it.
        fighter.shown_name = fighter.shown_name or fighter.group
    elif fighter.shown_name:
        fighter.shown_name = f"{fighter.shown_name} {label}"

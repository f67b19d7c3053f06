"""The fighters as the players know them, and the players' board. No other module here reads a fighter."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from combat.engine import words
from combat.engine.apply import apply
from combat.engine.model.commands import Publish
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.model.log import Entry
from combat.engine.turns import squads
from combat.engine.visibility import view


@dataclass(eq=False)
class Person:
    id: str
    # As the log has it: `Legionary 3`.
    label: str
    # As a story has it: `the Tribune`, `Marcus's horse`.
    name: str
    pronoun: str = "they"
    player: bool = False
    side: str = ""
    # For like fighters: `legionary` and `legionaries`.
    noun: str = ""
    plural: str = ""
    # One of several that only a number tells apart.
    nameless: bool = False
    # Known for a vampire.
    undead: bool = False
    boxes: int = 7


SOMEONE = Person("", "someone", "someone unseen")


@dataclass
class OnBoard:
    """One fighter on the players' board."""

    label: str
    side: str
    # The boxes that show, and the board's word for them.
    wounds: int
    health: str
    # Their conditions, and `down`.
    marks: set[str]
    gear: dict[str, str | None]
    disguised: bool
    # Not on the board: it only tells a thing that they were seen to put away from one that is lost.
    carried: list[str]


def board(fight: Fight) -> dict[str, OnBoard]:
    return {
        seen.id: OnBoard(
            seen.name,
            seen.side,
            len(seen.track),
            view.health_word(seen.track, seen.health),
            {*(each.name for each in seen.conditions), *(["down"] if seen.down else [])},
            {"weapon": seen.weapon, "shield": seen.shield, "armor": seen.armor},
            bool(fight.fighters[seen.id].shown_name),
            fight.fighters[seen.id].carried,
        )
        for seen in view.for_table(fight).present
    }


class OnceTold(NamedTuple):
    """The fight as it will be when this round is told, with its held results out; and what telling logs."""

    fight: Fight
    entries: list[Entry]


def once_told(fight: Fight) -> OnceTold:
    if fight.phase == "over":
        return OnceTold(fight, [])
    applied = apply(replace(fight, phase="synopsis"), Publish(force=True))
    return OnceTold(applied.fight, [entry for entry in applied.entries if entry.kind != "roll"])


def people_of(fight: Fight) -> dict[str, Person]:
    copies = Counter(squads.stem(fighter.name) for fighter in fight.fighters.values() if not fighter.hidden)
    return {who: _person(fighter, copies) for who, fighter in fight.fighters.items()}


def tell_apart(seen: Iterable[Person], *fights: Fight) -> None:
    """Settle what each is called, among those whom the players have seen."""
    people = {person.id: person for person in seen}
    alike = Counter(person.plural for person in people.values() if person.plural)
    for person in people.values():
        person.nameless = alike[person.plural] > 1
    for fighter in (fighter for fight in fights for fighter in fight.fighters.values() if fighter.horse):
        rider, horse = people.get(fighter.id), people.get(fighter.horse)
        if rider and horse and horse.noun and not rider.nameless:
            horse.name, horse.nameless = f"{words.possessive(rider.name)} {horse.noun}", False


def _person(fighter: Fighter, copies: Counter[str]) -> Person:
    label = fighter.shown_name or fighter.name
    noun, plural = _nouns(fighter, label, copies)
    return Person(
        fighter.id,
        label,
        words.definite(noun) if noun else label,
        "it" if fighter.kind == "animal" and fighter.pronoun == "they" else fighter.pronoun,
        player=fighter.player and not fighter.owner,
        side=fighter.side,
        noun=noun,
        plural=plural,
        undead=fighter.kind == "vampire" and not fighter.passes_as_mortal,
        boxes=fighter.health.boxes,
    )


def _nouns(fighter: Fighter, label: str, copies: Counter[str]) -> tuple[str, str]:
    """What one of their like is called, and several. Nothing for one with a name of their own."""
    stem = squads.stem(label)
    of_group = stem == fighter.group and not fighter.shown_name
    numbered = stem != label and (copies[stem] > 1 or fighter.shown_name or label[len(stem) + 1] == "H")
    bare = re.sub(r"(?i)\A(the|an?) ", "", stem)
    if of_group or (numbered and not fighter.player):
        noun = words.common(bare)
        return noun, words.common(fighter.plural) if of_group and fighter.plural else words.plural(noun)
    if bare != stem or (fighter.shown_name and label[0].islower() and not label.startswith("some")):
        return bare, words.plural(bare)
    return "", ""

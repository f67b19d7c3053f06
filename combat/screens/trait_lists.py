"""Traits to choose from, in groups."""

from collections.abc import Iterable

from combat.engine import traits
from combat.engine.model.fighter import Fighter

Group = tuple[str, list[tuple[str, str]]]

USUAL = {
    "Attributes": traits.ATTRIBUTES,
    "Abilities": tuple(sorted(traits.ABILITIES)),
    "Disciplines": (*sorted(traits.DISCIPLINES), *traits.PATHS),
    "Virtues and Will": (*traits.VIRTUES, "humanity", "willpower"),
}


def names(own_traits: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """The usual traits, and then a campaign's own."""
    usual = {name for group in USUAL.values() for name in group}
    return USUAL | {"Other traits": tuple(sorted(set(own_traits) - usual))}


def groups(own_traits: Iterable[str], fighter: Fighter | None = None) -> list[Group]:
    """With a fighter, the traits that they have come first, with their dots."""
    theirs: list[Group] = []
    rest: list[Group] = []
    for heading, group in names(own_traits).items():
        dots = {name: rating(fighter, name) if fighter else 0 for name in group}
        had = [(name, f"{traits.label(name)} {number}") for name, number in dots.items() if number]
        lacked = [(name, traits.label(name)) for name, number in dots.items() if not number]
        theirs.append((heading, had))
        rest.append((f"{heading}, no dots" if fighter else heading, lacked))
    return [(heading, choices) for heading, choices in theirs + rest if choices]


def rating(fighter: Fighter, trait: str) -> int:
    return fighter.willpower_rating if trait == "willpower" else fighter.dots(trait)

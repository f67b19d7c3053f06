"""One thing that a stat block says. Every word of a line ends up in one: see `accounting`."""

from typing import NamedTuple

from campaign.importing import lexicon
from combat.engine import traits


class Fact(NamedTuple):
    """`meaning` is a trait, a sheet's field, or one of those below."""

    meaning: str
    text: str
    # The label that text to keep stood under: "Backgrounds".
    under: str = ""
    # The rest of a rating's phrase, if that was not understood. The rating counts only if it is gear.
    rest: str = ""
    # With a rest: the whole phrase.
    phrase: str = ""


KEPT = "kept"  # understood, but no rule reads it: it goes into the sheet's details
LOOSE = "loose"  # gear, if the equipment table has it
UNREAD = "unread"
BONUS = "bonus"  # a second figure beside a rating, which is not added to it
OTHER_TRAIT = "other trait"
OTHER_CREATURE = "other creature"
HINT = "hint"  # a word that speaks for a kind, without stating it
GENERATION_DOTS = "generation dots"  # the Background, which counts down from the 13th
LOW_GENERATION = "low generation"  # "Generation 4" on its own, which could be either
RATINGS = frozenset((*traits.TRAITS, *lexicon.FIGURES, GENERATION_DOTS, LOW_GENERATION))


def is_rating(fact: Fact) -> bool:
    return fact.meaning in RATINGS


def is_understood(fact: Fact) -> bool:
    return fact.meaning not in (LOOSE, UNREAD, OTHER_TRAIT)


def all_understood(facts: list[Fact]) -> bool:
    return bool(facts) and all(is_understood(fact) and not fact.rest for fact in facts)


def put_under(label: str, facts: list[Fact]) -> list[Fact]:
    return [fact._replace(under=fact.under or label) for fact in facts]

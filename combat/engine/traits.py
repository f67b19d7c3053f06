"""The traits on a sheet, by the lower-case names that fight files use too, and what each generation gives."""

from typing import NamedTuple

ATTRIBUTES = (
    "strength", "dexterity", "stamina",
    "charisma", "manipulation", "appearance",
    "perception", "intelligence", "wits",
)  # fmt: skip
COMBAT_ABILITIES = ("alertness", "athletics", "brawl", "dodge", "melee", "archery", "firearms", "ride")
OTHER_ABILITIES = (
    "awareness", "empathy", "expression", "intimidation", "leadership", "streetwise", "subterfuge",
    "animal_ken", "crafts", "drive", "etiquette", "larceny", "performance", "security", "stealth", "survival",
    "academics", "computer", "finance", "investigation", "law", "linguistics", "medicine", "occult",
    "politics", "science", "technology",
)  # fmt: skip
COMBAT_DISCIPLINES = ("celerity", "fortitude", "potence")
OTHER_DISCIPLINES = (
    "animalism", "auspex", "chimerstry", "dementation", "dominate", "necromancy", "obfuscate",
    "obtenebration", "presence", "protean", "quietus", "serpentis", "thaumaturgy", "vicissitude",
)  # fmt: skip
PATHS = (
    "path_of_blood", "movement_of_the_mind", "lure_of_flames", "hands_of_destruction", "path_of_conjuring",
    "sepulchre_path", "bone_path", "ash_path",
)  # fmt: skip
VIRTUES = ("conscience", "self_control", "courage")

ABILITIES = COMBAT_ABILITIES + OTHER_ABILITIES
DISCIPLINES = COMBAT_DISCIPLINES + OTHER_DISCIPLINES
TRAITS = (*ATTRIBUTES, *ABILITIES, *DISCIPLINES, *PATHS, *VIRTUES, "humanity")

MOST_DOTS = 15
MOST_WILLPOWER = 10


class Limits(NamedTuple):
    pool: int
    per_round: int
    trait_maximum: int


GENERATIONS = {
    4: Limits(50, 10, 9),
    5: Limits(40, 8, 8),
    6: Limits(30, 6, 7),
    7: Limits(20, 4, 6),
    8: Limits(15, 3, 5),
    9: Limits(14, 2, 5),
    10: Limits(13, 1, 5),
    11: Limits(12, 1, 5),
    12: Limits(11, 1, 5),
    13: Limits(10, 1, 5),
}


def limits(kind: str, generation: int) -> Limits:
    """The 3rd generation has no figures of its own: it takes the 4th's until its sheet sets others."""
    if kind == "vampire":
        return GENERATIONS[min(13, max(4, generation))]
    return Limits(2, 1, 5) if kind == "ghoul" else Limits(0, 0, 5)


def label(trait: str) -> str:
    if trait == "self_control":
        return "Self-Control"
    return trait.replace("_", " ").title().replace(" Of ", " of ").replace(" The ", " the ")


def with_defaults(traits: dict[str, int]) -> dict[str, int]:
    """Attributes that are not given are 2; all else stays unlisted, which means 0."""
    return dict.fromkeys(ATTRIBUTES, 2) | traits

"""The traits on a sheet, by the lower-case names that fight files use too."""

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
VIRTUES = ("conscience", "self_control", "courage")

ABILITIES = COMBAT_ABILITIES + OTHER_ABILITIES
DISCIPLINES = COMBAT_DISCIPLINES + OTHER_DISCIPLINES
TRAITS = (*ATTRIBUTES, *ABILITIES, *DISCIPLINES, *VIRTUES, "humanity")

MOST_DOTS = 10


def label(trait: str) -> str:
    return "Self-Control" if trait == "self_control" else trait.replace("_", " ").title()


def with_defaults(traits: dict[str, int]) -> dict[str, int]:
    """Attributes that are not given are 2; all else stays unlisted, which means 0."""
    return dict.fromkeys(ATTRIBUTES, 2) | traits

"""The book's hazards, as the Harm dialog offers them by name."""

from typing import Any, NamedTuple

FEET_A_DIE = 10
# From this height a fall is lethal, and gets no worse.
LETHAL_FEET = 100
FALL_SOAK_DIFFICULTY = 6


class Burning(NamedTuple):
    """Aggravated levels, which only Fortitude soaks."""

    source: str
    # Each with its soak difficulty.
    kinds: dict[str, int]
    # Each with its levels.
    amounts: dict[str, int]


BURNINGS = {
    "fire": Burning(
        "fire",
        {"Candle": 3, "Torch": 5, "Burner": 7, "Electrical": 8, "Chemical": 9, "Molten metal": 10},
        {"Part of the body": 1, "Half": 2, "Engulfed": 3},
    ),
    "sun": Burning(
        "sunlight",
        {"Twilight": 3, "Fully clothed": 5, "Indirect": 7, "One ray": 9, "Direct": 10},
        {"A hand": 1, "A limb": 2, "Half or more": 3},
    ),
}
NAMES = {"fire": "Fire", "sun": "Sun", "fall": "A fall", "": "Anything else"}


def fall(feet: int) -> dict[str, Any]:
    """The fields of its `Hazard`."""
    lethal = feet >= LETHAL_FEET
    return {
        "source": "a fall",
        "type": "lethal" if lethal else "bashing",
        "dice": min(feet, LETHAL_FEET) // FEET_A_DIE,
        "half_armor": lethal,
        "soak_difficulty": FALL_SOAK_DIFFICULTY,
    }

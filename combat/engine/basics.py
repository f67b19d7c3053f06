"""The bounds and small types that the whole engine shares."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from combat.engine.traits import MOST_DOTS, MOST_WILLPOWER

MOST_DICE = 100
MOST_FIGHTERS = 200
MOST_BOXES = 30
# A template's name gains a number, so this is a little more than a sheet allows.
NAME_LENGTH = 70
TEXT_LENGTH = 500
# A few paragraphs, for a game played by post.
DESCRIPTION_LENGTH = 3000
SYNOPSIS_LENGTH = 10_000

Name = Annotated[str, Meta(max_length=NAME_LENGTH)]
Text = Annotated[str, Meta(max_length=TEXT_LENGTH)]
Description = Annotated[str, Meta(max_length=DESCRIPTION_LENGTH)]
Dots = Annotated[int, Meta(ge=0, le=MOST_DOTS)]
Willpower = Annotated[int, Meta(ge=0, le=MOST_WILLPOWER)]
Count = Annotated[int, Meta(ge=0, le=MOST_DICE)]
Points = Annotated[int, Meta(ge=1, le=MOST_DICE)]
Signed = Annotated[int, Meta(ge=-MOST_DICE, le=MOST_DICE)]
Difficulty = Annotated[int, Meta(ge=2, le=10)]
Track = Annotated[str, Meta(pattern=rf"^[ALB]{{0,{MOST_BOXES}}}\Z")]
# The dice lost at each box before Incapacitated.
HealthTrack = Annotated[tuple[Count, ...], Meta(min_length=1, max_length=MOST_BOXES - 1)]

Kind = Literal["vampire", "ghoul", "mortal", "animal"]
DamageType = Literal["bashing", "lethal", "aggravated"]
Side = Literal["coterie", "foes", "others"]
Fire = Literal["single", "burst", "auto", "spray"]
Range = Literal["far", "close", "long"]
Position = Literal["front", "flank", "rear"]
# What a Command can order.
Order = Literal["freeze", "flee", "drop", "attack"]
StandingDodge = Literal["ask", "never", "split", "always"]
Condition = Literal[
    "mounted", "netted", "burning", "grappled", "blinded", "maimed", "armor_open", "staked", "torpor", "dead"
]


class Record(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Stored as JSON with its defaults left out: a default can never change without a schema upgrade."""


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A record that never changes."""


@lru_cache(1024)
def title(trait: str) -> str:
    return trait.replace("_", " ").title().replace(" Of ", " of ").replace(" The ", " the ")


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "") else str(value)

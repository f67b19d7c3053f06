"""The campaign file. Rows refer to each other by their place in a list, never by a database id."""

from datetime import datetime
from typing import Annotated, Any, Literal, TypedDict

from msgspec import Meta, Struct

from campaign.models import NOTES_LENGTH
from combat.engine.basics import Count, Dots, Name, Side, Track

FORMAT = "sictransit-campaign"
# Raise it when a file written now would be misread by the last release, and keep reading the old ones.
VERSION = 1

Moment = Annotated[datetime, Meta(tz=True)]
Lasting = Literal["maimed", "staked", "torpor", "dead"]
Number = Annotated[int, Meta(ge=0, le=2**30)]


class BadArchive(Exception):
    """A file that cannot be imported. The message names the cause."""


class Row(Struct, forbid_unknown_fields=True):
    def __post_init__(self) -> None:
        for name in ("created_at", "edited_at", "started_at", "closed_at", "deleted_at"):
            moment = getattr(self, name, None)
            # PostgreSQL would store a time at the calendar's edge, and Python could not read it back.
            if moment and not 1970 <= moment.year < 9000:
                raise ValueError(f"`{name}` is not a possible time")


class Overwritten(TypedDict, total=False):
    """What closing a fight replaced on a sheet. Undo writes it back, so it is held to a sheet's bounds."""

    track: Track
    blood: Count | None
    willpower: Dots | None
    conditions: list[Lasting]
    traits: dict[Name, Dots]
    willpower_rating: Dots
    notes: Annotated[str, Meta(max_length=NOTES_LENGTH)]


class Draft(TypedDict):
    text: str
    base: str


class GearRow(Row):
    item: Number
    place: str


class CharacterRow(Row):
    name: str
    plural: str
    role: str
    kind: str
    pronoun: str
    shown_name: str
    passes_as_mortal: bool
    dodges: str
    traits: dict[Name, Dots]
    specialties: dict[Name, Name]
    generation: int
    blood_pool: int | None
    blood_per_round: int | None
    trait_maximum: int | None
    willpower_rating: int
    blood: int | None
    willpower: int | None
    track: str
    conditions: list[Lasting]
    notes: str
    edited_at: Moment
    deleted_at: Moment | None
    gear: list[GearRow]


class ItemRow(Row):
    name: str
    dice: int | None
    adds_strength: bool
    damage_type: str
    ability: str
    ranged: bool
    gun: bool
    natural: bool
    innate: str
    metal: bool
    stake: bool
    fire: bool
    ignites: bool
    entangles: bool
    ruins_shield: bool
    initiative_dice: int
    initiative_dice_after_hit: int | None
    soak: int | None
    dodge_dice: int | None
    combat_dice: int
    athletics_dice: int
    notes: str


class EntrantRow(Row):
    character: Number
    count: int
    side: Side
    hidden: bool
    mounted: bool
    celerity_paid: bool


class PartRow(Row):
    character: Number
    fighter: str
    held: bool
    overwritten: Overwritten


class StepRow(Row):
    number: Number
    parent: Number
    action: Number
    command: str
    state: str
    undone: bool
    created_at: Moment


class LineRow(Row):
    step: Number
    action: Number
    round: Number
    kind: Annotated[str, Meta(max_length=20)]
    public: bool
    held: bool
    undone: bool
    entry: str
    created_at: Moment


class FightRow(Row):
    name: str
    status: str
    revision: Number
    head: Number
    redo: list[list[Number]]
    sketch: dict[str, Any]
    drafts: dict[str, Draft]
    created_at: Moment
    started_at: Moment | None
    closed_at: Moment | None
    deleted_at: Moment | None
    entrants: list[EntrantRow]
    parts: list[PartRow]
    steps: list[StepRow]
    lines: list[LineRow]


class CampaignFile(Row):
    format: str
    version: int
    name: str
    rules: str
    options: dict[str, bool]
    items: list[ItemRow]
    characters: list[CharacterRow]
    fights: list[FightRow]


def columns(row: type[Row]) -> list[str]:
    """The fields that are a model's own columns, and not lists of other rows."""
    nested = ("gear", "entrants", "parts", "steps", "lines")
    return [name for name in row.__struct_fields__ if name not in nested]

"""The campaign file. Each row names its model, and each field a column or a list of rows that point at it.

Writing and restoring follow these classes, so a new column is one line here, with a default for older files.
A foreign key is a place in one of the campaign's own lists, never a database id.
"""

from collections.abc import Callable, Collection
from datetime import datetime
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, TypedDict, get_args

from django.db.models import Model
from msgspec import Meta, Struct, structs

from campaign.models import (
    MOST_BOXES,
    MOST_DOTS,
    NOTES_LENGTH,
    Campaign,
    Character,
    Portrait,
    Proposal,
    RuleChange,
    SheetEntry,
)
from combat.engine.basics import Count, Name, Side
from combat.engine.standing_orders import Dodge, Silent
from combat.models import Encounter, Entrant, Ground, ItemCopy, Line, Participant, SheetCopy, Step
from combat.rulebook.sheet import MOST_WRITTEN_RULES, WRITTEN_RULE_LENGTH
from equipment.models import Action, Condition, Gear, Item

FORMAT = "sictransit-campaign"
# Raise it when a file written now would be misread by the last release, and keep reading the old ones.
VERSION = 3

Moment = Annotated[datetime, Meta(tz=True)]
Lasting = Literal["maimed", "staked", "torpor", "dead"]
Number = Annotated[int, Meta(ge=0, le=2**30)]
Dots = Annotated[int, Meta(ge=0, le=MOST_DOTS)]
Willpower = Annotated[int, Meta(ge=0, le=10)]
WrittenRule = Annotated[str, Meta(max_length=WRITTEN_RULE_LENGTH)]
# New text, or the start and end of a stretch of the state before.
Piece = str | tuple[Number, Number]
# Told what is being done, and how much of that is done, from 0 to 1.
Progress = Callable[[str, float], None]


def unwatched(stage: str, done: float) -> None:
    """The `Progress` of a caller that does not care."""


class BadArchive(Exception):
    """A file that cannot be imported. The message names the cause."""


def damaged(where: str, cause: object) -> BadArchive:
    # The cause may quote the file, and must stay one short line.
    words = "".join(letter if letter.isprintable() else " " for letter in f"{where}: {cause}"[:400])
    return BadArchive(f"The file is damaged. {words.rstrip('.')}.")


class Row(Struct, forbid_unknown_fields=True):
    model: ClassVar[type[Model]]

    def __post_init__(self) -> None:
        for name, value in zip(self.__struct_fields__, structs.astuple(self), strict=True):
            # PostgreSQL would store a time at the calendar's edge, and Python could not read it back.
            if isinstance(value, datetime) and not 1970 <= value.year < 9000:
                raise ValueError(f"`{name}` is not a possible time")


class Overwritten(TypedDict, total=False):
    """What closing a fight replaced on a sheet. Undo writes it back, so it is held to a sheet's bounds."""

    track: Annotated[str, Meta(max_length=MOST_BOXES, pattern=r"^A*L*B*\Z")]
    blood: Count | None
    willpower: Willpower | None
    conditions: list[Lasting]
    traits: dict[Name, Dots]
    willpower_rating: Willpower
    notes: Annotated[str, Meta(max_length=NOTES_LENGTH)]
    drained: Count
    days_healing: Annotated[int, Meta(ge=0, lt=2**15)]
    side: Side
    generation: Annotated[int, Meta(ge=3, le=16)]


class Orders(TypedDict, total=False):
    roll: bool
    dodge: Dodge
    silent: Silent


class Draft(TypedDict, total=False):
    text: str
    base: str
    left_out: list[str]


class GearRow(Row):
    model = Gear
    item: Number
    place: str


class SheetEntryRow(Row):
    model = SheetEntry
    kind: str
    text: str
    night: Number
    details: dict[str, Any]
    taken_back: bool
    created_at: Moment


class PortraitRow(Row):
    model = Portrait
    disguise: str
    image: bytes


class CharacterRow(Row):
    model = Character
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
    clan: str = ""
    side: str = "foes"
    health_track: list[int] = []
    drained: int = 0
    days_healing: int = 0
    details: str = ""
    orders: Orders = {}
    one_off: bool = False
    entries: list[SheetEntryRow] = []
    portraits: list[PortraitRow] = []


class ItemRow(Row):
    model = Item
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
    thrown: bool = False
    range: int | None = None
    rate: int | None = None
    clip: int | None = None
    reload: int = 1
    automatic: bool = False
    scope: bool = False
    difficulty: int | None = None
    accuracy: int = 0


class ActionRow(Row):
    model = Action
    name: str
    definition: dict[str, Any]


class ConditionRow(Row):
    model = Condition
    name: str
    definition: dict[str, Any]


class RuleChangeRow(Row):
    model = RuleChange
    line: str
    before: Any
    after: Any
    made_by: str
    made_at: Moment


class ProposalRow(Row):
    model = Proposal
    character: Number | None
    values: dict[str, Any]
    message: str
    created_at: Moment
    was: dict[str, Any] = {}
    sent_back: bool = False
    reason: str = ""


class EntrantRow(Row):
    model = Entrant
    character: Number
    count: int
    side: Side
    hidden: bool
    mounted: bool
    celerity_paid: bool
    horse: Number | None = None


class ParticipantRow(Row):
    model = Participant
    character: Number
    fighter: str
    held: bool
    overwritten: Overwritten


class SheetCopyRow(Row):
    model = SheetCopy
    character: Number
    stamp: str
    values: dict[str, Any]


class ItemCopyRow(Row):
    model = ItemCopy
    item: Number | None
    name: str


class GroundRow(Row):
    model = Ground
    image: bytes


class StepRow(Row):
    model = Step
    number: Number
    parent: Number
    action: Number
    command: str
    # Whole in the JSON form, and in pieces in the compact one.
    state: str | list[Piece]
    undone: bool
    created_at: Moment


class LineRow(Row):
    model = Line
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
    model = Encounter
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
    parts: list[ParticipantRow]
    steps: Collection[StepRow]
    lines: Collection[LineRow]
    sheet_copies: list[SheetCopyRow] = []
    item_copies: list[ItemCopyRow] = []
    # None, or one.
    ground: list[GroundRow] = []


class CampaignFile(Row):
    model = Campaign
    format: str
    version: int
    name: str
    rules: str
    items: list[ItemRow]
    characters: list[CharacterRow]
    fights: list[FightRow]
    house_rules: dict[str, Any] = {}
    new_rules_offered: bool = False
    own_traits: list[Name] = []
    written_rules: Annotated[list[WrittenRule], Meta(max_length=MOST_WRITTEN_RULES)] = []
    shown: dict[Literal["item", "action", "condition", "trait"], list[Name]] = {}
    nights_passed: int = 0
    willpower_a_night: int = 1
    silent_hours: int | None = None
    rule_changes: list[RuleChangeRow] = []
    proposals: list[ProposalRow] = []
    actions: list[ActionRow] = []
    conditions: list[ConditionRow] = []


# The rows that grow with play. They are never all in memory at once.
HISTORY = (StepRow, LineRow)
LABEL = ("format", "version")


def title(row: Row) -> str:
    """How a message points at a row of one of the campaign's lists."""
    noun = "fight" if isinstance(row, FightRow) else str(row.model._meta.verbose_name)
    return f"{noun.capitalize()} “{row.name}”" if hasattr(row, "name") else f"A {noun}"


@cache
def lists(row: type[Row]) -> dict[str, type[Row]]:
    """The fields that hold other rows, and the kind of each."""
    inner = {field.name: get_args(field.type) for field in structs.fields(row)}
    return {name: kinds[0] for name, kinds in inner.items() if kinds and kinds[0] in Row.__subclasses__()}


@cache
def columns(row: type[Row]) -> list[str]:
    return [name for name in row.__struct_fields__ if name not in (*lists(row), *LABEL)]


@cache
def references(row: type[Row]) -> dict[str, type[Model]]:
    """The columns that are foreign keys, and the model that each points at."""
    fields: list[Any] = [row.model._meta.get_field(name) for name in columns(row)]
    return {field.name: field.related_model for field in fields if field.is_relation}


@cache
def parent_key(parent: type[Row], child: type[Row]) -> str:
    """The child's column that ties it to the row whose list it stands in."""
    [key] = [
        field.attname
        for field in child.model._meta.fields
        if field.related_model is parent.model and field.name not in columns(child)
    ]
    return key

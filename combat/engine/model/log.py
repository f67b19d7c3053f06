"""What a step says happened. Words are fixed when written, so later edits cannot change history."""

from typing import Literal

from msgspec import field

from combat.engine.basics import DamageType, Record
from combat.engine.model.dice import Roll

Result = Literal["missed", "botched", "dodged", "broke", "unharmed", "wounded"]


class Outcome(Record):
    """The facts of an attack or of other harm, for the synopsis."""

    result: Result
    # The weapon's name, or `fire` and the like.
    source: str = ""
    natural: bool = False
    ranged: bool = False
    gun: bool = False
    aim: str | None = None
    # The shield behind a dodge that stopped it.
    shield: str | None = None
    levels: int = 0
    damage_type: DamageType | None = None
    # New to the target: conditions, `incapacitated`, `shield_lost`; and `aim` for a narrated aim.
    effects: list[str] = []
    # The target's conditions and wounds before it.
    was: list[str] = []
    track: str = ""
    # The name of the definition that did it.
    what: str = field(default="", name="row")


class Told(Record):
    """What a definition of the catalog was seen to do to one target, for the synopsis."""

    # Nothing, where that would give away one who passes as mortal.
    what: str = field(name="row")
    sort: str
    worked: bool
    # The definition's own words, with their placeholders still in them.
    line: str = ""
    gained: list[str] = []


class Look(Record):
    """How a fighter stood, before an edit or after it."""

    track: str = ""
    conditions: list[str] = []
    hidden: bool = False


class Entry(Record):
    kind: str
    round: int
    # For the Storyteller.
    text: str
    # For the players; None if they learn nothing.
    public: str | None = None
    # The public words wait for this round's synopsis.
    held: bool = False
    by: str | None = None
    target: str | None = None
    # Someone's own words: a description, a note, a synopsis.
    words: str = ""
    roll: Roll | None = None
    roll_kind: str = ""
    # Players see the pool and the faces, not just the public words.
    open_dice: bool = False
    outcome: Outcome | None = None
    # A plain fact for the synopsis: what was spent on, drawn, or decided.
    detail: str = ""
    told: Told | None = None
    # The words before a secret name was taken out of them, for the Storyteller.
    typed: str = ""
    # What players take it for, where its own kind would tell a secret.
    public_kind: str = ""
    before: Look | None = None
    after: Look | None = None
    # It only repeats its neighbors. The synopsis reads it, and the log on screen leaves it out.
    echo: bool = False
    # The round that a correction corrects.
    corrects: int | None = None
    # Of an edit: which of its target's wounds of that round it corrects, from 1; or that it corrects nothing.
    wound: int | None = None
    happened: bool = False
    # Items' new names, by their old ones.
    renamed: dict[str, str] = {}

"""Everything that can be asked of a fight. A fight file's steps use the same words."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta

from combat.engine.basics import (
    MOST_FIGHTERS,
    SYNOPSIS_LENGTH,
    Condition,
    Count,
    DamageType,
    Description,
    Difficulty,
    Dots,
    Fire,
    Name,
    Order,
    Points,
    Position,
    Range,
    Record,
    Side,
    Signed,
    StandingDodge,
    Text,
    Track,
    Willpower,
)
from combat.engine.catalog.schema import Catalog
from combat.engine.model.dice import Given
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.model.items import Item
from combat.engine.model.rule_sheet import RuleSheet

Traits = Annotated[list[Name], Meta(max_length=3)]
Headcount = Annotated[int, Meta(ge=0, le=MOST_FIGHTERS)]
Several = Annotated[list[str], Meta(max_length=MOST_FIGHTERS)]


class BaseCommand(Record, kw_only=True, tag_field="do"):
    # The Storyteller's "do it anyway".
    force: bool = False
    # Sent from a player's phone, so its words are their own.
    from_player: bool = False


class ActionCommand(BaseCommand, kw_only=True):
    """Takes the fighter's slot."""

    by: str
    # The slot that the sender saw as current, so that a second tap cannot take the next one.
    slot: str = ""
    description: Description = ""
    split: Literal["dodge", "ride"] | None = None
    actions: Annotated[int, Meta(ge=1, le=10)] | None = None


class RolledCommand(ActionCommand, kw_only=True):
    willpower: bool = False
    specialty: bool = False
    bonus: Signed = 0
    difficulty: Difficulty | None = None
    # Where several actions share a pool: this one's dice. None: an even share.
    dice: Points | None = None


class StrikeCommand(RolledCommand, kw_only=True):
    """What an attack can be told, whether it is a plain one or a maneuver."""

    weapon: Name | None = None
    # Take the named weapon in hand first.
    draw: bool = False
    aim: Name | None = None
    range: Range = "far"
    position: Position = "front"
    unseen: bool = False
    ride_difficulty: Difficulty = 6
    # None: ask the target.
    defense: Literal["none", "dodge", "split", "block", "parry"] | None = None
    hold: bool = False
    private: bool = False
    reveal: bool = False


class Attack(StrikeCommand, kw_only=True, tag="attack"):
    target: str = ""
    fire: Fire = "single"
    # Of a spray, in the order that its successes are dealt.
    targets: Several = []


class Act(RolledCommand, kw_only=True, tag="act"):
    """Anything in the actor's own words, rolled if it names traits or bonus dice."""

    target: str | None = None
    traits: Traits = []
    # The target rolls these against it.
    against: Traits = []
    against_difficulty: Difficulty = 6


class Use(StrikeCommand, kw_only=True, tag="use"):
    """Any action of the catalog. One that takes no action can be used out of turn."""

    what: Name
    target: str | None = None
    targets: Annotated[list[str], Meta(max_length=MOST_FIGHTERS)] = []
    # X, where the blood is chosen.
    blood: Points | None = None
    # A check taken from an offer, which a second tap must not roll again.
    offered: bool = False
    # For a Command: what the target must do, and to whom.
    order: Order = "freeze"
    victim: str | None = None


class Escape(RolledCommand, kw_only=True, tag="escape"):
    pass


class Ride(RolledCommand, kw_only=True, tag="ride"):
    pass


class Extinguish(ActionCommand, kw_only=True, tag="extinguish"):
    target: str | None = None


class Drink(ActionCommand, kw_only=True, tag="drink"):
    target: str
    points: Points = 3


class PickUp(ActionCommand, kw_only=True, tag="pick_up"):
    item: Name


class Pass(ActionCommand, kw_only=True, tag="pass"):
    pass


class Defer(ActionCommand, kw_only=True, tag="defer"):
    to: Literal["end", "dodge"]


AnyAction: TypeAlias = Attack | Act | Use | Escape | Ride | Extinguish | Drink | PickUp | Pass | Defer


class Ready(BaseCommand, kw_only=True, tag="ready"):
    """Declare ahead of one's slot. With no deed, take it back."""

    by: str
    deed: AnyAction | None = None
    # With no deed: why it could not go off.
    reason: Text = ""


class Spend(BaseCommand, kw_only=True, tag="spend"):
    by: str
    on: Literal["celerity", "heal", "strength", "dexterity", "stamina", "potence", "other"]
    points: Points = 1
    # They give their action to healing, and so need no roll.
    rests: bool = False


class Trade(BaseCommand, kw_only=True, tag="trade"):
    """Give up this many Celerity actions, in all, for initiative dice."""

    by: str
    actions: Dots


class Draw(BaseCommand, kw_only=True, tag="draw"):
    by: str
    # None: put the weapon in hand away.
    item: Name | None = None


class Drop(BaseCommand, kw_only=True, tag="drop"):
    by: str
    item: Name


class RollInitiative(BaseCommand, kw_only=True, tag="initiative"):
    rolls: dict[str, Given] = {}
    trade: dict[str, Dots] = {}
    # Whom the product rolls for, among those with no roll given.
    rest: Literal["nobody", "npcs", "all"] = "nobody"
    # One roll serves all the copies of a template that have the same pool.
    shared: bool = False


class AtPrompt(BaseCommand, kw_only=True):
    """Names a prompt by its id or, in a fight file, by whose it is and its kind."""

    prompt: str = ""
    by: str = ""
    roll: str = ""
    # Which of them, where the same roll is asked of someone more than once.
    nth: Annotated[int, Meta(ge=1)] = 1


class Answer(AtPrompt, kw_only=True, tag="answer"):
    # None: roll for me, or keep the private roll that is waiting.
    # With a choice to dodge, the dice that a kept part takes of a shared pool.
    dice: Given | None = None
    willpower: bool = False
    specialty: bool = False
    # Roll, but let the Storyteller look before it counts.
    peek: bool = False
    choice: Name = ""
    text: Description = ""


class Adjust(AtPrompt, kw_only=True, tag="adjust"):
    dice: Count | None = None
    difficulty: Difficulty | None = None


class Cancel(AtPrompt, kw_only=True, tag="cancel"):
    pass


class Wound(BaseCommand, kw_only=True, tag="wound"):
    """The Storyteller's word, with no soak."""

    target: str
    type: DamageType
    levels: Count
    source: Name = ""
    hold: bool = False
    also: Several = []


class Hazard(BaseCommand, kw_only=True, tag="hazard"):
    """Damage from no weapon, which is soaked: dice to roll, or levels."""

    target: str
    source: Name = "fire"
    type: DamageType = "aggravated"
    dice: Count = 0
    levels: Count = 0
    # Armor never helps against fire or sunlight; this marks anything else that passes it by.
    ignores_armor: bool = False
    half_armor: bool = False
    soak_difficulty: Difficulty | None = None
    hold: bool = False
    also: Several = []


class CallRoll(BaseCommand, kw_only=True, tag="call_roll"):
    """Any roll from anyone, at no cost in actions."""

    who: Several
    traits: Traits = []
    bonus: Signed = 0
    difficulty: Difficulty = 6
    description: Text = ""
    private: bool = False
    # A player's own roll, which nobody called for.
    unasked: bool = False


class Dismiss(BaseCommand, kw_only=True, tag="dismiss"):
    """Turn down a check that was offered."""

    by: str
    what: Name


class Ask(BaseCommand, kw_only=True, tag="ask"):
    """Ask the players for general actions."""

    text: Text = ""


class Consequence(BaseCommand, kw_only=True, tag="consequence"):
    target: str
    text: Text = ""
    trait: Name | None = None
    change: Signed = 0


class Note(BaseCommand, kw_only=True, tag="note"):
    text: Text
    private: bool = False
    # About the table and not the story: logged as it stands, and left out of the synopsis.
    remark: bool = False
    # The round whose mistake this corrects.
    corrects: Annotated[int, Meta(ge=1)] | None = None


class Edit(BaseCommand, kw_only=True, tag="edit"):
    """Change a fighter by fiat. None leaves a thing as it is; an empty name takes gear away."""

    target: str
    reason: Text = ""
    corrects: Annotated[int, Meta(ge=1)] | None = None
    # Which of the target's wounds of that round is corrected, from 1.
    wound: Annotated[int, Meta(ge=1)] | None = None
    # It is a thing that happens in the story, and corrects nothing.
    happened: bool = False
    name: Name | None = None
    track: Track | None = None
    blood: Count | None = None
    willpower: Willpower | None = None
    traits: dict[Name, Dots] = {}
    add: list[Condition] = []
    remove: list[Name] = []
    effect: ActiveCondition | None = None
    # The same, but it names a condition of the catalog.
    lay: ActiveCondition | None = None
    # The fighter that they ride.
    horse: str | None = None
    weapon: Name | None = None
    armor: Name | None = None
    shield: Name | None = None
    # New to the fight's table, for the three above.
    items: list[Item] = []
    initiative: Signed | None = None
    pinned: bool | None = None
    owes_action: bool | None = None
    lost_reach: bool | None = None
    dodging: Literal["", "whole", "half"] | None = None
    celerity_paid: bool | None = None
    side: Side | None = None
    hidden: bool | None = None
    shown_name: Name | None = None
    passes_as_mortal: bool | None = None
    rolls_automatically: bool | None = None
    dodges: StandingDodge | None = None


class Reorder(BaseCommand, kw_only=True, tag="reorder"):
    target: str
    # None: to the end.
    before: str | None = None


class Grant(BaseCommand, kw_only=True, tag="grant"):
    """An extra action, at once."""

    target: str


class Join(BaseCommand, kw_only=True, tag="join"):
    fighters: list[Fighter]
    items: list[Item] = []
    # The definitions that they need, and that the fight lacks.
    catalog: Catalog | None = None


class Leave(BaseCommand, kw_only=True, tag="leave"):
    target: str
    back: bool = False
    # They run, and take their horse.
    flees: bool = False


class SquadOrder(BaseCommand, kw_only=True, tag="squad_order"):
    """What the squad of `by` does from now on. `fight` takes an order back, and `appear` ends its hiding."""

    by: str
    to: Literal["attack", "guard", "flee", "fight", "appear"]
    # Stands for their whole squad, if they have one.
    target: str | None = None


class Losses(BaseCommand, kw_only=True, tag="losses"):
    """By the Storyteller's word, this many of the target's squad fall, are hurt, and flee."""

    target: str
    down: Headcount = 0
    hurt: Headcount = 0
    gone: Headcount = 0


class PlayOn(BaseCommand, kw_only=True, tag="play_on"):
    """Play the NPCs until a person is needed. Their moves are recorded first, and then this with a recap."""

    # What the sender saw the fight waiting on.
    moment: str = ""
    # Those with no phone, whose dice for the action under way may be rolled.
    who: Several = []
    # The recap, for the Storyteller alone.
    text: Text = ""


class SheetEdit(Record, kw_only=True):
    """One narrow change to a sheet, for its fighter or for the copies of its template."""

    targets: Several
    stamp: str = ""
    # For the log; nothing is logged without it.
    said: Text = ""
    fields: dict[Name, Any] = {}
    traits: dict[Name, Dots] = {}
    gain: list[Name] = []
    lose: list[Name] = []
    # By place: an item that they have, or None to stow what is there.
    wear: dict[Literal["weapon", "armor", "shield"], Name | None] = {}


class TakeEdits(BaseCommand, kw_only=True, tag="refit"):
    """Bring in what was edited outside the fight: items, the traits and gear of sheets, and the rules."""

    items: list[Item] = []
    sheets: list[Fighter] = []
    # Items, from the fight's name to the new one. Done first, so the rest uses the new names.
    renamed: dict[Name, Name] = {}
    edits: list[SheetEdit] = []
    rule_sheet: RuleSheet | None = None
    # For the log: each changed line, as the rule editor words it.
    rule_words: list[Text] = []
    # In place of the fight's own.
    catalog: Catalog | None = None


class Set(BaseCommand, kw_only=True, tag="set"):
    hold: bool | None = None
    private: bool | None = None
    informal: bool | None = None
    real_dice: bool | None = None


class StopRound(BaseCommand, kw_only=True, tag="stop_round"):
    """No more actions: fires burn, and the synopsis is due."""

    # The NPC who ends combat (G10).
    by: str | None = None
    round: int | None = None


class Publish(BaseCommand, kw_only=True, tag="publish"):
    """Tell the round; then begin the next, or close the fight."""

    text: Annotated[str, Meta(max_length=SYNOPSIS_LENGTH)] = ""
    close: bool = False
    round: int | None = None


Command: TypeAlias = (
    AnyAction
    | Ready | Spend | Trade | Draw | Drop
    | RollInitiative | Answer | Adjust | Cancel
    | Wound | Hazard | CallRoll | Dismiss | Ask | Consequence | Note
    | Edit | Reorder | Grant | Join | Leave | TakeEdits | Set | StopRound | Publish
    | SquadOrder | Losses | PlayOn
)  # fmt: skip

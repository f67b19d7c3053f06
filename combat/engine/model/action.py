"""An action under way: an attack, a power, a check or a hazard. `actions.pipeline` plays it."""

from typing import Literal

from combat.engine.basics import DamageType, Fire, Order, Position, Record, Value
from combat.engine.catalog.built_in import ATTACK
from combat.engine.catalog.schema import ActionDefinition, Effect, Sort, Strike
from combat.engine.model.fighter import ActiveCondition
from combat.engine.model.items import BARE_HANDS, Item
from combat.engine.model.log import Outcome, Result

# The command that began it; or a check that another action called, a fire at the round's end,
# healing that takes a roll, what a condition does by itself, or a parry that cuts.
ActionKind = Literal[
    "attack",
    "use",
    "act",
    "escape",
    "ride",
    "extinguish",
    "drink",
    "call_roll",
    "hazard",
    "called",
    "burn",
    "heal",
    "reaction",
    "riposte",
]
# After `roll`, each target is taken from `defend` to `effects`. An effect that harms goes back to `damage`.
Stage = Literal["roll", "defend", "abort", "dodge", "damage", "soak", "effects", "finish", "called_off"]


class Defense(Value, frozen=True):
    """One way to dodge, and its price."""

    choice: Literal["dodge", "split", "block", "parry"]
    pays: Literal["nothing", "action", "half", "celerity", "part", "debt"]
    halved: bool = False
    penalty: int = 0
    # The dice of a kept part that shares a pool.
    share: int | None = None

    @property
    def verb(self) -> str:
        return "dodge" if self.choice == "split" else self.choice


class Harm(Record):
    """Damage on its way to a health track."""

    target: str
    type: DamageType
    source: str
    meets_armor: bool = True
    dice: int = 0
    levels: int = 0
    # Who deals it and with what, where conditions may care.
    by: str = ""
    weapon: Item | None = None
    soak: Literal["usual", "fortitude", "none"] = "usual"
    soak_difficulty: int | None = None
    # Never past Incapacitated.
    spares: bool = False
    half_armor: bool = False


class TraitRoll(Value, frozen=True):
    """A roll of traits, with its numbers worked out."""

    traits: tuple[str, ...] = ()
    difficulty: int = 6
    # What calls for it, and the dice that this adds.
    name: str = ""
    dice: int = 0
    most_dice: int | None = None
    potence: bool = True
    no_willpower: bool = False
    ignores_wounds: bool = False
    # A power's or a check's own roll, for the modifiers that are meant for those.
    sort: Sort = "maneuver"
    # What the Storyteller called it for.
    description: str = ""


class Progress(Record):
    """What an action has done to its current target so far."""

    # The target's status before it.
    before: list[str] = []
    # Still to come.
    effects: list[Effect] = []
    worked: bool = False
    # All for the log, when the last effect is done.
    why_not: str = ""
    so_far: int = 0
    blood: int = 0
    added: list[tuple[str, ActiveCondition]] = []
    wounds: list[Outcome] = []
    notes: list[str] = []
    # What the successes mean, which the user's player is told too.
    means: list[str] = []


class Action(Record, kw_only=True):
    """With only `by`, `target` and `weapon`, it is a plain attack that has yet to be rolled."""

    by: str
    # The user, where it has no target. Those `waiting` come after, and `count` have been reached.
    target: str
    waiting: list[str] = []
    count: int = 1
    id: str = ""
    kind: ActionKind = "attack"
    definition: ActionDefinition = ATTACK
    stage: Stage = "roll"
    # Checks and hazards take no slot, so several can be under way beside the one action that does.
    takes_slot: bool = True
    # The id of the attack that waits on this Ride roll, or on this parry's cut.
    part_of: str = ""
    # How many checks deep it was called.
    depth: int = 0

    description: str = ""
    # The blood chosen.
    x: int = 0
    order: Order = "freeze"
    victim: str = ""
    held: bool = False
    private: bool = False

    # What changes the user's roll.
    trait_roll: TraitRoll | None = None
    split: bool = False
    penalty: int = 0
    bonus: int = 0
    # The bonus is a player's own, which nobody has granted.
    unasked: bool = False
    difficulty: int | None = None
    willpower: bool = False
    specialty: bool = False
    # The dice of a part that shares a pool.
    share: int | None = None

    # Of an attack.
    weapon: Item = BARE_HANDS
    aim: str | None = None
    close: bool = False
    long: bool = False
    position: Position = "front"
    fire: Fire = "single"
    unseen: bool = False
    damage_specialty: bool = False
    wanted_defense: str | None = None
    defense: Defense | None = None
    # How a held attack has already failed, while its player still rolls damage for it.
    failed: Result | None = None

    successes: int = 0
    botch: bool = False
    # What is left of the successes after the target's dodge or opposed roll.
    net: int = 0
    # The successes of an attack's damage roll.
    damage: int = 0
    harm: Harm | None = None
    # From the stage of effects on.
    progress: Progress | None = None

    @property
    def strike(self) -> Strike | None:
        """While it is an attack that has yet to land or fail."""
        return None if self.progress else self.definition.strike

    @property
    def hits(self) -> int:
        """The successes against the current target. A spray's are dealt round them all, one at a time."""
        if self.fire != "spray":
            return self.successes
        targets = self.count + len(self.waiting)
        return (self.successes + targets - self.count) // targets

    @property
    def aimed_at(self) -> str | None:
        return None if self.definition.targets == "self" else self.target

    @property
    def in_turn(self) -> bool:
        """Whether the turn waits on it."""
        return self.takes_slot or bool(self.part_of)

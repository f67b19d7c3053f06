"""One combatant: the sheet's copy, and what the fight has done to them."""

from __future__ import annotations

from typing import Annotated, Literal, cast

from msgspec import Meta, field

from combat.engine.basics import (
    MOST_BOXES,
    MOST_DICE,
    Condition,
    Count,
    Difficulty,
    Dots,
    Fire,
    HealthTrack,
    Kind,
    Name,
    Order,
    Points,
    Position,
    Range,
    Record,
    Side,
    Signed,
    StandingDodge,
    Track,
    Value,
    Willpower,
)
from combat.engine.catalog.built_in import BUILT_IN_CONDITIONS, FALLS, UNDEFINED
from combat.engine.catalog.schema import FIGURE, HEALTH_BOXES, ConditionDefinition, Lasts
from combat.engine.model.health import USUAL_TRACK, Health
from combat.engine.model.items import Item


class ActiveCondition(Value, frozen=True):
    """A condition as a fighter has it. Its dice count wherever wounds do."""

    name: Name
    dice: Signed = 0
    # Rounds, counting this one; or the bearer's normal turns. Adding it makes either into `until`.
    rounds: Points | None = None
    turns: Points | None = None
    # The last round that it covers.
    until: int | None = None
    hits: Points | None = None
    lasts: Lasts = "removed"
    # Who caused it, and the other party: the causer again, or whom a holder holds.
    by: str = ""
    other: str = ""
    # The check that caused it, for offering that again.
    check: Name = field(default="", name="row")
    difficulty: Difficulty | None = None
    # A copy of the catalog's definition, so that a fighter's traits follow from the fighter alone.
    rule: ConditionDefinition | None = None
    weapon: Item | None = None
    # If it burns: the round in which it began, or last burned.
    since: int = 0
    # It came of a held result, so the players do not see it yet.
    held: bool = False
    # What the players call it, where its name would give a disguise away.
    shown_name: Name = ""
    # What a Command has ordered, and whom to attack.
    order: Order = "freeze"
    victim: str = ""

    @property
    def figure(self) -> int:
        """For a definition that counts by it. One that was given none has 1."""
        return min(self.dice or 1, self.definition.most_figure or MOST_DICE)

    @property
    def definition(self) -> ConditionDefinition:
        return self.rule or BUILT_IN_CONDITIONS.get(self.name, UNDEFINED)

    @property
    def is_built_in(self) -> bool:
        return self.name in BUILT_IN_CONDITIONS

    @property
    def label(self) -> str:
        return self.name.replace("_", " ") if self.is_built_in else self.name

    @property
    def is_kept_up(self) -> bool:
        return self.lasts in ("kept", "grip") or self.definition.kept_up

    @property
    def length(self) -> tuple[int, int]:
        """Greater for the one that lasts longer."""
        count = self.until or self.hits
        return (0, count) if count else (2 if self.lasts in ("fight", "removed", "always") else 1, 0)


class Preparation(Value, frozen=True):
    """How much is paid of a cost that takes several actions, and whom it is meant for."""

    x: int = 0
    blood: int = 0
    actions: int = 0
    targets: tuple[str, ...] = ()


class Initiative(Value, frozen=True):
    score: int
    rating: int
    botch: bool = False


class Turn(Record):
    """What a fighter has used this round."""

    blood_spent: int = 0
    blood_drunk: int = 0
    willpower_spent: bool = False
    celerity: bool = False
    traded: int = 0
    dodging: Literal["", "whole", "half"] = ""
    dodges: int = 0
    # The dice lost by each part of a slot that was kept for one dodge (F5).
    kept_parts: list[int] = []
    # Why there is no normal slot.
    skipped: str = ""
    # Was seen to be down, or away, at some point: no slots until the next round.
    out: bool = False
    # Is down by a held result, and keeps the slots, which do nothing.
    felled: bool = False
    # A player's character who has been the target of a held action, whatever came of it.
    awaits_result: bool = False
    lost_slot_early: bool = False
    # Went down after this round's actions had begun, so a correction can give them back.
    fell_in_play: bool = False
    # Celerity actions bought one by one, and the last pass in which one was taken.
    bought: int = 0
    last_pass: int = 0
    # Blood has made Potence's dice automatic successes.
    potence: bool = False
    # Several actions that share a pool: the dice that they have used, and the smallest pool so far.
    shared_dice: int = 0
    smallest_pool: int | None = None
    # By weapon: the shots and bursts fired.
    shots: dict[str, int] = {}
    declared: bool = False
    # The players saw them this round under their own name, before they were hidden.
    left_sight: bool = False
    # Their conditions have done what they do at the round's end.
    ended: bool = False


class Fighter(Record):
    id: str
    name: Name
    kind: Kind = "vampire"
    player: bool = False
    side: Side = "foes"
    pronoun: Literal["he", "she", "they", "it"] = "they"
    # For copies of a template: `Legionary` and `Legionaries`.
    group: Name = ""
    plural: Name = ""

    generation: Annotated[int, Meta(ge=3, le=16)] = 13
    traits: dict[Name, Dots] = {}
    specialties: dict[Name, Name] = {}
    blood_pool: Count = 10
    blood_per_round: Count = 1
    trait_maximum: Dots = 5
    willpower_rating: Willpower = 5
    # Identifies the version of the sheet that was copied.
    stamp: str = ""

    track: Track = ""
    blood: Count = 10
    # Points of living blood taken from a mortal or ghoul.
    drained: int = 0
    willpower: Willpower = 5
    boosts: dict[str, int] = {}
    # One that was added twice stands twice, each with its own figure and time. See `in_force`.
    conditions: list[ActiveCondition] = []

    weapon: Name | None = None
    armor: Name | None = None
    shield: Name | None = None
    carried: list[Name] = []
    # Was hit while holding a weapon whose initiative dice turn on that.
    lost_reach: bool = False

    initiative: Initiative | None = None
    # Has been down since rolling it, and has not acted since: in a fixed order, may roll afresh (F1).
    fell: bool = False
    pinned: bool = False
    owes_action: bool = False
    celerity_paid: bool = False
    turn: Turn = field(default_factory=Turn)
    gone: bool = False

    hidden: bool = False
    shown_name: Name = ""
    passes_as_mortal: bool = False

    rolls_automatically: bool = False
    dodges: StandingDodge = "ask"
    last_target: str = ""
    intent: str = ""
    # Lasting consequences, which closing writes to the sheet.
    changed_traits: list[str] = []
    notes: list[str] = []

    # What they held before drawing the weapon in hand: "" for nothing, None if unknown.
    former_weapon: Name | None = None
    # Others' weapons on or in them: a net, a stake.
    stuck: list[Name] = []

    clan: Name = ""
    # Their own track, if they have one; and the rule sheet's, which the fight keeps up to date.
    health_track: HealthTrack | None = None
    usual_track: HealthTrack = USUAL_TRACK

    # The fighter who summoned them, and the one that they ride.
    owner: str = ""
    horse: str = ""
    # The power or maneuver that last took their action; nothing after a plain attack.
    last_action: Name = ""
    # How they last attacked, which is how they next do by default.
    last_weapon: Name = ""
    last_range: Range = "far"
    last_position: Position = "front"
    last_fire: Fire = "single"
    preparing: dict[str, Preparation] = {}
    # Successes that are adding up over tries.
    tallies: dict[str, int] = {}
    # Checks that are offered only the first time.
    moments: list[str] = []
    # By item: the rounds gone since it was loaded, and the soak that it has lost.
    fired: dict[Name, int] = {}
    armor_wear: dict[Name, int] = {}
    # What effects have done to their traits for good, which closing writes to the sheet.
    lasting: dict[Name, int] = {}
    # Health boxes that their conditions add, which the fight keeps up to date.
    extra_boxes: int = 0
    # They are `hidden` by a condition, and not by the Storyteller; and who sees them all the same.
    vanished: bool = False
    seen_by: list[str] = []
    # They were summoned, but act last and outlast their owner.
    shambles: bool = False

    @property
    def health(self) -> Health:
        track = self.health_track or self.usual_track
        return Health((0,) * self.extra_boxes + track if self.extra_boxes else track)

    @property
    def celerity_actions(self) -> int:
        """Those paid for this round, spent and traded ones too."""
        return self.dots("celerity") if self.turn.celerity else self.turn.bought

    def dots(self, trait: str) -> int:
        dots = self.traits.get(trait, 0) + self.boosts.get(trait, 0)
        if not self.conditions:
            return dots
        for condition in self.in_force:
            if boosts := condition.definition.boosts:
                own = (each for each in boosts if each.trait == trait)
                dots = max(0, dots + sum(each.dots * self.times(each.per, condition) for each in own))
        return dots

    def times(self, per: str, condition: ActiveCondition) -> int:
        """How often a modifier or a boost of this condition counts."""
        return condition.figure if per == FIGURE else self.traits.get(per, 0) if per else 1

    def count_boxes(self) -> None:
        room = MOST_BOXES - 1 - len(self.health_track or self.usual_track)
        self.extra_boxes = min(room, self.dots(HEALTH_BOXES))
        self.track = self.track[: self.health.boxes]

    @property
    def in_force(self) -> list[ActiveCondition]:
        """One of each name: the strongest, and of those the longest."""
        if len(self.conditions) < 2:
            return self.conditions
        best: dict[str, ActiveCondition] = {}
        for each in self.conditions:
            other = best.get(each.name, each)
            best[each.name] = max(each, other, key=lambda it: (abs(it.dice), it.length))
        return [
            each
            for each in best.values()
            if not ((always := each.definition.always) and always.unless in best)
        ]

    def condition(self, name: str) -> ActiveCondition | None:
        return next((each for each in self.in_force if each.name == name), None)

    def has(self, name: str) -> bool:
        return bool(self.conditions) and any(each.name == name for each in self.conditions)

    def remove(self, name: str) -> None:
        self.conditions = [each for each in self.conditions if each.name != name]

    @property
    def worst(self) -> str:
        """`dead`, `torpor`, `incapacitated` or nothing."""
        if self.has("dead"):
            return "dead"
        if self.has("torpor"):
            return "torpor"
        boxes = len(self.health_track or self.usual_track) + self.extra_boxes
        return "incapacitated" if len(self.track) > boxes else ""

    @property
    def down(self) -> str:
        """Why they are down, to follow "is"; or nothing."""
        # Asked of everyone after every command, and nearly always of someone who has not fallen.
        for each in self.conditions:
            if each.name in FALLS:
                worst = self.worst
                if self.has("staked") and worst != "dead":
                    return "staked"
                return "in torpor" if worst == "torpor" else worst
        return self.worst if len(self.track) > len(self.health_track or self.usual_track) else ""

    @property
    def known_down(self) -> str:
        """The same, once the table knows it. Until then they go on taking their turns."""
        return "" if self.turn.felled else self.down

    @property
    def built_in_conditions(self) -> list[Condition]:
        return sorted({cast(Condition, each.name) for each in self.conditions if each.is_built_in})

    @property
    def other_conditions(self) -> list[ActiveCondition]:
        """The catalog's and the Storyteller's own, as they are in force."""
        return [each for each in self.in_force if not each.is_built_in and each.lasts != "always"]

    @property
    def shown_conditions(self) -> list[ActiveCondition]:
        """For a screen, which says torpor and death by `down`. The built-in ones come first."""
        own = [each for each in self.in_force if each.is_built_in and each.name not in ("torpor", "dead")]
        return sorted(own, key=lambda each: each.name) + self.other_conditions

    @property
    def status(self) -> list[str]:
        """The built-in conditions as the log and a replay list them: of the ways to be down, the worst."""
        plain: list[str] = [name for name in self.built_in_conditions if name not in ("torpor", "dead")]
        return plain + [name for name in (self.worst, self.owes_action and "owes_action") if name]

    @property
    def uses_gear(self) -> bool:
        """Not in a shape that has one weapon of its own, such as a wolf's."""
        return not self.conditions or not any(
            (weapon := each.definition.weapon) and weapon.role == "only" for each in self.conditions
        )

    @property
    def public_name(self) -> str:
        return "someone" if self.hidden else self.shown_name or self.name

"""A fight at one moment. The log is kept apart, so the state does not grow with time."""

from __future__ import annotations

from typing import Literal

from msgspec.structs import replace

from combat.engine.basics import Record, Value
from combat.engine.catalog.schema import Catalog
from combat.engine.errors import Refused
from combat.engine.model.action import Action, TraitRoll
from combat.engine.model.changes import Change
from combat.engine.model.commands import AnyAction
from combat.engine.model.dice import Pool, Roll
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.model.items import Item
from combat.engine.model.presets import PRESETS
from combat.engine.model.rule_sheet import RuleSheet
from combat.engine.model.setup import Setup

SCHEMA = 3

PromptKind = Literal[
    "initiative",
    "to_hit",
    "defend",
    "dodge",
    "damage",
    "soak",
    "burn",
    "escape",
    "ride",
    "feat",
    "fate",
    "intent",
    "use",
    "resist",
    "abort",
    "heal",
]


class Slot(Record):
    who: str
    # The Celerity pass, or 0 for a normal slot.
    celerity: int = 0
    waited: bool = False
    # Half went to a dodge before the slot came (G5).
    halved: bool = False
    # Several actions (F5): how many were declared, and how many are done.
    parts: int = 1
    parts_done: int = 0
    # Tells apart the extra actions that the Storyteller gave.
    granted: int = 0
    # The parts share one pool, and so lose no dice.
    shared: bool = False
    # Each part after the first is harder, and loses no dice.
    harder: bool = False
    # Given to someone who is down, by the Storyteller's word.
    overruled: bool = False

    @property
    def penalty(self) -> int:
        return self.penalty_of(self.parts_done)

    def penalty_of(self, part: int) -> int:
        """The dice that this one of several actions loses (F5), or the difficulty that it gains."""
        return 0 if self.parts == 1 or self.shared else part if self.harder else self.parts + part

    def key(self, round: int) -> str:
        return f"{self.who}.{round}.{self.celerity}.{self.waited:d}.{self.parts_done}.{self.granted}"


class Offer(Value, frozen=True):
    """A check that the Storyteller may take or dismiss."""

    who: str
    check: str
    difficulty: int
    why: str
    round: int
    # Whom it is about.
    target: str = ""
    # It stands until it is taken or dismissed, even when the fight has closed.
    owed: bool = False


class Prompt(Record):
    """A question that the fight waits on."""

    id: str
    kind: PromptKind
    who: str
    since: float = 0
    pool: Pool | None = None
    # The id of the action that the answer resumes, at the stage where it stands.
    action: str = ""
    # That action is the current turn's.
    in_action: bool = False
    # The Storyteller's alone: no player sees it or its dice.
    private: bool = False
    # Rolled, and waiting for the Storyteller to keep or change it.
    draft: Roll | None = None
    willpower: bool = False
    specialty: bool = False
    set_dice: int | None = None
    set_difficulty: int | None = None
    trait_roll: TraitRoll | None = None
    text: str = ""
    # Part of a held result: only its owner knows of it, and its dice are told with the synopsis.
    held: bool = False
    # The roll cannot matter, but not asking for it would tell a held result.
    for_show: bool = False


class Dropped(Value, frozen=True):
    item: str
    seen: bool = True
    # It fell by a held result, and is seen with the synopsis.
    held: bool = False
    # The rounds gone from it.
    fired: int = 0


class Duty(Value, frozen=True):
    """A squad's order, which stands until it is given another."""

    to: Literal["attack", "guard", "flee"]
    # The id of a squad or of a fighter.
    target: str = ""


class LastSeen(Record):
    """How an NPC looked before held results changed them. Only `visibility.held` reads it."""

    track: str
    # Conditions that have ended, and still seem to be there.
    ended: list[ActiveCondition] = []
    # By place: the item that seems to be there, as long as what is truly there is the second.
    gear: dict[str, tuple[str | None, str | None]] = {}


class Fight(Record):
    schema: int
    setup: Setup
    # In the order of joining, which breaks ties.
    fighters: dict[str, Fighter] = {}
    ground: list[Dropped] = []

    round: int = 1
    phase: Literal["initiative", "acting", "synopsis", "over"] = "initiative"
    informal: bool = False
    order: list[str] = []
    queue: list[Slot] = []
    actions: list[Action] = []
    prompts: list[Prompt] = []
    offers: list[Offer] = []
    readied: dict[str, AnyAction] = {}
    # Why each one's readied action could not go off.
    lapsed: dict[str, str] = {}
    granted: int = 0
    # Slots that may yet come back this round: those of the fallen, and all while combat is informal.
    lost_slots: list[Slot] = []
    paused: list[Slot] | None = None
    # The last step was no part of the action under way.
    interrupted: bool = False
    # By the squad's id.
    duties: dict[str, Duty] = {}
    ended_by: str | None = None

    # Hold every result for the synopsis; roll every NPC's dice privately; type every NPC's dice.
    hold: bool = False
    private: bool = False
    real_dice: bool = False
    # Held results. An NPC's have happened, behind how they were last seen. A player's character's wait.
    last_seen: dict[str, LastSeen] = {}
    waiting: list[Change] = []
    # What the Storyteller has decided, if those that wait should bring torpor or death.
    fates: dict[str, str] = {}

    @property
    def rules(self) -> str:
        return self.setup.rules

    @property
    def rules_name(self) -> str:
        return PRESETS[self.rules].name

    @property
    def sheet(self) -> RuleSheet:
        return self.setup.sheet

    @property
    def items(self) -> dict[str, Item]:
        return self.setup.items

    @property
    def catalog(self) -> Catalog:
        return self.setup.catalog

    def set_up(self, **changed: RuleSheet | dict[str, Item] | Catalog) -> None:
        self.setup = replace(self.setup, **changed)

    @property
    def told(self) -> int:
        """The last round whose held results the players may know."""
        return self.round if self.phase == "over" else self.round - 1

    @property
    def current(self) -> Slot | None:
        return self.queue[0] if self.queue else None

    @property
    def action(self) -> Action | None:
        """The one that takes the current slot."""
        for action in self.actions:
            if action.takes_slot:
                return action
        return None

    def action_of(self, prompt: Prompt) -> Action | None:
        for action in self.actions:
            if action.id == prompt.action:
                return action
        return None

    @property
    def present(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if not fighter.gone]

    @property
    def headcount(self) -> int:
        """All who have joined, but for summoned things that are gone."""
        return sum(not (each.gone and each.owner) for each in self.fighters.values())

    @property
    def lineup(self) -> list[Fighter]:
        """Everyone present: the order, then those with no place in it."""
        places = {who: place for place, who in enumerate(self.order)}
        return sorted(self.present, key=lambda fighter: places.get(fighter.id, len(places)))

    def fighter(self, who: str) -> Fighter:
        if who not in self.fighters or self.fighters[who].gone:
            raise Refused("That fighter is not in the fight.")
        return self.fighters[who]

    def item(self, name: str | None) -> Item | None:
        if name is not None and name not in self.items:
            raise Refused(f"The fight has no item called “{name}”.")
        return None if name is None else self.items[name]

    def gear(self, fighter: Fighter, place: str) -> Item | None:
        """Their weapon in hand, armor or shield, if it is of any use to them."""
        name = getattr(fighter, place)
        return self.setup.items[name] if name and fighter.uses_gear else None

    def weapons(self, fighter: Fighter) -> list[Item]:
        """All they can strike with. The first is the default: what is in hand, else their fists."""
        granted = [
            (weapon.role, each.weapon)
            for each in fighter.conditions
            if each.weapon and (weapon := each.definition.weapon)
        ]
        if only := [item for role, item in granted if role == "only"]:
            return only
        setup = self.setup
        born = setup.fists + setup.fangs if fighter.kind == "vampire" else setup.fists
        in_hand = [setup.items[fighter.weapon]] if fighter.weapon else []
        others = [setup.items[name] for name in (*fighter.carried, fighter.shield) if name]
        usual = [*in_hand, *born, *others]
        if granted:
            names = {item.name for _, item in granted}
            first = [item for role, item in granted if role == "default"]
            usual = [
                *first,
                *(item for item in usual if item.name not in names),
                *(item for _, item in granted),
            ]
        return [item for item in dict.fromkeys(usual) if item.dice is not None]

    def rider_of(self, horse: Fighter) -> Fighter | None:
        """They and their horse are one in the order (K13)."""
        for each in self.fighters.values():
            if each.horse == horse.id and not each.gone and each.has("mounted"):
                return each
        return None

    @property
    def horses(self) -> dict[str, Fighter]:
        """By its rider's id, each horse that is shown as one with its rider. A hidden one is shown apart."""
        pairs = ((each, self.fighters.get(each.horse)) for each in self.present if each.horse)
        return {
            rider.id: horse
            for rider, horse in pairs
            if horse and not horse.gone and rider.has("mounted") and horse.hidden == rider.hidden
        }

    def acts_through(self, who: str) -> str:
        """Whose slot their action takes: a ridden horse's takes its rider's."""
        rider = self.rider_of(self.fighters[who]) if who in self.fighters else None
        return rider.id if rider else who

    def normal_slot(self, who: str) -> Slot | None:
        return next((slot for slot in self.queue if slot.who == who and not slot.celerity), None)

    def celerity_slots(self, who: str) -> list[Slot]:
        return [slot for slot in self.queue if slot.who == who and slot.celerity]

"""The closed set of parts that a definition is made of. Forms, files and the database all hold these."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, field

from combat.engine.basics import Count, DamageType, Difficulty, Kind, Name, Signed, Text, Value

RolledTraits = Annotated[tuple[Name, ...], Meta(max_length=3)]
Names = Annotated[tuple[Name, ...], Meta(max_length=10)]
Whom = Literal["target", "user"]
Targets = Literal["self", "one", "several"]
Sort = Literal["power", "maneuver", "check"]
# `deeds` are the actions that are neither attacks nor powers.
Activity = Literal["attacks", "powers", "deeds", "dodging"]
# `actions` are all the rolls that wounds count on, and `athletics` those of them that are feats of it.
RollKind = Literal[
    "to_hit", "dodge", "damage", "soak", "initiative", "athletics", "actions", "check", "power", "any"
]
# When a condition can act. All but the last two have another party: whom the bearer hits, and so on.
Moment = Literal["hits", "is_hit", "wounds", "is_wounded", "kills", "drinks", "burns", "round_end"]
Lasts = Literal["fight", "removed", "turns", "round", "hits", "until_attack", "kept", "grip", "always"]


class Factor(Value, frozen=True):
    """A trait of the user or the target, the successes, or the blood chosen (X), times a whole number."""

    of: Literal["user", "target", "successes", "x"]
    # Also `willpower` for the rating, `willpower_left` and `blood` for the points held, and `generation`.
    trait: Name = ""
    times: Signed = 1


class Number(Value, frozen=True):
    base: Signed = 0
    plus: Annotated[tuple[Factor, ...], Meta(max_length=4)] = ()
    most: Number | None = None


class Needs(Value, frozen=True):
    """Of a whole definition, or of one effect. What may be a secret never refuses: it only has no effect."""

    trait: Name = ""
    level: Count = 1
    user_kinds: tuple[Kind, ...] = ()
    user_has: Name = ""
    # The target must be the other party to `user_has`: the one held, or the holder.
    on_other: bool = False
    user_lacks: Name = ""
    target_kinds: tuple[Kind, ...] = ()
    target_has: Name = ""
    target_lacks: Name = ""
    # The target must not be a vampire of lower generation.
    not_elder: bool = False
    # The user must not yet have acted against anyone.
    first_move: bool = False
    # This must come to 1 or more.
    only_if: Number | None = None


class Cost(Value, frozen=True):
    blood: Count = 0
    # The user chooses the blood, which is then X.
    chosen_blood: bool = False
    willpower: Count = 0
    actions: Annotated[int, Meta(ge=0, le=10)] = 1


class RollSpec(Value, frozen=True):
    """One side's roll."""

    traits: RolledTraits = ()
    dice: Signed = 0
    # Where a definition has no target, the target's traits are those of the best foe in sight.
    difficulty: Number = Number(6)
    most_dice: Number | None = None
    potence: bool = False
    no_willpower: bool = False


class Strike(Value, frozen=True):
    """An attack with its own pool and damage."""

    traits: RolledTraits = ("dexterity", "brawl")
    adds_weapon_ability: bool = False
    dice: Signed = 0
    # None: as for any attack. An aim adds to either.
    difficulty: Difficulty | None = None
    harder: Signed = 0
    # `bite` is the campaign's weapon that is innate to vampires; `thrown`, one that the user carries.
    weapon: Literal["body", "power", "in_hand", "bite", "thrown"] = "body"
    ranged: bool = False
    # The trait that stands for Strength in damage, or nothing. Potence adds only to Strength itself.
    strength: Name = "strength"
    # These two are for `body` and `power`; a weapon has its own.
    damage: Number = Number()
    damage_type: DamageType = "bashing"
    # `measures`: damage is rolled for the tiers to read, with no soak and no wound.
    harm: Literal["wounds", "measures", "none"] = "wounds"


class Weapon(Value, frozen=True):
    """A natural weapon that a condition or a summoning gives."""

    name: Name
    # `table`: the campaign's item of this name, and `bite`, its vampires' own; with neither, these figures.
    source: Literal["own", "table", "bite"] = "own"
    # Added to Strength. None: as the campaign's item.
    dice: Signed | None = None
    damage_type: DamageType = "lethal"
    role: Literal["extra", "default", "only"] = "extra"


class BaseEffect(Value, frozen=True, kw_only=True, tag_field="do"):
    needs: Needs = Needs()
    # The target may roll this, and with a success escapes the effect.
    resist: RollSpec | None = None


class Damage(BaseEffect, frozen=True, kw_only=True, tag="damage"):
    to: Whom = "target"
    amount: Number = Number()
    # The amount is dice to roll, and not levels.
    rolled: bool = False
    # For dice: Strength and Potence add, as to a blow.
    adds_strength: bool = False
    type: DamageType = "lethal"
    soak: Literal["usual", "no_armor", "fortitude", "none"] = "usual"
    soak_difficulty: Difficulty | None = None
    fire: bool = False
    # Never past Incapacitated.
    spares: bool = False


class TakeBlood(BaseEffect, frozen=True, kw_only=True, tag="take_blood"):
    amount: Number = Number(1)
    # The user gains it, as far as there is room. Otherwise it is lost.
    kept: bool = False


class AddCondition(BaseEffect, frozen=True, kw_only=True, tag="lay"):
    """A condition of the catalog, or a built-in one such as `burning` or `dead`."""

    to: Whom = "target"
    condition: Name
    lasts: Lasts = "fight"
    # Of turns or of hits.
    count: Number = Number(1)
    # Its figure: dice gained or lost on every action, unless the condition has a use of its own for it.
    dice: Number = Number()
    # The figure is added to that of one which they have, up to this.
    adds_up_to: Number | None = None


class RemoveCondition(BaseEffect, frozen=True, kw_only=True, tag="lift"):
    to: Whom = "target"
    condition: Name


class Release(BaseEffect, frozen=True, kw_only=True, tag="release"):
    """End every condition that the user is keeping up."""


class DropWeapon(BaseEffect, frozen=True, kw_only=True, tag="drop_weapon"):
    # In place of that, every stake that they have is ruined.
    ruins_stakes: bool = False


class Heal(BaseEffect, frozen=True, kw_only=True, tag="heal"):
    """As much as so many points of blood would."""

    to: Whom = "user"
    amount: Number = Number(1)


class ChangeTrait(BaseEffect, frozen=True, kw_only=True, tag="change_trait"):
    to: Whom = "user"
    trait: Name
    dots: Number = Number(-1)
    # It reaches the sheet when the fight closes.
    lasting: bool = True


class WearArmor(BaseEffect, frozen=True, kw_only=True, tag="wear_armor"):
    """For the fight."""

    to: Whom = "target"
    amount: Number = Number(1)


class Reload(BaseEffect, frozen=True, kw_only=True, tag="reload"):
    pass


class Notice(BaseEffect, frozen=True, kw_only=True, tag="notice"):
    """The user sees the target, who stays unseen by everyone else."""


class Devour(BaseEffect, frozen=True, kw_only=True, tag="devour"):
    """Diablerie: each success turns one of a drained vampire's boxes aggravated."""

    # The check that the user is offered once it is done.
    check: Name = ""


class CallCheck(BaseEffect, frozen=True, kw_only=True, tag="call_check"):
    to: Whom = "target"
    check: Name
    difficulty: Number = Number(6)


class Summon(BaseEffect, frozen=True, kw_only=True, tag="summon"):
    """They act with their owner, are played by their owner, and go when the owner is down."""

    name: Annotated[str, Meta(max_length=60)]
    count: Number = Number(1)
    strength: Number = Number(2)
    dexterity: Number = Number(2)
    brawl: Number = Number()
    soak: Number = Number()
    boxes: Annotated[int, Meta(ge=2, le=30)] = 4
    weapon: Weapon | None = None
    # They act last instead, and stay until they are destroyed.
    shambles: bool = False


class Remind(BaseEffect, frozen=True, kw_only=True, tag="note"):
    """A note for the Storyteller."""

    text: Text


Effect: TypeAlias = (
    Damage
    | TakeBlood
    | AddCondition
    | RemoveCondition
    | Release
    | DropWeapon
    | CallCheck
    | Summon
    | Remind
    | Heal
    | ChangeTrait
    | WearArmor
    | Reload
    | Notice
    | Devour
)
Effects = Annotated[tuple[Effect, ...], Meta(max_length=8)]


class Tier(Value, frozen=True):
    """What a success brings. Only the last tier that is reached counts."""

    effects: Effects = field(default=(), name="upshots")
    at_least: Number = Number(1)
    # Counts the successes of an attack's damage roll, and not those of the action's own.
    of_damage: bool = False
    # What these successes mean, for the user's player and the Storyteller.
    means: Text = ""
    # For the synopsis, in place of the definition's `success_line`.
    line: Text = ""


class Cause(Value, frozen=True):
    """A difficulty that the Storyteller can pick by its name."""

    name: Name
    difficulty: Difficulty = 6


class Trigger(Value, frozen=True):
    """A moment at which a check is offered to the Storyteller."""

    when: Literal["attacked_with_fire", "burned", "wounded", "horse_hit", "kills_mortal", "someone_hides"]
    difficulty: Difficulty = 6
    # For `wounded`: the dice that wounds must come to cost.
    dice: Count = 2


class ActionDefinition(Value, frozen=True, cache_hash=True, dict=True):
    name: Name
    sort: Sort = "power"
    about: Text = ""
    needs: Needs = Needs()
    cost: Cost = Cost()
    targets: Targets = "one"
    # Of several, only the first so many are reached.
    most_targets: Number | None = None

    # With neither a roll nor a strike, it simply works.
    roll: RollSpec | None = None
    against: RollSpec | None = None
    # The opposing roll takes off no successes, and stops it only with more.
    all_or_nothing: bool = False
    # Successes add up over tries.
    adds_up: bool = False
    # Kinds of target on whom it works with no roll.
    sure_against: tuple[Kind, ...] = ()
    strike: Strike | None = None

    success: Annotated[tuple[Tier, ...], Meta(max_length=6)] = ()
    failure: Effects = ()
    # Empty: as a failure.
    botch: Effects = ()
    offered: Annotated[tuple[Trigger, ...], Meta(max_length=4)] = ()
    causes: Annotated[tuple[Cause, ...], Meta(max_length=10)] = ()

    # For the synopsis: what is seen. They may hold any of `PLACEHOLDERS`, in braces.
    success_line: Text = ""
    failure_line: Text = ""
    botch_line: Text = ""
    # How a strike begins. The synopsis adds that it was dodged, broke or did no harm.
    attack_line: Text = ""

    @property
    def lines(self) -> list[str]:
        own = [self.success_line, self.failure_line, self.botch_line, self.attack_line]
        return own + [tier.line for tier in self.success]

    @cached_property
    def effects(self) -> list[Effect]:
        return [*(each for tier in self.success for each in tier.effects), *self.failure, *self.botch]

    def does(self, kind: type) -> bool:
        return any(isinstance(each, kind) for each in self.effects)

    @property
    def only_readies(self) -> bool:
        """Whether all that it does is to prepare its user, as taking aim does."""
        own = [isinstance(each, AddCondition) and each.to == "user" for each in self.effects]
        return self.strike is None and bool(own) and all(own)

    @property
    def attacks(self) -> bool:
        """Whether it is forbidden to those who may not attack."""
        return self.strike is not None or (
            self.sort == "maneuver" and (self.does(Damage) or self.does(Devour))
        )


FIGURE, HEALTH_BOXES = "figure", "health_boxes"
PLACEHOLDERS = ("user", "user's", "own", "target", "target's", "they", "them", "their")


class Modifier(Value, frozen=True):
    """What changes one kind of roll. Conditions, gear and the rule sheet all supply these."""

    roll: RollKind
    # `against`: the roll is another's, in an attack on the bearer or by them.
    whose: Literal["bearer", "against"] = "bearer"
    weapons: Literal["any", "natural", "metal", "ranged", "hand_to_hand", "scope"] = "any"
    # For soak: only against this type.
    only_type: DamageType | None = None
    dice: Signed = 0
    # Adds this trait, unless the pool has it already.
    trait: Name = ""
    harder: Signed = 0
    difficulty: Difficulty | None = None
    # For damage: the type that it becomes.
    becomes: DamageType | None = None
    halves: bool = False
    # The fewest dice that the pool can have.
    least: Count = 0
    rerolls_tens: bool = False
    no_willpower: bool = False
    # For soak: levels that are added to the harm first.
    levels: Signed = 0
    # Its dice, difficulty and levels count once for each dot of this trait, or of the condition's `figure`.
    per: Name = ""

    # It counts only for, or for all but, the condition's other party.
    party: Literal["anyone", "other", "not_other"] = "anyone"
    # Only on the power or check, or against the source of harm, whose name holds this.
    named: Name = ""
    # Only on a roll of this trait.
    rolled: Name = ""
    # Only while the bearer has this condition too.
    while_has: Name = ""
    # Not with or against a weapon whose name or notes hold this, such as `silver`.
    unless_weapon: Name = ""


class Offering(Value, frozen=True):
    """A check that a condition offers: to its bearer each round, or to whoever attacks them."""

    when: Literal["each_round", "attacked"]
    # Nothing: the check that laid the condition.
    check: Name = ""
    # The user is the bearer. None: as it was last rolled, or as the check has it.
    difficulty: Number | None = None


class Boost(Value, frozen=True):
    # Also `health_boxes`.
    trait: Name
    dots: Signed
    # As for a modifier.
    per: Name = ""


class Reaction(Value, frozen=True):
    """What a condition does at a moment. Its successes are the net hits, the levels or the points drunk."""

    when: Moment = "round_end"
    effects: Effects = field(default=(), name="upshots")


class Always(Value, frozen=True):
    """Who has a condition without being given it. With no kind and no clan, everyone."""

    kinds: tuple[Kind, ...] = ()
    clans: Names = ()
    # It does nothing while they have this condition.
    unless: Name = ""


class ConditionDefinition(Value, frozen=True, cache_hash=True, dict=True):
    name: Name
    about: Text = ""
    # Whether players can tell it on an NPC.
    seen: Literal["plainly", "unless_disguised", "never"] = "plainly"
    boosts: Annotated[tuple[Boost, ...], Meta(max_length=6)] = ()
    modifiers: Annotated[tuple[Modifier, ...], Meta(max_length=6)] = field(default=(), name="changes")
    weapon: Weapon | None = None
    # Definitions that the bearer can use without their trait.
    grants: Names = ()
    forbids: tuple[Activity, ...] = ()
    # Definitions that are not forbidden all the same.
    allows: Names = ()
    ignores_wounds: bool = False
    # They are unseen: off the players' screens if an NPC, nobody's target, and impossible to dodge.
    hides: bool = False
    # Only fire, sun and powers harm them.
    wards: bool = False
    # With that, powers do not harm them either, but for their fire.
    wards_off_powers: bool = False
    offers: Offering | None = None
    # It ends when the other party no longer has this one.
    tied_to: Name = ""
    # It ends when whoever caused it lets go, goes down or leaves, however long it was to last.
    kept_up: bool = False
    # It holds the body fast: nobody runs with it, and mist slips out of it.
    binds: bool = False
    # Dice of fire damage at the end of each later round.
    burns: Count = 0
    reactions: Annotated[tuple[Reaction, ...], Meta(max_length=4)] = ()
    always: Always | None = None
    # It ends with the bearer's next action or dodge, or with their next attack hand to hand.
    ends_on: Literal["nothing", "action", "close_attack"] = "nothing"
    # Having it ends any other of this group, as with the grades of cover.
    group: Name = ""
    most_figure: Count = 0
    # The other party cannot dodge the bearer's attack.
    surprises: bool = False
    # They are running away, and are gone when the round is told.
    runs: bool = False
    # The action that they take by default.
    urges: Name = ""
    # It comes with an order, which is all that the bearer can do.
    takes_order: bool = False
    # Conditions that they cannot be given.
    immune: Names = ()
    # In the Celerity passes of each later round.
    extra_actions: Annotated[int, Meta(ge=0, le=10)] = 0

    @cached_property
    def uses_figure(self) -> bool:
        """Whether it has a use of its own for the figure that it is given, which is otherwise dice."""
        parts: tuple[Modifier | Boost, ...] = (*self.modifiers, *self.boosts)
        return bool(self.burns or self.reactions) or any(each.per == FIGURE for each in parts)


@lru_cache(maxsize=2048)
def _shared(definition: ActionDefinition | ConditionDefinition) -> ActionDefinition | ConditionDefinition:
    """The first that was equal to it. One copy serves every campaign and fight, and compares at a glance."""
    return definition


class Catalog(Value, frozen=True, dict=True):
    """A power and the condition that it lays may share a name, so each kind has a table of its own."""

    actions: dict[str, ActionDefinition] = {}
    conditions: dict[str, ConditionDefinition] = {}

    @classmethod
    def of(cls, *definitions: ActionDefinition | ConditionDefinition) -> Catalog:
        definitions = tuple(map(_shared, definitions))
        return cls(
            {each.name: each for each in definitions if isinstance(each, ActionDefinition)},
            {each.name: each for each in definitions if isinstance(each, ConditionDefinition)},
        )

    @property
    def definitions(self) -> list[ActionDefinition | ConditionDefinition]:
        return [*self.actions.values(), *self.conditions.values()]

    @cached_property
    def by_trait(self) -> dict[str, list[ActionDefinition]]:
        """The actions, by the trait that each needs. A turn then reads only the fighter's own."""
        found: dict[str, list[ActionDefinition]] = {}
        for action in self.actions.values():
            found.setdefault(action.needs.trait, []).append(action)
        return found

    @cached_property
    def powers_by_trait(self) -> dict[str, list[ActionDefinition]]:
        found = {
            trait: [each for each in own if each.sort == "power"] for trait, own in self.by_trait.items()
        }
        return {trait: powers for trait, powers in found.items() if powers}

    @cached_property
    def places(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.actions)}

    @cached_property
    def standing_rules(self) -> list[ConditionDefinition]:
        return [each for each in self.conditions.values() if each.always]

    @cached_property
    def triggers(self) -> list[tuple[ActionDefinition, Trigger]]:
        return [(action, trigger) for action in self.actions.values() for trigger in action.offered]

    def __bool__(self) -> bool:
        return bool(self.actions or self.conditions)

"""The closed set of parts that a row is made of. Forms, files and the database all hold these."""

from __future__ import annotations

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from combat.engine.basics import Count, DamageType, Difficulty, Kind, Modifier, Name, Text, Value

RolledTraits = Annotated[tuple[Name, ...], Meta(max_length=3)]
Names = Annotated[tuple[Name, ...], Meta(max_length=10)]
Whom = Literal["target", "user"]
Sort = Literal["power", "maneuver", "check"]
# `deeds` are the actions that are neither attacks nor powers.
Activity = Literal["attacks", "powers", "deeds", "dodging"]
Lasts = Literal["fight", "removed", "turns", "hits", "until_attack", "kept", "grip"]


class Factor(Value, frozen=True):
    """A trait of the user or the target, the successes, or the blood chosen (X), times a whole number."""

    of: Literal["user", "target", "successes", "x"]
    # Also `willpower` for the rating, and `blood` for the points held.
    trait: Name = ""
    times: Modifier = 1


class Number(Value, frozen=True):
    base: Modifier = 0
    plus: Annotated[tuple[Factor, ...], Meta(max_length=4)] = ()
    most: Number | None = None


class Needs(Value, frozen=True):
    """Of a whole row, or of one upshot. What may be a secret never refuses: it only has no effect."""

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


class Cost(Value, frozen=True):
    blood: Count = 0
    # The user chooses the blood, which is then X.
    chosen_blood: bool = False
    willpower: Count = 0
    actions: Annotated[int, Meta(ge=0, le=10)] = 1


class Trial(Value, frozen=True):
    """One side's roll."""

    traits: RolledTraits = ()
    dice: Modifier = 0
    # Where a row has no target, the target's traits are those of the best foe in sight.
    difficulty: Number = Number(6)
    most_dice: Number | None = None
    potence: bool = False


class Strike(Value, frozen=True):
    """An attack with its own pool and damage."""

    traits: RolledTraits = ("dexterity", "brawl")
    adds_weapon_ability: bool = False
    dice: Modifier = 0
    # None: as for any attack. An aim adds to either.
    difficulty: Difficulty | None = None
    harder: Modifier = 0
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
    dice: Modifier | None = None
    damage_type: DamageType = "lethal"
    role: Literal["extra", "default", "only"] = "extra"


class BaseUpshot(Value, frozen=True, kw_only=True, tag_field="do"):
    needs: Needs = Needs()
    # The target may roll this, and with a success escapes the upshot.
    resist: Trial | None = None


class Damage(BaseUpshot, frozen=True, kw_only=True, tag="damage"):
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


class TakeBlood(BaseUpshot, frozen=True, kw_only=True, tag="take_blood"):
    amount: Number = Number(1)
    # The user gains it, as far as there is room. Otherwise it is lost.
    kept: bool = False


class Lay(BaseUpshot, frozen=True, kw_only=True, tag="lay"):
    """Lay a condition of the catalog, or one of the rules' own such as `burning` or `dead`."""

    to: Whom = "target"
    condition: Name
    lasts: Lasts = "fight"
    # Of turns or of hits.
    count: Number = Number(1)
    # Dice gained or lost wherever wounds count.
    dice: Number = Number()


class Lift(BaseUpshot, frozen=True, kw_only=True, tag="lift"):
    to: Whom = "target"
    condition: Name


class Release(BaseUpshot, frozen=True, kw_only=True, tag="release"):
    """End every condition that the user is keeping up."""


class DropWeapon(BaseUpshot, frozen=True, kw_only=True, tag="drop_weapon"):
    pass


class CallCheck(BaseUpshot, frozen=True, kw_only=True, tag="call_check"):
    to: Whom = "target"
    check: Name
    difficulty: Number = Number(6)


class Summon(BaseUpshot, frozen=True, kw_only=True, tag="summon"):
    """They act with their owner, are played by their owner, and go when the owner is down."""

    name: Annotated[str, Meta(max_length=60)]
    count: Number = Number(1)
    strength: Number = Number(2)
    dexterity: Number = Number(2)
    brawl: Number = Number()
    soak: Number = Number()
    boxes: Annotated[int, Meta(ge=2, le=30)] = 4
    weapon: Weapon | None = None


class Remind(BaseUpshot, frozen=True, kw_only=True, tag="note"):
    """A note for the Storyteller."""

    text: Text


Upshot: TypeAlias = Damage | TakeBlood | Lay | Lift | Release | DropWeapon | CallCheck | Summon | Remind
Upshots = Annotated[tuple[Upshot, ...], Meta(max_length=8)]


class Tier(Value, frozen=True):
    """What a success brings. Only the last tier that is reached counts."""

    upshots: Upshots = ()
    at_least: Number = Number(1)
    # Counts the successes of an attack's damage roll, and not those of the row's own.
    of_damage: bool = False
    # For the synopsis, in place of the row's `success_line`.
    line: Text = ""


class Trigger(Value, frozen=True):
    """A moment at which a check is offered to the Storyteller."""

    when: Literal["attacked_with_fire", "burned", "wounded", "horse_hit"]
    difficulty: Difficulty = 6
    # For `wounded`: the dice that wounds must come to cost.
    dice: Count = 2


class ActionRow(Value, frozen=True, cache_hash=True):
    name: Name
    sort: Sort = "power"
    about: Text = ""
    needs: Needs = Needs()
    cost: Cost = Cost()
    targets: Literal["self", "one", "several"] = "one"
    # Of several, only the first so many are reached.
    most_targets: Number | None = None

    # With neither a roll nor a strike, it simply works.
    roll: Trial | None = None
    against: Trial | None = None
    # Successes add up over tries.
    adds_up: bool = False
    # Kinds of target on whom it works with no roll.
    sure_against: tuple[Kind, ...] = ()
    strike: Strike | None = None

    success: Annotated[tuple[Tier, ...], Meta(max_length=5)] = ()
    failure: Upshots = ()
    # Empty: as a failure.
    botch: Upshots = ()
    offered: Annotated[tuple[Trigger, ...], Meta(max_length=4)] = ()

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

    @property
    def upshots(self) -> list[Upshot]:
        return [*(each for tier in self.success for each in tier.upshots), *self.failure, *self.botch]

    @property
    def attacks(self) -> bool:
        """Whether it is forbidden to those who may not attack."""
        hurts = any(isinstance(each, Damage) for each in self.upshots)
        return self.strike is not None or (self.sort == "maneuver" and hurts)


PLACEHOLDERS = ("user", "user's", "own", "target", "target's", "they", "them", "their")


class Change(Value, frozen=True):
    """What a condition does to one kind of roll."""

    roll: Literal["to_hit", "dodge", "damage", "soak"]
    # `against`: the roll is another's, in an attack on the bearer or by them.
    whose: Literal["bearer", "against"] = "bearer"
    weapons: Literal["any", "natural", "metal", "ranged"] = "any"
    # For soak: only against this type.
    only_type: DamageType | None = None
    dice: Modifier = 0
    # Adds this trait, unless the pool has it already.
    trait: Name = ""
    harder: Modifier = 0
    difficulty: Difficulty | None = None
    # For damage: the type that it becomes.
    becomes: DamageType | None = None


class Offering(Value, frozen=True):
    """A check that a condition offers: to its bearer each round, or to whoever attacks them."""

    when: Literal["each_round", "attacked"]
    # Nothing: the check that laid the condition.
    check: Name = ""
    # The user is the bearer. None: as it was last rolled, or as the check has it.
    difficulty: Number | None = None


class Boost(Value, frozen=True):
    trait: Name
    dots: Modifier


class ConditionRow(Value, frozen=True, cache_hash=True):
    name: Name
    about: Text = ""
    # Whether players can tell it on an NPC.
    seen: Literal["plainly", "unless_disguised", "never"] = "plainly"
    boosts: Annotated[tuple[Boost, ...], Meta(max_length=6)] = ()
    changes: Annotated[tuple[Change, ...], Meta(max_length=6)] = ()
    weapon: Weapon | None = None
    # Rows that the bearer can use without their trait.
    grants: Names = ()
    forbids: tuple[Activity, ...] = ()
    # Rows that are not forbidden all the same.
    allows: Names = ()
    ignores_wounds: bool = False
    # Their attacks cannot be dodged, and no default picks them as a target.
    hides: bool = False
    # Only fire, sun and powers harm them.
    wards: bool = False
    offers: Offering | None = None
    # It ends when the other party no longer has this one.
    tied_to: Name = ""


class Catalog(Value, frozen=True):
    """A power and the condition that it lays may share a name, so each kind has a table of its own."""

    actions: dict[str, ActionRow] = {}
    conditions: dict[str, ConditionRow] = {}

    @classmethod
    def of(cls, *rows: ActionRow | ConditionRow) -> Catalog:
        return cls(
            {row.name: row for row in rows if isinstance(row, ActionRow)},
            {row.name: row for row in rows if isinstance(row, ConditionRow)},
        )

    @property
    def rows(self) -> list[ActionRow | ConditionRow]:
        return [*self.actions.values(), *self.conditions.values()]

    def __bool__(self) -> bool:
        return bool(self.actions or self.conditions)

"""A table's rules as data. The procedures that read them are in `rules/`."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, inspect
from msgspec.structs import asdict, replace

from combat.engine.basics import MOST_BOXES, Count, Difficulty, HealthTrack, Name, Points, Signed
from combat.engine.errors import Refused
from combat.engine.traits import MOST_DOTS, TRAITS
from combat.engine.words import hint, match, quoted

RollGroup = Literal["actions", "damage", "soak"]
# The `dodge_ability` that depends on what the dodger holds (G3).
IN_HAND = "in_hand"


class RuleSheet(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, cache_hash=True):
    """No line has a default: a fight stores them all, so that no later release can change it."""

    initiative_traits: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=3)]
    initiative_roll: Literal["pool", "d10", "none"]
    initiative_difficulty: Difficulty
    initiative_each_round: bool
    mounted_initiative_dice: Signed
    mounted_halves: bool
    mounted_halves_damage: bool
    celerity_trade_dice: Count

    to_hit_difficulty: Difficulty
    damage_difficulty: Difficulty
    soak_difficulty: Difficulty
    ones_cancel: tuple[RollGroup, ...]
    specialty_tens: Literal["reroll", "double"]
    specialty_rolls: tuple[RollGroup, ...]
    carry_over_after: Count
    carry_over_most: Count
    aims: Literal["creative", "called"]
    creative_successes: Points
    telling_levels: Count
    metal_armor_soak: Count

    dodge_ability: Name
    dodge_difficulty: Difficulty
    hard_dodge_difficulty: Difficulty
    dodge_cost: Literal["borrow", "action", "free"]
    dodge_dice_step: Count
    split: Literal["halve", "subtract", "share", "harder"]

    celerity: Literal["before_initiative", "next_round", "per_action"]
    blood_timing: Literal["any_time", "own_slot"]
    potence: Literal["automatic", "dice"]
    fortitude: Literal["dice", "automatic"]
    potence_and_fortitude_per_dot: bool

    ghouls_soak_lethal: bool
    wounds_reduce_damage: bool
    vampires_halve_bashing: bool
    net_halves_damage_and_soak: bool
    health_track: HealthTrack
    bashing_healed_a_point: Annotated[int, Meta(ge=1, le=MOST_BOXES)]

    ammunition: bool
    block_and_parry: bool
    dazed: bool
    armor_breaks: bool
    healing: Literal["free", "roll"]
    declaration: Literal["on_turn", "slowest_first"]
    unrolled: tuple[Literal["damage", "soak"], ...]
    # Where Celerity is bought an action at a time.
    celerity_actions_a_point: Annotated[int, Meta(ge=1, le=MOST_DOTS)]

    @property
    def splits(self) -> bool:
        """An action can be halved. Otherwise a turn can be declared as several actions."""
        return self.split == "halve"

    @property
    def mounts_matter(self) -> bool:
        return self.mounted_halves or bool(self.mounted_initiative_dice)

    def differences(self, other: "RuleSheet") -> dict[str, Any]:
        """The `house_rules`, as JSON values, that make this sheet of the other."""
        lines = {key: value for key, value in asdict(self).items() if value != getattr(other, key)}
        return {key: list(value) if isinstance(value, tuple) else value for key, value in lines.items()}

    def changes_from(self, old: "RuleSheet") -> dict[str, str]:
        """Each line that differs, in words: `creative successes from 5 to 4`."""
        return {
            key: f"{written(key)} from {written(getattr(old, key))} to {written(value)}"
            for key, value in self.differences(old).items()
        }

    def changed(self, house_rules: Mapping[str, object], own_traits: Collection[str] = ()) -> "RuleSheet":
        """With these lines in place of its own. Raises `BadLine`."""
        lines = {}
        for typed, value in house_rules.items():
            key = match(typed, LINES)
            if key is None:
                raise BadLine(typed, f"unknown house rule {quoted(typed)}.{hint(typed, LINES)}")
            lines[key] = _line(key, value, (*TRAITS, "willpower", *own_traits))
        return replace(self, **lines)


# Each line's type, with its choices or bounds.
LINES: dict[str, inspect.Type] = {
    field.name: inspect.type_info(field.type) for field in msgspec.structs.fields(RuleSheet)
}


class BadLine(Refused):
    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


def written(value: object) -> str:
    """A line's value in a sentence."""
    if isinstance(value, tuple | list):
        return ", ".join(map(written, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value).replace("_", " ")


def _line(key: str, value: object, traits: Collection[str]) -> object:
    shape = LINES[key]
    words = (IN_HAND, *traits) if key == "dodge_ability" else traits
    if not isinstance(shape, inspect.VarTupleType):
        return _value(key, value, shape, words)
    if isinstance(value, str) and not isinstance(shape.item_type, inspect.IntType):
        value = [value]
    if not isinstance(value, list | tuple):
        raise BadLine(key, f'"{key}" must be a list in brackets, not {quoted(value)}.')
    parts = tuple(_value(key, part, shape.item_type, words) for part in value)
    if isinstance(shape.item_type, inspect.LiteralType):
        return tuple(choice for choice in ("actions", "damage", "soak") if choice in parts)
    if not 1 <= len(parts) <= (shape.max_length or 0):
        raise BadLine(key, f'"{key}" lists from 1 to {shape.max_length}, not {len(parts)}.')
    return parts


def _value(key: str, value: object, shape: inspect.Type, traits: Collection[str]) -> object:
    if isinstance(shape, inspect.BoolType):
        if not isinstance(value, bool):
            raise BadLine(key, f'"{key}" must be true or false, not {quoted(value)}.')
        return value
    if isinstance(shape, inspect.IntType):
        if type(value) is not int or not (shape.ge or 0) <= value <= (shape.le or 0):
            wanted = f"a whole number from {shape.ge} to {shape.le}"
            raise BadLine(key, f'"{key}" takes {wanted}, not {quoted(value)}.')
        return value
    known = [str(word) for word in shape.values] if isinstance(shape, inspect.LiteralType) else traits
    if isinstance(value, str) and (found := match(value, known)):
        return found
    raise BadLine(key, f'"{key}" cannot be {quoted(value)}.{hint(str(value), known)}')

"""What an action's result does to one fighter. Each is data, so that it can wait for the synopsis."""

from typing import Literal, TypeAlias

from combat.engine.basics import DamageType, Value
from combat.engine.model.fighter import ActiveCondition
from combat.engine.model.items import Item


class BaseChange(Value, frozen=True, tag_field="is"):
    who: str


class Hurt(BaseChange, frozen=True, tag="hurt"):
    type: DamageType
    levels: int
    fire: bool = False
    # Never past Incapacitated.
    spares: bool = False
    # Whose doing it is.
    by: str = ""
    # Diablerie: the levels take the place of lighter wounds.
    devours: bool = False
    # From the Storyteller's edit, which a later one replaces.
    edited: bool = False


class Gain(BaseChange, frozen=True, tag="gain"):
    condition: ActiveCondition
    by: str = ""


class Lose(BaseChange, frozen=True, tag="lose"):
    name: str
    # Only the one that has this other party.
    other: str = ""


class Blood(BaseChange, frozen=True, tag="blood"):
    """Gained or, if negative, taken."""

    points: int
    by: str = ""


class Healed(BaseChange, frozen=True, tag="healed"):
    points: int


class Dots(BaseChange, frozen=True, tag="dots"):
    trait: str
    dots: int
    lasting: bool = True


class ArmorWorn(BaseChange, frozen=True, tag="armor_worn"):
    points: int


class LoseItem(BaseChange, frozen=True, tag="lose_item"):
    item: str
    to: Literal["nowhere", "ground", "target"] = "nowhere"
    # Whom it nets or stakes.
    target: str = ""
    # Their own attack used it up, so the weapon that it replaced comes back.
    used_up: bool = False


class Struck(BaseChange, frozen=True, tag="struck"):
    """They were hit, for whatever damage: a spear loses its reach."""


class HorseStruck(BaseChange, frozen=True, tag="horse_struck"):
    pass


class Landed(BaseChange, frozen=True, tag="landed"):
    """Their own attack hit, which counts against a condition that lasts so many hits."""

    weapon: Item


Change: TypeAlias = (
    Hurt | Gain | Lose | Blood | Healed | Dots | ArmorWorn | LoseItem | Struck | HorseStruck | Landed
)

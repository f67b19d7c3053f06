"""Equipment as the rules see it. No rule looks at an item's name."""

from typing import Annotated, Literal

from msgspec import Meta

from combat.engine.basics import Count, DamageType, Difficulty, Name, Points, Signed, Text, Value, shown
from combat.engine.words import signed

Yards = Annotated[int, Meta(ge=1, le=10_000)]
Rounds = Annotated[int, Meta(ge=1, le=1000)]


class Item(Value, frozen=True, cache_hash=True):
    """A weapon if it has dice, armor if it has soak, a shield if it has dodge dice; or several."""

    name: Name
    dice: Signed | None = None
    adds_strength: bool = True
    damage_type: DamageType = "lethal"
    ability: Name = "melee"
    ranged: bool = False
    gun: bool = False
    natural: bool = False
    innate: Literal["", "everyone", "vampires"] = ""
    metal: bool = False
    stake: bool = False
    fire: bool = False
    ignites: bool = False
    entangles: bool = False
    ruins_shield: bool = False
    initiative_dice: Signed = 0
    initiative_dice_after_hit: Signed | None = None
    soak: Count | None = None
    dodge_dice: Count | None = None
    combat_dice: Signed = 0
    athletics_dice: Signed = 0
    notes: Text = ""
    thrown: bool = False
    # In yards.
    range: Yards | None = None
    # The most shots or bursts in a round, the rounds that it holds, and the actions that reloading takes.
    rate: Points | None = None
    clip: Rounds | None = None
    reload: Points = 1
    automatic: bool = False
    scope: bool = False
    # To hit: in place of the rule sheet's difficulty, and added dice.
    difficulty: Difficulty | None = None
    accuracy: Signed = 0

    @property
    def hand_to_hand(self) -> bool:
        return not self.ranged

    @property
    def shoots(self) -> bool:
        """A gun or a crossbow."""
        return self.gun or (self.ranged and self.clip is not None and not self.adds_strength)

    @property
    def leaves_the_hand(self) -> bool:
        """What wraps a target or sticks in a shield from afar is thrown, whether or not it is marked so."""
        return self.thrown or (self.ranged and self.adds_strength and (self.entangles or self.ruins_shield))

    @property
    def damage(self) -> str:
        """As a weapon table writes it: `Str + 3 lethal`."""
        dice = self.dice or 0
        if not self.adds_strength:
            return f"{dice} {self.damage_type}"
        bonus = f" {'+' if dice > 0 else '−'} {abs(dice)}" if dice else ""
        return f"Str{bonus} {self.damage_type}"

    def fits(self, place: str) -> bool:
        return {"weapon": self.dice, "armor": self.soak, "shield": self.dodge_dice}[place] is not None


# For a table that lists nothing innate.
BARE_HANDS = Item("Bare hands", dice=0, damage_type="bashing", ability="brawl", natural=True)

PLACES = ("weapon", "armor", "shield")


def changes(old: Item, new: Item) -> str:
    """What an edit did to an item: `+3 to +4`."""

    def said(value: object) -> str:
        return signed(value) if type(value) is int else shown(value)

    return ", ".join(
        f"{'' if field == 'dice' else field.replace('_', ' ') + ' '}{said(was)} to {said(now)}"
        for field in Item.__struct_fields__
        if (was := getattr(old, field)) != (now := getattr(new, field))
    )

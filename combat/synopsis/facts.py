"""One thing that happened in a round, as the players may know it."""

from dataclasses import dataclass, field

from combat.engine.model.items import Item
from combat.synopsis.board import Person

# The conditions of one who has fallen, worst first.
FALLS = ("dead", "staked", "torpor", "down")


@dataclass(eq=False)
class Fact:
    """
    | Kind | Is |
    |---|---|
    | `attack` | `by` attacks `target` |
    | `power` | `by` uses a power, a maneuver or a check on `target`, who may be themselves |
    | `deed`, `roll` | Anything else that `by` does; and a roll that was called for |
    | `harm` | Wounds or conditions that come to `target` from nobody; or a fall that `by` brought earlier |
    | `change` | Anything else that becomes true of `target` |
    | `note` | The Storyteller's own words |
    """

    kind: str
    by: Person | None = None
    target: Person | None = None
    # A template: see `narrator`. For an attack or a power, the definition's own line.
    line: str = ""
    # The line tells the outcome too.
    complete: bool = False
    # Somebody's own description.
    words: str = ""
    result: str = ""
    levels: int = 0
    # The conditions that it brings its target.
    gained: list[str] = field(default_factory=list)
    # The board's word for how it leaves them, where that is news: `badly hurt`.
    leaves: str = ""
    # Its result waited for the synopsis.
    held: bool = False
    # It brings a fall, which a later fact with the same key tells.
    fells: bool = False
    weapon: Item | None = None
    # How it was used, where that is not the weapon's usual way: `burst`, `riposte`.
    way: str = ""
    # What the facts of one spray share; and, on the first, all at whom it was fired.
    volley: str = ""
    sprayed: list[Person] = field(default_factory=list)
    # `blocks` or `parries`, for an attack that was not simply dodged.
    defense: str = ""
    aim: str = ""
    aim_landed: bool = False
    # The shield that stopped it, the cause of a harm, or what an ending ends.
    detail: str = ""
    # The same each time that the round is read, so that it can be left out.
    key: str = ""
    round: int = 0

    @property
    def people(self) -> list[Person]:
        return [person for person in (self.by, self.target) if person]

    @property
    def fall(self) -> str:
        return next((name for name in FALLS if name in self.gained), "")

    @property
    def turns(self) -> bool:
        """What follows may depend on it."""
        return bool(self.gained) or self.kind in ("power", "change") or self.result == "draws"

    @property
    def plain(self) -> bool:
        """An attack that can be counted among others, with nothing lost but its color."""
        special = self.words or self.line or self.way or self.aim_landed or self.result in ("broke", "unseen")
        on_a_friend = self.by and self.target and self.by.side == self.target.side
        return self.kind == "attack" and not (special or on_a_friend) and set(self.gained) <= {"down", "dead"}

    def bare(self) -> "Fact":
        """The fall of one of a crowd, with nothing but who did it."""
        if not (self.fall and self.target and self.target.nameless):
            return self
        gained = ["down", *(["dead"] if self.fall == "dead" else [])]
        struck = self.kind != "harm" and self.by and self.by is not self.target
        kind, result = ("attack", "wounded") if struck else ("harm", "board")
        return Fact(
            kind, self.by, self.target, result=result, levels=1, gained=gained, key=self.key, round=self.round
        )

    @property
    def weight(self) -> int:
        if self.fall and self.target:
            standing = 3 if self.target.player else 1 if self.target.nameless else 2
            return 100 * standing + 10 * (len(FALLS) - FALLS.index(self.fall)) + min(self.levels, 9)
        worked = 8 if self.kind == "power" and self.result == "worked" else 0
        return min(99, 2 * self.levels + 10 * len(self.gained) + worked)

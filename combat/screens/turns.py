"""A fighter about to act, as a card shows them. For a player, `fight` is their projection of it."""

from dataclasses import dataclass
from functools import cached_property

from combat.engine.actions.choices import Choice, choices
from combat.engine.model.fighter import Fighter
from combat.engine.tactics import Chooser
from combat.engine.turns import declarations


@dataclass
class Actor(Chooser):
    storyteller: bool
    # Declaring ahead of their slot.
    early: bool = False
    # The target already picked on the card that a dialog was opened from.
    picked: str = ""

    @property
    def slot_key(self) -> str:
        if self.declares:
            return self.slot.key(self.fight.round)
        return "" if self.early else super().slot_key

    @cached_property
    def declares(self) -> bool:
        """It is their turn to declare, under `slowest_first`."""
        return declarations.declarer(self.fight) is self.fighter

    @property
    def slot_name(self) -> str:
        slot = self.slot
        if self.declares:
            return "Declaring"
        if slot.parts > 1:
            return f"Action {slot.parts_done + 1} of {slot.parts}"
        if slot.celerity:
            return f"Celerity, pass {slot.celerity}"
        return "Extra action" if slot.granted else "Half an action" if slot.halved else ""

    @cached_property
    def target(self) -> Fighter | None:
        return next((other for other in self.others if other.id == self.picked), None) or super().target

    @cached_property
    def choices(self) -> list[Choice]:
        return choices(self.fight, self.fighter)

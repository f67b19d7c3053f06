"""A fighter about to act, as a card shows them. For a player, `fight` is their projection of it."""

from dataclasses import dataclass
from functools import cached_property

from combat.engine.actions.choices import Choice, choices
from combat.engine.model.fighter import Fighter
from combat.engine.tactics import Chooser


@dataclass
class Actor(Chooser):
    storyteller: bool
    # Declaring ahead of their slot.
    early: bool = False
    # The target already picked on the card that a dialog was opened from.
    picked: str = ""

    @property
    def slot_key(self) -> str:
        return "" if self.early else super().slot_key

    @property
    def slot_name(self) -> str:
        slot = self.slot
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

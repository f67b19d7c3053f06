"""What a fight is played with. It seldom changes, so steps point to it and do not repeat it."""

from functools import cached_property

from msgspec import field

from combat.engine.basics import Value
from combat.engine.catalog.schema import Catalog
from combat.engine.model.items import BARE_HANDS, Item
from combat.engine.model.rule_sheet import RuleSheet


class Setup(Value, frozen=True, dict=True):
    """It is shared between steps and between threads, so nothing in it is ever changed in place."""

    # The preset that the sheet began as.
    rules: str
    sheet: RuleSheet
    items: dict[str, Item] = {}
    # The definitions that these fighters could come to use.
    catalog: Catalog = field(default_factory=Catalog)

    @cached_property
    def fists(self) -> list[Item]:
        """The weapons that everyone is born with."""
        return self._innate("everyone") or [BARE_HANDS]

    @cached_property
    def fangs(self) -> list[Item]:
        return self._innate("vampires")

    def _innate(self, to: str) -> list[Item]:
        return [item for item in self.items.values() if item.innate == to and item.fits("weapon")]

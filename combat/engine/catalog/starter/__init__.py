"""The definitions that a campaign starts with. docs/powers.md says where their figures come from."""

from combat.engine.catalog.schema import Catalog
from combat.engine.catalog.starter import body, book, checks, conditions, maneuvers, mind, sorcery, soul, v20

# Gloria Mundi's, which the other presets build on.
STARTER = Catalog.of(
    *maneuvers.ROWS, *book.ROWS, *checks.ROWS, *checks.looks("alertness"), *soul.ROWS,
    *mind.ROWS, *body.ROWS, *sorcery.ROWS, *conditions.ROWS,
)  # fmt: skip
REVISED = Catalog.of(*STARTER.rows, *book.BY_THE_BOOK)
BY_PRESET = {"gloria-mundi": STARTER, "forum": REVISED, "v20": v20.from_revised(REVISED)}


def starter_for(preset: str) -> Catalog:
    return BY_PRESET[preset]

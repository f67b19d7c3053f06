"""The definitions that a campaign starts with. docs/powers.md says where their figures come from."""

from combat.engine.catalog.schema import Catalog
from combat.engine.catalog.starter import (
    body,
    book,
    checks,
    conditions,
    madness,
    maneuvers,
    matter,
    necromancy,
    senses,
    shadow,
    soul,
    sway,
    thaumaturgy,
    v20,
    venom,
)

# Gloria Mundi's, which the other presets build on.
STARTER = Catalog.of(
    *maneuvers.ALL, *book.ALL, *checks.ALL, *checks.looks("alertness"), *soul.ALL,
    *conditions.ALL, *senses.ALL, *madness.ALL, *sway.ALL, *shadow.ALL, *body.ALL, *venom.ALL,
    *thaumaturgy.ALL, *matter.ALL, *necromancy.ALL,
)  # fmt: skip
REVISED = Catalog.of(*STARTER.definitions, *book.BY_THE_BOOK)
BY_PRESET = {"gloria-mundi": STARTER, "forum": REVISED, "v20": v20.from_revised(REVISED)}


def starter_for(preset: str) -> Catalog:
    return BY_PRESET[preset]

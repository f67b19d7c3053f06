"""The rows that every campaign starts with. docs/powers.md says where their figures come from."""

from combat.engine.catalog.schema import Catalog
from combat.engine.catalog.starter import body, checks, conditions, maneuvers, mind, sorcery

STARTER = Catalog.of(*maneuvers.ROWS, *checks.ROWS, *mind.ROWS, *body.ROWS, *sorcery.ROWS, *conditions.ROWS)

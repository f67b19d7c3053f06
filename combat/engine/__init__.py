"""The rules of a fight, with no Django and no I/O. docs/architecture.md has the way through it.

These are the names that the manual shows.
"""

from combat.engine.errors import Refused
from combat.engine.model.action import Action, Defense
from combat.engine.model.dice import Pool, Term
from combat.engine.model.fight import Fight

__all__ = ["Action", "Defense", "Fight", "Pool", "Refused", "Term"]

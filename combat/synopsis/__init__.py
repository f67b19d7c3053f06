"""The end-of-round synopsis: a draft to read to the players, and the numbers behind it."""

from combat.synopsis.story import draft
from combat.synopsis.tally import Tally, numbers

__all__ = ["Tally", "draft", "numbers"]

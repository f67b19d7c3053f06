"""The end-of-round synopsis: the round's facts, a draft made of them, and the numbers behind it."""

from combat.synopsis.story import Listed, Recap, Story, draft, recap, tell
from combat.synopsis.tally import Tally, numbers

__all__ = ["Listed", "Recap", "Story", "Tally", "draft", "numbers", "recap", "tell"]

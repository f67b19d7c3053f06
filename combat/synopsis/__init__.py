"""The end-of-round synopsis: the round's facts, a draft made of them, and the numbers behind it."""

from combat.synopsis.mending import wounds_of
from combat.synopsis.story import Listed, Story, draft, tell
from combat.synopsis.tally import Tally, numbers
from combat.synopsis.whole_fight import Recap, recap

__all__ = ["Listed", "Recap", "Story", "Tally", "draft", "numbers", "recap", "tell", "wounds_of"]

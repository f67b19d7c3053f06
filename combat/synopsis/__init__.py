"""The end-of-round synopsis: the round's facts, a draft made of them, and the numbers behind it."""

from combat.synopsis.story import Listed, Story, draft, tell
from combat.synopsis.tally import Tally, numbers
from combat.synopsis.whole_fight import Recap, recap
from combat.synopsis.wounds import wounds_of

__all__ = ["Listed", "Recap", "Story", "Tally", "draft", "numbers", "recap", "tell", "wounds_of"]

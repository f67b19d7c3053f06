"""What a fact does to its target, in words that follow their name."""

import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from combat.engine.words import listed
from combat.synopsis import conditions
from combat.synopsis.board import Person
from combat.synopsis.facts import FALLS, Fact


class Voice:
    """Chooses among wordings that say the same thing."""

    def __init__(self, seed: str | None = None) -> None:
        """With no seed, always the plainest."""
        self.seed = seed
        # For the biggest event; and for the lesser ones, when there is little room.
        self.grand = self.terse = False
        self._uses = Counter[str]()

    def pick(self, wordings: str) -> str:
        options = wordings.split("|")
        self._uses[wordings] += 1
        if self.seed is None:
            return options[0]
        start = zlib.crc32((self.seed + wordings).encode(errors="replace"))
        return options[(start + self._uses[wordings]) % len(options)]


def summed(facts: Sequence[Fact]) -> Fact:
    """Several facts with one target, as one."""
    return replace(
        max(reversed(facts), key=lambda fact: fact.weight),
        levels=sum(fact.levels for fact in facts),
        gained=[name for fact in facts for name in fact.gained],
        fells=any(fact.fells for fact in facts),
        leaves=next((fact.leaves for fact in facts if fact.leaves), ""),
    )


def by_target(facts: Sequence[Fact]) -> dict[Person, Fact]:
    targets = dict.fromkeys(fact.target for fact in facts if fact.target)
    return {target: summed([fact for fact in facts if fact.target is target]) for target in targets}


def is_slight(fact: Fact) -> bool:
    """Two levels are less to an elephant."""
    small = fact.levels == 1 or (fact.target is not None and fact.levels * 5 < fact.target.boxes)
    return small and not (fact.leaves or fact.gained or fact.fells)


def predicate(fact: Fact, voice: Voice, told: Sequence[str] = (), *, wound: str = "") -> str:
    """`catch^ fire and go^ down`. `told` are the conditions to pass over; `wound` is how to tell one."""
    marks = [name for name in fact.gained if name not in (*FALLS, *told)]
    parts = [conditions.wording(name).gained for name in marks]
    if fact.fall and fact.fall not in told:
        parts.append(_fall(fact, voice))
    elif fact.levels and wound and not fact.fall:
        parts.insert(0, f"be^ {fact.leaves}" if fact.leaves else wound)
    return listed(parts)


def alike(rests: dict[Person, str]) -> dict[str, list[Person]]:
    """Those of whom each thing is said."""
    return {rest: [who for who in rests if rests[who] == rest] for rest in rests.values()}


def _fall(fact: Fact, voice: Voice) -> str:
    was_standing = "down" in fact.gained
    if fact.fall == "dead" and fact.aim == "decapitate" and fact.aim_landed:
        return "be^ beheaded"
    if fact.fall == "dead" and fact.target and fact.target.undead:
        return "meet^ Final Death"
    if fact.fall == "staked":
        return "fall^ rigid, staked through the heart" if was_standing else "be^ staked through the heart"
    if fact.fall == "torpor":
        return "collapse^ into torpor" if was_standing else "sink^ into torpor"
    if fact.fall == "dead" and not was_standing:
        return "die^"
    if fact.fall == "dead":
        return voice.pick(
            "stagger^ a step and fall^ dead|sway^ for a moment, then drop^ dead"
            if voice.grand
            else "fall^ dead|drop^ dead"
        )
    if voice.grand:
        return voice.pick("sway^ for a moment, then go^ down|reel^ back a step and collapse^")
    return voice.pick("go^ down|collapse^")

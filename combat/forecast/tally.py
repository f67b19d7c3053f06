"""Counting how the runs ended, and how far those counts can be trusted."""

from collections.abc import Iterable
from math import hypot, sqrt
from typing import Any, NamedTuple

from msgspec import Struct

from combat.engine.model.fight import Fight
from combat.forecast.playing import MOST_ROUNDS, Ending, play, unattended

# Standard deviations to each side that hold 95% of a normal distribution.
Z = 1.96


class Estimate(NamedTuple):
    """A figure, and the range that holds the true one 19 times in 20."""

    value: float
    low: float
    high: float

    @property
    def is_clear(self) -> bool:
        """Of a difference: whether its range leaves out 0."""
        return self.low > 0 or self.high < 0

    def minus(self, other: "Estimate") -> "Estimate":
        """By Newcombe's method, which takes the two for independent."""
        change = self.value - other.value
        below = hypot(self.value - self.low, other.high - other.value)
        above = hypot(self.high - self.value, other.value - other.low)
        return Estimate(change, change - below, change + above)


class Tally(Struct):
    # Runs by the side that won them, and by their number of rounds.
    wins: dict[str, int]
    lengths: dict[int, int]
    # Runs in which each fighter fell, and died.
    down: dict[str, int]
    dead: dict[str, int]
    runs: int = 0

    @classmethod
    def empty(cls, fight: Fight) -> "Tally":
        names = [fighter.name for fighter in fight.present]
        sides = sorted({fighter.side for fighter in fight.present})
        return cls(dict.fromkeys(sides, 0), {}, dict.fromkeys(names, 0), dict.fromkeys(names, 0))

    def add(self, ending: Ending) -> None:
        self.runs += 1
        if ending.winner:
            self.wins[ending.winner] += 1
        self.lengths[ending.rounds] = self.lengths.get(ending.rounds, 0) + 1
        _count(self.down, ending.down)
        _count(self.dead, ending.dead)

    @property
    def undecided(self) -> int:
        return self.runs - sum(self.wins.values())

    def chance(self, count: int) -> Estimate:
        """By Wilson's interval, which stays honest with few runs, and at 0% and 100%."""
        middle = (count + Z**2 / 2) / (self.runs + Z**2)
        reach = Z * sqrt(count * (self.runs - count) / self.runs + Z**2 / 4) / (self.runs + Z**2)
        low = middle - reach if count else 0.0
        high = middle + reach if count < self.runs else 1.0
        return Estimate(count / self.runs, low, high)

    def rounds(self, most_rounds: int = MOST_ROUNDS) -> Estimate:
        """The average length. One run says nothing of the spread."""
        mean = sum(length * count for length, count in self.lengths.items()) / self.runs
        if self.runs == 1:
            return Estimate(mean, 1, most_rounds)
        squares = sum((length - mean) ** 2 * count for length, count in self.lengths.items())
        reach = _student(self.runs - 1) * sqrt(squares / (self.runs - 1) / self.runs)
        return Estimate(mean, max(1, mean - reach), min(most_rounds, mean + reach))

    def as_json(self) -> dict[str, Any]:
        return {
            "wins": {side: count / self.runs for side, count in self.wins.items()},
            "undecided": self.undecided / self.runs,
            "rounds": self.rounds().value,
            "fighters": {
                name: {"down": count / self.runs, "dead": self.dead[name] / self.runs}
                for name, count in self.down.items()
            },
        }


def forecast(opening: Fight, runs: int, seed: int = 1, most_rounds: int = MOST_ROUNDS) -> Tally:
    """Raises `Refused` for a fight with no enemies in it."""
    first = unattended(opening)
    tally = Tally.empty(first)
    for run in range(runs):
        tally.add(play(first, seed, run, most_rounds))
    return tally


def _count(counts: dict[str, int], names: Iterable[str]) -> None:
    """Only those who began the fight are counted."""
    for name in names:
        if name in counts:
            counts[name] += 1


def _student(freedom: int) -> float:
    """Student's t for 95%, by the first terms of its series: within 2% from 4 runs up."""
    return (
        Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2) + 5.6 / freedom**3
    )

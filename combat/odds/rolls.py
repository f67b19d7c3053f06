"""The odds of one roll (B1 to B3), by convolution."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import comb, fsum
from operator import mul
from typing import NamedTuple, TypeAlias

from combat.engine.basics import MOST_DICE
from combat.engine.model.dice import Pool

# The chance of each count, from 0 up.
Chances: TypeAlias = tuple[float, ...]

# Runs of rerolled 10s are followed until they are rarer than a float can show beside 1.
NEGLIGIBLE = 1e-18
# Far more than a fight or a balance page needs; the bound is for a server that runs for years.
REMEMBERED = 4096


@dataclass(frozen=True)
class PoolOdds:
    success: float
    botch: float
    # Indexed by successes, automatic ones included. A botch counts as 0.
    distribution: Chances

    @property
    def expected(self) -> float:
        return mean(self.distribution)


class Dice(NamedTuple):
    """A pool less its labels, so that pools which roll alike share their odds."""

    size: int
    difficulty: int = 6
    automatic: int = 0
    ones_cancel: bool = True
    specialty: bool = False
    tens_double: bool = False

    @classmethod
    def of(cls, pool: Pool, specialty: bool = False) -> "Dice":
        return cls(
            pool.size,
            pool.difficulty,
            pool.automatic_successes,
            pool.ones_cancel,
            specialty or pool.rerolls_tens,
            specialty and pool.tens_double,
        )


def pool_odds(pool: Pool, specialty: bool = False) -> PoolOdds:
    dice = Dice.of(pool, specialty)
    distribution = successes(dice)
    # No die reaches the difficulty, less the ways in which none of them is a 1.
    botches = (dice.difficulty - 1) ** dice.size - (dice.difficulty - 2) ** dice.size
    botch = botches / 10**dice.size if pool.can_botch and not pool.automatic else 0.0
    return PoolOdds(at_least(distribution, 1), botch, distribution)


def at_least(chances: Chances, count: int) -> float:
    return min(1.0, fsum(chances[count:])) if any(chances[:count]) else 1.0


def mean(chances: Chances) -> float:
    return fsum(count * chance for count, chance in enumerate(chances))


@lru_cache(REMEMBERED)
def successes(dice: Dice) -> Chances:
    if dice.tens_double:
        return (0.0,) * dice.automatic + _with_doubles(dice)
    if dice.specialty:
        return (0.0,) * dice.automatic + _with_rerolls(dice)
    ways = _ways(dice.size, 11 - dice.difficulty, int(dice.ones_cancel), 10)
    return (0.0,) * dice.automatic + _floored(ways, dice.size, 10**dice.size)


@lru_cache(REMEMBERED)
def margin(attack: Dice, defense: Dice) -> Chances:
    """One roll's successes less the other's, and never below 0."""
    rolled, stopped = successes(attack), successes(defense)
    # For each count of the attack's, the chance that the defense has at least as many.
    enough = reversed(list(accumulate(reversed(stopped))))
    left = (sum(map(mul, rolled[count:], stopped)) for count in range(1, len(rolled)))
    return (sum(map(mul, rolled, enough)), *left)


def forget() -> None:
    """Empty the caches, so that a benchmark starts cold."""
    for remembered in (successes, margin, _ways):
        remembered.cache_clear()


@lru_cache(REMEMBERED)
def _ways(size: int, hits: int, ones: int, faces: int) -> tuple[int, ...]:
    """How many throws give each of -size to +size, when `hits` of a die's faces add and `ones` cancel."""
    if not size:
        return (1,)
    fewer = (0, 0, *_ways(size - 1, hits, ones, faces), 0, 0)
    blanks = faces - hits - ones
    return tuple(
        [fewer[at] * hits + fewer[at + 1] * blanks + fewer[at + 2] * ones for at in range(2 * size + 1)]
    )


def _floored(ways: tuple[int, ...], zero: int, throws: int) -> Chances:
    """1s cancel only down to 0, which stands at the place `zero`."""
    return tuple(count / throws for count in (sum(ways[: zero + 1]), *ways[zero + 1 :]))


def _with_doubles(dice: Dice) -> Chances:
    """For each number of 10s, which give two successes each: the other dice."""
    ways = [0] * (3 * dice.size + 1)
    for tens in range(dice.size + 1):
        others, orders = dice.size - tens, comb(dice.size, tens)
        for place, count in enumerate(
            _ways(others, 10 - dice.difficulty, int(dice.ones_cancel), 9), 3 * tens
        ):
            ways[place] += orders * count
    return _floored(tuple(ways), dice.size, 10**dice.size)


def _with_rerolls(dice: Dice) -> Chances:
    """For each number of 10s: the other dice, then the rerolls, which can only add."""
    chances = [0.0] * (MOST_DICE + 1)
    for tens in range(dice.size + 1):
        others = dice.size - tens
        weight = comb(dice.size, tens) * 9**others / 10**dice.size
        if weight < NEGLIGIBLE:
            continue
        ways = (0,) * 2 * tens + _ways(others, 10 - dice.difficulty, int(dice.ones_cancel), 9)
        added = _rerolls(tens, dice.difficulty, MOST_DICE - dice.size, weight)
        for first, chance in enumerate(_floored(ways, dice.size, 9**others)):
            if chance:
                for count, other in enumerate(added, first):
                    chances[count] += chance * other
    while chances[-1] < NEGLIGIBLE:
        chances.pop()
    return tuple(chances)


def _rerolls(tens: int, difficulty: int, room: int, weight: float) -> list[float]:
    """The successes from rerolling some 10s, each until it is not a 10 or the roll has no more room."""
    if not tens:
        return [weight]
    added = [0.0] * (room + 1)

    def ends(more: int, done: int, orders: int) -> bool:
        """Count the rerolls that show `more` 10s and `done` other faces, unless they are too rare."""
        each = weight * orders * 0.1 ** (more + done)
        if each * 9**done < NEGLIGIBLE:
            return False
        for count, ways in enumerate(_ways(done, 10 - difficulty, 0, 9)[done:], more):
            added[count] += each * ways
        return True

    for more in range(room - tens + 1):
        # Past the likeliest number of further 10s, the chances only fall.
        if not ends(more, tens, comb(more + tens - 1, more)) and 9 * more > tens:
            break
    for done in range(min(tens, room + 1)):
        ends(room - done, done, comb(room, done))
    while added and not added[-1]:
        added.pop()
    return added

"""Pools that explain themselves, and rolls that keep every die (B1 to B4)."""

from __future__ import annotations

import re
from collections.abc import Callable
from operator import attrgetter
from typing import Annotated, NamedTuple, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from combat.engine.basics import MOST_DICE, Count, Value
from combat.engine.errors import Refused
from combat.engine.words import counted, signed

Face = Annotated[int, Meta(ge=1, le=10)]
# A count of successes, the faces, or either as someone typed it.
Given: TypeAlias = (
    Count | Annotated[list[Face], Meta(max_length=MOST_DICE)] | Annotated[str, Meta(max_length=400)]
)
Die: TypeAlias = Callable[[], int]


class Term(NamedTuple):
    label: str
    dice: int


_dice_of: Callable[[Term], int] = attrgetter("dice")


class Pool(Value, frozen=True, gc=False):
    terms: tuple[Term, ...] = ()
    halvings: tuple[str, ...] = ()
    difficulty: int = 6
    automatic: tuple[Term, ...] = ()
    least: int = 0
    ones_cancel: bool = True
    can_botch: bool = True
    # One die, whose face is added to the terms.
    flat: bool = False
    # The Storyteller's word in place of the sum.
    set_to: int | None = None
    # A flat total with no die to add.
    no_die: bool = False
    # The dice given to one of several actions that share a pool.
    share: int | None = None
    # With a specialty a 10 is two successes, and is not rolled again.
    tens_double: bool = False
    # Whether a specialty counts, where the rule sheet departs from "on actions alone".
    takes_specialty: bool | None = None
    # What has been added to the difficulty, which already counts it.
    harder: tuple[Term, ...] = ()
    rerolls_tens: bool = False
    no_willpower: bool = False
    # No die is thrown: half of them count as successes, and at least `least`.
    unrolled: bool = False

    @classmethod
    def of(cls, *terms: Term) -> Pool:
        return cls(terms)

    def plus(self, *terms: Term) -> Pool:
        more = [term for term in terms if term.dice]
        return replace(self, terms=(*self.terms, *more)) if more else self

    def halved(self, *causes: str) -> Pool:
        return replace(self, halvings=self.halvings + causes)

    def at(self, difficulty: int) -> Pool:
        return self if difficulty == self.difficulty else replace(self, difficulty=difficulty)

    def granting(self, *successes: Term) -> Pool:
        return replace(self, automatic=self.automatic + tuple(term for term in successes if term.dice))

    @property
    def sum(self) -> int:
        return sum(map(_dice_of, self.terms))

    @property
    def size(self) -> int:
        if self.flat:
            return 0 if self.no_die else 1
        if self.unrolled:
            return 0
        if self.set_to is not None:
            return self.set_to
        whole = self.whole
        return whole if self.share is None else min(self.share, whole)

    @property
    def whole(self) -> int:
        """The dice before any sharing."""
        # Written out, as a forecast asks this more than anything else.
        dice = 0
        for _, more in self.terms:
            dice += more
        dice >>= len(self.halvings)
        return self.least if dice < self.least else dice if dice < MOST_DICE else MOST_DICE

    @property
    def automatic_successes(self) -> int:
        halves = max(self.least, self.whole // 2) if self.unrolled else 0
        return halves + sum(map(_dice_of, self.automatic)) if self.automatic else halves

    @property
    def working(self) -> str:
        """`Dexterity 3 + Melee 4 + Scutum 4 = 11, halved (split action): 5 dice`"""
        text = " ".join(f"{'−' if dice < 0 else '+'} {label} {abs(dice)}" for label, dice in self.terms)
        if self.flat and not self.no_die:
            return f"1d10 {text}"
        text = text.removeprefix("+ ")
        if self.flat:
            return f"{text} = {self.sum}"
        automatic = "".join(f", +{number} automatic ({label})" for label, number in self.automatic)
        notes = [f"halved ({cause})" for cause in self.halvings]
        if self.unrolled:
            successes = counted(max(self.least, self.whole // 2), "success", "successes")
            how = ", ".join([*notes, "not rolled"])
            return f"{text or 'Nothing'} = {self.sum}, {how}: {successes}{automatic}"
        if self.set_to is not None:
            notes.append("set by the Storyteller")
        elif self.size < self.whole:
            notes.append("shared (several actions)")
        elif self.size > max(0, self.sum) >> len(self.halvings):
            notes.append(f"at least {self.least}")
        elif self.size < max(0, self.sum) >> len(self.halvings):
            notes.append(f"at most {MOST_DICE}")
        dice = counted(self.size, "die", "dice")
        if notes:
            text = f"{text or 'Nothing'} = {self.sum}, {', '.join(notes)}: {dice}"
        else:
            text = f"{text} = {dice}" if text else dice
        harder = "".join(f", {signed(number)} difficulty ({label})" for label, number in self.harder)
        return text + automatic + harder

    def rerolls(self, specialty: bool) -> bool:
        """Whether each 10 is rolled again. A specialty that counts it twice does that instead."""
        return not self.tens_double if specialty else self.rerolls_tens


class Roll(Value, frozen=True):
    pool: Pool
    # Rerolled 10s follow the pool's own dice. Empty when only a count was given.
    faces: tuple[int, ...] = ()
    count: int = 0
    called_botch: bool = False
    # A specialty made each 10 two successes.
    doubled: bool = False

    @property
    def on_the_dice(self) -> int:
        if not self.faces:
            return self.count
        size, difficulty = self.pool.size, self.pool.difficulty
        first, again = self.faces[:size], self.faces[size:]
        hits = len([face for face in first if face >= difficulty]) + (first.count(10) if self.doubled else 0)
        ones = first.count(1) if self.pool.ones_cancel else 0
        return max(0, hits - ones) + (len([face for face in again if face >= difficulty]) if again else 0)

    @property
    def successes(self) -> int:
        return self.on_the_dice + self.pool.automatic_successes

    @property
    def botch(self) -> bool:
        if self.pool.flat or not self.pool.can_botch or self.pool.automatic:
            return False
        return self.called_botch or (1 in self.faces and max(self.faces) < self.pool.difficulty)

    @property
    def score(self) -> int:
        """What initiative is ordered by."""
        return sum(self.faces) + self.pool.sum if self.pool.flat else self.successes

    @property
    def result(self) -> str:
        if self.pool.flat:
            return str(self.score)
        return "botch" if self.botch else counted(self.successes, "success", "successes")

    @property
    def given(self) -> Given:
        """What gives this roll again."""
        return list(self.faces) or ("botch" if self.called_botch else self.count)


def throw(pool: Pool, die: Die, *, specialty: bool = False) -> Roll:
    faces = [die() for _ in range(pool.size)]
    while pool.rerolls(specialty) and len(faces) < _faces_needed(pool, faces, specialty):
        faces.append(die())
    return Roll(pool, tuple(faces), doubled=specialty and pool.tens_double)


def take(pool: Pool, given: Given, *, specialty: bool = False) -> Roll:
    """The roll that someone made with real dice. A count may exceed the pool: the caller judges that."""
    if isinstance(given, str):
        if given.strip().lower() in ("b", "botch") and pool.can_botch and not pool.flat:
            return Roll(pool, called_botch=True)
        given = _read(given, pool)
    if isinstance(given, int):
        if not pool.flat:
            return Roll(pool, count=given)
        given = [given]
    if wrong := [face for face in given if not 1 <= face <= 10]:
        raise Refused(f"A d10 has no face {wrong[0]}.")
    if len(given) != (needed := _faces_needed(pool, given, specialty)):
        again = f" and {counted(needed - pool.size, 'rerolled 10')}" if needed > pool.size else ""
        dice = counted(pool.size, "die", "dice")
        hint = " With a specialty, type each reroll's face too." if again else ""
        raise Refused(f"That is {counted(len(given), 'face')} for {dice}{again}.{hint}")
    return Roll(pool, tuple(given), doubled=specialty and pool.tens_double)


def _faces_needed(pool: Pool, faces: list[int], specialty: bool) -> int:
    needed = pool.size
    if pool.rerolls(specialty):
        for place, face in enumerate(faces):
            if face == 10 and place < needed:
                needed += 1
    return min(needed, MOST_DICE)


def _read(typed: str, pool: Pool) -> int | list[int]:
    """`456780`, `4 5 6 7 8 10` and `4,5,6,7,8,0` are faces; `4` and `4s` are a count.

    For a single die a bare number is its face. `0` and `1` could as well be counts, and are asked about.
    """
    text = typed.strip().lower()
    if not pool.flat and text in ("f", "fail", "failure"):
        return 0
    if not pool.flat and pool.size == 1:
        if text in ("s", "success"):
            return 1
        if text in ("0", "1"):
            face = "10" if text == "0" else "botch" if pool.can_botch else "failure"
            count = "failure" if text == "0" else "success"
            raise Refused(f"Is {text} the die's face, or the successes? Say {face} for the face, or {count}.")
    if (counted := re.fullmatch(r"([0-9]{1,2}) *s[a-z]*", text)) and not pool.flat:
        return int(counted[1])
    if not re.fullmatch(r"[0-9][0-9\s,;.]*", text):
        raise Refused(f"“{typed}” is neither faces (4 5 6 10, or 4560) nor a count of successes.")
    numbers = re.findall(r"[0-9]+", text)
    if len(numbers) == 1 and not (pool.size == 1 and len(numbers[0]) <= 2):
        only = numbers[0]
        if len(only) == 1 or (len(only) == 2 and only[0] != "0" and int(only) <= pool.size):
            return int(only)
        numbers = list(only)
    return [int(number) or 10 for number in numbers]

"""The nights between fights: waking, feeding, healing and Willpower."""

import math
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from combat.engine.basics import Condition
from combat.engine.model import health
from combat.engine.model.fighter import Fighter
from combat.engine.words import counted

MOST_NIGHTS = 3650
AGGRAVATED_COST = 5
# What the living need for each level, from Bruised to Incapacitated.
DAYS_TO_HEAL = (1, 3, 7, 30, 60, 90, 150)
# The roster warns from this many dice lost, and from this little blood.
BADLY_HURT = 2
STARVING = 2


class Vitals(Struct):
    """All of a sheet that time changes."""

    track: str
    blood: int
    willpower: int
    conditions: list[Condition]
    # For the living: points of their own blood lost, and days spent so far on their worst level.
    drained: int = 0
    days_healing: int = 0


@dataclass(frozen=True)
class Plan:
    """What one character does with the time."""

    nights: int = 1
    # The blood that is there for the taking, over all the nights. They drink it as they have room.
    feed: int = 0
    # Levels to heal with blood. None: as many as a vampire can afford without going dry.
    heal: int | None = None
    aggravated: int | None = None
    willpower_a_night: int = 1
    story_ended: bool = False
    bashing_a_point: int = 1


@dataclass
class Result:
    """What came of a plan, and what each part of it cost."""

    after: Vitals
    waking: int = 0
    # Lethal levels from waking with no blood.
    starved: int = 0
    fed: int = 0
    healed: int = 0
    healing_blood: int = 0
    aggravated: int = 0
    willpower_spent: int = 0
    willpower_regained: int = 0
    # For the living: levels that time healed, and points of their own blood that came back.
    healed_by_rest: int = 0
    recovered: int = 0
    remarks: list[str] = field(default_factory=list)

    @property
    def phrases(self) -> list[str]:
        willpower = f" and {self.willpower_spent} Willpower" if self.willpower_spent else ""
        aggravated = counted(self.aggravated, "aggravated level")
        parts = [
            (self.waking, f"{self.waking} blood to wake"),
            (self.starved, f"{counted(self.starved, 'lethal level')} from waking dry"),
            (self.fed, f"feeds for {self.fed}"),
            (self.healed, f"heals {counted(self.healed, 'level')} for {self.healing_blood} blood"),
            (self.aggravated, f"heals {aggravated} for {self.aggravated * AGGRAVATED_COST} blood{willpower}"),
            (self.healed_by_rest, f"heals {counted(self.healed_by_rest, 'level')} with rest"),
            (self.recovered, f"recovers {counted(self.recovered, 'point')} of lost blood"),
            (self.willpower_regained, f"regains {self.willpower_regained} Willpower"),
        ]
        return [phrase for amount, phrase in parts if amount] + self.remarks


def vitals_of(fighter: Fighter, days_healing: int = 0) -> Vitals:
    conditions = fighter.built_in_conditions
    return Vitals(fighter.track, fighter.blood, fighter.willpower, conditions, fighter.drained, days_healing)


def why_inactive(conditions: list[Condition]) -> str:
    """Why the nights do nothing to someone, or nothing if they do."""
    reasons = {"dead": "dead", "staked": "staked", "torpor": "in torpor"}
    return next((reason for name, reason in reasons.items() if name in conditions), "")


def warnings(fighter: Fighter) -> list[str]:
    """What a Storyteller should know before sending them into a fight."""
    found = []
    if fighter.down:
        found.append(fighter.down)
    elif (dice := fighter.health.dice_lost(fighter.track)) >= BADLY_HURT:
        found.append(f"badly hurt: −{dice} dice")
    if fighter.kind == "vampire" and fighter.blood <= STARVING and not fighter.has("dead"):
        found.append(f"starving: {fighter.blood or 'no'} blood")
    return found


def days_to_heal(levels: int, boxes: int) -> int:
    """For the worst of this many levels. Incapacitated takes the last figure, and extra boxes the first."""
    return DAYS_TO_HEAL[max(0, len(DAYS_TO_HEAL) - 1 - max(0, boxes - levels))]


def pass_nights(fighter: Fighter, vitals: Vitals, plan: Plan) -> Result:
    """`fighter` gives what does not change: the kind, the pools and the boxes."""
    return _Nights(fighter, plan, replace(vitals)).run()


def carry_over(fighter: Fighter, vitals: Vitals, was: Vitals, now: Vitals) -> Vitals:
    """`vitals`, changed by as much as `was` differs from `now`: two stretches of time added together."""

    def moved(name: str, most: int) -> int:
        points: int = getattr(vitals, name) + getattr(now, name) - getattr(was, name)
        return max(0, min(most, points))

    if vitals == was:
        return now
    track = "".join(
        mark * max(0, vitals.track.count(mark) + now.track.count(mark) - was.track.count(mark))
        for mark in "ALB"
    )
    gained, lost = set(now.conditions) - set(was.conditions), set(was.conditions) - set(now.conditions)
    return Vitals(
        track[: fighter.health.boxes],
        moved("blood", fighter.blood_pool),
        moved("willpower", max(vitals.willpower, fighter.willpower_rating)),
        sorted((set(vitals.conditions) | gained) - lost),
        moved("drained", vitals.drained + now.drained),
        moved("days_healing", DAYS_TO_HEAL[-1]),
    )


class _Nights:
    """Each night a character wakes, regains Willpower, feeds and heals, in that order."""

    def __init__(self, fighter: Fighter, plan: Plan, vitals: Vitals) -> None:
        self.fighter, self.plan, self.now = fighter, plan, vitals
        self.vampire = fighter.kind == "vampire"
        self.result = Result(vitals)
        self.nights_left = plan.nights

    def run(self) -> Result:
        if reason := why_inactive(self.now.conditions):
            self.result.remarks.append(f"is {reason}")
            return self.result
        while self.nights_left:
            self.nights_left -= 1
            if self.vampire:
                self.wake()
            else:
                self.rest()
            if "torpor" in self.now.conditions:
                night = self.plan.nights - self.nights_left
                self.result.remarks.append(f"falls into torpor on night {night}")
                return self.result
            self.regain_willpower(self.plan.willpower_a_night)
            self.heal()
        if self.plan.story_ended:
            self.regain_willpower(self.fighter.willpower_rating)
        self.tell_shortfall()
        return self.result

    def wake(self) -> None:
        now, boxes = self.now, self.fighter.health.boxes
        if now.blood:
            now.blood -= 1
            self.result.waking += 1
        else:
            now.track, _ = health.mark(now.track, "vampire", "lethal", 1, boxes)
            self.result.starved += 1
        # An Incapacitated vampire with no blood falls into torpor (B9), before they can feed.
        if not now.blood and len(now.track) >= boxes:
            now.conditions = sorted([*now.conditions, "torpor"])

    def rest(self) -> None:
        """Bashing is gone after a day. The rest heals a level at a time, the worst first."""
        now, wounds = self.now, len(self.now.track)
        now.track = now.track.rstrip("B")
        now.days_healing = now.days_healing + 1 if now.track else 0
        if now.track and now.days_healing >= days_to_heal(len(now.track), self.fighter.health.boxes):
            now.track, now.days_healing = now.track[1:], 0
        self.result.healed_by_rest += wounds - len(now.track)
        if now.drained:
            now.drained -= 1
            self.result.recovered += 1

    def regain_willpower(self, points: int) -> None:
        points = max(0, min(points, self.fighter.willpower_rating - self.now.willpower))
        self.now.willpower += points
        self.result.willpower_regained += points

    def feed(self) -> None:
        points = max(0, min(self.plan.feed - self.result.fed, self.fighter.blood_pool - self.now.blood))
        self.now.blood += points
        self.result.fed += points

    def pay(self, points: int, *, asked: bool, keep: int = 0) -> bool:
        """Unasked, only a vampire spends blood, and keeps enough to wake each night with a point left."""
        waking = self.nights_left if self.vampire else 0
        spare = self.now.blood + self.plan.feed - self.result.fed - waking - keep
        allowed = (not keep or points <= spare) if asked else self.vampire and points < spare
        if points > self.now.blood or not allowed:
            return False
        self.now.blood -= points
        self.feed()
        return True

    def heal(self) -> None:
        """What the Storyteller asked for is paid for first; otherwise the cheaper levels are."""
        self.feed()
        steps = [self.heal_levels, self.heal_aggravated]
        for step in steps if self.plan.aggravated is None else reversed(steps):
            step()

    def heal_levels(self) -> None:
        now, result, wanted = self.now, self.result, self.plan.heal
        keep = AGGRAVATED_COST * self.aggravated_left() if self.nights_left else 0
        while health.healable(now.track) and (wanted is None or result.healed < wanted):
            if not self.pay(1, asked=wanted is not None, keep=keep):
                return
            wounds = len(now.track)
            now.track = health.healed(now.track, 1, self.plan.bashing_a_point)
            result.healed += wounds - len(now.track)
            result.healing_blood += 1

    def aggravated_left(self) -> int:
        """Of those that the Storyteller asked for."""
        asked = self.plan.aggravated
        return 0 if asked is None else min(asked - self.result.aggravated, self.now.track.count("A"))

    def heal_aggravated(self) -> None:
        """One a day, unless more were asked for than there are days: each further one costs Willpower."""
        now, result, wanted = self.now, self.result, self.plan.aggravated
        tonight = 1 if wanted is None else math.ceil(self.aggravated_left() / (self.nights_left + 1))
        for further in range(min(tonight, now.track.count("A"))):
            if (further and not now.willpower) or not self.pay(AGGRAVATED_COST, asked=wanted is not None):
                return
            if further:
                now.willpower -= 1
                result.willpower_spent += 1
            now.track = now.track[1:]
            result.aggravated += 1

    def tell_shortfall(self) -> None:
        plan, result, track = self.plan, self.result, self.now.track
        if (plan.heal or 0) > result.healed and health.healable(track):
            result.remarks.append("has no blood to heal more")
        if (plan.aggravated or 0) > result.aggravated and "A" in track:
            result.remarks.append("cannot pay for more aggravated levels")
        if not self.vampire and track:
            days = days_to_heal(len(track), self.fighter.health.boxes) - self.now.days_healing
            result.remarks.append(f"needs {counted(max(1, days), 'more day')} for the next level")

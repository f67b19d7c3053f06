"""The round in numbers, for the Storyteller's eyes alone."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.model.log import Entry
from combat.engine.words import listed, signed
from combat.synopsis.board import OnceTold, once_told
from combat.synopsis.wounds import harms_that_stand


@dataclass(frozen=True)
class Tally:
    id: str
    name: str
    # Levels taken this round, after soak and corrections.
    bashing: int
    lethal: int
    aggravated: int
    blood_spent: int
    blood_drunk: int
    # The rest is how they will stand once the round is told.
    blood: int
    track: str
    health: str
    conditions: tuple[str, ...]
    # Since the round began, by any means. A mortal's living blood counts.
    blood_change: int = 0
    willpower_change: int = 0
    gear_lost: tuple[str, ...] = ()

    @property
    def taken(self) -> str:
        """`2 lethal and 1 bashing`, or nothing."""
        levels = {"aggravated": self.aggravated, "lethal": self.lethal, "bashing": self.bashing}
        return listed([f"{count} {name}" for name, count in levels.items() if count])

    @property
    def blood_words(self) -> str:
        """What was spent, and then whatever else came or went."""
        changes = [-self.blood_spent, self.blood_change + self.blood_spent]
        words = [signed(change) for change in changes if change]
        return " ".join([*words, "blood"]) if words else ""

    @property
    def willpower_words(self) -> str:
        return f"{signed(self.willpower_change)} Willpower" if self.willpower_change else ""


def numbers(fight: Fight, entries: Sequence[Entry], start: Fight | None = None) -> list[Tally]:
    """A line for each fighter who was hit or changed, in the order of play."""
    return tallied(fight, entries, start, once_told(fight))


def tallied(fight: Fight, entries: Sequence[Entry], start: Fight | None, ahead: OnceTold) -> list[Tally]:
    told, at_the_telling = ahead
    taken: dict[str | None, Counter[str]] = defaultdict(Counter)
    for harm in harms_that_stand([*entries, *at_the_telling]).values():
        before, after = harm.entry.before, harm.entry.after
        if harm.levels or harm.gained or harm.lost or (before and after and before.track != after.track):
            taken[harm.entry.target] += harm.levels
    renamings = [entry.renamed for entry in entries if entry.renamed] if start else []
    tallies = []
    for fighter in [*fight.lineup, *(fighter for fighter in fight.fighters.values() if fighter.gone)]:
        now, levels = told.fighters[fighter.id], taken.get(fighter.id, Counter())
        was = (start or fight).fighters.get(fighter.id, fighter)
        tally = Tally(
            id=now.id,
            name=now.name,
            bashing=levels["B"],
            lethal=levels["L"],
            aggravated=levels["A"],
            blood_spent=fighter.turn.blood_spent,
            blood_drunk=fighter.turn.blood_drunk,
            blood=now.blood,
            track=now.track,
            health=now.health.level(now.track),
            conditions=_conditions(now),
            blood_change=now.blood - now.drained - was.blood + was.drained
            if start
            else -fighter.turn.blood_spent,
            willpower_change=now.willpower - was.willpower,
            gear_lost=tuple((_gear(was, renamings) - _gear(now)).elements()),
        )
        spent = tally.blood_spent or tally.blood_drunk or tally.blood_change or tally.willpower_change
        if now.id in taken or spent or tally.gear_lost or tally.conditions != _conditions(was):
            tallies.append(tally)
    return tallies


def _conditions(fighter: Fighter) -> tuple[str, ...]:
    names = [*fighter.status, *(effect.name for effect in fighter.other_conditions)]
    return tuple(name.replace("_", " ") for name in names if name != "owes_action")


def _gear(fighter: Fighter, renamings: Sequence[dict[str, str]] = ()) -> Counter[str]:
    names = [*filter(None, {fighter.weapon, fighter.shield, fighter.armor}), *fighter.carried]
    for renamed in renamings:
        names = [renamed.get(name, name) for name in names]
    return Counter(names)

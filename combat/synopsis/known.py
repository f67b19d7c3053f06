"""What the players may know of a round. Secrets stop here: the rest of the package never sees a fighter."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from combat.engine.fighter import Fighter
from combat.engine.items import Item
from combat.engine.log import Entry, Outcome
from combat.engine.state import Fight
from combat.synopsis import english

# Worst first.
FALLS = ("destroyed", "beheaded", "dead", "staked", "torpor", "down")
LASTING = ("maimed", "blinded", "armor_open")
PASSING = ("burning", "netted", "shield_lost")
NOT_WHEN_FALLEN = ("blow", "escape", "extinguish", "ride", "cancel")
DEEDS = english.vocabulary("""
    act escape extinguish drink pick_up spend pass guard intent join leave reveal reorder ending cancel
""")


@dataclass(eq=False)
class Person:
    name: str
    pronoun: str = "they"
    player: bool = False
    side: str = ""
    # For like fighters: `legionary` and `legionaries`.
    noun: str = ""
    plural: str = ""
    # At the round's end.
    fall: str = ""
    wounds: int = 0
    conditions: tuple[str, ...] = ()
    gone: bool = False


SOMEONE = Person("someone unseen")


@dataclass(eq=False)
class Beat:
    """One thing that happened."""

    kind: str
    by: Person | None = None
    target: Person | None = None
    words: str = ""
    detail: str = ""
    result: str = ""
    weapon: Item | None = None
    aim: str = ""
    levels: int = 0
    fall: str = ""
    effects: list[str] = field(default_factory=list)
    time: int = 0


def known(fight: Fight, entries: Sequence[Entry]) -> tuple[list[Person], list[Beat]]:
    """The fighters in sight, and what they were seen to do."""
    witness = _Witness(fight)
    for entry in entries:
        witness.see(entry)
    return list(witness.people.values()), witness.beats


class _Witness:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        seen = [fighter for fighter in fight.fighters.values() if not fighter.hidden]
        sizes = Counter(fighter.group for fighter in seen if not fighter.shown_name)
        self.people = {fighter.id: _person(fighter, sizes[fighter.group]) for fighter in seen}
        self.beats: list[Beat] = []
        self.declared: Entry | None = None
        self.called: set[str] = set()
        self.open_roll: dict[str | None, bool] = {}

    def add(self, beat: Beat) -> None:
        # One who fell in secret keeps a turn that does nothing, and the dead are cleared away, not gone.
        if beat.by and beat.by.fall and not (beat.levels or beat.effects):
            fell = any(old.fall and old.target is beat.by for old in self.beats)
            if (fell and beat.kind in NOT_WHEN_FALLEN) or beat.kind in ("pass", "guard"):
                return
            if beat.kind == "leave" and beat.by.fall in ("dead", "destroyed"):
                return
        if beat.fall and any((old.target, old.fall) == (beat.target, beat.fall) for old in self.beats):
            beat.fall = ""
        beat.time = len(self.beats)
        self.beats.append(beat)

    def see(self, entry: Entry) -> None:
        by, target, kind = self.people.get(entry.by or ""), self.people.get(entry.target or ""), entry.kind
        if kind == "attack":
            self.declared = entry
        elif kind == "roll":
            self.open_roll[entry.by] = entry.public is not None
        elif entry.outcome:
            if target and entry.public is not None:
                self.harm(entry, entry.outcome, by, target)
        elif kind == "call":
            self.called.add(entry.words)
        elif kind in ("feat", "ride"):
            if by:
                self.roll(entry, by)
        elif kind == "edit":
            if target and entry.detail and target.fall:
                self.add(Beat("harm", target=target, fall=target.fall))
        elif entry.public is None:
            return
        elif kind == "note":
            self.add(Beat(kind, words=self.words(entry, None)))
        elif kind == "consequence" and target:
            self.add(Beat(kind, target, words=self.words(entry, None), detail=entry.detail))
        elif kind in DEEDS:
            self.deed(entry, None if _anonymous(entry) else by, target)

    def in_sight(self, entry: Entry) -> bool:
        """A Ride roll made in private is still seen, as a part of an attack that was."""
        return bool(self.declared and self.declared.by == entry.by and not _anonymous(self.declared))

    def deed(self, entry: Entry, by: Person | None, target: Person | None) -> None:
        kind = entry.kind
        if by is None:
            if kind in ("drink", "extinguish") and target:
                self.add(Beat(kind, SOMEONE, target))
        elif kind == "drink" and target and self.fight.fighters[entry.by or ""].passes_as_mortal:
            self.add(Beat("clinch", by, target))
        elif target or kind not in ("drink", "extinguish"):
            self.add(Beat(kind, by, target, self.words(entry, by), entry.detail))

    def roll(self, entry: Entry, by: Person) -> None:
        """The result of an action is told even if its dice were private. A private call never is."""
        in_the_open = self.open_roll.get(entry.by)
        act = next((beat for beat in reversed(self.beats) if beat.by is by and beat.kind != "spend"), None)
        awaited = act and (act.kind, act.words, act.result) == ("act", self.words(entry, by), "")
        if entry.kind == "ride":
            if in_the_open or self.in_sight(entry):
                self.add(Beat("ride", by, result=entry.detail))
        elif act and awaited and (in_the_open or entry.words not in self.called):
            act.result = entry.detail
        elif in_the_open:
            self.add(Beat("feat", by, words=self.words(entry, None), result=entry.detail))

    def harm(self, entry: Entry, outcome: Outcome, by: Person | None, target: Person) -> None:
        fighter = self.fight.fighters[entry.target or ""]
        beat = Beat("blow", by, target, result=outcome.result, levels=outcome.levels)
        beat.fall = _fall_from(outcome, fighter, target)
        beat.effects = [
            name for name in outcome.effects if name in PASSING or (name in LASTING and fighter.has(name))
        ]
        declared = self.declared if self.declared and self.declared.by == entry.by else None
        if entry.by is None:
            beat.kind, beat.detail = "harm", self.disguised(outcome.source)
        elif by is None or (declared and _anonymous(declared)):
            beat.by = SOMEONE
        else:
            beat.weapon = self.fight.items.get(outcome.source) or Item(
                outcome.source, natural=outcome.natural, ranged=outcome.ranged, gun=outcome.gun
            )
            beat.words, beat.aim = self.words(entry, by), outcome.aim or ""
            if "aim" in outcome.effects and beat.aim in ("head", "unarmored", "other"):
                beat.effects.append(beat.aim)
        beat.detail = beat.detail or outcome.shield or ""
        self.add(beat)

    def words(self, entry: Entry, author: Person | None) -> str:
        # A player's words stay: changing a name that they guessed would confirm the guess.
        words = " ".join(entry.words.split())
        return words if author and author.player else self.disguised(words)

    def disguised(self, words: str) -> str:
        for fighter in self.fight.fighters.values():
            if words and (fighter.hidden or fighter.shown_name):
                cover = "someone" if fighter.hidden else self.people[fighter.id].name
                name = rf"(?i)(?<!\w)(the )?{re.escape(fighter.name)}(?!\w)"
                words = cover.join(re.split(name, words)[::2])
        return words


def _anonymous(entry: Entry) -> bool:
    """Done in hiding, though the doer may have come out since."""
    return entry.public is None or (
        entry.public.startswith("Someone ") and not entry.text.startswith("Someone ")
    )


def _person(fighter: Fighter, alike: int) -> Person:
    name, noun, plural = fighter.public_name, "", ""
    if fighter.group and not fighter.shown_name:
        noun = english.common(fighter.group)
        plural = english.common(fighter.plural) or english.plural(noun)
        place = name.removeprefix(f"{fighter.group} ")
        if not place.isdecimal() and name != fighter.group:
            # One who has earned a name of their own is no longer one of a crowd.
            noun = plural = ""
        elif alike == 1:
            name = english.definite(noun)
        elif place.isdecimal() and 0 < int(place) <= len(english.ORDINALS) and not english.is_definite(noun):
            name = f"the {english.ORDINALS[int(place) - 1]} {noun}"
    elif found := re.match(r"(?i)(the|an?) (.+)", name):
        name, noun, plural = f"the {found[2]}", found[2], english.plural(found[2])
    elif fighter.shown_name and name[0].islower() and not name.startswith("some"):
        name, noun, plural = f"the {name}", name, english.plural(name)
    return Person(
        name=name,
        pronoun=fighter.pronoun,
        player=fighter.player,
        side=fighter.side,
        noun=noun,
        plural=plural,
        fall=_fall(fighter),
        wounds=len(fighter.track),
        conditions=tuple(
            each for each in ("burning", "netted", "grappled", "blinded", "maimed") if fighter.has(each)
        ),
        gone=fighter.gone,
    )


def _undead(fighter: Fighter) -> bool:
    return fighter.kind == "vampire" and not fighter.passes_as_mortal


def _fall(fighter: Fighter) -> str:
    if fighter.has("dead"):
        return "destroyed" if _undead(fighter) else "dead"
    if _undead(fighter) and fighter.down in ("staked", "in torpor"):
        return fighter.down.removeprefix("in ")
    return "down" if fighter.down else ""


def _fall_from(outcome: Outcome, fighter: Fighter, person: Person) -> str:
    """What this harm did, made no worse than how the fighter ended the round."""
    effects = outcome.effects
    if not person.fall:
        return ""
    if "dead" in effects and fighter.has("dead"):
        return "beheaded" if outcome.aim == "decapitate" and "aim" in effects else person.fall
    if "staked" in effects and fighter.has("staked"):
        return "staked" if _undead(fighter) else "down"
    if {"dead", "torpor"}.intersection(effects) and fighter.has("torpor") and _undead(fighter):
        return "torpor"
    return "down" if {"dead", "torpor", "incapacitated"}.intersection(effects) else ""

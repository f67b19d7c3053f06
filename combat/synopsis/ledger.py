"""Keeps the facts and the players' board in step: whatever differs at the end is one more fact."""

import re
import zlib
from collections.abc import Mapping, Sequence

from combat.engine import words
from combat.engine.model.fight import Fight
from combat.engine.model.items import Item
from combat.engine.model.log import Entry
from combat.synopsis import conditions
from combat.synopsis.board import OnBoard, Person, board, people_of
from combat.synopsis.facts import FALLS, Fact
from combat.synopsis.narrator import literal

ARRIVALS = {"join": "{S} join^ the fight", "back": "{S} return^ to the fight", "reveal": "{S} appear^"}
DEPARTURES = {
    "escape": "{S} get^ away",
    "flee": "{S} flee^",
    "leave": "{S} leave^ the fight",
    "hide": "{S} be^ nowhere to be seen",
}


class Ledger:
    def __init__(self, start: Fight, end: Fight) -> None:
        self.people = people_of(end)
        self.first, self.last = board(start), board(end)
        self.items = end.items
        self.facts: list[Fact] = []
        # Who is in sight, with the conditions that the facts so far leave them.
        self.marks = {who: set(row.marks) for who, row in self.first.items()}
        self.seen = set(self.first) | set(self.last)
        # The gear of each whose coming or going is told.
        self.gear: set[tuple[str, str | None]] = set()
        # Stand-ins for the entries that may be the cause of a change, to put it in its place.
        self._causes: dict[Fact, Entry] = {}
        # Where the reading has got to, of which a new fact's key is made.
        self.round = 0
        self.key = ""

    def add(self, fact: Fact) -> Fact:
        named = f"{self.key} {fact.kind} {[person.id for person in fact.people]} {fact.line} {fact.detail}"
        fact.round, fact.key = self.round, f"{self.round}-{zlib.crc32(named.encode(errors='replace')):x}"
        self.facts.append(fact)
        return fact

    def rename_items(self, names: Mapping[str, str]) -> None:
        """A new name is no change of gear."""
        for row in self.first.values():
            row.gear = {place: name and names.get(name, name) for place, name in row.gear.items()}
            row.carried = [names.get(name, name) for name in row.carried]
        self.gear = {(who, name and names.get(name, name)) for who, name in self.gear}

    def change(self, person: Person, line: str, result: str = "", detail: str = "") -> Fact:
        return self.add(Fact("change", target=person, line=line, result=result, detail=detail))

    def may_cause(self, entry: Entry) -> None:
        self._causes[self.add(Fact("cause"))] = entry

    def arrive(self, person: Person, how: str) -> None:
        if person.id not in self.marks:
            self.marks[person.id] = set(self.first[person.id].marks) if person.id in self.first else set()
            self.seen.add(person.id)
            self.change(person, ARRIVALS[how], "arrives", how)

    def depart(self, person: Person, how: str) -> None:
        if (marks := self.marks.pop(person.id, None)) is not None:
            how = "escape" if how == "flee" and marks & {"Running", "Bolting"} else how
            self.change(person, DEPARTURES[how], "departs", how)

    def gain(self, fact: Fact, names: Sequence[str]) -> None:
        """Add those of these conditions that are new to the fact's target."""
        marks = self.marks.get(fact.target.id if fact.target else "", set())
        fallen = ["down"] if set(names) & set(FALLS) else []
        fact.gained += [name for name in dict.fromkeys([*names, *fallen]) if name not in marks]
        if set(conditions.COVER).intersection(names):
            # One grade takes the place of another.
            marks -= set(conditions.COVER).difference(names)
        marks.update({*fact.gained} - {"shield_lost"})

    def lose(self, person: Person, names: Sequence[str]) -> None:
        marks = self.marks.get(person.id, set())
        lost = [name for name in names if name in marks]
        marks -= {*lost, *(FALLS if "down" in lost else ())}
        if "down" in lost:
            line = "the stake is pulled out of {T}, and {S} can move again" if "staked" in names else ""
            wakes = "wake^ from torpor and " if "torpor" in lost else ""
            self.change(person, line or f"{{S}} {wakes}be^ back on {{their}} feet", "rises")
        for name in lost:
            # Of the fallen, only a stake and flames still matter.
            moot = name in FALLS if "down" in lost else "down" in marks and name not in (*FALLS, "burning")
            if not moot and (ended := conditions.wording(name).ended):
                self.change(person, "{S} " + ended, "ends", name)

    def put_away(self, person: Person, handled: Item) -> None:
        """What made room for this, if the round ends with nothing in its place."""
        place = "shield" if handled.fits("shield") else "weapon"
        first, last = self.first.get(person.id), self.last.get(person.id)
        name = first.gear[place] if first else None
        if (
            name
            and last
            and not last.gear[place]
            and name in last.carried
            and (person.id, name) not in self.gear
        ):
            self.gear.add((person.id, name))
            self.add(
                Fact("deed", person, line=f"{{A}} put~ away {literal(words.the_item(name))}", detail=name)
            )

    def settle(self) -> list[Fact]:
        """All the facts, with those that only the board shows."""
        for who, person in self.people.items():
            self.key = "board"
            if who in self.last:
                self.arrive(person, "reveal")
                self._compare(person, self.first.get(who), self.last[who])
            else:
                self.depart(person, "hide")
        return [fact for fact in self.facts if fact not in self._causes]

    def _compare(self, person: Person, first: OnBoard | None, last: OnBoard) -> None:
        marks, start = self.marks[person.id], len(self.facts)
        self._regrade_cover(person, last)
        # The board does not tell an NPC's death from a faint.
        lost = marks - last.marks - ({"dead"} if "down" in last.marks and not person.player else set())
        self.lose(person, sorted(lost))
        # What a newcomer brings with them is no event.
        for name in sorted(last.marks - marks, key=lambda name: (name not in FALLS, name == "down", name)):
            moot = name == "torpor" and "dead" in last.marks
            if first and name not in marks and not moot and conditions.wording(name).gained:
                self.gain(self.add(Fact("harm", target=person, detail=name, result="board")), [name])
        if first:
            self._wounds(person, first, last)
            self._gear(person, first, last)
            if first.side != last.side:
                self.change(person, "{S} change^ sides", detail="side")
        for fact in self.facts[start:]:
            self._place(fact, person)
        if first:
            self._unmask(person, first, last)

    def _regrade_cover(self, person: Person, last: OnBoard) -> None:
        marks, grades = self.marks[person.id], conditions.COVER
        was, now = (next((name for name in grades if name in each), "") for each in (marks, last.marks))
        if was and now and was != now:
            marks ^= {was, now}
            better = grades.index(now) > grades.index(was)
            self.change(person, "{S} find^ better cover" if better else "{S} have^ less cover", detail=now)

    def _wounds(self, person: Person, first: OnBoard, last: OnBoard) -> None:
        theirs = [fact for fact in self.facts if fact.target is person]
        course = [fact for fact in theirs if fact.levels or fact.result in ("heals", "rises")]
        standing = "down" not in last.marks
        if last.wounds > first.wounds and not any(fact.levels or fact.fall for fact in theirs):
            self.change(person, "{S} be^ worse hurt than it seemed")
        elif (
            last.wounds < first.wounds
            and "down" not in first.marks
            and all(fact.result != "heals" for fact in course)
        ):
            self.change(person, "{S} look^ less hurt than before")
        elif (
            course and course[-1].levels and standing and last.health not in (first.health, "hurt", "unhurt")
        ):
            course[-1].leaves = last.health
        if (
            standing
            and "Fleeing" in first.marks & last.marks
            and not any("Fleeing" in f.gained for f in theirs)
        ):
            self.change(person, "{S} be^ still fleeing")

    def _gear(self, person: Person, first: OnBoard, last: OnBoard) -> None:
        for place, now in last.gear.items():
            name = now or first.gear[place]
            if not name or now == first.gear[place] or (person.id, name) in self.gear:
                continue
            self.gear.add((person.id, name))
            if now:
                verb = {"weapon": "ready~", "shield": "take~ up", "armor": "put~ on"}[place]
                line = f"{{A}} {verb} {literal(words.an_item(name))}"
                self.add(Fact("deed", person, line=line, result="draws", detail=name))
            else:
                self.change(person, f"{{S}} be^ left without {literal(words.the_item(name))}", detail=name)

    def _unmask(self, person: Person, first: OnBoard, last: OnBoard) -> None:
        if first.disguised and first.label != last.label:
            was = re.sub(r"\A(The|An?) ", "the ", first.label)
            self.change(person, f"{literal(was)} turns out to be {{T}}")
            # It comes first, since the rest of the story uses the new name.
            self.facts.insert(0, self.facts.pop())

    def _place(self, fact: Fact, person: Person) -> None:
        """Move it to the last entry about this person that mentions what changed."""
        what = words.the_item(fact.detail, "").strip().casefold().replace("_", " ")
        for cause, entry in reversed(self._causes.items()):
            about = (entry.target or entry.by) == person.id
            if what and about and (what in entry.text.casefold() or fact.detail in entry.text):
                self.facts.remove(fact)
                self.facts.insert(self.facts.index(cause), fact)
                fact.round = cause.round
                return

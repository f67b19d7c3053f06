"""Reads the entries that change a fighter with no attack: edits, fates and healing."""

from collections.abc import Sequence

from combat.engine.model.fight import Fight
from combat.engine.model.log import Entry
from combat.synopsis import conditions
from combat.synopsis.board import Person
from combat.synopsis.facts import FALLS, Fact
from combat.synopsis.ledger import Ledger
from combat.synopsis.wounds import FALLEN, Harm


class FiatReader(Ledger):
    def __init__(self, start: Fight, end: Fight) -> None:
        super().__init__(start, end)
        # The last held wound of each this round. They may be down without knowing it.
        self.held: dict[Person, Fact] = {}

    def forget_the_start(self, entries: Sequence[Entry]) -> None:
        """With no board to begin from, all that the log brings about is taken to be new."""
        self.first = {}
        for entry in reversed(entries):
            who = entry.target or entry.by or ""
            was = entry.before.conditions if entry.before else None
            if entry.outcome and entry.outcome.effects:
                was = entry.outcome.was
            if entry.kind in ("join", "reveal"):
                self.marks.pop(who, None)
            elif entry.kind == "leave" and entry.public:
                self.marks[who] = set()
            elif who in self.marks and was is not None:
                marks = self._visible(was, self.people[who])
                self.marks[who] = {*marks, *(["down"] if FALLEN.intersection(was) else [])}
            elif who in self.marks and entry.told:
                self.marks[who] -= set(entry.told.gained)
        self.seen |= set(self.marks)

    def _visible(self, names: Sequence[str], person: Person) -> list[str]:
        """Only a vampire known for one falls as a vampire does, and an NPC's torpor looks like a faint."""
        secret = {
            "incapacitated",
            *([] if person.undead else ["staked"]),
            *([] if person.player else ["torpor"]),
        }
        known = [name for name in names if name in FALLEN or name in conditions.PLAIN]
        return ["down" if name in secret else name for name in known]

    def _heal(self, entry: Entry, by: Person) -> None:
        """An NPC's blood is secret, but the board shows whether they get up."""
        if entry.kind == "healing":
            for fact in self.facts[-1:] if entry.detail == "failure" else ():
                if fact.target is by and fact.result == "heals":
                    fact.line, fact.result = "{S} spend^ blood to heal, and it is wasted", ""
            return
        if entry.public:
            self.add(Fact("change", target=by, line="{S} spend^ blood to heal", result="heals"))
        if self.marks[by.id] & set(FALLS) == {"down"} and by not in self.held:
            self.lose(by, ["down"])

    def _fiat(self, entry: Entry, harm: Harm | None, person: Person) -> None:
        before, after = entry.before, entry.after
        if before and after and before.hidden != after.hidden:
            if not after.hidden:
                self.arrive(person, "reveal")
            elif entry.round == 1 and all(fact.kind == "cause" for fact in self.facts):
                # Hiding a foe before anything has happened is setting the scene.
                self.marks.pop(person.id, None)
                self.seen.discard(person.id)
                self.seen.update(self.last)
            else:
                self.depart(person, "hide")
        if person.id not in self.marks:
            return
        if person.player and person in self.held and self._lands(entry, person):
            # What waited for a player's character has landed.
            blow = self.held[person]
            since = self.facts[self.facts.index(blow) :]
            if any(fact.target is person and fact.result == "rises" for fact in since):
                blow = self.held[person] = self.add(Fact("harm", target=person, result="board"))
            self.gain(blow, [entry.detail if entry.detail in FALLS else "down"])
        elif entry.kind == "fate":
            self._fate(person, entry.detail)
        elif harm and before and after:
            self.may_cause(entry)
            if entry.happened and len(after.track) < len(before.track) and person.player:
                self.change(person, "{T's} wounds begin to close", "heals")
            now = self._visible(after.conditions, person)
            now += ["down"] if set(now) & set(FALLS) else []
            lost = [*self._visible(harm.lost, person), *(["down"] if FALLEN.intersection(harm.lost) else [])]
            self.lose(person, [name for name in dict.fromkeys(lost) if name not in now])
            fact = self.add(Fact("harm", target=person, result="board"))
            # Of an NPC's wounds by fiat, players see only what the board shows.
            fact.levels = harm.levels.total() if person.player or entry.happened else 0
            self.gain(fact, self._visible(harm.gained, person))

    def _lands(self, entry: Entry, person: Person) -> bool:
        is_new = (
            entry.kind == "fate"
            and entry.detail in FALLS
            and not self.marks[person.id] & {"dead", entry.detail}
        )
        return entry.kind == "fall" or is_new

    def _fate(self, person: Person, choice: str) -> None:
        """A death or a torpor that the Storyteller softened is told as it ended."""
        fell = (fact for fact in reversed(self.facts) if fact.target is person and fact.fall)
        if choice == "dead" or (fact := next(fell, None)) is None:
            return
        last = self.last.get(person.id)
        undone = {"dead", "torpor", *(["down"] if last and "down" not in last.marks else [])}
        self.marks[person.id] -= undone.intersection(fact.gained)
        fact.gained = [name for name in fact.gained if name not in undone]
        fact.aim_landed = fact.aim_landed and fact.aim != "decapitate"
        self.gain(fact, self._visible([choice], person))

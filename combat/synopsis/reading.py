"""Reads the log as someone at the table saw it, into facts. Secrets stop here."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from combat.engine import words
from combat.engine.model.fight import Fight
from combat.engine.model.items import Item
from combat.engine.model.log import Entry, Outcome, Told
from combat.synopsis import conditions, lines
from combat.synopsis.board import SOMEONE, OnceTold, Person, tell_apart
from combat.synopsis.correcting import corrected
from combat.synopsis.facts import Fact
from combat.synopsis.falls import falls_last
from combat.synopsis.fiat import FiatReader
from combat.synopsis.ledger import Ledger
from combat.synopsis.narrator import literal
from combat.synopsis.wounds import FALLEN, Harm, harms_that_stand

# By the entry's kind, and by its kind and detail.
DEEDS = {
    "act": "",
    "pass": "",
    "intent": "",
    "guard": "{A} stand~ ready to dodge",
    "drink": "{A} drink~ from {T}",
    "extinguish": "{A} put~ out the flames on {T}",
    "ending": "{A} call~ an end to the fight",
    "escape": "{A} struggle~ in the net, and cannot get out",
    "escape success": "{A} throw~ off the net",
    "spend strength": "{A} call~ on the blood for strength",
    "spend potence": "{A} call~ on the blood for strength",
    "spend dexterity": "{A} call~ on the blood for deftness",
    "spend stamina": "{A} call~ on the blood for toughness",
    "spend celerity": "{A} call~ on the blood for speed",
}
RIDES = {"success": "{A} keep~ {A's} mount in hand", "": "{A} cannot keep {A's} mount in hand"}


def read(start: Fight | None, end: Fight, entries: Sequence[Entry], ahead: OnceTold) -> Ledger:
    """The facts between two states of a fight. With no `start`, only those that the log holds."""
    told, at_the_telling = ahead
    entries = [*entries, *at_the_telling]
    reader = Reader(start or told, told)
    if start is None:
        reader.forget_the_start(entries)
    # An edit to someone in hiding would show, if it changed what was told of them.
    entries = [
        replace(each, before=None)
        if each.before and each.after and each.before.hidden and each.after.hidden
        else each
        for each in entries
    ]
    entries = corrected(entries, end)
    harms = harms_that_stand(entries)
    places = Counter[int]()
    for place, entry in enumerate(entries):
        places[entry.round] += 1
        reader.round, reader.key = min(entry.round, end.round), str(places[entry.round])
        # What ends once the next round has begun did not run out: its keeper has fallen.
        reader.running_out = place >= len(entries) - len(at_the_telling) and entry.round <= end.round
        reader.see(entry, harms.get(place))
    reader.round = end.round
    reader.facts = falls_last([fact for fact in reader.settle() if _says_something(fact)])
    # Those who only lie there do not make a crowd of the last one standing.
    idle = {who for who, row in reader.first.items() if "down" in row.marks}
    idle -= {person.id for fact in reader.facts for person in fact.people}
    tell_apart((reader.people[who] for who in reader.seen - idle), start or end, end)
    return reader


class Reader(FiatReader):
    def __init__(self, start: Fight, end: Fight) -> None:
        super().__init__(start, end)
        self.definitions = end.catalog.actions
        # What each fighter has declared, whose result is still to come; and their last roll.
        self.declared: dict[str | None, Fact] = {}
        self.rolled: dict[str | None, Entry] = {}
        self.called: set[str] = set()
        self.defenses: dict[str | None, str] = {}
        # The last attack that each has suffered.
        self.struck: dict[Person | None, Fact] = {}
        # The power whose wounds are logged next.
        self.wounding: Fact | None = None
        self.running_out = False

    def see(self, entry: Entry, harm: Harm | None) -> None:
        self._look_for(entry)
        by, target = (
            self.people[who] if who in self.marks else None for who in (entry.by or "", entry.target or "")
        )
        kind = entry.public_kind or entry.kind
        if entry.kind != "outcome":
            self.wounding = None
        if entry.renamed or entry.kind in ("roll", "round", "call", "defend"):
            self._remember(entry)
        elif entry.kind in ("attack", "use"):
            self._declare(entry, by, target)
        elif entry.told:
            self._used(entry, entry.told, by, target if entry.target else by)
        elif entry.outcome and harm:
            self._outcome(entry, entry.outcome, harm, by, target)
        elif entry.kind in ("feat", "ride") and by:
            self._roll(entry, by)
        elif entry.kind in ("edit", "fate", "fall") and entry.target:
            self._fiat(entry, harm, self.people[entry.target])
        elif by and (entry.kind == "healing" or (entry.kind, entry.detail) == ("spend", "heal")):
            self._heal(entry, by)
        elif entry.public is not None:
            self._public(kind, entry, entry.public, by, target)

    def _remember(self, entry: Entry) -> None:
        if entry.renamed:
            self.rename_items(entry.renamed)
        elif entry.kind == "roll":
            self.rolled[entry.by] = entry
        elif entry.kind == "defend":
            said = entry.public or ""
            self.defenses[entry.by] = next((verb for verb in ("blocks", "parries") if f" {verb}" in said), "")
        elif entry.kind == "call":
            self.called.add(entry.words)
        else:
            self.held, self.declared, self.called = {}, {}, set()

    def _look_for(self, entry: Entry) -> None:
        """The public words show who was in sight: they name those, and call the others `someone`."""
        said = (entry.public or "").casefold()
        for person in (self.people[who] for who in (entry.by, entry.target) if who and said):
            if entry.kind in ("join", "reveal"):
                self.arrive(person, "back" if "returns" in said else entry.kind)
            elif entry.kind == "attack" or (entry.kind in ("use", "act") and person.id == entry.by):
                labels = (person.label, self.first.get(person.id, person).label)
                if any(label.casefold() in said for label in labels):
                    self.arrive(person, "reveal")
                elif said.startswith("someone ") if person.id == entry.by else " attacks someone" in said:
                    self.depart(person, "hide")

    def _public(self, kind: str, entry: Entry, said: str, by: Person | None, target: Person | None) -> None:
        if kind == "note":
            self.add(Fact("note", words=entry.words))
        elif kind == "consequence" and target:
            self.add(Fact("change", target=target, line=lines.consequence(entry.detail), words=entry.words))
        elif kind == "leave" and by:
            self.depart(by, "flee" if "flees" in said else "leave")
        elif kind == "ended" and target:
            # A disguise may have given it another name.
            known = said.casefold().startswith(f"{entry.detail} ends".casefold())
            self._ended(target, entry.detail if known else said.partition(" ends for ")[0])
        elif kind == "unhorsed" and target and "mounted" in self.marks[target.id]:
            self.marks[target.id].remove("mounted")
            self.change(target, "{S} be^ unhorsed")
        elif kind in ("dazed", "gear") and target:
            self._after_a_blow(kind, target)
        elif kind in ("gear", "pick_up") and by:
            self._gear_entry(entry, said, by)
        elif line := DEEDS.get(f"{kind} {entry.detail}", DEEDS.get(kind)):
            self._deed(kind, entry, line, by, target)
        elif kind in DEEDS and (by or entry.words):
            line = lines.acts(entry, aimed=bool(target)) if target or kind == "act" else ""
            fact = Fact("deed", by or SOMEONE, target, line, words=entry.words, detail=kind)
            self.declared[entry.by] = self.add(fact)

    def _deed(self, kind: str, entry: Entry, line: str, by: Person | None, target: Person | None) -> None:
        if kind == "extinguish" and by and ("down" in self.marks[by.id] or entry.detail == "failure"):
            # They have fallen by a held result, or it was corrected, and so it comes to nothing.
            line = "{A} beat~ at the flames"
        elif kind == "extinguish" and target:
            self.marks[target.id].discard("burning")
            line = line.removesuffix(" on {T}") if target is by else line
        if kind == "escape" and entry.detail == "success" and by:
            self.marks[by.id].discard("netted")
        whom = (target or SOMEONE) if "{T}" in line else None
        self.add(Fact("deed", by or SOMEONE, whom, line, words=entry.words, detail=kind))

    def _after_a_blow(self, kind: str, target: Person) -> None:
        if kind == "gear":
            self.gear.add(
                (target.id, self.first[target.id].gear["armor"] if target.id in self.first else None)
            )
            self.change(target, "{T's} armor is ruined", "ruined")
        elif target in self.struck:
            self.gain(self.struck[target], ["Dazed"])

    def _ended(self, person: Person, name: str) -> None:
        if self.running_out and person.id in self.first and name not in self.first[person.id].marks:
            # It lasted less than the round, which the line that brought it has told.
            self.marks[person.id].discard(name)
        else:
            self.lose(person, [name])

    def _gear_entry(self, entry: Entry, said: str, by: Person) -> None:
        named = [name for name in self.items if name in said or words.the_item(name) in said]
        verb = "pick~ up" if entry.kind == "pick_up" else "drop~" if " drops " in said else ""
        if named and verb != "drop~":
            self.put_away(by, self.items[max(named, key=len)])
        if verb and named:
            name = max(named, key=len)
            self.gear.add((by.id, name))
            self.add(Fact("deed", by, line=f"{{A}} {verb} {literal(words.the_item(name))}", detail=name))
        else:
            # A weapon that is drawn and put away again is no news. The board will show any other.
            self.may_cause(entry)

    def _declare(self, entry: Entry, by: Person | None, target: Person | None) -> None:
        said = entry.public
        whom = target or (SOMEONE if entry.target else by)
        fact = Fact("attack" if entry.kind == "attack" else "power", by or SOMEONE, whom)
        if said is not None:
            fact.words = entry.words
            if entry.kind == "attack":
                fact.detail, fact.result = said, "declared"
                fact.way = next(
                    (way for way in ("burst", "automatic fire", "spray") if f"({way})" in said), ""
                )
                if fact.way == "spray":
                    fact.volley, fact.sprayed = f"{self.round} {self.key}", self._named_in(said)
            else:
                fact.line = lines.declared(
                    entry, said, self.definitions.get(entry.detail), aimed=whom is not by
                )
                earlier = self.declared.get(entry.by)
                if earlier and not fact.words and earlier.line == fact.line == lines.GATHERS:
                    return
        self.declared[entry.by] = self.add(fact)

    def _named_in(self, said: str) -> list[Person]:
        """The targets of an attack. Those whom it never reaches have no entry of their own."""
        labels = re.split(", | and ", said.partition(" attacks ")[2].rpartition(" with ")[0])
        in_sight = {self.people[who].label: self.people[who] for who in self.marks}
        return [in_sight[label] for label in labels if label in in_sight]

    def _used(self, entry: Entry, told: Told, by: Person | None, target: Person | None) -> None:
        opened = self.declared.get(entry.by)
        struck = opened if opened and opened.kind == "attack" else None
        definition = self.definitions.get(told.what)
        if struck and not (definition.strike if definition else not told.what and struck.target is target):
            struck = None
        in_use = opened if opened and opened.kind == "power" else None
        if target is None or not (entry.public or (in_use and in_use.line) or (struck and struck.result)):
            return
        if entry.public is None and told.what:
            # An NPC's power that leaves nothing to see.
            return
        fact = struck or (in_use if in_use and not in_use.result else None)
        if fact is None:
            fact = self.add(
                Fact("power", by or SOMEONE, words=in_use.words if in_use and entry.target else "")
            )
            if in_use and entry.target and not told.what:
                fact.line = in_use.line
        fact.target = target
        roll = self.rolled.get(entry.by)
        botched = fact.result == "botched" or bool(roll and roll.roll and roll.roll.botch and not struck)
        if not struck or fact.result == "declared":
            fact.result = "worked" if told.worked else "failed"
        if told.what:
            lines.choose(fact, told, definition, botched=botched, named=told.what in (entry.public or ""))
            fact.line = lines.ordered(entry, told) or lines.reloading(entry, definition) or fact.line
        if by and definition and fact.complete and by.id in self.last:
            # What it leaves on its own user, the line has told.
            own = {
                getattr(each, "condition", "")
                for each in definition.effects
                if getattr(each, "to", "") == "user"
            }
            self.marks[by.id] |= own & self.last[by.id].marks if target is not by else set()
        self.gain(fact, [name for name in told.gained if conditions.wording(name).gained])
        self._after_the_power(fact, told)
        self.wounding = fact

    def _after_the_power(self, fact: Fact, told: Told) -> None:
        """What its line has told needs no other sentence."""
        if fact.gained and fact.line == lines.MOVES:
            fact.line = ""
        for near in self.facts[min(self.facts.index(fact), len(self.facts) - 2) :]:
            if (
                near.result == "ends"
                and near.target in fact.people
                and conditions.tells(fact.line, near.detail)
            ):
                self.facts.remove(near)
        if told.worked and fact.target and "{T's} hand" in fact.line and fact.target.id in self.first:
            self.gear.add((fact.target.id, self.first[fact.target.id].gear["weapon"]))

    def _outcome(
        self, entry: Entry, outcome: Outcome, harm: Harm, by: Person | None, target: Person | None
    ) -> None:
        opened, wounding = self.declared.get(entry.by), self.wounding
        if entry.public is None and not (by and opened and opened.result == "declared"):
            return
        if wounding and wounding.target is target and (entry.by or outcome.what):
            fact = wounding
        elif entry.by and (not outcome.what or getattr(self.definitions.get(outcome.what), "strike", None)):
            fact = self.struck[target] = self._attack(entry, outcome, harm, by, target)
        elif by and target and (harm.levels or harm.gained):
            # A condition of theirs has reacted.
            fact = self.add(Fact("power", by, target, "{A's} power lashes out at {T}", result="worked"))
        else:
            # A definition's name may be a secret.
            cause = "" if outcome.what or entry.by else outcome.source
            result = "" if outcome.levels else "unharmed"
            if result and cause == "fire" and target and "burning" in self.marks[target.id]:
                result = "burns on"
            fact = self.add(Fact("harm", target=target, detail=cause, result=result))
        if target:
            self.held |= {target: fact} if entry.held and harm.levels else {}
            fact.levels, fact.held = fact.levels + harm.levels.total(), entry.held
            self.gain(fact, self._visible(harm.gained, target))

    def _attack(
        self, entry: Entry, outcome: Outcome, harm: Harm, by: Person | None, target: Person | None
    ) -> Fact:
        opened = self.declared.get(entry.by)
        if opened and opened.result == "declared":
            fact, said = opened, opened.detail
        else:
            # A spray's next target, or a parry that wounds.
            fact, said = self.add(Fact("attack", by or SOMEONE)), ""
            parried = self.struck.get(by)
            if parried and parried.by is target and parried.defense == "parries":
                fact.way = "riposte"
            elif opened and opened.way == "spray":
                fact.way, fact.volley = "spray", opened.volley
        fact.defense = self.defenses.pop(entry.target, "")
        fact.target, fact.detail = target or SOMEONE, outcome.shield or ""
        fact.result = "unharmed" if outcome.result == "wounded" and not harm.levels else outcome.result
        if not target:
            # How a blow at someone in hiding went is not seen.
            fact.result, fact.detail = "unseen", ""
        if by and target:
            fact.aim, fact.aim_landed = outcome.aim or "", "aim" in harm.gained
            if fact.aim == "stake" and not target.undead:
                # A stake fells a mortal and a vampire who passes as one in the same words.
                fact.aim_landed = bool(FALLEN.intersection(harm.gained))
            if "shield_lost" in harm.gained:
                self.gear.add((target.id, outcome.shield))
        # The weapon is named only if the log named it.
        source = outcome.source
        if by and source and (source in said or words.the_item(source, "").strip() in said):
            self._arm(fact, by, outcome)
        return fact

    def _arm(self, fact: Fact, by: Person, outcome: Outcome) -> None:
        plain = Item(outcome.source, natural=outcome.natural, ranged=outcome.ranged, gun=outcome.gun)
        weapon = self.items.get(outcome.source)
        fact.weapon = weapon or (None if outcome.what else plain)
        if weapon and weapon.innate == "everyone" and by.pronoun == "it":
            # A beast has no fists.
            fact.weapon = None
        if weapon and (
            weapon.leaves_the_hand or fact.result == "broke" or (weapon.stake and fact.aim_landed)
        ):
            self.gear.add((by.id, weapon.name))

    def _roll(self, entry: Entry, by: Person) -> None:
        """The result of an action is told even if its dice were private. A private call never is."""
        roll, opened = self.rolled.get(entry.by), self.declared.get(entry.by)
        in_the_open = bool(roll and roll.public)
        awaited = opened and (opened.kind, opened.words, opened.result) == ("deed", entry.words, "")
        if entry.kind == "ride":
            if in_the_open or (opened and opened.result == "declared"):
                self.add(
                    Fact(
                        "deed",
                        by,
                        line=RIDES.get(entry.detail, RIDES[""]),
                        words="" if opened and opened.words == entry.words else entry.words,
                    )
                )
        elif opened and awaited and (in_the_open or entry.words not in self.called):
            opened.result = entry.detail
        elif in_the_open:
            self.add(Fact("roll", by, words=entry.words, result=entry.detail))


def _says_something(fact: Fact) -> bool:
    if fact.kind == "harm":
        return bool(fact.levels or fact.gained or (fact.result in ("unharmed", "burns on") and fact.target))
    if fact.kind == "attack":
        return bool(fact.result and (fact.result != "declared" or fact.words))
    return bool(fact.line or fact.words or fact.levels or fact.gained or fact.kind == "roll")

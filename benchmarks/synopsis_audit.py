"""Checks a draft's words against the players' board and the log. It shares no code with the drafting."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks import synopsis_claims as heard
from benchmarks.synopsis_claims import Claim, Mention
from combat.engine import words
from combat.engine.model.fight import Fight
from combat.engine.model.log import Entry
from combat.engine.visibility import view

FALLEN = {"incapacitated", "torpor", "dead", "staked"}
DESCRIBED = ("attack", "act", "use", "pass", "drink", "extinguish", "intent", "note")
# The one who is held stands for a hold, and the deed that ends one of these is told in its place.
UNREMARKED = {"Holding", "Aiming", "Ambushing", "Devouring", "Ignoring Wounds", "Outrun"}
LITTLE_WORDS = {"with", "them", "their", "your"}


class Findings(NamedTuple):
    untold: list[str]
    unfounded: list[str]


class Seen(NamedTuple):
    name: str
    side: str
    wounds: int
    conditions: set[str]
    gear: tuple[str | None, ...]


def players_board(fight: Fight) -> dict[str, Seen]:
    return {
        each.id: Seen(
            each.name,
            each.side,
            len(each.track),
            {
                *(condition.name for condition in each.conditions),
                *(["down"] if each.down else []),
            },
            (each.weapon, each.shield, each.armor),
        )
        for each in view.for_table(fight).present
    }


def audit(text: str, start: Fight, told: Fight, entries: list[Entry]) -> Findings:
    """`told` is the fight once the round has been published, and `entries` run up to there."""
    round = Round(start, told, entries)
    said: list[Claim] = []
    unfounded, earlier = [], list[Mention]()
    for sentence in heard.sentences(text):
        mentions = round.cast.mentions(re.sub("“.*”", "", sentence), earlier)
        claims = list(round.claims(sentence, mentions))
        said += claims
        if why := round.fault(sentence, mentions, claims):
            unfounded.append(f"{why}: {sentence}")
        earlier = mentions or earlier
    return Findings([*round.untold_changes(said, text), *round.untold_deeds(text)], unfounded)


class Round:
    def __init__(self, start: Fight, told: Fight, entries: list[Entry]) -> None:
        self.before, self.after = players_board(start), players_board(told)
        self.entries, self.rows = entries, told.catalog.actions
        self.cast = _cast(start, told, entries)
        self.names = {who: each.name for who, each in told.fighters.items()}
        self.changes = list(self._changes())
        # Of whom each thing can truly be said.
        self.true: dict[str, set[str | None]] = defaultdict(set)
        for who, what, _ in self.changes:
            self.true[what].add(who)
        for entry in entries:
            for what in _shown_by(entry):
                self.true[what].add(entry.target or entry.by)
            if entry.public and entry.by:
                self.true["acted"].add(entry.by)
        self.true["acted"] |= {entry.by for entry in entries if entry.told or entry.outcome}
        self.true["gear"] |= {entry.by for entry in entries if entry.kind == "attack"}
        self.true["ended"] |= self.true["Running"] & self.after.keys()
        self.true["left"] |= {
            entry.by for entry in entries if entry.kind == "reveal" and entry.by in self.before
        }
        self.true["standing"] = {who for who, seen in self.after.items() if "down" not in seen.conditions}
        for name in ("Fleeing", *UNREMARKED):
            self.true[name] |= {who for who, seen in self.after.items() if name in seen.conditions}
        self.true["dead"] -= self.true["standing"] - self.true["up"] - self.true["edited"]
        self.described = [
            entry for entry in entries if entry.kind in DESCRIBED and entry.public and entry.words
        ]
        self.lines = {
            entry_at: list(self._lines(entry)) for entry_at, entry in enumerate(entries) if entry.told
        }

    def _changes(self) -> Iterator[tuple[str, str, str]]:
        """Who, what, and which condition or gear."""
        yield from ((who, "arrived", "") for who in self.after.keys() - self.before.keys())
        yield from ((who, "left", "") for who in self.before.keys() - self.after.keys())
        for who in self.before.keys() & self.after.keys():
            was, now = self.before[who], self.after[who]
            gained, lost = now.conditions - was.conditions, was.conditions - now.conditions
            # The one who is held stands for the hold, and death for the torpor before it.
            yield from (
                (who, name, name)
                for name in gained - {"Holding", "torpor" if "dead" in now.conditions else ""}
            )
            if "down" in lost:
                yield who, "up", ""
                lost -= FALLEN | {"down"}
            # Nobody needs telling that the fallen are no longer cowed.
            lost &= {"burning", *FALLEN} if "down" in now.conditions else lost - UNREMARKED
            yield from ((who, "ended", name) for name in lost)
            if now.wounds != was.wounds and "down" not in now.conditions | was.conditions:
                yield who, "wounded" if now.wounds > was.wounds else "healed", ""
            yield from (
                (who, "gear", new or old or "")
                for old, new in zip(was.gear, now.gear, strict=True)
                if old != new
            )
            yield from (
                (who, what, "") for what in ("side", "name") if getattr(was, what) != getattr(now, what)
            )

    def _lines(self, entry: Entry) -> Iterator[str]:
        """Patterns for the lines that this use may be told in."""
        assert entry.told
        if not (row := self.rows.get(entry.told.what)):
            return
        worked = [row.success_line, *(tier.line for tier in row.success)]
        worked += [row.failure_line] * self._is_corrected(entry)
        for line in (*(worked if entry.told.worked else [row.failure_line, row.botch_line]), row.attack_line):
            if line:
                parts = [re.sub(r"s\b", "s?", re.escape(part)) for part in re.split(r"\{.*?\}", line)]
                yield "(?i)" + r"[\w' ,]+?".join(parts)

    def _is_corrected(self, use: Entry) -> bool:
        """A correction took back a condition that it brought, or gave back the weapon that it took."""
        later = self.entries[self.entries.index(use) :]
        edits = [each for each in later if each.corrects == use.round and each.target in (use.by, use.target)]
        removed = [name for each in edits for name in re.findall(r"no longer ([^,.]+)", each.text)]
        rearmed = "falls to the ground" in use.text and any("weapon from none" in each.text for each in edits)
        return rearmed or any(name in use.text for name in removed)

    def _line_in(self, sentence: str) -> tuple[Entry, re.Match[str]] | None:
        uses = (
            (self.entries[at], re.match(line, sentence)) for at, lines in self.lines.items() for line in lines
        )
        return next(((entry, found) for entry, found in uses if found), None)

    def claims(self, sentence: str, mentions: list[Mention]) -> Iterator[Claim]:
        """A player's own words and a power's line may say anything: only what follows them is a claim."""
        bare = re.sub("“.*”", "", sentence)
        own = any(_holds(sentence, entry.words) for entry in self.described)
        line = self._line_in(bare)
        for claim in heard.claims(bare, mentions):
            loose = claim.what in ("wounded", "gear", "acted", "ended") and (own or line)
            if not loose or self._is_true(claim):
                yield claim
        if own and "only a scratch" in bare:
            yield from (Claim("wounded", run) for run in heard.lists(bare, mentions)[-1:])

    def _is_true(self, claim: Claim) -> bool:
        true = self.true[claim.what]
        if claim.what == "standing":
            return all(len(each.who & true) == each.number for each in claim.about)
        return bool(claim.about) and all(len(each.who & true) >= each.number for each in claim.about)

    def fault(self, sentence: str, mentions: list[Mention], claims: list[Claim]) -> str:
        if false := [claim.what for claim in claims if not self._is_true(claim)]:
            return f"not {false[0]}"
        named = {who for mention in mentions for who in mention.who}
        named |= {who for who, seen in self.before.items() if f"{seen.name}'s " in sentence}
        uses = [
            self.entries[at]
            for at, lines in self.lines.items()
            if any(re.match(line, sentence) for line in lines)
        ]
        parties = {who for entry in uses for who in (entry.by, entry.target)}
        # A line's own `it` is a door or a name, and not the horse that was last spoken of.
        people = [each for each in mentions if sentence[each.start : each.end] != "it"]
        if named & {entry.by for entry in uses} and all(
            each.who & parties or not each.who for each in people if not re.search("'s |horse", sentence)
        ):
            return ""
        if authors := {entry.by for entry in self.described if _holds(sentence, entry.words)}:
            return "" if None in authors or authors & named else "another's words"
        if sentence == "Nobody makes a move":
            return "someone does" * any(
                entry.public and entry.kind in ("attack", "act", "used") for entry in self.entries
            )
        if re.match(r"It (works|does not work|goes badly wrong)$", sentence):
            return "" if any(entry.kind == "feat" for entry in self.entries) else "no such roll"
        failed = bool(re.search(heard.FAILED, sentence))
        hit = any(
            re.search(words, sentence)
            for what, words in heard.OF_THE_OBJECT.items()
            if what not in ("ended", "name")
        )
        if failed or hit or re.search(heard.ATTACKS, sentence):
            return self._attack_fault(heard.lists(sentence, mentions), failed=failed)
        known = {what.casefold() for _, what, _ in self.changes} | {
            what.casefold() for what in self.true if what.istitle()
        }
        return (
            ""
            if claims
            or any(re.search(rf"(?i) (is|are) (affected by )?{re.escape(what)}$", sentence) for what in known)
            else "no fact"
        )

    def _attack_fault(self, runs: list[list[Mention]], *, failed: bool) -> str:
        """Those named first attacked those named next."""
        pairs = {
            (entry.by, entry.target)
            for entry in self.entries
            if (entry.kind == "attack" and not failed)
            or (
                entry.outcome
                and entry.by
                and (not failed or not entry.outcome.levels or entry.target in self.true["edited"])
            )
        }
        # A spray's entry has its first target, and names the rest.
        pairs |= {
            (entry.by, who)
            for entry in self.entries
            if entry.kind == "attack" and "(spray)" in entry.text
            for who, name in self.names.items()
            if re.search(rf" {re.escape(name)}\b", entry.text)
        }
        subjects = {who for each in runs[0] for who in each.who} if runs else set()
        attackers, victims = {by for by, _ in pairs}, {target for by, target in pairs if by in subjects}
        true = runs and all(len(each.who & attackers) >= each.number for each in runs[0])
        return (
            "" if true and all(each.who & victims for run in runs[1:2] for each in run) else "no such attack"
        )

    def untold_changes(self, said: list[Claim], text: str) -> Iterator[str]:
        left = Counter[tuple[str, frozenset[str | None]]]()
        for claim in said:
            for mention in claim.about:
                left[claim.what, mention.who] += mention.number
        for who, what, which in self.changes:
            claims = [key for key in left if left[key] and key[0] == what and who in key[1]]
            if self._told_otherwise(who, what, which, text):
                continue
            if claims:
                left[min(claims, key=lambda key: len(key[1]))] -= 1
            else:
                yield f"{who}: {what} {which}"

    def _told_otherwise(self, who: str, what: str, which: str, text: str) -> bool:
        """By the line of the power that did it, or by the very name of the condition or the gear."""
        for at, lines in self.lines.items():
            entry = self.entries[at]
            assert entry.told
            spoken = any(re.match(line, each) for line in lines for each in heard.sentences(text))
            if not (spoken and who in (entry.by, entry.target)):
                continue
            row = self.rows[entry.told.what]
            touched = {getattr(each, "condition", "") for each in row.effects}
            if which in touched - {"Fleeing", "Frenzied", *FALLEN} or (
                what == "gear" and row.name == "Disarm" and entry.told.worked
            ):
                return True
        theirs = [
            each
            for each in heard.sentences(text)
            if any(who in mention.who for mention in self.cast.mentions(each, []))
        ]
        ruined = any(each.target == who and "is ruined" in each.text for each in self.entries)
        word = (
            "ruin"
            if what == "gear" and ruined and "ruin" in text
            else words.the_item(which, "").strip().casefold()
        )
        by_name = what == "gear" or (what == which and what not in heard.OF_THE_SUBJECT)
        return by_name and any(word in each.casefold() for each in (theirs if what != "gear" else [text]))

    def untold_deeds(self, text: str) -> Iterator[str]:
        parts = heard.sentences(text)
        yield from (
            f"words: {entry.words}"
            for entry in self.described
            if not any(_holds(each, entry.words) for each in parts)
        )
        for at, lines in self.lines.items():
            entry = self.entries[at]
            on_the_board = (entry.target or entry.by) in self.before.keys() & self.after.keys() - self.true[
                "left"
            ]
            spoken = any(re.match(line, each) for line in lines for each in parts)
            ordered = re.search(r" to (flee|drop|attack)\b", entry.text)
            spoken = bool(re.search(rf"orders .* to {ordered[1]}", text)) if ordered else spoken
            if re.search(r"\d of \d+ actions", entry.text):
                spoken = bool(re.search(r"begins? to reload|keeps? reloading", text))
            if entry.public and lines and on_the_board and not (spoken or self._is_corrected(entry)):
                yield f"power: {entry.text}"


def _shown_by(entry: Entry) -> Iterator[str]:
    """What this entry shows of its target or, with none, of whoever did it."""
    if entry.outcome and entry.public:
        yield from ("wounded" if entry.outcome.levels else "unharmed", *entry.outcome.effects)
        yield from ["down"] * bool(FALLEN.intersection(entry.outcome.effects))
    if entry.told and entry.public:
        yield from entry.told.gained
    if entry.before and entry.after:
        was, now = entry.before, entry.after
        gained, lost = set(now.conditions) - set(was.conditions), set(was.conditions) - set(now.conditions)
        shows = {
            "edited": True,
            "wounded": len(now.track) > len(was.track),
            "healed": len(now.track) < len(was.track),
            "down": gained & FALLEN,
            "up": lost & FALLEN,
            "ended": lost or "no longer" in entry.text,
            "left": now.hidden and not was.hidden,
        }
        yield from (*gained, *(what for what, shown in shows.items() if shown))
    yield from {"dazed": ["Dazed"], "fall": ["down"]}.get(entry.kind, ())
    if entry.kind == "spend":
        yield from ("healed", "up") if entry.detail == "heal" else ("blood",) * bool(entry.public)
    if entry.kind == "fate" and entry.detail != "spared":
        yield from (entry.detail, "down")
    kinds = {
        "arrived": "join reveal",
        "left": "leave",
        "ended": "ended unhorsed extinguish escape",
        "gear": "gear pick_up",
    }
    yield from (what for what, among in kinds.items() if entry.public and entry.kind in among.split())


def _cast(start: Fight, told: Fight, entries: list[Entry]) -> heard.Cast:
    names: dict[str, set[str]] = defaultdict(set, {"someone unseen": set()})
    for fight in (start, told):
        for each in fight.fighters.values():
            name = each.shown_name or each.name
            kind = [each.group, each.plural or each.group + "s"] if each.group else []
            for known in kind or [re.sub("^The ", "", name)]:
                names[known].add(each.id)
            if (
                each.hidden
                or any(entry.target == each.id and entry.after and entry.after.hidden for entry in entries)
                or each.traits.get("obfuscate")
            ):
                names["someone unseen"].add(each.id)
            if each.horse:
                names[f"{name}'s {fight.fighters[each.horse].group}"].add(each.horse)
    return heard.Cast(names, {who: each.pronoun for who, each in told.fighters.items()})


def _holds(sentence: str, words: str) -> bool:
    """Whether the sentence has the stem of every telling word."""
    stems = [
        word[:4]
        for word in re.findall(r"[a-z]{3,}", words.lower())
        if word not in {"him", "his", "try", *LITTLE_WORDS}
    ]
    return all(stem in sentence.lower() for stem in stems)

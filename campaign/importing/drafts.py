"""A character as a file tells it."""

import re
from dataclasses import dataclass, field
from typing import Any

from campaign.importing import cells, health, lexicon
from campaign.importing.cells import listed, words
from campaign.importing.files import quoted
from campaign.importing.lexicon import CHOICES, FIGURES, TRAIT_WORDS
from combat.engine import traits

PLACES = ("weapon", "armor", "shield", "carried")
CONDITIONS = ("maimed", "staked", "torpor", "dead")
EXPECTED = {
    "kind": "a vampire, ghoul, mortal or animal",
    "role": "player, NPC or template",
    "pronoun": "he, she, they or it",
    "dodges": "ask, never, split or always",
    "side": "coterie, foes or others",
}
TEXT_LENGTHS = {"name": 60, "plural": 60, "shown_name": 60, "clan": 60, "details": 10_000, "notes": 10_000}
LABELS = {
    "track": "Wounds",
    "willpower": "Willpower left",
    "willpower_rating": "Willpower",
    "health_track": "Health levels",
}


def label(meaning: str) -> str:
    if meaning in traits.TRAITS:
        return traits.label(meaning)
    return LABELS.get(meaning) or meaning.replace("_", " ").capitalize()


class GivenTwice(ValueError):
    def __init__(self, meaning: str, first: object, second: object) -> None:
        super().__init__(f"{label(meaning)} is given twice, as {quoted(first)} and {quoted(second)}.")
        self.meaning, self.second = meaning, second


class OtherCreature(ValueError):
    def __init__(self, creature: str) -> None:
        super().__init__(f"{quoted(creature)} is not {EXPECTED['kind']}.")


@dataclass
class Draft:
    """Holds only what the file says, so that an update leaves the rest of a sheet alone.

    A number beside a text is its line in the file, or 0. A text after it is the label that it stood under.
    """

    place: str
    usual_role: str = "npc"
    # Empty: it goes by the evidence.
    usual_kind: str = ""
    fields: dict[str, Any] = field(default_factory=dict)
    traits: dict[str, int] = field(default_factory=dict)
    specialties: dict[str, str] = field(default_factory=dict)
    # Item names by place, where "gear" is any that is free. An empty list says that the place is empty.
    gear: dict[str, list[str]] = field(default_factory=dict)
    # Words that are gear if the equipment table has them, to go wherever they fit.
    loose: list[tuple[int, str, str]] = field(default_factory=list)
    # Ratings that count if the campaign has such a trait of its own: "Daimoinon 3".
    other_traits: list[tuple[int, str, str]] = field(default_factory=list)
    # Ratings that count if the rest of their phrase is gear: the meaning, rating, rest and phrase.
    unsure: list[tuple[int, str, str, str, str]] = field(default_factory=list)
    # Text for the sheet's details.
    kept: list[tuple[int, str, str]] = field(default_factory=list)
    # Words that speak for a kind, without stating it.
    hints: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    unread: list[tuple[int, str]] = field(default_factory=list)
    # Its lines, each with the fields of a `Line`.
    source: list[tuple[int, str, bool, int]] = field(default_factory=list)
    # The questions: what else a rating could be, and whether this is the rest of the character before it.
    doubts: dict[str, list[int]] = field(default_factory=dict)
    may_join: bool = False

    @property
    def name(self) -> str:
        return str(self.fields.get("name", ""))

    def holder_of(self, meaning: str) -> dict[str, Any]:
        return self.fields if meaning in FIGURES else self.traits

    def doubt(self, meaning: str, other: int) -> None:
        choices = self.doubts.setdefault(meaning, [self.holder_of(meaning)[meaning]])
        if other not in choices:
            choices.append(other)

    def take(self, meaning: str, text: str) -> None:
        """Read one value. Raises ValueError with the cause."""
        if meaning in ("kind", "clan"):
            self._nature(meaning, text)
        elif meaning in TEXT_LENGTHS:
            self._set(
                self.fields,
                meaning,
                words(text, TEXT_LENGTHS[meaning], lines=meaning in ("details", "notes")),
            )
        elif meaning in (*PLACES, "gear"):
            self.gear.setdefault(meaning, []).extend(listed(text))
        elif meaning in ("track", "health_track"):
            self._health(meaning, text)
        elif meaning == "conditions":
            known = {name: name for name in CONDITIONS}
            self.fields[meaning] = [cells.one_of(w, known, "a lasting condition") for w in listed(text)]
        elif not cells.is_blank(text):
            self._value(meaning, text)

    def _value(self, meaning: str, text: str) -> None:
        if meaning in CHOICES:
            self._set(self.fields, meaning, cells.one_of(text, CHOICES[meaning], EXPECTED[meaning]))
        elif meaning in FIGURES:
            self._figure(meaning, text)
        elif meaning == "specialties":
            self._specialties(text)
        else:
            rating, bracket, specialty = text.partition("(")
            if not rating:
                raise ValueError(f"{quoted(text)} has no rating.")
            # "3 (5)" is a second rating, and no specialty.
            if bracket and not re.search(r"[^\W\d]", specialty):
                rating = text
            self._set(self.traits, meaning, cells.dots(rating.strip(), traits.MOST_DOTS))
            if bracket:
                self.specialties[meaning] = words(specialty.removesuffix(")"), 60)

    def _nature(self, meaning: str, text: str) -> None:
        """People write a kind under Clan, and a clan or a role under Type."""
        said = [cells.key(word) for word in [text, *re.findall(r"[^\W\d_]+", text[:200])]]
        kinds = {CHOICES["kind"].get(word) for word in said}
        kind = next((kind for kind in ("ghoul", "animal", "mortal", "vampire") if kind in kinds), None)
        clan = next((lexicon.CLANS[word] for word in said if word in lexicon.CLANS), None)
        if kind and "hunter" not in said:
            self._set(self.fields, "kind", kind)
            if clan:
                self._set(self.fields, "clan", clan)
            known = CHOICES["kind"] | lexicon.CLANS
            if said[0] not in known and any(cells.key(word) not in known for word in text.split()):
                self.kept.append((0, text, label(meaning)))
        elif not clan and lexicon.OTHER_CREATURES.intersection(said if meaning == "kind" else said[:1]):
            raise OtherCreature(text)
        elif said[0] in CHOICES["role"]:
            self._value("role", text)
        elif cells.is_blank(text) or said[0] == "unknown":
            return
        elif clan or meaning == "clan":
            self._set(self.fields, "clan", lexicon.CLANS.get(said[0]) or words(text, TEXT_LENGTHS["clan"]))
        else:
            self.hints.append(text[:200])
            self.kept.append((0, text, "Type"))
            self.remarks.append(f"{quoted(text)} is not {EXPECTED['kind']}.")

    def _health(self, meaning: str, text: str) -> None:
        if meaning == "track" or re.fullmatch(r"(?i)[alb ]+", text):
            self._set(self.fields, "track", health.wounds(text))
        elif text != str(len(health.USUAL) + 1) and not cells.is_blank(text):
            self._set(self.fields, meaning, health.own_track(health.levels(text)))

    def _figure(self, meaning: str, text: str) -> None:
        first, slash, second = (part.strip() for part in text.partition("/"))
        if slash and first and second and meaning in ("willpower", "willpower_rating"):
            left, rating = (cells.whole(part, *FIGURES[meaning]) for part in (first, second))
            self._set(self.fields, "willpower", min(left, rating))
            self._set(self.fields, "willpower_rating", max(left, rating))
            # "6/10" may be six dots of the ten that a sheet prints.
            if left < rating == FIGURES[meaning][1]:
                self.doubt("willpower_rating", left)
        elif slash and first and second and meaning in ("blood", "blood_pool"):
            values = [cells.whole(part, *FIGURES[meaning]) for part in (first, second)]
            pair = ("blood", "blood_pool")
            if values[0] > values[1]:
                # The books print "13/1". No one spends half a pool in a round, so "13/10" is what is left.
                pair = ("blood_pool", "blood" if 2 * values[1] > values[0] else "blood_per_round")
            for name, value in zip(pair, values, strict=True):
                self._set(self.fields, name, value)
        elif meaning == "generation":
            number = re.sub(r"(?i)(?<=\d) ?(st|nd|rd|th|\.)? ?(gen|generation)?$", "", text[:60])
            self._set(self.fields, meaning, cells.whole(number, *FIGURES[meaning]))
        elif meaning == "blood_pool" and re.search(f"[{cells.FULL_DOTS}{cells.EMPTY_DOTS}]", text):
            # A sheet's boxes show what is left, unless none is marked.
            if left := cells.dots(text, FIGURES[meaning][1]):
                self._set(self.fields, "blood", left)
        else:
            self._set(self.fields, meaning, cells.dots(text, FIGURES[meaning][1]))

    def _specialties(self, text: str) -> None:
        for entry in listed(text):
            name, *rest = re.split(r"[:(]", entry, maxsplit=1)
            if rest and cells.key(name) in TRAIT_WORDS:
                self.specialties[TRAIT_WORDS[cells.key(name)]] = words(rest[0].removesuffix(")"), 60)
            else:
                self.kept.append((0, entry, "Specialties"))
                self.remarks.append(f"The specialty {quoted(entry)} names no trait. Write “Melee: swords”.")

    @staticmethod
    def _set(values: dict[str, Any], name: str, value: object) -> None:
        if values.setdefault(name, value) != value:
            raise GivenTwice(name, values[name], value)


def usual_blood(kind: str, generation: int) -> tuple[int, int] | tuple[None, None]:
    """The pool and the points a round that the rules give, if they give any."""
    if kind == "vampire" and generation < min(traits.GENERATIONS):
        return None, None
    usual = traits.limits(kind, generation)
    return usual.pool, usual.per_round

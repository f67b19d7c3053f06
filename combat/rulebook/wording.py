"""Values and whole lines in words."""

from typing import Any, NamedTuple

from combat.engine import traits
from combat.engine.words import listed
from combat.rulebook.lines import LINES, Line, Values


class Difference(NamedTuple):
    key: str
    before: Any
    after: Any

    @property
    def name(self) -> str:
        """A history that came from another release may name a line that this one lacks."""
        return LINES[self.key].name if self.key in LINES else traits.label(self.key)

    @property
    def was(self) -> str:
        return self._words(self.before, self.after)

    @property
    def now(self) -> str:
        return self._words(self.after, self.before)

    def _words(self, value: Any, other: Any) -> str:
        """Of the rules in plain words, only those that the other side lacks."""
        if self.key == "written_rules" and isinstance(value, list) and isinstance(other, list):
            reordered = set(map(str, value)) == set(map(str, other))
            value = [rule for rule in value if reordered or rule not in other]
        return value_words(self.key, value)

    def __str__(self) -> str:
        return f"{self.name}: {self.was} → {self.now}"


def differences(before: Values, after: Values) -> list[Difference]:
    return [Difference(key, before[key], after[key]) for key in LINES if before[key] != after[key]]


def value_words(key: str, value: Any) -> str:
    if key not in LINES:
        return str(value)
    if not isinstance(value, list):
        return _word(LINES[key], value)
    if key == "written_rules":
        return " ".join(f"“{rule}”" for rule in value) or "none"
    words = [_word(LINES[key], each) for each in value]
    if key == "initiative_traits":
        return " + ".join(words)
    if key == "health_track":
        return ", ".join(words)
    return listed(words) or ("none" if key in ("own_traits", "unrolled") else "no roll")


def special(line: Line, value: Any) -> str:
    if value == []:
        return line.when_empty
    return line.special.get(value, "") if type(value) is int else ""


def meaning(line: Line, value: Any) -> str:
    """What follows from the line at this value."""
    if special(line, value):
        return ""
    choice = None if isinstance(value, list) else line.choices.get(value)
    return choice.meaning if choice and choice.meaning else line.meaning


def _word(line: Line, value: Any) -> str:
    if isinstance(value, str | bool) and value in line.choices:
        return line.choices[value].words
    return traits.label(value) if isinstance(value, str) else str(value)

"""The inputs in a rule's sentence: what each shows for a value, and the value that it posts back."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from combat.engine import traits
from combat.engine.basics import MOST_BOXES
from combat.engine.errors import Refused
from combat.rulebook import sheet
from combat.rulebook.lines import Line, Values


@dataclass
class Control:
    """A line of text. `kind` names the branch of `workshop/editor/control.html` that draws it."""

    line: Line
    kind = "text"

    def texts(self, value: Any) -> list[str]:
        """What its inputs hold for this value."""
        return [str(value)]

    def read(self, texts: list[str]) -> Any:
        """Raises `Refused`, with a message for the Storyteller."""
        return texts[0]


@dataclass
class Number(Control):
    least: int
    most: int
    kind = "number"

    def read(self, texts: list[str]) -> int:
        text = texts[0].strip()
        if not (re.fullmatch(r"[+-]?[0-9]{1,4}", text) and self.least <= int(text) <= self.most):
            found = f", not {text[:20]}" if text else ""
            raise Refused(f"Give a whole number from {self.least} to {self.most}{found}.")
        return int(text)


@dataclass
class Select(Control):
    # Each value, and its words.
    choices: dict[Any, str]
    kind = "select"

    @property
    def options(self) -> list[tuple[str, str]]:
        return [(str(value), words) for value, words in self.choices.items()]

    def read(self, texts: list[str]) -> Any:
        return self._chosen(texts[0])

    def _chosen(self, text: str) -> Any:
        for value in self.choices:
            if str(value) == text:
                return value
        raise Refused(f"“{text[:40]}” is not one of the choices here. Choose another.")


class Traits(Select):
    """One to three selects, added together."""

    kind = "traits"

    def texts(self, value: Any) -> list[str]:
        return [*value, "", ""][:3]

    def read(self, texts: list[str]) -> list[str]:
        chosen = [self._chosen(text) for text in texts if text]
        if not chosen:
            raise Refused("Choose at least one trait.")
        return chosen[:3]


class Boxes(Select):
    kind = "boxes"

    def texts(self, value: Any) -> list[str]:
        return list(value)

    def read(self, texts: list[str]) -> list[str]:
        chosen = [self._chosen(text) for text in texts if text]
        return [value for value in self.choices if value in chosen]


class Track(Control):
    def texts(self, value: Any) -> list[str]:
        return [", ".join(map(str, value))]

    def read(self, texts: list[str]) -> list[int]:
        """A paper sheet writes its penalties with a minus, so that reads the same."""
        words = re.findall(r"[^\s,;/−–-]+", texts[0])
        if wrong := [word for word in words if not (word.isdecimal() and len(word) < 5)]:
            raise Refused(
                f"“{wrong[0][:20]}” is not a number. Give the dice lost at each box: 0, 1, 1, 2, 2, 5."
            )
        if not 0 < len(words) < MOST_BOXES:
            raise Refused(f"Give from 1 to {MOST_BOXES - 1} numbers, one for each box. That is {len(words)}.")
        if max(map(int, words)) > (most := sheet.limits(self.line.key)[1]):
            raise Refused(f"A box can cost at most {most} dice.")
        return [int(word) for word in words]


class Names(Control):
    kind = "names"

    def texts(self, value: Any) -> list[str]:
        return [", ".join(map(traits.label, value))]

    def read(self, texts: list[str]) -> list[str]:
        names = re.split(r"[,;]", unicodedata.normalize("NFC", texts[0]))
        return list(dict.fromkeys(filter(None, map(sheet.trait_key, names))))


class Paragraphs(Control):
    kind = "paragraphs"

    def texts(self, value: Any) -> list[str]:
        return ["\n".join(value)]

    def read(self, texts: list[str]) -> list[str]:
        return sheet.tidy_rules(unicodedata.normalize("NFC", texts[0]).splitlines())


def control_for(line: Line, values: Values) -> Control:
    """`values` gives the line's type, and the campaign's own traits."""
    choices = {value: choice.words for value, choice in line.choices.items()}
    own, value = values["own_traits"], values[line.key]
    if line.key == "initiative_traits":
        return Traits(line, _labels([*traits.TRAITS, "willpower", *own]))
    if line.key == "dodge_ability":
        return Select(line, choices | _labels([*traits.ABILITIES, *own, *({value} - choices.keys())]))
    if line.key == "health_track":
        return Track(line)
    if line.key == "own_traits":
        return Names(line)
    if line.key == "written_rules":
        return Paragraphs(line)
    if choices:
        return Boxes(line, choices) if isinstance(value, list) else Select(line, choices)
    return Number(line, *sheet.limits(line.key))


def _labels(names: Sequence[str]) -> dict[str, str]:
    return {name: traits.label(name) for name in sorted(names)}

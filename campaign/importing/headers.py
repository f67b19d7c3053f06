"""The header of a table: which row it is, and what each of its columns means and may hold."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from campaign.importing.cells import key
from campaign.importing.fitting import Column
from campaign.importing.lexicon import keys

Oddness = Callable[[str], float]

# Words that are only part of a heading: "Extra Soak", "Dice Lost".
OPENS_A_HEADING = keys("extra,base,min,minimum,max,maximum,total,short,long,effective,added")
ENDS_A_HEADING = keys("dice,lost,bonus,pool,mod,modifier,value,required,req")
LONGEST_HEADING = 4


@dataclass(frozen=True)
class Columns:
    """The headings that a kind of table may have."""

    meanings: Mapping[str, str]
    # Headings that mean the name where no column is called Name: "Weapon", "NPC".
    names: tuple[str, ...]
    example: str
    # Meanings that make a row a header, however many of its other headings are unknown.
    sure: frozenset[str]
    # For headings that cannot be listed, such as "Str/Dex/Sta".
    meaning_of: Callable[[str], str]
    # Given a column's meaning and heading: whether it holds text, and how odd a cell is there.
    content_of: Callable[[str, str], tuple[bool, Oddness]]
    name_of: Callable[[str], str]
    may_be_name: Callable[[str], bool] = lambda _heading: False

    def listed_meaning(self, heading: str) -> str:
        if re.fullmatch(r"(?i)(damage|dmg) ?[/&] ?type", heading):
            heading = "damage"
        without_aside = re.sub(r"[(\[].*", "", heading[:60])
        return self.meanings.get(key(heading[:60])) or self.meanings.get(key(without_aside), "")

    def is_usual(self, heading: str, meaning: str) -> bool:
        """Whether the heading says just this, with nothing guessed or passed over."""
        word = key(heading[:60])
        return word in self.meanings or word in self.names or "/" in meaning

    def known(self, cells: list[str]) -> dict[int, str]:
        """The meaning of each column by its index."""
        found = {index: meaning for index, cell in enumerate(cells) if (meaning := self.listed_meaning(cell))}
        for index, cell in enumerate(cells):
            if (
                index not in found
                and (meaning := self.meaning_of(cell[:60]))
                and meaning not in found.values()
            ):
                found[index] = meaning
        # Notes beside Remarks, or Short range beside Long range, is no riddle: the first is read.
        for meaning in ("notes", "range"):
            for index in sorted(at for at, each in found.items() if each == meaning)[1:]:
                del found[index]
        return found

    def header(self, cells: list[str]) -> dict[int, str]:
        """The same with the column of names, or nothing if this row is no header."""
        words = [key(cell[:60]) for cell in cells]
        name = next((words.index(word) for word in ("name", *self.names) if word in words), None)
        found = self.known(cells) if name is not None or self._opens_with_names(cells) else {}
        if not found:
            return {}
        name = name or 0
        # “Name:” is a stat block's label, with its value beside it.
        if cells[name].endswith(":") and not all(cell.endswith(":") for cell in cells if cell):
            return {}
        # Type holds the names only where it comes first. After Damage it is the type of that.
        if found.get(name, "name") != "name" and min(found) < name:
            return {}
        found[name] = "name"
        return found if len(found) > 1 else {}

    def _opens_with_names(self, cells: list[str]) -> bool:
        """The first column holds the names if it has no heading, or one that could mean nothing else."""
        if len(cells) < 2 or not cells[1] or self.sure.isdisjoint(map(self.listed_meaning, cells[1:])):
            return False
        first = cells[0][:60]
        return not first or self.listed_meaning(first) == "name" or self.may_be_name(first)

    def lacks_names(self, cells: list[str]) -> bool:
        has_figures = not self.sure.isdisjoint(map(self.listed_meaning, cells))
        return len(cells) > 1 and has_figures and not self.header(cells)

    def columns(self, cells: list[str], header: dict[int, str]) -> list[Column]:
        columns = []
        for index, title in enumerate(cells):
            meaning = header.get(index, "")
            is_text, oddness = self.content_of(meaning, title)
            columns.append(Column(title, meaning, oddness, is_text, meaning in self.sure))
        return columns

    def spaced_header(self, line: str) -> list[str]:
        """The headings of a header that has only single spaces, as one copied from a PDF. Otherwise none."""
        words = re.findall(r"\S+(?: \([^()]*\))?", line[:300])
        if len(words) < 2 or not line[0].isalpha() or re.search(r"[\d:,;|]|\.$", line):
            return []
        headings: list[str] = []
        while words:
            length = self._first_heading(words, is_first=not headings, line=line)
            heading, words = " ".join(words[:length]), words[length:]
            is_part = headings[1:] and (
                key(headings[-1]) in OPENS_A_HEADING or key(heading) in ENDS_A_HEADING
            )
            headings.append(f"{headings.pop()} {heading}" if is_part else heading)
        header = self.header(headings)
        is_known = header.get(0) == "name" and not self.sure.isdisjoint(header.values())
        return (
            headings
            if is_known and (2 * len(header) > len(headings) or line.istitle() or line.isupper())
            else []
        )

    def _first_heading(self, words: list[str], *, is_first: bool, line: str) -> int:
        for length in range(min(LONGEST_HEADING, len(words)), 1, -1):
            word = key("".join(words[:length]))
            meaning = "name" if word in self.names else self.meanings.get(word)
            # "Damage Type" is two columns, unless the damage has one of its own.
            is_two = meaning == "damage_type" and len(re.findall(r"(?i)\b(damage|dmg)\b", line)) < 2
            if meaning and (meaning == "name") == is_first and not is_two:
                return length
        return 1

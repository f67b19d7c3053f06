"""The latest of the log: the newest action first, each action's lines in order."""

import zlib
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby

from django.utils.html import escape
from django.utils.safestring import SafeString

from combat.engine.model.log import Entry
from combat.engine.visibility import view
from combat.screens import dice
from combat.screens.fragments import fragment
from combat.screens.loading import entry_of
from combat.sql import Logged

# The style sheet shows a group's dice while its fold is open, and the newest action's always.
_PLAIN = '<li id="{name}">{html}</li>'
_ROLLED = (
    '<li id="{name}" class="rolled">{html}<details id="{name}-fold"><summary>Dice</summary></details></li>'
)
_INITIATIVE = (
    '<li id="{name}" class="opening" data-keyed>'
    '<details id="{name}-fold"><summary>Initiative</summary></details>{html}</li>'
)
_ROLL_MARK = '<small class="sum">'


def storytellers(lines: list[Logged]) -> SafeString:
    return _grouped(lines, lambda line: _storytellers_line(line.entry, line.undone, line.held))


def public(lines: list[Logged], told: int) -> SafeString:
    return _grouped(lines, lambda line: _public_line(line.entry, line.undone, told))


# A round has many lines, and this is far quicker than `cached`. It holds those of a hundred tables.
@lru_cache(maxsize=10_000)
def _storytellers_line(entry: str, undone: bool, held: bool) -> SafeString:
    return _line(entry_of(entry), undone=undone, held=held)


@lru_cache(maxsize=2_000)
def _public_line(entry: str, undone: bool, told: int) -> SafeString:
    said = view.said(entry_of(entry), told)
    return _line(said, undone=undone, held=False) if said else SafeString()


def _line(line: Entry | view.Said, *, undone: bool, held: bool) -> SafeString:
    return fragment(
        "log_line",
        kind=line.kind,
        text=escape(line.text),
        words=line.words,
        undone=undone,
        held=held,
        dice=line.roll and dice.shown(line.roll),
        working=line.roll and escape(line.roll.pool.working),
        difficulty=line.roll and line.roll.pool.difficulty,
    )


def _grouped(lines: list[Logged], render: Callable[[Logged], SafeString]) -> SafeString:
    """An action is named by its words, as its number would count the secret ones."""
    seen: Counter[str] = Counter()

    def named(name: str) -> str:
        seen[name] += 1
        return f"log-{name}-{seen[name]}"

    def by_words(html: str) -> str:
        return named(f"{zlib.crc32(html.encode()):x}")

    drawn = [(line, html) for line in lines if not entry_of(line.entry).echo and (html := render(line))]
    items = []
    for (round, _), group in groupby(drawn, key=lambda each: _group_of(each[0])):
        parts = [html for _, html in group]
        if round:
            # Each roll is a partial, so that a phone is sent only the new one.
            name, rolls = named(f"initiative-{round}"), (f'<div id="{by_words(x)}">{x}</div>' for x in parts)
            items.append(_INITIATIVE.format(name=name, html="".join(rolls)))
        else:
            told = "".join(parts)
            items.append((_ROLLED if _ROLL_MARK in told else _PLAIN).format(name=by_words(told), html=told))
    return SafeString("".join(reversed(items)))


def _group_of(line: Logged) -> tuple[int, int]:
    """A round's initiative is one group, whoever rolled it. Anything else goes by its action."""
    entry = entry_of(line.entry)
    return (entry.round, 0) if entry.roll_kind == "initiative" else (0, line.action)

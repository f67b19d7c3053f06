"""The latest of the log: the newest action first, each action's lines in order."""

import zlib
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby

from django.utils.safestring import SafeString

from combat.engine import view
from combat.engine.log import Entry
from combat.screens import dice
from combat.screens.fragments import framed, gap
from combat.screens.loading import entry_of
from combat.sql import Logged


def storytellers(lines: list[Logged]) -> SafeString:
    return _grouped(lines, lambda line: _storytellers_line(line.entry, line.undone, line.held))


def public(lines: list[Logged], told: int) -> SafeString:
    return _grouped(lines, lambda line: _public_line(line.entry, line.undone, told))


# A round has many lines, and this is far quicker than `remembered`. It holds those of a hundred tables.
@lru_cache(maxsize=10_000)
def _storytellers_line(entry: str, undone: bool, held: bool) -> SafeString:
    return _line(entry_of(entry), undone=undone, held=held)


@lru_cache(maxsize=2_000)
def _public_line(entry: str, undone: bool, told: int) -> SafeString:
    said = view.said(entry_of(entry), told)
    return _line(said, undone=undone, held=False) if said else SafeString()


def _line(line: Entry | view.Said, *, undone: bool, held: bool) -> SafeString:
    return framed(
        "log_line",
        kind=line.kind,
        text=gap(line.text),
        words=line.words,
        undone=undone,
        held=held,
        dice=line.roll and dice.shown(line.roll),
        working=line.roll and gap(line.roll.pool.working),
        difficulty=line.roll and line.roll.pool.difficulty,
    )


@lru_cache(maxsize=10_000)
def _is_echo(entry: str) -> bool:
    return entry_of(entry).echo


def _grouped(lines: list[Logged], render: Callable[[Logged], SafeString]) -> SafeString:
    """An action is named by its words, as its number would count the secret ones."""
    seen: Counter[int] = Counter()
    items = []
    shown = (line for line in lines if not _is_echo(line.entry))
    for _, action in groupby(shown, key=lambda line: line.action):
        if not (html := "".join(map(render, action))):
            continue
        name = zlib.crc32(html.encode())
        seen[name] += 1
        items.append(f'<li id="log-{name:x}-{seen[name]}">{html}</li>')
    return SafeString("".join(reversed(items)))

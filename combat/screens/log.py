"""The latest of the log: the newest action first, each action's lines in order."""

import zlib
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.utils.safestring import SafeString

from combat.engine.model.log import Entry
from combat.engine.visibility import view
from combat.screens import dice
from combat.screens.fragments import as_html, fragment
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


class _Drawn(NamedTuple):
    html: SafeString
    # The round whose initiative it is a roll of, or 0.
    initiative: int


def storytellers(lines: list[Logged]) -> SafeString:
    return _grouped((line.action, _storytellers_line(line.entry, line.undone, line.held)) for line in lines)


def public(lines: list[Logged], told: int) -> SafeString:
    return _grouped((line.action, _public_line(line.entry, line.undone, told)) for line in lines)


# A round has many lines, and this is far quicker than `cached`. It holds those of a hundred tables.
@lru_cache(maxsize=10_000)
def _storytellers_line(stored: str, undone: bool, held: bool) -> _Drawn | None:
    entry = entry_of(stored)
    return _drawn(entry, entry, undone=undone, held=held)


@lru_cache(maxsize=2_000)
def _public_line(stored: str, undone: bool, told: int) -> _Drawn | None:
    entry = entry_of(stored)
    return _drawn(entry, view.said(entry, told), undone=undone, held=False)


def _drawn(entry: Entry, line: Entry | view.Said | None, *, undone: bool, held: bool) -> _Drawn | None:
    if line is None or entry.echo:
        return None
    pool = line.roll.pool if line.roll else None
    # With nothing to add up, the line has said it all.
    working = pool.working if pool and (pool.terms or pool.automatic or pool.size) else ""
    html = fragment(
        "log_line",
        kind=line.kind,
        text=as_html(line.text),
        words=line.words,
        undone=undone,
        held=held,
        dice=line.roll and dice.shown(line.roll),
        working=as_html(working),
        difficulty=pool and pool.difficulty,
    )
    return _Drawn(html, entry.round if entry.roll_kind == "initiative" else 0)


def _grouped(lines: Iterable[tuple[int, _Drawn | None]]) -> SafeString:
    """Each line comes with its action. A round's initiative is one group, whoever rolled it."""
    drawn = [
        ((line.initiative, 0 if line.initiative else action), line.html) for action, line in lines if line
    ]
    seen: dict[object, int] = {}
    items = []
    for (round, _), group in groupby(drawn, key=itemgetter(0)):
        parts = tuple(map(itemgetter(1), group))
        nth = seen[round or parts] = seen.get(round or parts, 0) + 1
        items.append(_initiative(round, parts, nth) if round else _action(parts, nth))
    return SafeString("".join(reversed(items)))


@lru_cache(maxsize=4096)
def _action(lines: tuple[str, ...], nth: int) -> str:
    """`nth` counts the groups so far that have these very lines."""
    html = "".join(lines)
    return (_ROLLED if _ROLL_MARK in html else _PLAIN).format(name=f"log-{_digest(html)}-{nth}", html=html)


@lru_cache(maxsize=512)
def _initiative(round: int, rolls: tuple[str, ...], nth: int) -> str:
    """Each roll is a partial, so that a phone is sent only the new one."""
    name = f"log-initiative-{round}-{nth}"
    parts = (
        f'<div id="{name}-{_digest(roll)}-{rolls[:place].count(roll)}">{roll}</div>'
        for place, roll in enumerate(rolls)
    )
    return _INITIATIVE.format(name=name, html="".join(parts))


def _digest(html: str) -> str:
    """A partial is named by its words, as a number would count the secret ones."""
    return f"{zlib.crc32(html.encode()):x}"

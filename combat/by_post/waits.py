"""Whom a fight waits on, and since when."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from msgspec import Struct

from combat.engine.model.fight import Fight
from combat.engine.turns import declarations
from combat.engine.visibility import view

STORYTELLER = ""
WANTED = {
    "turn": "is up",
    "declare": "is to declare an action",
    "defend": "is attacked, and may dodge",
    "intent": "is asked what they do",
    "initiative": "has initiative to roll",
}


class Awaited(NamedTuple):
    # The player's own fighter, though it may be a summoned one who is asked.
    who: str
    # The table screen shows it. A held roll is known only to its player.
    shared: bool
    turn: str
    # The prompt's id or the slot's key.
    asked: str
    words: str

    @property
    def key(self) -> str:
        return f"{self.shared} {self.who} {self.turn}"


class Wait(Struct):
    """One player's part in one turn. It is told once, however many dice that takes."""

    awaited: Awaited
    noticed: float
    # The start of their silence, and what it began under: a change to that starts it again.
    since: float
    terms: str
    # When they were last seen to be done. An undo may yet bring the wait back.
    ended: float | None = None
    told: bool = False
    reminded: bool = False
    stood_in: bool = False


def turn_of(known: Fight) -> str:
    if declarer := declarations.declarer(known):
        return f"{known.round} {declarer.id} declares"
    return f"{known.round} {known.current.who if known.current else known.phase}"


def asked_of(known: Fight, *, shared: bool, excused: Collection[str] = ()) -> dict[str, Awaited]:
    """By the fighter who is asked. `excused` are those whose initiative goes with the Storyteller's."""
    wanted = [
        (prompt.who, prompt.id or prompt.kind, WANTED.get(prompt.kind, "has dice to roll"))
        for prompt in known.prompts
        if prompt.who in known.fighters and not (prompt.kind == "initiative" and prompt.who in excused)
    ]
    slot = known.current
    if declarer := declarations.declarer(known):
        wanted += [(declarer.id, turn_of(known), WANTED["declare"])] * declarer.player
    elif slot and known.fighters[slot.who].player and not known.action and slot.who not in known.readied:
        wanted.append((slot.who, slot.key(known.round), WANTED["turn"]))
    found: dict[str, Awaited] = {}
    for who, asked, words in wanted:
        fighter = known.fighters[who]
        each = Awaited(fighter.owner or who, shared, turn_of(known), asked, f"{fighter.name} {words}.")
        found.setdefault(who, each)
    return found


def awaited(
    fight: Fight, table: Fight, seated: Collection[str], excused: Collection[str], last_line: int
) -> Iterator[Awaited]:
    """Everyone as the table sees it, and then each seated player as their own phone does.

    The table cannot see what the Storyteller is asked, so the last line that it has read stands for that.
    """
    if table.phase == "over":
        return
    yield from asked_of(table, shared=True, excused=excused).values() or [
        Awaited(STORYTELLER, True, turn_of(table), str(last_line), "Waiting on the Storyteller.")
    ]
    for fighter in table.fighters.values():
        if (fighter.owner or fighter.id) in seated:
            known = view.for_player(fight, table, fighter.id)
            if own := asked_of(known, shared=False, excused=excused).get(fighter.id):
                yield own


def follow(
    waits: Mapping[str, Wait], terms: Mapping[Awaited, str], now: float, grace: float
) -> dict[str, Wait]:
    """Bring the waits up to date. One that an undo brings back within `grace` seconds is the same wait."""
    kept = {key: wait for key, wait in waits.items() if wait.ended is None or now - wait.ended < grace}
    current = {each.key: each for each in reversed(list(terms))}
    for key, each in current.items():
        if key in kept and kept[key].ended and kept[key].awaited.asked != each.asked:
            del kept[key]
    for key, wait in kept.items():
        wait.ended = None if key in current else wait.ended or now
    for key, each in reversed(current.items()):
        wait = kept.setdefault(key, Wait(each, now, now, terms[each]))
        if (wait.awaited.asked, wait.terms) != (each.asked, terms[each]):
            wait.since, wait.terms, wait.stood_in = now, terms[each], False
        wait.awaited = each
    return kept

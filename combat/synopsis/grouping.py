"""Which facts are told in one breath. None is dropped here, and none passes a fact that it depends on."""

from collections.abc import Hashable, Sequence

from combat.synopsis.board import Person
from combat.synopsis.facts import Fact

# How briefly a round can be told. Each keeps what the one before it does.
IN_FULL, FAILURES_SUMMED, CROWD_COUNTED, ALL_COUNTED = range(4)


def grouped(facts: Sequence[Fact], brevity: int) -> list[list[Fact]]:
    groups: dict[int, list[Fact]] = {}
    open_at: dict[Hashable, int] = {}
    # Where each fighter's last turn of fortune is told.
    turned_at: dict[Person, int] = {}
    # And the last thing that they have any part in, which their fall may not pass.
    last_at: dict[Person | None, int] = {}
    for place, fact in enumerate(facts):
        key = _key(fact, brevity)
        at = open_at.get(key, place) if key else place
        group = groups.get(at, [])
        # A group is told where it began, unless an attack in it fells someone: then it is told there.
        moves = fact.turns and fact.kind == "attack" and not fact.volley
        moved = [person for each in (*(group if moves else ()), fact) for person in each.people]
        counted = key and key[0] == "count"
        too_soon = fact.fall and not moves and last_at.get(fact.target, -1) > at
        if too_soon or any(turned_at.get(each, -1) > at for each in moved if not (counted and each.nameless)):
            at, group = place, []
        elif moves and group:
            at, group = place, groups.pop(at)
        groups[at] = [*group, fact]
        if key:
            open_at[key] = at
        last_at |= {person: max(at, last_at.get(person, -1)) for each in groups[at] for person in each.people}
        if fact.turns:
            turned_at |= dict.fromkeys(fact.people, at)
    return [groups[at] for at in sorted(groups)]


def _key(fact: Fact, brevity: int) -> tuple[Hashable, ...] | None:
    by, target = fact.by, fact.target
    if fact.kind == "power":
        return ("power", by, fact.line, fact.words) if target is not by else None
    if fact.volley:
        return "spray", fact.volley
    if fact.kind == "roll":
        return "roll", fact.words
    if fact.kind == "harm":
        return "harm", fact.detail, fact.result == "board"
    # Ruined armor is told with the attack that ruined it.
    if fact.kind in ("deed", "change") and not fact.words and fact.result != "ruined":
        return fact.kind, fact.line, fact.result, target if by else None
    if not (fact.plain and by and target):
        return None
    if not (fact.levels or fact.gained) and brevity >= FAILURES_SUMMED:
        return "failures", by.side
    if target.nameless and brevity >= (CROWD_COUNTED if by.nameless else FAILURES_SUMMED):
        return (
            "count",
            by.plural if by.nameless else by.side if brevity >= ALL_COUNTED and not fact.gained else by,
        )
    if fact.gained:
        return "duel", by, target
    return ("gang", target) if by.nameless or brevity >= CROWD_COUNTED else ("duel", by, target)

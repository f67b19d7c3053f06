"""One who falls by a held result fights on until it is told. All of that is told before the fall."""

from dataclasses import replace

from combat.synopsis.board import Person
from combat.synopsis.facts import FALLS, Fact


def falls_last(facts: list[Fact]) -> list[Fact]:
    ordered: list[Fact] = []
    fell: dict[Person | None, Fact] = {}
    for fact in facts:
        too_soon = [who for who in dict.fromkeys(fact.people) if who in fell and _is_up(who, fact, fell[who])]
        for who in too_soon:
            if not _can_precede(fact, ordered[ordered.index(fell[who]) + 1 :]):
                fell[who] = _put_off(fell[who], ordered)
        ordered.insert(min((ordered.index(fell[who]) for who in too_soon), default=len(ordered)), fact)
        if "down" in fact.gained:
            fell[fact.target] = fact
        elif fact.result == "rises":
            fell.pop(fact.target, None)
    return ordered


def _is_up(who: Person, fact: Fact, fall: Fact) -> bool:
    """They act, or someone who cannot know of their fall acts on them."""
    return who is fact.by or bool(fact.by and fall.held and fall.round == fact.round and not fact.fall)


def _can_precede(fact: Fact, between: list[Fact]) -> bool:
    """It fells nobody, and owes nothing to what it would pass."""
    return not fact.fall and not any(
        each.turns and (each.target or each.by) in fact.people for each in between
    )


def _put_off(blow: Fact, ordered: list[Fact]) -> Fact:
    """Separate a fall from the blow that brought it, and move it to the end."""
    if blow.kind == "harm":
        ordered.remove(blow)
        fall = blow
    else:
        falls = [name for name in blow.gained if name in FALLS]
        fall = replace(blow, kind="harm", line="", words="", detail="", result="", levels=0, gained=falls)
        blow.gained, blow.fells = [name for name in blow.gained if name not in FALLS], True
        blow.aim_landed = blow.aim_landed and blow.aim != "decapitate"
    ordered.append(fall)
    return fall

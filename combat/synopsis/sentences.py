"""The sentences for a group of facts. They say what the facts hold, and nothing else."""

import re
from collections.abc import Sequence

from combat.engine import words
from combat.synopsis import attacks, conditions, describing
from combat.synopsis.board import Person
from combat.synopsis.facts import FALLS, Fact
from combat.synopsis.narrator import Sentence, literal
from combat.synopsis.results import Voice, alike, by_target, is_slight, predicate

FIRES = {"fire": "the flames", "sunlight": "the sun", "sun": "the sun"}
RESULTS = {"success": ", and succeed~", "failure": ", but fail~", "botch": ", and it goes badly wrong"}


def tell(facts: Sequence[Fact], voice: Voice) -> list[Sentence]:
    fact = facts[0]
    if fact.kind == "note":
        text = words.capital(" ".join(fact.words.split()))
        return [Sentence(literal(text))]
    tellers = {"attack": attacks.tell, "power": _power, "harm": _harm, "roll": _roll}
    return tellers.get(fact.kind, _deed)(facts, voice)


def _cast(facts: Sequence[Fact]) -> tuple[list[Person], list[Person]]:
    return list(dict.fromkeys(fact.by for fact in facts if fact.by)), list(by_target(facts))


def _power(facts: Sequence[Fact], voice: Voice) -> list[Sentence]:
    first, (by, to) = facts[0], _cast(facts)
    turned = describing.turn(first.words, by[0], to[0]) if first.words else None
    told = [describing.lead(first, turned)] if first.words else []
    rests = {}
    for target, fact in by_target(facts).items():
        marks = [name for name in fact.gained if name not in FALLS]
        # A line is written for the first thing that its power brings, unless it has words of its own.
        covered = [name for name in marks[:1] if fact.complete and not conditions.wording(name).cue]
        covered += [name for name in marks if conditions.tells(fact.line, name)]
        rests[target] = predicate(fact, voice, covered, wound="be^ wounded")
    if len(to) == 1 and first.line.endswith("{T}") and (rest := rests[to[0]]):
        return [*told, Sentence(f"{first.line}, and {{S}} {rest}", by, to)]
    told += [Sentence(first.line, by, to)] if first.line else []
    return told + [Sentence("{S} " + rest, to=people) for rest, people in alike(rests).items() if rest]


def _harm(facts: Sequence[Fact], voice: Voice) -> list[Sentence]:
    cause = "" if facts[0].result == "board" else facts[0].detail.strip()
    fire = FIRES.get(cause.lower())
    named = f" by {fire or literal(_in_a_sentence(cause))}" if cause and cause != "the fighting" else ""
    rests = {}
    for target, fact in by_target(facts).items():
        hurt = "burned" if fire else "slightly hurt" if is_slight(fact) else "wounded"
        rest = predicate(fact, Voice() if facts[1:] else voice, wound="be^ " + hurt)
        if fact.levels and named:
            rest = rest.removeprefix("be^ " + hurt).removeprefix(",").removeprefix(" and").strip()
            rest = (
                f"be^ {'burned' if fire else 'struck' if fact.fall else hurt}{named}"
                + f" and {rest}" * bool(rest)
            )
        unharmed = (
            "be^ still on fire, but unhurt by it" if fact.result == "burns on" else f"be^ unharmed{named}"
        )
        rests[target] = rest or unharmed
    return [Sentence("{S} " + rest, to=people) for rest, people in alike(rests).items()]


def _in_a_sentence(cause: str) -> str:
    """A typed cause may be a name, so only a capital that merely opens it goes."""
    return cause[0].lower() + cause[1:] if re.match(r"(An?|The|[A-Z][a-z]+ing) ", cause) else cause


def _roll(facts: Sequence[Fact], _: Voice) -> list[Sentence]:
    asked = facts[0].words
    passed = _cast([fact for fact in facts if fact.result == "success"])[0]
    failed = _cast([fact for fact in facts if fact.result != "success"])[0]
    if task := describing.task(asked, (passed or failed)[0]):
        both = ((task.does, passed), ("do~ not" if passed else f"fail~ to {task.to_do}", failed))
    else:
        test = f"the test of {describing.quoted(asked)}" if asked.strip() else "a test"
        both = ((f"pass~ {test}", passed), ("do~ not" if passed else f"fail~ {test}", failed))
    return [Sentence("{A} " + deed, people) for deed, people in both if people]


def _deed(facts: Sequence[Fact], _: Voice) -> list[Sentence]:
    fact, (by, to) = facts[0], _cast(facts)
    if not fact.words:
        # With no target, a result would tell a plain deed from a disguised power, which has none.
        return [Sentence(fact.line + (RESULTS.get(fact.result, "") if to else ""), by, to)]
    if not fact.by:
        return [Sentence(f"{fact.line}: {describing.quoted(fact.words)}", by, to)]
    turned = describing.turn(fact.words, fact.by, fact.target)
    if turned and not fact.line:
        if fact.detail == "intent":
            return [Sentence("{A} mean~ to " + re.sub(r"\Atry to ", "", turned.to_do), by, to)]
        done = fact.result in ("", "success") and not turned.does.startswith("try~")
        return [
            Sentence("{A} " + (turned.does if done else turned.tries + RESULTS.get(fact.result, "")), by, to)
        ]
    result = {"success": "it works", "failure": "it does not work", "botch": "it goes badly wrong"}
    after = fact.line or result.get(fact.result)
    return [describing.lead(fact, turned), *([Sentence(after, by, to)] if after else [])]

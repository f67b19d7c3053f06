"""How the hurt now stand."""

import re

from combat.engine.basics import listed
from combat.synopsis import english
from combat.synopsis.known import Beat, Person
from combat.synopsis.teller import Teller, names

# Worst first, which is the order they are told in.
FALLEN = {
    "destroyed": "be~ no more",
    "dead": "lie~ dead",
    "staked": "lie~ staked",
    "torpor": "lie~ in torpor",
    "down": "be~ down",
}
HURT = ("", "bruised", "hurt", "hurt", "badly hurt", "badly hurt", "barely standing", "barely standing")
CONDITIONS = {
    "burning": "on fire",
    "netted": "tangled in a net",
    "grappled": "held fast",
    "blinded": "blind",
    "maimed": "maimed",
}
OPENINGS = "By the end, |As the dust settles, |As things stand, |In the lull, "


def closing(teller: Teller, people: list[Person], beats: list[Beat]) -> str:
    fell = {beat.target for beat in beats if beat.fall}
    touched = {beat.target for beat in beats if beat.levels or beat.effects}
    states: dict[str, list[Person]] = {}
    for person in sorted(people, key=lambda person: (not person.fall, -person.wounds * (not person.fall))):
        # The story has buried its dead, and those who fell in earlier rounds are old news.
        buried = person.fall in ("dead", "destroyed") and not (person.player and person in fell)
        old_news = person.fall and not person.player and person not in fell
        slight = teller.brevity > 1 and (person.wounds < 2 or person not in touched)
        minor = slight and not (person.player or person.conditions or person.fall or person.wounds > 3)
        if not (person.gone or buried or old_news or minor) and (state := _state(person)):
            states.setdefault(state, []).append(person)
    clauses: list[str] = []
    counted: set[str] = set()
    for state, who in states.items():
        subject = names(who)
        for plural in counted:
            subject = re.sub(rf"(?<! of) (?={re.escape(plural)}\b)", " more ", subject)
        counted.update(person.plural for person in who if person.plural)
        clauses.append(teller.say("{who} " + state, who, who=subject))
    if not clauses:
        return ""
    clauses[0] = teller.pick(OPENINGS) + clauses[0]
    # Two to a sentence, so that the reader can breathe.
    pairs = [clauses[start : start + 2] for start in range(0, len(clauses), 2)]
    return " ".join(
        english.capital(("; " if " and " in "".join(pair) else ", and ").join(pair)) + "." for pair in pairs
    )


def _state(person: Person) -> str:
    if person.fall:
        return FALLEN[person.fall] + ", still burning" * ("burning" in person.conditions)
    states = [HURT[person.wounds], *(CONDITIONS[name] for name in person.conditions)]
    return f"be~ {listed([state for state in states if state])}" if any(states) else ""

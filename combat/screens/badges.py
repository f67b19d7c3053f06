"""The short words on a fighter's row, and how many of them its one line holds."""

from itertools import accumulate
from typing import NamedTuple

from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.words import counted, signed

Tag = tuple[str, str]
# In letters: a badge's border and gap, and the line of a whole row.
EDGES = 4
LINE = 44


class Fitted(NamedTuple):
    shown: list[Tag]
    # Behind a count, such as +2.
    rest: list[str]


def tags(fighter: Fighter) -> list[Tag]:
    """Everything that they would otherwise have to remember, each with its tone."""
    turn = fighter.turn
    found = [(fighter.down, "bad")] if fighter.down else [("acts from next round", "")] * turn.out
    for condition in fighter.shown_conditions:
        if condition.is_built_in and condition.name != "staked":
            found.append((condition.label, "" if condition.name == "mounted" else "bad"))
        elif not condition.is_built_in:
            dice = f" {signed(condition.dice)}" if condition.dice else ""
            found.append((f"{condition.name}{dice}", "bad" if _hinders(condition) else "good"))
    if fighter.down:
        return found
    found += [(f"{trait[:3].title()} +{dots}", "good") for trait, dots in fighter.boosts.items()]
    notes = [
        (turn.dodging and f"dodging{' at half' * (turn.dodging == 'half')}", "good"),
        (turn.kept_parts and f"{counted(len(turn.kept_parts), 'dodge')} kept", "good"),
        (turn.skipped and f"skipped: {turn.skipped}", "warn"),
        (fighter.owes_action and "owes next action", "warn"),
        (fighter.celerity_paid and "Celerity next round", "good"),
    ]
    return found + [(text, tone) for text, tone in notes if isinstance(text, str) and text]


def fitted(found: list[Tag], room: int = LINE) -> Fitted:
    """The first is always shown."""
    ends = list(accumulate(len(text) + EDGES for text, _ in found))
    if not found or ends[-1] <= room:
        return Fitted(found, [])
    count = max(1, sum(end <= room - EDGES - 1 for end in ends))
    return Fitted(found[:count], [text for text, _ in found[count:]])


def _hinders(effect: ActiveCondition) -> bool:
    own = [change for change in effect.rule.modifiers if change.whose == "bearer"] if effect.rule else []
    if effect.rule and any(each.whose == "against" and each.harder > 0 for each in effect.rule.modifiers):
        return False
    forbids = effect.rule and effect.rule.forbids and not effect.rule.wards
    return effect.dice < 0 or bool(forbids) or any(change.dice < 0 or change.harder > 0 for change in own)

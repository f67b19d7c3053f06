"""What a dialog remembers of the fight so far. An undone step is forgotten."""

from collections import Counter

import msgspec

from combat.engine.model.commands import Act, Drink
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.models import Line, Step

REMEMBERED = 4
LOOKED_AT = 40


class _Targeted(msgspec.Struct):
    target: str | None = None


def last_target(encounter_id: int) -> str:
    """Whoever was last attacked, acted on or harmed."""
    lines = Line.objects.filter(
        encounter=encounter_id, undone=False, kind__in=["attack", "act", "use", "outcome"]
    )
    entries = lines.order_by("-step", "-id").values_list("entry", flat=True)[:LOOKED_AT]
    targets = (msgspec.json.decode(entry, type=_Targeted).target for entry in entries)
    return next(filter(None, targets), "")


def drunk_by_players(encounter_id: int, fight: Fight) -> Counter[str]:
    """By victim, the points that players' characters have set out to drink."""
    steps = Step.objects.filter(encounter=encounter_id, undone=False, command__startswith='{"do":"drink",')
    drunk: Counter[str] = Counter()
    for command in steps.values_list("command", flat=True):
        drink = msgspec.json.decode(command, type=Drink)
        if (drinker := fight.fighters.get(drink.by)) and drinker.player:
            drunk[drink.target] += drink.points
    return drunk


def other_actions(encounter_id: int, fight: Fight, fighter: Fighter) -> list[Act]:
    """What they, or a copy of the same template, did through Other…, the latest first."""
    alike = {fighter.id} | {
        each.id for each in fight.present if fighter.group and each.group == fighter.group
    }
    steps = Step.objects.filter(encounter=encounter_id, undone=False, command__startswith='{"do":"act",')
    found: dict[tuple[str, ...], Act] = {}
    for command in steps.order_by("-number").values_list("command", flat=True)[:LOOKED_AT]:
        act = msgspec.json.decode(command, type=Act)
        if act.by in alike:
            found.setdefault((act.description, *act.traits), act)
    return list(found.values())[:REMEMBERED]

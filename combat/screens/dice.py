"""A roll's dice, each marked with what it counts for."""

from functools import cache

from django.utils.safestring import SafeString

from combat.engine.model.dice import Roll
from combat.screens.fragments import as_html, fragment, joined


def shown(roll: Roll) -> SafeString:
    dice = (_die(face, _mark(roll, place)) for place, face in enumerate(roll.faces))
    return fragment(
        "dice", dice=joined(dice), faces=as_html(", ".join(map(str, roll.faces))), botch=roll.botch
    )


@cache
def _die(face: int, mark: str) -> SafeString:
    return fragment("die", face=face, mark=mark)


def _mark(roll: Roll, place: int) -> str:
    face, pool = roll.faces[place], roll.pool
    if roll.doubled and face == 10:
        return "hit twice"
    if pool.flat or face >= pool.difficulty:
        return "hit"
    # A 1 on a reroll cancels nothing.
    return "one" if face == 1 and pool.ones_cancel and place < pool.size else ""

"""The Storyteller's dialog about a squad: its order, and its losses."""

from typing import Any

from combat.engine.errors import Refused
from combat.engine.model.commands import SquadOrder
from combat.engine.model.fighter import Fighter
from combat.engine.storyteller import battles
from combat.engine.turns import squads
from combat.engine.turns.squads import Squad
from combat.screens import buttons, targets
from combat.views.dialogs.asked import Asked


def orders(asked: Asked) -> dict[str, Any]:
    fight = asked.fight
    squad = next((each for each in squads.squads(fight) if each.id == asked.who), None)
    if squad is None:
        raise Refused("That squad is not in the fight.")
    by = squad.members[0].id
    enemies = [each for each in fight.present if each.side != squad.side and not (each.down or each.hidden)]
    attacks = [
        buttons.button(
            f"Attack {_called(row)}",
            SquadOrder(by=by, to="attack", target=row.members[0].id if isinstance(row, Squad) else row.id),
            targets.KEYS[place : place + 1],
        )
        for place, row in enumerate(squads.folded(fight, enemies))
    ]
    others = [
        buttons.button("Guard", SquadOrder(by=by, to="guard"), "g"),
        buttons.button("Flee", SquadOrder(by=by, to="flee"), "f"),
        buttons.button("Fight as they see fit", SquadOrder(by=by, to="fight"), "n"),
    ]
    if squad.hidden:
        others.append(buttons.button("Come out of hiding now", SquadOrder(by=by, to="appear"), "c"))
    return {
        "squad": squad,
        "by": by,
        "duty": battles.duty_of(fight, squad),
        "attacks": attacks,
        "others": others,
    }


def _called(row: Fighter | Squad) -> str:
    return f"the {row.name}" if isinstance(row, Squad) else row.name

"""Opening a prompt for dice."""

from typing import Any

from combat.engine.fighter import Fighter
from combat.engine.play import Play
from combat.engine.state import Blow, Fight, PromptKind


def reviewed(fight: Fight, in_action: bool) -> bool:
    """Whether the Storyteller asked to look at NPC dice before they count."""
    blow = fight.action if in_action and isinstance(fight.action, Blow) else None
    return fight.private or bool(blow and blow.private)


def ask_dice(
    play: Play, kind: PromptKind, fighter: Fighter, *, private: bool = False, **details: Any
) -> None:
    """A pool would show a held wound, so a masked player's dice go behind the screen too."""
    in_action = details.get("in_action", False)
    secret = fighter.mask is not None if fighter.player else reviewed(play.fight, in_action)
    play.ask(kind, fighter, private=private or secret, **details)

"""Opening a prompt for an action's dice, and who may see them."""

from typing import Any

from combat.engine.model.action import Action
from combat.engine.model.fight import Fight, PromptKind
from combat.engine.model.fighter import Fighter
from combat.engine.model.play import Play


def reviewed(fight: Fight, action: Action | None) -> bool:
    """Whether the Storyteller asked to look at NPC dice before they count."""
    return fight.private or bool(action and action.private)


def ask(play: Play, action: Action, kind: PromptKind, who: Fighter, **details: Any) -> None:
    play.ask(kind, who, action=action.id, in_action=action.in_turn, **details)


def ask_dice(
    play: Play,
    action: Action,
    kind: PromptKind,
    who: Fighter,
    *,
    private: bool = False,
    held: bool = False,
    **details: Any,
) -> None:
    """No player sees `private` dice. `held` ones are told with the synopsis, and a player rolls their own."""
    if not who.player:
        private = private or reviewed(play.fight, action)
    hidden = private or (held and not who.player)
    ask(play, action, kind, who, private=hidden, held=held and not private, **details)


def ask_unseen(play: Play, action: Action, kind: PromptKind, who: Fighter, **details: Any) -> None:
    """For a roll that a held action needs only if it has worked. Asking a player for it would tell that."""
    if action.held and who.player:
        ask(play, action, kind, who, private=True, held=True, **details)
    else:
        ask_dice(play, action, kind, who, held=action.held, **details)

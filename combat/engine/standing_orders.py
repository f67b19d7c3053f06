"""What a player has said to do in their place: roll, dodge, and take a turn that they leave untaken.

Orders are no part of a fight's state, so undo leaves them alone. Each move that they make is stored as
an ordinary command.
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, TypeAlias

from msgspec.structs import replace

from combat.engine import tactics
from combat.engine.basics import Value
from combat.engine.model.commands import Answer, Command, Defer, Pass, RollInitiative
from combat.engine.model.fight import Fight, Prompt
from combat.engine.model.fighter import Fighter
from combat.engine.rules import pools

Dodge = Literal["ask", "never", "free", "half", "this_round", "always"]
Silent = Literal["wait", "guard", "attack", "pass"]


class StandingOrders(Value, frozen=True):
    roll: bool = False
    dodge: Dodge = "ask"
    silent: Silent = "wait"


# By the id of each player's own fighter.
Orders: TypeAlias = Mapping[str, StandingOrders]
NO_ORDERS: Orders = MappingProxyType({})


def answer(fight: Fight, prompt: Prompt, orders: Orders) -> Answer | None:
    """The answer that its player has given in advance, if they have."""
    fighter = fight.fighters[prompt.who]
    given = orders.get(fighter.owner or fighter.id)
    if given is None or prompt.private or not fighter.player:
        return None
    if prompt.kind == "defend":
        return None if given.dodge == "ask" else _dodge(fight, prompt, given.dodge)
    if prompt.kind == "initiative" and may_buy_celerity_first(fight, fighter):
        return None
    return _roll(fighter, prompt) if given.roll and prompt.pool else None


def comes_due(fight: Fight, command: Command, orders: Orders) -> set[str]:
    """The open prompts that this command hands to standing orders: initiative goes with the Storyteller's."""
    if not orders or not isinstance(command, RollInitiative):
        return set()
    return {each.id for each in fight.prompts if each.kind == "initiative" and answer(fight, each, orders)}


def may_buy_celerity_first(fight: Fight, fighter: Fighter) -> bool:
    """Buying or trading it must come before the roll, so the roll is left to them."""
    return fight.sheet.celerity == "before_initiative" and bool(fighter.dots("celerity"))


def for_the_silent(known: Fight, who: str, orders: StandingOrders) -> list[Command]:
    """What to try for a player who has not come, the best first. `known` is the fight as they know it."""
    if orders.silent == "wait":
        return []
    fighter = known.fighters[who]
    if prompt := next((prompt for prompt in known.prompts if prompt.who == who), None):
        if prompt.kind == "defend":
            return [_dodge(known, prompt, "this_round" if orders.dodge == "ask" else orders.dodge)]
        return [_roll(fighter, prompt) if prompt.pool else Answer(prompt=prompt.id, text="Holds back.")]
    chooser = tactics.Chooser(known, fighter)
    usual, target = chooser.usual_attack if orders.silent == "attack" else None, chooser.target
    # Nobody turns on a bystander or an ally in a player's name, unless that player began it.
    is_foe = (
        target
        and target.side != fighter.side
        and (target.side != "others" or target.id == fighter.last_target)
    )
    attack: list[Command] = [replace(usual, split=None)] if usual and is_foe else []
    if orders.silent == "attack" and chooser.must_reload and chooser.favorite:
        attack = [chooser.command]
    guard: list[Command] = [] if orders.silent == "pass" else [Defer(by=who, to="dodge")]
    return [*attack, *guard, Pass(by=who)]


def _roll(fighter: Fighter, prompt: Prompt) -> Answer:
    return Answer(prompt=prompt.id, specialty=bool(pools.specialty_for(fighter, prompt)))


def _dodge(fight: Fight, prompt: Prompt, policy: tactics.Dodging) -> Answer:
    return Answer(
        prompt=prompt.id, choice=tactics.defense(fight, fight.action, policy) if fight.action else "none"
    )

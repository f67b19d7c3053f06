"""Taking a slot: whose it is, splitting it, and giving it up (B12, G5, F5)."""

from combat.engine.actions import conditions
from combat.engine.errors import Refused, Stale
from combat.engine.model.action import Action
from combat.engine.model.commands import ActionCommand, Defer, Pass, PickUp, RolledCommand
from combat.engine.model.dice import Pool
from combat.engine.model.fight import Fight, Slot
from combat.engine.model.fighter import ActiveCondition, Fighter, Turn
from combat.engine.model.play import Play
from combat.engine.rules import guns, pools, restrictions, sharing
from combat.engine.turns import declarations, order


def begin(play: Play, command: ActionCommand) -> tuple[Fighter, Slot]:
    """Make the command's slot the current one, divided as it declares. A horse acts in its rider's."""
    fight = play.fight
    actor = fight.fighter(command.by)
    fighter = (None if fight.current and fight.current.who == actor.id else fight.rider_of(actor)) or actor
    if command.slot and (fight.current is None or command.slot != fight.current.key(fight.round)):
        raise Stale("That turn is already over.")
    if fight.action:
        raise Refused("Another action is under way. Finish or cancel it first.")
    play.forbid(_why_not_now(fight, fighter, command))
    play.forbid(_why_not_this(fight, actor, command))
    if actor is not fighter:
        play.forbid(why_not_by_horse(fighter))
    play.forbid(_why_not_as_declared(fight, fighter, command))
    if fight.current and fight.current.who != fighter.id and order.seems_current(fight, fighter):
        passed = fight.fighters[fight.current.who].name
        play.note("ahead", f"{fighter.name} cannot see that {passed} is up, and goes first.")
    slot = next((slot for slot in fight.queue if slot.who == fighter.id), Slot(fighter.id))
    order.remove_slot(fight, slot)
    fight.queue.insert(0, slot)
    slot.overruled = bool(fighter.known_down)
    fight.readied.pop(fighter.id, None)
    fight.lapsed.pop(fighter.id, None)
    fighter.fell, fighter.turn.declared = False, fight.sheet.declaration != "on_turn"
    if fighter.turn.bought:
        fighter.turn.last_pass = max(fighter.turn.last_pass, slot.celerity)
    if command.split:
        _split(play, fighter, slot, command.split)
    if command.actions and command.actions != slot.parts:
        _divide(play, slot, command.actions)
    if isinstance(command, Pass | PickUp) or (isinstance(command, Defer) and command.to == "dodge"):
        # Whoever hides by keeping still does just that by passing.
        still = [each.name for each in actor.conditions if each.definition.hides]
        conditions.end_those_that_end_on(
            play, actor, "action", unless=() if isinstance(command, PickUp) else still
        )
    return actor, slot


def take_effort(play: Play, command: RolledCommand, slot: Slot, action: Action) -> None:
    """Give the action what its command and its slot do to the user's roll."""
    action.split, action.penalty = slot.halved, slot.penalty
    action.bonus, action.difficulty = command.bonus, command.difficulty
    action.willpower, action.specialty = command.willpower, command.specialty


def take_share(play: Play, command: RolledCommand, action: Action, pool: Pool) -> None:
    """Where several actions share a pool, give the current part its dice out of this, its whole pool."""
    slot = play.fight.queue[0]
    fighter = play.fight.fighters[slot.who]
    if not slot.shared:
        if command.dice and play.fight.sheet.split != "share":
            play.forbid("Under these rules an action rolls its whole pool: no dice are shared out.")
        elif command.dice:
            play.forbid(sharing.why_not(fighter.name, Turn(), pool.whole, command.dice))
        action.share = command.dice
        return
    dice = command.dice or sharing.even_share(fighter.turn, pool.whole, slot.parts - slot.parts_done)
    play.forbid(sharing.why_not(fighter.name, fighter.turn, pool.whole, dice))
    action.share = dice or 1
    sharing.use(fighter.turn, pool.whole, action.share)


def check_specialty(play: Play, command: RolledCommand, *traits: str) -> None:
    """Judged when declared: a roll that could never be answered would hold up the fight."""
    if command.specialty and not has_specialty(play.fight, command.by, "actions", *traits):
        play.forbid("No specialty applies to this roll.")


def has_specialty(fight: Fight, who: str, roll: str, *traits: str) -> bool:
    return roll in fight.sheet.specialty_rolls and any(
        name in fight.fighters[who].specialties for name in traits
    )


def spend_willpower(play: Play, fighter: Fighter, pool: Pool | None) -> None:
    if pool and pool.no_willpower:
        play.forbid("Willpower cannot be spent on this roll.")
    if fighter.turn.willpower_spent:
        play.forbid(f"{fighter.name} has already spent Willpower this round.")
    if not fighter.willpower:
        play.forbid(f"{fighter.name} has no Willpower left.")
    fighter.willpower = max(0, fighter.willpower - 1)
    fighter.turn.willpower_spent = True


def pass_slot(play: Play, command: Pass, said: str = "passes") -> None:
    fighter, slot = begin(play, command)
    order.remove_slot(play.fight, slot)
    unseen = fighter.passes_as_mortal and slot.celerity > 0
    play.tell(
        "pass", lambda name: f"{name(fighter)} {said}.", fighter, secret=unseen, words=command.description
    )


def defer(play: Play, command: Defer) -> None:
    fighter, slot = begin(play, command)
    if command.to == "end":
        if slot.waited:
            play.forbid(f"{fighter.name} has already waited this round.")
        if slot.celerity or slot.parts > 1:
            play.forbid("Only a whole normal action can wait.")
        order.remove_slot(play.fight, slot)
        slot.waited = True
        play.fight.queue.append(slot)
        order.sort_queue(play.fight, keep_current=False)
        play.tell("wait", lambda name: f"{name(fighter)} waits.", fighter)
        return
    _check_dodge_costs(play)
    order.remove_slot(play.fight, slot)
    if slot.parts > 1:
        left = range(slot.parts_done, slot.parts)
        fighter.turn.kept_parts = [slot.penalty_of(part) for part in left]
    else:
        fighter.turn.dodging = "half" if slot.halved else "whole"
        fighter.turn.dodges = 0
    unseen = fighter.passes_as_mortal and slot.celerity > 0
    play.tell("guard", lambda name: f"{name(fighter)} stands ready to dodge.", fighter, secret=unseen)


def _why_not_now(fight: Fight, fighter: Fighter, command: ActionCommand) -> str | None:
    current = fight.current
    if waiting := declarations.declarer(fight):
        name = waiting.public_name if fighter.player else waiting.name
        return f"Everyone declares first, and {name} has yet to."
    if current and current.who == fighter.id and (current.overruled or isinstance(command, Pass)):
        return None
    if fight.informal:
        return "Informal combat has no turns."
    if fighter.known_down:
        return f"{fighter.name} is {fighter.known_down} and cannot act."
    if fight.phase == "initiative":
        return "Initiative is not rolled yet."
    if current is None:
        return "Nobody has an action left this round."
    return None if order.seems_current(fight, fighter) else f"It is not {fighter.name}'s turn."


def _why_not_this(fight: Fight, fighter: Fighter, command: ActionCommand) -> str | None:
    """What a condition forbids. An action is judged by its definition, and anyone may pass or wait."""
    if isinstance(command, Pass | Defer) and (ordered := _unless_impossible(fight, fighter)):
        return f"{fighter.name} is {ordered.name} and must {ordered.order}."
    if isinstance(command, Defer):
        return restrictions.why_not(fighter, "dodging") if command.to == "dodge" else None
    return restrictions.why_not(fighter, "deeds") if isinstance(command, PickUp) else None


def why_not_by_horse(rider: Fighter) -> str | None:
    """The horse's attack is its rider's action (K13)."""
    if ordered := restrictions.order_to(rider):
        return f"{rider.name} is {ordered.name}, and the horse cannot act in their place."
    return restrictions.why_not(rider, "attacks")


def _why_not_as_declared(fight: Fight, fighter: Fighter, command: ActionCommand) -> str | None:
    """K12. Anyone may still pass, and an order comes before what was declared."""
    declared = fight.readied.get(fighter.id) if fighter.turn.declared else None
    if declared is None or isinstance(command, Pass) or restrictions.order_to(fighter):
        return None
    same = type(declared) is type(command) and all(
        getattr(declared, name, None) == getattr(command, name, None) for name in ("what", "target")
    )
    return None if same else f"{fighter.name} has declared something else."


def _unless_impossible(fight: Fight, fighter: Fighter) -> ActiveCondition | None:
    """The order that they must obey (D2). Whoever cannot may pass."""
    if not fighter.conditions or (ordered := restrictions.order_to(fighter)) is None or fighter.down:
        return None
    if ordered.order == "flee":
        can = ordered.definition.urges in fight.catalog.actions and not restrictions.is_running(fighter)
        return (
            ordered
            if can
            and not restrictions.forbidder(fighter, "deeds", ordered.definition.urges)
            and not fighter.has("netted")
            else None
        )
    victim, weapon = fight.fighters.get(ordered.victim), fight.weapons(fighter)[0]
    if (
        victim is None
        or victim.gone
        or victim.hidden
        or victim.known_down
        or restrictions.forbidder(fighter, "attacks")
    ):
        return None
    slot = next((slot for slot in fight.queue if slot.who == fighter.id), Slot(fighter.id))
    attack = Action(by=fighter.id, target=victim.id, weapon=weapon, split=slot.halved, penalty=slot.penalty)
    is_barred = guns.why_not(fight, fighter, weapon) or restrictions.why_not_target(fighter, victim)
    return ordered if pools.to_hit(fight, attack).size and not is_barred else None


def _split(play: Play, fighter: Fighter, slot: Slot, other_half: str) -> None:
    if not play.fight.sheet.splits:
        play.forbid(f"{play.fight.rules_name} has no split actions: declare several actions instead.")
    if slot.celerity:
        play.forbid("A Celerity action cannot be split.")
    if slot.halved:
        play.forbid("An action splits only once.")
    slot.halved = True
    if other_half == "dodge":
        _check_dodge_costs(play)
        fighter.turn.dodging = fighter.turn.dodging or "half"
    elif not fighter.has("mounted"):
        play.forbid(f"{fighter.name} is not mounted.")


def _divide(play: Play, slot: Slot, actions: int) -> None:
    if play.fight.sheet.splits:
        play.forbid(f"{play.fight.rules_name} has no several actions in a slot: split the action instead.")
    if slot.celerity:
        play.forbid("A Celerity action cannot be split.")
    if slot.parts_done:
        play.forbid(f"{slot.parts} actions were declared for this slot.")
    slot.parts, slot.harder = max(actions, slot.parts_done + 1), play.fight.sheet.split == "harder"
    if play.fight.sheet.split == "share" and not slot.shared:
        turn = play.fight.fighters[slot.who].turn
        slot.shared, turn.shared_dice, turn.smallest_pool = True, 0, None


def _check_dodge_costs(play: Play) -> None:
    if play.fight.sheet.dodge_cost == "free":
        play.forbid("Dodging is free under these rules, so there is nothing to keep for it.")

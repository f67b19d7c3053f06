"""`apply(fight, command)` gives the next state and what happened. It never changes what it is given."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from combat.engine.actions import (
    blood,
    conditions,
    declaring,
    fates,
    gear,
    offers,
    prompts,
    readying,
    slots,
    summoning,
)
from combat.engine.catalog.schema import Catalog
from combat.engine.errors import Refused
from combat.engine.model import codec
from combat.engine.model import commands as c
from combat.engine.model.fight import SCHEMA, Fight
from combat.engine.model.fighter import Fighter
from combat.engine.model.items import Item
from combat.engine.model.log import Entry
from combat.engine.model.play import REAL, Environment, Play
from combat.engine.model.presets import make_sheet
from combat.engine.model.rule_sheet import RuleSheet
from combat.engine.model.setup import Setup
from combat.engine.storyteller import battles, campaign_edits, hazards, informal, overrides, rounds
from combat.engine.turns import initiative, order, roster
from combat.engine.visibility import disguise, held

HANDLERS: dict[type, Callable[[Play, Any], None]] = {
    **dict.fromkeys((c.Attack, c.Use, c.Act, c.Escape, c.Ride, c.Extinguish, c.Drink), declaring.declare),
    c.CallRoll: declaring.call_roll,
    c.Dismiss: offers.dismiss,
    c.Spend: blood.spend,
    c.PickUp: gear.pick_up,
    c.Draw: gear.draw,
    c.Drop: gear.drop,
    c.Pass: slots.pass_slot,
    c.Defer: slots.defer,
    c.Ready: readying.ready,
    c.Trade: initiative.trade,
    c.RollInitiative: initiative.roll_initiative,
    c.Answer: prompts.answer,
    c.Adjust: prompts.adjust,
    c.Cancel: prompts.cancel,
    c.Wound: hazards.wound,
    c.Hazard: hazards.hazard,
    c.Ask: informal.ask,
    c.Consequence: informal.consequence,
    c.Note: informal.note,
    c.Set: informal.set_switches,
    c.Edit: overrides.edit,
    c.Reorder: overrides.reorder,
    c.Grant: overrides.grant,
    c.Join: roster.join,
    c.Leave: roster.leave,
    c.TakeEdits: campaign_edits.take,
    c.StopRound: rounds.stop_round,
    c.Publish: rounds.publish,
    c.SquadOrder: battles.give_order,
    c.Losses: battles.take_losses,
    c.PlayOn: battles.note_recap,
}


class Applied(NamedTuple):
    fight: Fight
    entries: list[Entry]
    # The command with the faces that were rolled for it: applied again, it gives the same fight.
    command: c.Command


def start(
    rules: str,
    fighters: Iterable[Fighter],
    items: Iterable[Item],
    *,
    informal: bool = False,
    env: Environment = REAL,
    house_rules: Mapping[str, object] | RuleSheet | None = None,
    catalog: Catalog | None = None,
) -> Fight:
    """`house_rules` is the lines that differ from the preset, or a whole sheet."""
    sheet = house_rules if isinstance(house_rules, RuleSheet) else make_sheet(rules, None, house_rules)
    fight = Fight(SCHEMA, Setup(rules, sheet, {}, catalog or Catalog()), informal=informal)
    roster.stock(fight, items)
    for fighter in fighters:
        roster.admit(fight, codec.copy(fighter))
    rounds.open_round(fight)
    _settle(Play(fight, env=env))
    return fight


def apply(fight: Fight, command: c.Command, env: Environment = REAL) -> Applied:
    copied = codec.copy_command(command)
    applied = step(codec.copy_fight(fight), copied, env)
    # The step may have used parts of its copy up, so what is recorded is what was sent.
    return applied._replace(command=command) if applied.command is copied else applied


def step(fight: Fight, command: c.Command, env: Environment = REAL) -> Applied:
    """`apply` with no copy: it changes what it is given, and a refusal may leave the fight spoiled."""
    was_over = fight.phase == "over"
    if was_over and not offers.is_owed(fight, command):
        raise Refused("The fight is over.")
    play = Play(fight, command, env)
    if env.logs:
        play.typed = disguise.mask_command(fight, command)
    fight.interrupted = is_aside(fight, command)
    HANDLERS[type(command)](play, command)
    if was_over or play.fight.phase != "over":
        _settle(play)
    return Applied(fight, play.entries, play.command)


def is_aside(fight: Fight, command: c.Command) -> bool:
    """Whether the command comes in the middle of an action and is no part of it."""
    action = fight.action
    if action is None:
        return False
    if isinstance(command, c.AtPrompt):
        return not prompts.find(fight, command).in_action
    return not (isinstance(command, c.Spend) and command.by in (action.by, action.target))


def _settle(play: Play) -> None:
    """What follows by itself from any change."""
    fight = play.fight
    prompts.settle(play)
    for who in fight.last_seen:
        held.note_fall(fight, fight.fighters[who])
    # This runs after every step of a forecast, and few fighters have anything to settle.
    involved = [each for each in fight.fighters.values() if not _is_settled(each)]
    changed = bool(involved or fight.last_seen) and _settle_fighters(play, involved)
    if fight.offers:
        offers.settle(fight)
    if fight.waiting or fight.fates or any(prompt.kind == "fate" for prompt in fight.prompts):
        fates.settle(play)
    initiative.settle(play)
    if fight.readied:
        readying.settle(play)
    prompts.settle(play, only_new=not changed)


def _is_settled(fighter: Fighter) -> bool:
    if fighter.stuck or fighter.horse or fighter.owner or fighter.vanished or fighter.seen_by:
        return False
    for each in fighter.conditions:
        if (each.rule and each.lasts != "always") or each.by or each.definition.binds:
            return False
    may_be_down = fighter.conditions or len(fighter.track) > len(fighter.health_track or fighter.usual_track)
    return fighter.turn.out or not (fighter.gone or (may_be_down and fighter.down))


def _settle_fighters(play: Play, involved: list[Fighter]) -> bool:
    """Returns whether that has changed anyone."""
    fight = play.fight
    changed = summoning.settle(play, involved)
    changed = conditions.settle(play) or changed
    for fighter in involved:
        if not fighter.turn.out and (fighter.gone or fighter.known_down):
            order.take_out(fight, fighter)
            changed = True
        if fighter.stuck:
            gear.settle(fight, fighter)
    return changed

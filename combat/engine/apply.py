"""`apply(fight, command)` gives the next state and what happened. It never changes what it is given."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from combat.engine import (
    attack,
    battles,
    blood,
    cast,
    codec,
    crowd,
    disguise,
    feats,
    gear,
    harm,
    informal,
    initiative,
    order,
    overrides,
    prompts,
    readying,
    refitting,
    rounds,
    slots,
    throwing,
)
from combat.engine import commands as c
from combat.engine.catalog import lasting, offers, summoning, using
from combat.engine.catalog.parts import Catalog
from combat.engine.errors import Refused
from combat.engine.fighter import Fighter
from combat.engine.items import Item
from combat.engine.log import Entry
from combat.engine.options import Options
from combat.engine.play import Play, Table
from combat.engine.rule_sheet import RuleSheet
from combat.engine.rules import make_sheet
from combat.engine.state import RULINGS, SCHEMA, Blow, Fight

REAL_TABLE = Table()

HANDLERS: dict[type, Callable[[Play, Any], None]] = {
    c.Attack: attack.declare,
    c.Act: feats.act,
    c.Use: using.use,
    c.Dismiss: offers.dismiss,
    c.Escape: feats.escape,
    c.Ride: feats.ride,
    c.Extinguish: feats.extinguish,
    c.CallRoll: feats.call_roll,
    c.Drink: blood.drink,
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
    c.Wound: harm.wound,
    c.Hazard: harm.hazard,
    c.Ask: informal.ask,
    c.Consequence: informal.consequence,
    c.Note: informal.note,
    c.Set: informal.set_switches,
    c.Edit: overrides.edit,
    c.Reorder: overrides.reorder,
    c.Grant: overrides.grant,
    c.Join: cast.join,
    c.Leave: cast.leave,
    c.Refit: refitting.refit,
    c.StopRound: rounds.stop_round,
    c.Publish: rounds.publish,
    c.SquadOrder: battles.give_order,
    c.Losses: battles.take_losses,
    c.PlayOn: crowd.note_recap,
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
    options: Options | None = None,
    *,
    informal: bool = False,
    table: Table = REAL_TABLE,
    house_rules: Mapping[str, object] | RuleSheet | None = None,
    catalog: Catalog | None = None,
) -> Fight:
    """`house_rules` is the lines that differ from the preset, or a whole sheet."""
    sheet = house_rules if isinstance(house_rules, RuleSheet) else make_sheet(rules, options, house_rules)
    fight = Fight(SCHEMA, rules, options or Options(), informal=informal, sheet=sheet, rulings=RULINGS)
    fight.catalog = catalog or Catalog()
    cast.stock(fight, items)
    for fighter in fighters:
        cast.admit(fight, codec.copy(fighter))
    play = Play(fight, c.Set(), table)
    rounds.open_round(play)
    _settle(play)
    return fight


def apply(fight: Fight, command: c.Command, table: Table = REAL_TABLE) -> Applied:
    if fight.phase == "over":
        raise Refused("The fight is over.")
    play = Play(fight if table.rehearsal else _copy(fight), command, table)
    if not table.rehearsal:
        command = codec.copy_command(command)
        play.typed = disguise.mask_command(fight, command)
    play.fight.interrupted = is_aside(fight, command)
    HANDLERS[type(command)](play, command)
    if play.fight.phase != "over":
        _settle(play)
    return Applied(play.fight, play.entries, play.command)


def _copy(fight: Fight) -> Fight:
    # A catalog, a rule sheet and an item are only ever replaced whole, so the copy can share them.
    copied = codec.copy(replace(fight, catalog=Catalog(), items={}))
    copied.catalog, copied.sheet, copied.items = fight.catalog, fight.sheet, dict(fight.items)
    return copied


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
    if play.table.rehearsal and _has_changed_nobody(play):
        return
    summoning.settle(play)
    lasting.settle(play)
    if fight.offers:
        offers.settle(fight)
    for fighter in fight.fighters.values():
        if fighter.mask and fighter.down and not fighter.seeming.down:
            fighter.turn.felled = True
        if not fighter.turn.out and (fighter.gone or fighter.seeming.down):
            order.take_out(fight, fighter)
        if fighter.stuck:
            throwing.settle(fight, fighter)
    initiative.settle(play)
    readying.settle(play)
    prompts.settle(play)


def _has_changed_nobody(play: Play) -> bool:
    """A plain attack that has yet to land, so that a rehearsal need not look everyone over."""
    fight, command = play.fight, play.command
    if not isinstance(fight.action, Blow) or fight.action.row or fight.readied:
        return False
    if isinstance(command, c.Attack):
        # Attacking ends some conditions, and others hang on those.
        return not any(fighter.effects for fighter in fight.fighters.values())
    return isinstance(command, c.Answer) and not fight.interrupted

"""One-tap commands. Each button carries the whole of its command."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from combat.engine.actions import blood
from combat.engine.basics import title
from combat.engine.model import codec, health
from combat.engine.model import commands as c
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.rules import guns, pools
from combat.engine.turns import celerity
from combat.engine.words import counted, listed
from combat.services import players

# As the buttons call them.
ACTION_NAMES: dict[type, str] = {
    c.Attack: "Attack",
    c.Act: "Another action",
    c.Escape: "Escape the net",
    c.Ride: "Ride",
    c.Extinguish: "Put out the flames",
    c.Drink: "Drink",
    c.Pass: "Pass",
}


class Button(NamedTuple):
    label: str
    command: str
    key: str = ""
    # Why the rules forbid it just now.
    why_not: str = ""


class Gear(NamedTuple):
    name: str
    in_hand: bool
    number: int
    # One with no command is disabled.
    buttons: list[Button]


def button(label: str, command: c.Command, key: str = "", why_not: str | None = None) -> Button:
    return Button(label, codec.dump(command), key, why_not or "")


def in_words(fight: Fight, command: c.AnyAction) -> str:
    named = getattr(command, "targets", None) or [getattr(command, "target", None)]
    targets = [fight.fighters[who].name for who in named if who in fight.fighters]
    return f"{_name(command)}: {listed(targets)}" if targets else _name(command)


def _name(command: c.AnyAction) -> str:
    if isinstance(command, c.Defer):
        return "Guard" if command.to == "dodge" else "Wait"
    if isinstance(command, c.Attack) and command.fire != "single":
        return guns.WAYS[command.fire].name
    if isinstance(command, c.Use):
        return command.what if command.order == "freeze" else f"{command.what} ({command.order})"
    if isinstance(command, c.PickUp):
        return f"Pick up {command.item}"
    if isinstance(command, c.Act) and command.description:
        return command.description
    return ACTION_NAMES[type(command)]


def spends(fight: Fight, fighter: Fighter) -> list[Button]:
    if not fighter.blood_pool:
        return []
    labels: dict[Any, str] = {}
    if fighter.dots("celerity"):
        labels["celerity"] = "Celerity +1 action" if fight.sheet.celerity == "per_action" else "Celerity"
    if fighter.dots("potence") and fight.sheet.potence == "dice":
        labels["potence"] = "Potence"
    if health.healable(fighter.track):
        labels["heal"] = "Heal"
    labels |= {trait: f"{title(trait)[:3]} +1" for trait in blood.PHYSICAL} | {"other": "Other"}
    found = []
    for use, label in labels.items():
        spend, why_not = c.Spend(by=fighter.id, on=use), blood.why_not_spend(fight, fighter, use)
        found.append(button(label, spend, why_not=why_not))
        if use == "heal" and fight.sheet.healing == "roll" and players.can_rest(fight, fighter):
            found.append(button("Rest and heal: no roll", replace(spend, rests=True), why_not=why_not))
    return found


def before_initiative(fight: Fight, fighter: Fighter) -> list[Button]:
    """Paying for Celerity, and trading it for dice, while that still counts for this round."""
    trade_dice, traded, found = fight.sheet.celerity_trade_dice, fighter.turn.traded, []
    if celerity.starts_now(fight, fighter) and not blood.why_not_spend(fight, fighter, "celerity"):
        found.append(button("Celerity: 1 blood", c.Spend(by=fighter.id, on="celerity")))
    if trade_dice and traded < fighter.celerity_actions:
        gain = trade_dice if pools.initiative(fight, fighter).flat else counted(trade_dice, "die", "dice")
        found.append(button(f"Trade an action: +{gain}", c.Trade(by=fighter.id, actions=traded + 1)))
    if traded:
        found.append(button("Take one back", c.Trade(by=fighter.id, actions=traded - 1)))
    return found


def gear(fight: Fight, fighter: Fighter) -> list[Gear]:
    """Every item keeps its row and every button its place, so that a second tap finds nothing to reverse."""
    who, rows = fighter.id, []
    for name in sorted({*fighter.carried, fighter.weapon or "", fighter.shield or ""} - {""}):
        item, in_hand = fight.items[name], name in (fighter.weapon, fighter.shield)
        if item.natural and not in_hand:
            continue
        drawable = not in_hand and (item.fits("weapon") or item.fits("shield"))
        commands = {
            "Draw": c.Draw(by=who, item=name) if drawable else None,
            "Put away": c.Draw(by=who) if name == fighter.weapon else None,
            "Drop": None if item.natural else c.Drop(by=who, item=name),
        }
        found = [Button(label, codec.dump(each) if each else "") for label, each in commands.items()]
        rows.append(Gear(name, in_hand, fighter.carried.count(name) + int(in_hand), found))
    return rows


def mercy(fighter: Fighter) -> list[Button]:
    """Nobody is asked about a mortal NPC's death, so it is softened from the card."""
    if not fighter.has("dead"):
        return []
    return [button("Spare: not dead after all", c.Edit(target=fighter.id, remove=["dead"]))]


def moves(fight: Fight, fighter: Fighter) -> list[Button]:
    """Changing the order with no mouse to drag and no keys."""
    who, order = fighter.id, [other.id for other in fight.lineup if other.id in fight.order]
    if who not in order:
        return []
    place, found = order.index(who), []
    if place > 0:
        found.append(button("Move up", c.Reorder(target=who, before=order[place - 1])))
    if place + 1 < len(order):
        before = next(iter(order[place + 2 :]), None)
        found.append(button("Move down", c.Reorder(target=who, before=before)))
    return found


def called_for(fight: Fight, fighter: Fighter, slot: str) -> list[Button]:
    """The actions that the moment calls for, beside attacking."""
    who = fighter.id
    found = []
    if fighter.has("netted"):
        found.append(button("Escape the net", c.Escape(by=who, slot=slot)))
    for other in fight.present:
        if other.has("burning") and other.side == fighter.side:
            label = "Put out the flames" if other.id == who else f"Put out {other.name}"
            found.append(button(label, c.Extinguish(by=who, target=other.id, slot=slot)))
    if fighter.has("mounted") and fight.sheet.mounted_halves:
        found.append(button("Control the horse (6)", c.Ride(by=who, difficulty=6, slot=slot)))
        found.append(button("Ride at spears (8)", c.Ride(by=who, difficulty=8, slot=slot)))
    for item in dict.fromkeys(dropped.item for dropped in fight.ground if fighter.kind != "animal"):
        found.append(button(f"Pick up {item}", c.PickUp(by=who, item=item, slot=slot)))
    return found

"""One-tap commands. Each button carries the whole of its command."""

from typing import NamedTuple

from combat.engine import blood, codec, health
from combat.engine import commands as c
from combat.engine.basics import title
from combat.engine.fighter import Fighter
from combat.engine.rules import rules_of
from combat.engine.state import Fight


class Button(NamedTuple):
    label: str
    command: str
    key: str = ""
    # Why the rules forbid it just now.
    why_not: str = ""


def button(label: str, command: c.Command, key: str = "", why_not: str | None = None) -> Button:
    return Button(label, codec.dump(command), key, why_not or "")


def spends(fight: Fight, fighter: Fighter) -> list[Button]:
    if not fighter.blood_pool:
        return []
    wanted = [
        *[c.Spend(by=fighter.id, on="celerity")] * bool(fighter.dots("celerity")),
        *[c.Spend(by=fighter.id, on="heal")] * bool(health.healable(fighter.seeming.track)),
        c.Spend(by=fighter.id, on="strength"),
        c.Spend(by=fighter.id, on="dexterity"),
        c.Spend(by=fighter.id, on="stamina"),
        c.Spend(by=fighter.id, on="other"),
    ]
    return [
        button(
            f"{title(spend.on)[:3]} +1" if spend.on in blood.PHYSICAL else title(spend.on),
            spend,
            why_not=blood.why_not_spend(fight, fighter, spend.on),
        )
        for spend in wanted
    ]


def before_initiative(fight: Fight, fighter: Fighter) -> list[Button]:
    """Paying for Celerity, and trading it for dice, while that still counts for this round."""
    rules, dots = rules_of(fight), fighter.dots("celerity")
    if not fighter.turn.celerity:
        possible = dots and rules.celerity_starts_now(fight, fighter)
        affordable = possible and not blood.why_not_spend(fight, fighter, "celerity")
        return [button("Celerity: 1 blood", c.Spend(by=fighter.id, on="celerity"))] if affordable else []
    if not rules.trade_dice:
        return []
    traded = fighter.turn.traded
    more = button(
        f"Trade an action: +{rules.trade_dice} dice", c.Trade(by=fighter.id, actions=min(dots, traded + 1))
    )
    fewer = button("Take one back", c.Trade(by=fighter.id, actions=max(0, traded - 1)))
    return [more] * (traded < dots) + [fewer] * (traded > 0)


def gear(fight: Fight, fighter: Fighter) -> list[Button]:
    who = fighter.id
    carried = [fight.items[name] for name in dict.fromkeys(fighter.carried)]
    in_hands = [fight.items[name] for name in dict.fromkeys([fighter.weapon, fighter.shield]) if name]
    return [
        *(
            button(f"Draw {item.name}", c.Draw(by=who, item=item.name))
            for item in carried
            if not item.natural and (item.fits("weapon") or item.fits("shield"))
        ),
        *[button(f"Put away {fighter.weapon}", c.Draw(by=who))] * bool(fighter.weapon),
        *(
            button(f"Drop {item.name}", c.Drop(by=who, item=item.name))
            for item in in_hands
            if not item.natural
        ),
    ]


def moves(fight: Fight, fighter: Fighter) -> list[Button]:
    """Changing the order with no mouse to drag and no keys."""
    who, order = fighter.id, [other.id for other in fight.lineup if other.id in fight.order]
    if who not in order:
        return []
    place = order.index(who)
    up = button("Move up", c.Reorder(target=who, before=order[place - 1]))
    down = button("Move down", c.Reorder(target=who, before=next(iter(order[place + 2 :]), None)))
    return [up] * (place > 0) + [down] * (place + 1 < len(order))


def deeds(fight: Fight, fighter: Fighter, slot: str) -> list[Button]:
    """The actions that the moment calls for, beside attacking."""
    who = fighter.id
    found = []
    if fighter.seeming.has("netted"):
        found.append(button("Escape the net", c.Escape(by=who, slot=slot)))
    for other in fight.present:
        if other.seeming.has("burning") and other.side == fighter.side:
            label = "Put out the flames" if other.id == who else f"Put out {other.name}"
            found.append(button(label, c.Extinguish(by=who, target=other.id, slot=slot)))
    if fighter.has("mounted") and rules_of(fight).horses:
        found.append(button("Control the horse (6)", c.Ride(by=who, difficulty=6, slot=slot)))
        found.append(button("Ride at spears (8)", c.Ride(by=who, difficulty=8, slot=slot)))
    for item in dict.fromkeys(dropped.item for dropped in fight.ground):
        found.append(button(f"Pick up {item}", c.PickUp(by=who, item=item, slot=slot)))
    return found

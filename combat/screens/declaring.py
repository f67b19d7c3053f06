"""The form that takes a slot, led by what the fighter most likely does. For the laptop and the phones."""

from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from msgspec.structs import replace

from combat.engine.actions import choices, slots
from combat.engine.model import commands as c
from combat.engine.model.items import Item
from combat.engine.rules import aims, guns, restrictions
from combat.engine.tactics import as_used
from combat.engine.words import counted
from combat.screens import buttons, feeding, forecasts, position, powers, stat_block, targets
from combat.screens.fragments import as_html, fragment
from combat.screens.turns import Actor

ORDERED: dict[type, str] = {
    c.Defer: "Guard",
    c.Pass: "Hold back",
    c.Escape: "Escape the net",
    c.Extinguish: "Put out the flames",
    c.Leave: "Flee",
}


class WeaponChoice(NamedTuple):
    name: str
    damage: str
    # The aims that it allows, its ways of firing, and `ranged` and `shoots` if it is so.
    offers: list[str]
    # Where they are counted.
    rounds: str


def form(actor: Actor, *, plain: bool = False, on_phone: bool = False, **extra: Any) -> SafeString:
    """`plain` asks for the attack, whatever they would rather do.

    `on_phone` folds the Storyteller's form away. It is seldom opened, and fetches its forecast when it is.
    """
    fight, fighter, slot = actor.fight, actor.fighter, actor.slot
    ordered = None if plain or not actor.slot_key else _decided(actor)
    favorite = None if plain or ordered else actor.favorite
    barred = restrictions.why_not(fighter, "attacks")
    attack_leads = plain or not (favorite or barred or ordered)
    attacks = attack_leads and actor.can_attack
    uses = favorite is not None and actor.can_use(favorite)
    spends = [] if actor.early else buttons.spends(fight, fighter)
    horse = None if slots.why_not_by_horse(fighter) else fight.fighters.get(fighter.horse)
    free = not restrictions.why_not(fighter, "deeds")
    victim = feeding.victim(actor) if free else None
    attack = _attack(actor, leads=attacks) if attack_leads and actor.others else None
    power = favorite if uses else None
    return fragment(
        "cards/declare",
        **_whose(actor),
        turn=actor.slot_name,
        summoned=bool(fighter.owner),
        secretly=fighter.down if fighter.turn.felled else "",
        barred=barred,
        empty=guns.why_not(fight, fighter, actor.weapon) if actor.must_reload and not attack_leads else "",
        horse=(horse.id, horse.name) if horse and fighter.has("mounted") else None,
        ordered=ordered,
        attack=attack,
        favorite=_favorite(actor, power) if power else None,
        forecast=_forecast(actor, power) if (attack or power) and not on_phone else "",
        on_phone=on_phone,
        # With neither, the red button is Pass, so that Enter always moves the fight on.
        passes=not (attacks or uses or ordered),
        attack_instead=not attack_leads and (actor.storyteller or not barred),
        powers=powers.opener(actor, favorite),
        can_do=actor.storyteller or free,
        called_for=buttons.called_for(fight, fighter, actor.slot_key) if free else [],
        spends=fragment("buttons", buttons=[each for each in spends if not each.why_not]),
        victim=victim and (victim.id, victim.name),
        can_feed=bool(fighter.blood_pool and actor.others and not victim) and (actor.storyteller or free),
        can_guard=actor.can_guard,
        can_wait=not slot.celerity and not slot.waited and slot.parts == 1,
        **extra,
    )


def _decided(actor: Actor) -> buttons.Button | None:
    """What their player readied, or their squad was ordered to do."""
    if command := actor.fight.readied.get(actor.fighter.id):
        how = "declared" if actor.fighter.turn.declared else "readied"
        label = f"{buttons.in_words(actor.fight, command)}, as {how}"
        return buttons.button(label, replace(command, slot=actor.slot_key))
    order = actor.pressing if actor.duty else None
    return buttons.button(f"{ORDERED[type(order)]}, as ordered", order) if order else None


def use_fields(actor: Actor, *, several: bool = False) -> dict[str, Any]:
    """What any form for a definition of the catalog holds."""
    return {
        **_whose(actor),
        **targets.chips(actor, several=several),
        "several": several,
        "slot_fields": slot_fields(actor, split=actor.keeps_half),
        "more": _more(actor),
    }


def weapon_choices(actor: Actor, weapons: list[Item], *, hurled: bool = False) -> list[WeaponChoice]:
    """Whatever is `hurled` has a range, even a knife."""
    return [
        WeaponChoice(item.name, item.damage, _offers(actor, item) + ["ranged"] * hurled, _rounds(actor, item))
        for item in weapons
    ]


def _rounds(actor: Actor, weapon: Item) -> str:
    left = guns.rounds_left(actor.fighter, weapon) if actor.fight.sheet.ammunition else None
    return "" if left is None else f"{left} of {counted(weapon.clip or 0, 'round')}"


def _offers(actor: Actor, weapon: Item) -> list[str]:
    needs: dict[str, bool] = {
        **dict.fromkeys(aims.offered(actor.fight.sheet), True),
        **{str(fire): weapon.automatic for fire in guns.WAYS},
        "spray": weapon.automatic and len(actor.others) > 1,
        "ranged": weapon.ranged,
        "shoots": weapon.automatic or bool(_rounds(actor, weapon)),
    }
    suits = {"stake": weapon.stake, "open_armor": weapon.metal}
    return [choice for choice, so in needs.items() if so and suits.get(choice, True)]


def slot_fields(actor: Actor, *, split: bool = False) -> SafeString:
    """Dividing the slot, in whichever way the rules allow."""
    splits, shares = actor.fight.sheet.splits, actor.fight.sheet.split == "share"
    return fragment(
        "cards/slot_fields",
        can_share=shares and (actor.slot_is_whole or actor.slot.shared),
        used=actor.fighter.turn.shared_dice if actor.slot.shared else 0,
        can_split=splits and actor.slot_is_whole and actor.dodges_cost,
        can_divide=not splits and actor.slot_is_whole,
        split=split,
    )


def _whose(actor: Actor) -> dict[str, Any]:
    fighter = actor.fighter
    return {
        "storyteller": actor.storyteller,
        "early": actor.early,
        "ahead": "Declare" if actor.declares else "Ready" if actor.early else "",
        "who": as_html(fighter.id),
        "name": as_html(fighter.name),
        "hidden": fighter.hidden,
        "slot": as_html(actor.slot_key),
    }


def _attack(actor: Actor, *, leads: bool) -> dict[str, Any]:
    usual, storyteller = actor.usual_attack, actor.storyteller
    weapons = weapon_choices(
        actor, [*dict.fromkeys([actor.weapon, *stat_block.weapons(actor.fight, actor.fighter)])]
    )
    return {
        **targets.chips(actor),
        "leads": leads,
        "basics": fragment("cards/attack_basics", weapons=weapons, storyteller=True) if storyteller else "",
        "fire": _fire(actor, weapons),
        "stance": fragment(
            "cards/stance",
            ticks=position.ticks(usual, ranged=actor.weapon.ranged),
            covers=position.covers(actor.fight, actor.target) if storyteller else [],
            ranged=actor.weapon.ranged,
        ),
        "stance_in_view": position.is_in_view(actor.fight),
        "options": _attack_options(actor, weapons),
        "more": _more(actor),
    }


def _fire(actor: Actor, weapons: list[WeaponChoice]) -> SafeString:
    offered = {each for weapon in weapons for each in weapon.offers}
    if "shoots" not in offered:
        return SafeString()
    ways = [(fire, fire.title()) for fire in guns.WAYS if fire in offered]
    return fragment("cards/fire", weapons=weapons, offers=weapons[0].offers, ways=ways, fire=actor.fire)


def _more(actor: Actor) -> SafeString:
    parries = actor.fight.sheet.block_and_parry
    return fragment("cards/attack_more", storyteller=actor.storyteller, parries=parries)


def _forecast(actor: Actor, power: choices.Choice | None) -> str:
    """Of the power that leads, or else of the usual attack."""
    command = as_used(actor.usual_use, power) if power else actor.usual_attack
    return forecasts.forecast(actor.fight, command, storyteller=actor.storyteller) if command else ""


def _favorite(actor: Actor, choice: choices.Choice) -> dict[str, Any]:
    return {**use_fields(actor), "button": powers.use_button(actor, choice)}


def _attack_options(actor: Actor, weapons: list[WeaponChoice]) -> SafeString:
    sheet = actor.fight.sheet
    rides = actor.fighter.has("mounted") and sheet.mounted_halves and sheet.splits and actor.slot_is_whole
    return fragment(
        "cards/attack_options",
        weapons=weapons,
        aims=list(aims.offered(sheet).items()),
        slot_fields="" if rides else slot_fields(actor, split=actor.keeps_half),
        rides=rides,
        dodges_cost=actor.dodges_cost,
        split=actor.keeps_half,
        storyteller=actor.storyteller,
    )

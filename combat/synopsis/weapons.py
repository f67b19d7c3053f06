"""How a weapon is used, from its flags and then its name."""

import re
from typing import NamedTuple

from combat.engine import words
from combat.engine.model.items import Item
from combat.synopsis.narrator import literal


class Manner(NamedTuple):
    """Each follows the attacker's name, and has its plainest wording first. `{w}` is the weapon."""

    tries: str
    grazes: str
    wounds: str


MANNERS = {
    "blade": Manner(
        "swing~ {w} at {T}|slash~ at {T}|cut~ at {T}",
        "nick~ {T} with {w}|graze~ {T} with {w}",
        "cut~ into {T} with {w}|drive~ {w} into {T}|slash~ {w} across {T}",
    ),
    "point": Manner(
        "thrust~ {w} at {T}|lunge~ at {T}",
        "graze~ {T} with {w}|nick~ {T} with {w}",
        "stab~ {T} with {w}|drive~ {w} into {T}|ram~ {w} into {T}",
    ),
    "blunt": Manner(
        "swing~ {w} at {T}|strike~ at {T}", "clip~ {T} with {w}", "slam~ {w} into {T}|smash~ {w} into {T}"
    ),
    "fist": Manner(
        "throw~ a punch at {T}|swing~ at {T}",
        "clip~ {T} with a punch",
        "punch~ {T}|drive~ {A's} fist into {T}",
    ),
    "bite": Manner("snap~ at {T}", "graze~ {T} with {A's} teeth", "bite~ {T}|sink~ {A's} teeth into {T}"),
    "claw": Manner(
        "claw~ at {T}|swipe~ at {T}", "scratch~ {T} with {w}", "rake~ {w} across {T}|tear~ {w} into {T}"
    ),
    "gun": Manner("fire~ at {T}|shoot~ at {T}", "graze~ {T} with a shot", "shoot~ {T}|put~ a shot into {T}"),
    "bow": Manner(
        "loose~ {w} at {T}|shoot~ at {T}", "graze~ {T} with {w}", "hit~ {T} with {w}|put~ {w} into {T}"
    ),
    "thrown": Manner("hurl~ {w} at {T}", "hurl~ {w} and graze~ {T}", "hurl~ {w} and hit~ {T}"),
    "fire": Manner("thrust~ {w} at {T}", "singe~ {T} with {w}", "sear~ {T} with {w}|drive~ {w} into {T}"),
    "burst": Manner(
        "fire~ a burst at {T}", "graze~ {T} with a burst", "hit~ {T} with a burst|put~ a burst into {T}"
    ),
    "automatic fire": Manner("blaze~ away at {T}", "blaze~ away and graze~ {T}", "blaze~ away and hit~ {T}"),
    "spray": Manner("spray~ shots at {T}", "spray~ shots and graze~ {T}", "spray~ shots and hit~ {T}"),
    "riposte": Manner("cut~ back at {T}", "nick~ {T} with the parry", "wound~ {T} with the parry"),
    "any": Manner("attack~ {T} with {w}", "graze~ {T} with {w}", "wound~ {T} with {w}|strike~ {T} with {w}"),
    "unknown": Manner("attack~ {T}|go~ for {T}", "graze~ {T}", "wound~ {T}|strike~ {T}"),
}
NATURAL = {
    "bite": r"teeth|fang|bite|jaws",
    "claw": r"claw|talon",
    "fist": r"fist|hands|punch",
    "point": r"tusk|horn",
}
MADE = {
    "point": r"spear|stake|pike|lance|trident|hasta|javelin|pilum|rapier|bayonet|stiletto",
    "blade": r"sword|gladius|spatha|knife|dagger|axe|blade|sab[er]{2}|falx|sica|machete|katana|pugio|razor",
}
# It is the arrow that wounds, and not the bow.
MISSILES = {r"crossbow|arbalest": "a bolt", r"bow$": "an arrow", r"sling$": "a sling stone"}


def manner(weapon: Item | None, way: str = "") -> Manner:
    """With the weapon's name filled in."""
    kind = way or _kind(weapon)
    return Manner(*(each.replace("{w}", named(weapon)) for each in MANNERS[kind]))


def named(weapon: Item | None) -> str:
    if weapon is None:
        return ""
    if weapon.leaves_the_hand:
        return literal(words.an_item(weapon.name))
    name = weapon.name.lower() if weapon.natural else weapon.name
    return _missile(weapon) or literal(words.the_item(name, "\0")).replace("\0", "{A's}")


def _missile(weapon: Item) -> str:
    name = weapon.name.lower() if weapon.ranged else ""
    return next((shot for pattern, shot in MISSILES.items() if re.search(pattern, name)), "")


def _kind(weapon: Item | None) -> str:
    if weapon is None:
        return "unknown"
    if weapon.leaves_the_hand or weapon.gun or weapon.ranged:
        return (
            "thrown"
            if weapon.leaves_the_hand
            else "gun"
            if weapon.gun
            else "bow"
            if _missile(weapon)
            else "any"
        )
    if weapon.fire:
        return "fire"
    for name, pattern in (NATURAL if weapon.natural else MADE).items():
        if re.search(pattern, weapon.name.lower()):
            return name
    return "blunt" if weapon.damage_type == "bashing" and not weapon.natural else "any"

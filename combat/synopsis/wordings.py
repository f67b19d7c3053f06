"""The ways to tell a blow. Choices are parted by `|`; `{w}` is ` with a gladius`, or nothing."""

import re

from combat.engine.items import Item

# A light wound, a solid one and a terrible one.
WOUNDS = {
    "any": (
        "catch~ {T} a glancing blow{w}|graze~ {T}{w}|clip~ {T}{w}",
        "land~ a solid blow on {T}{w}|hit~ {T} hard{w}|stagger~ {T}{w}",
        "deal~ {T} a terrible wound{w}|tear~ into {T}{w}|send~ {T} reeling{w}",
    ),
    "blade": (
        "nick~ {T}{w}|give~ {T} a shallow cut{w}|graze~ {T}{w}",
        "cut~ deep into {T}{w}|slash~ {T}{w}|gash~ {T}{w}",
        "lay~ {T} open{w}|carve~ into {T}{w}|cut~ {T} to the bone{w}",
    ),
    "point": (
        "jab~ {T}{w}|graze~ {T}{w}|scratch~ {T}{w}",
        "stab~ {T}{w}|catch~ {T} with a hard thrust|pierce~ {T's} side{w}",
        "run~ {T} through{w}|skewer~ {T}{w}",
    ),
    "blunt": (
        "clip~ {T}{w}|bruise~ {T}{w}|catch~ {T} a glancing blow{w}",
        "batter~ {T}{w}|hammer~ {T}{w}|stagger~ {T}{w}",
        "smash~ into {T}{w}|deal~ {T} a crushing blow{w}|send~ {T} reeling{w}",
    ),
    "fist": (
        "cuff~ {T}|clip~ {T} with a punch|get~ a jab in at {T}",
        "slam~ a fist into {T}|rock~ {T} with a punch|pummel~ {T}",
        "beat~ {T} bloody|deal~ {T} a bone-cracking punch",
    ),
    "bite": (
        "graze~ {T} with a bite|snap~ at {T} and draw~ blood",
        "bite~ deep into {T}|sink~ {A's} teeth into {T}",
        "savage~ {T} with a bite|tear~ at {T's} throat",
    ),
    "claw": (
        "scratch~ {T}{w}|graze~ {T}{w}",
        "rake~ {T}{w}|rip~ into {T}{w}",
        "tear~ {T} open{w}|maul~ {T}{w}",
    ),
    "fire": (
        "singe~ {T}{w}|scorch~ {T}{w}",
        "burn~ {T}{w}|sear~ {T}{w}",
        "burn~ {T} horribly{w}|char~ {T} to the bone{w}",
    ),
    "gun": (
        "wing~ {T}{w}|graze~ {T} with a shot|clip~ {T} with a bullet",
        "shoot~ {T}{w}|put~ a bullet in {T}|land~ a clean shot on {T}{w}",
        "blow~ a hole in {T}{w}|blast~ {T}{w}",
    ),
    "missile": (
        "graze~ {T}{w}|wing~ {T}{w}",
        "hit~ {T} squarely{w}|find~ {A's} mark in {T}{w}",
        "deal~ {T} a terrible wound{w}|send~ {T} reeling{w}",
    ),
}
WOUNDS["net"] = WOUNDS["any"]
# For a result alone, once the attack itself has been told.
HURTS = (
    "leave~ a mark on {T}|graze~ {T}|hurt~ {T} a little",
    "wound~ {T}|stagger~ {T}|hurt~ {T}",
    "wound~ {T} terribly|leave~ {T} reeling|do~ {T} grievous harm",
)
# After a fighter's own description, which has named the target.
TELLS = (
    ", though it does little harm|, but it is only a scratch",
    ", and it strikes home|, and the damage shows|, to good effect",
    ", to terrible effect|, and the wound is a terrible one",
)
ATTEMPTS = {
    "any": "strike~ at {T}|go~ for {T}|come~ at {T}",
    "blade": "swing~ at {T}|slash~ at {T}|cut~ at {T}",
    "point": "thrust~ at {T}|lunge~ at {T}|stab~ at {T}",
    "blunt": "swing~ at {T}|lash~ out at {T}",
    "fist": "swing~ a fist at {T}|throw~ a punch at {T}",
    "bite": "snap~ at {T's} throat|lunge~ to bite {T}",
    "claw": "swipe~ at {T}|slash~ at {T}",
    "fire": "swing~ at {T}|lunge~ at {T}",
    "gun": "fire~ at {T}|shoot~ at {T}|open~ fire on {T}",
    "missile": "let~ fly at {T}|take~ aim at {T}",
    "net": "throw~ {thing} at {T}|cast~ {thing} at {T}",
}
AIMS = {
    "stake": "go~ for {T's} heart|aim~ for {T's} heart",
    "decapitate": "go~ for {T's} neck|aim~ for {T's} neck",
    "blind": "go~ for {T's} eyes|aim~ for {T's} eyes",
    "sever": "try~ to take a limb from {T}|aim~ to maim {T}",
    "open_armor": "hack~ at {T's} armor|work~ at the straps of {T's} armor",
    "unarmored": "seek~ a gap in {T's} armor|probe~ {T's} armor for a gap",
    "head": "aim~ for {T's} head|go~ for {T's} head",
    "other": "try~ a trick on {T}|try~ something daring against {T}",
}
FAILURES = {
    "missed": " and miss~|, but miss~| and hit~ only air|, but the attack goes wide",
    "dodged": ", but {S} twists away|, but {S} ducks aside|, but {S} is too quick",
    "shielded": ", but {T's} {shield} stops it|, but {S} gets the {shield} up in time",
    "unharmed": ", but {S} shrugs it off|, but do~ no harm|, but {S} barely feels it",
    "botched": " and fumble~ it badly|, and it goes horribly wrong| and bungle~ it| and blunder~ badly",
    "broke": ", but the weapon breaks on {T's} armor|, only to break the weapon on {T's} armor",
    "shield_lost": " and leave~ {T's} {shield} useless| and ruin~ {T's} {shield}",
    "mixed": ", to no effect|, but get~ nowhere|, all for nothing|, but do~ no harm",
}
FALLS = {
    "destroyed": "send~ {T} to Final Death{w}|destroy~ {T} forever{w}",
    "beheaded": "take~ {T's} head off{w}|behead~ {T}{w}",
    "dead": "kill~ {T}{w}|strike~ {T} dead{w}|leave~ {T} dead on the ground",
    "staked": "stake~ {T} through the heart|drive~ a stake through {T's} heart",
    "torpor": "drive~ {T} into torpor{w}|send~ {T} down into torpor{w}",
    "down": "bring~ {T} down{w}|drop~ {T}{w}|put~ {T} on the ground{w}",
}
FALLS_BY_MANNER = {
    ("dead", "gun"): "shoot~ {T} dead{w}|kill~ {T}{w}",
    ("down", "gun"): "gun~ {T} down{w}|drop~ {T}{w}",
    ("down", "blade"): "cut~ {T} down{w}|fell~ {T}{w}|bring~ {T} down{w}",
    ("down", "blunt"): "knock~ {T} senseless{w}|beat~ {T} to the ground{w}",
    ("down", "fist"): "knock~ {T} out cold|beat~ {T} senseless",
}
EFFECTS = {
    "maimed": "sever~ one of {T's} limbs{w}|cost~ {T} a limb{w}",
    "blinded": "blind~ {T}{w}|strike~ {T} blind{w}",
    "armor_open": "split~ {T's} armor open{w}|break~ {T's} armor open{w}",
    "burning": "set~ {T} alight{w}|set~ {T} ablaze{w}",
    "netted": "entangle~ {T}{w}|snare~ {T}{w}",
    "head": "hit~ {T} in the head{w}|catch~ {T} in the head{w}",
    "unarmored": "find~ a gap in {T's} armor{w}|slip~ past {T's} armor{w}",
    "other": "pull~ off a daring stroke against {T}{w}|catch~ {T} just as intended{w}",
}
# With the one who falls as the subject.
COLLAPSES = {
    "destroyed": "meet~ Final Death",
    "beheaded": "die~",
    "dead": "die~|fall~ dead",
    "staked": "fall~ rigid, staked through the heart",
    "torpor": "sink~ into torpor|slip~ into torpor",
    "down": "go~ down|collapse~",
}
HEADLINES = {
    "destroyed": "Final Death comes for {who}|This is the end of {who}",
    "beheaded": "This is the end of {who}|Death comes swiftly for {who}",
    "dead": "{who} will not see another night|Death comes for {who}|This is the end of {who}",
    "staked": "A stake finds {who}|It ends with a stake for {who}",
    "torpor": "The long sleep takes {who}|Torpor claims {who}",
    "down": "The worst of it falls on {who}|The fight turns against {who}|It goes hard for {who}",
    "maimed": "{who} pay~ a terrible price|{who} will never be whole again",
    "blinded": "The world goes dark for {who}|{who} pay~ a terrible price",
    "botched": "Luck deserts {who}|Fortune turns on {who}",
}
MANNERS = {
    "bite": r"teeth|fang|bite|jaws",
    "claw": r"claw|talon",
    "fist": r"fist|hands|punch",
    "point": r"spear|stake|pike|lance|trident|hasta|javelin|pilum|rapier|bayonet|stiletto",
    "blade": r"sword|gladius|spatha|knife|dagger|axe|blade|sab[er]{2}|falx|sica|machete|katana|pugio|razor",
}
# It is the arrow that wounds, and not the bow.
MISSILES = {r"crossbow|arbalest": "a bolt", r"bow$": "an arrow", r"sling$": "a sling stone"}


def manner(weapon: Item | None) -> str:
    """How a weapon is used, from its flags and then its name. A strange one gets words that suit any."""
    if weapon is None:
        return "any"
    if weapon.entangles and weapon.ranged:
        return "net"
    if weapon.ranged or weapon.gun:
        return "gun" if weapon.gun else "missile"
    if weapon.fire:
        return "fire"
    for name, pattern in MANNERS.items():
        if weapon.natural == (name in ("bite", "claw", "fist")) and re.search(pattern, weapon.name.lower()):
            return name
    return "blunt" if weapon.damage_type == "bashing" else "any"


def missile(weapon: Item) -> str:
    name = weapon.name.lower() if weapon.ranged else ""
    return next((shot for pattern, shot in MISSILES.items() if re.search(pattern, name)), "")


def severity(levels: int) -> int:
    return (levels > 1) + (levels > 3)

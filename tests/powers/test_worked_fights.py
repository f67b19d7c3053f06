"""Fight files, with each figure worked out from the rules and not from the engine. Nobody has a side."""

import pytest

from tests.fightfile.test_fight_files import check

ADA = {
    "strength": 3, "dexterity": 3, "stamina": 3, "charisma": 3, "manipulation": 4,
    "brawl": 2, "melee": 3, "athletics": 1, "intimidation": 2, "leadership": 1, "subterfuge": 3,
    "empathy": 1, "occult": 3, "stealth": 2, "performance": 1, "medicine": 2, "courage": 3, "self_control": 3,
}  # fmt: skip
JAN = {
    "dexterity": 3, "stamina": 3, "wits": 3, "perception": 3, "alertness": 1, "brawl": 1, "melee": 2,
    "athletics": 2, "dodge": 3, "courage": 3, "self_control": 4, "fortitude": 2,
}  # fmt: skip
MORTAL = {"kind": "mortal", "fortitude": 0}
SHEET = ("kind", "generation", "blood", "willpower", "weapon", "armor", "carried", "track", "celerity_paid")
END = {"do": "end_round"}


def sheet(name, usual, given):
    own = {key: value for key, value in given.items() if key in SHEET}
    return {"name": name, "traits": usual | {key: given[key] for key in given if key not in own}} | own


def fight(*steps, ada=None, jan=None, bo=None, rules="gloria-mundi"):
    """Ada, of the 10th generation, acts first, then Jan, then Bo."""
    cast = [
        sheet("Ada", ADA, {"generation": 10, "willpower": 6} | (ada or {})),
        sheet("Jan", JAN, {"willpower": 4, "armor": "Lorica Hamata" if "-" in rules else None} | (jan or {})),
        *([sheet("Bo", {"alertness": 1}, bo)] if bo is not None else []),
    ]
    rolls = {"Ada": 2, "Jan": 1, "Bo": 0} if "-" in rules else {"Ada": [10], "Jan": [3], "Bo": [1]}
    order = {"do": "initiative", "rolls": {each["name"]: rolls[each["name"]] for each in cast}}
    written = [order]
    for step in steps:
        written += [step, order] if step["do"] == "end_round" and rules != "forum" else [step]
    return {"format": 1, "rules": rules, "combatants": cast, "steps": written}


def step(do, by, *, refused=False, no=(), ada=None, jan=None, bo=None, queue=None, **given):
    """A roll is given as (successes, pool, difficulty), or as its successes alone."""
    kinds = ("use", "resist", "to_hit", "dodge", "damage", "soak")
    rolls = {kind: given.pop(kind) for kind in kinds if kind in given}
    pools = {kind: roll for kind, roll in rolls.items() if isinstance(roll, tuple)}
    expect = {
        "refused": refused,
        "no_rolls": no,
        "rolls": [{"roll": kind, "pool": pool, "difficulty": at} for kind, (_, pool, at) in pools.items()],
        "combatants": {name: facts for name, facts in (("Ada", ada), ("Jan", jan), ("Bo", bo)) if facts},
    } | ({} if queue is None else {"queue": queue})
    rolls |= {kind: roll[0] for kind, roll in pools.items()}
    return {"do": do, "by": by, "rolls": rolls, "expect": expect} | given


def use(what, target=None, by="Ada", **given):
    return step("use", by, what=what, target=target, **given)


def hit(by, target, **given):
    return step("attack", by, target=target, **given)


def end(**facts):
    return END | {"expect": {"combatants": {name.title(): each for name, each in facts.items()}}}


def has(*effects, **facts):
    return {"effects": list(effects)} | facts


def passes(by):
    return {"do": "pass", "by": by}


# fmt: off
FIGHTS = {
    "a kick is dodged as an unarmed blow, and Potence adds only to its damage": fight(
        use("Kick", "Jan", defense="dodge", to_hit=(3, 5, 7), dodge=(1, 4, 6), damage=(3, 5, 6),
            soak=(1, 7, 6), jan={"track": "BB"}),
        ada={"potence": 2, "weapon": "Gladius"}),
    "the swept and the tackled fall unless they keep their feet": fight(
        use("Sweep", "Jan", to_hit=(1, 5, 7), damage=(0, 3, 6), resist=(1, 4, 8), jan=has()), END,
        use("Tackle", "Jan", to_hit=(1, 5, 7), damage=(0, 4, 6), resist=(0, 4, 7), jan=has("Prone")),
        hit("Jan", "Ada", to_hit=(0, 2, 6)), END,
        hit("Ada", "Jan", defense="dodge", to_hit=1, dodge=(1, 2, 6)), END,
        passes("Ada"), use("Get Up", by="Jan", jan=has(), queue=[])),
    "a clinch holds, a squeeze needs no roll to hit, and Potence is on both sides of Break Free": fight(
        use("Squeeze", "Jan", damage=1, soak=0, refused=True),
        use("Clinch", "Jan", to_hit=(2, 5, 6), damage=(0, 4, 6), soak=0, ada=has("Holding"), jan=has("Held")),
        use("Break Free", by="Jan", use=(0, 3, 6), resist=(1, 5, 6), jan=has("Held")), END,
        use("Squeeze", "Jan", damage=(3, 3, 6), soak=(0, 7, 6), no=["to_hit"], jan={"track": "BB"}),
        use("Break Free", by="Jan", use=1, resist=1, ada=has(), jan=has()),
        ada={"potence": 1}, jan={"potence": 2}),
    "the held cannot dodge but can use a power, and a blow at another lets them go": fight(
        use("Hold", "Jan", to_hit=1),
        use("Kick", "Ada", by="Jan", to_hit=0, refused=True),
        use("Awe", by="Jan", use=1),
        hit("Bo", "Jan", defense="dodge", to_hit=1, dodge=1, refused=True), END,
        hit("Ada", "Bo", to_hit=0, ada=has(), jan=has()),
        jan={"presence": 1}, bo={}),
    "a hold ends when the holder lets go or goes down": fight(
        use("Hold", "Jan", to_hit=1), use("Let Go", ada=has(), jan=has(), queue=["Jan"]), END,
        use("Hold", "Jan", to_hit=1),
        {"do": "wound", "target": "Ada", "type": "lethal", "levels": 7,
         "expect": {"combatants": {"Ada": has(), "Jan": has()}}}),
    "a disarm needs more successes than Strength, and is dodged as its weapon": fight(
        use("Disarm", "Jan", to_hit=(2, 6, 7), damage=(2, 7, 6), no=["soak"], jan={"weapon": "Club"}), END,
        use("Disarm", "Jan", to_hit=1, damage=3, jan={"weapon": None, "track": ""}), END,
        use("Disarm", "Jan", defense="dodge", to_hit=1, dodge=(1, 4, 8)),
        ada={"weapon": "Gladius"}, jan={"weapon": "Club"}),
    "a disarm can name any weapon, as an attack can": fight(
        use("Disarm", "Jan", weapon="Longsword", to_hit=(1, 6, 7), damage=(3, 7, 6), jan={"weapon": None}),
        jan={"weapon": "Club"}),
    "a maneuver can draw the weapon that it names": fight(
        use("Disarm", "Jan", weapon="Knife", draw=True, to_hit=0, ada={"weapon": "Knife"}),
        ada={"carried": ["Knife"]}),
    "Celerity buys maneuvers and not powers": fight(
        passes("Ada"), passes("Jan"),
        use("Dread Gaze", "Jan", use=1, refused=True), use("Feral Claws", ada=has("Feral Claws")),
        use("Kick", "Jan", to_hit=0),
        ada={"celerity": 1, "celerity_paid": True, "presence": 2, "protean": 2}),
    "five successes in all end a struggle": fight(
        use("Rötschreck", difficulty=7, use=(3, 3, 7), ada=has("Struggling")), END,
        use("Rötschreck", difficulty=7, use=1, ada=has("Struggling")), END,
        use("Rötschreck", difficulty=7, use=1, ada=has()),
        use("Rötschreck", difficulty=7, use=1, ada=has("Struggling")),
        use("Rötschreck", difficulty=7, use="botch", ada=has("Frenzied")),
        ada={"track": "LLLL"}),
    "another check takes over a struggle, and the first one's successes are gone": fight(
        use("Frenzy", use=3), use("Rötschreck", use=3, ada=has("Struggling")),
        use("Rötschreck", use=2, ada=has()), use("Frenzy", use=2, ada=has("Struggling"))),
    "with no blood there is no holding back, and a mortal has no Beast": fight(
        use("Frenzy", ada=has("Frenzied")), use("Frenzy", by="Jan", use=1, refused=True),
        ada={"blood": 0}, jan=MORTAL),
    "the frenzied feel no wounds, but are still cowed": fight(
        use("Frenzy", by="Jan", use=0), use("Dread Gaze", "Jan", use=(1, 5, 6)),
        hit("Jan", "Ada", to_hit=(0, 3, 6)),
        ada={"presence": 2}, jan={"track": "LLLLL"}),
    "the fleeing may dodge, and go on fleeing when a gaze wears off": fight(
        use("Rötschreck", by="Jan", use=0), use("Dread Gaze", "Jan", use=3), end(jan=has("Fleeing")),
        hit("Ada", "Jan", defense="dodge", to_hit=1, dodge=(1, 4, 6)),
        ada={"presence": 2}),
    "laid twice, a gaze keeps each figure for its own time": fight(
        use("Dread Gaze", "Jan", use=2), passes("Jan"), use("Dread Gaze", "Jan", by="Bo", use=1),
        end(jan=has("Cowed")), passes("Ada"), hit("Jan", "Ada", to_hit=(0, 3, 6)), end(jan=has()),
        ada={"presence": 2}, bo={"presence": 2}),
    "a turn that is given up to a dodge counts": fight(
        use("Command", "Jan", use=(1, 6, 4), jan=has("Commanded")),
        hit("Jan", "Ada", to_hit=0, refused=True), passes("Jan"), end(jan=has()),
        {"do": "defer", "by": "Ada", "to": "end"}, {"do": "defer", "by": "Jan", "to": "end"},
        passes("Bo"), use("Command", "Jan", use=1), end(jan=has()),
        use("Command", "Bo", use=1), hit("Jan", "Bo", defense="dodge", to_hit=1, dodge=1), end(bo=has()),
        ada={"dominate": 1}, bo={}),
    "Dominate is rolled against an elder, and does nothing": fight(
        use("Command", "Jan", use=(3, 6, 4), jan=has(), queue=["Jan"]), END,
        use("Mesmerize", "Jan", use=(1, 5, 4), jan=has()),
        ada={"dominate": 2}, jan={"generation": 9}),
    "quelling adds up to Willpower, and never takes a vampire": fight(
        use("Quell the Beast", "Jan", use=(3, 6, 7), jan=has()), END,
        use("Quell the Beast", "Jan", use=0), END,
        use("Quell the Beast", "Jan", use=1, jan=has("Quelled")), end(jan=has("Quelled")),
        use("Quell the Beast", "Bo", use=6, bo=has()),
        ada={"animalism": 3}, jan=MORTAL, bo={}),
    "an illusion stops at Incapacitated": fight(
        use("Horrid Reality", "Jan", use=(5, 7, 7), no=["soak"], ada={"willpower": 4},
            jan={"track": "LLLLLLL", "conditions": ["incapacitated"]}),
        ada={"chimerstry": 5}, jan=MORTAL | {"track": "LLLL"}),
    "madness tests a vampire and routs a mortal": fight(
        use("Voice of Madness", "Jan", use=(1, 5, 7), resist=(0, 4, 8), jan=has("Frenzied")), END,
        use("Voice of Madness", "Bo", use=1, ada={"blood": 11}, bo=has("Fleeing")),
        ada={"dementation": 4}, bo=MORTAL),
    "the unseen cannot be dodged, once": fight(
        use("Unseen Presence", ada=has("Unseen"), queue=["Ada", "Jan"]),
        hit("Ada", "Jan", defense="dodge", to_hit=1, dodge=1, refused=True),
        hit("Ada", "Jan", to_hit=0, ada=has()), END,
        use("Unseen Presence"), use("Shadow Play", "Jan", ada=has(), jan=has("Shadow Play")),
        ada={"obfuscate": 2, "obtenebration": 1}),
    "vanishing is against the sharpest other": fight(
        use("Vanish", use=(1, 5, 4), ada=has("Blurred")), hit("Jan", "Ada", to_hit=(0, 4, 8)), END,
        use("Vanish", use=4, ada=has("Unseen")),
        ada={"obfuscate": 4}, bo={}),
    "vanishing is against the watcher whom the Storyteller names": fight(
        use("Vanish", "Bo", use=(1, 5, 3), ada=has("Blurred"), bo=has()), ada={"obfuscate": 4}, bo={}),
    "shadows add up on soak": fight(
        use("Shadow Play", "Jan", ada={"blood": 12}), use("Shroud of Night", "Jan", use=(1, 7, 7)),
        hit("Jan", "Ada", to_hit=(0, 4, 8)), END, hit("Ada", "Jan", to_hit=1, damage=1, soak=(0, 4, 6)),
        ada={"obtenebration": 2}),
    "arms fight by their owner's figures": fight(
        use("Arms of the Abyss", use=(1, 7, 7), queue=["Shadow Arm 1", "Jan"]),
        hit("Shadow Arm 1", "Jan", to_hit=(1, 6, 6), damage=(1, 5, 6), soak=0, jan={"track": "L"}),
        hit("Jan", "Shadow Arm 1", to_hit=1, damage=1, soak=(0, 4, 6)),
        ada={"obtenebration": 4, "fortitude": 1}),
    "Majesty costs Willpower, and its offer never holds up a blow": fight(
        use("Majesty", ada=has("Majesty", willpower=5)), use("Awe", use=(1, 4, 7)),
        hit("Jan", "Ada", to_hit=0),
        ada={"presence": 5}),
    "claws become the default, and share the limit on blood": fight(
        use("Feral Claws"), step("spend", "Ada", on="strength", refused=True),
        hit("Ada", "Jan", to_hit=(1, 5, 6), damage=(1, 5, 6), soak=(0, 4, 6), jan={"track": "A"}),
        ada={"protean": 2, "weapon": "Gladius"}),
    "a wolf takes three actions, and then only bites": fight(
        use("Shape of the Beast", ada=has(blood=12)), END, use("Shape of the Beast", ada=has()), END,
        use("Shape of the Beast", ada=has("Shape of the Beast", blood=12)), END,
        hit("Ada", "Jan", weapon="Gladius", to_hit=0, refused=True),
        hit("Ada", "Jan", to_hit=(1, 5, 6), damage=(0, 4, 6)),
        ada={"protean": 4, "weapon": "Gladius"}),
    "mist fears only fire and powers": fight(
        use("Mist Form"), END, use("Mist Form"), END, use("Mist Form", ada=has("Mist Form")),
        hit("Jan", "Ada", weapon="Gladius", to_hit=2, damage=4, soak=0, ada={"track": ""}), END,
        hit("Ada", "Jan", to_hit=0, refused=True), passes("Ada"),
        hit("Jan", "Ada", weapon="Torch", to_hit=1, damage=1, ada={"track": "A"}),
        ada={"protean": 5}),
    "Dagon's Call deals the net": fight(
        use("Dagon's Call", "Jan", use=(3, 3, 4), resist=(1, 3, 6), no=["soak"], ada={"willpower": 5},
            jan={"track": "LL"}),
        ada={"quietus": 3}),
    "venom lasts for hits with metal, harmless ones too": fight(
        use("Baal's Caress", blood=2, ada=has("Baal's Caress", blood=13), queue=["Ada", "Jan"]),
        hit("Ada", "Jan", to_hit=0), END, hit("Ada", "Jan", weapon="Fists", to_hit=1, damage=0), END,
        hit("Ada", "Jan", to_hit=1, damage=0, ada=has("Baal's Caress")), END,
        hit("Ada", "Jan", to_hit=1, damage=1, soak=(0, 4, 6), ada=has(), jan={"track": "A"}),
        ada={"quietus": 4, "generation": 8, "weapon": "Gladius"}),
    "venom is spent on a mist too": fight(
        {"do": "edit", "target": "Jan", "lay": "Mist Form"}, use("Baal's Caress", blood=1),
        hit("Ada", "Jan", to_hit=1, ada=has()),
        ada={"quietus": 4, "weapon": "Gladius"}),
    "X above the limit is paid over rounds": fight(
        use("Taste of Death", "Jan", blood=3, ada={"blood": 12}, no=["to_hit"], queue=["Jan"]), END,
        use("Taste of Death", "Jan", blood=3, defense="dodge", to_hit=(3, 4, 6), dodge=(1, 4, 6),
            damage=(2, 7, 6), soak=(0, 4, 6), ada={"blood": 11}, jan={"track": "AA"}),
        ada={"quietus": 5, "generation": 9, "potence": 3}),
    "a cost within the limit, but above what is left, is refused": fight(
        step("spend", "Ada", on="strength"), use("Horrid Form", refused=True), END,
        use("Horrid Form", ada=has("Horrid Form", blood=11)), END,
        use("Kick", "Jan", to_hit=(1, 8, 7), damage=(0, 9, 6)),
        ada={"vicissitude": 4, "generation": 9}),
    "the serpent's eyes need no roll on a mortal, and wounds cost them no dice": fight(
        use("Eyes of the Serpent", "Bo", no=["use"], bo=has("Transfixed")), END,
        use("Eyes of the Serpent", "Jan", use=(1, 6, 9), jan=has("Transfixed")), END,
        use("Tongue of the Asp"),
        hit("Ada", "Jan", weapon="Tongue of the Asp", to_hit=(1, 3, 6), damage=(1, 3, 6), soak=0,
            jan={"track": "A"}),
        ada={"serpentis": 2, "track": "LLLL", "wits": 4}, bo=MORTAL),
    "scales do not turn a torch": fight(
        use("Skin of the Adder", by="Jan"),
        hit("Ada", "Jan", weapon="Torch", to_hit=1, damage=1, soak=(0, 2, 5)),
        jan={"serpentis": 3}),
    "Bonecraft passes armor by, with no Potence": fight(
        use("Bonecraft", "Jan", use=(3, 5, 7), soak=(1, 5, 6), jan={"track": "LL"}),
        ada={"vicissitude": 3, "potence": 2}),
    "a theft takes what there is, as far as there is room": fight(
        use("Theft of Vitae", "Jan", use=(5, 6, 7), ada={"blood": 11}, jan={"blood": 0}), END,
        use("Theft of Vitae", "Bo", use=5, ada={"blood": 13}, bo={"track": "", "blood": 0}),
        ada={"path_of_blood": 4, "blood": 10}, jan={"blood": 2}, bo=MORTAL),
    "a cauldron kills a mortal, and under the Forum Fortitude is dice against it": fight(
        use("Cauldron of Blood", "Bo", use=1, bo={"conditions": ["dead"]}), END,
        use("Cauldron of Blood", "Jan", use=(2, 6, 8), soak=(0, 2, 6), jan={"track": "AA", "blood": 8}),
        ada={"path_of_blood": 5}, bo=MORTAL, rules="forum"),
    "the seized lose net turns, and a tie fails": fight(
        use("Seize", "Jan", use=(2, 6, 6), resist=(2, 4, 6), jan=has()), END,
        use("Seize", "Jan", use=3, resist=1), end(jan=has("Seized")),
        hit("Ada", "Jan", defense="dodge", to_hit=1, dodge=1, refused=True), end(jan=has()),
        ada={"movement_of_the_mind": 3}),
    "a hurled stake breaks on mail": fight(
        use("Hurl", "Jan", weapon="Knife", to_hit=0, refused=True),
        use("Hurl", "Jan", weapon="Stake", aim="stake", to_hit=(5, 6, 7), no=["damage"], jan={"track": ""}),
        ada={"movement_of_the_mind": 4, "carried": ["Stake"]}),
    "what is hurled must be picked up again": fight(
        use("Hurl", "Jan", weapon="Stake", aim="stake", to_hit=(0, 6, 10)), END,
        use("Hurl", "Jan", weapon="Stake", aim="stake", to_hit=1, refused=True),
        {"do": "pick_up", "by": "Ada", "item": "Stake"}, END,
        use("Hurl", "Jan", weapon="Stake", aim="stake", to_hit=1, damage=(5, 5, 6), soak=(0, 3, 6),
            jan={"conditions": ["staked"]}),
        ada={"movement_of_the_mind": 4, "carried": ["Stake"]}, rules="forum"),
    "flames burn by their own figures": fight(
        use("Campfire", "Jan", use=(1, 6, 6), soak=(1, 2, 5), jan=has(track="A", conditions=["burning"])),
        END, use("Engulf", "Bo", use=(4, 6, 7), soak=(0, 1, 7), bo={"track": "AA"}),
        step("extinguish", "Jan"), step("extinguish", "Bo"), END,
        use("Firestorm", "Jan", use=(1, 6, 8), soak=(0, 2, 9), jan={"track": "AAAA"}),
        ada={"lure_of_flames": 5}, bo={"fortitude": 1}),
    "under the Forum, blood for a free power waits for the fighter's slot": fight(
        use("Feral Claws", by="Jan", refused=True), use("Unseen Presence", by="Jan"), passes("Ada"),
        use("Feral Claws", by="Jan"),
        hit("Jan", "Ada", to_hit=(1, 4, 6), damage=(1, 3, 6), ada={"track": "A"}),
        jan={"protean": 2, "obfuscate": 2}, rules="forum"),
    "under the Forum, several actions cost a power its dice too": fight(
        use("Dread Gaze", "Jan", actions=2, use=(1, 3, 6)),
        use("Hold", "Jan", to_hit=(1, 2, 6), queue=["Jan"]),
        ada={"presence": 2}, rules="forum"),
    "under V20, Potence is dice on both sides of Break Free, and Celerity is dice on a kick": fight(
        use("Hold", "Jan", to_hit=(1, 5, 6)), use("Break Free", by="Jan", use=(1, 4, 6), resist=(1, 7, 6)),
        END, use("Bite", "Jan", to_hit=(1, 7, 6), damage=(1, 6, 6), soak=(0, 2, 6), jan={"track": "A"}), END,
        use("Kick", "Jan", to_hit=(0, 6, 7)),
        ada={"potence": 2, "celerity": 1}, jan={"potence": 1}, rules="v20"),
    "an animal soaks and dies as a mortal does": fight(
        hit("Ada", "Jan", weapon="Knife", to_hit=6, damage=8, no=["soak"], jan={"conditions": ["dead"]}),
        jan={"kind": "animal", "stamina": 15, "fortitude": 0, "armor": None}),
}
# fmt: on


@pytest.mark.parametrize("name", FIGHTS)
def test_a_worked_fight_comes_out_right(name):
    check(FIGHTS[name])

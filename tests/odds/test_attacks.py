"""A whole attack, against icepool with pools worked out from the rules, and against the engine in play."""

from math import sqrt
from statistics import fmean, pstdev

import icepool
import pytest

from combat.engine.apply import apply
from combat.engine.model import codec
from combat.engine.model.action import Action, Defense
from combat.engine.model.commands import Adjust, Answer, Attack
from combat.odds import attack_odds
from tests.engine.builder import fight_of, fighter, seeded_table
from tests.odds.test_rolls import assert_same

DODGE = Defense("dodge", "action")
SPLIT = Defense("split", "half", halved=True)
GM = "gloria-mundi"


def duel(rules=GM, attacker=None, target=None, **options):
    """Marcus is about to strike Titus."""
    marcus = {"strength": 3, "dexterity": 4, "melee": 3, "weapon": "Knife", "wits": 10, "alertness": 10}
    titus = {"stamina": 3, "melee": 2, "dodge": 2}
    pair = fighter("Marcus", **marcus | (attacker or {})), fighter("Titus", **titus | (target or {}))
    fight = fight_of(rules, *pair, **options)
    for prompt in fight.prompts:
        fight = apply(fight, Answer(prompt=prompt.id), seeded_table()).fight
    assert fight.current.who == "Marcus"
    return fight


def blow_in(fight, **details):
    return Action(by="Marcus", target="Titus", weapon=fight.item(fight.fighters["Marcus"].weapon), **details)


def action(dice, difficulty=6):
    return (dice @ icepool.d10.map(lambda face: (face >= difficulty) - (face == 1))).clip(0)


def harm(dice):
    return dice @ icepool.d10.map(lambda face: int(face >= 6))


def test_a_gladius_against_a_scutum_is_as_icepool_has_it():
    gear = {"armor": "Lorica Segmentata", "shield": "Scutum", "fortitude": 1, "track": "LLL"}
    fight = duel(attacker={"weapon": "Gladius", "potence": 2}, target=gear)
    net = action(4 + 3) - action((2 + 2 + 4 - 1 - 1) // 2)
    levels = net.map(lambda n: (harm(3 + 3 + n - 1) + 2 - harm(3 + 1 + 3)).clip(0) if n > 0 else 0)
    odds = attack_odds(fight, blow_in(fight), SPLIT)
    assert_same(odds.distribution, levels)
    expected = net.probability(">=", 1), net.probability(">=", 5), levels.probability(">=", 4), levels.mean()
    assert (odds.hit, odds.five_net, odds.drop, odds.levels) == pytest.approx([*map(float, expected)])


def test_a_bullet_bruises_a_vampire_as_icepool_has_it():
    fight = duel("forum", {"weapon": "Rifle", "firearms": 2}, {"fortitude": 2, "armor": "Kevlar Vest"})
    net = action(4 + 2, difficulty=4) - action(2 + 2 - 1)
    levels = net.map(lambda n: (harm(8 + n - 1) - harm(3 + 3) - 2).clip(0) // 2 if n > 0 else 0)
    assert_same(attack_odds(fight, blow_in(fight, close=True), DODGE).distribution, levels)


def test_a_stake_through_opened_armor_is_as_icepool_has_it():
    fight = duel(
        attacker={"weapon": "Stake"}, target={"armor": "Lorica Hamata", "conditions": ["armor_open"]}
    )
    staked = (action(7) + 1).map(lambda net: harm(3 + net - 1) - harm(3) >= 3 if net >= 5 else False)
    odds = attack_odds(fight, blow_in(fight, aim="stake", willpower=True), None)
    assert (odds.hit, odds.aim) == (1, pytest.approx(float(staked.probability(True))))


def test_a_stake_that_breaks_on_metal_hits_and_does_nothing():
    fight = duel(attacker={"weapon": "Stake"}, target={"armor": "Lorica Hamata"})
    odds = attack_odds(fight, blow_in(fight, aim="stake"), None)
    assert odds.breaks == pytest.approx(odds.hit)
    assert (odds.levels, odds.aim, odds.drop) == (0, 0, 0)


def test_a_to_hit_already_rolled_leaves_only_the_dodge_in_doubt():
    fight = duel(target={"weapon": "Knife"})
    assert attack_odds(fight, blow_in(fight), DODGE, hits=2).hit == pytest.approx(
        float(action(4).probability("<", 2))
    )
    assert attack_odds(fight, blow_in(fight), None, hits=5).five_net == 1
    assert attack_odds(fight, blow_in(fight), None, hits=0).distribution == (1,)


def test_the_odds_of_an_attack_under_way_follow_its_rolls_and_the_storytellers_changes():
    fight = apply(duel(), Attack(by="Marcus", target="Titus", defense="dodge")).fight

    def after(command, **details):
        nonlocal fight
        fight = apply(fight, command(prompt=fight.prompts[0].id, **details)).fight
        return attack_odds(fight, fight.action, fight.action.defense)

    assert after(Adjust, dice=1, difficulty=10).hit == pytest.approx(0.1)
    assert after(Adjust, dice=9).five_net < 0.01
    assert after(Answer, dice=6).hit == 1
    assert_same(after(Answer, dice=2).distribution, (harm(3 + 3) - harm(3)).clip(0))
    assert_same(after(Answer, dice=4).distribution, 4 - harm(3))


def test_asking_for_odds_changes_nothing():
    fight = apply(duel(), Attack(by="Marcus", target="Titus", aim="sever")).fight
    before = codec.copy(fight)
    attack_odds(fight, fight.action, DODGE)
    assert fight == before


MASTER = {"dexterity": 6, "melee": 5}
# The rule set, the attacker, the target, the options, the declaration and the dodge.
PLAYED = {
    "a split dodge behind a shield": (
        GM, {"weapon": "Gladius", "potence": 1}, {"kind": "mortal", "shield": "Scutum", "track": "LL"},
        {}, {}, SPLIT,
    ),
    "a mounted club on a netted vampire": (
        GM, MASTER | {"weapon": "Club", "conditions": ["mounted"]},
        {"conditions": ["netted"], "track": "BBBBB", "dexterity": 5, "brawl": 3}, {}, {}, DODGE,
    ),
    "every option turned over": (
        GM, {"weapon": "Club", "track": "LLLL", "conditions": ["mounted"]}, {"conditions": ["netted"]},
        {
            "ones_cancel_damage_and_soak": True, "wounds_reduce_damage": True,
            "vampires_halve_bashing": False, "mounted_halves_damage": False,
            "net_halves_damage_and_soak": False,
        },
        {}, None,
    ),
    "a stake at an unarmored spot": (
        GM, MASTER | {"weapon": "Stake"}, {"armor": "Lorica Segmentata"}, {}, {"aim": "unarmored"}, None,
    ),
    "a beheading with Willpower and a specialty": (
        GM, MASTER | {"weapon": "Longsword", "specialties": {"melee": "Swords"}}, {"weapon": "Knife"},
        {}, {"aim": "decapitate", "willpower": True, "specialty": True}, DODGE,
    ),
    "a torch past armor": (
        GM, {"weapon": "Torch"}, {"armor": "Lorica Segmentata", "fortitude": 1}, {}, {}, None,
    ),
    "fists on a full track": (
        GM, {"weapon": "Fists"}, {"kind": "mortal", "track": "LLLLLLB"}, {}, {}, None,
    ),
    "a shot to the head": (
        "forum", {"weapon": "Heavy Pistol", "firearms": 4}, {"fortitude": 3, "track": "LLLL"},
        {"potence_and_fortitude_per_dot": False}, {"aim": "head"}, DODGE,
    ),
    "a stake with Potence": (
        "forum", MASTER | {"weapon": "Stake", "potence": 2}, {"armor": "Kevlar Vest"},
        {}, {"aim": "stake"}, None,
    ),
}  # fmt: skip
FIGHTS = 800


def play(declared, table):
    """One attack through the engine: whether it hit, reached 5, dropped and came off, and its levels."""
    fight, net, outcome = declared, 0, None
    while fight.action:
        prompt = next(prompt for prompt in fight.prompts if prompt.in_action)
        fight, entries, _ = apply(fight, Answer(prompt=prompt.id), table)
        outcome = next((entry.outcome for entry in entries if entry.outcome), outcome)
        if sign := {"to_hit": 1, "dodge": -1}.get(prompt.kind):
            net += sign * next(entry.roll.successes for entry in entries if entry.roll)
    dropped = fight.fighters["Titus"].down != declared.fighters["Titus"].down
    return net > 0, net >= 5, dropped, "aim" in outcome.effects, outcome.levels


@pytest.mark.parametrize("case", PLAYED)
def test_seeded_attacks_through_the_engine_come_out_as_the_odds_say(case):
    rules, attacker, target, options, details, defense = PLAYED[case]
    fight, table = duel(rules, attacker, target, **options), seeded_table(7)
    attack = Attack(by="Marcus", target="Titus", defense=defense.choice if defense else "none", **details)
    declared = apply(fight, attack).fight
    *events, levels = zip(*(play(declared, table) for _ in range(FIGHTS)), strict=True)

    odds = attack_odds(fight, blow_in(fight, **details), defense)
    assert sum(odds.distribution) == pytest.approx(1)
    assert abs(fmean(levels) - odds.levels) <= 4 * pstdev(levels) / sqrt(FIGHTS)
    for name, happened in zip(("hit", "five_net", "drop", "aim"), events, strict=True):
        chance = getattr(odds, name)
        assert abs(fmean(happened) - chance) <= 4 * sqrt(chance * (1 - chance) / FIGHTS) + 1e-9, name

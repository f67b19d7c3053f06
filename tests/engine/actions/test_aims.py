"""Creative attacks, stakes, and the Forum's aims and guns (G7, G8, F6)."""

import pytest

from combat.engine.errors import Refused
from tests.engine.builder import clarissa, fighter, marcus, modern, roman


def aimed(aim, net=5, levels=3, weapon="Gladius", **jan):
    bout = roman(marcus(weapon=weapon), fighter("Jan", **jan))
    return bout.attack("Marcus", "Jan", net, damage=levels, soak=0, aim=aim)


def test_a_creative_attack_costs_nothing_and_leaves_the_difficulty_alone():
    pool = aimed("decapitate").roll("to_hit").pool
    assert (pool.size, pool.difficulty) == (7, 6)


@pytest.mark.parametrize(
    ("aim", "weapon", "effect"),
    [
        ("sever", "Gladius", "maimed"),
        ("decapitate", "Gladius", "dead"),
        ("stake", "Stake", "staked"),
        ("open_armor", "Gladius", "armor_open"),
    ],
)
def test_a_telling_aim_needs_net_five_and_three_levels_and_is_otherwise_an_ordinary_hit(aim, weapon, effect):
    tries = [
        aimed(aim, net, levels, weapon, armor="Hoplite Armor")["Jan"]
        for net, levels in [(5, 3), (4, 3), (5, 2)]
    ]
    assert [(jan.status, jan.track) for jan in tries] == [([effect], "LLL"), ([], "LLL"), ([], "LL")]


def test_the_five_successes_are_counted_after_the_dodge():
    assert roman().attack("Marcus", "Jan", 5, dodge=1, damage=0, aim="blind")["Jan"].built_in_conditions == []


def test_the_three_levels_are_counted_after_halving_bashing():
    assert [aimed("sever", 5, levels, "Club")["Jan"].built_in_conditions for levels in (5, 6)] == [
        [],
        ["maimed"],
    ]


def test_blinding_needs_no_damage():
    assert aimed("blind", levels=0)["Jan"].built_in_conditions == ["blinded"]


def test_an_unarmored_spot_leaves_armor_out_of_the_soak():
    assert [aimed("unarmored", net, armor="Lorica Hamata").dice("soak") for net in (4, 5)] == [4, 2]


def test_any_other_aim_is_flagged_for_the_storyteller_to_narrate():
    assert [aimed("other", net).log[-1].outcome.effects for net in (4, 5)] == [[], ["aim"]]


def test_a_stake_only_wounds_the_living():
    jan = aimed("stake", weapon="Stake", kind="ghoul")["Jan"]
    assert (jan.status, jan.track) == ([], "LLL")


@pytest.mark.parametrize(
    ("aim", "weapon", "cause"),
    [
        ("stake", "Gladius", "wooden stake"),
        ("open_armor", "Club", "metal weapon"),
        ("open_armor", "Gladius", "no armor"),
        ("head", "Gladius", "no aim"),
    ],
)
def test_an_aim_without_what_it_needs_is_refused(aim, weapon, cause):
    with pytest.raises(Refused, match=cause):
        aimed(aim, weapon=weapon)


@pytest.mark.parametrize("armor", ["Lorica Hamata", "Heavy Gladiator Armor", "Lorica Segmentata"])
@pytest.mark.parametrize(("aim", "net"), [(None, 1), ("stake", 7), ("unarmored", 4)])
def test_a_stake_breaks_on_metal_armor_with_no_damage_roll(armor, aim, net):
    bout = aimed(aim, net, weapon="Stake", armor=armor)
    assert (bout["Marcus"].weapon, bout.roll("damage"), bout.queue) == (None, None, ["Jan"])


def test_a_stake_that_finds_an_unarmored_spot_wounds_and_is_whole():
    bout = aimed("unarmored", weapon="Stake", armor="Lorica Hamata")
    assert (bout["Marcus"].weapon, bout["Jan"].track) == ("Stake", "LLL")


def test_opened_armor_soaks_a_stake_unless_it_is_aimed_and_makes_net_five():
    opened = {"weapon": "Stake", "armor": "Lorica Hamata", "conditions": ["armor_open"]}
    tries = [aimed(aim, net, **opened) for aim, net in [("stake", 5), ("stake", 4), (None, 5)]]
    assert [bout.dice("soak") for bout in tries] == [2, 4, 4]


def test_leather_soaks_a_stake_as_usual_and_a_club_never_breaks():
    assert aimed("stake", weapon="Stake", armor="Leather / Hide").dice("soak") == 3
    assert aimed(None, weapon="Club", armor="Lorica Segmentata")["Marcus"].weapon == "Club"


def test_on_the_forum_a_stake_is_difficulty_9_and_needs_three_levels_whatever_the_armor():
    for levels, conditions in [(3, ["staked"]), (2, [])]:
        bout = modern(clarissa(weapon="Stake"), fighter("Stephan", armor="Kevlar Vest"))
        bout.attack("Clarissa", "Stephan", 1, damage=levels, soak=0, aim="stake")
        assert (bout.roll("to_hit").pool.difficulty, bout["Stephan"].built_in_conditions) == (9, conditions)


@pytest.mark.parametrize(
    ("weapon", "aim", "reach", "difficulty", "dice", "track"),
    [
        ("Light Pistol", None, "far", 6, 4, "BB"),
        ("Light Pistol", None, "close", 4, 4, "BB"),
        ("Light Pistol", "head", "far", 8, 5, "LLLL"),
        ("Light Pistol", "head", "close", 6, 5, "LLLL"),
        ("Crossbow", None, "close", 6, 5, "BB"),
        ("Crossbow", "head", "close", 8, 6, "LLLL"),
        ("Sword", "head", "close", 8, 6, "LLLL"),
    ],
)
def test_guns_are_easy_up_close_and_only_bruise_a_vampire_unless_aimed_at_the_head(
    weapon, aim, reach, difficulty, dice, track
):
    bout = modern().attack("Clarissa", "Stephan", 1, damage=4, soak=0, weapon=weapon, aim=aim, range=reach)
    assert (bout.roll("to_hit").pool.difficulty, bout.dice("damage"), bout["Stephan"].track) == (
        difficulty,
        dice,
        track,
    )


def test_guns_are_lethal_to_the_living():
    bout = modern(clarissa(weapon="SMG"), fighter("Jan", kind="ghoul"))
    assert bout.attack("Clarissa", "Jan", 1, damage=3, soak=1)["Jan"].track == "LL"

"""Spending and drinking blood (B10)."""

import pytest

from combat.engine.errors import Forbidden
from combat.engine.model import commands as c
from tests.engine.builder import fighter, marcus, roman


def spend(bout, on, points=1):
    return bout.do(c.Spend(by="Marcus", on=on, points=points))["Marcus"]


@pytest.mark.parametrize(
    ("generation", "figures"),
    [
        (4, (50, 10, 9)),
        (5, (40, 8, 8)),
        (6, (30, 6, 7)),
        (7, (20, 4, 6)),
        (8, (15, 3, 5)),
        (9, (14, 2, 5)),
        (10, (13, 1, 5)),
        (11, (12, 1, 5)),
        (12, (11, 1, 5)),
        (13, (10, 1, 5)),
        (15, (10, 1, 5)),
    ],
)
def test_generation_sets_the_pool_the_points_a_round_and_the_trait_maximum(generation, figures):
    made = marcus(generation=generation)
    assert (made.blood_pool, made.blood_per_round, made.trait_maximum) == figures


def test_a_ghoul_holds_two_and_a_mortal_spends_none():
    assert spend(roman(marcus(kind="ghoul", generation=8)), "strength").blood == 1
    with pytest.raises(Forbidden, match="no blood"):
        spend(roman(marcus(kind="mortal")), "strength")


def test_a_drained_vampire_has_nothing_to_spend():
    with pytest.raises(Forbidden, match="Marcus has no blood left"):
        spend(roman(marcus(blood=0)), "strength")


def test_spending_takes_no_roll_and_no_action():
    bout = roman()
    assert (spend(bout, "strength").blood, bout.asked, bout.queue) == (9, [], ["Marcus", "Jan"])


def test_all_spending_in_a_round_shares_one_limit_which_celerity_does_not_raise():
    bout = roman(marcus(generation=9, track="LL", celerity=3, celerity_paid=True))
    spend(bout, "heal")
    spend(bout, "stamina")
    with pytest.raises(Forbidden, match="2 points of blood a round"):
        spend(bout.passes("Marcus", "Jan"), "heal")
    assert spend(bout.next_round(), "heal").track == ""


def test_blood_heals_bashing_then_lethal_and_never_aggravated():
    bout = roman(marcus(generation=8, track="ALB"))
    assert [spend(bout, "heal").track, spend(bout, "heal").track] == ["AL", "A"]
    with pytest.raises(Forbidden, match="0 levels"):
        spend(bout, "heal")


def test_blood_raises_an_attribute_for_the_fight_to_one_past_the_maximum():
    bout = roman(marcus(generation=8))
    spend(bout, "strength", 3)
    with pytest.raises(Forbidden, match="above 6"):
        spend(bout.next_round(), "strength")
    assert bout.attack("Marcus", "Jan", 1).dice("damage") == 9


@pytest.mark.parametrize("state", ["staked", "torpor", "dead"])
def test_the_staked_the_torpid_and_the_dead_may_not_spend(state):
    with pytest.raises(Forbidden, match="cannot spend"):
        spend(roman(marcus(track="L", conditions=[state])), "heal")


@pytest.mark.parametrize("short", [{"track": "L"}, {"track": "LL", "blood": 1}])
def test_a_spend_that_cannot_be_used_in_full_is_refused_whole(short):
    with pytest.raises(Forbidden):
        spend(roman(marcus(generation=8, **short)), "heal", 2)


def test_drinking_takes_an_action_and_moves_at_most_three_points_a_round():
    bout = roman(marcus(blood=2, celerity=1, celerity_paid=True)).do(c.Drink(by="Marcus", target="Jan"))
    assert (bout["Marcus"].blood, bout["Jan"].blood, bout.queue) == (5, 7, ["Jan", "Marcus"])
    with pytest.raises(Forbidden, match="At most 3"):
        bout.passes("Jan").do(c.Drink(by="Marcus", target="Jan", points=1))


def test_a_drinker_takes_no_more_than_fits():
    assert roman(marcus(blood=9)).do(c.Drink(by="Marcus", target="Jan"))["Jan"].blood == 9


def test_a_mortal_holds_ten_points_to_drink():
    bout = roman(marcus(blood=0, generation=8), fighter("Jan", kind="mortal"))
    for _ in range(5):
        bout.do(c.Drink(by="Marcus", target="Jan")).next_round()
    assert bout["Marcus"].blood == 10

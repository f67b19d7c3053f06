"""The Forum's dodge, and several actions in a slot (F2, F5)."""

import pytest

from combat.engine.errors import Forbidden
from combat.engine.model import commands as c
from tests.engine.builder import FORUM, Bout, clarissa, fighter, roman


def outnumbered(*order, **given):
    return Bout(FORUM, clarissa(dodge=3, **given), fighter("Jan"), fighter("Ann")).begin(*order)


def test_a_deferred_action_dodges_for_the_round_with_a_die_fewer_each_time():
    bout = outnumbered().do(c.Defer(by="Clarissa", to="dodge"))
    assert [bout.attack(foe, "Clarissa", 1, dodge=1).dice("dodge") for foe in ("Jan", "Ann")] == [6, 5]
    assert bout.roll("dodge").pool.difficulty == 6


def test_an_action_can_be_given_up_before_its_slot():
    assert outnumbered("Jan").attack("Jan", "Clarissa", 1, dodge=1).queue == ["Ann"]


def test_the_last_celerity_action_pays_when_the_normal_one_is_spent():
    bout = outnumbered(celerity=1, celerity_paid=True).passes("Clarissa")
    assert bout.attack("Jan", "Clarissa", 1, dodge=1).queue == ["Ann"]


def test_nothing_can_be_borrowed():
    assert outnumbered().passes("Clarissa").attack("Jan", "Clarissa", 1, defense=None).asked == [
        ("Jan", "damage")
    ]


def test_three_actions_turn_seven_seven_and_six_dice_into_four_three_and_one():
    bout = outnumbered(melee=4, weapon="Sword")
    parts = [{"actions": 3}, {}, {"weapon": "Fists"}]
    assert [bout.attack("Clarissa", "Jan", 0, **part).dice("to_hit") for part in parts] == [4, 3, 1]
    assert bout.queue == ["Jan", "Ann"]


def test_parts_left_over_are_deferred_each_to_one_dodge():
    bout = outnumbered().attack("Clarissa", "Jan", 0, actions=2).do(c.Defer(by="Clarissa", to="dodge"))
    assert bout.attack("Jan", "Clarissa", 1, dodge=1).dice("dodge") == 3
    assert bout.attack("Ann", "Clarissa", 1, defense=None).asked == [("Ann", "damage")]


def test_the_number_of_actions_cannot_change_once_one_is_taken():
    with pytest.raises(Forbidden, match="2 actions were declared"):
        outnumbered().attack("Clarissa", "Jan", 0, actions=2).attack("Clarissa", "Jan", actions=3)


def test_passing_ends_the_whole_slot():
    assert outnumbered().attack("Clarissa", "Jan", 0, actions=3).passes("Clarissa").queue == ["Jan", "Ann"]


def test_each_table_keeps_to_its_own_way_of_dividing_an_action():
    with pytest.raises(Forbidden, match="no split actions"):
        outnumbered().attack("Clarissa", "Jan", split="dodge")
    with pytest.raises(Forbidden, match="no several actions"):
        roman().attack("Marcus", "Jan", actions=2)

"""The spear, the torch, the net and the pilum."""

import pytest

from combat.engine.model import commands as c
from combat.engine.model.items import Item
from tests.engine.builder import GM, Bout, fighter, marcus, roman


def torched():
    jan = fighter("Jan", armor="Lorica Hamata", fortitude=2, conditions=["netted"])
    return roman(marcus(weapon="Torch"), jan).attack("Marcus", "Jan", 1, damage=0)


@pytest.mark.parametrize(("to_hit", "dice"), [(0, 10), (1, 0)])
def test_a_spear_adds_five_initiative_dice_until_a_hit_even_for_no_damage_then_costs_five(to_hit, dice):
    bout = roman(fighter("Jan"), marcus(weapon="Spear")).attack("Jan", "Marcus", to_hit, damage=0)
    assert bout.end_round().dice("initiative", "Marcus") == dice


def test_a_hit_before_the_spear_is_in_hand_does_not_count():
    bout = roman(fighter("Jan"), marcus(carried=["Spear"])).attack("Jan", "Marcus", 1, damage=0)
    assert bout.do(c.Draw(by="Marcus", item="Spear")).end_round().dice("initiative", "Marcus") == 10


def test_any_hit_with_a_torch_sets_a_fire_that_first_burns_a_round_later():
    bout = torched()
    assert (bout["Jan"].has("burning"), bout.end_round().roll("burn")) == (True, None)
    bout.end_round(burn=[8], soak=[2])
    assert (bout.dice("burn"), bout.dice("soak"), bout["Jan"].track) == (1, 1, "A")


def test_a_second_torch_neither_stacks_nor_delays_the_fire():
    bout = torched().next_round().attack("Marcus", "Jan", 1, damage=0)
    assert bout.do(c.StopRound()).asked == [("Jan", "burn")]


def test_a_round_that_is_reopened_burns_only_once():
    bout = torched().next_round().do(c.StopRound(), burn=0).do(c.Set(informal=True))
    assert bout.do(c.StopRound()).asked == []


def test_an_action_puts_out_your_own_fire_or_anothers():
    own = torched().do(c.Extinguish(by="Jan"))
    helped = torched().next_round().do(c.Extinguish(by="Marcus", target="Jan"))
    assert (own.queue, own["Jan"].has("burning"), helped["Jan"].has("burning")) == ([], False, False)


def test_a_net_entangles_only_once_its_own_hit_is_resolved():
    bout = roman(marcus(weapon="Net")).attack("Marcus", "Jan", 1, damage=1, soak=2)
    assert (bout.dice("soak"), bout["Jan"].built_in_conditions) == (2, ["netted"])


def test_a_net_halves_every_pool():
    bout = roman(marcus(conditions=["netted"])).attack("Marcus", "Jan", 1, damage=0)
    assert (bout.dice("to_hit"), bout.dice("damage")) == (3, 3)
    bout.attack("Jan", "Marcus", 1, dodge=0, damage=1, soak=0)
    assert (bout.dice("dodge"), bout.dice("soak"), bout.end_round().dice("initiative", "Marcus")) == (3, 1, 2)


@pytest.mark.parametrize(("faces", "conditions"), [([7, 7, 7], ["netted"]), ([8, 2, 2], [])])
def test_escape_is_an_action_of_strength_and_athletics_at_difficulty_8(faces, conditions):
    bout = roman(marcus(conditions=["netted"], athletics=3)).do(c.Escape(by="Marcus"), escape=faces)
    assert (bout["Marcus"].built_in_conditions, bout.queue) == (conditions, ["Jan"])


@pytest.mark.parametrize(("dodge", "shield"), [(2, None), (1, "Scutum")])
def test_a_pilum_ruins_the_shield_that_stops_it_wholly(dodge, shield):
    bout = roman(marcus(weapon="Pilum"), fighter("Jan", shield="Scutum"))
    assert bout.attack("Marcus", "Jan", 2, dodge=dodge, damage=0)["Jan"].shield == shield


def test_a_new_weapon_takes_a_special_with_no_code():
    bolas = Item("Bolas", dice=0, ranged=True, entangles=True, initiative_dice=2)
    bout = Bout(GM, marcus(weapon="Bolas"), fighter("Jan"), items=[bolas])
    assert bout.dice("initiative", "Marcus") == 7
    assert bout.begin().attack("Marcus", "Jan", 1, damage=0)["Jan"].built_in_conditions == ["netted"]

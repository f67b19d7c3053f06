"""An attack, and who cannot dodge it (B5 to B7)."""

import pytest

from combat.engine.errors import Forbidden, Stale
from combat.engine.model import codec
from combat.engine.model import commands as c
from tests.engine.builder import clarissa, fighter, marcus, modern, roman


def test_to_hit_is_dexterity_and_the_weapons_ability():
    assert roman().attack("Marcus", "Jan").dice("to_hit") == 7
    assert roman(marcus(brawl=1)).attack("Marcus", "Jan", weapon="Fists").dice("to_hit") == 4


def test_after_a_miss_nobody_is_asked_to_dodge_and_nothing_is_spent():
    bout = roman().attack("Marcus", "Jan", 0, defense="dodge")
    assert (bout.asked, bout.queue) == ([], ["Jan"])


def test_the_target_of_a_hit_is_asked_whether_to_dodge():
    assert roman().attack("Marcus", "Jan", 1, defense=None).asked == [("Jan", "defend")]


def test_a_dodge_that_equals_the_attack_stops_it():
    assert roman().attack("Marcus", "Jan", 2, dodge=2).log[-1].outcome.result == "dodged"


def test_net_successes_past_the_first_add_damage_dice():
    assert roman().attack("Marcus", "Jan", 5, dodge=2).dice("damage") == 3 + 3 + 2


def test_potence_adds_a_success_a_dot_to_damage_that_adds_strength():
    assert roman(marcus(potence=2)).attack("Marcus", "Jan", 1, damage=1).roll("damage").successes == 3


def test_a_weapon_that_does_not_add_strength_leaves_out_potence_too():
    bout = roman(marcus(potence=2, weapon="Torch")).attack("Marcus", "Jan", 1, damage=1)
    assert (bout.dice("damage"), bout.roll("damage").successes) == (2, 1)


def test_with_no_damage_success_soak_is_not_rolled():
    assert roman().attack("Marcus", "Jan", 1, damage=0).asked == []


@pytest.mark.parametrize("state", ["grappled", "blinded", "staked", "torpor", "dead"])
def test_the_grappled_the_blind_and_the_down_cannot_dodge(state):
    bout = roman(marcus(), fighter("Jan", conditions=[state])).attack("Marcus", "Jan", 1, defense="dodge")
    with pytest.raises(Forbidden, match="cannot dodge"):
        bout.answer("defend", choice="dodge")


def test_an_unseen_attack_cannot_be_dodged():
    assert roman().attack("Marcus", "Jan", 1, unseen=True, defense=None).asked == [("Marcus", "damage")]


def test_a_blinded_attackers_difficulty_is_two_higher_and_ten_at_most():
    assert roman(marcus(conditions=["blinded"])).attack("Marcus", "Jan").prompt("to_hit").pool.difficulty == 8
    bout = modern(clarissa(conditions=["blinded"], weapon="Stake")).attack("Clarissa", "Stephan", aim="stake")
    assert bout.prompt("to_hit").pool.difficulty == 10


@pytest.mark.parametrize(("kind", "track"), [("vampire", "B"), ("ghoul", "BBB"), ("mortal", "BBB")])
def test_only_a_vampire_halves_bashing_after_soak_rounding_down(kind, track):
    bout = roman(marcus(weapon="Club"), fighter("Jan", kind=kind))
    assert bout.attack("Marcus", "Jan", 1, damage=5, soak=2)["Jan"].track == track


def test_acting_out_of_turn_is_forbidden():
    with pytest.raises(Forbidden, match="not Jan's turn"):
        roman().attack("Jan", "Marcus")


def test_a_second_tap_does_not_take_the_next_slot():
    bout = roman(marcus(celerity=1, celerity_paid=True), fighter("Jan", conditions=["dead"]))
    tap = c.Pass(by="Marcus", slot=bout.fight.current.key(1))
    with pytest.raises(Stale):
        bout.do(tap).do(tap)
    assert bout.queue == ["Marcus"]


def test_a_restart_between_damage_and_soak_keeps_the_slot_the_prompt_and_the_dice():
    bout = roman().attack("Marcus", "Jan", 1, damage=4)
    soak = bout.prompt("soak")
    bout.fight = codec.load_fight(codec.dump(bout.fight))
    assert (bout.queue[0], bout.fight.prompts) == ("Marcus", [soak])
    assert bout.answer("soak", 1)["Jan"].track == "LLL"

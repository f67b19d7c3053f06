"""Gloria Mundi's dodge: its pool, its cost, and splitting (G3 to G5)."""

import pytest

from combat.engine.errors import Forbidden
from combat.engine.model import commands as c
from tests.engine.builder import GM, Bout, fighter, marcus


def outnumbered(*order, **given):
    return Bout(GM, marcus(**given), fighter("Jan"), fighter("Ann")).begin(*order)


@pytest.mark.parametrize(
    ("weapon", "reach", "holds", "dice", "difficulty"),
    [
        ("Knife", "far", {"weapon": "Gladius"}, 7, 6),
        ("Knife", "far", {"weapon": "Bow"}, 7, 6),
        ("Knife", "far", {"shield": "Aspis"}, 9, 6),
        ("Fists", "far", {}, 4, 6),
        ("Teeth", "far", {"weapon": "Claws"}, 4, 6),
        ("Knife", "far", {}, 4, 8),
        ("Knife", "far", {"weapon": "Claws"}, 4, 8),
        ("Bow", "far", {"shield": "Scutum"}, 9, 6),
        ("Bow", "close", {"weapon": "Gladius"}, 5, 8),
    ],
)
def test_the_attack_and_what_is_in_hand_decide_the_dodge(weapon, reach, holds, dice, difficulty):
    bout = outnumbered("Jan", brawl=1, **({"weapon": None} | holds))
    pool = bout.attack("Jan", "Marcus", 1, weapon=weapon, range=reach, defense="dodge").prompt("dodge").pool
    assert (pool.size, pool.difficulty) == (dice, difficulty)


def test_the_unspent_normal_action_buys_dodging_for_the_rest_of_the_round():
    bout = outnumbered("Jan", "Ann").attack("Jan", "Marcus", 1, dodge=1)
    assert bout.queue == ["Ann"]
    bout.attack("Ann", "Marcus", 1, dodge=1)
    assert (bout.dice("dodge"), bout["Marcus"].owes_action) == (7, False)


def test_with_the_normal_action_spent_the_last_celerity_action_pays():
    bout = outnumbered(celerity=2, celerity_paid=True).passes("Marcus").attack("Jan", "Marcus", 1, dodge=1)
    assert [(slot.who, slot.celerity) for slot in bout.fight.queue] == [("Ann", 0), ("Marcus", 1)]


def test_with_nothing_left_a_dodge_borrows_next_rounds_action():
    bout = outnumbered().passes("Marcus").attack("Jan", "Marcus", 1, dodge=1)
    assert bout["Marcus"].owes_action
    assert bout.next_round().queue == ["Jan", "Ann"]


def test_the_debt_is_never_more_than_one_action_and_a_round_without_borrowing_clears_it():
    bout = outnumbered().passes("Marcus")
    for _ in range(3):
        bout.attack("Jan", "Marcus", 1, dodge=1).attack("Ann", "Marcus", 1, dodge=1).next_round()
    assert bout.queue == ["Jan", "Ann"]
    assert bout.next_round().queue == ["Marcus", "Jan", "Ann"]


def test_in_the_round_of_a_debt_celerity_still_pays_for_a_dodge():
    bout = outnumbered(celerity=1, owes_action=True).do(c.Spend(by="Marcus", on="celerity")).next_round()
    assert bout.queue == ["Jan", "Ann", "Marcus"]
    assert (bout.attack("Jan", "Marcus", 1, dodge=1).queue, bout["Marcus"].owes_action) == (["Ann"], False)


def test_seven_to_hit_and_five_to_dodge_split_into_three_and_two_and_damage_stays_whole():
    bout = outnumbered().attack("Marcus", "Jan", 1, damage=0, split="dodge")
    assert (bout.dice("to_hit"), bout.dice("damage")) == (3, 6)
    bout.attack("Jan", "Marcus", 1, dodge=1, weapon="Bow")
    assert (bout.dice("dodge"), bout["Marcus"].owes_action) == (2, False)


def test_the_dodging_half_can_come_first():
    bout = outnumbered("Jan").attack("Jan", "Marcus", 1, dodge=1, defense="split")
    assert bout.dice("dodge") == 3
    assert bout.attack("Marcus", "Jan").dice("to_hit") == 3


def test_an_action_splits_only_once():
    bout = outnumbered("Jan").attack("Jan", "Marcus", 1, dodge=1, defense="split")
    with pytest.raises(Forbidden, match="only once"):
        bout.attack("Marcus", "Jan", split="dodge")


def test_a_spent_action_cannot_be_split():
    bout = outnumbered().passes("Marcus").attack("Jan", "Marcus", 1, defense=None)
    with pytest.raises(Forbidden, match="no whole normal action"):
        bout.answer("defend", choice="split")

"""Dice, automatic successes and pools (B1 to B4)."""

import pytest

from combat.engine.errors import Forbidden
from combat.engine.model import commands as c
from combat.engine.model.dice import Pool, Term, take, throw
from tests.engine.builder import fighter, marcus, roman


def dice(number):
    return Pool.of(Term("Dice", number))


def test_each_die_at_or_above_the_difficulty_is_a_success():
    assert take(dice(4), [5, 6, 7, 10]).successes == 3
    assert take(dice(4).at(8), [5, 6, 7, 10]).successes == 1


def test_each_1_cancels_a_success_down_to_none():
    assert take(dice(3), [1, 7, 8]).successes == 1
    assert take(dice(3), [1, 1, 8]).successes == 0


def test_a_botch_is_a_1_with_no_die_at_the_difficulty():
    assert [take(dice(3), faces).botch for faces in ([1, 2, 3], [1, 1, 8], [2, 3, 4])] == [True, False, False]


def test_a_specialty_rolls_each_10_again():
    assert throw(dice(2), iter([10, 3, 10, 7]).__next__, specialty=True).faces == (10, 3, 10, 7)
    assert throw(dice(2), iter([10, 3, 10, 7]).__next__).faces == (10, 3)


def test_rerolled_dice_can_only_add():
    assert take(dice(2), [10, 7, 1], specialty=True).successes == 2
    assert take(dice(3), [10, 1, 1, 8], specialty=True).successes == 1


def test_a_specialty_serves_a_roll_of_its_trait():
    bout = roman(marcus(specialties={"melee": "Gladius"}))
    assert (
        bout.attack("Marcus", "Jan", [10, 2, 2, 2, 2, 2, 2, 6], specialty=True).roll("to_hit").successes == 2
    )


def test_a_specialty_that_does_not_apply_is_refused_when_declared():
    bout = roman(marcus(specialties={"brawl": "Biting"}))
    with pytest.raises(Forbidden, match="No specialty"):
        bout.attack("Marcus", "Jan", specialty=True)
    assert bout.attack("Marcus", "Jan", 1, specialty=True, force=True).asked == [("Marcus", "damage")]


def test_damage_and_soak_ignore_1s_and_never_botch():
    bout = roman(marcus(strength=1)).attack("Marcus", "Jan", 1, damage=[1, 1, 7, 8], soak=[1, 2])
    assert (bout.roll("damage").successes, bout.roll("soak").botch) == (2, False)


def test_each_soak_success_removes_a_level():
    assert roman().attack("Marcus", "Jan", 1, damage=5, soak=2)["Jan"].track == "LLL"


def test_a_damage_pool_is_at_least_one_die_after_halving():
    bout = roman(marcus(strength=1, weapon="Knife", conditions=["netted"]))
    assert bout.attack("Marcus", "Jan", 1).dice("damage") == 1


def test_willpower_buys_a_success_that_no_1_cancels():
    bout = roman(marcus(melee=0)).attack("Marcus", "Jan", [1, 3, 4], willpower=True)
    assert (bout.roll("to_hit").successes, bout.roll("to_hit").botch, bout["Marcus"].willpower) == (
        1,
        False,
        4,
    )


def test_willpower_is_spent_once_a_round():
    bout = (
        roman()
        .attack("Marcus", "Jan", 0, damage=0, willpower=True)
        .attack("Jan", "Marcus", 1, defense="dodge")
    )
    with pytest.raises(Forbidden, match="already spent Willpower"):
        bout.answer("dodge", 0, willpower=True)
    assert (
        bout.answer("dodge", 1)
        .next_round()
        .next_round()
        .attack("Marcus", "Jan", willpower=True)["Marcus"]
        .willpower
        == 3
    )


def test_willpower_needs_a_point_and_an_action():
    with pytest.raises(Forbidden, match="no Willpower"):
        roman(marcus(willpower=0)).attack("Marcus", "Jan", willpower=True)
    with pytest.raises(Forbidden, match="only on an action"):
        roman().attack("Marcus", "Jan", 1).answer("damage", 0, willpower=True)


def test_a_pool_is_summed_first_and_rounded_down_only_at_the_end():
    assert dice(9).halved("split action").plus(Term("wounds", -2)).halved("mounted").size == 1


def test_a_pool_shows_its_working():
    pool = Pool.of(Term("Dexterity", 3), Term("Melee", 4), Term("Scutum", 4)).halved("split action")
    assert pool.working == "Dexterity 3 + Melee 4 + Scutum 4 = 11, halved (split action): 5 dice"
    assert dice(120).working == "Dice 120 = 120, at most 100: 100 dice"


def test_an_attack_with_no_dice_cannot_be_tried():
    with pytest.raises(Forbidden, match="no dice to attack"):
        roman(marcus(melee=2, track="LLLLLL")).attack("Marcus", "Jan", willpower=True)


def test_a_dodge_with_no_dice_cannot_be_tried():
    bout = roman(marcus(), fighter("Jan", track="LLLL")).attack("Marcus", "Jan", 1, defense=None)
    assert bout.asked == [("Marcus", "damage")]


def test_any_other_empty_pool_yields_only_its_automatic_successes():
    bout = roman(marcus(strength=1, potence=1, conditions=["netted"])).do(c.Escape(by="Marcus"))
    assert (bout.dice("escape"), bout.roll("escape").successes, bout["Marcus"].built_in_conditions) == (
        0,
        1,
        [],
    )

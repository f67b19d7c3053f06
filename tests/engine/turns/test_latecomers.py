"""Latecomers and leavers: the current slot stays current, and nobody acts twice."""

import pytest

from combat.engine.errors import Refused
from combat.engine.model import commands as c
from tests.engine.builder import fighter, marcus, modern, roman


def joined(score):
    bout = (
        roman(marcus(), fighter("Jan"), fighter("Bo")).passes("Marcus").do(c.Join(fighters=[fighter("Ann")]))
    )
    return bout.do(c.Edit(target="Ann", initiative=score))


def test_a_latecomer_rolls_on_joining_and_holds_nobody_up():
    bout = modern().do(c.Join(fighters=[fighter("Ann")]))
    assert bout.asked == [("Ann", "initiative")]
    assert bout.passes("Clarissa").answer("initiative", 1).queue == ["Stephan", "Ann"]


def test_a_quick_latecomer_acts_this_round_after_the_current_slot():
    assert joined(99).queue == ["Jan", "Ann", "Bo"]


def test_a_slow_latecomer_takes_their_place_in_the_order():
    assert joined(0).queue == ["Jan", "Bo", "Ann"]


def test_a_latecomer_who_brings_a_score_is_placed_by_it():
    assert roman().do(c.Join(fighters=[joined(99)["Ann"]])).queue == ["Marcus", "Ann", "Jan"]


def test_a_leaver_takes_their_slots_and_questions_with_them():
    bout = joined(0).attack("Jan", "Bo").do(c.Leave(target="Jan"))
    assert (bout.queue, bout.asked) == (["Bo", "Ann"], [])


def test_an_attack_on_someone_who_leaves_is_over():
    assert joined(0).attack("Jan", "Bo", 1).do(c.Leave(target="Bo")).queue == ["Ann"]


def test_someone_who_leaves_and_returns_acts_from_the_next_round():
    bout = (
        modern().passes("Clarissa").do(c.Leave(target="Clarissa")).do(c.Leave(target="Clarissa", back=True))
    )
    assert bout.queue == ["Stephan"]
    assert bout.end_round().queue == ["Clarissa", "Stephan"]


def test_nobody_joins_twice_and_a_fight_holds_200():
    with pytest.raises(Refused, match="already in the fight"):
        roman().do(c.Join(fighters=[fighter("Jan")]))
    with pytest.raises(Refused, match="at most 200"):
        roman().do(c.Join(fighters=[fighter(f"Extra {n}") for n in range(199)]))


@pytest.mark.parametrize("table", [roman, modern])
def test_a_latecomer_attacked_before_rolling_dodges_with_this_rounds_action(table):
    bout = table(fighter("Bo"), fighter("Jan")).do(c.Join(fighters=[fighter("Ann")]))
    bout.attack("Bo", "Ann", 1, dodge=1).answer("initiative", 1)
    assert (bout.queue, bout["Ann"].owes_action) == (["Jan"], False)

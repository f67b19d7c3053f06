"""Real dice, typed in."""

import pytest

from combat.engine.errors import Forbidden, Refused
from combat.engine.model.dice import Pool, Term, take
from tests.engine.builder import roman

SIX = Pool.of(Term("Dice", 6))


@pytest.mark.parametrize("typed", ["456780", "4 5 6 7 8 10", "4,5,6,7,8,0", " 4, 5; 6  7 8 0 "])
def test_faces_are_read_however_they_are_typed(typed):
    roll = take(SIX, typed)
    assert (roll.faces, roll.successes) == ((4, 5, 6, 7, 8, 10), 4)


@pytest.mark.parametrize("typed", ["4", "4s", "4 successes", 4])
def test_one_number_is_a_count_of_successes(typed):
    assert (take(SIX, typed).faces, take(SIX, typed).successes) == ((), 4)


def test_for_a_single_die_a_bare_number_is_its_face():
    one = Pool.of(Term("Dice", 1))
    assert [take(one, typed).successes for typed in ("7", "10", "2", "1s", "0s")] == [1, 1, 0, 1, 0]


def test_a_single_die_takes_its_result_in_a_word():
    results = [take(Pool.of(Term("Dice", 1)), typed).result for typed in ("Success", "failure", "botch")]
    assert results == ["1 success", "0 successes", "botch"]


@pytest.mark.parametrize("typed", ["0", " 1 "])
def test_a_bare_0_or_1_for_a_single_die_is_asked_about(typed):
    with pytest.raises(Refused, match="the die's face, or the successes"):
        take(Pool.of(Term("Dice", 1)), typed)
    assert take(Pool(flat=True), typed).score == (int(typed) or 10)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("45678", "5 faces for 6 dice"),
        ("4 5 6 7 8 11", "no face 11"),
        ("four", "neither faces"),
        ("", "neither faces"),
        ("-1", "neither faces"),
        ("4\x00", "neither faces"),
        ("٤", "neither faces"),
    ],
)
def test_what_does_not_fit_gets_a_message(typed, cause):
    with pytest.raises(Refused, match=cause):
        take(SIX, typed)


def test_a_botch_can_be_called_by_name():
    assert roman().attack("Marcus", "Jan", "botch").log[-1].outcome.result == "botched"


def test_a_count_cannot_pass_the_pool_unless_the_storyteller_insists():
    bout = roman().attack("Marcus", "Jan")
    with pytest.raises(Forbidden, match="7 dice cannot give 8"):
        bout.answer("to_hit", 8)
    assert bout.answer("to_hit", 8, force=True).dice("damage") == 13


def test_four_to_hit_and_two_to_dodge_ask_for_seven_damage_dice_and_any_step_can_be_rolled():
    bout = roman().attack("Marcus", "Jan", "4", dodge="2")
    assert bout.dice("damage") == 7
    assert len(bout.answer("damage").roll("damage").faces) == 7

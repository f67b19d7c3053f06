"""Initiative, ties and waiting (G1, F1, B12, B13)."""

import pytest

from combat.engine.errors import Forbidden, Stale
from combat.engine.model import codec
from combat.engine.model import commands as c
from tests.engine.builder import FORUM, GM, Bout, clarissa, fighter, marcus, modern, roman


def three(rules=GM):
    return Bout(rules, fighter("Jan"), marcus(weapon=None, player=True), fighter("Ann"))


def rolled(bout, **rolls):
    return bout.do(c.RollInitiative(rolls=rolls))


def test_gloria_mundi_rolls_wits_and_alertness_at_difficulty_4_every_round():
    bout = three()
    assert (bout.dice("initiative", "Marcus"), bout.prompt("initiative").pool.difficulty) == (5, 4)
    assert rolled(bout, Jan=1, Marcus=0, Ann=2).queue == ["Ann", "Jan", "Marcus"]
    assert (bout.end_round().queue, len(bout.asked)) == ([], 3)


def test_botches_go_last():
    assert rolled(three(), Jan=0, Marcus=[1, 2, 2, 3, 3], Ann=0).queue == ["Jan", "Ann", "Marcus"]


def test_a_horse_a_spear_and_traded_celerity_add_up():
    bout = Bout(GM, marcus(weapon="Spear", conditions=["mounted"], celerity=1, celerity_paid=True))
    assert bout.do(c.Trade(by="Marcus", actions=1)).dice("initiative") == 20


def test_ties_go_to_the_higher_rating_then_to_whoever_joined_first_on_every_load():
    bout = rolled(three(), Ann=1, Jan=1, Marcus=1)
    assert bout.queue == codec.load_fight(codec.dump(bout.fight)).order == ["Marcus", "Jan", "Ann"]


def test_the_forum_adds_one_die_to_dexterity_and_wits_once_for_the_fight():
    bout = rolled(three(FORUM), Jan=[8], Marcus=[5], Ann=[1])
    assert (bout.roll("initiative", "Marcus").score, bout.queue) == (11, ["Jan", "Marcus", "Ann"])
    assert (bout.end_round().queue, bout.asked) == (["Jan", "Marcus", "Ann"], [])
    with pytest.raises(Stale):
        rolled(bout, Ann=[10])


def test_on_the_forum_someone_who_was_down_at_the_roll_rolls_on_getting_up():
    bout = modern(clarissa(), fighter("Jan", track="LLLLLLL")).do(c.Spend(by="Jan", on="heal"))
    assert bout.answer("initiative", 4, "Jan").queue == ["Clarissa"]
    assert bout.end_round().queue == ["Clarissa", "Jan"]


def test_on_the_forum_someone_who_fell_later_keeps_the_old_score_or_may_roll_once_afresh():
    bout = rolled(three(FORUM), Jan=[3], Marcus=[1], Ann=[1]).do(
        c.Wound(target="Ann", type="lethal", levels=7)
    )
    bout.do(c.Edit(target="Ann", track=""))
    assert (bout.asked, bout.end_round().queue) == ([], ["Marcus", "Jan", "Ann"])
    assert rolled(bout, Ann=[10]).queue == ["Ann", "Marcus", "Jan"]
    with pytest.raises(Stale):
        rolled(bout, Ann=[1])


def test_a_typed_roll_is_kept_when_the_rest_are_rolled():
    bout = rolled(three(), Marcus=4).do(c.RollInitiative(rest="all"))
    assert (bout["Marcus"].initiative.score, len(bout.queue)) == (4, 3)


def test_rolling_for_the_npcs_leaves_the_players_their_dice():
    assert three().do(c.RollInitiative(rest="npcs")).asked == [("Marcus", "initiative")]


@pytest.mark.parametrize(("shared", "different"), [(False, 6), (True, 1)])
def test_one_command_rolls_for_six_legionaries_and_a_shared_roll_is_a_choice(shared, different):
    bout = Bout(GM, *(fighter(f"Legionary {n}", group="Legionary", alertness=4) for n in range(6)))
    bout.do(c.RollInitiative(rest="all", shared=shared))
    assert (len(bout.queue), len({entry.roll.faces for entry in bout.log})) == (6, different)


def test_those_who_wait_act_after_the_others_in_order_and_before_celerity():
    bout = roman(marcus(), fighter("Jan"), fighter("Ann", celerity=1, celerity_paid=True))
    bout.do(c.Defer(by="Marcus", to="end")).do(c.Defer(by="Jan", to="end"))
    assert bout.queue == ["Ann", "Marcus", "Jan", "Ann"]


def test_waiting_is_once_a_round_and_leaves_the_order_alone():
    bout = modern().do(c.Defer(by="Clarissa", to="end")).passes("Stephan")
    with pytest.raises(Forbidden, match="already waited"):
        bout.do(c.Defer(by="Clarissa", to="end"))
    assert bout.end_round().queue == ["Clarissa", "Stephan"]


def test_a_celerity_action_cannot_wait():
    bout = roman(marcus(celerity=1, celerity_paid=True)).passes("Marcus", "Jan")
    with pytest.raises(Forbidden, match="normal action"):
        bout.do(c.Defer(by="Marcus", to="end"))

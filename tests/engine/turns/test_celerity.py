"""Celerity in both timings (B11, G2, F4)."""

import pytest

from combat.engine.errors import Forbidden, Refused
from combat.engine.model import commands as c
from tests.engine.builder import FORUM, GM, Bout, clarissa, fighter, marcus, modern, roman

BUY = c.Spend(by="Marcus", on="celerity")


def test_extra_actions_come_after_the_normal_slots_in_passes_for_one_round():
    bout = roman(
        marcus(celerity=2, celerity_paid=True), fighter("Jan", celerity=3, celerity_paid=True), fighter("Ann")
    )
    assert bout.queue == ["Marcus", "Jan", "Ann", "Marcus", "Jan", "Marcus", "Jan", "Jan"]
    assert bout.next_round().queue == ["Marcus", "Jan", "Ann"]


@pytest.mark.parametrize(("table", "division"), [(roman, {"split": "dodge"}), (modern, {"actions": 2})])
def test_a_celerity_action_cannot_be_split(table, division):
    bout = table(marcus(celerity=1, celerity_paid=True, weapon=None), fighter("Jan")).passes("Marcus", "Jan")
    with pytest.raises(Forbidden, match="cannot be split"):
        bout.attack("Marcus", "Jan", **division)


def test_celerity_needs_the_discipline_and_is_bought_once():
    with pytest.raises(Forbidden, match="no Celerity"):
        roman().do(BUY)
    with pytest.raises(Forbidden, match="already paid"):
        roman(marcus(celerity=1, generation=8)).do(BUY).do(BUY)


def test_in_gloria_mundi_celerity_paid_before_initiative_works_that_round():
    assert Bout(GM, marcus(celerity=2)).do(BUY).begin().queue == ["Marcus"] * 3


def test_in_gloria_mundi_celerity_paid_later_works_next_round():
    bout = roman(fighter("Jan"), marcus(celerity=1)).do(BUY)
    assert bout.queue == ["Jan", "Marcus"]
    assert bout.next_round().queue == ["Jan", "Marcus", "Marcus"]


def test_a_traded_action_gives_five_initiative_dice_and_is_gone():
    bout = Bout(GM, marcus(celerity=3)).do(BUY).do(c.Trade(by="Marcus", actions=2))
    assert bout.dice("initiative") == 15
    assert bout.begin().queue == ["Marcus"] * 2


@pytest.mark.parametrize(
    ("bout", "cause"),
    [
        (Bout(GM, marcus(celerity=2)), "has not paid"),
        (Bout(GM, marcus(celerity=1, celerity_paid=True)), "only 1"),
        (roman(marcus(celerity=2, celerity_paid=True)), "before the initiative roll"),
        (Bout(FORUM, fighter("Marcus", celerity=2, celerity_paid=True)), "no trading"),
    ],
)
def test_only_paid_actions_are_traded_and_only_before_a_gloria_mundi_roll(bout, cause):
    with pytest.raises(Refused, match=cause):
        bout.do(c.Trade(by="Marcus", actions=2))


def test_on_the_forum_celerity_starts_next_round():
    bout = modern(fighter("Marcus", celerity=1)).do(BUY)
    assert bout.queue == ["Marcus", "Stephan"]
    assert bout.end_round().queue == ["Marcus", "Stephan", "Marcus"]


def test_on_the_forum_blood_is_announced_on_your_own_slot_and_never_afterwards():
    bout = modern(clarissa(), fighter("Marcus", celerity=1))
    with pytest.raises(Forbidden, match="own turn"):
        bout.do(BUY)
    with pytest.raises(Forbidden, match="own turn"):
        bout.passes("Clarissa", "Marcus").do(BUY)


def test_on_the_forum_a_celerity_slot_serves_to_announce():
    bout = modern(fighter("Marcus", celerity=1, celerity_paid=True)).passes("Marcus", "Stephan")
    assert bout.do(BUY)["Marcus"].blood == 9


def test_on_the_forum_whoever_lost_the_slot_before_it_came_may_announce_at_any_point():
    dodged = modern(clarissa(), fighter("Marcus", celerity=1)).attack("Clarissa", "Marcus", 1, dodge=1)
    assert dodged.do(BUY)["Marcus"].blood == 9
    felled = modern(clarissa(), fighter("Marcus", track="LLLLLLL"))
    assert felled.do(c.Spend(by="Marcus", on="heal"))["Marcus"].track == "LLLLLL"

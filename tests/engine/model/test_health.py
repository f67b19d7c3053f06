"""The health track, to its end (B8, B9)."""

import pytest

from combat.engine.model import commands as c
from tests.engine.builder import FORUM, GM, Bout, clarissa, fighter, marcus, roman


def wounded(damage_type, levels, **jan):
    return roman(marcus(), fighter("Jan", **jan)).do(c.Wound(target="Jan", type=damage_type, levels=levels))


def test_the_track_is_written_worst_first():
    assert wounded("aggravated", 1, track="BLL")["Jan"].track == "ALLB"


@pytest.mark.parametrize(("boxes", "lost"), [(1, 0), (2, 1), (3, 1), (4, 2), (5, 2), (6, 5)])
def test_wounds_come_off_to_hit(boxes, lost):
    assert roman(marcus(track="B" * boxes)).attack("Marcus", "Jan").dice("to_hit") == 7 - lost


def test_wounds_come_off_initiative_dodges_and_other_actions():
    assert Bout(GM, marcus(track="LLLL")).dice("initiative") == 3
    assert Bout(FORUM, clarissa(track="LLLL")).answer("initiative", 5).roll("initiative").score == 9
    assert (
        roman(fighter("Jan"), marcus(track="LLLL")).attack("Jan", "Marcus", 1, defense="dodge").dice("dodge")
        == 5
    )
    assert roman(marcus(track="LLLL")).do(c.Act(by="Marcus", traits=["wits", "alertness"])).dice("feat") == 3


def test_wounds_come_off_neither_damage_nor_soak():
    bout = roman(marcus(track="LLLL"), fighter("Jan", track="LLLL")).attack("Marcus", "Jan", 1, damage=1)
    assert (bout.dice("damage"), bout.dice("soak")) == (6, 2)


@pytest.mark.parametrize(
    ("damage_type", "levels", "track", "worst"),
    [
        ("bashing", 2, "LLLLLBB", "torpor"),
        ("lethal", 1, "LLLLLLB", "torpor"),
        ("aggravated", 1, "ALLLLLB", "dead"),
    ],
)
def test_past_a_full_track_a_vampire_meets_torpor_or_final_death(damage_type, levels, track, worst):
    jan = wounded(damage_type, levels, track="LLLLLBB")["Jan"]
    assert (jan.track, jan.worst) == (track, worst)


@pytest.mark.parametrize("kind", ["mortal", "ghoul"])
@pytest.mark.parametrize("damage_type", ["bashing", "lethal"])
def test_the_living_die_once_no_bashing_box_is_left_to_overwrite(kind, damage_type):
    jan = wounded(damage_type, 1, kind=kind, track="LLLLLLB")["Jan"]
    assert (jan.track, jan.worst) == ("LLLLLLL", "incapacitated")
    assert wounded(damage_type, 2, kind=kind, track="LLLLLLB")["Jan"].worst == "dead"


def test_an_incapacitated_vampire_with_no_blood_falls_into_torpor():
    assert wounded("lethal", 7, blood=0)["Jan"].worst == "torpor"
    assert wounded("lethal", 7, blood=1).do(c.Spend(by="Jan", on="strength"))["Jan"].worst == "torpor"


def test_the_last_point_of_blood_can_heal_a_vampire_out_of_danger():
    assert wounded("lethal", 7, blood=1).do(c.Spend(by="Jan", on="heal"))["Jan"].worst == ""


def test_the_down_lose_their_slots_and_roll_no_initiative():
    bout = wounded("lethal", 7, celerity=2, celerity_paid=True)
    assert bout.queue == ["Marcus"]
    assert bout.end_round().asked == [("Marcus", "initiative")]


def test_someone_who_gets_up_acts_from_the_next_round():
    bout = wounded("lethal", 7).do(c.Spend(by="Jan", on="heal"))
    assert bout.queue == ["Marcus"]
    assert bout.next_round().queue == ["Marcus", "Jan"]


@pytest.mark.parametrize(
    ("choice", "worst"), [("dead", "dead"), ("torpor", "torpor"), ("spared", "incapacitated")]
)
def test_the_storyteller_confirms_or_softens_final_death(choice, worst):
    assert wounded("aggravated", 8).answer("fate", choice=choice)["Jan"].worst == worst


def test_a_fate_left_unanswered_stands_and_holds_nothing_up():
    assert wounded("aggravated", 8).passes("Marcus").end_round()["Jan"].worst == "dead"

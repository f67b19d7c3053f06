"""The nights between fights, as the manual gives them."""

import random

import pytest

from campaign import nights
from campaign.nights import Plan, Vitals
from combat.engine.model.fighter import ActiveCondition, Fighter


def passed(plan=None, kind="vampire", days_healing=0, **state):
    pool = {"vampire": 10, "ghoul": 2}.get(kind, 0)
    fighter = Fighter("a", "Ann", kind=kind, **{"blood_pool": pool, "blood": pool} | state)
    return nights.pass_nights(fighter, nights.vitals_of(fighter, days_healing), plan or Plan())


def test_waking_costs_a_point_and_a_point_heals_a_level():
    after = passed(track="LLLB").after
    assert (after.track, after.blood) == ("", 5)


def test_waking_with_no_blood_costs_a_lethal_level_and_at_last_torpor():
    assert passed(blood=0).after.track == "L"
    result = passed(Plan(nights=30), blood=2)
    assert (result.after.track, result.after.conditions) == ("L" * 7, ["torpor"])
    assert "falls into torpor on night 9" in result.phrases


def test_unasked_a_vampire_keeps_enough_to_wake_but_spends_all_when_told():
    assert passed(Plan(nights=3), track="LLLL", blood=6).after == Vitals("LL", 1, 5, [])
    told = passed(Plan(heal=4), track="LLLL", blood=4)
    assert (told.after.track, told.after.blood, told.remarks) == ("L", 0, ["has no blood to heal more"])


def test_an_aggravated_level_costs_five_blood_and_a_day():
    assert passed(Plan(feed=50), track="AAA").after.track == "AA"
    result = passed(Plan(nights=3, feed=50), track="AAA")
    assert (result.after.track, result.fed, result.willpower_spent) == ("", 18, 0)


def test_each_further_aggravated_level_that_day_also_costs_willpower():
    after = passed(Plan(feed=6, aggravated=3), track="AAA").after
    assert after == Vitals("", 0, 3, [])
    spent = passed(Plan(feed=50, aggravated=3, willpower_a_night=0), track="AAA", willpower=1)
    assert spent.after.track == "A" and spent.remarks == ["cannot pay for more aggravated levels"]


def test_willpower_comes_back_by_the_night_or_with_the_end_of_a_story():
    assert passed(Plan(nights=2), willpower=0).after.willpower == 2
    assert passed(Plan(nights=2, willpower_a_night=0), willpower=0).after.willpower == 0
    assert passed(Plan(story_ended=True), willpower=0).after.willpower == 5


def test_a_house_rule_heals_two_bashing_a_point():
    assert passed(Plan(bashing_a_point=2), track="LBBB").after.blood == 6


@pytest.mark.parametrize(("levels", "days"), list(enumerate([1, 3, 7, 30, 60, 90, 150], start=1)))
def test_the_living_heal_a_level_at_a_time(levels, days):
    assert len(passed(Plan(nights=days - 1), "mortal", track="L" * levels).after.track) == levels
    assert len(passed(Plan(nights=days), "mortal", track="L" * levels).after.track) == levels - 1


def test_bashing_is_gone_in_a_day_the_worst_heals_first_and_the_days_add_up():
    assert passed(kind="mortal", track="ALBB", drained=3).after == Vitals("AL", 0, 5, [], 2, 1)
    assert passed(kind="mortal", track="AL", days_healing=2).after.track == "L"


def test_extra_boxes_take_a_day_each():
    bear = {"health_track": (0, 0, 0, 1, 1, 1, 3, 3, 5)}
    assert passed(Plan(nights=4), "animal", track="LLLL", **bear).after.track == ""
    assert passed(Plan(nights=2), "animal", track="LLLLL", **bear).after.track == "LLLLL"


def test_a_ghoul_spends_blood_only_when_told():
    assert passed(kind="ghoul", track="LLL").after.blood == 2
    assert passed(Plan(heal=2), "ghoul", track="LLL").after.track == "L"


@pytest.mark.parametrize("condition", ["torpor", "staked", "dead"])
def test_those_who_do_not_wake_do_not_change(condition):
    assert passed(track="L", conditions=[ActiveCondition(condition)]).after == Vitals("L", 10, 5, [condition])


def test_every_point_of_blood_is_accounted_for():
    rng = random.Random(1)
    for _ in range(300):
        blood, track = (
            rng.randint(0, 10),
            "".join(sorted(rng.choices("ALB", k=rng.randint(0, 7)), key="ALB".index)),
        )
        plan = Plan(rng.randint(1, 9), rng.randint(0, 20), *(rng.choice([None, 0, 2, 7]) for _ in range(2)))
        told = passed(plan, blood=blood, track=track)
        spent = told.waking + told.healing_blood + 5 * told.aggravated
        assert 0 <= told.after.blood == blood + told.fed - spent <= 10
        assert told.fed <= plan.feed


@pytest.mark.parametrize("heal", [None, 3])
def test_the_blood_for_typed_aggravated_levels_is_kept_from_other_healing(heal):
    result = passed(Plan(nights=2, heal=heal, aggravated=2), track="AALLL", blood_pool=13, blood=13)
    assert (result.aggravated, result.healed) == (2, 1 if heal else 0)

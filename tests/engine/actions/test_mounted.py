"""Fighting from a horse (G9)."""

import pytest

from combat.engine.errors import Forbidden
from combat.engine.model import commands as c
from tests.engine.builder import marcus, roman


def rider():
    return roman(marcus(conditions=["mounted"], dexterity=5, ride=3, athletics=2))


def test_a_rider_halves_to_hit_and_damage():
    bout = rider().attack("Marcus", "Jan", 1)
    assert (bout.dice("to_hit"), bout.dice("damage")) == (4, 3)


def test_a_rider_halves_the_dodge_but_not_the_soak():
    bout = rider().passes("Marcus").attack("Jan", "Marcus", 1, dodge=0, damage=1)
    assert (bout.dice("dodge"), bout.dice("soak")) == (4, 3)


def test_a_rider_halves_athletics():
    assert rider().do(c.Act(by="Marcus", traits=["dexterity", "athletics"])).dice("feat") == 3


def test_controlling_the_horse_is_an_action_of_wits_and_ride_which_is_not_halved():
    bout = rider().do(c.Ride(by="Marcus", difficulty=8), ride=1)
    assert (bout.dice("ride"), bout.roll("ride").pool.difficulty, bout.queue) == (6, 8, ["Jan"])


def test_split_with_a_ride_roll_an_attack_is_halved_twice_and_goes_on_if_the_roll_fails():
    bout = rider().attack("Marcus", "Jan", ride=0, split="ride")
    assert (bout.dice("ride"), bout.dice("to_hit")) == (3, 2)


@pytest.mark.parametrize("deed", [c.Ride(by="Marcus"), c.Attack(by="Marcus", target="Jan", split="ride")])
def test_a_ride_roll_needs_a_horse(deed):
    with pytest.raises(Forbidden, match="not mounted"):
        roman().do(deed)

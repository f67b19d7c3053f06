"""The seven options, each set both ways."""

import pytest

from combat.engine.model import commands as c
from tests.engine.builder import clarissa, fighter, marcus, modern, roman


def both(measure, option):
    return [measure(**{option: value}) for value in (True, False)]


def test_ones_can_cancel_on_damage_and_soak_which_still_never_botch():
    def measure(**options):
        damage = (
            roman(marcus(strength=1), **options)
            .attack("Marcus", "Jan", 1, damage=[1, 1, 7, 8])
            .roll("damage")
        )
        soak = roman(**options).attack("Marcus", "Jan", 1, damage=1, soak=[1, 7]).roll("soak")
        ones = roman(**options).attack("Marcus", "Jan", 1, damage=[1] * 6).roll("damage")
        return damage.successes, soak.successes, ones.botch

    assert both(measure, "ones_cancel_damage_and_soak") == [(0, 0, False), (2, 1, False)]


@pytest.mark.parametrize(("weapon", "dice"), [("Gladius", [4, 6]), ("Torch", [2, 2])])
def test_wounds_can_reduce_damage_that_adds_strength(weapon, dice):
    def measure(**options):
        return roman(marcus(track="LLLL", weapon=weapon), **options).attack("Marcus", "Jan", 1).dice("damage")

    assert both(measure, "wounds_reduce_damage") == dice


def test_vampires_can_take_bashing_whole():
    def measure(**options):
        return roman(**options).do(c.Wound(target="Jan", type="bashing", levels=3))["Jan"].track

    assert both(measure, "vampires_halve_bashing") == ["B", "BBB"]


def test_gloria_mundi_can_roll_initiative_once():
    assert both(lambda **options: roman(**options).end_round().queue, "initiative_each_round") == [
        [],
        ["Marcus", "Jan"],
    ]


def test_a_rider_can_do_whole_damage():
    def measure(**options):
        bout = roman(marcus(conditions=["mounted"]), **options).attack("Marcus", "Jan", 1)
        return bout.dice("to_hit"), bout.dice("damage")

    assert both(measure, "mounted_halves_damage") == [(3, 3), (3, 6)]


def test_a_net_can_spare_damage_and_soak():
    def measure(**options):
        bout = roman(marcus(conditions=["netted"]), fighter("Jan", conditions=["netted"]), **options)
        bout.attack("Marcus", "Jan", 1, damage=1)
        return bout.dice("to_hit"), bout.dice("damage"), bout.dice("soak")

    assert both(measure, "net_halves_damage_and_soak") == [(3, 3, 1), (3, 6, 2)]


def test_on_the_forum_potence_and_fortitude_can_give_one_success_for_any_rating():
    def measure(**options):
        bout = modern(clarissa(potence=3), fighter("Stephan", fortitude=2), **options)
        bout.attack("Clarissa", "Stephan", 1, damage=0, soak=0)
        return bout.roll("damage").successes, bout.roll("soak").successes

    assert both(measure, "potence_and_fortitude_per_dot") == [(3, 2), (1, 1)]

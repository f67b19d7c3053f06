"""Who soaks what (G6, F3)."""

import pytest

from combat.engine.model import commands as c
from tests.engine.builder import fighter, modern, roman


def soak(table, kind, damage_type, source="a blade", **hazard):
    armor = "Lorica Hamata" if table is roman else "Armor T-Shirt"
    bout = table(None, fighter("Jan", kind=kind, stamina=4, fortitude=3, armor=armor))
    pool = (
        bout.do(c.Hazard(target="Jan", source=source, type=damage_type, levels=5, **hazard))
        .prompt("soak")
        .pool
    )
    return pool.size, pool.automatic_successes


@pytest.mark.parametrize(
    ("kind", "damage_type", "dice"),
    [
        ("vampire", "bashing", 9),
        ("vampire", "lethal", 9),
        ("vampire", "aggravated", 5),
        ("ghoul", "bashing", 9),
        ("ghoul", "lethal", 5),
        ("mortal", "bashing", 9),
        ("mortal", "lethal", 5),
    ],
)
def test_gloria_mundi_rolls_fortitude_armor_and_where_it_helps_stamina(kind, damage_type, dice):
    assert soak(roman, kind, damage_type) == (dice, 0)


@pytest.mark.parametrize(
    ("kind", "damage_type", "dice"),
    [
        ("vampire", "bashing", 6),
        ("vampire", "lethal", 6),
        ("ghoul", "lethal", 6),
        ("mortal", "bashing", 6),
        ("mortal", "lethal", 2),
    ],
)
def test_the_forum_rolls_stamina_and_armor_and_fortitude_is_automatic(kind, damage_type, dice):
    assert soak(modern, kind, damage_type) == (dice, 3)


def test_against_aggravated_the_forum_rolls_fortitude_and_armor_with_nothing_automatic():
    assert soak(modern, "vampire", "aggravated") == (5, 0)


@pytest.mark.parametrize("table", [roman, modern])
@pytest.mark.parametrize("source", ["fire", "Sunlight"])
def test_no_armor_helps_against_fire_or_sunlight(table, source):
    assert soak(table, "vampire", "aggravated", source) == (3, 0)


def test_armor_soaks_magic_unless_it_is_marked_as_passing_by():
    assert soak(roman, "vampire", "lethal", "magic") == (9, 0)
    assert soak(roman, "vampire", "lethal", "magic", ignores_armor=True) == (7, 0)


def test_damage_from_no_weapon_can_be_rolled_as_dice():
    bout = roman().do(c.Hazard(target="Jan", source="sunlight", dice=3), damage=[1, 7, 8])
    assert (bout["Jan"].track, bout.queue) == ("AA", ["Marcus", "Jan"])

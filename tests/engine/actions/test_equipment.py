"""Both equipment tables as they play, and gear changing hands."""

import pytest

from combat.engine.model import commands as c
from combat.engine.model.items import Item
from tests.engine.builder import FORUM, GM, fight_of, fighter, marcus, modern, roman

ABILITIES = {"brawl": 0, "melee": 1, "athletics": 2, "archery": 3, "firearms": 4}
# Damage dice are for Strength 3.
ROMAN_WEAPONS = [
    ("Fists", 3, "B", "brawl"),
    ("Scutum", 4, "B", "melee"),
    ("Club", 6, "B", "melee"),
    ("Knife", 3, "L", "melee"),
    ("Stake", 3, "L", "melee"),
    ("Cavalry Sword", 6, "L", "melee"),
    ("Gladius", 6, "L", "melee"),
    ("Hoplite Sword", 6, "L", "melee"),
    ("Spear", 6, "L", "melee"),
    ("Longsword", 7, "L", "melee"),
    ("Teeth", 3, "A", "brawl"),
    ("Claws", 5, "A", "brawl"),
    ("Torch", 2, "A", "melee"),
    ("Net", 3, "B", "athletics"),
    ("Sling", 4, "B", "athletics"),
    ("Bow", 4, "L", "archery"),
    ("Pilum", 5, "L", "athletics"),
]
MODERN_WEAPONS = [
    ("Fists", 3, "B", "brawl"),
    ("Fangs", 4, "A", "brawl"),
    ("Claws", 4, "A", "brawl"),
    ("Sap", 4, "B", "melee"),
    ("Club", 5, "B", "melee"),
    ("Knife", 4, "L", "melee"),
    ("Stake", 4, "L", "melee"),
    ("Sword", 5, "L", "melee"),
    ("Axe", 6, "L", "melee"),
    ("Light Revolver", 4, "L", "firearms"),
    ("Light Pistol", 4, "L", "firearms"),
    ("SMG", 4, "L", "firearms"),
    ("Heavy Pistol", 5, "L", "firearms"),
    ("Heavy Revolver", 6, "L", "firearms"),
    ("Assault Rifle", 7, "L", "firearms"),
    ("Rifle", 8, "L", "firearms"),
    ("Shotgun", 8, "L", "firearms"),
    ("Crossbow", 5, "L", "firearms"),
]


@pytest.mark.parametrize(
    ("table", "weapon", "dice", "box", "ability"),
    [(roman, *row) for row in ROMAN_WEAPONS] + [(modern, *row) for row in MODERN_WEAPONS],
)
def test_each_weapon_has_its_dice_its_type_and_its_ability(table, weapon, dice, box, ability):
    bout = table(fighter("Ann", strength=3, weapon=weapon, **ABILITIES), fighter("Jan", kind="mortal"))
    bout.attack("Ann", "Jan", 1, damage=1, soak=0)
    assert (bout.dice("to_hit"), bout.dice("damage"), bout["Jan"].track) == (
        2 + ABILITIES[ability],
        dice,
        box,
    )


@pytest.mark.parametrize(
    ("rules", "flag", "names"),
    [
        (GM, "metal", "Knife,Cavalry Sword,Gladius,Hoplite Sword,Spear,Longsword,Pilum"),
        (GM, "ranged", "Net,Sling,Bow,Pilum"),
        (GM, "natural", "Fists,Teeth,Claws"),
        (
            FORUM,
            "gun",
            "Light Revolver,Light Pistol,SMG,Large SMG,Semi-auto Shotgun,"
            "Heavy Pistol,Heavy Revolver,Assault Rifle,Rifle,Shotgun",
        ),
    ],
)
def test_the_tables_mark_what_is_metal_ranged_natural_or_a_gun(rules, flag, names):
    assert {item.name for item in fight_of(rules).items.values() if getattr(item, flag)} == set(
        names.split(",")
    )


@pytest.mark.parametrize(
    ("table", "gear", "changes"),
    [
        (roman, {"armor": "Leather / Hide"}, (0, 0, 1, 0)),
        (roman, {"armor": "Hoplite Armor"}, (0, 0, 1, 0)),
        (roman, {"armor": "Light Gladiator Armor"}, (0, 0, 1, 0)),
        (roman, {"armor": "Lorica Hamata"}, (0, 0, 2, -1)),
        (roman, {"armor": "Heavy Gladiator Armor"}, (0, 0, 2, -1)),
        (roman, {"armor": "Lorica Segmentata"}, (-1, -1, 3, -3)),
        (roman, {"shield": "German Shield"}, (0, 2, 0, -1)),
        (roman, {"shield": "Aspis"}, (0, 2, 0, -1)),
        (roman, {"shield": "Scutum"}, (0, 4, 0, -3)),
        (roman, {"armor": "Lorica Hamata", "shield": "Scutum"}, (0, 4, 2, -4)),
        (modern, {"armor": "Reinforced Clothing"}, (0, 0, 1, 0)),
        (modern, {"armor": "Armor T-Shirt"}, (-1, -1, 2, 0)),
        (modern, {"armor": "Kevlar Vest"}, (-1, -1, 3, 0)),
        (modern, {"armor": "Flak Jacket"}, (-2, -2, 4, 0)),
        (modern, {"armor": "Riot Gear"}, (-3, -3, 5, 0)),
    ],
)
def test_armor_and_shields_change_to_hit_dodge_soak_and_athletics(table, gear, changes):
    ann = fighter("Ann", dexterity=5, stamina=5, **gear)
    to_hit = table(ann).attack("Ann", "Ann", force=True).dice("to_hit")
    struck = table(fighter("Bo"), ann).attack("Bo", "Ann", 1, dodge=0, damage=1)
    feat = table(ann).do(c.Act(by="Ann", traits=["dexterity", "athletics"])).dice("feat")
    assert tuple(dice - 5 for dice in (to_hit, struck.dice("dodge"), struck.dice("soak"), feat)) == changes


def test_athletics_penalties_spare_a_thrown_weapon():
    bout = roman(marcus(weapon="Pilum", athletics=3, armor="Lorica Hamata", shield="Scutum"))
    assert bout.attack("Marcus", "Jan").dice("to_hit") == 6


def test_drawing_and_dropping_take_no_action():
    bout = roman(marcus(carried=["Stake"])).do(c.Draw(by="Marcus", item="Stake"))
    assert (bout["Marcus"].weapon, bout["Marcus"].carried) == ("Stake", ["Gladius"])
    assert (bout.do(c.Drop(by="Marcus", item="Stake"))["Marcus"].weapon, bout.queue) == (
        None,
        ["Marcus", "Jan"],
    )


def test_picking_up_takes_an_action():
    bout = (
        roman()
        .do(c.Drop(by="Marcus", item="Gladius"))
        .passes("Marcus")
        .do(c.PickUp(by="Jan", item="Gladius"))
    )
    assert (bout["Jan"].weapon, bout.fight.ground, bout.queue) == ("Gladius", [], [])


def test_naming_a_weapon_does_not_change_the_one_in_hand_unless_it_is_drawn():
    named = roman(marcus(carried=["Club"])).attack("Marcus", "Jan", 0, weapon="Club")
    drawn = roman(marcus(carried=["Club"])).attack("Marcus", "Jan", 0, weapon="Club", draw=True)
    assert (named["Marcus"].weapon, drawn["Marcus"].weapon) == ("Gladius", "Club")


def test_a_running_fight_takes_an_edited_gladius_by_a_logged_step_and_old_lines_keep_their_dice():
    bout = roman().attack("Marcus", "Jan", 1, damage=0)
    old = bout.roll("damage")
    bout.do(c.TakeEdits(items=[Item("Gladius", dice=4, metal=True)]))
    assert bout.log[0].text == "Gladius changed, +3 to +4."
    assert (bout.next_round().attack("Marcus", "Jan", 1).dice("damage"), old.pool.size) == (7, 6)

"""Edits made outside a running fight are offered to it, each by name, and change nothing else."""

import html
import re

import pytest
from msgspec.structs import replace

from combat.archive.first_release import record_sheets
from combat.engine.model import commands as c
from combat.models import SheetCopy
from equipment.services.catalog import equip
from equipment.services.powers import save_definitions
from tests.factories import CharacterFactory
from tests.web.game import words


def item(game, name):
    return game.campaign.items.get(name=name)


def change(row, **fields):
    row.refresh_from_db()
    for name, value in fields.items():
        setattr(row, name, value)
    row.save()


def offered(game):
    """Each offer's words, and what its button posts."""
    page = html.unescape(game.get().content.decode())
    found = re.findall(
        r'class="grow">([^<]*?)(?: Apply\?)?</span>\s*<button[^>]*name="take" value="(\w+)"', page
    )
    return dict(found)


def apply(game, words_of_one=None):
    response = game.post("take-edits/", take=offered(game)[words_of_one] if words_of_one else "")
    assert "Refused" not in response, words(response)


@pytest.fixture
def battle(game):
    """Marcus has dropped his shield, and has had his Melee set on his card."""
    equip(game.sheets["Marcus"], weapon=item(game, "Gladius"), shield=item(game, "Scutum"))
    game.start(Legionary=2)
    game.do(c.Drop(by=game["Marcus"].id, item="Scutum", force=True))
    game.edit("Marcus", traits={"melee": 1})
    assert not offered(game)
    return game


@pytest.mark.parametrize("first_release", [False, True])
def test_a_renamed_item_is_the_same_item_and_nothing_else_changes(battle, first_release):
    if first_release:
        SheetCopy.objects.all().delete()
        record_sheets(battle.encounter)
    change(item(battle, "Gladius"), name="Spatha")
    assert list(offered(battle)) == ["Gladius is now called Spatha."]
    apply(battle)
    assert (battle["Marcus"].weapon, battle["Marcus"].shield) == ("Spatha", None)
    assert [lying.item for lying in battle.fight.ground] == ["Scutum"]
    assert battle["Legionary 2"].weapon == "Spatha" and not offered(battle)
    change(item(battle, "Spatha"), dice=9)
    apply(battle)
    assert battle.fight.items["Spatha"].dice == 9


def test_each_change_is_named_and_can_be_taken_alone_and_undone(battle):
    dice = item(battle, "Gladius").dice
    change(item(battle, "Gladius"), name="Spatha", dice=9)
    change(battle.sheets["Marcus"], traits=battle.sheets["Marcus"].traits | {"wits": 5, "brawl": 2})
    every = list(offered(battle))
    assert every == [
        "Gladius is now called Spatha.",
        f"Gladius changed, +{dice} to +9.",
        "Marcus: Wits 3 to 5.",
        "Marcus: Brawl 0 to 2.",
    ]
    apply(battle, every[2])
    apply(battle, every[1])
    marcus = battle["Marcus"]
    assert (marcus.dots("wits"), marcus.dots("brawl"), marcus.dots("melee")) == (5, 0, 1)
    assert battle.fight.items["Gladius"].dice == 9 and list(offered(battle)) == [every[0], every[3]]
    apply(battle)
    assert not offered(battle)
    for _ in range(3):
        battle.back()
    assert sorted(offered(battle)) == sorted(every)


def test_an_edited_template_is_offered_to_its_copies(battle):
    legionary = battle.sheets["Legionary"]
    change(legionary, name="Guard", shown_name="Soldier", traits={"melee": 4})
    equip(legionary, weapon=item(battle, "Spear"))
    assert "Each Legionary: Weapon Gladius to Spear." in offered(battle)
    apply(battle)
    guard = battle["Guard 2"]
    assert (guard.group, guard.shown_name, guard.dots("melee")) == ("Guard", "Soldier 2", 4)
    assert (guard.weapon, guard.carried, offered(battle)) == ("Spear", [], {})


def test_new_armor_on_the_sheet_leaves_a_dropped_shield_on_the_ground(battle):
    armor = battle.campaign.items.exclude(soak=None).first()
    battle.sheets["Marcus"].gear.create(item=armor, place="armor")
    change(battle.sheets["Marcus"])
    apply(battle)
    assert (battle["Marcus"].armor, battle["Marcus"].shield, battle["Marcus"].carried) == (
        armor.name,
        None,
        [],
    )


def test_a_deleted_item_stays_in_the_fight_as_its_page_promises(battle):
    item(battle, "Gladius").delete()
    assert not offered(battle)
    change(battle.sheets["Marcus"], generation=8)
    apply(battle)
    assert (battle["Marcus"].weapon, battle["Marcus"].blood_pool) == ("Gladius", 15)


def test_a_latecomer_shares_the_fights_copy_of_an_item_that_has_since_been_renamed(battle):
    change(item(battle, "Gladius"), name="Spatha")
    battle.post("join/", **battle.roster({"Legionary": 1}))
    assert battle["Legionary 3"].weapon == "Gladius"
    apply(battle)
    assert battle["Legionary 3"].weapon == "Spatha" and not offered(battle)


def test_a_new_item_may_take_a_renamed_ones_old_name(battle):
    change(item(battle, "Gladius"), name="Spatha")
    equip(battle.sheets["Jan"], weapon=battle.campaign.items.create(name="Gladius", dice=7))
    apply(battle)
    assert (battle["Marcus"].weapon, battle["Jan"].weapon) == ("Spatha", "Gladius")
    assert battle.fight.items["Gladius"].dice == 7 and not offered(battle)


def test_a_stale_screen_takes_only_what_it_showed(battle):
    change(item(battle, "Gladius"), dice=8)
    [shown] = offered(battle).values()
    change(item(battle, "Gladius"), dice=9)
    assert "edited again" in words(battle.post("take-edits/", take=shown))


def test_a_changed_house_rule_is_offered_and_logged(battle):
    change(battle.campaign, house_rules={"to_hit_difficulty": 7, "soak_difficulty": 5})
    apply(battle, "House rule. To-hit difficulty: 6 → 7.")
    assert (battle.fight.sheet.to_hit_difficulty, battle.fight.sheet.soak_difficulty) == (7, 6)
    assert "The rules change. To-hit difficulty: 6 → 7." in battle.sees("Marcus")


def test_one_tap_on_the_fights_screen_lets_a_phone_in(battle):
    join, phone = f"/join/{battle.campaign.join_key}/", battle.client("table")
    phone.post(join, {"ask": battle.sheets["Marcus"].pk})
    assert "asks to play Marcus" in battle.sees()
    battle.post("let-in/", phone=battle.sheets["Marcus"].seat.requests.get().pk, yes=1)
    assert "asks to play" not in battle.sees() and "Marcus" in phone.get(join, follow=True).text


def test_new_dots_bring_their_powers_and_an_edited_power_is_offered(battle):
    assert "Kick" in battle.fight.catalog.actions and "Feral Claws" not in battle.fight.catalog.actions
    change(battle.sheets["Marcus"], traits=battle.sheets["Marcus"].traits | {"protean": 2})
    apply(battle, "Marcus: Protean 0 to 2.")
    assert "Claws" in battle.fight.items and not offered(battle)
    claws = battle.fight.catalog.actions["Feral Claws"]
    save_definitions(
        battle.campaign, replace(claws, cost=replace(claws.cost, blood=2)), replace(claws, name="Talons")
    )
    assert [words[:20] for words in offered(battle)] == ["Feral Claws changed.", "New in the catalog: "]
    apply(battle, "New in the catalog: Talons.")
    assert battle.fight.catalog.actions["Feral Claws"] == claws
    apply(battle)
    assert battle.fight.catalog.actions["Feral Claws"].cost.blood == 2 and not offered(battle)


def test_a_latecomer_brings_their_powers(battle):
    battle.sheets["Seer"] = CharacterFactory(campaign=battle.campaign, role="npc", traits={"presence": 2})
    battle.post("join/", **battle.roster({"Seer": 1}))
    assert "Dread Gaze" in battle.fight.catalog.actions and not offered(battle)


def test_a_first_release_fight_is_offered_what_was_edited_and_not_what_play_did(battle):
    late = CharacterFactory(campaign=battle.campaign, name="Late", role="npc", traits={"wits": 1})
    battle.post("join/", **{f"count.{late.pk}": 1})
    battle.edit("Late", traits={"wits": 4})
    SheetCopy.objects.all().delete()
    for sheet in (battle.sheets["Marcus"], late):
        change(sheet, traits=sheet.traits | {"brawl": 2})
    record_sheets(battle.encounter)
    assert list(offered(battle)) == ["Marcus: Brawl 0 to 2.", "Late: Brawl 0 to 2."]

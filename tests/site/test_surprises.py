"""What the Storyteller prepares reaches no player's page until it is theirs, met or shown."""

import re

import pytest
from django.test import Client
from django.urls import reverse
from msgspec.structs import replace

from campaign.models import Campaign, Character
from combat.engine.catalog.schema import ConditionDefinition, Needs
from combat.engine.catalog.starter import STARTER
from combat.engine.model import commands as c
from equipment.services.catalog import equip
from equipment.services.powers import save_definitions
from tests.web.game import Game, words

SECRETS = ("Tusks", "Sea Lore", "Call the Tide", "Soaked")


@pytest.fixture
def game(db, monkeypatch):
    game = Game(monkeypatch, own_traits=["sea_lore"])
    tusks = game.campaign.items.create(name="Tusks", dice=3, natural=True, ability="brawl")
    drown = replace(STARTER.actions["Dread Gaze"], name="Call the Tide", needs=Needs(trait="sea_lore"))
    save_definitions(game.campaign, drown, ConditionDefinition("Soaked"))
    Character.objects.filter(name="Jan").update(traits={"sea_lore": 3, "brawl": 3})
    equip(game.sheets["Jan"], weapon=tusks)
    return game


def read_by_players(game):
    pk, phone = game.campaign.pk, game.phones["Livia"]
    pages = [
        phone.get(reverse(name, args=[pk])) for name in ("table_rules", "my_character", "propose_change")
    ]
    pages.append(Client().get(reverse("propose_character", args=[game.campaign.join_key])))
    pages.append(game.get("dialog/act/", "Livia"))
    assert {page.status_code for page in pages} == {200}
    text = "".join(page.text for page in pages).replace("sea_lore", "Sea Lore")
    return [name for name in SECRETS if name in text]


def press(game, **fields):
    return game.storyteller.post(reverse("show_rules", args=[game.campaign.pk]), fields, follow=True)


def test_nothing_that_is_prepared_is_on_a_players_page(game):
    assert read_by_players(game) == []
    game.start(hidden=["Jan"])
    game.order(Jan=3, Livia=2)
    game.do(c.Note(text="He has Tusks.", private=True))
    assert "Wits" in game.get("dialog/act/", "Livia").text and read_by_players(game) == []


def test_players_know_what_one_of_them_has(game):
    equip(game.sheets["Marcus"], carried=game.campaign.items.filter(name="Tusks"))
    assert read_by_players(game) == ["Tusks"]
    Character.objects.filter(name="Marcus").update(traits={"sea_lore": 1})
    assert read_by_players(game) == ["Tusks", "Sea Lore", "Call the Tide"]


def test_players_know_what_they_have_met_unless_it_is_undone(game):
    game.start()
    game.order(Jan=3, Livia=2)
    assert read_by_players(game) == []
    game.attack("Jan", "Marcus")
    assert read_by_players(game) == ["Tusks"]
    game.back()
    assert read_by_players(game) == []
    game.back("redo/")
    game.do(c.Publish(close=True, force=True))
    assert read_by_players(game) == ["Tusks"]


def test_a_name_inside_a_longer_one_is_not_met(game):
    equip(game.sheets["Jan"], weapon=game.campaign.items.create(name="Brass Tusks", dice=1))
    game.campaign.items.create(name="Brass Tusks (cursed)", dice=2)
    game.start()
    game.order(Jan=3, Livia=2)
    game.attack("Jan", "Marcus")
    page = words(game.phones["Livia"].get(reverse("table_rules", args=[game.campaign.pk])))
    assert page.count("Tusks") == page.count("Brass Tusks") == 1


def test_the_storyteller_shows_and_hides_and_a_power_brings_what_it_names(game):
    offered = re.findall(r'name="show" value="(.*?)"', press(game).text)
    assert set(offered) == {"item:Tusks", "trait:sea_lore", "action:Call the Tide", "condition:Soaked"}
    assert (
        'name="hide" value="action:Call the Tide"'
        in press(game, show=["action:Call the Tide", "item:Trunk", "?"]).text
    )
    assert Campaign.objects.get().shown == {"action": ["Call the Tide"]}
    assert read_by_players(game) == ["Sea Lore", "Call the Tide"]
    press(game, show="item:Tusks", hide="action:Call the Tide")
    assert read_by_players(game) == ["Tusks"]


def test_a_trait_that_everyone_dodges_with_is_known(game):
    Campaign.objects.update(house_rules={"dodge_ability": "sea_lore"})
    assert read_by_players(game) == ["Sea Lore"]


def test_a_new_character_is_not_numbered_after_a_secret_npc(game):
    proposal = game.campaign.proposals.create(values={"name": "jan"})
    accept = reverse("answer_proposal", args=[game.campaign.pk, proposal.pk])
    assert "You have an NPC called Jan" in game.storyteller.post(accept, {"yes": ""}, follow=True).text
    Character.objects.filter(name="Jan").update(name="Old Jan")
    game.storyteller.post(accept, {"yes": ""})
    assert Character.objects.get(seat__key=proposal.key).name == "jan"

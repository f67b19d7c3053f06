"""A rider and their horse are one on the board, in the order and on the diagram."""

import json
import re

import pytest

from combat.engine.model import commands as c
from combat.services import sketch
from tests.factories import CharacterFactory
from tests.web.game import Game, words
from tests.web.pressing import Page


def mounted(game):
    game.sheets["Bayard"] = CharacterFactory(
        campaign=game.campaign, name="Bayard", role="npc", kind="animal", traits={"brawl": 2}
    )
    horse = game.sheets["Bayard"].pk
    game.start()
    game.post("join/", **{f"count.{horse}": 1, f"side.{horse}": "coterie"})
    game.edit("Marcus", horse=game["Bayard"].id)
    game.order(Marcus=10, Livia=3)
    return game


@pytest.mark.parametrize("who", [None, "Livia", "table"])
def test_a_ridden_horse_is_on_its_riders_row_until_he_falls(game, who):
    def rows():
        return len(re.findall(r'<li [^>]*class="(?:fighter )?(?:coterie|foes)', game.get(who=who).text))

    mounted(game).edit("Bayard", track="L")
    assert rows() == 3
    assert "on Bayard, hurt" in game.sees(who)
    game.edit("Marcus", track="L" * 7)
    assert rows() == 4


def test_dragging_the_rider_moves_the_horse(game):
    mounted(game).post("sketch/", change=json.dumps({"shown": True}))
    game.post("sketch/", "Marcus", change=json.dumps({"token": game["Marcus"].id, "to": [100, 150]}))
    assert game.get().text.count('class="token ') == game.get(who="table").text.count('class="token ') == 3
    game.edit("Marcus", track="L" * 7)
    fight = game.fight
    spots = sketch.spots(sketch.load(game.encounter.sketch), fight)
    rider, horse = spots[game["Marcus"].id], spots[game["Bayard"].id]
    assert rider[:2] == (100, 150)
    assert 0 < abs(horse.x - 100) + abs(horse.y - 150) < 60


@pytest.mark.parametrize("who", [None, "Marcus"])
def test_the_rider_spends_his_action_on_the_horses_attack(game, who):
    Page(mounted(game), who).press("Bayard attacks")
    assert "Bayard attacks Jan" in game.sees("table")
    assert game.queue == ["Livia", "Jan"]


def test_the_horse_can_be_targeted_and_obeys_only_its_rider(game):
    attack = c.Attack(by=mounted(game)["Bayard"].id, target=game["Jan"].id)
    assert "only for your own" in words(game.send(attack, "Livia"))
    attack.bonus = 5
    assert "only a plain attack" in words(game.send(attack, "Marcus"))
    game.passes("Marcus", "Livia")
    page = Page(game)
    assert f'value="{game["Bayard"].id}" data-name="Bayard"' in page.html
    page.press(page.red, target=game["Bayard"].id)
    assert "Jan attacks Bayard" in game.sees()


def test_the_horses_attack_can_be_declared(db, monkeypatch):
    game = mounted(Game(monkeypatch, house_rules={"declaration": "slowest_first"}))
    game.passes("Jan", "Livia")
    Page(game, "Marcus").press("Bayard attacks")
    assert "Bayard attacks Jan" in game.sees()

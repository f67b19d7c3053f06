"""Play goes on while a form is open, and a phone learns why its readied action is gone."""

import html
import re

from campaign.services import stale
from combat.engine.model import commands as c
from tests.web.game import words


def opened(game, name):
    page = game.get(f"dialog/edit/?who={game[name].id}").text
    was = html.unescape(re.search(r'name="opened" value="([^"]*)"', page)[1])
    return stale.recall(was) | {"opened": was, "target": game[name].id}


def test_a_wound_that_lands_while_the_form_is_open_outlives_an_edit_of_the_other_wounds(game):
    game.start()
    form = opened(game, "Marcus")
    game.edit("Marcus", track="LL")
    game.post("edit/", **form | {"bashing": "1"})
    assert game["Marcus"].track == "LLB"


def test_a_figure_that_play_has_changed_meanwhile_is_replaced_only_on_insisting(game):
    game.start()
    form = opened(game, "Marcus") | {"blood": "5"}
    game.do(c.Spend(by=game["Marcus"].id, on="other"), "Marcus")
    refusal = words(game.post("edit/", **form))
    assert "Blood is now 13" in refusal and "Do it anyway" in refusal
    assert game["Marcus"].blood == 13
    game.post("edit/", **form, force="true")
    assert game["Marcus"].blood == 5


def test_only_its_player_reads_why_a_readied_action_is_off_and_readying_again_clears_that(game):
    game.start(Legionary=1)
    game.order(Livia=3, Marcus=2)
    marcus = game["Marcus"].id
    game.do(c.Ready(by=marcus, deed=c.Attack(by=marcus, target=game["Legionary"].id)), "Marcus")
    game.edit("Legionary", hidden=True)
    assert "called off. The target is no longer in sight." in game.sees("Marcus")
    assert "Ready your action early" in game.sees("Marcus")
    assert "called off" not in game.sees("Livia") + game.sees("table")
    game.do(c.Ready(by=marcus, deed=c.Pass(by=marcus)), "Marcus")
    assert "called off" not in game.sees("Marcus")

"""Closing a fight changes a sheet by what the fight did, whatever else has happened to either."""

import pytest
from django.urls import reverse

from combat.engine.model import commands as c
from combat.services import roster
from tests.site.forms import untouched


def edit_sheet(game, **edits):
    url = reverse("sheet", args=[game.sheets["Marcus"].pk], query={"edit": ""})
    assert game.storyteller.post(url, untouched(game.storyteller.get(url)) | edits).status_code == 302


def loses(game, trait, who="Marcus", **more):
    game.do(c.Consequence(target=game[who].id, trait=trait, change=-1, **more))


def closed(game, name="Marcus"):
    game.do(c.Publish(close=True))
    return game.campaign.characters.get(name=name)


def test_a_rating_raised_for_the_fight_does_not_reach_the_sheet(game):
    game.start()
    game.edit("Marcus", traits={"strength": 5})
    loses(game, "strength")
    assert closed(game).traits["strength"] == 2


@pytest.mark.parametrize("taken", [False, True])
def test_a_consequence_goes_on_top_of_an_edit_made_meanwhile(game, taken):
    game.start()
    loses(game, "strength")
    loses(game, "willpower")
    edit_sheet(game, strength=5, willpower_rating=8)
    if taken:
        game.post("take-edits/", take="")
        assert (game["Marcus"].dots("strength"), game["Marcus"].willpower_rating) == (4, 7)
    marcus = closed(game)
    assert (marcus.traits["strength"], marcus.willpower_rating) == (4, 7)


def test_an_undone_consequence_is_none_and_no_rating_falls_below_zero(game):
    game.start()
    loses(game, "strength")
    loses(game, "wits")
    game.back()
    edit_sheet(game, strength=0)
    marcus = closed(game)
    assert (marcus.traits["strength"], marcus.traits["wits"]) == (0, 3)


@pytest.mark.parametrize("closing", [True, False])
def test_points_follow_a_pool_that_was_lowered_during_the_fight(game, closing):
    edit_sheet(game, willpower_rating=8, willpower=8, blood=14)
    game.start()
    edit_sheet(game, willpower_rating=3, generation=13)
    game.do(c.Publish(close=True)) if closing else roster.trash(game.encounter)
    marcus = game.campaign.characters.get(name="Marcus")
    assert (marcus.willpower, marcus.blood) == (3, 10)


def test_a_copys_consequence_goes_in_its_templates_log_once(game):
    game.start(Legionary=2)
    traits = game.campaign.characters.get(name="Legionary").traits
    loses(game, "strength", "Legionary 2", text="Swears revenge")
    game.do(c.Publish(close=True))
    game.back()
    template = closed(game, "Legionary")
    assert template.traits == traits
    assert [entry.text for entry in template.entries.all()] == [
        "Legionary 2, in “Ambush”: Strength −1",
        "Legionary 2, in “Ambush”: Swears revenge",
    ]

"""A fight's opposition as stat blocks, and a sheet read during a fight."""

import pytest
from django.urls import reverse

from combat.engine.model import commands as c
from tests.web.game import words


@pytest.mark.parametrize("then", ["opposition", "formal"])
def test_copies_share_a_block_and_the_coterie_has_none(game, then):
    game.campaign.characters.filter(name="Legionary").update(details="Nature: Soldier")
    page = game.start(then, hidden=["Jan"], Legionary=3)
    text = words(page if then == "opposition" else game.storyteller.get(game.url("opposition/")))
    assert "Legionary ×3" in text and "Legionary 3" in text and "Jan" in text and "Marcus" not in text
    assert text.count("Gladius 4 to hit") == text.count("Nature: Soldier") == 1
    game.encounter.refresh_from_db()
    assert game.encounter.status == ("prepared" if then == "opposition" else "running")


def test_wounds_of_the_moment_are_marked_and_leave_the_pools_alone(game):
    game.start(Legionary=2)
    for name in ("Legionary 2", "Marcus"):
        game.do(c.Wound(target=game[name].id, type="lethal", levels=3))
    page = game.storyteller.get(game.url("opposition/"))
    assert page.text.count('<i class="L">') == 3 and words(page).count("Gladius 4 to hit") == 1
    assert (
        game.storyteller.get(reverse("sheet", args=[game.sheets["Marcus"].pk])).text.count('<i class="L">')
        == 3
    )


def test_a_fight_with_nobody_in_it_says_so(game):
    assert "Choose at least one fighter" in game.storyteller.get(game.url("opposition/")).text

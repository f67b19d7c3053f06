"""What a server process remembers never outlasts the truth."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.test import Client

from combat.engine import commands as c
from combat.screens.fragments import GAP
from tests.factories import UserFactory

ENDINGS = {
    "signed out": lambda game: Session.objects.all().delete(),
    "expired": lambda game: Session.objects.update(expire_date=game.now() - timedelta(seconds=1)),
    "new password": lambda game: User.objects.update(password="another hash"),
    "shut out": lambda game: User.objects.update(is_active=False),
    "deposed": lambda game: game.campaign.storytellers.clear(),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_session_that_has_played_is_refused_as_soon_as_it_ends(game, ending):
    game.start()
    game.do(c.Note(text="Before."))
    ENDINGS[ending](game)
    assert game.send(c.Note(text="After.")).status_code in (302, 404)
    assert game.get().status_code == 404
    assert "Before." in game.sees("Livia") and "After." not in game.sees("Livia")


def test_another_account_in_the_same_browser_inherits_nothing(game):
    game.start()
    assert game.get().status_code == 200
    old = Client()
    old.cookies["sessionid"] = game.storyteller.cookies["sessionid"].value
    game.storyteller.force_login(UserFactory())
    assert game.get().status_code == old.get(game.url("screen/")).status_code == 404


def test_the_promise_of_an_outcome_leaves_the_log_once_it_is_kept(game):
    game.start()
    game.order(Marcus=3, Livia=2, Jan=1)
    game.attack("Marcus", "Jan", hold=True)
    while game.fight.action:
        game.answer(3)
    assert "The outcome waits for the synopsis." in game.sees("Livia")
    game.next_round()
    assert "The outcome waits" not in game.sees("Livia")
    assert "line held" not in game.get(who="Livia").text


def test_words_that_look_like_a_gap_stay_words(game):
    words = f"{GAP}0{GAP} and {GAP}"
    game.start()
    game.do(c.Edit(target=game["Marcus"].id, name=words))
    game.order()
    game.do(c.Note(text=words))
    for who in None, "Marcus", "table":
        assert game.sees(who).count(words) >= 2

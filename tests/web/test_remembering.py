"""What a server process remembers never outlasts the truth."""

import random
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.test import Client

from combat import sql
from combat.engine.model import codec
from combat.engine.model import commands as c
from combat.screens import loading
from combat.screens.fragments import PLACEHOLDER
from tests.engine.random_play import random_command
from tests.factories import UserFactory
from tests.seeds import seeds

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
    # The log's oldest action may be cut short, with that line alone left of it.
    for number in range(sql.PLAYERS_LINES):
        game.do(c.Note(text=f"Note {number}."))
        assert '"></li>' not in game.get(who="Livia").text


def test_words_that_look_like_a_placeholder_stay_words(game):
    words = f"{PLACEHOLDER}0{PLACEHOLDER} and {PLACEHOLDER}"
    game.start()
    game.do(c.Edit(target=game["Marcus"].id, name=words))
    game.order()
    game.do(c.Note(text=words))
    for who in None, "Marcus", "table":
        assert game.sees(who).count(words) >= 2


@pytest.mark.parametrize("seed", seeds(6, quick=1))
def test_the_lines_loaded_for_the_log_hold_all_of_the_round(game, monkeypatch, seed):
    # With no lines to spare, and through undo and redo across the ends of rounds.
    monkeypatch.setattr(sql, "STORYTELLERS_LINES", 0)
    game.load_dice(monkeypatch, seed)
    game.start(Legionary=2)
    rng, rounds = random.Random(seed), set()
    for _ in range(80):
        if game.fight.phase == "over" or rng.random() < 0.2:
            game.back(rng.choice(["undo/", "undo/", "redo/"]))
        elif rng.random() < 0.25:
            game.send(c.Publish() if game.fight.phase == "synopsis" else c.StopRound(force=True))
        else:
            game.send(random_command(game.fight, rng))
        [scene] = loading.load(game.campaign.pk, []).scenes
        stored = game.encounter.lines.filter(round=scene.fight.round, undone=False).order_by("step", "id")
        assert scene.round_entries == [codec.load_entry(line.entry) for line in stored]
        shown = [line.entry for line in scene.lines["all"] if line.shown]
        assert shown == [line.entry for line in stored if line.public and not line.held]
        rounds.add(scene.fight.round)
    assert len(rounds) > 1

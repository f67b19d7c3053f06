"""The page of a closed fight, and its recap."""

import re

import pytest
from django.urls import reverse

from campaign.models import Character
from combat.engine.model import commands as c
from tests.web.game import words


@pytest.fixture
def closed(game):
    Character.objects.filter(name="Jan").update(shown_name="The Tribune")
    game.start()
    game.order(Marcus=3, Livia=2, Jan=1)
    game.face = 2
    game.attack("Marcus", "Jan")
    game.answer(3)
    game.answer(7, force=True)
    game.next_round("The first round.")
    game.do(c.Wound(target=game["Livia"].id, type="aggravated", levels=1, source="fire"))
    game.do(c.Consequence(target=game["Marcus"].id, text="Owes the Prince a boon"))
    game.do(c.Consequence(target=game["Jan"].id, text="Swears revenge"))
    game.do(c.Publish(close=True))
    return game


def chronicle(game):
    return words(game.storyteller.get(reverse("chronicle", args=[game.campaign.pk])))


def test_the_storyteller_sees_the_whole_aftermath(closed):
    page = words(closed.get())
    for part in (
        "Livia : Rötschreck at difficulty 7",
        r"Marcus .*\d+/14 blood \d+/\d+ Willpower",
        "Jan incapacitated Round 1: Marcus .* the Tribune, who goes down",
        "Owes the Prince a boon.*Swears revenge",
    ):
        assert re.search(part, page[page.index("The fight is over") :]), (part, page)
    assert reverse("next_night", args=[closed.campaign.pk]) in closed.get().text
    assert re.match("The fight lasts two rounds. Marcus .* the Tribune", closed.draft())


def test_phones_and_the_table_screen_see_their_part(closed):
    for who in ("Marcus", "Livia", "table"):
        page = closed.sees(who)
        assert "The Tribune fell to Marcus in round 1." in page
        assert not re.search("Jan|revenge|Rötschreck|lasts two rounds", page)
        assert ("What stays with you" in page) == (who == "Marcus")


def test_a_recap_is_sent_once_masked_and_can_be_replaced(closed):
    for _ in range(2):
        closed.post("recap/", text="Jan fell.")
    assert chronicle(closed).count("The whole fight") == 1
    assert all("The Tribune fell." in closed.sees(who) for who in ("Livia", "table"))
    assert "The players have it." in closed.sees()
    closed.post("recap/", text="All is ash.")
    assert re.search("The first round.*All is ash", chronicle(closed))
    assert "Tribune fell." not in chronicle(closed)
    assert "is empty" in closed.post("recap/", text=" ").text


def test_an_edit_to_the_recap_is_kept_and_reopening_takes_a_sent_one_back(closed):
    closed.post("draft/", round=0, text="In my words.", base="0")
    assert closed.draft() == "In my words."
    closed.post("recap/", text="In my words.")
    closed.back()
    assert "In my words." not in chronicle(closed) and "The whole fight, as told" not in closed.sees("Livia")
    assert "reopened" in closed.post("recap/", text="Late.").text
    closed.back("redo/")
    assert "In my words." in chronicle(closed)


@pytest.mark.parametrize(("was_seen", "told"), [(True, "Jan got away."), (False, "Someone got away.")])
def test_a_recap_names_one_in_hiding_only_if_the_players_saw_them(game, was_seen, told):
    game.start(hidden=() if was_seen else ("Jan",))
    game.order(Marcus=3, Livia=2, Jan=1)
    game.next_round("The first round.")
    if was_seen:
        game.edit("Jan", hidden=True)
    game.do(c.StopRound(force=True))
    game.do(c.Publish(close=True, force=True))
    game.post("recap/", text="Jan got away.")
    assert told in game.sees("Livia")

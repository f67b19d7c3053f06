"""A secret holds by every route, and costs nobody their dice."""

import pytest
from django.urls import reverse

from campaign.models import Character
from combat.engine.model import commands as c
from tests.web.game import words
from tests.web.pressing import Page


def posts(game):
    url = reverse("transcript", args=[game.campaign.pk, game.encounter.pk])
    return words(game.phones["Livia"].get(url, {"round": 1}))


def public(game):
    """A phone, the table screen and the posts."""
    return [game.sees("Marcus"), game.sees("table"), posts(game)]


def disguise(game, **sheet):
    Character.objects.filter(name="Jan").update(**sheet)
    game.start()


def test_a_vampire_who_passes_as_mortal_is_not_seen_to_drink(game):
    disguise(game, passes_as_mortal=True)
    game.edit("Jan", blood=2)
    game.order(Jan=2)
    game.do(c.Drink(by=game["Jan"].id, target=game["Livia"].id))
    assert "Jan drinks 3 blood" in game.sees()
    for seen in public(game):
        assert "Jan acts on Livia" in seen
        assert "drinks" not in seen
    game.do(c.StopRound())
    assert not any(word in game.draft() for word in ("drink", "feeds", "blood"))


def test_staking_one_who_passes_as_mortal_reads_as_felling_a_mortal(game):
    disguise(game, passes_as_mortal=True)
    game.order(Marcus=3)
    game.face = 2
    game.attack("Marcus", "Jan", "Marcus", weapon="Stake", draw=True, aim="stake")
    game.answer(5, "Marcus")
    game.answer(3, "Marcus")
    assert "The aim comes off" in game.sees()
    for seen in public(game):
        assert "Jan takes a wound, and is down." in seen
        assert not any(word in seen for word in ("comes off", "staked"))


@pytest.mark.parametrize(("secret", "cover"), [({"shown_name": "The Stranger"}, "Stranger"), ({}, "omeone")])
def test_a_true_name_that_the_storyteller_types_goes_out_masked(game, secret, cover):
    Character.objects.filter(name="Jan").update(**secret)
    game.start(hidden=[] if secret else ["Jan"])
    game.order(Jan=2)
    game.face = 2
    game.attack("Jan", "Marcus", description="JAN lunges.")
    game.do(c.Note(text="Jan’s cloak tears."))
    assert f"{cover} lunges." in posts(game)
    for seen in public(game):
        assert f"{cover}’s cloak tears." in seen
        assert "jan" not in seen.lower()
    game.next_round("Jan slips away.")
    chronicle = words(game.phones["Livia"].get(reverse("chronicle", args=[game.campaign.pk])))
    assert f"{cover} slips away." in chronicle


def test_a_player_behind_a_hidden_foe_is_never_readied_or_overruled(forum):
    forum.start(Legionary=1, hidden=["Legionary"])
    forum.order(Legionary=10, Marcus=3)
    forum.do(c.Spend(by=forum["Marcus"].id, on="strength"), "Marcus")
    assert "Readied" not in Page(forum, "Marcus").press("Attack").words
    assert (forum.prompt.kind, forum.prompt.who) == ("to_hit", forum["Marcus"].id)
    assert "Overruled" not in forum.sees()


def test_under_a_held_result_a_player_keeps_real_dice_and_willpower_and_the_rolls_come_out_later(game):
    game.start()
    game.do(c.Set(hold=True))
    game.order(Jan=2, Marcus=1)
    game.attack("Jan", "Marcus")
    game.answer(who="Marcus", choice="split")
    Page(game, "Marcus").press("Roll for me", dice="2 3 7", willpower="true")
    Page(game, "Marcus").press("Roll for me", dice="8 9 4")
    assert (game["Marcus"].willpower, game["Marcus"].track) == (4, "")
    game.attack("Marcus", "Jan", "Marcus")
    game.answer(1, "Marcus")
    assert "Damage" in game.sees("Marcus")
    game.answer(4, "Marcus")
    told = ("Marcus rolls to dodge: 2 successes", "rolled 8 9 4", "Marcus rolls damage", "Jan rolls damage")
    before = posts(game)
    assert "The outcome waits" in before
    assert not any(line in before for line in told)
    game.next_round("Blows fall.")
    assert game["Marcus"].track == "BB"
    after = posts(game)
    assert "The outcome waits" not in after
    assert [line for line in told if line not in after] == []

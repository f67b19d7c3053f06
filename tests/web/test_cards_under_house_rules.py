"""Every label, control and pool on a card follows the fight's rule sheet."""

import re

import pytest

from combat.engine.model import commands as c
from tests.web.game import Game, words
from tests.web.test_cards import dialog, edit, html_of


@pytest.fixture
def under(db, monkeypatch):
    def game(rules="gloria-mundi", own_traits=(), **lines):
        return Game(monkeypatch, rules, house_rules=lines, own_traits=list(own_traits))

    return game


def unfolded(game):
    """The Storyteller's screen with Act for Marcus open."""
    marcus, jan = game["Marcus"].id, game["Jan"].id
    return game.sees() + words(game.get(f"forecast/?do=attack&by={marcus}&target={jan}"))


def test_the_turn_reads_the_sheets_difficulty_and_creative_successes(under):
    game = under(to_hit_difficulty=7, creative_successes=4)
    game.start()
    game.order(Marcus=3)
    assert "7 dice, difficulty 7" in game.sees("Marcus")
    assert "4 net" in unfolded(game)
    assert not re.search("5 (net|successes)", unfolded(game))


def test_called_aims_have_no_column_for_creative_attacks(forum):
    forum.start()
    forum.order(Marcus=9)
    assert "Odds Hit Drop Levels" in unfolded(forum)


def test_a_free_dodge_leaves_nothing_to_guard_or_split_for(under):
    game = under(dodge_cost="free")
    game.start()
    game.order(Marcus=3)
    assert not re.search("Guard|Split", game.sees("Marcus"))


def test_initiative_with_no_die_has_nothing_to_type(under):
    game = under(initiative_roll="none")
    game.start()
    assert 'class="faces"' not in html_of(game) + html_of(game, "Marcus")
    assert "Take my place" in game.sees("Marcus")
    own = next(prompt for prompt in game.fight.prompts if prompt.who == game["Marcus"].id)
    game.post("act/", "Marcus", do="answer", prompt=own.id)
    game.post("act/", do="initiative", rest="all")
    assert (game.queue[0], game["Marcus"].initiative.score) == ("Marcus", 5)


def test_shared_dice_are_given_to_an_attack_and_to_a_kept_dodge(under):
    game = under("v20")
    game.start()
    game.order(Marcus=9, Jan=8)
    marcus, jan = game["Marcus"].id, game["Jan"].id
    assert "Dice for this one" in game.sees("Marcus")
    game.post("act/", "Marcus", do="attack", by=marcus, target=jan, actions=2, dice=1)
    assert game.prompt.pool.size == 1
    game.answer(0)
    assert "1 used so far" in game.sees("Marcus")
    game.post("act/", "Marcus", do="defer_to_dodge", by=marcus)
    game.attack("Jan", "Marcus")
    assert "Dice for this defense, of 6 left" in game.sees("Marcus")
    game.post("act/", "Marcus", do="answer", prompt=game.prompt.id, choice="dodge", share=1)
    assert (game.prompt.kind, game.prompt.pool.size) == ("dodge", 1)


def test_v20_offers_blood_for_each_celerity_action_and_for_potence(under):
    game = under("v20")
    game.start()
    game.edit("Livia", traits={"potence": 1})
    game.order(Livia=9)
    livia = game["Livia"].id
    for _ in range(2):
        assert re.search(r"Celerity \+1 action.*Potence", game.sees("Livia"))
        game.do(c.Spend(by=livia, on="celerity"), "Livia")
    assert game.queue.count("Livia") == 3


def test_a_specialty_says_what_its_tens_do(under):
    game = under(specialty_tens="double")
    game.sheets["Marcus"].specialties = {"melee": "Swords"}
    game.sheets["Marcus"].save()
    game.start()
    game.order(Marcus=3)
    game.attack("Marcus", "Jan")
    assert "Specialty (Swords): 10s count twice" in game.sees("Marcus")


def test_a_longer_health_track_shows_and_can_be_filled(under):
    game = under(health_track=[0, 0, 0, 1, 1, 2, 2, 3, 5])
    game.start()
    edit(game, "Marcus", lethal="8")
    for page in dialog(game, "fighter", "Marcus"), html_of(game, "Marcus").partition('id="vitals"')[2]:
        track = re.search(r'class="track".*?</span>\s*<span class="lost"[^>]*>(.*?)<', page, re.S)
        assert (track[0].count("<i"), track[1]) == (10, "−3")


def test_a_campaigns_own_trait_is_offered_shown_and_rolled(under):
    game = under(own_traits=["sailing"])
    game.start()
    edit(game, "Marcus", **{"traits.sailing": "3"})
    assert "Sailing 3" in words(game.get(f"dialog/fighter/?who={game['Marcus'].id}"))
    assert 'value="sailing"' in html_of(game, path="dialog/roll/")
    game.do(c.CallRoll(who=[game["Marcus"].id], traits=["sailing"]))
    assert "Sailing 3 = 3 dice" in game.sees("Marcus")
    assert "no trait called “rowing”" in words(game.send(c.CallRoll(who=["x"], traits=["rowing"])))

"""What goes wrong at real tables with other trackers. The cases that need a browser are in `browser/`."""

import re

import pytest

from combat.engine.model import commands as c
from equipment.models import Item
from tests.web.game import Game, words


def test_a_hidden_archer_is_someone_unless_the_attack_reveals_him(game):
    game.start(hidden=["Jan"])
    game.order(Jan=2)
    assert "Reveal Jan" in game.sees()
    game.attack("Jan", "Livia")
    assert "Someone attacks Livia" in game.sees("Livia")
    assert "Jan" not in game.get(who="Livia").content.decode()
    assert "club" not in game.sees("Livia").lower()
    game.back()
    game.attack("Jan", "Livia", reveal=True)
    assert "Jan attacks Livia with a club" in game.sees("Livia")


def test_at_the_last_slot_nobody_is_next_if_initiative_is_rolled_again(game):
    game.start()
    game.order(Marcus=3, Livia=2, Jan=1)
    assert "You are next" in game.sees("Livia")
    game.passes("Marcus", "Livia")
    assert not any("next" in game.sees(who).lower() for who in ("Marcus", "Livia", "table"))


@pytest.mark.parametrize(
    ("rules", "lines"), [("forum", {}), ("gloria-mundi", {"initiative_each_round": False})]
)
def test_at_the_last_slot_of_a_fixed_order_the_top_fighter_is_next(db, monkeypatch, rules, lines):
    game = Game(monkeypatch, rules, house_rules=lines)
    game.start()
    game.order(Marcus=9, Livia=5, Jan=1)
    game.passes("Marcus", "Livia")
    assert "You are next" in game.sees("Marcus")
    assert "Next: Marcus" in game.sees("Livia")


def sharpen(game):
    gladius = Item.objects.get(campaign=game.campaign, name="Gladius")
    gladius.dice = 4
    gladius.save()


def damage_pool(game):
    game.attack("Marcus", "Jan")
    game.answer(1)
    return game.prompt.pool.working


def test_a_prepared_fight_uses_the_weapon_as_it_is_at_the_start(game):
    game.start(then="save")
    sharpen(game)
    game.post("start/")
    game.order(Marcus=3)
    assert damage_pool(game) == "Strength 3 + Gladius 4 = 7 dice"
    assert "Apply?" not in game.sees()


def test_a_running_fight_offers_a_changed_weapon_and_old_lines_keep_the_old(game):
    game.start()
    game.order(Marcus=3)
    damage_pool(game)
    game.answer(0)
    sharpen(game)
    assert "Gladius changed, +3 to +4. Apply?" in game.sees()
    assert game.fight.items["Gladius"].dice == 3
    game.post("take-edits/")
    game.do(c.Grant(target=game["Marcus"].id))
    assert damage_pool(game) == "Strength 3 + Gladius 4 = 7 dice"
    assert "Strength 3 + Gladius 3 = 6 dice" in game.sees()
    assert "Apply?" not in game.sees()


def test_the_draft_has_the_latecomer_the_burn_the_knockout_and_closing_health_but_no_reorder(game):
    game.start()
    game.edit("Livia", add=["burning"])
    game.next_round()
    game.order(Marcus=3, Livia=2, Jan=1)
    game.post("join/", **game.roster({"Legionary": 1}))
    game.do(c.Reorder(target=game["Jan"].id, before=game["Marcus"].id))
    game.do(c.Wound(target=game["Marcus"].id, type="lethal", levels=7))
    game.do(c.StopRound())
    game.answer([8])
    draft = game.draft()
    sentences = re.split(r"(?<=[.!])\s+", draft)
    assert any("legionary" in each.lower() for each in sentences)
    assert "order" not in draft
    assert any("Livia" in each and re.search("flame|fire|burn", each) for each in sentences)
    assert any("Marcus" in each for each in sentences[:2])
    assert "Livia" in draft.split("\n\n")[-1]
    assert "1 aggravated" in game.sees()


def test_three_who_tie_stand_in_the_same_order_on_every_load(game):
    game.start(Legionary=3, Marcus=0, Livia=0, Jan=0)
    game.order(Legionary_1=2, Legionary_2=2, Legionary_3=2)
    for who in (None, "table", None):
        assert list(dict.fromkeys(re.findall(r"Legionary (\d)", game.sees(who)))) == ["1", "2", "3"]


def test_a_manual_order_stands_when_a_third_fighter_dies(forum):
    forum.start(Legionary=1)
    forum.order(Marcus=9, Livia=8, Jan=5, Legionary=2)
    forum.do(c.Reorder(target=forum["Legionary"].id, before=forum["Livia"].id))
    forum.do(c.Wound(target=forum["Jan"].id, type="aggravated", levels=8))
    assert forum.queue == ["Marcus", "Legionary", "Livia"]
    forum.next_round()
    assert forum.queue == ["Marcus", "Legionary", "Livia"]


def test_everyone_but_the_pinned_elder_rolls_again(game):
    game.start()
    game.edit("Jan", initiative=12, pinned=True)
    game.order()
    game.next_round()
    assert {prompt.who for prompt in game.fight.prompts} == {game["Marcus"].id, game["Livia"].id}
    game.order(Marcus=5)
    assert game.queue == ["Jan", "Marcus", "Livia"]


def test_a_typed_initiative_stays_when_the_rest_are_rolled(game):
    game.start()
    game.post(
        "act/",
        do="initiative",
        rest="all",
        **{f"rolls.{game['Marcus'].id}": "4", f"rolls.{game['Jan'].id}": ""},
    )
    assert [game[name].initiative.score for name in ("Marcus", "Livia", "Jan")] == [4, 2, 2]


@pytest.mark.parametrize(("shared", "scores"), [("", [2, 0, 0, 0, 0, 0]), ("true", [2] * 6)])
def test_one_post_rolls_six_legionaries_and_a_shared_roll_is_a_choice(game, shared, scores):
    game.start(Legionary=6, Jan=0)
    game.faces, game.face = [9, 9], 2
    game.post("act/", do="initiative", rest="npcs", shared=shared)
    assert [game[f"Legionary {number}"].initiative.score for number in range(1, 7)] == scores
    assert game["Marcus"].initiative is None


def test_next_posted_twice_advances_once_even_into_the_same_fighters_slot(game):
    game.start(Marcus=0, Jan=0)
    game.do(c.Spend(by=game["Livia"].id, on="celerity"))
    game.order()
    twice = c.Pass(by=game["Livia"].id, slot=game.fight.current.key(1))
    assert [game.send(twice).status_code for _ in range(2)] == [200, 409]
    assert game.queue == ["Livia", "Livia"]


def test_real_dice_can_be_typed_at_any_step(game):
    game.start()
    game.edit("Jan", dodges="always", rolls_automatically=False)
    game.order(Marcus=3)
    game.attack("Marcus", "Jan")
    game.post("act/", do="answer", prompt=game.prompt.id, dice="4")
    asked = game.post("act/", do="answer", prompt=game.prompt.id, dice="2")
    assert "Strength 3 + Gladius 3 + extra successes 1 = 7 dice" in words(asked)
    game.post("act/", do="answer", prompt=game.prompt.id, dice="")
    game.post("act/", do="answer", prompt=game.prompt.id, dice="6 2")
    assert game["Jan"].track == "LLLLLL"


@pytest.mark.parametrize(("cancel", "successes"), [(False, "2 successes"), (True, "0 successes")])
def test_ones_on_damage_cancel_only_by_the_option_and_never_botch(db, monkeypatch, cancel, successes):
    game = Game(monkeypatch, house_rules={"ones_cancel": ["actions", *["damage", "soak"] * cancel]})
    game.start()
    game.order(Marcus=3)
    game.attack("Marcus", "Jan", weapon="Stake")
    game.answer(2)
    seen = words(game.answer("1,1,7,8"))
    assert f"Marcus rolls damage: {successes}" in seen
    assert "botch" not in seen.lower()


def test_willpower_turns_a_botch_into_one_success_for_one_point(game):
    game.start()
    game.edit("Livia", traits={"melee": 1})
    game.order(Livia=2)
    game.attack("Livia", "Jan", who="Livia")
    seen = words(
        game.post("act/", "Livia", do="answer", prompt=game.prompt.id, dice="1 3 4", willpower="true")
    )
    assert "Livia rolls to hit: 1 success" in seen
    assert "botch" not in seen.lower()
    assert game["Livia"].willpower == 4

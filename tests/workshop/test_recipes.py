"""The manual's ten house rules: each is made on the pages, and then played on them."""

import pytest
from django.urls import reverse

from combat.engine.model import commands as c
from tests.equipment.test_definitions_admin import Form, opened
from tests.web.game import Game, words
from tests.workshop.conftest import Tab


@pytest.fixture
def game(db, monkeypatch):
    return Game(monkeypatch)


def new_rule(game, name):
    """As the editor's button opens it."""
    address = f"{reverse('admin:equipment_condition_add')}?campaign={game.campaign.pk}&always=1"
    assert address.replace("&", "&amp;") in Tab(game.storyteller, game.campaign).page.text
    return Form(game.storyteller, address).press("preview", name=name)


def save(form, **typed):
    offered = form.page.text
    assert [name for name in typed if f'name="{name.replace("__", ".")}"' not in offered] == []
    assert form.press("_save", **typed).page.status_code == 302, form.page.context["refusal"]


def change_a_roll(game, **typed):
    save(new_rule(game, "Ours").add("changes"), **{f"changes__0__{key}": typed[key] for key in typed})


def give(game, name, **traits):
    sheet = game.sheets[name]
    sheet.traits |= traits
    sheet.save()


def begin(game):
    game.start()
    game.order(Marcus=9, Livia=5, Jan=1)


def strike(game, target="Livia", damage=1, **details):
    """Marcus hits, and nothing is soaked. Returns the soak pool, if one was asked for."""
    game.attack("Marcus", target, defense="none", **details)
    game.answer(1)
    game.answer(damage)
    if not game.fight.prompts or game.prompt.kind != "soak":
        return None
    pool = game.prompt.pool
    game.answer(0)
    return pool


def next_round(game):
    game.next_round()
    game.order(Marcus=9, Livia=5, Jan=1)


def test_no_willpower_on_discipline_rolls(game):
    change_a_roll(game, roll="power", no_willpower="on")
    give(game, "Marcus", presence=2)
    begin(game)
    points = game["Marcus"].willpower
    game.do(c.Use(by=game["Marcus"].id, what="Dread Gaze", target=game["Jan"].id))
    refused = game.send(c.Answer(prompt=game.prompt.id, dice=0, willpower=True), "Marcus")
    assert refused.status_code != 200 and "Willpower" in words(refused)
    game.answer(0)
    assert game["Marcus"].willpower == points
    next_round(game)
    game.attack("Marcus", "Jan")
    game.answer(0, willpower=True)
    assert game["Marcus"].willpower == points - 1


def test_a_pool_never_falls_below_one_die(game):
    change_a_roll(game, roll="any", least="1")
    begin(game)
    game.edit("Livia", track="BBBBBB")
    game.passes("Marcus")
    game.attack("Livia", "Jan")
    assert (game.prompt.kind, game.prompt.pool.size) == ("to_hit", 1)


def test_every_ten_on_damage_is_rolled_again(game):
    change_a_roll(game, roll="damage", rerolls_tens="on")
    begin(game)
    game.attack("Marcus", "Livia", defense="none")
    game.answer(1)
    game.faces = [10, 2, 2, 2, 2, 2, 10, 7]
    game.answer()
    game.answer(0)
    assert game["Livia"].track == "LLL"


def test_fortitude_adds_health_boxes(game):
    form = new_rule(game, "Tough").add("boosts")
    save(form, boosts__0__trait="health_boxes", boosts__0__dots="1", boosts__0__per="fortitude")
    give(game, "Livia", fortitude=2)
    begin(game)
    for name in ("Livia", "Marcus"):
        game.do(c.Wound(target=game[name].id, type="lethal", levels=7))
    assert (game["Livia"].down, game["Marcus"].down) == ("", "incapacitated")
    game.do(c.Wound(target=game["Livia"].id, type="lethal", levels=2))
    assert game["Livia"].down


def test_armor_loses_a_point_to_each_hit_that_gets_through(game):
    form = new_rule(game, "Dents").add("reactions").add("reactions.0.upshots wear_armor")
    save(form, reactions__0__when="is_wounded", reactions__0__upshots__0__to="user")
    game.sheets["Livia"].gear.create(item=game.campaign.items.get(name="Lorica Hamata"), place="armor")
    begin(game)
    first = strike(game).size
    next_round(game)
    game.attack("Marcus", "Livia", defense="none")
    game.answer(1)
    game.answer(1)
    second = game.prompt.pool.size
    game.answer(1)
    next_round(game)
    assert (second, strike(game).size) == (first - 1, first - 1)


def test_flames_grow_by_a_die_each_round(game):
    form = new_rule(game, "Spreading").add("reactions").add("reactions.0.upshots lay")
    form.add("reactions.0.upshots.0.adds_up_to", reactions__0__when="burns")
    lay = {"to": "user", "condition": "burning", "dice__base": "1", "adds_up_to__base": "10"}
    save(form, **{f"reactions__0__upshots__0__{key}": lay[key] for key in lay})
    begin(game)
    game.edit("Marcus", add=["burning"])
    wounds = []
    for _ in range(4):
        game.do(c.StopRound())
        while game.fight.prompts:
            game.answer()
        wounds.append(len(game["Marcus"].track))
        next_round(game)
    # Every die is a success, and flames do no harm in the round that they catch.
    assert wounds == [0, 1, 1 + 2, 1 + 2 + 3]


def test_a_werewolf_heals_each_round_and_soaks_all_but_silver(game):
    form = new_rule(game, "Lupine").add("changes").add("reactions").add("reactions.0.upshots heal")
    soak = {"roll": "soak", "trait": "stamina", "unless_weapon": "silver"}
    typed = {f"changes__0__{key}": soak[key] for key in soak}
    save(form, always__clans="Werewolf", reactions__0__when="round_end", **typed)
    game.sheets["Livia"].kind, game.sheets["Livia"].clan = "mortal", "Werewolf"
    give(game, "Livia", stamina=4, celerity=0)
    game.campaign.items.filter(name="Stake").update(notes="Tipped with silver.")
    begin(game)
    game.edit("Marcus", track="L")
    assert strike(game, damage=2).size == 4
    next_round(game)
    assert (game["Livia"].track, game["Marcus"].track) == ("L", "L")
    assert strike(game, damage=2, weapon="Stake", draw=True) is None
    assert game["Livia"].track == "LLL"


@pytest.mark.parametrize("trait", ["fortitude", "potence"])
def test_a_discipline_does_nothing_until_blood_is_paid(game, trait):
    power = opened(game.storyteller, game.campaign, "action").press("edit", "remove roll", name="Fortify")
    power.add("success.0.upshots lay", needs__trait=trait, cost__blood="1", cost__actions="0", targets="self")
    save(power, success__0__upshots__0__to="user", success__0__upshots__0__condition="Fortified")
    form = new_rule(game, "Dormant").add("boosts")
    save(form, always__unless="Fortified", boosts__0__trait=trait, boosts__0__dots="-1", boosts__0__per=trait)
    who = "Livia" if trait == "fortitude" else "Marcus"
    give(game, who, **{trait: 2})
    begin(game)
    assert (strike(game).size, game["Livia"].track) == (2, "L")
    next_round(game)
    blood = game[who].blood
    game.do(c.Use(by=game[who].id, what="Fortify"), who)
    assert (strike(game).size, game["Livia"].track) == ((4, "LL") if trait == "fortitude" else (2, "LLLL"))
    assert game[who].blood == blood - 1


def test_each_further_action_raises_the_difficulty(game):
    Tab(game.storyteller, game.campaign).save(split="harder")
    begin(game)
    pools = []
    for actions in (3, None, None):
        game.attack("Marcus", "Jan", actions=actions)
        pools.append((game.prompt.pool.size, game.prompt.pool.difficulty))
        game.answer(0)
    assert pools == [(7, 6), (7, 7), (7, 8)]


def test_one_point_of_blood_buys_all_of_v20s_celerity_actions(db, monkeypatch):
    game = Game(monkeypatch, "v20")
    Tab(game.storyteller, game.campaign).save(celerity_actions_a_point="10")
    give(game, "Livia", celerity=3)
    begin(game)
    blood = game["Livia"].blood
    game.do(c.Spend(by=game["Livia"].id, on="celerity"), "Livia")
    assert (game["Livia"].blood, game.queue.count("Livia")) == (blood - 1, 4)

"""The roster's search box, and quick fighters."""

import pytest
from django.urls import reverse

from campaign.models import Character
from combat.engine.model import commands as c
from combat.models import Encounter
from combat.services import roster
from tests.site.forms import untouched
from tests.web.game import Game, words

BLOCK = "Name: Vito\nClan: Brujah\nStrength 4, Dexterity 3, Stamina 3, Wits 2\nBrawl 3\nWeapon: Blunderbuss"


def pick(game, **fields):
    return game.storyteller.post(reverse("pick_fighter", args=[game.campaign.pk]), fields)


def quick(game, count=1, **fields):
    return pick(game, count=count, **{f"quick.{name}": value for name, value in fields.items()})


def start_with(game, picked):
    game.storyteller.post(game.url(""), untouched(picked) | {"name": "Brawl"})


def sheet(name):
    return Character.objects.get(name=name)


def dice_of(game, name):
    """The dice that they roll to hit and for damage, and to soak a fist and a blade."""
    for score, each in enumerate(("Livia", "Marcus", name), 1):
        game.edit(each, initiative=score)
    game.edit(name, rolls_automatically=False)
    sizes = []
    game.attack(name, "Livia")
    sizes.append(game.prompt.pool.size)
    game.answer(1)
    game.answer(choice="none")
    sizes.append(game.prompt.pool.size)
    game.answer(0)
    for by, weapon in ("Marcus", "Fists"), ("Livia", "Knife"):
        game.attack(by, name, weapon=weapon)
        game.answer(1)
        game.answer(1)
        soaks = game.fight.prompts and game.prompt.kind == "soak"
        sizes.append(game.prompt.pool.size if soaks else 0)
        if soaks:
            game.answer(1)
    return sizes


@pytest.mark.parametrize(
    ("name", "pools", "boxes"),
    [
        ("War Dog", [6, 5, 3, 0], 7),
        ("Wolf", [6, 4, 3, 0], 6),
        ("Warhorse", [5, 7, 5, 0], 8),
        ("Lion", [7, 6, 4, 0], 7),
        ("Bear", [5, 7, 5, 0], 10),
        ("Elephant", [4, 12, 13, 3], 14),
    ],
)
@pytest.mark.slow
def test_a_stock_beast_fights_with_its_own_figures(game, name, pools, boxes):
    start_with(game, pick(game, stock=name, **game.roster({"Marcus": 1, "Livia": 1})))
    assert (dice_of(game, name), game[name].health.boxes) == (pools, boxes)


@pytest.mark.parametrize(
    ("rules", "weapon", "kind", "numbers"),
    [
        ("gloria-mundi", "", "mortal", (7, 6, 3)),
        ("gloria-mundi", "", "vampire", (1, 1, 4)),
        ("gloria-mundi", "Fists", "animal", (4, 20, 0)),
        ("forum", "Heavy Pistol", "ghoul", (6, 5, 2)),
        ("v20", "Heavy Pistol", "mortal", (5, 7, 1)),
    ],
)
def test_a_quick_fighter_rolls_the_very_numbers_that_were_typed(
    db, monkeypatch, rules, weapon, kind, numbers
):
    game, (attack, damage, soak) = Game(monkeypatch, rules), numbers
    weapon = weapon and game.campaign.items.get(name=weapon).pk
    quick(game, name="Docker", attack=attack, damage=damage, soak=soak, kind=kind, weapon=weapon)
    game.sheets["Docker"] = sheet("Docker")
    game.start(Jan=0, Docker=1)
    assert dice_of(game, "Docker") == [attack, damage, soak, soak]


def test_picks_add_up_and_keep_what_was_set_on_the_rows(game):
    legionary, jan = game.sheets["Legionary"].pk, game.sheets["Jan"].pk
    rows = pick(game, stock="Patrol", count=2, **game.roster({"Marcus": 1, "Legionary": 1}, ["Legionary"]))
    rows = pick(game, sheet=jan, count=3, **untouched(rows))
    assert "There is only one Jan" in rows.text and untouched(rows)[f"hidden.{legionary}"] == ["true"]
    game.storyteller.post(game.url(""), untouched(rows) | {"name": "Later", "then": "save"})
    lines = {str(line) for line in game.encounter.entrants.all()}
    assert lines == {"Marcus x1", "Jan x1", "Legionary x9", "Centurion x2"}


def test_each_charioteer_comes_on_a_chariot(game):
    start_with(game, pick(game, stock="Charioteer", count=2))
    assert [game[f"Charioteer {n}"].horse for n in (1, 2)] == [game[f"Chariot {n}"].id for n in (1, 2)]


def test_add_fighters_offers_the_campaigns_own_and_the_stock_but_nobody_who_is_there(game):
    game.start()
    page = game.get("dialog/join/").text
    assert (page.count("<b>Legionary</b>"), page.count("<b>Elephant</b>"), "Jan" in page) == (1, 1, False)
    rows = pick(game, stock="Thug", count=2, fight=game.encounter.pk)
    assert "Marcus" not in rows.text
    game.post("join/", **untouched(rows))
    assert game["Thug 2"].weapon == "Club"


def test_a_pasted_block_joins_as_an_extra_and_says_what_was_left_off(game):
    rows = quick(game, 2, text=BLOCK, extra="true")
    assert "Blunderbuss" in words(rows)
    start_with(game, rows)
    assert (game["Vito 2"].dots("strength"), game["Vito 2"].health.boxes, sheet("Vito").one_off) == (
        4,
        3,
        True,
    )


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"quick.text": BLOCK.replace("Vito", "marcus")}, "already has “marcus”"),
        ({"quick.text": "What a night."}, "No character was found"),
        ({"quick.name": "JAN", "quick.attack": 4, "quick.damage": 4}, "already has “JAN”"),
        ({"quick.attack": 4, "quick.damage": 4}, "Give the fighter a name"),
        ({"quick.name": "Rat", "quick.attack": 4}, "Give the dice"),
        ({"quick.name": "Rat", "quick.attack": 21, "quick.damage": 4}, "Attack: at most 20"),
        ({"quick.name": "Rat", "quick.attack": 2, "quick.damage": 4, "quick.weapon": 10**30}, "eapon"),
        ({"quick.name": "R\0t", "quick.attack": 2, "quick.damage": 4}, "NUL"),
        ({"stock": "Bear", "count": 201}, "Count: at most 200"),
        ({"stock": "Dragon"}, "no stock fighter"),
        ({"sheet": 10**9}, "has been deleted"),
    ],
)
@pytest.mark.slow
def test_a_bad_pick_is_explained_and_makes_nothing(game, fields, said):
    before = list(Character.objects.values()), game.campaign.items.count()
    answer = pick(game, **fields)
    assert answer.has_header("Refused") and said in answer.text
    assert (list(Character.objects.values()), game.campaign.items.count()) == before


@pytest.fixture
def brawl(game):
    for name in ("Docker", "Sailor"):
        quick(game, name=name, attack=5, damage=4)
        game.sheets[name] = sheet(name)
    game.start(Docker=2, Sailor=1, Legionary=1)
    return game


def trashed():
    return [each.name for each in Character.objects.exclude(deleted_at=None)]


def close(game):
    game.order()
    game.do(c.StopRound())
    game.do(c.Publish(close=True))


def test_quick_fighters_go_to_the_trash_with_the_fights_end_unless_kept(brawl):
    close(brawl)
    assert trashed() == ["Docker", "Sailor"] and "Keep Docker" in brawl.sees()
    brawl.back()
    assert trashed() == []
    brawl.back("redo/")
    assert "Keep Docker" not in words(brawl.post("keep/", sheet=sheet("Docker").pk))
    brawl.back()
    brawl.back("redo/")
    assert trashed() == ["Sailor"]
    brawl.storyteller.post(reverse("take_back_sheet", args=[sheet("Sailor").pk]))
    assert not trashed() and not Character.objects.filter(one_off=True)


@pytest.mark.parametrize("running", [False, True])
def test_a_quick_fighter_stays_while_another_fight_needs_them(brawl, running):
    other = Encounter.objects.create(campaign=brawl.campaign, name="Other")
    other.entrants.create(character=sheet("Sailor"))
    if running:
        roster.start(other.pk)
    close(brawl)
    assert trashed() == ["Docker"]


def test_picking_and_bringing_in_hidden_foes_shows_players_nothing(game):
    game.start()
    rules = reverse("table_rules", args=[game.campaign.pk])

    def seen():
        pages = [
            game.get(path, "Marcus") for path in ("screen/", "character/", "dialog/attack/", "dialog/act/")
        ]
        return [
            words(page) for page in (*pages, game.phones["Marcus"].get(rules), game.get("screen/", "table"))
        ]

    before = seen()
    for name in ("Elephant", "Cop"):
        pick(game, stock=name)
    quick(game, name="Docker", attack=5, damage=1, soak=2)
    quick(game, text=BLOCK)
    assert seen() == before
    game.sheets |= {name: sheet(name) for name in ("Elephant", "Cop", "Docker", "Vito")}
    foes = dict.fromkeys(("Elephant", "Cop", "Docker", "Vito"), 1)
    game.post("join/", **game.roster(foes, hidden=foes))
    assert game["Elephant"].hidden and seen() == before

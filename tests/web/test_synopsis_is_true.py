"""Rounds that were once told falsely, played through the pages and read off the Storyteller's card."""

import re

from django.urls import reverse

from campaign.models import Character
from combat.engine.model import commands as c
from equipment.services.catalog import equip
from tests.web.game import words


def begin(game):
    game.start()
    game.order(Marcus=3, Livia=2, Jan=1)
    game.face = 2


def blow(game, by, target, *rolls, **details):
    game.attack(by, target, force=True, **details)
    for successes in rolls:
        game.answer(successes, force=True)


def told(game):
    if game.fight.phase != "synopsis":
        game.do(c.StopRound())
    return game.draft()


def arm(game, name, **gear):
    items = {item.name: item for item in game.campaign.items.all()}
    equip(game.sheets[name], **{place: items[item] for place, item in gear.items()})


def test_a_second_stake_is_told_after_one_that_broke_and_keeps_the_disguise(game):
    Character.objects.filter(name="Jan").update(shown_name="The Tribune", passes_as_mortal=True, pronoun="he")
    arm(game, "Jan", armor="Lorica Segmentata")
    arm(game, "Livia", weapon="Stake")
    begin(game)
    blow(game, "Marcus", "Jan", 5, weapon="Stake", aim="stake")
    game.edit("Jan", add=["armor_open"])
    blow(game, "Livia", "Jan", 5, 6, aim="stake")
    assert game["Jan"].has("staked")
    story = told(game)
    assert re.search("break.*Livia.*heart.*(goes down|collapses)", story, re.S)
    assert not re.search("Jan|staked|rigid", story)


def test_a_mended_wound_is_told_and_counted_as_mended(game):
    begin(game)
    blow(game, "Marcus", "Livia", 3, defense="none")
    game.answer(6)
    game.answer(0)
    assert game["Livia"].track == "L" * 6
    game.edit("Livia", track="L", reason="Misread the dice")
    story = told(game)
    assert re.search("nicks|shallow cut|grazes", story)
    assert "1 lethal" in game.sees()
    assert re.findall(r"\w* ?\w* ?6 lethal", game.sees()) == ["wounds from 6 lethal"]
    game.next_round(story)
    page = words(game.storyteller.get(reverse("chronicle", args=[game.campaign.pk])))
    assert re.search("Round 1.*Marcus.*Livia.*Misread the dice", page)


def test_a_reorder_is_no_part_of_the_story(game):
    begin(game)
    blow(game, "Marcus", "Jan", 0)
    game.do(c.Reorder(target=game["Jan"].id, before=game["Livia"].id))
    assert not re.search("Jan (shifts|moves)|position|order", told(game))


def test_what_was_done_to_a_foe_in_plain_sight_is_told_though_he_then_hides(game):
    begin(game)
    blow(game, "Marcus", "Jan", 3, 4)
    game.edit("Jan", hidden=True)
    assert re.search("Marcus.*Jan.*(vanishes|nowhere to be seen)", told(game), re.S)


def test_blood_is_spent_before_the_fall(game):
    begin(game)
    game.do(c.Spend(by=game["Marcus"].id, on="strength"))
    blow(game, "Livia", "Marcus", 3, 7, 0, defense="none")
    assert game["Marcus"].down
    assert re.search("Marcus[^.]* blood.*(goes down|collapses)", told(game), re.S)


def test_the_red_fear_follows_the_torch(game):
    arm(game, "Marcus", weapon="Torch")
    begin(game)
    blow(game, "Marcus", "Livia", 3, 2, defense="none")
    game.do(c.Use(by=game["Livia"].id, what="Rötschreck", offered=True))
    assert re.search("catches fire.*red fear", told(game), re.S)


def test_a_vault_comes_off_though_the_blow_does_not(forum):
    forum.start()
    forum.order(Marcus=9, Livia=5, Jan=1)
    blow(forum, "Marcus", "Jan", 2, 0, description="I vault the bar")
    assert re.match("Marcus vaults the bar and .* Jan", told(forum))

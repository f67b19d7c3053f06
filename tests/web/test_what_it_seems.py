"""A button does what it says, and a screen shows how things stand now."""

import html
import re

from django.urls import reverse

from combat.engine.model import commands as c
from combat.models import Encounter
from tests.web.game import words


def red_button(game):
    return html.unescape(re.search(r'class="primary big" name="command" value="(.*?)"', game.get().text)[1])


def test_closing_with_no_synopsis_confirms_no_undecided_death(game):
    game.start()
    game.do(c.Wound(target=game["Marcus"].id, levels=9, type="aggravated"))
    refusal = game.send(c.Publish(close=True))
    assert "Marcus’s fate is undecided. Closing would confirm it." in words(refusal)
    assert game.fight.phase != "over"
    game.do(c.Publish(close=True, force=True))
    assert game.fight.phase == "over"


def test_between_fights_a_phone_shows_the_sheet_and_not_the_last_fight(game):
    game.start()
    game.edit("Marcus", track="LLL", blood=2)
    game.do(c.Publish(close=True))
    assert "Blood 2" in game.sees("Marcus")
    sheet = game.sheets["Marcus"]
    sheet.refresh_from_db()
    sheet.track, sheet.blood = "", 9
    sheet.save()
    assert "Blood 9" in game.sees("Marcus")
    assert 'class="L"' not in game.get(who="Marcus").text


def test_one_who_has_left_the_fight_keeps_their_wounds(game):
    game.start()
    game.edit("Marcus", track="LLL", blood=2)
    game.do(c.Leave(target=game["Marcus"].id))
    assert "you have left this fight" in game.sees("Marcus")
    sheet = game.phones["Marcus"].get(reverse("my_character", args=[game.campaign.pk]))
    for page in game.get(who="Marcus"), sheet:
        assert "Blood 2" in words(page)
        assert page.text.count('class="L"') == 3


def test_a_readied_action_that_is_undone_is_the_storytellers_to_play(game):
    game.start()
    game.order(Livia=3, Marcus=2)
    game.do(
        c.Ready(by=game["Marcus"].id, deed=c.Attack(by=game["Marcus"].id, target=game["Jan"].id)), "Marcus"
    )
    game.passes("Livia")
    game.back()
    assert "Waiting on the Storyteller" in game.sees("Marcus")
    assert "Attack: Jan, as readied" in game.sees() and "Waiting on Marcus" not in game.sees()
    game.post("act/", command=red_button(game))
    assert (game.prompt.kind, game.fight.readied) == ("to_hit", {})


def test_a_latecomers_initiative_stands_above_the_turn_and_leaves_it_enter_while_a_phone_is_awaited(game):
    game.start(Livia=0)
    game.order(Jan=3)
    game.post("join/", **game.roster({"Livia": 1}))
    page = game.get().text
    assert page.index('class="card initiative"') < page.index("card declare wanted")


def test_an_action_written_in_one_fight_is_not_taken_in_the_next(game):
    game.start()
    first = game.encounter.pk
    game.do(c.Publish(close=True))
    game.encounter = Encounter.objects.create(campaign=game.campaign, name="Again")
    game.start()
    ready = c.Ready(by=game["Marcus"].id, deed=c.Pass(by=game["Marcus"].id))
    assert game.send(ready, "Marcus", fight=first).status_code == 409
    assert game.send(ready, "Marcus", fight=game.encounter.pk).status_code == 200


def test_a_player_gives_another_action_its_difficulty_but_no_extra_dice(game):
    game.start()
    game.order(Marcus=3)
    who = game["Marcus"].id
    assert 'name="difficulty"' in game.get("dialog/act/", "Marcus").text
    assert game.send(c.Act(by=who, traits=["wits"], bonus=2), "Marcus").status_code == 422
    game.do(c.Act(by=who, traits=["wits"], difficulty=8), "Marcus")
    assert game.prompt.pool.difficulty == 8


def test_the_chance_under_an_attack_counts_willpower(game):
    game.start()
    game.order(Marcus=3)
    asked = f"forecast/?do=attack&by={game['Marcus'].id}&target={game['Jan'].id}"
    assert "90% for a success" in words(game.get(asked, "Marcus"))
    assert "100% for a success" in words(game.get(f"{asked}&willpower=true", "Marcus"))


def test_a_beast_is_offered_no_fists(game):
    game.sheets["Jan"].kind = "animal"
    game.sheets["Jan"].save()
    game.start()
    game.order(Jan=3, Marcus=2)
    assert "Fists:" not in game.sees()
    game.passes("Jan")
    assert "Fists:" in game.sees()


def test_a_modern_sheet_has_no_shield_and_keeps_ride_among_the_other_abilities(forum):
    def page():
        return forum.storyteller.get(
            reverse("sheet", args=[forum.sheets["Marcus"].pk], query={"edit": ""})
        ).text

    assert 'name="shield"' not in page()
    assert page().index('name="ride"') > page().index("Other Abilities")
    forum.sheets["Marcus"].traits |= {"ride": 2}
    forum.sheets["Marcus"].save()
    assert page().index('name="ride"') < page().index("Other Abilities")


def test_a_campaign_says_what_to_do_next_until_it_has_a_fight(game):
    url = reverse("campaign", args=[game.campaign.pk])
    assert "What to do next" not in game.storyteller.get(url).text
    game.encounter.delete()
    assert "What to do next" in game.storyteller.get(url).text

"""The synopsis on the Storyteller's card, on the phones and in the chronicle."""

import html
import re

import pytest
from django.urls import reverse

from campaign.services import stale
from combat.engine.model import commands as c
from tests.web.game import words


def base_of_the_text(game):
    return re.search(r'<textarea[^>]*data-base="([^"]*)"', game.get().text)[1]


def test_an_edit_stays_marked_as_outrun_while_more_is_typed(game):
    game.start()
    game.do(c.StopRound())
    game.post("draft/", round=1, text="My words.", base=base_of_the_text(game))
    game.do(c.Wound(target=game["Livia"].id, type="lethal", levels=3, source="a fall"))
    game.post("draft/", round=1, text="My words, and more.", base=base_of_the_text(game))
    assert game.draft() == "My words, and more."
    assert re.search("The round has changed since your edit.*The draft now.*Livia", game.sees())


def test_under_a_fixed_order_the_synopsis_stays_open_until_someone_acts(forum):
    def is_open():
        return bool(re.search(r'<details[^>]*class="told"[^>]* open', forum.get(who="Marcus").text))

    forum.start()
    forum.order(Marcus=9, Livia=5, Jan=1)
    forum.next_round("Steel rang.")
    assert forum.fight.phase == "acting"
    assert is_open()
    forum.passes(forum.queue[0])
    assert not is_open()


def test_a_correction_has_a_name_and_prints_under_its_own_round(game):
    game.start()
    game.next_round("The first tale.")
    game.edit("Livia", track="L", reason="Misread the dice")
    game.next_round("The next tale.")
    game.edit("Marcus", track="B", reason="Forgot the fall", corrects=1)
    page = words(game.storyteller.get(reverse("chronicle", args=[game.campaign.pk])))
    assert re.search("The first tale.*Marcus.*Forgot the fall.*The next tale.*Livia.*Misread the dice", page)


def hurt(game, name, levels):
    game.do(c.Wound(target=game[name].id, type="lethal", levels=levels, source="a fall"))


def fact(game, about):
    """What a tap on that line of the list posts."""
    lines = re.findall(r'name="(leave_out|put_back)" value="([^"]*)"[^>]*><span>([^<]*)', game.get().text)
    return next({"round": game.fight.round, name: keys} for name, keys, text in lines if about in text)


def test_one_tap_leaves_a_fact_out_and_another_puts_it_back(game):
    game.start()
    hurt(game, "Livia", 3)
    game.edit("Jan", add=["burning"])
    game.do(c.StopRound())
    whole, tap = game.draft(), fact(game, "Livia")
    for _ in range(2):
        game.post("facts/", **tap)
        assert game.draft() == "Jan catches fire."
    game.post("facts/", **fact(game, "Livia"))
    assert game.draft() == whole and "Livia" in whole


def test_a_fact_left_out_just_before_publishing_is_not_published(game):
    game.start()
    hurt(game, "Livia", 3)
    game.edit("Jan", add=["burning"])
    game.do(c.StopRound())
    seen, tap = {"text": game.draft(), "base": base_of_the_text(game)}, fact(game, "Jan")
    game.post("facts/", **tap)
    game.post("act/", do="publish", round=1, **seen)
    page = words(game.storyteller.get(reverse("chronicle", args=[game.campaign.pk])))
    assert "Livia is wounded by a fall" in page and "catches fire" not in page
    assert "already been told" in game.post("facts/", **tap).text


def test_the_card_asks_which_wound_is_meant_and_keeps_this_rounds_hit(game):
    def mend(**said):
        form = game.get(f"dialog/edit/?who={game['Livia'].id}").text
        opened = html.unescape(re.search(r'name="opened" value="([^"]*)"', form)[1])
        values = stale.recall(opened) | {"lethal": "2"}
        return form, game.post("edit/", target=game["Livia"].id, opened=opened, **values, **said)

    game.start()
    hurt(game, "Livia", 2)
    game.next_round()
    hurt(game, "Livia", 2)
    form, refusal = mend()
    assert '<option value="2.1">It corrects this wound: a fall, 2 lethal' in form
    assert "Which wound do you mean?" in refusal.text and game["Livia"].track == "LLLL"
    mend(corrects="1")
    game.do(c.StopRound())
    assert (game["Livia"].track, game.draft()) == ("LL", "Livia is wounded by a fall.")
    game.back()
    game.back()
    mend(corrects="2.1")
    game.do(c.StopRound())
    assert "Livia" not in game.draft()


def set_lethal(game, levels):
    """Through Livia's form. Gives the levels that it opened with."""
    form = game.get(f"dialog/edit/?who={game['Livia'].id}").text
    opened = html.unescape(re.search(r'name="opened" value="([^"]*)"', form)[1])
    values = stale.recall(opened)
    game.post("edit/", target=game["Livia"].id, opened=opened, **values | {"lethal": str(levels)})
    return int(values["lethal"])


@pytest.mark.parametrize("still_holding", [True, False])
@pytest.mark.parametrize("second", [2, 3, 4, 5])
def test_a_second_held_edit_of_a_players_wounds_replaces_the_first(game, second, still_holding):
    game.start()
    hurt(game, "Livia", 2)
    game.next_round()
    game.do(c.Set(hold=True))
    phone = game.sees("Livia")
    assert set_lethal(game, 4) == 2
    game.do(c.Set(hold=still_holding))
    assert set_lethal(game, second) == 4
    assert game.sees("Livia") == phone
    game.do(c.StopRound())
    assert (f"{second - 2} lethal" in game.sees().partition("For you alone")[2][:80]) == (second > 2)
    assert ("Livia" in game.draft(), "than it seemed" in game.draft()) == (second > 2, False)
    game.do(c.Publish(close=True))
    assert game["Livia"].track == "L" * second
    assert "result held" not in game.sees()

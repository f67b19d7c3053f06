"""The synopsis on the Storyteller's card, on the phones and in the chronicle."""

import re

from django.urls import reverse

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

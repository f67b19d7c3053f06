"""An edit either happened, and is told, or mends something, and the story follows the mend."""

import pytest

from combat.engine.errors import Refused
from combat.engine.model import commands as c
from tests.synopsis.playing import duel, player


@pytest.mark.parametrize(("before", "dealt", "mended_to"), [("", 6, "L"), ("", 9, "L"), ("LL", 9, "LLL")])
def test_a_blow_that_is_mended_is_told_and_counted_as_mended(before, dealt, mended_to):
    game = duel(track=before).cut(levels=dealt)
    game.do(c.Edit(target="Brute", track=mended_to, remove=["torpor"], reason="Misread the dice"))
    assert game.draft == duel(track=before).cut(levels=1).draft
    assert game.numbers["Brute"].taken == "1 lethal"


def test_a_blow_mended_upward_is_the_one_that_fells():
    game = duel().cut(levels=1).do(c.Edit(target="Brute", track="L" * 7, corrects=1))
    assert game.draft == duel().cut(levels=7).draft


def test_a_wound_mended_to_another_type_is_counted_as_that():
    game = duel(track="B").cut(levels=2).do(c.Edit(target="Brute", track="AAB"))
    assert game.numbers["Brute"].taken == "2 aggravated"


def test_a_wound_mended_away_leaves_no_trace():
    game = duel().do(c.Wound(target="Marcus", type="lethal", levels=7), c.Edit(target="Marcus", track=""))
    assert game.facts == []


@pytest.mark.parametrize("corrects", [None, 1])
def test_mending_an_old_wound_leaves_this_rounds_blow_alone(corrects):
    game = (
        duel(track="LL").next_round().cut(levels=2).do(c.Edit(target="Brute", track="LL", corrects=corrects))
    )
    assert game.facts == ["Marcus cuts into Brute with his gladius."]
    assert game.numbers["Brute"].taken == "2 lethal"


def test_a_mend_of_an_old_wound_that_fells_is_told():
    game = duel(track="LL").next_round().do(c.Edit(target="Brute", track="L" * 7, corrects=1))
    assert game.facts == ["Brute goes down."]


def test_the_wound_that_an_edit_names_is_the_one_that_is_mended():
    game = duel(player("Livia", "she", weapon="Spear")).cut(levels=2).cut(levels=2, by="Livia")
    game.do(c.Edit(target="Brute", track="LL", corrects=1, wound=1))
    assert game.facts == [
        "Marcus swings his gladius at Brute, but the hit does no harm.",
        "Livia stabs Brute with her spear.",
    ]


def test_flames_that_are_doused_are_told_and_flames_that_were_a_mistake_are_not():
    def lit():
        return duel(weapon="Torch").cut("Marcus", 1, by="Brute")

    doused = lit().do(c.Edit(target="Marcus", remove=["burning"], happened=True, reason="Rain pours down"))
    assert "catches fire" in doused.facts[0]
    assert doused.facts[1:] == ["Marcus is no longer burning.", "Rain pours down."]
    assert lit().do(c.Edit(target="Marcus", remove=["burning"], corrects=1)).facts == [
        "Brute singes Marcus with his torch."
    ]


def test_wounds_that_really_close_do_not_unsay_the_blow():
    game = (
        duel(weapon="Gladius")
        .cut("Marcus", 2, by="Brute")
        .do(c.Edit(target="Marcus", track="", happened=True))
    )
    assert game.facts == ["Brute cuts into Marcus with his gladius.", "Marcus's wounds begin to close."]


def test_an_edit_cannot_both_happen_and_correct():
    with pytest.raises(Refused, match="not both"):
        duel().do(c.Edit(target="Brute", track="L", happened=True, corrects=1))

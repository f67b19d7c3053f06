"""An edit either happened, and is told, or mends something, and the story follows the mend."""

import pytest

from combat.engine.errors import Refused
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from tests.engine.builder import fighter
from tests.synopsis.playing import Game, duel, marcus, player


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


@pytest.mark.parametrize(
    ("what", "rolls", "mend", "told"),
    [
        (
            "Sweep",
            {"damage": 2, "soak": 0, "resist": 0},
            {"remove": ["Prone"]},
            "goes for Brute's legs, wounding him",
        ),
        ("Hold", {}, {"remove": ["Held"]}, "grabs for Brute and cannot get a grip"),
        (
            "Disarm",
            {"damage": 9},
            {"weapon": "Spear"},
            "strikes at Brute's weapon, and cannot shake it loose",
        ),
        ("Dread Gaze", {}, {"remove": ["Cowed", "Fleeing"]}, "snarls at Brute, who does not flinch"),
        ("Dread Gaze", {}, {"remove": ["Fleeing"]}, "turns a terrible face on Brute, who quails"),
    ],
)
def test_a_use_is_told_without_what_was_corrected_away(what, rolls, mend, told):
    game = duel(weapon="Spear").do(c.Edit(target="Marcus", traits={"presence": 2}))
    game.strike(c.Use(by="Marcus", what=what, target="Brute", defense="none"), use=4, to_hit=3, **rolls)
    assert game.do(c.Edit(target="Brute", corrects=1, **mend)).facts == [f"Marcus {told}."]


def test_what_cannot_fail_and_is_corrected_away_was_never_done():
    game = duel().do(c.Edit(target="Brute", lay=ActiveCondition("Prone"))).next_round()
    game.strike(c.Use(by="Brute", what="Get Up"))
    assert game.do(c.Edit(target="Brute", lay=ActiveCondition("Prone"), corrects=2)).facts == []


def test_a_shield_that_is_given_back_was_not_ruined():
    game = duel(player("Brennus", shield="Scutum"), weapon="Pilum")
    game.strike(c.Attack(by="Brute", target="Brennus", defense="dodge"), to_hit=1, dodge=3)
    game.do(c.Edit(target="Brennus", shield="Scutum", corrects=1))
    assert game.facts == ["Brute hurls a pilum at Brennus, who blocks with a scutum."]


def test_a_weapon_that_is_given_back_was_not_dropped():
    game = duel().do(
        c.Drop(by="Marcus", item="Gladius"), c.Edit(target="Marcus", weapon="Gladius", corrects=1)
    )
    assert game.facts == []


def test_a_rider_who_is_put_back_was_not_unhorsed():
    game = duel(fighter("Horse", kind="animal"), weapon="Spear").do(c.Edit(target="Marcus", horse="Horse"))
    game.next_round().cut("Horse", 8, by="Brute").do(
        c.Edit(target="Horse", track="LL", remove=["dead"], corrects=2),
        c.Edit(target="Marcus", horse="Horse", corrects=2),
    )
    assert game.facts == ["Brute stabs Horse with his spear."]


def test_a_correction_of_an_earlier_round_leaves_this_rounds_maneuver_alone():
    game = (
        duel().next_round().strike(c.Use(by="Marcus", what="Hold", target="Brute", defense="none"), to_hit=3)
    )
    game.do(c.Edit(target="Brute", remove=["Held"], corrects=1))
    assert game.facts == ["Marcus seizes Brute and pins him fast.", "Brute is free again."]


@pytest.mark.parametrize(("dice", "left"), [(0, "Frenzied"), (1, "Struggling")])
def test_a_check_that_is_corrected_away_is_not_told_to_go_the_other_way(dice, left):
    game = Game(marcus(self_control=3)).strike(c.Use(by="Marcus", what="Frenzy"), use=dice)
    assert game.do(c.Edit(target="Marcus", remove=[left], corrects=1)).facts == []

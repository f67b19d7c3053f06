"""One who falls by a held result is told to fall after all that happened while they seemed to stand."""

import pytest

from combat import synopsis
from combat.engine.model import commands as c
from tests.engine.builder import fighter
from tests.synopsis.playing import Game, duel, marcus, player


def each_fells_the_other(**given):
    game = duel(weapon="Spear", kind="mortal")
    return game.cut("Marcus", 8, by="Brute", hold=True, **given).cut(levels=8)


def test_two_who_fell_each_other_both_strike_before_they_fall():
    assert each_fells_the_other().facts == [
        "Brute stabs Marcus with his spear.",
        "Marcus drives his gladius into Brute, who falls dead.",
        "Marcus collapses into torpor.",
    ]


def test_a_blow_whose_fall_is_told_later_is_not_belittled():
    assert "only" not in each_fells_the_other(description="I try to kill him").draft


def test_a_fall_that_is_told_later_does_not_join_an_earlier_one():
    game = duel(fighter("Cato"), weapon="Spear").do(c.Wound(target="Cato", type="lethal", levels=7))
    game.cut("Marcus", 8, by="Brute", hold=True).cut(levels=7)
    assert game.facts[-1] == "Marcus collapses into torpor."


def test_the_recap_knows_whose_blow_it_was():
    game = each_fells_the_other().do(c.StopRound(force=True)).roll_all().do(c.Publish(force=True, close=True))
    recap = synopsis.recap(game.start, game.fight, game.entries)
    assert recap.falls["Marcus"].how == "Brute stabs Marcus with his spear. Marcus collapses into torpor."
    assert "Marcus fell to Brute in round 1." in recap.fallen


def test_a_command_to_one_who_is_already_dead_is_told_before_he_dies():
    game = duel(player("Livia", "she", dominate=1), kind="mortal").cut(levels=8, hold=True)
    game.strike(c.Use(by="Livia", what="Command", target="Brute", order="freeze"), use=3)
    assert game.facts[0] == "One word from Livia stops Brute cold."
    assert game.facts[1].endswith("falls dead.") and len(game.facts) == 2


def test_a_deed_does_not_pass_what_it_depends_on():
    game = duel(player("Livia", "she"), fighter("Cato", hidden=True), kind="mortal").cut(levels=8, hold=True)
    game.do(c.Edit(target="Cato", hidden=False)).miss(by="Cato")
    assert [fact.split()[0] for fact in game.facts] == ["Marcus", "Cato", "Cato", "Brute"]
    assert game.facts[-1] == "Brute falls dead."


def test_a_blow_at_one_who_was_seen_to_fall_comes_after_the_fall():
    game = duel(player("Livia", "she")).cut(levels=7).miss(by="Livia")
    assert game.facts[0].endswith("goes down.")


@pytest.mark.parametrize(
    ("what", "ending"),
    [("Hold", "Livia is free again."), ("Eyes of the Serpent", "Livia is no longer transfixed.")],
)
def test_a_condition_ends_with_its_keepers_fall(what, ending):
    game = Game(marcus(), player("Livia", "she"), fighter("Brute", serpentis=1))
    game.strike(c.Use(by="Brute", what=what, target="Livia", defense="none"), use=3, to_hit=3).roll_all()
    assert game.cut(levels=7, hold=True).facts[-1] == ending


def test_one_who_gets_up_before_a_held_blow_lands_falls_after_that():
    game = duel(weapon="Gladius").do(c.Edit(target="Marcus", track="LLLLL", add=["torpor"])).next_round()
    game.cut("Marcus", 2, by="Brute", hold=True).do(c.Edit(target="Marcus", remove=["torpor"], happened=True))
    assert game.facts[1:] == ["Marcus wakes from torpor and is back on his feet.", "Marcus goes down."]

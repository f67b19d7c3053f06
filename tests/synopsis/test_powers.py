"""Powers are seen, not named, and each outcome has its own words."""

import pytest
from msgspec.structs import replace

from combat.engine.catalog.schema import Catalog
from combat.engine.catalog.starter import STARTER
from combat.engine.model import commands as c
from tests.engine.builder import fighter
from tests.synopsis.playing import Game, copies, player


def tribune(**given):
    return fighter("Cassius", shown_name="The Tribune", pronoun="he", **given)


def with_lines(game, name, **lines):
    game.fight.set_up(catalog=Catalog.of(*STARTER.definitions, replace(STARTER.actions[name], **lines)))
    return game


def test_a_power_is_told_in_its_line_with_the_fall_that_it_causes():
    game = Game(player("Sethos", path_of_blood=5), tribune(kind="mortal"))
    game.strike(c.Use(by="Sethos", what="Cauldron of Blood", target="Cassius"), use=3, soak=0)
    assert game.facts == [
        "Sethos lays a hand on the Tribune, whose blood boils in his veins. The Tribune falls dead."
    ]


@pytest.mark.parametrize(
    ("dice", "told"),
    [
        (1, "Marcus turns a terrible face on the Tribune, who quails."),
        (3, "Marcus turns a terrible face on the Tribune, who flees in terror."),
        (0, "Marcus snarls at the Tribune, who does not flinch."),
    ],
)
def test_each_level_of_success_has_its_line(dice, told):
    game = Game(player("Marcus", presence=2), tribune())
    assert game.strike(c.Use(by="Marcus", what="Dread Gaze", target="Cassius"), use=dice).facts == [told]


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ({}, "The red fear turns to fury, and the Beast takes Brennus."),
        ({"botch_line": ""}, "Brennus botches a Rötschreck check. He flies into a frenzy."),
    ],
)
def test_a_botch_never_borrows_the_line_of_a_failure_that_does_something_else(lines, told):
    game = with_lines(Game(player("Brennus", courage=2)), "Rötschreck", **lines)
    assert game.strike(c.Use(by="Brennus", what="Rötschreck"), use="botch").facts == [told]


@pytest.mark.parametrize("lines", [{}, {"attack_line": ""}])
def test_a_hurled_stake_that_breaks_is_told_to_break(lines):
    thrower = player("Sethos", movement_of_the_mind=4, carried=["Stake"])
    game = with_lines(Game(thrower, tribune(armor="Lorica Segmentata")), "Hurl", **lines)
    game.strike(c.Use(by="Sethos", what="Hurl", target="Cassius", weapon="Stake", defense="none"), to_hit=3)
    assert "the stake breaks on the Tribune's armor" in game.draft and "hums" not in game.draft


def test_a_power_with_no_line_names_its_user_and_its_target():
    game = with_lines(Game(player("Titus"), fighter("Baal", vicissitude=3)), "Bonecraft", success_line="")
    game.strike(c.Use(by="Baal", what="Bonecraft", target="Titus"), use=2, soak=0)
    assert game.facts == ["Baal turns a power on Titus, who is wounded."]


def test_the_storytellers_own_line_stays_text():
    line = "Red mist wave~ a|b^ hides {target}. {user} curses {own} luck!"
    game = with_lines(
        Game(player("Sethos", path_of_blood=5), tribune()), "Cauldron of Blood", failure_line=line
    )
    game.strike(c.Use(by="Sethos", what="Cauldron of Blood", target="Cassius"), use=0)
    assert game.draft == "Red mist wave~ a|b^ hides the Tribune. Sethos curses his luck!"


def test_a_power_on_several_is_told_once():
    game = Game(player("Sethos", obtenebration=2), *copies("Guard", "Guards", 4))
    game.strike(c.Use(by="Sethos", what="Shroud of Night", targets=["Guard 1", "Guard 2", "Guard 3"]), use=3)
    assert game.facts == ["Darkness pours from Sethos and swallows three guards."]


def test_a_summoning_comes_before_those_whom_it_brings():
    game = Game(player("Sethos", obtenebration=3), tribune()).strike(
        c.Use(by="Sethos", what="Arms of the Abyss"), use=2
    )
    assert game.facts == ["Black tentacles uncoil from Sethos's shadow.", "Two shadow arms join the fight."]


def test_a_power_of_one_who_passes_as_mortal_shows_only_in_what_it_does():
    for power in ("Bonecraft", "Dagon's Call"):
        game = Game(player("Marcus"), tribune(passes_as_mortal=True, vicissitude=3, quietus=3))
        game.strike(c.Use(by="Cassius", what=power, target="Marcus"), use=2, resist=0, soak=0)
        assert game.draft == "The Tribune turns on Marcus, who is wounded."

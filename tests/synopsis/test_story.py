"""How facts are joined and worded."""

import re

import pytest

from combat.engine.model import commands as c
from combat.engine.model.items import Item
from tests.engine.builder import fighter
from tests.synopsis.playing import Game, copies, duel, marcus, player


def test_the_line_that_was_right_stays_right():
    game = Game(player("Clarissa", "she"), fighter("Stephan", pronoun="he", kind="mortal"))
    game.cut("Stephan", 1, by="Clarissa", description="I vault the bar and drive my fist into his smug face")
    assert game.draft == (
        "Clarissa vaults the bar and drives her fist into Stephan's smug face, but it is only a scratch."
    )


@pytest.mark.parametrize(
    ("words", "levels", "expected"),
    [
        ("I smash him with the standard", 2, "Marcus smashes Brute with the standard, wounding him."),
        ("I smash him with the standard", 0, "Marcus tries to smash Brute with the standard, but misses."),
        ("I vault the bar and punch him", 0, "Marcus vaults the bar and tries to punch Brute, but misses."),
        ("I vault the bar", 0, "Marcus vaults the bar and swings his gladius at Brute, but misses."),
        ("I cut his head off", 2, "Marcus tries to cut Brute's head off, but only wounds him."),
        ("I stab and then dive behind the cart", 1, "Marcus stabs and then dives behind the cart. He nicks"),
        ("I charge with sword and shield", 2, "In Marcus's words: “I charge with sword and shield.” Marcus"),
        ("For Rome!", 2, "Marcus shouts: “For Rome!” He cuts"),
        ("I hit {T} as I run~ a|b^", 2, "In Marcus's words: “I hit {T} as I run~ a|b^.” "),
    ],
)
def test_a_description_keeps_its_subject_and_is_quoted_where_turning_it_is_not_safe(words, levels, expected):
    game = duel().cut(levels=levels, description=words) if levels else duel().miss(description=words)
    assert game.facts[0].startswith(expected)


def test_like_fighters_are_counted_and_repeated_blows_are_one_sentence():
    game = duel(*copies("Eques", "", 4))
    for place in (1, 2, 3):
        game.miss("Marcus", by=f"Eques {place}").cut(levels=1)
    assert game.facts == ["Three equites attack Marcus, to no effect.", "Marcus hits Brute three times."]


def test_one_of_a_crowd_is_known_by_what_has_happened_to_him_and_a_horse_by_its_rider():
    horses = [fighter(f"Horse {place}", kind="animal", group="Horse") for place in (1, 2)]
    game = Game(marcus(weapon="Torch", horse="Horse 1"), *copies("Guard", "Guards", 3), *horses)
    game.cut("Guard 2", 1).miss("Marcus", by="Guard 3").cut("Horse 1", 2, by="Guard 2")
    assert re.search(r"The burning guard .* Marcus's horse", game.draft)


def test_a_pronoun_is_never_the_subject_when_two_could_own_it():
    for text in duel().miss().cut("Marcus", 2, by="Brute").cut(levels=7).wordings:
        assert not re.search(r"\b[Hh]e\b", text), text


def test_the_biggest_event_gets_the_most_words():
    game = duel(fighter("Cato", weapon="Club")).cut("Marcus", 2, by="Cato").cut(levels=7)
    for text in game.wordings:
        lesser, greater = text.split(". ")
        assert len(greater.split()) > 1.5 * len(lesser.split())
    assert len(set(game.wordings)) > 1


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        (Item("Crossbow", 1, ranged=True), "with a bolt"),
        (Item("The Widowmaker", 1), "with the Widowmaker"),
        (Item("A|B {T}", 1), "with his A|B {T}"),
    ],
)
def test_any_weapon_can_be_named(item, expected):
    game = Game(marcus(weapon=item.name), fighter("Brute"), items=(item,)).cut(levels=2)
    assert expected in game.facts[0]


def test_a_battle_is_told_in_counts():
    legion, gauls = (
        copies("Legionary", "Legionaries", 15, weapon="Gladius"),
        copies("Gaul", "", 15, side="coterie"),
    )
    game = Game(marcus(), *legion, *gauls)
    for place in range(1, 16):
        game.cut(f"Gaul {place}", 9 if place < 4 else 2, by=f"Legionary {place}")
    assert (
        game.draft
        == "Fifteen legionaries kill three Gauls and wound twelve more. Twelve Gauls are still standing."
    )


def test_a_called_roll_is_told_as_a_deed():
    game = duel(player("Livia", "she")).do(
        c.CallRoll(who=["Marcus", "Livia"], bonus=3, description="Keep your feet")
    )
    for prompt, dice in zip(
        [each for each in game.fight.prompts if each.kind == "feat"], (2, 0), strict=True
    ):
        game.do(c.Answer(prompt=prompt.id, dice=dice, force=True))
    assert game.draft == "Marcus keeps his feet. Livia does not."

"""A whole fight in about a hundred words, from the same facts as its rounds."""

from benchmarks.synopsis_rounds import melee, random_rounds
from combat import synopsis
from combat.engine.model import commands as c
from tests.engine.builder import fighter
from tests.synopsis.playing import duel


def three_rounds():
    game, entries = duel(fighter("Cato", weapon="Gladius"), fighter("Otho")), []
    first = game.start
    game.miss().cut(levels=7)
    keys = game.story().facts[0].keys
    for play in (
        lambda: game.cut("Marcus", 7, by="Cato").do(c.Spend(by="Marcus", on="heal")),
        lambda: game.cut("Cato", 7, bonus=5).do(c.Leave(target="Otho", flees=True), c.Publish(close=True)),
    ):
        game.do(c.StopRound(), c.Publish())
        entries, game.entries = entries + game.entries, []
        play()
    return first, game.fight, entries + game.entries, keys


def test_a_recap_tells_who_fell_rose_and_left_and_says_how_each_who_stayed_down_fell():
    recap = synopsis.recap(*three_rounds()[:3])
    assert recap.falls == {
        "Brute": (1, "Marcus drives his gladius into Brute, who goes down."),
        "Cato": (3, "Marcus drives his gladius into Cato, who goes down."),
    }
    places = [recap.draft.index(part) for part in ("three rounds", "Brute", "back on his feet", "Otho flees")]
    assert places == sorted(places)


def test_what_was_left_out_of_a_round_stays_out_of_the_recap():
    assert "Brute" not in synopsis.recap(*three_rounds()).draft


def test_a_long_fight_is_still_about_a_hundred_words():
    game, entries = melee("gloria-mundi", 10, 1), []
    first = game.start
    for each in random_rounds(game, 1, 6):
        entries.append(each.entries)
    recap = synopsis.recap(first, game.fight, [entry for round in entries for entry in round])
    assert 60 < len(recap.draft.split()) <= 130
    assert set(recap.falls) == {each.id for each in game.fight.present if each.down}

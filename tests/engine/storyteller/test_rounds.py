"""Ending a round, and informal combat (G10 to G13)."""

import pytest

from combat.engine.errors import Forbidden, Refused, Stale
from combat.engine.model import commands as c
from tests.engine.builder import GM, Bout, fighter, marcus, roman


def informal():
    return Bout(GM, marcus(player=True, courage=3), fighter("Jan")).do(c.Set(informal=True))


def test_an_npc_ends_combat_and_the_actions_not_yet_taken_are_lost():
    bout = roman(marcus(celerity=2, celerity_paid=True)).do(c.StopRound(by="Jan"))
    assert (bout.queue, bout.fight.ended_by) == ([], "Jan")


def test_if_the_players_fight_on_a_new_round_starts():
    bout = roman().do(c.StopRound(by="Jan")).do(c.Publish()).begin()
    assert (bout.fight.round, bout.queue, bout.fight.ended_by) == (2, ["Marcus", "Jan"], None)


def test_the_round_is_told_at_its_end_and_only_once():
    with pytest.raises(Refused, match="End the round"):
        roman().do(c.Publish(text="Steel rang."))
    bout = roman().do(c.StopRound()).do(c.Publish(text="Steel rang.", round=1))
    assert (bout.log[0].kind, bout.log[0].words) == ("synopsis", "Steel rang.")
    with pytest.raises(Stale):
        bout.do(c.Publish(round=1))


def test_a_round_does_not_end_in_the_middle_of_an_attack():
    with pytest.raises(Forbidden, match="under way"):
        roman().attack("Marcus", "Jan").do(c.StopRound())


def test_a_closed_fight_takes_no_more_commands():
    with pytest.raises(Refused, match="over"):
        roman().do(c.Publish(close=True)).passes("Marcus")


def test_informal_combat_has_no_initiative_and_no_order():
    assert (informal().asked, informal().queue) == ([], [])


def test_the_storyteller_asks_the_players_for_general_actions():
    bout = informal().do(c.Ask())
    assert bout.asked == [("Marcus", "intent")]
    assert bout.answer("intent", text="I hold the gate.")["Marcus"].intent == "I hold the gate."


def test_the_storyteller_calls_for_any_roll_from_anyone():
    bout = informal().do(c.CallRoll(who=["Marcus", "Jan"], traits=["courage", "wits"], difficulty=7))
    assert (bout.dice("feat", "Marcus"), bout.dice("feat", "Jan"), bout.prompt("feat").pool.difficulty) == (
        6,
        2,
        7,
    )


def test_wounds_do_not_come_off_willpower_or_a_virtue():
    assert roman(marcus(track="LLLL")).do(c.CallRoll(who=["Marcus"], traits=["willpower"])).dice("feat") == 5


def test_a_consequence_is_recorded_for_the_sheet():
    hero = informal().do(c.Consequence(target="Marcus", trait="courage", change=1, text="Exile"))["Marcus"]
    assert (hero.traits["courage"], hero.changed_traits, hero.notes) == (4, ["courage"], ["Exile"])


def test_informal_combat_can_turn_formal():
    assert informal().do(c.Set(informal=False)).begin().queue == ["Marcus", "Jan"]


def test_no_rule_of_distance_keeps_anyone_from_striking_anyone():
    assert roman().attack("Marcus", "Jan", 1, range="far").asked == [("Marcus", "damage")]

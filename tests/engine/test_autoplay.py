"""Running on until a person is needed."""

import pytest

from combat.engine.model import commands as c
from tests.engine.builder import fighter, marcus, roman


def against(**jan):
    npc = fighter("Jan", **({"rolls_automatically": True, "brawl": 3} | jan))
    return roman(marcus(player=True), npc, fighter("Ann"))


def struck(bout):
    bout.attack("Marcus", "Jan", defense=None).run(c.Answer(prompt=bout.prompt("to_hit").id, dice=7))
    return bout


def test_an_npcs_attack_is_resolved_by_one_command_in_moves_that_undo_can_stop_at():
    bout = roman(marcus(rolls_automatically=True), fighter("Jan", rolls_automatically=True, dodges="never"))
    moves = bout.run(c.Attack(by="Marcus", target="Jan", bonus=20))
    assert [getattr(move.applied.command, "roll", "") for move in moves] == [
        "",
        "to_hit",
        "defend",
        "damage",
        "soak",
    ]
    assert ([move.begins_action for move in moves], bout.queue[0]) == (
        [True, False, False, False, False],
        "Jan",
    )


def test_a_players_dice_wait_for_the_player():
    assert struck(against(dodges="never")).asked == [("Marcus", "damage")]


@pytest.mark.parametrize(("dodges", "dodging_now"), [("never", ""), ("split", "half"), ("always", "whole")])
def test_an_npc_keeps_to_a_standing_dodge(dodges, dodging_now):
    assert struck(against(dodges=dodges))["Jan"].turn.dodging == dodging_now


def test_an_npc_set_to_ask_waits_unless_the_dodge_is_already_paid():
    assert struck(against()).asked == [("Jan", "defend")]
    assert struck(against().do(c.Edit(target="Jan", dodging="whole"))).dice("dodge") == 5


def test_a_prompt_that_undo_reopened_is_left_for_a_person():
    bout = against().passes("Marcus").attack("Jan", "Ann")
    bout.run(c.Note(text="A pause."))
    assert bout.asked == [("Jan", "to_hit")]


def test_the_last_action_ends_the_round_and_a_burn_is_an_action_of_its_own():
    bout = against(conditions=["burning"]).passes("Marcus", "Jan")
    moves = bout.run(c.Pass(by="Ann"))
    assert (bout.fight.phase, bout.dice("burn"), moves[1].begins_action) == ("synopsis", 1, True)


def test_the_rounds_initiative_waits_for_the_storyteller():
    bout = against().do(c.StopRound())
    bout.run(c.Publish())
    assert ("Jan", "initiative") in bout.asked


def readied(**deed):
    bout = roman(fighter("Ann"), marcus(player=True), fighter("Jan"))
    return bout.do(c.Ready(by="Marcus", deed=c.Attack(by="Marcus", target="Jan", **deed)))


def test_a_readied_action_is_played_when_its_slot_comes():
    bout = readied()
    bout.run(c.Pass(by="Ann"))
    assert bout.asked == [("Marcus", "to_hit")]


def test_a_readied_blow_at_someone_now_fallen_goes_back_to_its_player():
    bout = readied().do(c.Edit(target="Jan", add=["dead"]))
    bout.run(c.Pass(by="Ann"))
    assert (bout.asked, bout.queue, bout.fight.readied) == ([], ["Marcus"], {})


def test_a_readied_action_cannot_carry_its_own_leave_to_break_the_rules():
    bout = readied(aim="stake", force=True)
    bout.run(c.Pass(by="Ann"))
    assert (bout.asked, bout.fight.readied) == ([], {})

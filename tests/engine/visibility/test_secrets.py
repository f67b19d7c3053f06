"""Held results (G11), hidden fighters and private rolls."""

import pytest

from combat.engine.model import commands as c
from combat.engine.visibility import view
from tests.engine.builder import fighter, marcus, roman


def public(bout):
    return [entry.public for entry in bout.log if entry.public and not entry.held]


def seen(bout, who):
    return view.for_table(bout.fight).fighters[who]


def staking(levels):
    bout = roman(marcus(weapon="Stake", player=True), fighter("Jan"), fighter("Ann"))
    return bout.attack("Marcus", "Jan", 5, damage=levels, soak=0, aim="stake", hold=True)


def test_a_held_staking_looks_the_same_as_one_that_failed():
    staked, whole = staking(3), staking(0)
    assert (staked["Jan"].down, whole["Jan"].down) == ("staked", "")
    assert (public(staked), staked.queue) == (public(whole), whole.queue)
    assert seen(staked, "Jan").status == seen(whole, "Jan").status == []


def test_someone_felled_by_a_held_result_keeps_a_slot_that_does_nothing():
    bout = staking(3).attack("Jan", "Marcus")
    assert (bout.roll("to_hit").successes, bout.queue) == (0, ["Ann"])


def test_the_synopsis_lifts_the_mask():
    bout = staking(3).next_round()
    assert (bout["Jan"].known_down, bout.queue) == ("staked", ["Marcus", "Ann"])


def test_a_grapple_shows_through_a_held_result():
    assert seen(staking(3).do(c.Edit(target="Jan", add=["grappled"])), "Jan").status == ["grappled"]


def test_a_stake_that_breaks_in_a_held_attack_is_seen_to_go_with_the_synopsis():
    bout = roman(marcus(weapon="Stake"), fighter("Jan", armor="Lorica Hamata")).attack(
        "Marcus", "Jan", 5, hold=True
    )
    assert (bout["Marcus"].weapon, seen(bout, "Marcus").weapon) == (None, "Stake")
    assert seen(bout.end_round(), "Marcus").weapon is None


def test_an_npcs_shield_ruined_in_a_held_attack_is_still_seen_but_gives_no_dice():
    bout = roman(fighter("Jan", weapon="Pilum"), fighter("Ann"), marcus(shield="Scutum"))
    bout.attack("Jan", "Marcus", 1, dodge=1, hold=True).attack("Ann", "Marcus", 1, defense=None)
    assert seen(bout, "Marcus").shield == "Scutum"
    assert bout.answer("defend", choice="dodge").dice("dodge") == 7
    assert bout.answer("dodge", 1).end_round()["Marcus"].shield is None


@pytest.mark.parametrize(
    ("reveal", "said"),
    [(False, ["Someone attacks Marcus."]), (True, ["Jan appears.", "Jan attacks Marcus with a bow."])],
)
def test_a_hidden_archer_is_someone_unless_the_attack_reveals_him(reveal, said):
    bout = roman(fighter("Jan", hidden=True, weapon="Bow"), marcus(player=True))
    assert public(bout.attack("Jan", "Marcus", reveal=reveal)) == said


def test_players_learn_of_an_npcs_wound_in_words_and_nothing_of_the_soak():
    bout = roman(marcus(player=True)).attack("Marcus", "Jan", 1, damage=4).answer("soak", 1)
    assert public(bout) == ["Jan takes a wound."]


def test_a_private_roll_can_be_softened_before_anyone_sees_it():
    bout = roman(fighter("Jan", rolls_automatically=True), marcus(player=True))
    bout.run(c.Attack(by="Jan", target="Marcus", private=True))
    assert bout.prompt("to_hit").private
    assert len(bout.prompt("to_hit").draft.faces) == 2
    assert public(bout) == ["Jan attacks Marcus with fists."]
    assert public(bout.answer("to_hit", 0)) == ["Jan misses."]

"""Playing the NPCs, and a squad's orders and losses."""

import json

import pytest

from combat import fightfile
from combat.engine import crowd
from combat.engine.catalog.starter import STARTER
from combat.engine.errors import Refused, Stale
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from combat.engine.model.presets import PRESETS
from combat.engine.storyteller import battles
from combat.engine.turns import squads
from combat.engine.turns.squads import Tally
from combat.fightfile.report import standing
from tests.engine import random_battles
from tests.engine.builder import fighter
from tests.engine.turns.test_squads import battle, copies
from tests.seeds import seeds

GAULS = [f"Gaul {number}" for number in range(1, 8)]
LEGIONARIES = [f"Legionary {number}" for number in range(1, 7)]


def gauls_first(*others, order="attack", target="Legionary 1"):
    """The Gauls have their order, and Marcus is up after them."""
    bout = battle(*others).begin(*GAULS, "Marcus")
    bout.fight.set_up(catalog=STARTER)
    return bout.do(c.SquadOrder(by="Gaul 1", to=order, target=target))


def play(bout, **fields):
    bout.run(c.PlayOn(**fields))
    return bout.log[-1].text


def done(bout, kind):
    return [entry.by for entry in bout.log if entry.kind == kind]


def targets(bout):
    return [entry.target for entry in bout.log if entry.kind == "attack"]


def test_npcs_play_until_a_player_is_up():
    bout = gauls_first()
    for who in GAULS:
        bout[who].traits["brawl"] = 4
    line = play(bout)
    assert done(bout, "attack") == GAULS
    assert set(targets(bout)) == set(LEGIONARIES)
    wounds = sum(bool(entry.outcome and entry.outcome.levels) for entry in bout.log)
    assert wounds > 1
    assert line == f"7 attacks, {wounds} wounds. Marcus is up."
    assert bout.log[-1].public is None
    with pytest.raises(Refused, match="No NPC is up"):
        play(bout)


def test_they_stop_once_a_player_is_targeted():
    bout = gauls_first(target="Marcus")
    assert "Gaul 1" in play(bout)
    assert (done(bout, "attack"), targets(bout)) == (["Gaul 1"], ["Marcus"])


def test_only_a_player_with_no_phone_is_rolled_for():
    bout = battle().begin("Marcus", "Legionary 1", "Gaul 1").attack("Marcus", "Gaul 2")
    with pytest.raises(Refused):
        play(bout)
    play(bout, who=["Marcus"])
    assert bout.roll("to_hit", "Marcus")
    assert (done(bout, "attack"), targets(bout)[-1]) == (["Legionary 1", "Gaul 1"], "Marcus")
    assert not bout.roll("soak", "Marcus")


def test_a_stale_page_plays_nothing():
    bout = gauls_first()
    seen = crowd.moment(bout.fight)
    with pytest.raises(Stale):
        play(bout.passes("Gaul 1"), moment=seen)


@pytest.mark.parametrize("switch", ["real_dice", "private"])
def test_dice_that_the_storyteller_wants_are_never_taken(switch):
    bout = gauls_first().do(c.Set(**{switch: True}))
    assert play(bout).endswith("Gaul 1 goes for Legionary 1.")
    assert bout.asked == [("Gaul 1", "to_hit")]
    with pytest.raises(Refused):
        play(bout, who=["Gaul 1"])


def test_a_squad_decides_its_own_dodges_and_a_named_npc_asks():
    bout = gauls_first(fighter("Cassius", side="coterie", dexterity=3))
    for who in LEGIONARIES:
        bout[who].dodges = "ask"
    for who in GAULS:
        bout[who].traits["brawl"] = 9
    assert play(bout).endswith("Marcus is up.")
    assert done(bout, "defend")
    bout.next_round(*GAULS).do(c.SquadOrder(by="Gaul 1", to="attack", target="Cassius"))
    play(bout)
    assert bout.asked == [("Cassius", "defend")]


def test_a_vampires_fate_stops_them():
    bout = gauls_first(fighter("Cassius", side="coterie", track="LLLLLL", blood=0), target="Cassius")
    bout["Cassius"].dodges, bout["Cassius"].rolls_automatically = "never", True
    bout["Gaul 1"].traits |= {"brawl": 10, "strength": 10}
    assert "Cassius falls" in play(bout)
    assert (done(bout, "attack"), bout.asked) == (["Gaul 1"], [("Cassius", "fate")])


def test_an_ambush_waits_for_the_storyteller_or_an_order():
    bout = battle(*copies("Wolf", 3, hidden=True)).begin(
        "Legionary 1", "Wolf 1", "Wolf 2", "Wolf 3", "Marcus"
    )
    assert play(bout).endswith("Wolf 1 is up.")
    play(bout.do(c.SquadOrder(by="Wolf 1", to="guard")))
    assert bout.queue[0] == "Marcus"
    assert not any(entry.public for entry in bout.log)
    bout.do(c.SquadOrder(by="Wolf 1", to="appear"))
    assert [entry.public for entry in bout.log] == [f"Wolf {number} appears." for number in (1, 2, 3)]


def test_a_guarding_squad_keeps_its_actions_for_dodging():
    bout = gauls_first(order="guard")
    assert play(bout) == "7 guards. Marcus is up."
    assert {bout[who].turn.dodging for who in GAULS} == {"whole"}


def test_a_fleeing_squad_leaves_behind_whoever_cannot_run():
    bout = gauls_first(fighter("Horse", kind="animal"), order="flee")
    bout.do(c.Edit(target="Gaul 1", add=["netted"])).do(
        c.Edit(target="Gaul 2", lay=ActiveCondition("Transfixed"))
    )
    bout.do(c.Wound(target="Gaul 3", type="lethal", levels=7, hold=True))
    bout.do(c.Edit(target="Gaul 4", horse="Horse"))
    assert "4 Gauls and Horse are gone" in play(bout)
    assert done(bout, "escape") == ["Gaul 1"]
    assert done(bout, "pass") == ["Gaul 2", "Gaul 3"]


def test_the_fleeing_make_no_attack_whatever_the_order():
    bout = gauls_first().do(c.Edit(target="Gaul 2", lay=ActiveCondition("Fleeing")))
    play(bout)
    assert done(bout, "use") == ["Gaul 2"]
    assert bout["Gaul 2"].has("Running")


def test_an_order_to_attack_is_spent_with_its_targets():
    bout = gauls_first().do(c.Losses(target="Legionary 1", down=6))
    play(bout)
    assert targets(bout) == ["Marcus"]


def test_losses_take_the_worst_hurt_first():
    bout = battle().do(c.Wound(target="Gaul 5", type="bashing", levels=3)).do(c.Set(informal=True))
    bout.do(c.Losses(target="Gaul 1", down=1, hurt=2, gone=3))
    assert bout["Gaul 5"].down == "incapacitated"
    assert squads.sides(bout.fight)["foes"] == Tally(3, 2, 1, 3)
    with pytest.raises(Refused, match="That is 4 of the Gauls, and only 3 still stand"):
        bout.do(c.Losses(target="Gaul 5", down=4))


def test_a_readied_attack_on_a_squad_finds_another_of_it():
    bout = gauls_first(*copies("Gaul", 1, first=0, hidden=True))
    bout.do(c.Ready(by="Marcus", deed=c.Attack(by="Marcus", target="Gaul 1")))
    bout.do(c.Wound(target="Gaul 1", type="lethal", levels=7))
    assert bout.fight.readied["Marcus"].target == "Gaul 2"
    bout.do(c.Losses(target="Gaul 2", down=6))
    assert "Marcus" in bout.fight.lapsed


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize("seed", seeds(20, quick=5))
def test_a_random_battle_never_plays_a_player_and_replays_from_its_file(rules, seed):
    made = list(random_battles.presses(rules, seed))
    played = [moves for _, command, moves in made if isinstance(command, c.PlayOn)]
    assert played
    for moves in played:
        fighters = moves[-1].fight.fighters
        deeds = [move.command for move in moves if isinstance(move.command, c.ActionCommand)]
        assert not any(fighters[deed.by].player for deed in deeds)
        aimed = [fighters.get(getattr(deed, "target", None)) for deed in deeds]
        assert not any(target and target.player for target in aimed[:-1])
    first, last = made[0][0], made[-1][2][-1].fight
    file = fightfile.export("Alesia", first, [move.command for *_, moves in made for move in moves], last)
    steps = list(fightfile.replay(fightfile.read(json.dumps(file).encode())))
    assert [step.refused for step in steps if step.refused] == []
    assert standing(steps[-1].fight) == standing(last)
    assert orders(steps[-1].fight) == orders(last)


def orders(fight):
    return [(each.name, each.tally, battles.duty_of(fight, each)) for each in squads.squads(fight)]

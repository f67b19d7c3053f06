"""K1 to K5."""

import pytest
from msgspec.structs import replace

from combat.engine.errors import Forbidden, Refused
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from combat.engine.model.items import Item
from combat.engine.rules import guns
from combat.engine.tactics import Chooser
from tests.engine.builder import fighter
from tests.powers.bouts import ada, by_the_book, jan


def shooter(weapon="SMG", **given):
    """Six dice to hit."""
    return ada(**{"dexterity": 3, "firearms": 3, "weapon": weapon} | given)


def rounds(duel, name="Ada"):
    return guns.rounds_left(duel[name], duel.fight.gear(duel[name], "weapon"))


@pytest.mark.parametrize(
    ("fire", "pool", "left"), [("single", (6, 6), 29), ("burst", (8, 7), 27), ("auto", (16, 8), 0)]
)
def test_each_way_of_firing_has_its_dice_difficulty_and_rounds(fire, pool, left):
    duel = by_the_book(shooter(), jan()).attack("Ada", "Jan", 3, fire=fire)
    assert (duel.pool("to_hit"), rounds(duel), duel.dice("damage")) == (pool, left, 6)


def test_automatic_fire_needs_half_a_clip_and_takes_no_aim():
    duel = by_the_book(shooter(fired={"SMG": 16}), jan())
    with pytest.raises(Forbidden, match="half a clip"):
        duel.attack("Ada", "Jan", fire="auto")
    with pytest.raises(Forbidden):
        by_the_book(shooter(), jan()).attack("Ada", "Jan", fire="auto", aim="head")


def test_rate_counts_celerity_too():
    duel = by_the_book(shooter("Shotgun", celerity=1, celerity_paid=True), jan())
    duel.attack("Ada", "Jan", 0).passes("Jan")
    assert Chooser(duel.fight, duel["Ada"]).command == c.Pass(by="Ada")
    with pytest.raises(Forbidden, match="at most 1 time a round"):
        duel.attack("Ada", "Jan", 0)


def test_without_ammunition_nothing_is_counted():
    duel = by_the_book(shooter(), jan(), ammunition=False).attack("Ada", "Jan", 0, fire="auto")
    assert duel.next_round().attack("Ada", "Jan", 0, fire="auto")["Ada"].fired == {}


def test_a_crossbow_takes_five_actions_to_reload_and_that_is_the_default():
    duel = by_the_book(shooter("Crossbow"), jan()).attack("Ada", "Jan", 0)
    for _ in range(5):
        command = Chooser(duel.next_round().fight, duel["Ada"]).command
        assert (command.what, rounds(duel)) == ("Reload", 0)
        duel.do(command)
    assert isinstance(Chooser(duel.next_round().fight, duel["Ada"]).command, c.Attack)


def test_a_bolt_can_stake_and_the_crossbow_stays_in_hand():
    duel = by_the_book(shooter("Crossbow"), jan()).attack("Ada", "Jan", 1, damage=3, soak=0, aim="stake")
    assert (duel["Jan"].down, duel["Ada"].weapon) == ("staked", "Crossbow")


def test_each_dodges_their_share_of_a_spray_at_one_harder():
    duel = by_the_book(shooter(), jan(), fighter("Bo"))
    duel.do(c.Attack(by="Ada", fire="spray", targets=["Jan", "Bo"], defense="dodge"), to_hit=3)
    assert duel.pool("dodge", "Jan")[1] == 7
    duel.answer("dodge", 1)
    assert duel.dice("damage") == 4
    duel.answer("damage", 0).answer("dodge", 1, "Bo")
    assert (duel.fight.action, duel.queue) == (None, [])


def test_a_spray_needs_two_targets():
    with pytest.raises(Refused, match="two or more"):
        by_the_book(shooter(), jan()).attack("Ada", "Jan", fire="spray")


@pytest.mark.parametrize(
    ("declared", "pool", "word"),
    [({"range": "long"}, (6, 8), "long range"), ({"position": "flank"}, (7, 6), "flank"),
     ({"position": "rear"}, (8, 6), "rear")],
)  # fmt: skip
def test_range_and_position_show_in_the_working_and_are_remembered(declared, pool, word):
    duel = by_the_book(shooter("Rifle"), jan()).attack("Ada", "Jan", 0, **declared)
    assert (duel.pool("to_hit"), word in duel.roll("to_hit").pool.working) == (pool, True)
    again = Chooser(duel.next_round().fight, duel["Ada"]).command
    assert again == replace(again, **declared)


def test_aim_adds_a_die_a_turn_up_to_perception_and_a_scope_two():
    scoped = Item("Scoped Rifle", 8, False, ability="firearms", ranged=True, gun=True, scope=True)
    for weapon, dice in (("Rifle", 8), ("Scoped Rifle", 10)):
        duel = by_the_book(shooter(weapon, perception=2), jan(), items=[scoped])
        for _ in range(3):
            duel.use("Ada", "Take Aim", "Jan").next_round()
        assert isinstance(Chooser(duel.fight, duel["Ada"]).command, c.Attack)
        assert (duel.attack("Ada", "Jan", 0).dice("to_hit"), duel.effects("Ada")) == (dice, [])


def test_aim_is_only_at_its_target_and_a_dodge_or_another_action_loses_it():
    def aiming():
        return by_the_book(shooter("Rifle"), jan(), fighter("Bo")).use("Ada", "Take Aim", "Jan")

    assert aiming().next_round().attack("Ada", "Bo", 0).dice("to_hit") == 6
    assert aiming().next_round().use("Ada", "Take Cover").effects("Ada") == ["Good Cover"]
    assert (
        aiming().next_round().do(c.Grant(target="Jan")).attack("Jan", "Ada", 1, dodge=1).effects("Ada") == []
    )


@pytest.mark.parametrize(("grade", "against", "own"), [("Light", 7, 6), ("Good", 8, 7), ("Superior", 9, 8)])
def test_cover_counts_against_shots_and_hinders_ones_own(grade, against, own):
    duel = by_the_book(shooter(), jan(weapon="Rifle"), fighter("Bo"))
    for each in ("Light", grade):
        duel.do(c.Edit(target="Jan", lay=ActiveCondition(f"{each} Cover")))
    assert duel.effects("Jan") == [f"{grade} Cover"]
    assert duel.attack("Ada", "Jan", 0).pool("to_hit")[1] == against
    assert duel.attack("Jan", "Ada", 0).pool("to_hit")[1] == own
    assert duel.attack("Bo", "Jan", 0).pool("to_hit")[1] == 6
    assert duel.next_round().passes("Ada").attack("Jan", "Ada", 0, weapon="Fists").effects("Jan") == []


def test_the_chooser_bursts_only_where_that_is_better():
    def fire(**given):
        duel = by_the_book(shooter(**given), jan(kind="mortal"))
        return Chooser(duel.fight, duel["Ada"]).command.fire

    assert (fire(firearms=0, dexterity=2), fire(firearms=0, dexterity=2, fired={"SMG": 28})) == (
        "burst",
        "single",
    )
    assert fire(firearms=10, dexterity=10) == "single"


def test_a_club_to_the_head_is_lethal():
    duel = by_the_book(ada(weapon="Club"), jan(kind="mortal")).attack("Ada", "Jan", 1, damage=2, aim="head")
    assert duel["Jan"].track == "LL"

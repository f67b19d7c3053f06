import pytest

from combat.engine.actions import choices
from combat.engine.errors import Forbidden
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from combat.engine.tactics import Chooser
from tests.engine.builder import FORUM, fighter
from tests.powers.bouts import Duel, ada, jan


def held(**given):
    duel = Duel(ada(strength=3, brawl=2, **given), jan(brawl=1), fighter("Ulfa"))
    return duel.use("Ada", "Hold", "Jan", to_hit=1)


def test_kick_is_harder_by_one_and_deals_strength_plus_one_with_potence():
    duel = Duel(ada(brawl=3, potence=1), jan(kind="mortal")).use(
        "Ada", "Kick", "Jan", to_hit=2, damage=1, soak=0
    )
    assert (duel.pool("to_hit"), duel.roll("to_hit").successes) == ((5, 7), 2)
    assert (duel.dice("damage"), duel["Jan"].track, duel.queue) == (4, "BB", ["Jan"])


def test_a_maneuver_is_dodged_as_an_unarmed_blow():
    duel = Duel(ada(), jan(brawl=2)).use("Ada", "Kick", "Jan", to_hit=1, dodge=1)
    assert (duel.pool("dodge"), duel["Jan"].track) == ((4, 6), "")


@pytest.mark.parametrize(("resist", "effects"), [(0, ["Prone"]), (1, [])])
def test_sweep_deals_strength_and_floors_whoever_fails_athletics_at_eight(resist, effects):
    duel = Duel(ada(), jan(athletics=1)).use("Ada", "Sweep", "Jan", to_hit=1, damage=0, resist=resist)
    assert (duel.pool("to_hit"), duel.dice("damage"), duel.pool("resist")) == ((2, 7), 2, (3, 8))
    assert (duel.effects("Jan"), duel.queue) == (effects, ["Jan"])


def test_tackle_rolls_strength_with_no_potence_and_is_resisted_at_seven():
    duel = Duel(ada(strength=4, potence=2), jan()).use(
        "Ada", "Tackle", "Jan", to_hit=1, damage=0, soak=2, resist=0
    )
    assert (duel.pool("to_hit"), duel.roll("to_hit").successes, duel.dice("damage")) == ((4, 7), 1, 5)
    assert (duel.pool("resist"), duel.effects("Jan")) == ((2, 7), ["Prone"])


def test_hold_deals_no_damage_and_ties_the_two_together():
    duel = held()
    assert (duel.pool("to_hit"), duel.roll("damage")) == ((5, 6), None)
    assert (duel.effects("Ada"), duel.effects("Jan")) == (["Holding"], ["Held"])


def test_clinch_deals_strength_and_holds():
    duel = Duel(ada(strength=3), jan(kind="mortal")).use("Ada", "Clinch", "Jan", to_hit=1, damage=2, soak=1)
    assert (duel.dice("damage"), duel["Jan"].track, duel.effects("Jan")) == (3, "B", ["Held"])


def test_squeeze_rolls_strength_and_potence_on_the_one_held_and_nobody_else():
    duel = held(potence=1).next_round("Ada")
    with pytest.raises(Forbidden, match="only on Jan"):
        duel.use("Ada", "Squeeze", "Ulfa")
    duel.use("Ada", "Squeeze", damage=3, soak=0)
    assert (duel.dice("damage", "Ada"), duel["Jan"].track, duel.effects("Jan")) == (3, "BB", ["Held"])


def test_bite_adds_a_die_cannot_be_dodged_and_wounds_as_the_campaigns_teeth():
    duel = held().next_round("Ada").use("Ada", "Bite", defense=None, to_hit=1, damage=2)
    assert (duel.dice("to_hit"), duel.dice("damage"), duel["Jan"].track) == (5, 3, "AA")


def test_only_a_vampire_bites():
    with pytest.raises(Forbidden, match="Bite needs the user to be a vampire"):
        held(kind="ghoul").next_round("Ada").use("Ada", "Bite")


@pytest.mark.parametrize(("use", "effects"), [(2, ["Held"]), (3, [])])
def test_break_free_is_opposed_with_potence_and_a_tie_fails(use, effects):
    duel = held(potence=1).use("Jan", "Break Free", use=use, resist=1)
    assert (duel.dice("use"), duel.dice("resist"), duel.roll("resist").successes) == (3, 5, 2)
    assert (duel.effects("Jan"), bool(duel.effects("Ada"))) == (effects, bool(effects))


def test_let_go_takes_no_action_and_frees_the_other():
    duel = held().use("Ada", "Let Go")
    assert (duel.effects("Ada"), duel.effects("Jan"), duel.queue) == ([], [], ["Jan", "Ulfa"])


@pytest.mark.parametrize(("damage", "weapon"), [(2, "Club"), (3, None)])
def test_disarm_grounds_a_weapon_with_more_successes_than_strength_and_wounds_nobody(damage, weapon):
    duel = Duel(ada(weapon="Gladius", melee=3), jan(weapon="Club")).use(
        "Ada", "Disarm", "Jan", to_hit=2, damage=damage
    )
    assert (duel.pool("to_hit"), duel.dice("damage"), duel.roll("soak")) == ((5, 7), 6, None)
    assert (duel["Jan"].weapon, duel["Jan"].track) == (weapon, "")
    assert [each.item for each in duel.fight.ground] == ([] if weapon else ["Club"])


def test_get_up_takes_the_action_and_ends_prone():
    duel = Duel(ada(), jan()).do(c.Edit(target="Ada", lay=ActiveCondition("Prone"))).use("Ada", "Get Up")
    assert (duel.effects("Ada"), duel.queue) == ([], ["Jan"])


def test_prone_costs_two_dice_to_hit_and_to_dodge():
    duel = Duel(ada(brawl=3), jan(brawl=3))
    for name in ("Ada", "Jan"):
        duel.do(c.Edit(target=name, lay=ActiveCondition("Prone")))
    duel.attack("Ada", "Jan", to_hit=1, dodge=1)
    assert (duel.dice("to_hit"), duel.dice("dodge")) == (3, 3)


def test_held_leaves_only_break_free_and_powers_and_break_free_is_the_big_button():
    duel = held()
    duel["Jan"].traits |= {"presence": 2, "quietus": 5}
    usable = {each.definition.name for each in choices.choices(duel.fight, duel["Jan"]) if not each.why_not}
    powers = {each.name for each in choices.known(duel.fight, duel["Jan"]) if each.sort == "power"}
    assert {"Dread Gaze", "Taste of Death"} < powers
    assert usable == {"Break Free", *powers}
    assert Chooser(duel.fight, duel["Jan"]).favorite.definition.name == "Break Free"
    for deed in (
        c.Attack(by="Jan", target="Ada"),
        c.Drink(by="Jan", target="Ada"),
        c.Defer(by="Jan", to="dodge"),
    ):
        with pytest.raises(Forbidden, match="Jan is Held"):
            duel.do(deed)


@pytest.mark.parametrize(
    "command",
    [
        c.Attack(by="Ada", target="Ulfa"),
        c.Wound(target="Ada", type="lethal", levels=7),
        c.Leave(target="Ada"),
        c.Leave(target="Jan"),
        c.Edit(target="Jan", remove=["Held"]),
    ],
)
def test_holding_ends_and_frees_the_other_on_attacking_someone_else_or_going_down(command):
    duel = held().next_round("Ada").do(command)
    assert (duel.effects("Ada"), duel.effects("Jan")) == ([], [])


def test_a_second_holder_takes_over_from_the_first():
    duel = held().passes("Jan").use("Ulfa", "Hold", "Jan", to_hit=1)
    assert (duel.effects("Ada"), duel.effects("Ulfa"), duel["Jan"].other_conditions[0].by) == (
        [],
        ["Holding"],
        "Ulfa",
    )


def test_an_action_of_ones_own_can_be_opposed():
    duel = Duel(ada(), jan(brawl=2), rules=FORUM)
    duel.do(c.Act(by="Ada", target="Jan", traits=["wits"], against=["strength", "brawl"]), use=2, resist=1)
    assert (duel.dice("resist"), duel.log[-1].text, duel.queue) == (4, "Ada wins by 1 against Jan.", ["Jan"])


def test_a_tackle_that_wounds_and_does_not_fell_is_not_said_to_have_no_effect():
    duel = Duel(ada(), jan(kind="mortal")).use("Ada", "Tackle", "Jan", to_hit=1, damage=2, soak=0, resist=1)
    assert (duel["Jan"].track, duel.log[-1].text) == ("BB", "Tackle does no more to Jan.")


def test_a_squeezes_wound_is_told_once():
    duel = Duel(ada(), jan()).use("Ada", "Hold", "Jan", to_hit=1).next_round()
    duel.use("Ada", "Squeeze", damage=2, soak=0)
    assert [entry.kind for entry in duel.log if not entry.echo] == ["use", "roll", "roll", "outcome"]

"""What holds for any row: costs, times, and rows that cannot work."""

import pytest
from msgspec.structs import replace

from combat.engine.actions import choices
from combat.engine.catalog import descriptions, links, validation
from combat.engine.catalog import schema as p
from combat.engine.catalog.starter import STARTER
from combat.engine.errors import Forbidden, Refused
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from combat.engine.tactics import Chooser
from combat.engine.traits import TRAITS
from combat.odds.definitions import chance_to_work
from tests.engine.builder import FORUM
from tests.powers.bouts import Duel, ada, jan

FREE = p.Cost(actions=0)


def test_a_cost_above_the_whole_limit_is_paid_over_rounds_each_taking_the_action():
    duel = Duel(ada(quietus=4, generation=9), jan()).use("Ada", "Baal's Caress", blood=3)
    assert (duel["Ada"].blood, duel.effects("Ada"), duel.queue) == (12, [], ["Jan"])
    duel.next_round()
    assert Chooser(duel.fight, duel["Ada"]).favorite.definition.name == "Baal's Caress"
    duel.use("Ada", "Baal's Caress")
    assert (duel["Ada"].blood, duel["Ada"].other_conditions[0].hits, duel.queue) == (11, 3, ["Jan"])


def test_a_cost_within_the_limit_but_above_what_is_left_is_refused():
    duel = Duel(ada(vicissitude=4, generation=9), jan()).do(c.Spend(by="Ada", on="strength"))
    with pytest.raises(Forbidden, match="can spend 2 points of blood a round, and has spent 1"):
        duel.use("Ada", "Horrid Form")


def test_a_free_power_keeps_to_the_campaigns_timing_of_blood():
    with pytest.raises(Forbidden, match="Blood is announced on your own turn"):
        Duel(jan(), ada(protean=2), rules=FORUM).use("Ada", "Feral Claws")


def test_celerity_actions_buy_maneuvers_and_not_powers():
    duel = Duel(ada(celerity=1, celerity_paid=True, presence=2), jan()).passes("Ada", "Jan")
    with pytest.raises(Forbidden, match="Celerity actions buy"):
        duel.use("Ada", "Dread Gaze", "Jan")
    assert duel.use("Ada", "Kick", "Jan", to_hit=0).queue == []


@pytest.mark.parametrize(("order", "rounds"), [(("Ada", "Jan"), 1), (("Jan", "Ada"), 2)])
def test_one_turn_laid_on_someone_who_has_acted_covers_the_next_round(order, rounds):
    duel = Duel(ada(), jan()).next_round(*order).passes(order[0])
    duel.do(c.Edit(target="Jan", effect=ActiveCondition("Dazed", -1, turns=1)))
    lasted = 0
    while duel.effects("Jan"):
        lasted += 1
        duel.next_round()
    assert lasted == rounds


def test_laid_twice_a_condition_keeps_each_figure_for_its_own_time():
    duel = Duel(ada(presence=2, intimidation=2), jan()).do(
        c.Edit(target="Jan", lay=ActiveCondition("Cowed", -1, turns=3))
    )
    cowed = duel.use("Ada", "Dread Gaze", "Jan", use=2)["Jan"].condition("Cowed")
    assert (cowed.dice, cowed.until, cowed.by) == (-2, 1, "Ada")
    cowed = duel.next_round()["Jan"].condition("Cowed")
    assert (cowed.dice, cowed.until) == (-1, 3)


def test_a_difficulty_stays_within_two_and_ten():
    duel = Duel(ada(presence=2), jan(wits=9, courage=5)).use("Ada", "Dread Gaze", "Jan")
    assert duel.pool("use") == (2, 10)


def test_willpower_and_the_storytellers_changes_work_as_for_an_attack():
    duel = Duel(ada(presence=2), jan()).use("Ada", "Dread Gaze", "Jan", willpower=True, bonus=2, difficulty=9)
    assert duel.pool("use") == (4, 9)
    assert (duel.answer("use", 0)["Jan"].condition("Cowed").dice, duel["Ada"].willpower) == (-1, 4)


def test_cancelling_a_roll_calls_the_row_off_and_what_has_happened_stands():
    duel = Duel(ada(), jan(kind="mortal")).use("Ada", "Sweep", "Jan", to_hit=1, damage=1, soak=0)
    duel.do(c.Cancel(prompt=duel.prompt("resist").id))
    assert (duel["Jan"].track, duel.effects("Jan"), duel.fight.actions, duel.queue) == ("B", [], [], ["Jan"])


def test_a_sorcerers_big_button_is_a_power_and_then_whatever_they_last_did():
    duel = Duel(ada(path_of_blood=5), jan())
    assert Chooser(duel.fight, duel["Ada"]).favorite.definition.name == "Cauldron of Blood"
    duel.use("Ada", "Theft of Vitae", "Jan", use=0).next_round()
    assert Chooser(duel.fight, duel["Ada"]).favorite.definition.name == "Theft of Vitae"
    assert Chooser(duel.attack("Ada", "Jan", to_hit=0).next_round().fight, duel["Ada"]).favorite is None


def test_a_condition_can_grant_a_row_and_last_while_its_causer_keeps_it():
    gift = p.ActionDefinition(
        "Gift", cost=FREE, success=(p.Tier((p.AddCondition(condition="Gifted", lasts="kept"),)),)
    )
    catalog = p.Catalog.of(*STARTER.definitions, gift, p.ConditionDefinition("Gifted", grants=("Awe",)))
    duel = Duel(ada(), jan(), catalog=catalog).use("Ada", "Gift", "Jan")
    assert choices.knows(duel["Jan"], catalog.actions["Awe"])
    assert duel.use("Ada", "Let Go").effects("Jan") == []


def test_the_chance_of_an_opposed_row_counts_both_sides():
    duel = Duel(ada(movement_of_the_mind=3, willpower_rating=1), jan(willpower_rating=1))
    row = STARTER.actions["Seize"]
    pool = choices.first_pool(duel.fight, duel["Ada"], row, [duel["Jan"]])
    assert chance_to_work(duel.fight, duel["Ada"], row, duel["Jan"], pool) == pytest.approx(0.25)


def test_a_fight_stores_only_the_powers_that_its_fighters_have():
    rows = links.needed(STARTER, [{"presence": 2}]).actions.values()
    assert [row.name for row in rows if row.sort == "power"] == ["Awe", "Dread Gaze"]


def test_a_renamed_condition_is_followed_by_the_rows_that_name_it():
    renamed = links.renamed(STARTER.actions["Break Free"], links.Link("condition", "Held"), "Pinned")
    assert "Pinned" in descriptions.sentence(renamed) and "Held" not in descriptions.sentence(renamed)


def check_of(name, calls):
    return p.ActionDefinition(
        name,
        "check",
        cost=FREE,
        targets="self",
        roll=p.RollSpec(("courage",)),
        failure=(p.CallCheck(check=calls),),
    )


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([check_of("Panic", "Panic")], "It calls itself: Panic calls Panic"),
        ([check_of("Panic", "Dread"), check_of("Dread", "Panic")], "Panic calls Dread calls Panic"),
        ([check_of("Panic", "Kick")], "“Kick” is not a check"),
        ([p.ActionDefinition("Idle")], "It does nothing"),
        ([p.ActionDefinition("Hex", roll=p.RollSpec(("hexing",)))], "no trait called “hexing”"),
        (
            [p.ActionDefinition("Hex", success=(p.Tier((p.AddCondition(condition="Hexed"),)),))],
            "no condition called “Hexed”",
        ),
        ([replace(STARTER.actions["Taste of Death"], cost=p.Cost(1))], "It uses X"),
        ([replace(STARTER.actions["Bonecraft"], roll=None)], "uses successes, but has no roll"),
        ([replace(STARTER.actions["Kick"], targets="several")], "has one target"),
        ([replace(STARTER.actions["Kick"], success_line="{usr} kicks")], r"cannot hold \{usr\}"),
        ([p.ConditionDefinition("Burning")], "a condition of their own"),
    ],
)
def test_a_row_that_cannot_work_is_refused_with_the_cause(rows, cause):
    with pytest.raises(Refused, match=cause):
        validation.check(p.Catalog.of(*STARTER.definitions, *rows), TRAITS)


def test_every_starter_row_can_work():
    assert [fault for row in STARTER.definitions for fault in validation.faults(row, STARTER, TRAITS)] == []

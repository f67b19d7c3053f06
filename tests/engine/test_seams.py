"""Where two rules meet. The `engine-*` example fights have more of these."""

import pytest
from msgspec.structs import replace

from combat.engine import autoplay
from combat.engine.basics import MOST_FIGHTERS
from combat.engine.catalog import schema as s
from combat.engine.catalog import validation
from combat.engine.catalog.starter import STARTER
from combat.engine.errors import Forbidden, Refused
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from combat.engine.traits import TRAITS
from combat.engine.visibility import view
from tests.engine.builder import fighter
from tests.powers.bouts import Duel, ada, jan

FREE = s.Cost(actions=0)


def public(duel):
    return " ".join(line.text for entry in duel.log if (line := view.said(entry, duel.fight.told)))


def test_moving_someone_else_never_takes_the_turn_from_whoever_is_up():
    duel = Duel(ada(), jan(), fighter("Bo")).do(c.Reorder(target="Bo", before="Ada"))
    assert (duel.queue, duel.fight.order) == (["Ada", "Bo", "Jan"], ["Bo", "Ada", "Jan"])
    assert duel.do(c.Edit(target="Jan", initiative=99)).queue[0] == "Ada"


def test_going_informal_keeps_the_initiative_already_rolled():
    duel = Duel(ada(), jan()).end_round().answer("initiative", 2, "Ada")
    duel.do(c.Set(informal=True)).do(c.Set(informal=False))
    assert (duel["Ada"].initiative.score, duel.asked) == (2, [("Jan", "initiative")])


def test_a_power_paid_over_rounds_keeps_its_target():
    slow = s.ActionDefinition(
        "Curse", cost=s.Cost(actions=2), success=(s.Tier((s.Damage(amount=s.Number(1), soak="none"),)),)
    )
    duel = (
        Duel(ada(), fighter("Bo"), jan(), catalog=s.Catalog.of(slow)).use("Ada", "Curse", "Jan").next_round()
    )
    with pytest.raises(Forbidden, match="only on Jan"):
        duel.use("Ada", "Curse", "Bo")
    assert duel.use("Ada", "Curse")["Jan"].track == "L"


def test_renaming_a_condition_does_not_end_it():
    duel = Duel(ada(), jan()).use("Ada", "Hold", "Jan", to_hit=1)
    held, holding = STARTER.conditions["Held"], STARTER.conditions["Holding"]
    renamed = s.Catalog.of(replace(held, name="Pinned"), replace(holding, tied_to="Pinned"))
    duel.do(c.TakeEdits(catalog=renamed))
    assert duel.effects("Ada") == ["Holding"]
    with pytest.raises(Forbidden, match="cannot attack"):
        duel.attack("Jan", "Ada")


def test_the_former_weapon_comes_back_when_a_stake_is_used_up():
    duel = Duel(ada(weapon="Gladius", carried=["Stake"], melee=5), jan())
    duel.attack("Ada", "Jan", 5, damage=3, soak=0, weapon="Stake", draw=True, aim="stake")
    assert (duel["Jan"].down, duel["Ada"].weapon) == ("staked", "Gladius")


def test_departed_summons_do_not_count_toward_the_limit():
    swarm = s.ActionDefinition(
        "Swarm", cost=FREE, targets="self", success=(s.Tier((s.Summon(name="Rat", count=s.Number(10)),)),)
    )
    duel = Duel(ada(), jan(), catalog=s.Catalog.of(swarm))
    for _ in range(MOST_FIGHTERS // 10 + 1):
        duel.use("Ada", "Swarm")
        assert len(duel.fight.present) == 12
        duel.do(c.Leave(target="Ada")).do(c.Leave(target="Ada", back=True))


def test_a_disguised_vampires_power_is_not_named_by_its_weapon():
    duel = Duel(jan(passes_as_mortal=True, serpentis=2), ada(player=True))
    duel.do(c.Edit(target="Jan", lay=ActiveCondition("Tongue of the Asp")))
    duel.attack("Jan", "Ada", 1, damage=1, weapon="Tongue of the Asp")
    assert "Jan attacks" in public(duel) and "Asp" not in public(duel)


def test_what_befalls_a_players_character_waits_whole_until_the_round_is_told():
    duel = Duel(jan(weapon="Gladius", strength=5), ada(player=True, track="LLLL"))
    duel.attack("Jan", "Ada", 1, damage=3, soak=0, hold=True)
    assert (duel["Ada"].track, duel.queue, duel.offers) == ("LLLL", ["Ada"], [])
    assert duel.end_round()["Ada"].down == "incapacitated"


def checks_calling(width, depth):
    def check(level):
        calls = (s.CallCheck(to="user", check=f"Check {level + 1}"),) * width * (level < depth)
        roll = s.RollSpec(("courage",))
        return s.ActionDefinition(
            f"Check {level}",
            "check",
            cost=FREE,
            targets="self",
            roll=roll,
            success=(s.Tier(calls),),
            failure=calls,
        )

    return s.Catalog.of(*map(check, range(depth + 1)))


def test_checks_that_call_too_many_checks_are_refused():
    validation.check(checks_calling(1, 2), TRAITS)
    with pytest.raises(Refused, match=r"more than 20 checks|at most 3 deep"):
        validation.check(checks_calling(8, 4), TRAITS)


def test_a_stored_fight_that_has_such_checks_still_stops():
    duel = Duel(ada(courage=3, rolls_automatically=True), jan(), catalog=checks_calling(8, 4))
    assert len(duel.run(c.Use(by="Ada", what="Check 0"))) <= autoplay.MOST_MOVES


def test_a_number_nested_too_deep_is_refused():
    number = s.Number(6)
    for _ in range(validation.MOST_CAPS + 1):
        number = s.Number(6, most=number)
    with pytest.raises(Refused, match="at most 3 deep"):
        validation.check(
            s.Catalog.of(s.ActionDefinition("Deep", roll=s.RollSpec(("wits",), 0, number))), TRAITS
        )

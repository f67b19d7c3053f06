import pytest

from combat.engine.errors import Forbidden, Stale
from combat.engine.model import commands as c
from combat.engine.tactics import Chooser
from combat.engine.visibility import view
from tests.engine.builder import fighter
from tests.powers.bouts import Duel, ada, jan


def test_frenzy_rolls_self_control_with_no_more_dice_than_blood_and_takes_no_action():
    duel = Duel(ada(), jan(self_control=4, blood=3, track="LLLL")).use("Jan", "Frenzy", difficulty=7, use=1)
    assert (duel.pool("use"), duel.effects("Jan"), duel.queue) == ((3, 7), ["Struggling"], ["Ada", "Jan"])


def test_struggling_is_offered_again_each_round_until_five_successes_in_all():
    duel = Duel(ada(self_control=4), jan()).use("Ada", "Frenzy", difficulty=7, use=3).next_round()
    assert duel.offers == [("Ada", "Frenzy", 7)]
    duel.use("Ada", "Frenzy", use=2).next_round()
    assert (duel.effects("Ada"), duel.offers, duel["Ada"].tallies) == ([], [], {})


def test_frenzied_has_no_wound_penalties_and_a_later_check_starts_afresh():
    duel = (
        Duel(ada(self_control=4, track="LLLLL"), jan())
        .use("Ada", "Frenzy", use=4)
        .use("Ada", "Frenzy", use=0)
    )
    assert (duel.effects("Ada"), duel.attack("Ada", "Jan", to_hit=0).dice("to_hit")) == (["Frenzied"], 2)
    duel.do(c.Edit(target="Ada", remove=["Frenzied"])).use("Ada", "Frenzy", use=1)
    assert duel.effects("Ada") == ["Struggling"]


@pytest.mark.parametrize(("use", "effect"), [(1, "Struggling"), (0, "Fleeing"), ("botch", "Frenzied")])
def test_rotschreck_rolls_courage_and_a_failure_flees_while_a_botch_frenzies(use, effect):
    duel = Duel(ada(courage=3), jan()).use("Ada", "Rötschreck", difficulty=5, use=use)
    assert (duel.pool("use"), duel.effects("Ada")) == ((3, 5), [effect])


def test_fleeing_forbids_attacks_and_powers_but_not_dodging():
    duel = Duel(ada(presence=2), jan()).use("Ada", "Rötschreck")
    for deed in (
        c.Attack(by="Ada", target="Jan"),
        c.Use(by="Ada", what="Awe"),
        c.Use(by="Ada", what="Kick", target="Jan"),
    ):
        with pytest.raises(Forbidden, match="Ada is Fleeing"):
            duel.do(deed)
    assert Chooser(duel.fight, duel["Ada"]).favorite.definition.name == "Flee"
    assert duel.passes("Ada").attack("Jan", "Ada", to_hit=1, dodge=1).roll("dodge").successes == 1


def test_only_a_vampire_has_a_beast():
    with pytest.raises(Forbidden, match="Frenzy needs the user to be a vampire"):
        Duel(ada(kind="ghoul"), jan()).use("Ada", "Frenzy")


def test_rotschreck_is_offered_on_first_being_attacked_with_fire_and_on_each_burn():
    duel = Duel(ada(weapon="Torch"), jan()).attack("Ada", "Jan", to_hit=0)
    assert (duel.offers, duel.asked) == ([("Jan", "Rötschreck", 5)], [])
    duel.do(c.Dismiss(by="Jan", what="Rötschreck"))
    assert duel.log == []
    assert duel.next_round("Ada").attack("Ada", "Jan", to_hit=0).offers == []
    assert duel.do(c.Hazard(target="Jan", source="sunlight", levels=1)).offers == [("Jan", "Rötschreck", 7)]


def test_frenzy_is_offered_when_wounds_first_cost_two_dice():
    duel = Duel(ada(), jan(), fighter("Gaius", kind="mortal"))
    assert duel.do(c.Wound(target="Jan", also=["Gaius"], type="lethal", levels=3)).offers == []
    assert duel.do(c.Wound(target="Jan", also=["Gaius"], type="lethal", levels=1)).offers == [
        ("Jan", "Frenzy", 4)
    ]
    duel.do(c.Dismiss(by="Jan", what="Frenzy")).do(c.Edit(target="Jan", track=""))
    assert duel.do(c.Wound(target="Jan", type="lethal", levels=5)).offers == []


def test_an_offer_is_taken_once_and_in_the_middle_of_an_attack_too():
    duel = Duel(ada(weapon="Torch"), jan(courage=2)).attack("Ada", "Jan")
    take = c.Use(by="Jan", what="Rötschreck", difficulty=5, offered=True)
    duel.do(take, use=0)
    assert (duel.effects("Jan"), duel.asked) == (["Fleeing"], [("Ada", "to_hit")])
    with pytest.raises(Stale):
        duel.do(take)


def test_courage_is_offered_to_whoever_attacks_majesty():
    duel = Duel(ada(presence=5, charisma=4, intimidation=3), jan(courage=3)).use("Ada", "Majesty")
    assert (duel["Ada"].willpower, duel.queue) == (4, ["Ada", "Jan"])
    assert duel.passes("Ada").attack("Jan", "Ada").offers == [("Jan", "Courage", 7)]
    assert "cannot bring themselves" in duel.use("Jan", "Courage", difficulty=7, use=0).log[-1].text


def test_keep_the_saddle_is_offered_when_a_horse_is_hit_and_its_fall_dismounts():
    duel = Duel(ada(), jan(ride=2), fighter("Horse", kind="animal")).do(c.Edit(target="Jan", horse="Horse"))
    duel.attack("Ada", "Horse", to_hit=1, damage=0)
    assert duel.offers == [("Jan", "Keep the Saddle", 6)]
    assert duel.use("Jan", "Keep the Saddle", use=1).pool("use") == (4, 6)
    duel.do(c.Wound(target="Horse", type="lethal", levels=7))
    assert (duel["Jan"].built_in_conditions, duel["Jan"].horse) == ([], "")


def test_a_check_that_is_already_failed_for_good_is_not_offered_again():
    burn = c.Wound(target="Jan", type="aggravated", levels=1, source="fire")
    assert Duel(ada(), jan()).use("Jan", "Rötschreck").do(burn).offers == []
    gazed = Duel(ada(presence=2, charisma=3), jan()).use("Ada", "Dread Gaze", "Jan", use=3)
    assert gazed.do(burn).offers == [("Jan", "Rötschreck", 7)]


def test_an_offer_warns_of_a_held_result_and_an_npcs_check_is_then_held_too():
    duel = Duel(ada(player=True), jan()).do(c.Wound(target="Jan", type="lethal", levels=4, hold=True))
    assert "a result is held" in duel.fight.offers[0].why
    duel.use("Jan", "Frenzy")
    assert (duel.effects("Jan"), view.for_table(duel.fight).fighters["Jan"].conditions) == (["Frenzied"], [])


def test_a_player_is_told_their_count_and_what_ends_the_struggle():
    duel = Duel(ada(player=True, courage=3), jan()).use("Ada", "Rötschreck", use=2)
    assert duel.log[-1].public == "Ada passes the Rötschreck check: Struggling. 2 successes so far."
    assert "until Rötschreck is mastered or failed" in duel.log[-1].text

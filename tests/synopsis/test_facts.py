"""Each thing that happens is a fact, with a plain sentence that is true alone."""

import pytest

from combat import synopsis
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from tests.engine.builder import fighter
from tests.synopsis.playing import Game, copies, duel, marcus, player


def test_a_round_is_its_facts_in_order_and_nobody_idle_is_in_it():
    game = duel(player("Livia", "she"), weapon="Club").miss().cut("Marcus", 4, by="Brute")
    assert game.facts == [
        "Marcus swings his gladius at Brute, but misses.",
        "Brute slams his club into Marcus.",
    ]
    assert duel().draft == "Nobody makes a move."


def test_opened_armor_is_told():
    game = duel(armor="Lorica Segmentata").cut(levels=3, aim="open_armor")
    assert game.facts == ["Marcus tears open Brute's armor with his gladius, wounding him."]


def test_a_ruined_shield_is_told_and_counted():
    game = Game(player("Brennus", shield="Scutum"), fighter("Otho", weapon="Pilum"))
    game.strike(c.Attack(by="Otho", target="Brennus", defense="dodge"), to_hit=1, dodge=3)
    assert game.facts == ["Otho hurls a pilum at Brennus, and ruins the shield that stops it."]
    assert game.numbers["Brennus"].gear_lost == ("Scutum",)


def test_a_stake_that_is_pulled_out_is_told_going_in_and_coming_out():
    game = Game(player("Livia", "she", weapon="Stake"), fighter("Sethos", pronoun="he"))
    game.cut("Sethos", 3, by="Livia", aim="stake").do(c.Edit(target="Sethos", remove=["staked"]))
    assert game.facts == [
        "Livia drives her stake into Sethos's heart, and he falls rigid.",
        "The stake is pulled out of Sethos, who can move again.",
    ]


def test_a_rout_counts_the_fallen_and_those_who_ran_apart():
    game = Game(marcus(), *copies("Gaul", "Gauls", 8), *copies("Guard", "Guards", 5))
    game.do(c.Wound(target="Gaul 3", type="lethal", levels=1)).next_round()
    game.do(c.Losses(target="Gaul 1", down=2, gone=6))
    assert game.draft == "Two Gauls go down. Six more Gauls flee."
    assert "Gaul" not in game.next_round().cut("Guard 1", 7).draft


def test_a_fight_among_other_sides_is_told():
    game = Game(
        marcus(), *copies("Cop", "Cops", 7, side="others"), *copies("Thug", "Thugs", 7, weapon="Spear")
    )
    game.cut("Cop 1", 7, by="Thug 1").cut("Cop 2", 7, by="Thug 2")
    assert [each.count("cop") for each in game.facts] == [1, 1]
    assert game.draft.endswith("Five cops are still standing.")


@pytest.mark.parametrize(
    ("edit", "fact"),
    [
        ({"add": ["burning"]}, "Brute catches fire."),
        ({"remove": ["netted"]}, "Brute is out of the net."),
        ({"lay": ActiveCondition("Prone")}, "Brute is knocked flat."),
        ({"weapon": ""}, "Brute is left without the club."),
        ({"weapon": "Spear"}, "Brute readies a spear."),
        ({"side": "coterie"}, "Brute changes sides."),
        ({"hidden": True}, "Brute is nowhere to be seen."),
    ],
)
def test_a_change_on_the_board_is_told_in_its_place(edit, fact):
    game = duel(fighter("Cato"), weapon="Club", conditions=["netted"]).miss("Cato")
    game.do(c.Edit(target="Brute", **edit)).cut("Marcus", 2, by="Cato")
    assert game.facts[1] == fact and len(game.facts) == 3


def test_an_unmasking_and_a_condition_of_the_storytellers_own_are_told():
    game = duel(shown_name="The Stranger").do(
        c.Edit(target="Marcus", effect=ActiveCondition("Dazed")), c.Edit(target="Brute", shown_name="")
    )
    assert game.facts == ["The Stranger turns out to be Brute.", "Marcus is dazed."]


def test_a_condition_that_runs_out_with_the_round_is_told_in_that_round():
    game = duel().do(c.Edit(target="Brute", lay=ActiveCondition("Fleeing", turns=3))).next_round()
    assert game.facts == ["Brute is still fleeing."]
    assert game.next_round().facts == ["Brute stops fleeing."]


def test_one_who_heals_and_rises_is_told_to_fall_and_to_get_up():
    game = duel(weapon="Gladius").cut("Marcus", 7, by="Brute").do(c.Spend(by="Marcus", on="heal"))
    assert game.facts == [
        "Brute drives his gladius into Marcus, who goes down.",
        "Marcus spends blood to heal.",
        "Marcus is back on his feet.",
    ]


def test_one_felled_by_a_held_result_acts_before_he_is_told_to_fall():
    game = duel().cut(levels=7, hold=True).miss("Marcus", by="Brute", description="I spit at him")
    assert "spit" in game.facts[0] and game.facts[1].endswith("goes down.")


@pytest.mark.parametrize(("levels", "fall"), [(7, "goes down"), (9, "collapses into torpor")])
def test_a_held_blow_that_fells_a_players_character_is_told_with_the_fall(levels, fall):
    game = duel(weapon="Gladius").cut("Marcus", levels, by="Brute", hold=True)
    assert game.facts == [f"Brute drives his gladius into Marcus, who {fall}."]


def test_the_red_fear_follows_the_torch_though_it_is_rolled_before_the_blow_lands():
    game = Game(marcus(courage=2), fighter("Brute", weapon="Torch"))
    game.strike(c.Attack(by="Brute", target="Marcus", defense="none"))
    game.strike(c.Use(by="Marcus", what="Rötschreck"), use=0).roll_all()
    assert "Brute" in game.facts[0] and game.facts[1].startswith("The red fear takes Marcus")


def test_a_softened_fate_is_told_as_it_ended():
    game = duel().do(c.Wound(target="Marcus", type="aggravated", levels=9))
    assert game.facts == ["Marcus meets Final Death."]
    game.do(c.Answer(prompt=game.fight.prompts[-1].id, choice="torpor"))
    assert game.facts == ["Marcus collapses into torpor."]


def test_a_blow_at_someone_hidden_claims_no_result():
    game = duel(hidden=True).cut(levels=3)
    assert game.facts == ["Marcus swings his gladius at someone unseen."]


def test_informal_combat_tells_plans_tests_and_consequences():
    game = Game(marcus()).do(c.Set(informal=True), c.Ask())
    game.do(c.Answer(prompt=game.fight.prompts[0].id, text="I hold the gate with my men"))
    game.strike(c.CallRoll(who=["Marcus"], bonus=3, description="Keep your feet"), feat=1)
    game.do(c.Consequence(target="Marcus", trait="courage", change=1), c.Note(text="a horn sounds"))
    assert game.facts == [
        "Marcus means to hold the gate with his men.",
        "Marcus keeps his feet.",
        "Marcus comes away with more Courage.",
        "A horn sounds.",
    ]


def test_a_fact_that_is_left_out_leaves_the_draft_and_keeps_its_place_in_the_list():
    game = duel(fighter("Cato")).cut(levels=2).cut("Cato", 7)
    before = game.story()
    after = game.do(c.Note(text="Thunder")).story(before.facts[1].keys)
    assert [(fact.text, fact.left_out) for fact in after.facts[:2]] == [
        (before.facts[0].text, False),
        (before.facts[1].text, True),
    ]
    assert "Cato" in before.draft and "Cato" not in after.draft and "Brute" in after.draft


def test_the_numbers_keep_true_names_and_count_what_powers_cost_and_take():
    thief = fighter("Lucius", shown_name="The Stranger", path_of_blood=4, blood=5)
    game = Game(marcus(), thief).strike(c.Use(by="Lucius", what="Theft of Vitae", target="Marcus"), use=3)
    lucius, victim = game.numbers["Lucius"], game.numbers["Marcus"]
    assert (lucius.blood_spent, lucius.blood_change, victim.blood_change) == (1, 2, -3)


def test_the_log_alone_gives_the_same_draft_where_the_board_adds_nothing():
    game = duel(fighter("Cato"), weapon="Torch").cut("Marcus", 1, by="Brute").cut(levels=7)
    game.do(c.Join(fighters=[fighter("Livia")]), c.Leave(target="Cato", flees=True))
    assert synopsis.draft(game.fight, game.entries).count(".") == game.draft.count(".") == 4
    assert synopsis.numbers(game.fight, game.entries)[0].taken == "1 aggravated"


def test_a_weapons_new_name_is_no_event():
    game = duel().cut(levels=1)
    game.do(c.TakeEdits(renamed={"Gladius": "Falx"}))
    assert game.fight.fighters["Marcus"].weapon == "Falx"
    assert len(game.facts) == 1 and "readies" not in game.story().draft
    assert "Marcus" not in game.numbers

"""Guns, parries, orders and running away."""

import pytest

from benchmarks.synopsis_rounds import BY_THE_BOOK, SMG
from combat.engine.catalog.schema import ConditionDefinition, Damage, Number, Reaction
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from combat.engine.model.items import Item
from tests.engine.builder import fighter
from tests.synopsis.playing import Game, copies, player


def street(jax=(), **otho):
    fighters = player("Jax", **dict(jax)), fighter("Otho", pronoun="he", **otho), fighter("Cy", pronoun="she")
    return Game(*fighters, rules="forum", items=(SMG, Item("Vest", soak=1)), house_rules=BY_THE_BOOK)


def test_a_burst_that_ruins_armor_and_dazes():
    game = street({"weapon": SMG.name}, kind="mortal", armor="Vest").cut("Otho", 3, by="Jax", fire="burst")
    assert game.facts == ["Jax puts a burst into Otho, who is dazed.", "Otho's armor is ruined."]


def test_each_ruined_armor_is_told_after_its_own_attack():
    game = street({"weapon": SMG.name}, kind="mortal", armor="Vest").do(c.Edit(target="Cy", armor="Vest"))
    game.next_round().cut("Otho", 3, by="Jax", fire="burst").cut("Cy", 3, by="Jax", fire="burst")
    assert game.facts[1::2] == ["Otho's armor is ruined.", "Cy's armor is ruined."]


def test_an_edit_that_changes_no_number_has_no_row():
    game = street().do(c.Edit(target="Otho", hidden=True), c.Edit(target="Cy", track="L"))
    assert list(game.numbers) == ["Cy"]


def test_a_spray_is_told_once_with_its_words_and_each_targets_result():
    spray = c.Attack(by="Jax", targets=["Otho", "Cy"], fire="spray", defense="none", description="Down!")
    game = street({"weapon": SMG.name}).strike(spray, to_hit=4, damage=4, soak=0)
    game.do(c.Answer(prompt=game.fight.prompts[-1].id, dice=0, force=True)).roll_all()
    assert game.facts == ["Jax shouts: “Down!” He sprays shots at Otho and Cy. Otho is wounded."]


def test_a_spray_that_misses_names_all_its_targets():
    spray = c.Attack(by="Jax", targets=["Otho", "Cy"], fire="spray", defense="none")
    game = street({"weapon": SMG.name}).strike(spray, to_hit=0)
    assert game.facts == ["Jax sprays shots at Otho and Cy, but misses."]


def test_a_parry_that_wounds():
    game = street(weapon="Sword")
    game.strike(c.Attack(by="Jax", target="Otho", defense="parry"), to_hit=1, dodge=3, damage=2, soak=0)
    assert game.facts == ["Jax throws a punch at Otho, who parries.", "Otho wounds Jax with the parry."]


@pytest.mark.parametrize(
    ("order", "told"),
    [
        ("freeze", "One word from Jax stops Otho cold."),
        ("flee", "Jax orders Otho to flee, and Otho must obey."),
    ],
)
def test_a_command_is_told_with_its_order(order, told):
    game = street({"dominate": 1}).strike(c.Use(by="Jax", what="Command", target="Otho", order=order), use=2)
    assert game.facts == [told]


def test_one_who_runs_and_is_not_caught_gets_away():
    assert street().strike(c.Use(by="Otho", what="Flee")).facts == ["Otho turns and runs.", "Otho gets away."]


def test_blood_that_fails_to_heal_is_wasted():
    game = street().do(c.Wound(target="Jax", type="lethal", levels=2)).next_round()
    game.strike(c.Spend(by="Jax", on="heal"), heal=0)
    assert game.facts == ["Jax spends blood to heal, and it is wasted."]


def test_a_curse_that_wounds_by_itself_is_its_bearers():
    sting = Reaction("is_hit", (Damage(amount=Number(2), soak="none"),))
    game = street(
        conditions=[ActiveCondition("Curse", rule=ConditionDefinition("Curse", reactions=(sting,)))]
    )
    assert "Otho's power lashes out at Jax, who is wounded." in game.cut("Otho", 2, by="Jax").facts


def test_a_spray_that_is_dodged_is_one_spray():
    spray = c.Attack(by="Jax", targets=["Otho", "Cy"], fire="spray", defense="dodge")
    game = street({"weapon": SMG.name}).strike(spray, to_hit=2, dodge=1)
    game.do(c.Answer(prompt=game.fight.prompts[-1].id, dice=1, force=True))
    assert game.facts == ["Jax sprays shots at Otho and Cy, to no effect."]


def test_a_blow_at_a_friend_is_not_summed_up_with_other_misses():
    game = street()
    for _ in range(4):
        game.miss("Jax", by="Otho")
    assert any(
        "Otho" in fact and "Cy" in fact and "Jax" not in fact for fact in game.miss("Otho", "Cy").facts
    )


def test_a_weapon_is_drawn_before_its_blow_is_told():
    thugs = copies("Thug", "Thugs", 2, carried=["Knife"])
    game = Game(player("Jax"), *thugs).cut("Jax", 1, by="Thug 1")
    game.cut("Jax", 1, by="Thug 2", weapon="Knife", draw=True)
    assert "knife" in game.facts[-1] and "readies a knife" in game.facts[-2]


def test_a_power_that_takes_several_actions_is_gathered_once():
    game = street(protean=5, generation=8)
    for _ in range(2):
        game.strike(c.Use(by="Otho", what="Mist Form"))
    assert game.facts == ["Otho gathers a power that is not ready yet."]


def test_a_reload_is_not_told_as_done_until_it_is():
    game = street({"weapon": "Crossbow"}).miss("Otho", by="Jax")
    told = [game.next_round().strike(c.Use(by="Jax", what="Reload")).draft for _ in range(5)]
    assert told == ["Jax begins to reload.", *["Jax keeps reloading."] * 3, "Jax reloads."]


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (c.Edit(target="Jax", lay=ActiveCondition("Superior Cover")), "Jax finds better cover."),
        (c.Edit(target="Jax", lay=ActiveCondition("Light Cover")), "Jax has less cover."),
        (c.Edit(target="Jax", remove=["Good Cover"]), "Jax leaves cover."),
    ],
)
def test_another_grade_of_cover_is_still_cover(change, told):
    assert street().strike(c.Use(by="Jax", what="Take Cover")).next_round().do(change).facts == [told]


def test_one_who_dives_from_cover_to_cover_does_not_leave_it():
    game = street().do(c.Edit(target="Jax", lay=ActiveCondition("Light Cover"))).next_round()
    assert game.strike(c.Use(by="Jax", what="Take Cover")).facts == ["Jax dives for cover."]


def test_a_weapon_that_is_put_away_is_not_lost():
    armed = {"weapon": "Knife", "carried": ["Sword"]}
    assert street(armed).do(c.Draw(by="Jax")).facts == ["Jax puts away the knife."]
    game = street(armed).do(c.Draw(by="Jax", item="Sword"), c.Drop(by="Jax", item="Sword"))
    assert game.facts == ["Jax puts away the knife.", "Jax drops the sword."]

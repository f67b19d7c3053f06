"""The Storyteller outranks the rules."""

import pytest

from combat.engine.errors import Refused
from combat.engine.model import codec
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from tests.engine.builder import fighter, marcus, roman


def three():
    return roman(marcus(), fighter("Jan"), fighter("Ann"))


def test_what_the_rules_forbid_can_be_done_anyway_and_is_logged():
    bout = three().do(c.Pass(by="Ann", force=True))
    assert (bout.log[0].text, bout.queue) == ("Overruled: It is not Ann's turn.", ["Marcus", "Jan"])


def test_a_change_is_logged_in_the_words_of_the_fighters_card():
    bout = three().do(c.Edit(target="Jan", lost_reach=True, dodges="never"))
    assert bout.log[0].text == "Jan: without the spear bonus, when attacked from ask to never."


def test_a_forbidden_dodge_can_be_allowed():
    bout = three().attack("Marcus", "Jan", 1, unseen=True, defense="dodge")
    assert bout.prompt("defend").private
    assert bout.answer("defend", choice="dodge", force=True).asked == [("Jan", "dodge")]


def test_any_pool_and_difficulty_can_be_changed():
    bout = three().attack("Marcus", "Jan")
    bout.do(c.Adjust(prompt=bout.prompt("to_hit").id, dice=2, difficulty=9))
    assert bout.answer("to_hit", [8, 9]).roll("to_hit").successes == 1


def test_a_cancelled_dodge_lets_the_attack_go_on():
    bout = three().attack("Marcus", "Jan", 1, defense=None)
    assert bout.do(c.Cancel(prompt=bout.prompt("defend").id)).asked == [("Marcus", "damage")]


def test_any_other_cancelled_roll_calls_the_action_off():
    bout = three().attack("Marcus", "Jan", 1, damage=3)
    bout.do(c.Cancel(prompt=bout.prompt("soak").id))
    assert (bout.asked, bout.queue, bout["Jan"].track) == ([], ["Jan", "Ann"], "")


def test_an_action_can_be_free_text_with_or_without_a_roll():
    bout = three().do(c.Act(by="Marcus", description="I roar."))
    assert (bout.log[0].words, bout.queue) == ("I roar.", ["Jan", "Ann"])
    assert bout.do(c.Act(by="Jan", traits=["manipulation", "wits"], bonus=1)).dice("feat") == 5


def test_wounds_conditions_and_blood_can_be_set_and_the_log_says_how():
    bout = three().do(c.Edit(target="Jan", track="BA", blood=3, add=["grappled"]))
    said = "Jan: wounds from none to 1 aggravated and 1 bashing, blood from 10 to 3, grappled."
    assert bout.log[0].text == said


def test_an_open_pool_follows_an_edit():
    assert three().attack("Marcus", "Jan").do(c.Edit(target="Marcus", track="LL")).dice("to_hit") == 6


def test_a_custom_condition_carries_dice_for_its_rounds():
    bout = three().do(c.Edit(target="Marcus", effect=ActiveCondition("Dread", -2, rounds=2)))
    dice = []
    for _ in range(3):
        dice.append(bout.attack("Marcus", "Jan", 0).dice("to_hit"))
        bout.next_round()
    assert dice == [5, 5, 7]


def test_a_manual_order_stands_when_a_third_fighter_dies():
    bout = three().do(c.Reorder(target="Ann", before="Marcus")).do(c.Edit(target="Jan", add=["dead"]))
    assert [each for each in bout.fight.order if each != "Jan"] == ["Ann", "Marcus"]


@pytest.mark.parametrize(
    "move", [c.Reorder(target="Ann", before="Marcus"), c.Edit(target="Ann", initiative=99)]
)
def test_moving_someone_else_never_takes_the_turn_from_whoever_is_up(move):
    assert three().do(move).queue == ["Marcus", "Ann", "Jan"]


def test_moving_whoever_is_up_gives_the_turn_to_the_next():
    assert three().do(c.Reorder(target="Marcus")).queue == ["Jan", "Ann", "Marcus"]


def test_reordering_gives_nobody_a_second_action_and_leaves_an_attack_current():
    bout = (
        three()
        .passes("Marcus")
        .attack("Jan", "Ann")
        .do(c.Reorder(target="Jan"))
        .do(c.Reorder(target="Marcus"))
    )
    assert bout.queue == ["Jan", "Ann"]


def test_with_an_elders_initiative_pinned_everyone_else_rolls_again():
    bout = three().do(c.Edit(target="Jan", pinned=True)).end_round()
    assert [who for who, _ in bout.asked] == ["Marcus", "Ann"]
    assert bout.do(c.RollInitiative(rest="all")).queue[0] == "Jan"


def test_an_extra_action_comes_at_once_and_can_wait():
    bout = three().do(c.Grant(target="Ann"))
    assert bout.queue == ["Ann", "Marcus", "Jan", "Ann"]
    assert bout.do(c.Defer(by="Ann", to="end")).queue == ["Marcus", "Jan", "Ann", "Ann"]


def test_the_state_before_a_spear_hit_is_untouched_for_undo_to_return_to():
    bout = roman(fighter("Jan", weapon="Spear"), marcus()).passes("Jan")
    before, stored = bout.fight, codec.dump(bout.fight)
    jan = bout.attack("Marcus", "Jan", 2, dodge=0, damage=2, soak=0)["Jan"]
    assert (jan.track, jan.owes_action, jan.lost_reach, bout.queue) == ("LL", True, True, [])
    assert codec.dump(before) == stored


def test_a_number_out_of_bounds_is_refused():
    with pytest.raises(Refused, match="out of bounds"):
        three().do(c.Wound(target="Jan", type="lethal", levels=10**30))

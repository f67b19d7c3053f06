"""Lines of the rule sheet that no preset has, and where lines meet, with the figures worked out on paper."""

import pytest

from combat.engine.apply import start
from combat.engine.errors import Refused
from combat.engine.model import commands as c
from tests.engine.builder import FORUM, GM, Bout, fighter, marcus

V20 = "v20"


def table(rules, *fighters, **house_rules):
    """Before initiative. By default Marcus, then Jan."""
    bout = Bout(rules)
    fighters = fighters or (marcus(weapon="Club"), fighter("Jan"))
    bout.fight = start(rules, fighters, bout.fight.items.values(), env=bout.table, house_rules=house_rules)
    return bout


def pool(bout, kind, who=None):
    found = (bout.roll(kind, who) or bout.prompt(kind, who)).pool
    return found.size, found.difficulty


def test_each_roll_has_its_own_difficulty():
    lines = {"initiative_difficulty": 5, "to_hit_difficulty": 7, "damage_difficulty": 8, "soak_difficulty": 3}
    bout = table(GM, **lines, hard_dodge_difficulty=9)
    assert pool(bout, "initiative") == (5, 5)
    bout.begin().attack("Marcus", "Jan", 3, dodge=0, damage=1)
    assert [pool(bout, kind)[1] for kind in ("to_hit", "dodge", "damage", "soak")] == [7, 9, 8, 3]


@pytest.mark.parametrize(("after", "most", "dice"), [(0, 100, 11), (3, 100, 8), (1, 2, 8), (1, 0, 6)])
def test_five_net_successes_carry_over(after, most, dice):
    bout = table(GM, carry_over_after=after, carry_over_most=most).begin()
    assert bout.attack("Marcus", "Jan", 5).dice("damage") == dice


@pytest.mark.parametrize(
    ("weapon", "aim", "difficulty"),
    [("Stake", "stake", 8), ("Rifle", "head", 5), ("Rifle", None, 3), ("Club", "head", 7)],
)
def test_called_aims_start_from_the_sheets_difficulty(weapon, aim, difficulty):
    bout = table(FORUM, to_hit_difficulty=5).begin()
    assert (
        pool(bout.attack("Marcus", "Jan", weapon=weapon, aim=aim, range="close"), "to_hit")[1] == difficulty
    )


def test_a_botch_stands_where_ones_do_not_cancel():
    def to_hit(faces):
        return table(GM, ones_cancel=[]).begin().attack("Marcus", "Jan", faces).roll("to_hit")

    assert to_hit([1, 1, 1, 6, 2, 2, 2]).successes == 1
    assert to_hit([1, 2, 2, 2, 2, 2, 2]).botch


def test_a_specialty_can_count_on_damage_and_soak_and_not_on_actions():
    gifts = {"specialties": {"strength": "", "dexterity": "", "stamina": ""}}
    people = marcus(weapon="Knife", **gifts), fighter("Jan", **gifts)
    bout = table(GM, *people, specialty_rolls=["damage", "soak"], specialty_tens="double").begin()
    bout.attack("Marcus", "Jan", [10, 2, 2, 2, 2, 2, 2], damage=[10, 10, 2], specialty=True)
    assert (bout.roll("to_hit").successes, bout.roll("damage").successes) == (1, 4)
    assert bout.answer("soak", [10, 2], specialty=True)["Jan"].track == "LL"


def test_a_total_takes_added_dice_and_is_never_halved():
    rider = marcus(
        weapon="Spear", conditions=["mounted", "netted"], track="LL", celerity=2, celerity_paid=True
    )
    bout = table(GM, rider, initiative_roll="none", mounted_initiative_dice=3, celerity_trade_dice=2)
    bout.do(c.RollInitiative(trade={"Marcus": 1}, rest="all"))
    assert bout["Marcus"].initiative.score == 3 + 2 + 3 + 2 + 5 - 1


def test_only_celerity_actions_already_bought_can_be_traded():
    bout = table(GM, marcus(celerity=3), celerity="per_action").do(c.Spend(by="Marcus", on="celerity"))
    with pytest.raises(Refused, match="only 1 Celerity action"):
        bout.do(c.Trade(by="Marcus", actions=2))
    assert bout.do(c.Trade(by="Marcus", actions=1)).dice("initiative") == 5 + 2 + 5
    assert bout.begin().queue == ["Marcus"]


def test_on_own_slot_celerity_is_paid_before_initiative_and_a_borrowed_slot_counts_as_lost():
    bout = table(GM, fighter("Jan", generation=8), fighter("Ann", celerity=1), blood_timing="own_slot")
    with pytest.raises(Refused, match="own turn"):
        bout.do(c.Spend(by="Ann", on="strength"))
    bout.do(c.Spend(by="Ann", on="celerity")).begin().passes("Jan").attack("Ann", "Jan", 1, dodge=1)
    with pytest.raises(Refused, match="own turn"):
        bout.do(c.Spend(by="Jan", on="strength"))
    assert bout.next_round("Ann").do(c.Spend(by="Jan", on="strength"))["Jan"].dots("strength") == 3


def test_kept_parts_pay_before_borrowing_and_do_not_wear_the_dodge_down():
    people = marcus(), *(fighter(name) for name in ("Jan", "Ann", "Kim"))
    bout = table(GM, *people, split="subtract", dodge_dice_step=2).begin()
    bout.attack("Marcus", "Jan", 0, actions=2).do(c.Defer(by="Marcus", to="dodge"))
    dodges = []
    for name in ("Jan", "Ann", "Kim"):
        dodges.append((bout.attack(name, "Marcus", 1, dodge=1).dice("dodge"), bout["Marcus"].owes_action))
    assert dodges == [(4, False), (7, True), (5, True)]


def test_a_named_dodge_has_one_difficulty_and_a_shield_but_no_athletics_penalty():
    people = fighter("Jan", weapon="Bow", archery=2), marcus(athletics=2, shield="Scutum")
    bout = table(GM, *people, dodge_ability="athletics", dodge_difficulty=5).begin()
    assert pool(bout.attack("Jan", "Marcus", 1, dodge=1, range="close"), "dodge") == (3 + 2 + 4, 5)


@pytest.mark.parametrize(("metal", "breaks"), [(0, False), (2, True), (3, False)])
def test_the_soak_that_breaks_a_stake(metal, breaks):
    bout = table(GM, marcus(weapon="Stake"), fighter("Jan", armor="Lorica Hamata"), metal_armor_soak=metal)
    assert (bout.begin().attack("Marcus", "Jan", 1)["Marcus"].weapon is None) == breaks


def test_a_point_heals_several_bashing_levels_but_one_lethal():
    bout = table(GM, marcus(generation=6, track="LLBBB"), bashing_healed_a_point=2)
    with pytest.raises(Refused, match="5 levels that blood can heal, for 4 points"):
        bout.do(c.Spend(by="Marcus", on="heal", points=5))
    tracks = [bout.do(c.Spend(by="Marcus", on="heal"))["Marcus"].track for _ in range(3)]
    assert tracks == ["LLB", "LL", "L"]


def test_a_sheets_own_track_outranks_the_tables():
    bout = table(GM, marcus(health_track=(0, 0, 3)), fighter("Jan"), health_track=[2]).begin()
    for who in ("Marcus", "Jan"):
        bout.do(c.Wound(target=who, type="lethal", levels=2))
    assert (bout["Jan"].down, bout.attack("Marcus", "Jan").dice("to_hit")) == ("incapacitated", 7)


def test_v20_celerity_is_bought_all_round_by_someone_who_gave_up_their_action_and_by_nobody_else():
    quick = {"celerity": 2, "athletics": 1}
    bout = table(V20, fighter("Jan", **quick), fighter("Ann", **quick), fighter("Kim")).begin()
    assert bout.attack("Jan", "Ann", 1, dodge=1).dice("dodge") == 2 + 1 + 2
    with pytest.raises(Refused, match="before the normal action ends"):
        bout.do(c.Spend(by="Jan", on="celerity"))
    assert bout.do(c.Spend(by="Ann", on="celerity", points=2)).queue == ["Kim", "Ann", "Ann"]


def test_potence_dice_help_a_feat_and_blood_makes_them_successes():
    def escape(*first):
        bout = table(GM, marcus(potence=3, conditions=["netted"]), potence="dice").begin()
        for command in first:
            bout.do(command)
        found = bout.do(c.Escape(by="Marcus")).prompt("escape").pool
        return found.size, found.automatic_successes

    assert (escape(), escape(c.Spend(by="Marcus", on="potence"))) == ((3, 0), (1, 3))

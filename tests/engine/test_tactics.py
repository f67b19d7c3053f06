"""The plain choices, as docs/workshop.md states them."""

import pytest

from combat.engine import tactics
from combat.engine.catalog.starter import STARTER
from combat.engine.model.commands import Attack, Edit, Escape, Extinguish, Pass, Spend, Use, Wound
from combat.engine.model.fighter import ActiveCondition
from tests.engine.builder import GM, Bout, fighter, marcus, roman


def skirmish(**given):
    coterie = [marcus(side="coterie", **given), fighter("Livia", side="coterie")]
    return Bout(GM, *coterie, fighter("Jan"), fighter("Titus")).begin()


def target(bout, who):
    chosen = tactics.Chooser(bout.fight, bout[who]).target
    return chosen and chosen.name


def deed(bout):
    return tactics.Chooser(bout.fight, bout[bout.queue[0]]).command


def test_a_side_spreads_over_its_enemies_and_each_keeps_to_their_own():
    bout = skirmish().attack("Marcus", "Jan", to_hit=0)
    assert (target(bout, "Marcus"), target(bout, "Livia"), target(bout, "Jan")) == ("Jan", "Titus", "Marcus")


def test_nobody_picks_the_fallen_or_the_hidden():
    bout = skirmish().attack("Marcus", "Jan", to_hit=0).do(Wound(target="Jan", type="lethal", levels=7))
    assert target(bout, "Marcus") == "Titus"
    bout.do(Edit(target="Titus", hidden=True))
    assert target(bout, "Marcus") is None
    assert isinstance(deed(bout), Pass)


def test_a_held_fall_does_not_change_the_choice():
    bout = skirmish().do(Wound(target="Jan", type="lethal", levels=7, hold=True))
    assert target(bout, "Marcus") == "Jan"


@pytest.mark.parametrize(("condition", "kind"), [("burning", Extinguish), ("netted", Escape)])
def test_flames_and_nets_come_before_attacking(condition, kind):
    assert isinstance(deed(skirmish(conditions=[condition])), kind)


def test_conditions_are_obeyed():
    bout = skirmish()
    bout.fight.set_up(catalog=STARTER)
    bout.do(Edit(target="Jan", lay=ActiveCondition("Unseen"))).do(
        Use(by="Marcus", what="Hold", target="Livia", defense="none"), to_hit=2
    )
    assert target(bout, "Marcus") == "Titus"
    assert deed(bout) == Use(by="Livia", what="Break Free", target="Marcus")
    bout.do(deed(bout), use=0, resist=1).do(Edit(target="Jan", lay=ActiveCondition("Fleeing")))
    assert deed(bout) == Use(by="Jan", what="Flee")


def test_empty_hands_draw_the_best_weapon_carried():
    bout = skirmish(weapon=None, carried=["Scutum", "Knife", "Gladius"])
    bout.do(deed(bout))
    assert bout["Marcus"].weapon == "Gladius"


def test_a_fighter_with_no_dice_passes():
    assert isinstance(deed(skirmish(track="LLLLLL", melee=1)), Pass)


def test_only_the_standing_split_keeps_half_for_a_dodge():
    assert deed(skirmish(dodges="split")).split == "dodge"
    assert deed(skirmish(dodges="always")).split is None


@pytest.mark.parametrize(
    ("given", "spent"),
    [
        ({}, None),
        ({"celerity": 1}, "celerity"),
        ({"celerity": 1, "track": "LLL"}, "celerity"),
        ({"celerity": 1, "track": "LLLL"}, "heal"),
        ({"celerity": 1, "track": "AAAA"}, "celerity"),
        ({"celerity": 1, "track": "LLLLLLL"}, "heal"),
        ({"celerity": 1, "track": "LLLL", "blood": 1}, None),
        ({"kind": "ghoul", "track": "LLLL", "blood": 1}, "heal"),
    ],
)
def test_blood_goes_to_bad_wounds_then_celerity_and_a_vampire_keeps_the_last(given, spent):
    bout = Bout(GM, marcus(**given), fighter("Jan"))
    expected = Spend(by="Marcus", on=spent) if spent else None
    assert tactics.preparation(bout.fight, bout["Marcus"]) == expected


@pytest.mark.parametrize(
    ("hits", "acted", "choice"), [(2, False, "none"), (3, False, "split"), (5, True, "none")]
)
def test_someone_who_would_be_asked_pays_to_dodge_a_strong_hit_and_never_borrows(hits, acted, choice):
    bout = roman(marcus(), fighter("Jan", brawl=3))
    if acted:
        bout.end_round().begin("Jan").passes("Jan")
    bout.do(Attack(by="Marcus", target="Jan"), to_hit=hits)
    assert tactics.defense(bout.fight, bout.fight.action, "if_worth_it") == choice

"""What a fighter does if nobody chooses."""

from combat.engine.model import commands as c
from combat.engine.tactics import Chooser
from tests.engine.builder import fighter
from tests.powers.bouts import Duel, ada, jan


def favorite(duel, name="Ada"):
    choice = Chooser(duel.fight, duel[name]).favorite
    return choice and choice.definition.name


def test_it_is_never_a_power_that_only_leaves_a_note():
    assert favorite(Duel(ada(dominate=2, manipulation=5, leadership=5), jan())) == "Command"


def test_one_who_passes_as_mortal_leads_with_a_power_only_after_using_it():
    duel = Duel(ada(path_of_blood=5, passes_as_mortal=True), jan())
    assert favorite(duel) is None
    assert favorite(duel.use("Ada", "Theft of Vitae", "Jan", use=0).next_round()) == "Theft of Vitae"


def test_a_sorcerer_with_nothing_left_to_hurl_goes_back_to_a_power():
    duel = Duel(ada(movement_of_the_mind=4, carried=["Knife"]), jan()).use("Ada", "Hurl", "Jan", to_hit=0)
    assert favorite(duel.next_round()) == "Seize"


def test_a_holder_bites_until_the_one_held_is_down():
    duel = Duel(ada(), jan(), fighter("Bo")).use("Ada", "Hold", "Jan", to_hit=1).next_round()
    assert favorite(duel) == "Bite"
    assert favorite(duel.do(c.Wound(target="Jan", type="lethal", levels=7))) is None


def test_breaking_free_comes_before_a_change_of_shape_which_leads_only_while_it_is_kept_up():
    duel = Duel(ada(protean=5), jan()).use("Ada", "Mist Form")
    assert favorite(duel) == "Mist Form"
    assert favorite(duel.use("Jan", "Hold", "Ada", to_hit=1)) == "Break Free"
    duel.use("Jan", "Let Go").next_round().attack("Ada", "Jan", to_hit=0)
    assert favorite(duel.next_round()) is None


def test_no_default_picks_an_arm_or_a_horse_while_its_master_stands():
    foes = [jan(), fighter("Bo"), fighter("Cy")]
    horse = fighter("Horse", kind="animal", side="coterie")
    duel = Duel(ada(obtenebration=3), horse, *foes).do(c.Edit(target="Ada", horse="Horse"))
    duel.use("Ada", "Arms of the Abyss", use=1)
    assert {Chooser(duel.fight, duel[foe.id]).target.name for foe in foes} == {"Ada"}


def test_a_swordsman_keeps_his_sword_when_mounted_and_wounded():
    knight = ada(dominate=1, intimidation=2, melee=3, weapon="Gladius", conditions=["mounted"], track="LL")
    assert favorite(Duel(knight, jan())) is None

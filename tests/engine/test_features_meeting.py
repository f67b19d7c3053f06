"""Where two rules meet: riders, orders, hiding, declarations and held results."""

import pytest

from combat.engine.errors import Forbidden
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from tests.engine.builder import fighter
from tests.powers.bouts import Duel, ada, by_the_book, jan


def given(duel, who, name, **fields):
    return duel.do(c.Edit(target=who, lay=ActiveCondition(name, **fields)))


def riding(rider, *others):
    steed = fighter("Steed", kind="animal", side=rider.side, brawl=2)
    duel = by_the_book(rider, *others, steed)
    return duel.do(c.Edit(target=rider.id, horse="Steed"))


def owed(duel):
    return [offer.who for offer in duel.fight.offers if offer.owed]


@pytest.mark.parametrize(
    ("name", "fields"),
    [("Dazed", {}), ("Commanded", {}), ("Commanded", {"order": "flee"}), ("In the Earth", {})],
)
def test_a_rider_who_cannot_act_cannot_act_through_the_horse(name, fields):
    duel = given(riding(ada(), jan()), "Ada", name, **fields)
    with pytest.raises(Forbidden, match=f"Ada is {name}"):
        duel.attack("Steed", "Jan")


def test_a_horses_kill_is_its_riders_sin_and_reveals_them():
    duel = given(riding(ada(player=True), jan(kind="mortal", track="LLLLLLL")), "Ada", "Unseen")
    duel.attack("Steed", "Jan", to_hit=1, damage=2, soak=0)
    assert (duel["Jan"].worst, owed(duel), duel["Ada"].has("Unseen")) == ("dead", ["Ada"], False)


def test_a_commanded_kill_is_the_commanders_sin_until_the_death_is_taken_back():
    gaius = fighter("Gaius", kind="mortal", track="LLLLLLL")
    duel = by_the_book(ada(player=True, dominate=1), jan(), gaius)
    duel.use("Ada", "Command", "Jan", order="attack", victim="Gaius", use=2)
    with pytest.raises(Forbidden, match="attack someone else"):
        duel.use("Jan", "Kick", "Ada")
    assert owed(duel.use("Jan", "Kick", "Gaius", to_hit=1, damage=2, soak=0)) == ["Ada"]
    assert owed(duel.do(c.Edit(target="Gaius", remove=["dead"]))) == []


def test_nobody_unseen_can_be_named_in_a_command():
    duel = given(by_the_book(ada(player=True, dominate=1), jan(), fighter("Gaius")), "Gaius", "Unseen")
    with pytest.raises(Forbidden, match="unseen"):
        duel.use("Ada", "Command", "Jan", order="attack", victim="Gaius")


@pytest.mark.parametrize(("order", "gone"), [("freeze", False), ("flee", True)])
def test_a_runner_who_is_told_to_freeze_does_not_get_away(order, gone):
    duel = by_the_book(jan(), ada(dominate=1)).use("Jan", "Flee")
    assert duel.use("Ada", "Command", "Jan", order=order, use=2).end_round()["Jan"].gone == gone


def test_the_horse_of_a_rider_whose_fall_was_held_bolts_in_the_same_round():
    duel = riding(jan(kind="mortal"), ada())
    duel.do(c.Wound(target="Jan", type="lethal", levels=8, hold=True))
    assert not duel["Steed"].has("Bolting") and duel.end_round()["Steed"].gone


def test_whoever_hid_the_others_reveals_them_by_striking_and_they_only_themselves():
    def hidden():
        duel = by_the_book(jan(obfuscate=5, stealth=2), fighter("Gaius"), fighter("Otho"), ada(player=True))
        return duel.use("Jan", "Cloak the Gathering", targets=["Gaius", "Otho"])

    def unseen(duel):
        return [each.name for each in duel.fight.present if each.hidden]

    assert unseen(hidden().attack("Jan", "Ada", to_hit=0)) == []
    assert unseen(hidden().passes("Jan").attack("Gaius", "Ada", to_hit=0)) == ["Jan", "Otho"]


def test_diablerie_ends_unseen_and_its_frenzy_is_rolled_as_offered():
    duel = given(by_the_book(ada(strength=5, humanity=7), jan(blood=0, track="AAAAAAL")), "Ada", "Unseen")
    assert not duel.use("Ada", "Diablerie", "Jan", use=1)["Ada"].has("Unseen")
    assert duel.use("Ada", "Frenzy").pool("use")[1] == 4


def test_stolen_blood_does_not_tell_a_mortal_from_one_who_passes_as_one():
    def said(**victim):
        duel = Duel(ada(player=True, path_of_blood=4, willpower_rating=6), jan(**victim))
        return [each.public for each in duel.use("Ada", "Theft of Vitae", "Jan", use=5).log]

    assert said(kind="mortal") == said(passes_as_mortal=True)


def test_a_disguised_vampires_power_is_not_named_by_a_word_of_its_stem():
    duel = Duel(jan(presence=3, passes_as_mortal=True), ada(player=True))
    said = [each.public or "" for each in duel.use("Jan", "Entrancement", "Ada", use=2).log]
    assert duel["Ada"].has("Entranced") and "Entranc" not in " ".join(said)


def test_what_is_declared_is_what_goes_off():
    duel = by_the_book(ada(player=True), jan(), fighter("Gaius"), declaration="slowest_first")
    for who in "Gaius", "Jan":
        duel.do(c.Ready(by=who, deed=c.Pass(by=who)))
    duel.do(c.Ready(by="Ada", deed=c.Attack(by="Ada", target="Jan")))
    for other in c.Attack(by="Ada", target="Gaius"), c.Use(by="Ada", what="Flee"):
        with pytest.raises(Forbidden, match="declared something else"):
            duel.do(other)
    assert duel.attack("Ada", "Jan", to_hit=0).queue == ["Jan", "Gaius"]


def test_zombies_act_last_and_outlast_their_maker():
    duel = by_the_book(ada(bone_path=3, occult=3), jan()).use("Ada", "Shambling Hordes", use=1)
    [zombie] = [each.id for each in duel.fight.present if each.owner]
    assert duel.queue == ["Jan", zombie]
    duel.do(c.Edit(target="Ada", add=["torpor"])).next_round()
    assert duel.queue == ["Jan", zombie]


def test_venom_is_not_paid_for_twice_unless_for_more_hits():
    duel = Duel(ada(quietus=4, weapon="Gladius"), jan()).use("Ada", "Baal's Caress", blood=1)
    with pytest.raises(Forbidden, match="already in force"):
        duel.use("Ada", "Baal's Caress", blood=1)
    assert duel.use("Ada", "Baal's Caress", blood=2)["Ada"].condition("Baal's Caress").hits == 2


def test_a_holder_who_is_held_does_not_resist():
    duel = Duel(jan(), fighter("Gaius"), ada()).use("Jan", "Hold", "Ada", to_hit=1)
    duel.use("Gaius", "Hold", "Jan", to_hit=1).use("Ada", "Break Free", use=1)
    assert not duel["Ada"].has("Held")


def test_drinking_from_a_foe_leaves_cover():
    duel = given(by_the_book(ada(blood=5), jan()), "Ada", "Good Cover")
    assert not duel.do(c.Drink(by="Ada", target="Jan", points=1))["Ada"].has("Good Cover")


@pytest.mark.parametrize("name", ["Heightened Senses", "Eyes of the Beast"])
def test_a_sense_lasts_until_it_is_let_go(name):
    duel = Duel(ada(auspex=1, protean=1), jan()).use("Ada", name)
    assert (duel.effects("Ada"), duel.use("Ada", "Let Go").effects("Ada")) == ([name], [])


def test_unrolled_harm_from_one_die_is_a_level():
    duel = by_the_book(ada(), jan(kind="mortal"), unrolled=["damage", "soak"])
    duel.run(c.Hazard(target="Jan", type="lethal", dice=1, source="a fall"))
    assert duel["Jan"].track == "L"


def test_a_players_character_who_kills_on_an_order_still_owes_a_check():
    duel = by_the_book(jan(dominate=1), ada(player=True), fighter("Gaius", kind="mortal", track="LLLLLLL"))
    duel.use("Jan", "Command", "Ada", order="attack", victim="Gaius", use=2)
    assert owed(duel.attack("Ada", "Gaius", to_hit=1, damage=2, soak=0)) == ["Ada"]

import pytest

from combat.engine.errors import Forbidden
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from tests.engine.builder import FORUM, fighter
from tests.powers.bouts import Duel, ada, jan


@pytest.mark.parametrize(
    ("kind", "effects"), [("mortal", ["Quelled"]), ("animal", ["Quelled"]), ("vampire", [])]
)
def test_quell_the_beast_adds_up_to_the_willpower_of_a_mortal_or_animal(kind, effects):
    duel = Duel(ada(animalism=3, intimidation=2), jan(kind=kind)).use("Ada", "Quell the Beast", "Jan", use=3)
    assert (duel.pool("use"), duel.effects("Jan")) == ((4, 7), [])
    assert duel.next_round().use("Ada", "Quell the Beast", "Jan", use=2).effects("Jan") == effects


def test_horrid_reality_wounds_with_no_soak_and_never_past_incapacitated():
    duel = Duel(ada(chimerstry=5, subterfuge=3), jan(kind="mortal", self_control=3, track="LLLLB"))
    duel.use("Ada", "Horrid Reality", "Jan", use=5)
    assert (duel.pool("use"), duel["Ada"].willpower, duel.roll("soak")) == ((5, 5), 3, None)
    assert (duel["Jan"].track, duel["Jan"].status) == ("LLLLLLB", ["incapacitated"])


def test_voice_of_madness_reaches_as_many_as_its_successes_and_vampires_check_frenzy():
    mortals = [fighter(name, kind="mortal") for name in ("Gaius", "Titus")]
    duel = Duel(ada(dementation=4), jan(self_control=3), *mortals)
    duel.use("Ada", "Voice of Madness", targets=["Jan", "Gaius", "Titus"], use=2, resist=0)
    assert (duel.pool("use"), duel.pool("resist"), duel["Ada"].blood) == ((2, 7), (3, 8), 14)
    assert [duel.effects(name) for name in ("Jan", "Gaius", "Titus")] == [["Frenzied"], ["Fleeing"], []]


@pytest.mark.parametrize(("generation", "effects"), [(8, ["Commanded"]), (7, [])])
def test_command_takes_a_turn_from_anyone_but_a_vampire_of_lower_generation(generation, effects):
    duel = Duel(ada(dominate=1), jan(generation=generation, willpower_rating=4)).use(
        "Ada", "Command", "Jan", use=1
    )
    assert (duel.pool("use"), duel.effects("Jan"), duel.queue) == ((2, 4), effects, ["Jan"])
    assert duel.next_round().effects("Jan") == []


def test_commanded_has_no_action_but_can_pay_for_a_dodge():
    duel = Duel(ada(), jan()).do(c.Edit(target="Jan", lay=ActiveCondition("Commanded")))
    assert duel.attack("Ada", "Jan", to_hit=1, dodge=1).queue == []
    with pytest.raises(Forbidden, match="Jan is Commanded"):
        duel.next_round("Jan").do(c.Act(by="Jan", description="I run."))


def test_mesmerize_leaves_the_storyteller_a_note():
    duel = Duel(ada(dominate=2, leadership=3), jan()).use("Ada", "Mesmerize", "Jan", use=1)
    assert duel.pool("use") == (5, 5)
    assert "suggestion" in duel.log[-1].text and "suggestion" not in duel.log[-1].public


def test_unseen_presence_is_free_and_lasts_for_one_attack_that_cannot_be_dodged():
    duel = Duel(ada(obfuscate=2), jan()).use("Ada", "Unseen Presence")
    assert (duel.effects("Ada"), duel.queue) == (["Unseen"], ["Ada", "Jan"])
    duel.attack("Ada", "Jan", to_hit=1, defense=None)
    assert (duel.asked, duel.effects("Ada")) == ([("Ada", "damage")], [])


def test_unseen_ends_on_using_a_power_on_someone():
    duel = Duel(ada(obfuscate=2, dominate=1), jan()).use("Ada", "Unseen Presence")
    assert duel.use("Ada", "Command", "Jan", use=0).effects("Ada") == []


def test_vanish_is_rolled_against_the_best_foe_and_blurs_or_hides():
    def vanished(successes):
        duel = Duel(ada(obfuscate=4, stealth=3), jan(), fighter("Ulfa", wits=4, alertness=3))
        return duel.use("Ada", "Vanish", use=successes)

    blurred, unseen = vanished(3), vanished(4)
    assert (blurred.pool("use"), blurred.effects("Ada"), unseen.effects("Ada")) == (
        (5, 7),
        ["Blurred"],
        ["Unseen"],
    )
    assert blurred.attack("Jan", "Ada").pool("to_hit") == (2, 8)
    with pytest.raises(Forbidden, match="cannot be a target"):
        unseen.attack("Jan", "Ada")


def test_shadow_play_is_free_and_takes_a_soak_die():
    duel = Duel(ada(obtenebration=1), jan()).use("Ada", "Shadow Play", "Jan")
    assert (duel.attack("Ada", "Jan", to_hit=1, damage=1).dice("soak"), duel["Ada"].blood) == (1, 14)


def test_shroud_of_night_puts_several_in_shadow():
    duel = Duel(ada(obtenebration=2), jan(), fighter("Ulfa", stamina=3))
    duel.use("Ada", "Shroud of Night", targets=["Jan", "Ulfa"], use=1).attack(
        "Jan", "Ulfa", to_hit=1, damage=1
    )
    assert (duel.pool("to_hit"), duel.dice("soak")) == ((2, 8), 1)


def test_arms_of_the_abyss_join_act_with_their_owner_and_go_when_the_owner_is_down():
    duel = Duel(ada(obtenebration=3, fortitude=2), jan()).use("Ada", "Arms of the Abyss", use=2)
    arms = [each for each in duel.fight.present if each.owner == "Ada"]
    assert (duel.queue, duel.asked) == ([arms[0].id, arms[1].id, "Jan"], [])
    assert (arms[0].health.boxes, arms[0].side) == (4, "coterie")
    duel.attack(arms[0].id, "Jan", to_hit=1, damage=1, soak=0)
    assert (duel.dice("to_hit"), duel.dice("damage"), duel["Jan"].track) == (3, 4, "L")
    duel.passes(arms[1].id).attack("Jan", arms[0].id, to_hit=1, damage=1, soak=1)
    assert duel.dice("soak") == 4
    assert duel.next_round("Jan", "Ada").queue == ["Jan", "Ada", arms[0].id, arms[1].id]
    assert duel.do(c.Wound(target="Ada", type="lethal", levels=7)).queue == ["Jan"]
    assert [each.name for each in duel.fight.present] == ["Ada", "Jan"]


def test_awe_leaves_the_storyteller_a_note():
    duel = Duel(ada(presence=1, performance=2), jan()).use("Ada", "Awe", use=1)
    assert duel.pool("use") == (4, 7) and "drawn to them" in duel.log[-1].text


@pytest.mark.parametrize(("use", "effects"), [(2, ["Cowed"]), (3, ["Cowed", "Fleeing"])])
def test_dread_gaze_cows_by_its_successes_and_with_three_sends_fleeing(use, effects):
    duel = Duel(ada(presence=2, intimidation=2), jan(courage=3)).use("Ada", "Dread Gaze", "Jan", use=use)
    assert (duel.pool("use"), duel.effects("Jan"), duel["Jan"].condition("Cowed").dice) == (
        (4, 5),
        effects,
        -use,
    )


def test_majesty_costs_willpower_and_no_action():
    duel = Duel(ada(presence=5, willpower=1), jan()).use("Ada", "Majesty")
    assert (duel.effects("Ada"), duel["Ada"].willpower, duel.queue) == (["Majesty"], 0, ["Ada", "Jan"])
    with pytest.raises(Forbidden, match="only 0 points of Willpower"):
        duel.use("Ada", "Majesty")


@pytest.mark.parametrize(("rules", "dice"), [("gloria-mundi", 4), (FORUM, 3)])
def test_feral_claws_grants_the_campaigns_claws_as_the_default_weapon(rules, dice):
    duel = Duel(ada(protean=2, weapon="Knife"), jan(), rules=rules).use("Ada", "Feral Claws")
    duel.attack("Ada", "Jan", to_hit=1, damage=1)
    assert (duel.dice("damage"), duel["Jan"].track, duel["Ada"].blood) == (dice, "A", 14)


def test_shape_of_the_beast_takes_three_actions_and_leaves_only_teeth():
    duel = Duel(ada(protean=4, weapon="Gladius"), jan())
    for effects in ([], [], ["Shape of the Beast"]):
        assert duel.use("Ada", "Shape of the Beast").effects("Ada") == effects
        duel.next_round()
    with pytest.raises(Forbidden, match="only with Teeth"):
        duel.attack("Ada", "Jan", weapon="Gladius")
    assert (duel.attack("Ada", "Jan", to_hit=1, damage=1).dice("damage"), duel["Ada"].blood) == (3, 14)


def test_mist_form_cannot_attack_and_only_fire_sun_and_powers_harm_it():
    duel = Duel(ada(protean=5), jan(weapon="Gladius", carried=["Torch"], vicissitude=3))
    for _ in range(3):
        duel.use("Ada", "Mist Form").next_round()
    with pytest.raises(Forbidden, match="cannot attack"):
        duel.attack("Ada", "Jan")
    duel.passes("Ada").attack("Jan", "Ada", to_hit=2).next_round("Jan").use("Jan", "Hold", "Ada", to_hit=1)
    duel.do(c.Hazard(target="Ada", source="a fall", type="lethal", levels=3))
    assert (duel["Ada"].track, duel.effects("Ada"), duel.asked) == ("", ["Mist Form"], [])
    duel.next_round("Jan").use("Jan", "Bonecraft", "Ada", use=1, soak=0)
    assert (
        duel.next_round("Jan").attack("Jan", "Ada", weapon="Torch", to_hit=1, damage=1)["Ada"].track == "AL"
    )


def test_dagons_call_is_stamina_against_stamina_at_each_others_willpower():
    duel = Duel(ada(quietus=3, stamina=4, willpower_rating=7), jan()).use(
        "Ada", "Dagon's Call", "Jan", use=3, resist=1
    )
    assert (duel.pool("use"), duel.pool("resist"), duel["Jan"].track, duel["Ada"].willpower) == (
        (4, 5),
        (2, 7),
        "LL",
        4,
    )


def test_baals_caress_makes_the_next_hits_with_metal_aggravated_and_a_miss_does_not_count():
    duel = Duel(ada(quietus=4, weapon="Gladius"), jan()).use("Ada", "Baal's Caress", blood=2)
    duel.attack("Ada", "Jan", to_hit=0).next_round().attack("Ada", "Jan", weapon="Fists", to_hit=1, damage=0)
    duel.next_round().attack("Ada", "Jan", to_hit=1, damage=0)
    assert (duel["Ada"].condition("Baal's Caress").hits, duel["Ada"].blood) == (1, 13)
    duel.next_round().attack("Ada", "Jan", to_hit=1, damage=1)
    assert (duel["Jan"].track, duel.effects("Ada")) == ("A", [])


def test_taste_of_death_is_a_ranged_attack_of_two_aggravated_dice_a_point():
    duel = Duel(ada(quietus=5, stamina=3, athletics=2, potence=3), jan(alertness=1))
    duel.use("Ada", "Taste of Death", "Jan", blood=2, to_hit=2, dodge=1, damage=2)
    assert (duel.dice("to_hit"), duel.dice("dodge"), duel.dice("damage"), duel["Jan"].track) == (
        5,
        3,
        4,
        "AA",
    )


def test_eyes_of_the_serpent_transfix_a_mortal_with_no_roll_and_others_at_nine():
    duel = Duel(ada(serpentis=1, track="LLLL"), jan(), fighter("Gaius", kind="mortal"))
    assert duel.use("Ada", "Eyes of the Serpent", "Gaius").effects("Gaius") == ["Transfixed"]
    duel.next_round().use("Ada", "Eyes of the Serpent", "Jan", use=1)
    assert (duel.pool("use"), duel.effects("Jan")) == ((5, 9), ["Transfixed"])
    assert duel.next_round("Ada").do(c.Attack(by="Ada", target="Jan", bonus=2), to_hit=1).asked == [
        ("Ada", "damage")
    ]


def test_tongue_of_the_asp_grants_an_aggravated_natural_weapon():
    duel = Duel(ada(serpentis=2, brawl=1), jan()).use("Ada", "Tongue of the Asp")
    duel.attack("Ada", "Jan", weapon="Tongue of the Asp", to_hit=1, damage=1)
    assert (duel.dice("to_hit"), duel.dice("damage"), duel["Jan"].track) == (3, 2, "A")


@pytest.mark.parametrize(("weapon", "soak"), [("Teeth", (4, 5)), ("Gladius", (4, 5)), ("Torch", (1, 5))])
def test_skin_of_the_adder_soaks_at_five_and_with_stamina_against_fangs(weapon, soak):
    duel = Duel(jan(), ada(serpentis=3, stamina=3, fortitude=1)).use("Ada", "Skin of the Adder")
    assert duel.attack("Jan", "Ada", weapon=weapon, to_hit=1, damage=1).pool("soak") == soak


def test_bonecraft_deals_its_successes_and_armor_is_no_help():
    duel = Duel(ada(vicissitude=3, medicine=3), jan(armor="Lorica Hamata")).use(
        "Ada", "Bonecraft", "Jan", use=3, soak=1
    )
    assert (duel.pool("use"), duel.dice("soak"), duel["Jan"].track) == ((5, 7), 2, "LL")


def test_horrid_form_adds_three_to_the_body_and_a_die_to_natural_weapons():
    duel = (
        Duel(ada(vicissitude=4), jan()).use("Ada", "Horrid Form").next_round().attack("Ada", "Jan", to_hit=1)
    )
    assert (duel.dice("to_hit"), duel.dice("damage"), duel["Ada"].dots("stamina"), duel["Ada"].blood) == (
        5,
        6,
        5,
        13,
    )


@pytest.mark.parametrize(("own", "theirs", "after"), [(5, 10, (8, 6)), (14, 10, (15, 8)), (5, 1, (5, 0))])
def test_theft_of_vitae_moves_blood_as_far_as_there_is_blood_and_room(own, theirs, after):
    duel = Duel(ada(path_of_blood=4, blood=own), jan(blood=theirs)).use("Ada", "Theft of Vitae", "Jan", use=4)
    assert (duel.pool("use"), (duel["Ada"].blood, duel["Jan"].blood)) == ((5, 7), after)


def test_cauldron_of_blood_is_soaked_by_fortitude_dice_alone_and_kills_a_mortal():
    duel = Duel(
        ada(path_of_blood=5),
        jan(fortitude=2, armor="Kevlar Vest"),
        fighter("Gaius", kind="mortal"),
        rules=FORUM,
    )
    duel.use("Ada", "Cauldron of Blood", "Jan", use=3, soak=1)
    assert (duel.pool("use"), duel.dice("soak"), duel["Jan"].track, duel["Jan"].blood) == ((5, 8), 2, "AA", 7)
    duel.next_round().use("Ada", "Cauldron of Blood", "Gaius", use=1)
    assert (duel["Gaius"].status, duel["Gaius"].drained) == (["dead"], 1)


def test_seize_holds_for_as_many_turns_as_its_net_successes():
    duel = Duel(ada(movement_of_the_mind=3), jan()).use("Ada", "Seize", "Jan", use=3, resist=1)
    assert [duel.next_round().effects("Jan") for _ in range(2)] == [["Seized"], []]


def test_hurl_throws_a_carried_weapon_with_the_path_for_strength():
    duel = Duel(ada(movement_of_the_mind=4, potence=2, track="LLLL", carried=["Knife"]), jan())
    duel.use("Ada", "Hurl", "Jan", weapon="Knife", to_hit=2, damage=2, soak=0)
    assert (duel.pool("to_hit"), duel.dice("damage"), duel["Jan"].track) == ((5, 7), 5, "LL")
    assert (duel["Ada"].carried, [each.item for each in duel.fight.ground]) == ([], ["Knife"])


@pytest.mark.parametrize(
    ("row", "difficulty", "soak", "track"),
    [("Campfire", 6, 5, "A"), ("Engulf", 7, 7, "A"), ("Firestorm", 8, 9, "AA")],
)
def test_campfire_engulf_and_firestorm_burn_and_only_fortitude_soaks_them(row, difficulty, soak, track):
    duel = Duel(ada(lure_of_flames=5), jan(fortitude=2, armor="Lorica Hamata")).use(
        "Ada", row, "Jan", use=1, soak=1
    )
    assert (duel.pool("use"), duel.pool("soak"), duel["Jan"].track) == ((5, difficulty), (2, soak), track)
    assert (duel["Jan"].built_in_conditions, duel.offers) == (["burning"], [("Jan", "Rötschreck", 7)])

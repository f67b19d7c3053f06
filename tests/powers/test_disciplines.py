"""What the powers that change a fight do to it, and when one is a fighter's default."""

import pytest

from combat.engine import tactics
from combat.engine.catalog import descriptions
from combat.engine.catalog.starter import STARTER
from combat.engine.errors import Forbidden
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from tests.engine.builder import fighter
from tests.powers.bouts import Duel, ada, by_the_book, jan
from tests.powers.random_definitions import POWER_TRAITS


def given(duel, who, name, **fields):
    return duel.do(c.Edit(target=who, lay=ActiveCondition(name, **fields)))


def called(duel, who, *traits):
    """The pool of a roll that the Storyteller calls for."""
    pool = duel.do(c.CallRoll(who=[who], traits=list(traits))).fight.prompts[-1].pool
    duel.do(c.Answer(prompt=duel.fight.prompts[-1].id, dice=0))
    return pool.size, pool.difficulty


def check(duel, who, name):
    """The difficulty of a check that is called now."""
    return duel.use(who, name).pool("use")[1]


@pytest.mark.parametrize("player", [False, True])
@pytest.mark.parametrize(("successes", "words"), [(1, "pale or bright"), (3, "patterns"), (5, "mix")])
def test_what_a_roll_means_is_told_to_the_storyteller_and_of_a_players_own_power(player, successes, words):
    duel = Duel(ada(auspex=2, empathy=3, player=player), jan()).use(
        "Ada", "Aura Perception", "Jan", use=successes
    )
    assert words in duel.log[-1].text and (words in (duel.log[-1].public or "")) == player


@pytest.mark.parametrize(
    ("kind", "effects"), [("animal", (["Out of Body"], ["Possessed"])), ("mortal", ([], []))]
)
def test_subsume_the_spirit_rides_an_animal_until_let_go(kind, effects):
    duel = Duel(ada(animalism=4), jan(kind=kind)).use("Ada", "Subsume the Spirit", "Jan", use=1)
    assert (duel.effects("Ada"), duel.effects("Jan")) == effects
    assert (duel.use("Ada", "Let Go").effects("Ada"), duel.effects("Jan")) == ([], [])


@pytest.mark.parametrize(
    ("use", "own", "theirs"),
    [(0, ["Frenzied"], []), (1, [], []), (2, ["Dazed"], ["Frenzied"]), (3, [], ["Frenzied"])],
)
def test_drawing_out_the_beast_passes_a_frenzy_on(use, own, theirs):
    duel = given(Duel(ada(animalism=5, self_control=3), jan()), "Ada", "Frenzied")
    duel.use("Ada", "Drawing Out the Beast", "Jan", use=use)
    assert (duel.effects("Ada"), duel.effects("Jan")) == (own, theirs)


def test_heightened_senses_take_auspex_off_perception_and_one_off_darkness():
    duel = Duel(ada(auspex=2), jan()).use("Ada", "Heightened Senses")
    assert (called(duel, "Ada", "perception", "alertness"), called(duel, "Ada", "wits")) == ((2, 4), (2, 6))
    assert duel.attack("Ada", "Jan", to_hit=0).pool("to_hit") == (2, 6)
    assert given(duel.next_round(), "Ada", "In Darkness").attack("Ada", "Jan").pool("to_hit") == (2, 7)


def test_a_botch_with_the_spirits_touch_leaves_them_helpless():
    assert Duel(ada(auspex=3), jan()).use("Ada", "The Spirit's Touch", use="botch").effects("Ada") == [
        "Overwhelmed"
    ]


def test_a_botch_with_witness_of_death_adds_three_to_attack():
    duel = by_the_book(ada(sepulchre_path=1), jan(), rules="v20").use("Ada", "Witness of Death", use="botch")
    assert duel.next_round().attack("Ada", "Jan").pool("to_hit") == (2, 9)


@pytest.mark.parametrize(("use", "later"), [(1, 6), (2, 7)])
def test_passion_makes_virtues_harder_for_a_turn_or_longer(use, later):
    duel = Duel(ada(dementation=1), jan(courage=3)).use("Ada", "Passion", "Jan", use=use)
    assert (called(duel, "Jan", "courage"), called(duel, "Jan", "wits")) == ((3, 7), (2, 6))
    assert check(duel.next_round(), "Jan", "Frenzy") == later


@pytest.mark.parametrize(("use", "later"), [(1, []), (2, ["Deranged"])])
def test_total_insanity_deranges_for_a_turn_or_longer(use, later):
    duel = Duel(ada(dementation=5), jan()).use("Ada", "Total Insanity", "Jan", use=use)
    assert (duel.effects("Jan"), duel.next_round().effects("Jan")) == (["Deranged"], later)


def test_possession_strips_a_mortals_willpower_and_only_then_takes_the_body():
    duel = Duel(ada(dominate=5, intimidation=3), jan(kind="mortal", willpower=3))
    duel.use("Ada", "Possession", "Jan", use=3, resist=1)
    assert (duel.pool("resist"), duel["Jan"].willpower) == ((5, 7), 1)
    assert duel.next_round().use("Ada", "Take the Body", "Jan", use=2).effects("Jan") == []
    assert "Take the Body" in duel.next_round().use("Ada", "Possession", "Jan", use=3, resist=0).log[-1].text
    assert duel.next_round().use("Ada", "Take the Body", "Jan", use=2).effects("Jan") == ["Possessed"]


def test_cloak_of_shadows_hides_until_they_act():
    duel = Duel(jan(), ada(obfuscate=1)).use("Ada", "Cloak of Shadows")
    with pytest.raises(Forbidden, match="cannot be a target"):
        duel.attack("Jan", "Ada")
    assert duel.passes("Jan", "Ada").effects("Ada") == ["Cloaked"]
    assert duel.next_round("Ada").do(c.Act(by="Ada", description="I cross the room.")).effects("Ada") == []


def test_cloak_the_gathering_hides_one_more_for_each_dot_of_stealth():
    duel = Duel(ada(obfuscate=5, stealth=2), *(fighter(name, side="coterie") for name in "BCD"), jan())
    duel.use("Ada", "Cloak the Gathering", targets=list("BCD"))
    assert [duel.effects(name) for name in ("Ada", *"BCD")] == [["Unseen"]] * 3 + [[]]
    assert (duel.attack("Ada", "Jan", to_hit=0).effects("Ada"), duel.effects("B")) == ([], [])


def test_black_metamorphosis_gives_an_attack_chills_soak_and_terrifies_mortals():
    duel = Duel(ada(obtenebration=4), jan(stamina=3), fighter("Gaius", kind="mortal"))
    duel.use("Ada", "Black Metamorphosis", use=1).attack("Jan", "Ada", to_hit=0).attack(
        "Gaius", "Ada", to_hit=0
    )
    assert (duel.offers, called(duel, "Ada", "charisma", "intimidation")) == (
        [("Gaius", "Terror", 8)],
        (5, 6),
    )
    assert duel.next_round().queue.count("Ada") == 2
    assert duel.attack("Ada", "Jan", to_hit=1, damage=1).dice("soak") == 1


def test_a_botched_black_metamorphosis_does_two_lethal_levels_with_no_soak():
    duel = Duel(ada(obtenebration=4, fortitude=3), jan()).use("Ada", "Black Metamorphosis", use="botch")
    assert (duel["Ada"].track, duel.effects("Ada")) == ("LL", [])


@pytest.mark.parametrize(("name", "fear"), [("Tenebrous Form", 7), ("Bloodform", 6)])
def test_shadow_and_blood_cannot_strike_be_cut_or_be_staked_until_let_go(name, fear):
    duel = Duel(ada(obtenebration=5, vicissitude=5), jan(weapon="Gladius")).use("Ada", name)
    duel.attack("Jan", "Ada", to_hit=2).do(c.Edit(target="Ada", add=["staked"]))
    assert (duel["Ada"].track, duel["Ada"].status) == ("", [])
    with pytest.raises(Forbidden, match="cannot attack"):
        duel.next_round().attack("Ada", "Jan")
    assert check(duel, "Ada", "Rötschreck") == fear
    assert name not in duel.use("Ada", "Let Go").effects("Ada")


@pytest.mark.parametrize(("name", "boiled"), [("Tenebrous Form", ""), ("Bloodform", ""), ("Mist Form", "AA")])
def test_of_powers_only_fire_harms_shadow_and_blood(name, boiled):
    sorcerer = ada(thaumaturgy=5, path_of_blood=5, lure_of_flames=2)
    duel = given(Duel(sorcerer, jan()), "Jan", name).use("Ada", "Cauldron of Blood", "Jan", use=2, soak=0)
    assert duel["Jan"].track == boiled
    assert duel.next_round().use("Ada", "Palm of Flame", "Jan", use=2, soak=0)["Jan"].track == boiled + "A"


@pytest.mark.parametrize(
    ("name", "left"),
    [
        ("Entrancement", ([], ["Entranced"])),
        ("Silence of Death", (["Ringed in Silence"], [])),
        ("Lasting Conjuration", (["Conjured Object"], [])),
        ("Magic of the Smith", (["Conjured Object"], [])),
    ],
)
def test_a_power_with_no_figures_leaves_its_condition(name, left):
    duel = Duel(ada(presence=3, quietus=1, path_of_conjuring=3, generation=6), jan()).use(
        "Ada", name, "Jan", use=1
    )
    assert (duel.next_round().effects("Ada"), duel.effects("Jan")) == left


def test_eyes_of_the_beast_end_darkness_and_keep_it_off():
    duel = given(Duel(ada(protean=1), jan()), "Ada", "In Darkness").use("Ada", "Eyes of the Beast")
    assert given(duel.next_round(), "Ada", "In Darkness").attack("Ada", "Jan").pool("to_hit") == (2, 6)


def test_earth_meld_keeps_off_the_sun_until_a_blow_brings_them_up():
    duel = Duel(ada(protean=3), jan()).use("Ada", "Earth Meld")
    duel.do(c.Hazard(target="Ada", source="sunlight", type="aggravated", levels=3))
    assert (duel["Ada"].track, duel.effects("Ada")) == ("", ["In the Earth"])
    duel.attack("Jan", "Ada", to_hit=1, damage=0)
    assert (duel.effects("Ada"), called(duel, "Ada", "perception")) == (["Unearthed"], (2, 8))
    assert duel.end_round().prompt("initiative", "Ada").pool.sum == 0


@pytest.mark.parametrize(
    ("blood", "own", "left", "status"), [(2, 3, 1, []), (3, 2, 1, []), (3, 3, 0, ["torpor"])]
)
def test_scorpions_touch_takes_stamina_up_to_the_users_own(blood, own, left, status):
    duel = Duel(ada(quietus=2, stamina=own), jan(stamina=3, fortitude=1))
    duel.use("Ada", "Scorpion's Touch", "Jan", blood=blood, use=3, resist=1)
    assert (duel.pool("resist"), duel["Jan"].dots("stamina"), duel["Jan"].status) == ((4, 6), left, status)


@pytest.mark.parametrize(("kind", "status"), [("mortal", ["dead"]), ("vampire", [])])
def test_the_cobra_takes_three_turns_and_its_bite_kills_a_mortal(kind, status):
    duel = Duel(ada(serpentis=4), jan(kind=kind))
    for effects in ([], [], ["Form of the Cobra"]):
        assert duel.use("Ada", "Form of the Cobra").next_round().effects("Ada") == effects
    assert (duel.attack("Ada", "Jan", to_hit=1, damage=1)["Jan"].track, duel["Jan"].status) == ("A", status)


def test_the_heartless_cannot_be_staked_and_hold_down_frenzy_more_easily():
    duel = (
        Duel(ada(serpentis=5), jan()).use("Ada", "Heart of Darkness").do(c.Edit(target="Ada", add=["staked"]))
    )
    assert (duel["Ada"].status, check(duel, "Ada", "Frenzy")) == ([], 4)


def test_fleshcraft_takes_appearance_for_good_and_padding_trades_strength_for_soak():
    duel = Duel(ada(vicissitude=2), jan(appearance=3, strength=3)).use("Ada", "Fleshcraft", "Jan", use=2)
    assert (duel["Jan"].dots("appearance"), duel["Jan"].lasting) == (1, {"appearance": -2})
    assert duel.next_round().use("Ada", "Padding", "Jan", use=2).pool("use") == (2, 8)
    duel.next_round().attack("Ada", "Jan", to_hit=1, damage=1)
    assert (duel.dice("soak"), duel["Jan"].dots("strength")) == (4, 1)


def test_blood_rage_spends_a_vampires_blood_and_brings_frenzy_nearer():
    duel = Duel(ada(path_of_blood=2), jan()).use("Ada", "Blood Rage", "Jan", use=3)
    assert (duel["Jan"].blood, duel["Ada"].blood, check(duel, "Jan", "Frenzy")) == (7, 14, 9)


def test_blood_of_potency_lowers_generation_once_and_for_the_fight_alone():
    duel = Duel(ada(path_of_blood=3, generation=11), jan()).use("Ada", "Blood of Potency", use=2)
    user = duel["Ada"]
    assert (user.generation, user.blood_pool, user.blood_per_round, user.lasting) == (9, 14, 2, {})
    with pytest.raises(Forbidden, match="Potent Blood"):
        duel.next_round().use("Ada", "Blood of Potency")


@pytest.mark.parametrize(("name", "soak"), [("Candle", 3), ("Palm of Flame", 4)])
def test_the_small_flames_do_one_level_however_well_they_are_placed(name, soak):
    duel = Duel(ada(lure_of_flames=2), jan(fortitude=2)).use("Ada", name, "Jan", use=4, soak=0)
    assert (duel.pool("soak"), duel["Jan"].track, duel["Jan"].status) == ((2, soak), "A", ["burning"])


@pytest.mark.parametrize(("use", "rounds"), [(2, 1), (5, 6)])
def test_heave_holds_a_turn_a_success_and_with_five_for_the_scene(use, rounds):
    duel = Duel(ada(movement_of_the_mind=5), jan()).use("Ada", "Heave", "Jan", use=use, resist=0)
    assert sum(duel.next_round().effects("Jan") == ["Seized"] for _ in range(6)) == rounds


def test_gnarl_wood_ruins_the_stakes_of_several():
    duel = Duel(ada(hands_of_destruction=2), jan(weapon="Stake"), fighter("Ulfa", carried=["Stake", "Knife"]))
    duel.use("Ada", "Gnarl Wood", targets=["Jan", "Ulfa"], use=1)
    assert (duel["Jan"].weapon, duel["Ulfa"].carried) == (None, ["Knife"])


def test_acidic_touch_makes_close_combat_aggravated():
    duel = Duel(ada(hands_of_destruction=3), jan()).use("Ada", "Acidic Touch", use=1).next_round()
    assert duel.attack("Ada", "Jan", to_hit=1, damage=1)["Jan"].track == "A"


@pytest.mark.parametrize(
    ("name", "points", "left"),
    [
        ("Acidic Touch", "blood", [1, 0, 0]),
        ("Dead Hand", "blood", [2, 1, 0, 0]),
        ("Summon the Simple Form", "willpower", [1, 0, 0]),
    ],
)
def test_what_is_paid_for_each_turn_ends_when_nothing_is_left(name, points, left):
    user = ada(hands_of_destruction=3, ash_path=3, path_of_conjuring=1, **{points: 3})
    duel = Duel(user, jan()).use("Ada", name, use=1)
    rounds = [(getattr(duel.next_round()["Ada"], points), bool(duel.effects("Ada"))) for _ in left]
    assert rounds == [*((each, True) for each in left[:-1]), (0, False)]


def test_dead_hand_costs_nothing_more_in_a_scene_of_v20():
    duel = by_the_book(ada(ash_path=3), jan(), rules="v20").use("Ada", "Dead Hand", use=1).next_round()
    assert (duel.effects("Ada"), duel["Ada"].blood) == (["Dead Hand"], 15)


@pytest.mark.parametrize(
    ("resist", "status", "difficulty"), [(0, ["maimed"], 6), (1, [], 8), (2, [], 7), (3, [], 6)]
)
def test_atrophy_goes_by_the_targets_own_successes(resist, status, difficulty):
    duel = Duel(ada(hands_of_destruction=4), jan(athletics=2)).use(
        "Ada", "Atrophy", "Jan", use=4, resist=resist
    )
    assert (duel.pool("resist"), duel["Jan"].status) == ((4, 8), status)
    assert duel.attack("Jan", "Ada").pool("to_hit") == (2, difficulty)


@pytest.mark.parametrize(("resist", "appearance"), [(2, 1), (3, 2)])
def test_turn_to_dust_is_escaped_only_with_more_successes(resist, appearance):
    duel = Duel(ada(hands_of_destruction=5), jan(courage=3)).use(
        "Ada", "Turn to Dust", "Jan", use=2, resist=resist
    )
    assert (duel.pool("resist"), duel["Jan"].dots("appearance")) == ((5, 8), appearance)


def test_torment_wounds_only_a_ghost():
    duel = Duel(ada(sepulchre_path=5), jan()).use("Ada", "Torment", "Jan", use=2)
    assert duel["Jan"].track == ""
    assert given(duel.next_round(), "Jan", "Ghost").use("Ada", "Torment", "Jan", use=2)["Jan"].track == "LL"


@pytest.mark.parametrize(("blood", "raised"), [(9, 3), (2, 2)])
def test_shambling_hordes_raises_a_zombie_for_each_success_and_point_of_blood(blood, raised):
    duel = Duel(ada(bone_path=3, occult=3, blood=blood), jan()).use("Ada", "Shambling Hordes", use=3)
    zombies = [each for each in duel.fight.present if each.owner]
    assert (len(zombies), duel["Ada"].blood, zombies[0].health.boxes) == (raised, blood - raised, 10)
    duel.passes("Jan").attack(zombies[0].id, "Jan", to_hit=1)
    assert (duel.dice("to_hit"), duel.dice("damage")) == (4, 3)


@pytest.mark.parametrize(
    ("kind", "effects"), [("mortal", ["Catatonic"]), ("ghoul", ["Catatonic"]), ("vampire", [])]
)
def test_soul_stealing_empties_only_the_living(kind, effects):
    duel = Duel(ada(bone_path=4), jan(kind=kind)).use("Ada", "Soul Stealing", "Jan", use=2, resist=1)
    assert (duel.pool("resist"), duel.effects("Jan")) == ((5, 6), effects)


def test_effects_that_levels_of_success_share_are_described_once():
    said = descriptions.effect(STARTER.actions["Scorpion's Touch"])
    assert "3 or more successes, the same; it lasts a day." in said and "the target's Stamina to be 0" in said


ADEPT = dict.fromkeys(("charisma", "manipulation", "appearance", "stamina", "wits", "empathy", "medicine"), 5)


@pytest.mark.parametrize("player", [False, True])
@pytest.mark.parametrize(
    ("trait", "level", "default"),
    [
        ("animalism", 5, "Quell the Beast"),
        ("auspex", 5, None),
        ("dementation", 3, None),
        ("dominate", 5, "Command"),
        ("presence", 4, "Dread Gaze"),
        ("vicissitude", 2, None),
        ("path_of_blood", 3, None),
        ("lure_of_flames", 1, "Candle"),
        ("hands_of_destruction", 3, None),
        ("sepulchre_path", 5, None),
    ],
)
def test_the_default_is_never_a_power_that_leaves_a_foe_fighting(trait, level, default, player):
    duel = Duel(ada(player=player, **ADEPT, **{trait: level}), jan(kind="mortal"))
    favorite = tactics.Chooser(duel.fight, duel["Ada"]).favorite
    assert (favorite and favorite.definition.name) == default


def test_a_player_who_has_read_an_aura_is_not_offered_it_again_by_default():
    duel = Duel(ada(player=True, auspex=2), jan()).use("Ada", "Aura Perception", "Jan", use=1).next_round()
    assert tactics.Chooser(duel.fight, duel["Ada"]).favorite is None


def test_blood_goes_unasked_only_to_powers_that_arm():
    spent_on = set()
    for trait in POWER_TRAITS:
        duel = Duel(ada(weapon="Gladius", generation=4, **{trait: 5}), jan())
        while (use := tactics.preparation(duel.fight, duel["Ada"])) and duel.queue[0] == "Ada":
            spent_on.add(use.what)
            duel.do(use)
    assert spent_on == {"Feral Claws", "Baal's Caress", "Tongue of the Asp", "Horrid Form"}

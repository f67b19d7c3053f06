"""K6 to K13."""

import pytest

from combat.engine import tactics
from combat.engine.errors import Forbidden
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from combat.engine.tactics import Chooser
from tests.engine.builder import GM, fighter
from tests.powers.bouts import ada, by_the_book, jan


@pytest.mark.parametrize(
    ("traits", "best"), [({"dodge": 3}, "dodge"), ({"brawl": 3}, "block"), ({"melee": 3}, "parry")]
)
def test_a_standing_dodge_uses_the_best_defense(traits, best):
    duel = by_the_book(ada(), jan(weapon="Sword", **traits)).do(c.Attack(by="Ada", target="Jan"), to_hit=1)
    assert tactics.defense(duel.fight, duel.fight.action, "always") == best


@pytest.mark.parametrize(
    ("attacker", "defense", "why"),
    [
        ("Rifle", "block", "ranged"),
        ("Sword", "block", "Fortitude or armor"),
        (None, "parry", "no melee weapon"),
    ],
)
def test_what_cannot_be_blocked_or_parried(attacker, defense, why):
    duel = by_the_book(ada(weapon=attacker), jan()).attack("Ada", "Jan", 1, defense=defense)
    with pytest.raises(Forbidden, match=why):
        duel.answer("defend", choice=defense)


def test_a_parry_wounds_only_with_a_lethal_weapon_and_more_successes():
    def asked(weapon, parried):
        duel = by_the_book(ada(), jan(weapon=weapon, melee=2)).attack(
            "Ada", "Jan", 1, parried, defense="parry"
        )
        return duel.asked

    assert (asked("Sword", 2), asked("Sword", 1), asked("Club", 2)) == ([("Jan", "damage")], [], [])


@pytest.mark.parametrize(("foes", "difficulty"), [(1, 7), (3, 9), (6, 10)])
def test_each_further_foe_makes_hitting_and_defending_harder(foes, difficulty):
    duel = by_the_book(ada(), jan()).do(c.Edit(target="Ada", lay=ActiveCondition("Outnumbered", foes)))
    assert duel.attack("Ada", "Jan", 0).pool("to_hit") == (2, difficulty)
    assert duel.next_round().do(c.Grant(target="Jan")).attack("Jan", "Ada", 1, 1).pool("dodge") == (
        2,
        difficulty,
    )


def test_all_but_the_holder_have_two_dice_against_the_held():
    duel = by_the_book(ada(), fighter("Bo"), jan()).use("Ada", "Hold", "Jan", to_hit=1)
    assert duel.attack("Bo", "Jan", 0).dice("to_hit") == 4
    assert duel.next_round().attack("Ada", "Jan", 0).dice("to_hit") == 2


def test_an_ambush_gives_one_unseen_attack_with_its_margin_and_is_tried_once():
    duel = by_the_book(ada(stealth=3), jan()).use("Ada", "Ambush", "Jan", use=3, resist=1)
    duel.do(c.Attack(by="Ada", target="Jan"), to_hit=1)
    assert (duel.dice("to_hit"), duel.asked, duel.effects("Ada")) == (4, [("Ada", "damage")], [])
    with pytest.raises(Forbidden, match="not yet to have acted"):
        by_the_book(ada(), jan()).use("Ada", "Ambush", "Jan", use=0).use("Ada", "Ambush", "Jan")


def test_one_who_flees_is_no_default_target_and_is_gone_at_the_rounds_end():
    duel = by_the_book(jan(), ada(last_target="Jan"), fighter("Bo")).use("Jan", "Flee")
    assert Chooser(duel.fight, duel["Ada"]).target.name == "Bo"
    assert duel.end_round()["Jan"].gone


@pytest.mark.parametrize(("chased", "gone"), [(2, False), (1, True)])
def test_a_chase_must_beat_the_runner(chased, gone):
    duel = by_the_book(ada(), jan()).passes("Ada").use("Jan", "Flee").do(c.StopRound())
    duel.use("Ada", "Give Chase", "Jan", use=chased, resist=1).do(c.Publish())
    assert (duel["Jan"].gone, duel.effects("Jan"), duel.effects("Ada")) == (gone, [], [])


@pytest.mark.parametrize(
    ("kind", "levels", "dazed"), [("mortal", 2, 0), ("mortal", 3, 1), ("vampire", 4, 0), ("vampire", 5, 1)]
)
def test_a_blow_past_stamina_dazes(kind, levels, dazed):
    duel = by_the_book(ada(weapon="Axe"), jan(kind=kind), rules="v20")
    assert duel.attack("Ada", "Jan", 1, damage=levels, soak=0).effects("Jan") == ["Dazed"] * dazed


@pytest.mark.parametrize(("dice", "track", "blood"), [(1, "L", 9), (0, "LL", 9), ("botch", "LLL", 8)])
def test_healing_by_a_roll(dice, track, blood):
    duel = by_the_book(jan(track="LL"), ada(), rules="v20").do(c.Spend(by="Jan", on="heal"), heal=dice)
    assert (duel["Jan"].track, duel["Jan"].blood) == (track, blood)


def test_the_incapacitated_heal_with_no_roll():
    duel = by_the_book(jan(track="L" * 7), ada(), rules="v20").do(c.Spend(by="Jan", on="heal"))
    assert duel["Jan"].track == "L" * 6


def test_willpower_ignores_wounds_for_a_round():
    duel = by_the_book(ada(track="LLLL", brawl=2), jan()).use("Ada", "Ignore Wounds")
    assert (duel.attack("Ada", "Jan", 0).dice("to_hit"), duel["Ada"].willpower) == (4, 4)
    assert duel.next_round().attack("Ada", "Jan", 0).dice("to_hit") == 2


def test_a_hazard_has_its_own_soak_difficulty_and_a_long_fall_halves_armor():
    duel = by_the_book(ada(fortitude=1, armor="Flak Jacket"), jan())
    assert duel.do(c.Hazard(target="Ada", levels=2, soak_difficulty=9), soak=0).pool("soak") == (1, 9)
    fall = c.Hazard(target="Ada", source="a fall", type="lethal", dice=10, half_armor=True)
    assert duel.do(fall, damage=1).pool("soak") == (4, 6)


def test_unrolled_damage_and_soak_count_half_their_dice():
    duel = by_the_book(ada(weapon="Axe", strength=4), jan(stamina=3), unrolled=["damage", "soak"])
    assert (duel.attack("Ada", "Jan", 1)["Jan"].track, duel.asked) == ("LL", [])


def declared():
    duel = by_the_book(ada(), jan(), declaration="slowest_first")
    for by, target in (("Jan", "Ada"), ("Ada", "Jan")):
        duel.do(c.Ready(by=by, deed=c.Attack(by=by, target=target)))
    return duel.attack("Ada", "Jan", 1, defense="dodge")


def test_a_failed_abort_keeps_the_declared_action_and_takes_the_hit():
    duel = declared().answer("abort", 0)
    assert (duel.asked, "Jan" in duel.fight.readied) == ([("Ada", "damage")], True)


def test_a_point_of_willpower_aborts():
    duel = declared().answer("abort", 0, willpower=True)
    assert (duel.asked, duel["Jan"].willpower, duel.fight.readied) == ([("Jan", "dodge")], 4, {})


def test_one_key_declares_the_npcs_up_to_the_next_player():
    duel = by_the_book(fighter("Bo"), ada(player=True), jan(), fighter("Cy"), declaration="slowest_first")
    duel.run(c.PlayOn())
    assert list(duel.fight.readied) == ["Cy", "Jan"]
    duel.run(c.Attack(by="Ada", target="Jan"))
    assert (list(duel.fight.readied), duel.fight.action) == (["Cy", "Jan", "Ada"], None)


def riding():
    rider = jan(kind="mortal", horse="Steed", conditions=["mounted"])
    return by_the_book(rider, fighter("Steed", kind="animal"), ada(), rules=GM)


def test_a_horses_attack_takes_its_riders_action():
    duel = riding()
    assert duel.queue == ["Jan", "Ada"]
    assert duel.attack("Steed", "Ada", 0).queue == ["Ada"]


def test_a_horse_bolts_when_its_rider_falls_unless_it_is_kept():
    def fallen():
        return riding().do(c.Wound(target="Jan", type="lethal", levels=7))

    assert (fallen()["Jan"].has("mounted"), fallen().end_round()["Steed"].gone) == (False, True)
    assert "Steed" in fallen().do(c.Edit(target="Steed", remove=["Bolting"])).next_round().queue


def test_a_riders_default_target_is_never_their_own_horse():
    duel = by_the_book(
        ada(horse="Steed", conditions=["mounted"]), fighter("Steed", kind="animal"), jan(), rules=GM
    )
    assert Chooser(duel.fight, duel["Ada"]).target.name == "Jan"


@pytest.mark.parametrize(("player", "weapon"), [(False, "Fangs"), (True, "Fists")])
def test_an_npc_bites_by_default_and_a_player_only_by_choice(player, weapon):
    duel = by_the_book(ada(player=player, brawl=3), jan())
    assert Chooser(duel.fight, duel["Ada"]).command.weapon == weapon


@pytest.mark.parametrize(("levels", "dazed"), [(2, 0), (3, 1)])
def test_one_with_no_stamina_is_dazed_as_an_average_mortal_is(levels, dazed):
    duel = by_the_book(ada(weapon="Axe"), jan(kind="mortal", stamina=0), rules="v20")
    assert duel.attack("Ada", "Jan", 1, damage=levels).effects("Jan") == ["Dazed"] * dazed


@pytest.mark.parametrize("what", ["Ambush", "Take Aim"])
@pytest.mark.parametrize("successes", [0, 3])
def test_what_a_hidden_foe_readies_tells_the_players_nothing(what, successes):
    duel = by_the_book(jan(stealth=3, hidden=True), ada(player=True))
    duel.use("Jan", what, "Ada", use=successes)
    assert all(prompt.private for prompt in duel.fight.prompts)
    said = [entry.public for entry in duel.log]
    if duel.fight.prompts:
        said += [entry.public for entry in duel.answer("resist", 1).log]
    assert said and not any(said)

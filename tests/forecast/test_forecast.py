"""Whole fights played many times, and the command that prints them."""

import json
import random
from math import comb
from pathlib import Path

import pytest

from combat.engine.apply import start, step
from combat.engine.model import codec
from combat.engine.model.action import Action
from combat.engine.model.commands import Attack
from combat.engine.model.items import Item
from combat.engine.model.presets import PRESETS
from combat.fightfile import read
from combat.forecast import Ending, Tally, forecast, play, playing, unattended
from combat.forecast.playing import play_out, seeded
from combat.odds import attack_odds
from sictransit.cli import main
from tests.engine.builder import GM, fight_of, fighter, marcus
from tests.engine.random_play import random_fight
from tests.engine.random_sheets import random_house_rules
from tests.powers import random_definitions

AMBUSH = Path(__file__).parents[2] / "examples" / "ambush.json"


def test_a_duel_that_one_blow_decides_agrees_with_the_exact_odds():
    """Both have one box left and no blood, and neither dodges. Marcus always strikes first."""
    frail = {"kind": "mortal", "health_track": (0,), "track": "L", "dodges": "never", "weapon": "Pin"}
    first, second = fighter("Marcus", side="coterie", wits=5, **frail), fighter("Jan", melee=2, **frail)
    pin = Item("Pin", dice=1, adds_strength=False)
    fight = start(GM, [first, second], [pin], house_rules={"initiative_roll": "none"})
    one, two = (
        attack_odds(fight, Action(by=by, target=target, weapon=pin)).drop
        for by, target in (("Marcus", "Jan"), ("Jan", "Marcus"))
    )
    ends_in_a_round = 1 - (1 - one) * (1 - two)
    tally = forecast(fight, 500)
    wins, rounds = tally.chance(tally.wins["coterie"]), tally.rounds()
    assert wins.low < one / ends_in_a_round < wins.high
    assert rounds.low < 1 / ends_in_a_round < rounds.high
    assert (tally.down["Jan"], tally.down["Marcus"]) == (tally.wins["coterie"], tally.wins["foes"])


@pytest.mark.slow
def test_the_same_dice_give_the_same_fight_as_in_real_play_to_the_last_field():
    first = unattended(read(AMBUSH.read_bytes()).first)
    before = codec.dump(first)
    for run in range(2):
        real = play_out(first, seeded(1, run))
        assert play_out(codec.copy(first), seeded(1, run), way=step) == real
        assert play(first, 1, run) == real[0]
    assert codec.dump(first) == before


def test_a_stalemate_ends_at_the_stated_round():
    helpless = {"dexterity": 0}
    fight = fight_of(GM, fighter("Marcus", side="coterie", **helpless), fighter("Jan", **helpless))
    assert forecast(fight, 2, most_rounds=7).as_json() == {
        "wins": {"coterie": 0, "foes": 0},
        "undecided": 1,
        "rounds": 7,
        "fighters": {name: {"down": 0, "dead": 0} for name in ("Marcus", "Jan")},
    }


def test_someone_who_falls_and_gets_up_has_fallen():
    hurt = fighter("Livia", side="coterie", track="LLLLLLL", generation=8)
    tough = fighter("Jan", dexterity=0, stamina=10, fortitude=10)
    ending, last = play_out(unattended(fight_of(GM, marcus(side="coterie"), hurt, tough)), seeded(1, 0), 3)
    assert not last.fighters["Livia"].down
    assert ending.down == {"Livia"}


def test_a_refused_choice_costs_its_slot_and_never_the_run(monkeypatch):
    usual = playing.tactics.Chooser.command.fget

    def with_a_bad_aim(chooser):
        command = usual(chooser)
        if chooser.fighter.id == "Jan" and isinstance(command, Attack):
            command.aim = "no such aim"
        return command

    monkeypatch.setattr(playing.tactics.Chooser, "command", property(with_a_bad_aim))
    fight = fight_of(
        GM, marcus(side="coterie", dodges="never"), fighter("Jan", kind="mortal", dodges="never")
    )
    assert forecast(fight, 3).wins == {"coterie": 3, "foes": 0}


def test_hidden_held_and_informal_fights_are_played_in_the_open():
    fight = start(
        GM,
        [fighter("Marcus", side="coterie", brawl=5, strength=5), fighter("Jan", kind="mortal", hidden=True)],
        [],
        informal=True,
    )
    fight.hold = fight.private = fight.real_dice = True
    assert forecast(fight, 3).wins["coterie"] == 3


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_plays_to_an_end(preset):
    fight = start(
        preset,
        [fighter("Marcus", side="coterie", kind="mortal", celerity=1), fighter("Jan", kind="mortal")],
        [],
    )
    tally = forecast(fight, 5)
    assert tally.runs == sum(tally.lengths.values()) == sum(tally.wins.values()) == 5


def assert_plays_on(fight, run):
    """Three more rounds, the same by both paths."""
    for place, each in enumerate(fight.present):
        each.side = ("coterie", "foes", "others")[place % 3]
    if len(playing.standing_sides(fight)) < 2:
        return 0
    first = unattended(fight)
    most = first.round + 2
    ending, last = play_out(first, seeded(1, run), most)
    assert play(first, 1, run, most) == ending
    assert ending.rounds == most or len(playing.standing_sides(last)) < 2
    return 1


@pytest.mark.slow
def test_no_sheet_leaves_a_forecast_stuck():
    played = 0
    for seed in range(25):
        dice = random.Random(seed)
        preset = dice.choice(list(PRESETS))
        fight = random_fight(preset, dice)
        people, items = fight.fighters.values(), fight.items.values()
        played += assert_plays_on(start(preset, people, items, house_rules=random_house_rules(dice)), seed)
    assert played > 12


@pytest.mark.slow
def test_no_power_condition_or_summoning_leaves_a_forecast_stuck():
    """Each forecast takes over a random fight in the middle, with whatever is in force or being asked."""
    played = 0
    for seed in range(12):
        states = [
            applied.fight for _, applied in random_definitions.moves(list(PRESETS)[seed % 3], seed, tries=80)
        ]
        played += sum(assert_plays_on(fight, seed) for fight in states[8::12] if fight.phase != "over")
    assert played > 12


@pytest.mark.parametrize(("runs", "truth"), [(20, 0.5), (20, 0.05), (100, 0.3), (300, 0.01)])
def test_a_range_holds_the_true_chance_about_19_times_in_20(runs, truth):
    tally = Tally({}, {}, {}, {}, runs)
    covered = sum(
        comb(runs, count) * truth**count * (1 - truth) ** (runs - count)
        for count in range(runs + 1)
        if tally.chance(count).low <= truth <= tally.chance(count).high
    )
    assert 0.92 < covered < 0.98


def test_the_range_of_the_rounds_holds_their_true_mean_about_19_times_in_20():
    dice, covered = random.Random(1), 0
    for _ in range(400):
        tally = Tally({}, {}, {}, {})
        for _ in range(8):
            tally.add(Ending(None, dice.randint(1, 9), frozenset(), frozenset()))
        if tally.rounds().low <= 5 <= tally.rounds().high:
            covered += 1
    assert 0.92 < covered / 400 < 0.98


def duel_file(tmp_path, side="coterie"):
    people = [
        {"name": "Marcus", "side": side, "weapon": "Gladius"},
        {"name": "Jan", "kind": "mortal", "weapon": "Knife"},
    ]
    path = tmp_path / "duel.json"
    path.write_text(json.dumps({"rules": "gloria-mundi", "combatants": people, "steps": []}))
    return str(path)


def test_the_command_prints_its_json_and_follows_its_seed(tmp_path, capsys):
    def printed(seed):
        assert main(["forecast", duel_file(tmp_path), "--runs", "20", "--seed", seed, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    found = printed("1")
    assert list(found) == ["wins", "undecided", "rounds", "fighters"]
    assert sum(found["wins"].values()) + found["undecided"] == pytest.approx(1)
    assert found["fighters"]["Jan"]["dead"] <= found["fighters"]["Jan"]["down"] == found["wins"]["coterie"]
    assert printed("1") == found != printed("2")


def test_the_command_shows_a_range_beside_each_figure(tmp_path, capsys):
    assert main(["forecast", duel_file(tmp_path), "--runs", "1"]) == 0
    assert "The coterie wins   100% (20 to 100%)" in capsys.readouterr().out


def test_the_command_names_what_is_wrong_with_a_file(tmp_path, capsys):
    assert main(["forecast", duel_file(tmp_path, side="foes")]) == 2
    assert "everyone standing is on the side “foes”" in capsys.readouterr().err
    assert main(["forecast", str(tmp_path / "none.json")]) == 2
    assert "cannot be opened" in capsys.readouterr().err

"""One roll, against icepool, published figures, and the engine's own reading of every throw."""

import itertools
import json
import random
from collections import Counter
from statistics import fmean

import icepool
import pytest

from combat.engine.model.dice import Pool, Roll, Term, throw
from combat.odds import pool_odds
from combat.odds.wording import percent, signed
from sictransit.commands.odds import main


def pool(size, difficulty=6, automatic=0, **rest):
    return Pool((Term("dice", size),), difficulty=difficulty, **rest).granting(Term("Potence", automatic))


def assert_same(chances, die, within=1e-14):
    for count in range(max(len(chances), die.max_outcome() + 1)):
        ours = chances[count] if count < len(chances) else 0
        assert ours == pytest.approx(float(die.probability(count)), abs=within), count


def test_one_to_nine_dice_succeed_as_often_as_john_h_kim_published():
    found = [round(100 * pool_odds(pool(size)).success) for size in range(1, 10)]
    assert found == [50, 65, 74, 80, 84, 88, 90, 92, 94]


@pytest.mark.parametrize("difficulty", range(2, 11))
@pytest.mark.parametrize("ones_cancel", [True, False])
def test_a_pool_has_the_distribution_that_icepool_gives(difficulty, ones_cancel):
    die = icepool.d10.map(lambda face: (face >= difficulty) - (ones_cancel and face == 1))
    for size, automatic in [(1, 0), (2, 1), (7, 0), (20, 3), (100, 0)]:
        odds = pool_odds(pool(size, difficulty, automatic, ones_cancel=ones_cancel))
        assert_same(odds.distribution, (size @ die).clip(0) + automatic)
        assert len(odds.distribution) == size + automatic + 1


@pytest.mark.parametrize("difficulty", [2, 6, 9, 10])
@pytest.mark.parametrize("size", [1, 2, 6])
def test_a_specialty_has_the_distribution_that_icepool_gives(size, difficulty):
    again = icepool.Die(
        [int(face >= difficulty) for face in range(1, 10)] + [1 + icepool.Again], again_depth=18
    )
    die = icepool.d10.map(lambda face: icepool.Vector(((face >= difficulty) - (face == 1), int(face == 10))))
    expected = (size @ die).map(lambda net, tens: max(0, net) + tens @ again, star=True)
    assert_same(pool_odds(pool(size, difficulty), specialty=True).distribution, expected)


@pytest.mark.parametrize("size", [0, 1, 2, 3])
@pytest.mark.parametrize(
    "details", [{}, {"difficulty": 2}, {"difficulty": 10}, {"automatic": 1}, {"can_botch": False}]
)
def test_the_odds_count_every_throw_as_the_engine_reads_it(size, details):
    dice = pool(size, **details)
    rolls = [Roll(dice, faces) for faces in itertools.product(range(1, 11), repeat=size)]
    odds = pool_odds(dice)
    assert odds.botch == pytest.approx(fmean(roll.botch for roll in rolls))
    assert odds.success == pytest.approx(fmean(roll.successes > 0 for roll in rolls))
    counts = Counter(roll.successes for roll in rolls)
    assert odds.distribution == tuple(counts[count] / len(rolls) for count in range(max(counts) + 1))


@pytest.mark.parametrize("size", [20, 90, 99, 100])
def test_rerolls_stop_at_a_hundred_dice_as_they_do_in_play(size):
    dice, seeded = pool(size), random.Random(size)
    odds = pool_odds(dice, specialty=True)
    rolled = fmean(
        throw(dice, lambda: seeded.randrange(10) + 1, specialty=True).successes for _ in range(2000)
    )
    assert sum(odds.distribution) == pytest.approx(1, abs=1e-12)
    assert odds.expected == pytest.approx(rolled, abs=0.6)


def test_rounding_never_calls_a_chance_certain_or_impossible():
    assert [percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
    assert [percent(chance, 1) for chance in (0.0001, 0.9999)] == ["<0.1%", ">99.9%"]
    assert [signed(change) for change in (0.5, -0.5, -1e-16)] == ["+0.50", "−0.50", "0.00"]


def printed(capsys, line):
    assert main(line.split()) == 0
    return capsys.readouterr().out


def test_the_command_gives_fractions_of_one_as_json(capsys):
    odds = json.loads(printed(capsys, "--dice 2 --difficulty 6 --json"))
    assert (odds["success"], odds["botch"], odds["distribution"]) == (0.65, 0.09, [0.35, 0.4, 0.25])


def test_the_command_knows_willpower_damage_rolls_and_specialties(capsys):
    assert json.loads(printed(capsys, "--dice 1 --willpower --json"))["distribution"] == [0, 0.5, 0.5]
    damage = json.loads(printed(capsys, "--dice 2 --damage --automatic 1 --json"))
    assert (damage["botch"], damage["distribution"]) == (0, [0, 0.25, 0.5, 0.25])
    assert json.loads(printed(capsys, "--dice 1 --specialty --json"))["expected"] == pytest.approx(5 / 9)


def test_the_command_prints_a_table(capsys):
    assert "Success 65.0%, botch 9.0%, 0.90 successes on average" in printed(capsys, "--dice 2")
    assert "Success 0%, botch 0%" in printed(capsys, "--dice 0")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--dice 101", "0 to 100"),
        ("--dice -1", "0 to 100"),
        ("--dice five", "'five'"),
        ("--dice " + "9" * 5000, "0 to 100"),
        ("--dice 5 --difficulty 1", "2 to 10"),
        ("--dice 5 --difficulty 11", "2 to 10"),
        ("--difficulty 6", "--dice"),
    ],
    ids=lambda text: text[:24],
)
def test_the_command_refuses_an_impossible_roll_in_one_line(capsys, line, cause):
    with pytest.raises(SystemExit) as stop:
        main(line.split())
    [message] = capsys.readouterr().err.splitlines()
    assert stop.value.code == 2
    assert cause in message

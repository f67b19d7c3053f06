"""The moments of seeded random rounds, with powers, held results and a disguise."""

import re
from collections import defaultdict

import pytest

from benchmarks.synopsis_rounds import RULES, melee, random_rounds
from combat.engine.model import codec
from combat.engine.visibility import view
from combat.screens.table.moments import ROLLS_OF_AN_ATTACK, gathered, seen
from combat.sql import Logged


@pytest.fixture(scope="module")
def rounds():
    found = []
    for seed in range(24):
        for game in random_rounds(melee(RULES[seed % 2], 8, seed), seed, 4):
            lines = [Logged(0, False, False, True, codec.dump(entry), 0) for entry in game.entries]
            found.append(list(seen(lines, view.for_table(game.fight))))
    return found


def test_the_same_public_words_always_come_with_the_same_facts(rounds):
    facts = defaultdict(set)
    for line in (line for lines in rounds for line in lines):
        words = re.sub(r"\w+ \d+\b|The Stranger", "An NPC", line.said.text)
        facts[words].add((line.kind, line.verdict, line.rolled, line.result, line.successes))
    assert len(facts) > 200
    assert {words: each for words, each in facts.items() if len(each) > 1} == {}


def test_every_attack_keeps_its_own_rolls_and_comes_to_a_result(rounds):
    moments = [moment for lines in rounds for moment in gathered(lines)[0]]
    attacks = [moment for moment in moments if moment.kind == "attack"]
    assert len(attacks) > 200
    for attack in attacks:
        kinds = [roll.rolled for roll in attack.rolls if roll.rolled != "resist"]
        assert kinds == [kind for kind in ROLLS_OF_AN_ATTACK if kind in kinds]
        assert attack.results
    assert not any(moment.kind in ("to_hit", "dodge", "defend") for moment in moments)

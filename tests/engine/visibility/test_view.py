"""In any fight, changing only what is secret leaves every player's view of it the same."""

import random
from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies

from combat.engine.autoplay import run
from combat.engine.errors import Refused
from combat.engine.model import codec
from combat.engine.model.changes import Hurt
from combat.engine.model.fighter import ActiveCondition
from combat.engine.visibility import held
from combat.engine.visibility.view import project
from tests.engine.builder import seeded_table
from tests.engine.random_play import random_command, random_fight

SAME_WORD = {"B": "ALL", "LLLLB": "AAAA"}


def with_other_secrets(fight):
    twin = codec.copy(fight)
    for fighter in twin.fighters.values():
        if held.covers(twin, fighter):
            with held.concealing(twin, fighter):
                fighter.track, fighter.conditions = "AAAAAAA", [ActiveCondition("dead")]
        if fighter.player:
            twin.waiting.append(Hurt(fighter.id, "aggravated", 9))
            continue
        fighter.traits = {name: 10 - dots for name, dots in fighter.traits.items()}
        fighter.kind = "mortal" if fighter.kind == "vampire" else "vampire"
        fighter.generation, fighter.blood, fighter.willpower = 4, 50, 10
        fighter.initiative, fighter.carried = None, []
        fighter.conditions = [each for each in fighter.conditions if each.is_built_in]
        fighter.track = SAME_WORD.get(fighter.track, fighter.track)
        if fighter.shown_name or fighter.hidden:
            fighter.name = "Another name"
        if fighter.hidden:
            fighter.track, fighter.weapon, fighter.side = "LL", None, "others"
    return twin


@pytest.mark.parametrize("rules", ["gloria-mundi", "forum"])
@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(seed=strategies.integers(0, 10**6))
def test_no_secret_of_the_state_reaches_a_view(rules, seed):
    rng, table = random.Random(seed), seeded_table(seed)
    fight = random_fight(rules, rng, table)
    for _ in range(60):
        with suppress(Refused):
            fight = run(fight, random_command(fight, rng), table)[-1].applied.fight
        twin = with_other_secrets(fight)
        for viewer in (None, *(fighter.id for fighter in fight.present if fighter.player)):
            assert project(twin, viewer) == project(fight, viewer)

"""What must hold in any fight, whatever is asked of it."""

import random
from collections import Counter
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.engine import autoplay
from combat.engine.apply import apply
from combat.engine.errors import Refused
from combat.engine.model import codec, health
from combat.engine.model import commands as c
from combat.engine.model.play import Environment
from combat.engine.turns import order
from tests.engine import random_battles
from tests.engine.builder import FORUM, GM, seeded_table
from tests.engine.random_play import plain_move, random_command, random_fight
from tests.powers import random_definitions

both_rule_sets = pytest.mark.parametrize("rules", [GM, FORUM])
seeded = settings(max_examples=30, deadline=None, derandomize=True, database=None)
seeds = st.integers(0, 2**32)


def moves(rules, seed, tries=120, **shares):
    """The fight before each accepted move, and the move. Only `Refused` is caught."""
    rng, table = random.Random(seed), seeded_table(seed)
    fight = random_fight(rules, rng, table)
    for _ in range(tries):
        command = random_command(fight, rng, **shares)
        stored, sent = codec.dump(fight), codec.dump(command)
        try:
            made = [move.applied for move in autoplay.run(fight, command, table)]
        except Refused:
            made = []
            # The refusal must be the command's own, not that of a move that followed by itself.
            with pytest.raises(Refused):
                apply(fight, command, table)
        assert (codec.dump(fight), codec.dump(command)) == (stored, sent), "The arguments were changed."
        for applied in made:
            yield fight, applied
            fight = applied.fight


@both_rule_sets
@seeded
@given(seeds)
def test_state_commands_and_log_survive_json_at_every_step(rules, seed):
    for _, (fight, entries, command) in moves(rules, seed):
        assert codec.load_fight(codec.dump(fight)) == fight
        assert codec.load_command(codec.dump(command)) == command
        assert [codec.load_entry(codec.dump(entry)) for entry in entries] == entries


@both_rule_sets
@seeded
@given(seeds)
def test_blood_health_and_willpower_stay_in_bounds(rules, seed):
    for _, (fight, _, _) in moves(rules, seed):
        for fighter in fight.fighters.values():
            assert 0 <= fighter.blood <= fighter.blood_pool
            assert 0 <= fighter.willpower <= 10
            assert len(fighter.track) <= fighter.health.boxes
            assert fighter.track == health.in_order(fighter.track)


@both_rule_sets
@seeded
@given(seeds)
def test_a_fight_is_never_stuck(rules, seed):
    table = Environment(die=seeded_table(seed).die)
    for number, (_, (fight, _, _)) in enumerate(moves(rules, seed)):
        assert bool(fight.action) == any(prompt.in_action for prompt in fight.prompts)
        up = fight.action and fight.fighters[fight.current.who]
        assert not up or fight.action.by in (up.id, up.horse)
        assert fight.phase != "initiative" or fight.prompts
        if number % 8 or fight.phase == "over":
            continue
        goal = fight.round + 1
        for _ in range(200):
            if fight.round < goal:
                fight = apply(fight, plain_move(fight), table).fight
        assert fight.round == goal


@both_rule_sets
@seeded
@given(seeds)
def test_nobody_acts_twice_unless_the_storyteller_says_so(rules, seed):
    taken = Counter()
    for before, (fight, _, command) in moves(rules, seed, force=0):
        if fight.informal != before.informal:
            taken.clear()
        if not isinstance(command, c.ActionCommand) or getattr(command, "to", "") == "end":
            continue
        slot = before.current
        if before.fighters[command.by].player:
            slot = next(slot for slot in before.queue if not order.is_unseen(before, slot))
        assert command.by == slot.who
        assert not before.fighters[slot.who].known_down
        if not (slot.granted or slot.parts_done):
            taken[before.round, slot.who, slot.celerity] += 1
            assert taken[before.round, slot.who, slot.celerity] == 1


@both_rule_sets
@seeded
@given(seeds)
def test_a_recorded_command_gives_the_same_log_again_with_other_dice(rules, seed):
    for before, (_, entries, command) in moves(rules, seed):
        assert apply(before, command, Environment(die=lambda: 10)).entries == entries


@both_rule_sets
def test_a_refused_command_changes_nothing(rules):
    rng, table, refusals = random.Random(7), seeded_table(7), 0
    for _ in range(10):
        fight = random_fight(rules, rng, table)
        for _ in range(100):
            stored = codec.dump(fight)
            try:
                fight = apply(fight, random_command(fight, rng), table).fight
            except Refused as refusal:
                refusals += 1
                assert str(refusal)
                assert codec.dump(fight) == stored
    assert refusals > 100


def test_random_fights_reach_every_command_both_forced_and_not():
    accepted = {
        (type(applied.command), applied.command.force)
        for seed in range(60)
        for _, applied in moves(GM, seed, force=0.4)
    }
    accepted |= {
        (type(applied.command), applied.command.force)
        for seed in range(12)
        for _, applied in random_definitions.moves(GM, seed, force=0.4)
    }
    accepted |= {
        (type(applied.command), applied.command.force)
        for seed in range(8)
        for _, _, made in random_battles.presses(GM, seed, force=0.4)
        for applied in made
    }
    assert accepted == {(kind, forced) for kind in get_args(c.Command) for forced in (False, True)}

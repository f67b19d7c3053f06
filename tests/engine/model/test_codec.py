"""A step points to its set-up, and reads back as the whole fight."""

import json

import pytest

from combat.engine.apply import apply
from combat.engine.catalog.starter import STARTER
from combat.engine.model import codec
from combat.engine.model import commands as c
from combat.engine.model.items import Item
from tests.engine.builder import GM, fight_of, fighter


@pytest.fixture
def fight():
    fight = fight_of(GM, fighter("Jan", weapon="Gladius"), fighter("Ann"))
    fight.set_up(catalog=STARTER)
    return fight


def test_a_step_and_its_setup_make_the_whole_fight(fight):
    step, stored = codec.dump_step(fight), codec.dump_setup(fight.setup)
    assert json.loads(step)["setup"] == stored.key
    assert codec.load_step(step, {stored.key: codec.load_setup(stored)}.__getitem__) == fight
    assert codec.whole(step, dict([stored])) == codec.dump(fight)


def test_a_steps_size_does_not_grow_with_the_catalog(fight):
    bare = fight_of(GM, *fight.fighters.values())
    assert len(codec.dump_step(fight)) == len(codec.dump_step(bare)) < len(codec.dump(fight)) / 10


def test_only_a_command_that_changes_the_setup_makes_another(fight):
    stored = codec.dump(fight)
    assert apply(fight, c.Edit(target="Jan", blood=3, items=[Item("Gladius")])).fight.setup is fight.setup
    edited = apply(fight, c.TakeEdits(items=[Item("Gladius", dice=9)])).fight
    assert edited.items["Gladius"].dice == 9
    assert codec.dump_setup(edited.setup).key != codec.dump_setup(fight.setup).key
    assert codec.dump(fight) == stored

"""Steps share what is settled, and read just as any other fight does."""

import json

import pytest

from combat.engine import codec
from combat.engine import commands as c
from combat.engine.apply import apply
from combat.engine.items import Item
from tests.engine.builder import GM, fight_of, fighter


@pytest.fixture
def stored():
    return codec.dump(fight_of(GM, fighter("Jan", weapon="Gladius"), fighter("Ann")))


@pytest.mark.parametrize("left_out", ["items", "sheet", "catalog"])
@pytest.mark.parametrize("separators", [(",", ":"), (", ", ": ")])
def test_a_step_that_another_program_wrote_reads_as_a_fight_does(stored, left_out, separators):
    fields = {name: value for name, value in json.loads(stored).items() if name != left_out}
    text = json.dumps(fields, separators=separators)
    assert codec.load_step(text) == codec.load_fight(text)


def test_a_change_to_one_fights_items_reaches_no_other(stored):
    one, other = codec.load_step(stored), codec.load_step(stored)
    assert one.catalog is other.catalog and one.sheet is other.sheet
    refitted = apply(one, c.Refit(items=[Item("Gladius", dice=9)])).fight
    assert refitted.items["Gladius"].dice == 9
    assert codec.dump(one) == stored
    one.items.clear()
    assert codec.dump(other) == codec.dump(codec.load_step(stored)) == stored

"""A chart's figures for guns."""

import pytest

from equipment.importing.exports import as_csv
from equipment.models import Item
from tests.importing.test_fitting import chart

HEADER = "Weapon,Diff,Acc,Damage,Range,Rate,Clip,Notes\n"
FIELDS = ("difficulty", "accuracy", "range", "rate", "clip", "automatic", "notes")


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("Pocket Automatic,7,+1,4,20 yds,3,7+1,Semi-auto", (7, 1, 20, 3, 7, False, "Semi-auto")),
        ("Wasp*,,,4,30 ft,3,30,", (None, 0, 10, 3, 30, True, "")),
        ("Wasp,,-1,4,100 m,3,30,Automatic", (None, -1, 109, 3, 30, True, "Automatic")),
        ("Wasp†,,,4,20,3,30,\n† Fires bursts.", (None, 0, 20, 3, 30, True, "Fires bursts.")),
        ("Wasp*,,,4,20,3,30,\n* Jams.", (None, 0, 20, 3, 30, False, "Jams.")),
        ("Grenade,6,,8,Str x 5,1,-,", (6, 0, None, 1, None, False, "Range Str x 5.")),
        ("Maul*,7,,Str+3,Melee,1,-,", (7, 0, None, None, None, False, "Range Melee, Rate 1.")),
    ],
)
def test_a_charts_figures_fill_the_items_fields(row, expected):
    [change] = chart(HEADER + row)
    assert tuple(getattr(change.item, name) for name in FIELDS) == expected


def test_a_guns_figures_come_back_from_an_export():
    figures = {"range": 2, "rate": 3, "clip": 30, "reload": 2, "difficulty": 7, "accuracy": -1}
    gun = Item(name="Wasp", dice=4, ranged=True, gun=True, automatic=True, scope=True, **figures)
    [change] = chart(as_csv([gun]).decode())
    assert (change.item.record(), change.remarks) == (gun.record(), [])

"""A chart's figures for guns."""

import pytest

from equipment.importing.charts import said_by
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


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("cannot fire bursts", False),
        ("no full auto", False),
        ("Can’t spray", False),
        ("Non-automatic", False),
        ("Full auto: no", False),
        ("Burst fire disabled", False),
        ("No sprays, bursts or full auto", False),
        ("Single shots rather than bursts", False),
        ("No stock, full auto", True),
        ("Fires bursts but does not jam", True),
        ("Full auto without a stock", True),
    ],
)
@pytest.mark.parametrize(
    "row", ['Wasp,,,4,20,3,30,"{}"', 'Wasp*,,,4,20,3,30,"{}"', "Wasp*,,,4,20,3,30,\n* {}"]
)
def test_a_note_may_deny_automatic_fire(row, note, expected):
    [change] = chart(HEADER + row.format(note))
    assert change.item.automatic is expected
    assert f"It is {'' if expected else 'not '}automatic" in " ".join(change.remarks)


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("Never blunt.", {}),
        ("Isn't a blunt weapon.", {}),
        ("Does no aggravated damage.", {}),
        ("Non-lethal.", {}),
        ("No good as a stake.", {}),
        ("Unable to paralyze.", {}),
        ("Bashing, not lethal.", {"damage_type": "bashing"}),
        ("Blunt, with no edge.", {"damage_type": "bashing"}),
    ],
)
def test_a_footnote_does_not_give_what_it_denies(note, expected):
    assert said_by(note) == expected


@pytest.mark.parametrize("row", ["Spear (not thrown),Str+2,", "Maul,Str+2,Non-ranged"])
def test_a_weapon_is_not_of_a_sort_that_is_denied(row):
    [change] = chart(f"Name,Damage,Category\n{row}")
    assert not change.item.ranged

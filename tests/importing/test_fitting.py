"""Rows that do not sit squarely under their header, and footnotes."""

import pytest

from campaign.importing.characters import read_characters
from equipment.importing.items import plan_items
from equipment.importing.tables import read_table
from tests.importing.test_characters import plan

GUNS = ("Weapon", "Example", "Damage", "Range", "Rate", "Clip", "Conceal")


def chart(text):
    return plan_items(read_table(text.encode(), []), None)


@pytest.mark.parametrize("between", [" ", "  ", ",", "\t", " | "])
def test_a_row_that_lacks_a_cell_is_matched_by_what_it_holds_and_marked(between):
    rows = [GUNS, ("Musket", "Charleville", "7", "60", "1", "1", "N"), ("Crossbow", "5", "20", "1", "1", "T")]
    musket, crossbow = chart("\n".join(map(between.join, rows)))
    assert (musket.item.dice, musket.doubts, crossbow.item.dice) == (7, [], 5)
    assert "Example empty, Damage “5”, Range “20”" in crossbow.doubts[0]


@pytest.mark.parametrize(
    ("row", "name"),
    [
        ("Revolver, Lt. Finch M2 (.38) 4 12 3 6 P", "Revolver, Lt."),
        ("Heavy Pistol Harlow 4 25 yds 3 13 + 1 J", "Heavy Pistol"),
        ("SMG, Small* Wasp 18 (9mm) 4 20 3 17+1 J", "SMG, Small"),
    ],
)
def test_a_name_is_parted_from_its_example(row, name):
    [gun] = chart(f"{' '.join(GUNS)}\n{row}")
    assert (gun.name, gun.item.dice) == (name, 4) and "Example" in gun.item.notes


def test_a_comma_in_a_name_or_a_note_is_put_back():
    [gun] = chart("Name,Damage,Notes\nPistol, Lt.,4,small, loud")
    assert (gun.name, gun.item.dice, gun.item.notes, len(gun.doubts)) == ("Pistol, Lt.", 4, "small, loud", 1)


def test_a_row_that_cannot_be_read_is_left_out_and_a_wild_figure_is_marked():
    changes = chart("Name,Damage,Notes\nFalx,3\nFALX,4\nFlail,2d6\n,2,sharp\nCrossbow,20\nMaul,Str+9")
    assert [change.verdict for change in changes] == ["added", *["left out"] * 3, "added", "added"]
    assert "“Falx” is also on row 2" in changes[1].fault
    assert ["far more than usual" in change.doubts[0] for change in changes[4:]] == [True, True]


@pytest.mark.parametrize("mark", ["*", "**", "+", " †", "¹", "[1]"])
@pytest.mark.parametrize("between", [" ", ",", " | "])
def test_a_footnote_speaks_for_the_rows_with_its_mark(mark, between):
    rows = [("Weapon", "Damage"), (f"Cosh{mark}", "Str+1"), ("Cleaver", "Str+2")]
    cosh, cleaver = chart("\n".join(map(between.join, rows)) + f"\n{mark.strip()} Blunt, so it only bruises.")
    assert (cosh.name, cosh.item.damage_type, cleaver.item.damage_type) == ("Cosh", "bashing", "lethal")
    assert "only bruises" in cosh.item.notes and not cleaver.item.notes


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("Does aggravated\ndamage.", ("aggravated", False)),
        ("Does bashing damage to vampires.", ("lethal", False)),
        ("Can paralyze a vampire, through the heart.", ("lethal", True)),
        ("Is not blunt.", ("lethal", False)),
    ],
)
def test_a_footnote_changes_only_what_it_plainly_says(note, expected):
    [spike] = chart(f"Weapon Damage\nSpike* Str+1\n\n* {note}")
    assert (spike.item.damage_type, spike.item.stake) == expected
    assert spike.item.notes == note.replace("\n", " ")


@pytest.mark.parametrize("header", ["Armor Extra Soak Dexterity Dice Lost", "Outfit,Soak,Penalty to Dex"])
def test_a_heading_that_is_in_no_list_goes_by_its_words_and_is_told(header):
    remarks = []
    row = "Ring Shirt,3,2" if "," in header else "Ring Shirt 3 2"
    [mail] = plan_items(read_table(f"{header}\n{row}".encode(), remarks), None)
    assert (mail.name, mail.item.soak, mail.item.combat_dice) == ("Ring Shirt", 3, -2)
    assert "was read as To-hit and dodge" in remarks[-1]


def test_an_empty_cell_among_columns_that_spaces_line_up_goes_by_its_place():
    ann, _ = read_characters(
        b"Name      Str   Dex   Sta\nAnn       3           4\nBob Roy   2     2     2", []
    )
    assert ann.traits == {"strength": 3, "stamina": 4}


def test_a_bad_cell_or_row_of_npcs_costs_nothing_else():
    ann, bob = plan("Name,Kind,Str,Dex\nAnn,ghoul,3.5,4\nFang,werewolf,5,5\nBob,mortal,3,3")
    assert (ann.sheet.traits["dexterity"], bob.name) == (4, "Bob")
    assert "Row 2, column “Str”" in ann.remarks[0]


def test_a_charts_other_columns_are_read_alike_however_it_was_saved():
    for text in ("Weapon,Damage,Range,Conceal\nBow,4,20,N", "WEAPON;DAMAGE;RANGE;CONCEAL\nBow;4.0;2.0E+01;N"):
        [bow] = chart(text)
        assert (bow.item.range, bow.item.notes) == (20, "Conceal N.")

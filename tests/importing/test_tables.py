import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.importing.files import MOST_BYTES, Unreadable
from equipment.importing.items import plan_items, usable
from equipment.importing.tables import read_table
from tests.importing.samples import RESAVED, WEAPONS, as_csv, as_xlsx


def read(data, remarks=None):
    data = data.encode() if isinstance(data, str) else data
    entries = read_table(data, [] if remarks is None else remarks)
    return [change.item.record() for change in usable(plan_items(entries, None))]


def test_a_house_table_is_read():
    fields = ("name", "dice", "adds_strength", "damage_type", "ability", "ranged", "notes")
    assert [tuple(item[field] for field in fields) for item in read(as_csv(WEAPONS))] == [
        ("Gladius", 4, True, "lethal", "melee", False, "One die better, at our table"),
        ("Épée", 0, True, "lethal", "melee", False, "Señor Núñez; a gift"),
        ("Fire Pot", 3, False, "aggravated", "athletics", True, ""),
    ]


TILDE = pytest.mark.xfail(strict=True, reason="in so short a file, chardet takes ñ for the Polish ń")


@pytest.mark.parametrize(
    "form", [pytest.param(form, marks=[TILDE] * (form == "Windows")) for form in RESAVED]
)
def test_a_resaved_table_gives_the_clean_files_result(form):
    assert read(RESAVED[form](WEAPONS)) == read(as_csv(WEAPONS))


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Большой меч", "cp1251"),
        ("Włócznia żelazna", "cp1250"),
        ("日本刀のつるぎ", "cp932"),
        ("Großes Schwert für Kämpfer", "cp1252"),
        ("Großes Schwert für Kämpfer", "mac_roman"),
        ("Großes Schwert für Kämpfer", "cp850"),
        ("Caesar’s “gift” – an épée", "cp1252"),
        pytest.param(
            "Caesar’s “gift” – à la mode",
            "cp1252",
            marks=pytest.mark.xfail(strict=True, reason="chardet takes a lone à for a Russian word"),
        ),
        pytest.param("Señor Núñez", "cp1252", marks=TILDE),
        ("Caesar’s “gift”", "mac_roman"),
    ],
)
def test_a_code_page_is_worked_out_and_the_guess_is_told(name, encoding):
    remarks = []
    assert read(as_csv([["Name", "Damage"], [name, 3]], encoding), remarks)[0]["name"] == name
    assert "not UTF-8" in remarks[0]


def test_a_file_of_two_encodings_is_told_to_be_a_guess():
    remarks = []
    read("Name,Damage\nÉpée,3\n".encode() + "Fléau,3".encode("cp1252"), remarks)
    assert "If any letters look wrong" in remarks[0]


@pytest.mark.parametrize(
    ("written", "dice", "adds_strength", "damage_type"),
    [
        ("Str + 3", 3, True, "lethal"),
        ("Strength+3", 3, True, "lethal"),
        ("STR", 0, True, "lethal"),
        ("str − 1", -1, True, "lethal"),
        ("2 + Str", 2, True, "lethal"),
        ("4", 4, False, "lethal"),
        ("4 dice", 4, False, "lethal"),
        ("Str+2 agg", 2, True, "aggravated"),
        ("Str+1 (B)", 1, True, "bashing"),
    ],
)
def test_damage_is_read_as_people_write_it(written, dice, adds_strength, damage_type):
    [item] = read(f"Weapon,Dmg\nFalx,{written}")
    assert (item["dice"], item["adds_strength"], item["damage_type"]) == (dice, adds_strength, damage_type)


def test_a_column_can_say_that_a_bare_number_adds_strength():
    items = read("Name,Damage,Adds Strength\nFalx,+5,yes\nAxe,3,yes\nPot,3,no")
    assert [(i["dice"], i["adds_strength"]) for i in items] == [(5, True), (3, True), (3, False)]


@pytest.mark.parametrize(
    "damage", ["+3", "2d6", "4d", "3.5", "1.000", "Str + 1 2", "Dex + 3", "3-4", "99", "=1+1"]
)
def test_damage_that_is_ambiguous_is_refused_with_its_row_and_column(damage):
    with pytest.raises(Unreadable, match="Row 4, column “Damage”: “"):
        read(f"Our table\n\nName,Damage\nFalx,{damage}")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("Name,Damage,Type\nFalx,3,letal", "Row 2, column “Type”.*Is it “lethal”"),
        ("Name,Damage,Type\nFalx,3 B,lethal", "disagrees with another column"),
        ("Name,Damage,Adds Strength\nFalx,Str+3,no", "disagrees with another column"),
        ("Name,Damage,Ranged\nFalx,3,maybe", "column “Ranged”: “maybe” is neither yes nor no"),
        ("Name,Damage,Type\nFalx,,lethal", "Row 2, column “Damage”.*Give it damage dice"),
        ("Name,Damage,Type\n,3,lethal", "Row 2, column “Name”: the name is missing"),
        ("Name,Damage,Dmg\nFalx,3,4", "“Damage” and “Dmg” mean the same"),
        ("Name,Damage,Type\nFalx,3,5,lethal", "Row 2 has more cells than the header"),
        ("Damage,Type,Ability\n3,lethal,Melee\n2,,Melee", "no Name column"),
        ("Type,Damage\nlethal,3\n,2", "no Name column"),
        (",Damage,Conceal\n,3,P\n,2,T", "no Name column"),
        (as_xlsx([["Damage", "Conceal"], [3, "P"]]), "no Name column"),
        ('Name,Damage,Notes\nFalx,3,"long\nAxe,2,short', "Row 2: a quotation mark is left open"),
        ("Name,Damage\n#REF!,3", "shows the error #REF!"),
        (f"Name,Damage\n{'x' * 61},3", "longer than 60"),
        ("Name,Damage\nFa\0lx,3", "Line 2 has a NUL"),
        ("Falx,3", "No header row"),
        ("Name,Damage\n", "no rows"),
        ("", "empty"),
        (b"\xd0\xcf\x11\xe0", "Save it as XLSX"),
        (as_xlsx(WEAPONS)[:900], "damaged"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_faulty_table_is_refused_with_the_cause(data, message):
    with pytest.raises(Unreadable, match=message):
        read(data)


def test_what_is_passed_over_is_told():
    remarks = []
    items = read("Name,Damage,Notes,Remarks,Rnged\nBlades\nFalx,3,long,checked,yes", remarks)
    assert [(item["name"], item["notes"]) for item in items] == [("Falx", "long")]
    assert remarks == [
        "Row 2 was skipped as a heading, comment or total: “Blades”.",
        "The column “Remarks” was not read.",
        "The column “Rnged” was not read. Is it “ranged”?",
    ]


def test_what_is_assumed_of_a_new_weapon_is_told():
    [change] = plan_items(read_table(b"Name,Damage,Ability\nMusket,6,Firearms", []), None)
    assert change.item.ranged
    assert change.remarks == ["Not given, so assumed: lethal, ranged."]


def test_armor_and_shields_may_follow_under_headers_of_their_own():
    scutum, mail = read(
        "Weapon,Damage,Special\nScutum,Str+1,metal\n\nArmor,Soak,Penalty\nMail,2,1\n\nShield,Dodge\nScutum,+4"
    )
    assert (scutum["dice"], scutum["metal"], scutum["dodge_dice"]) == (1, True, 4)
    assert (mail["dice"], mail["soak"], mail["combat_dice"]) == (None, 2, -1)


def test_a_cell_merged_down_speaks_for_each_row():
    rows = [["Name", "Damage", "Ranged"], ["Bow", 3, "yes"], ["Sling", 2, ""], ["Club", 2, ""]]
    items = read(as_xlsx(rows, edit=lambda book: book.active.merge_cells("C2:C3")))
    assert [item["ranged"] for item in items] == [True, True, False]


def rewritten(workbook, change):
    file = BytesIO()
    with ZipFile(BytesIO(workbook)) as old, ZipFile(file, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet1.xml") else old.read(name))
    return file.getvalue()


def test_a_formula_is_never_run_but_the_value_that_a_spreadsheet_saved_is_read():
    workbook = as_xlsx([["Name", "Damage", "Notes"], ["Falx", 3, "=1+1"]])
    assert read(workbook)[0]["notes"] == "=1+1"
    assert (
        read(rewritten(workbook, lambda xml: re.sub(rb"<v ?/>|<v></v>", b"<v>2</v>", xml)))[0]["notes"] == "2"
    )


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
def test_five_thousand_rows_are_read_and_one_more_is_refused(save):
    rows = [["Name", "Damage"], *([f"Blade {n}", 3] for n in range(5001))]
    assert len(read_table(save(rows[:-1]), [])) == 5000
    with pytest.raises(Unreadable, match="more than 5,000 rows"):
        read(save(rows))


def test_a_file_over_five_megabytes_is_refused():
    with pytest.raises(Unreadable, match="over 5 MB"):
        read(as_csv(WEAPONS).ljust(MOST_BYTES + 1))


def test_a_workbook_that_unpacks_past_fifty_megabytes_is_refused():
    with pytest.raises(Unreadable, match="unpacks to more than 50 MB"):
        read(rewritten(as_xlsx(WEAPONS), lambda xml: xml.ljust(51 * 1024 * 1024)))


def test_a_small_workbook_of_millions_of_cells_is_refused():
    with pytest.raises(Unreadable, match="too many cells"):
        read(rewritten(as_xlsx(WEAPONS), lambda xml: xml.replace(b"</row>", b"<c/>" * 600_000 + b"</row>")))


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 200), st.binary(max_size=6))
def test_a_damaged_table_is_read_or_refused_in_one_line(at, noise):
    clean = as_csv(WEAPONS)
    try:
        assert read(clean[:at] + noise + clean[at + 2 :])
    except Unreadable as refusal:
        assert len(str(refusal).splitlines()) == 1

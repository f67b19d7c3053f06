"""Whatever a sheet says is used, kept as text, or shown as not understood."""

import pytest

from campaign.importing.accounting import left_over
from campaign.importing.details import merged
from campaign.importing.facts import Fact
from tests.importing.samples import actor, as_json, item
from tests.importing.test_as_written import FOLDER
from tests.importing.test_characters import has, own, plan, read

BODY = "Rook\nStr 3, Dex 4, Sta 2"


def test_a_books_other_lines_stay_as_written_and_are_no_secret_notes():
    [change] = plan((FOLDER / "book-layout.txt").read_text("utf-8"))
    assert change.sheet.details.splitlines() == [
        "Sire: Tullia Minor",
        "Nature: Director",
        "Demeanor: Judge",
        "Embrace: 52 BC",
        "Apparent Age: Mid 30s",
        "Backgrounds: Allies 3, Herd 2, Resources 4, Retainers 2, Status 3",
    ]
    assert (change.sheet.notes, change.marked) == ("", set())


@pytest.mark.parametrize(
    ("written", "is_marked"),
    [
        ("Merits: Iron Will (3), Acute Sense (1)", False),
        ("Flaws:\nNightmares (1)\nClan Enmity (Brujah)", False),
        ("Derangement: Paranoia", False),
        ("Backgrounds: Contacts 2 (police), Generation 3", False),
        ("Path of Honorable Accord 6", False),
        ("Disciplines: Auspex 2 (Heightened Senses)", False),
        ("Disciplines: Daimoinon 3", True),
        ("Hobbies: chess, darts", True),
        ("Gear: lucky hat", False),
        ("Melee 3+1 (blood)", True),
        ("History: Her sire had Potence 5.", True),
    ],
)
def test_what_no_rule_reads_is_kept_as_written(written, is_marked):
    [change] = plan(f"{BODY}\n{written}")
    assert (change.sheet.details, change.sheet.clan, bool(change.marked)) == (written, "", is_marked)


@pytest.mark.parametrize("written", ["Notes: {}", "ST only: {}", "Secrets: {}", "GM Notes\nA word.\n\n{}"])
def test_what_is_written_for_the_storyteller_goes_to_the_notes(written):
    [change] = plan(f"{BODY}\n{written.format('She is the traitor.')}")
    assert "traitor" in change.sheet.notes and not change.sheet.details


def test_a_spreadsheets_other_columns_and_an_actors_biography_are_kept():
    [ann] = plan("Name,Nature,Str,Merits,Secret\nAnn,Judge,3,Iron Will,A spy")
    assert (ann.sheet.details, ann.sheet.notes) == ("Nature: Judge\nMerits: Iron Will", "A spy")
    livia = actor("flat")
    livia["system"] |= {"nature": "Judge", "background": "<p>Born in Ostia</p>"}
    livia["items"].append(item("Feature", "Herd", type="wod.types.background", level="2"))
    lines = plan(as_json(livia))[0].sheet.details.splitlines()
    assert lines[:3] == ["Nature: Judge", "Background: Born in Ostia", "Backgrounds: Herd 2"]


def test_new_details_replace_those_of_their_label_and_leave_the_rest():
    new = ["Nature: Rebel", "Flaws: Lame"]
    once = merged("Nature: Judge\nOwes Titus a boon", new)
    assert once == "Nature: Rebel\nOwes Titus a boon\nFlaws: Lame" == merged(once, new)


@pytest.mark.parametrize(
    "written",
    ["Melee 4 at best", "Melee 4 2", "Melee 4/7", "Needs Melee 4", "(if armed: Melee 4)", "Melee ••• 4"],
)
def test_a_rating_is_not_taken_from_a_phrase_that_was_not_understood(written):
    [change] = plan(f"{BODY}\n{written}")
    assert "melee" not in change.sheet.traits and change.marked == {3} and change.sheet.details


def test_such_a_rating_is_asked_about():
    assert plan(f"{BODY}\nMelee 4 at best")[0].questions == ["Is Melee 0 or 4? It was taken as 0."]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Melee x4, Brawl X 2, Dodge ×3, Ride (x1)", {"melee": 4, "brawl": 2, "dodge": 3, "ride": 1}),
        (
            "Wits 3 (5), Melee 2 (+2 Potence), Brawl 1 + 1",
            {"wits": 3, "melee": 2, "brawl": 1, "potence": None},
        ),
        (
            "Auspex 1 (plus Dominate 2), 3 Wits, Melee 2/5",
            {"auspex": 1, "dominate": 2, "wits": 3, "melee": 2},
        ),
        (
            "Gen 9\nMax. Blood: 18, 3/turn\nWillpower (current): 2",
            {"blood_pool": 18, "blood_per_round": 3, "willpower": 2},
        ),
        ("Health: Bruised x2, Hurt (-1), 2 x -2, Torpor", {"health_track": [0, 0, 1, 2, 2]}),
        ("Sired by a 7th generation elder", {"generation": None}),
        ("Pilum x 2", {"weapon": "Pilum", "carried": ["Pilum"]}),
    ],
)
def test_a_phrase_is_read_whole(written, expected):
    has(read(f"{BODY}\n{written}")[0], **expected)


def test_a_word_or_number_that_no_fact_holds_is_found():
    assert left_over("Key Traits: Melee 3 or 3, swiftly", "", [Fact("melee", "3")]) == "3 swiftly"


@pytest.mark.parametrize("source", ["Rook: Str 3, 9th gen", "Name,Str\nRook,3", own(traits={"strength": 3})])
def test_what_is_not_given_is_as_on_a_new_sheet_and_is_told(source):
    [change] = plan(source)
    assert [change.sheet.traits[name] for name in ("conscience", "self_control", "courage", "humanity")] == [
        3,
        3,
        3,
        7,
    ]
    assert "Conscience 3, Self-Control 3, Courage 3, Humanity 7, Willpower 5" in " ".join(change.remarks)


def test_a_virtue_of_nought_stands_and_a_dice_pool_is_no_rating_in_silence():
    [change] = plan(f"{BODY}\nCourage 0, Brawl 8")
    assert (
        "courage" not in change.sheet.traits and "Higher than the rules allow it: Brawl 8." in change.remarks
    )

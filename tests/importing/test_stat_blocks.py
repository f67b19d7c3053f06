from pathlib import Path

import pytest

from campaign.importing.characters import read_characters
from campaign.importing.files import Unreadable
from tests.importing.test_characters import has, plan, read

BODY = "Str 3, Dex 4, Sta 2"
# One vampire, typed in many ways.
LAYOUTS = {
    file.stem: file.read_text("utf-8") for file in sorted(Path(__file__).with_name("layouts").iterdir())
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_one_vampire(layout):
    [titus] = read(LAYOUTS[layout])
    assert titus["name"].title() == "Titus"
    has(titus, kind="vampire", generation=9, willpower_rating=6, strength=3, dexterity=4, stamina=2)
    has(titus, melee=3, celerity=2, brawl=None, law=None)


@pytest.mark.parametrize("layout", sorted(LAYOUTS.keys() - {"two-columns-of-csv"}))
def test_two_sheets_in_one_layout_are_two_characters(layout):
    text = LAYOUTS[layout]
    first, second = read(f"{text}\n\n{text.replace('Titus', 'Livia').replace('TITUS', 'LIVIA')}")
    assert (first["name"].title(), second["name"].title()) == ("Titus", "Livia")
    assert first | {"name": ""} == second | {"name": ""}


@pytest.mark.parametrize(
    ("written", "generation"),
    [
        ("Backgrounds: Generation 4", 9),
        ("Backgrounds: Generation ●●", 11),
        ("Backgrounds: Generation: 3, Herd 1", 10),
        ("Background: Generation 3", 10),
        ("Backgrounds (5): Generation 5", 8),
        ("Backgrounds\n- Allies 1\n- Generation 3", 10),
        ("BACKGROUNDS:\n\nGeneration 5", 8),
        ("Resources 2, Generation 3", 10),
        ("Generation 1", 12),
        ("Generation (Background): 3", 10),
        ("Generation ●●●○○", 10),
        ("Backgrounds: Generation 3 (10th)", 10),
        ("Backgrounds: Generation 5\nGeneration: 7", 7),
        ("Backgrounds: Herd 1\nGeneration: 5th", 5),
        ("Generation: 4\nBlood Pool: 14", 9),
        ("Generation: 4\nPotence 8", 4),
        ("Generation: Eighth", 8),
        ("Sire: Tullia, 7th generation\nGen 8", 8),
        ("16th generation", 16),
    ],
)
def test_the_background_counts_down_from_the_thirteenth(written, generation):
    [change] = plan(f"Titus\n{BODY}\n{written}")
    assert (change.sheet.generation, change.sheet.kind, change.questions) == (generation, "vampire", [])


@pytest.mark.parametrize(
    ("name", "more", "kind", "assumed"),
    [
        ("Guard", "Firearms 2, Humanity 7", "mortal", True),
        ("Guard", "Clan: Ventrue", "vampire", True),
        ("Guard", "Clan: None\nGeneration: N/A", "mortal", True),
        ("Guard", "Clan: Ventrue (ghoul)\nPotence 1", "ghoul", False),
        ("Guard", "Clan: N/A (Mortal)", "mortal", False),
        ("Guard", "Domitor: Tullia\nPotence 1", "ghoul", True),
        ("Guard", "Concept: Ghoul driver\nPotence 1", "ghoul", True),
        ("Guard", "Potence 1, Blood Pool 2", "ghoul", True),
        ("Guard", "Disciplines: Daimoinon 2", "vampire", True),
        ("Guard", "Disciplines: None", "mortal", True),
        ("Guard", "Blood 7", "vampire", True),
        ("Guard (ghoul)", "Potence 1", "ghoul", False),
        ("Guard - Mortal", "Blood Pool: 10", "mortal", False),
        ("Tullia's Ghouls", "Potence 1", "ghoul", True),
        ("Ventrue Ghoul Driver", "Clan: Ventrue", "ghoul", True),
        ("Ghoul Master", "8th gen", "vampire", True),
        ("Vampire Hunter", "Melee 3", "mortal", True),
        ("Brujah Thug", "Melee 3", "vampire", True),
        ("Brujah Neonate", "Melee 3", "vampire", True),
        ("War Dog", "Brawl 3\nBlood Pool: 2", "animal", True),
        ("Mad Dog", "Firearms 3", "mortal", True),
    ],
)
def test_the_kind_goes_by_the_evidence_and_an_assumption_is_told(name, more, kind, assumed):
    [change] = plan(f"{name}\n{BODY}\n{more}")
    assert name.startswith(change.name)
    assert change.sheet.kind == kind and (kind != "mortal" or change.sheet.blood_pool is None)
    assert any(remark.startswith("Assumed to be") for remark in change.remarks) == assumed


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Thaumaturgy 3 (Path of Blood 3, The Lure of Flames 2)", {"path_of_blood": 3, "lure_of_flames": 2}),
        ("Thaumaturgy (Movement of the Mind) 2", {"thaumaturgy": 2, "movement_of_the_mind": 2}),
        ("Paths: Path of Corruption 2\nHumanity 5", {"humanity": 5}),
        ("Morality: Path of Blood 6", {"humanity": 6, "path_of_blood": None}),
        ("Path of Honorable Accord: 7", {"humanity": 7}),
        ("Road: Road of Kings 6", {"humanity": 6}),
        ("Humanity/Path: 6, Conscience/Conviction 3", {"humanity": 6, "conscience": 3}),
        ("Blood Pool/Max per Turn: 20/4", {"blood_pool": 20, "blood_per_round": 4}),
        ("Blood Pool: 15 (3 per turn)", {"blood_pool": 15, "blood_per_round": 3}),
        ("Willpower: 7/3", {"willpower": 3, "willpower_rating": 7}),
        ("Health Levels: OK, OK, -1 x2, -2, -5, Incapacitated", {"health_track": [0, 0, 1, 1, 2, 5]}),
        ("Health: OK, -1, -1, -2, -2, -5, Incap.", {"health_track": None}),
        ("Celerity II, Potence x3", {"celerity": 2, "potence": 3}),
        ("Melee 3\nDice Pools: Melee 7, Dodge 6\nBrawl 6 dice", {"melee": 3, "dodge": None, "brawl": None}),
        ("Soak: 6 dice, Willpower: 7 (current 4)", {"willpower_rating": 7, "willpower": 4}),
        ("Gen 10\nBlood Pool: □□□□□□□□□□", {"blood": 13}),
        ("Willpower 6\nFreebie Points\nWillpower 2\nMelee 1", {"willpower_rating": 6, "melee": None}),
        ("Wounds: 1 lethal", {"track": "L"}),
        ("Clan: Toreador antitribu", {"clan": "Toreador antitribu"}),
        (
            "Gear: a gladius, a scutum and two pila",
            {"weapon": "Gladius", "shield": "Scutum", "carried": ["Pilum"] * 2},
        ),
        (
            "Equipment\n- Longsword (Str+4)\n- Lorica Hamata",
            {"weapon": "Longsword", "armor": "Lorica Hamata"},
        ),
        ("Carried: knife & net", {"weapon": None, "carried": ["Knife", "Net"]}),
        ("gladius and scutum", {"weapon": "Gladius", "shield": "Scutum"}),
    ],
)
def test_what_sheets_print_is_read(written, expected):
    [titus] = read(f"Titus\n{BODY}\n{written}")
    has(titus, **expected)


@pytest.mark.parametrize(
    "odd",
    [
        "Melee 3.5",
        "Melee 3-1",
        "Melee 3 or so",
        "Melee ••• 4",
        "Melee -1",
        "Melee 33",
        "2nd gen",
        "Health: fine",
        "@#$% ^&",
        "x" * 3000,
        "hat, " * 150,
    ],
    ids=lambda odd: odd[:20],
)
def test_an_odd_line_is_told_by_its_number_and_costs_nothing_else(odd):
    [change] = plan(f"Titus\n{BODY}\n{odd}\nBrawl 2")
    assert change.marked == {3} and any(remark.startswith("Line 3: ") for remark in change.remarks)
    assert (change.sheet.traits["brawl"], change.sheet.traits.get("melee")) == (2, None)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f"Titus\n{BODY}\nLivia\n{BODY}", ["Titus", "Livia"]),
        (f"Sabbat Pack\nThug 1: {BODY}\nThug 2: {BODY}", ["Thug 1", "Thug 2"]),
        (
            f"Titus\n{BODY}\nGeneration 9\nLivia\nThe Pale\nClan: Lasombra\nGeneration 8\n{BODY}",
            ["Titus", "Livia"],
        ),
        (f"Titus\n{BODY}, Melee 2\n\nLivia\nMelee 4", ["Titus", "Livia"]),
        (f"Titus\n{BODY}, Auspex 2\n\nAura Perception\nAuspex 2", ["Titus"]),
        (f"Titus\n{BODY}\nEquipment:\nGladius\n\nLivia\n{BODY}", ["Titus", "Livia"]),
        (f"Stats for Titus:\n{BODY}\n\nLivia's stats\n{BODY}", ["Titus", "Livia"]),
        (f"Thug\n{BODY}\n\nThug\n{BODY}", ["Thug", "Thug (2)"]),
        (f"street thug\n{BODY}\n\nDr. Anna van Dijk\n{BODY}", ["street thug", "Dr. Anna van Dijk"]),
        (f"Man in Black\n{BODY}\n\nWill Turner\n{BODY}", ["Man in Black", "Will Turner"]),
        (f"{BODY}\nName: Titus\nMelee 2", ["Titus"]),
        ("Trait,Titus,Livia\nStrength,3,2\nDexterity,4,1", ["Titus", "Livia"]),
        (f"### 1. Titus\n{BODY}\n### 2. Livia\n{BODY}", ["Titus", "Livia"]),
        (f"Fang\n{BODY}, Rage 4, Gnosis 3\n\nTitus\n{BODY}", ["Titus"]),
    ],
)
def test_a_character_starts_on_evidence(text, names):
    changes = plan(text)
    assert [change.name for change in changes] == names
    assert not any(change.questions for change in changes)


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Titus\nStr 3\nStr 4", "Is Strength 3 or 4?"),
        (f"Titus\n{BODY}\nGeneration 4", "Is Generation 4 or 9?"),
        (f"Titus\n{BODY}\nWillpower 6/10", "Is Willpower 10 or 6?"),
        (f"Titus\n{BODY}\n\n{BODY}", "Is this (line 4) a new character?"),
        ("Titus\nStr 3\n\nLivia\nDex 4", "Is this (line 4) a new character?"),
    ],
)
def test_what_cannot_be_told_apart_is_asked(text, question):
    [asked] = [each for change in plan(text) for each in change.questions]
    assert asked.startswith(question)


@pytest.mark.parametrize(
    "text",
    [
        "Luc\nForce 3, Dextérité 4, Vigueur 2, Manipulation 3, Perception 2, Intelligence 3",
        "Jörg\nKörperkraft 3, Geschick 4\nCharisma 2, Manipulation 2",
        "Иван\nСила 3, Ловкость 4",
        "Name;Força;Destreza;Humanity\nJoão;3;4;6",
        "Väinö\nVoima 3, Ketteryys 4",
    ],
)
def test_traits_in_another_language_are_refused(text):
    with pytest.raises(Unreadable, match="must be in English"):
        read(text)


def test_an_obsidian_note_gives_its_pairs_wounds_and_kind():
    [guard] = read(
        "```dataviewjs\ndv.run()\n```\n```statblock\nlayout: WoD v20 Mortal\ncolumnWidth: 680\n"
        "name: Guard\nsire:\n"
        "  #### ATTRIBUTES ####\nStrength: 3 # strong\nnew_skill: Ride\nnew_skill_value: 2\n"
        "Humanity: HUMANITY\n"
        "humanity_value: 6\nHealth: HEALTH\nlethal: 1\nbashing: 2\n"
        "specialty1_origin: Ride\nspecialty1_name: mules\n```"
    )
    has(guard, name="Guard", kind="mortal", strength=3, ride=2, humanity=6, track="LBB")
    has(guard, specialties={"ride": "mules"})


def test_a_table_may_group_its_attributes_and_hold_a_campaigns_own_trait():
    table = b"| NPC | Clan | Physical | Per/Int/Wits | Sailing |\n|-|-|-|-|-|\n"
    table += b"| **Titus** | Brujah | 3/4/2 | 1/2/3 | 2 |"
    [draft] = read_characters(table, [], ["sailing"])
    assert (draft.name, draft.fields["clan"]) == ("Titus", "Brujah")
    assert [draft.traits[name] for name in ("dexterity", "wits", "sailing")] == [4, 3, 2]

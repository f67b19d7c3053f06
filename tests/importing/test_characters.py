import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.importing.characters import read_characters
from campaign.importing.combatants import combatant
from campaign.importing.drafts import usual_blood
from campaign.importing.files import Unreadable
from campaign.importing.saving import plan_characters
from combat.engine.traits import limits
from equipment.models import Item
from equipment.starter import starter_table
from tests.importing.samples import NPCS, RESAVED, actor, as_csv, as_json, item

LAYOUTS = ["nested", "flat", "items"]


def plan(data):
    drafts = read_characters(data.encode() if isinstance(data, str) else data, [])
    return plan_characters(drafts, None, items=[Item(**record) for record in starter_table("gloria-mundi")])


def read(data):
    return [combatant(change.sheet, change.kit) for change in plan(data)]


def has(record, **expected):
    flat = record | record["traits"]
    assert {name: flat.get(name) for name in expected} == expected


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_foundry_layout_gives_the_same_vampire(layout):
    [livia] = read(as_json(actor(layout)))
    has(livia, name="Livia", kind="vampire", generation=10, blood=7, blood_pool=None, track="LBB")
    has(livia, strength=3, dexterity=4, melee=3, ride=1, fortitude=2, willpower=4, willpower_rating=6)
    has(livia, weapon="Gladius", armor=None, carried=["Lorica Hamata"], specialties={"dexterity": "Swift"})


def test_what_did_not_match_in_a_foundry_actor_is_told():
    [change] = plan(as_json(actor("flat")))
    for name, remark in zip(("Kick", "Not given", "Daimoinon", "Arbalest"), change.remarks, strict=True):
        assert name in remark


@pytest.mark.parametrize(("variant", "kind", "blood"), [("general", "mortal", None), ("ghoul", "ghoul", 2)])
def test_a_foundry_mortals_unused_blood_pool_is_ignored(variant, kind, blood):
    mortal = actor("flat") | {"type": "Mortal"}
    mortal["system"]["settings"] = {"variant": variant}
    has(read(as_json(mortal))[0], kind=kind, blood=blood, blood_pool=None, generation=None)


def test_a_foundry_actor_keeps_its_levels_clan_and_paths_and_holds_its_best_weapon():
    livia = actor("flat")
    livia["system"] |= {"generation": 16, "generationmod": 0, "clan": "wod.bio.vampire.tremere"}
    livia["system"]["health"] |= {"bruised": {"value": "2"}, "mauled": {"value": 0}, "hurt": {"penalty": 0}}
    livia["system"]["health"]["damage"]["bashing"] = 9
    livia["items"].insert(0, item("Ranged Weapon", "Bow", isequipped=False, attack={"ability": "archery"}))
    livia["items"].append(item("Power", "Lure of Flames", type="wod.types.disciplinepath", value=2))
    [sheet] = read(as_json(livia))
    has(sheet, generation=16, clan="Tremere", lure_of_flames=2, weapon="Gladius")
    has(sheet, health_track=[0, 0, 0, 1, 2, 5], track="LBBBBBB")


def test_json_is_read_as_it_is_pasted_from_a_chat():
    assert read(b"```json\n" + as_json(actor("flat")) + b"\n```\n") == read(as_json(actor("flat")))


def test_a_blank_foundry_sheet_is_called_blank():
    blank = {"name": "New", "type": "PC", "system": {"attributes": {"strength": {"value": 1}}}}
    assert "blank sheet" in plan(as_json(blank))[0].remarks[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_resaved_actor_gives_the_clean_files_result(encoding):
    livia = actor("flat") | {"name": "Lívia"}
    resaved = json.dumps(livia, indent="\t", sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert read(resaved.encode(encoding)) == read(as_json(livia))


def test_a_spreadsheet_gives_an_npc_to_a_row():
    titus, zoe = read(as_csv(NPCS))
    has(titus, name="Titus", generation=10, strength=3, dexterity=4, melee=3, celerity=2, potence=1, blood=9)
    has(titus, willpower=6, weapon="Gladius", carried=["Stake", "Net"], specialties={"melee": "swords"})
    has(zoe, name="Zoë", kind="ghoul", willpower=3, willpower_rating=4, weapon=None, celerity=None)


@pytest.mark.parametrize("form", RESAVED)
def test_a_resaved_spreadsheet_gives_the_clean_files_result(form, request):
    if form == "MS-DOS":
        request.applymarker(pytest.mark.xfail(strict=True, reason="chardet cannot tell it by one accent"))
    assert read(RESAVED[form](NPCS)) == read(as_csv(NPCS))


@pytest.mark.parametrize("form", RESAVED)
def test_a_resaved_spreadsheet_with_several_accents_gives_the_clean_files_result(form):
    rows = [*NPCS, ["Großer Kämpfer für König", "mortal", "", 3, 2, 1, "", 4, "", "", ""]]
    assert read(RESAVED[form](rows)) == read(as_csv(rows))


@pytest.mark.parametrize(
    "block",
    [
        "Titus: Str 3, Dex 4, Melee •••, Celerity 2, 10th gen, gladius",
        "Titus, Str 3, Dex 4, Melee ●●●○○, Celerity **, gen 10, a gladius.",
        "Titus Str 3 Dex 4 Melee 3 Celerity 2 Gen 10 Gladius",
        "Titus (10th gen, vampire)\nStr 3, Dex 4, Melee 3, Celerity 2, gladius",
        "Titus - STR3 DEX4 MELEE3 CEL2 10th generation Gladius",
        "Titus\r\nStr: 3; Dex = 4\r\nMelee 3\r\nCelerity ••\r\nGeneration: 10th\r\nWeapon: Gladius\r\n",
        "**Titus**\n\nClan: Brujah\nGeneration: 10th\n\nPhysical: Strength 3, Dexterity 4\n"
        "- Skills: Melee 3\n- Disciplines: Celerity 2\nWeapon: gladius (Str+3)",
        "Name: Titus\n10th-generation vampire\nStr 3 / Dex 4 / Melee 3 / Celerity 2\ngladius",
    ],
)
def test_a_stat_block_is_read_as_people_type_it(block):
    [titus] = read(block)
    has(titus, name="Titus", strength=3, dexterity=4, melee=3, celerity=2, generation=10, weapon="Gladius")


def test_a_stat_block_needs_no_name():
    [change] = plan("Str 3, Dex 4, Melee •••, Celerity 2, 10th gen, gladius")
    has(combatant(change.sheet, change.kit), name="Unnamed", melee=3, blood=13, weapon="Gladius")
    assert "no name" in change.remarks[0]


def test_several_stat_blocks_are_told_apart_by_their_names():
    blocks = read(
        "Titus: Str 3\nLivia: Str 1, Dex 4\n\nLegionary 2\nmortal, Dex 3, scutum, segmentata, 2 pila"
    )
    assert [block["name"] for block in blocks] == ["Titus", "Livia", "Legionary 2"]
    has(
        blocks[2],
        kind="mortal",
        shield="Scutum",
        armor="Lorica Segmentata",
        weapon="Pilum",
        carried=["Pilum"],
    )


def test_what_a_stat_block_leaves_unclear_is_told_and_not_guessed():
    [change] = plan("Titus: Str 3, Haggling 2, sword, gladios, Blood 15")
    told = " ".join(change.remarks)
    for words in (
        "“Haggling 2” is kept as text",
        "“sword” was not",
        "Is it “gladius”?",
        "Blood 15 is more",
    ):
        assert words in told
    assert change.kit == {}


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Blood 8/13, gen 10", {"blood": 8, "blood_pool": None}),
        ("Blood Pool/Turn: 20/4", {"blood": 20, "blood_pool": 20, "blood_per_round": 4}),
        ("WP 3/7", {"willpower": 3, "willpower_rating": 7}),
        ("Appearance 0, Animal Ken 2, Self-Control 3", {"appearance": 0, "animal_ken": 2, "self_control": 3}),
        ("Melee (swords, axes) 4", {"melee": 4, "specialties": {"melee": "swords, axes"}}),
    ],
)
def test_pools_and_specialties_are_read_as_the_books_print_them(written, expected):
    has(read(f"Titus\n{written}")[0], **expected)


def changed(layout, **system):
    livia = actor(layout)
    livia["system"] |= system
    return as_json(livia)


def own(**character):
    return as_json(
        {"format": "sictransit-characters", "version": 1, "characters": [{"name": "T"} | character]}
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (as_json(actor("flat") | {"type": "Werewolf"}), "its type is “Werewolf”"),
        (changed("items", settings={"splat": "mage"}), "its type is “mage”"),
        (as_json({"name": "Mortal", "type": "Splat", "system": {}}), "template"),
        (as_json(item("Armor", "Vest")), "its type is “Armor”"),
        (changed("flat", attributes={"strength": {"value": 16}}), "“strength”: “16” is not a whole number"),
        (changed("flat", generation="old"), "generation: “old”"),
        (as_json(actor("flat") | {"name": "Li\0via"}), "NUL"),
        (b"\x04\x00GVBE\x00\x00", "Grapevine"),
        ('<?xml version="1.0"?>\n<grapevine version="3">', "Grapevine"),
        (b"%PDF-1.7", "a PDF"),
        ('{"format": 1, "combatants": []}', "a fight file"),
        ('{"hello": 1}', "unknown format"),
        ("Dear diary,\nnothing happened.", "format is unknown"),
        ('{"name": ', "Line 1, column 10: broken JSON"),
        ("[" * 100_000, "nested too deeply"),
        ('{"format": "sictransit-characters", "version": 4}', "version “4”"),
        (own(traits={"strenght": 3}), "Character 1, “traits”.*Is it “strength”"),
        (own(blood=True), "“blood”: “True” is not a whole number"),
        (own(track="XX"), "not a health track"),
        ("Name,Damage,Type\nFalx,3,lethal", "an equipment table"),
        ("Name,Kind,Str\nFang,werewolf,4", "Row 2, column “Kind”: “werewolf” is not a vampire"),
        ("Kind,Str,Dex\nghoul,3,2\nmortal,2,2", "no Name column"),
        ("Name,Str\nTitus,3.5", "Row 2, column “Str”"),
        ("Name,Str\nTitus,3 (5)", "Row 2, column “Str”"),
        ("Name,Str\nTitus,3\ntitus,4", "Row 3: “titus” is in the file twice"),
        ("Fang: Str 4, werewolf", "“werewolf” is not a vampire"),
        ("Titus: Str 3\n" * 5001, "more than 5,000 rows"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_what_cannot_be_imported_is_refused_by_name(data, message):
    with pytest.raises(Unreadable, match=message):
        read(data)


def test_the_importers_blood_table_is_the_engines():
    for kind in ("vampire", "ghoul", "mortal"):
        for generation in range(4, 16):
            assert usual_blood(kind, generation) == limits(kind, generation)[:2]


def places_in(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places_in(value[key])


@pytest.mark.parametrize("source", [*LAYOUTS, "own"])
def test_a_wrong_type_anywhere_in_a_json_file_is_read_or_refused(source):
    document = {"characters": read(as_json(actor("flat")))} if source == "own" else actor(source)
    refusals = 0
    for holder, key in list(places_in(document)):
        kept = holder[key]
        for wrong in (None, [[]], {"a": 1}, "\0\ud800", 1e99, True):
            holder[key] = wrong
            try:
                json.dumps(read(as_json(document)), ensure_ascii=False).encode()
            except Unreadable as refusal:
                refusals += bool(str(refusal).encode())
        holder[key] = kept
    assert refusals > 50


PIECES = ["Str", "Blood", "gen", "Name", "Weapon", "Titus", "3", "10th", "•", "²", "٣", *":,/()-\n *"]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14))
def test_any_typed_text_is_read_or_refused_in_one_line(pieces):
    try:
        assert read("".join(pieces))
    except Unreadable as refusal:
        assert len(str(refusal).splitlines()) == 1

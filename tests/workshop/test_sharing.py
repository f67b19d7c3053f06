"""The rules file, and the page that players read."""

import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from msgspec.structs import replace

from combat import archive
from combat.engine.catalog.schema import Always, Catalog, ConditionDefinition, Modifier
from combat.engine.model import items
from combat.rulebook import file as rules_file
from combat.services import house_rules
from equipment.models import RECORD_FIELDS
from equipment.services import powers
from tests.factories import CampaignFactory, SeatFactory
from tests.site.forms import untouched
from tests.workshop.test_editor import words

FIRST_FORMAT = Path(__file__).parent / "rules-1.json"
BARE = {"sictransit": "rules", "format": 1, "rules": "gloria-mundi"}


@pytest.fixture
def elsewhere(rome):
    return CampaignFactory(owner=rome.owner, rules="forum", own_traits=["hacking"])


def exported(client, campaign):
    return client.get(reverse("export_rules", args=[campaign.pk])).content


def preview(client, campaign, content):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return client.post(
        reverse("import_rules", args=[campaign.pk]), {"file": SimpleUploadedFile("rules.json", content)}
    )


def confirm(client, campaign, previewed, **fields):
    response = client.post(reverse("import_rules", args=[campaign.pk]), untouched(previewed) | fields)
    campaign.refresh_from_db()
    return response


def test_another_table_takes_the_sheet_the_traits_and_both_catalogs(client, rome, elsewhere, open_tab):
    open_tab().save(creative_successes="4", own_traits="Lore")
    rome.refresh_from_db()
    awe = powers.catalog_of(rome.pk).actions["Awe"]
    powers.save_definitions(rome, replace(awe, name="Bearing", roll=replace(awe.roll, traits=("lore",))))
    previewed = preview(client, elsewhere, exported(client, rome))
    for line in (
        "Preset: Forum → Gloria Mundi",
        "Successes for an aim: 5 → 4",
        "Gladius (added)",
        "Club (changed)",
        "Bearing (added)",
    ):
        assert line in previewed.text
    assert not elsewhere.items.filter(name="Gladius")
    had = powers.catalog_of(elsewhere.pk)

    confirm(client, elsewhere, previewed)
    assert house_rules.values_of(elsewhere) == house_rules.values_of(rome) | {
        "own_traits": ["hacking", "lore"]
    }
    assert all(item.record() == elsewhere.items.get(name=item.name).record() for item in rome.items.all())
    assert elsewhere.items.filter(name="Shotgun")
    assert powers.catalog_of(elsewhere.pk) == Catalog.of(
        *had.definitions, *powers.catalog_of(rome.pk).definitions
    )
    assert "Preset: Forum → Gloria Mundi" in words(
        client.get(reverse("rule_history", args=[elsewhere.pk])).text
    )
    assert "already plays by everything" in preview(client, elsewhere, exported(client, rome)).text


def test_rules_in_plain_words_travel_in_both_files_and_replace_none(client, rome, elsewhere, open_tab):
    open_tab().save(written_rules="Stunts gain a die.\nNo phones.")
    open_tab(elsewhere).save(written_rules="No phones.\nBring snacks.")
    confirm(client, elsewhere, preview(client, elsewhere, exported(client, rome)))
    assert elsewhere.written_rules == ["No phones.", "Bring snacks.", "Stunts gain a die."]
    copy = archive.restore(archive.read(archive.export(elsewhere)), rome.owner)
    assert copy.written_rules == elsewhere.written_rules


def test_a_player_reads_the_written_rules_and_those_that_always_apply_to_a_player(rome, open_tab):
    open_tab().save(written_rules="<u>Stunts gain a die.")
    rome.characters.filter(name="Marcus").update(clan="Ventrue")
    least = (Modifier("any", least=1),)
    for name, clans in (("Last Die", ()), ("Blue Blood", ("Ventrue",)), ("Lupine", ("Werewolf",))):
        powers.save_definitions(rome, ConditionDefinition(name, modifiers=least, always=Always(clans=clans)))
    phone = Client()
    phone.cookies[f"seat{rome.pk}"] = SeatFactory(character=rome.characters.get(name="Marcus")).key
    source = phone.get(reverse("table_rules", args=[rome.pk])).text
    assert "&lt;u&gt;Stunts gain a die." in source
    always = words(source).partition("Rules that always apply")[2].partition("Weapons")[0]
    assert "Last Die Always applies to everyone" in always and "Blue Blood" in always
    assert (source.count("Last Die"), source.count("Lupine")) == (1, 0)


def test_a_part_can_be_left_out(client, rome, elsewhere):
    confirm(client, elsewhere, preview(client, elsewhere, exported(client, rome)), part="items")
    assert (elsewhere.rules, elsewhere.house_rules) == ("forum", {})
    assert elsewhere.items.filter(name="Gladius")


def test_a_preview_that_is_no_longer_true_saves_nothing(client, rome, open_tab):
    previewed = preview(client, rome, BARE | {"house_rules": {"telling_levels": 2}})
    open_tab().save(creative_successes="4")
    assert "has changed since that preview" in confirm(client, rome, previewed).text
    assert rome.house_rules == {"creative_successes": 4}


def test_a_file_in_the_first_format_opens_whole(client, elsewhere):
    confirm(client, elsewhere, preview(client, elsewhere, FIRST_FORMAT.read_bytes()))
    assert elsewhere.house_rules == {"initiative_traits": ["wits", "arena_lore"], "creative_successes": 4}
    assert elsewhere.items.get(name="Falx").dice == 4
    catalog = powers.catalog_of(elsewhere.pk)
    assert catalog.actions["Kick Sand"].success[0].effects[0].condition in catalog.conditions


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_reads_the_same(encoding):
    text = FIRST_FORMAT.read_text("utf-8")
    assert rules_file.read(text.replace("\n", "\r\n").encode(encoding)) == rules_file.read(text.encode())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "The file is empty."),
        (b'{"sictransit": "rules"', "the file is cut short"),
        ({"rules": "forum", "combatants": []}, "holds a fight or characters"),
        ([], "That is not a rules file"),
        (BARE | {"format": 3}, "format 3, from a later release"),
        (BARE | {"rules": "v21"}, 'Did you mean "v20"?'),
        (BARE | {"house_rules": {"creative_sucesses": 4}}, 'Did you mean "creative_successes"?'),
        (BARE | {"house_rules": {"soak_difficulty": 11}}, "a whole number from 2 to 10, not 11"),
        (BARE | {"house_rules": {"dodge_ability": "hacking"}}, '"dodge_ability" cannot be "hacking"'),
        (BARE | {"written_rules": [3]}, "Rules in plain words are a list of texts."),
        (BARE | {"own_traits": ["Melee"]}, "Every sheet has Melee already."),
        (
            BARE | {"items": [{"name": "Falx", "dice": 99}]},
            'item "Falx": Damage dice: Ensure this value is less than',
        ),
        (
            BARE | {"items": [{"name": "Falx", "dice": 1}, {"name": "falx", "dice": 2}]},
            "two items are called",
        ),
        (
            BARE | {"items": [{"name": "É", "dice": 1}, {"name": "E\u0301", "dice": 2}]},
            "two items are called",
        ),
        (BARE | {"items": [{"name": "A\0", "dice": 1}]}, "control characters"),
        (
            BARE | {"actions": [{"name": "Zap", "cost": {"blod": 1}}]},
            "action 1 (Zap): Object contains unknown field `blod`",
        ),
        (
            BARE | {"actions": [{"name": "Zap", "roll": {"traits": ["zeal"]}}]},
            "Zap: There is no trait called “zeal”.",
        ),
    ],
)
@pytest.mark.slow
def test_a_refusal_names_its_cause(client, elsewhere, content, cause):
    page = words(preview(client, elsewhere, content).text)
    assert cause in page
    assert "Nothing was imported." in page


def test_a_player_reads_the_sheet_the_equipment_and_their_own_powers(rome, open_tab):
    open_tab().save(creative_successes="4", celerity_trade_dice="0", initiative_roll="d10")
    rome.characters.filter(name="Marcus").update(traits={"presence": 1})
    rome.items.filter(name="Gladius").update(dice=5, notes="Cursed", name="<u>Gladius")
    phone = Client()
    phone.cookies[f"seat{rome.pk}"] = SeatFactory(character=rome.characters.get(name="Marcus")).key
    source = phone.get(reverse("table_rules", args=[rome.pk])).text
    page = words(source)
    assert "An aim comes off with 4 or more net successes. house rule" in page
    assert "Celerity actions cannot be traded for initiative. house rule" in page
    assert "<u>Gladius metal Str + 5 lethal Melee" in page
    own = page.rpartition("Your powers")[2].partition("Maneuvers")[0]
    assert ("Awe" in own, "Dread Gaze" in own, "Dread Gaze" in page) == (True, False, True)
    for absent in ("The initiative roll is at difficulty", "Cursed", "Titus", "Change them", "<u>"):
        assert absent not in source


def test_the_books_lines_are_saved_and_read_back_on_the_tables_page(client, rome, open_tab):
    switches = dict.fromkeys(("ammunition", "block_and_parry", "dazed", "armor_breaks"), "True")
    others = {"declaration": "slowest_first", "healing": "roll", "unrolled": "soak"}
    open_tab().save(**switches, **others, celerity="per_action", celerity_actions_a_point="3")
    page = words(client.get(reverse("table_rules", args=[rome.pk])).text).replace(" .", ".")
    for ending in (
        "rounds are counted",
        "can be blocked or parried",
        "dazes you",
        "destroys it",
        "beforehand, slowest first",
        "takes a roll, unless you give it your action",
        "count as successes for soak",
        "one point of blood buys is 3",
    ):
        assert f"{ending}. house rule" in page


def test_every_field_of_an_item_is_stored_and_so_a_thrown_weapon_stays_thrown(client, rome):
    assert set(RECORD_FIELDS) == set(items.Item.__struct_fields__)
    dart = {"name": "Dart", "dice": 1, "ranged": True, "thrown": True}
    previewed = preview(client, rome, BARE | {"items": [dart]})
    assert "ranged, thrown" in previewed.text
    confirm(client, rome, previewed)
    assert dart.items() <= json.loads(exported(client, rome))["items"][-1].items()


def test_another_presets_file_does_not_leave_the_old_bite_in_force(client, rome, elsewhere):
    [bite] = rome.items.filter(innate="vampires")
    assert bite.name != elsewhere.items.get(innate="vampires").name
    confirm(client, elsewhere, preview(client, elsewhere, exported(client, rome)))
    assert elsewhere.items.get(innate="vampires").record() == bite.record()

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from tests.factories import CampaignFactory, CharacterFactory
from tests.importing.samples import NPCS, actor, as_json, as_xlsx


def preview(client, campaign, source, **more):
    sent = {"text": source} if isinstance(source, str) else {"file": SimpleUploadedFile("sheet", source)}
    return client.post(reverse("import_characters", args=[campaign.pk]), sent | more)


def bring_in(client, campaign, source, **more):
    page = preview(client, campaign, source, **more)
    carried = {name: page.context[name] for name in ("read", "previewed")}
    assert client.post(reverse("import_characters", args=[campaign.pk]), carried).status_code == 302
    return page


def export(client, campaign, **query):
    return client.get(reverse("export_characters", args=[campaign.pk]), query)


def gear(sheet):
    return sorted((gear.place, gear.item.name) for gear in sheet.gear.all())


def test_a_preview_shows_what_was_understood_and_what_was_not_and_saves_nothing(storyteller, campaign):
    page = preview(storyteller, campaign, "Name: <q>Titus</q>\nStr 3, Melee •••, gladius, <q>hat</q>").text
    assert "Melee 3" in page and "Gladius (in hand)" in page
    assert "“&lt;q&gt;hat&lt;/q&gt;” was not understood" in page and "<q>" not in page
    assert not campaign.characters.exists()


def test_a_spreadsheet_becomes_sheets_with_their_gear(storyteller, campaign):
    bring_in(storyteller, campaign, as_xlsx(NPCS), role="template")
    titus = campaign.characters.get(name="Titus")
    assert (titus.role, titus.traits["celerity"], titus.blood, titus.willpower_rating) == (
        "template",
        2,
        9,
        6,
    )
    assert gear(titus) == [("carried", "Net"), ("carried", "Stake"), ("weapon", "Gladius")]


def test_the_campaigns_own_weapon_wins_over_foundrys_figures(storyteller, campaign):
    bring_in(storyteller, campaign, as_json(actor("nested")))
    livia = campaign.characters.get()
    assert (livia.role, livia.gear.get(place="weapon").item.dice) == ("player", 3)


def test_an_update_changes_only_what_the_file_says(storyteller, campaign):
    titus = CharacterFactory(
        campaign=campaign,
        name="Titus",
        traits={"strength": 2, "dodge": 3},
        track="L",
        notes="Owes a boon",
        wears={"weapon": "Club", "armor": "Lorica Hamata"},
    )
    assert "Strength: 2 → 4" in bring_in(storyteller, campaign, "TITUS: Str 4, gladius").text
    titus.refresh_from_db()
    assert (titus.name, titus.role, titus.track, titus.notes) == ("Titus", "player", "L", "Owes a boon")
    assert (titus.traits["strength"], titus.traits["dodge"]) == (4, 3)
    assert gear(titus) == [("armor", "Lorica Hamata"), ("weapon", "Gladius")]


@pytest.mark.parametrize(("held", "expected"), [(True, ("A", 3, 1)), (False, ("LBB", 7, 4))])
def test_a_running_fight_keeps_the_health_of_a_sheet_that_it_holds(storyteller, campaign, held, expected):
    livia = CharacterFactory(campaign=campaign, name="Livia", track="A", blood=3, willpower=1)
    livia.parts.create(encounter=campaign.encounters.create(name="Ambush"), fighter="f1", held=held)
    page = bring_in(storyteller, campaign, as_json(actor("flat")))
    livia.refresh_from_db()
    assert (livia.track, livia.blood, livia.willpower) == expected
    assert livia.traits["dexterity"] == 4
    assert ("A running fight holds this sheet" in page.text) == held


def test_neither_a_nameless_block_nor_a_trashed_name_overwrites_a_sheet(storyteller, campaign):
    CharacterFactory(campaign=campaign, name="Unnamed")
    CharacterFactory(campaign=campaign, name="Titus", deleted_at=timezone.now())
    assert bring_in(storyteller, campaign, "Str 3\n\nTitus: Str 4").context["tally"] == "2 added"
    assert campaign.characters.count() == 4


def test_export_then_import_changes_nothing_and_fills_another_campaign(storyteller, campaign):
    CharacterFactory(campaign=campaign, role="template", kind="mortal", plural="Cainites", dodges="never")
    CharacterFactory(
        campaign=campaign,
        name="Zoë",
        role="npc",
        pronoun="she",
        shown_name="A beggar",
        passes_as_mortal=True,
        generation=3,
        blood_pool=60,
        blood_per_round=12,
        trait_maximum=10,
        blood=0,
        willpower=0,
        traits={"appearance": 0, "melee": 9},
        specialties={"melee": "swords (short)"},
        track="ALB",
        conditions=["maimed"],
        notes="Two\r\nlines",
        wears={"weapon": "Scutum", "shield": "Scutum", "carried": ["Pilum", "Pilum", "Leather / Hide"]},
    )
    data = export(storyteller, campaign).content
    assert preview(storyteller, campaign, data).context["tally"] == "2 unchanged"
    other = CampaignFactory(owner=campaign.owner)
    bring_in(storyteller, other, data)
    assert export(storyteller, other).content == data


def test_one_sheet_downloads_alone(storyteller, campaign, elsewhere):
    titus, _ = CharacterFactory(campaign=campaign, name="Titus"), CharacterFactory(campaign=campaign)
    response = export(storyteller, campaign, character=titus.pk)
    assert [sheet["name"] for sheet in response.json()["characters"]] == ["Titus"]
    assert response["Content-Disposition"] == 'attachment; filename="titus.json"'
    for stranger in (CharacterFactory(campaign=elsewhere).pk, "x", "9" * 40):
        assert export(storyteller, campaign, character=stranger).status_code == 404


def test_another_storytellers_characters_can_be_neither_read_nor_written(storyteller, elsewhere):
    assert export(storyteller, elsewhere).status_code == 404
    assert preview(storyteller, elsewhere, "Titus: Str 3").status_code == 404


@pytest.mark.parametrize(
    ("text", "cause"), [("Name,Str\nTitus,33", "from 0 to 15"), ("Ti\0tus: Str 3", "NUL")]
)
def test_a_refusal_names_the_cause_and_keeps_what_was_typed(storyteller, campaign, text, cause):
    page = preview(storyteller, campaign, text).text
    assert cause in page and text.replace("\0", "") in page


def test_what_new_sheets_become_can_be_chosen_in_the_preview(storyteller, campaign):
    page = preview(storyteller, campaign, "Titus: Str 3, Dex 4")
    before_the_button = page.text.partition(">Import</button>")[0]
    assert page.text.count("New sheets become") == before_the_button.count("New sheets become") == 1
    carried = {name: page.context[name] for name in ("read", "previewed")}
    storyteller.post(reverse("import_characters", args=[campaign.pk]), carried | {"role": "player"})
    assert campaign.characters.get().role == "player"

"""The preview of characters, corrected before it is saved."""

import pytest
from django.urls import reverse

from tests.equipment.test_import_characters import bring_in, export, gear, preview
from tests.factories import CampaignFactory, CharacterFactory
from tests.importing.samples import as_json

pytestmark = pytest.mark.django_db


@pytest.fixture
def campaign():
    return CampaignFactory()


@pytest.fixture
def storyteller(client, campaign):
    client.force_login(campaign.owner)
    return client


@pytest.fixture
def send(storyteller, campaign):
    def send(page, **fields):
        carried = {name: page.context[name] for name in ("read", "previewed")}
        fields = {name.replace("_", "-"): value for name, value in fields.items()}
        return storyteller.post(reverse("import_characters", args=[campaign.pk]), carried | fields)

    return send


def test_a_name_a_kind_and_ratings_are_mended_and_saved_at_once(storyteller, campaign, send):
    page = preview(storyteller, campaign, "Str 3, Dex 4, Brawl 2, Potence 1")
    typed = (
        page.context["cards"][0]["ratings"].replace("Strength 3", "Strength 5").replace("Brawl 2", "Melee 3")
    )
    assert send(page, name_0="Brutus", kind_0="ghoul", ratings_0=f"{typed}\r\ngladius").status_code == 302
    sheet = campaign.characters.get()
    assert (sheet.name, sheet.kind, gear(sheet)) == ("Brutus", "ghoul", [("weapon", "Gladius")])
    assert [sheet.traits.get(name) for name in ("strength", "dexterity", "melee", "brawl")] == [5, 4, 3, None]


def test_a_mistyped_mend_is_shown_and_loses_nothing(storyteller, campaign, send):
    page = send(preview(storyteller, campaign, "Titus: Str 3"), name_0="Tito", ratings_0="Strength 3.5")
    assert "“Strength 3.5” was not understood" in page.text and not campaign.characters.exists()
    send(page)
    assert campaign.characters.get(name="Tito").traits["strength"] == 3


def test_two_are_joined_and_where_they_differ_is_asked(storyteller, campaign, send):
    page = preview(storyteller, campaign, "Titus: Str 3, Dex 2\n\nStr 4, Melee 3\n\nLivia: Str 1")
    assert "Is this a new character?" in page.text
    assert "Answer the questions" in send(page).text
    page = send(page, keep_1="join", keep_2="skip")
    assert "Which is its Strength?" in page.text and not campaign.characters.exists()
    assert send(page, name_0="Titus", strength_0="9").status_code == 200
    send(page, name_0="Titus", strength_0="4")
    sheet = campaign.characters.get()
    assert [sheet.traits[name] for name in ("strength", "dexterity", "melee")] == [4, 2, 3]


def test_a_mended_name_overwrites_no_sheet_unseen(storyteller, campaign, send):
    livia = CharacterFactory(campaign=campaign, name="Livia", traits={"strength": 1})
    page = send(preview(storyteller, campaign, "Titus: Str 3"), name_0="livia")
    livia.refresh_from_db()
    assert "Strength: 1 → 3" in page.text and livia.traits["strength"] == 1
    assert send(page).status_code == 302


def test_a_line_that_was_not_understood_is_marked_in_its_place(storyteller, campaign):
    page = preview(storyteller, campaign, "Titus\nStr 3\nMelee 3.5 <script>\nBrawl 2").text
    assert '<li value="3"><mark>Melee 3.5 &lt;script&gt;</mark></li>' in page


def test_blank_cells_keep_what_a_sheet_has_and_none_takes_it_away(storyteller, campaign):
    wears = {"weapon": "Club", "armor": "Lorica Hamata"}
    titus = CharacterFactory(campaign=campaign, name="Titus", notes="A boon", track="L", wears=wears)
    bring_in(storyteller, campaign, "Name,Str,Weapon,Armor,Notes,Wounds\nTitus,4,,none,,")
    titus.refresh_from_db()
    assert (titus.notes, titus.track, titus.kind, gear(titus)) == (
        "A boon",
        "L",
        "vampire",
        [("weapon", "Club")],
    )


def test_names_that_differ_only_unseen_still_export_and_import(storyteller, campaign):
    for dots, name in enumerate(["Jan Smit", "Jan  Smit", "Zoe\u0308", "Zoë"], 1):
        CharacterFactory(campaign=campaign, name=name, traits={"strength": dots})
    data = export(storyteller, campaign).content
    assert preview(storyteller, campaign, data).context["tally"] == "4 unchanged"
    other = CampaignFactory(owner=campaign.owner)
    bring_in(storyteller, other, data)
    assert [sheet.name for sheet in other.characters.all()] == ["Jan Smit", "Jan Smit (2)", "Zoë", "Zoë (2)"]


def test_a_campaigns_own_trait_is_read_from_a_stat_block(storyteller, campaign):
    campaign.own_traits = ["sea_lore"]
    campaign.save()
    bring_in(storyteller, campaign, "Titus: Str 3, Sea Lore ● ● ●")
    assert campaign.characters.get().traits["sea_lore"] == 3


def test_our_file_carries_clans_tracks_beasts_and_own_traits(storyteller, campaign):
    CharacterFactory(
        campaign=campaign, clan="Ghouls' Bane", generation=16, traits={"path_of_blood": 2, "sea_lore": 3}
    )
    beast = {"kind": "animal", "health_track": [0] * 9, "track": "L" * 9, "traits": {"strength": 12}}
    CharacterFactory(campaign=campaign, side="coterie", drained=2, days_healing=4, **beast)
    data = export(storyteller, campaign).content
    other = CampaignFactory(owner=campaign.owner)
    bring_in(storyteller, other, data)
    other.refresh_from_db()
    assert export(storyteller, other).content == data and other.own_traits == ["sea_lore"]
    assert other.characters.get(kind="animal").health_track == [0] * 9


def test_a_file_of_version_one_leaves_the_newer_fields_alone(storyteller, campaign):
    titus = CharacterFactory(campaign=campaign, name="Titus", clan="Brujah", health_track=[0, 0, 5])
    characters = [{"name": "Titus", "traits": {"strength": 4}}, {"name": "Livia"}]
    bring_in(
        storyteller,
        campaign,
        as_json({"format": "sictransit-characters", "version": 1, "characters": characters}),
    )
    titus.refresh_from_db()
    assert (titus.clan, titus.health_track, titus.traits["strength"]) == ("Brujah", [0, 0, 5], 4)
    assert campaign.characters.get(name="Livia").kind == "vampire"


def test_a_prepared_fight_follows_a_role_that_an_import_changes(storyteller, campaign):
    guard = CharacterFactory(campaign=campaign, name="Guard", role="template")
    line = campaign.encounters.create(name="Gate").entrants.create(character=guard, count=6, hidden=True)
    bring_in(storyteller, campaign, "Name,Role,Strength\nGuard,player,3")
    line.refresh_from_db()
    assert (line.count, line.side, line.hidden) == (1, "coterie", False)


@pytest.mark.parametrize(
    ("read", "typed", "expected"),
    [
        ("Gear: Gladius", "Gear: Lorica Hamata", [("armor", "Lorica Hamata"), ("weapon", "Gladius")]),
        ("Carried: Net", "Carried: Knife", [("carried", "Knife"), ("carried", "Net")]),
        ("Weapon: Gladius", "Weapon: Spear", [("carried", "Gladius"), ("weapon", "Spear")]),
        ("Weapon: Gladius", "Weapon: Gladius", [("weapon", "Gladius")]),
        ("Weapon: Gladius", "Weapon: none", []),
    ],
)
def test_gear_typed_in_the_preview_joins_the_gear_that_was_read(
    storyteller, campaign, send, read, typed, expected
):
    send(
        preview(storyteller, campaign, f"Titus: Str 3\n{read}"),
        name_0="Titus",
        ratings_0=f"Strength 3\n{typed}",
    )
    assert gear(campaign.characters.get()) == expected


def test_one_is_split_in_two_and_what_was_mended_stays_with_the_first(storyteller, campaign, send):
    page = preview(
        storyteller, campaign, "Titus\nStr 3, Melee 2\nNature: Judge\nLivia\nAuspex 2\nGear: knife"
    )
    assert page.context["tally"] == "1 added"
    page = send(page, name_0="Tito", split_0="4")
    assert page.context["tally"] == "2 added" and not campaign.characters.exists()
    send(page)
    tito, livia = campaign.characters.all()
    assert (tito.name, tito.details, tito.traits.get("auspex"), gear(tito)) == (
        "Tito",
        "Nature: Judge",
        None,
        [],
    )
    assert (livia.name, livia.traits["auspex"], gear(livia)) == ("Livia", 2, [("weapon", "Knife")])


def test_details_are_mended_saved_and_exported(storyteller, campaign, send):
    page = preview(storyteller, campaign, "Titus: Str 3\nNature: Judge\nThanks, all of you!")
    send(page, name_0="Titus", details_0="Nature: Judge\r\nFlaws: Lame")
    assert export(storyteller, campaign).json()["characters"][0]["details"] == "Nature: Judge\nFlaws: Lame"


def test_an_update_leaves_the_virtues_alone_and_shows_what_the_details_gain(storyteller, campaign):
    titus = CharacterFactory(campaign=campaign, name="Titus", traits={"courage": 1}, details="Nature: Judge")
    page = bring_in(storyteller, campaign, "Titus: Str 3\nDemeanor: Rebel")
    titus.refresh_from_db()
    assert (titus.traits["courage"], titus.traits.get("humanity")) == (1, None)
    assert "Details gain: Demeanor: Rebel" in page.text and titus.details == "Nature: Judge\nDemeanor: Rebel"

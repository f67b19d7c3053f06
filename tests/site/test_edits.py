"""No edit is lost, and none overwrites in silence."""

import io

import pytest
from django.urls import reverse

from campaign.importing.characters import read_characters
from campaign.importing.saving import plan_characters
from campaign.services import stale
from combat import archive
from combat.models import Encounter
from combat.services import roster, writing
from tests.factories import CharacterFactory
from tests.site.forms import untouched


@pytest.fixture
def settings_url(campaign):
    return reverse("campaign_settings", args=[campaign.pk])


@pytest.fixture
def new_fight(campaign):
    return reverse("new_fight", args=[campaign.pk])


def edit_sheet(st, sheet, **edits):
    url = reverse("sheet", args=[sheet.pk], query={"edit": ""})
    page = st.post(url, untouched(st.get(url)) | edits, follow=True)
    sheet.refresh_from_db()
    return page


def test_a_damaged_hidden_field_makes_every_difference_a_clash():
    merged = stale.merge("nonsense", {"a": 1, "b": 3}, {"a": 1, "b": 2})
    assert merged.clashes == ["b"]
    assert stale.merge(stale.remember(merged.seen), {"a": 1, "b": 3}, {"a": 1, "b": 2})[:2] == (
        {"a": 1, "b": 3},
        [],
    )


def test_settings_from_an_older_tab_keep_the_newer_edit(st, campaign, settings_url):
    older = untouched(st.get(settings_url))
    st.post(settings_url, older | {"name": "Nova Roma"})
    st.post(settings_url, older | {"willpower_a_night": 2})
    campaign.refresh_from_db()
    assert (campaign.name, campaign.willpower_a_night) == ("Nova Roma", 2)


def test_two_tabs_that_change_the_same_setting_are_told_and_the_second_may_insist(st, campaign, settings_url):
    older = untouched(st.get(settings_url))
    st.post(settings_url, older | {"name": "Nova Roma", "willpower_a_night": 3})
    page = st.post(settings_url, older | {"name": "Byzantium"})
    assert "Name is now “Nova Roma”" in page.text
    st.post(settings_url, untouched(page))
    campaign.refresh_from_db()
    assert (campaign.name, campaign.willpower_a_night) == ("Byzantium", 3)


def test_two_tabs_that_change_the_same_trait_are_told(st, campaign):
    sheet = CharacterFactory(campaign=campaign)
    url = reverse("sheet", args=[sheet.pk], query={"edit": ""})
    older = untouched(st.get(url))
    edit_sheet(st, sheet, melee=4, brawl=1)
    page = st.post(url, older | {"melee": 5})
    assert "Melee is now “4”" in page.text
    st.post(url, untouched(page))
    sheet.refresh_from_db()
    assert (sheet.traits["melee"], sheet.traits["brawl"]) == (5, 1)


@pytest.mark.parametrize("typed", ["", "99"])
def test_only_a_vampire_needs_a_generation(st, campaign, typed):
    sheet = CharacterFactory(campaign=campaign, generation=9)
    assert "Generation: " in edit_sheet(st, sheet, generation=typed).text
    assert "is saved" in edit_sheet(st, sheet, generation=typed, kind="mortal").text
    assert (sheet.kind, sheet.generation) == ("mortal", 9)


@pytest.mark.parametrize("twin", ["Zoë  Smit", "Zoe\u0308 Smit", "zoë\u00a0smit"])
def test_names_that_look_the_same_are_the_same(st, campaign, twin):
    CharacterFactory(campaign=campaign, name="Zoë Smit")
    assert "already has a character" in edit_sheet(st, CharacterFactory(campaign=campaign), name=twin).text


def test_a_name_is_stored_tidy_and_an_older_pair_can_still_be_edited(st, campaign):
    first, second = (CharacterFactory(campaign=campaign, name=name) for name in ("Jan Smit", "Jan  Smit"))
    assert "is saved" in edit_sheet(st, second, melee=3).text
    edit_sheet(st, first, name="Zoe\u0308   Smit")
    assert first.name == "Zoë Smit"


def test_a_refused_start_leaves_no_fight_and_keeps_what_was_typed(st, campaign, new_fight):
    page = st.post(new_fight, {"name": "Hunt", "then": "formal"})
    assert "Choose at least one fighter" in page.text and untouched(page)["name"] == ["Hunt"]
    assert not Encounter.objects.exists()


def test_a_roster_from_an_older_tab_keeps_the_newer_lines(st, campaign):
    wolf, bear = (
        CharacterFactory(campaign=campaign, name=name, role="template") for name in ("Wolf", "Bear")
    )
    fight = Encounter.objects.create(campaign=campaign, name="Hunt")
    url = reverse("fight", args=[fight.pk])
    older = untouched(st.get(url)) | {"then": "save"}
    st.post(url, older | {f"count.{wolf.pk}": 3})
    st.post(url, older | {f"count.{bear.pk}": 2})
    assert [str(line) for line in fight.entrants.all()] == ["Wolf x3", "Bear x2"]
    assert "while your form was open" in st.post(url, older | {f"count.{wolf.pk}": 5}).text


def test_a_roster_edited_after_its_fight_began_is_refused_aloud_but_a_second_start_is_not(st, campaign):
    wolf = CharacterFactory(campaign=campaign, name="Wolf", role="template")
    fight = Encounter.objects.create(campaign=campaign, name="Hunt")
    url = reverse("fight", args=[fight.pk])
    form = untouched(st.get(url)) | {f"count.{wolf.pk}": 3, "then": "formal"}
    assert [st.post(url, form).status_code for _ in range(2)] == [302, 302]
    assert "was started while your form was open" in st.post(url, form | {f"count.{wolf.pk}": 5}).text


def test_a_prepared_fight_follows_a_change_of_role(st, campaign):
    sheet = CharacterFactory(campaign=campaign, role="template")
    line = Encounter.objects.create(campaign=campaign, name="Hunt").entrants.create(
        character=sheet, count=4, hidden=True
    )
    edit_sheet(st, sheet, role="player")
    line.refresh_from_db()
    assert (line.count, line.side, line.hidden) == (1, "coterie", False)
    edit_sheet(st, sheet, role="npc")
    line.refresh_from_db()
    assert line.side == "foes"


def test_an_ally_is_an_ally_in_the_next_roster(st, campaign, new_fight):
    ally = CharacterFactory(campaign=campaign, role="npc")
    st.post(new_fight, {"name": "Hunt", "then": "save", f"count.{ally.pk}": 1, f"side.{ally.pk}": "coterie"})
    picked = st.post(reverse("pick_fighter", args=[campaign.pk]), {"sheet": ally.pk})
    assert untouched(picked)[f"side.{ally.pk}"] == ["coterie"]


def test_a_sheet_has_a_clan_paths_own_traits_and_its_own_track(st, campaign):
    campaign.own_traits = ["blood", "sea_lore"]
    campaign.save()
    sheet = CharacterFactory(campaign=campaign)
    edits = {"own_blood": 2, "own_sea_lore": 3, "path_of_blood": 4, "strength": 12, "generation": 16}
    edit_sheet(st, sheet, clan="Tremere", health_track="0, 0, -1 −1 2 2 5 5", track="L" * 9, **edits)
    assert {"blood": 2, "sea_lore": 3, "path_of_blood": 4, "strength": 12}.items() <= sheet.traits.items()
    assert (sheet.health_track, sheet.blood) == ([0, 0, 1, 1, 2, 2, 5, 5], None)
    assert "The track has 3 boxes" in edit_sheet(st, sheet, health_track="0 1").text
    assert "such as 0 1 1 2 2 5" in edit_sheet(st, sheet, health_track="OK 1").text
    fight = Encounter.objects.create(campaign=campaign, name="Hunt")
    fight.entrants.create(character=sheet)
    [fighter] = roster.opening(fight).fighters.values()
    assert (fighter.clan, fighter.health.boxes, fighter.dots("sea_lore")) == ("Tremere", 9, 3)


def test_a_fight_starts_under_the_campaigns_house_rules(campaign):
    campaign.house_rules = {"to_hit_difficulty": 7}
    campaign.save()
    fight = Encounter.objects.create(campaign=campaign, name="Hunt")
    fight.entrants.create(character=CharacterFactory(campaign=campaign))
    roster.start(fight.pk)
    fight.refresh_from_db()
    assert writing.state_of(fight).sheet.to_hit_difficulty == 7


def test_a_new_campaign_can_play_v20(st):
    st.post("/campaigns/new/", {"name": "Chicago", "rules": "v20"})
    assert "V20 rules" in st.get("/").text


@pytest.mark.parametrize("names", [("Jan Smit", "Jan  Smit"), ("Zoë", "Zoe\u0308")])
def test_an_older_pair_of_like_names_comes_back_from_both_exports(st, campaign, names):
    for name, melee in zip(names, (1, 4), strict=True):
        CharacterFactory(campaign=campaign, name=name, traits={"melee": melee})
    with archive.opened(io.BytesIO(archive.export(campaign))) as file:
        copy = archive.restore(file, campaign.owner)
    assert sorted(sheet.traits["melee"] for sheet in copy.characters.all()) == [1, 4]

    exported = st.get(reverse("export_characters", args=[campaign.pk])).content
    changes = plan_characters(read_characters(exported, []), campaign)
    assert [change.verdict for change in changes] == ["unchanged"] * 2

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.models import Campaign, Character
from combat.models import Encounter, Participant
from combat.services import roster
from tests.factories import CharacterFactory, SeatFactory, UserFactory
from tests.site.forms import untouched


def test_a_new_campaign_gets_its_rule_sets_equipment(st):
    page = st.post("/campaigns/new/", {"name": "Chicago", "rules": "forum"}, follow=True)
    assert "<h1>Chicago</h1>" in page.text
    assert Campaign.objects.get(name="Chicago").items.filter(name="Shotgun").exists()


@pytest.mark.parametrize("bad", [{"rules": "chess"}, {"name": " "}, {"name": "a\0"}, {"name": "x" * 61}])
def test_a_bad_campaign_is_refused_on_its_form(st, bad):
    page = st.post("/campaigns/new/", {"name": "Chicago", "rules": "forum"} | bad)
    assert "errorlist" in page.text
    assert Campaign.objects.count() == 1


def test_settings_rename_and_set_the_willpower_of_a_night(st, campaign):
    url = reverse("campaign_settings", args=[campaign.pk])
    st.post(url, untouched(st.get(url)) | {"name": "Nova Roma", "willpower_a_night": 2})
    campaign.refresh_from_db()
    assert (campaign.name, campaign.willpower_a_night) == ("Nova Roma", 2)


def test_markup_in_names_stays_text(st, campaign):
    campaign.name = "<b>x"
    campaign.save()
    sheet = CharacterFactory(
        campaign=campaign, name="<b>y", notes="</textarea><b>", specialties={"melee": '"><b>'}
    )
    Encounter.objects.create(campaign=campaign, name="<b>z").entrants.create(character=sheet)
    urls = ["/", f"/campaigns/{campaign.pk}/", f"/join/{campaign.join_key}/", f"/characters/{sheet.pk}/"]
    pages = [st.get(url) for url in urls] + [st.post(f"/characters/{sheet.pk}/delete/", follow=True)]
    for page in [*pages, st.get("/trash/")]:
        assert "&lt;b&gt;" in page.text and "<b>" not in page.text


def test_the_campaign_page_costs_the_same_queries_however_large_the_cast(st, campaign):
    def queries_after_adding(count):
        for _ in range(count):
            sheet = CharacterFactory(campaign=campaign, wears={"weapon": "Gladius"})
            SeatFactory(character=sheet)
            Encounter.objects.create(campaign=campaign, name="Fight").entrants.create(character=sheet)
        with CaptureQueriesContext(connection) as queries:
            assert st.get(f"/campaigns/{campaign.pk}/").status_code == 200
        return len(queries)

    assert queries_after_adding(1) == queries_after_adding(5)


def test_deleting_asks_first_and_a_campaign_can_be_taken_back(st, campaign):
    page, join = f"/campaigns/{campaign.pk}/", f"/join/{campaign.join_key}/"
    assert "Delete Roma?" in st.get(f"{page}delete/").text
    assert st.get(page).status_code == 200
    st.post(f"{page}delete/")
    assert (st.get(page).status_code, st.get(join).status_code) == (404, 404)
    back = reverse("take_back_campaign", args=[campaign.pk])
    assert back in st.get("/trash/").text
    st.post(back)
    assert (st.get(page).status_code, st.get(join).status_code) == (200, 200)


def test_only_the_owner_deletes_a_campaign(client, campaign):
    helper = UserFactory()
    campaign.storytellers.add(helper)
    client.force_login(helper)
    assert client.post(f"/campaigns/{campaign.pk}/delete/").status_code == 403


def test_a_character_taken_back_is_renamed_if_another_has_the_name(st, campaign):
    old = CharacterFactory(campaign=campaign, name="Marcus")
    st.post(f"/characters/{old.pk}/delete/")
    CharacterFactory(campaign=campaign, name="marcus")
    page = st.post(reverse("take_back_sheet", args=[old.pk]), follow=True)
    assert "Marcus is back as Marcus (2)" in page.text
    assert Character.kept.get(pk=old.pk).name == "Marcus (2)"


def test_a_character_in_a_fight_cannot_be_deleted(st, campaign):
    sheet = CharacterFactory(campaign=campaign)
    fight = Encounter.objects.create(campaign=campaign, name="Ambush", status="running")
    Participant.objects.create(encounter=fight, character=sheet, fighter="a")
    page = st.post(f"/characters/{sheet.pk}/delete/")
    assert page.status_code == 409 and "Ambush" in page.text
    assert Character.kept.contains(sheet)


def started(campaign, *sheets):
    fight = Encounter.objects.create(campaign=campaign, name="Ambush")
    for sheet in sheets:
        fight.entrants.create(character=sheet)
    roster.start(fight.pk)
    fight.refresh_from_db()
    assert fight.status == "running"
    return fight


def test_a_deleted_fight_frees_its_sheets_and_holds_them_again_when_taken_back(st, campaign):
    fight = started(campaign, *CharacterFactory.create_batch(2, campaign=campaign))
    assert "Delete Ambush?" in st.get(reverse("delete_fight", args=[fight.pk])).text
    st.post(reverse("delete_fight", args=[fight.pk]))
    assert not Encounter.kept.exists() and not Participant.objects.filter(held=True).exists()
    st.post(reverse("take_back_fight", args=[fight.pk]))
    assert Encounter.kept.exists() and Participant.objects.filter(held=True).count() == 2


def test_a_fight_stays_in_the_trash_while_another_holds_its_sheets(st, campaign):
    sheets = CharacterFactory.create_batch(2, campaign=campaign)
    first = started(campaign, *sheets)
    st.post(reverse("delete_fight", args=[first.pk]))
    second = started(campaign, *sheets)
    page = st.post(reverse("take_back_fight", args=[first.pk]), follow=True)
    assert "notice error" in page.text
    assert list(Encounter.kept.all()) == [second]

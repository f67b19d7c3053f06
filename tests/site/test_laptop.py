import pytest
from django.test import Client
from django.urls import reverse

from campaign.models import Campaign, Character
from combat.models import Encounter
from sictransit.samples import first_run
from tests.factories import UserFactory
from tests.site.forms import untouched

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def on_a_laptop(settings):
    settings.STORYTELLER_KEY = "open-sesame"


def test_the_link_lands_on_the_ready_fights_each_with_a_start_button(client):
    first_run()
    page = client.get("/enter/open-sesame/", follow=True)
    assert page.redirect_chain == [("/", 302)]
    assert Encounter.objects.count() == 4
    for fight in Encounter.objects.all():
        assert f'action="{reverse("start_fight", args=[fight.pk])}"' in page.text


@pytest.mark.parametrize("key", ["open-sesam", "open-sesame2", "é", "%00"])
def test_a_wrong_key_signs_nobody_in(client, key):
    assert client.get(f"/enter/{key}/").status_code == 404
    assert "You must be invited in" in client.get("/", follow=True).text


def test_a_hosted_server_has_no_passwordless_link(client, settings):
    settings.STORYTELLER_KEY = ""
    assert client.get("/enter/open-sesame/").status_code == 404
    assert client.get("/enter//").status_code == 404


def test_a_laptop_takes_no_passwords_and_makes_no_accounts(client, settings):
    settings.SIGNUP = True
    user = UserFactory()
    user.set_password("a long password")
    user.save()
    client.post("/sign-in/", {"username": user.username, "password": "a long password"})
    assert "_auth_user_id" not in client.session
    assert client.get("/sign-up/").status_code == 404


def test_the_ambush_is_four_vampires_against_six_legionaries():
    first_run()
    entrants = Encounter.objects.get(name="Ambush on the Appian Way").entrants.all()
    roster = [(one.character.role, one.character.kind, one.count, one.side) for one in entrants]
    assert roster == [("player", "vampire", 1, "coterie")] * 4 + [("template", "mortal", 6, "foes")]


def test_every_sample_sheet_is_valid():
    first_run()
    for character in Character.objects.all():
        character.full_clean()
    assert Character.objects.get(name="Clarissa").gear.count() == 0


def test_samples_are_made_once_and_never_come_back():
    user = first_run()
    assert first_run() == user
    assert sorted(Campaign.objects.values_list("rules", flat=True)) == ["forum", "gloria-mundi"]
    Campaign.objects.all().delete()
    first_run()
    assert not Campaign.objects.exists()


def test_opening_the_link_again_leaves_open_tabs_able_to_save():
    browser = Client(enforce_csrf_checks=True)
    browser.get("/enter/open-sesame/")
    form = untouched(browser.get("/campaigns/new/")) | {"name": "Roma"}
    browser.get("/enter/open-sesame/")
    assert browser.post("/campaigns/new/", form).status_code == 302

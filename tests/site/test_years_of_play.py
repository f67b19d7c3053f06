"""Long lists, the trash emptied, an account's limit, and campaign files by way of a real server."""

import asyncio
import json
import re
import threading

import httpx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from benchmarks import growth
from campaign.models import Campaign, Character
from campaign.services import moving
from campaign.services.accounts import laptop_account
from campaign.views import streaming
from combat import archive
from combat.engine.model import codec
from combat.engine.model.commands import RollInitiative
from combat.models import Encounter, Step
from combat.services import roster, storage
from sictransit import quota
from sictransit.samples import roma_nocturna
from tests.factories import CampaignFactory, CharacterFactory, UserFactory
from tests.launcher.helpers import manage
from tests.loops import run_async


@pytest.fixture
def rome(db, client):
    """The sample, with its fight under way, and its owner signed in."""
    rome = roma_nocturna(UserFactory())
    rome.encounters.exclude(pk=rome.encounters.first().pk).delete()
    roster.start(rome.encounters.get().pk)
    client.force_login(rome.owner)
    return rome


@pytest.mark.parametrize(
    ("path", "trashed"), [("/campaigns/{}/", False), ("/campaigns/{}/chronicle/", False), ("/trash/", True)]
)
def test_a_long_list_of_fights_comes_in_pages_that_leave_none_out(st, campaign, path, trashed):
    for number in range(45):
        now = timezone.now()
        times = {"started_at": now, "closed_at": now, "deleted_at": now if trashed else None}
        campaign.encounters.create(name=f"Brawl no. {number}", status="closed", head=1, **times)
    pages = [
        set(re.findall(r"Brawl no\. (\d+)", st.get(path.format(campaign.pk), {"page": page}).text))
        for page in (1, 2, 3, "x", 99)
    ]
    assert [len(page) for page in pages] == [20, 20, 5, 20, 5]
    assert len(set().union(*pages)) == 45
    assert "?page=2" in st.get(path.format(campaign.pk)).text


def named_on(page):
    return re.search(r'name="named" value="([^"]*)"', page.text)[1]


def test_emptying_the_trash_asks_and_then_deletes_only_what_it_named(client, rome):
    fight, now = rome.encounters.get(), timezone.now()
    roster.trash(fight)
    old = roma_nocturna(rome.owner)
    roster.start(old.encounters.first().pk)
    Campaign.objects.filter(pk=old.pk).update(deleted_at=now)
    rome.characters.filter(name__in=["Cassius", "Locusta"]).update(deleted_at=now)

    question = client.get("/trash/empty/")
    assert "Cassius" in question.text and Step.objects.count() == 2
    # In another tab, one goes in and one comes out.
    rome.characters.filter(name="Marcus").update(deleted_at=now)
    rome.characters.filter(name="Locusta").update(deleted_at=None)
    assert (
        "3 things are gone" in client.post("/trash/empty/", {"named": named_on(question)}, follow=True).text
    )
    assert (list(Campaign.objects.all()), Encounter.objects.count(), Step.objects.count()) == ([rome], 0, 0)
    assert set(Character.objects.values_list("name", flat=True)) & {"Marcus", "Cassius", "Locusta"} == {
        "Marcus",
        "Locusta",
    }


def test_nobody_empties_anothers_trash_and_a_co_storyteller_spares_the_campaign(client, db):
    theirs, shared = (CampaignFactory(deleted_at=when) for when in (None, timezone.now()))
    sheet = CharacterFactory(campaign=theirs, deleted_at=timezone.now())
    shared.storytellers.add(partner := UserFactory())
    client.force_login(partner)
    client.post("/trash/empty/", {"named": f"character-{sheet.pk} campaign-{shared.pk}"})
    assert (Campaign.objects.count(), Character.objects.count()) == (2, 1)


def test_a_laptop_can_delete_a_campaign_from_a_hosts_backup(client, db, settings):
    settings.STORYTELLER_KEY = "key"
    campaign = CampaignFactory()
    moving.open_to_the_laptop()
    client.force_login(laptop_account()[0])
    assert client.post(f"/campaigns/{campaign.pk}/delete/").status_code == 302
    assert campaign.name in client.get("/trash/").text


def test_a_full_account_begins_nothing_until_it_makes_room(client, rome, settings):
    fight = rome.encounters.get()
    assert storage.used(rome.owner_id) > len(fight.steps.get().state) > storage.used(UserFactory().pk) == 0
    settings.STORAGE_BYTES = storage.used(rome.owner_id)
    new = {"name": "Another", "rules": "forum"}
    for path in ("/campaigns/new/", f"/fights/{fight.pk}/copy/", f"/campaigns/{rome.pk}/characters/new/"):
        refused = client.post(path, new)
        assert refused.status_code == 413 and "empty the trash" in refused.text
    assert "of your" in client.get("/trash/").text
    assert client.get(f"/campaigns/{rome.pk}/file/").status_code == 200

    client.post(f"/fights/{fight.pk}/delete/")
    client.post("/trash/empty/", {"named": named_on(client.get("/trash/empty/"))})
    assert client.post("/campaigns/new/", new).status_code == 302


def test_a_fight_under_way_runs_a_little_over_and_then_stops(client, rome, settings, monkeypatch):
    monkeypatch.setattr(quota, "POSTS_A_CHECK", 1)
    path = f"/fights/{rome.encounters.get().pk}/act/"
    roll = {"command": codec.dump(RollInitiative(rest="all"))}
    settings.STORAGE_BYTES = storage.used(rome.owner_id) - 1
    assert client.post(path, roll).status_code == 200
    settings.STORAGE_BYTES //= 2
    assert client.post(path, roll).status_code == 413
    client.force_login(UserFactory())
    assert client.post(path, roll).status_code == 404


def test_an_import_must_fit_a_hosted_account_and_a_laptop_has_no_limit(client, rome, settings):
    data = archive.export(rome)
    settings.STORAGE_BYTES = storage.used(rome.owner_id) + 1000
    page = client.post("/campaigns/import/", {"file": SimpleUploadedFile("roma.json", data)})
    assert page.status_code == 422 and "does not fit" in page.text
    settings.STORYTELLER_KEY = "key"
    assert (
        client.post("/campaigns/import/", {"file": SimpleUploadedFile("roma.json", data)}).status_code == 302
    )


def test_the_pages_script_is_told_each_stage_and_then_where_to_go(client, rome):
    file = SimpleUploadedFile("roma", client.get(f"/campaigns/{rome.pk}/file/").content)
    answer = client.post("/campaigns/import/", {"file": file}, headers={"Accept": "application/x-ndjson"})
    *progress, last = map(json.loads, answer.text.splitlines())
    assert [news["stage"] for news in progress if news["done"] == 1] == ["Reading", "Checking", "Saving"]
    assert "“Roma Nocturna (2)” is imported" in client.get(last["next"], follow=True).text


def test_work_stops_when_the_browser_leaves_and_a_fault_cuts_the_response():
    stopped = threading.Event()

    def endless(send):
        try:
            while True:
                send(b"more")
        finally:
            stopped.set()

    async def leave_early():
        chunks = streaming._from_a_thread(endless)
        assert await anext(chunks) == b"more"
        await chunks.aclose()
        assert await asyncio.to_thread(stopped.wait, 10)
        with pytest.raises(ZeroDivisionError):
            await anext(streaming._from_a_thread(lambda send: 1 / 0))

    run_async(leave_early())


def test_only_someone_signed_in_may_send_a_large_file(server):
    large = {"file": bytes(9 * 10**6)}
    with httpx.Client(base_url=server.url, follow_redirects=True) as browser:
        refused = browser.post("/campaigns/import/", files=large)
        assert refused.status_code == 413 and "Sign in" in refused.text
        browser.get(server.storyteller_link)
        browser.get("/campaigns/import/")
        browser.headers["X-CSRFToken"] = browser.cookies["csrftoken"]
        assert "not a campaign file" in browser.post("/campaigns/import/", files=large).text


@pytest.mark.slow
def test_the_benchmark_carries_both_forms_through_a_real_server(postgres_url, tmp_path):
    small = ["--fights", 1, "--rounds", 1, "--fighters", 12, "--json"]
    result = manage("bench", "growth", *small, home=tmp_path, env={"DATABASE_URL": postgres_url})
    assert result.stdout, result.stderr
    figures = json.loads(result.stdout)
    assert growth.TARGETS.keys() <= figures.keys()
    assert figures["campaign_file_mb"] < figures["json_file_mb"] / 20

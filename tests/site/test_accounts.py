from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.db.models import F
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaign.models import Invitation, RateCount
from tests.factories import UserFactory
from tests.site.forms import change_mark

pytestmark = pytest.mark.django_db
PASSWORD = "seven hills at dusk"


def newcomer(name="ada"):
    return {"username": name, "password1": PASSWORD, "password2": PASSWORD}


def sign_in(password=PASSWORD, name="ada", url="/sign-in/", **extra):
    return Client().post(url, {"username": name, "password": password}, **extra)


def at_once(jobs):
    def run(job):
        try:
            return job().status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return sorted(pool.map(run, jobs))


@pytest.fixture
def ada():
    return User.objects.create_user("ada", password=PASSWORD)


def test_the_invite_command_prints_a_link_that_makes_one_account(client, settings):
    settings.PUBLIC_URL = "https://tables.example.org"
    call_command("invite", stdout=(out := StringIO()))
    path = out.getvalue().strip().removeprefix(settings.PUBLIC_URL)
    assert "Who fights tonight?" in client.post(path, newcomer(), follow=True).text
    assert Client().post(path, newcomer("bob")).status_code == 404
    assert [(user.username, user.is_superuser) for user in User.objects.all()] == [("ada", False)]


@pytest.mark.django_db(transaction=True)
def test_an_invitation_sent_back_by_six_at_once_makes_one_account():
    path = f"/welcome/{Invitation.objects.create().key}/"
    assert (
        at_once([lambda n=n: Client().post(path, newcomer(f"u{n}")) for n in range(6)]) == [302] + [404] * 5
    )
    assert User.objects.count() == 1


def test_a_weak_password_leaves_the_invitation_unused(client):
    path = f"/welcome/{Invitation.objects.create().key}/"
    assert (
        "too common"
        in client.post(path, newcomer() | {"password1": "password", "password2": "password"}).text
    )
    assert Invitation.objects.exists()


def test_an_invitation_ends_when_revoked_or_old(st, client, settings):
    st.post("/invitations/")
    st.post("/invitations/")
    revoked, old = Invitation.objects.all()
    assert revoked.key in st.get("/account/").text
    st.post(reverse("revoke_invitation", args=[revoked.pk]))
    assert [client.get(f"/welcome/{one.key}/").status_code for one in (revoked, old)] == [404, 200]
    Invitation.objects.update(created_at=timezone.now() - timedelta(days=settings.INVITATION_DAYS))
    assert client.get(f"/welcome/{old.key}/").status_code == 404


def test_sign_up_is_closed_unless_switched_on(client, settings):
    assert client.post("/sign-up/", newcomer()).status_code == 404
    settings.SIGNUP = True
    assert client.post("/sign-up/", newcomer()).url == "/"
    assert "already exists" in Client().post("/sign-up/", newcomer("ADA")).text


def test_a_co_storyteller_joins_by_link_and_is_removed_with_the_links_they_saw(st, client, campaign, ada):
    for _ in range(2):
        st.post(reverse("invite_storyteller", args=[campaign.pk]))
    path, page = f"/welcome/{Invitation.objects.first().key}/", f"/campaigns/{campaign.pk}/"
    assert "no need of it" in st.post(path).text
    client.force_login(ada)
    assert client.post(path).url == page and client.get(page).status_code == 200
    assert (
        client.post(reverse("remove_storyteller", args=[campaign.pk, campaign.owner_id])).status_code == 403
    )
    before = change_mark(campaign)
    st.post(reverse("remove_storyteller", args=[campaign.pk, ada.pk]))
    assert client.get(page).status_code == 404
    assert change_mark(campaign) != before and not Invitation.objects.exists()


def test_a_co_storyteller_can_leave_but_not_remove_another(client, campaign, ada):
    other = UserFactory()
    campaign.storytellers.add(ada, other)
    client.force_login(ada)
    assert client.post(reverse("remove_storyteller", args=[campaign.pk, other.pk])).status_code == 403
    client.post(reverse("remove_storyteller", args=[campaign.pk, ada.pk]))
    assert not campaign.storytellers.contains(ada)


def test_five_wrong_passwords_stop_that_address_until_the_window_passes(ada):
    assert [sign_in("wrong", name).status_code for name in ("ada", "Ada", "ADA", "ada", "ada")] == [200] * 5
    refused = sign_in()
    assert refused.status_code == 429 and "Wait 15 minutes" in refused.text
    assert sign_in(headers={"X-Forwarded-For": "192.0.2.9"}).status_code == 429
    assert sign_in(REMOTE_ADDR="192.0.2.9").status_code == 302
    RateCount.objects.update(expires_at=F("expires_at") - timedelta(minutes=15))
    assert sign_in(name="Ada").status_code == 302


def test_the_right_password_is_not_counted_and_a_barred_address_locks_nobody_out(ada, settings):
    settings.SIGN_IN_TRIES_PER_ACCOUNT = settings.SIGN_IN_TRIES_PER_ADDRESS = 6
    assert {sign_in().status_code for _ in range(7)} == {302}
    assert [sign_in("wrong").status_code for _ in range(8)] == [200] * 5 + [429] * 3
    assert sign_in(REMOTE_ADDR="192.0.2.9").status_code == 302


def test_tries_are_also_counted_by_account_and_by_address(ada, settings):
    settings.SIGN_IN_TRIES_PER_ACCOUNT = settings.SIGN_IN_TRIES_PER_ADDRESS = 3
    assert [sign_in("wrong", f"u{n}").status_code for n in range(4)] == [200, 200, 200, 429]
    assert [sign_in("wrong", REMOTE_ADDR=f"192.0.2.{n}").status_code for n in range(4)] == [
        200,
        200,
        200,
        429,
    ]


def test_behind_a_proxy_the_address_is_the_one_that_the_proxy_saw(ada, settings):
    settings.PROXIES = 1
    for n in range(5):
        sign_in("wrong", headers={"X-Forwarded-For": f"198.51.100.{n}, 192.0.2.1"})
    assert sign_in(headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 429
    assert sign_in(headers={"X-Forwarded-For": "192.0.2.2"}).status_code == 302


@pytest.mark.django_db(transaction=True)
def test_tries_sent_all_at_once_get_no_more_than_their_share(ada):
    assert at_once([lambda: sign_in("wrong")] * 10).count(200) <= 5


@pytest.mark.parametrize(
    ("onward", "lands"), [("/trash/", "/trash/"), ("//example.org/", "/"), ("sheet", "/"), ("/%0Ax", "/")]
)
def test_signing_in_leads_on_only_within_the_site(ada, onward, lands):
    assert sign_in(url=f"/sign-in/?next={onward}").url == lands


def test_a_nul_in_a_name_is_refused_on_the_form():
    assert "Null characters" in sign_in(name="a\0").text


def test_changing_the_password_signs_out_other_devices_and_rechecks_streams(campaign, ada):
    campaign.storytellers.add(ada)
    here, there = Client(), Client()
    here.force_login(ada)
    there.force_login(ada)
    before, new = (
        change_mark(campaign),
        {"new_password1": "aqueduct by night", "new_password2": "aqueduct by night"},
    )
    assert here.post("/account/", {"old_password": "wrong"} | new).status_code == 200
    assert change_mark(campaign) == before
    here.post("/account/", {"old_password": PASSWORD} | new)
    assert change_mark(campaign) != before
    assert (here.get("/").status_code, there.get("/").status_code) == (200, 302)


def test_signing_out_rechecks_streams(st, campaign):
    before = change_mark(campaign)
    assert st.get("/sign-out/").status_code == 405
    st.post("/sign-out/")
    assert change_mark(campaign) != before and st.get("/").url == "/sign-in/"

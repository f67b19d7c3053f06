import os
import re
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import httpx
import pytest
import yaml
from django.core.asgi import get_asgi_application
from django.http import HttpResponse
from django.test import Client
from limits.storage import MemoryStorage

from campaign.importing.files import MOST_BYTES
from campaign.models import NAME_LENGTH
from campaign.services.rates import Limiter
from combat.engine import basics
from sictransit import manual
from sictransit.edge import guarded
from sictransit.middleware import gate
from tests.loops import run_async

BEHIND_TLS = """
import django
django.setup()
from django.core.management import call_command
from django.test import Client
call_command("check", "--deploy", "--fail-level", "WARNING")
public = Client(headers={"Host": "tables.example.org"})
print(public.get("/manual/").url)
print(public.get("/manual/", headers={"X-Forwarded-Proto": "https"})["Strict-Transport-Security"][:8])
print(Client(headers={"Host": "127.0.0.1:8000"}).get("/healthz").status_code)
"""


@pytest.mark.slow
def test_behind_tls_the_deploy_check_is_clean_and_health_needs_no_tls(postgres_url):
    env = os.environ | {
        "DJANGO_SETTINGS_MODULE": "sictransit.settings",
        "DATABASE_URL": postgres_url,
        "SICTRANSIT_TLS": "1",
        "SICTRANSIT_PUBLIC_URL": "https://tables.example.org",
        "SICTRANSIT_SECRET_KEY": "0123456789abcdef" * 4,
        # A browser test may have set it.
        "DJANGO_ALLOW_ASYNC_UNSAFE": "",
    }
    run = subprocess.run([sys.executable, "-c", BEHIND_TLS], env=env, capture_output=True, text=True)
    assert run.stdout.splitlines() == [
        "System check identified no issues (0 silenced).",
        "https://tables.example.org/manual/",
        "max-age=",
        "200",
    ], run.stderr


def test_every_refusal_is_a_friendly_page_under_the_strict_policy(db, monkeypatch):
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    monkeypatch.setattr(manual, "pages", lambda: 1 / 0)
    answers = {
        400: client.get("/sign-in/", headers={"Host": "rebound.example.org"}),
        403: client.post("/sign-in/"),
        404: client.get("/nowhere/"),
        413: client.post("/sign-in/", CONTENT_LENGTH=str(10**7)),
        500: client.get("/manual/"),
    }
    for status, answer in answers.items():
        assert answer.status_code == status and f"Error {status}" in answer.text
        assert "default-src 'none'" in answer["Content-Security-Policy"]
        assert "unsafe" not in answer["Content-Security-Policy"]
        assert answer["Referrer-Policy"] == "same-origin"


def test_the_stated_limits_are_the_ones_enforced(settings):
    page = (settings.ASSETS / "docs/hosting.md").read_text("utf-8")
    assert f"| A name | {NAME_LENGTH} characters |" in page
    assert f"| A note in a fight | {basics.TEXT_LENGTH:,} characters |" in page
    assert f"| An action's description | {basics.DESCRIPTION_LENGTH:,} characters |" in page
    assert f"| A synopsis | {basics.SYNOPSIS_LENGTH:,} characters |" in page
    assert f"| All that one account stores | {settings.STORAGE_BYTES // settings.MEGABYTE:,} MB |" in page
    assert f"by the page | {settings.CAMPAIGN_FILE_BYTES // settings.MEGABYTE:,} MB |" in page
    assert settings.UPLOAD_BYTES == MOST_BYTES


def test_every_setting_is_on_the_hosting_page_and_passed_by_the_compose_file(settings):
    def named_in(name):
        return set(re.findall(r"SICTRANSIT_\w+", (settings.ASSETS / name).read_text("utf-8")))

    passed = yaml.safe_load((settings.ASSETS / "docker-compose.yml").read_text())["services"]["web"][
        "environment"
    ]
    assert named_in("sictransit/settings.py") - {"SICTRANSIT_STORYTELLER_KEY"} == named_in("docs/hosting.md")
    assert [name for name in named_in("docs/hosting.md") if f"${{{name}:-" not in passed.get(name, "")] == []


def test_htmx_gets_a_refusal_as_one_sentence(client):
    answer = client.get("/nowhere/", headers={"HX-Request": "true"})
    assert answer["Content-Type"].startswith("text/plain") and answer.text.startswith("The link may")


def test_a_nul_in_an_address_or_a_cookie_never_reaches_the_database(client, db):
    assert client.get("/join/a%00/").status_code == 404
    assert client.get("/sign-in/?next=%00").status_code == 400
    assert client.get("/sign-in/", HTTP_COOKIE=r'sessionid="abcdefgh\000"; seat1="\000"').status_code == 200


def test_a_hundred_steps_a_second_for_a_minute_are_never_refused(settings, monkeypatch):
    limiter, now = Limiter(MemoryStorage()), [time.time()]
    monkeypatch.setattr("limits.storage.memory.time", SimpleNamespace(time=lambda: now[0]))
    for _ in range(6000):
        now[0] += 0.01
        assert limiter.allows((settings.VIEWER_RATE, "st"))


def test_a_flood_is_refused_with_no_query_and_spares_its_neighbors(client, settings):
    # No database is open to this test, so a query would fail it.
    settings.VIEWER_RATE, settings.ADDRESS_RATE = (2, 600), (4, 600)
    flood = [client.get("/nowhere/", HTTP_COOKIE="sessionid=one") for _ in range(9)]
    assert [answer.status_code for answer in flood] == [404] * 2 + [429] * 7
    assert flood[-1]["Retry-After"] == "600" and "Wait a moment" in flood[-1].text
    others = [client.get("/nowhere/", HTTP_COOKIE=f"seat1={n}").status_code for n in range(3)]
    assert others == [404, 404, 429]


def test_the_gate_stays_on_the_event_loops_thread(rf):
    async def view(request):
        return HttpResponse(str(threading.get_ident()))

    async def ask():
        assert (await gate(view)(rf.get("/"))).text == str(threading.get_ident())

    run_async(ask())


def test_a_campaign_file_may_be_larger_than_other_uploads(st):
    assert st.post("/campaigns/import/", b"x" * 10**7, content_type="text/plain").status_code == 422
    assert "5 MB" in st.post("/campaigns/new/", b"x" * 10**7, content_type="text/plain").text


def through(app, method, **options):
    async def ask():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(guarded(app))) as client:
            return await client.request(method, "http://localhost/nowhere/", **options)

    return run_async(ask())


@pytest.mark.django_db(transaction=True)
def test_a_body_of_no_stated_length_is_cut_off_at_the_limit(settings):
    settings.REQUEST_BYTES = 1000

    async def chunks():
        for _ in range(50):
            yield b"x" * 100

    assert through(get_asgi_application(), "POST", content=chunks()).status_code == 413


def test_a_response_that_bypasses_django_gets_the_policy_too(settings):
    async def stream(scope, receive, send):
        await send({"type": "http.response.start", "status": 200, "headers": []})
        await send({"type": "http.response.body", "body": b""})

    assert through(stream, "GET").headers["Content-Security-Policy"] == settings.CONTENT_SECURITY_POLICY

"""Sending to services that refuse, throttle and hang, and to none that is not allowed."""

import gzip
import os
import shutil
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse

from combat.by_post import discord, outbox, watching
from combat.by_post.models import Channel, Follower, Message
from combat.engine.errors import Refused
from combat.engine.model import commands as c
from combat.services import roster, writing
from sictransit import samples
from sictransit.settings import DISCORD_ORIGINS
from tests.by_post.conftest import HOUR, PostGame
from tests.by_post.stand_ins import (
    HANG,
    TOKEN,
    Answer,
    MailServer,
    Webhook,
    server_settings,
    throttled,
    until,
)
from tests.factories import SeatFactory, UserFactory


def queue(game, *texts):
    for text in texts:
        outbox.to_discord(Channel.objects.get(campaign=game.campaign), text)


def press_test(game):
    game.storyteller.post(reverse("test_webhook", args=[game.campaign.pk]))
    game.work()


def test_only_discords_webhooks_are_accepted_and_judging_connects_to_nothing(settings, connections):
    # Only the text of these is judged. Nothing here is given to a sender.
    settings.DISCORD_ORIGINS, settings.OTHER_WEBHOOK_ORIGINS = DISCORD_ORIGINS, ["https://chat.example.org"]
    path = "/api/webhooks/123/abc-DEF_1"
    for address in (
        f"https://discord.com{path}",
        f"https://canary.discordapp.com{path}?thread_id=5",
        "https://discord.com/api/v10/webhooks/123/abc",
        "https://chat.example.org/hooks/abc",
    ):
        discord.check_address(address)
    for address in (
        f"http://discord.com{path}",
        f"https://discord.com:8443{path}",
        f"https://discord.com.example.invalid{path}",
        f"https://discord.com@example.invalid{path}",
        f"https://example.invalid\\@discord.com{path}",
        f"https://example.invalid/https://discord.com{path}",
        f"https://discord.com{path}/../../../users",
        f"https://discord.com{path}?wait=false",
        f"https://discord.com{path}\n",
        "https://discord.com/channels/1/2",
        "http://chat.example.org/hooks/abc",
        "https://[/x",
        "",
    ):
        with pytest.raises(Refused, match="not a Discord webhook"):
            discord.check_address(address)
    assert connections == []


def test_a_host_that_is_not_listed_is_refused_on_saving_and_on_sending(game, hook, settings, connections):
    game.on_discord(hook)
    settings.OTHER_WEBHOOK_ORIGINS = []
    refused = game.set_up(webhook=f"{hook.address}2")
    assert "not a Discord webhook" in refused.text and TOKEN not in refused.text
    press_test(game)
    assert "no longer allows" in game.campaign_page() and connections == []


def test_the_address_is_on_no_page_and_in_no_export(turn, hook):
    hook.answers = [Answer(404)]
    press_test(turn)
    turn.set_up(silent_hours=5)
    assert Channel.objects.get().webhook == hook.address
    pages = ("campaign", "by_post", "sending_news", "export_campaign", "campaign_file", "export_characters")
    addresses = [reverse(name, args=[turn.campaign.pk]) for name in pages] + [turn.url("file/")]
    for address in addresses:
        response = turn.storyteller.get(address)
        body = b"".join(response)
        body = gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body
        assert response.status_code == 200 and body and TOKEN.encode() not in body
    turn.set_up(disconnect="")
    assert Channel.objects.get().webhook == "" and "Send a test" not in turn.campaign_page()


@pytest.mark.parametrize(
    ("answer", "seconds", "shown"),
    [
        (throttled(64.57), 65, "slow down"),
        (Answer(429, "Go away", {"Retry-After": "7"}), 7, "slow down"),
        (Answer(429, {"retry_after": "nan"}), 30, "slow down"),
        (Answer(502), 30, "error 502"),
        (HANG, 30, "did not answer in time"),
    ],
)
@pytest.mark.slow
def test_a_message_that_must_wait_goes_later_and_in_order(turn, hook, settings, answer, seconds, shown):
    settings.SEND_SECONDS = 0.2 if answer == HANG else 10
    hook.answers, asked = [answer], len(hook.paths)
    queue(turn, "one", "two")
    turn.work()
    settings.SEND_SECONDS = 10
    turn.work(seconds - 1)
    assert len(hook.paths) == asked + 1 and shown in turn.campaign_page()
    turn.work(1)
    assert hook.read() == ["one", "two"] and shown not in turn.campaign_page()


def test_a_spent_bucket_is_waited_for_even_by_the_test_button(turn, hook):
    hook.answers = [Answer(200, {}, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.5"})]
    queue(turn, "one")
    turn.work()
    press_test(turn)
    press_test(turn)
    turn.work(1)
    assert hook.read() == ["one"]
    turn.work(1)
    assert len(hook.read()) == 1


@pytest.mark.parametrize("everywhere", [False, True])
def test_only_a_global_limit_holds_up_other_campaigns(game, forum, hook, everywhere):
    game.on_discord(hook)
    forum.set_up(webhook=f"{hook.address}2")
    hook.answers = [throttled(5, everywhere)]
    queue(game, "Rome")
    queue(forum, "City")
    forum.work()
    assert hook.read() == ([] if everywhere else ["City"])


@pytest.mark.parametrize("status", [401, 404, 307])
@pytest.mark.slow
def test_a_dead_or_moved_webhook_is_left_alone_until_a_test(turn, hook, status):
    hook.answers, hook.paths = [Answer(status, {}, {"Location": f"{hook.origin}/elsewhere"})], []
    queue(turn, "one", "two")
    turn.passes("Marcus")
    turn.settle()
    turn.work(HOUR)
    assert len(hook.paths) == 1 and f"{status})" in turn.campaign_page()
    press_test(turn)
    assert "This is a test" in hook.read()[0] and f"{status})" not in turn.campaign_page()


def test_a_refused_message_is_given_up_and_the_next_goes(turn, hook):
    hook.answers = [Answer(400, {"message": "Invalid <b>Form</b> Body\0"})]
    queue(turn, "one", "two")
    turn.work()
    assert hook.read() == ["two"] and "error 400: Invalid &lt;b&gt;Form" in turn.campaign_page()


def test_a_service_that_is_down_is_tried_less_often_and_given_up_after_a_day(game, hook):
    game.on_discord(hook)
    hook.stop()
    queue(game, "one")
    for seconds in (0, 30, 59, 1, 119):
        game.work(seconds)
    assert Message.objects.get().tries == 3 and "refused the connection" in game.campaign_page()
    game.work(24 * HOUR)
    assert not outbox.unsent() and "It was not sent." in game.campaign_page()
    game.clock += 30 * 24 * HOUR
    outbox.clear_old()
    assert not Message.objects.exists()


@pytest.mark.parametrize(
    ("answer", "shown", "retried"),
    [
        ("550 No such user livia@example.org", "refused the address (error 550)", False),
        ("451 Greylisted", "try later (error 451)", True),
        (HANG, "did not answer in time", True),
    ],
)
@pytest.mark.slow
def test_mail_that_fails_shows_to_both_and_is_tried_again_if_it_can_be(
    game, smtp, settings, answer, shown, retried
):
    settings.SEND_SECONDS = 1 if answer == HANG else 10
    smtp.answers = [answer]
    game.sets("Livia", "mail", email="livia@example.org")
    game.work()
    page = game.campaign_page()
    assert shown in page and "livia@" not in page and shown in game.get("by-post/", "Livia").text
    settings.SEND_SECONDS, smtp.answers = 10, []
    game.work(30)
    assert len(smtp.read()) == retried and (shown in game.campaign_page()) != retried


@pytest.mark.parametrize("version", ["", "/v6", "/v10"])
def test_discord_is_asked_by_the_version_that_counts_in_seconds(hook, version):
    discord.send(f"{hook.origin}/api{version}/webhooks/1/{TOKEN}?thread_id=5", "one")
    assert hook.paths == [f"/api/v10/webhooks/1/{TOKEN}?thread_id=5&wait=true"]


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("openssl"), reason="It needs OpenSSL.")
def test_a_certificate_that_is_not_trusted_is_named_and_the_messages_wait_for_it(
    game, smtp, settings, tmp_path, monkeypatch
):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=stand-in"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*make.split(), *names], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with ExitStack() as stack:
        stack.callback((hook := Webhook(tls)).stop)
        stack.callback((server := MailServer(tls_context=tls)).stop)
        settings.OTHER_WEBHOOK_ORIGINS = [hook.origin]
        settings.EMAIL_PORT, settings.EMAIL_USE_TLS = server.port, True
        game.on_discord(hook)
        queue(game, "one")
        game.sets("Livia", "mail", email="livia@example.org")
        game.work()
        assert game.campaign_page().count("a certificate that this computer does not trust") == 2
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        game.work(30)
        assert hook.read() == ["one"] and len(server.read()) == 1


def in_a_thread(work):
    try:
        return work()
    finally:
        connection.close()


@pytest.mark.slow
def test_two_workers_never_both_send_and_a_hung_one_holds_up_nobody(transactional_db, monkeypatch, hook):
    game, together = PostGame(monkeypatch), Barrier(4)
    game.on_discord(hook)
    game.start()
    game.order(Marcus=3)
    game.work()
    game.clock += 30
    queue(game, *map(str, range(20)))

    def race():
        together.wait()
        watching.look_at_all()
        while outbox.unsent().exists():
            outbox.send_to_discord()

    with ThreadPoolExecutor(4) as pool:
        for worker in [pool.submit(in_a_thread, race) for _ in range(4)]:
            worker.result()
        *numbers, news = hook.read()
        assert numbers == list(map(str, range(20))) and "Marcus is up" in news

        hook.answers = [HANG]
        queue(game, "slow")
        hung = pool.submit(in_a_thread, outbox.send_to_discord)
        assert hook.hanging.wait(30) and not outbox.send_to_discord()
        game.passes("Marcus")
        game.set_up(disconnect="")
        assert not hung.done()
        hook.released.set()
        assert hung.result()


def test_a_server_killed_in_the_middle_of_a_send_loses_nothing(start_server, hook, smtp):
    env = server_settings(hook, smtp)
    campaign = samples.roma_nocturna(UserFactory())
    fight, seat = campaign.encounters.get(), SeatFactory(character=campaign.characters.get(name="Marcus"))
    Follower.objects.create(seat=seat, email="marcus@example.org", confirmed=True)
    Channel.objects.create(campaign=campaign, webhook=hook.address)
    hook.answers = [HANG]
    server = start_server(hosted=True, workers=2, env=env)
    roster.start(fight.pk)
    until(
        lambda: hook.hanging.is_set() and Message.objects.filter(kind="mail").exclude(sent_at=None).exists()
    )
    server.kill()
    writing.submit(fight.pk, lambda *_: c.Note(text="While it was down."))
    start_server(env=env)
    until(lambda: len(hook.taken) == 2)
    first, second = hook.read()
    assert "The fight begins." in first and "While it was down." in second
    assert [letter["To"] for letter in smtp.read()] == ["marcus@example.org"]


@pytest.mark.parametrize(
    ("url", "sender", "said"),
    [
        ("", "", "[]"),
        ("smtp+tls://a%40b:p%2Fw@127.0.0.1", "x@example.org", "['127.0.0.1', 587, 'a@b', 'p/w', True]"),
        ("smtp://127.0.0.1:port", "x@example.org", "must look like"),
        ("smtps://127.0.0.1", "", "needs the sender's address"),
    ],
)
def test_the_mail_settings_are_read_or_refused_by_name(url, sender, said):
    names = "EMAIL_HOST EMAIL_PORT EMAIL_HOST_USER EMAIL_HOST_PASSWORD EMAIL_USE_TLS"
    code = f"import sictransit.settings as s; print([v for n in {names.split()} if (v := vars(s).get(n))])"
    env = os.environ | {"SICTRANSIT_SMTP_URL": url, "SICTRANSIT_MAIL_FROM": sender}
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    assert said in (done.stdout + done.stderr).splitlines()[-1]

import os
import signal
import time
from contextlib import ExitStack
from itertools import dropwhile, takewhile

import httpx
import pytest
from django.conf import settings

from benchmarks.devices import act, within
from combat.live.stream import hub, with_streams
from tests.factories import CampaignFactory, UserFactory
from tests.live.tables import session_of
from tests.loops import run_async


def opened(stack, client, **headers):
    """A stream's lines, once its first screen has come."""
    response = stack.enter_context(client.stream("GET", "stream/", headers=headers))
    assert (response.status_code, response.headers["Content-Type"]) == (200, "text/event-stream")
    lines = response.iter_lines()
    assert next(lines) == "event: update"
    while next(lines):
        pass
    return lines


def status(client, **headers):
    with client.stream("GET", "stream/", headers=headers) as response:
        return response.status_code


def rest_of(lines):
    deadline, rest = time.monotonic() + 15, []
    for line in lines:
        assert time.monotonic() < deadline, "The stream stayed open."
        rest.append(line)
    return "\n".join(rest)


def test_a_stream_checks_the_host_and_the_origin(table):
    for who in ("storyteller", table.seats[0], "table"):
        client = table.open(who)
        assert status(client, Origin=table.servers[0].url, **{"Sec-Fetch-Site": "same-origin"}) == 200
        assert status(client, Host="elsewhere.invalid") == 400
        for origin in ("http://elsewhere.invalid", table.servers[1].url, "null"):
            assert status(client, Origin=origin) == 403
        for site in ("cross-site", "same-site"):
            assert status(client, **{"Sec-Fetch-Site": site}) == 403


def test_a_stream_that_opens_as_the_server_stops_is_ended_without_an_error(transactional_db):
    path = f"/table/{CampaignFactory().table_key}/stream/"

    async def while_stopping():
        hub().stop()
        async with httpx.AsyncClient(transport=httpx.ASGITransport(with_streams(None))) as client:
            return await client.get(f"http://127.0.0.1{path}")

    assert run_async(while_stopping()).status_code == 204


def test_a_stream_needs_the_right_to_its_screen(table):
    seat = {f"seat{table.campaign.pk}": table.seats[0].key}
    for cookies in ({}, seat, session_of(UserFactory()), {"sessionid": '"\\000"'}):
        assert status(table.open(cookies)) == 404
    for path in (
        f"/campaigns/{table.campaign.pk}/seat/",
        "/table/wrong/",
        "/table/%00/",
        f"/fights/{10**30}/",
    ):
        refused = table.sites[0].get(f"{path}stream/")
        assert (refused.status_code, refused.text) == (
            404,
            "There is no such screen, or its link was revoked.",
        )


def test_a_seat_past_its_limit_of_streams_is_told_so_and_holds_up_no_other_seat(table):
    phone = table.open(table.seats[0])
    with ExitStack() as others:
        held = [opened(others, phone) for _ in range(settings.STREAMS_PER_VIEWER - 1)]
        with ExitStack() as last:
            held.append(opened(last, phone))
            refused = phone.get("stream/")
            assert (refused.status_code, refused.text) == (
                429,
                "This screen is already open 8 times. Close one.",
            )
            assert phone.get("screen/").status_code == 200
            assert status(table.open(table.seats[1])) == 200
        assert within(15, lambda: status(phone) == 200)


@pytest.mark.parametrize(
    ("who", "way"),
    [
        ("player", "unseat"),
        ("player", "revoke the join link and unseat"),
        ("player", "trash the campaign"),
        ("table", "revoke the table link"),
        ("table", "trash the campaign"),
        ("co-storyteller", "remove them"),
        ("storyteller", "sign out"),
        ("storyteller", "trash the fight"),
        ("storyteller", "trash the campaign"),
    ],
)
def test_revoking_on_one_server_ends_an_open_stream_on_another(table, who, way):
    partner, seat, at = UserFactory(), table.seats[0], f"/campaigns/{table.campaign.pk}"
    table.campaign.storytellers.add(partner)
    viewer = table.open({"player": seat, "co-storyteller": session_of(partner)}.get(who, who), on=1)
    path = {
        "unseat": f"{at}/seats/{seat.pk}/unseat/",
        "revoke the join link and unseat": f"{at}/join-link/revoke/",
        "revoke the table link": f"{at}/table-link/revoke/",
        "remove them": f"{at}/storytellers/{partner.pk}/remove/",
        "sign out": "/sign-out/",
        "trash the fight": f"/fights/{table.encounter.pk}/delete/",
        "trash the campaign": f"{at}/delete/",
    }[way]
    other_laptop = table.open(session_of(table.campaign.owner))
    with ExitStack() as stack:
        lines = opened(stack, viewer)
        assert table.sites[0].post(path, data={"unseat": "1"}).status_code == 302
        act(other_laptop, {"do": "note", "text": "Said afterwards."})
        assert "Said afterwards." not in rest_of(lines)
    assert status(viewer) == 404


def test_revoking_the_join_link_alone_leaves_a_seated_phone_on_its_stream(table):
    phone = table.watch(table.seats[0], on=1)
    assert table.sites[0].post(f"/campaigns/{table.campaign.pk}/join-link/revoke/").status_code == 302
    act(table.tabs[0], {"do": "note", "text": "Said afterwards."})
    assert within(15, lambda: "Said afterwards." in phone.html)
    assert phone.streams_opened == 1


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("options", [{}, {"hosted": True, "workers": 2}], ids=["play", "serve"])
def test_a_server_stops_within_two_seconds_and_ends_its_streams_cleanly(start_server, table_on, options, how):
    server = start_server(**options)
    table = table_on(server)
    with ExitStack() as stack:
        streams = [opened(stack, table.open(who)) for who in ("storyteller", "table", *table.seats)]
        began = time.monotonic()
        # A terminal signals the whole group, and a container only the first process.
        (os.killpg if how == signal.SIGINT else os.kill)(server.process.pid, how)
        assert server.process.wait(20) == 0
        assert time.monotonic() - began < 2
        for lines in streams:
            rest_of(lines)  # Raises if the connection was merely cut.
    assert "Traceback" not in server.output


def test_a_stream_sends_only_what_changed_and_compresses_all_but_the_storytellers(table):
    for who, encoding in ((table.seats[0], "gzip"), ("table", "gzip"), ("storyteller", None)):
        client = table.open(who)
        whole = client.get("screen/")
        held = whole.headers["Screen"]
        with client.stream("GET", f"stream/?holds={held}") as response:
            assert response.headers.get("Content-Encoding") == encoding
            act(table.tabs[0], {"do": "note", "text": f"Said after {held}."})
            lines = dropwhile(lambda line: line != "event: update", response.iter_lines())
            _, names, *data = takewhile(bool, lines)
        assert names.startswith(f"id: {held} ")
        assert f"Said after {held}." in "".join(data)
        assert len("".join(data)) < len(whole.text) / 3


def test_static_files_are_compressed_for_a_browser_that_can_read_that(table):
    plain = table.sites[0].get("/static/js/live.js", headers={"Accept-Encoding": "identity"})
    packed = table.sites[0].get("/static/js/live.js")
    assert (plain.headers.get("Content-Encoding"), packed.headers["Content-Encoding"]) == (None, "gzip")
    assert packed.text == plain.text
    assert packed.num_bytes_downloaded < plain.num_bytes_downloaded / 2
    again = table.sites[0].get("/static/js/live.js", headers={"If-None-Match": packed.headers["ETag"]})
    assert again.status_code == 304
    assert table.sites[0].get("/static/js/none.js").status_code == 404

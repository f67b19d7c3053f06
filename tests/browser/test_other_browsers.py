"""A round in WebKit and in Firefox, over plain HTTP to another host, as on home Wi-Fi."""

import pytest

from combat.engine.model import commands as c
from combat.services import roster
from tests.browser import drivers
from tests.browser.drivers import ENTER
from tests.browser.table import Table
from tests.live.tables import session_of

WATCH = """
    const glow = document.getElementById("glow"), animate = glow.animate.bind(glow);
    const seen = (window.seen = { faults: [], glows: 0, tones: 0, streamed: 0 });
    window.addEventListener("error", (event) => seen.faults.push(event.message));
    window.addEventListener("unhandledrejection", (event) => seen.faults.push(String(event.reason)));
    document.addEventListener("htmx:error", (event) => seen.faults.push(event.detail.errorInfo.error));
    glow.animate = (...how) => ((seen.glows += 1), animate(...how));
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { seen.tones += 1; start.call(this, at); };
    // Only the stream's updates come this way.
    const swap = window.htmx.swap;
    window.htmx.swap = (...how) => ((seen.streamed += 1), swap(...how));
"""


@pytest.mark.parametrize("browser_name", ["webkit", "firefox"])
def test_a_round_is_played_as_a_player_and_then_as_the_storyteller(start_server, tmp_path, browser_name):
    server = start_server(env={"SICTRANSIT_HOSTS": "table.test"})
    site, table = f"http://table.test:{server.port}", Table(None, None, None).rome()
    with getattr(drivers, browser_name)(tmp_path, server.port) as window:
        window.go(f"{site}/join/{table.campaign.join_key}/", 500)
        window.tap("button", "Marcus")
        assert window.run("return isSecureContext") is False
        window.tap("#sound")
        window.find("#sound[aria-pressed=true]")
        window.go(window.run("return location.href"), 500)
        window.find("#muted")
        window.run(WATCH)
        play_as_marcus(window, table)
        seen = window.run("return window.seen")
        assert seen["faults"] == []
        assert seen["glows"] > 0
        # Firefox starts no sound on a machine with no loudspeaker.
        assert seen["tones"] > 0 or browser_name == "firefox"
        assert seen["streamed"] > 1

        window.run(f"document.cookie = 'sessionid={session_of(table.owner)['sessionid']}; path=/'")
        window.go(f"{site}/fights/{table.encounter.pk}/", 1366)
        finish_the_round(window, table)


def play_as_marcus(window, table):
    roster.start(table.encounter.pk)
    window.tap(".faces")
    window.type("5")
    window.tap("button", "Use my dice")
    table.arrange(c.RollInitiative(rolls={prompt.who: 0 for prompt in table.fight.prompts}))
    window.tap(".chip", "Legionary 3")
    window.tap("summary", "Weapon")
    window.tap("[name=description]")
    window.type("a feint")
    table.edit("Legionary 1", track="LL")
    window.find("#cards", "hurt")
    window.type(", then low")
    window.tap("button", "Attack Legionary 3")
    window.find("#log", "a feint, then low")
    window.tap("button", "Roll for me")


def finish_the_round(window, table):
    window.type("l")
    window.find("#dialog[open]")
    window.type(f"It rains.{ENTER}")
    window.find("#log", "It rains.")
    for _ in range(120):
        if (fight := table.fight).round == 2:
            return window.find("h1", "Round 2")
        dodging = any(prompt.kind == "defend" for prompt in fight.prompts)
        if window.run("return !document.querySelector('#cards .wanted, .on-a-phone > details[open]')"):
            window.type("f")
        window.type("n" if dodging else ENTER)
    raise AssertionError("The round never ended.")

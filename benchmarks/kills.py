"""Play on through `kill -9` of the app and of its private PostgreSQL, then audit what was stored.

One thread plays the sample fight from the laptop and four phones. Another posts numbered notes, which
nothing but their request key keeps from applying twice. The seed fixes the dice, and the order and the timing
of the kills.
"""

import argparse
import json
import random
import secrets
import statistics
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Any

import httpx
import psutil
import psycopg
from psycopg.rows import namedtuple_row

from benchmarks import HEAD_STATE
from benchmarks.devices import Screen, act, browser, within
from combat.engine.model import codec, packing
from combat.engine.model.fight import Fight
from combat.engine.model.health import LEVELS
from sictransit.launcher.cluster import Cluster
from sictransit.launcher.console import Problem, program, say
from tests.servers import Server

# `postmaster` leaves PostgreSQL's other processes to notice; `both` is the nearest to a power cut.
VICTIMS = ("app", "postgres", "both", "app", "postmaster")
CRIPPLED = LEVELS.index("Crippled")
PATIENCE_SECONDS = 30
RESEND_SECONDS = 0.1
FAULTS = ("lost", "applied_twice", "applied_unacknowledged", "broken_history", "screens_behind", "errors")

Move = tuple[httpx.Client, dict[str, Any]]


@dataclass
class Post:
    key: str
    command: dict[str, Any]
    status: int = 0
    # When its sender first gave up on an answer.
    unconfirmed_at: float = 0


class Table:
    """The sample fight, its six screens, and a record of every post."""

    def __init__(self, server: Server, stack: ExitStack) -> None:
        self.cluster = Cluster(server.home)
        self.posts: list[Post] = []
        self.errors: list[str] = []
        self.in_flight: set[str] = set()
        [(self.fight_id, campaign, join_key, table_key)] = self.rows(
            "SELECT e.id, campaign_id, join_key, table_key FROM combat_encounter e"
            " JOIN campaign_campaign c ON c.id = campaign_id WHERE e.name = 'Ambush on the Appian Way'"
        )

        def device(path: str, cookies: dict[str, str]) -> httpx.Client:
            self.screens.append(stack.enter_context(Screen(server.url + path, cookies)))
            self.clients.append(stack.enter_context(browser(server.url + path, cookies)))
            return self.clients[-1]

        self.screens: list[Screen] = []
        self.clients: list[httpx.Client] = []
        with browser(server.url) as door:
            session = {"sessionid": door.get(server.storyteller_link).cookies["sessionid"]}
        with browser(server.url, session) as door:
            door.post(f"/fights/{self.fight_id}/start/")
        self.laptop = device(f"/fights/{self.fight_id}/", session)
        self.phones = {}
        for character, fighter in self.rows("SELECT character_id, fighter FROM combat_participant"):
            with browser(server.url) as door:
                seated = door.post(f"/join/{join_key}/", data={"character": character})
            self.phones[fighter] = device(f"/campaigns/{campaign}/seat/", dict(seated.cookies))
        device(f"/table/{table_key}/", {})

    def rows(self, query: str, *values: object) -> list[Any]:
        # Only ever our own server, whose port can change when it starts again.
        if not self.cluster.process():
            raise psycopg.OperationalError("PostgreSQL is down.")
        with psycopg.connect(self.cluster.url(), connect_timeout=5, row_factory=namedtuple_row) as db:
            return db.execute(query, values or None).fetchall()

    def fight(self) -> Fight:
        [(state,)] = self.rows(HEAD_STATE, self.fight_id)
        texts = dict(
            self.rows("SELECT key, text FROM combat_fightsetup WHERE encounter_id = %s", self.fight_id)
        )
        return codec.load_fight(codec.whole(packing.unpack(state, texts.__getitem__), texts))

    def post(self, client: httpx.Client, command: dict[str, Any]) -> None:
        """Send it, and send it again with the same key until the server says what came of it."""
        post = Post(secrets.token_hex(12), command)
        self.posts.append(post)
        deadline = time.monotonic() + 2 * PATIENCE_SECONDS
        while time.monotonic() < deadline:
            self.in_flight.add(post.key)
            with suppress(httpx.TransportError):
                post.status = act(client, command, post.key).status_code
            self.in_flight.discard(post.key)
            if 0 < post.status < 500:
                break
            if post.status == 500:
                self.errors.append(f"500 for {command}")
            post.status, post.unconfirmed_at = 0, post.unconfirmed_at or time.time()
            time.sleep(RESEND_SECONDS)
        if post.status != 200:
            self.errors.append(f"{post.status or 'No answer'} for {command}")

    def note(self) -> Move:
        return self.laptop, {"do": "note", "text": f"Note {secrets.token_hex(6)}."}

    def next_move(self) -> Move:
        fight = self.fight()
        if fight.phase == "initiative":
            return self.laptop, {"do": "initiative", "rest": "all"}
        for prompt in fight.prompts:
            choice = {"defend": "none", "fate": "spared"}.get(prompt.kind, "")
            own = self.phones.get(prompt.who) if prompt.kind != "fate" else None
            return own or self.laptop, {"do": "answer", "prompt": prompt.id, "choice": choice}
        if slot := fight.current:
            side = fight.fighters[slot.who].side
            foes = [each.id for each in fight.present if each.side != side and not each.down]
            # The Crippled may have no dice to attack with.
            able = foes and len(fight.fighters[slot.who].track) < CRIPPLED
            deed = {"do": "attack", "target": foes[fight.round % len(foes)]} if able else {"do": "pass"}
            return self.phones.get(slot.who, self.laptop), deed | {"by": slot.who}
        for fighter in fight.present:
            # The wounded get up between rounds, so that the fight outlasts any run.
            borne = [each.name for each in fighter.conditions if each.lasts != "always"]
            if fighter.track or borne:
                return self.laptop, {"do": "edit", "target": fighter.id, "track": "", "remove": borne}
        return self.laptop, {"do": "publish", "text": "Steel rings.", "round": fight.round}

    def play(self, choose: Callable[[], Move], enough: threading.Event) -> None:
        while not enough.is_set():
            try:
                self.post(*choose())
            except psycopg.OperationalError:
                time.sleep(RESEND_SECONDS)

    def caught_up(self) -> bool:
        """Every screen is on its stream again, and holds what a fresh look gives."""
        if not all(screen.streaming for screen in self.screens):
            return False
        fresh = [client.get("screen/").headers.get("Screen", "") for client in self.clients]
        return fresh == [screen.digest for screen in self.screens]

    def still_live(self) -> bool:
        client, note = self.note()
        self.post(client, note)
        return within(PATIENCE_SECONDS, lambda: all(note["text"] in screen.html for screen in self.screens))


def kill(server: Server, victim: str) -> None:
    doomed = []
    if victim != "app":
        if (postmaster := server.postgres()) is None:
            raise Problem("The run's own PostgreSQL is not running.")
        doomed = [postmaster, *(postmaster.children() if victim != "postmaster" else [])]
    if victim in ("app", "both"):
        doomed.append(psutil.Process(server.process.pid))
    for process in doomed:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    if victim in ("app", "both"):
        server.process.wait()


def survive(server: Server, table: Table, victim: str, chance: random.Random) -> dict[str, Any]:
    enough = threading.Event()
    posters = [
        threading.Thread(target=table.play, args=(choose, enough), daemon=True)
        for choose in (table.next_move, table.note)
    ]
    before, errors = len(table.posts), len(table.errors)
    for poster in posters:
        poster.start()
    time.sleep(chance.uniform(0.2, 0.6))
    within(PATIENCE_SECONDS, lambda: table.in_flight)
    kill(server, victim)
    killed = time.monotonic()
    server.start()
    enough.set()
    for poster in posters:
        poster.join()
    table.post(*table.note())
    answering = time.monotonic()
    caught_up = within(PATIENCE_SECONDS, table.caught_up)
    return {
        "victim": victim,
        "cut_a_post": any(post.unconfirmed_at for post in table.posts[before:]),
        "answering": answering - killed,
        "screens": time.monotonic() - killed,
        "behind": not (caught_up and table.still_live()),
        "errors": table.errors[errors:],
    }


def audit(table: Table) -> dict[str, int]:
    steps = table.rows(
        "SELECT number, parent, request_key, command, extract(epoch FROM created_at)::float AS at"
        " FROM combat_step ORDER BY number"
    )
    [(head,)] = table.rows("SELECT head FROM combat_encounter WHERE id = %s", table.fight_id)
    stored = {step.request_key: step.at for step in steps if step.request_key}
    acknowledged = {post.key for post in table.posts if post.status == 200}
    commands = [json.loads(step.command) for step in steps if step.command]
    notes = Counter(command["text"] for command in commands if command["do"] == "note")
    keys = Counter(step.request_key for step in steps if step.request_key)
    resent = [post for post in table.posts if post.unconfirmed_at]
    chain = [(step.number, step.parent) for step in steps]
    return {
        "acknowledged": len(acknowledged),
        "steps": len(steps),
        "rounds": table.fight().round,
        "resent": len(resent),
        "resent_though_stored": sum(stored.get(post.key, 2e18) < post.unconfirmed_at for post in resent),
        "lost": len(acknowledged - stored.keys()),
        "applied_twice": sum(times - 1 for times in (notes + keys).values()),
        "applied_unacknowledged": len(stored.keys() - acknowledged),
        "broken_history": int(chain != [(number, number - 1) for number in range(1, head + 1)]),
    }


def run(kills: int, seed: int) -> dict[str, Any]:
    chance = random.Random(seed)
    victims = [VICTIMS[number % len(VICTIMS)] for number in range(kills)]
    chance.shuffle(victims)
    with Server(samples=True, seed=seed) as server, ExitStack() as stack:
        table, outcomes = Table(server, stack), []
        for number, victim in enumerate(victims, 1):
            outcomes.append(outcome := survive(server, table, victim, chance))
            say(f"Kill {number}, {victim}: screens current after {outcome['screens']:.1f} s")
            for error in outcome["errors"]:
                say(error)
        report: dict[str, Any] = {"seed": seed, "kills": kills, "victims": dict(Counter(victims))}
        report |= {"kills_that_cut_a_post": sum(each["cut_a_post"] for each in outcomes)} | audit(table)
    report |= {"screens_behind": sum(each["behind"] for each in outcomes), "errors": len(table.errors)}
    for figure in ("answering", "screens"):
        report[f"seconds_to_{figure}"] = {
            victim: {"median": round(statistics.median(times), 1), "worst": round(max(times), 1)}
            for victim in sorted(set(victims))
            if (times := [each[figure] for each in outcomes if each["victim"] == victim])
        }
    return report | {"ok": not any(report[name] for name in FAULTS)}


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(f"{program()} bench kills", description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=50, help="default: 50")
    parser.add_argument("--seed", type=int, default=1, help="default: 1")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args(argv)
    if not 0 < options.kills <= 10_000:
        parser.error("--kills must be from 1 to 10,000")
    report = run(options.kills, options.seed)
    if options.json:
        print(json.dumps(report, indent=2))
    else:
        for name, value in report.items():
            print(f"{name.replace('_', ' '):<24}{json.dumps(value)}")
    return 0 if report["ok"] else 1

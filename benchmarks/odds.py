"""Exact odds: a whole attack beside icepool, and the balance page of a full starter table."""

import argparse
import json
import os
from collections.abc import Callable
from functools import partial
from statistics import median
from time import perf_counter

import icepool  # type: ignore[import-untyped]

from combat.engine.model.fighter import Fighter
from combat.engine.model.items import Item
from combat.engine.model.presets import GLORIA_MUNDI
from combat.odds import attack_odds, rolls
from combat.odds.balance import DODGES, Matchup
from sictransit.launcher.console import Problem, program
from sictransit.launcher.scratch import scratch_database
from sictransit.launcher.site import disconnect, django_with_database

DICE = 20
TARGETS = {"attack_ms": 10, "aimed_specialty_ms": 10, "page_ms": 300}
LABELS = {
    "attack_ms": f"A whole attack, {DICE} dice in each pool",
    "icepool_ms": "The same by icepool",
    "aimed_specialty_ms": "The same with an aim and a specialty",
    "repeated_ms": "The same asked again",
    "page_ms": "The balance page, full starter table",
}


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(f"{program()} bench odds", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer runs")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    args = parser.parse_args(argv)
    runs = 5 if args.quick else 31

    figures = attack_figures(runs) | {"page_ms": page_ms(runs)}
    missed = [name for name, most in TARGETS.items() if figures[name] >= most]
    if args.json:
        print(json.dumps({name: round(figure, 3) for name, figure in figures.items()} | {"missed": missed}))
    else:
        for name, label in LABELS.items():
            target = (
                f"  (target: under {TARGETS[name]}{', MISSED' * (name in missed)})" if name in TARGETS else ""
            )
            print(f"{label:<40}{figures[name]:>8.2f} ms{target}")
        print(f"icepool takes {figures['icepool_over_ours']:.1f} times as long. Medians of {runs} runs.")
    return 1 if missed else 0


def timed(work: Callable[[], object], runs: int, *, cold: bool = True) -> float:
    times = []
    for _ in range(runs):
        if cold:
            rolls.forget()
        started = perf_counter()
        work()
        times.append(1000 * (perf_counter() - started))
    return median(times)


def attack_figures(runs: int) -> dict[str, float]:
    sword = Item("Sword", dice=DICE // 2)
    traits = dict.fromkeys(("strength", "dexterity", "stamina", "melee", "fortitude"), DICE // 2)
    fighter = Fighter("elder", "Elder", traits=traits, weapon="Sword")
    duel = partial(
        Matchup,
        "gloria-mundi",
        GLORIA_MUNDI.sheet,
        fighter,
        fighter,
        {"Sword": sword},
        sword,
        DODGES["dodge"],
    )
    plain, aimed = duel(), duel(aim="sever", specialty=True)
    if abs(plain.odds.levels - by_icepool()) > 1e-12:
        raise Problem("icepool disagrees about this attack, so its time means nothing. Run the tests.")

    ours = partial(attack_odds, plain.fight, plain.blow, plain.defense)
    figures = {
        "attack_ms": timed(ours, runs),
        "repeated_ms": timed(ours, runs, cold=False),
        "aimed_specialty_ms": timed(partial(attack_odds, aimed.fight, aimed.blow, aimed.defense), runs),
        "icepool_ms": timed(by_icepool, runs),
    }
    return figures | {"icepool_over_ours": figures["icepool_ms"] / figures["attack_ms"]}


def by_icepool() -> float:
    """Expected levels. Its dice are made afresh, since each remembers its own sums."""
    action = (DICE @ icepool.Die([-1, *[0] * 4, *[1] * 5])).clip(0)
    harm = icepool.Die([0, 1])
    soak = DICE @ harm
    levels = (action - action).map(lambda net: ((DICE + net - 1) @ harm - soak).clip(0) if net > 0 else 0)
    return float(levels.mean())


def page_ms(runs: int) -> float:
    """From request to finished HTML, through the middleware and PostgreSQL, with no odds remembered."""
    with scratch_database() as url:
        os.environ["DATABASE_URL"] = url
        with django_with_database():
            from django.contrib.auth.models import User
            from django.test import Client
            from django.urls import reverse

            from sictransit.samples import roma_nocturna

            campaign = roma_nocturna(User.objects.create(username="storyteller"))
            client = Client(headers={"host": "localhost"})
            client.force_login(campaign.owner)

            def draw() -> None:
                status = client.get(reverse("balance", args=[campaign.pk]), secure=True).status_code
                if status != 200:
                    raise Problem(f"The balance page answered {status}.")

            try:
                return timed(draw, runs)
            finally:
                disconnect()

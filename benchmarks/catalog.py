"""The same fight, and stocking a new campaign, with a catalog of a few definitions and with them all."""

import argparse
import json
import os
import secrets
from statistics import median
from time import process_time

from combat.engine.catalog import links
from combat.engine.catalog.schema import Catalog
from combat.engine.catalog.starter import STARTER
from sictransit.launcher.console import Problem, program
from sictransit.launcher.scratch import scratch_database
from sictransit.launcher.site import disconnect, django_with_database

FEW = links.with_all_named(STARTER, [links.Link("action", name) for name in ("Kick", "Hold", "Frenzy")])
LABELS = {
    "step_ms": "A step, in ms",
    "step_bytes": "A step's stored state, in bytes",
    "setup_bytes": "Stored once for a fight, in bytes",
    "stock_ms": "Stocking a new campaign, in ms",
}
# The most that the whole catalog may cost, over the few.
TARGETS = {"step_ms": 1.2, "step_bytes": 1.05}


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(f"{program()} bench catalog", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer runs")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    args = parser.parse_args(argv)
    with scratch_database() as url:
        os.environ["DATABASE_URL"] = url
        with django_with_database():
            try:
                # By turns, so that a busy machine slows both alike.
                runs = [(measure(FEW), measure(STARTER)) for _ in range(3 if args.quick else 7)]
            finally:
                disconnect()
    few, whole = ({name: median(run[side][name] for run in runs) for name in runs[0][0]} for side in (0, 1))
    if few["steps"] != whole["steps"]:
        raise Problem("The two fights went differently, so their figures cannot be compared.")
    ratios = {name: round(whole[name] / few[name], 2) for name in LABELS}
    missed = [name for name, most in TARGETS.items() if ratios[name] > most]
    if args.json:
        print(json.dumps({"few": few, "all": whole, "ratios": ratios, "missed": missed}))
        return 1 if missed else 0
    print(f"{'Definitions':<36}{len(FEW.definitions):>9}{len(STARTER.definitions):>9}")
    for name, label in LABELS.items():
        target = f"  (target: {TARGETS[name]}{', MISSED' * (name in missed)})" if name in TARGETS else ""
        print(f"{label:<36}{few[name]:>9.1f}{whole[name]:>9.1f}{ratios[name]:>7} times{target}")
    return 1 if missed else 0


def measure(catalog: Catalog) -> dict[str, float]:
    """Times are this process's CPU time, which leaves out PostgreSQL's."""
    from django.contrib.auth.models import User

    from benchmarks.growth import chronicle
    from benchmarks.live.table import TARGETS as CHOICES
    from campaign.models import Campaign
    from combat.models import FightSetup, Step
    from equipment.models import Action, Condition
    from equipment.services.powers import stock_powers

    empty = Campaign.objects.create(name="New", owner=User.objects.create(username=secrets.token_hex(6)))
    started = process_time()
    stock_powers(empty, catalog)
    stocking = process_time() - started

    rome = chronicle.new_campaign()
    Action.objects.filter(campaign=rome).delete()
    Condition.objects.filter(campaign=rome).delete()
    stock_powers(rome, catalog)
    CHOICES.seed(1)
    started = process_time()
    chronicle.play(rome, fighters=10, rounds=3)
    playing = process_time() - started
    states = list(Step.objects.filter(encounter__campaign=rome).values_list("state", flat=True))
    setups = FightSetup.objects.filter(encounter__campaign=rome).values_list("text", flat=True)
    return {
        "steps": len(states),
        "step_ms": 1000 * playing / len(states),
        "step_bytes": sum(map(len, states)) / len(states),
        "setup_bytes": sum(map(len, setups)),
        "stock_ms": 1000 * stocking,
    }

"""A forecast's runs, beside the same fights and dice through `autoplay.run` as real play calls it."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path
from time import process_time
from typing import TypeVar

from combat.fightfile import read
from combat.forecast.playing import play, play_out, seeded, unattended
from sictransit.launcher.console import program

FIGHT = Path(__file__).parent.parent / "examples" / "ambush.json"
SEED = 1

Result = TypeVar("Result")


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(f"{program()} bench forecast", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer runs")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    args = parser.parse_args(argv)
    figures = measure(40 if args.quick else 400)
    met = not figures["differing_runs"]
    if args.json:
        print(json.dumps({name: round(figure, 3) for name, figure in figures.items()} | {"met": met}))
    else:
        print(f"A fight of ten, {figures['runs']} times, in CPU time")
        print(f"{'As real play runs it':<24}{figures['real_play_ms']:>7.2f} ms a fight")
        print(f"{'As a forecast runs it':<24}{figures['forecast_ms']:>7.2f} ms a fight")
        print(f"Runs that ended differently: {figures['differing_runs']} (target: none).")
    return 0 if met else 1


def measure(runs: int) -> dict[str, float]:
    """The two take turns, so that a change in the machine's speed falls on both."""
    first = unattended(read(FIGHT.read_bytes()).first)
    real_seconds = forecast_seconds = 0.0
    differing = 0
    for run in range(runs):
        (real, _), seconds = timed(play_out, first, seeded(SEED, run))
        real_seconds += seconds
        ending, seconds = timed(play, first, SEED, run)
        forecast_seconds += seconds
        if ending != real:
            differing += 1
    return {
        "runs": runs,
        "real_play_ms": 1000 * real_seconds / runs,
        "forecast_ms": 1000 * forecast_seconds / runs,
        "differing_runs": differing,
    }


def timed(work: Callable[..., Result], *arguments: object) -> tuple[Result, float]:
    started = process_time()
    result = work(*arguments)
    return result, process_time() - started

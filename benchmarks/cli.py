"""`python manage.py bench NAME`."""

import sys
from importlib import import_module

BENCHMARKS = {
    "inputs": "Key presses and taps for a fight, counted in a real browser",
    "live": "From a post to the last screen beside a floor, many tables, and starting up",
    "kills": "Play on through kill -9 of the app and of PostgreSQL",
    "odds": "Exact odds, beside icepool",
    "imports": "Ten times a file against a usual one",
    "growth": "Exporting and importing a chronicle of 10 fights and of 100",
    "catalog": "A step's time and size, with a few definitions and with them all",
    "forecast": "Playing a fight many times, beside the path of real play",
    "synopsis": "The truth, length and wording of drafted synopses",
}


def main(argv: list[str]) -> int:
    if not argv or argv[0] not in BENCHMARKS:
        rows = "\n".join(f"  {name:<9}{summary}" for name, summary in BENCHMARKS.items())
        asked_for_help = argv[:1] in (["-h"], ["--help"])
        print(
            f"usage: python manage.py bench NAME [--json]\n\n{rows}",
            file=None if asked_for_help else sys.stderr,
        )
        return 0 if asked_for_help else 2
    status: int = import_module(f"benchmarks.{argv[0]}").main(argv[1:])
    return status

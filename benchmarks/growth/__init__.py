"""Years of play: exporting and importing a chronicle, ten times that, and one huge fight, by the pages."""

import argparse
import json
import os
import tempfile
from pathlib import Path

from sictransit.launcher.console import program, say
from sictransit.launcher.scratch import scratch_database
from sictransit.launcher.site import disconnect, django_with_database

TIMES = ("export", "import", "json_export", "json_import", "backup")
TARGETS = {
    "database_mb": 80,
    "campaign_file_mb": 25,
    "export_extra_mb": 100,
    "import_extra_mb": 100,
    "big_fight_export_extra_mb": 100,
    "big_fight_import_extra_mb": 100,
    **{f"{name}_tenfold": 12 for name in TIMES},
}


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(f"{program()} bench growth", description=__doc__)
    parser.add_argument("--fights", type=int, default=10, help="in the shorter chronicle (default: 10)")
    parser.add_argument("--rounds", type=int, default=8, help="in each fight of ten (default: 8)")
    parser.add_argument("--fighters", type=int, default=200, help="in the huge fight (default: 200)")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    options = parser.parse_args(argv)
    if options.fights < 1 or options.rounds < 1 or not 5 <= options.fighters <= 200:
        parser.error("give at least one fight and one round, and 5 to 200 fighters")
    with scratch_database() as url, tempfile.TemporaryDirectory() as folder:
        os.environ |= {"DATABASE_URL": url, "SICTRANSIT_HOME": folder}
        with django_with_database():
            try:
                figures = measure(options, url, Path(folder))
            finally:
                disconnect()
    missed = [name for name, most in TARGETS.items() if figures[name] > most]
    if options.json:
        print(json.dumps({name: round(figure, 2) for name, figure in figures.items()} | {"missed": missed}))
    else:
        for name, figure in figures.items():
            target = f"  (at most {TARGETS[name]})" if name in TARGETS else ""
            print(f"{name:<28}{figure:>10.2f}{target}{'  MISSED' if name in missed else ''}")
    return 1 if missed else 0


def measure(options: argparse.Namespace, url: str, folder: Path) -> dict[str, float]:
    # These need Django set up.
    from benchmarks.growth import chronicle, moving

    rome = chronicle.new_campaign()
    sizes = []
    for fights in (options.fights, 10 * options.fights):
        say(f"Playing up to {fights} fights of ten...")
        while rome.encounters.count() < fights:
            chronicle.play(rome, fighters=10, rounds=options.rounds)
        say("Backing up, exporting and importing...")
        sizes.append(moving.back_up(url, folder) | moving.out_and_in(rome, folder))
    short, long = sizes

    say(f"Playing three rounds of {options.fighters} fighters...")
    arena = chronicle.new_campaign()
    chronicle.play(arena, fighters=options.fighters, rounds=3)
    big = moving.out_and_in(arena, folder)

    ratios = {f"{name}_tenfold": long[f"{name}_s"] / short[f"{name}_s"] for name in TIMES}
    return long | ratios | {f"big_fight_{name}": figure for name, figure in big.items()}

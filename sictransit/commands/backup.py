"""`backup`: everything in one file, even during play."""

import argparse
import os
from pathlib import Path

import psycopg

from campaign.services import disk
from sictransit.launcher import archive
from sictransit.launcher.console import Problem, first_line, program
from sictransit.launcher.home import has_database, home_path, no_room
from sictransit.launcher.schema import schema_lock
from sictransit.launcher.site import django_with_database


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(f"{program()} backup", description="Save everything to one file.")
    parser.add_argument("file", type=Path, help="such as chronicle.zip; an older backup there is replaced")
    path = parser.parse_args(argv).file.expanduser()
    check_target(path)
    if not os.environ.get("DATABASE_URL") and not has_database(home_path()):
        raise Problem(f"There is no data in {home_path()} to back up. Is SICTRANSIT_HOME right?")

    with django_with_database(migrate=False) as database:
        try:
            with schema_lock(database.url) as db:
                if not archive.our_tables(db):
                    raise Problem("The database is empty, so there is nothing to back up.")
                archive.write(database.url, path)
        except (OSError, psycopg.Error) as error:
            if disk.ran_out(error):
                raise no_room(path) from error
            cause = getattr(error, "strerror", None) or first_line(error)
            raise Problem(f"{path} was not saved ({cause}). Fix that, or choose another place.") from error
    print(f"Saved {path} ({max(1, path.stat().st_size // 1000):,} KB).")
    return 0


def check_target(path: Path) -> None:
    if path.is_dir():
        raise Problem(f"{path} is a folder. Name a file, such as {path / 'chronicle.zip'}", status=2)
    if not path.parent.is_dir():
        raise Problem(f"There is no folder {path.parent}. Make it, or choose another place.", status=2)
    if path.exists() and not (path.is_file() and path.stat().st_size == 0):
        try:
            archive.read_manifest(path)
        except Problem:
            raise Problem(f"{path} exists and is not a backup. Choose another name.", status=2) from None

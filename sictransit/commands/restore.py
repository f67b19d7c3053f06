"""`restore`: bring a backup back, without ever losing what was there."""

import argparse
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg
from django.db import DatabaseError, InternalError

from campaign.services import database_health
from sictransit.commands.hand_over import tell_of_heirless_campaigns
from sictransit.launcher import archive, schema
from sictransit.launcher.cluster import Cluster, Damaged
from sictransit.launcher.console import Problem, first_line, program, say
from sictransit.launcher.database import Database
from sictransit.launcher.home import only_game, open_home
from sictransit.launcher.site import disconnect, django_with_database


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(f"{program()} restore", description="Bring a backup back.")
    parser.add_argument("file", type=Path)
    parser.add_argument("--yes", "-y", action="store_true", help="replace existing data without asking")
    options = parser.parse_args(argv)
    path = options.file.expanduser()
    manifest = archive.verify(path)
    home = open_home()

    with only_game(home, "A game is running. Stop it with Ctrl-C, then restore."):
        try:
            replace(path, options.yes)
        except Damaged:
            confirm("The present database is damaged, and will be set aside.", options.yes)
            if os.environ.get("DATABASE_URL"):
                replace_damaged_tables(path)
            else:
                replace_damaged_files(Cluster(home), path)
    print(f"Restored the backup of {manifest.made}.")
    return 0


def replace_damaged_files(cluster: Cluster, path: Path) -> None:
    kept = cluster.set_aside()
    try:
        replace(path, agreed=True)
    except BaseException:
        # An empty database in its place would look as if the data had vanished.
        if cluster.folder.exists():
            cluster.stop()
            shutil.rmtree(cluster.folder)
        kept.rename(cluster.folder)
        raise
    say(f"The old files are kept in {kept}")


def replace_damaged_tables(path: Path) -> None:
    """The files of DATABASE_URL are not ours to move."""
    kept = time.strftime("damaged_until_%Y%m%d_%H%M%S")
    with alone_in_the_database() as database:
        load(database, path, keep_in=kept)
    say(f"The old tables are kept in the schema {kept}.")


def replace(path: Path, agreed: bool) -> None:
    with alone_in_the_database() as database:
        try:
            if schema.has_data():
                confirm("There is data here already. It will be saved, then replaced.", agreed)
                say(f"Saved the present data as {database.backups.take(database.url, 'before-restore')}")
        except (OSError, psycopg.Error, DatabaseError) as error:
            # Without checksums, a bad page shows as any of PostgreSQL's internal errors.
            if database_health.is_damage(error) or isinstance(error, psycopg.InternalError | InternalError):
                raise Damaged(first_line(error)) from error
            raise Problem(
                f"The present data could not be saved first ({first_line(error)}). Nothing was changed."
            ) from error
        load(database, path)


@contextmanager
def alone_in_the_database() -> Iterator[Database]:
    with (
        django_with_database(migrate=False, resume=False) as database,
        schema.schema_lock(database.url) as db,
    ):
        disconnect()
        require_sole_use(db)
        yield database


def load(database: Database, path: Path, keep_in: str = "") -> None:
    schema.load(path, keep_in)
    database.handover_note.unlink(missing_ok=True)
    database.backups.play_note.unlink(missing_ok=True)
    if not database.private:
        tell_of_heirless_campaigns()


def require_sole_use(db: archive.Connection) -> None:
    others = """
        SELECT 1 FROM pg_stat_activity
        WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()
    """
    deadline = time.monotonic() + 1  # Our own connections take a moment to go.
    while db.execute(others).fetchone():
        if time.monotonic() > deadline:
            raise Problem("Something else is using the database. Stop every server on it, then restore.")
        time.sleep(0.02)


def confirm(situation: str, agreed: bool) -> None:
    if agreed:
        return
    if not (sys.stdin and sys.stdin.isatty()):
        raise Problem(f"{situation} Add --yes to go ahead.")
    say(f"{situation} Type yes to go ahead:")
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise Problem("Nothing was changed.")

"""Opening the database that a command works on: DATABASE_URL's, or the home's private one."""

import hashlib
import os
import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg

from campaign.services import database_health, disk
from sictransit.launcher import archive
from sictransit.launcher.backups import Backups
from sictransit.launcher.binaries import OLDEST
from sictransit.launcher.cluster import Damaged
from sictransit.launcher.console import Problem, first_line, interruptions, progress_line, say
from sictransit.launcher.home import home_path, kept_key, open_home, read_note, write_private
from sictransit.launcher.private import OtherVersion, PrivatePostgres

KEY_LOCK = 0x51C7_0002
# A backup at exit that is done by then is not mentioned.
QUIET_SECONDS = 0.5


@dataclass
class Database:
    url: str
    backups: Backups
    private: PrivatePostgres | None = None
    # Set by a server, which is backed up at exit even when other commands stay on.
    served: bool = False
    # The last run left no backup.
    overdue: bool = False
    # This run's latest backup, and which transactions had been made before it began.
    latest: tuple[Path, str] | None = None

    @property
    def handover_note(self) -> Path:
        """Names the backup that a new PostgreSQL version is still to be filled from."""
        return self.backups.folder / "to-load"

    def awaited_backup(self) -> Path | None:
        name = read_note(self.handover_note) if self.private else ""
        return self.backups.folder / name if name else None

    def secret_key(self) -> str:
        if self.private:
            return kept_key(open_home(), "secret.key")
        # Machines that serve one site share nothing but PostgreSQL.
        try:
            with psycopg.connect(self.url) as db:
                db.execute("SELECT pg_advisory_xact_lock(%s)", [KEY_LOCK])
                db.execute("CREATE TABLE IF NOT EXISTS site_secret (key text NOT NULL)")
                insert = "INSERT INTO site_secret SELECT %s WHERE NOT EXISTS (SELECT FROM site_secret)"
                db.execute(insert, [secrets.token_urlsafe(48)])
                return str(db.execute("SELECT key FROM site_secret").fetchall()[0][0])
        except psycopg.Error as error:
            raise Problem(
                f"Cannot write to DATABASE_URL ({first_line(error)}). Use a role that owns the database."
            ) from error

    def save_at_exit(self, last: bool) -> None:
        if not (self.served or (last and self.private)) or self.awaited_backup():
            return
        saved: list[Path | None] = []
        done = 0.0

        def progress(share: float) -> None:
            nonlocal done
            done = share
            if interrupted:
                raise archive.Abandoned

        # On a thread, so that Ctrl-C is heard even if the database hangs.
        backup = threading.Thread(target=lambda: saved.append(self.save("exit", progress)), daemon=True)
        with interruptions() as interrupted, progress_line() as show:
            backup.start()
            backup.join(QUIET_SECONDS)
            if backup.is_alive():
                say("Saving a backup. Press Ctrl-C to stop without it.")
            while backup.is_alive() and not interrupted:
                show("Saving", done)
                backup.join(0.1)
            backup.join(QUIET_SECONDS)  # One that is abandoned deletes its draft.
        if saved and saved[0] and last:
            self.backups.mark(saved[0])
        elif interrupted and not any(saved):
            newest = self.backups.of()[-1:]
            lack = f" As for the newest, {self.backups.lack_of(newest[0])}." if newest else ""
            say(f"No backup was saved, so the next start makes one.{lack}")

    def save(self, occasion: str, progress: archive.Progress = lambda done: None) -> Path | None:
        """An automatic backup, whose failure is told but stops nothing."""
        try:
            with archive.snapshot(self.url) as db:
                [(transactions,)] = db.execute("SELECT pg_current_snapshot()::text").fetchall()
            if self.latest and self.latest[1] == transactions and self.latest[0].is_file():
                return self.latest[0]  # Nothing has been written since, however large the chronicle.
            self.latest = self.backups.take(self.url, occasion, progress), transactions
            return self.latest[0]
        except (OSError, psycopg.Error) as error:
            cause = first_line(error)
            if disk.ran_out(error):
                cause = f"the disk that holds {self.backups.folder} is full"
            say(f"No automatic backup was saved ({cause}).")
            if database_health.is_damage(error):
                say(f"The database is damaged. Go back to a backup with: {self.backups.way_back()}")
        except archive.Abandoned:
            pass
        return None


def check_url(url: str) -> str:
    """Fail in one line if the database does not answer. Returns a folder name that stands for it."""
    if not url.startswith(("postgres://", "postgresql://")):
        raise Problem("DATABASE_URL must look like postgresql://user:password@host/name. Fix or unset it.")
    try:
        with psycopg.connect(url, connect_timeout=5) as db:
            name, place, major = db.info.dbname, (db.info.host, db.info.port), db.info.server_version // 10000
    except psycopg.OperationalError as error:
        raise Problem(
            f"Cannot reach DATABASE_URL ({first_line(error)}). Start that database, or fix or unset the URL."
        ) from None
    except (psycopg.Error, ValueError):  # These quote the URL, password and all.
        raise Problem("DATABASE_URL cannot be read as a PostgreSQL URL. Fix or unset it.") from None
    if major < OLDEST:
        raise Problem(f"DATABASE_URL is PostgreSQL {major}. Upgrade it to {OLDEST} or newer.")
    return re.sub(r"\W", "_", name) + "-" + hashlib.sha256(repr((name, place)).encode()).hexdigest()[:8]


@contextmanager
def open_database() -> Iterator[Database]:
    if url := os.environ.get("DATABASE_URL"):
        database = Database(url, Backups(home_path() / "backups" / check_url(url)))
        database.overdue = database.backups.overdue()
        yield database
        database.save_at_exit(last=True)
        return

    home = open_home()
    private = PrivatePostgres(home)
    database = Database("", Backups(home / "backups"), private)
    finished = False
    try:
        with private.turn:
            database.url = join(private, database)
            database.overdue = database.backups.overdue()
            database.backups.mark(None)
        yield database
        finished = True
    finally:
        private.leave(database.save_at_exit if finished else lambda last: None)


def join(private: PrivatePostgres, database: Database) -> str:
    try:
        return private.join()
    except Damaged as fault:
        complete = database.backups.complete()
        if not (isinstance(fault, OtherVersion) and complete and is_sound(complete)):
            raise Damaged(f"{fault} {advice(fault, database.backups)}") from fault
        write_private(database.handover_note, complete.name)
        kept = private.cluster.set_aside()
        say(f"{fault} Moving it over from its complete backup; the old files stay in {kept}")
        return private.join()


def is_sound(backup: Path) -> bool:
    try:
        archive.verify(backup)
    except Problem:
        return False
    return True


def advice(fault: Damaged, backups: Backups) -> str:
    fix = "Install that version again" if isinstance(fault, OtherVersion) else "Fix that and try again"
    return f"{fix}, or go back to a backup with: {backups.way_back()}"

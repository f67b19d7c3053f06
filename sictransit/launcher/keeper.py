"""Backups while a server runs."""

import threading
import time
from contextlib import suppress
from datetime import datetime

import psycopg
from django.conf import settings

from sictransit.launcher.archive import Connection, snapshot
from sictransit.launcher.database import Database

LOOK_SECONDS = 1.0
LAST_CLOSED = "SELECT max(closed_at) FROM combat_encounter"
LAST_PLAYED = """
    SELECT step.created_at, fight.name FROM combat_step step
    JOIN combat_encounter fight ON fight.id = step.encounter_id ORDER BY step.id DESC LIMIT 1
"""


class Keeper:
    """It asks the database, so it sees a fight close in whichever process that happens."""

    def __init__(self, database: Database, minutes_apart: int) -> None:
        self.database = database
        self.seconds_apart = minutes_apart * 60
        self.next_backup = 0.0
        self.closed_at: datetime | None = None
        with suppress(psycopg.Error), snapshot(database.url) as db:
            [(self.closed_at,)] = db.execute(LAST_CLOSED).fetchall()

    def look(self, db: Connection) -> None:
        [(closed_at,)] = db.execute(LAST_CLOSED).fetchall()
        if self.database.private and self.database.private.has_moved():
            return
        if closed_at != self.closed_at and time.monotonic() >= self.next_backup:
            self.closed_at = closed_at
            self.database.save("fight")
            self.next_backup = time.monotonic() + self.seconds_apart
        if played := db.execute(LAST_PLAYED).fetchone():
            with suppress(OSError):
                self.database.backups.note_play(*played)

    def run(self) -> None:
        if self.database.overdue:
            self.database.save("exit")
        while settings.BACK_UP_AFTER_FIGHTS:
            # Others say so when the database is down. We only wait for it.
            with suppress(psycopg.Error), psycopg.connect(self.database.url, autocommit=True) as db:
                while True:
                    self.look(db)
                    time.sleep(LOOK_SECONDS)
            time.sleep(LOOK_SECONDS)


def keep_backed_up(database: Database) -> None:
    """Make up for a backup that the last run missed, then make one after each fight, and one at exit."""
    database.served = True
    with suppress(OSError):  # A server may have no home to write to. Its exit backup will say so.
        database.backups.mark(None)
    threading.Thread(target=Keeper(database, settings.BACKUP_MINUTES).run, name="keeper", daemon=True).start()

"""Backups while a server runs. It needs Django set up."""

import threading
import time
from contextlib import closing, suppress
from datetime import datetime

from django.conf import settings
from django.db import Error, connection
from django.db.models import Max

from combat.models import Encounter, Step
from sictransit.launcher.database import Database

LOOK_SECONDS = 1.0


class AutoBackup:
    """It asks the database, so it sees a fight close in whichever process that happens."""

    def __init__(self, database: Database, minutes_apart: int) -> None:
        self.database = database
        self.seconds_apart = minutes_apart * 60
        self.next_backup = 0.0
        self.closed_at: datetime | None = None
        with suppress(Error), closing(connection):
            self.closed_at = _last_closed()

    def look(self) -> None:
        if self.database.private and self.database.private.has_moved():
            return
        closed_at = _last_closed()
        if closed_at != self.closed_at and time.monotonic() >= self.next_backup:
            self.closed_at = closed_at
            self.database.save("fight")
            self.next_backup = time.monotonic() + self.seconds_apart
        if played := Step.objects.values_list("created_at", "encounter__name").last():
            with suppress(OSError):
                self.database.backups.note_play(*played)

    def run(self) -> None:
        if self.database.overdue:
            self.database.save("exit")
        while settings.BACK_UP_AFTER_FIGHTS:
            # Others say so when the database is down. We only wait for it.
            with suppress(Error), closing(connection):
                self.look()
            time.sleep(LOOK_SECONDS)


def _last_closed() -> datetime | None:
    return Encounter.objects.aggregate(last=Max("closed_at"))["last"]  # type: ignore[no-any-return]


def keep_backed_up(database: Database) -> None:
    """Make up for a backup that the last run missed, then make one after each fight, and one at exit."""
    database.served = True
    with suppress(OSError):  # A server may have no home to write to. Its exit backup will say so.
        database.backups.mark(None)
    threading.Thread(
        target=AutoBackup(database, settings.BACKUP_MINUTES).run, name="backups", daemon=True
    ).start()

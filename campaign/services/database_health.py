"""Why the database failed, in words for the screen."""

import logging
import threading

from django.conf import settings
from django.db import Error, connection, transaction

from campaign.services import disk

NO_ANSWER = "The database does not answer."
DISK_FULL = "The disk of the computer that runs the game is full. Free some space there, and play goes on."
DAMAGED = "The database is damaged. Stop the game and restore a backup."
# PostgreSQL's codes for a corrupt table, a corrupt index and a missing file.
DAMAGE_CODES = ("XX001", "XX002", "58P01")

# The disk of DATABASE_URL may be another machine's, so all that we know of it is that a write failed.
_write_failed = threading.Event()


def is_damage(error: BaseException | None) -> bool:
    return any(getattr(cause, "sqlstate", None) in DAMAGE_CODES for cause in disk.causes(error))


def known_cause(error: BaseException | None) -> str | None:
    if disk.ran_out(error):
        _write_failed.set()
        return DISK_FULL
    if is_damage(error):
        return DAMAGED
    # With no room for its log PostgreSQL stops, and can no longer say why.
    if isinstance(error, Error) and _own_disk_is_full():
        return DISK_FULL
    return None


def explain(error: BaseException | None) -> str:
    """For an error that the database raised, and that the caller answers by itself."""
    cause = known_cause(error)
    if cause:
        logging.getLogger(__name__).error(cause, exc_info=error)
    return cause or NO_ANSWER


def trouble() -> str | None:
    """What keeps a game from being played now, if anything does."""
    if _own_disk_is_full():
        return DISK_FULL
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
        if _write_failed.is_set():
            _try_writing()
            _write_failed.clear()
    except Error as error:
        return explain(error)
    return None


def _own_disk_is_full() -> bool:
    return settings.DATA_FOLDER is not None and disk.is_full(settings.DATA_FOLDER)


def _try_writing() -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("CREATE UNLOGGED TABLE room_left AS SELECT generate_series(1, 10000)")
        transaction.set_rollback(True)

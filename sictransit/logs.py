"""What the server's terminal is told."""

import logging
import time

from campaign.services import database_health

QUIET_SECONDS = 60


class KnownCauses(logging.Filter):
    """A full disk or a damaged table gets one line a minute, and not a traceback for every request."""

    def __init__(self) -> None:
        super().__init__()
        self.quiet_until: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        cause = database_health.known_cause(error)
        if cause is None:
            return True
        if time.monotonic() < self.quiet_until.get(cause, 0):
            return False
        self.quiet_until[cause] = time.monotonic() + QUIET_SECONDS
        record.msg, record.args = "%s (%s)", (cause, str(error).partition("\n")[0])
        record.exc_info = record.exc_text = None
        return True

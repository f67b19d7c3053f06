"""What an import would do, in the form that a preview shows."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError

# Opens a remark on what was filled in.
ASSUMED = "Not given, so "
CLASH = "Someone added one of these names at the same moment. Nothing was saved: import it again."


@dataclass
class Change:
    name: str
    new: bool
    # All of a new thing, or what differs in an old one.
    lines: list[str]
    remarks: list[str]

    @property
    def questions(self) -> list[str]:
        return []

    @property
    def is_written(self) -> bool:
        return self.verdict in ("added", "changed")

    @property
    def verdict(self) -> str:
        return "added" if self.new else "changed" if self.lines else "unchanged"


def tally(changes: Sequence[Change]) -> str:
    counts = Counter(change.verdict for change in changes)
    return ", ".join(f"{counts[v]:,} {v}" for v in ("added", "changed", "unchanged", "left out") if counts[v])


def fingerprint(changes: Sequence[Change]) -> str:
    """Equal for two plans only if their previews say the same."""
    return hashlib.sha256(repr([(c.name, c.new, c.lines) for c in changes]).encode()).hexdigest()


def first_fault(error: ValidationError) -> tuple[str, str]:
    """The field, if there is one, and the message."""
    field, messages = next(iter(error.message_dict.items()))
    return "" if field == NON_FIELD_ERRORS else field, messages[0]

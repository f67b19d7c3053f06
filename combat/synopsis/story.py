"""The round as a short story."""

from collections.abc import Sequence

from combat.engine.log import Entry
from combat.engine.state import Fight


def draft(fight: Fight, entries: Sequence[Entry]) -> str:
    told = [entry.public for entry in entries if entry.public and entry.kind in ("attack", "outcome")]
    return " ".join(told) or "Nobody strikes a blow."

"""Live screens by server-sent events."""

from typing import Any


def with_streams(pages: Any) -> Any:
    return pages


def end_streams() -> None:
    """End every open stream, so that the server can stop. Safe in a signal handler."""

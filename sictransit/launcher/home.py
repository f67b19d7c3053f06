"""The folder that holds a laptop's data."""

import os
import secrets
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from sictransit.launcher.console import Problem

CHECKOUT = Path(__file__).resolve().parents[2]


def release() -> str:
    if (CHECKOUT / "sictransit" / "bundled").is_dir():
        return metadata.version("sictransit")
    return str(tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]["version"])


def home_path() -> Path:
    chosen = os.environ.get("SICTRANSIT_HOME") or platformdirs.user_data_dir("sictransit", appauthor=False)
    return Path(chosen).expanduser().resolve()


def open_home() -> Path:
    home = home_path()
    advice = "Set SICTRANSIT_HOME to a folder that you can write to."
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Problem(f"Cannot keep data in {home} ({error.strerror}). {advice}") from error
    if not os.access(home, os.W_OK | os.X_OK):
        raise Problem(f"Cannot keep data in {home} (Permission denied). {advice}")
    return home


def write_private(path: Path, text: str) -> None:
    """Write a small file whole or not at all, for its owner's eyes only."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def read_note(path: Path) -> str:
    try:
        return path.read_text("utf-8", errors="replace").strip()
    except FileNotFoundError:
        return ""


def kept_key(home: Path, name: str, size: int = 48) -> str:
    """A random key, made on first use."""
    with FileLock(home / "keys.lock"):
        if not read_note(home / name):
            write_private(home / name, secrets.token_urlsafe(size))
        return read_note(home / name)


@contextmanager
def only_game(home: Path, refusal: str) -> Iterator[None]:
    """Hold the home's one place for a running game. The system frees it if we are killed."""
    lock = FileLock(home / "game.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise Problem(refusal) from None
    try:
        yield
    finally:
        lock.release()

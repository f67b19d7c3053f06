"""Talking to the person at the terminal. Standard library only, since `manage.py` uses it."""

import contextlib
import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType

# `manage.py` passes the command on in this when it changes to the Python in `.venv`.
TYPED = "SICTRANSIT_TYPED"
_typed = os.environ.pop(TYPED, "")


class Problem(Exception):
    """Something the user can fix. The message is one line, and says what to do."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status


def say(text: str) -> None:
    """Progress goes to stderr, which keeps `--json` output clean."""
    with contextlib.suppress(OSError):  # The terminal may have been closed.
        print(text, file=sys.stderr, flush=True)


@contextlib.contextmanager
def progress_line() -> Iterator[Callable[[str, float], None]]:
    """One line that is written over as work goes on, and wiped at the end. Only on a terminal."""
    shown, on_a_terminal = "", sys.stderr.isatty()

    def show(line: str) -> None:
        nonlocal shown
        if on_a_terminal and line != shown:
            with contextlib.suppress(OSError):
                print(f"\r{line:<{len(shown)}}\r", end="", file=sys.stderr, flush=True)
            shown = line

    try:
        yield lambda stage, done: show(f"{stage}... {done:.0%}")
    finally:
        show("")


def first_line(error: object) -> str:
    return " ".join(str(error).strip().partition("\n")[0].split()).rstrip(".")


def program() -> str:
    """How the user started us, for messages that name a command."""
    if _typed:
        return _typed
    script = Path(sys.argv[0])
    if script.name == "manage.py":
        words = [_python(), sys.argv[0]]
    elif script.parts[-2:] == ("sictransit", "__main__.py"):
        words = [_python(), "-m", "sictransit"]
    else:
        words = [_short(sys.argv[0]) if script.stem == "sictransit" else "sictransit"]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _python() -> str:
    # The launchers of macOS and Windows put a long path in place of what was typed.
    return _short(sys.executable) if os.path.isabs(sys.orig_argv[0]) else sys.orig_argv[0]


def _short(path: str) -> str:
    """A program's bare name, if the shell finds it by that."""
    name = os.path.basename(path).removesuffix(".exe")
    return name if Path(shutil.which(name) or "") == Path(path) else path


@contextlib.contextmanager
def interruptions() -> Iterator[list[int]]:
    """Meanwhile Ctrl-C and `kill` are only noted, in this list. A terminal that closes stops nothing."""
    heard: list[int] = []

    def note(number: int, frame: FrameType | None) -> None:
        if signal.Signals(number).name != "SIGHUP":
            heard.append(number)

    handlers = {number: signal.signal(number, note) for number in stop_signals()}
    try:
        yield heard
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def stop_signals() -> list[signal.Signals]:
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        numbers.append(signal.SIGBREAK)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # Ignored under nohup.
        numbers.append(signal.SIGHUP)
    return numbers

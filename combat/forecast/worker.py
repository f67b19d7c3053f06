"""Forecasts in a process of their own, at low priority, so that they never slow a running fight.

A thread would not do: it would share Python's one lock with every step of every table.
"""

import atexit
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from combat.engine.model.fight import Fight
from combat.forecast.playing import play, unattended
from combat.forecast.tally import Tally

SEED = 1
NICENESS = 10
# The first slice of work is short, for a quick first estimate.
FIRST_SECONDS, LATER_SECONDS = 0.25, 0.5
# A slice ends only between runs. One that takes this long is given up.
MOST_SECONDS = 30


class Job(msgspec.Struct):
    """One fight, or the same fight under two sets of rules, and the runs played so far."""

    fights: list[Fight]
    tallies: list[Tally]
    runs: int
    # The player characters' ids. In `fights` everyone is an NPC.
    players: list[str]

    @classmethod
    def of(cls, openings: list[Fight], runs: int) -> "Job":
        fights = [unattended(opening) for opening in openings]
        players = [fighter.id for fighter in openings[0].present if fighter.player]
        return cls(fights, [Tally.empty(fight) for fight in fights], runs, players)

    @property
    def played(self) -> int:
        return self.tallies[0].runs

    def advance(self) -> None:
        deadline = time.monotonic() + (LATER_SECONDS if self.played else FIRST_SECONDS)
        while self.played < self.runs and time.monotonic() < deadline:
            for fight, tally in zip(self.fights, self.tallies, strict=True):
                tally.add(play(fight, SEED, tally.runs))


class GaveUp(Exception):
    """The worker did not finish a slice."""


class Worker:
    """The server's end. It starts the process on first use, and again if that has gone."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        atexit.register(self.stop)

    def advance(self, job: Job, patience: float = 2) -> tuple[Job, float]:
        """The job after one more slice, and the seconds that took. Unchanged if the worker stayed busy."""
        if not self._turn.acquire(timeout=patience):
            return job, 0
        try:
            started = time.monotonic()
            answer = self._ask(msgspec.json.encode(job))
            tallies = msgspec.json.decode(answer, type=list[Tally])
            return msgspec.structs.replace(job, tallies=tallies), time.monotonic() - started
        finally:
            self._turn.release()

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with suppress(OSError):
                process.communicate()

    def _ask(self, question: bytes) -> bytes:
        if self._process is None or self._process.poll() is not None:
            self.stop()
            self._process = _start()
        process, answer = self._process, b""
        watchdog = threading.Timer(MOST_SECONDS, process.kill)
        watchdog.daemon = True
        watchdog.start()
        with suppress(OSError):
            if process.stdin and process.stdout:
                process.stdin.write(question + b"\n")
                process.stdin.flush()
                answer = process.stdout.readline()
        watchdog.cancel()
        if not answer.endswith(b"\n"):
            self.stop()
            raise GaveUp
        return answer


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[2],
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
    )


def serve() -> None:
    """The worker's end: a job a line. Its input closes with the server, however that ends."""
    # Ctrl-C at the terminal is for the server.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)
    for line in sys.stdin.buffer:
        job = msgspec.json.decode(line, type=Job)
        job.advance()
        try:
            sys.stdout.buffer.write(msgspec.json.encode(job.tallies) + b"\n")
            sys.stdout.buffer.flush()
        except OSError:
            # The server has gone. An ordinary exit would try to flush again, and complain.
            os._exit(0)


if __name__ == "__main__":
    serve()

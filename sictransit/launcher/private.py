"""The home's private PostgreSQL, shared by every command that runs at the same time."""

import secrets
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout

from sictransit.launcher import binaries
from sictransit.launcher.cluster import Cluster, Damaged
from sictransit.launcher.console import say


class OtherVersion(Damaged):
    """No PostgreSQL on this computer can read the data."""


class PrivatePostgres:
    """The first command in starts it, and the last one out stops it.

    Each command holds a lock file of its own. The system frees the lock of one that was killed, so the
    next command adopts the server that it left running.
    """

    def __init__(self, home: Path) -> None:
        self.cluster = Cluster(home)
        self.users = home / "users"
        self.users.mkdir(exist_ok=True)
        self.turn = FileLock(home / "database.lock")
        self.ticket = FileLock(self.users / f"{secrets.token_hex(8)}.lock")

    def join(self) -> str:
        with self.turn:
            if not self.ticket.is_locked:
                self.ticket.acquire()
            if self.cluster.process() is None:
                self.start()
            try:
                self.cluster.prepare()
            except Damaged:
                if self.cluster.process():
                    raise
                self.start()  # The server that we found was on its way down.
                self.cluster.prepare()
            return self.cluster.url()

    def start(self) -> None:
        major = self.cluster.major()
        build = binaries.find(major)
        if build is None:
            raise OtherVersion(f"Your data was written by PostgreSQL {major}, which is no longer here.")
        self.cluster.note_copy(build.copy)
        if major is None:
            say(f"Making a private database with PostgreSQL {build.major}...")
            self.cluster.create(build)
        self.cluster.start(build)

    def revive(self) -> None:
        """Start it again if it has died."""
        if self.cluster.process() is None:
            with self.turn:
                if self.cluster.process() is None:
                    say("The database stopped. Starting it again...")
                    self.start()

    def alone(self) -> bool:
        for path in list(self.users.iterdir()):
            if path.name == Path(self.ticket.lock_file).name:
                continue
            try:
                with FileLock(path, blocking=False):
                    pass
            except Timeout:
                return False
            path.unlink(missing_ok=True)
        return True

    def leave(self, farewell: Callable[[bool], None] = lambda last: None) -> None:
        """`farewell` is told whether we are the last, and runs while nobody else can join."""
        with self.turn:
            last = self.alone()
            try:
                farewell(last)
            finally:
                self.ticket.release()
                Path(self.ticket.lock_file).unlink(missing_ok=True)
                if last:
                    self.cluster.stop()

"""Automatic backups, and which of them to keep."""

import os
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from sictransit.launcher import archive
from sictransit.launcher.console import Problem, program
from sictransit.launcher.home import make_private_folder, read_note, write_private

KEEP_LATEST = 10
KEEP_MONTHS = 12
# Sorts as time does.
MINUTE = "%Y-%m-%d %H:%M UTC"
ROTATED = ("exit", "fight", "before-migration")


class Backups:
    """A folder of `<time>-<occasion>.zip` files."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # Names the backup that holds all the data. Empty while the data may be changing.
        self.note = folder / "complete"
        # When a fight was last played, and which. It can be read when the database cannot.
        self.play_note = folder / "last-played"

    def of(self, occasion: str = "*") -> list[Path]:
        """Oldest first. Only names of our own pattern, so a user's file here is never rotated away."""
        return sorted(self.folder.glob(f"{'[0-9]' * 8}T{'[0-9]' * 6}.{'[0-9]' * 3}Z-{occasion}.zip"))

    def take(self, url: str, occasion: str, progress: archive.Progress = lambda done: None) -> Path:
        make_private_folder(self.folder)
        earlier = self.of(occasion)
        path = self.folder / f"{datetime.now(UTC).strftime('%Y%m%dT%H%M%S.%f')[:-3]}Z-{occasion}.zip"
        manifest = archive.write(url, path, progress)
        # A run that changed nothing takes the place of the last, and pushes no older state out.
        with suppress(Problem):
            if earlier and occasion in ROTATED and earlier[-1] != path:
                last = archive.read_manifest(earlier[-1])
                if (last.tables, last.migrations) == (manifest.tables, manifest.migrations):
                    earlier[-1].unlink()
        self.rotate(keep=path)
        return path

    def rotate(self, keep: Path) -> None:
        for occasion in ROTATED:
            paths = self.of(occasion)
            last_of_month = list({path.name[:6]: path for path in paths}.values())
            # `keep` may not sort last, if the clock was set back.
            for path in set(paths) - {keep, *paths[-KEEP_LATEST:], *last_of_month[-KEEP_MONTHS:]}:
                path.unlink(missing_ok=True)
        for draft in self.folder.glob(".*.part"):
            with suppress(OSError):
                if time.time() - os.path.getmtime(draft) > 3600:
                    draft.unlink()

    def complete(self) -> Path | None:
        """The backup made after the last change, if there is one."""
        path = self.folder / read_note(self.note)
        return path if path.is_file() else None

    def overdue(self) -> bool:
        """Whether the last run ended without its backup."""
        return self.note.exists() and self.complete() is None

    def mark(self, complete: Path | None) -> None:
        make_private_folder(self.folder)
        write_private(self.note, complete.name if complete else "")

    def note_play(self, when: datetime, fight: str) -> None:
        note = f"{when.astimezone(UTC):{MINUTE}}, in “{fight}”"
        if read_note(self.play_note) != note:
            write_private(self.play_note, note)

    def way_back(self) -> str:
        """The command that restores the newest backup, and what that would lose."""
        if not self.of():
            return f"{program()} restore FILE"
        newest = self.of()[-1]
        return f'{program()} restore "{newest}" ({self.lack_of(newest)})'

    def lack_of(self, backup: Path) -> str:
        if backup == self.complete():
            return "it lacks nothing"
        made = datetime.strptime(backup.name[:15], "%Y%m%dT%H%M%S").strftime(MINUTE)
        played = read_note(self.play_note)
        if played[: len(made)] > made:
            return f"it lacks all since {made}, and play went on until {played}"
        return f"it lacks whatever has changed since {made}"

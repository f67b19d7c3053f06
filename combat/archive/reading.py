"""From a stream of bytes to the rows of a campaign file. History waits in a temporary file, not in memory."""

import io
import math
import os
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import IO, Any

import msgspec

from combat import jsonstream
from combat.archive import checking, layout
from combat.archive.layout import FORMAT, VERSION, BadArchive, CampaignFile, Progress, Row, damaged, lists
from combat.archive.upgrading import options_as_house_rules

NOT_OURS = "This is not a campaign file. Those are made by exporting a campaign."
# For all but history, counted as `jsonstream` does. A chronicle of 100 fights uses a few megabytes.
MOST_IN_MEMORY = 500 * 1024 * 1024


def read(data: bytes) -> CampaignFile:
    """A file that is in memory already. For a long chronicle, use `opened`."""
    with opened(io.BytesIO(data)) as file:
        for fight in file.fights:
            fight.steps, fight.lines = list(fight.steps), list(fight.lines)
    return file


@contextmanager
def opened(
    source: IO[bytes], *, progress: Progress = layout.unwatched, room: float = math.inf
) -> Iterator[CampaignFile]:
    """A file whose every reference and stored state is sound. `room` is the most bytes that it may store."""
    if not jsonstream.opens_an_object(source):
        raise BadArchive(NOT_OURS)
    with tempfile.TemporaryFile() as shelf:
        file = _Parser(source, shelf, progress, room).document()
        checking.check(file, progress, room)
        yield file


class _Shelved(Collection[Any]):
    """Rows that lie one to a line in a stretch of the temporary file."""

    def __init__(self, shelf: IO[bytes], kind: type[Row]) -> None:
        self.shelf, self.kind = shelf, kind
        self.start, self.length = shelf.tell(), 0

    def append(self, row: Row) -> None:
        self.shelf.write(msgspec.json.encode(row) + b"\n")
        self.length += 1

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[Any]:
        position = self.start
        for _ in range(self.length):
            self.shelf.seek(position)
            line = self.shelf.readline()
            position += len(line)
            yield msgspec.json.decode(line, type=self.kind)

    def __contains__(self, row: object) -> bool:
        return row in iter(self)


class _Parser:
    """Takes keys in any order, since a tool may have sorted them."""

    json: jsonstream.Reader

    def __init__(self, source: IO[bytes], shelf: IO[bytes], progress: Progress, room: float) -> None:
        self.source, self.shelf, self.progress, self.room = source, shelf, progress, room
        self.size = source.seek(0, os.SEEK_END)
        self.is_ours = False
        self.where = "Its beginning"

    def document(self) -> CampaignFile:
        try:
            self.json = jsonstream.Reader(self.source, self.on_read)
            self.json.allowance = MOST_IN_MEMORY
            file: CampaignFile = self.row(CampaignFile, "")
            self.json.finish()
        except jsonstream.Unreadable as error:
            raise damaged(self.where, error) from None
        return file

    def on_read(self) -> None:
        self.progress("Reading", self.source.tell() / self.size)
        checking.require_room(self.shelf.tell(), self.room)

    def row(self, kind: type[Row], path: str) -> Any:
        values: dict[str, Any] = {}
        inner: dict[str, Collection[Any]] = {}
        for key in self.json.keys():  # noqa: SIM118
            if kind is CampaignFile and not self.is_ours and key not in (*kind.__struct_fields__, "options"):
                raise BadArchive(NOT_OURS)
            if key in lists(kind):
                values[key], inner[key] = [], self.rows(lists(kind)[key], f"{path}.{key}")
            else:
                values[key] = self.json.value()
                if kind is CampaignFile:
                    self.check_label(values)
        options = values.pop("options", {}) if kind is CampaignFile else {}
        try:
            row = msgspec.convert(values, kind)
        except msgspec.ValidationError as error:
            if kind is CampaignFile and not self.is_ours:
                raise BadArchive(NOT_OURS) from None
            cause, _, place = str(error).partition(" - at `$")
            raise damaged(f"{path}{place.rstrip('`')}".lstrip(".") or "Its layout", cause) from None
        for key, rows in inner.items():
            setattr(row, key, rows)
        if options != {} and isinstance(row, CampaignFile):
            row.house_rules = options_as_house_rules(row.rules, options) | row.house_rules
        return row

    def rows(self, kind: type[Row], path: str) -> Collection[Any]:
        shelved = kind in layout.HISTORY
        rows: _Shelved | list[Row] = _Shelved(self.shelf, kind) if shelved else []
        self.where, allowance = path.lstrip("."), self.json.allowance
        for place in self.json.places():
            rows.append(self.row(kind, f"{path}[{place}]"))
            if shelved:
                self.json.allowance = allowance
        return rows

    def check_label(self, values: dict[str, Any]) -> None:
        """As soon as it is met, so that a wrong file is refused before the rest is read."""
        if "format" not in values:
            return
        if values["format"] != FORMAT:
            raise BadArchive(NOT_OURS)
        self.is_ours = True
        version = values.get("version", VERSION)
        if type(version) is not int or not 0 < version < 10**6:
            raise damaged("Its version", "it must be a whole number from 1")
        if version > VERSION:
            raise BadArchive(
                f"A newer Sic Transit wrote this file, in format {version}, and this one reads up to "
                f"{VERSION}. Upgrade first."
            )

"""The backup file: a zip of every table's rows, with the migrations that shaped them.

It holds no SQL and needs no pg_dump, so it moves between any PostgreSQL versions and any hosts.
"""

import hashlib
import os
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
import psycopg
from psycopg import sql

from sictransit.launcher.console import Problem, first_line, program
from sictransit.launcher.home import release

FORMAT = 1
MANIFEST = "sictransit-backup.json"
CHUNK = 1 << 18
# DATABASE_URL may name a database that holds other things too. Those are left alone.
OUR_TABLES = "^(auth|django|campaign|equipment|combat|sictransit)_"

Connection = psycopg.Connection[tuple[Any, ...]]
# Is told the share of a backup that is done, from 0 to 1. It may raise `Abandoned`.
Progress = Callable[[float], None]


class Table(msgspec.Struct):
    name: str
    columns: list[str]
    sha256: str


class Manifest(msgspec.Struct):
    format: int
    release: str
    made: str
    migrations: list[tuple[str, str]]
    tables: list[Table]


class Abandoned(Exception):
    """The backup was given up part way, and left no file."""


def our_tables(db: Connection) -> list[str]:
    query = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() AND tablename ~ %s"
    return sorted(name for (name,) in db.execute(query, [OUR_TABLES]))


def copy_statement(table: str, columns: list[str], direction: sql.SQL) -> sql.Composed:
    names = sql.SQL(", ").join(map(sql.Identifier, columns))
    return sql.SQL("COPY {} ({}) {}").format(sql.Identifier(table), names, direction)


def write(url: str, path: Path, progress: Progress = lambda done: None) -> Manifest:
    """Save one instant of the database, while play goes on. The file appears whole or not at all."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)
    try:
        with open(os.open(draft, flags, 0o600), "wb") as file:
            with (
                snapshot(url) as db,
                zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as out,
            ):
                names = our_tables(db)
                applied = "SELECT app, name FROM django_migrations ORDER BY id"
                manifest = Manifest(
                    format=FORMAT,
                    release=release(),
                    made=time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime()),
                    migrations=db.execute(applied).fetchall() if "django_migrations" in names else [],
                    tables=list(
                        write_tables(db, [n for n in names if n != "django_migrations"], out, progress)
                    ),
                )
                out.writestr(MANIFEST, msgspec.json.encode(manifest))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return manifest


@contextmanager
def snapshot(url: str) -> Iterator[Connection]:
    db = psycopg.connect(url, connect_timeout=5, client_encoding="UTF8")
    try:
        db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        db.execute("SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres; SET LOCAL TimeZone = UTC")
        yield db
    finally:
        db.close()


def write_tables(
    db: Connection, names: list[str], out: zipfile.ZipFile, progress: Progress
) -> Iterator[Table]:
    """Each table counts toward the progress by its size on disk."""
    query = "SELECT name, 1 + pg_table_size(quote_ident(name)::regclass) FROM unnest(%s::text[]) name"
    sizes: dict[str, int] = dict(db.execute(query, [names]).fetchall())
    total, written = sum(sizes.values()), 0

    def table_progress(done: float) -> None:
        progress((written + done * sizes[name]) / total)

    for name in names:
        yield write_table(db, name, out, table_progress)
        written += sizes[name]


def write_table(db: Connection, name: str, out: zipfile.ZipFile, progress: Progress) -> Table:
    query = """
        SELECT attname FROM pg_attribute WHERE attrelid = quote_ident(%s)::regclass
        AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum
    """
    columns = [column for (column,) in db.execute(query, [name])]
    [(count,)] = db.execute(sql.SQL("SELECT count(*) FROM {}").format(sql.Identifier(name))).fetchall()
    digest = hashlib.sha256()
    with (
        out.open(f"tables/{name}.tsv", "w", force_zip64=True) as member,
        db.cursor().copy(copy_statement(name, columns, sql.SQL("TO STDOUT"))) as rows,
    ):
        for number, row in enumerate(rows):
            progress(number / count)
            digest.update(row)
            member.write(row)
    return Table(name, columns, digest.hexdigest())


def rows_of(path: Path, table: Table) -> Iterator[bytes]:
    digest = hashlib.sha256()
    with reading(path) as backup, backup.open(f"tables/{table.name}.tsv") as member:
        while chunk := member.read(CHUNK):
            digest.update(chunk)
            yield chunk
        if digest.hexdigest() != table.sha256:
            raise ValueError(f"{table.name} does not match its checksum")


def read_manifest(path: Path) -> Manifest:
    with reading(path) as backup, backup.open(MANIFEST) as member:
        fields = msgspec.json.decode(member.read(10_000_000), type=dict)
        if isinstance(fields.get("format"), int) and fields["format"] > FORMAT:
            raise Problem(f"{path} was made by a newer Sic Transit. Upgrade, then restore it.", status=2)
        return msgspec.convert(fields, Manifest)


def verify(path: Path) -> Manifest:
    """Read every byte against its checksum."""
    manifest = read_manifest(path)
    for table in manifest.tables:
        for _ in rows_of(path, table):
            pass
    return manifest


@contextmanager
def reading(path: Path) -> Iterator[zipfile.ZipFile]:
    if not path.is_file():
        raise Problem(f"There is no file {path}. Nothing was changed.", status=2)
    # What zipfile raises depends on which byte went bad.
    faults = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, OSError, ValueError)
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as backup:
                yield backup
        except (*faults, msgspec.MsgspecError) as error:
            raise damaged(path, error) from error


def damaged(path: Path, cause: object) -> Problem:
    if path.suffix.lower() in (".sictransit", ".json"):
        hint = f"For a campaign file, use: {program()} import-campaign FILE"
        return Problem(f"{path} is not a backup. Nothing was changed. {hint}", status=2)
    return Problem(
        f"{path} is damaged, or is not a Sic Transit backup ({first_line(cause)}). Nothing was changed.",
        status=2,
    )

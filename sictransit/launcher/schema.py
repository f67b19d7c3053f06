"""Migrating, and loading a backup. Both need Django set up."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg
from django.apps import apps
from django.core.management import call_command
from django.core.management.sql import emit_post_migrate_signal
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from psycopg import sql

from campaign.services import database_health, disk
from sictransit.launcher import archive
from sictransit.launcher.backups import Backups
from sictransit.launcher.console import Problem, first_line, say

SCHEMA_LOCK = 0x51C7_0001


@contextmanager
def schema_lock(url: str) -> Iterator[archive.Connection]:
    """Several machines may start at once. One changes the schema, and the rest find it done."""
    with psycopg.connect(url, autocommit=True) as db:
        db.execute("SELECT pg_advisory_lock(%s)", [SCHEMA_LOCK])
        yield db


def unknown(migrations: list[tuple[str, str]], loader: MigrationLoader) -> list[str]:
    replaced = {tuple(old) for squashed in loader.replacements.values() for old in squashed.replaces}
    known = {*loader.disk_migrations, *replaced}
    return [".".join(key) for key in migrations if key[0] in loader.migrated_apps and key not in known]


def save_before_migration(url: str, backups: Backups) -> None:
    try:
        say(f"Saved a backup before updating the database: {backups.take(url, 'before-migration')}")
    except psycopg.Error as error:
        raise Problem(
            f"The database needs updating, but cannot be read to back it up first ({first_line(error)}). "
            f"Fix that, or go back to a backup with: {backups.way_back()}"
        ) from error
    except OSError as error:
        raise Problem(
            f"The database needs updating, but no backup could be saved in {backups.folder} first "
            f"({error.strerror}). Make room there, or set SICTRANSIT_HOME to a folder you can write to."
        ) from error


def migrate(url: str, backups: Backups) -> None:
    try:
        with schema_lock(url):
            executor = MigrationExecutor(connection)
            applied = list(executor.loader.applied_migrations)
            if newer := unknown(applied, executor.loader):
                raise Problem(
                    f"This data is from a newer Sic Transit (it has {newer[0]}). Upgrade to open it."
                )
            if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
                return
            if applied:
                save_before_migration(url, backups)
            say("Updating the database..." if applied else "Setting up the database...")
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    except DatabaseError as error:
        if disk.ran_out(error) or database_health.is_damage(error):
            raise  # Each has words of its own, further out.
        raise Problem(
            f"The database could not be updated ({first_line(error)}). Fix that and retry."
        ) from error
    finally:
        connection.close()


def has_data() -> bool:
    """Whether anyone has made a campaign or an account here."""
    tables = connection.introspection.table_names()
    models = (apps.get_model("campaign.Campaign"), apps.get_model("auth.User"))
    return any(model._meta.db_table in tables and model._base_manager.exists() for model in models)


def load(path: Path, keep_in: str = "") -> None:
    """Replace the data with a backup's, in one transaction: on any fault the old data stands.

    The tables are rebuilt as they were when the backup was made, filled, and migrated from there.
    `keep_in` names a new schema for the old tables, which are otherwise dropped.
    """
    manifest = archive.read_manifest(path)
    loader = MigrationLoader(None)
    if newer := unknown(manifest.migrations, loader):
        raise Problem(f"{path} is from a newer Sic Transit (it has {newer[0]}). Upgrade first.", status=2)
    try:
        with transaction.atomic():
            db = connection.connection
            clear(db, keep_in)
            migrate_to(manifest.migrations)
            fill(db, path, manifest)
            connection.check_constraints()
            migrate_to(list(loader.disk_migrations))
            emit_post_migrate_signal(0, False, connection.alias)
    except (DatabaseError, psycopg.Error) as error:
        if disk.ran_out(error):
            raise
        raise Problem(
            f"{path} could not be restored ({first_line(error)}). Nothing was changed.", status=2
        ) from error
    finally:
        connection.close()


def clear(db: archive.Connection, keep_in: str) -> None:
    if keep_in:
        db.execute(sql.SQL("CREATE SCHEMA {}").format(sql.Identifier(keep_in)))
    for table in map(sql.Identifier, archive.our_tables(db)):
        if keep_in:
            db.execute(sql.SQL("ALTER TABLE {} SET SCHEMA {}").format(table, sql.Identifier(keep_in)))
        else:
            db.execute(sql.SQL("DROP TABLE {} CASCADE").format(table))


def migrate_to(wanted: list[tuple[str, str]]) -> None:
    # A table with checks still deferred cannot be altered, so settle them after each migration.
    executor = MigrationExecutor(connection, lambda *_: connection.check_constraints())
    targets = executor.loader.graph.leaf_nodes()
    plan = [step for step in executor.migration_plan(targets) if (step[0].app_label, step[0].name) in wanted]
    executor.migrate(targets, plan=plan)


def fill(db: archive.Connection, path: Path, manifest: archive.Manifest) -> None:
    tables = [name for name in archive.our_tables(db) if name != "django_migrations"]
    if odd := set(tables) ^ {table.name for table in manifest.tables}:
        raise archive.damaged(path, f"table {min(odd)} does not fit its migrations")
    if not tables:
        raise archive.damaged(path, "it has no tables")
    # Migrations may have made rows, which the backup has too.
    db.execute(sql.SQL("TRUNCATE {}").format(sql.SQL(", ").join(map(sql.Identifier, tables))))
    for table in manifest.tables:
        with db.cursor().copy(
            archive.copy_statement(table.name, table.columns, sql.SQL("FROM STDIN"))
        ) as copy:
            for chunk in archive.rows_of(path, table):
                copy.write(chunk)
        for column in table.columns:
            find = "SELECT pg_get_serial_sequence(quote_ident(%s), %s)"
            [(sequence,)] = db.execute(find, [table.name, column]).fetchall()
            if sequence:
                advance = sql.SQL("SELECT setval(%s, max({})) FROM {}")
                db.execute(advance.format(sql.Identifier(column), sql.Identifier(table.name)), [sequence])

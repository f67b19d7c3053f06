"""Setting Django up for a command."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import dj_database_url
import django
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connections

from campaign.services import database_health
from sictransit.launcher.console import Problem, first_line

if TYPE_CHECKING:
    from sictransit.launcher.database import Database


def set_up() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sictransit.settings")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise Problem(f"{first_line(error)}.") from error


@contextmanager
def django_without_database() -> Iterator[None]:
    """Touches neither a database nor the home folder."""
    if not os.environ.get("SICTRANSIT_SECRET_KEY"):
        os.environ["SICTRANSIT_SECRET_KEY"] = secrets.token_urlsafe(48)
    set_up()
    yield


@contextmanager
def django_with_database(migrate: bool = True, resume: bool = True) -> Iterator["Database"]:
    """Use DATABASE_URL, or share the private PostgreSQL with any running game.

    Enter it before anything reads Django's settings, which take the database from the environment.
    `resume` finishes a move to a new PostgreSQL version, if one is under way.
    """
    from sictransit.launcher import schema
    from sictransit.launcher.database import open_database

    with open_database() as database:
        os.environ["DATABASE_URL"] = database.url
        if not os.environ.get("SICTRANSIT_SECRET_KEY"):
            os.environ["SICTRANSIT_SECRET_KEY"] = database.secret_key()
        set_up()
        if database.private:
            point_at(database.url)
        try:
            if resume and (awaited := database.awaited_backup()):
                with schema.schema_lock(database.url):
                    if not schema.has_data():
                        schema.load(awaited)
                    database.handover_note.unlink(missing_ok=True)
            if migrate:
                schema.migrate(database.url, database.backups)
            yield database
        except DatabaseError as error:
            if not database_health.is_damage(error):
                raise
            raise Problem(
                f"The database is damaged ({first_line(error)}). "
                f"Go back to a backup with: {database.backups.way_back()}"
            ) from error
        finally:
            if database.private:
                del os.environ["DATABASE_URL"]
                disconnect()


def point_at(url: str) -> None:
    """Settings are read once, but a command that replaces a damaged database opens a second one."""
    found = dj_database_url.parse(url)
    connections["default"].settings_dict.update(PORT=found["PORT"], PASSWORD=found["PASSWORD"])


def disconnect() -> None:
    for connection in connections.all(initialized_only=True):
        connection.close()
        connection.close_pool()  # type: ignore[attr-defined]

"""Django's own commands, with a database only for those that use one."""

import difflib
import os
import sys
from pathlib import Path

import django
from django.conf import settings
from django.core.management import execute_from_command_line

from sictransit.launcher import schema
from sictransit.launcher.console import Problem, program
from sictransit.launcher.site import django_with_database, django_without_database

NO_DATABASE = {
    *("check", "collectstatic", "compilemessages", "diffsettings", "findstatic", "help", "makemessages"),
    *("makemigrations", "optimizemigration", "sendtestemail", "startapp", "startproject"),
}
# These look at the schema or change it themselves, so they must find it as it is.
UNMIGRATED = {"dbshell", "inspectdb", "migrate", "showmigrations", "sqlmigrate", "squashmigrations"}


def django_commands() -> list[str]:
    """Found by file, since asking Django would fix its settings before the database has an address."""
    framework, ours = Path(django.__file__).parent, Path(__file__).parents[2]
    apps = [framework / "core", *framework.glob("contrib/*")]
    apps += [ours / name for name in ("campaign", "combat", "equipment")]
    return ["help", *(path.stem for app in apps for path in app.glob("management/commands/[!_]*.py"))]


def run(argv: list[str], own_commands: list[str]) -> int:
    name = argv[0]
    known = django_commands()
    if name not in known:
        nearest = difflib.get_close_matches(name, own_commands + known, n=1)
        hint = f"Did you mean `{nearest[0]}`?" if nearest else f"`{program()} --help` lists them."
        raise Problem(f"There is no command {name!r}. {hint}", status=2)

    uses_database = name not in NO_DATABASE or any(word.startswith("--database") for word in argv)
    if not uses_database or {"-h", "--help"} & set(argv):
        if name == "makemigrations":
            # It would only wait for a database, to compare histories.
            os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sictransit.settings")
            os.environ.setdefault("SICTRANSIT_SECRET_KEY", "unused")
            settings.DATABASES = {}
        with django_without_database():
            execute_from_command_line([sys.argv[0], *argv])
        return 0

    with django_with_database(migrate=name not in UNMIGRATED) as database:
        if name == "migrate" and not {"--plan", "--check"} & set(argv) and schema.has_data():
            schema.save_before_migration(database.url, database.backups)
        execute_from_command_line([sys.argv[0], *argv])
    return 0

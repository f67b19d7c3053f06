"""Writes the manual's tables of starter rows from the data: `python -m tests.powers.manual`."""

import os
import re
from pathlib import Path

import django

PAGE = Path(__file__).resolve().parents[2] / "docs/powers.md"
SORTS = {"maneuver": "Maneuvers", "check": "Checks", "power": "Powers"}


def table(*rows):
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def rows_section():
    from combat.engine.catalog import descriptions
    from combat.engine.catalog.starter import STARTER

    parts = []
    for sort, heading in SORTS.items():
        rows = [
            (
                row.name,
                descriptions.needs(row.needs),
                descriptions.cost(row.cost),
                descriptions.roll(row),
                descriptions.effect(row),
            )
            for row in STARTER.actions.values()
            if row.sort == sort
        ]
        parts.append(f"### {heading}\n\n" + table(("Name", "Needs", "Costs", "Roll", "Effect"), *rows))
    conditions = [(row.name, descriptions.sentence(row)) for row in STARTER.conditions.values()]
    return "\n\n".join([*parts, "### Conditions\n\n" + table(("Name", "Effect"), *conditions)])


def up_to_date(page):
    return re.sub(r"### Maneuvers.*?(?=\n\n## |\n\Z)", lambda _: rows_section(), page, count=1, flags=re.S)


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    PAGE.write_text(up_to_date(PAGE.read_text("utf-8")), "utf-8")

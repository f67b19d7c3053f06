"""Writes the manual's tables of starter rows from the data: `python -m tests.powers.manual`."""

import os
import re
from pathlib import Path

import django

PAGE = Path(__file__).resolve().parents[2] / "docs/powers.md"
SORTS = {"maneuver": "Maneuvers", "check": "Checks"}


def table(*rows):
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def actions_table(rows):
    from combat.engine.catalog import descriptions as words

    cells = [
        (
            row.name,
            row.about,
            words.needs(row.needs),
            words.cost(row.cost),
            words.roll(row),
            words.effect(row),
        )
        for row in rows
    ]
    return table(("Name", "What it is", "Needs", "Costs", "Roll", "Effect"), *cells)


def conditions_table(rows):
    from combat.engine.catalog import descriptions

    return table(
        ("Name", "Effect"),
        *(
            (row.name, f"{row.about} {descriptions.does(row)}".strip() or descriptions.sentence(row))
            for row in rows
        ),
    )


def differences(old, new):
    """Tables of the definitions that `new` adds or changes."""
    actions = [row for name, row in new.actions.items() if old.actions.get(name) != row]
    conditions = [row for name, row in new.conditions.items() if old.conditions.get(name) != row]
    gone = ", ".join(name for name in old.actions if name not in new.actions)
    return [actions_table(actions), conditions_table(conditions), *[f"There is no {gone}."] * bool(gone)]


def rows_section():
    from combat.engine.catalog.starter import BY_PRESET, REVISED, STARTER
    from combat.engine.traits import label

    parts = []
    for sort, heading in SORTS.items():
        parts += [
            f"### {heading}",
            actions_table(row for row in STARTER.actions.values() if row.sort == sort),
        ]
    for trait in sorted({row.needs.trait for row in STARTER.actions.values() if row.sort == "power"}):
        parts += [
            f"### {label(trait)}",
            actions_table(row for row in STARTER.by_trait[trait] if row.sort == "power"),
        ]
    parts += ["### Conditions", conditions_table(STARTER.conditions.values())]
    parts += ["### Added in Forum and V20", *differences(STARTER, REVISED)]
    parts += ["### Different in V20", *differences(REVISED, BY_PRESET["v20"])]
    return "\n\n".join(parts)


def up_to_date(page):
    return re.sub(r"### Maneuvers.*?(?=\n\n## |\n\Z)", lambda _: rows_section(), page, count=1, flags=re.S)


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    PAGE.write_text(up_to_date(PAGE.read_text("utf-8")), "utf-8")

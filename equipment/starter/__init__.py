"""Each rule set's starter equipment, as a data file named for it. Needs no Django."""

import json
from importlib.resources import files
from typing import Any

# Rule sets that start with another's equipment.
BORROWED = {"v20": "forum"}


def starter_table(rules: str) -> list[dict[str, Any]]:
    """Item records with their defaults left out. A rule set without a file starts empty."""
    path = files(__name__) / f"{BORROWED.get(rules, rules)}.json"
    records: list[dict[str, Any]] = json.loads(path.read_text(encoding="utf-8")) if path.is_file() else []
    return records


def starter_names() -> list[str]:
    """The rule sets that have a table of their own. Not every data file here is one."""
    return ["forum", "gloria-mundi"]

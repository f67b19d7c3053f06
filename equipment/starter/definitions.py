"""Bringing a campaign's starter powers and conditions up to this release, and leaving its own edits alone."""

import hashlib
import json
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, Literal, TypeAlias

import msgspec

from combat.engine.catalog.starter import starter_for

Definitions: TypeAlias = Mapping[str, dict[str, Any]]


def updates(preset: str, kind: Literal["actions", "conditions"], stored: Definitions) -> Definitions:
    """What to store, by name: starters that are new, and those that stand as a release had them."""
    # The digests of each definition in every release, so that an edit can be told from an old starter.
    released = json.loads((files(__package__) / "released-definitions.json").read_bytes())[kind]
    taken, found = {name.lower() for name in stored}, {}
    for name, definition in msgspec.json.decode(
        msgspec.json.encode(getattr(starter_for(preset), kind))
    ).items():
        del definition["name"]
        is_new = name not in released and name.lower() not in taken
        if is_new or (
            name in stored and stored[name] != definition and _digest(stored[name]) in released.get(name, ())
        ):
            found[name] = definition
    return found


def store_updates(campaign_id: int, preset: str, actions: Any, conditions: Any) -> None:
    """`actions` and `conditions` are the two models, which a migration has its own of."""
    for kind, model in (("actions", actions), ("conditions", conditions)):
        stored = dict(model.objects.filter(campaign_id=campaign_id).values_list("name", "definition"))
        for name, definition in updates(preset, kind, stored).items():  # type: ignore[arg-type]
            model.objects.update_or_create(
                campaign_id=campaign_id, name=name, defaults={"definition": definition}
            )


def _digest(definition: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(definition, sort_keys=True).encode()).hexdigest()[:16]

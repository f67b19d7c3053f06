"""Bringing a campaign's starter powers and conditions up to this release, and leaving its own edits alone."""

import hashlib
import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, TypeAlias, cast

import msgspec

from combat.engine.catalog import links, validation
from combat.engine.catalog.schema import ActionDefinition, Catalog, ConditionDefinition
from combat.engine.catalog.starter import starter_for
from combat.engine.traits import TRAITS

Definition: TypeAlias = ActionDefinition | ConditionDefinition
# By name, as the database holds them.
Stored: TypeAlias = Mapping[str, dict[str, Any]]


def is_unedited(kind: str, name: str, definition: dict[str, Any]) -> bool:
    """Whether it stands as a release had it. `kind` is "actions" or "conditions"."""
    digest = hashlib.sha256(json.dumps(definition, sort_keys=True).encode()).hexdigest()[:16]
    return digest in _released()[kind].get(name, ())


def updates(preset: str, actions: Stored, conditions: Stored) -> list[Definition]:
    """Starters that are new or unedited, less any that would not work beside the campaign's own."""
    own: list[Definition] = []
    found: list[Definition] = []
    for kind, shape, stored in (
        ("actions", ActionDefinition, actions),
        ("conditions", ConditionDefinition, conditions),
    ):
        own += [
            cast(Definition, msgspec.convert(each | {"name": name}, shape)) for name, each in stored.items()
        ]
        taken = {name.lower() for name in stored}
        for name, starter in getattr(starter_for(preset), kind).items():
            is_new = name not in _released()[kind] and name.lower() not in taken
            if is_new or (name in stored and is_unedited(kind, name, stored[name])):
                found.append(starter)
    found = _spelled_as(own, found)
    # Leaving one out can strand another that names it.
    while True:
        whole = Catalog.of(*own, *found)
        working = [each for each in found if not any(validation.faults(each, whole, TRAITS))]
        if len(working) == len(found):
            return found
        found = working


def store_updates(campaign_id: int, preset: str, actions: Any, conditions: Any) -> None:
    """`actions` and `conditions` are the two models, which a migration has its own of."""
    stored = (
        dict(model.objects.filter(campaign_id=campaign_id).values_list("name", "definition"))
        for model in (actions, conditions)
    )
    for each in updates(preset, *stored):
        definition = msgspec.json.decode(msgspec.json.encode(each))
        (actions if isinstance(each, ActionDefinition) else conditions).objects.update_or_create(
            campaign_id=campaign_id, name=definition.pop("name"), defaults={"definition": definition}
        )


def _spelled_as(own: list[Definition], starters: list[Definition]) -> list[Definition]:
    """A starter that names "Dazed" is made to name the campaign's own "dazed"."""
    names = {(link.kind, link.name.lower()): link.name for link in map(links.link_to, own)}
    spelled = []
    for starter in starters:
        for link in links.named_by(starter):
            if (name := names.get((link.kind, link.name.lower()), link.name)) != link.name:
                starter = links.renamed(starter, link, name)
        spelled.append(starter)
    return spelled


@cache
def _released() -> dict[str, dict[str, list[str]]]:
    """The digests of each definition in every release, so that an edit can be told from an old starter."""
    return dict(json.loads((files(__package__) / "released-definitions.json").read_bytes()))

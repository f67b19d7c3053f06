"""How the campaign's powers, maneuvers and conditions differ from those that a fight copied."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from combat.engine.catalog import descriptions, links
from combat.engine.catalog.links import Link, link_to
from combat.engine.catalog.schema import ActionDefinition, Catalog, ConditionDefinition
from combat.engine.model.fight import Fight
from combat.engine.words import listed
from combat.services.snapshot import Snapshot

MOST_NAMED = 6


@dataclass(frozen=True)
class DefinitionChange:
    words: str
    definitions: tuple[ActionDefinition | ConditionDefinition, ...] = ()
    gone: Link | None = None


def find(fight: Fight, snapshot: Snapshot) -> Iterator[DefinitionChange]:
    wanted = snapshot.definitions_for(fighter.traits for fighter in fight.fighters.values())
    if wanted == fight.catalog:
        return
    table = {link_to(each): each for each in snapshot.catalog.definitions}
    copied = {link_to(each): each for each in fight.catalog.definitions}
    for link, definition in copied.items():
        name = f"The condition {definition.name}" if link.kind == "condition" else definition.name
        if link not in table:
            yield DefinitionChange(f"{name} is no longer in the catalog.", gone=link)
        elif table[link] != definition:
            yield DefinitionChange(f"{name} changed. {descriptions.sentence(table[link])}", (table[link],))
    if new := tuple(each for each in wanted.definitions if link_to(each) not in copied):
        names = list(dict.fromkeys(definition.name for definition in new))
        if len(names) > MOST_NAMED:
            names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} more"]
        yield DefinitionChange(f"New in the catalog: {listed(names)}.", new)


def catalog_after(
    fight: Fight, snapshot: Snapshot, changes: list[DefinitionChange], new_dots: Iterable[Mapping[str, int]]
) -> Catalog:
    """With these changes, the powers that newly taken dots give, and all that any of them names."""
    taken = [definition for change in changes for definition in change.definitions]
    always = set(links.within_reach(snapshot.catalog, []))
    reached = set(links.within_reach(snapshot.catalog, new_dots)) - always
    kept = {*map(link_to, (*fight.catalog.definitions, *taken)), *reached} - {
        change.gone for change in changes
    }
    return links.with_all_named(
        Catalog.of(*snapshot.catalog.definitions, *fight.catalog.definitions, *taken), kept
    )

"""How the campaign's powers, maneuvers and conditions differ from those that a fight copied."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from combat.engine.catalog import descriptions, links
from combat.engine.catalog.links import Link, link_to
from combat.engine.catalog.schema import ActionDefinition, Catalog, ConditionDefinition
from combat.engine.model.fight import Fight
from combat.engine.words import listed
from combat.services.edition import Edition

MOST_NAMED = 6


@dataclass(frozen=True)
class RowChange:
    words: str
    rows: tuple[ActionDefinition | ConditionDefinition, ...] = ()
    gone: Link | None = None


def find(fight: Fight, edition: Edition) -> Iterator[RowChange]:
    wanted = edition.rows_for(fighter.traits for fighter in fight.fighters.values())
    if wanted == fight.catalog:
        return
    table = {link_to(row): row for row in edition.catalog.rows}
    copied = {link_to(row): row for row in fight.catalog.rows}
    for link, row in copied.items():
        name = f"The condition {row.name}" if link.kind == "condition" else row.name
        if link not in table:
            yield RowChange(f"{name} is no longer in the catalog.", gone=link)
        elif table[link] != row:
            yield RowChange(f"{name} changed. {descriptions.sentence(table[link])}", (table[link],))
    if new := tuple(row for row in wanted.rows if link_to(row) not in copied):
        names = list(dict.fromkeys(row.name for row in new))
        if len(names) > MOST_NAMED:
            names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} more"]
        yield RowChange(f"New in the catalog: {listed(names)}.", new)


def catalog_after(
    fight: Fight, edition: Edition, changes: list[RowChange], new_dots: Iterable[Mapping[str, int]]
) -> Catalog:
    """With these changes, the powers that newly taken dots give, and every row that any of them names."""
    taken = [row for change in changes for row in change.rows]
    always = set(links.within_reach(edition.catalog, []))
    reached = set(links.within_reach(edition.catalog, new_dots)) - always
    kept = {*map(link_to, (*fight.catalog.rows, *taken)), *reached} - {change.gone for change in changes}
    return links.with_all_named(Catalog.of(*edition.catalog.rows, *fight.catalog.rows, *taken), kept)

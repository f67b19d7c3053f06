"""What definitions name: traits, items and each other. So: which a fight needs, and renaming."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from combat.engine.catalog import schema as p

Part = TypeVar("Part")

# For each part, the fields that hold a name or several, and what they name.
NAMING: dict[type, dict[str, str]] = {
    p.Factor: {"trait": "trait"},
    p.Needs: {
        "trait": "trait",
        **dict.fromkeys(("user_has", "user_lacks", "target_has", "target_lacks"), "condition"),
    },
    p.RollSpec: {"traits": "trait"},
    p.Strike: {"traits": "trait", "strength": "trait"},
    p.AddCondition: {"condition": "condition"},
    p.RemoveCondition: {"condition": "condition"},
    p.CallCheck: {"check": "action"},
    p.ChangeTrait: {"trait": "trait"},
    p.Devour: {"check": "action"},
    p.Modifier: dict.fromkeys(("trait", "per", "rolled"), "trait") | {"while_has": "condition"},
    p.Boost: {"trait": "trait", "per": "trait"},
    p.Always: {"unless": "condition"},
    p.Offering: {"check": "action"},
    p.ConditionDefinition: {
        "grants": "action",
        "allows": "action",
        "urges": "action",
        "tied_to": "condition",
        "immune": "condition",
    },
}


class Link(NamedTuple):
    # `trait`, `item`, `action` or `condition`.
    kind: str
    name: str


def walk(part: object) -> Iterator[Struct]:
    """A part and every part inside it."""
    if isinstance(part, Struct):
        yield part
        part = astuple(part)
    if isinstance(part, tuple):
        for inner in part:
            yield from walk(inner)


@lru_cache(maxsize=2048)
def named_by(definition: p.ActionDefinition | p.ConditionDefinition) -> tuple[Link, ...]:
    links = []
    for part in walk(definition):
        for field, kind in _naming(part).items():
            value = getattr(part, field)
            links += [Link(kind, name) for name in (value if isinstance(value, tuple) else [value]) if name]
    return tuple(dict.fromkeys(links))


def renamed(part: Part, old: Link, new: str) -> Part:
    """The part, naming `new` wherever it named `old`."""
    if isinstance(part, tuple):
        inner: Any = tuple(renamed(each, old, new) for each in part)
        return inner  # type: ignore[no-any-return]
    if not isinstance(part, Struct):
        return part
    fields: dict[str, Any] = {}
    for field in part.__struct_fields__:
        value = getattr(part, field)
        if _naming(part).get(field) != old.kind:
            fields[field] = renamed(value, old, new)
        elif isinstance(value, tuple):
            fields[field] = tuple(new if name == old.name else name for name in value)
        elif value == old.name:
            fields[field] = new
    return replace(part, **fields)


def needed(catalog: p.Catalog, sheets: Iterable[Mapping[str, int]]) -> p.Catalog:
    """The definitions that fighters with these traits could come to use. A fight stores no more."""
    # The Storyteller can lay any condition by hand.
    return with_all_named(
        catalog, [*within_reach(catalog, sheets), *map(link_to, catalog.conditions.values())]
    )


def known_with(catalog: p.Catalog, dots: tuple[tuple[str, int], ...], granted: tuple[str, ...]) -> p.Catalog:
    """What one fighter can use, and all that it names."""
    # Every phone asks at every step, and the answer seldom changes. It is forgotten with the catalog.
    answers: dict[object, p.Catalog] = vars(catalog).setdefault("known_with", {})
    if (dots, granted) not in answers:
        links = [*within_reach(catalog, [dict(dots)]), *(Link("action", name) for name in granted)]
        answers[dots, granted] = with_all_named(catalog, links)
    return answers[dots, granted]


def within_reach(catalog: p.Catalog, sheets: Iterable[Mapping[str, int]]) -> list[Link]:
    sheets = list(sheets)
    return [
        Link("action", each.name)
        for each in catalog.actions.values()
        if each.needs.trait in ("", "willpower", "blood")
        or any(traits.get(each.needs.trait, 0) >= each.needs.level for traits in sheets)
    ]


def with_all_named(catalog: p.Catalog, links: Iterable[Link]) -> p.Catalog:
    """These definitions, and every definition that they lead to."""
    tables: dict[str, Mapping[str, p.ActionDefinition | p.ConditionDefinition]] = {
        "action": catalog.actions,
        "condition": catalog.conditions,
    }
    waiting, found = list(links), set()
    while waiting:
        link = waiting.pop()
        if link not in found and (definition := tables.get(link.kind, {}).get(link.name)):
            found.add(link)
            waiting += named_by(definition)
    return p.Catalog.of(*(each for each in catalog.definitions if link_to(each) in found))


def link_to(definition: p.ActionDefinition | p.ConditionDefinition) -> Link:
    return Link("action" if isinstance(definition, p.ActionDefinition) else "condition", definition.name)


def differences(old: p.Catalog, new: p.Catalog) -> list[str]:
    """A sentence for the definitions that are new, one for the changed and one for the gone."""
    was, now = ({link_to(each): each for each in catalog.definitions} for catalog in (old, new))
    found = {
        "New": [link.name for link in now if link not in was],
        "Changed": [link.name for link, definition in now.items() if was.get(link, definition) != definition],
        "Gone": [link.name for link in was if link not in now],
    }
    return [f"{what}: {', '.join(dict.fromkeys(names))}." for what, names in found.items() if names]


def items_named(catalog: p.Catalog) -> frozenset[str]:
    # Kept with the catalog, as for `known_with`.
    if (names := vars(catalog).get("items_named")) is None:
        links = (link for each in catalog.definitions for link in named_by(each))
        names = vars(catalog)["items_named"] = frozenset(link.name for link in links if link.kind == "item")
    return names


def renamed_conditions(old: p.Catalog, new: p.Catalog) -> dict[str, str]:
    """By their old names. One is known by what now names it in the other's place, or by being the same."""
    added, found = new.conditions.keys() - old.conditions.keys(), {}
    now = {link_to(each): each for each in new.definitions}
    for definition in old.definitions if added else ():
        before, after = named_by(definition), named_by(now.get(link_to(definition), definition))
        for was, link in zip(before, after, strict=True) if len(before) == len(after) else ():
            if was.kind == link.kind == "condition" and link.name in added and was.name not in new.conditions:
                found[was.name] = link.name
    for name in old.conditions.keys() - new.conditions.keys() - found.keys():
        alike = [each for each in added if replace(old.conditions[name], name=each) == new.conditions[each]]
        if len(alike) == 1:
            found[name] = alike[0]
    return found


def _naming(part: Struct) -> dict[str, str]:
    if isinstance(part, p.Weapon):
        return {"name": "item"} if part.source == "table" else {}
    return NAMING.get(type(part), {})

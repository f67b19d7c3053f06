"""From a draft to the tree of groups and controls that the page draws."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect as types

from campaign.importing.lexicon import CLANS
from combat.engine import traits
from combat.engine.catalog import schema as p
from combat.engine.catalog.built_in import BUILT_IN_CONDITIONS
from combat.engine.catalog.links import NAMING
from equipment.admin.definitions import drafts, words
from equipment.admin.definitions.drafts import Draft

Options = list[tuple[str, str]]
NUMBER_SOURCES: Options = [("successes:", "Successes"), ("x:", "X, the blood chosen")]


class Adder(NamedTuple):
    label: str
    instruction: str


@dataclass
class Node:
    """A group or a control. `kind` names its template."""

    kind: str
    path: str
    label: str = ""
    value: Any = None
    hint: str = ""
    options: Options = field(default_factory=list)
    children: list["Node"] = field(default_factory=list)
    more: list["Node"] = field(default_factory=list)
    # Something behind "More" is not as it would be by default.
    open: bool = False
    adders: list[Adder] = field(default_factory=list)
    rare_adders: list[Adder] = field(default_factory=list)
    removable: bool = False

    @property
    def template(self) -> str:
        return f"admin/equipment/definitions/{self.kind}.html"

    @property
    def label_by_path(self) -> dict[str, str]:
        inner = {
            path: label for each in self.children + self.more for path, label in each.label_by_path.items()
        }
        return {path: label or self.label for path, label in inner.items()} | {self.path: self.label}


class Layout:
    def __init__(self, catalog: p.Catalog, own_traits: list[str]) -> None:
        rated = [*traits.TRAITS, *own_traits, "willpower"]
        known = sorted(((name, traits.label(name)) for name in rated), key=lambda pair: pair[1])
        self.names: dict[str, Options] = {
            "trait": known,
            "condition": [(name, name) for name in (*sorted(catalog.conditions), *BUILT_IN_CONDITIONS)],
            "action": [(name, name) for name in sorted(catalog.actions)],
        }
        self.sources = NUMBER_SOURCES + [
            (f"{whose}:{name}", f"{whose.title()}'s {label}")
            for whose in ("user", "target")
            for name, label in (*known, *words.FIGURES["ChangeTrait.trait"].items())
        ]

    def group(self, part: types.StructType, draft: Draft, path: str = "", label: str = "") -> Node:
        if part.cls is p.Number:
            return self._number(draft, path, label)
        node = Node("group", path, label, value=part.tag or "")
        for each in sorted(part.fields, key=lambda each: words.place(part.cls, each.encode_name)):
            child = self._field(
                part.cls, each, draft[each.encode_name], f"{path}.{each.encode_name}".lstrip(".")
            )
            if words.is_more(part.cls, each.encode_name):
                node.more.append(child)
                node.open = node.open or _differs(draft[each.encode_name], each)
            else:
                node.children.append(child)
        return node

    def _field(self, owner: type, spec: types.Field, value: Any, path: str) -> Node:
        [shape, *_], optional = drafts.unwrapped(spec.type)
        label = words.label(owner, spec.encode_name)
        if isinstance(shape, types.StructType) and value is None:
            return Node("adders", path, adders=[Adder(label, f"add {path}")])
        if isinstance(shape, types.StructType):
            node = self.group(shape, value, path, label)
            node.removable = optional
            return node
        if isinstance(shape, types.VarTupleType) and drafts.part_for(shape.item_type):
            return self._list(shape, value, path, label, words.ITEMS.get(spec.encode_name, ""))
        node = self._control(owner, spec.encode_name, shape, optional=optional)
        node.path, node.label, node.value = path, label, "" if value is None else value
        node.hint = words.HINTS.get(f"{owner.__name__}.{spec.encode_name}", "")
        if path.startswith("reactions.") and spec.encode_name == "to":
            node.options = words.PARTIES_TO_A_CONDITION
        if node.kind in ("several", "texts"):
            node.value = (
                [*value, ""][: getattr(shape, "max_length", None)] if len(value) > 1 else [*value, "", ""][:2]
            )
        # What is there already stays a choice, so that saving cannot drop it unseen.
        if node.kind in ("select", "several"):
            chosen = node.value if node.kind == "several" else [node.value]
            node.options = node.options + [(name, name) for name in chosen if name not in dict(node.options)]
        return node

    def _control(self, owner: type, name: str, shape: types.Type, *, optional: bool) -> Node:
        many = isinstance(shape, types.VarTupleType)
        one = shape.item_type if isinstance(shape, types.VarTupleType) else shape
        if named := NAMING.get(owner, {}).get(name):
            if owner is p.AddCondition:
                return Node("text", "", options=self.names[named])
            figures = words.FIGURES.get(f"{owner.__name__}.{name}", {}).items()
            options = [("", "None"), *figures, *self.names[named]]
            return Node("several" if many else "select", "", options=options)
        if name == "clans":
            return Node("texts", "", options=[(clan, clan) for clan in sorted(set(CLANS.values()))])
        if isinstance(one, types.LiteralType):
            options = [(str(value), words.choice(owner, str(value))) for value in one.values]
            # A condition says for itself that it always applies.
            options = [each for each in options if each[0] != "always"]
            return Node(
                "checks" if many else "select", "", options=[("", "Any"), *options] if optional else options
            )
        return Node({types.BoolType: "check", types.IntType: "whole"}.get(type(one), "text"), "")

    def _list(self, shape: types.VarTupleType, items: list[Draft], path: str, label: str, item: str) -> Node:
        node = Node("list", path, label)
        for number, draft in enumerate(items):
            part = drafts.part_for(shape.item_type, draft)
            assert part is not None
            child = self.group(part, draft, f"{path}.{number}", words.EFFECTS.get(str(part.tag), ""))
            child.removable = True
            node.children.append(child)
        if len(items) >= (shape.max_length or 0):
            return node
        if item:
            node.adders = [Adder(item, f"add {path}")]
        for tag, name in () if item else words.EFFECTS.items():
            adders = node.adders if tag in words.COMMON_EFFECTS else node.rare_adders
            adders.append(Adder(name, f"add {path} {tag}"))
        return node

    def _number(self, draft: Draft, path: str, label: str) -> Node:
        node = Node("number", path, label, draft["base"])
        for number, factor in enumerate(draft["plus"]):
            source = f"{factor['of']}:{factor['trait']}"
            options = self.sources if source in dict(self.sources) else [*self.sources, (source, source)]
            node.children.append(
                Node("factor", f"{path}.plus.{number}", label, (source, factor["times"]), options=options)
            )
        if len(node.children) < 4:
            node.adders.append(Adder("Successes or a trait", f"add {path}.plus"))
        if draft["most"]:
            node.more.append(self._number(draft["most"], f"{path}.most", "At most"))
            node.more[0].removable = True
        elif node.children:
            node.adders.append(Adder("A cap", f"add {path}.most"))
        return node


def _differs(value: Any, spec: types.Field) -> bool:
    def plain(each: Any) -> bytes:
        # What was typed is text, where a default is a number.
        return msgspec.json.encode(each, order="sorted").replace(b'"', b"")

    return plain(value) != plain(drafts.default_of(spec))

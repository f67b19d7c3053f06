"""Actors exported from Foundry's WoD20 system, in its three layouts, which are told apart by shape."""

import re
from collections.abc import Iterator
from html import unescape
from typing import Any

from campaign.importing import cells, health
from campaign.importing.cells import words
from campaign.importing.drafts import Draft
from campaign.importing.files import Unreadable, quoted
from campaign.importing.lexicon import CLANS, FIGURES, TRAIT_WORDS
from combat.engine import traits

WEAPONS = ("Melee Weapon", "Ranged Weapon")
RATED_POWERS = ("wod.types.discipline", "wod.types.disciplinepath")
MOST_ITEMS = 2000
TEXTS = (
    "nature", "demeanor", "concept", "sire", "sect", "bloodline", "weakness", "derangement", "appearance",
    "background", "roleplaytip", "notes", "gear",
)  # fmt: skip
LISTS = {
    "background": "Backgrounds",
    "merit": "Merits",
    "flaw": "Flaws",
    "bloodbound": "Blood bonds",
    "ritual": "Rituals",
}


def is_actor(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("type"), str) and "system" in value


def read_actor(actor: dict[str, Any]) -> Draft:
    draft = Draft(quoted(actor.get("name") or "The actor"), usual_role="player")
    system = actor["system"]
    try:
        kind = _kind(actor)
        if not _table(system, "attributes"):
            raise ValueError("it has no Attributes.")
        items = _items(actor)
        draft.take("name", _text(actor.get("name")))
        draft.fields["kind"] = kind
        for name, entry in _ratings(system, items):
            _rating(draft, name, entry)
        _advantages(draft, system, items)
        _clan(draft, system)
        _health_levels(draft, system)
        _wounds(draft, system)
        _gear(draft, items)
        _details(draft, system, items)
    except ValueError as cause:
        raise Unreadable(f"{draft.place}: {cause}") from None
    if all(dots <= (trait in traits.ATTRIBUTES + traits.VIRTUES) for trait, dots in draft.traits.items()):
        draft.remarks.insert(0, "This is a blank sheet: no dots have been filled in.")
    return draft


def _at(value: Any, path: str) -> Any:
    for step in path.split("."):
        value = value.get(step) if isinstance(value, dict) else None
    return value


def _table(value: Any, path: str) -> dict[str, Any]:
    found = _at(value, path)
    return found if isinstance(found, dict) else {}


def _text(value: object) -> str:
    return value.strip() if isinstance(value, str) else ""


def _number(value: object, what: str, least: int, most: int) -> int | None:
    """Numbers may be strings, and those that were never set may be empty."""
    if value is None or value == "":
        return None
    try:
        return cells.whole(str(value).strip(), least, most)
    except ValueError as cause:
        raise ValueError(f"{what}: {cause}") from None


def _items(actor: dict[str, Any]) -> list[dict[str, Any]]:
    items = actor.get("items") or []
    if not isinstance(items, list) or not all(isinstance(_at(item, "type"), str) for item in items):
        raise ValueError("its items are not a list of Foundry items.")
    if len(items) > MOST_ITEMS:
        raise ValueError(f"it has more than {MOST_ITEMS:,} items.")
    return items


def _kind(actor: dict[str, Any]) -> str:
    creature = actor["type"].strip()
    if creature == "Splat":
        raise ValueError("this is a Foundry sheet template (Splat), not a character. Export an actor.")
    if creature == "PC":
        creature = _text(_at(actor, "system.settings.splat")) or "mortal"
    if creature.lower() not in ("vampire", "mortal", "ghoul"):
        raise ValueError(f"its type is {quoted(creature)}. Only vampires, ghouls and mortals are imported.")
    if creature.lower() == "mortal" and _text(_at(actor, "system.settings.variant")).lower() == "ghoul":
        return "ghoul"
    return str(creature.lower())


def _ratings(system: Any, items: list[dict[str, Any]]) -> Iterator[tuple[str, Any]]:
    for name, entry in _table(system, "attributes").items():
        # Every sheet has Composure and Resolve, hidden unless its table uses them.
        if name in traits.ATTRIBUTES or _at(entry, "isvisible") is not False:
            yield name, entry
    abilities = _table(system, "abilities")
    groups = ("talent", "skill", "knowledge")
    nested = {name: entry for group in groups for name, entry in _table(abilities, group).items()}
    # An upgraded sheet keeps its old nested Abilities beside the flat ones, which are the true ones.
    yield from (nested | {name: entry for name, entry in abilities.items() if name not in groups}).items()
    for item in items:
        sort, name = _text(_at(item, "system.type")), _text(item.get("name"))
        if item["type"] == "Power" and sort in RATED_POWERS:
            yield name, item["system"]
        elif item["type"] == "Ability" or (item["type"] == "Trait" and ("ability" in sort or not sort)):
            # The name may be translated; the id and the label are not.
            names = (_text(_at(item, "system.id")), _text(_at(item, "system.label")).split(".")[-1], name)
            yield next((n for n in names if cells.key(n) in TRAIT_WORDS), name), item.get("system")


def _rating(draft: Draft, name: str, entry: Any) -> None:
    # Never `total`, which has armor penalties and boosts in it.
    value = entry.get("value") if isinstance(entry, dict) else entry
    dots = _number(value, quoted(name), 0, traits.MOST_DOTS)
    trait = TRAIT_WORDS.get(cells.key(name))
    if dots is None:
        if trait in traits.ATTRIBUTES:
            draft.remarks.append(f"{traits.label(trait)} has no value.")
    elif trait:
        draft.traits[trait] = max(dots, draft.traits.get(trait, 0))
        if specialty := _text(_at(entry, "speciality")):
            draft.specialties[trait] = words(specialty[:60], 60)
    elif dots:
        draft.other_traits.append((0, f"{quoted(name)[1:-1]} {dots}", ""))


def _advantages(draft: Draft, system: Any, items: list[dict[str, Any]]) -> None:
    # Later sources win: the keys that linger from before 2.2, those since, and the items of 6.0.
    found = {name: _at(system, name) for name in ("willpower", "bloodpool", "path")}
    found |= _table(system, "virtues") | _table(system, "advantages") | _table(system, "advantages.virtues")
    found |= {_text(_at(i, "system.id")): i.get("system") for i in items if i["type"] == "Advantage"}
    for name in ("conscience", "conviction", "selfcontrol", "instinct", "courage", "path", "humanity"):
        if isinstance(found.get(name), dict):
            _rating(draft, name, found[name].get("permanent"))

    figures = {"willpower_rating": "willpower.permanent", "willpower": "willpower.temporary"}
    # Mortals carry a blood pool that they never use, and a ghoul's size is the rules' to give.
    if draft.fields["kind"] != "mortal":
        figures["blood"] = "bloodpool.temporary"
    if draft.fields["kind"] == "vampire":
        figures |= {"blood_pool": "bloodpool.max", "blood_per_round": "bloodpool.perturn"}
        _generation(draft, system)
    for name, path in figures.items():
        value = _number(_at(found, path), path, *FIGURES[name])
        if value or (value == 0 and name not in ("blood_pool", "blood_per_round")):
            draft.fields[name] = value


def _generation(draft: Draft, system: Any) -> None:
    field = _table(system, "bio.splatfields.generation")
    base = field.get("value") if field else _at(system, "generation")
    lowered = field.get("mod") if field else _at(system, "generationmod")
    if generation := _number(base, "generation", 0, 30):
        generation -= _number(lowered, "the generation's modifier", -15, 15) or 0
        draft.fields["generation"] = _number(generation, "generation", *FIGURES["generation"])


def _clan(draft: Draft, system: Any) -> None:
    paths = ("custom.clan", "bio.splatfields.clan.value", "clan")
    # One from the system's own list is stored as its label's key: "wod.bio.vampire.brujah".
    written = next(filter(None, (_text(_at(system, path)) for path in paths)), "")
    name = written.rpartition(".")[2] if written.startswith("wod.") else written
    if name and draft.fields["kind"] == "vampire":
        draft.fields["clan"] = CLANS.get(cells.key(name)) or words(name[:60], 60)


def _details(draft: Draft, system: Any, items: list[dict[str, Any]]) -> None:
    """All of these are on the sheet that the actor's player sees."""
    for name in TEXTS:
        paths = (f"bio.splatfields.{name}.value", f"bio.{name}", name)
        text = next(filter(None, (_text(_at(system, path)) for path in paths)), "")[:10_000]
        text = text.rpartition(".")[2].title() if text.startswith("wod.") else text
        if text := " ".join(unescape(re.sub(r"<[^<>]*>", " ", text)).split()):
            draft.kept.append((0, text, "Roleplaying" if name == "roleplaytip" else name.capitalize()))
    for sort, label in LISTS.items():
        for item in items:
            if _text(_at(item, "system.type")) == f"wod.types.{sort}" and (name := _text(item.get("name"))):
                level = str(_at(item, "system.level") or _at(item, "system.value") or "")
                draft.kept.append((0, f"{name} {level}" if level.strip("0").isdecimal() else name, label))


def _health_levels(draft: Draft, system: Any) -> None:
    """Each level has `value` boxes. Its `total` has bonuses in it, which may be passing ones."""
    track = []
    for name, usual in health.LEVELS.items():
        level = _table(system, f"health.{name}")
        boxes = _number(level.get("value"), f"{name} levels", 0, 20)
        penalty = _number(level.get("penalty"), f"the penalty when {name}", -100, 100)
        track += [usual if penalty is None else abs(penalty)] * (1 if boxes is None else boxes)
        if boxes is not None and (_number(level.get("total"), f"{name} levels", 0, 100) or 0) > boxes:
            draft.remarks.append(f"A bonus gives it more {name.title()} levels, which were not taken.")
    if _table(system, "health").keys() & health.LEVELS.keys():
        draft.fields["health_track"] = health.own_track(track)


def _wounds(draft: Draft, system: Any) -> None:
    if damage := _table(system, "health.damage"):
        track = "".join(
            name[0].upper() * (_number(damage.get(name), f"{name} damage", 0, 100) or 0)
            for name in ("aggravated", "lethal", "bashing")
        )
        boxes = len(draft.fields.get("health_track") or health.USUAL) + 1
        draft.fields["track"] = track[:boxes]
        if len(track) > boxes:
            draft.remarks.append(f"It has {len(track)} wounds; the worst {boxes} were kept.")


def _gear(draft: Draft, items: list[dict[str, Any]]) -> None:
    """WoD20 lets only armor be equipped, so the weapon that the actor is best with goes in hand."""

    def skill(item: dict[str, Any]) -> int:
        usual = "melee" if item["type"] == WEAPONS[0] else "firearms"
        return draft.traits.get(_text(_at(item, "system.attack.ability")) or usual, 0)

    natural = []
    for item in sorted(items, key=skill, reverse=True):
        if item["type"] not in (*WEAPONS, "Armor") or not (name := _text(item.get("name"))):
            continue
        equipped = _at(item, "system.isequipped") is True
        if _at(item, "system.isnatural") is not True:
            places = ("armor", "carried") if item["type"] == "Armor" else ("weapon", "gear")
            draft.gear.setdefault(places[0] if equipped else places[1], []).append(name)
        elif cells.key(name) == "claws":
            draft.gear.setdefault("carried", []).append(name)
        else:
            natural.append(quoted(name))
    if natural:
        draft.remarks.append(f"Natural attacks are the campaign's own, so not taken: {', '.join(natural)}.")

"""A sheet written out: as a fight file's combatant, as our own export, and in words."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from campaign.importing import own_format
from campaign.importing.drafts import label, usual_blood
from campaign.importing.gear import NEEDS, Kit
from campaign.models import Character
from combat.engine import traits
from equipment.models import Gear
from equipment.services.wording import shown

OWN_FIGURES = ("blood_pool", "blood_per_round", "trait_maximum")
BEYOND_A_FIGHT = (
    "role",
    "plural",
    "shown_name",
    "passes_as_mortal",
    "dodges",
    "side",
    "drained",
    "days_healing",
    "details",
    "notes",
)


def kits_of(sheets: QuerySet[Character]) -> dict[int, Kit]:
    kits: dict[int, Kit] = {}
    for gear in Gear.objects.filter(character__in=sheets).select_related("item"):
        kits.setdefault(gear.character_id, {}).setdefault(gear.place, []).append(gear.item)
    return kits


def full_pool(sheet: Character) -> int | None:
    return usual_blood(sheet.kind, sheet.generation)[0] if sheet.blood_pool is None else sheet.blood_pool


def dots_of(dots: dict[str, int]) -> dict[str, int]:
    """In the sheet's order: every Attribute, and whatever else has a dot."""
    dots = traits.with_defaults(dots)
    names = [*traits.TRAITS, *_own(dots)]
    return {name: dots[name] for name in names if dots.get(name) or name in traits.ATTRIBUTES}


def _own(names: Iterable[str]) -> list[str]:
    return sorted(set(names).difference(traits.TRAITS))


def _record(sheet: Character, kit: Kit) -> dict[str, Any]:
    return {
        "name": sheet.name,
        "kind": sheet.kind,
        "clan": sheet.clan,
        "pronoun": sheet.pronoun,
        "generation": sheet.generation,
        "blood": full_pool(sheet) if sheet.blood is None else sheet.blood,
        "willpower": sheet.willpower_rating if sheet.willpower is None else sheet.willpower,
        "willpower_rating": sheet.willpower_rating,
        **{name: getattr(sheet, name) for name in OWN_FIGURES},
        "traits": dots_of(sheet.traits),
        "specialties": sheet.specialties,
        **{place: kit[place][0].name if place in kit else None for place in reversed(NEEDS)},
        "carried": [item.name for item in kit.get("carried", [])],
        "health_track": sheet.health_track,
        "track": sheet.track,
        "conditions": sheet.conditions,
    }


def combatant(sheet: Character, kit: Kit) -> dict[str, Any]:
    record = _record(sheet, kit)
    if sheet.kind != Character.Kind.VAMPIRE:
        del record["generation"]
    if sheet.kind in (Character.Kind.MORTAL, Character.Kind.ANIMAL):
        del record["blood"]
    for name in ("clan", "health_track"):
        record[name] = record[name] or None
    return {name: value for name, value in record.items() if value is not None}


def whole_sheet(sheet: Character, kit: Kit) -> dict[str, Any]:
    return _record(sheet, kit) | {name: getattr(sheet, name) for name in BEYOND_A_FIGHT}


def export(sheets: QuerySet[Character]) -> dict[str, Any]:
    kits = kits_of(sheets)
    characters = [whole_sheet(sheet, kits.get(sheet.pk, {})) for sheet in sheets]
    for record in characters:
        record["traits"] |= {trait: record["traits"].get(trait, 0) for trait in own_format.MORALS}
    own = _own(name for record in characters for name in record["traits"] | record["specialties"])
    return {
        "format": own_format.FORMAT,
        "version": own_format.VERSION,
        "own_traits": own,
        "characters": characters,
    }


def _rated(record: dict[str, Any], names: Iterable[str]) -> str:
    return ", ".join(
        f"{traits.label(name)} {record['traits'].get(name, 0)}"
        + (f" ({record['specialties'][name]})" if name in record["specialties"] else "")
        for name in names
        if name in record["traits"] or name in record["specialties"]
    )


def summary(sheet: Character, kit: Kit) -> list[str]:
    record = whole_sheet(sheet, kit)
    nature = [sheet.get_role_display(), sheet.kind, sheet.clan]
    if sheet.kind == Character.Kind.VAMPIRE:
        nature.append(f"generation {sheet.generation}")
    if full_pool(sheet):
        nature.append(f"blood {record['blood']} of {full_pool(sheet)}")
    nature.append(f"Willpower {record['willpower']} of {sheet.willpower_rating}")
    if sheet.health_track:
        nature.append(f"health levels {' '.join(map(str, sheet.health_track))}")
    nature += [f"wounds {sheet.track}" if sheet.track else "unhurt", *sheet.conditions]
    gear = [
        f"{item} ({Gear.Place(place).label})" for place in Gear.Place.values for item in kit.get(place, [])
    ]
    powers = (*traits.DISCIPLINES, *traits.PATHS, *_own(record["traits"]))
    groups = (traits.ATTRIBUTES, traits.ABILITIES, powers, (*traits.VIRTUES, "humanity"))
    lines = [", ".join(filter(None, nature)), *(_rated(record, names) for names in groups), ", ".join(gear)]
    if sheet.details:
        lines.append(f"Details: {' · '.join(sheet.details.splitlines())}")
    if sheet.notes:
        lines.append(f"Notes for the Storyteller: {' · '.join(sheet.notes.splitlines())}")
    return list(filter(None, lines))


def differences(before: dict[str, Any], after: dict[str, Any]) -> list[str]:
    lines = []
    for name, new in after.items():
        old = before[name]
        if old == new:
            continue
        if isinstance(new, dict):
            nothing, what = (0, "") if name == "traits" else ("none", " specialty")
            lines += [
                f"{traits.label(trait)}{what}: {old.get(trait, nothing)} → {new.get(trait, nothing)}"
                for trait in old | new
                if old.get(trait) != new.get(trait)
            ]
        elif name == "details":
            old, new = old.splitlines(), new.splitlines()
            lines += [f"Details lose: {line}" for line in old if line.strip() and line not in new]
            lines += [f"Details gain: {line}" for line in new if line.strip() and line not in old]
            lines += ["Details are rearranged"] if {*old, ""} == {*new, ""} and old != new else []
        else:
            old, new = (
                ", ".join(map(str, value)) if isinstance(value, list) else value for value in (old, new)
            )
            lines.append(
                "Notes are replaced" if name == "notes" else f"{label(name)}: {shown(old)} → {shown(new)}"
            )
    return lines

"""Items in words, for the list, the history and an import's preview."""

from typing import Any

from combat.engine import traits
from combat.engine.words import signed
from equipment.models import FLAGS, Item, label


def damage(item: Item) -> str:
    """As the rules write it: "Str + 3", "Str" or "4"."""
    if item.dice is None:
        return ""
    if not item.adds_strength:
        return str(item.dice)
    return f"Str {'+' if item.dice > 0 else '-'} {abs(item.dice)}" if item.dice else "Str"


def specials(item: Item) -> list[str]:
    words = [label(flag).lower() for flag in FLAGS if getattr(item, flag)]
    words += [flag for flag in ("automatic", "scope") if getattr(item, flag) and flag not in words]
    words += [
        f"{name} {value}"
        for name in ("range", "rate", "clip", "difficulty")
        if (value := getattr(item, name))
    ]
    if item.reload > 1:
        words.append(f"{item.reload} actions to reload")
    if item.accuracy:
        words.append(f"accuracy {signed(item.accuracy)}")
    if item.innate:
        words.append(f"innate to {item.innate}")
    if item.initiative_dice:
        words.append(f"initiative {signed(item.initiative_dice)}")
    if item.initiative_dice_after_hit is not None:
        words.append(f"initiative {signed(item.initiative_dice_after_hit)} once hit")
    if item.combat_dice:
        words.append(f"to-hit and dodge {signed(item.combat_dice)}")
    if item.athletics_dice:
        words.append(f"Athletics {signed(item.athletics_dice)}")
    return words


def summary(item: Item) -> list[str]:
    words = []
    if item.dice is not None:
        words += [f"{damage(item)} {item.damage_type}", traits.label(item.ability)]
    if item.soak is not None:
        words.append(f"soak {item.soak}")
    if item.dodge_dice is not None:
        words.append(f"dodge {signed(item.dodge_dice)}")
    return words + specials(item) + ([f"“{item.notes}”"] if item.notes else [])


def shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "") else str(value)


def differences(before: dict[str, Any], after: dict[str, Any]) -> list[str]:
    """What changed between two records: "Damage dice: 3 → 4"."""
    return [
        f"{label(field)}: {shown(before[field])} → {shown(value)}"
        for field, value in after.items()
        if value != before[field]
    ]

"""A sheet's values in words, for saying what has changed."""

from typing import Any

from campaign.services.sheet_values import OWN
from combat.engine import traits
from combat.engine.basics import shown

LABELS = {
    "willpower_rating": "Willpower",
    "willpower": "Willpower now",
    "blood": "Blood now",
    "track": "Wounds",
    "blood_pool": "Blood pool",
    "blood_per_round": "Blood a round",
    "trait_maximum": "Trait maximum",
    "health_track": "Health track",
    "shown_name": "Shown name",
    "passes_as_mortal": "Passes as mortal",
}
LONGEST = 200


def value_label(name: str) -> str:
    return LABELS.get(name) or traits.label(name.removeprefix(OWN))


def value_text(value: Any) -> str:
    if isinstance(value, dict):
        value = [f"{traits.label(trait)} ({text})" for trait, text in sorted(value.items())]
    text = shown(", ".join(map(str, value)) if isinstance(value, list) else value)
    return text if len(text) <= LONGEST else f"{text[:LONGEST]}…"

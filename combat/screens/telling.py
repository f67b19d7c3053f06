"""The card that tells a round: its facts, the draft made of them, and the numbers."""

from typing import Any

from django.utils.safestring import SafeString

from combat import synopsis
from combat.screens import tracks, victory
from combat.screens.fragments import fresh
from combat.screens.loading import Scene
from combat.services.telling import fingerprint, start_of


def editor(draft: str, kept: dict[str, Any]) -> dict[str, Any]:
    """The Storyteller's own words if there are any, and whether the draft has moved on since."""
    base, edited = fingerprint(draft), "text" in kept
    return {
        "draft": draft,
        "base": base,
        "text": kept.get("text", draft),
        "edited": edited,
        "edited_base": kept.get("base"),
        "outdated": edited and kept.get("base") != base,
    }


def card(scene: Scene) -> SafeString:
    fight, entries = scene.fight, scene.round_entries
    start, kept = start_of(scene.id, scene.head, fight.round), scene.drafts.get(str(fight.round), {})
    story = synopsis.tell(fight, entries, start, kept.get("left_out", ()))
    ender = fight.fighters.get(fight.ended_by or "")
    return fresh(
        "cards/synopsis",
        **editor(story.draft, kept),
        round=fight.round,
        facts=story.facts,
        ended_by=ender and ender.name,
        informal=fight.informal,
        verdict=victory.verdict(fight),
        undecided=[fight.fighters[prompt.who].name for prompt in fight.prompts if prompt.kind == "fate"],
        rows=[(tally, tracks.boxes(tally.track, fight.fighters[tally.id].health)) for tally in story.numbers],
    )

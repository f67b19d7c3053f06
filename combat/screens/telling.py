"""The card that tells a round: its facts, the draft made of them, and the numbers."""

import hashlib
from typing import Any

from django.db.models import Subquery
from django.utils.safestring import SafeString

from combat import synopsis
from combat.engine.model.fight import Fight
from combat.models import Line, Step
from combat.screens import tracks, victory
from combat.screens.fragments import fresh
from combat.screens.loading import Scene
from combat.services import states


def fingerprint(draft: str) -> str:
    return hashlib.sha256(draft.strip().encode()).hexdigest()[:12]


def start_of(scene: Scene, round: int) -> Fight:
    """The fight as that round began."""
    opening = Line.objects.filter(encounter=scene.id, round=round, kind="round", step__lte=scene.head)
    # An undo may have come since this scene was loaded.
    step = Subquery(opening.order_by("undone", "-step").values("step")[:1])
    state = Step.objects.filter(encounter=scene.id, number=step).values_list("state", flat=True).first()
    return states.load(state) if state else scene.fight


def editor(draft: str, kept: dict[str, Any]) -> dict[str, Any]:
    """For `cards/draft`: the Storyteller's own words if there are any, and whether the draft has moved on."""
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
    start, kept = start_of(scene, fight.round), scene.drafts.get(str(fight.round), {})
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
        rows=[
            (tally, tracks.boxes(tally.track, fight.fighters[tally.id].health))
            for tally in synopsis.numbers(fight, entries, start)
        ],
    )

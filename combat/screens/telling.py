"""The card that tells a round: its facts, the draft made of them, and the numbers."""

from typing import Any

from django.utils.safestring import SafeString

from combat import synopsis
from combat.engine.model.fight import Fight
from combat.screens import tracks, victory
from combat.screens.fragments import as_html, fragment, joined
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
    words = editor(story.draft, kept)
    return fragment(
        "cards/synopsis",
        **words | {key: as_html(words[key]) for key in ("draft", "base", "text")},
        round=as_html(fight.round),
        next_round=as_html(fight.round + 1),
        facts=joined(map(_fact, story.facts)),
        ended_by=ender and ender.name,
        informal=fight.informal,
        verdict=victory.verdict(fight),
        undecided=[fight.fighters[prompt.who].name for prompt in fight.prompts if prompt.kind == "fate"],
        rows=joined(_numbers(tally, fight) for tally in story.numbers),
    )


def _fact(fact: synopsis.Listed) -> SafeString:
    return fragment(
        "cards/synopsis_fact",
        first_key=as_html(fact.keys[0]),
        keys=as_html(" ".join(fact.keys)),
        text=as_html(fact.text),
        left_out=fact.left_out,
    )


def _numbers(tally: synopsis.Tally, fight: Fight) -> SafeString:
    return fragment(
        "cards/synopsis_numbers",
        name=as_html(tally.name),
        track=tracks.boxes(tally.track, fight.fighters[tally.id].health),
        taken=as_html(tally.taken),
        blood=as_html(tally.blood_words),
        willpower=as_html(tally.willpower_words),
        gear_lost=tally.gear_lost,
        conditions=tally.conditions,
    )

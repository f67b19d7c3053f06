"""Health boxes, as on paper."""

from django.utils.safestring import SafeString

from combat.engine.model.health import Health
from combat.screens.fragments import fragment


def boxes(track: str, health: Health) -> SafeString:
    lost = health.dice_lost(track) if len(track) < health.boxes else 0
    return fragment("track", boxes=track.ljust(health.boxes), level=health.level(track), lost=lost)

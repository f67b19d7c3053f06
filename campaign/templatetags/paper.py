from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from combat.engine.model.dice import Pool

register = template.Library()


@register.simple_tag
def circles(filled: int, least: int) -> SafeString:
    """In fives, to be counted at a glance."""
    marks = "●" * filled + "○" * (least - filled)
    fives = " ".join(marks[start : start + 5] for start in range(0, len(marks), 5))
    return format_html('<span class="circles" role="img" aria-label="{}">{}</span>', filled, fives)


@register.simple_tag
def dice(pool: Pool) -> str:
    if pool.no_die or pool.flat:
        return f"{'' if pool.no_die else '1d10 + '}{pool.sum}"
    automatic = f" +{pool.automatic_successes} auto" if pool.automatic else ""
    return f"{pool.size}{automatic}{'' if pool.difficulty == 6 else f' at {pool.difficulty}'}"

"""Rendering with a memory. Most of a screen is the same from step to step, and from viewer to viewer."""

import re
from collections.abc import Callable, Iterable
from html import escape
from typing import Any

import msgspec
from django.template import Context, Engine
from django.utils.safestring import SafeString

# In characters. A live table keeps about 60,000 in use.
GENERATION = 8_000_000
# Stands on both sides of a gap's number. Users' text is escaped, so it can never look like this.
GAP = "<gap>"

_encoder = msgspec.json.Encoder(enc_hook=lambda value: value[:] if isinstance(value, str) else vars(value))
_indents = re.compile(r">\n\s*")
# Two generations: when the young one is full the old one goes, and what is still in use has moved up.
_young: dict[bytes, SafeString] = {}
_old: dict[bytes, SafeString] = {}
_filled = 0


def fragment(template: str, **context: Any) -> SafeString:
    return remembered([template, context], lambda: _tidy(fresh(template, **context)))


def remembered(key: Any, draw: Callable[[], SafeString]) -> SafeString:
    """`key` must name the kind of fragment, and hold all that `draw` makes it from."""
    global _young, _old, _filled
    name = _encoder.encode(key)
    if (html := _young.get(name)) is None:
        html = _old.get(name) or draw()
        if _filled > GENERATION:
            _young, _old, _filled = {}, _young, 0
        _young[name] = html
        _filled += len(name) + len(html)
    return html


def fresh(template: str, **context: Any) -> SafeString:
    # Our numbers are plain, and localizing each is slow.
    drawn = (
        Engine.get_default().get_template(f"combat/{template}.html").render(Context(context, use_l10n=False))
    )
    return SafeString(drawn.strip())


def _tidy(html: SafeString) -> SafeString:
    return SafeString(_indents.sub(">\n", html))


def framed(template: str, **context: Any) -> SafeString:
    """For a template that places other fragments: it is remembered with gaps, which they then fill."""
    fillings: list[SafeString] = []
    pieces = fragment(template, **_with_gaps(context, fillings)).split(GAP)
    pieces[1::2] = [fillings[int(number)] for number in pieces[1::2]]
    return SafeString("".join(pieces))


def gap(value: object) -> SafeString:
    """Gives a gap to what is new each time, such as an id. A template may place it, but not look into it."""
    return SafeString(escape(str(value)))


def _with_gaps(context: dict[str, Any], fillings: list[SafeString]) -> dict[str, Any]:
    frame = dict(context)
    for name, value in context.items():
        if isinstance(value, dict):
            frame[name] = _with_gaps(value, fillings)
        elif isinstance(value, SafeString) and value:
            frame[name] = SafeString(f"{GAP}{len(fillings)}{GAP}")
            fillings.append(value)
    return frame


def joined(fragments: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(fragments))

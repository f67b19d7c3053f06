"""Rendering with a memory. Most of a screen is the same from step to step, and from viewer to viewer."""

import hashlib
import re
from collections.abc import Callable, Iterable
from typing import Any

import msgspec
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

REMEMBERED = 12_000

_encoder = msgspec.json.Encoder(enc_hook=lambda value: value[:] if isinstance(value, str) else vars(value))
_indents = re.compile(r">\n\s*")
# Two generations: when the young one is full the old one goes, and what is still in use has moved up.
_young: dict[bytes, SafeString] = {}
_old: dict[bytes, SafeString] = {}


def fragment(template: str, **context: Any) -> SafeString:
    return remembered(template, context, lambda: context)


def remembered(template: str, key: Any, context: Callable[[], dict[str, Any]]) -> SafeString:
    """`key` must hold all that the context is made from. The context is built only when it is new."""
    global _young, _old
    digest = hashlib.blake2b(_encoder.encode([template, key]), digest_size=16).digest()
    if (html := _young.get(digest)) is None:
        html = _old.get(digest) or fresh(template, **context())
        if len(_young) >= REMEMBERED // 2:
            _young, _old = {}, _young
        _young[digest] = html
    return html


def fresh(template: str, **context: Any) -> SafeString:
    return SafeString(_indents.sub(">\n", render_to_string(f"combat/{template}.html", context)).strip())


def joined(fragments: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(fragments))

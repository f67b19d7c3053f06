"""What has changed between two screens, as htmx's out-of-band swaps.

A screen is a tree of partials, each named by its id. An element marked `data-keyed` holds nothing but
partials, which are compared one by one. Any other element is sent whole if it differs.

Our templates close every tag and escape the users' text, so counting tags finds an element's end.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

# A partial's opening tag: the whole of it, the element's name, and the id.
_OPENING = re.compile(rb'\s*(<([a-z][a-z0-9]*)\b[^>]*?\sid="([\w-]+)"[^>]*>)')
_VOID = {b"input", b"img", b"br", b"hr"}


def between(old: bytes, new: bytes) -> bytes:
    """The swaps that turn `old` into `new`. With no `old`, they redraw the whole screen."""
    # Deletions go first, so that an id never stands twice in the page.
    swaps = sorted(_swaps(old, new), key=lambda swap: not swap.startswith(b"<del "))
    return b"".join(swaps)


def partial(screen: bytes, name: str) -> bytes:
    """The swap that redraws one partial, or nothing if the screen has none of that name."""
    named = screen.find(b' id="%s"' % name.encode())
    opening = _OPENING.match(screen, screen.rfind(b"<", 0, named)) if named > 0 else None
    return _replacing(screen[opening.start(1) : _end(screen, opening)]) if opening else b""


def _swaps(old: bytes, new: bytes) -> Iterator[bytes]:
    if old == new:
        return
    opening = new[: new.index(b">") + 1]
    swaps = _inner_swaps(old, new) if b"data-keyed" in opening and old.startswith(opening) else None
    yield from [_replacing(new)] if swaps is None else swaps


# Every phone has the same log and order.
@lru_cache(maxsize=16)
def _inner_swaps(old: bytes, new: bytes) -> list[bytes] | None:
    """None if the element is better sent whole."""
    before, after, parent = _children(old), _children(new), _OPENING.match(new)
    if before is None or after is None or parent is None:
        return None
    if [name for name in before if name in after] != [name for name in after if name in before]:
        return None
    swaps = [b'<del id="%s" hx-swap-oob="delete"></del>' % name for name in before if name not in after]
    place = b"afterbegin:#" + parent[3]
    for name, html in after.items():
        if name not in before:
            swaps.append(b'<div hx-swap-oob="%s">%s</div>' % (place, html))
        elif before[name] != html:
            swaps += _swaps(before[name], html)
        place = b"afterend:#" + name
    return swaps


# This step's new screen is the next step's old one.
@lru_cache(maxsize=64)
def _children(html: bytes) -> dict[bytes, bytes] | None:
    """By id. None unless each has one of its own, and there is nothing between them."""
    children, at = {}, html.index(b">") + 1
    while opening := _OPENING.match(html, at):
        name, at = opening[3], _end(html, opening)
        if name in children:
            return None
        children[name] = html[opening.start(1) : at]
    return None if html[at : html.rindex(b"<")].strip() else children


def _end(html: bytes, opening: re.Match[bytes]) -> int:
    if opening[2] in _VOID:
        return opening.end()
    start, closing, depth, at = b"<" + opening[2], b"</%s>" % opening[2], 1, opening.end()
    while depth:
        end = html.index(closing, at)
        # Most partials hold none of their own kind, which `find` tells far sooner than a pattern.
        if html.find(start, at, end) >= 0:
            depth += len(_openings(start).findall(html, at, end))
        depth, at = depth - 1, end + len(closing)
    return at


@cache
def _openings(start: bytes) -> re.Pattern[bytes]:
    return re.compile(start + rb"[\s>]")


def _replacing(html: bytes) -> bytes:
    return html.replace(b">", b' hx-swap-oob="true">', 1)

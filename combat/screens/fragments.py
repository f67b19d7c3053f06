"""Drawing with a cache. Most of a screen is the same from step to step, and from viewer to viewer."""

import hashlib
import re
import threading
from collections.abc import Callable, Iterable
from functools import cache, wraps
from html import escape
from typing import Any, ParamSpec

import msgspec
from cachetools import FIFOCache
from django.template import Context, Engine
from django.utils.safestring import SafeString

Given = ParamSpec("Given")

# In characters: the whole cache, and what an entry takes besides its text.
CACHE_SIZE, ENTRY_SIZE = 12_000_000, 400
# Stands on both sides of a placeholder's number. Users' text is escaped, so it can never look like this.
PLACEHOLDER = "<placeholder>"

_encoder = msgspec.json.Encoder(enc_hook=lambda value: value[:] if isinstance(value, str) else vars(value))
_indents = re.compile(r">\n\s*")
# The oldest goes first, however often it is read. So reading changes nothing, and needs no lock.
_cache: FIFOCache[bytes, SafeString] = FIFOCache(CACHE_SIZE, getsizeof=lambda html: ENTRY_SIZE + len(html))
_lock = threading.Lock()


def cached(draw: Callable[Given, SafeString]) -> Callable[Given, SafeString]:
    """For a module's function that draws from its arguments alone. They are all in the key."""
    name = f"{draw.__module__}.{draw.__qualname__}"

    @wraps(draw)
    def drawn(*args: Given.args, **kwargs: Given.kwargs) -> SafeString:
        # The arguments are often far longer than what they draw.
        key = hashlib.sha256(_encoder.encode((name, args, kwargs))).digest()
        try:
            return _cache[key]
        except KeyError:
            pass
        html = draw(*args, **kwargs)
        if ENTRY_SIZE + len(html) <= CACHE_SIZE:
            with _lock:
                _cache[key] = html
        return html

    return drawn


def fragment(template: str, **context: Any) -> SafeString:
    """A value that is already HTML is set in afterwards, so a template may place it but not look into it.

    A frame is then not drawn again for a change inside it. Pass an id or a time through `as_html` for that.
    """
    inner: list[SafeString] = []
    html = _frame(template, _with_placeholders(context, inner))
    if not inner:
        return html
    pieces = html.split(PLACEHOLDER)
    pieces[1::2] = [inner[int(number)] for number in pieces[1::2]]
    return SafeString("".join(pieces))


def fresh(template: str, **context: Any) -> SafeString:
    # Our numbers are plain, and localizing each is slow.
    drawn = (
        Engine.get_default().get_template(f"combat/{template}.html").render(Context(context, use_l10n=False))
    )
    return SafeString(drawn.strip())


def as_html(value: object) -> SafeString:
    """Django's `escape`, less its look for a lazy translation, which is most of its time."""
    return SafeString(escape(str(value)))


def joined(fragments: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(fragments))


@cached
def _frame(template: str, context: dict[str, Any]) -> SafeString:
    return SafeString(_indents.sub(">\n", fresh(template, **context)))


def _with_placeholders(context: dict[str, Any], inner: list[SafeString]) -> dict[str, Any]:
    frame = dict(context)
    for name, value in context.items():
        if type(value) is dict:
            frame[name] = _with_placeholders(value, inner)
        elif type(value) is SafeString and value:
            frame[name] = _placeholder(len(inner))
            inner.append(value)
    return frame


@cache
def _placeholder(number: int) -> SafeString:
    return SafeString(f"{PLACEHOLDER}{number}{PLACEHOLDER}")

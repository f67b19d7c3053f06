"""The Markdown under docs/, shown in the app so that it needs no network."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

IMAGE_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",
}
# These lead the index, where they exist; the rest follow by name.
FIRST = ("storyteller", "players", "campaigns", "gloria-mundi", "forum")
# These stay in the repository.
FOR_CONTRIBUTORS = ("architecture", "contributing", "formats", "speed")

_markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


@dataclass(frozen=True)
class Page:
    name: str
    title: str
    summary: str
    sections: list[tuple[str, str]]
    html: str


def _plain(inline: Token) -> str:
    words = (" " if child.type == "softbreak" else child.content for child in inline.children or ())
    return "".join(words)


def _address(written: str) -> str | None:
    """Where a link written for the repository leads in the app; None if the app has no such thing."""
    parts = urlsplit(written)
    path = parts.path.removeprefix("./")
    if parts.scheme or not path or path.startswith("/"):
        return written
    if match := re.fullmatch(r"([-\w]+)\.md", path, re.ASCII):
        if match[1] in FOR_CONTRIBUTORS:
            return None
        return reverse("manual_page", args=[match[1]]) + (f"#{parts.fragment}" if parts.fragment else "")
    if match := re.fullmatch(r"images/([^/]+)", path):
        return f"{reverse('manual')}images/{match[1]}"
    return None


def _relink(inline: Token) -> None:
    dead = False
    for child in inline.children or ():
        if child.type == "link_open":
            address = _address(str(child.attrs["href"]))
            dead = child.hidden = address is None
            child.attrs["href"] = address or ""
        elif child.type == "link_close":
            child.hidden = dead
        elif child.type == "image":
            address = _address(str(child.attrs["src"])) or ""
            if address.startswith(reverse("manual")):
                child.attrs["src"] = address
            else:
                child.type = "text"  # its description stands in: no page asks another host


@lru_cache(maxsize=64)
def parse(name: str, text: str) -> Page:
    tokens = _markdown.parse(text)
    title, summary, sections = "", "", []
    seen: Counter[str] = Counter()
    for place, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = _plain(tokens[place + 1])
            # As GitHub makes them, so that one link works in both places.
            slug = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
            anchor = token.attrs["id"] = f"{slug}-{seen[slug]}" if seen[slug] else slug
            seen[slug] += 1
            if token.tag == "h1":
                title = title or heading
            elif token.tag == "h2":
                sections.append((anchor, heading))
        elif token.type == "paragraph_open" and token.level == 0 and not summary:
            summary = re.split(r"(?<=[.!?]) ", _plain(tokens[place + 1]))[0]
        elif token.type == "inline":
            _relink(token)
        elif style := token.attrs.pop("style", None):  # a column's alignment; the policy forbids `style`
            token.attrs["class"] = str(style).removeprefix("text-align:")
    html = _markdown.renderer.render(tokens, _markdown.options, {})
    # What may scroll sideways on a phone must take the keyboard's focus.
    html = html.replace("<table>", '<div class="wide" tabindex="0"><table>')
    html = html.replace("</table>", "</table></div>").replace("<pre>", '<pre tabindex="0">')
    return Page(name, title or name.replace("-", " ").capitalize(), summary, sections, html)


def _folder() -> Path:
    return settings.ASSETS / "docs"


def pages() -> list[Page]:
    files = [file for file in _folder().glob("*.md") if re.fullmatch(r"[-\w]+", file.stem, re.ASCII)]
    files = [file for file in files if file.stem not in FOR_CONTRIBUTORS]
    files.sort(key=lambda file: (FIRST.index(file.stem) if file.stem in FIRST else len(FIRST), file.stem))
    return [parse(file.stem, file.read_text(encoding="utf-8")) for file in files]


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "manual/index.html", {"pages": pages()})


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    every = pages()
    for one in every:
        if one.name == name:
            return render(request, "manual/page.html", {"page": one, "pages": every})
    raise Http404


@require_safe
def image(request: HttpRequest, name: str) -> HttpResponse:
    # Matched against the folder's listing, so that no name can lead out of it.
    for file in _folder().glob("images/*"):
        if file.name == name and (kind := IMAGE_TYPES.get(file.suffix.lower())):
            return HttpResponse(file.read_bytes(), kind, headers={"Cache-Control": "max-age=3600"})
    raise Http404

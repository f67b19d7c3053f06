"""Discord's webhooks, as its pages "Execute Webhook" and "Rate Limits" describe them."""

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPConnection, HTTPException, HTTPMessage, HTTPSConnection
from itertools import chain
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import msgspec
from django.conf import settings

from combat.by_post.delivery import Delivery, cause_of, tls
from combat.engine.errors import Refused
from combat.screens import posts

LONGEST_MESSAGE = 2000
LONGEST_PAUSE = 24 * 3600
LONGEST_ANSWER = 64 * 1024
SUPPRESS_EMBEDS = 1 << 2
HEADERS = {"Content-Type": "application/json", "User-Agent": "DiscordBot (sictransit, 1)"}
WEBHOOK_PATH = re.compile(r"/api(?:/v\d+)?(/webhooks/\d+/[\w-]+)/?", re.ASCII)
# Users' own `<` and `@` are escaped, so only the mentions that we write match this.
MENTION = re.compile(r"<@(\d+)>")
# A quotation, unlike italics, can be cut between two messages.
FORMAT = posts.FORMATS["markdown"]._replace(italic="> {}", line_break="\n")


def origin_of(address: str) -> str:
    parts = urlsplit(address)
    return f"{parts.scheme}://{parts.netloc}".lower()


def check_address(address: str) -> None:
    """Judged by its text alone, when it is saved and again before each send."""
    plain = re.fullmatch(r"https?://[\w.:\[\]-]+/[\w.~%/-]*(\?thread_id=\d+)?", address, re.ASCII)
    with suppress(ValueError):
        if plain and origin_of(address) in settings.OTHER_WEBHOOK_ORIGINS:
            return
        discords = plain and origin_of(address) in settings.DISCORD_ORIGINS
        if discords and WEBHOOK_PATH.fullmatch(urlsplit(address).path):
            return
    raise Refused(
        "That is not a Discord webhook’s address, which begins https://discord.com/api/webhooks/. "
        "Only whoever runs this server can allow another host."
    )


def mention(user_id: str) -> str:
    return f" <@{user_id}>" if user_id else ""


def in_messages(text: str) -> list[str]:
    """Cut between lines where it can be, and else between words."""
    messages = [""]
    for line in chain.from_iterable(map(_pieces, text.split("\n"))):
        if _length(f"{messages[-1]}\n{line}") > LONGEST_MESSAGE:
            messages.append("")
        messages[-1] = f"{messages[-1]}\n{line}" if messages[-1] else line
    return [message.strip() for message in messages if message.strip()]


def _length(text: str) -> int:
    # The docs say only "characters". This is the stricter count, in which an emoji is two.
    return len(text.encode("utf-16-le")) // 2


def _pieces(line: str) -> Iterator[str]:
    quote = "> " if line.startswith("> ") else ""
    while _length(line) > LONGEST_MESSAGE:
        head = line.encode("utf-16-le")[: 2 * LONGEST_MESSAGE].decode("utf-16-le", "ignore")
        if " " in head[LONGEST_MESSAGE // 4 :]:
            head = head.rpartition(" ")[0]
        elif (len(head) - len(head.rstrip("\\"))) % 2:
            head = head[:-1]  # An escape stays with its sign.
        yield head
        line = quote + line[len(head) :].lstrip()
    yield line


def send(address: str, text: str) -> Delivery:
    """It connects to that address and no other: `http.client` follows no redirect."""
    try:
        check_address(address)
    except Refused:
        return Delivery("gone", "This server no longer allows the webhook’s host.")
    parts = urlsplit(address)
    # Discord hands out addresses with no version, at which `retry_after` may be in milliseconds.
    path = f"/api/v10{webhook[1]}" if (webhook := WEBHOOK_PATH.fullmatch(parts.path)) else parts.path
    # Without `wait`, a message that Discord did not save gives no error.
    path += f"?{urlencode([*parse_qsl(parts.query), ('wait', 'true')])}"
    body = {
        "content": text,
        "allowed_mentions": {"parse": [], "users": list(dict.fromkeys(MENTION.findall(text)))},
        "flags": SUPPRESS_EMBEDS,
    }
    connect = partial(HTTPSConnection, context=tls()) if parts.scheme == "https" else HTTPConnection
    try:
        with closing(connect(parts.netloc, timeout=settings.SEND_SECONDS)) as connection:
            connection.request("POST", path, msgspec.json.encode(body), HEADERS)
            response = connection.getresponse()
            return _judge(response.status, response.headers, response.read(LONGEST_ANSWER))
    except (OSError, HTTPException) as error:
        return Delivery("later", f"Discord {cause_of(error)}.")


def _judge(status: int, headers: HTTPMessage, body: bytes) -> Delivery:
    said: dict[str, Any] = {}
    with suppress(msgspec.DecodeError, RecursionError, UnicodeError):
        said = msgspec.json.decode(body, type=dict[str, Any])
    if status == 429:
        pause = _seconds(said.get("retry_after")) or _seconds(headers["Retry-After"])
        return Delivery("later", "Discord asked us to slow down.", pause, said.get("global") is True)
    spent = headers["X-RateLimit-Remaining"] == "0"
    pause = _seconds(headers["X-RateLimit-Reset-After"]) if spent else 0
    if 200 <= status < 300:
        return Delivery("sent", pause=pause)
    if status >= 500:
        return Delivery("later", f"Discord has a fault of its own (error {status}).", pause)
    if status in (401, 403, 404):
        # Discord bars those who go on using such an address.
        return Delivery("gone", f"Discord does not know or allow this webhook (error {status}).", pause)
    if status < 400:
        return Delivery("gone", f"The address sends us elsewhere (status {status}), which is never followed.")
    reason = "".join(filter(str.isprintable, str(said.get("message", ""))))[:100].rstrip(".")
    return Delivery("refused", f"Discord refused it (error {status}{reason and ': '}{reason}).", pause)


def _seconds(value: Any) -> float:
    try:
        return min(float(value), LONGEST_PAUSE) if float(value) > 0 else 0
    except (TypeError, ValueError, OverflowError):
        return 0

"""Messages wait in PostgreSQL until a service has taken them, so a restart loses none."""

from collections.abc import Mapping
from datetime import timedelta
from itertools import zip_longest

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from campaign.services import links
from combat.by_post import discord, mail
from combat.by_post.delivery import LONGEST_PROBLEM, Delivery
from combat.by_post.models import Channel, Follower, Message

FIRST_RETRY = timedelta(seconds=30)
LONGEST_RETRY = timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=1)
KEPT_FOR = timedelta(days=30)
SENDING_LOCK = 0x51C7_0002
MAIL = (Message.Kind.MAIL, Message.Kind.CONFIRMATION)


def link(channel: Channel, route: str, argument: object) -> str:
    return (settings.PUBLIC_URL or channel.site) + reverse(route, args=[argument])


def link_from_home(channel: Channel, route: str, argument: object) -> str:
    """Empty where a player away from the table could not open it."""
    return "" if links.only_on_wifi() else link(channel, route, argument)


def to_discord(channel: Channel, story: str, calls: str = "") -> dict[int, str]:
    """Returns the messages that hold the calls, each with its text without them, for `withdraw`."""
    if not channel.webhook or channel.stopped:
        return {}
    parts = discord.in_messages(story + calls)
    without = {}
    for part, plain in zip_longest(parts, discord.in_messages(story), fillvalue=""):
        message = channel.messages.create(kind=Message.Kind.DISCORD, text=part, due_at=timezone.now())
        if part != plain:
            without[message.pk] = plain
    return without


def to_mailbox(channel: Channel, follower: Follower, subject: str, text: str, kind: str = MAIL[0]) -> int:
    now = timezone.now()
    return channel.messages.create(kind=kind, follower=follower, subject=subject, text=text, due_at=now).pk


def withdraw(texts: Mapping[int, str]) -> None:
    """Give those of these messages that still wait a shorter text. One with none is not sent."""
    for pk, text in texts.items():
        if text:
            unsent().filter(pk=pk).update(text=text)
        else:
            unsent().filter(pk=pk).delete()


def unsent() -> QuerySet[Message]:
    return Message.objects.exclude(due_at=None)


def send_to_discord() -> bool:
    """Each channel's oldest message, so that a story keeps its order. Returns whether any was tried."""
    queued, now = unsent().filter(kind=Message.Kind.DISCORD), timezone.now()
    earlier = queued.filter(channel=OuterRef("channel"), pk__lt=OuterRef("pk"))
    free = Q(channel__paused_until=None) | Q(channel__paused_until__lte=now)
    return _send(queued.filter(free, ~Exists(earlier), due_at__lte=now))


def send_mail() -> bool:
    return _send(unsent().filter(kind__in=MAIL, due_at__lte=timezone.now()))


def clear_old() -> None:
    Message.objects.filter(due_at=None, created_at__lt=timezone.now() - KEPT_FOR).delete()


def _send(due: QuerySet[Message]) -> bool:
    tried = False
    for pk in list(due.values_list("pk", flat=True)):
        with transaction.atomic():
            # Asked again under the lock, since another worker may have just sent it.
            if _lock(pk) and (message := due.filter(pk=pk).select_related("channel", "follower").first()):
                _record(message, _deliver(message))
                tried = True
    return tried


def _lock(message_id: int) -> bool:
    """Not a lock on the row, for which a page would wait. It goes with the worker, if that dies."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s, %s)", [SENDING_LOCK, message_id % 2**31])
        return bool(cursor.fetchone()[0])


def _deliver(message: Message) -> Delivery:
    channel, follower = message.channel, message.follower
    if message.kind == Message.Kind.DISCORD:
        return discord.send(channel.webhook, message.text)
    if follower is None or not follower.email:
        return Delivery("refused")  # They have left their seat since, which is nobody's fault.
    stop_link = link_from_home(channel, "stop_mail", follower.mail_key)
    return mail.send(follower.email, message.subject, message.text, stop_link)


def _record(message: Message, delivery: Delivery) -> None:
    now, problem, due_at = timezone.now(), delivery.problem[:LONGEST_PROBLEM], None
    if message.kind == Message.Kind.DISCORD:
        _heed(message, delivery)
    if delivery.result == "later" and now - message.created_at < GIVE_UP_AFTER:
        backoff = min(LONGEST_RETRY, FIRST_RETRY * 2 ** min(message.tries, 10))
        due_at = now + (timedelta(seconds=delivery.pause) or backoff)
    # A player's e-mail holds their personal link, so it is kept no longer than it must be.
    text = "" if due_at is None else message.text
    sent_at = now if delivery.result == "sent" else None
    unsent().filter(pk=message.pk).update(
        due_at=due_at, sent_at=sent_at, problem=problem, tries=message.tries + 1, text=text
    )


def _heed(message: Message, delivery: Delivery) -> None:
    """By the address that was used, which the Storyteller may have changed meanwhile."""
    address = message.channel.webhook
    same = Channel.objects.filter(webhook=address)
    if delivery.pause:
        host = Channel.objects.filter(webhook__istartswith=f"{discord.origin_of(address)}/")
        until = timezone.now() + timedelta(seconds=delivery.pause)
        (host if delivery.everywhere else same).exclude(paused_until__gt=until).update(paused_until=until)
    if delivery.result == "gone" and same.filter(pk=message.channel_id).update(stopped=delivery.problem):
        unsent().filter(channel=message.channel, kind=message.kind).exclude(pk=message.pk).delete()

"""How sending has gone lately, for the pages."""

import zlib
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet

from combat.by_post import outbox
from combat.by_post.models import Channel, Message

MOST_FAILURES = 4


@dataclass
class Status:
    channel: Channel
    failures: list[Message]
    waiting: int
    last_sent: datetime | None

    @property
    def mark(self) -> int:
        """Changes when the panel would look different."""
        failures = [(each.pk, each.tries) for each in self.failures]
        return zlib.crc32(repr([failures, self.waiting, self.last_sent, self.channel.stopped]).encode())


def mail_failures(messages: QuerySet[Message]) -> QuerySet[Message]:
    """A failure stands until a later message gets through."""
    later = Message.objects.filter(follower=OuterRef("follower"), pk__gt=OuterRef("pk")).exclude(sent_at=None)
    failed = messages.filter(~Exists(later), kind__in=outbox.MAIL).exclude(problem="").exclude(follower=None)
    return failed.select_related("follower__seat__character").order_by("-pk")


def status_of(campaign_id: int) -> Status | None:
    if (channel := Channel.objects.filter(campaign=campaign_id).first()) is None:
        return None
    posts = channel.messages.filter(kind=Message.Kind.DISCORD).order_by("-pk")
    sent = posts.exclude(sent_at=None).first()
    # The rest of a story may get through after a part of it is refused, so only a test clears these.
    failed = posts.exclude(problem="")[:MOST_FAILURES]
    return Status(
        channel,
        [*failed, *mail_failures(channel.messages.all())[:MOST_FAILURES]],
        posts.exclude(due_at=None).count(),
        sent.sent_at if sent else None,
    )

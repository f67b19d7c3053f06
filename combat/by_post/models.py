"""What playing by post stores. The tables and their migrations belong to the `combat` app."""

from django.db import models

from campaign.models import Campaign, Seat, new_key
from combat.models import Encounter

WEBHOOK_LENGTH = 400


class Channel(models.Model):
    """A campaign's messages and where they go. Its fights are followed by post once it has one."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="channel")
    # A secret: whoever has it can post in the channel.
    webhook = models.CharField(max_length=WEBHOOK_LENGTH, blank=True)
    # Why the webhook is no longer used.
    stopped = models.CharField(max_length=200, blank=True)
    # By Discord's rate limits.
    paused_until = models.DateTimeField(null=True, blank=True)
    storytellers_discord_id = models.CharField(max_length=20, blank=True)
    # For links, where the operator has set no public address.
    site = models.CharField(max_length=300, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Channel of {self.campaign}"


class Follower(models.Model):
    """How one seat's player is told that a fight waits on them."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="follower")
    discord_id = models.CharField(max_length=20, blank=True)
    email = models.EmailField(blank=True)
    confirmed = models.BooleanField(default=False)
    # In the links that confirm and stop this address, and shown nowhere else.
    mail_key = models.CharField(max_length=40, default=new_key, unique=True)
    feed_key = models.CharField(max_length=40, null=True, blank=True, unique=True)

    def __str__(self) -> str:
        return f"Follower of {self.seat}"


class Watch(models.Model):
    """What has been said of a fight by post, and when to look at it again if it does not move."""

    encounter = models.OneToOneField(Encounter, models.CASCADE, related_name="watch")
    # The fight's and the campaign's, at the last look.
    revision = models.PositiveIntegerField(default=0)
    change_mark = models.CharField(max_length=40, blank=True)
    due_at = models.DateTimeField(null=True, blank=True)
    # JSON, which only `combat.by_post.watching` reads.
    memory = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "watches"

    def __str__(self) -> str:
        return f"Watch on {self.encounter}"


class Message(models.Model):
    """A row of the outbox, or an entry that a feed reader fetches."""

    class Kind(models.TextChoices):
        DISCORD = "discord"
        MAIL = "mail"
        CONFIRMATION = "confirmation"
        # In every feed of the campaign, and in one follower's.
        NEWS = "news"
        FEED = "feed"

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="messages")
    kind = models.CharField(max_length=12, choices=Kind)
    follower = models.ForeignKey(Follower, models.SET_NULL, null=True, blank=True, related_name="messages")
    subject = models.TextField(blank=True)
    text = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    # The next try. Empty once it is sent or given up, and for a feed.
    due_at = models.DateTimeField(null=True, blank=True)
    sent_at = models.DateTimeField(null=True, blank=True)
    tries = models.PositiveIntegerField(default=0)
    problem = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["kind", "id"], condition=~models.Q(due_at=None), name="message_unsent")
        ]

    def __str__(self) -> str:
        return f"Message {self.pk} by {self.kind}"

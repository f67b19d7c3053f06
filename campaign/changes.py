"""Tells live screens, in every server process, that a campaign has changed."""

from typing import Any

from django.db import connection
from django.db.models.signals import m2m_changed, post_delete, post_save
from django.dispatch import receiver

from campaign.models import Campaign, Character, Seat, new_key

CHANNEL = "sictransit"


def announce(campaign_id: int) -> None:
    """Wake the campaign's screens when the current transaction commits."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, str(campaign_id)])


def touch(campaign_id: int) -> None:
    """Start a new change mark: screens reload sheets and equipment, and streams prove their right again.

    Saving or deleting a row does this by signal. Call it after a bulk write, which sends none.
    """
    Campaign.objects.filter(pk=campaign_id).update(change_mark=new_key())
    announce(campaign_id)


@receiver(post_save, sender=Campaign)
def _campaign_saved(instance: Campaign, **_: Any) -> None:
    touch(instance.pk)


@receiver([post_save, post_delete], sender=Character)
def _character_changed(instance: Character, **_: Any) -> None:
    touch(instance.campaign_id)


@receiver([post_save, post_delete], sender=Seat)
def _seat_changed(instance: Seat, **_: Any) -> None:
    for campaign_id in Character.objects.filter(pk=instance.character_id).values_list("campaign", flat=True):
        touch(campaign_id)


@receiver(post_delete, sender=Seat)
def _seat_given_up(instance: Seat, **_: Any) -> None:
    """Standing orders are a player's own, so the next player starts with none."""
    Character.objects.filter(pk=instance.character_id).update(orders={})


@receiver(m2m_changed, sender=Campaign.storytellers.through)
def _storytellers_changed(instance: Any, action: str, pk_set: set[int] | None, **_: Any) -> None:
    if action.startswith("post_"):
        for campaign_id in [instance.pk] if isinstance(instance, Campaign) else pk_set or ():
            touch(campaign_id)

"""A player's ways of being told: an e-mail address that they have confirmed, and a feed."""

from django.db import transaction

from campaign.models import new_key
from campaign.services import links, rates
from combat.by_post import outbox
from combat.by_post.models import Channel, Follower, Message
from combat.engine.errors import Refused

# A day's worth, so that a seat is no way to pester a stranger.
CONFIRMATIONS_A_SEAT = (3, 24 * 3600)
CONFIRMATIONS_A_CAMPAIGN = (30, 24 * 3600)


@transaction.atomic
def ask_to_confirm(channel: Channel, follower: Follower, address: str) -> None:
    """Nothing else goes to the address until its link is followed."""
    if not rates.shared.allows(
        (CONFIRMATIONS_A_SEAT, f"follower {follower.pk}"), (CONFIRMATIONS_A_CAMPAIGN, f"channel {channel.pk}")
    ):
        raise Refused("Too many addresses have been tried today. Look in your spam folder, or try tomorrow.")
    key = follower.mail_key if address == follower.email else new_key()
    stop_mail(follower)
    follower.email, follower.mail_key = address, key
    follower.save()
    character = follower.seat.character
    # They have just used this address to ask, so it is sent even where it works only at the table.
    where = ", on the Storyteller’s Wi-Fi" if links.only_on_wifi() else ""
    text = (
        f"Someone asked for an e-mail at this address whenever a fight waits on {character.name}, "
        f"in the game “{character.campaign.name}”. If that was you, confirm it here{where}:\n\n"
        f"{outbox.link(channel, 'confirm_mail', follower.mail_key)}\n\n"
        "If it was not, do nothing, and nothing more is sent."
    )
    outbox.to_mailbox(
        channel, follower, "Confirm your address for Sic Transit", text, Message.Kind.CONFIRMATION
    )


@transaction.atomic
def stop_mail(follower: Follower) -> None:
    """Forgets the address, and what still waits to go to it."""
    follower.messages.filter(kind__in=outbox.MAIL).update(due_at=None, text="", problem="")
    follower.email, follower.confirmed = "", False
    follower.save(update_fields=["email", "confirmed"])

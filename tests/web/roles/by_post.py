"""Standing orders, the webhook, and the links in e-mail and feeds."""

from combat.by_post.models import Channel, Follower
from tests.web.roles import ANYONE, PLAYERS, STS, button, form, page


def furnish(world, mark):
    # Nothing is sent here, and the tests' settings would not allow this address.
    channel = Channel.objects.create(campaign=world.campaign, webhook="http://127.0.0.1/hook")
    world.follower = Follower.objects.create(
        seat=world.seats[0], email="livia@example.org", feed_key=f"feed-{world.campaign.pk}"
    )
    channel.messages.create(kind="discord", problem=f"Refused{mark}")
    channel.messages.create(kind="mail", follower=world.follower, problem=f"Bounced{mark}")
    channel.messages.create(kind="news", subject=f"Round{mark}", text=f"Blood{mark}")


def _mail_link(world):
    return {"key": world.follower.mail_key}


ROUTES = {
    "by_post": form(STS, fields=lambda world: {"silent_hours": 24}),
    "test_webhook": button(STS),
    "sending_news": page(STS),
    "my_post": form(PLAYERS, fields=lambda world: {"do": "orders", "dodge": "never", "silent": "guard"}),
    # A link is its own proof. tests/by_post tries these with wrong and dead keys.
    "confirm_mail": form(ANYONE, arguments=_mail_link),
    "stop_mail": form(ANYONE, arguments=_mail_link),
    "feed": page(ANYONE, arguments=lambda world: {"key": world.follower.feed_key}),
}

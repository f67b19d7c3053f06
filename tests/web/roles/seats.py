"""Seats on several devices, a player's own pages, the nights, and a forgotten password."""

from django.contrib.auth.tokens import default_token_generator

from campaign.models import Campaign
from campaign.services import nights
from tests.factories import CharacterFactory, UserFactory
from tests.web.roles import ANYONE, PLAYERS, STS, button, form, page


def furnish(world, mark):
    campaign = world.campaign
    world.seat_request = world.seats[0].requests.create()
    world.proposal = campaign.proposals.create(
        character=world.spare, values={"melee": 5}, message=f"Pray{mark}"
    )
    world.unseated = CharacterFactory(campaign=campaign, name=f"Titus{mark}")
    world.forgetful = UserFactory(username=f"forgetful{mark}")
    nights.confirm(campaign.pk, nights.Downtime(), 0, _seen(campaign))
    campaign.refresh_from_db()


def _seen(campaign):
    return nights.fingerprint(nights.preview(Campaign.objects.get(pk=campaign.pk), nights.Downtime()))


def _password_link(world):
    return {"user_id": world.forgetful.pk, "key": default_token_generator.make_token(world.forgetful)}


ROUTES = {
    # A link is its own proof. tests/site tries these with wrong and revoked keys.
    "personal_link": form(ANYONE, writes=False, arguments=lambda world: {"key": world.seats[0].key}),
    "propose_character": form(ANYONE, writes=False, arguments=lambda world: {"key": world.campaign.join_key}),
    "reset_password": form(ANYONE, writes=False, only="hosted", arguments=_password_link),
    "my_character": form(
        PLAYERS, fields=lambda world: {"do": "roll", "traits": "wits", "difficulty": 6, "dice": ""}
    ),
    "propose_change": form(PLAYERS, writes=False),
    "replace_my_link": button(PLAYERS),
    "answer_proposal": button(STS, arguments=lambda world: {"proposal_id": world.proposal.pk}),
    "give_seat_link": button(STS, fields=lambda world: {"character": world.unseated.pk}),
    "revoke_seat_link": button(STS),
    "answer_seat_request": button(STS, arguments=lambda world: {"request_id": world.seat_request.pk}),
    "fight_let_in": button(STS, fields=lambda world: {"phone": world.seat_request.pk}),
    "campaign_news": page(STS),
    "next_night": form(
        STS, fields=lambda world: {"nights": 1, "feeding": "hunts", "night": 1, "seen": _seen(world.campaign)}
    ),
    "take_back_nights": button(STS, fields=lambda world: {"night": 1}),
}

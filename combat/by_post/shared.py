"""What the Storyteller's page and the player's have in common."""

from typing import Any

import msgspec
from django import forms
from django.http import HttpRequest

from campaign.services import links
from combat.by_post.models import Channel
from combat.engine.model.rule_sheet import RuleSheet
from combat.engine.standing_orders import StandingOrders

DODGES = {
    "ask": "Ask me",
    "never": "Take the hit",
    "free": "Dodge only if it costs me nothing more",
    "half": "Dodge, spending at most half my action",
    "this_round": "Dodge, but never borrow from next round",
    "always": "Dodge, whatever it costs",
}
SILENCES = {
    "wait": "Wait for me",
    "guard": "Guard: keep my action for dodging",
    "attack": "Attack my last target, or the first foe",
    "pass": "Pass",
}


class DiscordId(forms.RegexField):
    def __init__(self) -> None:
        super().__init__(
            r"\A[0-9]{15,20}\Z",
            strip=True,
            required=False,
            label="Your Discord user ID",
            help_text="To be mentioned when a fight waits on you. "
            "In Discord, turn on Developer Mode, and then choose Copy User ID on your profile.",
            error_messages={"invalid": "A user ID is a number of about 18 digits, and not your name."},
            widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
        )


def dodges_under(sheet: RuleSheet, chosen: str) -> list[tuple[str, str]]:
    """Without the limits that mean nothing under these rules."""
    costs = sheet.dodge_cost != "free"
    offered = {
        "free": costs,
        "half": costs and sheet.split == "halve",
        "this_round": sheet.dodge_cost == "borrow",
    }
    return [(key, label) for key, label in DODGES.items() if offered.get(key, True) or key == chosen]


def in_words(stored: dict[str, Any]) -> list[str]:
    orders = msgspec.convert(stored, StandingOrders)
    said = ["Roll for me"] if orders.roll else []
    if orders.dodge != "ask":
        said.append(DODGES[orders.dodge])
    if orders.silent != "wait":
        said.append(f"If silent: {SILENCES[orders.silent].lower()}")
    return said


def channel_of(request: HttpRequest, campaign_id: int) -> Channel:
    """Notes the site's address, since a message is written with no request at hand."""
    site = {"site": links.shareable(request, "/").removesuffix("/")}
    if links.is_loopback(site["site"]):
        return Channel.objects.get_or_create(campaign_id=campaign_id, defaults=site)[0]
    return Channel.objects.update_or_create(campaign_id=campaign_id, defaults=site)[0]

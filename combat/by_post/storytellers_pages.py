"""The Storyteller's side: the Discord channel, the time for silence, and how sending has gone."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign.models import MOST_SILENT_HOURS, Campaign
from campaign.services import links
from campaign.services.access import onward, storytellers_campaign
from campaign.services.seating import players
from campaign.views.saving_form import SavingForm
from combat.by_post import discord, mail, outbox, shared
from combat.by_post.models import WEBHOOK_LENGTH, Channel, Message
from combat.by_post.status import status_of
from combat.engine.errors import Refused

TEST = "This is a test from Sic Transit. The fights of “{}” will be told here."


class ChannelForm(SavingForm, forms.Form):
    # Never drawn back into the page: whoever has it can post in the channel.
    webhook = forms.CharField(
        label="Webhook address",
        max_length=WEBHOOK_LENGTH,
        required=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    storytellers_discord_id = shared.DiscordId()
    silent_hours = forms.IntegerField(
        label="Hours of silence before a player’s standing orders take their turn",
        help_text="Empty: a fight waits forever. A reminder goes out halfway, or else after a day.",
        min_value=1,
        max_value=MOST_SILENT_HOURS,
        required=False,
    )

    def clean_webhook(self) -> str:
        address: str = self.cleaned_data["webhook"]
        try:
            if address:
                discord.check_address(address)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return address


@require_http_methods(["GET", "POST"])
@never_cache
@transaction.atomic
def by_post(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = storytellers_campaign(request, campaign_id)
    if request.method == "POST":
        campaign = Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)
    status = status_of(campaign.pk)
    stored = {
        "silent_hours": campaign.silent_hours,
        "storytellers_discord_id": status.channel.storytellers_discord_id if status else "",
    }
    form = ChannelForm(request.POST if request.method == "POST" else None, now=stored)
    if form.is_valid():
        _save(request, campaign, form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("by_post", campaign.pk)
    seated = players(campaign).filter(seat__isnull=False).select_related("seat__follower")
    context = {
        "campaign": campaign,
        "form": form,
        "post": status,
        "players": [(each, shared.in_words(each.orders)) for each in seated],
        "sends_mail": mail.is_set_up(),
        "wifi_only": links.only_on_wifi(),
    }
    return render(request, "by_post/campaign.html", context, status=422 if form.errors else 200)


def _save(request: HttpRequest, campaign: Campaign, values: dict[str, Any]) -> None:
    channel = shared.channel_of(request, campaign.pk)
    channel.storytellers_discord_id = values["storytellers_discord_id"]
    channel.save(update_fields=["storytellers_discord_id"])
    address = "" if "disconnect" in request.POST else values["webhook"] or channel.webhook
    if address != channel.webhook:
        Channel.objects.filter(pk=channel.pk).update(webhook=address, stopped="", paused_until=None)
        # What was meant for one channel does not go to another.
        channel.messages.filter(kind=Message.Kind.DISCORD).delete()
    campaign.silent_hours = values["silent_hours"]
    campaign.save(update_fields=["silent_hours"])


@require_POST
def test_webhook(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Goes by the outbox like any message, and first tries again whatever waits there."""
    campaign = storytellers_campaign(request, campaign_id)
    with transaction.atomic():
        channels = Channel.objects.select_for_update(no_key=True).exclude(webhook="")
        if channel := channels.filter(campaign=campaign).first():
            channel.stopped = ""
            channel.save(update_fields=["stopped"])
            posts = channel.messages.filter(kind=Message.Kind.DISCORD)
            posts.filter(due_at=None).update(problem="")
            posts.exclude(due_at=None).update(due_at=timezone.now())
            text = TEST.format(discord.FORMAT.escape(campaign.name))
            if not posts.filter(text=text).exists():
                outbox.to_discord(channel, text)
        else:
            messages.error(request, "Give a webhook’s address first.")
    return redirect(onward(request)) if onward(request) else redirect("by_post", campaign.pk)


@require_safe
@never_cache
def sending_news(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = storytellers_campaign(request, campaign_id)
    status = status_of(campaign.pk)
    if status is None or request.GET.get("seen") == str(status.mark):
        return HttpResponse(status=204)
    return render(
        request, "by_post/status.html", {"campaign": campaign, "post": status, "here": onward(request)}
    )

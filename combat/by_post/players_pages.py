"""A player's side: their standing orders, how they are told, and the links in their e-mail and feed."""

import re
from typing import Any

import msgspec
from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import linebreaks
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods, require_safe

from campaign.changes import touch
from campaign.models import Character, Seat, new_key
from campaign.services import links
from campaign.services.access import playable_seats, seat_of
from combat.by_post import following, mail, shared
from combat.by_post.status import mail_failures
from combat.engine.errors import Refused
from combat.engine.standing_orders import StandingOrders
from combat.models import Channel, Follower, Message
from combat.services.sheets import rule_sheet_of

FEED_ENTRIES = 50
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class OrdersForm(forms.Form):
    roll = forms.BooleanField(required=False)
    dodge = forms.ChoiceField(choices=list(shared.DODGES.items()), widget=forms.RadioSelect)
    silent = forms.ChoiceField(choices=list(shared.SILENCES.items()), widget=forms.RadioSelect)


class MentionForm(forms.Form):
    discord_id = shared.DiscordId()


class MailForm(forms.Form):
    email = forms.EmailField(label="Your e-mail address", max_length=254)


FORMS: dict[str, type[forms.Form]] = {"orders": OrdersForm, "mention": MentionForm, "mail": MailForm}


@require_http_methods(["GET", "POST"])
@never_cache
def my_post(request: HttpRequest, campaign_id: int) -> HttpResponse:
    if (seat := seat_of(request, campaign_id)) is None:
        return render(request, "campaign/no_seat.html", status=404)
    character, doing, problem = seat.character, request.POST.get("do", ""), ""
    follower = Follower.objects.filter(seat=seat).first() or Follower(seat=seat)
    orders = msgspec.convert(character.orders, StandingOrders)
    stored = msgspec.structs.asdict(orders) | {"discord_id": follower.discord_id, "email": follower.email}
    shown = {
        name: form(request.POST if name == doing else None, initial=stored) for name, form in FORMS.items()
    }
    if request.method == "POST" and (doing not in shown or shown[doing].is_valid()):
        try:
            said = _change(request, seat, doing, shown[doing].cleaned_data if doing in shown else {})
            messages.success(request, said)
            return redirect("my_post", campaign_id)
        except Refused as refusal:
            problem = str(refusal)
    context = {
        **shown,
        "campaign": character.campaign,
        "problem": problem,
        "follower": follower,
        "dodges": shared.dodges_under(rule_sheet_of(character.campaign), orders.dodge),
        "sheets_dodge": character.dodges != Character.Dodges.ASK,
        "has_discord": Channel.objects.filter(campaign=campaign_id).exclude(webhook="").exists(),
        "sends_mail": mail.is_set_up(),
        "wifi_only": links.only_on_wifi(),
        "failure": follower.pk and mail_failures(follower.messages.all()).first(),
    }
    return render(request, "by_post/player.html", context, status=422 if request.method == "POST" else 200)


@transaction.atomic
def _change(request: HttpRequest, seat: Seat, doing: str, values: dict[str, Any]) -> str:
    """Returns what to tell the player."""
    campaign_id = seat.character.campaign_id
    if doing == "orders":
        # No edit to the sheet, which would keep a closed fight from being reopened.
        orders = msgspec.to_builtins(StandingOrders(**values))
        Character.objects.filter(pk=seat.character_id).update(orders=orders)
        touch(campaign_id)
        return "Your standing orders are saved."
    channel = shared.channel_of(request, campaign_id)
    follower = Follower.objects.select_for_update(no_key=True).get_or_create(seat=seat)[0]
    if doing == "mail" and mail.is_set_up():
        following.ask_to_confirm(channel, follower, values["email"])
        return f"An e-mail is on its way to {follower.email}. Follow its link to confirm the address."
    if doing == "stop_mail":
        following.stop_mail(follower)
        return "No more e-mail will be sent."
    if doing == "mention":
        follower.discord_id = values["discord_id"]
    elif doing == "feed":
        follower.feed_key = follower.feed_key or new_key()
    elif doing == "stop_feed":
        follower.feed_key = None
    else:
        raise Refused("That could not be done. Try again.")
    follower.save()
    return {"feed": "Your feed’s address is below.", "stop_feed": "The feed is stopped."}.get(doing, "Saved.")


def _followers() -> QuerySet[Follower]:
    return Follower.objects.filter(seat__in=playable_seats()).select_related("seat__character__campaign")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def confirm_mail(request: HttpRequest, key: str) -> HttpResponse:
    """It takes a tap, since some mail services open every link to check it."""
    follower = _followers().exclude(email="").filter(mail_key=key).first()
    if follower and request.method == "POST":
        follower.confirmed = bool(
            Follower.objects.filter(mail_key=key).exclude(email="").update(confirmed=True)
        )
    return render(request, "by_post/confirm.html", {"follower": follower}, status=200 if follower else 404)


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def stop_mail(request: HttpRequest, key: str) -> HttpResponse:
    """A mail program's own button posts with no token (RFC 8058). The key is proof enough to stop."""
    one_click = request.POST.get("List-Unsubscribe") == "One-Click"
    return (_stop_mail if one_click else csrf_protect(_stop_mail))(request, key)


def _stop_mail(request: HttpRequest, key: str) -> HttpResponse:
    follower = Follower.objects.filter(mail_key=key).first()
    if follower and request.method == "POST":
        following.stop_mail(follower)
    return render(request, "by_post/stop.html", {"follower": follower}, status=200 if follower else 404)


@require_safe
@never_cache
def feed(request: HttpRequest, key: str) -> HttpResponse:
    """Its key only reads. Feed readers are other people's servers, so no personal link goes in."""
    follower = get_object_or_404(_followers(), feed_key=key)
    character, campaign = follower.seat.character, follower.seat.character.campaign
    seat = links.shareable(request, reverse("seat", args=[campaign.pk]))
    atom = Atom1Feed(
        title=NOT_IN_XML.sub("", f"{character.name} · {campaign.name}"),
        link=seat,
        description=None,
        author_name="Sic Transit",
        feed_url=links.shareable(request, request.path),
        feed_guid=f"urn:sictransit:feed:{key}",
    )
    theirs = Q(kind=Message.Kind.NEWS) | Q(kind=Message.Kind.FEED, follower=follower)
    for message in Message.objects.filter(theirs, channel__campaign=campaign).order_by("-pk")[:FEED_ENTRIES]:
        atom.add_item(
            title=NOT_IN_XML.sub("", message.subject),
            link=seat,
            description=linebreaks(NOT_IN_XML.sub("", message.text), autoescape=True),
            unique_id=f"urn:sictransit:feed:{key}:{message.pk}",
            pubdate=message.created_at,
            updateddate=message.created_at,
        )
    return HttpResponse(atom.writeString("utf-8"), content_type=atom.content_type)

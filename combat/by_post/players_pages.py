"""A player's side: their standing orders, how they are told, and the links in their e-mail and feed."""

import re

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
from campaign.services.stale import Values
from campaign.views.saving_form import SavingForm
from combat.by_post import following, mail, shared
from combat.by_post.models import Channel, Follower, Message
from combat.by_post.status import mail_failures
from combat.engine.errors import Refused
from combat.engine.standing_orders import StandingOrders
from combat.services import holds
from combat.services.sheets import rule_sheet_of

FEED_ENTRIES = 50
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class PostForm(SavingForm, forms.Form):
    """The whole page, so that whichever button is pressed, nothing else that was entered is lost."""

    roll = forms.BooleanField(label="Roll all my dice for me", required=False)
    dodge = forms.ChoiceField(label="When I am attacked", choices=[*shared.DODGES.items()], required=False)
    silent = forms.ChoiceField(label="If I am silent", choices=[*shared.SILENCES.items()], required=False)
    discord_id = shared.DiscordId()
    email = forms.EmailField(label="Your e-mail address", max_length=254, required=False)

    def sent(self) -> Values:
        """Without what the page did not offer. An unticked box is not posted, so it goes by `dodge`."""
        offered = {*self.data, "roll"} if "dodge" in self.data else set(self.data)
        sent = {name: value for name, value in self.cleaned_data.items() if name in offered}
        if self.data.get("do") == "stop_mail":
            self.errors.pop("email", None)
        elif self.data.get("do") == "mail" and sent.get("email") == "":
            self.add_error("email", "Give the address first.")
        return {name: value for name, value in sent.items() if value or name not in ("dodge", "silent")}


@require_http_methods(["GET", "POST"])
@never_cache
@transaction.atomic
def my_post(request: HttpRequest, campaign_id: int) -> HttpResponse:
    if (seat := seat_of(request, campaign_id)) is None:
        return render(request, "campaign/no_seat.html", status=404)
    posted, problem = request.POST if request.method == "POST" else None, ""
    character = holds.lock([seat.character_id])[0] if posted else seat.character
    follower = Follower.objects.filter(seat=seat).first() or Follower(seat=seat)
    orders = msgspec.convert(character.orders, StandingOrders)
    stored = msgspec.structs.asdict(orders) | {"discord_id": follower.discord_id, "email": follower.email}
    form = PostForm(posted, now=stored)
    if form.is_valid():
        try:
            messages.success(request, " ".join(_save(request, seat, form)) or "Nothing was changed.")
            return redirect("my_post", campaign_id)
        except Refused as refusal:
            problem = f"Nothing was saved. {refusal}"
    context = {
        "form": form,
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
def _save(request: HttpRequest, seat: Seat, form: PostForm) -> list[str]:
    """Returns what to tell the player."""
    values, doing, said = form.cleaned_data, request.POST.get("do", ""), []
    changed = {name for name in form.now if values[name] != form.now[name]}
    if changed & {*StandingOrders.__struct_fields__}:
        orders = StandingOrders(**{name: values[name] for name in StandingOrders.__struct_fields__})
        # No edit to the sheet, which would keep a closed fight from being reopened.
        Character.objects.filter(pk=seat.character_id).update(orders=msgspec.to_builtins(orders))
        touch(seat.character.campaign_id)
        said.append("Your standing orders are saved.")
    if not changed & {"discord_id", "email"} and doing not in ("mail", "stop_mail", "feed", "stop_feed"):
        return said
    channel = shared.channel_of(request, seat.character.campaign_id)
    follower = Follower.objects.select_for_update(no_key=True).get_or_create(seat=seat)[0]
    if "discord_id" in changed:
        follower.discord_id = values["discord_id"]
        said.append("Your Discord ID is saved." if follower.discord_id else "Your Discord ID is forgotten.")
    if doing in ("feed", "stop_feed"):
        follower.feed_key = (follower.feed_key or new_key()) if doing == "feed" else None
        said.append("Your feed’s address is below." if follower.feed_key else "The feed is stopped.")
    follower.save()
    if doing == "stop_mail" or ("email" in changed and not values["email"]):
        following.stop_mail(follower)
        said.append("No more e-mail will be sent.")
    elif doing == "mail" or "email" in changed:
        if not mail.is_set_up():
            raise Refused("This server sends no e-mail.")
        following.ask_to_confirm(channel, follower, values["email"])
        said.append(f"An e-mail is on its way to {follower.email}. Follow its link to confirm the address.")
    return said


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

"""Taking a seat, asking for one that is taken, and replacing a seat's personal link."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaign.changes import touch
from campaign.models import Campaign, Character, Seat, SeatRequest, new_key
from combat.engine.errors import Refused

REQUESTS_LAST = timedelta(days=1)
REQUESTS_A_SEAT = 3


def key_for(purpose: str, form_token: str) -> str:
    """Made from a form's own random token, so that a form sent again gets the same key."""
    return salted_hmac("seat", f"{purpose} {form_token or new_key()}", algorithm="sha256").hexdigest()[:40]


def players(campaign: Campaign) -> QuerySet[Character]:
    return Character.kept.filter(campaign=campaign, role=Character.Role.PLAYER)


def open_requests(campaign_id: int) -> QuerySet[SeatRequest]:
    return SeatRequest.objects.filter(
        seat__character__campaign=campaign_id,
        seat__character__deleted_at=None,
        created_at__gt=timezone.now() - REQUESTS_LAST,
    )


def waiting(campaign_id: int) -> list[tuple[int, str, int]]:
    """Each unanswered request's id, the character's name, and the number that the asking phone shows."""
    requests = open_requests(campaign_id).filter(granted=False).select_related("seat__character")
    return [(request.pk, request.seat.character.name, number_of(request)) for request in requests]


def number_of(request: SeatRequest) -> int:
    """Lets the Storyteller see whose phone is asking. Two that wait together never share one."""
    return 10 + request.pk * 37 % 90


@transaction.atomic
def take(campaign: Campaign, chosen: str, form_token: str) -> Seat:
    character = _chosen(campaign, chosen)
    key = key_for(str(character.pk), form_token)
    seat, _ = Seat.objects.get_or_create(character=character, defaults={"key": key})
    if seat.key != key:
        raise Refused(f"Another phone has just taken {character}.")
    return seat


@transaction.atomic
def ask(campaign: Campaign, chosen: str, form_token: str) -> SeatRequest:
    character = _chosen(campaign, chosen)
    if not hasattr(character, "seat"):
        raise Refused(f"{character} is free now. Pick again.")
    requests = character.seat.requests
    request, _ = requests.get_or_create(key=key_for(f"request {character.seat.pk}", form_token))
    requests.filter(pk__in=requests.order_by("-pk").values("pk")[REQUESTS_A_SEAT:]).delete()
    touch(campaign.pk)
    return request


def answer(campaign_id: int, request_id: int, *, granted: bool) -> None:
    unanswered = open_requests(campaign_id).filter(pk=request_id, granted=False)
    if granted:
        unanswered.update(granted=True)
    else:
        unanswered.delete()
    touch(campaign_id)


@transaction.atomic
def give_link(campaign: Campaign, chosen: str) -> Seat:
    """Seat a character that no phone has picked, so that its link can be sent to its player."""
    return Seat.objects.get_or_create(character=_chosen(campaign, chosen))[0]


@transaction.atomic
def replace_link(seat: Seat) -> None:
    """Every device that came by the old link, or was let in, is shut out.

    So are its e-mail and its feed, which whoever had the link may have set up.
    """
    if hasattr(seat, "follower"):
        seat.follower.delete()
    seat.requests.all().delete()
    seat.key, seat.devices = new_key(), []
    seat.save(update_fields=["key", "devices"])


def leave(seat: Seat, device: str, *, give_up: bool) -> None:
    """The character is free for another player only when no other device plays them."""
    others = [each for each in seat.devices if each != device]
    if give_up and not others:
        seat.delete()
    else:
        Seat.objects.filter(pk=seat.pk).update(devices=others)


def _chosen(campaign: Campaign, chosen: str) -> Character:
    pk = int(chosen) if chosen.isdecimal() and len(chosen) < 19 else 0
    if character := players(campaign).select_for_update(no_key=True).filter(pk=pk).first():
        return character
    raise Refused("That character cannot be played. Pick one of these.")

"""Holds a hosted account to its limit of storage."""

from typing import Any

from asgiref.sync import iscoroutinefunction, sync_to_async
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils.decorators import sync_and_async_middleware

from campaign.models import Campaign
from campaign.services.access import campaigns_of, seat_of
from combat.services import storage
from sictransit import errors

# These begin something, so they are refused as soon as the account is full.
BEGINNINGS = {"new_campaign", "new_fight", "copy_fight", "start_fight", "new_sheet", "copy_sheet"}
# These make room, have nothing to do with it, or look for it themselves.
ALWAYS_OPEN = (
    "delete_",
    "empty_trash",
    "sign_",
    "account",
    "revoke_",
    "remove_",
    "unseat",
    "import_campaign",
    "upload_",
)
# A fight under way may run a tenth over, and adding up is too slow for every step.
GRACE = 0.1
POSTS_A_CHECK = 200
MOST_PATHS = 10_000
WAYS_TO_CAMPAIGN = {"campaign_id": "pk", "fight_id": "encounters", "character_id": "characters"}


class Quota:
    def __init__(self) -> None:
        self.posts: dict[str, int] = {}

    def is_due(self, request: HttpRequest) -> bool:
        """Asks nothing of the database."""
        if request.method != "POST" or not storage.is_limited():
            return False
        try:
            request.resolver_match = match = resolve(request.path_info)
        except Resolver404:
            return False
        if match.view_name.startswith(ALWAYS_OPEN):
            return False
        if len(self.posts) > MOST_PATHS:
            self.posts.clear()
        self.posts[request.path] = self.posts.get(request.path, 0) + 1
        return match.view_name in BEGINNINGS or self.posts[request.path] >= POSTS_A_CHECK

    def refusal(self, request: HttpRequest) -> HttpResponse | None:
        assert request.resolver_match
        owner_id = _owner_id(request, request.resolver_match.kwargs)
        if owner_id is None:
            return None
        grace = 0 if request.resolver_match.view_name in BEGINNINGS else GRACE * settings.STORAGE_BYTES
        if storage.room(owner_id) + grace > 0:
            self.posts.pop(request.path, None)
            return None
        return errors.refusal(
            request, 413, "This account is full", f"Nothing was saved. {storage.limit_in_words()}"
        )


def _owner_id(request: HttpRequest, route: dict[str, Any]) -> int | None:
    """Whose storage the post would take. None for a stranger, whom the view refuses."""
    for argument, way in WAYS_TO_CAMPAIGN.items():
        if argument in route:
            campaign = Campaign.objects.filter(**{way: route[argument]}).first()
            if campaign and (campaigns_of(request).contains(campaign) or seat_of(request, campaign.pk)):
                return campaign.owner_id
            return None
    return request.user.pk


@sync_and_async_middleware
def limit(get_response: Any) -> Any:
    quota = Quota()

    def in_a_thread(request: HttpRequest) -> Any:
        return (quota.is_due(request) and quota.refusal(request)) or get_response(request)

    async def on_the_loop(request: HttpRequest) -> Any:
        refusal = await sync_to_async(quota.refusal)(request) if quota.is_due(request) else None
        return refusal or await get_response(request)

    return on_the_loop if iscoroutinefunction(get_response) else in_a_thread

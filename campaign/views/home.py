"""The way in, and the first page."""

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.services.access import campaigns_of
from campaign.services.accounts import laptop_account, on_a_laptop
from campaign.views.accounts import sign_in_as
from campaign.views.campaign import fights, rules_name
from combat.models import Encounter


@require_safe
@never_cache
def enter(request: HttpRequest, key: str) -> HttpResponse:
    if not on_a_laptop() or not constant_time_compare(key, settings.STORYTELLER_KEY):
        raise Http404
    sign_in_as(request, laptop_account()[0])
    return redirect("home")


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return redirect("sign_in")
    open_fights = fights().exclude(status=Encounter.Status.CLOSED)
    campaigns = campaigns_of(request).prefetch_related(Prefetch("encounters", open_fights, to_attr="fights"))
    listed = [(campaign, rules_name(campaign)) for campaign in campaigns]
    return render(request, "campaign/home.html", {"campaigns": listed})

"""The Storyteller's answers to the cards of `combat.screens.offers`."""

from django.http import HttpRequest

from campaign.models import Campaign
from campaign.services import seating
from combat.engine.model.commands import Command
from combat.engine.model.fight import Fight
from combat.models import Encounter
from combat.screens.viewers import Viewer
from combat.services import offers, writing
from combat.services.snapshot import snapshot_of
from combat.views import forms
from combat.views.live import change


@change
def take(request: HttpRequest, viewer: Viewer) -> None:
    def decide(encounter: Encounter, fight: Fight) -> Command:
        snapshot = snapshot_of(viewer.campaign_id, Campaign.objects.get(pk=viewer.campaign_id).change_mark)
        return offers.take(encounter, fight, snapshot, request.POST.get("take", "").split())

    writing.submit(viewer.encounter_id, decide, request.POST.get("key", ""))


@change
def let_in(request: HttpRequest, viewer: Viewer) -> None:
    asking = forms.convert({"phone": request.POST.get("phone", "")}, dict[str, int])["phone"]
    seating.answer(viewer.campaign_id, asking, granted="yes" in request.POST)

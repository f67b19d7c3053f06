"""The Storyteller's cards about what happens outside the fight: edits, and phones that ask for a seat."""

from django.utils.safestring import SafeString

from combat.screens.fragments import fragment
from combat.screens.loading import LoadedCampaign, Scene
from combat.services.offers import key_of, offers


def cards(campaign: LoadedCampaign, scene: Scene) -> list[SafeString]:
    found = []
    if requests := campaign.snapshot.seat_requests:
        found.append(fragment("cards/seat_requests", requests=requests))
    if changes := {key_of(each): each.words for each in offers(scene.fight, campaign.snapshot, scene.id)}:
        found.append(fragment("cards/edits", changes=list(changes.items())))
    return found

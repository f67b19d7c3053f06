"""What every dialog starts from."""

from django.http import HttpRequest

from campaign.models import Campaign
from campaign.services import surprises
from combat.engine.errors import Refused
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.turns import declarations
from combat.engine.visibility import view
from combat.engine.visibility.sight import now_playing
from combat.screens import loading
from combat.screens.turns import Actor
from combat.screens.viewers import Viewer


class Asked:
    """The fight as whoever opened the dialog may know it."""

    def __init__(self, request: HttpRequest, viewer: Viewer) -> None:
        self.query, self.storyteller = request.GET, viewer.role == "storyteller"
        self.campaign = loading.load(viewer.campaign_id, [viewer])
        scene = self.campaign.scene_for(viewer)
        if scene is None:
            raise Refused("No fight is running.")
        self.scene, self.encounter_id = scene, scene.id
        if self.storyteller:
            self.who = request.GET.get("who", "")
        else:
            self.who = now_playing(scene.fight, scene.participants.get(viewer.character_id, ""))
        self.fight: Fight = scene.fight if self.storyteller else view.project(scene.fight, self.who)

    @property
    def fighter(self) -> Fighter:
        return self.fight.fighter(self.who)

    @property
    def own_traits(self) -> list[str]:
        campaign = Campaign.objects.get(pk=self.campaign.campaign_id)
        return list(campaign.own_traits) if self.storyteller else surprises.known_traits(campaign)

    @property
    def actor(self) -> Actor:
        """A player whose slot has not come is readying an action."""
        fight, fighter = self.fight, self.fighter
        theirs = declarations.who_is_up(fight) == fighter.id and not fight.action
        early = not self.storyteller and not theirs
        return Actor(fight, fighter, self.storyteller, early, picked=self.query.get("target", ""))

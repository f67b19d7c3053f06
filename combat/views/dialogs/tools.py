"""The dialogs under the Storyteller's tools."""

from typing import Any

from django.utils.safestring import SafeString

from campaign.models import Campaign
from combat.engine.turns import squads
from combat.models import Encounter
from combat.screens import hazards, recent, targets, trait_lists
from combat.screens.fragments import joined
from combat.screens.keys import KEYS
from combat.views import picking
from combat.views.dialogs.asked import Asked


def join(asked: Asked) -> dict[str, Any]:
    gone = [fighter for fighter in asked.fight.fighters.values() if fighter.gone]
    return picking.form_context(Encounter.objects.get(pk=asked.encounter_id), {}) | {"gone": gone}


def invite(asked: Asked) -> dict[str, Any]:
    return {"campaign": Campaign.objects.get(pk=asked.campaign.campaign_id)}


def harm(asked: Asked) -> dict[str, Any]:
    """Choosing a hazard opens it again, with the same fighters ticked."""
    hazard = asked.query.get("hazard")
    first = [asked.who or recent.last_target(asked.encounter_id)]
    return {
        "harmed": first if hazard is None else asked.query.getlist("targets"),
        "held": "hold" in asked.query,
        "squads": _whole_squads(asked),
        "hazards": hazards.NAMES.items(),
        "hazard": hazard or "",
        "burning": hazards.BURNINGS.get(hazard or ""),
    }


def with_traits(asked: Asked) -> dict[str, Any]:
    traits = trait_lists.groups(asked.own_traits, asked.fight.fighters.get(asked.who))
    return {"traits": traits, "squads": _whole_squads(asked)}


def ending(asked: Asked) -> dict[str, Any]:
    return {"campaign_id": asked.campaign.campaign_id, "encounter_id": asked.encounter_id}


def keys(asked: Asked) -> dict[str, Any]:
    return {"keys": KEYS.items()}


def _whole_squads(asked: Asked) -> SafeString:
    return joined(map(targets.whole_squad, squads.squads(asked.fight)))

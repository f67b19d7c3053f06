from django import template
from django.utils.safestring import SafeString

from campaign.models import Character
from combat.screens import faces, pickers

register = template.Library()


@register.simple_tag
def face(character: Character) -> SafeString:
    """For a Storyteller's page outside a fight. Prefetch `portraits`, without `image`, for many sheets."""
    key = next((each.key for each in character.portraits.all() if not each.disguise), "")
    return faces.drawn(pickers.face_of(character, key))

"""The control that shows a picture and takes a new one. It saves at once, apart from any form around it."""

import base64

from django.http import QueryDict
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from campaign.models import NAME_LENGTH, Character
from combat.engine.model.fighter import Fighter
from combat.engine.turns import squads
from combat.models import Encounter, Ground
from combat.screens import faces
from combat.screens.fragments import joined
from combat.screens.loading import Scene


def disguise_named(shown_name: str) -> str:
    """The copies of a template share one picture, whatever their numbers."""
    return squads.stem(shown_name.replace("\0", "").strip()[:NAME_LENGTH])


def face_of(
    character: Character, key: str, disguise: str = "", route: str = "campaign_picture"
) -> faces.Face:
    side = "coterie" if character.role == Character.Role.PLAYER else character.side
    picture = key and reverse(route, args=[character.campaign_id, key])
    return faces.Face(side, faces.letters_for(disguise or character.name)[0], picture)


def of_sheet(character: Character, shown_name: str) -> SafeString:
    """The true face, the disguise that the sheet names, and any other that has a picture."""
    shown = disguise_named(shown_name) if character.role != Character.Role.PLAYER else ""
    names = ["", *([shown] if shown != squads.stem(character.name) else [])]
    names += character.portraits.order_by("pk").values_list("disguise", flat=True)
    return joined(portrait(character, name) for name in dict.fromkeys(names))


def unsaved(character: Character, image: bytes | None) -> SafeString:
    """A new sheet has nowhere to keep a picture yet, so its form carries it."""
    carried = base64.b64encode(image or b"").decode()
    face = face_of(character, "")._replace(picture=carried and f"data:image/webp;base64,{carried}")
    return _picker(reverse("upload_new_portrait", args=[character.campaign_id]), "Portrait", face, carried)


def carried_by(posted: QueryDict) -> bytes | None:
    """What `unsaved` put in a form."""
    try:
        return base64.b64decode(posted.get("portrait", "")) or None
    except ValueError:
        return None


def of_fighter(scene: Scene, fighter: Fighter) -> SafeString:
    """Their sheet's true face, and the disguise that they now wear. Nothing for one who has no sheet."""
    sheets = Character.kept.filter(pk=faces.character_of(scene, fighter) or 0)
    names = dict.fromkeys(["", faces.disguise_of(fighter)])
    return joined(portrait(character, name) for character in sheets for name in names)


def portrait(character: Character, disguise: str = "") -> SafeString:
    url = reverse("upload_portrait", args=[character.pk], query={"disguise": disguise} if disguise else {})
    face = face_of(character, _key(character, disguise), disguise)
    return _picker(url, f"Known as {disguise}" if disguise else "Portrait", face)


def players_own(character: Character) -> SafeString:
    face = face_of(character, _key(character, ""), route="seat_picture")
    return _picker(reverse("upload_my_portrait", args=[character.campaign_id]), "Portrait", face)


def ground(fight: Encounter) -> SafeString:
    key = Ground.objects.filter(encounter=fight).values_list("key", flat=True).first()
    context = {"url": reverse("upload_ground", args=[fight.pk]), "label": "Ground", "ground": True}
    return render_to_string("pictures/picker.html", context | {"picture": faces.address(key or "")})


def _key(character: Character, disguise: str) -> str:
    return character.portraits.filter(disguise=disguise).values_list("key", flat=True).first() or ""


def _picker(url: str, label: str, face: faces.Face, carried: str = "") -> SafeString:
    context = {"url": url, "label": label, "picture": face.picture, "face": faces.drawn(face)}
    return render_to_string("pictures/picker.html", context | {"carried": carried})

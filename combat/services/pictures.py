"""Keeps portraits and grounds, and finds a fight's. They lie beside the fight: no step holds one."""

from dataclasses import dataclass
from functools import lru_cache

from django.db import transaction
from django.db.models import QuerySet

from campaign.changes import touch
from campaign.models import Campaign, Character, Portrait, new_picture_key
from campaign.pictures import BadPicture
from combat.models import Encounter, Ground, SheetCopy
from combat.services import storage


@dataclass(frozen=True)
class FightPictures:
    """Each picture is given by its key."""

    # By character id, and the disguise's name or "".
    portraits: dict[tuple[int, str], str]
    # The character id behind each fighter's `stamp`.
    characters: dict[str, int]
    ground: str


@lru_cache(maxsize=256)
def of_fight(encounter_id: int, change_mark: str) -> FightPictures:
    """Any change to these gives the campaign a new `change_mark`, so a cached one is never stale."""
    portraits = Portrait.objects.filter(character__campaign__encounters=encounter_id)
    return FightPictures(
        {(pk, name): key for pk, name, key in portraits.values_list("character", "disguise", "key")},
        dict(SheetCopy.objects.filter(encounter=encounter_id).values_list("stamp", "character")),
        Ground.objects.filter(encounter=encounter_id).values_list("key", flat=True).first() or "",
    )


def image_of(campaign_id: int, key: str) -> bytes | None:
    portraits = Portrait.objects.filter(character__campaign=campaign_id, key=key).values_list("image")
    grounds = Ground.objects.filter(encounter__campaign=campaign_id, key=key).values_list("image")
    return next((bytes(image) for (image,) in portraits.union(grounds, all=True)), None)


def set_portrait(character: Character, disguise: str, image: bytes | None) -> None:
    """None removes it."""
    _replace(character.campaign, Portrait.objects.all(), image, character=character, disguise=disguise)


def set_ground(encounter: Encounter, image: bytes | None) -> None:
    """None removes it."""
    _replace(encounter.campaign, Ground.objects.all(), image, encounter=encounter)


@transaction.atomic
def _replace(
    campaign: Campaign, rows: QuerySet[Portrait] | QuerySet[Ground], image: bytes | None, **place: object
) -> None:
    if image is None:
        rows.filter(**place).delete()
    else:
        rows.update_or_create({"image": image, "key": new_picture_key()}, None, **place)
        if storage.room(campaign.owner_id) < 0:
            raise BadPicture(f"There is no room for that picture. {storage.limit_in_words()}")
    touch(campaign.pk)

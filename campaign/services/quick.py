"""Quick fighters: templates made on the spot, from three numbers or a pasted stat block."""

from typing import Annotated, Literal

from django.db import transaction
from msgspec import Meta, Struct

from campaign.importing.characters import read_characters
from campaign.importing.files import Unreadable
from campaign.importing.saving import plan_characters, save_characters
from campaign.models import MOST_DOTS, NAME_LENGTH, Campaign, Character
from campaign.services import stock
from campaign.services.names import name_key, tidy_name
from campaign.services.sheet_values import NEW_TRAITS
from combat.engine.errors import Refused
from equipment.models import UNPRINTABLE, Item
from equipment.services.catalog import equip

# Hurt, maimed, and then Incapacitated.
EXTRA_TRACK = (1, 3)
ANY_WEAPON = "Weapon"
USUAL_STRENGTH = 2
MOST_PASTED = 20


class Quick(Struct, kw_only=True):
    name: Annotated[str, Meta(max_length=NAME_LENGTH)] = ""
    # An extra has a short health track.
    extra: bool = False


class Numbers(Quick, kw_only=True):
    """Each is the whole pool, before wounds and extra successes."""

    attack: Annotated[int, Meta(ge=1, le=20)]
    damage: Annotated[int, Meta(ge=1, le=20)]
    soak: Annotated[int, Meta(ge=0, le=MOST_DOTS)] = 0
    kind: Literal["mortal", "ghoul", "vampire", "animal"] = "mortal"
    weapon: int | None = None


class Pasted(Quick, kw_only=True):
    text: str


@transaction.atomic
def from_numbers(campaign: Campaign, given: Numbers) -> Character:
    stock.lock(campaign)
    name = tidy_name(given.name)
    _check_names(campaign, [name])
    weapon, strength = _weapon(campaign, given)
    skill = given.attack // 2
    # The living soak a blade only with armor, and Stamina would add to that against a fist.
    by_stamina = given.kind == "vampire"
    body = {"strength": strength, "dexterity": given.attack - skill, "stamina": given.soak * by_stamina}
    sheet = Character.objects.create(
        campaign=campaign,
        name=name,
        role=Character.Role.TEMPLATE,
        kind=given.kind,
        pronoun=stock.usual_pronoun(given.kind),
        dodges=Character.Dodges.NEVER,
        traits=NEW_TRAITS | body | {"brawl": skill, weapon.ability: skill},
        health_track=list(EXTRA_TRACK) if given.extra else [],
        notes=f"A quick fighter: attack {given.attack}, damage {given.damage}, soak {given.soak}.",
        one_off=True,
    )
    armor = None
    if given.soak and not by_stamina:
        armor = stock.item(campaign, f"Armor {given.soak}", soak=given.soak, natural=True)
    equip(sheet, weapon=weapon, armor=armor)
    return sheet


@transaction.atomic
def from_text(campaign: Campaign, given: Pasted) -> tuple[list[Character], list[str]]:
    """The new templates, and remarks on what was assumed or not understood. No sheet is written over."""
    stock.lock(campaign)
    remarks: list[str] = []
    try:
        drafts = read_characters(given.text.encode("utf-8-sig", "replace"), remarks, campaign.own_traits)
        if len(drafts) > MOST_PASTED:
            raise Refused(f"That is {len(drafts)} characters. Paste at most {MOST_PASTED}, or import them.")
        if len(drafts) == 1 and (name := tidy_name(given.name)):
            drafts[0].fields["name"] = name
        _check_names(campaign, [draft.name for draft in drafts])
        for draft in drafts:
            draft.fields |= {"role": Character.Role.TEMPLATE, "one_off": True}
            if given.extra:
                draft.fields["health_track"] = list(EXTRA_TRACK)
        changes = plan_characters(drafts, campaign)
        _check_names(campaign, [change.name for change in changes])
        save_characters(changes, campaign)
    except Unreadable as refusal:
        raise Refused(str(refusal)) from None
    remarks += [f"{each.name}. {said}" for each in changes for said in (*each.remarks, *each.questions)]
    return [change.sheet for change in changes], remarks


def _check_names(campaign: Campaign, names: list[str]) -> None:
    taken = set(map(name_key, Character.kept.filter(campaign=campaign).values_list("name", flat=True)))
    for name in names:
        if not name:
            raise Refused("Give the fighter a name.")
        if UNPRINTABLE.search(name):
            raise Refused("A name cannot hold control characters.")
        if name_key(name) in taken:
            raise Refused(f"This campaign already has “{name}”. Search for it, or choose another name.")


def _weapon(campaign: Campaign, given: Numbers) -> tuple[Item, int]:
    """With the Strength that makes up the damage. Where none can, the weapon is a copy with other dice."""
    weapon = (
        campaign.items.filter(pk=given.weapon).first()
        if given.weapon
        else stock.item(campaign, ANY_WEAPON, dice=USUAL_STRENGTH, metal=True)
    )
    if weapon is None or weapon.dice is None:
        raise Refused("That is not a weapon in the equipment table. Choose another.")
    missing = given.damage - weapon.dice
    if weapon.adds_strength and 1 <= missing <= MOST_DOTS:
        return weapon, missing
    if not weapon.adds_strength and not missing:
        return weapon, USUAL_STRENGTH
    copy = {
        "name": f"{weapon.name[: NAME_LENGTH - 5]} ({given.damage})",
        "dice": given.damage - USUAL_STRENGTH * weapon.adds_strength,
        "innate": "",
    }
    return stock.item(campaign, **weapon.record() | copy), USUAL_STRENGTH

"""A player's new character, or change to their own, from sending it to the Storyteller's answer."""

from collections.abc import Collection
from typing import Any, NamedTuple

import msgspec
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet

from campaign.importing import details
from campaign.importing.characters import read_characters
from campaign.importing.files import Unreadable
from campaign.importing.saving import plan_characters
from campaign.models import NOTES_LENGTH, Campaign, Character, Proposal, Seat, SheetEntry
from campaign.services import sheet_values, stale, surprises
from campaign.services.names import name_key, unused_name
from campaign.services.sheet_values import COLUMNS, GEAR, NAME_TAKEN, NEW_TRAITS, UNORDERED, WORN, Values
from campaign.services.sheet_words import value_label, value_text
from combat.engine.errors import Refused, Stale
from combat.engine.traits import TRAITS, label
from combat.services import holds, sheets

# Beside the traits and the gear, what a player may ask to change. The rest never reaches their form.
PLAYERS_COLUMNS = (
    "name",
    "kind",
    "clan",
    "pronoun",
    "generation",
    "specialties",
    "willpower_rating",
    "details",
)
# A new character may arrive with these. From then on they change in play.
STARTING_COLUMNS = ("blood", "willpower", "track")
MOST_NEW = 20


class Difference(NamedTuple):
    name: str
    # Empty for a new character.
    was: str
    now: str
    # The sheet has been edited here since the player asked.
    clash: bool = False

    @property
    def label(self) -> str:
        return value_label(self.name)

    def __str__(self) -> str:
        return f"{self.label} {self.was} to {self.now}" if self.was else f"{self.label} {self.now}"


def blank_sheet(campaign: Campaign) -> Character:
    return Character(campaign=campaign, traits=NEW_TRAITS)


def players_columns(character: Character) -> tuple[str, ...]:
    return PLAYERS_COLUMNS if character.pk else PLAYERS_COLUMNS + STARTING_COLUMNS


def players_part(values: Values, character: Character) -> Values:
    columns = players_columns(character)
    return {name: value for name, value in values.items() if name in columns or name not in COLUMNS}


def read_pasted(text: str, character: Character) -> tuple[Values, list[str]]:
    """The values that a pasted sheet gives, and remarks on what was not understood."""
    campaign, columns = character.campaign, players_columns(character)
    remarks: list[str] = []
    try:
        draft, *others = read_characters(text.encode(errors="replace"), remarks, campaign.own_traits)
        # Only the Storyteller gives a campaign a new trait.
        for trait in sorted(draft.traits.keys() - {*TRAITS, *campaign.own_traits}):
            if draft.traits.pop(trait):
                remarks.append(f"{label(trait)} was left out: a sheet here has no such trait.")
        [change] = plan_characters(
            [draft],
            None,
            role=Character.Role.PLAYER,
            items=surprises.known_items(campaign),
            own_traits=campaign.own_traits,
        )
    except Unreadable as refusal:
        raise Refused(str(refusal)) from None
    draft = change.draft
    # A player's own notes are no secret from them.
    written = [*change.sheet.details.splitlines(), *draft.fields.pop("notes", "").splitlines()]
    if others:
        remarks.append(f"The text has {len(others) + 1} characters. The first was read.")
    values = {name: getattr(change.sheet, name) for name in columns if name in draft.fields}
    if written:
        values["details"] = details.merged(character.details, written)[:NOTES_LENGTH]
    usual = Character()
    if left_out := [
        f"{value_label(name)} {value_text(value)}"
        for name in COLUMNS
        if name in draft.fields.keys() - columns
        and (value := getattr(change.sheet, name)) != getattr(usual, name)
    ]:
        remarks.append(f"Only the Storyteller can set these, so tell them below: {'; '.join(left_out)}.")
    own = {trait: dots for trait, dots in change.sheet.traits.items() if trait in campaign.own_traits}
    values |= {sheet_values.value_name(trait): dots for trait, dots in (draft.traits | own).items()}
    if draft.specialties:
        values["specialties"] = change.sheet.specialties
    for place, items in change.kit.items():
        if items:
            values[place] = items[0].pk if place in WORN else [item.pk for item in items]
    return values, [*remarks, *change.remarks]


@transaction.atomic
def propose(character: Character, values: Values, message: str, key: str) -> Proposal | None:
    """It takes the place of the player's last one. Returns None if nothing differs from the sheet."""
    campaign, was = character.campaign, {}
    values = sheet_values.with_gear_named(values, campaign)
    if character.pk:
        holds.lock([character.pk])
        now = _sheet_now(character)
        values = {name: value for name, value in values.items() if value != now.get(name, value)}
        was = {name: now[name] for name in values}
        if earlier := character.proposals.first():
            # Sending it again does not settle a clash with the Storyteller's edit.
            asked, clashes, _ = merged(earlier)
            was |= {name: earlier.was[name] for name in clashes if values.get(name) == asked[name]}
        character.proposals.all().delete()
    else:
        Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)
        campaign.proposals.filter(key=key).delete()
        if waiting(campaign).filter(character=None).count() >= MOST_NEW:
            raise Refused(f"{MOST_NEW} new characters already wait for the Storyteller. Try again later.")
    if not values:
        return None
    return campaign.proposals.create(
        character=character if character.pk else None, values=values, was=was, message=message, key=key
    )


def waiting(campaign: Campaign) -> QuerySet[Proposal]:
    playable = Q(character=None) | Q(character__deleted_at=None, character__role=Character.Role.PLAYER)
    return campaign.proposals.filter(playable, sent_back=False).select_related("character__campaign")


def merged(proposal: Proposal) -> stale.Merged:
    """The player's part of the sheet as it is now, with their changes over it. Gear goes by name."""
    return stale.combine(proposal.was, proposal.values, _sheet_now(_sheet_of(proposal)), UNORDERED)


def differences(proposal: Proposal) -> list[Difference]:
    """Against the sheet as it is now. A new character's lists all that it has."""
    now, (asked, clashes, _) = _sheet_now(_sheet_of(proposal)), merged(proposal)
    if proposal.character is None:
        return [
            Difference(name, "", _in_words(name, "", value)[1])
            for name, value in asked.items()
            if name in proposal.values and (value or (value == 0 and name in STARTING_COLUMNS))
        ]
    return [
        Difference(name, *_in_words(name, now[name], value), name in clashes)
        for name, value in asked.items()
        if value != now[name]
    ]


def _in_words(name: str, was: Any, now: Any) -> tuple[str, str]:
    """Details can be long, so only the lines that differ are shown, and those in full."""
    if name != "details":
        return value_text(was), value_text(now)
    old, new = was.splitlines(), now.splitlines()
    lost, gained = (
        [line for line in these if line not in those] for these, those in ((old, new), (new, old))
    )
    return " · ".join(lost), " · ".join(gained) or ("none" if lost else "rearranged")


@transaction.atomic
def accept(campaign: Campaign, proposal_id: int, overruled: Collection[str] = ()) -> str:
    """Returns what to say. An edit made since the player asked stays, unless `overruled` has its words."""
    proposal = _locked(campaign, proposal_id)
    changes = differences(proposal)
    kept = [each for each in changes if each.clash and str(each) not in overruled]
    taken = [each for each in changes if each not in kept]
    values = merged(proposal).values
    character = _save(
        proposal, {each.name: values[each.name] for each in taken} if proposal.character else values
    )
    stays = "".join(f" {each.label} stays {each.was}, as edited since." for each in kept)
    what = f": {', '.join(map(str, taken)) or 'no change'}" if proposal.character else " the sheet"
    _close(proposal, character, f"The Storyteller accepts{what}.{stays}")
    return f"{character} is saved.{stays}"


@transaction.atomic
def decline(campaign: Campaign, proposal_id: int, reason: str) -> str:
    """Returns what to say."""
    proposal = _locked(campaign, proposal_id)
    if character := proposal.character:
        changes = ", ".join(map(str, differences(proposal)))
        _close(proposal, character, f"The Storyteller declines: {changes}.{f' “{reason}”' if reason else ''}")
        return f"{character}: declined."
    proposal.sent_back, proposal.reason = True, reason
    proposal.save()
    return f"{proposal.values.get('name', 'The character')} is sent back to the player."


def _sheet_of(proposal: Proposal) -> Character:
    return proposal.character or blank_sheet(proposal.campaign)


def _sheet_now(character: Character) -> Values:
    values = sheet_values.with_gear_named(sheet_values.values_of(character), character.campaign)
    return players_part(values, character)


def _locked(campaign: Campaign, proposal_id: int) -> Proposal:
    characters = waiting(campaign).filter(pk=proposal_id).exclude(character=None)
    holds.lock(list(characters.values_list("character", flat=True)))
    proposal = waiting(campaign).select_for_update(of=["self"]).filter(pk=proposal_id).first()
    if proposal is None:
        raise Stale("That has been answered, withdrawn or changed by its player. Nothing was done.")
    return proposal


def _close(proposal: Proposal, character: Character, text: str) -> None:
    character.entries.create(
        kind=SheetEntry.Kind.CHANGE, text=text[:NOTES_LENGTH], night=proposal.campaign.nights_passed
    )
    proposal.delete()


def _save(proposal: Proposal, asked: Values) -> Character:
    campaign, character = proposal.campaign, _sheet_of(proposal)
    if gone := _missing_gear(asked, campaign):
        raise Refused(f"The equipment table no longer has “{gone[0]}”. Decline this, or put the item back.")
    now = sheet_values.values_of(character)
    values = now | sheet_values.with_gear_ids(asked, campaign.items.all())
    if character.pk is None:
        values["name"] = _new_name(campaign, values["name"])
    elif values["name"] != now["name"] and sheet_values.name_is_taken(character, values["name"]):
        raise Refused(NAME_TAKEN)
    sheet_values.fill(character, values)
    sheet_values.fit_points(character)
    try:
        character.clean_fields()
        character.save()
        sheets.fighter_of(character, "")
    except (ValidationError, msgspec.ValidationError):
        raise Refused("That does not make a possible sheet. Decline it, and ask for it again.") from None
    except IntegrityError:
        raise Refused(NAME_TAKEN) from None
    if any(values[place] != now[place] for place in GEAR):
        sheet_values.dress(character, values)
    if proposal.character is None:
        Seat.objects.create(character=character, key=proposal.key)
    return character


def _new_name(campaign: Campaign, name: str) -> str:
    """Numbered only after another player's. "Cassius (2)" would tell them of an NPC."""
    roles = dict(Character.kept.filter(campaign=campaign).values_list("name", "role"))
    for taken, role in roles.items():
        if name_key(taken) == name_key(name) and role != Character.Role.PLAYER:
            raise Refused(f"You have an NPC called {taken}. Rename it, and then accept this one.")
    return unused_name(name, roles)


def _missing_gear(values: Values, campaign: Campaign) -> list[str]:
    names = set(campaign.items.values_list("name", flat=True))
    wanted = [*(values.get(place) for place in WORN), *values.get("carried", [])]
    return [name for name in wanted if name and name not in names]

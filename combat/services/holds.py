"""One owner for health and blood: a running fight holds its sheets, and closing hands them back."""

from collections.abc import Collection

from django.utils import timezone

from campaign.changes import touch
from campaign.models import Character, SheetEntry
from combat.engine.errors import Refused
from combat.engine.model.fight import Fight
from combat.engine.rules import numbers
from combat.models import Encounter, Participant
from combat.services import consequences, copies, one_offs, sheets


def follow(encounter: Encounter, before: Fight, after: Fight) -> None:
    """Keep holds, sheets and the encounter's status in step with a move of its head."""
    if after.phase == "over" and before.phase != "over":
        _close(encounter, after)
    elif before.phase == "over" and after.phase != "over":
        _reopen(encounter, after)
    elif after.phase == "over":
        _follow_owed_roll(encounter, before, after)
    elif before.fighters.keys() != after.fighters.keys():
        hold(encounter, after.fighters)
    if before.items.keys() < after.items.keys():
        copies.keep_items(encounter, after.items.keys() - before.items.keys())


def hold(encounter: Encounter, fighters: Collection[str]) -> None:
    """Hold the sheets of exactly these fighters."""
    encounter.parts.exclude(fighter__in=fighters).update(held=False)
    wanted = encounter.parts.filter(fighter__in=fighters, held=False)
    check_free(lock(list(wanted.values_list("character", flat=True))))
    wanted.update(held=True)
    touch(encounter.campaign_id)


def lock(character_ids: Collection[int]) -> list[Character]:
    characters = Character.objects.filter(pk__in=character_ids).order_by("pk")
    return list(characters.select_for_update(no_key=True).prefetch_related("gear__item"))


def check_free(characters: list[Character]) -> None:
    if gone := next((character for character in characters if character.deleted_at), None):
        raise Refused(f"{gone.name} is in the trash. Take the sheet back first.")
    if busy := Participant.objects.filter(character__in=characters, held=True).first():
        raise Refused(f"{busy.character.name} is still in “{busy.encounter.name}”. Close that fight first.")


def _close(encounter: Encounter, fight: Fight) -> None:
    participants = {each.character_id: each for each in encounter.parts.filter(held=True)}
    changes = consequences.dots_changed(encounter, fight)
    for character in lock(participants):
        participant = participants[character.pk]
        participant.overwritten = sheets.write_back(
            fight.fighters[participant.fighter], character, changes[participant.fighter]
        )
        participant.held = False
    Participant.objects.bulk_update(participants.values(), ["overwritten", "held"])
    encounter.status, encounter.closed_at = Encounter.Status.CLOSED, timezone.now()
    consequences.log_for_copies(encounter, fight, changes, encounter.closed_at)
    one_offs.discard(encounter)


def _follow_owed_roll(encounter: Encounter, before: Fight, after: Fight) -> None:
    """What a roll costs after closing, or its undoing gives back, goes on top of the sheet as it is now."""
    for participant in encounter.parts.filter(fighter__in=after.fighters):
        was, now = before.fighters[participant.fighter], after.fighters[participant.fighter]
        if was.lasting == now.lasting:
            continue
        [character] = lock([participant.character_id])
        traits = was.lasting.keys() | now.lasting.keys()
        sheets.change_dots(
            character, {trait: numbers.rating(now, trait) - numbers.rating(was, trait) for trait in traits}
        )
        # It is the fight's own doing, and no edit: the fight can still be reopened.
        written = {name: getattr(character, name) for name in sheets.WRITTEN_BACK}
        Character.objects.filter(pk=character.pk).update(**written)
        touch(encounter.campaign_id)


def _reopen(encounter: Encounter, fight: Fight) -> None:
    participants = {each.character_id: each for each in encounter.parts.filter(fighter__in=fight.fighters)}
    characters = lock(participants)
    for character in characters:
        if encounter.closed_at and character.edited_at > encounter.closed_at:
            raise Refused(
                f"{character.name}'s sheet has changed since this fight closed, so it stays closed."
            )
    hold(encounter, fight.fighters)
    for character in characters:
        overwritten = participants[character.pk].overwritten
        restored = {name: overwritten[name] for name in sheets.WRITTEN_BACK if name in overwritten}
        Character.objects.filter(pk=character.pk).update(**restored)
        # The notes that closing had no room for. Closing again logs them again.
        character.entries.filter(kind=SheetEntry.Kind.NOTE, created_at=character.edited_at).delete()
    if encounter.closed_at:
        # And what it logged for copies of templates.
        notes = SheetEntry.objects.filter(
            character__campaign=encounter.campaign_id, kind=SheetEntry.Kind.NOTE
        )
        notes.filter(created_at=encounter.closed_at).delete()
    one_offs.bring_back(encounter)
    encounter.status, encounter.closed_at = Encounter.Status.RUNNING, None

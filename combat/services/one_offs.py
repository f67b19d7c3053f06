"""A quick fighter's template goes to the trash when its fight closes, unless the Storyteller keeps it."""

from django.db.models import QuerySet
from django.utils import timezone

from campaign.models import Character
from campaign.services.names import unused_name
from combat.models import Encounter, Entrant, SheetCopy


def of(encounter_id: int) -> QuerySet[Character]:
    copied = SheetCopy.objects.filter(encounter=encounter_id).values("character")
    return Character.objects.filter(pk__in=copied, one_off=True, role=Character.Role.TEMPLATE)


def discard(encounter: Encounter) -> None:
    """Those that another fight still needs stay until that one closes."""
    others = Encounter.kept.filter(campaign=encounter.campaign_id).exclude(pk=encounter.pk)
    prepared, running = (
        others.filter(status=status) for status in (Encounter.Status.PREPARED, Encounter.Status.RUNNING)
    )
    unneeded = (
        of(encounter.pk)
        .filter(deleted_at=None)
        .exclude(pk__in=Entrant.objects.filter(encounter__in=prepared).values("character"))
        .exclude(pk__in=Entrant.objects.filter(encounter__in=prepared).exclude(horse=None).values("horse"))
        .exclude(pk__in=SheetCopy.objects.filter(encounter__in=running).values("character"))
    )
    for sheet in unneeded:
        sheet.deleted_at = timezone.now()
        sheet.save(update_fields=["deleted_at"])


def bring_back(encounter: Encounter) -> None:
    """Undoes `discard`."""
    for sheet in of(encounter.pk).filter(deleted_at__gte=encounter.closed_at):
        _take_back(sheet)


def keep(sheet: Character) -> None:
    """Make it an ordinary sheet, and take it out of the trash, under another name if its own is taken."""
    sheet.one_off = False
    _take_back(sheet)


def _take_back(sheet: Character) -> None:
    others = Character.kept.filter(campaign=sheet.campaign_id).exclude(pk=sheet.pk)
    sheet.name, sheet.deleted_at = unused_name(sheet.name, others.values_list("name", flat=True)), None
    sheet.save(update_fields=["name", "deleted_at", "one_off"])

"""A fight's lasting consequences. Each is a change, which goes on top of whatever the sheet says by then."""

from collections import Counter, defaultdict
from datetime import datetime

from campaign.models import Character, SheetEntry
from combat.engine.model import codec
from combat.engine.model.commands import Consequence
from combat.engine.model.fight import Fight
from combat.engine.traits import MOST_DOTS, MOST_WILLPOWER, label
from combat.engine.words import signed
from combat.models import Encounter


def dots_changed(encounter: Encounter, fight: Fight) -> defaultdict[str, Counter[str]]:
    """By fighter, the dots that each trait has gained or lost: by the rules, or at the Storyteller's word."""
    changes = defaultdict(Counter, {each.id: Counter(each.lasting) for each in fight.fighters.values()})
    noted = encounter.lines.filter(kind="consequence", undone=False).values("step")
    for text in encounter.steps.filter(number__in=noted).values_list("command", flat=True):
        if isinstance(command := codec.load_command(text), Consequence) and command.trait:
            changes[command.target][command.trait] += command.change
    return changes


def rating(trait: str, dots: int, change: int) -> int:
    return max(0, min(dots + change, MOST_WILLPOWER if trait == "willpower" else MOST_DOTS))


def log_for_copies(
    encounter: Encounter, fight: Fight, changes: dict[str, Counter[str]], closed_at: datetime
) -> None:
    """A copy has no sheet, so what befell it goes in its template's log."""
    copied = encounter.sheet_copies.filter(character__role=Character.Role.TEMPLATE)
    templates = dict(copied.values_list("stamp", "character"))
    for fighter in fight.fighters.values():
        dots = [f"{label(trait)} {signed(change)}" for trait, change in changes[fighter.id].items() if change]
        for words in [*dots, *fighter.notes] if fighter.stamp in templates else ():
            SheetEntry.objects.create(
                character_id=templates[fighter.stamp],
                kind=SheetEntry.Kind.NOTE,
                text=f"{fighter.name}, in “{encounter.name}”: {words}".replace("\0", ""),
                night=encounter.campaign.nights_passed,
                created_at=closed_at,
            )

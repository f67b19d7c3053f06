"""The roster's form, with a row for each player and each one picked, for a new fight or a running one."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NamedTuple

from msgspec import Meta

from campaign import nights
from campaign.models import Character
from combat.engine.basics import MOST_FIGHTERS, Record, Side
from combat.engine.errors import Refused
from combat.models import Encounter, Entrant
from combat.services import sheets
from combat.views import forms

# By character id: an `Entrant`, or a row's fields as they were typed.
Rows = dict[int, Any]
STORED = ("count", "side", "hidden", "mounted", "horse_id", "celerity_paid")


class Row(Record):
    count: Annotated[int, Meta(ge=0, le=MOST_FIGHTERS)] = 0
    side: Side | None = None
    hidden: bool = False
    mounted: bool = False
    horse_id: int | None = None
    celerity_paid: bool = False


class Choice(NamedTuple):
    character: Character
    row: Any
    side: str
    # The running fight that holds the sheet.
    busy: str
    warnings: list[str]


def entrants_from(posted: Mapping[str, Any], encounter: Encounter) -> list[Entrant]:
    characters = list(Character.kept.filter(campaign=encounter.campaign_id))
    horses = {character.pk for character in _horses(characters)}
    entrants = []
    for character in characters:
        try:
            row = forms.convert(_typed_row(posted, character), Row)
        except Refused as refusal:
            raise Refused(f"{character.name}. {refusal}") from None
        if not row.count:
            continue
        row.side = row.side or forms.convert(_usual_side(character), Side)  # type: ignore[arg-type]
        # The choice of a horse is folded away, and still posted, once Mounted is unticked.
        row.horse_id = row.horse_id if row.mounted else None
        if row.horse_id and row.horse_id not in horses:
            raise Refused(f"{character.name}'s horse is no longer one of this campaign's animals.")
        if character.role != Character.Role.TEMPLATE:
            row.count = 1
        fields = {name: getattr(row, name) for name in STORED}
        entrants.append(Entrant(encounter=encounter, character=character, **fields))
    return entrants


def roster_form(encounter: Encounter, rows: Rows | None) -> dict[str, Any]:
    """With no rows given, the players are in and everyone else is out."""
    campaign, rule_sheet = encounter.campaign, sheets.rule_sheet_of(encounter.campaign)
    characters = Character.kept.filter(campaign=campaign).prefetch_related("gear__item")
    held = characters.filter(parts__held=True).values_list("pk", "parts__encounter", "parts__encounter__name")
    busy = {character: (fight_id, name) for character, fight_id, name in held}
    choices = []
    for character in characters:
        fight_id, fight_name = busy.get(character.pk, (0, ""))
        if fight_id == encounter.pk:
            continue
        usual = {"count": int(character.role == Character.Role.PLAYER and rows is None)}
        row = (rows or {}).get(character.pk, usual)
        picked = isinstance(row, Entrant) or row.get("count")
        if not picked and character.role != Character.Role.PLAYER:
            continue
        side = (row.side if isinstance(row, Entrant) else row.get("side")) or _usual_side(character)
        warnings = [] if fight_id else nights.warnings(sheets.at_rest(character, rule_sheet))
        choices.append(Choice(character, row, side, fight_name, warnings))
    return {
        "choices": sorted(choices, key=lambda choice: choice.character.role != Character.Role.PLAYER),
        "horses": rule_sheet.mounts_matter,
        "animals": [each for each in _horses(characters) if each.pk not in busy],
    }


def typed_rows(posted: Mapping[str, Any], encounter: Encounter) -> Rows:
    characters = Character.kept.filter(campaign=encounter.campaign_id)
    return {character.pk: _typed_row(posted, character) for character in characters}


def stored_rows(encounter: Encounter) -> Rows | None:
    return {entrant.character_id: entrant for entrant in encounter.entrants.all()} if encounter.pk else None


def lines(encounter: Encounter, entrants: Iterable[Entrant]) -> dict[str, Any]:
    """A roster as plain values: for each sheet's id its line, or None if it stays out."""
    sheets = Character.kept.filter(campaign=encounter.campaign_id).values_list("pk", flat=True)
    entered = {each.character_id: {name: getattr(each, name) for name in STORED} for each in entrants}
    return {str(pk): entered.get(pk) for pk in sheets}


def _typed_row(posted: Mapping[str, Any], character: Character) -> dict[str, str]:
    return {name: value for name in STORED if (value := posted.get(f"{name}.{character.pk}"))}


def _usual_side(character: Character) -> str:
    return Character.Side.COTERIE.value if character.role == Character.Role.PLAYER else str(character.side)


def _horses(characters: Iterable[Character]) -> list[Character]:
    return [
        character
        for character in characters
        if character.kind == Character.Kind.ANIMAL and character.role != Character.Role.PLAYER
    ]

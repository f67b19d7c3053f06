"""The first release kept no record of the sheets that a fight had copied. Its steps have them.

A migration calls this too, with the models of its own time, so no model is imported.
"""

from collections.abc import Iterator
from typing import Any

import msgspec

from combat.engine.model import codec, packing
from combat.engine.model.commands import Join, TakeEdits
from combat.engine.model.fighter import Fighter

COPIED = (
    "kind", "pronoun", "generation", "traits", "specialties",
    "blood_pool", "blood_per_round", "trait_maximum", "willpower_rating",
)  # fmt: skip
GEAR = ("weapon", "armor", "shield", "carried")


class _State(msgspec.Struct):
    fighters: dict[str, Fighter]


def record_sheets(encounter: Any) -> None:
    """What is already recorded stays."""
    participants = {each.fighter: each for each in encounter.parts.all()}
    # The trash comes first, so that a sheet in use wins the name.
    sheets = sorted(
        encounter.campaign.characters.filter(role="template"), key=lambda each: not each.deleted_at
    )
    templates = {sheet.name: sheet.pk for sheet in sheets}
    stamps = set(encounter.sheet_copies.values_list("stamp", flat=True))
    kits: dict[str, dict[str, Any]] = {}
    for fighter in _as_copied(encounter):
        # A stamp's second half stands for the gear. An edit to the traits alone came with the gear in hand.
        kit = kits.setdefault(fighter.stamp.partition(".")[2] or fighter.stamp, _values(fighter, GEAR))
        participant = participants.get(fighter.id)
        character = participant.character_id if participant else templates.get(fighter.group)
        if character and fighter.stamp and fighter.stamp not in stamps:
            stamps.add(fighter.stamp)
            values = {"name": fighter.group or fighter.name} | _values(fighter, COPIED) | kit
            encounter.sheet_copies.create(stamp=fighter.stamp, character_id=character, values=values)
        if participant and encounter.deleted_at and encounter.status == "running":
            # The sheet as the fight left it, by which taking the fight back tells what has happened since.
            recorded = {name: value for name, value in participant.overwritten.items() if value is not None}
            joined = _values(fighter, ("track", "blood", "willpower"))
            lasting = [name for name in ("maimed", "staked", "torpor", "dead") if fighter.has(name)]
            participant.overwritten = joined | {"conditions": lasting} | recorded
            participant.save(update_fields=["overwritten"])


def _values(fighter: Fighter, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(fighter, name) for name in names}


def _as_copied(encounter: Any) -> Iterator[Fighter]:
    """Each fighter as they came from a sheet: at the start, on joining, and with an edit."""
    for state in encounter.steps.filter(number=1).values_list("state", flat=True):
        step = packing.unpack(state, lambda key: encounter.setups.get(key=key).text)
        yield from msgspec.json.decode(step, type=_State).fighters.values()
    bringing = encounter.steps.filter(command__regex=r'"do": ?"(join|refit)"').order_by("number")
    for command in map(codec.load_command, bringing.values_list("command", flat=True)):
        if isinstance(command, Join):
            yield from command.fighters
        elif isinstance(command, TakeEdits):
            yield from command.sheets

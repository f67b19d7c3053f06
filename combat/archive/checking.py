"""Whether the references and stored states of a campaign file are sound."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.db.models import Model

from campaign import pictures
from campaign.models import Character
from combat.archive.changes import with_states
from combat.archive.layout import (
    HISTORY,
    BadArchive,
    CampaignFile,
    FightRow,
    Progress,
    Row,
    damaged,
    lists,
    references,
    title,
)
from combat.engine.catalog.schema import ActionDefinition, Catalog, ConditionDefinition
from combat.engine.catalog.validation import check as check_catalog
from combat.engine.errors import Refused
from combat.engine.model import codec, packing
from combat.engine.model.fight import Fight
from combat.engine.model.presets import PRESETS, make_sheet
from combat.engine.traits import TRAITS
from combat.engine.turns.roster import check_gear
from combat.services import sketch, storage
from equipment.models import Item

MISSING: dict[type[Model], str] = {Item: "an item that", Character: "a character who"}


@contextmanager
def _reading(where: str) -> Iterator[None]:
    try:
        yield
    # The upgrade of an older state trusts its shape.
    except (msgspec.DecodeError, ValueError, Refused, LookupError, TypeError, AttributeError) as error:
        raise damaged(where, error) from None
    except RecursionError:
        raise damaged(where, "it is nested too deeply") from None


def require_room(size: int, room: float) -> None:
    if size > room:
        raise BadArchive(f"This campaign does not fit. {storage.limit_in_words()}")


def check(file: CampaignFile, progress: Progress, room: float) -> None:
    _check_rules(file)
    _check_places(file)
    steps, checked = sum(len(fight.steps) for fight in file.fights), 0
    size = sum(_check_pictures(file))
    require_room(size, room)
    for fight in file.fights:
        where = title(fight)
        if any(each.held for each in fight.parts) and (fight.status != "running" or fight.deleted_at):
            raise damaged(where, "it holds a sheet though it is not running")
        with _reading(f"{where}, its diagram"):
            sketch.load(fight.sketch)
        _check_numbers(where, fight)
        size += sum(_check_lines(where, fight))
        for length in _check_steps(where, fight):
            size, checked = size + length, checked + 1
            require_room(size, room)
            progress("Checking", checked / steps)


def _check_rules(file: CampaignFile) -> None:
    if file.rules not in PRESETS:
        raise damaged("Its rule set", f"“{file.rules}” is not one of {', '.join(PRESETS)}")
    with _reading("Its house rules"):
        make_sheet(file.rules, None, file.house_rules, file.own_traits)
    with _reading("Its powers and conditions"):
        actions = [
            msgspec.convert(row.definition | {"name": row.name}, ActionDefinition) for row in file.actions
        ]
        conditions = [
            msgspec.convert(row.definition | {"name": row.name}, ConditionDefinition)
            for row in file.conditions
        ]
        check_catalog(Catalog.of(*actions, *conditions), [*TRAITS, *file.own_traits])


def _check_pictures(file: CampaignFile) -> Iterator[int]:
    """Yields the length of each."""
    found: list[tuple[Row, bytes, tuple[int, int]]] = []
    for sheet in file.characters:
        found += [(sheet, each.image, pictures.PORTRAIT) for each in sheet.portraits]
    for fight in file.fights:
        if len(fight.ground) > 1:
            raise damaged(title(fight), "its diagram has two pictures")
        found += [(fight, each.image, pictures.GROUND) for each in fight.ground]
    for row, image, size in found:
        try:
            pictures.check(image, size)
        except pictures.BadPicture as error:
            raise damaged(f"{title(row)}, its picture", error) from None
        yield len(image)


def _check_places(file: CampaignFile) -> None:
    lengths = {kind.model: len(getattr(file, name)) for name, kind in lists(CampaignFile).items()}
    for row in _rows_in(file):
        for each in (row, *_rows_in(row)):
            for name, model in references(type(each)).items():
                if (place := getattr(each, name)) is not None and place >= lengths[model]:
                    missing = MISSING.get(model, "something that")
                    raise damaged(title(row), f"it names {missing} is not in the file")


def _rows_in(row: Row) -> list[Row]:
    return [
        each for name, kind in lists(type(row)).items() if kind not in HISTORY for each in getattr(row, name)
    ]


def _check_numbers(where: str, fight: FightRow) -> None:
    parents = {step.number: step.parent for step in fight.steps}
    if len(parents) < len(fight.steps):
        raise damaged(where, "two steps have one number")
    if not parents:
        if fight.status != "prepared" or fight.lines or fight.redo:
            raise damaged(where, "its steps are missing")
        return
    if fight.revision < max(parents):
        raise damaged(where, "its revision is behind its steps")
    first = min(parents)
    later = {number: parent for number, parent in parents.items() if number != first}
    if any(parent >= number for number, parent in later.items()):
        raise damaged(where, "a step comes before its parent")
    needed = {fight.head, *later.values(), *(line.step for line in fight.lines)}
    needed.update(*fight.redo)
    if missing := needed - parents.keys():
        raise damaged(where, f"step {min(missing)} is missing")


def _check_steps(where: str, fight: FightRow) -> Iterator[int]:
    """Yields the length of each."""
    held = {each.fighter for each in fight.parts if each.held}
    packer, counted = packing.Packer(), set[str]()
    with _reading(where):
        for step, text in with_states(fight.steps):
            with _reading(f"{where}, step {step.number}"):
                state = codec.load_fight(text)
                _check_state(state)
                if step.number == fight.head and not held <= state.fighters.keys():
                    raise Refused("the fight holds the sheet of someone who is not in it")
                if step.command:
                    codec.upgrade_command(step.command)
            yield len(packer.pack(state)) + len(step.command)
            yield from (len(text) for key, text in packer.texts.items() if key not in counted)
            counted.update(packer.texts)


def _check_lines(where: str, fight: FightRow) -> Iterator[int]:
    """Yields the length of each."""
    for number, line in enumerate(fight.lines, 1):
        with _reading(f"{where}, line {number}"):
            codec.load_entry(line.entry)
        yield len(line.entry)


def _check_state(state: Fight) -> None:
    """The codec knows each value's type, but not whether the names in a state lead anywhere."""
    if state.rules not in PRESETS:
        raise Refused(f"there is no rule set “{state.rules}”")
    named = {*state.order, *state.readied}
    named |= {slot.who for slot in state.queue} | {prompt.who for prompt in state.prompts}
    named |= {fighter.id for fighter in state.fighters.values()}
    named |= {offer.who for offer in state.offers}
    named |= {who for each in state.fighters.values() for who in (each.owner, each.horse) if who}
    for action in state.actions:
        named |= {action.by, action.target, *action.waiting}
    named |= {*state.last_seen, *(change.who for change in state.waiting)}
    if {prompt.action for prompt in state.prompts} - {"", *(each.id for each in state.actions)}:
        raise Refused("a roll belongs to an action that is not under way")
    if strangers := named - state.fighters.keys():
        raise Refused(f"the fighter “{min(strangers)}” is missing")
    for fighter in state.fighters.values():
        check_gear(state, fighter)
    for dropped in state.ground:
        state.item(dropped.item)

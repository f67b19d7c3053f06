"""The one write path. Each change locks the encounter's row, and wakes the screens when it commits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec
from django.db import transaction

from combat import sql
from combat.engine.autoplay import run
from combat.engine.errors import Refused, Stale
from combat.engine.model import codec
from combat.engine.model.commands import Command, PlayOn
from combat.engine.model.fight import Fight
from combat.engine.model.log import Entry
from combat.engine.standing_orders import StandingOrders
from combat.models import Encounter, Step
from combat.services import holds, states

# Decides under the lock, so that it sees the very state that its command will meet.
Decide = Callable[[Encounter, Fight], Command]

KEY_LENGTH = 64
_ORDERS = msgspec.json.Decoder(dict[str, StandingOrders])


@contextmanager
def locked(encounter_id: int) -> Iterator[Encounter]:
    with transaction.atomic():
        encounter = sql.lock(encounter_id)
        if encounter is None:
            raise Refused("That fight has been deleted.")
        yield encounter


def head_of(encounter: Encounter) -> Step:
    if not encounter.head:
        raise Refused("The fight has not started.")
    return Step.objects.get(encounter=encounter, number=encounter.head)


def state_of(encounter: Encounter) -> Fight:
    return states.load(head_of(encounter).state)


def begin(encounter: Encounter, fight: Fight) -> None:
    """Store the state that a fight starts from. The caller holds the lock."""
    encounter.revision = encounter.head = 1
    opening = Entry("round", fight.round, "The fight begins.", "The fight begins.")
    state = states.dump_first(encounter.pk, fight)
    first = sql.NewStep(number=1, parent=0, action=1, command="", state=state, request_key="")
    sql.store(encounter, [first], [_line(1, 1, opening)])


def submit(encounter_id: int, decide: Decide, key: str = "") -> None:
    """Apply one command, and all that follows by itself. A request key applies once, however often sent."""
    if len(key) > KEY_LENGTH:
        raise Refused("The request key is too long.")
    if "\0" in key:
        raise Refused("The request key has a NUL character in it.")
    with locked(encounter_id) as encounter:
        if not encounter.head:
            raise Refused("The fight has not started.")
        head = sql.head(encounter, key)
        if head.key_is_used:
            return
        before, action = states.load(head.state), head.action
        orders = _ORDERS.decode(head.orders or "{}")
        moves = run(before, decide(encounter, before), orders=orders)
        steps: list[sql.NewStep] = []
        lines: list[sql.NewLine] = []
        for (fight, entries, command), begins_action in moves:
            parent, encounter.revision = encounter.head, encounter.revision + 1
            number = encounter.head = encounter.revision
            action = number if begins_action else action
            own_key = "" if steps else key
            # One Undo takes back all that the NPCs were played for.
            undo_to = steps[0].number if isinstance(command, PlayOn) else action
            state = states.dump(encounter.pk, fight, head.state)
            steps.append(sql.NewStep(number, parent, undo_to, codec.dump(command), state, own_key))
            lines += [_line(number, action, entry) for entry in entries]
        encounter.redo = []
        holds.follow(encounter, before, moves[-1].applied.fight)
        sql.store(encounter, steps, lines)


def undo(encounter_id: int, revision: int, *, whole_action: bool = True) -> None:
    with locked(encounter_id) as encounter:
        head = _head_at(encounter, revision)
        if not head.parent:
            raise Refused("There is nothing to undo.")
        taken = [(head.number, head.parent)]
        if whole_action:
            standing = encounter.steps.filter(number__gte=max(2, head.action), undone=False)
            taken = list(standing.order_by("number").values_list("number", "parent"))
        numbers = [number for number, _ in taken]
        encounter.redo.append(numbers)
        _move(encounter, head, taken[0][1], numbers, undone=True)


def redo(encounter_id: int, revision: int) -> None:
    with locked(encounter_id) as encounter:
        head = _head_at(encounter, revision)
        if not encounter.redo:
            raise Refused("There is nothing to redo.")
        numbers = encounter.redo.pop()
        _move(encounter, head, numbers[-1], numbers, undone=False)


def _head_at(encounter: Encounter, revision: int) -> Step:
    # Undo must take back what its sender saw, not an answer that got in first.
    if revision != encounter.revision:
        raise Stale("The fight moved on first. Look again before you undo or redo.")
    return head_of(encounter)


def _move(encounter: Encounter, head: Step, to: int, numbers: list[int], *, undone: bool) -> None:
    encounter.steps.filter(number__in=numbers).update(undone=undone)
    encounter.lines.filter(step__in=numbers).update(undone=undone)
    encounter.head, encounter.revision = to, encounter.revision + 1
    holds.follow(encounter, states.load(head.state), state_of(encounter))
    sql.store(encounter, [], [])


def _line(step: int, action: int, entry: Entry) -> sql.NewLine:
    public = entry.public is not None
    return sql.NewLine(step, action, entry.round, entry.kind, public, entry.held, codec.dump(entry))

"""The one write path. Each change locks the encounter's row, and wakes the screens when it commits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q

from campaign.changes import announce
from combat import holds
from combat.engine import codec
from combat.engine.autoplay import run
from combat.engine.commands import Command
from combat.engine.errors import Refused, Stale
from combat.engine.log import Entry
from combat.engine.state import Fight
from combat.models import Encounter, Line, Step

# Decides under the lock, so that it sees the very state that its command will meet.
Decide = Callable[[Encounter, Fight], Command]

KEY_LENGTH = 64
# What a move of the head can change on the encounter.
MOVED = ["revision", "head", "redo", "status", "closed_at"]


@contextmanager
def locked(encounter_id: int) -> Iterator[Encounter]:
    with transaction.atomic():
        encounter = Encounter.kept.select_for_update(no_key=True).filter(pk=encounter_id).first()
        if encounter is None:
            raise Refused("That fight has been deleted.")
        yield encounter
        announce(encounter.campaign_id)


def head_of(encounter: Encounter) -> Step:
    if not encounter.head:
        raise Refused("The fight has not started.")
    return Step.objects.get(encounter=encounter, number=encounter.head)


def state_of(encounter: Encounter) -> Fight:
    return codec.load_fight(head_of(encounter).state)


def begin(encounter: Encounter, fight: Fight) -> None:
    """Store the state that a fight starts from. The caller holds the lock, and saves the encounter."""
    encounter.revision = encounter.head = 1
    Step.objects.create(encounter=encounter, number=1, parent=0, action=1, state=codec.dump(fight))
    opening = "The fight begins."
    _line(encounter, 1, 1, Entry("round", fight.round, opening, opening)).save()


def submit(encounter_id: int, decide: Decide, key: str = "") -> None:
    """Apply one command, and all that follows by itself. A request key applies once, however often sent."""
    if len(key) > KEY_LENGTH:
        raise Refused("The request key is too long.")
    with locked(encounter_id) as encounter:
        sent_before = Q(request_key=key) & ~Q(request_key="")
        found = list(Step.objects.filter(Q(number=encounter.head) | sent_before, encounter=encounter))
        if not found:
            raise Refused("The fight has not started.")
        if key and any(step.request_key == key for step in found):
            return
        before, action = codec.load_fight(found[0].state), found[0].action
        moves = run(before, decide(encounter, before))
        steps, lines = [], []
        for (fight, entries, command), begins_action in moves:
            parent, encounter.revision = encounter.head, encounter.revision + 1
            number = encounter.head = encounter.revision
            action = number if begins_action else action
            steps.append(
                Step(
                    encounter=encounter,
                    number=number,
                    parent=parent,
                    action=action,
                    command=codec.dump(command),
                    state=codec.dump(fight),
                )
            )
            lines += [_line(encounter, number, action, entry) for entry in entries]
        steps[0].request_key = key
        Step.objects.bulk_create(steps)
        Line.objects.bulk_create(lines)
        encounter.redo = []
        holds.follow(encounter, before, moves[-1].applied.fight)
        encounter.save(update_fields=MOVED)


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
    holds.follow(encounter, codec.load_fight(head.state), state_of(encounter))
    encounter.save(update_fields=MOVED)


def _line(encounter: Encounter, step: int, action: int, entry: Entry) -> Line:
    return Line(
        encounter=encounter,
        step=step,
        action=action,
        round=entry.round,
        kind=entry.kind,
        public=entry.public is not None,
        held=entry.held,
        entry=codec.dump(entry),
    )

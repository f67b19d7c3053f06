"""Taking a silent player's turn by their standing orders, as if they had sent each move from their phone."""

from contextlib import suppress
from functools import partial

from combat.by_post import waits
from combat.by_post.waits import Awaited
from combat.engine import standing_orders
from combat.engine.apply import apply
from combat.engine.errors import Refused
from combat.engine.model.commands import Command, Note
from combat.engine.model.fight import Fight
from combat.engine.standing_orders import StandingOrders
from combat.engine.visibility import view
from combat.engine.visibility.sight import now_playing
from combat.engine.words import counted
from combat.models import Encounter
from combat.services import players, writing

# Far more than a turn with Celerity and every die to roll.
MOST_MOVES = 60


def stand_in(encounter_id: int, awaited: Awaited, orders: StandingOrders, hours: int) -> None:
    """Once for each question: what the Storyteller then undoes stays undone."""
    key = f"silent {awaited.asked}"
    with suppress(Refused), writing.locked(encounter_id) as encounter:
        fight = writing.state_of(encounter)
        # The player may have come at the last moment.
        if _asked(fight, awaited.who)[2] != awaited or encounter.steps.filter(request_key=key).exists():
            return
        name = fight.fighters[awaited.who].public_name
        said = f"{name} follows standing orders, after {counted(hours, 'hour')} of silence."
        writing.submit(encounter_id, lambda *_: Note(text=said, remark=True), key)
        move = partial(_move, awaited, orders)
        # With no first move the note goes too.
        writing.submit(encounter_id, move)
        with suppress(Refused):
            for _ in range(MOST_MOVES):
                writing.submit(encounter_id, move)


def _asked(fight: Fight, player: str) -> tuple[Fight, str, Awaited | None]:
    who = now_playing(fight, player)
    known = view.project(fight, who)
    return known, who, waits.asked_of(known, shared=False).get(who)


def _move(first: Awaited, orders: StandingOrders, encounter: Encounter, fight: Fight) -> Command:
    known, who, awaited = _asked(fight, first.who)
    if awaited and awaited.turn == first.turn:
        for command in standing_orders.for_the_silent(known, who, orders):
            with suppress(Refused):
                admitted = players.admit(fight, first.who, command)
                apply(fight, admitted)
                return admitted
    raise Refused("Nothing more is asked of them in this turn.")

from combat.engine.model.commands import Publish
from combat.services import roster, writing
from tests.web.roles import (
    PLAYER,
    PLAYERS,
    STS,
    WATCHERS,
    button,
    form,
    page,
)


def furnish(world, mark):
    world.closed = world.campaign.encounters.create(name=f"Over{mark}")
    world.closed.entrants.create(character=world.campaign.characters.get(role="template"))
    roster.start(world.closed.pk)
    writing.submit(world.closed.pk, lambda *_: Publish(close=True))


ROUTES = {
    # The Storyteller's fight
    "new_fight": form(STS),
    "fight": form(STS, writes=False),
    "start_fight": button(STS),
    "copy_fight": button(STS),
    "fight_file": page(STS),
    "fight_act": button(STS),
    "fight_undo": button(STS),
    "fight_redo": button(STS),
    "fight_edit": button(STS),
    "fight_join": button(STS),
    "fight_take_edits": button(STS),
    "fight_draft": button(STS),
    "fight_facts": button(STS, fields=lambda world: {"leave_out": "a-fact"}),
    "fight_recap": button(STS, arguments=lambda world: {"fight_id": world.closed.pk}),
    "fight_sketch": button(STS),
    "fight_forecast": form(STS, writes=False),
    "fight_screen": page(STS),
    "fight_stream": page(STS),
    "fight_dialog": page(STS),
    # Phones and the table screen. What is posted is for the first player's character.
    "seat": page(PLAYERS),
    "seat_screen": page(PLAYERS),
    "seat_stream": page(PLAYERS),
    "seat_dialog": page(PLAYERS),
    "seat_act": button(PLAYER),
    "seat_sketch": button(PLAYER),
    "seat_forecast": form(PLAYERS, writes=False),
    "table": page(WATCHERS),
    "table_screen": page(WATCHERS),
    "table_stream": page(WATCHERS),
    "chronicle": page(STS | PLAYERS),
    "transcript": page(STS | PLAYERS),
}

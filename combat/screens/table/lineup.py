"""Everyone in sight, in their order. In a battle a squad is one row, with a mark for each of its members."""

from django.utils.safestring import SafeString

from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.turns import declarations, squads
from combat.screens import badges, diagram, lineup, tracks
from combat.screens.fragments import as_html, cached, fragment, joined

SIDES = {"coterie": "The coterie", "foes": "Foes", "others": "Others"}


def order(table: Fight) -> SafeString:
    to_act = {slot.who for slot in table.queue}
    current, horses = declarations.who_is_up(table), table.horses

    def place(*fighters: Fighter) -> str:
        ids = {fighter.id for fighter in fighters}
        return "current" if current in ids else "done" if to_act and not ids & to_act else ""

    def one(fighter: Fighter) -> SafeString:
        return _one(fighter, place(fighter), horses.get(fighter.id))

    rows = [
        _squad(row, place(*row.members), current) if isinstance(row, squads.Squad) else one(row)
        for row in lineup.folded(table)
    ]
    sides = squads.sides(table) if squads.is_battle(table) else {}
    tallies = [(side, SIDES[side], tally.words) for side, tally in sides.items()]
    return fragment("table/order", rows=joined(rows), tallies=tallies)


@cached
def _one(fighter: Fighter, place: str, horse: Fighter | None) -> SafeString:
    tags = [(name, "" if name == "mounted" else "bad") for name in diagram.conditions(fighter)]
    if fighter.player:
        # Why a turn is skipped is too much to read from across a room.
        tags = [
            ("skipped" if text.startswith("skipped:") else text, tone) for text, tone in badges.tags(fighter)
        ]
    if horse:
        tags = [(lineup.riding(horse) if text == "mounted" else text, tone) for text, tone in tags]
    return fragment(
        "table/row",
        id=as_html(fighter.id),
        name=as_html(fighter.name),
        side=fighter.side,
        place=place,
        down=bool(fighter.down),
        track=fighter.player and tracks.boxes(fighter.track, fighter.health),
        health=diagram.health_word(fighter),
        tags=tags,
    )


def _squad(squad: squads.Squad, place: str, current: str) -> SafeString:
    members = [(diagram.health_word(each), each.id == current) for each in squad.members]
    return fragment(
        "table/squad",
        first=squad.members[0].id,
        name=squad.name,
        side=squad.side,
        place=place,
        down=not squad.tally.standing,
        standing=squad.tally.standing,
        tally=squad.tally.words,
        members=members,
    )

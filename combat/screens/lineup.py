"""What the Storyteller's board and the phones' order share, and the phones' order itself."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from django.utils.safestring import SafeString

from combat.engine.model.fight import Fight, Slot
from combat.engine.model.fighter import Fighter
from combat.engine.turns import declarations, squads
from combat.engine.turns.squads import Squad
from combat.engine.visibility import view
from combat.screens import badges, conditions, tracks
from combat.screens.fragments import as_html, cached, fragment, joined

Slots = defaultdict[str, list[Slot]]
# Past this many rows, they stand in two columns.
MOST_IN_A_COLUMN = 16


def public(table: Fight) -> SafeString:
    """`table` is the players' view."""
    waiting, horses = slots(table), table.horses

    def row(fighter: Fighter) -> SafeString:
        borne = [] if fighter.down else conditions.of(table, fighter)
        return _public_row(fighter, place(table, [fighter], waiting), borne, horses.get(fighter.id))

    def squad(whole: Squad) -> SafeString:
        tags, members = badges.fitted(squad_tags(whole), badges.LINE // 2), joined(map(row, whole.members))
        return fragment("player/squad", **squad_row(table, whole, waiting), tags=tags, members=members)

    rows = [squad(each) if isinstance(each, Squad) else row(each) for each in folded(table)]
    columns = len(rows) > MOST_IN_A_COLUMN
    return fragment(
        "player/order", tally=tally(table), rows=joined(rows), columns=columns, passes=passes(table)
    )


def folded(fight: Fight) -> list[Fighter | Squad]:
    """The rows of the order. A ridden horse has none: it is on its rider's."""
    ridden = {horse.id for horse in fight.horses.values()}
    rows = squads.folded(fight, [each for each in fight.lineup if each.id not in ridden])
    for place, row in enumerate(rows):
        if isinstance(row, Squad) and any(each.id in ridden for each in row.members):
            loose = [each for each in row.members if each.id not in ridden]
            rows[place] = row._replace(members=loose, tally=squads.tally(loose))
    return rows


def riding(horse: Fighter) -> str:
    """`on Horse 2, hurt`"""
    return f"on {horse.name}" + (f", {view.health_word(horse.track, horse.health)}" if horse.track else "")


def tally(fight: Fight) -> SafeString:
    """Each side's, in a battle."""
    sides = [(side, each.words) for side, each in squads.sides(fight).items()]
    return fragment("tally", sides=sides) if squads.is_battle(fight) else SafeString()


def squad_row(fight: Fight, squad: Squad, waiting: Slots) -> dict[str, Any]:
    current, count = declarations.who_is_up(fight), squad.tally
    return {
        "id": squad.id,
        "first": squad.members[0].id,
        "name": squad.name,
        "side": squad.side,
        "place": place(fight, squad.members, waiting),
        "up": next((each.name for each in squad.members if each.id == current), ""),
        "down": not count.standing,
        "tally": count.words,
        "pips": [""] * (count.standing - count.hurt) + ["hurt"] * count.hurt + ["down"] * count.down,
    }


def squad_tags(squad: Squad) -> list[badges.Tag]:
    """How many of those standing bear each condition."""
    standing = [each for each in squad.members if not each.down]
    borne = Counter(condition.label for each in standing for condition in each.shown_conditions)
    return [(f"{count} {name}", "" if name == "mounted" else "warn") for name, count in borne.items()]


def slots(fight: Fight) -> Slots:
    found = defaultdict(list)
    for slot in fight.queue:
        found[slot.who].append(slot)
    return found


def place(fight: Fight, fighters: Sequence[Fighter], waiting: Slots) -> str:
    if declarations.who_is_up(fight) in (fighter.id for fighter in fighters):
        return "current"
    return "done" if fight.queue and not any(waiting[fighter.id] for fighter in fighters) else ""


def passes(fight: Fight) -> list[tuple[int, str]]:
    acting = defaultdict(list)
    for slot in fight.queue:
        if slot.celerity:
            acting[slot.celerity].append(fight.fighters[slot.who])
    return [(number, ", ".join(_names(fight, fighters))) for number, fighters in acting.items()]


def _names(fight: Fight, fighters: list[Fighter]) -> list[str]:
    ids = {fighter.id for fighter in fighters}
    names = []
    for row in squads.folded(fight, fighters):
        own = [each for each in row.members if each.id in ids] if isinstance(row, Squad) else [row]
        names.append(own[0].name if len(own) == 1 else f"{len(own)} {row.name}")
    return names


@cached
def _public_row(
    fighter: Fighter, where: str, borne: list[conditions.Shown], horse: Fighter | None
) -> SafeString:
    if fighter.player:
        health, tags = tracks.boxes(fighter.track, fighter.health), conditions.other_tags(fighter, borne)
    else:
        health = SafeString(view.health_word(fighter.track))
        tags = [(each.label, "bad") for each in fighter.shown_conditions if each.is_built_in and fighter.down]
        # Players are not told how long an NPC's condition has to run.
        untimed = {each.name for each in fighter.other_conditions if each.lasts == "removed"}
        borne = [each._replace(ends="") if each.name in untimed else each for each in borne]
    if horse:
        tags = [(riding(horse), ""), *tags]
    return fragment(
        "player/row",
        id=as_html(fighter.id),
        name=as_html(fighter.name),
        side=fighter.side,
        place=where,
        down=bool(fighter.down),
        health=health,
        tags=badges.fitted(tags, badges.LINE // 2),
        conditions=borne,
    )

"""The Storyteller's one card for everyone's initiative."""

from collections.abc import Iterator

from django.utils.safestring import SafeString

from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.rules import pools
from combat.engine.turns import squads
from combat.screens import buttons
from combat.screens.fragments import as_html, fragment, joined

# A button's label, whom it rolls for, and its key.
Way = tuple[str, str, str]
TYPED: Way = ("Take what is typed", "nobody", "")
NPCS: Way = ("Roll for NPCs", "npcs", "")
REST: Way = ("Roll the rest", "all", "i")


def card(fight: Fight, seated: set[str]) -> Iterator[SafeString]:
    rolling = [prompt for prompt in fight.prompts if prompt.kind == "initiative" and not prompt.draft]
    if not rolling:
        return
    waiting = [fight.fighters[prompt.who] for prompt in rolling]
    usual = pools.initiative(fight, waiting[0])
    phones = [fighter.name for fighter in waiting if fighter.id in seated]
    typed_here = [fighter for fighter in waiting if fighter.id not in seated]
    npcs = any(not fighter.player for fighter in waiting)
    rows = {
        fighter.id: fragment(
            "cards/initiative_row",
            who=as_html(fighter.id),
            name=as_html(fighter.name),
            pool=prompt.pool,
            odd=prompt.set_difficulty is not None,
            phone=fighter.id in seated,
            first=buttons.before_initiative(fight, fighter),
            first_typed=fight.real_dice and fighter in typed_here[:1],
        )
        for fighter, prompt in zip(waiting, rolling, strict=True)
    }
    yield fragment(
        "cards/initiative",
        round=as_html(fight.round),
        no_die=usual.no_die,
        difficulty=0 if usual.flat else usual.difficulty,
        rows=joined(_folded(fight, waiting, rows)),
        ways=[("Set the order", "all", "i")] if usual.no_die else _ways(fight, bool(phones), npcs),
        # Enter never rolls for a player who is on a phone.
        leads=usual.no_die or npcs or not phones,
        phones=phones,
        # The round goes on while a latecomer's phone is awaited.
        wanted=fight.phase == "initiative" or bool(typed_here),
        since=as_html(int(rolling[-1].since)),
        groups=any(fighter.group for fighter in waiting),
    )


def _folded(fight: Fight, waiting: list[Fighter], rows: dict[str, SafeString]) -> Iterator[SafeString]:
    """A squad's rows are behind one line, unless its dice are to be typed."""
    for row in waiting if fight.real_dice else squads.folded(fight, waiting):
        if isinstance(row, Fighter):
            yield rows[row.id]
        else:
            own = [rows[each.id] for each in row.members if each.id in rows]
            yield fragment(
                "cards/initiative_squad", id=row.id, name=row.name, count=len(own), rows=joined(own)
            )


def _ways(fight: Fight, phones: bool, npcs: bool) -> list[Way]:
    """The likeliest first."""
    if fight.real_dice or (phones and not npcs):
        return [TYPED, REST]
    return [NPCS, REST] if phones else [REST, TYPED]

"""What players may know of conditions and rows. `engine.view` builds on these."""

from functools import lru_cache

from msgspec.structs import replace

from combat.engine.catalog import lasting, links
from combat.engine.catalog.parts import ActionRow, Catalog, ConditionRow
from combat.engine.fighter import Effect, Fighter
from combat.engine.state import Fight

# In a player's view, the other party to a condition of theirs who is hidden.
SOMEONE = "someone"


def effects_seen(fight: Fight, fighter: Fighter) -> list[Effect]:
    """`fighter` is as they seem. An NPC's show by name and meaning, with no figure and no time."""
    seen = [effect for effect in fighter.effects if lasting.is_seen(fighter, effect)]

    def in_sight(who: str) -> str:
        return who if who in fight.fighters and not fight.fighters[who].hidden else ""

    def public(effect: Effect) -> Effect:
        # Who holds whom is plain. Who laid anything else may be a secret.
        tied = effect.rule is not None and bool(effect.rule.tied_to)
        own = fight.fighters.get(effect.by)
        by = in_sight(effect.by) if tied or (own and own.player) else ""
        other = in_sight(effect.other) if tied else ""
        if fighter.player:
            return replace(effect, by=by, other=other or (SOMEONE if tied and effect.other else ""))
        lasts = effect.lasts if effect.lasts in ("kept", "grip") else "removed"
        return Effect(effect.name, lasts=lasts, by=by, other=other, rule=effect.rule)

    return [public(effect) for effect in seen]


def rows_known(fight: Fight, own: Fighter) -> Catalog:
    """The rest of the fight's rows would tell what the NPCs can do."""
    dots = tuple((trait, own.dots(trait)) for trait in own.traits)
    granted = tuple(name for each in own.effects if each.rule for name in each.rule.grants)
    return _rows_known(tuple(fight.catalog.rows), dots, granted)


# Every phone asks at every step, and the answer seldom changes.
@lru_cache(maxsize=1024)
def _rows_known(
    rows: tuple[ActionRow | ConditionRow, ...], dots: tuple[tuple[str, int], ...], granted: tuple[str, ...]
) -> Catalog:
    catalog = Catalog.of(*rows)
    known = [*links.within_reach(catalog, [dict(dots)]), *(links.Link("action", name) for name in granted)]
    return links.with_all_named(catalog, known)


def now_playing(fight: Fight, who: str) -> str:
    """Whom a player's phone is for just now: their own fighter, or one that they have summoned."""
    theirs = {each.id for each in fight.present if each.owner == who and each.player}
    if not theirs:
        return who
    asked = [prompt.who for prompt in fight.prompts if not prompt.private]
    turn = next((slot.who for slot in fight.queue if not fight.fighters[slot.who].hidden), "")
    return who if who in asked else next((each for each in (*asked, turn) if each in theirs), who)

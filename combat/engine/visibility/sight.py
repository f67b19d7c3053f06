"""What players may know of conditions and of the catalog. `view` builds on these."""

from msgspec.structs import replace

from combat.engine.catalog import links
from combat.engine.catalog.schema import Catalog
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.turns import declarations

# In a player's view, the other party to a condition of theirs who is hidden.
SOMEONE = "someone"


def is_seen(bearer: Fighter, condition: ActiveCondition) -> bool:
    """Whether the table can tell it on this fighter."""
    seen = "never" if condition.definition.hides else condition.definition.seen
    return condition.lasts != "always" and (
        bearer.player or seen == "plainly" or (seen == "unless_disguised" and not bearer.passes_as_mortal)
    )


def name_of(condition: ActiveCondition) -> str:
    return condition.shown_name or condition.name


def conditions_seen(fight: Fight, fighter: Fighter) -> list[ActiveCondition]:
    """`fighter` is as they look. An NPC's show by name and meaning, with no figure and no time."""

    def in_sight(who: str) -> str:
        return who if who in fight.fighters and not fight.fighters[who].hidden else ""

    def public(condition: ActiveCondition) -> ActiveCondition:
        # Who holds whom is plain. Who caused anything else may be a secret.
        tied, causer = bool(condition.definition.tied_to), fight.fighters.get(condition.by)
        by = in_sight(condition.by) if tied or (causer and causer.player) else ""
        is_own = fighter.player and condition.by == fighter.id
        other = in_sight(condition.other) if tied or is_own else ""
        name, rule = name_of(condition), condition.rule
        if rule and condition.shown_name:
            rule = replace(rule, name=name, about="")
        if fighter.player:
            other = other or (SOMEONE if tied and condition.other else "")
            return replace(
                condition,
                name=name,
                shown_name="",
                by=by,
                other=other,
                rule=rule,
                victim=in_sight(condition.victim),
            )
        if rule and condition.shown_name:
            rule = replace(rule, weapon=None, grants=(), allows=(), offers=None)
        lasts = condition.lasts if condition.lasts in ("kept", "grip") else "removed"
        return ActiveCondition(name, lasts=lasts, by=by, other=other, rule=rule)

    seen = [public(each) for each in fighter.conditions if is_seen(fighter, each)]
    # In one order, however they came to be there.
    return seen if fighter.player else sorted(dict.fromkeys(seen), key=lambda each: each.name)


def definitions_known(fight: Fight, own: Fighter) -> Catalog:
    """The rest of the fight's catalog would tell what the NPCs can do."""
    # A condition that takes dots away leaves the powers that they gave.
    dots = tuple((trait, max(rated, own.dots(trait))) for trait, rated in own.traits.items())
    granted = tuple(name for each in own.conditions for name in each.definition.grants)
    return links.known_with(fight.catalog, dots, granted)


def now_playing(fight: Fight, who: str) -> str:
    """Whom a player's phone is for just now: their own fighter, or one that they have summoned."""
    theirs = {each.id for each in fight.present if each.owner == who and each.player}
    if not theirs:
        return who
    asked = [prompt.who for prompt in fight.prompts if not prompt.private]
    coming = [*declarations.still_to_declare(fight), *(fight.fighters[slot.who] for slot in fight.queue)]
    turn = next((each.id for each in coming if not each.hidden), "")
    return who if who in asked else next((each for each in (*asked, turn) if each in theirs), who)

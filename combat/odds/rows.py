"""The chance that a row of the catalog works, for the card that offers it."""

from math import fsum

from combat.engine.actions import choices, conditions, costs, effects
from combat.engine.catalog.schema import ActionDefinition
from combat.engine.model.dice import Pool
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.rules import numbers, pools
from combat.odds.rolls import pool_odds


def row_chance(
    fight: Fight, user: Fighter, row: ActionDefinition, target: Fighter | None, pool: Pool | None
) -> float:
    """Of reaching its first tier on this target; for an attack, of hitting with no dodge.

    `pool` is the user's own roll. It reads the target's traits, so it is for the Storyteller alone.
    """
    if target and not numbers.target_meets(row.needs, user, target):
        return 0.0
    if pool is None or (target and target.kind in row.sure_against):
        return 1.0
    scope = choices.scope_of(fight, user, [target] if target else [], row, costs.payment(user, row, None).x)
    wanted = scope.value(row.success[0].at_least) if row.success and not row.strike else 1
    if row.adds_up:
        wanted -= user.tallies.get(conditions.tally_key(row.name, (target or user).id), 0)
    resisted = [1.0]
    if row.against and target and not target.down:
        against = effects.trait_roll(row.against, scope, row.name)
        resisted = list(pool_odds(pools.of_traits(fight, target, against)).distribution)
    own = pool_odds(pool).distribution
    return fsum(chance * fsum(own[max(1, wanted) + count :]) for count, chance in enumerate(resisted))

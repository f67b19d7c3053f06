"""The chance that a definition of the catalog works, for the card that offers it."""

from math import fsum

from combat.engine.actions import choices, conditions, costs, effects
from combat.engine.catalog.schema import ActionDefinition
from combat.engine.model.dice import Pool
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.rules import numbers, pools
from combat.odds.rolls import pool_odds


def chance_to_work(
    fight: Fight, user: Fighter, definition: ActionDefinition, target: Fighter | None, pool: Pool | None
) -> float:
    """Of reaching its first tier on this target; for an attack, of hitting with no dodge.

    `pool` is the user's own roll. It reads the target's traits, so it is for the Storyteller alone.
    """
    if target and not numbers.target_meets(definition.needs, user, target):
        return 0.0
    if pool is None or (target and target.kind in definition.sure_against):
        return 1.0
    scope = choices.scope_of(
        fight, user, [target] if target else [], definition, costs.payment(user, definition, None).x
    )
    wanted = (
        scope.value(definition.success[0].at_least) if definition.success and not definition.strike else 1
    )
    if definition.adds_up:
        wanted -= user.tallies.get(conditions.tally_key(definition.name, (target or user).id), 0)
    resisted = [1.0]
    if definition.against and target and not target.down:
        against = effects.trait_roll(definition.against, scope, definition.name)
        resisted = list(pool_odds(pools.of_traits(fight, target, against)).distribution)
    own = pool_odds(pool).distribution
    return fsum(chance * fsum(own[max(1, wanted) + count :]) for count, chance in enumerate(resisted))

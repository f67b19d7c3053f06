"""Builds fights for tests. A fighter's id is their name."""

import itertools
import random

import msgspec

from campaign.traits import with_defaults
from combat.engine import blood
from combat.engine.apply import start
from combat.engine.fighter import Fighter
from combat.engine.items import Item
from combat.engine.options import Options
from combat.engine.play import Table
from equipment.starter import starter_table


def fighter(name, *, kind="vampire", generation=13, **given):
    """Keywords that are not fields of a fighter are traits."""
    fields = {key: given.pop(key) for key in list(given) if key in Fighter.__struct_fields__}
    pool, per_round, maximum = blood.limits(kind, generation)
    limits = {"blood": pool, "blood_pool": pool, "blood_per_round": per_round, "trait_maximum": maximum}
    return Fighter(name, name, kind, generation=generation, traits=with_defaults(given), **(limits | fields))


def seeded_table(seed=1):
    dice, ids = random.Random(seed), itertools.count(1)
    return Table(die=lambda: dice.randint(1, 10), new_id=lambda: f"p{next(ids)}", now=lambda: 0.0)


def fight_of(rules, *fighters, items=(), table=None, **options):
    starter = msgspec.convert(starter_table(rules), list[Item])
    return start(rules, fighters, [*items, *starter], Options(**options), table=table or seeded_table())

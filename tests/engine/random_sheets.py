"""Random rule sheets, and fights under them. A new line of the sheet is varied with no change here."""

from msgspec import inspect

from combat.engine.apply import start
from combat.engine.model.presets import PRESETS
from combat.engine.model.rule_sheet import IN_HAND, LINES
from tests.engine.random_play import TRAITS, random_fight

ROLLS = ("actions", "damage", "soak")


def random_house_rules(rng):
    lines = {
        "initiative_traits": rng.sample([*TRAITS, "willpower"], rng.randint(1, 3)),
        "ones_cancel": rng.sample(ROLLS, rng.randint(0, 3)),
        "specialty_rolls": rng.sample(ROLLS, rng.randint(0, 3)),
        "unrolled": rng.sample(ROLLS[1:], rng.choice([0, 0, 1, 2])),
        "dodge_ability": rng.choice([IN_HAND, "athletics", "dodge", "wits"]),
        "health_track": [rng.randint(0, 4) for _ in range(rng.randint(1, 9))],
    }
    for key, shape in LINES.items():
        if isinstance(shape, inspect.LiteralType):
            lines[key] = rng.choice(shape.values)
        elif isinstance(shape, inspect.BoolType):
            lines[key] = rng.random() < 0.5
        elif isinstance(shape, inspect.IntType):
            lines[key] = rng.randint(max(shape.ge, -3), 10 if key.endswith("difficulty") else 5)
    assert lines.keys() == LINES.keys()
    return lines


def under_a_random_sheet(fight, rng, table):
    """The same cast, from the start."""
    people, items = fight.fighters.values(), fight.items.values()
    lines = random_house_rules(rng)
    return start(fight.rules, people, items, env=table, house_rules=lines, catalog=fight.catalog)


def random_table(rng, table):
    return under_a_random_sheet(random_fight(rng.choice(list(PRESETS)), rng, table), rng, table)

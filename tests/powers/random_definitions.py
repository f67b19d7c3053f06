"""Random fights among fighters who have many powers, and use them."""

import random

from msgspec.structs import replace

from combat.engine import autoplay
from combat.engine.actions import choices
from combat.engine.catalog.starter import STARTER, starter_for
from combat.engine.errors import Refused
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from combat.engine.rules import aims
from tests.engine.builder import seeded_table
from tests.engine.random_play import random_command, random_fight

POWER_TRAITS = sorted({each.needs.trait for each in STARTER.actions.values() if each.needs.trait})
ROLLED = ("charisma", "manipulation", "intimidation", "occult", "empathy", "courage", "self_control")


def gifted_fight(rules, rng, table):
    fight = random_fight(rules, rng, table)
    fight.set_up(catalog=starter_for(rules))
    for fighter in fight.fighters.values():
        fighter.traits |= {name: 5 for name in POWER_TRAITS if rng.random() < 0.4}
        fighter.traits |= {name: rng.randint(1, 5) for name in ROLLED}
        fighter.blood = fighter.blood_pool
        fighter.passes_as_mortal = not fighter.player and rng.random() < 0.2
    return fight


def any_command(fight, rng, *, force=0.05, used=()):
    if fight.prompts or rng.random() < 0.4:
        return random_command(fight, rng, force=force)
    return replace(definition_command(fight, rng, used), force=rng.random() < force)


def definition_command(fight, rng, used=()):
    everyone = list(fight.fighters)
    if fight.offers and rng.random() < 0.5:
        offer = rng.choice(fight.offers)
        taken = c.Use(by=offer.who, what=offer.check, difficulty=offer.difficulty, offered=True)
        return rng.choice([taken, c.Dismiss(by=offer.who, what=offer.check)])
    by = fight.current.who if fight.current and rng.random() < 0.9 else rng.choice(everyone)
    if rng.random() < 0.1:
        laid = ActiveCondition(rng.choice(list(fight.catalog.conditions)), turns=rng.choice([None, 1, 2]))
        return rng.choice(
            [
                c.Edit(target=by, lay=laid),
                c.Edit(target=by, remove=[effect.name for effect in fight.fighters[by].other_conditions]),
                c.Edit(target=by, horse=rng.choice(everyone)),
                c.Act(by=by, target=rng.choice(everyone), traits=["strength"], against=["wits", "brawl"]),
            ]
        )
    usable = [each for each in choices.choices(fight, fight.fighters[by]) if not each.why_not]
    definitions = [each.definition for each in usable for _ in range(5 if each.only_on else 1)]
    if used and rng.random() < 0.7:
        definitions = [each for each in definitions if each.name not in used] or definitions
    definition = rng.choice(
        definitions if definitions and rng.random() < 0.9 else list(fight.catalog.actions.values())
    )
    deed = c.Use(by=by, what=definition.name, hold=rng.random() < 0.1, willpower=rng.random() < 0.1)
    if definition.targets == "several":
        deed.targets = rng.sample(everyone, rng.randint(1, min(3, len(everyone))))
    elif not definition.needs.on_other:
        deed.target = rng.choice([who for who in everyone if who != by] or everyone)
    if definition.cost.chosen_blood:
        deed.blood = rng.randint(1, 3)
    if definition.strike and rng.random() < 0.2:
        deed.aim = rng.choice(list(aims.offered(fight.sheet)))
    return deed


def moves(rules, seed, tries=150, used=None, **shares):
    """The fight before each accepted move, and the move. What is not yet in `used` is favored."""
    rng, table = random.Random(seed), seeded_table(seed)
    fight = gifted_fight(rules, rng, table)
    for _ in range(tries):
        try:
            made = autoplay.run(fight, any_command(fight, rng, used=used or (), **shares), table)
        except Refused:
            continue
        for move in made:
            yield fight, move.applied
            fight = move.applied.fight
            if used is not None:
                used.update(entry.detail for entry in move.applied.entries if entry.kind == "use")

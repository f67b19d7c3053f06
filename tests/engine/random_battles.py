"""Random battles: a random fight with two squads in it, played mostly by the one key."""

import random
from contextlib import suppress

from msgspec.structs import replace

from combat.engine import autoplay
from combat.engine.catalog.starter import STARTER
from combat.engine.errors import Refused
from combat.engine.model import commands as c
from tests.engine.builder import fight_of, seeded_table
from tests.engine.random_play import plain_move, random_command, random_fighter

POWERS = ({}, {"presence": 2, "intimidation": 5, "charisma": 5}, {"obtenebration": 3, "occult": 5})


def random_battle(rules, rng, table):
    items = fight_of(rules).items
    fighters = [random_fighter(items, rng) for _ in range(3)]
    for name, side in (("Legionary", "coterie"), ("Gaul", "foes")):
        model = replace(random_fighter(items, rng), player=False, side=side, group=name, track="")
        model.rolls_automatically, model.traits = True, model.traits | rng.choice(POWERS)
        fighters += [replace(model, id=f"{name}{number}", name=f"{name} {number}") for number in range(1, 6)]
    fight = fight_of(rules, *fighters, table=table)
    fight.set_up(catalog=STARTER)
    return fight


def random_word(fight, rng):
    who, other = rng.choices(list(fight.fighters), k=2)
    to = rng.choice(["attack", "attack", "guard", "flee", "fight", "appear"])
    return rng.choice(
        [
            c.SquadOrder(by=who, to=to, target=other),
            c.Losses(target=who, **{rng.choice(["down", "hurt", "gone"]): 1}),
            random_command(fight, rng, force=0),
        ]
    )


def presses(rules, seed, tries=25, force=0.0):
    """The fight before each accepted command, that command, and its moves."""
    rng, table = random.Random(seed), seeded_table(seed)
    fight = random_battle(rules, rng, table)
    for _ in range(tries):
        onward = c.RollInitiative(rest="all") if fight.phase == "initiative" else plain_move(fight)
        for command in [random_word(fight, rng)] * (rng.random() < 0.3) + [c.PlayOn(), onward]:
            command.force = rng.random() < force
            with suppress(Refused):
                moves = [move.applied for move in autoplay.run(fight, command, table)]
                yield fight, command, moves
                fight = moves[-1].fight
                break

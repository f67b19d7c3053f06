"""A fighter at a glance: what they can roll, and the dots behind it."""

from typing import Any, NamedTuple

from combat.engine import traits
from combat.engine.model.action import Action, Defense, Harm
from combat.engine.model.dice import Pool
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.model.items import Item
from combat.engine.rules import pools
from combat.screens import trait_lists

# Stand-ins, to show the dodge against each kind of attack.
THREATS = {"Dodge": Item("", dice=0), "Dodge a missile": Item("", dice=0, ranged=True)}


class Strike(NamedTuple):
    weapon: Item
    to_hit: Pool
    damage: Pool


class Rating(NamedTuple):
    trait: str
    label: str
    dots: int
    raised: bool
    specialty: str


def stat_block(fight: Fight, fighter: Fighter) -> dict[str, Any]:
    return {
        "ratings": ratings(fighter),
        "strikes": [strike(fight, fighter, weapon) for weapon in weapons(fight, fighter)],
        "defenses": [("Initiative", pools.initiative(fight, fighter)), *defenses(fight, fighter)],
    }


def ratings(fighter: Fighter) -> dict[str, list[Rating]]:
    """Every Attribute, and whatever else they have a dot in."""
    found = {
        heading: [_rating(fighter, name) for name in names if fighter.dots(name) or name in traits.ATTRIBUTES]
        for heading, names in trait_lists.names(fighter.traits).items()
    }
    return {heading: rows for heading, rows in found.items() if rows}


def weapons(fight: Fight, fighter: Fighter) -> list[Item]:
    """A beast that has weapons of its own is offered no fists."""
    first, *others = fight.weapons(fighter)
    return [first, *(item for item in others if not (item.innate and fighter.kind == "animal"))]


def strike(fight: Fight, fighter: Fighter, weapon: Item) -> Strike:
    action = Action(by=fighter.id, target=fighter.id, weapon=weapon, net=1)
    return Strike(weapon, pools.to_hit(fight, action), pools.damage(fight, action))


def defenses(fight: Fight, fighter: Fighter) -> list[tuple[str, Pool]]:
    whole = Defense("dodge", "nothing")
    dodges = {
        pools.dodge(fight, Action(by=fighter.id, target=fighter.id, weapon=threat), whole): label
        for label, threat in reversed(THREATS.items())
    }
    return [
        *((label, pool) for pool, label in reversed(dodges.items())),
        ("Soak bashing", pools.soak(fight, Harm(fighter.id, "bashing", ""))),
        ("Soak lethal", pools.soak(fight, Harm(fighter.id, "lethal", ""))),
        ("Soak aggravated", pools.soak(fight, Harm(fighter.id, "aggravated", ""))),
    ]


def _rating(fighter: Fighter, trait: str) -> Rating:
    dots, specialty = fighter.dots(trait), fighter.specialties.get(trait, "")
    return Rating(trait, traits.label(trait), dots, dots != fighter.traits.get(trait, 0), specialty)

"""Random fights with guns, cover, riders, clans and rules that always apply, under random rule sheets."""

import random

from msgspec.structs import replace

from combat.engine import autoplay
from combat.engine.actions import choices
from combat.engine.apply import start
from combat.engine.catalog import schema as s
from combat.engine.catalog.starter import starter_for
from combat.engine.errors import Refused
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from combat.engine.model.presets import PRESETS
from combat.engine.tactics import Chooser
from combat.engine.turns import declarations
from tests.engine.builder import fight_of, seeded_table
from tests.engine.random_play import random_command, random_fighter
from tests.engine.random_sheets import random_house_rules

EVERYONE = s.Always()
GROWS = s.AddCondition(to="user", condition="burning", dice=s.Number(1), adds_up_to=s.Number(10))
HOUSE_RULES = (
    s.ConditionDefinition("Last Die", modifiers=(s.Modifier("actions", least=1),), always=EVERYONE),
    s.ConditionDefinition("Wild Tens", modifiers=(s.Modifier("damage", rerolls_tens=True),), always=EVERYONE),
    s.ConditionDefinition("Tough", boosts=(s.Boost("health_boxes", 1, "fortitude"),), always=EVERYONE),
    s.ConditionDefinition("Mending", reactions=(s.Reaction("round_end", (s.Heal(),)),), always=EVERYONE),
    s.ConditionDefinition("Spreading", reactions=(s.Reaction("burns", (GROWS,)),), always=EVERYONE),
    s.ConditionDefinition(
        "Dents", reactions=(s.Reaction("is_wounded", (s.WearArmor(to="user"),)),), always=EVERYONE
    ),
    s.ConditionDefinition(
        "Thorns",
        reactions=(s.Reaction("is_wounded", (s.Damage(amount=s.Number(2), rolled=True),)),),
        always=s.Always(("vampire",)),
    ),
)
DOTS = ("firearms", "perception", "stealth", "conscience", "auspex", "obfuscate", "dominate", "survival")
LAID = ("Light Cover", "Superior Cover", "Running", "Unseen", "Fleeing", "Frenzied", "Dazed")


def book_fight(rng, table):
    rules = rng.choice(list(PRESETS))
    items = fight_of("forum").items | fight_of(rules).items
    people = [random_fighter(items, rng) for _ in range(rng.randint(3, 5))]
    for each in people:
        each.traits |= {name: rng.randint(1, 4) for name in DOTS if rng.random() < 0.6}
        each.clan = rng.choice(["", "Brujah", "Giovanni", "Followers of Set"])
        each.passes_as_mortal = not each.player and rng.random() < 0.2
        each.weapon = rng.choice([each.weapon, "SMG", "Crossbow", "Sword", None])
    if rng.random() < 0.3:
        people[0].horse, people[0].conditions = people[-1].id, [ActiveCondition("mounted")]
        people[-1].conditions = []
    catalog = s.Catalog.of(*starter_for(rules).definitions, *rng.sample(HOUSE_RULES, rng.randint(0, 3)))
    lines = random_house_rules(rng) if rng.random() < 0.7 else {}
    return start(rules, people, items.values(), env=table, house_rules=lines, catalog=catalog)


def book_command(fight, rng):
    everyone, luck = list(fight.fighters), rng.random()
    if fight.prompts and fight.prompts[0].kind == "defend" and luck < 0.7:
        return c.Answer(prompt=fight.prompts[0].id, choice=rng.choice(["block", "parry", "dodge"]))
    if fight.offers and luck < 0.15:
        offer = rng.choice(fight.offers)
        return c.Use(by=offer.who, what=offer.check, target=offer.target or None, offered=True)
    up = declarations.declarer(fight) or (fight.current and fight.fighters[fight.current.who])
    if fight.prompts or not up or luck < 0.2:
        return random_command(fight, rng, force=0.05)
    target, other = rng.choice(everyone), rng.choice(everyone)
    usable = [each.definition for each in choices.choices(fight, up) if not each.why_not]
    use = c.Use(by=up.id, what=rng.choice(usable).name if usable else "Flee", target=target)
    attack = c.Attack(
        by=up.id,
        target=target,
        fire=rng.choice(["single", "single", "burst", "auto"]),
        range=rng.choice(["close", "far", "long"]),
        position=rng.choice(["front", "flank", "rear"]),
        hold=rng.random() < 0.2,
    )
    order = rng.choice(["freeze", "flee", "drop", "attack"])
    return rng.choice(
        [
            *[attack, attack, use, use, replace(use, hold=True), Chooser(fight, up).command],
            replace(attack, fire="spray", target="", targets=[target, other]),
            c.Use(by=up.id, what="Command", target=target, order=order, victim=other),
            c.Spend(by=up.id, on="heal", rests=rng.random() < 0.3),
            c.Drink(by=up.id, target=target),
            c.Edit(target=target, lay=ActiveCondition(rng.choice(LAID))),
            rng.choice([c.Edit(target=target, horse=other), c.PlayOn()]),
        ]
    )


def played(seed, tries=120):
    """The first fight, and every move that was accepted."""
    rng, table = random.Random(seed), seeded_table(seed)
    first = fight = book_fight(rng, table)
    moves = []
    for _ in range(tries):
        try:
            moves += [move.applied for move in autoplay.run(fight, book_command(fight, rng), table)]
        except Refused:
            continue
        fight = moves[-1].fight
    return first, moves

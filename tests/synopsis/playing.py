"""Plays rounds for the synopsis to tell: scripted ones, and seeded random ones."""

import random
from contextlib import suppress

from combat.engine import commands as c
from combat.engine.autoplay import run
from combat.engine.errors import Refused
from combat.engine.rules import rules_of
from combat.synopsis import draft
from tests.engine.builder import fight_of, fighter, seeded_table

DESCRIPTIONS = (
    "I smash him with the standard",
    "I duck low and drive my blade at his knees",
    "For the Prince!",
    "I try to take her head off",
    "He won't see me coming, I promise",
    "I leap from the steps, screaming",
)
ACTS = ("I kick over the brazier", "I bar the door", "I stare him down", "Everyone, get back!")


class Game:
    def __init__(self, rules, *fighters, seed=1, items=()):
        self.table = seeded_table(seed)
        self.fight = fight_of(rules, *fighters, items=items, table=self.table)
        self.entries = []

    def do(self, *commands):
        for command in commands:
            for move in run(self.fight, command, self.table):
                self.fight = move.applied.fight
                self.entries += move.applied.entries
        return self

    def roll_all(self):
        while prompts := [each for each in self.fight.prompts if each.kind not in ("initiative", "intent")]:
            choice = "none" if prompts[0].kind == "defend" else ""
            self.do(c.Answer(prompt=prompts[0].id, choice=choice))
        return self

    @property
    def draft(self):
        return draft(self.fight, self.entries)


def copies(group, plural, count, **given):
    return [
        fighter(f"{group} {place}", group=group, plural=plural, kind="mortal", pronoun="he", **given)
        for place in range(1, count + 1)
    ]


def melee(rules, seed):
    """Ten fighters."""
    rome = rules == "gloria-mundi"
    able = {
        "strength": 3,
        "dexterity": 3,
        "stamina": 2,
        "melee": 3,
        "brawl": 2,
        "dodge": 2,
        "dodges": "split",
    }
    able |= {"firearms": 3, "archery": 3, "athletics": 2, "wits": 2, "rolls_automatically": True}
    weapons = ("Gladius", "Torch", "Stake", "Net") if rome else ("Heavy Pistol", "Axe", "Stake", None)
    names = ("Marcus", "Livia", "Titus", "Ash") if rome else ("Dante", "Mara", "Cole", "Wren")
    coterie = [
        fighter(name, player=True, side="coterie", pronoun=pronoun, weapon=weapon, potence=1, **able)
        for name, pronoun, weapon in zip(names, ("he", "she", "he", "they"), weapons, strict=True)
    ]
    if rome:
        foes = copies("Legionary", "Legionaries", 5, weapon="Gladius", shield="Scutum", **able)
    else:
        foes = copies("Bouncer", "Bouncers", 5, weapon="Club", **able)
    elder = fighter("Lucius", pronoun="he", shown_name="The Stranger", celerity=2, **able)
    return Game(rules, *coterie, *foes, elder, seed=seed)


def random_rounds(rules, seed, rounds=3):
    """Yields the game at the end of each round."""
    game, chance = melee(rules, seed), random.Random(seed)
    for _ in range(rounds):
        with suppress(Refused):
            game.do(c.RollInitiative(rest="all"))
        while game.fight.phase == "acting" and game.fight.current:
            actor = game.fight.fighters[game.fight.current.who]
            try:
                if chance.random() < 0.1:
                    game.do(_aside(game.fight, actor, chance)).roll_all()
                else:
                    game.do(_deed(game.fight, actor, chance)).roll_all()
            except Refused:
                game.do(c.Pass(by=actor.id, force=True)).roll_all()
        yield game.roll_all()
        game.entries = []
        game.do(c.Publish(force=True))


def _aside(fight, actor, chance):
    return chance.choice(
        [
            c.Spend(by=actor.id, on=chance.choice(["heal", "strength", "celerity"])),
            c.Hazard(target=actor.id, source=chance.choice(["fire", "falling masonry"]), dice=4),
            c.Wound(target=actor.id, type="lethal", levels=2),
            c.CallRoll(
                who=[each.id for each in fight.present[:3]], traits=["wits"], description="Keep your feet"
            ),
        ]
    )


def _deed(fight, actor, chance):
    foes = [each for each in fight.present if each.side != actor.side and not each.down]
    if actor.has("netted"):
        return c.Escape(by=actor.id)
    if actor.has("burning") and chance.random() < 0.5:
        return c.Extinguish(by=actor.id)
    if not foes:
        return c.Pass(by=actor.id)
    target = chance.choice(foes[:3]).id
    if actor.player and chance.random() < 0.15:
        act = c.Act(by=actor.id, target=target, description=chance.choice(ACTS), traits=["strength"])
        return chance.choice([act, c.Drink(by=actor.id, target=target)])
    return c.Attack(
        by=actor.id,
        target=target,
        aim=chance.choice(list(rules_of(fight).aims)) if chance.random() < 0.15 else None,
        description=chance.choice(DESCRIPTIONS) if actor.player and chance.random() < 0.3 else "",
        hold=chance.random() < 0.1,
    )

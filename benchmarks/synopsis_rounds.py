"""Seeded random rounds for the synopsis to tell, played by the engine with no database."""

import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any, get_args

import msgspec

from combat.engine.apply import start
from combat.engine.autoplay import run
from combat.engine.basics import Order
from combat.engine.catalog.starter import REVISED, starter_for
from combat.engine.errors import Refused
from combat.engine.model import commands as c
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.model.items import Item
from combat.engine.model.log import Entry
from combat.engine.model.play import Environment
from combat.engine.rules import aims
from combat.engine.traits import limits, with_defaults
from combat.synopsis import draft
from equipment.starter import starter_table

RULES = ("gloria-mundi", "forum")
DESCRIPTIONS = (
    "I smash him with the standard",
    "I duck low and drive my blade at his knees",
    "For the Prince!",
    "I try to take his head off",
    "He won't see me coming, I promise",
    "I leap from the steps, screaming",
    "I vault the table",
)
ACTS = ("I kick over the brazier", "I bar the door", "I stare him down", "Everyone, get back!")
ABLE = {
    "strength": 3, "dexterity": 3, "stamina": 2, "wits": 2, "courage": 3, "self_control": 3,
    "melee": 3, "brawl": 2, "dodge": 2, "firearms": 3, "archery": 3, "athletics": 2,
    "charisma": 3, "manipulation": 3, "intimidation": 3, "occult": 2, "medicine": 2,
}  # fmt: skip
# What each of the coterie knows, then the elder; and what is tried by anyone.
DISCIPLINES = (
    {"potence": 2, "presence": 2, "protean": 2},
    {"potence": 2, "dominate": 1, "obtenebration": 3},
    {"potence": 2, "path_of_blood": 5},
    {"potence": 2, "lure_of_flames": 4, "movement_of_the_mind": 4},
    {"celerity": 2, "vicissitude": 4, "presence": 2, "quietus": 5},
)
SMG = Item("Machine Pistol", 4, False, ability="firearms", ranged=True, gun=True, automatic=True, clip=30)
BY_THE_BOOK: dict[str, object] = {
    "block_and_parry": True,
    "dazed": True,
    "armor_breaks": True,
    "healing": "roll",
}
PRONOUNS = ("he", "she", "he", "they")
MANEUVERS = ("Kick", "Sweep", "Tackle", "Hold", "Clinch", "Disarm")
# The coterie's names and weapons, and the rank and file of each side.
CASTS: dict[str, dict[str, Any]] = {
    "gloria-mundi": {
        "coterie": {"Marcus": "Gladius", "Livia": "Stake", "Titus": "Torch", "Ash": "Bow"},
        "foes": {"group": "Legionary", "plural": "Legionaries", "weapon": "Gladius", "shield": "Scutum"},
        "allies": {"group": "Gaul", "weapon": "Spear", "carried": ["Pilum", "Net"]},
        "hidden": {"group": "Archer", "weapon": "Bow"},
        "armor": "Lorica Segmentata",
    },
    "forum": {
        "coterie": {"Dante": "Heavy Pistol", "Mara": "Axe", "Cole": "Stake", "Wren": None},
        "foes": {"group": "Bouncer", "weapon": "Club"},
        "allies": {"group": "Biker", "weapon": "Knife"},
        "hidden": {"group": "Sniper", "weapon": "Heavy Pistol"},
        "armor": "Vest",
    },
}


class Game:
    """A fight, how it stood when its round began, and the round's entries."""

    def __init__(
        self,
        rules: str,
        *fighters: Fighter,
        seed: int = 1,
        items: tuple[Item, ...] = (),
        house_rules: dict[str, object] | None = None,
    ) -> None:
        dice, ids = random.Random(seed), count(1)
        self.table = Environment(
            die=lambda: dice.randint(1, 10), new_id=lambda: f"p{next(ids)}", now=lambda: 0.0
        )
        starter = msgspec.convert(starter_table(rules), list[Item])
        self.fight = start(
            rules,
            fighters,
            [*items, *starter],
            env=self.table,
            catalog=starter_for(rules),
            house_rules=house_rules,
        )
        self.start = self.fight
        self.entries: list[Entry] = []

    @property
    def draft(self) -> str:
        return draft(self.fight, self.entries, self.start)

    def next_round(self) -> "Game":
        self.start, self.entries = self.do(c.Publish(force=True)).fight, []
        return self

    def do(self, *commands: c.Command) -> "Game":
        for command in commands:
            for move in run(self.fight, command, self.table):
                self.fight = move.applied.fight
                self.entries += move.applied.entries
        return self

    def roll_all(self) -> "Game":
        while prompts := [each for each in self.fight.prompts if each.kind not in ("initiative", "intent")]:
            self.do(c.Answer(prompt=prompts[0].id, choice="none" if prompts[0].kind == "defend" else ""))
        return self


def melee(rules: str, size: int, seed: int) -> Game:
    """Four player characters, a disguised elder, and the rest in ranks: over ten, on both sides."""
    cast = CASTS[rules]
    coterie = [
        _fighter(name, knows, player=True, side="coterie", pronoun=pronoun, weapon=weapon)
        for (name, weapon), pronoun, knows in zip(
            cast["coterie"].items(), PRONOUNS, DISCIPLINES, strict=False
        )
    ]
    elder = _fighter("Lucius", DISCIPLINES[-1], shown_name="The Stranger", passes_as_mortal=seed % 3 == 0)
    allies = max(0, size // 2 - 5)
    ranks = [
        _fighter(f"{kind['group']} {place + 1}", {}, kind="mortal", side=side, **kind)
        for kind, side, many in (
            (cast["foes"], "foes", size - 5 - allies),
            (cast["allies"], "coterie", allies),
        )
        for place in range(many)
    ]
    return Game(rules, *coterie, elder, *ranks, seed=seed)


def tangle(rules: str, seed: int) -> Game:
    """Three sides, vampires who know every power, riders and a hidden squad; now and then a battle."""
    cast, chance = CASTS[rules], random.Random(seed)
    adept = {row.needs.trait: 5 for row in REVISED.actions.values() if row.needs.trait}
    powers = [
        dict(chance.sample(sorted(adept.items()), 4)) | {"humanity": 6, "conscience": 3} for _ in range(6)
    ]
    names = list(cast["coterie"].items())[:3]
    coterie = [
        _fighter(
            name,
            knows,
            player=True,
            side="coterie",
            pronoun=pronoun,
            weapon=weapon,
            carried=["Stake", SMG.name],
        )
        for (name, weapon), pronoun, knows in zip(names, PRONOUNS, powers, strict=False)
    ]
    elders = [
        _fighter("Lucius", powers[3], shown_name="The Stranger", passes_as_mortal=seed % 3 == 0),
        _fighter("Baal", powers[4], side="others", pronoun="she", weapon="Knife", armor=cast["armor"]),
    ]
    many = 7 if seed % 5 == 0 else 2
    ranks = [
        _fighter(
            f"{kind['group']} {mark}{place + 1}", {}, kind="mortal", side=side, hidden=bool(mark), **kind
        )
        for kind, side, mark, size in (
            (cast["foes"], "foes", "", many + 1),
            (cast["allies"], "others", "", many),
            (cast["hidden"], "foes", "H", 3),
        )
        for place in range(size)
    ]
    horses = [
        _fighter(f"Horse {place}", {}, kind="animal", side="coterie", pronoun="it", group="Horse")
        for place in (1, 2)
    ]
    game = Game(
        rules,
        *coterie,
        *elders,
        *ranks,
        *horses,
        seed=seed,
        items=(SMG, Item("Vest", soak=1)),
        house_rules=BY_THE_BOOK if seed % 4 == 1 else None,
    )
    game.do(*(c.Edit(target=rider.id, horse=horse.id) for rider, horse in zip(coterie, horses, strict=False)))
    game.start, game.entries = game.fight, []
    return game


def random_rounds(game: Game, seed: int, rounds: int, *, wild: bool = False) -> Iterator[Game]:
    """Yields the game at the end of each round, while two sides stand. `wild` tries everything."""
    chance = random.Random(seed)
    for _ in range(rounds):
        if len({fighter.side for fighter in game.fight.present if not fighter.down}) < 2:
            return
        with suppress(Refused):
            game.do(c.RollInitiative(rest="all"))
        while game.fight.phase == "acting" and game.fight.current:
            actor = game.fight.fighters[game.fight.current.who]
            choose = (
                _aside if chance.random() < 0.5 / len(game.fight.fighters) + 0.05 * actor.player else _deed
            )
            if wild and chance.random() < 0.35:
                with suppress(Refused):
                    game.do(_anything(game.fight, actor, chance)).roll_all()
                continue
            try:
                game.do(choose(game.fight, actor, chance)).roll_all()
            except Refused:
                game.do(c.Pass(by=actor.id, force=True)).roll_all()
        if game.fight.phase != "synopsis":
            game.do(c.StopRound(force=True))
        yield game.roll_all()
        game.next_round()


def _fighter(name: str, traits: dict[str, int], **given: Any) -> Fighter:
    pool, per_round, maximum = limits(given.get("kind", "vampire"), 13)
    blood = {"blood": pool, "blood_pool": pool, "blood_per_round": per_round, "trait_maximum": maximum}
    usual = {"pronoun": "he", "dodges": "split", "rolls_automatically": True}
    fields: dict[str, Any] = blood | usual | given
    return Fighter(name, name, traits=with_defaults(ABLE | traits), **fields)


def _aside(fight: Fight, actor: Fighter, chance: random.Random) -> c.Command:
    asides: list[c.Command] = [
        c.Spend(by=actor.id, on=chance.choice(["heal", "strength", "celerity"])),
        c.Spend(by=actor.id, on="heal"),
        c.Hazard(target=actor.id, source=chance.choice(["fire", "falling masonry"]), dice=4),
        c.Use(by=actor.id, what="Frenzy"),
        c.Wound(target=actor.id, type="lethal", levels=2),
        c.Edit(target=actor.id, track=actor.track[:-1], reason="A miscount"),
        c.CallRoll(
            who=[each.id for each in fight.present[:3]], traits=["wits"], description="Keep your feet"
        ),
    ]
    return chance.choice(asides)


def _anything(fight: Fight, actor: Fighter, chance: random.Random) -> c.Command:
    """Any row of the catalog, or whatever else a Storyteller may do in the middle of a round."""
    other = chance.choice([each for each in fight.present if each is not actor] or [actor])
    row = chance.choice(
        [
            row
            for row in fight.catalog.actions.values()
            if actor.dots(row.needs.trait) >= row.needs.level or not row.needs.trait
        ]
    )
    if (actor.kind == "vampire" and chance.random() < 0.7) or chance.random() < 0.15:
        aimed = row.targets != "self" and not row.needs.on_other
        several = [each.id for each in chance.sample(fight.present, 2) if each is not actor]
        return c.Use(
            by=actor.id,
            what=row.name,
            target=other.id if aimed else None,
            targets=several if row.targets == "several" else [],
            blood=1 if row.cost.chosen_blood else None,
            weapon="Stake" if row.strike and row.strike.weapon == "thrown" else None,
            hold=chance.random() < 0.1,
            order=chance.choice(get_args(Order)) if row.name == "Command" else "freeze",
            victim=fight.present[0].id if row.name == "Command" else None,
        )
    borne = [each.name for each in other.in_force]
    mends = chance.choice([None, fight.round, max(1, fight.round - 1)])
    late = Fighter(
        f"Late{len(fight.fighters)}", f"Rufus{'abcdefghij'[len(fight.fighters) % 10]}", pronoun="he"
    )
    commands: list[c.Command] = [
        c.Edit(target=other.id, remove=borne[:1] or ["staked"], happened=True),
        c.Edit(target=other.id, remove=borne, track=other.track[:-2], corrects=mends),
        c.Edit(target=other.id, track=other.track + "LL", corrects=mends),
        c.Edit(target=other.id, add=[chance.choice(["burning", "netted", "staked", "blinded"])]),
        c.Edit(target=other.id, lay=ActiveCondition(chance.choice(["Prone", "Cowed", "Fleeing"]), turns=2)),
        c.Edit(target=other.id, hidden=not other.hidden and fight.round > 1),
        c.Edit(target=other.id, weapon=chance.choice(["", "Knife"])),
        c.Edit(target=other.id, side=chance.choice(["foes", "others"])),
        c.Edit(target="Lucius", shown_name=""),
        c.SquadOrder(by=other.id, to="appear"),
        c.Losses(
            target=other.id, down=chance.randint(0, 1), gone=chance.randint(1, 2), hurt=chance.randint(0, 1)
        ),
        c.Leave(target=other.id, flees=chance.random() < 0.5),
        c.Join(fighters=[late]),
        c.Set(hold=chance.random() < 0.3),
        c.Drink(by=actor.id, target=other.id),
        c.Drop(by=actor.id, item=actor.weapon or "Stake"),
        c.PickUp(by=actor.id, item=fight.ground[0].item if fight.ground else "Stake"),
        c.Attack(
            by=actor.id,
            target=other.id,
            weapon=chance.choice(actor.carried or ["Fists"]),
            draw=True,
            reveal=True,
        ),
        c.Attack(by=actor.id, target=other.id, aim=chance.choice(list(aims.offered(fight.sheet))), bonus=8),
        c.Attack(
            by=actor.id, target=other.id, weapon=SMG.name, draw=True, fire=chance.choice(["burst", "auto"])
        ),
        c.Attack(
            by=actor.id,
            targets=[each.id for each in fight.present[-4:-2]],
            weapon=SMG.name,
            draw=True,
            fire="spray",
        ),
        c.Attack(by=actor.id, target=other.id, weapon="Fists", defense=chance.choice(["block", "parry"])),
        c.Edit(target=other.id, blood=0, add=["staked"]),
        c.Note(text="A bell tolls somewhere"),
    ]
    return chance.choice(commands)


def _use(actor: Fighter, foes: list[str], chance: random.Random) -> c.Use | None:
    """Now and then a maneuver, and for a vampire more often a power."""
    known = [
        row
        for row in REVISED.actions.values()
        if row.sort == "power" and actor.traits.get(row.needs.trait or "", 0) >= row.needs.level
    ]
    if known and chance.random() < 0.2:
        row = chance.choice(known)
        targets = {"self": [], "one": foes[:1], "several": foes[:3]}[row.targets]
        return c.Use(by=actor.id, what=row.name, targets=targets)
    if chance.random() < 0.04:
        return c.Use(by=actor.id, what=chance.choice(MANEUVERS), target=foes[0])
    return None


def _pressing(actor: Fighter, chance: random.Random) -> c.Command | None:
    """What their own state calls for."""
    if begun := next(iter(actor.preparing), None):
        return c.Use(by=actor.id, what=begun)
    for effect in actor.other_conditions:
        if effect.name == "Held":
            return c.Use(by=actor.id, what="Break Free", target=effect.by)
        if effect.name == "Holding" and actor.kind == "vampire":
            return c.Use(by=actor.id, what=chance.choice(["Bite", "Squeeze"]), target=effect.other)
        if effect.name == "Frenzied" and chance.random() < 0.3:
            return c.Use(by=actor.id, what="Steer the Frenzy")
        if effect.name == "Prone":
            return c.Use(by=actor.id, what="Get Up")
    if actor.has("netted"):
        return c.Escape(by=actor.id)
    if actor.has("burning") and chance.random() < 0.5:
        return c.Extinguish(by=actor.id)
    return None


def _deed(fight: Fight, actor: Fighter, chance: random.Random) -> c.Command:
    if pressing := _pressing(actor, chance):
        return pressing
    foes = [each for each in fight.present if each.side != actor.side and not each.known_down]
    drained = [each.id for each in fight.present if each.kind == "vampire" and each.down and not each.blood]
    if drained and actor.kind == "vampire" and chance.random() < 0.3:
        return c.Use(by=actor.id, what="Diablerie", target=drained[0])
    if not foes:
        return c.Pass(by=actor.id)
    keeps_at_it = actor.last_target in [foe.id for foe in foes] and chance.random() < 0.7
    target = actor.last_target if keeps_at_it else chance.choice(foes).id
    if actor.player and chance.random() < 0.08:
        words = chance.choice(ACTS)
        return c.Act(
            by=actor.id, target=target if "him" in words else None, description=words, traits=["wits"]
        )
    if use := _use(actor, [target, *(foe.id for foe in foes if foe.id != target)], chance):
        return use
    aim = chance.choice(list(aims.offered(fight.sheet))) if chance.random() < 0.1 else None
    return c.Attack(
        by=actor.id,
        target=target,
        aim="stake" if actor.weapon == "Stake" and target == "Lucius" else aim,
        description=chance.choice(DESCRIPTIONS) if actor.player and chance.random() < 0.2 else "",
        hold=chance.random() < 0.05,
    )

"""Builds fights for tests. A fighter's id is their name."""

import itertools
import random

import msgspec

from combat.engine import autoplay
from combat.engine.apply import apply, start
from combat.engine.model.commands import Answer, Attack, Edit, Pass, Publish, StopRound
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.model.items import Item
from combat.engine.model.play import Environment
from combat.engine.model.presets import make_sheet
from combat.engine.traits import limits, with_defaults
from equipment.starter import starter_table


def fighter(name, *, kind="vampire", generation=13, **given):
    """Keywords that are not fields of a fighter are traits."""
    fields = {key: given.pop(key) for key in list(given) if key in Fighter.__struct_fields__}
    named = [*fields.pop("conditions", []), *given.pop("effects", [])]
    fields["conditions"] = [ActiveCondition(each) if isinstance(each, str) else each for each in named]
    pool, per_round, maximum = limits(kind, generation)
    usual = {"blood": pool, "blood_pool": pool, "blood_per_round": per_round, "trait_maximum": maximum}
    return Fighter(name, name, kind, generation=generation, traits=with_defaults(given), **(usual | fields))


def seeded_table(seed=1):
    dice, ids = random.Random(seed), itertools.count(1)
    return Environment(die=lambda: dice.randint(1, 10), new_id=lambda: f"p{next(ids)}", now=lambda: 0.0)


def fight_of(rules, *fighters, items=(), table=None, **options):
    starter = msgspec.convert(starter_table(rules), list[Item])
    sheet = make_sheet(rules, options)
    return start(rules, fighters, [*items, *starter], env=table or seeded_table(), house_rules=sheet)


GM, FORUM = "gloria-mundi", "forum"


class Bout:
    """A fight being played by a test. `log` holds what the last call said."""

    def __init__(self, rules, *fighters, **options):
        self.table = seeded_table()
        self.fight = fight_of(rules, *fighters, table=self.table, **options)
        self.log = []

    def __getitem__(self, name):
        return self.fight.fighters[name]

    @property
    def queue(self):
        return [slot.who for slot in self.fight.queue]

    @property
    def asked(self):
        return [(prompt.who, prompt.kind) for prompt in self.fight.prompts]

    def prompt(self, kind, who=None):
        return next(each for each in self.fight.prompts if each.kind == kind and who in (None, each.who))

    def roll(self, kind, who=None):
        rolls = (each for each in self.log if each.roll_kind == kind and who in (None, each.by))
        return next((each.roll for each in rolls), None)

    def dice(self, kind, who=None):
        """The size of a pool that was just rolled, or that is waiting."""
        roll = self.roll(kind, who)
        return (roll or self.prompt(kind, who)).pool.size

    def do(self, command, **rolls):
        """Apply a command, then give these rolls wherever they are asked for."""
        self.fight, self.log, _ = apply(self.fight, command, self.table)
        while prompt := next((each for each in self.fight.prompts if each.kind in rolls), None):
            answer = Answer(prompt=prompt.id, dice=rolls.pop(prompt.kind))
            self.fight, more, _ = apply(self.fight, answer, self.table)
            self.log += more
        return self

    def answer(self, kind, dice=None, who=None, **fields):
        return self.do(Answer(prompt=self.prompt(kind, who).id, dice=dice, **fields))

    def run(self, command):
        """As the pages do: with all that follows by itself."""
        moves = autoplay.run(self.fight, command, self.table)
        self.fight = moves[-1].applied.fight
        self.log = [entry for move in moves for entry in move.applied.entries]
        return moves

    def begin(self, *order):
        """Set the round's order: these fighters first, then the rest as they joined."""
        waiting = [who for who, kind in self.asked if kind == "initiative"]
        for place, who in enumerate(dict.fromkeys([*order, *waiting])):
            self.do(Edit(target=who, initiative=50 - place))
        return self

    def attack(self, by, target, to_hit=None, dodge=None, damage=None, soak=None, ride=None, **fields):
        """With a dodge roll the target dodges; with no `defense` besides, they do not."""
        fields.setdefault("defense", "none" if dodge is None else "dodge")
        rolls = {"to_hit": to_hit, "dodge": dodge, "damage": damage, "soak": soak, "ride": ride}
        given = {kind: dice for kind, dice in rolls.items() if dice is not None}
        return self.do(Attack(by=by, target=target, **fields), **given)

    def passes(self, *names):
        for name in names:
            self.do(Pass(by=name))
        return self

    def end_round(self, **rolls):
        told = self.do(StopRound(), **rolls).log
        self.do(Publish())
        self.log = told + self.log
        return self

    def next_round(self, *order):
        return self.end_round().begin(*order)


def marcus(**given):
    """Seven dice to hit with his gladius, and six to wound."""
    usual = {"strength": 3, "dexterity": 3, "stamina": 3, "wits": 3, "alertness": 2, "melee": 4}
    return fighter("Marcus", **(usual | {"weapon": "Gladius"} | given))


def clarissa(**given):
    """Six dice to punch."""
    return fighter("Clarissa", **({"strength": 3, "dexterity": 3, "wits": 3, "brawl": 3} | given))


def roman(first=None, *others, **options):
    """Under Gloria Mundi, with initiative set in this order; by default Marcus, then Jan."""
    return Bout(GM, first or marcus(), *(others or [fighter("Jan")]), **options).begin()


def modern(first=None, *others, **options):
    """The same under the Forum's rules; by default Clarissa, then Stephan."""
    return Bout(FORUM, first or clarissa(), *(others or [fighter("Stephan")]), **options).begin()

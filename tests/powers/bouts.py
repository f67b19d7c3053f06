"""Fights that have the starter rows."""

from combat.engine.apply import start
from combat.engine.catalog.starter import STARTER, starter_for
from combat.engine.model.commands import Use
from tests.engine.builder import FORUM, GM, Bout, fight_of, fighter, seeded_table

ROLLS = ("use", "resist", "to_hit", "dodge", "damage", "soak")


class Duel(Bout):
    """The fighters act in the order given."""

    def __init__(self, *fighters, rules=GM, catalog=STARTER, **options):
        super().__init__(rules, *fighters, **options)
        self.fight.set_up(catalog=catalog)
        self.begin()

    def use(self, by, what, target=None, **given):
        rolls = {kind: given.pop(kind) for kind in ROLLS if kind in given}
        given.setdefault("defense", "dodge" if "dodge" in rolls else "none")
        return self.do(Use(by=by, what=what, target=target, **given), **rolls)

    def effects(self, name):
        return sorted(effect.name for effect in self[name].other_conditions)

    def pool(self, kind, who=None):
        """The size and difficulty of a pool that was just rolled, or that is waiting."""
        pool = (self.roll(kind, who) or self.prompt(kind, who)).pool
        return pool.size, pool.difficulty

    @property
    def offers(self):
        return [(offer.who, offer.check, offer.difficulty) for offer in self.fight.offers]


def ada(**given):
    """Every Attribute is 2, and she can spend 3 blood a round."""
    return fighter("Ada", **{"generation": 8, "side": "coterie"} | given)


def jan(**given):
    return fighter("Jan", **given)


def by_the_book(*fighters, rules=FORUM, items=(), **house_rules):
    """With the preset's own starter definitions. The fighters act in the order given."""
    duel = Duel.__new__(Duel)
    duel.table, duel.log = seeded_table(), []
    items = [*items, *fight_of(rules).items.values()]
    duel.fight = start(
        rules, fighters, items, env=duel.table, house_rules=house_rules, catalog=starter_for(rules)
    )
    return duel.begin()

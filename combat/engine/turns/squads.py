"""A battle's squads, and each side's tally.

Both go by names and sides alone. Given the players' view of a fight they tell no secret: whoever is known
as `Gaul 7` stands among the Gauls, and a copy with a name of its own stands apart.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple, get_args

from combat.engine.basics import Side
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.words import plural

# As many rows as a laptop's board shows. A fight with more fighters is a battle.
MOST_ROWS = 12
SMALLEST_SQUAD = 3
_NUMBER = re.compile(r" H?\d+\Z")


class Tally(NamedTuple):
    standing: int
    # Of those standing.
    hurt: int
    down: int
    gone: int = 0

    @property
    def words(self) -> str:
        """`12 standing (4 hurt), 3 down`."""
        standing = f"{self.standing} standing" + (f" ({self.hurt} hurt)" if self.hurt else "")
        rest = [f"{count} {word}" for count, word in ((self.down, "down"), (self.gone, "gone")) if count]
        return ", ".join([standing, *rest])


class Squad(NamedTuple):
    # The same from round to round, and fit for an HTML id.
    id: str
    # `Gauls`.
    name: str
    side: Side
    hidden: bool
    # Those present, in the order of joining.
    members: list[Fighter]
    # Counts those who have left, too.
    tally: Tally


def is_battle(fight: Fight) -> bool:
    return len(fight.fighters) > MOST_ROWS and fight.headcount > MOST_ROWS


def tally(fighters: Iterable[Fighter]) -> Tally:
    everyone = list(fighters)
    present = [fighter for fighter in everyone if not fighter.gone]
    standing = [fighter for fighter in present if not fighter.down]
    hurt = sum(bool(fighter.track) for fighter in standing)
    return Tally(len(standing), hurt, len(present) - len(standing), len(everyone) - len(present))


def sides(fight: Fight) -> dict[Side, Tally]:
    """Each side that has anyone, the coterie first."""
    found = {side: [each for each in fight.fighters.values() if each.side == side] for side in get_args(Side)}
    return {side: tally(fighters) for side, fighters in found.items() if fighters}


def squads(fight: Fight) -> list[Squad]:
    """NPCs of one side whose names differ only by a number. The hidden keep apart. A small fight has none."""
    if not is_battle(fight):
        return []
    alike: dict[tuple[str, Side, bool], list[Fighter]] = defaultdict(list)
    for fighter in fight.fighters.values():
        if not fighter.player:
            alike[stem(fighter.name), fighter.side, fighter.hidden].append(fighter)
    return [
        Squad(_id(key), _name(key[0], copies), key[1], key[2], members, tally(copies))
        for key, copies in alike.items()
        if len(copies) >= SMALLEST_SQUAD and (members := [each for each in copies if not each.gone])
    ]


def by_member(fight: Fight) -> dict[str, Squad]:
    """The squad of each fighter who has one, by the fighter's id."""
    return {member.id: squad for squad in squads(fight) for member in squad.members}


def folded(fight: Fight, fighters: Iterable[Fighter]) -> list[Fighter | Squad]:
    """These fighters, with each squad in the place of its first member."""
    squad_of = by_member(fight)
    rows: dict[str, Fighter | Squad] = {}
    for fighter in fighters:
        row = squad_of.get(fighter.id, fighter)
        rows.setdefault(row.id, row)
    return list(rows.values())


def named_by(fight: Fight, row: str) -> list[Fighter]:
    """Those present whom this id of a squad, or of a fighter, stands for."""
    members = (squad.members for squad in squads(fight) if squad.id == row)
    return next(members, [fighter for fighter in fight.present if fighter.id == row])


def stem(name: str) -> str:
    """`Gaul`, of `Gaul 7`."""
    return _NUMBER.sub("", name)


def _id(key: tuple[str, Side, bool]) -> str:
    return "squad-" + hashlib.blake2b(repr(key).encode(), digest_size=4).hexdigest()


def _name(one: str, copies: list[Fighter]) -> str:
    many = next((each.plural for each in copies if each.plural and each.group == one), "")
    # `a guard 2` is one of the `guards`.
    return many or plural(re.sub(r"(?i)\A(an?|the) ", "", one))

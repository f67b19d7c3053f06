"""One attack outside any fight, and what a change to it is worth."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from msgspec import structs

from combat.engine.basics import Condition, DamageType, Fire, Position, title
from combat.engine.catalog.schema import Catalog
from combat.engine.model.action import Action, Defense
from combat.engine.model.dice import Pool
from combat.engine.model.fight import SCHEMA, Fight
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.model.items import Item
from combat.engine.model.rule_sheet import RuleSheet
from combat.engine.model.setup import Setup
from combat.engine.rules import defenses, pools
from combat.engine.rules.aims import offered, why_not
from combat.engine.turns.roster import fit_to_rules
from combat.odds.attacks import AttackOdds, attack_odds

DODGES = {
    "dodge": Defense("dodge", "action"),
    "split": Defense("split", "half", halved=True),
    "block": Defense("block", "action"),
    "parry": Defense("parry", "action"),
    "none": None,
}
# Always weighed, since "nothing" is an answer too. Other traits are weighed where a pool has them.
BODY = ("strength", "dexterity", "stamina", "potence", "fortitude")


@dataclass(frozen=True)
class Matchup:
    rules: str
    sheet: RuleSheet
    attacker: Fighter
    defender: Fighter
    # All that either of them holds or wears, by name.
    gear: Mapping[str, Item]
    weapon: Item
    defense: Defense | None = None
    aim: str | None = None
    close: bool = False
    split: bool = False
    willpower: bool = False
    specialty: bool = False
    # For a weapon that is automatic.
    fire: Fire = "single"
    position: Position = "front"
    # For its rules that always apply.
    catalog: Catalog = field(default_factory=Catalog)

    @cached_property
    def fight(self) -> Fight:
        fighters = {"attacker": structs.replace(self.attacker), "defender": structs.replace(self.defender)}
        fight = Fight(SCHEMA, Setup(self.rules, self.sheet, dict(self.gear), self.catalog), fighters)
        for fighter in fighters.values():
            fit_to_rules(fight, fighter)
        return fight

    @property
    def blow(self) -> Action:
        helped = self.fight.sheet.specialty_rolls if self.specialty else ()
        strong = self.weapon.adds_strength and "strength" in self.attacker.specialties
        return Action(
            by="attacker",
            target="defender",
            weapon=self.weapon,
            aim=self.aim,
            close=self.close,
            fire=self.fire if self.weapon.automatic else "single",
            position=self.position,
            split=self.split,
            willpower=self.willpower,
            specialty="actions" in helped,
            damage_specialty="damage" in helped and strong,
        )

    @cached_property
    def why_dodged(self) -> str | None:
        """Why the block or parry that was asked for gives way to a dodge."""
        if not self.defense or self.defense.verb == "dodge":
            return None
        return defenses.why_not_meet(
            self.fight, self.blow, self.fight.fighters["defender"], self.defense.verb
        )

    @property
    def met_with(self) -> Defense | None:
        return DODGES["dodge"] if self.why_dodged else self.defense

    @cached_property
    def odds(self) -> AttackOdds:
        return attack_odds(self.fight, self.blow, self.met_with)

    @property
    def armor(self) -> Item | None:
        return self.fight.item(self.defender.armor)

    @property
    def damage_type(self) -> DamageType:
        return pools.harm_of(self.fight, self.blow).type

    @property
    def pools(self) -> dict[str, Pool]:
        """The attack's rolls, for a hit with no successes to spare."""
        fight, blow, defense = self.fight, self.blow, self.met_with
        return {
            "To hit": pools.to_hit(fight, blow),
            **({title(defense.verb): pools.dodge(fight, blow, defense)} if defense else {}),
            "Damage": pools.damage(fight, blow),
            "Soak": pools.soak(fight, pools.harm_of(fight, blow)),
        }

    def wielding(self, weapon: Item) -> Matchup:
        return replace(self, weapon=weapon)

    def against(self, item: Item | None, place: str = "armor") -> Matchup:
        """With this as the defender's armor, or shield."""
        defender = structs.replace(self.defender, **{place: item.name if item else None})
        return replace(self, defender=defender, gear={**self.gear, item.name: item} if item else self.gear)


class Worth(NamedTuple):
    """One more dot, in levels an attack: dealt if the attacker has it, spared if the defender does."""

    trait: str
    attack: float
    defense: float

    @property
    def both(self) -> float:
        return self.attack + self.defense


def worth_of_a_dot(matchup: Matchup, traits: Iterable[str]) -> list[Worth]:
    """Those of these traits that bear on the attack, the best first."""
    rolled = {term.label for pool in matchup.pools.values() for term in pool.terms}
    levels = matchup.odds.levels
    worths = [
        Worth(
            trait,
            replace(matchup, attacker=_raised(matchup.attacker, trait)).odds.levels - levels,
            levels - replace(matchup, defender=_raised(matchup.defender, trait)).odds.levels,
        )
        for trait in traits
        if trait in BODY or title(trait) in rolled
    ]
    return sorted(worths, key=lambda worth: -round(worth.both, 9))


class Aimed(NamedTuple):
    aim: str
    weapon: Item
    # None where the rules refuse the aim.
    odds: AttackOdds | None
    refusal: str = ""
    armor_open: bool = False


def aims(matchup: Matchup, stake: Item | None) -> list[Aimed]:
    """Each aim of the rules, with the stake where it takes one; and again if opened armor changes it."""
    found = []
    for aim in offered(matchup.sheet):
        aimed = replace(matchup, aim=aim)
        refusal = why_not(aimed.fight, aimed.blow)
        if refusal and stake and not why_not(aimed.fight, aimed.wielding(stake).blow):
            aimed, refusal = aimed.wielding(stake), None
        if refusal:
            found.append(Aimed(aim, aimed.weapon, None, refusal))
            continue
        found.append(Aimed(aim, aimed.weapon, aimed.odds))
        opened = replace(aimed, defender=afflicted(aimed.defender, "armor_open")).odds
        if aim == "stake" and opened.aim != aimed.odds.aim:
            found.append(Aimed(aim, aimed.weapon, opened, armor_open=True))
    return found


def afflicted(fighter: Fighter, condition: Condition) -> Fighter:
    return structs.replace(fighter, conditions=[*fighter.conditions, ActiveCondition(condition)])


def _raised(fighter: Fighter, trait: str) -> Fighter:
    return structs.replace(fighter, boosts=fighter.boosts | {trait: fighter.boosts.get(trait, 0) + 1})

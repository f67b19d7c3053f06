"""The one chooser: what a fighter does if nobody says otherwise.

The red button of a turn, playing the NPCs, standing orders and forecasts all ask it. Every choice is a pure
function of the fight, and rolls nothing. docs/workshop.md states them for Storytellers.
"""

from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import Literal

from msgspec.structs import replace

from combat.engine.actions import blood, choices, judging, results
from combat.engine.actions.choices import Choice
from combat.engine.basics import Fire
from combat.engine.catalog.schema import (
    ActionDefinition,
    Damage,
    Devour,
    Reload,
    TakeBlood,
)
from combat.engine.model import commands as c
from combat.engine.model import health
from combat.engine.model.action import Action
from combat.engine.model.dice import Pool
from combat.engine.model.fight import Duty, Fight, Slot
from combat.engine.model.fighter import Fighter
from combat.engine.model.items import Item
from combat.engine.rules import aims, defenses, guns, modifiers, numbers, pools, restrictions
from combat.engine.turns import squads
from combat.engine.turns.squads import Squad
from combat.engine.visibility import disguise, held

Dodging = Literal["never", "free", "half", "if_worth_it", "this_round", "always"]
# What each policy lets a dodge cost, in the order that it would rather pay.
PRICES: dict[Dodging, tuple[str, ...]] = {
    "never": (),
    "free": ("nothing", "part"),
    "half": ("nothing", "part", "half"),
    "if_worth_it": ("nothing", "part", "half", "celerity", "action"),
    "this_round": ("nothing", "part", "action", "celerity", "half"),
    "always": ("nothing", "part", "action", "celerity", "half", "debt"),
}
# A hit with this many successes is worth an action to dodge.
HITS_WORTH_DODGING = 3
# Blood goes to healing once wounds cost this many dice.
DICE_WORTH_HEALING = 2
# How many times as good another weapon must be, to leave the usual one for it.
CLEARLY_BETTER = 1.25


def defense(fight: Fight, action: Action, policy: Dodging) -> str:
    """`dodge`, `block`, `parry`, `split` or `none`."""
    prices = PRICES["free" if policy == "if_worth_it" and action.hits < HITS_WORTH_DODGING else policy]
    known = held.as_known(fight)
    if not any(each.pays in prices for each in defenses.affordable(known, known.fighters[action.target])):
        return "none"
    open_to_them: dict[str, str] = {}
    for each, _ in defenses.each_choice(known, action):
        open_to_them.setdefault(each.pays, each.choice)
    return next((open_to_them[price] for price in prices if price in open_to_them), "none")


def preparation(fight: Fight, fighter: Fighter) -> c.Spend | c.Use | None:
    """What to spend blood on now: bad wounds, then a power that arms them, then Celerity.

    A vampire keeps the last point, since with none an Incapacitated one falls into torpor.
    """
    if fighter.blood <= (fighter.kind == "vampire") or not fighter.blood_pool:
        return None
    badly_hurt = fighter.down or modifiers.dice_lost_to_wounds(fighter) >= DICE_WORTH_HEALING
    if badly_hurt and health.healable(fighter.track) and not blood.why_not_spend(fight, fighter, "heal"):
        return c.Spend(by=fighter.id, on="heal")
    if fighter.down:
        return None
    is_up = fight.current is not None and fight.current.who == fighter.id
    for power in judging.powers_of(fight, fighter) if is_up and not fighter.passes_as_mortal else ():
        if judging.arms_them(fight, fighter, power) and not choices.choice(fight, fighter, power).why_not:
            return c.Use(by=fighter.id, what=power.name)
    if fighter.dots("celerity") and not blood.why_not_spend(fight, fighter, "celerity"):
        return c.Spend(by=fighter.id, on="celerity")
    return None


@dataclass
class Chooser:
    """One fighter's turn. For a player, `fight` is their projection of it."""

    fight: Fight
    fighter: Fighter

    @cached_property
    def slot(self) -> Slot:
        return next((slot for slot in self.fight.queue if slot.who == self.fighter.id), Slot(self.fighter.id))

    @property
    def slot_key(self) -> str:
        return self.slot.key(self.fight.round) if self.slot is self.fight.current else ""

    @property
    def slot_is_whole(self) -> bool:
        return not self.slot.celerity and not self.slot.halved and self.slot.parts == 1

    @property
    def dodges_cost(self) -> bool:
        """Where they are free, there is nothing to guard or to split for."""
        return self.fight.sheet.dodge_cost != "free"

    @property
    def can_guard(self) -> bool:
        return (
            self.dodges_cost and not self.fighter.owner and not restrictions.why_not(self.fighter, "dodging")
        )

    @cached_property
    def others(self) -> list[Fighter]:
        return [other for other in self.fight.present if other is not self.fighter]

    @property
    def enemies(self) -> list[Fighter]:
        return [other for other in self.others if other.side != self.fighter.side]

    @property
    def allies(self) -> list[Fighter]:
        return [other for other in self.others if other.side == self.fighter.side]

    @cached_property
    def squad_of(self) -> dict[str, Squad]:
        return squads.by_member(self.fight)

    @property
    def duty(self) -> Duty | None:
        squad = self.squad_of.get(self.fighter.id) if self.fight.duties else None
        return self.fight.duties.get(squad.id) if squad else None

    @cached_property
    def target(self) -> Fighter | None:
        """Among those whom their squad was sent against, while any stands; else among all their enemies."""
        command = restrictions.order_to(self.fighter) if self.fighter.conditions else None
        if command and command.victim:
            return next((each for each in self.others if each.id == command.victim), None)
        ordered = self.among(squads.named_by(self.fight, self.duty.target)) if self.duty else None
        # With no other side in sight, a quarrel that they began themselves goes on.
        return ordered or self.among(
            self.enemies or [other for other in self.allies if other.id == self.fighter.last_target]
        )

    def can_target(self, other: Fighter) -> bool:
        if other is self.fighter or other.known_down:
            return False
        return not (other.hidden or restrictions.is_unseen(other)) or self.fighter.id in other.seen_by

    def among(self, others: list[Fighter]) -> Fighter | None:
        """Their last target, if still standing; else the side spreads itself over these. Never the fallen."""
        fighter = self.fighter
        for other in others:
            if (
                other.id == fighter.last_target
                and self.can_target(other)
                and not restrictions.is_running(other)
            ):
                return other
        standing = [other for other in others if self.can_target(other)]
        standing = [other for other in standing if not restrictions.is_running(other)] or standing
        # What is summoned or ridden is in the fight for another's sake, and a player spares bystanders.
        horses = {each.horse for each in (fighter, *self.others)}
        standing = [other for other in standing if not other.owner and other.id not in horses] or standing
        if fighter.player:
            standing = [other for other in standing if other.side != "others"] or standing
        comrades = [other.id for other in self.fight.present if other.side == fighter.side]
        return standing[comrades.index(fighter.id) % len(standing)] if standing else None

    @cached_property
    def weapon(self) -> Item:
        """What they last used on this target, or else their best. A player's own choice of weapon stands."""
        fight, fighter, target = self.fight, self.fighter, self.target
        usual, *others = weapons = fight.weapons(fighter)
        if target is None or (fighter.player and usual not in fight.setup.fists):
            return usual
        last = next((item for item in weapons if item.name == fighter.last_weapon), None)
        if last and not (self._is_loaded(last) or last.name == fighter.weapon):
            last = None
        if last and (fighter.player or fighter.last_target in ("", target.id)):
            return last
        if usual.leaves_the_hand or usual.ignites:
            # It is carried for what it does besides wounding.
            return usual
        worth = {item: self._worth(item, target) for item in others if self._may_beat(item, usual)}
        best = max(worth, key=worth.__getitem__, default=None)
        return best if best and worth[best] > CLEARLY_BETTER * self._worth(usual, target) else usual

    @cached_property
    def dice_to_hit(self) -> int:
        who, slot = self.fighter.id, self.slot
        action = Action(by=who, target=who, weapon=self.weapon, split=slot.halved, penalty=slot.penalty)
        return pools.to_hit(self.fight, action).size

    @property
    def keeps_half(self) -> bool:
        """Keeping half for a dodge is wasted once no enemy has an action left."""
        fight, fighter = self.fight, self.fighter
        if fighter.dodges != "split" or fighter.turn.dodging or not (self.dodges_cost and fight.sheet.splits):
            return False
        threatened = any(fight.fighters[later.who].side != fighter.side for later in fight.queue)
        return threatened and self.slot_is_whole and self.dice_to_hit > 1

    @property
    def usual_attack(self) -> c.Attack | None:
        if self.target is None:
            return None
        split: Literal["dodge"] | None = "dodge" if self.keeps_half else None
        fighter = self.fighter
        attack = c.Attack(
            by=fighter.id,
            target=self.target.id,
            weapon=self.weapon.name,
            draw=True,
            split=split,
            fire=self.fire,
        )
        if fighter.last_target == self.target.id:
            attack.range, attack.position = fighter.last_range, fighter.last_position
        return attack

    @property
    def fire(self) -> Fire:
        """A burst, where that is better or was a player's choice. Emptying the clip is never a default."""
        fighter, weapon, target = self.fighter, self.weapon, self.target
        if not (target and weapon.automatic) or guns.why_not(self.fight, fighter, weapon, "burst"):
            return "single"
        if fighter.player and fighter.last_weapon == weapon.name:
            return "burst" if fighter.last_fire == "burst" else "single"
        return "burst" if self._worth(weapon, target, "burst") > self._worth(weapon, target) else "single"

    @property
    def must_reload(self) -> bool:
        fighter = self.fighter
        return bool(fighter.fired) and self.weapon.name == fighter.weapon and not self._is_loaded(self.weapon)

    def _is_loaded(self, weapon: Item) -> bool:
        return not self.fight.sheet.ammunition or guns.rounds_left(self.fighter, weapon) != 0

    @property
    def usual_use(self) -> c.Use:
        """The form for a power or a maneuver as it opens, with none chosen yet."""
        target = self.target.id if self.target else None
        return c.Use(by=self.fighter.id, what="", target=target, split="dodge" if self.keeps_half else None)

    @property
    def can_attack(self) -> bool:
        if self.fighter.turn.felled or not (self.target and self.dice_to_hit):
            return False
        return not guns.why_not(self.fight, self.fighter, self.weapon)

    def can_use(self, choice: Choice) -> bool:
        return bool(self.target or choice.only_on or choice.definition.targets == "self")

    @property
    def pressing(self) -> c.Defer | c.Pass | c.Escape | c.Extinguish | c.Leave | None:
        """What comes before fighting: flames, a net, and their squad's order to guard or to flee."""
        fighter, who, duty = self.fighter, self.fighter.id, self.duty
        if not (fighter.conditions or duty) or fighter.turn.felled or restrictions.why_not(fighter, "deeds"):
            return None
        if fighter.has("burning"):
            return c.Extinguish(by=who, slot=self.slot_key)
        if duty and duty.to == "guard":
            slot = self.slot_key
            return c.Defer(by=who, slot=slot, to="dodge") if self.can_guard else c.Pass(by=who, slot=slot)
        if fighter.has("netted"):
            return c.Escape(by=who, slot=self.slot_key)
        return c.Leave(target=who, flees=True) if duty and duty.to == "flee" else None

    @cached_property
    def favorite(self) -> Choice | None:
        """The power or maneuver that leads. None: a plain attack, or Pass for whoever may not attack."""
        fight, fighter = self.fight, self.fighter
        has_cause = (
            fighter.conditions or fighter.last_action or self.must_reload or judging.powers_of(fight, fighter)
        )
        if fighter.turn.felled or not has_cause:
            return None
        usable = [each for each in choices.choices(fight, fighter) if each.takes_action and not each.why_not]
        if found := self._called_for(usable):
            return found
        fallen = {each.id for each in fight.fighters.values() if each.known_down}
        aimed = [each for each in usable if each.definition.targets != "self" and each.only_on not in fallen]
        if last := next((each for each in aimed if each.definition.name == fighter.last_action), None):
            # Whoever has got their hold has no need to get it again.
            if choices.is_in_force(fighter, last.definition):
                return next((each for each in reversed(aimed) if each.only_on), None)
            repeats = fighter.player and judging.is_worth_repeating(fight, last.definition)
            if self._may_work(last.definition) and (repeats or self._harms(last.definition)):
                return last
        # A power is never the default of one who passes as mortal.
        return None if fighter.passes_as_mortal else self._best_power(aimed)

    def _called_for(self, usable: list[Choice]) -> Choice | None:
        """What their state asks for: to run, to break free, to finish what is begun, to reload."""
        fighter = self.fighter
        urged, begun = restrictions.urged(fighter), {fighter.last_action} & set(fighter.preparing)
        found = [
            *(each for each in usable if each.definition.name == urged),
            *(each for each in usable if judging.is_a_way_out(fighter, each.definition)),
            *(each for each in usable if each.definition.name in begun),
            *(each for each in usable if self.must_reload and each.definition.does(Reload)),
        ]
        if not found and (
            last := next((it for it in usable if it.definition.name == fighter.last_action), None)
        ):
            # A diablerie is lost by anything else.
            begun_on = (each.other for each in fighter.conditions if each.definition.ends_on == "action")
            if last.definition.does(Devour) and (victim := next(begun_on, "")):
                return last._replace(only_on=victim)
        return found[0] if found else None

    @property
    def needs_details(self) -> bool:
        """Whether a person at the table would be asked for more, such as several targets."""
        choice = None if self.pressing else self.favorite
        return bool(choice and self.can_use(choice) and asks_more(choice.definition))

    @property
    def command(self) -> c.Command:
        if pressing := self.pressing:
            return pressing
        if (choice := self.favorite) and self.can_use(choice):
            use = as_used(self.usual_use, choice)
            if choice.definition.targets == "several" and not self.fighter.preparing.get(use.what):
                use.targets = [each.id for each in self.enemies if self.can_target(each)]
            return use
        if not choice and self.can_attack and not restrictions.why_not(self.fighter, "attacks"):
            return self.usual_attack or c.Pass(by=self.fighter.id)
        return c.Pass(by=self.fighter.id)

    def _best_power(self, aimed: list[Choice]) -> Choice | None:
        """Their highest that sets a foe back, unless a weapon is better or was their choice."""
        fighter, can_strike = self.fighter, not restrictions.why_not(self.fighter, "attacks")
        last = self.fight.catalog.actions.get(fighter.last_action)
        has_opened = last is not None and not self._harms(last)
        powers = [
            each
            for each in aimed
            if each.definition.sort == "power"
            and judging.sets_back(self.fight, each.definition)
            and self._may_work(each.definition)
            # What does no harm opens a fight, and would never finish one.
            and (self._harms(each.definition) or fighter.player or not (can_strike and has_opened))
        ]
        best = max(
            powers,
            key=lambda each: (each.definition.needs.level, judging.skill(fighter, each.definition)),
            default=None,
        )
        if best is None or not can_strike:
            return best
        if fighter.last_target and not fighter.last_action:
            return None
        at_arms = fighter.dots("dexterity") + fighter.dots(self.weapon.ability)
        return best if judging.skill(fighter, best.definition) > at_arms else None

    def _may_work(self, definition: ActionDefinition) -> bool:
        """A player is told no more of the target than the table can see."""
        fighter, target = self.fighter, self.target
        if target is None or definition.needs.on_other:
            return True
        if choices.why_needless(fighter, definition, [target]):
            return False
        if fighter.player:
            return not definition.needs.target_has or target.has(definition.needs.target_has)
        return numbers.target_meets(definition.needs, fighter, target)

    def _harms(self, definition: ActionDefinition) -> bool:
        if definition.strike and definition.strike.harm == "wounds":
            return True
        thirsty = (
            self.target and results.blood_in(self.target) and self.fighter.blood < self.fighter.blood_pool
        )
        return any(
            isinstance(each, Damage) or (isinstance(each, TakeBlood) and each.kept and thirsty)
            for each in definition.effects
        )

    def _may_beat(self, item: Item, usual: Item) -> bool:
        if item.fits("shield") or disguise.hides_weapon(self.fighter, item) or not self._is_loaded(item):
            return False
        if self.fighter.player and item.innate == "vampires":
            # Whether to bare fangs is the player's to say.
            return False
        is_plainer = (
            item.damage_type == "bashing"
            and usual.adds_strength
            and not usual.stake
            and (item.dice or 0) <= (usual.dice or 0)
        )
        return not (is_plainer and self.fighter.dots(item.ability) <= self.fighter.dots(usual.ability))

    def _worth(self, weapon: Item, target: Fighter, fire: Fire = "single") -> float:
        """Roughly the levels that an attack would do: enough to rank weapons, and far cheaper than odds."""
        fight, action = self.fight, Action(by=self.fighter.id, target=target.id, weapon=weapon, fire=fire)
        if aims.breaks(fight, action):
            return 0.0
        to_hit, harm = pools.to_hit(fight, action), pools.harm_of(fight, action)
        damage, soak = pools.damage(fight, action), pools.soak(fight, harm)
        hit = 1 - ((to_hit.difficulty - 1) / 10) ** to_hit.size
        extra = max(0.0, _mean(to_hit) - to_hit.size / 10 - 1) / 2
        through = NormalDist(_mean(damage) + extra - _mean(soak), max(1, damage.size + soak.size) ** 0.5 / 2)
        levels = through.mean * (1 - through.cdf(0)) + through.variance * through.pdf(0)
        halved = pools.levels_taken(fight, replace(harm, levels=2), 0) < 2
        return hit * levels / (2.5 if halved else 1)


def asks_more(definition: ActionDefinition) -> bool:
    throws = definition.strike is not None and definition.strike.weapon == "thrown"
    return definition.targets == "several" or definition.cost.chosen_blood or throws


def as_used(form: c.Use, choice: Choice) -> c.Use:
    """What its button would post from a form that stands as `form`."""
    target = None if choice.definition.targets == "self" else choice.only_on or form.target
    return replace(form, what=choice.definition.name, target=target)


def _mean(pool: Pool) -> float:
    return pool.size * (11 - pool.difficulty) / 10 + pool.automatic_successes

"""What a fighter can do from the catalog, with what, and to whom."""

from typing import NamedTuple

from msgspec.structs import replace

from combat.engine.actions import conditions, costs, effects
from combat.engine.basics import MOST_DICE
from combat.engine.catalog import descriptions
from combat.engine.catalog.built_in import BUILT_IN_CONDITIONS
from combat.engine.catalog.schema import (
    ActionDefinition,
    Activity,
    AddCondition,
    Devour,
    Needs,
    Release,
    Reload,
    Remind,
)
from combat.engine.errors import Refused
from combat.engine.model.action import Action
from combat.engine.model.dice import Pool
from combat.engine.model.fight import Fight, Slot
from combat.engine.model.fighter import Fighter
from combat.engine.model.items import Item
from combat.engine.rules import guns, modifiers, numbers, pools, restrictions
from combat.engine.rules.numbers import Scope
from combat.engine.visibility import disguise, held, sight
from combat.engine.words import possessive


class Choice(NamedTuple):
    definition: ActionDefinition
    # Why the rules forbid it just now, or nothing.
    why_not: str
    takes_action: bool
    # The one fighter whom it must be used on, if there is one.
    only_on: str


def choices(fight: Fight, fighter: Fighter) -> list[Choice]:
    """Their powers, the maneuvers that apply, then the powers that change nothing in a fight.

    For a player, `fight` is their projection of it.
    """
    usable = [
        each for each in known(fight, fighter) if each.sort != "check" and _applies(fight, fighter, each)
    ]
    usable.sort(key=lambda each: (not matters_in_a_fight(each), each.sort != "power"))
    return [choice(fight, fighter, each) for each in usable]


def choice(fight: Fight, fighter: Fighter, definition: ActionDefinition) -> Choice:
    slot = next((slot for slot in fight.queue if slot.who == fighter.id), None)
    price, bound = costs.payment(fighter, definition, None), bound_to(fight, fighter, definition)
    reason = why_not(fight, fighter, definition, price, slot) or ""
    return Choice(
        definition, reason, price.takes_action, bound[0] if bound and definition.targets == "one" else ""
    )


def checks(fight: Fight, fighter: Fighter) -> list[ActionDefinition]:
    """Those that the Storyteller can call on this fighter."""
    return [each for each in known(fight, fighter) if each.sort == "check" and each.targets == "self"]


def known(fight: Fight, fighter: Fighter) -> list[ActionDefinition]:
    """The definitions whose needs they meet, in the catalog's order."""
    catalog = fight.catalog
    traits = {"", "willpower", "blood", *fighter.traits, *fighter.boosts}
    names: set[str] = set()
    for condition in fighter.conditions:
        traits.update(boost.trait for boost in condition.definition.boosts)
        names.update(condition.definition.grants)
    names.update(each.name for trait in traits for each in catalog.by_trait.get(trait, ()))
    found = (
        catalog.actions[name]
        for name in sorted(names & catalog.places.keys(), key=catalog.places.__getitem__)
    )
    return [each for each in found if knows(fighter, each)]


def knows(fighter: Fighter, definition: ActionDefinition) -> bool:
    granted = any(definition.name in each.definition.grants for each in fighter.conditions)
    return numbers.user_meets(replace(definition.needs, trait="") if granted else definition.needs, fighter)


def bound_to(fight: Fight, user: Fighter, definition: ActionDefinition) -> list[str]:
    """Whom it must be used on: the other party to a hold, or those it was begun for, while they stand."""
    if (begun := user.preparing.get(definition.name)) and not definition.needs.on_other:
        meant = [fight.fighters[who] for who in begun.targets if who in fight.fighters]
        return [
            each.id for each in meant if not (each.gone or each.known_down or (each.hidden and user.player))
        ]
    return numbers.other_parties(definition.needs, user)


def activities(definition: ActionDefinition) -> list[Activity]:
    """What a condition must forbid to forbid this. Checks and letting go are never forbidden."""
    found: list[Activity] = ["attacks"] if definition.attacks else []
    if definition.sort == "power":
        return [*found, "powers"]
    return found or (["deeds"] if definition.cost.actions or definition.against else [])


def why_not(
    fight: Fight, fighter: Fighter, definition: ActionDefinition, price: costs.Payment, slot: Slot | None
) -> str | None:
    if not knows(fighter, definition):
        needs = definition.needs
        if needs.user_has in BUILT_IN_CONDITIONS and not fighter.has(needs.user_has):
            return f"{fighter.name} is not {needs.user_has}."
        own = Needs(
            needs.trait,
            needs.level,
            needs.user_kinds,
            needs.user_has,
            user_lacks=needs.user_lacks,
            first_move=needs.first_move,
        )
        return f"{definition.name} needs {descriptions.needs(own)}."
    if fighter.known_down and not (slot and slot.overruled):
        return f"{fighter.name} is {fighter.down} and cannot act."
    for activity in activities(definition) if fighter.conditions else ():
        # Whoever may still use powers may use those that attack.
        excused = activity == "attacks" and definition.sort == "power" and _is_only_held(fighter)
        if not excused and (reason := restrictions.why_not(fighter, activity, definition.name)):
            return reason
    if definition.sort == "power" and price.takes_action and slot and slot.celerity:
        return "Celerity actions buy attacks and maneuvers, not powers."
    return costs.why_not(fight, fighter, price)


def why_needless(
    user: Fighter, definition: ActionDefinition, targets: list[Fighter], x: int = 0
) -> str | None:
    """Nobody pays for what is already in force, as far as the table can see."""
    cost = definition.cost
    is_paid = cost.blood or cost.chosen_blood or cost.willpower
    if (
        not definition.effects
        or definition.sort == "check"
        or definition.strike
        or (definition.roll and not is_paid)
    ):
        return None
    for effect in definition.effects:
        if not isinstance(effect, AddCondition) or effect.lasts == "turns" or effect.adds_up_to:
            return None
        hits = Scope(user, targets, x=x).value(effect.count) if effect.lasts == "hits" else 0
        for bearer in targets if targets and effect.to == "target" else [user]:
            there = bearer.condition(effect.condition)
            shows = there and (
                bearer is user or (sight.is_seen(bearer, there) and not there.held and not there.shown_name)
            )
            if not (there and shows and (there.until is None or effect.lasts == "round")):
                return None
            if there.hits and not 0 < hits <= there.hits:
                return None
    return f"{definition.name} is already in force."


def why_not_on(
    fight: Fight,
    user: Fighter,
    definition: ActionDefinition,
    targets: list[Fighter],
    *,
    knows_blood: bool = True,
) -> str | None:
    """What plainly rules it out for these targets."""
    if definition.does(Reload) and not guns.to_reload(fight, user):
        return f"{user.name} has nothing in hand that needs reloading."
    for target in targets if definition.sort != "check" else ():
        if target.conditions and (reason := restrictions.why_not_target(user, held.as_seen(fight, target))):
            return reason
        if definition.does(Devour) and (reason := _why_not_devour(user, target, knows_blood=knows_blood)):
            return reason
    return None


def _why_not_devour(user: Fighter, victim: Fighter, *, knows_blood: bool) -> str | None:
    """D5. A player is not told whether the victim is a vampire with no blood: the attempt only fails."""
    if not can_feed_on(user, victim):
        return f"{victim.name} must be down, or held by {user.name}."
    if knows_blood and (victim.kind != "vampire" or victim.blood or victim.has("dead")):
        return "Only a vampire with no blood left can be devoured."
    goes_on = any(each.other == victim.id and each.definition.ends_on == "action" for each in user.conditions)
    if knows_blood and f"devouring {victim.id}" in user.moments and not goes_on:
        return f"{user.name} broke off, and {possessive(victim.name)} soul is lost."
    return None


def can_feed_on(user: Fighter, victim: Fighter) -> bool:
    """Whether they hold the victim, or stand over a fallen one (D3)."""
    holds = any(each.lasts == "grip" and each.other == victim.id for each in user.conditions)
    return victim is not user and (holds or bool(victim.known_down))


def gives_orders(fight: Fight, definition: ActionDefinition) -> bool:
    added = (
        fight.catalog.conditions.get(each.condition)
        for each in definition.effects
        if isinstance(each, AddCondition)
    )
    return any(each and each.takes_order for each in added)


def scope_of(
    fight: Fight, user: Fighter, targets: list[Fighter], definition: ActionDefinition, x: int
) -> Scope:
    """An action with no target reads the foes in sight: with no other side, everyone else."""
    if definition.targets == "self" and not targets:
        others = [each for each in fight.present if not each.hidden and user.id not in (each.id, each.owner)]
        foes = [each for each in others if each.side != user.side] or others
        targets = [each for each in foes if not each.known_down]
    return Scope(user, targets, x=x)


def weapon_of(fight: Fight, definition: ActionDefinition, scope: Scope, named: str | None) -> Item:
    user, strike = scope.user, definition.strike
    assert strike is not None
    if strike.weapon in ("in_hand", "thrown"):
        own = throwable(fight, user) if strike.weapon == "thrown" else fight.weapons(user)
        weapon = next((item for item in own if named in (None, item.name)), None)
        if weapon is None and strike.weapon == "in_hand":
            # The Storyteller can name a weapon that they do not own.
            weapon = fight.item(named)
        if weapon is None:
            raise Refused(f"{user.name} has no {named or 'weapon'} to use for {definition.name}.")
        if not weapon.fits("weapon"):
            raise Refused(f"{named} is not a weapon.")
    elif strike.weapon == "bite" and (fangs := fight.setup.fangs):
        weapon = next((item for item in fight.weapons(user) if item.name == fangs[0].name), fangs[0])
    else:
        weapon = Item(
            disguise.name_for(user, definition),
            dice=max(-MOST_DICE, min(MOST_DICE, scope.value(strike.damage))),
            damage_type=strike.damage_type,
            ability="brawl",
            natural=strike.weapon != "power",
        )
    if strike.weapon == "thrown" or strike.ranged or not strike.strength:
        weapon = replace(
            weapon,
            gun=weapon.gun and strike.weapon != "thrown",
            ranged=weapon.ranged or strike.ranged,
            adds_strength=weapon.adds_strength and bool(strike.strength),
        )
    return weapon


def throwable(fight: Fight, fighter: Fighter) -> list[Item]:
    """What they carry, before what is in their hand."""
    items = (fight.items[name] for name in dict.fromkeys([*fighter.carried, fighter.weapon]) if name)
    return [item for item in items if item.fits("weapon") and not item.natural and fighter.uses_gear]


def first_pool(
    fight: Fight, fighter: Fighter, definition: ActionDefinition, targets: list[Fighter]
) -> Pool | None:
    """The user's own roll with no choice made but the targets. None if there is no roll."""
    scope = scope_of(fight, fighter, targets, definition, costs.payment(fighter, definition, None).x)
    if definition.strike:
        target, weapon = (targets or [fighter])[0], weapon_of(fight, definition, scope, None)
        return pools.to_hit(
            fight, Action(by=fighter.id, target=target.id, weapon=weapon, definition=definition)
        )
    if definition.roll is None:
        return None
    return pools.of_traits(
        fight, fighter, effects.trait_roll(definition.roll, scope, definition.name, definition.sort)
    )


def difficulty_is_secret(definition: ActionDefinition) -> bool:
    """Whether it comes from another's traits. A player then learns it only on rolling."""
    return definition.roll is not None and numbers.reads_target(definition.roll.difficulty)


def matters_in_a_fight(definition: ActionDefinition) -> bool:
    """A power does if it strikes, or has an effect besides a note."""
    return (
        definition.sort != "power"
        or definition.strike is not None
        or any(not isinstance(each, Remind) for tier in definition.success for each in tier.effects)
    )


def does_only(definition: ActionDefinition, kind: type) -> bool:
    own = definition.effects
    return bool(own) and not definition.strike and all(isinstance(each, kind) for each in own)


def is_in_force(fighter: Fighter, definition: ActionDefinition) -> bool:
    """Whether they have, for good, all the conditions that it would give its user."""
    own = [
        each
        for each in definition.effects
        if isinstance(each, AddCondition) and (each.to == "user" or definition.targets == "self")
    ]
    return bool(own) and all(
        each.lasts not in ("turns", "hits") and not each.adds_up_to and fighter.has(each.condition)
        for each in own
    )


def _applies(fight: Fight, fighter: Fighter, definition: ActionDefinition) -> bool:
    if definition.targets == "self" and not definition.roll and is_in_force(fighter, definition):
        return False
    if definition.does(Reload):
        return guns.to_reload(fight, fighter) is not None
    if definition.does(Devour):
        return any(can_feed_on(fighter, each) and not each.has("dead") for each in fight.present)
    if (wanted := definition.needs.target_has) and definition.sort == "maneuver":
        return any(each.has(wanted) for each in fight.present if each is not fighter)
    if not _suits_a_weapon(fight, fighter, definition):
        return False
    if does_only(definition, Release):
        return bool(conditions.kept_by(fight, fighter))
    return not (definition.strike and definition.strike.weapon == "thrown" and not throwable(fight, fighter))


def _suits_a_weapon(fight: Fight, fighter: Fighter, definition: ActionDefinition) -> bool:
    """Taking aim is offered only to one who has something to shoot or throw."""
    if definition.sort != "maneuver" or definition.roll or definition.strike or definition.targets == "self":
        return True
    added = [
        fight.catalog.conditions.get(each.condition)
        for each in definition.effects
        if isinstance(each, AddCondition)
    ]
    own = [modifier for each in added if each for modifier in each.modifiers]
    return not own or any(modifiers.suits(each, weapon) for each in own for weapon in fight.weapons(fighter))


def _is_only_held(fighter: Fighter) -> bool:
    """Whether what forbids their attacks only binds the body, and so leaves them every power."""
    forbidden = [each.definition.forbids for each in fighter.conditions]
    return all("deeds" in each for each in forbidden if "attacks" in each)

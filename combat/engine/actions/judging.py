"""What a definition is good for, read from its parts. The chooser goes by this, never by a power's name."""

from combat.engine.actions import choices
from combat.engine.catalog.schema import (
    ActionDefinition,
    AddCondition,
    CallCheck,
    Damage,
    Devour,
    Number,
    RemoveCondition,
    TakeBlood,
)
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.rules import modifiers, numbers


def is_worth_repeating(fight: Fight, definition: ActionDefinition) -> bool:
    """Not what only concerns its user, as taking aim does."""
    if definition.sort == "power":
        return sets_back(fight, definition)
    on_whom = {getattr(each, "to", "target") for each in definition.effects}
    return not definition.does(Devour) and on_whom != {"user"}


def sets_back(fight: Fight, power: ActionDefinition) -> bool:
    """Whether it wounds or drains its target, or costs them actions or dice. No other is a default."""

    def hinders(added: AddCondition) -> bool:
        if (rule := fight.catalog.conditions.get(added.condition)) is None:
            # One of the rules' own.
            return True
        takes_dice = added.dice != Number() and not rule.uses_figure
        general = [it for it in rule.modifiers if not (it.named or it.rolled)]
        return (
            takes_dice or bool(rule.forbids) or any(it.dice <= 0 or it.whose == "against" for it in general)
        )

    on_them = [it for tier in power.success for it in tier.effects if getattr(it, "to", "target") == "target"]
    return power.strike is not None or any(
        isinstance(each, Damage | CallCheck)
        or (isinstance(each, TakeBlood) and each.kept)
        or (isinstance(each, AddCondition) and hinders(each))
        for each in on_them
    )


def powers_of(fight: Fight, fighter: Fighter) -> list[ActionDefinition]:
    by_trait = fight.catalog.powers_by_trait
    if not (traits := by_trait.keys() & ("", *fighter.traits)):
        return []
    own = (each for trait in traits for each in by_trait[trait] if choices.knows(fighter, each))
    return sorted(own, key=lambda each: each.name)


def is_a_way_out(fighter: Fighter, definition: ActionDefinition) -> bool:
    """Breaking a hold, getting up, and whatever else a condition leaves them."""
    ends = (
        each.condition
        for each in definition.effects
        if isinstance(each, RemoveCondition) and each.to == "user"
    )
    return definition.needs.user_has in ends or any(
        definition.name in each.definition.allows for each in fighter.conditions
    )


def arms_them(fight: Fight, fighter: Fighter, power: ActionDefinition) -> bool:
    """Whether it is a sure and quick gain in dots or in weapons."""
    if power.targets != "self" or power.roll or power.cost.actions > 1 or power.cost.blood >= fighter.blood:
        return False
    given = [
        fight.catalog.conditions.get(each.condition)
        for each in power.effects
        if isinstance(each, AddCondition)
    ]
    in_hand = fight.gear(fighter, "weapon")
    return any(
        not fighter.has(each.name)
        and not each.forbids
        and (
            each.weapon
            or each.boosts
            or any(it.becomes and modifiers.suits(it, in_hand) for it in each.modifiers)
        )
        for each in given
        if each
    )


def skill(fighter: Fighter, definition: ActionDefinition) -> int:
    """The dots behind its roll. Wounds, gear and a saddle do not change what a fighter is best at."""
    roll = definition.strike or definition.roll
    return roll.dice + sum(numbers.rating(fighter, trait) for trait in roll.traits) if roll else 0

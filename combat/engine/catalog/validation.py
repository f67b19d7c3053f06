"""Refusing a definition that cannot work, with the cause."""

import re
from collections.abc import Collection, Iterator

import msgspec
from msgspec.structs import astuple

from combat.engine.catalog import schema as p
from combat.engine.catalog.built_in import BUILT_IN_CONDITIONS
from combat.engine.catalog.links import named_by, walk
from combat.engine.errors import Refused

# Besides traits, a number can read these.
FIGURES = ("willpower", "willpower_left", "blood", "generation", p.FIGURE, p.HEALTH_BOXES)
CHANGING = (
    "dice",
    "trait",
    "harder",
    "difficulty",
    "becomes",
    "halves",
    "least",
    "rerolls_tens",
    "no_willpower",
    "levels",
)
MOST_DEFINITIONS = 500
# A number's cap can have a cap, and a check can call a check, only so far.
MOST_CAPS = 3
MOST_CHECKS_DEEP = 3
MOST_CHECKS_CALLED = 20
# Deeper than any definition that keeps to `MOST_CAPS`, and shallow enough to be walked.
DEEPEST = 30


def check(catalog: p.Catalog, traits: Collection[str]) -> None:
    if len(catalog.definitions) > MOST_DEFINITIONS:
        raise Refused(f"A catalog holds at most {MOST_DEFINITIONS} definitions.")
    for definition in catalog.definitions:
        if fault := next(faults(definition, catalog, traits), None):
            raise Refused(f"{definition.name or 'A definition'}: {fault}")


def faults(
    definition: p.ActionDefinition | p.ConditionDefinition, catalog: p.Catalog, traits: Collection[str]
) -> Iterator[str]:
    """`catalog` is the one that it is to stand in, and `traits` are all that its campaign knows."""
    if not definition.name.strip():
        yield "It needs a name."
    if _depth(definition) > DEEPEST or any(
        _caps(part) > MOST_CAPS for part in walk(definition) if isinstance(part, p.Number)
    ):
        yield f"A number's caps go at most {MOST_CAPS} deep."
        return
    if b"\\u0000" in msgspec.json.encode(definition):
        yield "Its text has a NUL character in it."
    yield from _unknown_names(definition, catalog, traits)
    yield from _of_pools(definition)
    if isinstance(definition, p.ConditionDefinition):
        yield from _of_condition(definition, catalog)
        return
    yield from _of_rolls(definition)
    yield from _of_targets(definition)
    yield from _of_numbers(definition)
    yield from _of_effects(definition, catalog)
    yield from _of_lines(definition)


def _unknown_names(
    definition: p.ActionDefinition | p.ConditionDefinition, catalog: p.Catalog, traits: Collection[str]
) -> Iterator[str]:
    known: dict[str, Collection[str]] = {
        "trait": {*traits, *FIGURES},
        "condition": {*catalog.conditions, *BUILT_IN_CONDITIONS},
        "action": catalog.actions,
    }
    for link in named_by(definition):
        if link.kind in known and link.name not in known[link.kind]:
            yield f"There is no {link.kind} called “{link.name}”."
    if any(
        isinstance(part, p.Factor) and part.of in ("user", "target") and not part.trait
        for part in walk(definition)
    ):
        yield "A number reads a trait of the user or the target, but does not say which."


def _of_condition(definition: p.ConditionDefinition, catalog: p.Catalog) -> Iterator[str]:
    if definition.name.lower().replace(" ", "_") in BUILT_IN_CONDITIONS:
        yield f"The rules have a condition of their own called “{definition.name}”."
    if definition.allows and not definition.forbids:
        yield "It names definitions that it allows, but forbids nothing."
    if any(not boost.trait or not boost.dots for boost in definition.boosts):
        yield "A change to a trait needs the trait, and its dots."
    if definition.weapon and not definition.weapon.name:
        yield "Its weapon needs a name."
    if definition.name and definition.tied_to == definition.name:
        yield "It is tied to itself."
    for change in definition.modifiers:
        yield from _of_change(change)
    for reaction in definition.reactions:
        yield from _of_reaction(definition, reaction, catalog)
    yield from _of_timing(definition, catalog)


def _of_timing(definition: p.ConditionDefinition, catalog: p.Catalog) -> Iterator[str]:
    if definition.always and (
        definition.hides or definition.runs or definition.tied_to or definition.ends_on != "nothing"
    ):
        yield "A rule that always applies cannot also hide its bearer, make them run, or end."
    if definition.offers:
        yield from _not_a_check(definition.offers.check, catalog)
        if definition.offers.when == "attacked" and not definition.offers.check:
            yield "Name the check that an attacker is offered."


def _of_reaction(
    definition: p.ConditionDefinition, reaction: p.Reaction, catalog: p.Catalog
) -> Iterator[str]:
    if not reaction.effects:
        yield "One of its moments has no effect. Give it one."
    yield from _of_effects(p.ActionDefinition(definition.name, success=(p.Tier(reaction.effects),)), catalog)


def _of_change(change: p.Modifier) -> Iterator[str]:
    if change.levels and change.roll != "soak":
        yield "Only a change to soak can add levels."
    if change.becomes and change.roll != "damage":
        yield "Only a change to damage can change its type."
    if change.only_type and change.roll != "soak":
        yield "Only a change to soak can be limited to one type of damage."
    if not any(getattr(change, name) for name in CHANGING):
        yield "One of its changes changes nothing."


def _not_a_check(name: str, catalog: p.Catalog) -> Iterator[str]:
    if name in catalog.actions and catalog.actions[name].sort != "check":
        yield f"“{name}” is not a check, so it cannot be called for."


def _of_rolls(definition: p.ActionDefinition) -> Iterator[str]:
    if definition.strike and (definition.roll or definition.against):
        yield "It has both a roll and an attack. Choose one."
    if not definition.roll and (definition.against or definition.adds_up or definition.sure_against):
        yield "Being opposed, adding up and working with no roll on some all need a roll."
    if definition.strike and not (
        definition.strike.traits or definition.strike.adds_weapon_ability or definition.strike.dice > 0
    ):
        yield "The attack needs traits or dice to hit with."
    if not (definition.roll or definition.strike) and (definition.failure or definition.botch):
        yield "It has no roll, so it can never fail or botch."
    if any(tier.of_damage for tier in definition.success) and (
        not definition.strike or definition.strike.harm == "none"
    ):
        yield "It counts an attack's damage, but rolls none."
    if not (
        definition.roll
        or definition.effects
        or any(tier.means for tier in definition.success)
        or (definition.strike and definition.strike.harm == "wounds")
    ):
        yield "It does nothing. Give it an effect."


def _of_pools(definition: p.ActionDefinition | p.ConditionDefinition) -> Iterator[str]:
    for part in walk(definition):
        if isinstance(part, p.RollSpec) and not part.traits and part.dice <= 0:
            yield "A roll needs traits or dice."
        number = part.difficulty if isinstance(part, p.RollSpec | p.CallCheck | p.Offering) else None
        if number is None or number.most:
            continue
        can_fall, can_rise = (any(each.times * way > 0 for each in number.plus) for way in (-1, 1))
        if (number.base > 10 and not can_fall) or (number.base < 2 and not can_rise):
            yield f"A difficulty runs from 2 to 10, and cannot be {number.base}."


def _of_targets(definition: p.ActionDefinition) -> Iterator[str]:
    if definition.strike and (definition.targets != "one" or not definition.cost.actions):
        yield "An attack takes an action, and has one target."
    if definition.targets == "self" and (
        definition.against or any(isinstance(each, p.TakeBlood) and each.kept for each in definition.effects)
    ):
        yield "It needs another to oppose it or to take blood from, but has no target."
    if definition.most_targets and definition.targets != "several":
        yield "It limits its targets, but does not have several."
    if definition.needs.on_other and (not definition.needs.user_has or definition.targets != "one"):
        yield "To be used on the other party to a condition, it must need that condition and have one target."
    if definition.sort == "check" and (
        definition.cost != p.Cost(actions=0)
        or not definition.roll
        or (definition.targets != "self") != definition.does(p.Notice)
    ):
        yield "A check is a roll by one fighter alone, and costs nothing."
    if any(not cause.name for cause in definition.causes):
        yield "A cause needs a name."
    if definition.offered and definition.sort != "check":
        yield "Only a check can be offered."
    if definition.cost.blood and definition.cost.chosen_blood:
        yield "Its blood is either fixed or chosen."


def _of_numbers(definition: p.ActionDefinition) -> Iterator[str]:
    def reads(source: str, *parts: object) -> bool:
        return any(isinstance(each, p.Factor) and each.of == source for each in walk(parts))

    if reads("x", definition) and not definition.cost.chosen_blood:
        yield "It uses X, but its blood is not chosen."
    if reads(
        "successes", definition.roll, definition.strike, *(tier.at_least for tier in definition.success)
    ):
        yield "A roll cannot depend on its own successes."
    if reads("successes", definition) and not (definition.roll or definition.strike):
        yield "It uses successes, but has no roll."


def _of_effects(definition: p.ActionDefinition, catalog: p.Catalog) -> Iterator[str]:
    if any(
        not getattr(each, name, "named")
        for each in definition.effects
        for name in ("condition", "name", "text", "trait", *["check"] * isinstance(each, p.CallCheck))
    ):
        yield "An effect lacks its condition, check, name or note."
    for effect in definition.effects:
        if isinstance(effect, p.CallCheck):
            yield from _not_a_check(effect.check, catalog)
        if isinstance(effect, p.AddCondition):
            yield from _of_added(effect)
        if isinstance(effect, p.Damage) and effect.amount == p.Number() and not effect.adds_strength:
            yield "Its damage is nothing. Give it an amount."
        if isinstance(effect, p.Damage) and effect.adds_strength and not effect.rolled:
            yield "Strength adds only to damage that is rolled."
        if (
            isinstance(effect, p.AddCondition)
            and effect.condition in BUILT_IN_CONDITIONS
            and effect.lasts not in ("fight", "removed")
        ):
            yield f"“{effect.condition}” is the rules' own, and lasts until it is removed."
    yield from _of_calls(definition, catalog)


def _of_added(effect: p.AddCondition) -> Iterator[str]:
    if effect.lasts in ("turns", "hits") and not effect.count.plus and effect.count.base < 1:
        yield f"“{effect.condition}” would last {effect.count.base} {effect.lasts}. Give it 1 or more."
    if effect.lasts == "always":
        yield "A condition that always applies says so itself, and is not added by an effect."


def _of_calls(definition: p.ActionDefinition, catalog: p.Catalog) -> Iterator[str]:
    """Follows every chain of checks that it could set off, and stops at the first that goes too far."""
    chains, called = [[definition]], 0
    while chains:
        chain = chains.pop()
        for name in (each.check for each in chain[-1].effects if isinstance(each, p.CallCheck)):
            names, called = [*(each.name for each in chain), name], called + 1
            if name in names[:-1]:
                yield f"It calls itself: {' calls '.join(names)}."
            elif len(chain) > MOST_CHECKS_DEEP:
                yield f"Checks can call checks at most {MOST_CHECKS_DEEP} deep: {' calls '.join(names)}."
            elif called > MOST_CHECKS_CALLED:
                yield f"It could set off more than {MOST_CHECKS_CALLED} checks."
            else:
                chains += [[*chain, catalog.actions[name]]] if name in catalog.actions else []
                continue
            return


def _caps(number: p.Number) -> int:
    return 1 + _caps(number.most) if number.most else 0


def _depth(definition: p.ActionDefinition | p.ConditionDefinition) -> int:
    """Found with no recursion, since it may be too deep for that."""
    parts: list[object] = [definition]
    depth = 0
    while parts and depth <= DEEPEST:
        inner = (astuple(part) if isinstance(part, msgspec.Struct) else part for part in parts)
        parts, depth = [each for part in inner if isinstance(part, tuple) for each in part], depth + 1
    return depth


def _of_lines(definition: p.ActionDefinition) -> Iterator[str]:
    for word in re.findall(r"\{(.*?)\}", " ".join(definition.lines)):
        if word.replace("’", "'") not in p.PLACEHOLDERS:
            allowed = ", ".join(f"{{{name}}}" for name in p.PLACEHOLDERS)
            yield f"A line cannot hold {{{word}}}. It can hold {allowed}."

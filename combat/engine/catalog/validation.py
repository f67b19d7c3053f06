"""Refusing a row that cannot work, with the cause."""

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
MOST_ROWS = 500
# A number's cap can have a cap, and a check can call a check, only so far.
MOST_CAPS = 3
MOST_CHECKS_DEEP = 3
MOST_CHECKS_CALLED = 20
# Deeper than any definition that keeps to `MOST_CAPS`, and shallow enough to be walked.
DEEPEST = 30


def check(catalog: p.Catalog, traits: Collection[str]) -> None:
    if len(catalog.rows) > MOST_ROWS:
        raise Refused(f"A catalog holds at most {MOST_ROWS} rows.")
    for row in catalog.rows:
        if fault := next(faults(row, catalog, traits), None):
            raise Refused(f"{row.name or 'A row'}: {fault}")


def faults(
    row: p.ActionDefinition | p.ConditionDefinition, catalog: p.Catalog, traits: Collection[str]
) -> Iterator[str]:
    """`catalog` is the one that the row is to stand in, and `traits` are all that its campaign knows."""
    if not row.name.strip():
        yield "It needs a name."
    if _depth(row) > DEEPEST or any(
        _caps(part) > MOST_CAPS for part in walk(row) if isinstance(part, p.Number)
    ):
        yield f"A number's caps go at most {MOST_CAPS} deep."
        return
    if b"\\u0000" in msgspec.json.encode(row):
        yield "Its text has a NUL character in it."
    yield from _unknown_names(row, catalog, traits)
    yield from _of_pools(row)
    if isinstance(row, p.ConditionDefinition):
        yield from _of_condition(row, catalog)
        return
    yield from _of_rolls(row)
    yield from _of_targets(row)
    yield from _of_numbers(row)
    yield from _of_effects(row, catalog)
    yield from _of_lines(row)


def _unknown_names(
    row: p.ActionDefinition | p.ConditionDefinition, catalog: p.Catalog, traits: Collection[str]
) -> Iterator[str]:
    known: dict[str, Collection[str]] = {
        "trait": {*traits, *FIGURES},
        "condition": {*catalog.conditions, *BUILT_IN_CONDITIONS},
        "action": catalog.actions,
    }
    for link in named_by(row):
        if link.kind in known and link.name not in known[link.kind]:
            yield f"There is no {link.kind} called “{link.name}”."
    if any(
        isinstance(part, p.Factor) and part.of in ("user", "target") and not part.trait for part in walk(row)
    ):
        yield "A number reads a trait of the user or the target, but does not say which."


def _of_condition(row: p.ConditionDefinition, catalog: p.Catalog) -> Iterator[str]:
    if row.name.lower().replace(" ", "_") in BUILT_IN_CONDITIONS:
        yield f"The rules have a condition of their own called “{row.name}”."
    if row.allows and not row.forbids:
        yield "It names rows that it allows, but forbids nothing."
    if any(not boost.trait or not boost.dots for boost in row.boosts):
        yield "A change to a trait needs the trait, and its dots."
    if row.weapon and not row.weapon.name:
        yield "Its weapon needs a name."
    if row.name and row.tied_to == row.name:
        yield "It is tied to itself."
    for change in row.modifiers:
        yield from _of_change(change)
    for reaction in row.reactions:
        yield from _of_reaction(row, reaction, catalog)
    yield from _of_timing(row, catalog)


def _of_timing(row: p.ConditionDefinition, catalog: p.Catalog) -> Iterator[str]:
    if row.always and (row.hides or row.runs or row.tied_to or row.ends_on != "nothing"):
        yield "A rule that always applies cannot also hide its bearer, make them run, or end."
    if row.offers:
        yield from _not_a_check(row.offers.check, catalog)
        if row.offers.when == "attacked" and not row.offers.check:
            yield "Name the check that an attacker is offered."


def _of_reaction(row: p.ConditionDefinition, reaction: p.Reaction, catalog: p.Catalog) -> Iterator[str]:
    if not reaction.effects:
        yield "One of its moments has no effect. Give it one."
    yield from _of_effects(p.ActionDefinition(row.name, success=(p.Tier(reaction.effects),)), catalog)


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


def _of_rolls(row: p.ActionDefinition) -> Iterator[str]:
    if row.strike and (row.roll or row.against):
        yield "It has both a roll and an attack. Choose one."
    if not row.roll and (row.against or row.adds_up or row.sure_against):
        yield "Being opposed, adding up and working with no roll on some all need a roll."
    if row.strike and not (row.strike.traits or row.strike.adds_weapon_ability or row.strike.dice > 0):
        yield "The attack needs traits or dice to hit with."
    if not (row.roll or row.strike) and (row.failure or row.botch):
        yield "It has no roll, so it can never fail or botch."
    if any(tier.of_damage for tier in row.success) and (not row.strike or row.strike.harm == "none"):
        yield "It counts an attack's damage, but rolls none."
    if not (
        row.roll
        or row.effects
        or any(tier.means for tier in row.success)
        or (row.strike and row.strike.harm == "wounds")
    ):
        yield "It does nothing. Give it an effect."


def _of_pools(row: p.ActionDefinition | p.ConditionDefinition) -> Iterator[str]:
    for part in walk(row):
        if isinstance(part, p.RollSpec) and not part.traits and part.dice <= 0:
            yield "A roll needs traits or dice."
        number = part.difficulty if isinstance(part, p.RollSpec | p.CallCheck | p.Offering) else None
        if number is None or number.most:
            continue
        can_fall, can_rise = (any(each.times * way > 0 for each in number.plus) for way in (-1, 1))
        if (number.base > 10 and not can_fall) or (number.base < 2 and not can_rise):
            yield f"A difficulty runs from 2 to 10, and cannot be {number.base}."


def _of_targets(row: p.ActionDefinition) -> Iterator[str]:
    if row.strike and (row.targets != "one" or not row.cost.actions):
        yield "An attack takes an action, and has one target."
    if row.targets == "self" and (
        row.against or any(isinstance(each, p.TakeBlood) and each.kept for each in row.effects)
    ):
        yield "It needs another to oppose it or to take blood from, but has no target."
    if row.most_targets and row.targets != "several":
        yield "It limits its targets, but does not have several."
    if row.needs.on_other and (not row.needs.user_has or row.targets != "one"):
        yield "To be used on the other party to a condition, it must need that condition and have one target."
    if row.sort == "check" and (
        row.cost != p.Cost(actions=0) or not row.roll or (row.targets != "self") != row.does(p.Notice)
    ):
        yield "A check is a roll by one fighter alone, and costs nothing."
    if any(not cause.name for cause in row.causes):
        yield "A cause needs a name."
    if row.offered and row.sort != "check":
        yield "Only a check can be offered."
    if row.cost.blood and row.cost.chosen_blood:
        yield "Its blood is either fixed or chosen."


def _of_numbers(row: p.ActionDefinition) -> Iterator[str]:
    def reads(source: str, *parts: object) -> bool:
        return any(isinstance(each, p.Factor) and each.of == source for each in walk(parts))

    if reads("x", row) and not row.cost.chosen_blood:
        yield "It uses X, but its blood is not chosen."
    if reads("successes", row.roll, row.strike, *(tier.at_least for tier in row.success)):
        yield "A roll cannot depend on its own successes."
    if reads("successes", row) and not (row.roll or row.strike):
        yield "It uses successes, but has no roll."


def _of_effects(row: p.ActionDefinition, catalog: p.Catalog) -> Iterator[str]:
    if any(
        not getattr(each, name, "named")
        for each in row.effects
        for name in ("condition", "name", "text", "trait", *["check"] * isinstance(each, p.CallCheck))
    ):
        yield "An effect lacks its condition, check, name or note."
    for effect in row.effects:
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
    yield from _of_calls(row, catalog)


def _of_added(effect: p.AddCondition) -> Iterator[str]:
    if effect.lasts in ("turns", "hits") and not effect.count.plus and effect.count.base < 1:
        yield f"“{effect.condition}” would last {effect.count.base} {effect.lasts}. Give it 1 or more."
    if effect.lasts == "always":
        yield "A condition that always applies says so itself, and is not added by an effect."


def _of_calls(row: p.ActionDefinition, catalog: p.Catalog) -> Iterator[str]:
    """Follows every chain of checks that it could set off, and stops at the first that goes too far."""
    chains, called = [[row]], 0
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


def _depth(row: p.ActionDefinition | p.ConditionDefinition) -> int:
    """Found with no recursion, since it may be too deep for that."""
    parts: list[object] = [row]
    depth = 0
    while parts and depth <= DEEPEST:
        inner = (astuple(part) if isinstance(part, msgspec.Struct) else part for part in parts)
        parts, depth = [each for part in inner if isinstance(part, tuple) for each in part], depth + 1
    return depth


def _of_lines(row: p.ActionDefinition) -> Iterator[str]:
    for word in re.findall(r"\{(.*?)\}", " ".join(row.lines)):
        if word.replace("’", "'") not in p.PLACEHOLDERS:
            allowed = ", ".join(f"{{{name}}}" for name in p.PLACEHOLDERS)
            yield f"A line cannot hold {{{word}}}. It can hold {allowed}."

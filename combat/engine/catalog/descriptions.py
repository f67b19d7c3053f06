"""A definition read back as sentences, for the admin, the cards and the manual."""

from combat.engine.catalog import schema as p
from combat.engine.traits import label
from combat.engine.words import counted, listed, signed

ROLLS = {
    "to_hit": "to hit",
    "dodge": "to dodge",
    "damage": "on damage",
    "soak": "to soak",
    "initiative": "on initiative",
    "athletics": "on feats of Athletics",
    "actions": "on every action",
    "check": "on checks",
    "power": "on Discipline rolls",
    "any": "on any roll",
}
ORDERS = "freeze, flee, drop their weapon, or attack someone"
ACTIVITIES = {"attacks": "attacks", "powers": "powers", "deeds": "other actions", "dodging": "dodge"}
SOAKS = {
    "usual": "",
    "no_armor": ", soaked without armor",
    "fortitude": ", soaked by Fortitude dice alone",
    "none": ", with no soak",
}
LASTS = {
    "fight": "for the fight",
    "removed": "until it is removed",
    "round": "for the rest of the round",
    "always": "always",
    "until_attack": "until they attack or use a power on someone",
    "kept": "until whoever caused it lets go or goes down",
    "grip": "until they let go, attack someone else or go down",
}
TRIGGERS = {
    "attacked_with_fire": "on first being attacked with fire",
    "burned": "on being burned by fire or sun",
    "horse_hit": "when their horse is hit",
    "kills_mortal": "when a player's character kills a mortal or a ghoul",
    "someone_hides": "when someone becomes unseen",
}
MOMENTS = {
    "hits": "when they hit",
    "is_hit": "when they are hit",
    "wounds": "when they wound someone",
    "is_wounded": "when someone wounds them",
    "kills": "when they kill",
    "drinks": "when they drink from someone",
    "burns": "each time their flames have burned them",
    "round_end": "at the end of each round",
}
ENDS = {
    "action": "ends with their next action or dodge",
    "close_attack": "ends when they attack hand to hand",
}
FIGURES = {"willpower_left": "Willpower points", p.FIGURE: "its figure", p.HEALTH_BOXES: "health boxes"}
PLAIN_EFFECTS: dict[type, str] = {
    p.Release: "every condition that the user keeps up ends",
    p.Reload: "the weapon in hand is reloaded",
    p.Notice: "the user sees the target, and nobody else does",
    p.Devour: "each success turns one of a drained vampire's boxes aggravated; with the last they meet Final "
    "Death, and the user loses a dot of Humanity and gains a generation if the victim's was lower",
}
NOTHING_MORE = "nothing more happens"
OPPONENTS = {
    "anyone": "those who fight them",
    "other": "the other party",
    "not_other": "those who fight them, but not the other party",
}
# What a reaction's successes are.
COUNTED = {
    "hits": "the net hits",
    "is_hit": "the net hits",
    "wounds": "the levels dealt",
    "is_wounded": "the levels taken",
    "drinks": "the points drunk",
}
SORTS = {"hand_to_hand": "hand-to-hand", "scope": "scoped"}
WEAPONS = {
    "body": "",
    "power": "",
    "in_hand": " with the weapon in hand",
    "bite": " with the campaign's bite",
    "thrown": " with a weapon carried",
}


def sentence(definition: p.ActionDefinition | p.ConditionDefinition) -> str:
    """All that the definition says."""
    if isinstance(definition, p.ConditionDefinition):
        return does(definition) or "It has no effect but the dice that it comes with."
    wanted = needs(definition.needs)
    opening = [f"needs {wanted}" if wanted else "", f"costs {cost(definition.cost)}"]
    return _sentences(*opening, roll(definition), effect(definition))


def play(definition: p.ActionDefinition) -> str:
    """What is rolled and what comes of it, for one who can use the definition and is shown its cost."""
    return _sentences(roll(definition), effect(definition))


def number(amount: p.Number) -> str:
    terms = [
        (factor.times, _factor(factor, before))
        for before, factor in zip((None, *amount.plus), amount.plus, strict=False)
    ]
    if amount.base or not terms:
        terms.append((amount.base, str(abs(amount.base))))
    if terms[0][0] < 0:
        # A sum reads better with what is added first.
        named = [(each.times, _factor(each, None)) for each in amount.plus] + terms[len(amount.plus) :]
        terms = sorted(named, key=lambda term: term[0] < 0)
    text = " ".join(f"{'−' if sign < 0 else '+'} {words}" for sign, words in terms).removeprefix("+ ")
    text = "−" + text[2:] if text.startswith("− ") else text
    return f"{text} (at most {number(amount.most)})" if amount.most else text


def needs(wanted: p.Needs) -> str:
    found = {
        f"{label(wanted.trait)} {wanted.level}": wanted.trait,
        f"the user to be {_kinds(wanted.user_kinds)}": wanted.user_kinds,
        f"the user to be {wanted.user_has}": wanted.user_has,
        "the other party as its target": wanted.on_other,
        f"the user not to be {wanted.user_lacks}": wanted.user_lacks,
        "the user not yet to have acted against anyone": wanted.first_move,
        f"the target to be {_kinds(wanted.target_kinds)}": wanted.target_kinds,
        f"the target to be {wanted.target_has}": wanted.target_has,
        f"the target not to be {wanted.target_lacks}": wanted.target_lacks,
        "the target not to be a vampire of lower generation": wanted.not_elder,
        _only_if(wanted.only_if or p.Number()): wanted.only_if,
    }
    return listed([words for words, applies in found.items() if applies])


def _only_if(amount: p.Number) -> str:
    if amount.base == 1 and not amount.most and [each.times for each in amount.plus] == [-1]:
        return f"{_factor(amount.plus[0], None)} to be 0"
    is_one_figure = not (amount.base or amount.most) and [each.times for each in amount.plus] == [1]
    return f"{number(amount)} to {'be' if is_one_figure else 'come to'} 1 or more"


def still_owed(definition: p.ActionDefinition, x: int, blood: int, actions: int) -> str:
    """What is left of a cost, after so much blood and so many actions."""
    points, turns = (
        (x if definition.cost.chosen_blood else definition.cost.blood) - blood,
        definition.cost.actions - actions,
    )
    owed = [f"{points} more blood" if points > 0 else "", counted(turns, "more action") if turns > 0 else ""]
    return listed([each for each in owed if each])


def cost(price: p.Cost) -> str:
    found = []
    if price.blood or price.chosen_blood:
        found.append(f"{price.blood or 'X'} blood")
    if price.willpower:
        found.append(f"{price.willpower} Willpower")
    actions = {0: "no action", 1: "an action"}.get(price.actions, f"{price.actions} actions")
    return listed([*found, actions])


def roll(definition: p.ActionDefinition) -> str:
    """What is rolled, or nothing."""
    if definition.strike:
        return _strike(definition.strike)
    if not definition.roll:
        return ""
    text = f"roll {_roll_spec(definition.roll)}"
    if definition.targets == "self":
        text = text.replace("the target's", "the best foe's")
    if definition.against:
        text += f", opposed by the target's {_roll_spec(definition.against)}"
    if definition.all_or_nothing:
        text += ", which stops it only with more successes"
    if definition.adds_up:
        text += ", adding up over tries"
    return text + (f"; no roll against {_kinds(definition.sure_against)}" if definition.sure_against else "")


def effect(definition: p.ActionDefinition) -> str:
    """What comes of it, in whole sentences."""
    found = []
    if definition.most_targets:
        found.append(f"it reaches at most as many targets as {number(definition.most_targets)}")
    elif definition.targets == "several":
        found.append("it reaches several targets")
    found += [
        _tier(definition, tier, before)
        for before, tier in zip((None, *definition.success), definition.success, strict=False)
    ]
    for when, effects in (("on a failure, ", definition.failure), ("on a botch, ", definition.botch)):
        if effects:
            found.append(when + _effects(effects))
    if definition.causes:
        causes = ", ".join(f"{each.name} {each.difficulty}" for each in definition.causes)
        found.append(f"the difficulty goes by the cause: {causes}")
    if definition.offered:
        found.append(f"it is offered {listed([_trigger(each) for each in definition.offered])}")
    if definition.targets == "self":
        found = [each.replace("the target loses ", "the user loses ") for each in found]
    return _sentences(*found)


def _tier(definition: p.ActionDefinition, tier: p.Tier, before: p.Tier | None) -> str:
    which = "damage successes" if tier.of_damage else "successes"
    if tier.at_least.plus:
        when = f"with {which} of at least {number(tier.at_least)}, "
    elif tier.at_least != p.Number(1) or tier.of_damage:
        when = f"with {number(tier.at_least)} or more {which}, "
    else:
        when = "on a hit, " if definition.strike else "on a success, " if definition.roll else ""
    outcome = [_effects(tier.effects)] if tier.effects else []
    if outcome and before and before.effects == tier.effects:
        outcome = ["the same"]
    if tier.means:
        outcome.append(tier.means[:1].lower() + tier.means[1:].removesuffix("."))
    return when + ("; ".join(outcome) or NOTHING_MORE) if outcome or not definition.strike else ""


def does(definition: p.ConditionDefinition) -> str:
    """What a condition does to its bearer, in whole sentences."""
    found = [
        _whom(definition.always) if definition.always else "",
        listed([_boost(each) for each in definition.boosts]),
        *map(_change, definition.modifiers),
        _forbids(definition),
    ]
    fire = counted(definition.burns, "die", "dice")
    flags = {
        f"can use {listed(list(definition.grants))}": definition.grants,
        "no wound penalties": definition.ignores_wounds,
        "nobody sees them, and their attacks cannot be dodged": definition.hides,
        "only fire, sun and powers harm them": definition.wards and not definition.wards_off_powers,
        "only fire and sun harm them": definition.wards and definition.wards_off_powers,
        f"ends with the other's {definition.tied_to}": definition.tied_to,
        "ends when whoever caused it lets go or goes down": definition.kept_up,
        "they cannot run": definition.binds,
        ENDS.get(definition.ends_on, ""): definition.ends_on in ENDS,
        "the other party cannot dodge their attack": definition.surprises,
        "they are running away, and are gone when the round is told": definition.runs,
        f"it ends any other kind of {definition.group}": definition.group,
        f"their default action is {definition.urges}": definition.urges and not definition.takes_order,
        f"they do as they were ordered: {ORDERS}": definition.takes_order,
        f"they cannot be {listed(list(definition.immune)).replace(' and ', ' or ')}": definition.immune,
        f"{counted(definition.extra_actions, 'more attack')} in each later round": definition.extra_actions,
        f"its figure is at most {definition.most_figure}": definition.most_figure,
        f"{fire} of fire damage at the end of each later round": definition.burns,
    }
    found += [words for words, applies in flags.items() if applies]
    found += map(_reaction, definition.reactions)
    if definition.weapon:
        found.append(f"fights with {_weapon(definition.weapon)}")
    if definition.offers:
        found.append(_offering(definition.offers))
    return _sentences(*found)


def _whom(always: p.Always) -> str:
    kinds = listed([f"{kind}s" for kind in always.kinds]) or "everyone"
    clans = f" of clan {listed(list(always.clans)).replace(' and ', ' or ')}" if always.clans else ""
    return f"always applies to {kinds}{clans}{f', unless they have {always.unless}' if always.unless else ''}"


def _boost(boost: p.Boost) -> str:
    what = "health box" if (boost.trait, abs(boost.dots)) == (p.HEALTH_BOXES, 1) else _label(boost.trait)
    return f"{signed(boost.dots)} {what}{_per(boost.per)}"


def _reaction(reaction: p.Reaction) -> str:
    other = "the bearer" if reaction.when in ("burns", "round_end") else "the other"
    words = _effects(reaction.effects).replace("the user", "the bearer").replace("the target", other)
    return f"{MOMENTS[reaction.when]}, {words.replace('successes', COUNTED.get(reaction.when, 'successes'))}"


def _label(trait: str) -> str:
    return FIGURES.get(trait) or label(trait)


def _per(per: str) -> str:
    return (
        ""
        if not per
        else " for each point of its figure"
        if per == p.FIGURE
        else f" for each dot of {label(per)}"
    )


def _sentences(*parts: str) -> str:
    return " ".join(f"{part[0].upper()}{part[1:].removesuffix('.')}." for part in parts if part)


def _dice(value: int) -> str:
    return f"{signed(value)} {'die' if abs(value) == 1 else 'dice'}"


def _kinds(kinds: tuple[str, ...]) -> str:
    each = [f"{'an' if kind == 'animal' else 'a'} {kind}" for kind in kinds]
    return listed(each).replace(" and ", " or ")


def _factor(factor: p.Factor, before: p.Factor | None) -> str:
    whose = "" if before and before.of == factor.of else f"the {factor.of}'s "
    words = {"successes": "successes", "x": "X"}.get(factor.of, whose + _label(factor.trait))
    return words if abs(factor.times) == 1 else f"{abs(factor.times)} × {words}"


def _at(difficulty: p.Number) -> str:
    return f"at {'a difficulty of' if difficulty.plus else 'difficulty'} {number(difficulty)}"


def _pool(traits: list[str], dice: int) -> str:
    text = " + ".join(traits)
    if not text:
        return counted(dice, "die", "dice")
    return f"{text} {_dice(dice)}" if dice else text


def _roll_spec(spec: p.RollSpec) -> str:
    text = _pool([label(trait) for trait in spec.traits], spec.dice)
    if spec.potence:
        text += " with Potence"
    if spec.most_dice:
        text += f" (no more dice than {number(spec.most_dice)})"
    return f"{text} {_at(spec.difficulty)}{', with no Willpower' * spec.no_willpower}"


def _strike(strike: p.Strike) -> str:
    traits = [label(trait) for trait in strike.traits]
    if strike.adds_weapon_ability:
        traits.append("the weapon's Ability")
    kind = "a ranged attack" if strike.ranged else "an attack"
    text = f"{kind}{WEAPONS[strike.weapon]}: {_pool(traits, strike.dice)}"
    if strike.difficulty:
        text += f" at difficulty {strike.difficulty}"
    if strike.harder:
        text += f", {signed(strike.harder)} difficulty"
    if strike.harm != "wounds":
        return text + ("; no damage" if strike.harm == "none" else "; damage is rolled, but does not wound")
    if strike.weapon not in ("body", "power"):
        stands_in = strike.strength not in ("", "strength")
        return text + (f"; {label(strike.strength)} stands for Strength" if stands_in else "")
    terms = [label(strike.strength), "" if strike.damage == p.Number() else number(strike.damage)]
    return f"{text}; {' + '.join(filter(None, terms)) or 'no'} dice of {strike.damage_type} damage"


def _effects(effects: tuple[p.Effect, ...]) -> str:
    found = []
    for each in effects:
        text = _effect(each).removesuffix(".")
        if each.resist:
            text += f", unless the target makes {_roll_spec(each.resist)}"
        if wanted := needs(each.needs):
            text += f" (this needs {wanted})"
        found.append(text)
    return "; ".join(found) or NOTHING_MORE


def _effect(each: p.Effect) -> str:
    match each:
        case p.Damage():
            return _damage(each)
        case p.TakeBlood():
            amount = number(each.amount)
            much = f"{amount} blood" if amount.isdecimal() else f"blood equal to {amount}"
            return f"the target loses {much}{', which the user gains' * each.kept}"
        case p.AddCondition():
            return _added_condition(each)
        case p.RemoveCondition():
            return f"the {each.to}'s {each.condition} ends"
        case p.DropWeapon():
            return (
                "the target's stakes are ruined"
                if each.ruins_stakes
                else "the target's weapon falls to the ground"
            )
        case p.Heal() | p.ChangeTrait() | p.WearArmor():
            return _sheet_change(each)
        case p.CallCheck():
            return f"the {each.to} checks {each.check} {_at(each.difficulty)}"
        case p.Summon():
            return _summon(each)
        case p.Remind():
            return f"the Storyteller is told: “{each.text.removesuffix('.')}”"
    return PLAIN_EFFECTS[type(each)]


def _sheet_change(effect: p.Heal | p.ChangeTrait | p.WearArmor) -> str:
    if isinstance(effect, p.Heal):
        return f"the {effect.to} heals as for {number(effect.amount)} blood"
    if isinstance(effect, p.WearArmor):
        return f"the {effect.to}'s armor loses {number(effect.amount)} soak"
    how_long = " for good" if effect.lasting and effect.trait != "willpower_left" else ""
    if not effect.dots.plus and effect.trait not in ("generation", "willpower_left", "blood"):
        dots = f"{'gains' if effect.dots.base > 0 else 'loses'} {counted(abs(effect.dots.base), 'dot')}"
        return f"the {effect.to} {dots} of {_label(effect.trait)}{how_long}"
    return f"the {effect.to}'s {_label(effect.trait)} changes by {number(effect.dots)}{how_long}"


def _damage(damage: p.Damage) -> str:
    terms = [
        "Strength" if damage.adds_strength else "",
        "" if damage.amount == p.Number() else number(damage.amount),
    ]
    kind = f"{damage.type} {'fire ' if damage.fire else ''}{'dice' if damage.rolled else 'levels'}"
    amount = " + ".join(filter(None, terms)) or "0"
    much = f"{amount} {kind}" if amount.isdecimal() else f"{kind} equal to {amount}"
    text = f"the {damage.to} takes {much}{SOAKS[damage.soak]}"
    if damage.soak_difficulty and damage.soak != "none":
        text += f"{', soaked' if damage.soak == 'usual' else ''} at difficulty {damage.soak_difficulty}"
    return text + (", never past Incapacitated" if damage.spares else "")


def _added_condition(effect: p.AddCondition) -> str:
    # The rules' own conditions are in lower case, and have no time.
    if effect.condition.islower() and effect.lasts in ("fight", "removed") and not effect.adds_up_to:
        return f"the {effect.to} is {effect.condition.replace('_', ' ')}"
    if effect.condition == "burning" and effect.adds_up_to:
        more = f"{number(effect.dice)} more, up to {number(effect.adds_up_to)}"
        return f"the {effect.to}'s flames gain dice: {more}"
    dice = "" if effect.dice == p.Number() else f" ({_figure(effect.dice)})"
    if effect.adds_up_to:
        dice = f" ({number(effect.dice)} more, up to {number(effect.adds_up_to)})"
    unit = effect.lasts.removesuffix("s")
    counts = (
        f"as many {unit}s as {number(effect.count)}"
        if effect.count.plus
        else counted(effect.count.base, unit)
    )
    lasts = LASTS.get(effect.lasts, f"for {counts}")
    if (effect.to, effect.lasts) == ("user", "kept"):
        lasts = "until they let go or go down"
    return f"the {effect.to} gets {effect.condition}{dice} {lasts}"


def _figure(dice: p.Number) -> str:
    if dice == p.Number(plus=(p.Factor("successes", times=-1),)):
        return "a die fewer on every action for each success"
    if dice.base < 0 and not dice.plus:
        return f"−{counted(-dice.base, 'die', 'dice')} on every action"
    return f"figure: {number(dice)}"


def _summon(summon: p.Summon) -> str:
    figures = [
        *(
            f"{name.title()} equal to {number(getattr(summon, name))}"
            for name in ("strength", "dexterity", "brawl", "soak")
        ),
        counted(summon.boxes, "health box", "health boxes"),
    ]
    if summon.weapon:
        figures.append(_weapon(summon.weapon))
    joins = f"copies of {summon.name} join, as many as {number(summon.count)}, each with {listed(figures)}"
    return joins + "; they act last, and outlast the user" * summon.shambles


def _weapon(weapon: p.Weapon) -> str:
    bonus = f" {'+' if weapon.dice > 0 else '−'} {abs(weapon.dice)}" if weapon.dice else ""
    if weapon.source == "own":
        text = f"{weapon.name} (Str{bonus} {weapon.damage_type})"
    else:
        text = f"the campaign's {weapon.name if weapon.source == 'table' else 'bite'}"
        text += "" if weapon.dice is None else f" at Str{bonus}"
    return text + {"extra": "", "default": ", by default", "only": ", and no other weapon"}[weapon.role]


def _trigger(trigger: p.Trigger) -> str:
    when = TRIGGERS.get(trigger.when, f"when wounds first cost {counted(trigger.dice, 'die', 'dice')}")
    return f"{when} (difficulty {trigger.difficulty})"


def _change(change: p.Modifier) -> str:
    found = {
        _dice(change.dice): change.dice,
        f"{label(change.trait)} adds": change.trait,
        f"{signed(change.harder)} difficulty": change.harder,
        f"difficulty {change.difficulty}": change.difficulty,
        f"turns {change.becomes}": change.becomes,
        "half dice": change.halves,
        f"at least {counted(change.least, 'die', 'dice')}": change.least,
        "every 10 is rolled again": change.rerolls_tens,
        "no Willpower": change.no_willpower,
        f"{signed(change.levels)} {'level' if abs(change.levels) == 1 else 'levels'} of harm": change.levels,
    }
    changes = [words for words, applies in found.items() if applies]
    text = f"{listed(changes) or 'no change'} {_which_roll(change)}"
    if len(changes) == 1 and change.becomes:
        text = f"damage is {change.becomes}"
    if change.weapons != "any":
        side = "with" if change.roll in ("to_hit", "damage") else "against"
        text += f" {side} {SORTS.get(change.weapons, change.weapons)} weapons"
    if change.whose == "against":
        text += f" for {OPPONENTS[change.party]}"
    elif change.party != "anyone":
        text += f" against {'the other party' if change.party == 'other' else 'all but the other party'}"
    text += "," * bool(change.rolled and change.per) + _per(change.per)
    text += f", while they are {change.while_has}" if change.while_has else ""
    return text + (f", unless the weapon is {change.unless_weapon}" if change.unless_weapon else "")


def _which_roll(change: p.Modifier) -> str:
    if change.roll == "soak":
        kind = f" {change.only_type} damage" if change.only_type else ""
        text = f"to soak{kind}{f' from {change.named}' if change.named else ''}"
    else:
        text = f"on {change.named}" if change.named else ROLLS[change.roll]
    uses = " that uses" if text == ROLLS["any"] else ", when it rolls"
    return f"{text}{uses} {label(change.rolled)}" if change.rolled else text


def _forbids(definition: p.ConditionDefinition) -> str:
    names = [words for name, words in ACTIVITIES.items() if name in definition.forbids]
    allowed = list(definition.allows)
    if {"attacks", "deeds"}.issubset(definition.forbids):
        names = ["actions", *(["dodge"] if "dodging" in definition.forbids else [])]
        allowed += [] if "powers" in definition.forbids else ["powers"]
    text = listed([f"no {name}" for name in names])
    return f"{text}, but for {listed(allowed)}" if allowed else text


def _offering(offering: p.Offering) -> str:
    difficulty = f" {_at(offering.difficulty)}" if offering.difficulty else ""
    check = f"a {offering.check} check" if offering.check else "the same check"
    when = "each round" if offering.when == "each_round" else "for whoever attacks them"
    return f"{check}{difficulty.replace('the user', 'the bearer')} is offered {when}"

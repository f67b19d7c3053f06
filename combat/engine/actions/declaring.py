"""Declaring an action: checking it, paying for it, and saying so. `pipeline` does the rest."""

from typing import TypeAlias

from combat.engine.actions import choices, conditions, costs, effects, gear, offers, slots, telling
from combat.engine.catalog import built_in
from combat.engine.catalog.schema import (
    ActionDefinition,
    AddCondition,
    Damage,
    Devour,
    Number,
    RemoveCondition,
    RollSpec,
    Summon,
    Targets,
)
from combat.engine.errors import Refused
from combat.engine.model import commands as c
from combat.engine.model.action import Action, TraitRoll
from combat.engine.model.fight import Fight, Slot
from combat.engine.model.fighter import Fighter
from combat.engine.model.items import Item
from combat.engine.model.play import Play
from combat.engine.rules import aims, guns, pools, restrictions
from combat.engine.rules.numbers import Scope
from combat.engine.turns import order
from combat.engine.visibility import held, sight

Declared: TypeAlias = c.Attack | c.Use | c.Act | c.Escape | c.Ride | c.Extinguish | c.Drink

BUILT_IN: dict[type, ActionDefinition] = {
    c.Attack: built_in.ATTACK,
    c.Escape: built_in.ESCAPE,
    c.Ride: built_in.RIDE,
    c.Extinguish: built_in.EXTINGUISH,
    c.Drink: built_in.DRINK,
}
DRINK_A_ROUND = 3
NO_OPPONENT = "An opposed roll needs a target, and traits for both sides."
FLAME = Item("", dice=0, fire=True)


def declare(play: Play, command: Declared) -> None:
    fight = play.fight
    definition, user = definition_of(fight, command), fight.fighter(command.by)
    price = costs.payment(user, definition, command.blood if isinstance(command, c.Use) else None)
    slot = slots.begin(play, command)[1] if price.takes_action else None
    if isinstance(command, c.Use) and definition.sort == "check":
        offered = offers.take(
            fight, user.id, definition.name, must_stand=command.offered, target=command.target
        )
        if offered and definition.targets != "self":
            command.target = offered.target
        if offered and definition.targets == "self":
            command.difficulty = command.difficulty or offered.difficulty
    play.forbid(choices.why_not(fight, user, definition, price, slot))
    targets = _targets(play, command, user, definition)
    play.forbid(choices.why_needless(user, definition, targets, price.x))
    play.forbid(choices.why_not_on(fight, user, definition, targets, knows_blood=not command.from_player))
    action = Action(
        id=play.env.new_id(),
        kind=command.__struct_config__.tag,  # type: ignore[arg-type]
        definition=definition,
        by=user.id,
        target=(targets or [user])[0].id,
        waiting=[each.id for each in targets[1:]],
        takes_slot=slot is not None,
        description=command.description,
        x=price.x,
    )
    _check_built_in(play, command, action)
    _check_ordered(play, user, action)
    if isinstance(command, c.Use):
        _take_order(play, command, action)
    if slot and not definition.strike:
        _end_what_waited(play, user, action)
    if isinstance(command, c.StrikeCommand):
        action.private = command.private
        if command.reveal and user.hidden:
            user.hidden = False
            play.tell("reveal", lambda name: f"{name(user)} appears.", user)
    costs.pay(play, user, definition, price, targets)
    telling.declared(play, action, targets, price)
    if slot and isinstance(command, c.StrikeCommand):
        user.last_action = definition.name
    if price.unfinished:
        order.finish_slot(fight)
        return
    _set_going(play, command, action, slot or Slot(user.id), targets)


def call_roll(play: Play, command: c.CallRoll) -> None:
    if not command.who:
        raise Refused("Choose who rolls.")
    if not command.traits and command.bonus <= 0:
        raise Refused("Choose the traits to roll, or a number of dice.")
    rollers = [play.fight.fighter(who) for who in dict.fromkeys(command.who)]
    play.fight.actions += [
        Action(
            id=play.env.new_id(),
            kind="call_roll",
            definition=built_in.PLAIN,
            by=roller.id,
            target=roller.id,
            takes_slot=False,
            description=command.description,
            private=command.private,
            trait_roll=TraitRoll(tuple(command.traits), command.difficulty, description=command.description),
            bonus=command.bonus,
            unasked=command.unasked,
        )
        for roller in rollers
    ]
    text = f"{rollers[0].name} rolls unasked." if command.unasked else "The Storyteller calls for a roll."
    play.note("call", text, words=command.description)


def definition_of(fight: Fight, command: Declared) -> ActionDefinition:
    if isinstance(command, c.Act):
        return _improvised(command)
    if not isinstance(command, c.Use):
        return BUILT_IN[type(command)]
    if (definition := fight.catalog.actions.get(command.what)) is None:
        raise Refused(f"There is no power or maneuver called “{command.what}” in this fight.")
    if command.blood and not definition.cost.chosen_blood:
        raise Refused(f"The blood of {definition.name} is not chosen.")
    return definition


def takes_action(fight: Fight, use: c.Use) -> bool:
    return costs.payment(fight.fighter(use.by), definition_of(fight, use), use.blood).takes_action


def _improvised(act: c.Act) -> ActionDefinition:
    """An action in the actor's own words is a definition made for the moment."""
    if not (act.description.strip() or act.traits):
        raise Refused("Say what the action is, or which traits it rolls.")
    roll = RollSpec(tuple(act.traits), potence=True) if act.traits or act.bonus > 0 else None
    if act.against and not (act.target and roll):
        raise Refused(NO_OPPONENT)
    against = RollSpec(tuple(act.against), difficulty=Number(act.against_difficulty), potence=True)
    targets: Targets = "one" if act.target else "self"
    return ActionDefinition(
        "", "maneuver", targets=targets, roll=roll, against=against if act.against else None
    )


def _targets(play: Play, command: Declared, user: Fighter, definition: ActionDefinition) -> list[Fighter]:
    if definition.targets == "self":
        return []
    fight, target = play.fight, getattr(command, "target", None)
    if isinstance(command, c.Attack) and (command.targets or command.fire == "spray"):
        sprayed = list(dict.fromkeys(command.targets or [command.target]))
        if (command.fire == "spray") != (len(sprayed) > 1):
            raise Refused("A spray has two or more targets, and any other attack has one.")
        return [fight.fighter(who) for who in sprayed]
    if not isinstance(command, c.Use):
        return [fight.fighter(target or (user.id if isinstance(command, c.Extinguish) else ""))]
    bound = choices.bound_to(fight, user, definition)
    if sight.SOMEONE in bound and target in (None, sight.SOMEONE):
        # In a player's view, which only tries the action out: the other party is hidden.
        return [user]
    named = list(dict.fromkeys(filter(None, [target, *command.targets])))
    if not (named := named or (bound if definition.targets == "several" else bound[:1])):
        raise Refused(f"Choose whom {definition.name} is used on.")
    if len(named) > 1 and definition.targets == "one":
        raise Refused(f"{definition.name} has one target.")
    targets = [fight.fighter(who) for who in named]
    if bound and not set(named) <= set(bound):
        other = fight.fighters.get(bound[0])
        play.forbid(f"{definition.name} can be used only on {other.name if other else sight.SOMEONE}.")
    return targets


def _take_order(play: Play, use: c.Use, action: Action) -> None:
    """D2."""
    if use.order != "freeze" and not choices.gives_orders(play.fight, action.definition):
        raise Refused(f"{action.definition.name} gives no order.")
    if use.order == "attack" and (not use.victim or use.victim == action.target):
        raise Refused("Choose whom they are to attack.")
    action.order = use.order
    if use.victim and use.order == "attack":
        victim = play.fight.fighter(use.victim)
        play.forbid(
            restrictions.why_not_target(play.fight.fighters[action.by], held.as_seen(play.fight, victim))
        )
        action.victim = victim.id


def _check_ordered(play: Play, user: Fighter, action: Action) -> None:
    ordered = restrictions.order_to(user) if user.conditions and action.definition.attacks else None
    if ordered and ordered.order == "attack" and [action.target, *action.waiting] != [ordered.victim]:
        play.forbid(f"{user.name} is {ordered.name} to attack someone else.")


def _end_what_waited(play: Play, user: Fighter, action: Action) -> None:
    """An aim or a diablerie lasts only while they keep at it, on the same target."""
    renewed = {each.condition for each in action.definition.effects if isinstance(each, AddCondition)}
    kept = [each.name for each in user.conditions if each.name in renewed and each.other == action.target]
    conditions.end_those_that_end_on(play, user, "action", unless=kept)
    if action.definition.does(Devour) and (begun := f"devouring {action.target}") not in user.moments:
        user.moments.append(begun)


def _check_built_in(play: Play, command: Declared, action: Action) -> None:
    fight = play.fight
    user, target = fight.fighters[action.by], held.as_seen(fight, fight.fighters[action.target])
    if isinstance(command, c.Extinguish) and not target.has("burning"):
        play.forbid(f"{target.name} is not burning.")
    if not isinstance(command, c.Drink):
        return
    if target.id == user.id:
        raise Refused("Nobody can drink from themselves.")
    if user.kind in ("mortal", "animal"):
        play.forbid(f"{user.name} is mortal and gains nothing from blood.")
    if user.turn.blood_drunk + command.points > DRINK_A_ROUND:
        play.forbid(f"At most {DRINK_A_ROUND} points can be drunk in a round.")
    if user.blood_pool and user.blood >= user.blood_pool:
        raise Refused(f"{user.name} can hold no more blood.")
    if target.side != user.side:
        play.forbid(restrictions.why_not(user, "attacks"))
    if restrictions.is_warded(target):
        play.forbid(f"{target.name} has no body to drink from.")
    action.x = min(command.points, user.blood_pool - user.blood)
    user.turn.blood_drunk += action.x


def _set_going(play: Play, command: Declared, action: Action, slot: Slot, targets: list[Fighter]) -> None:
    fight, definition, user = play.fight, action.definition, play.fight.fighters[action.by]
    if isinstance(command, c.StrikeCommand) and definition.strike:
        _aim(play, command, action, slot)
    elif isinstance(command, c.RolledCommand) and definition.roll:
        scope = choices.scope_of(fight, user, targets or _watcher(fight, command), definition, action.x)
        action.trait_roll = effects.trait_roll(definition.roll, scope, definition.name, definition.sort)
        slots.check_specialty(play, command, *definition.roll.traits)
        slots.take_effort(play, command, slot, action)
        pool = pools.of_traits(fight, user, action.trait_roll, action)
        if command.willpower:
            slots.spend_willpower(play, user, pool)
        if action.takes_slot:
            slots.take_share(play, command, action, pool)
    action.held = _is_held(
        fight, action, targets, asked=isinstance(command, c.StrikeCommand) and command.hold
    )
    for each in [*targets, *([user] if _may_change_user(user, action) else [])] if action.held else ():
        held.cover(fight, each)
    if definition.strike and command.split == "ride":
        assert isinstance(command, c.StrikeCommand)
        fight.actions.append(_ride_roll(play, action, command.ride_difficulty))
    fight.actions.append(action)
    if targets and definition.sort != "check":
        _provoke(play, action, targets)
    if definition.strike:
        telling.attacks(play, action)


def _aim(play: Play, command: c.StrikeCommand, action: Action, slot: Slot) -> None:
    fight = play.fight
    attacker, target = fight.fighters[action.by], fight.fighters[action.target]
    if target is attacker:
        play.forbid(f"{attacker.name} cannot attack themselves.")
    if command.aim and command.aim not in (offered := aims.offered(fight.sheet)):
        raise Refused(f"{fight.rules_name} has no aim “{command.aim}”. It has: {', '.join(offered)}.")
    weapon = choices.weapon_of(
        fight, action.definition, Scope(attacker, [target], x=action.x), command.weapon
    )
    if not attacker.uses_gear and not weapon.natural and weapon.name in fight.items:
        play.forbid(f"{attacker.name} can fight only with {fight.weapons(attacker)[0].name}.")
    if (
        command.draw
        and weapon.name in attacker.carried
        and not weapon.natural
        and weapon.name != attacker.weapon
    ):
        gear.take_in_hand(play, attacker, weapon)
    action.weapon, action.aim, action.close = weapon, command.aim or None, command.range == "close"
    action.long, action.position, action.wanted_defense = (
        command.range == "long",
        command.position,
        command.defense,
    )
    surprised = any(each.definition.surprises and each.other == target.id for each in attacker.conditions)
    action.unseen = (
        command.unseen
        or surprised
        or (restrictions.is_unseen(attacker) and target.id not in attacker.seen_by)
    )
    if action.kind == "attack":
        _fire(play, command, action)
    if attacker.conditions and not weapon.ranged:
        conditions.end_those_that_end_on(play, attacker, "close_attack")
    slots.take_effort(play, command, slot, action)
    # A declared specialty counts on whichever of the attacker's rolls it fits.
    if (
        command.specialty
        and weapon.adds_strength
        and slots.has_specialty(fight, action.by, "damage", "strength")
    ):
        action.damage_specialty = True
        action.specialty = slots.has_specialty(fight, action.by, "actions", *pools.to_hit_traits(action))
    else:
        slots.check_specialty(play, command, *pools.to_hit_traits(action))
    play.forbid(aims.why_not(held.as_known(fight), action))
    if not (pool := pools.to_hit(held.as_known(fight), action)).size:
        play.forbid(f"{attacker.name} has no dice to attack with.")
    if command.willpower:
        slots.spend_willpower(play, attacker, pool)
    slots.take_share(play, command, action, pool)


def _fire(play: Play, command: c.StrikeCommand, action: Action) -> None:
    """What only a plain attack has, which is also remembered for the next."""
    assert isinstance(command, c.Attack)
    attacker = play.fight.fighters[action.by]
    action.fire = command.fire
    play.forbid(guns.why_not(play.fight, attacker, action.weapon, command.fire))
    guns.spend(play.fight, attacker, action.weapon, command.fire)
    attacker.last_weapon, attacker.last_fire = action.weapon.name, command.fire
    attacker.last_range, attacker.last_position = command.range, command.position


def _ride_roll(play: Play, attack: Action, difficulty: int) -> Action:
    assert built_in.RIDE.roll is not None
    return Action(
        id=play.env.new_id(),
        kind="ride",
        definition=built_in.RIDE,
        by=attack.by,
        target=attack.by,
        takes_slot=False,
        part_of=attack.id,
        private=attack.private,
        trait_roll=TraitRoll(built_in.RIDE.roll.traits, difficulty),
        split=True,
    )


def _is_held(fight: Fight, action: Action, targets: list[Fighter], *, asked: bool) -> bool:
    definition, user = action.definition, fight.fighters[action.by]
    if not (definition.name or definition.effects or definition.strike or definition.against):
        return False
    if targets and not _only_helps(definition):
        # One who may be down unseen goes through the motions, and a miss is all that shows of an attack.
        hiding = targets if definition.strike else [user, *targets]
        return asked or fight.hold or any(held.covers(fight, each) for each in hiding)
    # A player needs what they do for themselves at once, and what is summoned is there to be seen.
    if any(isinstance(each, Summon) for each in definition.effects):
        return False
    return (
        asked or held.covers(fight, user) or (fight.hold and not user.player and definition.roll is not None)
    )


def _only_helps(definition: ActionDefinition) -> bool:
    """Whether it only ends something with no roll, or only readies its user, as taking aim does."""
    own = definition.effects
    if definition.strike or not own or definition.sort == "check":
        return definition.sort == "check"
    if not definition.roll and all(isinstance(each, RemoveCondition) for each in own):
        return True
    return definition.only_readies


def _may_change_user(user: Fighter, action: Action) -> bool:
    definition = action.definition
    if definition.strike and (action.weapon.stake or definition.strike.weapon == "thrown"):
        return True
    if definition.strike and (any(each.hits or each.definition.reactions for each in user.conditions)):
        return True
    return not action.aimed_at or any(
        getattr(each, "to", "") == "user" or getattr(each, "kept", False) for each in definition.effects
    )


def _watcher(fight: Fight, command: c.RolledCommand) -> list[Fighter]:
    """For an action with no target, the Storyteller can name the foe whose traits count."""
    named = command.target if isinstance(command, c.Use) and not command.from_player else None
    return [fight.fighter(named)] if named and named != command.by else []


def _provoke(play: Play, action: Action, targets: list[Fighter]) -> None:
    """What follows from acting against someone, whatever comes of it."""
    definition, user = action.definition, play.fight.fighters[action.by]
    wounds = [each for each in definition.effects if isinstance(each, Damage)]
    attacks = bool(definition.strike or wounds) or (action.kind == "drink" and targets[0].side != user.side)
    if attacks or definition.name or definition.against:
        user.last_target = targets[0].id
    if attacks or definition.sort == "power" or action.kind == "drink" or definition.does(Devour):
        for actor in filter(None, [user, play.fight.rider_of(user)]):
            conditions.after_striking(play, actor, [each.id for each in targets], attack=attacks)
    if attacks and action.kind == "drink":
        conditions.end_those_that_end_on(play, user, "close_attack")
    weapon = action.weapon if definition.strike else FLAME if any(each.fire for each in wounds) else None
    for target in targets if attacks else ():
        offers.on_attack(play.fight, user, target, weapon)

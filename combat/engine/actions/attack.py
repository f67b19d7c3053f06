"""What only an attack does in `pipeline`: the dodge, the hit, and what becomes of the weapon (B5)."""

from msgspec.structs import replace

from combat.engine.actions import conditions, harm, reactions, results
from combat.engine.actions.asking import ask
from combat.engine.catalog.built_in import DAZED, ON_A_HIT
from combat.engine.errors import Refused
from combat.engine.model import changes as ch
from combat.engine.model.action import Action, Defense, Harm
from combat.engine.model.commands import Defer
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.model.items import Item
from combat.engine.model.log import Outcome, Result
from combat.engine.model.play import Namer, Play
from combat.engine.rules import aims, defenses, pools, restrictions, sharing
from combat.engine.turns import order
from combat.engine.visibility import disguise, held
from combat.engine.words import capital, possessive, the_item, third

PAID = {
    "nothing": "",
    "action": ", giving up this round's action",
    "half": ", splitting this round's action",
    "celerity": ", giving up a Celerity action",
    "part": ", with an action kept for it",
    "debt": " on borrowed time",
}


def after_to_hit(play: Play, action: Action) -> None:
    # The target is offered the dodges that the table would expect of them.
    known, target = held.as_known(play.fight), play.fight.fighters[action.target]
    wanted, action.net, attacker = action.wanted_defense, action.hits, play.fight.fighters[action.by]
    # Only now that the dice are rolled: they count on that roll.
    conditions.end_those_that_end_on(play, attacker, "action")
    if not action.hits:
        _fail(play, action, "botched" if action.botch else "missed")
    elif wanted == "none":
        _hit(play, action)
    elif wanted and not defenses.why_not(known, action, wanted):
        defend(play, action, wanted)
    elif wanted or any(defenses.each_choice(known, action)):
        # A dodge that is wanted here is a forbidden one, which only the Storyteller can allow.
        ask(play, action, "defend", target, private=bool(wanted))
    else:
        play.note("undefended", defenses.why_not(known, action, "dodge") or "")
        _hit(play, action)


def defend(play: Play, action: Action, choice: str, share: int | None = None) -> None:
    if choice == "none":
        _hit(play, action)
        return
    if choice not in ("dodge", "split", "block", "parry"):
        raise Refused("Choose dodge, split, block, parry or none.")
    known, target = held.as_known(play.fight), play.fight.fighters[action.target]
    defense, pool = next(
        (each for each in defenses.each_choice(known, action) if each[0].choice == choice), (None, None)
    )
    if defense is None:
        play.forbid(defenses.why_not(known, action, choice))
        defense = Defense("dodge", "nothing", halved=choice == "split")
        defense = replace(defense, choice=choice) if choice in ("block", "parry") else defense
    if pool and defense.pays == "part" and known.sheet.split == "share":
        # A kept part takes its dice as it dodges: these, or an even share.
        defense = replace(defense, share=share or pool.size)
        play.forbid(sharing.why_not(target.name, target.turn, pool.whole, share or pool.size))
        sharing.use(target.turn, pool.whole, share or pool.size)
    action.defense = defense
    if must_abort(play.fight, target, defense):
        action.stage = "abort"
    else:
        _take_defense(play, action, defense)


def must_abort(fight: Fight, target: Fighter, defense: Defense) -> bool:
    """Whether it would spend an action that they have declared for something else (K12)."""
    declared = fight.readied.get(target.id) if target.turn.declared else None
    meant_to = isinstance(declared, Defer) and declared.to == "dodge"
    return declared is not None and not meant_to and defense.pays in ("action", "half")


def after_abort(play: Play, action: Action, successes: int) -> None:
    """K12."""
    if successes and action.defense:
        _take_defense(play, action, action.defense)
    else:
        action.defense = None
        _hit(play, action)


def _take_defense(play: Play, action: Action, defense: Defense) -> None:
    target, verb = play.fight.fighters[action.target], third(defense.verb)
    if target.turn.declared and defense.pays == "action":
        play.fight.readied.pop(target.id, None)
    _pay(play.fight, target, defense)
    conditions.end_those_that_end_on(play, target, "action")
    action.stage = "dodge"
    play.tell(
        "defend",
        lambda name: f"{name(target)} {verb}{PAID[defense.pays]}.",
        target,
        public=None if target.player else lambda name: f"{name(target)} {verb}.",
    )


def only_seems_to_dodge(fight: Fight, action: Action) -> bool:
    """A held result has left the target unable to."""
    target = fight.fighters[action.target]
    stopped = restrictions.forbidder(target, "dodging")
    return bool(stopped and not restrictions.forbidder(held.as_seen(fight, target), "dodging"))


def after_dodge(play: Play, action: Action, successes: int) -> None:
    action.net = action.hits - successes
    if action.net > 0:
        _hit(play, action)
        return
    blade = play.fight.gear(play.fight.fighters[action.target], "weapon")
    parried = action.defense and action.defense.choice == "parry" and action.net < 0
    if parried and blade and blade.damage_type != "bashing" and action.weapon.natural:
        _cut_back(play, action, blade, margin=-action.net)
    _stop(play, action, "dodged")


def _cut_back(play: Play, action: Action, blade: Item, margin: int) -> None:
    """A parry that wounds (K6). The attack waits until it has landed."""
    fight = play.fight
    if action.held:
        held.cover(fight, fight.fighters[action.by])
    cut = Action(
        id=play.env.new_id(),
        kind="riposte",
        by=action.target,
        target=action.by,
        weapon=blade,
        stage="damage",
        takes_slot=False,
        part_of=action.id,
        held=action.held or held.covers(fight, fight.fighters[action.by]),
        private=action.private,
        successes=margin + fight.sheet.carry_over_after,
        net=margin + fight.sheet.carry_over_after,
    )
    fight.actions.insert(fight.actions.index(action), cut)


def after_damage(play: Play, action: Action, successes: int) -> None:
    assert action.strike is not None
    action.damage = successes
    if action.failed:
        _fail(play, action, action.failed)
    elif action.strike.harm == "measures":
        _end(play, action)
    else:
        action.harm, action.stage = pools.harm_of(play.fight, action), "soak"
        action.harm.levels = successes


def land(play: Play, action: Action, hurt: Harm, soaked: int) -> None:
    fight = play.fight
    attacker, target = fight.fighters[action.by], fight.fighters[action.target]
    before, was_down = harm.status(fight, target), target.down
    wound = harm.injure(play, hurt, soaked, is_held=action.held)
    outcome = _outcome(fight, action, wound.result)
    outcome.levels, outcome.damage_type, outcome.track = wound.levels, wound.damage_type, wound.track
    aim = aims.lands(fight, action, wound.levels) if action.aim else False
    if aim:
        outcome.effects.append("aim")
    left = [effect.condition for flag, effect in ON_A_HIT.items() if getattr(action.weapon, flag)]
    for name in [aim, *left] if isinstance(aim, str) else left:
        results.land(
            play,
            ch.Gain(target.id, ActiveCondition(name, by=attacker.id * (name == "burning")), attacker.id),
            is_held=action.held,
        )
    harm.report(play, attacker, target, outcome, before, action.description, is_held=action.held)
    _count_hit(play, action)
    _after_wound(play, action, hurt, wound.levels)
    # A stake is left in a mortal whom it fells too, or an empty hand would tell a vampire from one.
    felled = action.aim == "stake" and target.kind != "vampire" and target.down and not was_down
    _end(play, action, in_the_heart=aim == "staked" or bool(felled))


def _after_wound(play: Play, action: Action, hurt: Harm, levels: int) -> None:
    """K10."""
    fight, target = play.fight, play.fight.fighters[action.target]
    harm.react(play, action, target, levels)
    armor = fight.gear(target, "armor") if fight.sheet.armor_breaks and hurt.meets_armor else None
    if armor and armor.soak and not armor.natural and action.damage >= 2 * armor.soak:
        results.land(play, ch.LoseItem(target.id, armor.name), is_held=action.held)
        play.tell(
            "gear",
            lambda name: f"{capital(the_item(armor.name, possessive(name(target))))} is ruined.",
            target=target,
            held=action.held,
        )
    # A quick fighter may have no Stamina, and then counts as average.
    takes = (target.dots("stamina") or 2) + 2 * (target.kind == "vampire") if fight.sheet.dazed else None
    if takes is not None and levels > takes and not target.down:
        rule = fight.catalog.conditions.get(DAZED.name, DAZED)
        results.land(
            play, ch.Gain(target.id, ActiveCondition(rule.name, turns=1, rule=rule)), is_held=action.held
        )
        play.tell("dazed", lambda name: f"{name(target)} is {rule.name}.", target=target, held=action.held)


def _pay(fight: Fight, target: Fighter, defense: Defense) -> None:
    turn, slot = target.turn, fight.normal_slot(target.id)
    if defense.pays == "part":
        turn.kept_parts.pop(0)
        return
    turn.dodges += 1
    if defense.pays == "nothing":
        return
    turn.dodging = "half" if defense.halved else "whole"
    if defense.pays == "half" and slot:
        slot.halved = True
    elif defense.pays == "action":
        if slot:
            order.remove_slot(fight, slot)
        turn.skipped, turn.lost_slot_early = "gave up the action to dodge", True
    elif defense.pays == "celerity":
        order.remove_slot(fight, fight.celerity_slots(target.id)[-1])
    else:
        target.owes_action = True


def _hit(play: Play, action: Action) -> None:
    fight, strike = play.fight, action.definition.strike
    target, in_hand = fight.fighters[action.target], fight.gear(fight.fighters[action.target], "weapon")
    assert strike is not None
    if fight.waiting and _is_already_lost(fight, action):
        _stop(play, action, "missed")
        return
    if in_hand and in_hand.initiative_dice_after_hit is not None:
        results.land(play, ch.Struck(target.id), is_held=action.held)
    if target.conditions or fight.fighters[action.by].conditions:
        reactions.react(play, fight.fighters[action.by], "hits", target, successes=action.net, cause=action)
        reactions.react(play, target, "is_hit", fight.fighters[action.by], successes=action.net, cause=action)
    for rider in fight.fighters.values():
        if rider.horse == target.id:
            results.land(play, ch.HorseStruck(rider.id), is_held=action.held and rider.player)
    if restrictions.is_warded(target, from_a_power=strike.weapon == "power") and not action.weapon.fire:
        _stop(play, action, "unharmed")
    elif strike.harm == "none":
        _end(play, action)
    elif aims.breaks(fight, action):
        _stop(play, action, "broke")
    else:
        action.stage = "damage"


def _is_already_lost(fight: Fight, action: Action) -> bool:
    """A held result has taken the weapon, though its player does not know so yet."""
    attacker, name = fight.fighters[action.by], action.weapon.name
    lost = sum(
        isinstance(each, ch.LoseItem) and (each.who, each.item) == (attacker.id, name)
        for each in fight.waiting
    )
    return lost >= max(1, [attacker.weapon, *attacker.carried].count(name))


def _stop(play: Play, action: Action, result: Result) -> None:
    """It would have hit, but there is no damage to roll. If it is held, its player must not learn so."""
    strike = action.definition.strike
    if action.held and play.fight.fighters[action.by].player and strike and strike.harm != "none":
        action.failed, action.stage = result, "damage"
    else:
        _fail(play, action, result)


def _fail(play: Play, action: Action, result: Result) -> None:
    fight = play.fight
    attacker, target = fight.fighters[action.by], fight.fighters[action.target]
    outcome, ruined, action.net = _outcome(fight, action, result), "", 0
    if result == "unharmed":
        harm.report(
            play,
            attacker,
            target,
            outcome,
            harm.status(fight, target),
            action.description,
            is_held=action.held,
        )
        _count_hit(play, action)
        _end(play, action)
        return
    if result == "broke":
        results.land(play, ch.LoseItem(attacker.id, action.weapon.name, used_up=True), is_held=action.held)
    elif result == "dodged" and (shield := fight.gear(target, "shield")):
        outcome.shield = shield.name
        if action.weapon.ruins_shield:
            ruined = f" {capital(the_item(shield.name))} is ruined."
            outcome.effects.append("shield_lost")
            results.land(play, ch.LoseItem(target.id, shield.name), is_held=action.held)

    def sentence(name: Namer) -> str:
        return {
            "missed": f"{name(attacker)} misses.",
            "botched": f"{name(attacker)} botches the attack.",
            "dodged": f"{name(target)} stops the attack.{ruined}",
            "broke": f"{capital(the_item(action.weapon.name))} breaks on {possessive(name(target))} armor.",
        }[result]

    play.tell(
        "outcome", sentence, attacker, target, held=action.held, outcome=outcome, words=action.description
    )
    _end(play, action, broke=result == "broke")


def _count_hit(play: Play, action: Action) -> None:
    if any(each.hits for each in play.fight.fighters[action.by].conditions):
        results.land(play, ch.Landed(action.by, action.weapon), is_held=action.held)


def _outcome(fight: Fight, action: Action, result: Result) -> Outcome:
    weapon, attacker = action.weapon, fight.fighters[action.by]
    source = "" if disguise.hides_weapon(attacker, weapon) else weapon.name
    return Outcome(
        result, source, weapon.natural, weapon.ranged, weapon.gun, action.aim, what=action.definition.name
    )


def _end(play: Play, action: Action, *, broke: bool = False, in_the_heart: bool = False) -> None:
    attacker, target = play.fight.fighters[action.by], play.fight.fighters[action.target]
    weapon, strike = action.weapon, action.definition.strike
    action.stage = "effects"
    if action.kind == "riposte":
        return
    if action.held:
        play.tell("held", lambda _: "The outcome waits for the synopsis.", attacker, target)
    if broke or weapon.natural or (weapon.shoots and not (strike and strike.weapon == "thrown")):
        return
    if strike and strike.weapon == "thrown":
        hurled = ch.LoseItem(
            attacker.id, weapon.name, "target" if in_the_heart else "ground", target.id, True
        )
        results.land(play, hurled, is_held=action.held)
    elif action.kind == "attack" and (weapon.leaves_the_hand or in_the_heart):
        # Anyone can see a throw, whatever came of it.
        left = ch.LoseItem(attacker.id, weapon.name, "target", target.id, used_up=True)
        results.land(play, left, is_held=action.held and not weapon.leaves_the_hand)

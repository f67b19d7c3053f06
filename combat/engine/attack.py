"""An attack, as a chain of prompts: to-hit, defend?, dodge, damage, soak (B5)."""

from combat.engine import dodging, gear, harm, pools, slots, throwing
from combat.engine.asking import ask_dice, rolls_blind
from combat.engine.catalog import bearing, lasting, offers
from combat.engine.catalog.parts import ActionRow
from combat.engine.commands import Attack
from combat.engine.dice import Roll
from combat.engine.errors import Refused
from combat.engine.fighter import Fighter
from combat.engine.items import Item
from combat.engine.log import Outcome, Result
from combat.engine.play import Namer, Play
from combat.engine.state import Blow, Defense, Feat, Fight, Harm, Slot, Underway


def declare(play: Play, deed: Attack) -> None:
    attacker, slot = slots.begin(play, deed)
    attacker.last_row = ""
    launch(play, deed, slot, _weapon(play, deed))


def launch(play: Play, deed: Attack, slot: Slot, weapon: Item, row: ActionRow | None = None) -> None:
    """With a `row`, the attack has that row's pool and damage, and hands on to it at its end."""
    fight = play.fight
    attacker, target = fight.fighters[deed.by], fight.fighter(deed.target)
    if target is attacker:
        play.forbid(f"{attacker.name} cannot attack themselves.")
    if deed.aim and deed.aim not in play.rules.aims:
        raise Refused(f"{play.rules.name} has no aim “{deed.aim}”. It has: {', '.join(play.rules.aims)}.")
    if deed.reveal and attacker.hidden:
        attacker.hidden = False
        play.tell("reveal", lambda name: f"{name(attacker)} appears.", attacker)
    if not attacker.player and throwing.is_spent(attacker, weapon.name):
        play.forbid(f"{attacker.name} has lost the {weapon.name} to a held result.")
    if deed.draw and weapon.name in attacker.carried and not weapon.natural:
        gear.take_in_hand(play, attacker, weapon)
    # Anything that a masked fighter's wounds could show through is held as well.
    held = deed.hold or fight.hold or bool(target.mask or (attacker.player and attacker.mask))
    blow = Blow(
        **slots.effort(play, deed, slot),
        target=target.id,
        weapon=weapon,
        aim=deed.aim or None,
        close=deed.range == "close",
        unseen=deed.unseen or bearing.is_unseen(attacker),
        held=held,
        private=deed.private,
        wanted_defense=deed.defense,
        row=row.name if row else "",
        strike=row.strike if row else None,
    )
    _use_specialties(play, deed, blow)
    play.forbid(play.rules.why_not_aim(fight, blow))
    if not (pool := pools.to_hit(fight.seeming, blow)).size:
        play.forbid(f"{attacker.name} has no dice to attack with.")
    slots.take_share(play, deed, blow, pool)
    if held:
        _mask(fight, attacker, target, weapon)
    fight.action, attacker.last_target = blow, target.id

    def sentence(name: Namer, plain: bool = False) -> str:
        aim = f" (aim: {blow.aim.replace('_', ' ')})" if blow.aim else ""
        return f"{name(attacker)} attacks {name(target)}{'' if plain else f' with {weapon.name}{aim}'}."

    play.tell(
        "attack",
        sentence,
        attacker,
        target,
        public=lambda name: sentence(name, plain=attacker.hidden),
        words=deed.description,
    )
    lasting.after_striking(play, attacker, [target.id], attack=True)
    offers.on_attack(fight, attacker, target, weapon)
    if deed.split == "ride":
        ride = Feat(by=attacker.id, traits=["wits", "ride"], split=True, difficulty=deed.ride_difficulty)
        ask_dice(play, "ride", attacker, in_action=True, feat=ride)
    else:
        ask_to_hit(play, blow)


def _mask(fight: Fight, attacker: Fighter, target: Fighter, weapon: Item) -> None:
    """The attacker too, if a count of hits, or their next blow with a stake, would tell how this one went."""
    target.hold()
    if any(effect.hits for effect in attacker.effects) or (
        weapon.stake and attacker.player and fight.rulings >= 2
    ):
        attacker.hold()


def ask_to_hit(play: Play, blow: Blow) -> None:
    attacker = play.fight.fighters[blow.by]
    ask_dice(play, "to_hit", attacker, in_action=True, willpower=blow.willpower, specialty=blow.specialty)


def after_to_hit(play: Play, blow: Blow, roll: Roll) -> None:
    fight = play.fight
    target = fight.fighters[blow.target]
    blow.hits = blow.net = roll.successes
    if not blow.hits and blow.believed:
        _stop(play, blow, "botched" if roll.botch else "missed")
    elif not blow.hits:
        _fail(play, blow, "botched" if roll.botch else "missed")
    elif blow.wanted_defense == "none":
        _hit(play, blow)
    elif blow.wanted_defense and not dodging.why_not(fight, blow, blow.wanted_defense):
        defend(play, blow, blow.wanted_defense)
    elif blow.wanted_defense:
        # Only the Storyteller can allow it.
        play.ask("defend", target, in_action=True, private=True)
    elif any(dodging.each_choice(fight, blow)):
        play.ask("defend", target, in_action=True)
    else:
        play.note("undefended", dodging.why_not(fight, blow, "dodge") or "")
        _hit(play, blow)


def defend(play: Play, blow: Blow, choice: str, share: int | None = None) -> None:
    fight = play.fight
    target = fight.fighters[blow.target]
    if choice == "none":
        _hit(play, blow)
        return
    if choice not in ("dodge", "split"):
        raise Refused("Choose dodge, split or none.")
    defense = next((each for each, _ in dodging.each_choice(fight, blow) if each.choice == choice), None)
    if defense is None:
        play.forbid(dodging.why_not(fight, blow, choice))
        defense = Defense("dodge", "nothing", halved=choice == "split")
    defense = dodging.with_share(play, blow, defense, share)
    dodging.pay(play, target, defense)
    blow.defense = defense
    play.tell(
        "defend",
        lambda name: f"{name(target)} dodges{dodging.PAID[defense.pays]}.",
        target,
        public=None if target.player else lambda name: f"{name(target)} dodges.",
    )
    ask_dice(play, "dodge", target, in_action=True, held=blow.held)


def after_dodge(play: Play, blow: Blow, roll: Roll) -> None:
    blow.net = blow.hits - roll.successes
    if blow.net > 0:
        _hit(play, blow)
    else:
        _stop(play, blow, "dodged")


def after_damage(play: Play, blow: Blow, roll: Roll) -> None:
    if blow.failed:
        _fail(play, blow, blow.failed)
        return
    if blow.strike:
        _row_under_way(play).damage = roll.successes
        if blow.strike.harm == "measures":
            _end(play, blow, blow.net)
            return
    hurt = pools.harm_of(play.fight, blow)
    hurt.levels = roll.successes
    if hurt.levels or (blow.held and rolls_blind(play.fight, play.fight.fighters[blow.target])):
        ask_dice(play, "soak", play.fight.fighters[blow.target], in_action=True, harm=hurt, held=blow.held)
    else:
        land(play, blow, hurt, soaked=0)


def land(play: Play, blow: Blow, hurt: Harm, soaked: int) -> None:
    fight = play.fight
    target = fight.fighters[blow.target]
    before, track, was_down = target.all_conditions, target.track, target.down
    levels = harm.injure(play, hurt, soaked)
    outcome = _outcome(blow, "wounded" if levels else "unharmed")
    outcome.levels, outcome.damage_type, outcome.track = levels, hurt.type, track
    aim = play.rules.aim_lands(fight, blow, levels)
    if isinstance(aim, str):
        harm.afflict(play, target, aim)
    if aim:
        outcome.effects.append("aim")
    if blow.weapon.ignites:
        harm.afflict(play, target, "burning")
    if blow.weapon.entangles:
        harm.afflict(play, target, "netted")
    harm.report(play, fight.fighters[blow.by], target, outcome, before, blow.description)
    lasting.after_hit(play, fight.fighters[blow.by], blow.weapon, held=blow.held)
    # A stake is left in a mortal whom it fells too, or an empty hand would tell a vampire from one.
    felled = blow.aim == "stake" and target.kind != "vampire" and target.down and not was_down
    _end(play, blow, blow.net, in_the_heart=aim == "staked" or bool(felled))


def _weapon(play: Play, deed: Attack) -> Item:
    attacker = play.fight.fighters[deed.by]
    in_hand = play.fight.item(attacker.weapon or None)
    # The usual case, which needs no list of all their weapons.
    if in_hand and in_hand.fits("weapon") and not attacker.effects and deed.weapon in (None, in_hand.name):
        return in_hand
    weapons = play.fight.weapons(attacker)
    own = next((item for item in weapons if deed.weapon in (None, item.name)), None)
    if own is None and any(
        each.rule and each.rule.weapon and each.rule.weapon.role == "only" for each in attacker.effects
    ):
        play.forbid(f"{attacker.name} can fight only with {weapons[0].name}.")
    weapon = own or play.fight.item(deed.weapon)
    if weapon is None or not weapon.fits("weapon"):
        raise Refused(f"{deed.weapon} is not a weapon.")
    return weapon


def _use_specialties(play: Play, deed: Attack, blow: Blow) -> None:
    """A declared specialty counts on whichever of the attacker's rolls it fits."""
    fight, to_hit = play.fight, pools.to_hit_traits(blow)
    if (
        deed.specialty
        and blow.weapon.adds_strength
        and slots.has_specialty(fight, deed.by, "damage", "strength")
    ):
        blow.damage_specialty = True
        blow.specialty = slots.has_specialty(fight, deed.by, "actions", *to_hit)
    else:
        slots.check_specialty(play, deed, *to_hit)


def _hit(play: Play, blow: Blow) -> None:
    fight = play.fight
    attacker, target = fight.fighters[blow.by], fight.fighters[blow.target]
    in_hand = fight.item(target.weapon)
    if in_hand and in_hand.initiative_dice_after_hit is not None:
        target.lost_reach = True
    offers.on_hit(fight, target)
    if throwing.is_spent(attacker, blow.weapon.name):
        _stop(play, blow, "missed")
    elif (
        bearing.is_warded(target)
        and not blow.weapon.fire
        and not (blow.strike and blow.strike.weapon == "power")
    ):
        harm.report(
            play, attacker, target, _outcome(blow, "unharmed"), target.all_conditions, blow.description
        )
        lasting.after_hit(play, attacker, blow.weapon, held=blow.held)
        _end(play, blow)
    elif blow.strike and blow.strike.harm == "none":
        _end(play, blow, blow.net)
    elif play.rules.breaks(fight, blow):
        gear.use_up(fight, attacker, blow.weapon.name, held=blow.held)
        _stop(play, blow, "broke")
    else:
        ask_dice(play, "damage", attacker, in_action=True, held=blow.held, specialty=blow.damage_specialty)


def _stop(play: Play, blow: Blow, result: Result) -> None:
    """The to-hit roll succeeded, as far as its player knows, and yet there is no damage to roll."""
    attacker = play.fight.fighters[blow.by]
    if blow.held and rolls_blind(play.fight, attacker) and not (blow.strike and blow.strike.harm == "none"):
        blow.failed = result
        ask_dice(play, "damage", attacker, in_action=True, held=True, specialty=blow.damage_specialty)
    else:
        _fail(play, blow, result)


def _fail(play: Play, blow: Blow, result: Result) -> None:
    attacker, target = play.fight.fighters[blow.by], play.fight.fighters[blow.target]
    outcome = _outcome(blow, result)
    if blow.strike:
        _row_under_way(play).botch = result == "botched"
    ruined = ""
    if result == "dodged" and target.shield not in target.turn.ruined:
        outcome.shield = target.shield
        if blow.weapon.ruins_shield and target.shield:
            ruined = f" The {target.shield} is ruined."
            outcome.effects.append("shield_lost")
            gear.ruin(target, target.shield, held=blow.held)

    def sentence(name: Namer) -> str:
        return {
            "missed": f"{name(attacker)} misses.",
            "botched": f"{name(attacker)} botches the attack.",
            "dodged": f"{name(target)} stops the attack.{ruined}",
            "broke": f"The {blow.weapon.name} breaks on {name(target)}'s armor.",
        }[result]

    play.tell("outcome", sentence, attacker, target, held=blow.held, outcome=outcome, words=blow.description)
    _end(play, blow, broke=result == "broke")


def _outcome(blow: Blow, result: Result) -> Outcome:
    weapon = blow.weapon
    return Outcome(result, weapon.name, weapon.natural, weapon.ranged, weapon.gun, blow.aim, row=blow.row)


def _row_under_way(play: Play) -> Underway:
    return next(each for each in play.fight.underway if each.in_action)


def _end(
    play: Play, blow: Blow, successes: int = 0, *, broke: bool = False, in_the_heart: bool = False
) -> None:
    if blow.held:
        fighters = play.fight.fighters
        play.tell(
            "held", lambda _: "The outcome waits for the synopsis.", fighters[blow.by], fighters[blow.target]
        )
    if blow.strike is None:
        if not broke:
            throwing.after_attack(play, blow, in_the_heart=in_the_heart)
        slots.finish(play.fight)
        return
    _row_under_way(play).successes = successes
    attacker, name = play.fight.fighters[blow.by], blow.weapon.name
    flies = blow.strike.weapon == "thrown" and play.fight.rulings >= 2
    if flies and not broke and not throwing.is_spent(attacker, name):
        gear.hurl(play.fight, attacker, name, lodged=in_the_heart, held=blow.held)
        if in_the_heart:
            play.fight.fighters[blow.target].stuck.append(name)
    play.fight.action = Feat(by=blow.by, target=blow.target, description=blow.description, row=blow.row)

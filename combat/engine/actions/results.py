"""The one door through which a result reaches a fighter, and where a held one waits (G11)."""

from contextlib import nullcontext

from combat.engine.actions import conditions, gear, offers, reactions
from combat.engine.basics import MOST_DICE
from combat.engine.catalog.built_in import FALLS
from combat.engine.model import changes as ch
from combat.engine.model import codec, health
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.model.play import SILENT, Play
from combat.engine.rules import numbers, restrictions
from combat.engine.traits import MOST_DOTS, MOST_WILLPOWER, limits
from combat.engine.visibility import held

LIVING_BLOOD = 10
# A mortal who has lost this much needs a hospital (D3).
DANGEROUS_LOSS = 5
FATES = {"dead": "Final Death", "torpor": "Torpor", "spared": "Spared"}


def land(play: Play, change: ch.Change, *, is_held: bool = False) -> None:
    """Held, it waits whole if it is a player's character's, and is concealed if it is an NPC's."""
    fight, fighter = play.fight, play.fight.fighters[change.who]
    if is_held and fighter.player:
        held.cover(fight, fighter)
        fight.waiting.append(change)
        return
    # A fall would show what a held wound had come to.
    fells = isinstance(change, ch.Hurt) or (isinstance(change, ch.Gain) and change.condition.name in FALLS)
    is_held = is_held or (fells and held.covers(fight, fighter))
    was_dead, was_unseen = fighter.has("dead"), restrictions.is_unseen(fighter)
    with held.concealing(fight, fighter) if is_held else nullcontext():
        _carry_out(play, fighter, change, is_held)
    if restrictions.is_unseen(fighter) and not was_unseen:
        conditions.follow_hiding(play, fighter)
        offers.on_hiding(fight, fighter)
    killer = fight.fighters.get(getattr(change, "by", ""))
    if killer and killer is not fighter and fighter.has("dead") and not was_dead:
        offers.on_kill(fight, killer, fighter)
        reactions.react(play, killer, "kills", fighter, held=is_held)


def land_waiting(play: Play) -> None:
    waiting, play.fight.waiting = play.fight.waiting, []
    for change in waiting:
        land(play, change)


def preview(fight: Fight) -> Play:
    """A copy in which all that waits has landed, with nothing logged."""
    play = Play(codec.copy_fight(fight), env=SILENT)
    land_waiting(play)
    return play


def starve(play: Play, fighter: Fighter) -> None:
    if fighter.kind == "vampire" and not fighter.blood and fighter.worst == "incapacitated":
        land(play, ch.Gain(fighter.id, ActiveCondition("torpor")))


def blood_in(fighter: Fighter) -> int:
    """All that could be taken from them."""
    return fighter.blood + (0 if fighter.kind == "vampire" else LIVING_BLOOD - fighter.drained)


def _carry_out(play: Play, fighter: Fighter, change: ch.Change, is_held: bool) -> None:
    fight = play.fight
    match change:
        case ch.Hurt():
            _hurt(play, fighter, change)
        case ch.Gain():
            _gain(play, fighter, change.condition)
        case ch.Lose():
            _lose(play, fighter, change, is_held)
        case ch.Blood():
            _change_blood(play, fighter, change.points)
        case ch.Healed() | ch.Dots() | ch.ArmorWorn():
            _change_sheet(fight, fighter, change)
        case ch.LoseItem():
            gear.part_with(fight, fighter, change)
        case ch.Struck():
            fighter.lost_reach = True
        case ch.HorseStruck():
            offers.on_horse_hit(fight, fighter)
        case ch.Landed():
            conditions.count_hit(play, fighter, change.weapon, is_held=is_held)


def _hurt(play: Play, fighter: Fighter, hurt: ch.Hurt) -> None:
    before, boxes = fighter.track, fighter.health.boxes
    levels = min(hurt.levels, boxes - len(before)) if hurt.spares else hurt.levels
    if hurt.devours:
        fighter.track, fate = health.devoured(before, levels, boxes)
    else:
        fighter.track, fate = health.mark(before, fighter.kind, hurt.type, levels, boxes)
    if fate:
        _gain(play, fighter, ActiveCondition(fate))
    if levels:
        starve(play, fighter)
        offers.on_wound(play.fight, fighter, before, fire=hurt.fire)


def _gain(play: Play, fighter: Fighter, condition: ActiveCondition) -> None:
    """Torpor and death count at once, so play goes on; the Storyteller is asked to confirm or soften them."""
    fight, name = play.fight, condition.name
    if name in FATES and (fighter.has(name) or fighter.has("dead")):
        return
    conditions.add(fight, fighter, condition)
    if (
        fighter.has(name)
        and name in FATES
        and (fighter.kind == "vampire" or fighter.player)
        and not fighter.owner
    ):
        fight.prompts = [other for other in fight.prompts if (other.kind, other.who) != ("fate", fighter.id)]
        play.ask("fate", fighter, private=True, text=name)


def _lose(play: Play, fighter: Fighter, lose: ch.Lose, is_held: bool) -> None:
    for condition in list(fighter.conditions) if is_held else held.true_or_seen(play.fight, fighter):
        if condition.name != lose.name or (lose.other and condition.other not in (lose.other, "")):
            continue
        if condition.is_built_in:
            # The action that ends one of these says so itself.
            conditions.remove(play.fight, fighter, condition)
        else:
            conditions.end(play, fighter, condition, is_held=is_held)


def _change_blood(play: Play, fighter: Fighter, points: int) -> None:
    """Vitae is taken before living blood."""
    if points >= 0:
        fighter.blood = min(fighter.blood_pool, fighter.blood + points)
        return
    taken = min(-points, blood_in(fighter))
    vitae = min(taken, fighter.blood)
    fighter.blood -= vitae
    fighter.drained += taken - vitae
    if fighter.kind != "vampire" and fighter.drained >= LIVING_BLOOD:
        _gain(play, fighter, ActiveCondition("dead"))
    starve(play, fighter)


def _change_sheet(fight: Fight, fighter: Fighter, change: ch.Healed | ch.Dots | ch.ArmorWorn) -> None:
    if isinstance(change, ch.Healed):
        if not fighter.has("dead"):
            fighter.track = health.healed(fighter.track, change.points, fight.sheet.bashing_healed_a_point)
    elif isinstance(change, ch.Dots):
        _change_trait(fighter, change)
    elif armor := fight.gear(fighter, "armor"):
        fighter.armor_wear[armor.name] = min(
            armor.soak or 0, fighter.armor_wear.get(armor.name, 0) + change.points
        )


def _change_trait(fighter: Fighter, change: ch.Dots) -> None:
    trait, was = change.trait, numbers.rating(fighter, change.trait)
    if trait == "generation":
        fighter.generation = max(4, min(16, was + change.dots))
        before, now = limits(fighter.kind, was), limits(fighter.kind, fighter.generation)
        fighter.blood_pool = max(fighter.blood, min(MOST_DICE, fighter.blood_pool + now.pool - before.pool))
        fighter.blood_per_round = max(0, fighter.blood_per_round + now.per_round - before.per_round)
        fighter.trait_maximum = max(fighter.trait_maximum, now.trait_maximum)
    elif trait == "willpower":
        fighter.willpower_rating = max(0, min(MOST_WILLPOWER, was + change.dots))
        fighter.willpower = min(fighter.willpower, fighter.willpower_rating)
    elif trait == "willpower_left":
        fighter.willpower = max(0, min(fighter.willpower_rating, was + change.dots))
    elif trait != "blood":
        fighter.traits[trait] = max(0, min(MOST_DOTS, fighter.traits.get(trait, 0) + change.dots))
    if change.lasting and trait not in ("willpower_left", "blood"):
        fighter.lasting[trait] = fighter.lasting.get(trait, 0) + change.dots

"""Fighters who hang on another: what a power has summoned, and a rider's horse."""

import hashlib
from itertools import count

from msgspec.structs import replace

from combat.engine.actions import results
from combat.engine.basics import MOST_DICE, MOST_FIGHTERS
from combat.engine.catalog.built_in import BOLTING
from combat.engine.catalog.schema import ConditionDefinition, Modifier, Summon
from combat.engine.model.changes import Gain, Lose
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.model.play import Play
from combat.engine.rules.numbers import Scope
from combat.engine.traits import MOST_DOTS
from combat.engine.turns import initiative, roster

MOST_AT_ONCE = 20


def id_for(name: str) -> str:
    """It follows from the name, so that a fight file can speak of them before they are summoned."""
    return "s" + hashlib.sha256(name.encode()).hexdigest()[:8]


def summon(play: Play, owner: Fighter, summons: Summon, scope: Scope) -> None:
    fight = play.fight
    room = min(MOST_AT_ONCE, MOST_FIGHTERS - fight.headcount)
    taken = {each.name for each in fight.fighters.values()}
    names = (
        name
        for n in count(1)
        if (name := f"{summons.name} {n}") not in taken and id_for(name) not in fight.fighters
    )
    soak = max(0, min(MOST_DICE, scope.value(summons.soak)))
    for _ in range(max(0, min(room, scope.value(summons.count)))):
        name = next(names)
        fighter = Fighter(
            id_for(name),
            name,
            "animal",
            player=owner.player,
            side=owner.side,
            pronoun="it",
            group=summons.name,
            traits={
                trait: max(0, min(MOST_DOTS, scope.value(getattr(summons, trait))))
                for trait in ("strength", "dexterity", "brawl")
            },
            blood_pool=0,
            blood=0,
            willpower=0,
            health_track=(0,) * (summons.boxes - 1),
            rolls_automatically=owner.rolls_automatically,
            dodges="never",
            owner=owner.id,
            shambles=summons.shambles,
            conditions=[_nature(summons, soak)],
        )
        roster.admit(fight, fighter)
        roster.announce(play, fighter, "join", "joins the fight")
    # While the summoning is still the action under way, so that they come next.
    initiative.follow_owners(play)


def settle(play: Play, fighters: list[Fighter]) -> bool:
    """Returns whether any of these was sent away or unhorsed."""
    everyone, changed = play.fight.fighters, False
    for fighter in fighters:
        if (
            fighter.owner
            and not (fighter.gone or fighter.shambles)
            and _has_fallen(everyone.get(fighter.owner))
        ):
            roster.send_away(play, fighter, "is gone")
            changed = True
        elif fighter.horse and not fighter.gone and _has_fallen(everyone.get(fighter.horse)):
            _unhorse(play, fighter)
            changed = True
        elif fighter.horse and not fighter.gone and fighter.has("mounted") and fighter.horse in everyone:
            changed = _keep_together(play, fighter, everyone[fighter.horse]) or changed
    return changed


def _nature(summons: Summon, soak: int) -> ActiveCondition:
    """Their soak and their weapon, as a condition of their own."""
    weapon = summons.weapon and replace(summons.weapon, role="only")
    changes = (Modifier("soak", dice=soak),) if soak else ()
    return ActiveCondition(
        "Summoned",
        lasts="fight",
        rule=ConditionDefinition("Summoned", seen="never", modifiers=changes, weapon=weapon),
    )


def _has_fallen(fighter: Fighter | None) -> bool:
    return fighter is not None and bool(fighter.gone or fighter.known_down)


def _keep_together(play: Play, rider: Fighter, horse: Fighter) -> bool:
    """A horse has no turn of its own, and bolts when its rider falls (K13). Returns whether it does."""
    fight = play.fight
    if horse.id in fight.order and not (fight.current and fight.current.who == horse.id and fight.action):
        fight.order.remove(horse.id)
        fight.queue = [slot for slot in fight.queue if slot.who != horse.id]
        horse.initiative = None
    if not rider.known_down:
        return False
    _unhorse(play, rider)
    results.land(
        play,
        Gain(
            horse.id, ActiveCondition(BOLTING.name, rule=fight.catalog.conditions.get(BOLTING.name, BOLTING))
        ),
    )
    horse.turn.out = True
    return True


def _unhorse(play: Play, rider: Fighter) -> None:
    rider.horse = ""
    if rider.has("mounted"):
        results.land(play, Lose(rider.id, "mounted"))
        play.tell("unhorsed", lambda name: f"{name(rider)} is unhorsed.", target=rider)

"""Checks that the Storyteller is offered. An offer is never logged, and never holds up play."""

from combat.engine.catalog.schema import ActionDefinition, AddCondition, Trigger
from combat.engine.errors import Stale
from combat.engine.model.commands import AtPrompt, Command, Dismiss, Use
from combat.engine.model.fight import Fight, Offer
from combat.engine.model.fighter import Fighter
from combat.engine.model.items import Item
from combat.engine.model.play import Play
from combat.engine.rules import restrictions
from combat.engine.rules.numbers import Scope, target_meets, user_meets
from combat.engine.visibility import held

HELD = " (a result is held: a check may give it away)"
REASONS = {
    "attacked_with_fire": "attacked with fire",
    "burned": "burned",
    "wounded": "badly wounded",
    "horse_hit": "their horse is hit",
}


def on_attack(fight: Fight, attacker: Fighter, target: Fighter, weapon: Item | None) -> None:
    if weapon and weapon.fire:
        _trigger(fight, target, "attacked_with_fire", once=True)
    for condition in target.in_force:
        if (offering := condition.definition.offers) and offering.when == "attacked":
            scope = Scope(target, [attacker])
            difficulty = scope.difficulty(offering.difficulty) if offering.difficulty else None
            offer(
                fight,
                attacker,
                offering.check,
                difficulty,
                f"attacks {target.name}, who has {condition.name}",
            )


def on_horse_hit(fight: Fight, rider: Fighter) -> None:
    _trigger(fight, rider, "horse_hit")


def on_kill(fight: Fight, killer: Fighter, victim: Fighter) -> None:
    """D4. Whoever summoned, rides or commanded the killer answers for it."""
    if victim.kind not in ("mortal", "ghoul"):
        return
    if not killer.player and (ordered := restrictions.order_to(killer)) and ordered.victim == victim.id:
        killer = fight.fighters.get(ordered.by, killer)
    killer = fight.rider_of(killer) or fight.fighters.get(killer.owner, killer)
    why = f"killed {victim.name}{HELD * held.covers(fight, victim)}"
    fight.offers += [
        Offer(killer.id, definition.name, trigger.difficulty, why, fight.round, victim.id, owed=True)
        for definition, trigger in _triggers(fight, "kills_mortal")
        if killer.player and user_meets(definition.needs, killer)
    ]


def on_hiding(fight: Fight, hider: Fighter) -> None:
    """Whoever could pierce it is offered a look (D1)."""
    for definition, _ in _triggers(fight, "someone_hides"):
        for watcher in fight.present:
            if watcher.player != hider.player and target_meets(definition.needs, watcher, hider):
                offer(fight, watcher, definition.name, None, f"{hider.name} is unseen", hider)


def on_wound(fight: Fight, fighter: Fighter, track_before: str, *, fire: bool) -> None:
    if fire:
        _trigger(fight, fighter, "burned")
    before, now = (fighter.health.dice_lost(track) for track in (track_before, fighter.track))
    for definition, trigger in _triggers(fight, "wounded"):
        if before < trigger.dice <= now and _is_first(fighter, definition, trigger):
            offer(fight, fighter, definition.name, trigger.difficulty, REASONS["wounded"])


def new_round(fight: Fight) -> None:
    """An offer stands through the round after its own, since a fire burns at a round's very end."""
    fight.offers = [each for each in fight.offers if each.owed or each.round >= fight.round - 1]
    for fighter in fight.present:
        for condition in fighter.in_force:
            if (offering := condition.definition.offers) and offering.when == "each_round":
                own = offering.difficulty and Scope(fighter, []).difficulty(offering.difficulty)
                offer(
                    fight,
                    fighter,
                    offering.check or condition.check,
                    own or condition.difficulty,
                    condition.name,
                )


def settle(fight: Fight) -> None:
    fight.offers = [each for each in fight.offers if _stands(fight, each)]


def take(fight: Fight, who: str, check: str, *, must_stand: bool, target: str | None = None) -> Offer | None:
    """The oldest such offer, or the one about this target."""
    alike = (each for each in fight.offers if (each.who, each.check) == (who, check))
    found = next((each for each in alike if target in (None, each.target) or not each.target), None)
    if found:
        fight.offers.remove(found)
    elif must_stand:
        raise Stale("That check is no longer offered.")
    return found


def is_owed(fight: Fight, command: Command) -> bool:
    """Whether it settles a check that outlasts the fight (D4), or answers that check's roll."""
    if isinstance(command, Use | Dismiss):
        return any(
            each.owed and (each.who, each.check) == (command.by, command.what) for each in fight.offers
        )
    return isinstance(command, AtPrompt) and bool(fight.prompts)


def dismiss(play: Play, command: Dismiss) -> None:
    take(play.fight, command.by, command.what, must_stand=True)


def _triggers(fight: Fight, when: str) -> list[tuple[ActionDefinition, Trigger]]:
    return [(definition, trigger) for definition, trigger in fight.catalog.triggers if trigger.when == when]


def _trigger(fight: Fight, fighter: Fighter, when: str, *, once: bool = False) -> None:
    for definition, trigger in _triggers(fight, when):
        if not once or _is_first(fighter, definition, trigger):
            offer(fight, fighter, definition.name, trigger.difficulty, REASONS[when])


def _is_first(fighter: Fighter, definition: ActionDefinition, trigger: Trigger) -> bool:
    moment = f"{trigger.when} {definition.name}"
    if moment in fighter.moments:
        return False
    fighter.moments.append(moment)
    return True


def offer(
    fight: Fight, fighter: Fighter, check: str, difficulty: int | None, why: str, about: Fighter | None = None
) -> None:
    if _applies(fight, fighter, check) and (roll := fight.catalog.actions[check].roll):
        take(fight, fighter.id, check, must_stand=False, target=about.id if about else None)
        difficulty = difficulty or Scope(fighter, [about] if about else []).difficulty(roll.difficulty)
        why += HELD * held.covers(fight, fighter)
        fight.offers.append(Offer(fighter.id, check, difficulty, why, fight.round, about.id if about else ""))


def _stands(fight: Fight, offered: Offer) -> bool:
    about = fight.fighters.get(offered.target)
    if offered.owed:
        return about is None or about.has("dead")
    if about and (about.gone or not restrictions.is_unseen(about)):
        return False
    return _applies(fight, fight.fighters[offered.who], offered.check)


def _applies(fight: Fight, fighter: Fighter, check: str) -> bool:
    definition = fight.catalog.actions.get(check)
    if definition is None or definition.sort != "check" or fighter.gone or fighter.down:
        return False
    return user_meets(definition.needs, fighter) and not _has_failed(fighter, definition)


def _has_failed(fighter: Fighter, definition: ActionDefinition) -> bool:
    """Whether they already bear all that a failure would lay, with no end in sight."""
    borne = [
        fighter.condition(each.condition) for each in definition.failure if isinstance(each, AddCondition)
    ]
    return bool(borne) and all(condition and condition.lasts in ("removed", "fight") for condition in borne)

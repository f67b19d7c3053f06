"""Actions declared ahead of their slot, and why one can no longer go off."""

from combat.engine.errors import Refused
from combat.engine.model.commands import AnyAction, Attack, Defer, Drink, Escape, Pass, PickUp, Ready, Use
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.model.play import Namer, Play
from combat.engine.rules import restrictions
from combat.engine.turns import declarations, squads
from combat.engine.visibility import disguise, view
from combat.engine.words import capital, listed, possessive, the_item

DECLARED: dict[type, str] = {
    Attack: "an attack",
    Defer: "a defense, or a wait",
    Pass: "nothing",
    Escape: "an escape",
    Drink: "a drink",
}


def ready(play: Play, command: Ready) -> None:
    fight, action = play.fight, command.deed
    fighter = fight.fighter(command.by)
    fight.lapsed.pop(fighter.id, None)
    if action is None and command.reason:
        lapse(play, fighter, command.reason)
    elif action is None:
        fight.readied.pop(fighter.id, None)
        play.tell("ready", lambda name: f"{name(fighter)} takes back a readied action.", fighter, secret=True)
    elif fighter.id not in (action.by, fight.acts_through(action.by)):
        raise Refused("A fighter can ready only their own action.")
    elif fight.sheet.declaration == "slowest_first":
        _declare(play, fighter, action)
    else:
        action.slot, action.force = "", action.force and command.force
        fight.readied[fighter.id] = action
        play.tell("ready", lambda name: f"{name(fighter)} readies an action.", fighter, secret=True)


def _declare(play: Play, fighter: Fighter, action: AnyAction) -> None:
    """K12: in turn, and aloud."""
    fight = play.fight
    if not declarations.is_next(fight, fighter):
        play.forbid(f"It is not {possessive(fighter.name)} turn to declare.")
    action.slot, action.force = "", action.force and play.command.force
    fight.readied[fighter.id], fighter.turn.declared = action, True
    named = [getattr(action, "target", None), *getattr(action, "targets", ())]
    targets = [fight.fighters[who] for who in dict.fromkeys(named) if who in fight.fighters]
    definition = fight.catalog.actions.get(action.what) if isinstance(action, Use) else None

    def sentence(name: Namer, public: bool = False) -> str:
        what = DECLARED.get(type(action), "an action")
        if definition and not (public and disguise.gives_away(fighter, definition)):
            what = disguise.name_for(fighter, definition) if public else definition.name
        elif public and fighter.passes_as_mortal and isinstance(action, Drink):
            what = "an action"
        on = f" on {listed([name(each) for each in targets])}" if targets else ""
        return f"{name(fighter)} declares {what}{on}."

    play.tell("declare", sentence, fighter, public=lambda name: sentence(name, public=True))


def settle(play: Play) -> None:
    for who, action in list(play.fight.readied.items()):
        if isinstance(action, Attack | Use):
            _follow_the_squad(play.fight, action)
        if reason := _why_not(play.fight, play.fight.fighters[who], action):
            lapse(play, play.fight.fighters[who], reason)


def lapse(play: Play, fighter: Fighter, reason: str) -> None:
    play.fight.readied.pop(fighter.id, None)
    play.fight.lapsed[fighter.id] = disguise.masked(play.fight, reason)
    play.tell(
        "ready", lambda name: f"{name(fighter)}'s readied action lapses. {reason}", fighter, secret=True
    )


def _follow_the_squad(fight: Fight, action: Attack | Use) -> None:
    """A squad is one target: when one of it falls or leaves first, the action goes to another."""
    target = fight.fighters.get(action.target or "")
    if target is None or not (target.gone or target.known_down) or not fight.fighters[action.by].player:
        return
    kin = (squads.stem(target.public_name), target.side)
    for squad in squads.squads(view.for_table(fight)):
        standing = [each for each in squad.members if not (each.down or restrictions.is_unseen(each))]
        if standing and (squads.stem(standing[0].name), squad.side) == kin:
            action.target = standing[0].id


def _why_not(fight: Fight, fighter: Fighter, action: AnyAction) -> str | None:
    """Its player reads the reason, so it goes by what they can know."""
    if fighter.gone or fighter.known_down:
        return f"{fighter.name} is {'out of the fight' if fighter.gone else 'down'}."
    if action.by not in (fighter.id, fighter.horse):
        return f"{fighter.name} is no longer mounted."
    has_place = fight.phase == "acting" and fighter.initiative is not None and not fight.informal
    if has_place and not any(slot.who == fighter.id for slot in fight.queue):
        return f"{fighter.name} has no action left this round."
    if (target := fight.fighters.get(getattr(action, "target", None) or "")) and target.id != fighter.id:
        if target.gone or (target.hidden and fighter.player and fighter.id not in target.seen_by):
            return "The target is no longer in sight."
        if isinstance(action, Attack | Use) and target.known_down:
            return f"{target.public_name} is down."
    if isinstance(action, PickUp) and all(lying.item != action.item or lying.held for lying in fight.ground):
        return f"{capital(the_item(action.item))} no longer lies on the ground."
    if isinstance(action, Attack) and action.from_player and action.weapon:
        owned = [weapon.name for weapon in fight.weapons(fighter)]
        return None if action.weapon in owned else f"{fighter.name} no longer has {the_item(action.weapon)}."
    return None

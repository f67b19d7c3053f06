"""Actions that nobody declares: a check that an effect calls, and what a condition does by itself."""

from combat.engine.catalog.schema import ActionDefinition, Moment, Tier
from combat.engine.catalog.validation import MOST_CHECKS_DEEP
from combat.engine.model.action import Action
from combat.engine.model.fighter import Fighter
from combat.engine.model.play import Play

# One for each fighter that a fight can hold, and some over. A stored definition may ask for any number.
MOST_SET_OFF = 250


def set_off(play: Play, action: Action) -> bool:
    """Begin it, unless too much already follows from one command. Returns whether it was begun."""
    if action.depth > MOST_CHECKS_DEEP or max(play.set_off, len(play.fight.actions)) >= MOST_SET_OFF:
        name = action.definition.name
        play.note("override", f"{name} is left out: too much follows from one action.")
        return False
    play.set_off += 1
    play.fight.actions.append(action)
    return True


def react(
    play: Play,
    bearer: Fighter,
    moment: Moment,
    other: Fighter | None = None,
    *,
    successes: int = 1,
    cause: Action | None = None,
    held: bool = False,
) -> None:
    """Its effects have the bearer as their user, the other party as their target, and its figure as X."""
    for condition in bearer.in_force if bearer.conditions else ():
        for reaction in condition.definition.reactions:
            if reaction.when != moment:
                continue
            definition = ActionDefinition(
                condition.name, targets="one" if other else "self", success=(Tier(reaction.effects),)
            )
            action = Action(
                id=play.env.new_id(),
                kind="reaction",
                definition=definition,
                by=bearer.id,
                target=(other or bearer).id,
                takes_slot=False,
                stage="effects",
                depth=cause.depth + 1 if cause else 1,
                x=condition.figure,
                held=held or bool(cause and cause.held),
                successes=successes,
                net=successes,
            )
            set_off(play, action)

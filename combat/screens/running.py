"""Those who will be gone when the round ends: a tap gives chase, or keeps a bolting horse (K9, K13)."""

from collections.abc import Iterator

from django.utils.safestring import SafeString

from combat.engine.actions import choices
from combat.engine.catalog.schema import ActionDefinition
from combat.engine.model import commands as c
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.rules import restrictions
from combat.engine.turns import squads
from combat.screens.buttons import Button, button
from combat.screens.fragments import fragment


def cards(fight: Fight, own: Fighter | None = None) -> Iterator[SafeString]:
    """For the Storyteller or, with `own` and their projection of the fight, for a player."""
    for runner in fight.present:
        if runner.down or not restrictions.is_running(runner) or restrictions.is_bound(runner):
            continue
        how = next(each.name for each in runner.conditions if each.definition.runs)
        chases = (each for each in fight.catalog.actions.values() if each.needs.target_has == how)
        chase = next((each for each in chases if not each.cost.actions), None)
        if chase:
            found = _chasers(fight, runner, chase, own)
        else:
            found = [] if own else [button("Keep in the fight", c.Edit(target=runner.id, remove=[how]))]
        if found or not own:
            yield fragment("cards/running", id=runner.id, name=runner.name, how=how, buttons=found)


def _chasers(fight: Fight, runner: Fighter, chase: ActionDefinition, own: Fighter | None) -> list[Button]:
    """One stands for each squad."""
    squad_of, found = squads.by_member(fight), dict[str, Button]()
    for each in [own] if own else fight.lineup:
        stuck = restrictions.is_running(each) or restrictions.cannot_move(each) or fight.rider_of(each)
        if each.side != runner.side and not (stuck or choices.choice(fight, each, chase).why_not):
            label = chase.name if own else f"{chase.name}: {each.name}"
            use = c.Use(by=each.id, what=chase.name, target=runner.id)
            found.setdefault(squad_of.get(each.id, each).id, button(label, use))
    return list(found.values())

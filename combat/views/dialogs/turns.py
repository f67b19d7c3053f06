"""The dialogs that take a fighter's slot, on the laptop and the phones."""

import json
from typing import Any

from combat.engine import traits
from combat.engine.actions import choices
from combat.engine.catalog import descriptions
from combat.engine.errors import Refused
from combat.engine.model.commands import Act, Use
from combat.engine.rules import aims
from combat.engine.tactics import as_used
from combat.screens import declaring, feeding, forecasts, position, powers, recent, stat_block, trait_lists
from combat.views import forms
from combat.views.dialogs.asked import Asked


def attack(asked: Asked) -> dict[str, Any]:
    return {"form": declaring.form(asked.actor, plain="plain" in asked.query, in_dialog=True)}


def all_powers(asked: Asked) -> dict[str, Any]:
    actor = asked.actor
    return declaring.use_fields(actor) | {"offers": powers.offers(actor, actor.usual_use)}


def offers(asked: Asked) -> dict[str, Any]:
    """The same list again, as the form above it now stands."""
    actor, fields = asked.actor, asked.query.copy()
    fields["use"] = json.dumps({"what": "", "by": actor.fighter.id, "at_once": True})
    form = forms.command_from(fields)
    if not isinstance(form, Use):
        raise Refused("There is no power of yours to weigh.")
    return {"offers": powers.offers(actor, form)}


def use(asked: Asked) -> dict[str, Any]:
    """One definition, with every choice that it allows."""
    actor, name = asked.actor, asked.query.get("what", "")
    fight, fighter = actor.fight, actor.fighter
    choice = next((choice for choice in actor.choices if choice.definition.name == name), None)
    if choice is None:
        raise Refused(f"{fighter.name} has no power or maneuver called “{name}” to use.")
    definition, command = choice.definition, as_used(actor.usual_use, choice)
    strike = definition.strike
    weapons = {"thrown": choices.throwable(fight, fighter), "in_hand": stat_block.weapons(fight, fighter)}
    return {
        **declaring.use_fields(actor, several=definition.targets == "several"),
        "button": powers.use_button(actor, choice),
        **powers.orders(actor, definition),
        "causes": powers.causes(definition),
        "rule": descriptions.play(definition),
        "draws": strike is not None and strike.weapon == "in_hand",
        "position": position.ticks(None, ranged=strike.ranged) if strike else "",
        "readies": actor.early and choice.takes_action,
        "chooses_blood": definition.cost.chosen_blood and name not in fighter.preparing,
        "weapons": declaring.weapon_choices(actor, weapons.get(strike.weapon, []), hurled=strike.ranged)
        if strike
        else [],
        "aims": aims.offered(fight.sheet).items() if strike and strike.harm == "wounds" else [],
        "forecast": forecasts.forecast(fight, command, storyteller=actor.storyteller),
    }


def feed(asked: Asked) -> dict[str, Any]:
    actor = asked.actor
    most = feeding.most_points(actor.fighter)
    dangers = feeding.dangers(actor, recent.drunk_by_players(asked.encounter_id, actor.fight))
    danger = dangers.get(actor.target.id) if actor.target else None
    return declaring.use_fields(actor) | {
        "room": most,
        "points": range(most, 0, -1),
        # Unless told otherwise, they stop short of it.
        "usual": max(1, danger.safe) if danger else most,
        "warnings": [each.warning for each in dangers.values()],
    }


def other(asked: Asked) -> dict[str, Any]:
    actor, own_traits = asked.actor, asked.own_traits
    earlier = recent.other_actions(asked.encounter_id, asked.fight, actor.fighter)
    again = {str(place): act for place, act in enumerate(earlier)}.get(asked.query.get("again", ""))
    return {
        "fighter": actor.fighter,
        "slot": actor.slot_key,
        "early": actor.early,
        "slot_fields": declaring.slot_fields(actor),
        "traits": trait_lists.groups(own_traits, actor.fighter),
        "their_traits": trait_lists.groups(own_traits),
        "earlier": [_in_short(act) for act in earlier],
        "again": again,
        "target": again.target if again else "",
    }


def _in_short(act: Act) -> str:
    return act.description or " + ".join(map(traits.label, act.traits))

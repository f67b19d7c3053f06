"""The Storyteller's dialogs about one fighter: the stat block, and the form behind it."""

from typing import Any

from campaign.services import stale
from combat.engine import traits
from combat.engine.actions import choices
from combat.engine.errors import Refused
from combat.engine.model.fight import Prompt
from combat.engine.model.fighter import Fighter
from combat.engine.model.items import PLACES
from combat.screens import (
    buttons,
    conditions,
    faces,
    pickers,
    position,
    powers,
    prompts,
    stat_block,
    tracks,
    trait_lists,
)
from combat.views import edits
from combat.views.dialogs.asked import Asked

STANDING_DODGES = {"ask": "Ask", "never": "Never dodge", "split": "Split", "always": "Always dodge"}
TURN_SWITCHES = {
    "pinned": "Pin initiative",
    "owes_action": "Owes an action",
    "celerity_paid": "Celerity next round",
    "lost_reach": "Spear bonus lost",
    "rolls_automatically": "Dice roll themselves",
}


def card(asked: Asked) -> dict[str, Any]:
    fight, fighter = asked.fight, asked.fighter
    borne = conditions.of(fight, fighter)
    return {
        "fighter": fighter,
        "track": tracks.boxes(fighter.track, fighter.health),
        "tags": conditions.other_tags(fighter, borne),
        "conditions": borne,
        "powers": powers.known(asked.actor),
        "checks": choices.checks(fight, fighter),
        "owner": fight.fighters.get(fighter.owner),
        **stat_block.stat_block(fight, fighter),
        "scales": position.scales(fight, fighter).items(),
        "horse": fight.fighters.get(fighter.horse),
        "spends": buttons.spends(fight, fighter),
        "gear": buttons.gear(fight, fighter),
        "moves": [*buttons.mercy(fighter), *buttons.moves(fight, fighter)],
        "readied": fighter.id in fight.readied,
        "rolls_initiative": _initiative_prompt(asked) is not None,
        "back_up": fighter.fell and not (fighter.down or fight.informal or fight.sheet.initiative_each_round),
    }


def portrait(asked: Asked) -> dict[str, Any]:
    fighter = asked.fighter
    if not (shown := pickers.of_fighter(asked.scene, fighter)):
        raise Refused(f"{fighter.name} has no sheet to keep a portrait with.")
    return {"fighter": fighter, "disguise": faces.disguise_of(fighter), "pickers": shown}


def check(asked: Asked) -> dict[str, Any]:
    checks = choices.checks(asked.fight, asked.fighter)
    by_cause = [(each.name, powers.causes(each)) for each in checks if each.causes]
    return {"fighter": asked.fighter, "checks": checks, "by_cause": by_cause}


def edit(asked: Asked) -> dict[str, Any]:
    fighter = asked.fighter
    names = trait_lists.names(asked.own_traits)
    values = edits.form_values(asked.fight, fighter, [name for group in names.values() for name in group])
    plain = [name for name in edits.CONDITIONS if name != "mounted" or _may_ride(asked)]
    catalog = asked.campaign.snapshot.items | asked.fight.items
    return {
        "fighter": fighter,
        "track": tracks.boxes(fighter.track, fighter.health),
        "values": values,
        "opened": stale.remember(values),
        "conditions": [(name, name.replace("_", " "), values[name]) for name in plain],
        "catalog_conditions": sorted(asked.fight.catalog.conditions),
        "horses": [each for each in asked.fight.present if _could_carry(each, fighter)],
        "dots": {
            heading: [
                (name, traits.label(name), fighter.traits.get(name, 0))
                for name in group
                if name != "willpower"
            ]
            for heading, group in names.items()
            if group
        },
        "places": [
            (place, values[place], [item.name for item in catalog.values() if item.fits(place)])
            for place in PLACES
        ],
        "meanings": edits.meanings(asked.fight, fighter, asked.scene.round_entries),
        "standing_dodges": STANDING_DODGES.items(),
        "turn_switches": [(name, label, values[name]) for name, label in TURN_SWITCHES.items()],
    }


def _could_carry(horse: Fighter, rider: Fighter) -> bool:
    return horse.id == rider.horse or (horse.kind == "animal" and rider.kind != "animal" and not horse.owner)


def _may_ride(asked: Asked) -> bool:
    return asked.fight.sheet.mounts_matter or asked.fighter.has("mounted")


def _initiative_prompt(asked: Asked) -> Prompt | None:
    theirs = (prompt for prompt in asked.fight.prompts if prompt.who == asked.fighter.id)
    return next((prompt for prompt in theirs if prompt.kind == "initiative"), None)


def initiative(asked: Asked) -> dict[str, Any]:
    if prompt := _initiative_prompt(asked):
        return {"card": prompts.card(asked.fight, prompt, storyteller=True, in_dialog=True)}
    raise Refused(f"{asked.fighter.name} has no initiative to roll.")

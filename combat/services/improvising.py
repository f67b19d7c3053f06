"""Keeping an action that was made up at the table, as a maneuver of the campaign's."""

from msgspec.structs import replace

from campaign.models import Campaign
from combat.engine.actions.declaring import NO_OPPONENT
from combat.engine.catalog.schema import ActionDefinition, Catalog, Number, RollSpec
from combat.engine.errors import Refused
from combat.engine.model.commands import Act, TakeEdits
from combat.models import Encounter
from combat.services import writing
from equipment.services.powers import catalog_of, save_definitions


def keep(encounter_id: int, act: Act, name: str) -> None:
    """The running fight gets it too, in a step of its own. Keeping the same action again changes nothing."""
    if act.against and not act.target:
        raise Refused(NO_OPPONENT)
    definition = _definition(act, name)
    with writing.locked(encounter_id) as encounter:
        _check_name(encounter, definition)
        save_definitions(Campaign.objects.get(pk=encounter.campaign_id), definition)
        fight = writing.state_of(encounter)
        if fight.catalog.actions.get(name) != definition:
            writing.submit(
                encounter_id, lambda *_: TakeEdits(catalog=Catalog.of(*fight.catalog.definitions, definition))
            )


def _definition(act: Act, name: str) -> ActionDefinition:
    definition = ActionDefinition(name, "maneuver", act.description, targets="one" if act.target else "self")
    if not act.traits and act.bonus <= 0:
        return definition
    roll = RollSpec(tuple(act.traits), act.bonus, potence=True)
    if act.difficulty:
        roll = replace(roll, difficulty=Number(act.difficulty))
    against = RollSpec(tuple(act.against), difficulty=Number(act.against_difficulty), potence=True)
    return replace(definition, roll=roll, against=against if act.against else None)


def _check_name(encounter: Encounter, definition: ActionDefinition) -> None:
    for other in catalog_of(encounter.campaign_id).actions.values():
        if other.name.lower() == definition.name.lower() and other != definition:
            raise Refused(
                f"The catalog already has a {other.sort} called “{other.name}”. Choose another name."
            )

"""What the Storyteller and the players post to a running fight."""

import msgspec
from django.db import transaction
from django.http import HttpRequest

from campaign.models import Campaign
from combat.engine.errors import Refused, Stale
from combat.engine.model.commands import Act, Command, Publish
from combat.engine.model.fight import Fight
from combat.models import Encounter, Participant
from combat.screens.viewers import Viewer
from combat.services import improvising, players, roster, sketch, telling, writing
from combat.services.snapshot import Snapshot, snapshot_of
from combat.views import edits, forms, guards
from combat.views.live import change
from combat.views.preparing import entrants_from


@change
def act(request: HttpRequest, viewer: Viewer) -> None:
    command = _command(request, viewer)

    def decide(encounter: Encounter, fight: Fight) -> Command:
        guards.check_dice(fight, command)
        if isinstance(command, Publish) and (command.close or "base" in request.POST):
            guards.check_fates(fight, command)
        if isinstance(command, Publish) and "base" in request.POST:
            # So that undoing the publication gives the edit back.
            telling.keep_edit(encounter, fight.round, command.text, request.POST.get("base", ""))
            if encounter.drafts.get(str(fight.round), {}).keys() == {"left_out"}:
                # A fact may have been left out a moment before, and the page's draft not have followed yet.
                command.text = telling.draft_of(encounter, fight)
        return command

    if isinstance(command, Act) and (name := " ".join(request.POST.get("keep_as", "").split())):
        # Refused or done as one.
        with transaction.atomic():
            improvising.keep(viewer.encounter_id, command, name)
            _submit(request, viewer.encounter_id, decide)
    else:
        _submit(request, viewer.encounter_id, decide)


@change
def play(request: HttpRequest, viewer: Viewer) -> None:
    command, participant = _command(request, viewer), _participant_of(viewer)
    if request.POST.get("fight", str(participant.encounter_id)) != str(participant.encounter_id):
        raise Stale("That was meant for a fight that is over.")

    def decide(encounter: Encounter, fight: Fight) -> Command:
        admitted = players.admit(fight, participant.fighter, command)
        guards.check_dice(fight, admitted)
        return admitted

    _submit(request, participant.encounter_id, decide)


@change
def undo(request: HttpRequest, viewer: Viewer) -> None:
    writing.undo(viewer.encounter_id, _number(request, "revision"), whole_action="step" not in request.POST)


@change
def redo(request: HttpRequest, viewer: Viewer) -> None:
    writing.redo(viewer.encounter_id, _number(request, "revision"))


@change
def edit(request: HttpRequest, viewer: Viewer) -> None:
    items = _snapshot(viewer).items

    def decide(encounter: Encounter, fight: Fight) -> Command:
        command = edits.edit_from(request.POST, items, fight)
        entries = telling.entries_of(encounter.pk, fight.round)
        edits.check_wound_meant(request.POST, command, fight.fighter(command.target), entries)
        return command

    _submit(request, viewer.encounter_id, decide)


@change
def join(request: HttpRequest, viewer: Viewer) -> None:
    def decide(encounter: Encounter, fight: Fight) -> Command:
        return roster.enlist(encounter, entrants_from(request.POST, encounter), fight.fighters.values())

    _submit(request, viewer.encounter_id, decide)


@change
def draw(request: HttpRequest, viewer: Viewer) -> None:
    try:
        wanted = msgspec.json.decode(request.POST.get("change", ""), type=sketch.Change)
    except msgspec.DecodeError as error:
        raise Refused(f"That does not fit the diagram: {error}.") from None
    participant = _participant_of(viewer) if viewer.role == "player" else None
    with writing.locked(participant.encounter_id if participant else viewer.encounter_id) as encounter:
        fight = writing.state_of(encounter)
        player, key = participant.fighter if participant else None, request.POST.get("key", "")
        encounter.sketch = sketch.changed(sketch.load(encounter.sketch), fight, wanted, player, key)
        encounter.save(update_fields=["sketch"])


def _command(request: HttpRequest, viewer: Viewer) -> Command:
    command = forms.command_from(request.POST)
    guards.check_traits(command, viewer.campaign_id)
    return command


def _submit(request: HttpRequest, encounter_id: int, decide: writing.Decide) -> None:
    writing.submit(encounter_id, decide, request.POST.get("key", ""))


def _participant_of(viewer: Viewer) -> Participant:
    if participant := Participant.objects.filter(character=viewer.character_id, held=True).first():
        return participant
    raise Refused("You are not in a fight.")


def _snapshot(viewer: Viewer) -> Snapshot:
    return snapshot_of(viewer.campaign_id, Campaign.objects.get(pk=viewer.campaign_id).change_mark)


def _number(request: HttpRequest, name: str) -> int:
    return forms.convert({name: request.POST.get(name, "")}, dict[str, int])[name]

"""Fights to measure, each played step by step through the write path, with its own seeded dice."""

import secrets

from django.contrib.auth.models import User

from benchmarks.live.table import first_aid, next_command
from campaign.models import Campaign, Character
from combat.engine.model.commands import Command, Publish
from combat.engine.model.fight import Fight
from combat.models import Encounter
from combat.services import roster, writing
from sictransit.samples import roma_nocturna
from tests import dice


def new_campaign() -> Campaign:
    """The sample's sheets, with no fight."""
    rome = roma_nocturna(User.objects.create(username=secrets.token_hex(6)))
    rome.encounters.all().delete()
    return rome


def play(rome: Campaign, *, fighters: int, rounds: int) -> None:
    """The coterie against legionaries. Wounds are wiped, so that everyone acts in every round."""
    number = rome.encounters.count() + 1
    dice.load(number)
    encounter = rome.encounters.create(name=f"Night {number}")
    coterie = list(rome.characters.filter(role=Character.Role.PLAYER))
    for sheet in coterie:
        encounter.entrants.create(character=sheet, side="coterie")
    encounter.entrants.create(character=rome.characters.get(name="Legionary"), count=fighters - len(coterie))
    roster.start(encounter.pk)
    closing = []

    def decide(_: Encounter, fight: Fight) -> Command:
        command = first_aid(fight) or next_command(fight)
        if isinstance(command, Publish) and fight.round == rounds:
            closing.append(command := Publish(text=command.text, close=True))
        return command

    while not closing:
        writing.submit(encounter.pk, decide)

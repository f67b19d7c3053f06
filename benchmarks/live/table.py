"""A table that plays itself: a fight, its eight distinct screens, and a Storyteller who posts every step."""

import asyncio
import random
import secrets

from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from benchmarks import HEAD_STATE
from benchmarks.live.wire import Browser, Failed, Stream, to_the_last
from campaign.models import Character, Seat
from campaign.services.access import seat_cookie
from campaign.services.founding import found_campaign
from combat import sql
from combat.engine.model import codec
from combat.engine.model import commands as c
from combat.engine.model.fight import Fight
from combat.models import Encounter, Entrant
from combat.services import roster, states, writing
from equipment.services.catalog import equip

# With the Storyteller's screen and the table's, that makes eight.
PLAYERS = ("Marcus", "Livia", "Brennus", "Tanit", "Davus", "Helena")
TRAITS = {"strength": 3, "dexterity": 3, "stamina": 3, "wits": 3, "alertness": 2, "melee": 3}
SYNOPSIS = "Steel rings on steel along the road, and nobody gives ground. " * 9
TARGETS = random.Random(1)


def next_command(fight: Fight) -> c.Command:
    """Whole rounds: initiative, attacks that are dodged and soaked, and the synopsis."""
    if fight.phase == "initiative":
        return c.RollInitiative(rest="all")
    if prompt := next((prompt for prompt in fight.prompts if prompt.in_action), None):
        can_split = fight.normal_slot(prompt.who) is not None
        return c.Answer(prompt=prompt.id, choice="split" if can_split else "dodge", force=True)
    if fight.current is None:
        return c.Publish(text=SYNOPSIS) if fight.phase == "synopsis" else c.StopRound()
    by = fight.fighters[fight.current.who]
    enemies = [other for other in fight.present if other.side != by.side]
    target = min(enemies, key=lambda other: (len(other.track), TARGETS.random()))
    return c.Attack(by=by.id, target=target.id, force=True)


def first_aid(fight: Fight) -> c.Command | None:
    """Wounds are wiped before they put anyone out, so that step 2,000 has as many fighters as step 20."""
    hurt = (fighter for fighter in fight.present if len(fighter.track) > 3)
    if fight.action or (patient := next(hurt, None)) is None:
        return None
    return c.Edit(target=patient.id, track="", remove=["torpor", "dead"], reason="First aid")


class Table:
    def __init__(self, port: int, fighters: int = 10) -> None:
        owner = User.objects.create(username=secrets.token_hex(6))
        campaign = found_campaign(owner, "Bench", "gloria-mundi")
        items = {item.name: item for item in campaign.items.all()}
        self.encounter = Encounter.objects.create(campaign=campaign, name="Ambush", sketch={"shown": True})
        seats = []
        for name in (*PLAYERS, "Legionary"):
            player = name in PLAYERS
            npc = {} if player else {"role": "template", "kind": "mortal", "dodges": "split"}
            sheet = Character.objects.create(campaign=campaign, name=name, traits=TRAITS, **npc)
            equip(sheet, weapon=items["Gladius"], armor=items["Lorica Hamata"], shield=items["Aspis"])
            side, count = ("coterie", 1) if player else ("foes", fighters - len(PLAYERS))
            Entrant.objects.create(encounter=self.encounter, character=sheet, side=side, count=count)
            seats += [Seat.objects.create(character=sheet)] if player else []
        roster.start(self.encounter.pk)

        client = Client()
        client.force_login(owner)
        session = f"sessionid={client.cookies['sessionid'].value}"
        self.url, seat = reverse("fight", args=[self.encounter.pk]), reverse("seat", args=[campaign.pk])
        self.storyteller = Browser(port, session)
        self.phones = [
            Stream(Browser(port, f"{seat_cookie(campaign.pk)}={each.key}"), seat) for each in seats
        ]
        self.streams = [
            Stream(Browser(port, session), self.url),
            Stream(Browser(port), reverse("table", args=[campaign.table_key])),
            *self.phones,
        ]

    def fight(self) -> Fight:
        [(state,)] = sql.rows(HEAD_STATE, [self.encounter.pk])
        return states.load(state)

    def play_to(self, step: int) -> None:
        """Through the write path, with nobody watching."""
        while self.encounter.head < step:
            writing.submit(self.encounter.pk, lambda _, fight: first_aid(fight) or next_command(fight))
            self.encounter.refresh_from_db(fields=["head"])

    async def open(self) -> None:
        await asyncio.gather(*(stream.open() for stream in self.streams))

    async def step(self) -> float:
        """Play one step, and return the milliseconds that it took to reach the last screen."""
        while aid := first_aid(fight := await asyncio.to_thread(self.fight)):
            await self._post(aid)
        return await self._post(next_command(fight))

    async def check(self) -> None:
        for stream in self.streams:
            if not await stream.is_current():
                raise Failed(f"{stream.path} is out of date")

    def close(self) -> None:
        self.storyteller.close()
        for stream in self.streams:
            stream.close()

    async def _post(self, command: c.Command) -> float:
        fields = {"command": codec.dump(command), "key": secrets.token_hex(8)}
        return await to_the_last(self.storyteller, f"{self.url}act/", fields, self.streams)

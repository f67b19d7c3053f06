"""A fight of eight players and a guard, reached through real servers."""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.test import Client

from benchmarks.devices import Screen, browser, within
from combat.services import roster, writing
from tests.factories import CampaignFactory, CharacterFactory, SeatFactory


def at_once(*requests):
    gate = threading.Barrier(len(requests))

    def send(request):
        gate.wait()
        return request()

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(send, requests))


def statuses(responses):
    return sorted(response.status_code for response in responses)


def session_of(user):
    client = Client()
    client.force_login(user)
    return {"sessionid": client.cookies["sessionid"].value}


class Table:
    """`on` picks the server."""

    def __init__(self, servers, stack):
        self.servers, self.stack = servers, stack
        self.campaign = CampaignFactory()
        self.seats = [SeatFactory(character__campaign=self.campaign) for _ in range(8)]
        self.guard = CharacterFactory(campaign=self.campaign, role="npc")
        self.encounter = self.prepare(*(seat.character for seat in self.seats), self.guard)
        roster.start(self.encounter.pk)
        self.session = session_of(self.campaign.owner)
        self.tabs = [self.open("storyteller", on) for on in range(len(servers))]
        # The same Storyteller, on pages outside the fight.
        self.sites = [stack.enter_context(browser(server.url, self.session)) for server in servers]

    def prepare(self, *sheets):
        encounter = self.campaign.encounters.create(name="Ambush")
        for sheet in sheets:
            encounter.entrants.create(character=sheet, side="coterie" if sheet.role == "player" else "foes")
        return encounter

    def address(self, who, on=0):
        """`who` is "storyteller", "table", a seat, or another Storyteller's cookies."""
        url = self.servers[on % len(self.servers)].url
        if who == "table":
            return f"{url}/table/{self.campaign.table_key}/", {}
        if who in self.seats:
            return f"{url}/campaigns/{self.campaign.pk}/seat/", {f"seat{self.campaign.pk}": who.key}
        return f"{url}/fights/{self.encounter.pk}/", self.session if who == "storyteller" else who

    def open(self, who, on=0):
        return self.stack.enter_context(browser(*self.address(who, on)))

    def watch(self, who, on=0):
        screen = self.stack.enter_context(Screen(*self.address(who, on)))
        assert within(30, lambda: screen.streaming)
        return screen

    def is_current(self, screen):
        with browser(screen.url, screen.cookies) as fresh:
            return within(15, lambda: fresh.get("screen/").headers["Screen"] == screen.digest)

    def fighter(self, sheet):
        return self.encounter.parts.get(character=sheet).fighter

    @property
    def revision(self):
        self.encounter.refresh_from_db()
        return self.encounter.revision

    @property
    def fight(self):
        self.encounter.refresh_from_db()
        return writing.state_of(self.encounter)

    def standing(self):
        """The steps that stand, having checked that they are one line from the first to the head."""
        self.encounter.refresh_from_db()
        steps = list(self.encounter.steps.filter(undone=False).order_by("number"))
        numbers = [step.number for step in steps]
        assert [step.parent for step in steps] == [0, *numbers[:-1]]
        assert numbers[-1] == self.encounter.head
        assert not self.encounter.lines.filter(undone=False).exclude(step__in=numbers).exists()
        assert not self.encounter.lines.filter(undone=True, step__in=numbers).exists()
        return steps

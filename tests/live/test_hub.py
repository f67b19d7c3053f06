"""A request that changes a fight serves its own process's streams."""

import asyncio
from functools import partial

import pytest
from django.db import connection

from campaign.changes import announce
from combat.engine.errors import Refused
from combat.engine.model import commands as c
from combat.live.hub import Hub, Watcher
from combat.screens import loading
from combat.screens.viewers import Viewer
from combat.services import roster, writing
from tests.factories import CampaignFactory, CharacterFactory
from tests.loops import run_async


class Watched:
    """A fight with its table screen on a stream, and a stream of another campaign's."""

    def __init__(self):
        self.campaign, self.other = CampaignFactory(), CampaignFactory()
        self.encounter = self.campaign.encounters.create(name="Ambush")
        self.encounter.entrants.create(character=CharacterFactory(campaign=self.campaign), side="coterie")
        roster.start(self.encounter.pk)
        self.table, self.elsewhere = (
            Watcher(Viewer("table", each.pk), lambda: True) for each in (self.campaign, self.other)
        )

    def say(self, text):
        writing.submit(self.encounter.pk, lambda *_: c.Note(text=text))

    async def change(self, work):
        def as_a_request():
            try:
                return self.hub.change(self.campaign.pk, work)
            finally:
                connection.close()

        return await asyncio.to_thread(as_a_request)

    async def settled(self):
        """Notices are heard in order, so once a later one has been served, all before it have been heard."""
        for _ in range(2):
            self.elsewhere.news.clear()
            await self.hub.in_thread(partial(announce, self.other.pk))
            await self.elsewhere.news.wait()
            await asyncio.gather(*(room.task for room in self.hub.rooms.values()))

    def run(self, play):
        async def with_a_hub():
            self.hub = Hub()
            try:
                async with asyncio.timeout(20):
                    for watcher in (self.table, self.elsewhere):
                        self.hub.add(watcher)
                        await watcher.news.wait()
                    await self.settled()
                    await play()
            finally:
                self.hub.stop()
                # Wakes the listener, which then lets go of the database.
                await self.hub.in_thread(partial(announce, self.other.pk))

        run_async(with_a_hub())


@pytest.fixture
def watched(transactional_db):
    return Watched()


def test_a_step_is_loaded_once_and_is_on_the_streams_before_it_is_answered(watched, monkeypatch):
    loads, load = [], loading.load
    monkeypatch.setattr(loading, "load", lambda *given: loads.append(given[0]) or load(*given))

    def work():
        watched.say("The torches gutter.")
        asyncio.run_coroutine_threadsafe(watched.settled(), watched.hub.loop).result()

    async def play():
        loads.clear()
        screens = await watched.change(work)
        assert screens == {watched.table.viewer: watched.table.screen}
        assert b"The torches gutter." in watched.table.screen.body
        assert loads.count(watched.campaign.pk) == 1

    watched.run(play)


def test_what_a_request_stored_before_it_failed_still_reaches_the_streams(watched):
    def work():
        watched.say("The torches gutter.")
        asyncio.run_coroutine_threadsafe(watched.settled(), watched.hub.loop).result()
        raise Refused("No more.")

    async def play():
        with pytest.raises(Refused):
            await watched.change(work)
        await watched.settled()
        assert b"The torches gutter." in watched.table.screen.body

    watched.run(play)


def test_another_connections_step_is_served_while_a_request_is_at_work(watched):
    async def meanwhile():
        await watched.hub.in_thread(partial(watched.say, "From elsewhere."))
        await watched.settled()
        assert b"From elsewhere." in watched.table.screen.body

    watched.run(
        lambda: watched.change(
            lambda: asyncio.run_coroutine_threadsafe(meanwhile(), watched.hub.loop).result()
        )
    )

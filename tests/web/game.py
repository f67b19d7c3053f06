"""A fight played through the pages, with a fixed cast, a loaded clock and loaded dice."""

import html
import itertools
import random
import re
from datetime import UTC, datetime
from functools import partial

from django.test import Client
from django.urls import reverse

from campaign.services.access import seat_cookie
from combat.engine import apply, autoplay
from combat.engine.model import codec
from combat.engine.model import commands as c
from combat.engine.model.play import Environment
from combat.models import Encounter
from combat.services import writing
from tests.factories import CampaignFactory, CharacterFactory, SeatFactory

START = apply.start
MARCUS = {"strength": 3, "dexterity": 3, "stamina": 3, "wits": 3, "alertness": 2, "melee": 4, "dodge": 2}


def words(response):
    return html.unescape(re.sub(r"\s+", " ", re.sub(r"<[^>]+>", " ", response.content.decode())))


class Game:
    """Marcus and Livia are on phones; Jan is an NPC and Legionary a template. Dice show `face`."""

    def __init__(self, monkeypatch, rules="gloria-mundi", **campaign):
        self.campaign = CampaignFactory(rules=rules, **campaign)
        sword = "Gladius" if rules == "gloria-mundi" else "Sword"
        sheet = partial(CharacterFactory, campaign=self.campaign)
        self.sheets = {
            each.name: each
            for each in (
                sheet(
                    name="Marcus",
                    generation=9,
                    traits=dict(MARCUS),
                    wears={"weapon": sword, "carried": ["Stake"]},
                ),
                sheet(name="Livia", traits={"brawl": 2, "celerity": 2}, wears={"weapon": "Knife"}),
                sheet(name="Jan", role="npc", dodges="never", traits={"melee": 3}, wears={"weapon": "Club"}),
                sheet(
                    name="Legionary",
                    role="template",
                    kind="mortal",
                    dodges="never",
                    traits={"melee": 2},
                    wears={"weapon": sword},
                ),
            )
        }
        self.storyteller = Client()
        self.storyteller.force_login(self.campaign.owner)
        self.phones = {name: self.seat(name) for name in ("Marcus", "Livia")}
        self.encounter = Encounter.objects.create(campaign=self.campaign, name="Ambush")
        self.clock, self.face, self.faces = 1_000_000, 6, []
        self.load_dice(monkeypatch)

    def load_dice(self, monkeypatch, seed=None):
        rng, ids = random.Random(seed), itertools.count()

        def die():
            return rng.randint(1, 10) if seed is not None else self.faces.pop(0) if self.faces else self.face

        table = Environment(die, lambda: f"prompt{next(ids):04}", lambda: self.clock)
        monkeypatch.setattr(writing, "run", partial(autoplay.run, env=table))
        monkeypatch.setattr(apply, "start", partial(START, env=table))
        monkeypatch.setattr("django.utils.timezone.now", self.now)

    def now(self):
        return datetime.fromtimestamp(self.clock, UTC)

    def seat(self, name):
        phone = Client()
        phone.cookies[seat_cookie(self.campaign.pk)] = SeatFactory(character=self.sheets[name]).key
        return phone

    def roster(self, names, hidden=()):
        fields = {}
        for name, count in names.items():
            sheet = self.sheets[name]
            fields |= {
                f"count.{sheet.pk}": count,
                f"side.{sheet.pk}": "coterie" if sheet.role == "player" else "foes",
            }
            fields |= {f"hidden.{sheet.pk}": "true"} if name in hidden else {}
        return fields

    def start(self, then="formal", hidden=(), **others):
        """Marcus, Livia and Jan, unless their counts say otherwise."""
        roster = self.roster({"Marcus": 1, "Livia": 1, "Jan": 1} | others, hidden)
        return self.storyteller.post(self.url(""), roster | {"name": "Ambush", "then": then}, follow=True)

    @property
    def fight(self):
        self.encounter.refresh_from_db()
        return writing.state_of(self.encounter)

    def __getitem__(self, name):
        return next(fighter for fighter in self.fight.fighters.values() if fighter.name == name)

    @property
    def queue(self):
        fight = self.fight
        return [fight.fighters[slot.who].name for slot in fight.queue]

    @property
    def prompt(self):
        return self.fight.prompts[0]

    def url(self, path, who=None):
        if who == "table":
            return reverse("table", args=[self.campaign.table_key]) + path
        return (
            reverse("seat", args=[self.campaign.pk]) if who else reverse("fight", args=[self.encounter.pk])
        ) + path

    def client(self, who):
        return Client() if who == "table" else self.phones[who] if who else self.storyteller

    def get(self, path="screen/", who=None):
        return self.client(who).get(self.url(path, who))

    def sees(self, who=None):
        return words(self.get(who=who))

    def post(self, path, who=None, **fields):
        return self.client(who).post(self.url(path, who), fields)

    def send(self, command, who=None, **fields):
        return self.post("act/", who, command=codec.dump(command), **fields)

    def do(self, command, who=None):
        response = self.send(command, who)
        assert response.status_code == 200, words(response)
        return response

    def order(self, **scores):
        """Set everyone's initiative: `Marcus=3, Legionary_1=2`. Those not named score 0, or face 1."""
        fight = self.fight
        rolls = {
            prompt.who: scores.get(fight.fighters[prompt.who].name.replace(" ", "_"), int(prompt.pool.flat))
            for prompt in fight.prompts
        }
        self.do(c.RollInitiative(rolls=rolls, force=True))

    def attack(self, by, target, who=None, **details):
        return self.do(c.Attack(by=self[by].id, target=self[target].id, **details), who)

    def answer(self, dice=None, who=None, **details):
        return self.do(c.Answer(prompt=self.prompt.id, dice=dice, **details), who)

    def passes(self, *names):
        for name in names:
            self.do(c.Pass(by=self[name].id))

    def edit(self, name, **changes):
        return self.do(c.Edit(target=self[name].id, **changes))

    def next_round(self, text=""):
        if self.fight.phase != "synopsis":
            self.do(c.StopRound())
        self.do(c.Publish(text=text))

    def back(self, path="undo/", **fields):
        self.encounter.refresh_from_db()
        return self.post(path, revision=self.encounter.revision, **fields)

    def draft(self):
        page = self.get().content.decode()
        return html.unescape(re.search(r"<textarea[^>]*>(.*?)</textarea>", page, re.S)[1])

"""Every name and description here holds markup, which must reach pages and exports as text."""

import csv
import io
import json
import re

import openpyxl
import pytest
from django.test import Client
from django.urls import reverse
from django.utils.html import escape
from markdown_it import MarkdownIt

from combat.services import writing
from combat.views import dialogs
from tests.web.test_routes import ROUTES, address, cast, furnish, site_routes

MARK = "\"'><x-m>&[b]*"


class Visitor:
    """Checks each HTML answer that it gets, and remembers where the markup was shown as text."""

    def __init__(self, cookies):
        self.client, self.shown = Client(), set()
        self.client.cookies.load(cookies)

    def read(self, path, response=None):
        response = response or self.client.get(path, follow=True)
        if response.get("Content-Type", "").startswith("text/html"):
            assert not re.search(".{0,80}(?:<x-m|&amp;lt;x-m|\"'&gt;)", response.text, re.IGNORECASE), path
            if escape(MARK) in response.text:
                self.shown.add(path)
        return response

    def post(self, path, **fields):
        return self.read(path, self.client.post(path, fields, follow=True))


@pytest.fixture
def world(db, settings):
    settings.VIEWER_RATE = settings.ADDRESS_RATE = (10**6, 10**6)
    world = furnish(MARK)
    world.people = {who: Visitor(cookies) for who, cookies in cast(world).items()}
    world.st, world.at = world.people["ST"], reverse("fight", args=[world.fight.pk])
    return world


def state(world):
    world.fight.refresh_from_db()
    return writing.state_of(world.fight)


def look(world):
    world.st.read(f"{world.at}screen/")
    for who in ("player", "another player"):
        world.people[who].read(reverse("seat_screen", args=[world.campaign.pk]))
    world.people["table screen"].read(reverse("table_screen", args=[world.campaign.table_key]))


def do(world, do, **fields):
    response = world.st.post(f"{world.at}act/", command=json.dumps({"do": do, "force": True} | fields))
    assert response.status_code == 200, response.text
    look(world)


def settle(world):
    while prompts := [prompt for prompt in state(world).prompts if prompt.kind != "initiative"]:
        choice = {"defend": "dodge", "fate": "spared"}.get(prompts[0].kind, "")
        dice = {"dice": {"to_hit": 4, "dodge": 0}.get(prompts[0].kind, 1)} if prompts[0].pool else {}
        do(world, "answer", prompt=prompts[0].id, choice=choice, text=MARK, **dice)


def play_a_round(world):
    livia, marcus, guard, _ = state(world).fighters
    label = {"mark": {"kind": "label", "points": [[9, 9]], "text": MARK}}
    world.st.post(f"{world.at}sketch/", change=json.dumps(label))
    do(world, "edit", target=livia, reason=MARK, effect={"name": MARK, "dice": 1}, initiative=30)
    do(world, "initiative", rest="all")
    do(world, "ready", by=marcus, deed={"do": "act", "by": marcus, "description": MARK})
    attack = {"do": "attack", "by": livia, "target": guard, "description": MARK}
    world.st.post(f"{world.at}forecast/", command=json.dumps(attack))
    do(world, **attack)
    settle(world)
    do(world, "attack", by=guard, target=livia, description=MARK)
    settle(world)
    do(world, "call_roll", who=[livia], bonus=2, description=MARK)
    do(world, "hazard", target=marcus, source=MARK, levels=1)
    settle(world)
    do(world, "consequence", target=livia, text=MARK)
    do(world, "note", text=MARK, corrects=1)
    do(world, "drop", by=livia, item=world.item.name)
    do(world, "stop_round")
    world.st.post(f"{world.at}draft/", round=1, text=f"</textarea>{MARK}", base="x")
    do(world, "publish", text=MARK)


@pytest.mark.slow
def test_markup_stays_text_on_every_page_and_fragment(world):
    play_a_round(world)
    for name in dialogs.STORYTELLERS:
        assert world.st.read(f"{world.at}dialog/{name}/?who={world.fighter}").status_code == 200
    for name, arguments in site_routes():
        for who in sorted({"ST", "player", "table screen"} & set(ROUTES[name].get or ())):
            world.people[who].read(address(world, name, arguments, who))
    world.st.read(reverse("fight", args=[world.prepared.pk]))
    do(world, "set", informal=True)
    do(world, "ask", text=MARK)
    settle(world)
    do(world, "publish", text=MARK, close=True)
    assert len(world.st.shown) > 30
    assert len(world.people["player"].shown) > 4
    assert world.people["table screen"].shown


def test_markup_stays_text_in_refusals_and_messages(world):
    campaign = world.campaign.pk
    posts = {
        f"{world.at}act/": {"command": json.dumps({"do": "draw", "by": world.fighter, "item": MARK})},
        reverse("import_characters", args=[campaign]): {"text": f"{MARK}: Str 3, Dex 2, {MARK}"},
        reverse("new_fight", args=[campaign]): {"name": MARK, f"count.{world.spare.pk}": MARK},
        reverse("sheet", args=[world.spare.pk]): {"name": MARK, "role": MARK},
        reverse("delete_sheet", args=[world.seats[0].character_id]): {},
        reverse("delete_sheet", args=[world.spare.pk]): {},
        reverse("take_back_sheet", args=[world.spare.pk]): {},
        reverse("admin:equipment_item_delete", args=[world.item.pk]): {"post": "yes"},
        reverse("delete_campaign", args=[campaign]): {},
    }
    for path, fields in posts.items():
        world.st.post(path, **fields)
    assert world.st.shown == posts.keys()


def test_markup_stays_text_in_exports(world):
    play_a_round(world)
    campaign, get = world.campaign.pk, world.st.client.get
    for name, pk in (
        ("export_campaign", campaign),
        ("export_characters", campaign),
        ("fight_file", world.fight.pk),
    ):
        response = get(reverse(name, args=[pk]))
        assert response["Content-Disposition"].startswith("attachment")
        assert json.dumps(f"Livia{MARK}") in json.dumps(response.json())

    world.campaign.items.create(name="=1+1", dice=1)
    table = f"{reverse('admin:equipment_item_export')}?campaign={campaign}&format="
    cells = [cell for row in csv.reader(io.StringIO(get(f"{table}csv").text)) for cell in row]
    assert world.item.name in cells
    assert not [cell for cell in cells if cell.startswith("=")]
    workbook = openpyxl.load_workbook(io.BytesIO(get(f"{table}xlsx").content))
    kinds = {cell.value: cell.data_type for row in workbook.active for cell in row}
    assert kinds[world.item.name] == "s"
    assert "f" not in kinds.values()

    def post(format):
        path = f"{reverse('transcript', args=[campaign, world.fight.pk])}?round=1&format={format}"
        return world.st.read(path).context["whole"]

    assert f"Livia{MARK}" in post("text")
    assert "&[b]" not in post("bbcode")
    rendered = MarkdownIt().render(post("markdown"))
    assert "<x-m" not in rendered
    assert "&lt;x-m&gt;&amp;[b]*" in rendered

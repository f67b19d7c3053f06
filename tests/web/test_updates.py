"""What htmx is sent: only the partials that changed, as swaps that rebuild the very same screen."""

import gzip
import random
import re
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement, tostring

import pytest
from django.urls import reverse

from combat.engine.model import codec
from combat.engine.model import commands as c
from combat.live import swaps
from tests.engine.random_play import random_command
from tests.pictures import upload
from tests.web.test_pictures import give

VIEWERS = (None, "Marcus", "Livia", "table")


class Tree(HTMLParser):
    """Knows nothing of how the server cuts a screen."""

    def __init__(self, html):
        super().__init__()
        self.open = [Element("page")]
        self.feed(html.decode())
        [self.root] = self.open

    def handle_starttag(self, tag, attrs):
        element = SubElement(self.open[-1], tag, {name: value or "" for name, value in attrs})
        if tag not in ("input", "br", "img", "hr"):
            self.open.append(element)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag

    def handle_data(self, data):
        if data.strip():
            SubElement(self.open[-1], "words").text = data


def swap_in(page, update):
    for swap in Tree(update).root:
        style, _, target = swap.attrib.pop("hx-swap-oob").partition(":#")
        named = f"*[@id='{target or swap.get('id')}']"
        [parent] = page.findall(f".//{named}/..")
        old = parent.find(named)
        at = list(parent).index(old)
        if style == "afterbegin":
            old[:0] = swap
        else:
            parent[at : at + 1] = {"true": [swap], "delete": [], "afterend": [old, *swap]}[style]


class Page:
    def __init__(self, game, who=None):
        self.client, self.url = game.client(who), game.url("", who)
        self.tree, self.digest = Tree(b'<main id="screen"></main>').root, "none"

    def headers(self, target="live"):
        return {"HX-Request": "true", "HX-Target": target, "Screen-Held": self.digest}

    def take(self, response):
        assert response["HX-Reswap"] == "none"
        swap_in(self.tree, response.content)
        self.digest = response["Screen"]
        assert tostring(self.tree) == tostring(Tree(self.client.get(f"{self.url}screen/").content).root)
        return response.content

    def refresh(self, target="live"):
        return self.take(self.client.get(f"{self.url}screen/", headers=self.headers(target)))

    def post(self, command):
        return self.client.post(f"{self.url}act/", {"command": codec.dump(command)}, headers=self.headers())


def swapped(update):
    return [swap.get("id") or swap[0].get("id") for swap in Tree(update).root]


@pytest.fixture
def turn(game):
    game.start()
    game.order(Marcus=3, Livia=2, Jan=1)
    return game


@pytest.mark.parametrize("rules", ["game", "forum"])
@pytest.mark.slow
def test_through_a_random_fight_the_swaps_rebuild_every_screen(request, monkeypatch, rules):
    game, rng = request.getfixturevalue(rules), random.Random(4)
    game.load_dice(monkeypatch, seed=4)
    game.start(Legionary=2)
    game.post("sketch/", change='{"shown": true}')
    pages, whole = [Page(game, who) for who in VIEWERS], []
    for _ in range(40):
        game.send(random_command(game.fight, rng))
        if rng.random() < 0.15:
            game.back()
        whole += ["screen" in swapped(update) for page in pages if (update := page.refresh())]
    assert len(whole) > 50
    assert sum(whole) < len(whole) / 4


def test_a_post_is_answered_with_only_what_it_changed(turn):
    laptop, phone = Page(turn), Page(turn, "Livia")
    assert swapped(laptop.refresh()) == swapped(phone.refresh()) == ["screen"]
    assert laptop.refresh() == b""
    changed = swapped(laptop.take(laptop.post(c.Note(text="The torches gutter."))))
    assert [name.split("-")[0] for name in changed] == ["history", "log"]
    assert len(phone.refresh()) < 1000


@pytest.mark.parametrize("name", ["cards", "order", "log", "synopsis-1"])
def test_a_partial_is_asked_for_by_its_name(turn, name):
    turn.do(c.StopRound())
    laptop = Page(turn)
    laptop.refresh()
    assert swapped(laptop.refresh(name)) == [name]


def test_a_page_cannot_borrow_another_viewers_screen(turn):
    laptop, phone = Page(turn), Page(turn, "Livia")
    laptop.refresh()
    phone.digest = laptop.digest
    assert swapped(phone.refresh()) == ["screen"]


def test_a_refusal_is_sent_to_the_notice_by_its_headers(turn):
    response = Page(turn).post(c.Pass(by=turn["Jan"].id))
    assert response.status_code == 200
    sent = [response.get(name) for name in ("Refused", "HX-Retarget", "HX-Reswap", "Screen")]
    assert sent == ["forbidden", "#notice", "innerHTML", None]


def test_a_signed_out_storyteller_is_sent_to_sign_in_and_back(turn, settings):
    laptop, before = Page(turn), turn.fight
    laptop.client.logout()
    for response in (
        laptop.post(c.Note(text="Unheard.")),
        laptop.client.get(f"{laptop.url}screen/", headers=laptop.headers()),
    ):
        assert response["HX-Redirect"] == f"{reverse('sign_in')}?next={laptop.url}"
    assert turn.fight == before
    settings.STORYTELLER_KEY = "A laptop has no password to ask for."
    assert laptop.post(c.Note(text="Unheard.")).status_code == 404


def test_the_players_screens_are_compressed_and_the_storytellers_is_not(turn):
    for who in VIEWERS:
        for path in ("", "screen/"):
            response = turn.client(who).get(turn.url(path, who), headers={"Accept-Encoding": "gzip"})
            assert response.get("Content-Encoding") == ("gzip" if who else None)
            body = gzip.decompress(response.content) if who else response.content
            assert turn.get(who=who).content in body


def test_a_phones_update_stays_under_5_kb_through_a_ten_fighter_round(game, monkeypatch):
    game.load_dice(monkeypatch, seed=3)
    game.start(Legionary=7)
    game.post("sketch/", change='{"shown": true}')
    game.post("ground/", **upload())
    for name in game.sheets:
        give(game, name)
    game.do(c.RollInitiative(rest="all"))
    held, sizes = {who: game.get(who=who).content for who in game.phones}, []
    while (fight := game.fight).round < 3:
        if fight.action:
            game.answer(choice="dodge")
        elif fight.current:
            by = fight.fighters[fight.current.who]
            target = "Legionary 1" if by.player else "Marcus"
            game.attack(by.name, target, description="A low cut", force=True)
        else:
            game.do(c.Publish(text=game.draft()))
            game.do(c.RollInitiative(rest="all"))
        for who, old in held.items():
            held[who] = game.get(who=who).content
            # The stream sends each line with `data: ` before it.
            sizes.append(len(gzip.compress(re.sub(b"\n", b"\ndata: ", swaps.between(old, held[who])), 3)))
    assert 500 < max(sizes) <= 5_000


@pytest.mark.parametrize(
    "inside", [b'<p id="b"></p><p id="a"></p>', b'<p id="a"></p>words', b"<p></p>", b'<p id="a"></p>' * 2]
)
def test_a_list_that_is_reordered_or_not_all_named_is_sent_whole(inside):
    old = b'<div id="list" data-keyed><p id="a"></p><p id="b"></p></div>'
    assert swapped(swaps.between(old, b'<div id="list" data-keyed>%s</div>' % inside)) == ["list"]

"""A game night in browsers. `arrange` and `fighter` go behind the pages, to set a scene and to check it."""

from django.urls import reverse
from playwright.sync_api import expect

from benchmarks.browsing import press, settle, take_seat, tap
from combat.engine.model import commands as c
from combat.models import Encounter
from combat.services import roster, writing
from sictransit import samples
from tests.factories import UserFactory

SMALL = {"viewport": {"width": 320, "height": 568}}


class Table:
    def __init__(self, screens, laptop, new_phone):
        self.screens, self.laptop, self.new_phone = screens, laptop, new_phone
        self.owner = UserFactory()

    def rome(self):
        self.campaign = samples.roma_nocturna(self.owner)
        self.encounter = self.campaign.encounters.get()
        return self

    def city(self):
        self.campaign = samples.neon_requiem(self.owner)
        self.encounter = self.campaign.encounters.get()
        return self

    def start(self, *order, typed=True):
        """With an `order`, initiative is rolled and these lead it. `typed`: no NPC's dice roll themselves."""
        roster.start(self.encounter.pk)
        for fighter in self.fight.present:
            if typed and fighter.rolls_automatically:
                self.arrange(c.Edit(target=fighter.id, rolls_automatically=False))
        if order:
            names = [*order, *(each.name for each in self.fight.present if each.name not in order)]
            for place, name in enumerate(names):
                self.edit(name, initiative=len(names) - place)
        self.laptop.goto(reverse("fight", args=[self.encounter.pk]))
        return self.laptop

    def seat(self, name, **options):
        return take_seat(self.new_phone(**options), reverse("join", args=[self.campaign.join_key]), name)

    def tv(self):
        page = self.screens.open(viewport={"width": 1920, "height": 1080})
        page.goto(reverse("table", args=[self.campaign.table_key]))
        return page

    @property
    def fight(self):
        return writing.state_of(Encounter.objects.get(pk=self.encounter.pk))

    def fighter(self, name):
        return next(fighter for fighter in self.fight.fighters.values() if fighter.name == name)

    def arrange(self, command):
        writing.submit(self.encounter.pk, lambda *_: command)

    def edit(self, name, /, **changes):
        self.arrange(c.Edit(target=self.fighter(name).id, **changes))

    def caught_up(self):
        """Wait until the laptop shows what a phone, or `arrange`, has done."""
        revision = Encounter.objects.get(pk=self.encounter.pk).revision
        expect(self.laptop.locator("#history [name=revision]")).to_have_value(str(revision))
        return self.laptop

    def row(self, name):
        return self.laptop.locator(
            "#order > li", has=self.laptop.get_by_role("button", name=name, exact=True)
        )

    def card_of(self, name):
        self.caught_up()
        self.row(name).click()
        expect(self.laptop.locator("#dialog-title")).to_contain_text(name)
        return self.laptop.locator("#dialog")

    def edit_form_of(self, name):
        self.card_of(name).get_by_role("button", name="Edit").click()
        expect(self.laptop.locator("#dialog-title")).to_contain_text(f"Edit {name}")
        return self.laptop.locator("#dialog")

    def dialog(self, key):
        self.caught_up()
        press(self.laptop, "Escape", key)
        expect(self.laptop.locator("#dialog-title")).to_be_visible()
        return self.laptop.locator("#dialog")


def click(scope, name, **options):
    tap(scope.get_by_role("button", name=name, **options))


def cards(page):
    return page.locator("#cards")


def log(page):
    return page.locator("#log")


def unfold(scope, words):
    scope.locator("summary", has_text=words).locator("visible=true").first.click()


def attack(page, target):
    cards(page).get_by_role("radio", name=target).check()
    click(cards(page), f"Attack {target}")


def roll(page, title, typed, dice=None):
    """Type real dice into the card with this title, once it is there."""
    card = (
        cards(page)
        .locator(".wanted", has=page.locator("h3", has_text=title))
        .filter(has=page.locator(".pool"))
    )
    if dice is not None:
        expect(card.first.locator(".pool b")).to_have_text(f"{dice} {'die' if dice == 1 else 'dice'}")
    field = card.first.get_by_label("Faces or successes")
    field.fill(typed)
    field.press("Enter")
    settle(page)
    expect(page.locator("#notice")).to_be_empty()


MISFITS = """() => {
  const say = (each) => `${each.tagName}#${each.id} ${each.textContent.trim().slice(0, 30)}`;
  const wide = [...document.querySelectorAll("html, #cards, #log, #order, dialog[open]")]
    .filter((each) => each.scrollWidth > each.clientWidth + 1)
    .map((each) => `too wide: ${say(each)}`);
  if (!document.body.matches(".phone")) return wide;
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const side = (box) => Math.min(box.width, box.height);
  const small = [...scope.querySelectorAll("a, button, summary, select, input, [data-token]")]
    .filter((each) => each.checkVisibility())
    .map((each) => (each.matches("[type=checkbox], [type=radio]") ? each.closest("label") : each))
    .filter((each) => side(each.getBoundingClientRect()) < 43.5);
  return [...wide, ...small.map((each) => `too small: ${say(each)}`)];
}"""


def assert_fits(page):
    """No sideways scroll, of the page or of a part, and on a player's phone no target under 44 px."""
    faults = page.evaluate(MISFITS)
    assert not faults, faults
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], width


def intercept(page, pattern, handler, **options):
    """`page.route`, which returns before the browser obeys it. This waits until it does."""
    probe = "/static/icon.svg?probe"
    page.route(pattern, handler, **options)
    page.route(lambda url: url.endswith(probe), lambda route: route.fulfill(body="caught"))
    for _ in range(100):
        if (
            page.evaluate("(path) => fetch(path, {cache: 'no-store'}).then((it) => it.text())", probe)
            == "caught"
        ):
            return
    raise AssertionError("The browser's requests are not intercepted.")

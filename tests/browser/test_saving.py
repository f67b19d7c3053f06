"""Every page that edits something stored, with Back and with a second tab. A new one belongs in `FORMS`."""

from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaign.services.access import seat_cookie
from combat.engine.model.commands import Set
from combat.models import Encounter
from tests.factories import CampaignFactory, CharacterFactory, SeatFactory

LIST = "/admin/equipment/item/"
CLASH = "was changed while your form was open"
# What a form holds, but for its tokens.
VALUES = """form => {
    const data = new FormData(form);
    const names = [...data.keys()].filter((name) => !/(opened|csrfmiddlewaretoken)$/.test(name));
    return Object.fromEntries(names.map((name) => [name, data.getAll(name).join()]));
}"""


@dataclass
class Form:
    address: str
    # A field and two new values for it. Where the form has one, it is of a kind that Back restores untouched.
    first: tuple[str, str, str]
    second: tuple[str, str]
    button: str = "Save"


FORMS = {
    "sheet": Form("/characters/{marcus}/?edit", ("pronoun", "she", "he"), ("wits", "4")),
    "proposal": Form("{propose}", ("pronoun", "she", "he"), ("wits", "4"), "Send to the Storyteller"),
    "settings": Form("{settings}", ("name", "Ostia", "Nola"), ("willpower_a_night", "3")),
    "roster": Form("{roster}", ("side.{wolf}", "others", "coterie"), ("name", "Chase"), "Save for later"),
    "rules": Form("{rules}", ("creative_successes", "4", "3"), ("telling_levels", "2")),
    "equipment": Form(LIST, ("{gladius}-damage_type", "bashing", "aggravated"), ("{knife}-dice", "4")),
    "sorted equipment": Form(f"{LIST}?o=3", ("{gladius}-dice", "9", "0"), ("{knife}-dice", "4")),
    "item": Form(LIST + "{gladius}/change/", ("damage_type", "bashing", "aggravated"), ("dice", "4")),
    "power": Form("/admin/equipment/action/{awe}/change/", ("cost.blood", "2", "3"), ("name", "Charm")),
    "condition": Form("/admin/equipment/condition/{held}/change/", ("about", "A", "B"), ("name", "Caught")),
    "by post": Form("{by_post}", ("silent_hours", "24", "48"), ("storytellers_discord_id", "1" * 18)),
    "standing orders": Form("{orders}", ("dodge", "never", "always"), ("silent", "pass"), "Save my orders"),
}  # fmt: skip


@pytest.fixture
def world(server, laptop, sign_in):
    """One browser is both the Storyteller and Marcus's player."""
    campaign = CampaignFactory()
    marcus = CharacterFactory(campaign=campaign, name="Marcus")
    wolf = CharacterFactory(campaign=campaign, name="Wolf", role="template")
    fight = Encounter.objects.create(campaign=campaign, name="Hunt")
    fight.entrants.create(character=wolf, count=2)
    sign_in(laptop, campaign.owner)
    seat = {"name": seat_cookie(campaign.pk), "value": SeatFactory(character=marcus).key}
    laptop.context.add_cookies([seat | {"domain": "127.0.0.1", "path": "/"}])
    routes = {"propose": "propose_change", "rules": "rule_editor", "by_post": "by_post", "orders": "my_post"}
    names = {
        **{name: reverse(route, args=[campaign.pk]) for name, route in routes.items()},
        **{name.lower(): campaign.items.get(name=name).pk for name in ("Gladius", "Knife")},
        "settings": reverse("campaign_settings", args=[campaign.pk]),
        **{"marcus": marcus.pk, "wolf": wolf.pk},
        "roster": reverse("fight", args=[fight.pk]),
        "awe": campaign.actions.get(name="Awe").pk,
        "held": campaign.conditions.get(name="Held").pk,
    }
    return SimpleNamespace(campaign=campaign, names=names)


class Tab:
    def __init__(self, page, form, names):
        self.page, self.form, self.names = page, form, names
        page.on("dialog", lambda asking: asking.accept())

    def open(self):
        self.page.goto(self.form.address.format(**self.names))
        return self

    def values(self):
        return self.page.locator("form:has([name$=opened])").evaluate(VALUES)

    def set(self, name, value):
        field = self.page.locator(f'[name="{name.format(**self.names)}"]')
        if field.first.get_attribute("type") == "radio":
            field.and_(self.page.locator(f'[value="{value}"]')).check()
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(value)
        return self

    def save(self):
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=self.form.button, exact=True).press("Enter")

    def back(self, pages=1):
        for _ in range(pages):
            self.page.go_back()
        return self


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_save_writes_only_what_was_changed(world, laptop, screens, form):
    screens.allow("status of 422")
    one, two = (Tab(page, form, world.names) for page in (laptop, laptop.context.new_page()))
    (first, new, newer), (second, other) = form.first, form.second
    start = one.open().values()
    first, second = first.format(**world.names), second.format(**world.names)

    # Typing outlasts a look at another page, where the first field is saved. Back must not undo that.
    one.set(second, other).page.goto("/manual/")
    two.open().set(first, new).save()
    assert one.back().values() == start | {first: new, second: other}
    one.save()
    assert one.open().values() == start | {first: new, second: other}

    # A tab that was left open.
    two.open().set(second, start[second]).save()
    one.set(first, newer).save()
    assert one.open().values() == start | {first: newer}

    # Both change the same field: the later is told, keeps its typing, and may insist.
    two.open().set(first, start[first]).save()
    one.set(first, new).save()
    expect(one.page.get_by_role("alert").filter(has_text=CLASH)).to_be_visible()
    assert (one.values()[first], two.open().values()) == (new, start)
    one.save()
    assert two.open().values() == start | {first: new}


def test_back_to_the_equipment_list_after_a_deletion_changes_only_the_edited_item(world, laptop, screens):
    screens.allow("status of 404")  # Back passes the deleted item's page.
    tab = Tab(laptop, FORMS["equipment"], world.names).open()
    others = world.campaign.items.exclude(name__in=["Knife", "Gladius"])
    before = list(others.values())
    laptop.goto(f"{LIST}{world.names['knife']}/delete/")
    with laptop.expect_navigation():
        laptop.get_by_role("button", name="Delete").click()
    tab.back(2).set("{gladius}-dice", "4").save()
    assert list(others.values()) == before
    assert world.campaign.items.get(name="Gladius").dice == 4


def test_back_gives_a_sheet_its_unsaved_dots_wounds_and_rows_of_gear(world, laptop):
    tab = Tab(laptop, FORMS["sheet"], world.names).open()
    laptop.locator(".dots:has(+ [name=wits]) i").nth(3).click()
    laptop.locator(".boxes button").first.click()
    for item in ("Knife", "Net"):
        laptop.locator("[name=carried]").last.select_option(label=item)
    typed = tab.values()
    laptop.goto("/manual/")
    assert tab.back().values() == typed and (typed["wits"], typed["track"]) == ("4", "B")
    expect(laptop.locator(".boxes button").first).to_have_accessible_name("Bruised (0): bashing")


def test_a_synopsis_written_in_another_tab_is_replaced_only_on_insisting(table):
    one = table.rome().start()
    table.arrange(Set(informal=True))
    two = table.caught_up().context.new_page()

    def write(page, words):
        with page.expect_response("**/draft/"):
            page.locator("#synopsis-text").fill(words)
        return Encounter.objects.get(pk=table.encounter.pk).drafts["1"]["text"]

    assert write(one, "Rain.") == "Rain."
    two.goto(one.url)
    assert write(two, "Rain. Blood.") == "Rain. Blood."
    assert write(one, "Rain. Fog.") == "Rain. Blood."
    one.get_by_role("button", name="Do it anyway").click()
    expect(one.locator("#notice")).to_be_empty()
    assert write(one, "Rain. Fog. Dawn.") == "Rain. Fog. Dawn."

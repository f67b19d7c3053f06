"""The roster's search box, by keyboard alone."""

from playwright.sync_api import expect

from benchmarks.inputs.cold_start import add
from tests.factories import CampaignFactory, CharacterFactory

BEST = {
    "three cops": "Cop",
    "police x2": "Cop",
    "2 wolves": "Wolf",
    "hunters": "Hunter",
    "sabbat pack": "Sabbat Pack",
    "an elder": "Elder",
    "2 gladiators": "Murmillo",
    "zoe": "Zoë",
    "3 dockers": "Quick fighter…",
}


def test_a_fight_is_made_and_joined_from_nothing(table, assert_accessible):
    laptop, keys = table.laptop, table.laptop.keyboard
    table.campaign = CampaignFactory(owner=table.owner, rules="v20")
    CharacterFactory(campaign=table.campaign, name="Ada")
    CharacterFactory(campaign=table.campaign, name="Zoë", role="npc")
    laptop.goto(f"/campaigns/{table.campaign.pk}/fights/new/")
    box = laptop.get_by_label("Who, and how many?")
    for typed, name in BEST.items():
        box.fill(typed)
        expect(laptop.locator("[aria-selected] b")).to_have_text(name)
    assert_accessible(laptop)
    laptop.get_by_role("button", name="Start the fight").click()
    expect(laptop.get_by_text("“3 dockers” is not on the roster yet")).to_be_visible()

    keys.press("Enter")
    for key in ("5", "Tab", "4", "Tab", "2", "Enter"):
        keys.press(key)
    expect(box).to_be_focused()
    add(laptop, "2 cops", "docker", "cop")
    expect(laptop.get_by_label("How many of Cop")).to_have_value("3")
    laptop.get_by_role("link", name="Manual").click()
    laptop.go_back()
    add(laptop)
    keys.press("Enter")
    laptop.locator("[data-primary]:focus").wait_for()
    table.encounter = table.campaign.encounters.get()
    assert [each.group for each in table.fight.present] == ["", *["Docker"] * 4, *["Cop"] * 3]

    keys.press("+")
    add(laptop, "300 thugs")
    expect(laptop.get_by_text("Count: at most 200.")).to_be_visible()
    keys.press("Escape")
    add(laptop, "2 dockers", "zoe")
    keys.press("Enter")
    expect(table.row("Zoë")).to_be_visible()
    assert table.fighter("Docker 6").dots("melee") == 2

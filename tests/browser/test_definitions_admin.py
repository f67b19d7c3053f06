"""A new power, made in the admin by clicking, and then played."""

from django.urls import reverse
from playwright.sync_api import expect

from benchmarks.browsing import tap
from tests.browser.conftest import assert_accessible
from tests.browser.table import log, roll


def add(page, words):
    controls = page.locator("#parts :is(input, select)")
    before = controls.count()
    page.get_by_role("button", name=f"+ {words}").first.click()
    expect(controls).not_to_have_count(before)


def part(page, legend):
    return page.get_by_role("group", name=legend, exact=True)


def test_a_power_is_built_part_by_part_reads_back_while_it_is_typed_and_plays(table):
    laptop = table.rome().laptop
    laptop.goto(reverse("campaign", args=[table.campaign.pk]))
    laptop.get_by_role("link", name="Powers").click()
    laptop.get_by_role("link", name="Add a power").click()

    laptop.get_by_label("Name", exact=True).fill("Wither")
    part(laptop, "Who can use it").get_by_label("Trait").select_option("Presence")
    laptop.get_by_role("spinbutton", name="Blood").fill("1")
    laptop.get_by_label("Traits 1").select_option("Wits")
    add(laptop, "An opposing roll")
    part(laptop, "An opposing roll by the target").get_by_label("Traits 1").select_option("Stamina")
    add(laptop, "Damage")
    part(laptop, "Damage").get_by_label("Soaked by").select_option("Nothing")
    add(laptop, "Add a condition")
    lay = part(laptop, "Add a condition")
    lay.get_by_role("combobox", name="Condition").fill("Shriveled")
    lay.get_by_label("Lasts").select_option("A number of turns")
    lay.get_by_role("spinbutton", name="How many turns").fill("2")
    lay.get_by_role("spinbutton", name="Dice gained").fill("-2")
    expect(laptop.locator("#reading")).to_contain_text("opposed by the target's Stamina")
    expect(laptop.locator("#reading")).to_contain_text("Shriveled (−2 dice on every action) for 2 turns")
    expect(laptop.locator("#reading")).to_contain_text("lethal levels equal to successes, with no soak")
    assert_accessible(laptop)
    laptop.get_by_role("button", name="Save", exact=True).click()
    expect(laptop.get_by_text("Wither is saved. So is the new condition Shriveled.")).to_be_visible()

    table.start("Marcus")
    dialog = table.dialog("d")
    dialog.get_by_role("radio", name="Legionary 2").check()
    tap(dialog.get_by_role("button", name="Wither").first)
    roll(laptop, "Marcus", "3")
    roll(laptop, "Legionary 2", "1")
    expect(log(laptop)).to_contain_text("Wither")
    expect(table.row("Legionary 2")).to_contain_text("Shriveled")
    assert (table.fighter("Legionary 2").track, table.fighter("Marcus").blood) == ("LL", 13)

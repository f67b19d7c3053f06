"""Leaving a fact out, and the page of a closed fight."""

import pytest
from playwright.sync_api import expect

from benchmarks.browsing import press
from combat.engine.model import commands as c
from tests.browser.conftest import assert_accessible
from tests.browser.table import click

pytestmark = pytest.mark.slow


def test_a_fact_is_left_out_with_a_tap_and_the_recap_reaches_a_phone(table):
    laptop = table.rome().start("Marcus")
    phone = table.seat("Livia")
    table.arrange(c.Wound(target=table.fighter("Livia").id, type="lethal", levels=2, source="a falling tile"))
    table.arrange(c.Wound(target=table.fighter("Legionary 1").id, type="lethal", levels=7))
    table.arrange(c.StopRound())
    draft = table.caught_up().locator("#synopsis-text")
    expect(draft).to_contain_text("tile")
    assert_accessible(laptop)
    click(laptop, "Livia is wounded by a falling tile.")
    expect(draft).not_to_contain_text("tile")
    # The tap has left Enter to Publish.
    press(laptop, "Enter")
    expect(phone.locator(".told")).to_contain_text("legionary")
    expect(phone.locator(".told")).not_to_contain_text("tile")

    table.arrange(c.Publish(close=True))
    recap = table.caught_up().get_by_label("Tell the whole fight")
    expect(recap).not_to_contain_text("tile")
    expect(phone.locator("#aftermath")).to_contain_text("A legionary fell.")
    assert_accessible(laptop)
    recap.fill("The street is quiet again.")
    click(laptop, "Copy", exact=True)
    expect(laptop.get_by_role("button", name="Copied")).to_be_visible()
    click(laptop, "Send to the players")
    expect(phone.locator(".told")).to_contain_text("The street is quiet again.")
    laptop.get_by_role("link", name="Next night").click()
    expect(laptop).to_have_url(f"/campaigns/{table.campaign.pk}/nights/")


def test_enter_on_a_fact_leaves_it_out_and_a_second_enter_puts_it_back(table):
    laptop = table.rome().start("Marcus")
    table.arrange(c.Wound(target=table.fighter("Livia").id, type="lethal", levels=2, source="a falling tile"))
    table.arrange(c.StopRound())
    draft = table.caught_up().locator("#synopsis-text")
    laptop.locator("#synopsis-facts summary").focus()
    laptop.keyboard.press("Tab")
    press(laptop, "Enter")
    expect(draft).not_to_contain_text("tile")
    press(laptop, "Enter")
    expect(draft).to_contain_text("tile")
    assert table.fight.phase == "synopsis"

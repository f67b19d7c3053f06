"""Editing the draft while the round changes under it."""

from playwright.sync_api import expect

from combat.engine.model import commands as c
from tests.browser.table import cards, click

CHANGED = "The round has changed since your edit."


def test_the_warning_of_a_changed_round_stays_until_it_is_answered(table, assert_accessible):
    laptop = table.rome().start("Livia")
    text = laptop.get_by_label("Tell round 1")
    table.arrange(c.StopRound())
    with laptop.expect_response("**/draft/"):
        text.fill("My own words.")
    table.arrange(c.Wound(target=table.fighter("Livia").id, type="lethal", levels=3, source="a fall"))
    expect(cards(laptop)).to_contain_text("Livia is wounded by a fall")
    with laptop.expect_response("**/draft/"):
        text.press_sequentially(" More.")
    laptop.reload()
    expect(cards(laptop)).to_contain_text(CHANGED)
    assert_accessible(laptop)
    click(laptop, "Keep my words")
    expect(cards(laptop)).not_to_contain_text(CHANGED)
    assert "My own words." in text.input_value()

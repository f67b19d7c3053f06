"""The dialogs of powers, on the laptop."""

from playwright.sync_api import expect

from benchmarks.browsing import press
from combat.engine.catalog.starter import STARTER
from combat.engine.model.commands import TakeEdits
from tests.browser.conftest import assert_accessible
from tests.browser.table import assert_fits, cards

CUT_OFF = "(list) => list.scrollHeight > list.clientHeight"


def test_the_list_is_whole_and_what_was_set_on_the_way_to_a_power_still_counts(table):
    laptop = table.rome().start("Livia")
    table.edit("Livia", traits={"movement_of_the_mind": 4})
    table.arrange(TakeEdits(catalog=STARTER))
    table.caught_up()
    press(laptop, "e")
    cards(laptop).get_by_label("Hold this result").check()

    dialog = table.dialog("d")
    assert not dialog.locator(".uses").evaluate(CUT_OFF)
    assert len({chip.bounding_box()["height"] for chip in dialog.locator("form > .targets .chip").all()}) == 1
    assert_fits(laptop)
    assert_accessible(laptop)
    dialog.get_by_label("Description").fill("The stake leaps")
    # As long as a finger stays down, in which the list could be drawn again.
    dialog.get_by_role("button", name="Hurl…").click(delay=400)
    expect(dialog.locator("#dialog-title")).to_contain_text("Hurl")
    dialog.get_by_label("Close range").check()
    dialog.get_by_role("button", name="Hurl").click()

    expect(cards(laptop)).to_contain_text("Livia uses Hurl")
    blow = table.fight.action
    assert (blow.held, blow.close, blow.description) == (True, True, "The stake leaps")

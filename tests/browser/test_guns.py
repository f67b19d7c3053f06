from playwright.sync_api import expect

from benchmarks.browsing import press, tap
from combat.engine.model import commands as c
from combat.services.sheets import item_of
from tests.browser.table import assert_fits, cards, click, roll


def test_a_gunfight_with_a_held_result_a_disguise_real_dice_and_an_undo(table, assert_accessible):
    table.city().start("William", "Damien")
    smg = item_of(table.campaign.items.get(name="SMG"))
    table.edit("William", weapon="SMG", items=[smg], shown_name="A doorman", passes_as_mortal=True)
    table.edit("Damien", weapon="SMG")
    table.arrange(c.Set(hold=True))
    laptop, phone = table.caught_up(), table.seat("Damien")
    card = cards(laptop)

    card.locator("[name=weapon]").select_option("SMG")
    card.get_by_role("radio", name="Clarissa").check()
    click(card, "Good")
    card.get_by_label("Close range").check()
    card.get_by_label("Long range").check()
    card.get_by_label("Flank").check()
    expect(card.get_by_label("Close range")).not_to_be_checked()
    expect(card.locator(".working")).to_contain_text("+2 difficulty (long range), +2 difficulty (Good Cover)")
    expect(card.get_by_role("button", name="Good")).to_have_attribute("aria-pressed", "true")
    card.get_by_role("radio", name="Damien").check()
    expect(card.get_by_role("button", name="None")).to_have_attribute("aria-pressed", "true")
    card.get_by_role("radio", name="Burst").check()
    assert_accessible(laptop)
    press(laptop, "Enter")
    roll(laptop, "To hit", "0")
    assert table.fighter("William").fired == {"SMG": 3}
    press(laptop, "u")
    expect(card.locator(".rounds:visible")).to_have_text("30 of 30 rounds")
    press(laptop, "n")

    own = cards(phone)
    own.get_by_role("radio", name="Spray").tap()
    for name in ("Stephan", "A doorman", "Stephan", "Stephan"):
        own.get_by_role("radio", name=name).tap()
    expect(own.locator(".working")).to_contain_text("spray 10")
    assert_fits(phone)
    tap(own.get_by_role("button", name="Attack A doorman, Stephan"))
    action = table.fight.action
    assert [action.target, *action.waiting] == [table.fighter(name).id for name in ("William", "Stephan")]
    assert "William" not in phone.content()

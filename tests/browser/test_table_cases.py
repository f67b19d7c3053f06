"""What goes wrong at real tables, where it takes a browser to show it."""

import pytest
from playwright.sync_api import expect

from benchmarks.browsing import press, settle
from combat.engine.model import commands as c
from tests.browser.table import attack, cards, click, intercept, log, roll, unfold

SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_page_without_the_focus_and_a_phone_that_wakes_are_current_at_once(table):
    laptop = table.rome().start("Marcus", "Livia", "Tanit")
    tv, phone = table.tv(), table.new_phone()
    tv.evaluate("document.hasFocus = () => false; dispatchEvent(new Event('blur'))")
    phone.clock.install()
    table.new_phone = lambda: phone
    table.seat("Tanit")
    # Asleep: no stream and no timer. Only waking can bring the news.
    phone.clock.pause_at(phone.evaluate("Date.now() / 1000") + 60)
    with phone.expect_response("**/screen/"):
        phone.evaluate(SET_HIDDEN, True)
        phone.clock.fast_forward("05:00")
    phone.wait_for_load_state("networkidle")
    press(laptop, "n", "n")
    expect(tv.locator("h1")).to_have_text("Tanit's turn")
    expect(phone.locator("h1")).to_have_text("Marcus's turn")
    phone.evaluate(SET_HIDDEN, False)
    expect(phone.locator("h1")).to_have_text("Your turn")


def test_an_update_that_arrives_late_does_not_replace_a_newer_one(table):
    laptop = table.rome().start("Marcus", "Livia", "Tanit")
    held = []
    intercept(laptop, "**/act/", lambda route: held.append((route, route.fetch())))
    laptop.keyboard.press("n")
    expect(table.row("Livia")).to_have_attribute("aria-current", "true")
    table.arrange(c.Pass(by=table.fighter("Livia").id))
    expect(table.row("Tanit")).to_have_attribute("aria-current", "true")
    laptop.evaluate("document.addEventListener('posted', () => window.shown = cards.innerText)")
    while not held:
        laptop.evaluate("1")
    route, late = held[0]
    route.fulfill(response=late)
    settle(laptop)
    assert laptop.evaluate("shown").startswith("Tanit")


def test_a_double_click_advances_once_however_quick_the_server(table):
    laptop = table.rome().start("Legionary 1", "Legionary 2", "Legionary 3")
    laptop.get_by_role("button", name="Pass").dblclick()
    settle(laptop)
    assert table.fight.current.who == table.fighter("Legionary 2").id
    click(laptop, "Pass")
    laptop.mouse.down(click_count=2)
    laptop.mouse.up(click_count=2)
    settle(laptop)
    assert table.fight.current.who == table.fighter("Legionary 3").id


def test_with_the_server_unreachable_screens_say_so_and_typed_text_survives(table, server, screens):
    laptop = table.rome().start("Marcus")
    phone = table.seat("Marcus")
    unfold(phone, "Weapon")
    phone.get_by_label("Description").fill("low, under the shield")
    screens.allow_network_errors()
    server.kill()
    for page in laptop, phone:
        expect(page.get_by_text("The server cannot be reached")).to_be_visible(timeout=10_000)
    click(phone, "Attack Legionary 1")
    server.start()
    expect(phone.locator("#offline")).to_be_hidden()
    expect(phone.get_by_label("Description")).to_have_value("low, under the shield")
    phone.get_by_role("button", name="Send again").click()
    expect(log(laptop).locator(".attack")).to_contain_text("low, under the shield")


def test_a_post_whose_answer_was_lost_applies_once_when_sent_again(table, screens):
    table.rome().start("Marcus")
    phone = table.seat("Livia")
    screens.allow_network_errors()
    intercept(phone, "**/act/", lambda route: route.fetch() and route.abort(), times=1)
    unfold(phone, "Spend a point")
    click(phone, "Str +1")
    phone.get_by_role("button", name="Send again").click()
    expect(phone.locator("#notice")).to_be_empty()
    assert (table.fighter("Livia").blood, table.fighter("Livia").boosts) == (14, {"strength": 1})


def test_a_restart_between_damage_and_soak_keeps_the_slot_the_soak_and_the_dice(table, server, screens):
    laptop = table.rome().start("Legionary 1")
    phone = table.seat("Marcus")
    attack(laptop, "Marcus")
    roll(laptop, "To hit", "1")
    click(phone, "Take the hit")
    roll(laptop, "Damage", "234789")
    before = laptop.locator("#screen").inner_text()
    screens.allow_network_errors()
    server.kill()
    server.start()
    laptop.reload()
    expect(laptop.locator("#screen")).to_have_text(before, use_inner_text=True)
    roll(phone, "Soak", "1", dice=7)
    expect(table.row("Marcus").get_by_role("img", name="Hurt")).to_be_visible()


def test_undoing_a_spear_hit_returns_health_debt_bonus_and_action_and_strikes_the_line(table):
    laptop = table.rome().start("Brennus", "Legionary 1")
    table.edit("Legionary 1", weapon="Spear")
    press(table.caught_up(), "n")
    before = table.fight
    attack(laptop, "Brennus")
    roll(laptop, "To hit", "2")
    press(laptop, "Shift+D")
    roll(laptop, "Dodge", "1")
    roll(laptop, "Damage", "3")
    roll(laptop, "Soak", "1")
    brennus = table.fighter("Brennus")
    assert (brennus.track, brennus.owes_action, brennus.lost_reach) == ("LL", True, True)
    expect(table.row("Brennus")).to_contain_text("owes next action")
    press(laptop, "u")
    assert table.fight == before
    expect(table.row("Brennus")).not_to_contain_text("owes")
    expect(table.row("Legionary 1")).to_have_attribute("aria-current", "true")
    expect(log(laptop).locator("s").first).to_have_text("Legionary 1 attacks Brennus with a spear.")
    press(laptop, "r")
    assert table.fighter("Brennus") == brennus


def test_clicking_another_row_does_not_change_whom_the_button_says_is_attacked(table):
    laptop = table.rome().start("Marcus")
    table.edit("Legionary 2", dodges="never")
    press(table.caught_up(), "2")
    table.card_of("Legionary 4")
    press(laptop, "Escape")
    click(laptop, "Attack Legionary 2")
    roll(laptop, "To hit", "1")
    table.card_of("Legionary 4")
    press(laptop, "Escape")
    roll(laptop, "Damage", "2")
    roll(laptop, "Soak", "0")
    assert (table.fighter("Legionary 2").track, table.fighter("Legionary 4").track) == ("LL", "")


def test_faces_are_typed_in_any_usual_way_with_no_mouse_and_a_miscount_gets_a_message(table):
    laptop = table.city().start("Clarissa")
    press(laptop, "Enter")
    laptop.keyboard.type("45678")
    press(laptop, "Enter")
    expect(laptop.locator("#notice")).to_contain_text("That is 5 faces for 6 dice.")
    expect(laptop.get_by_label("Faces or successes")).to_have_value("45678")
    press(laptop, "Control+a", "Backspace")
    for typed in "456780", "4 5 6 7 8 10", "4,5,6,7,8,0":
        laptop.keyboard.type(typed)
        press(laptop, "Enter")
        rolled = log(laptop).locator(".roll:not(.undone)")
        expect(rolled).to_contain_text("Clarissa rolls to hit: 4 successes")
        expect(rolled.get_by_role("img")).to_have_accessible_name("Faces: 4, 5, 6, 7, 8, 10")
        press(laptop, "Shift+U")


@pytest.mark.parametrize("privately", ["the whole fight", "one attack"])
def test_an_npcs_roll_stays_private_and_can_be_softened_before_anyone_sees_it(table, privately):
    laptop = table.rome().start("Legionary 1", typed=False)
    phone = table.seat("Marcus")
    if privately == "one attack":
        press(laptop, "e")
        laptop.get_by_label("Roll privately").check()
    else:
        press(laptop, "p")
    attack(laptop, "Marcus")
    expect(cards(laptop)).to_contain_text("Nobody has seen it.")
    expect(log(phone)).to_contain_text("Legionary 1 attacks Marcus")
    expect(cards(phone).get_by_role("button", name="Take the hit")).to_have_count(0)
    roll(laptop, "To hit", "0")
    expect(log(phone)).to_contain_text("Legionary 1 misses.")
    expect(log(phone)).not_to_contain_text("rolls")
    expect(log(laptop)).to_contain_text("is set aside")

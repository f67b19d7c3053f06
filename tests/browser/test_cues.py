"""A phone stays lit where it may, and calls its player after a reload too."""

from playwright.sync_api import expect

from benchmarks.browsing import press
from combat.engine.model import commands as c
from tests.browser.table import cards, click

# As an iPhone: it cannot vibrate, and starts sound only at a tap.
IPHONE = """
  delete Navigator.prototype.vibrate;
  window.tones = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { tones += 1; start.call(this, at); };
"""
WAKE_LOCK = """
  window.locks = [];
  navigator.wakeLock.request = async () => {
    const lock = Object.assign(new EventTarget(), { released: false });
    lock.release = () => ((lock.released = true), lock.dispatchEvent(new Event("release")));
    return locks.push(lock), lock;
  };
"""


def reloaded(phone, script):
    phone.add_init_script(script)
    phone.reload()
    return phone


def test_a_phone_that_cannot_vibrate_chimes_and_after_a_reload_asks_for_the_tap_that_lets_it(table):
    laptop = table.rome().start("Marcus", "Brennus", "Livia")
    phone = reloaded(table.seat("Livia"), IPHONE)
    expect(phone.locator("#sound")).to_have_attribute("aria-pressed", "true")
    expect(phone.locator("#muted")).to_be_visible()
    press(laptop, "n")
    expect(phone.locator("#status")).to_contain_text("You are next")
    assert phone.evaluate("tones") == 0
    phone.locator("h1").tap()
    expect(phone.locator("#muted")).to_be_hidden()
    phone.wait_for_timeout(300)
    press(laptop, "n")
    expect(phone.locator("h1")).to_have_text("Your turn")
    assert phone.evaluate("tones") == 2


def test_a_screen_stays_lit_until_the_fight_has_stood_still_for_half_an_hour(table):
    def lit():
        return phone.evaluate("locks.filter((lock) => !lock.released).length")

    table.rome().start("Marcus")
    phone = table.seat("Livia")
    phone.clock.install()
    reloaded(phone, WAKE_LOCK)
    assert lit() == 1
    phone.clock.fast_forward("31:00")
    assert lit() == 0
    table.arrange(c.Note(text="A dog barks."))
    expect(phone.locator("#log")).to_contain_text("A dog barks.")
    assert lit() == 1


def test_a_readied_action_that_cannot_go_off_leaves_with_its_reason(table, assert_accessible):
    table.rome().start("Livia", "Marcus")
    phone = table.seat("Marcus")
    click(phone, "Ready your action early")
    phone.get_by_role("radio", name="Legionary 2").check()
    click(phone, "Ready: attack")
    table.edit("Legionary 2", track="LLLLLLL")
    expect(cards(phone)).to_contain_text("called off. Legionary 2 is down.")
    assert_accessible(phone)
    table.arrange(c.Pass(by=table.fighter("Livia").id))
    expect(phone.locator("h1")).to_have_text("Your turn")
    expect(cards(phone)).to_contain_text("called off")
    click(phone, "Pass")
    expect(phone.locator("#lapsed")).to_have_count(0)

"""The players' phones, and the table screen."""

from playwright.sync_api import expect

from benchmarks.browsing import press
from combat.engine.model import commands as c
from tests.browser.table import SMALL, assert_fits, attack, cards, click, log, roll, unfold

MARKUP = "<img src=x onerror=alert(1)>'\"&amp;"
SENSES = """() => {
  window.felt = []; window.tones = 0;
  navigator.vibrate = (pattern) => felt.push(pattern.length);
  OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => (tones += 0.5);
}"""


def test_every_state_of_a_small_phone_fits_a_thumb_and_passes_axe(table, assert_accessible):
    def look(words):
        expect(phone.locator("#live")).to_contain_text(words)
        assert_fits(phone)
        assert_accessible(phone)

    phone = table.rome().seat("Livia", **SMALL)
    look("All is quiet")
    laptop = table.start()
    press(laptop, "m")
    look("Celerity: 1 blood")
    roll(phone, "Initiative", "123440")
    rolls = {each.id: 0 for each in table.fight.present}
    table.arrange(c.RollInitiative(rolls=rolls | {table.fighter("Legionary 1").id: 4}))
    unfold(phone, "Spend a point")
    click(phone, "Ready your action early")
    look("Ready: attack")
    click(phone.get_by_role("dialog"), "Other…")
    look("does something else")
    click(phone, "Close")
    attack(table.caught_up(), "Livia")
    roll(laptop, "To hit", "2")
    look("Take the hit")
    click(phone, "Split 3 dice")
    look("Roll for me")
    roll(phone, "Dodge", "2")
    unfold(cards(phone), "Weapon")
    unfold(cards(phone), "Blood")
    look("Your turn")
    table.arrange(c.StopRound())
    table.arrange(c.Publish(text="The dust settles."))
    look("The dust settles.")
    phone.get_by_role("link", name="Chronicle and posts").click()
    expect(phone.locator(".tale")).to_be_visible()
    assert_fits(phone)


def test_a_phone_calls_its_player_by_title_vibration_and_sound_if_wanted(table):
    laptop = table.rome().start("Marcus", "Brennus", "Livia")
    phone = table.seat("Livia")
    phone.evaluate(SENSES)
    phone.locator("h1").tap()
    press(laptop, "n")
    expect(phone).to_have_title("You are next · Ambush on the Appian Way")
    assert phone.evaluate("[felt, tones]") == [[1], 0]
    click(phone, "Sound")
    phone.evaluate("tones = 0")
    press(laptop, "n")
    expect(phone).to_have_title("Your turn · Ambush on the Appian Way")
    assert phone.evaluate("[felt, tones]") == [[1, 3], 2]
    expect(phone.locator("#status")).to_contain_text("Waiting on you")


def test_an_action_readied_early_can_be_taken_back_and_otherwise_goes_off_by_itself(table):
    laptop = table.rome().start()
    phone = table.seat("Livia")
    roll(phone, "Initiative", "1")
    for target in "Legionary 5", "Legionary 6":
        click(phone, "Ready your action early")
        phone.get_by_role("radio", name=target).check()
        click(phone, f"Ready: attack {target}")
        expect(table.row("Livia")).to_contain_text("action readied")
        if target == "Legionary 5":
            click(phone, "Take it back")
    rolls = {each.id: 0 for each in table.fight.present}
    table.arrange(c.RollInitiative(rolls=rolls | {table.fighter("Marcus").id: 4}))
    press(table.caught_up(), "n")
    expect(phone.locator("#status")).to_contain_text("Livia attacks Legionary 6")

    # Successes, 1s and botches differ in shape or in words, not only in color.
    roll(phone, "To hit", "1123455")
    expect(log(phone).locator(".botch")).to_have_text("Botch")
    press(table.caught_up(), "Shift+U")
    roll(phone, "To hit", "1234560")
    shapes = (
        log(phone)
        .locator(".line:not(.undone) .dice")
        .first.locator("i")
        .evaluate_all(
            "dice => dice.map((die) => getComputedStyle(die)).map((css) => css.clipPath + css.borderStyle)"
        )
    )
    assert len({shapes[0], shapes[1], shapes[6]}) == 3
    expect(laptop.locator("#log .botch")).to_be_hidden()


def test_a_phones_first_load_is_at_most_80_kb_as_sent(table):
    table.rome().start("Marcus")
    table.arrange(c.Note(text="The torches gutter."))
    seated = table.seat("Marcus")
    phone = table.new_phone(storage_state=seated.context.storage_state())
    phone.goto(seated.url)
    sizes = phone.evaluate(
        """[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
             .map((entry) => [entry.name, entry.transferSize])"""
    )
    assert all(size for name, size in sizes if name.endswith((".js", ".css", "/seat/")))
    assert len(sizes) > 8
    assert sum(size for _, size in sizes) <= 80_000


def test_the_table_screen_follows_the_fight_has_no_controls_and_goes_dark_when_revoked(
    table, screens, assert_accessible
):
    laptop = table.rome().start("Marcus", "Livia")
    tv = table.tv()
    press(laptop, "m", "n")
    expect(tv.locator("h1")).to_have_text("Livia's turn")
    expect(tv.locator("#order li").last).to_be_in_viewport(ratio=1)
    expect(tv.locator("form, input, button:visible, [data-token]")).to_have_count(0)
    assert_accessible(tv)
    screens.allow("status of 404")
    invite = table.dialog("q")
    unfold(invite, "Revoke the table link")
    click(invite, "Replace the table link")
    expect(tv.locator("h1")).to_have_text("This screen has closed")


def test_names_and_descriptions_with_markup_stay_text_on_every_screen(table):
    table.rome().campaign.characters.filter(name="Marcus").update(name=MARKUP)
    table.campaign.characters.filter(name="Legionary").update(name="<b>" + "x" * 50)
    table.campaign.items.filter(name="Gladius").update(name="<u>Gladius")
    laptop = table.start(MARKUP)
    phone, tv = table.seat(MARKUP, **SMALL), table.tv()
    press(laptop, "m")
    phone.get_by_role("radio").nth(1).check()
    unfold(phone, "Weapon")
    phone.get_by_label("Description").fill(MARKUP)
    assert_fits(phone)
    click(phone, "Attack <b>")
    roll(phone, "To hit", "0")
    table.arrange(c.StopRound())
    expect(tv.locator("#opener")).to_contain_text(f"{MARKUP} attacks <b>xx")
    expect(tv.locator("img, u")).to_have_count(0)
    click(laptop, "Publish and begin")
    table.card_of(MARKUP)
    expect(tv.locator("#told")).to_contain_text(MARKUP)
    for page in laptop, phone:
        expect(log(page)).to_contain_text(f"{MARKUP} attacks <b>xx")
    for page in laptop, phone, tv:
        expect(page.locator("img, u")).to_have_count(0)
        assert_fits(page)
    for path in "", f"{table.encounter.pk}/?round=1":
        phone.goto(f"/campaigns/{table.campaign.pk}/chronicle/{path}")
        expect(phone.locator("main")).to_contain_text(MARKUP)
        expect(phone.locator("img, u")).to_have_count(0)
        assert_fits(phone)

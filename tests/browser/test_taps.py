"""An input does what the person meant: double taps, lost answers, slow networks and other keyboards."""

import re

from playwright.sync_api import expect

from benchmarks.browsing import press, settle
from campaign.models import Seat
from combat.engine.model import commands as c
from tests.browser.table import attack, cards, click, intercept, roll, unfold


def double_tap(control):
    """At one spot, whatever comes to be there. The second tap waits for the first one's answer."""
    control.scroll_into_view_if_needed()
    control.click(trial=True)
    box, page = control.bounding_box(), control.page
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        settle(page)


def cyrillic(page, letter, code, **more):
    session = page.context.new_cdp_session(page)
    session.send(
        "Input.dispatchKeyEvent", {"type": "keyDown", "key": letter, "code": code, "text": letter} | more
    )
    settle(page)


def test_a_double_tap_has_one_effect_on_every_kind_of_control(table):
    table.rome().start("Livia", "Tanit", "Marcus")
    phone = table.seat("Marcus")
    # Time stands still between the taps, however busy this machine is.
    phone.clock.install()
    phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 1)
    for control in (
        phone.locator("summary", has_text="Spend a point"),
        phone.get_by_role("button", name="Str +1"),
        phone.get_by_role("button", name="Draw").first,
        phone.get_by_role("button", name="Ready your action early"),
    ):
        phone.clock.run_for(600)
        double_tap(control)
    expect(phone.get_by_role("dialog")).to_be_visible()
    marcus = table.fighter("Marcus")
    assert marcus.boosts == {"strength": 1}
    assert not table.fight.readied
    steps = table.encounter.steps.exclude(request_key="")
    assert steps.count() == 2


def test_a_lost_answer_counts_once_if_sent_again_and_anew_after_dismiss(table, screens):
    def lose_an_answer():
        intercept(phone, "**/act/", lambda route: route.fetch() and route.abort(), times=1)
        click(phone, "Str +1")
        expect(phone.get_by_text("That was not confirmed")).to_be_visible()

    table.rome().start("Marcus")
    phone = table.seat("Livia")
    screens.allow_network_errors()
    unfold(phone, "Spend a point")
    lose_an_answer()
    click(phone, "Str +1")
    expect(phone.get_by_text("has counted once")).to_be_visible()
    assert table.fighter("Livia").boosts == {"strength": 1}

    table.arrange(c.StopRound())
    table.arrange(c.Publish())
    lose_an_answer()
    click(phone, "Dismiss")
    click(phone, "Str +1")
    assert table.fighter("Livia").boosts == {"strength": 3}


def test_on_a_slow_network_a_tap_shows_at_once_and_another_does_nothing(table):
    table.rome().start("Marcus", "Livia")
    phone, waiting = table.seat("Marcus"), []
    intercept(phone, "**/act/", lambda route: waiting.append(route))
    button = phone.get_by_role("button", name="Pass")
    button.tap()
    assert button.evaluate("(button) => getComputedStyle(button).cursor") == "progress"
    expect(phone.get_by_text("Still sending")).to_be_visible()
    button.tap()
    [route] = waiting
    route.continue_()
    expect(phone.locator("h1")).to_have_text("Livia's turn")
    expect(phone.get_by_text("Still sending")).to_be_hidden()
    assert len(waiting) == 1


def test_keys_work_in_sequence_in_cyrillic_and_ahead_of_a_dialog_and_one_button_is_enters(table):
    laptop = table.rome().start("Marcus", "Livia", "Tanit")
    weapon, aim = laptop.locator("[data-key=w]"), laptop.locator("[data-key=a]")
    in_hand = weapon.input_value()
    press(laptop, "w", "w", "a")
    expect(aim).to_be_focused()
    assert weapon.input_value() != in_hand
    cyrillic(laptop, "т", "KeyN")
    expect(table.row("Livia")).to_have_attribute("aria-current", "true")
    cyrillic(laptop, "Г", "KeyU", modifiers=8)
    expect(table.row("Marcus")).to_have_attribute("aria-current", "true")

    waiting = []
    intercept(laptop, "**/dialog/note/", lambda route: waiting.append(route))
    laptop.keyboard.type("lrun")
    expect(laptop.get_by_text("Still sending")).to_be_visible()
    waiting[0].continue_()
    expect(laptop.get_by_label("For the log")).to_have_value("run")
    expect(laptop.locator("#dialog [data-enter]")).to_have_count(1)
    press(laptop, "Escape")
    assert table.fight.current.who == table.fighter("Marcus").id

    table.arrange(c.CallRoll(who=[table.fighter(name).id for name in ("Livia", "Tanit")], bonus=2))
    assert cards(table.caught_up()).locator("[data-primary]").count() == 3
    expect(laptop.locator("[data-enter]")).to_have_count(1)
    expect(laptop.locator(".wanted").first.locator("[data-enter]")).to_have_count(1)


def test_an_attack_puts_a_phones_dialog_aside_and_it_comes_back_as_it_was(table):
    laptop = table.rome().start("Legionary 1", "Legionary 2", "Marcus")
    phone = table.seat("Marcus")
    click(phone, "Ready your action early")
    phone.get_by_role("radio", name="Legionary 4").check()
    attack(table.caught_up(), "Marcus")
    roll(laptop, "To hit", "2")
    expect(phone.get_by_role("dialog")).to_be_hidden()
    click(phone, "Take the hit")
    expect(phone.get_by_role("radio", name="Legionary 4")).to_be_checked()


def test_a_late_answer_leaves_alone_a_dialog_that_was_opened_meanwhile(table):
    laptop, waiting = table.rome().start("Marcus", "Livia"), []
    intercept(laptop, "**/act/", lambda route: waiting.append(route))
    laptop.keyboard.type("nl")
    laptop.get_by_label("For the log").fill("half a")
    waiting[0].continue_()
    settle(laptop)
    laptop.keyboard.type(" thought")
    expect(laptop.get_by_label("For the log")).to_have_value("half a thought")


def test_a_refusal_leaves_a_phone_once_it_no_longer_holds(table):
    laptop = table.rome().start("Marcus")
    press(laptop, "m")
    phone = table.seat("Livia")
    waiting = []
    intercept(phone, "**/sketch/", lambda route: waiting.append(route))
    phone.locator("[data-token]").press("ArrowUp")
    while not waiting:
        phone.wait_for_timeout(50)
    click(laptop, "Lock")
    waiting[0].continue_()
    expect(phone.locator("#notice")).to_contain_text("locked")
    expect(phone.locator("[data-token]")).to_have_count(0)
    click(laptop, "Lock")
    expect(phone.locator("#notice")).to_be_empty()


def test_a_phones_go_key_uses_no_power_that_was_not_chosen(table):
    table.rome().start("Livia")
    phone = table.seat("Livia")
    steps = table.encounter.steps.count()
    cards(phone).locator(".opener").tap()
    dialog = phone.get_by_role("dialog")
    unfold(dialog, "Words")
    dialog.get_by_label("Description").fill("with a hiss")
    press(phone, "Enter")
    expect(dialog.get_by_label("Description")).to_have_value("with a hiss\n")
    dialog.get_by_label("Split").focus()
    press(phone, "Enter")
    expect(dialog).to_be_visible()
    assert table.encounter.steps.count() == steps


def test_a_cyrillic_keyboard_can_say_botch(table):
    laptop = table.rome().start("Marcus")
    attack(laptop, "Legionary 1")
    expect(laptop.get_by_label("Faces or successes")).to_be_focused()
    cyrillic(laptop, "и", "KeyB")
    press(laptop, "Enter")
    expect(laptop.locator("#log .botch")).to_be_visible()


def test_leaving_a_seat_asks_first(table):
    table.rome().start("Marcus")
    phone = table.seat("Marcus")
    seats = Seat.objects.filter(character__name="Marcus")
    unfold(phone, "Leave this seat")
    expect(phone.get_by_text("This phone will stop playing your character")).to_be_visible()
    assert seats.exists()
    phone.get_by_role("button", name="Yes, leave").tap()
    expect(phone.get_by_role("button", name="Marcus")).to_be_visible()
    assert not seats.exists()


def test_enter_calls_only_the_check_that_is_chosen_and_sets_a_rolls_difficulty(table):
    laptop = table.rome().start("Marcus")
    click(table.card_of("Livia"), "Check…")
    laptop.get_by_role("radio", name="Rötschreck").check()
    laptop.get_by_label("Difficulty, if not").fill("8")
    press(laptop, "Enter")
    expect(cards(laptop)).to_contain_text("Rötschreck")
    assert table.fight.prompts[0].pool.difficulty == 8
    press(laptop, "u")
    attack(laptop, "Legionary 1")
    unfold(cards(laptop), "Change or cancel")
    cards(laptop).get_by_label("Difficulty").fill("8")
    press(laptop, "Enter")
    assert table.fight.prompts[0].pool.difficulty == 8


def test_typing_replaces_a_number_that_a_key_has_reached_and_goes_on_across_an_update(table):
    laptop = table.rome().start("Marcus")
    attack(laptop, "Legionary 1")
    press(laptop, "e", "1")
    table.edit("Marcus", track="LL")
    press(table.caught_up(), "2", "Tab", "8", "Enter")
    expect(cards(laptop).locator(".pool")).to_contain_text("12 dice difficulty 8")


def test_enter_in_the_blood_box_spends_nothing(table):
    phone = table.rome().seat("Marcus")
    phone.get_by_role("link", name="My character").click()
    phone.get_by_label("Blood", exact=True).fill("2")
    phone.keyboard.press("Enter")
    phone.get_by_label("Blood", exact=True).fill("3")
    phone.get_by_role("button", name="Spend", exact=True).click()
    expect(phone.locator("#log li")).to_have_text([re.compile("Spends 3 blood")])


def test_the_dice_of_a_shared_pool_can_be_read(table):
    table.city().campaign.rules = "v20"
    table.campaign.save()
    laptop = table.start(table.campaign.characters.filter(role="player").first().name)
    press(laptop, "x", "x")
    field = laptop.get_by_label("Dice for this one")
    field.fill("10")
    assert field.evaluate("(field) => field.scrollWidth <= field.clientWidth && field.clientWidth > 60")


def test_after_escape_enter_is_the_turns_again(table):
    laptop = table.rome().start("Marcus", "Livia")
    table.row("Livia").get_by_role("button").first.click()
    expect(laptop.locator("#dialog")).to_be_visible()
    press(laptop, "Escape")
    expect(cards(laptop).locator("[data-enter]")).to_have_count(1)

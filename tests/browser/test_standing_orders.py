"""A game by post on a real server: setting it up, and a turn taken from an e-mail's link."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.browsing import LAPTOP
from tests.browser.table import Table, assert_fits, attack, cards, log, unfold
from tests.by_post.stand_ins import Answer, MailServer, Webhook, server_settings, until


@pytest.fixture
def services():
    hook, smtp = Webhook(), MailServer()
    yield hook, smtp
    hook.stop()
    smtp.stop()


def link_in_next_letter(smtp, word):
    until(lambda: smtp.taken)
    return re.search(rf"http://\S*/{word}/\S*", smtp.taken[-1].get_content())[0]


def test_a_turn_comes_by_mail_and_is_taken_in_one_visit(
    start_server, screens, phone, sign_in, services, assert_accessible
):
    hook, smtp = services
    screens.base_url = start_server(hosted=True, env=server_settings(hook, smtp)).url
    laptop = screens.open(**LAPTOP)
    table = Table(screens, laptop, phone).rome()
    sign_in(laptop, table.owner)
    laptop.goto(f"/campaigns/{table.campaign.pk}/")
    laptop.get_by_role("link", name="Settings").click()
    laptop.get_by_role("link", name="By post").click()
    laptop.get_by_label("Webhook address").fill(hook.address)
    laptop.get_by_label("Hours of silence").fill("48")
    laptop.get_by_role("button", name="Save").click()
    hook.answers = [Answer(404)]
    laptop.get_by_role("button", name="Send a test").click()
    expect(laptop.locator(".sending")).to_contain_text("does not know or allow this webhook")
    assert_accessible(laptop)
    laptop.get_by_role("link", name="Roma Nocturna").click()
    laptop.get_by_role("button", name="Send a test").click()
    expect(laptop.locator(".sending")).to_contain_text("Discord took the last message")

    marcus = table.seat("Marcus")
    marcus.get_by_role("link", name="Standing orders").tap()
    marcus.get_by_label("Roll all my dice for me").check()
    marcus.get_by_label("never borrow").check()
    marcus.get_by_role("button", name="Save my orders").tap()
    marcus.get_by_label("Your e-mail address").fill("marcus@example.org")
    marcus.get_by_role("button", name="Send a link").tap()
    marcus.get_by_role("button", name="Make an Atom feed").tap()
    expect(marcus.get_by_label("Your feed’s address")).to_be_visible()
    assert_accessible(marcus)
    assert_fits(marcus)

    mail_app = phone()
    mail_app.goto(link_in_next_letter(smtp, "confirm"))
    mail_app.get_by_role("button", name="Confirm my address").tap()
    expect(mail_app.get_by_role("heading")).to_have_text("Your address is confirmed")
    table.start("Marcus", typed=False)
    until(lambda: "Marcus is up" in smtp.taken[-1]["Subject"])
    stop = link_in_next_letter(smtp, "stop")
    mail_app.goto(link_in_next_letter(smtp, "me"))
    mail_app.get_by_role("button", name="Play Marcus").tap()
    unfold(cards(mail_app), "Weapon, aim, words")
    words = cards(mail_app).get_by_label("Description")
    words.fill("Marcus has waited in the ditch since dusk. " * 8)
    for key in ("Enter", "Enter"):
        words.press(key)
    words.press_sequentially("Now he rises.")
    assert_fits(mail_app)
    attack(mail_app, "Legionary 1")
    expect(log(mail_app).locator(".outcome")).to_be_attached()
    assert_fits(mail_app)
    unfold(log(mail_app), "Read it all")
    expect(log(mail_app).get_by_text("Now he rises.", exact=True)).to_be_visible()
    until(lambda: any("> Now he rises." in body["content"] for body in hook.taken))

    mail_app.goto(stop)
    mail_app.get_by_role("button", name="Stop it").tap()
    expect(mail_app.get_by_role("heading")).to_have_text("Your e-mail is stopped")

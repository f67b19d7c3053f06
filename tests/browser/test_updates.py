"""Screens stay current whatever the clocks and the database do, and a redraw spares what was typed."""

from playwright.sync_api import expect

from benchmarks.browsing import press
from combat.engine.model import commands as c
from combat.models import Encounter
from tests.browser.conftest import sign_in
from tests.browser.table import Table, cards, log, unfold

AN_HOUR_BACK = """() => {
  const now = Date.now;
  Date.now = () => now() - 3600_000;
}"""


def test_with_every_clock_set_back_and_the_fight_restored_screens_still_follow(table, server, screens):
    laptop = table.rome().start("Marcus", "Livia", "Tanit")
    phone = table.seat("Tanit")
    encounter = Encounter.objects.filter(pk=table.encounter.pk)
    backup = encounter.values("revision", "head").get()
    press(laptop, "n", "n")
    expect(phone.locator("h1")).to_have_text("Your turn")

    screens.allow_network_errors()
    server.stop()
    table.encounter.steps.filter(number__gt=backup["head"]).delete()
    table.encounter.lines.filter(step__gt=backup["head"]).delete()
    encounter.update(**backup)
    for page in laptop, phone:
        page.evaluate(AN_HOUR_BACK)
    usual = server.env
    server.env = usual | {"DJANGO_SETTINGS_MODULE": "tests.live.an_hour_back"}
    try:
        server.start()
        expect(phone.locator("h1")).to_have_text("Marcus's turn")
        press(table.caught_up(), "n")
        expect(table.row("Livia")).to_have_attribute("aria-current", "true")
        expect(phone.locator("h1")).to_have_text("Livia's turn")
    finally:
        server.env = usual
        server.stop()


def test_a_page_that_lost_a_part_is_redrawn_whole_and_keeps_what_was_typed(table):
    laptop = table.rome().start("Marcus")
    phone = table.seat("Marcus")
    phone.get_by_role("radio", name="Legionary 3").check()
    unfold(phone, "Weapon")
    phone.get_by_label("Description").fill("a feint")
    phone.evaluate("vitals_before = document.getElementById('vitals')")
    table.arrange(c.Note(text="The torches gutter."))
    expect(log(phone)).to_contain_text("The torches gutter.")
    assert phone.evaluate("vitals_before.isConnected"), "What has not changed is left alone."

    table.screens.allow("htmx:oobErrorNoTarget")
    log(phone).evaluate("(log) => log.remove()")
    table.arrange(c.Note(text="A dog barks."))
    expect(log(phone)).to_contain_text("A dog barks.")
    phone.keyboard.type(", then low")
    expect(phone.get_by_label("Description")).to_have_value("a feint, then low")
    expect(cards(phone).get_by_role("button", name="Attack Legionary 3")).to_be_visible()

    table.arrange(c.StopRound())
    text = laptop.get_by_label("Tell round 1")
    text.fill("My own words.")
    text.evaluate("(text) => (window.written = text)")
    log(laptop).evaluate("(log) => log.remove()")
    table.arrange(c.Note(text="It rains."))
    expect(log(laptop)).to_contain_text("It rains.")
    laptop.keyboard.type(" More.")
    assert text.evaluate("(text) => [text === written, text.value]") == [True, "My own words. More."]


def test_a_hosted_storyteller_who_is_signed_out_signs_in_and_is_back_at_the_fight(
    start_server, screens, laptop, phone
):
    server, table = start_server(hosted=True), Table(screens, laptop, phone).rome()
    table.owner.set_password("a long password")
    table.owner.save()
    sign_in(laptop, table.owner)
    fight = f"{server.url}/fights/{table.encounter.pk}/"
    laptop.goto(fight)
    laptop.get_by_role("button", name="Start the fight").click()
    expect(laptop.locator("#cards")).to_be_visible()
    laptop.wait_for_load_state()
    screens.allow("status of 404")  # its stream, if that opens only now
    laptop.context.clear_cookies(name="sessionid")
    laptop.keyboard.press("Enter")
    laptop.get_by_label("Username").fill(table.owner.username)
    laptop.get_by_label("Password").fill("a long password")
    laptop.keyboard.press("Enter")
    expect(laptop).to_have_url(fight)

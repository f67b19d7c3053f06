"""What is half written on a phone lasts until it is sent or discarded."""

from playwright.sync_api import expect

from benchmarks.browsing import press, settle
from combat.engine.model import commands as c
from combat.services import roster
from tests.browser.table import cards, click, log, roll, unfold

WORDS = "I go for the knee."


def write(scope):
    scope.get_by_role("radio", name="Legionary 4").check()
    unfold(scope, "Weapon")
    scope.locator("[name=weapon]").select_option("Fists")
    scope.locator("[name=aim]").select_option("blind")
    scope.get_by_label("Description").fill(WORDS)


def assert_written(scope):
    expect(scope.get_by_label("Description")).to_have_value(WORDS)
    expect(scope.get_by_label("Description")).to_be_visible()
    expect(scope.locator("[name=weapon]")).to_have_value("Fists")
    expect(scope.locator("[name=aim]")).to_have_value("blind")
    expect(scope.locator("[data-primary]")).to_contain_text("Legionary 4")
    expect(scope.locator(".forecast")).to_contain_text("Brawl")


def test_a_draft_outlasts_the_turns_coming_a_roll_a_hidden_foe_blood_and_a_reload(table):
    table.rome().start("Livia", "Marcus", "Legionary 1")
    phone, foe = table.seat("Marcus"), table.fighter("Legionary 1").id
    click(phone, "Ready your action early")
    write(phone.get_by_role("dialog"))
    press(table.caught_up(), "n")
    expect(phone.get_by_role("dialog")).to_be_hidden()
    assert_written(cards(phone))

    table.arrange(c.CallRoll(who=[table.fighter("Marcus").id], traits=["wits"]))
    roll(phone, "Roll", "1s")
    assert_written(cards(phone))

    table.edit("Legionary 1", hidden=True)
    table.arrange(c.Attack(by=foe, target=table.fighter("Livia").id, force=True))
    expect(phone.locator("#status")).to_contain_text("attacks Livia")
    roll(table.caught_up(), "To hit", "0s")
    assert_written(cards(phone))

    unfold(cards(phone), "Blood")
    click(cards(phone), "Str +1")
    assert_written(cards(phone))
    phone.reload()
    assert_written(cards(phone))

    click(phone, "Attack Legionary 4")
    expect(log(phone)).to_contain_text(WORDS)
    press(table.caught_up(), "u")
    expect(cards(phone).locator("[name=description]")).to_have_value("")


def test_a_readied_action_taken_back_is_a_draft_again_until_it_is_discarded(table):
    table.rome().start("Livia", "Marcus")
    phone = table.seat("Marcus")
    dialog = phone.get_by_role("dialog")
    click(phone, "Ready your action early")
    expect(dialog.get_by_role("button", name="Discard")).to_be_hidden()
    write(dialog)
    click(phone, "Ready: attack")
    click(phone, "Take it back")
    click(phone, "Ready your action early")
    assert_written(dialog)
    click(dialog, "Discard")
    expect(dialog.locator("[name=aim]")).to_have_value("")
    phone.reload()
    settle(phone)
    click(phone, "Ready your action early")
    expect(dialog.locator("[name=description]")).to_have_value("")


def test_neither_a_dialog_nor_a_draft_outlives_its_fight(table):
    table.rome().start("Livia", "Marcus")
    phone = table.seat("Marcus")
    click(phone, "Ready your action early")
    write(phone.get_by_role("dialog"))
    note = table.dialog("l")
    table.arrange(c.Publish(close=True))
    expect(phone.get_by_role("dialog")).to_be_hidden()
    expect(note).to_be_hidden()

    table.encounter = roster.copy(table.encounter)
    table.start("Marcus")
    expect(cards(phone).locator("[name=description]")).to_have_value("")

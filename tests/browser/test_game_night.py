"""Two whole rounds under each rule set, with a laptop and two phones."""

import pytest
from playwright.sync_api import expect

from benchmarks.browsing import press, take_seat, tap
from tests.browser.table import attack, cards, click, log, roll


def begin(table, *players):
    laptop = table.laptop
    laptop.goto("/")
    tap(laptop.get_by_label(f"Start {table.encounter.name}"))
    click(laptop, "Show the QR code")
    link = laptop.get_by_label("Join link", exact=True).input_value()
    phones = [take_seat(table.new_phone(), link, name) for name in players]
    press(laptop, "Escape")
    expect(laptop.locator("#order .on-phone")).to_have_count(2)
    for page in laptop, *phones:
        page.evaluate("window.neverReloaded = true")
    return laptop, *phones


def pass_to_the_synopsis(table):
    laptop = table.caught_up()
    while not laptop.locator("#synopsis-text").count():
        press(laptop, "n")


def type_initiative(table, **typed):
    laptop = table.caught_up()
    for row in laptop.locator(".initiative li").all():
        row.get_by_role("textbox").fill(typed.get(row.locator("b").inner_text().replace(" ", ""), "0"))
    click(laptop, "Take what is typed")


@pytest.mark.quick
def test_two_rounds_of_gloria_mundi_with_a_changed_gladius_and_a_restart(table, server, screens):
    laptop, marcus, livia = begin(table.rome(), "Marcus", "Livia")
    roll(marcus, "Initiative", "5", dice=5)
    roll(livia, "Initiative", "4", dice=6)
    type_initiative(table, Legionary2="3")
    table.edit("Legionary 1", dodges="never", rolls_automatically=False)
    table.edit("Legionary 2", rolls_automatically=False)
    expect(marcus).to_have_title("Your turn · Ambush on the Appian Way")
    expect(livia.locator("#status")).to_contain_text("You are next")

    attack(marcus, "Legionary 1")
    roll(marcus, "To hit", "2 3 4 5 6 7 8", dice=7)
    roll(marcus, "Damage", "3", dice=8)
    roll(laptop, "Soak", "1", dice=2)
    expect(table.row("Legionary 1").get_by_role("img", name="Hurt")).to_be_visible()
    expect(livia.locator("#order li", has_text="Legionary 1").locator(".health")).to_have_text("hurt")
    click(livia, "Pass")
    attack(table.caught_up(), "Marcus")
    roll(laptop, "To hit", "2")
    expect(marcus.get_by_role("button", name="Dodge 7")).to_contain_text(
        "7 dice, and you lose next round's action"
    )
    click(marcus, "Take the hit")
    roll(laptop, "Damage", "4", dice=7)
    roll(marcus, "Soak", "1", dice=7)
    pass_to_the_synopsis(table)
    draft = laptop.get_by_label("Tell round 1").input_value()
    assert "Marcus" in draft
    laptop.get_by_label("Tell round 1").fill(f"{draft} The road runs red.")
    click(laptop, "Publish and begin round 2")
    for phone in marcus, livia:
        expect(phone.locator(".told")).to_contain_text("The road runs red.")

    admin = laptop.context.new_page()
    admin.goto(f"/admin/equipment/item/?campaign={table.campaign.pk}")
    admin.get_by_label("Gladius: Damage dice").fill("4")
    admin.keyboard.press("Enter")
    expect(admin.get_by_role("status")).to_contain_text("Saved Gladius.")
    admin.close()
    expect(laptop.locator("#offered-edits")).to_contain_text("Gladius changed, +3 to +4")
    click(laptop, "Apply")

    roll(marcus, "Initiative", "4", dice=4)
    roll(livia, "Initiative", "3")
    type_initiative(table)
    marcus.locator("#cards summary", has_text="Blood").click()
    click(cards(marcus), "Heal")
    attack(marcus, "Legionary 1")
    roll(marcus, "To hit", "1", dice=6)
    screens.allow_network_errors()
    server.restart()
    expect(cards(marcus)).to_contain_text("Strength 3 + Gladius 4 = 7 dice")
    roll(marcus, "Damage", "2", dice=7)
    roll(laptop, "Soak", "0")
    expect(log(laptop)).to_contain_text("Gladius 3")
    click(livia, "Guard")
    pass_to_the_synopsis(table)
    click(laptop, "Publish and close")

    expect(marcus.locator("#status")).to_contain_text("The fight is over")
    assert all(page.evaluate("window.neverReloaded") for page in (laptop, marcus, livia))
    assert table.fighter("Legionary 1").track == "LLLL"
    laptop.get_by_role("link", name="Back to the campaign").click()
    sheet = laptop.locator(".cast li", has_text="Marcus")
    expect(sheet).to_contain_text("blood 13/14")
    expect(sheet.get_by_role("img")).to_have_accessible_name("2 of 7 health boxes filled")


def test_two_rounds_of_the_forum_rules_with_clarissas_punch_and_a_restart(table, server, screens):
    laptop, clarissa, damien = begin(table.city(), "Clarissa", "Damien")
    roll(clarissa, "Initiative", "5")
    roll(damien, "Initiative", "3")
    type_initiative(table, Stephan="2", William="1")
    expect(table.row("Clarissa").locator(".score")).to_have_text("11")
    for name in "Stephan", "William":
        card = table.edit_form_of(name)
        card.get_by_label("Dice roll themselves").uncheck()
        click(card, "Save")

    clarissa.locator("#cards summary", has_text="Blood").click()
    click(cards(clarissa), "Celerity")
    attack(clarissa, "Stephan")
    roll(clarissa, "To hit", "456789", dice=6)
    expect(log(clarissa)).to_contain_text("Clarissa rolls to hit: 4 successes")
    click(laptop, "Take the hit")
    roll(clarissa, "Damage", "456789", dice=6)
    expect(cards(laptop)).to_contain_text("4 bashing")
    screens.allow_network_errors()
    server.restart()
    roll(laptop, "Soak", "0", dice=3)
    assert table.fighter("Stephan").track == "BB"
    click(damien, "Guard")
    attack(table.caught_up(), "Damien")
    roll(laptop, "To hit", "2")
    click(damien, "Dodge 5 dice, at no further cost")
    roll(damien, "Dodge", "2", dice=5)
    expect(log(clarissa)).to_contain_text("Damien stops the attack.")
    pass_to_the_synopsis(table)
    expect(clarissa.locator("#status")).to_contain_text("You are next")
    press(laptop, "Enter")

    click(clarissa, "Pass")
    attack(damien, "William")
    roll(damien, "To hit", "1")
    click(laptop, "Take the hit")
    roll(damien, "Damage", "4", dice=5)
    roll(laptop, "Soak", "0")
    press(laptop, "n", "n")
    for number in 1, 2:
        expect(cards(clarissa)).to_contain_text(f"Celerity, pass {number}")
        click(clarissa, "Pass")
    click(laptop, "Publish and close")
    expect(damien.locator(".told")).to_contain_text("William")
    sheets = {sheet.name: sheet for sheet in table.campaign.characters.all()}
    assert (sheets["Stephan"].track, sheets["William"].track, sheets["Clarissa"].blood) == ("BB", "BB", 11)

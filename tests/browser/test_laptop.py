"""The Storyteller's screen."""

from playwright.sync_api import expect

from benchmarks.browsing import press
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from tests.browser.table import assert_fits, attack, cards, click, roll, unfold

SCROLLING = """() => [document.documentElement, ...document.querySelectorAll("#order, #cards")]
  .filter((each) => each.scrollHeight > each.clientHeight + 1).map((each) => each.id || "the page")"""


def test_ten_fighters_fit_with_no_scrolling_and_every_card_and_dialog_passes_axe(table, assert_accessible):
    def look():
        assert table.caught_up().evaluate(SCROLLING) == []
        assert_fits(laptop)
        assert_accessible(laptop)

    laptop = table.rome().start()
    for name in "Livia", "Brennus":
        click(laptop.locator(".initiative li", has_text=name), "Celerity")
    look()
    rolls = {fighter.id: 0 for fighter in table.fight.present} | {table.fighter("Livia").id: 3}
    table.arrange(c.RollInitiative(rolls=rolls))
    for number in range(1, 7):
        table.edit(f"Legionary {number}", track="LB", add=["netted"], dodging="half")
    table.edit("Livia", track="AL", owes_action=True, effect=ActiveCondition("Frenzy", 1, 2))
    table.edit("Legionary 6", hidden=True)
    press(table.caught_up(), "m")
    expect(laptop.locator(".passes")).to_contain_text("Livia, Brennus")
    look()
    attack(laptop, "Legionary 1")
    look()
    roll(laptop, "To hit", "1123450")
    table.arrange(c.StopRound(force=True))
    look()
    for key in "+cblq.?":
        table.dialog(key)
        assert_accessible(laptop)
    press(laptop, "Escape")
    for button in "Act now", "Close":
        card = table.card_of("Livia")
        if button == "Close":
            assert_accessible(laptop)
        click(card, button)
        expect(laptop.locator(".fighter-card")).to_have_count(0)
        assert_accessible(laptop)
        press(laptop, "Escape")
    press(laptop, "Shift+I")
    table.dialog("o")
    assert_accessible(laptop)
    press(laptop, "Escape")
    assert_accessible(laptop)
    laptop.set_viewport_size({"width": 320, "height": 568})
    assert_fits(laptop)
    table.card_of("Livia")
    assert_fits(laptop)
    laptop.goto(f"/campaigns/{table.campaign.pk}/fights/new/")
    assert_fits(laptop)


def test_a_whole_round_is_played_by_keyboard_alone(table):
    laptop = table.rome().start(typed=False)
    for name in "Livia", "Brennus", "Tanit":
        table.edit(name, initiative=1)
    table.caught_up().evaluate("addEventListener('pointerdown', () => window.pointed = true)")
    press(laptop, "?")
    expect(laptop.get_by_role("dialog")).to_contain_text("Undo an action")
    press(laptop, "Escape", "Tab", "Tab", "Tab")
    expect(laptop.get_by_role("textbox", name="Marcus")).to_be_focused()
    press(laptop, "5", "i")
    press(laptop, "4", "w", "ArrowDown", "Escape", "t")
    laptop.keyboard.type("a jab, no more")
    press(laptop, "Enter")
    expect(laptop.locator("#under-way")).to_contain_text("Marcus attacks Legionary 4")
    expect(laptop.locator("#under-way")).to_contain_text("Fists")
    press(laptop, "0", "w", "Enter")
    assert table.fighter("Marcus").willpower == 6
    for _ in range(80):
        if laptop.locator("#synopsis-text").count():
            break
        press(laptop, "n" if laptop.locator("#cards .choices").count() else "Enter")
    press(laptop, "t")
    laptop.keyboard.type("Hush. ")
    press(laptop, "Control+Enter")
    expect(laptop.locator("h1")).to_contain_text("Round 2")
    expect(laptop.locator("#log")).to_contain_text("Hush.")
    assert not laptop.evaluate("window.pointed")


def test_typed_faces_stay_in_their_own_field_when_the_pool_changes(table):
    laptop = table.rome().start("Marcus")
    attack(laptop, "Legionary 1")
    faces = cards(laptop).get_by_label("Faces or successes")
    faces.fill("45")
    table.edit("Marcus", track="LL")
    table.caught_up().keyboard.type("6")
    expect(faces).to_have_value("456")
    expect(cards(laptop).locator("[type=number][name=dice]")).to_have_value("6")


def test_typing_survives_a_live_update_focused_or_not(table):
    laptop = table.rome().start()
    phone = table.seat("Marcus")
    livia, tanit = (laptop.get_by_role("textbox", name=name) for name in ("Livia", "Tanit"))
    livia.fill("2")
    tanit.fill("45")
    roll(phone, "Initiative", "5")
    table.caught_up().keyboard.type("6789")
    expect(livia).to_have_value("2")
    expect(tanit).to_have_value("456789")
    table.arrange(c.RollInitiative(rolls={each.id: 0 for each in table.fight.present}))

    phone.get_by_role("radio", name="Legionary 3").check()
    unfold(phone, "Weapon")
    phone.get_by_label("Description").fill("a feint")
    table.edit("Legionary 1", track="LL")
    expect(cards(phone)).to_contain_text("hurt")
    phone.keyboard.type(", then low")
    phone.get_by_label("Description").blur()
    table.edit("Legionary 1", track="LLLL")
    expect(cards(phone)).to_contain_text("badly hurt")
    expect(phone.get_by_label("Description")).to_have_value("a feint, then low")
    expect(phone.get_by_role("button", name="Attack Legionary 3")).to_be_visible()

    table.dialog("l").get_by_label("For the log").fill("half a thought")
    click(phone, "Pass")
    expect(table.caught_up().get_by_label("For the log")).to_have_value("half a thought")


def test_the_storytellers_synopsis_is_never_overwritten(table):
    laptop = table.rome().start("Marcus")
    table.arrange(c.StopRound())
    text = laptop.get_by_label("Tell round 1")
    text.fill("My own words.")
    expect(cards(laptop)).to_contain_text("Your edit is saved.")
    table.arrange(c.Wound(target=table.fighter("Livia").id, type="lethal", levels=3, source="a fall"))
    expect(cards(laptop)).to_contain_text("The round has changed since your edit.")
    expect(text).to_have_value("My own words.")
    laptop.reload()
    expect(text).to_have_value("My own words.")
    click(laptop, "Publish and begin")
    press(laptop, "u")
    expect(text).to_have_value("My own words.")
    click(laptop, "Go back to the draft")
    assert "Livia" in text.input_value()


def test_a_prepared_fight_is_copied_and_one_mans_gear_changes_in_place(table, assert_accessible):
    laptop = table.rome().laptop
    laptop.goto(f"/campaigns/{table.campaign.pk}/")
    laptop.get_by_label("Copy Ambush").click()
    expect(laptop.get_by_label("How many of Legionary")).to_have_value("6")
    assert_accessible(laptop)
    laptop.get_by_label("Tanit’s side").select_option("others")
    click(laptop, "Start the fight")
    table.encounter = table.campaign.encounters.get(status="running")
    laptop.get_by_label("One roll a group").check()
    press(laptop, "Enter")
    card = table.edit_form_of("Legionary 3")
    card.get_by_label("Weapon").select_option("Spear")
    card.get_by_label("When attacked").select_option("always")
    click(card, "Save")
    six = [fighter for fighter in table.fight.present if fighter.group]
    assert [each.name for each in six if (each.weapon, each.dodges) == ("Spear", "always")] == ["Legionary 3"]
    assert len({each.initiative for each in six}) == 1
    assert table.fighter("Tanit").side == "others"

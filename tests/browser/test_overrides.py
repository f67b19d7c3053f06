"""The Storyteller outranks the rules, through the pages."""

from playwright.sync_api import expect

from benchmarks.browsing import press, settle
from combat.engine.model import commands as c
from tests.browser.table import attack, cards, click, log, roll, unfold


def test_any_pool_difficulty_or_result_is_changed_and_any_roll_answered_or_cancelled(table):
    laptop = table.rome().start()
    phone = table.seat("Marcus")
    click(laptop, "Roll or change Marcus")
    one = laptop.locator("#dialog")
    unfold(one, "Change or cancel")
    one.get_by_label("Dice", exact=True).fill("9")
    click(one, "Set")
    roll(phone, "Initiative", "9", dice=9)
    press(table.caught_up(), "Enter")

    press(laptop, "f", "e")
    laptop.get_by_label("Extra dice").fill("2")
    laptop.get_by_label("Difficulty").fill("5")
    laptop.get_by_label("Unseen").check()
    click(laptop, "Attack Legionary 1")
    expect(phone.locator(".pool")).to_contain_text("9 dice difficulty 5")
    press(laptop, "f", "e")
    laptop.get_by_label("Dice", exact=True).fill("3")
    press(laptop, "Enter")
    expect(phone.locator(".pool")).to_contain_text("3 dice difficulty 5")
    laptop.get_by_label("Faces or successes").fill("4")
    press(laptop, "Enter")
    expect(laptop.locator("#notice")).to_contain_text("3 dice cannot give 4 successes.")
    press(laptop, "!")
    expect(log(laptop)).to_contain_text("Overruled")
    expect(log(laptop)).to_contain_text("the attack is unseen")
    press(laptop, "f", "e")
    click(laptop, "Cancel this roll")
    expect(log(phone)).to_contain_text("Marcus's action comes to nothing.")


def test_a_fighters_card_changes_anything_and_lets_them_act_out_of_turn(table):
    laptop = table.rome().start("Marcus", "Livia")
    card = table.edit_form_of("Livia")
    for label, value in {"Lethal": "2", "Blood": "9", "Name": "Dread", "Dice": "-2", "Turns": "2"}.items():
        card.get_by_label(label, exact=True).fill(value)
    for label in "armor open", "Pin initiative":
        card.get_by_label(label).check()
    card.get_by_label("Words for the players").fill("I forgot the archer")
    click(card, "Save")
    for words in "armor open", "Dread", "initiative pinned", "9/15":
        expect(table.row("Livia")).to_contain_text(words)

    click(table.card_of("Livia"), "Act now")
    expect(card.locator(".forecast")).to_contain_text("It is not Livia's turn.")
    click(card, "Attack Legionary")
    click(card, "Do it anyway")
    roll(laptop, "To hit", "0", dice=4)
    click(table.card_of("Tanit"), "Give an extra action")
    expect(cards(laptop).locator("h3")).to_have_text("Tanit Extra action")
    press(laptop, "n")

    table.arrange(c.Edit(target=table.fighter("Livia").id, add=["grappled"]))
    press(table.caught_up(), "e")
    laptop.locator("select[name=defense]").select_option("dodge")
    attack(laptop, "Livia")
    roll(laptop, "To hit", "1")
    expect(cards(laptop)).to_contain_text("Livia cannot dodge: grappled.")
    click(cards(laptop), "Do it anyway")
    roll(laptop, "Dodge", "1")
    assert table.fighter("Livia").track == "LL"


def test_the_order_changes_by_drag_by_keys_and_by_buttons(table):
    laptop = table.rome().start("Marcus", "Livia", "Brennus", "Tanit")
    names = laptop.locator("#order .name")
    table.row("Tanit").drag_to(table.row("Livia"), target_position={"x": 80, "y": 4})
    expect(names.nth(1)).to_have_text("Tanit")
    press(laptop, "Escape", "j", "j", "Shift+ArrowDown")
    expect(names.nth(2)).to_have_text("Tanit")
    press(laptop, "Shift+ArrowDown")
    expect(names.nth(3)).to_have_text("Tanit")
    click(table.card_of("Brennus"), "Move up")
    click(table.card_of("Marcus"), "Move down")
    expect(names).to_contain_text(["Brennus", "Marcus", "Livia", "Tanit"])


def test_fire_and_sunlight_a_softened_death_latecomers_leavers_and_fighting_on(table):
    laptop = table.rome().start("Marcus")
    harm = table.dialog("b")
    harm.get_by_label("Tanit").check()
    harm.get_by_label("From").fill("sunlight")
    harm.get_by_label("Levels").fill("8")
    click(harm, "Deal it, with soak")
    roll(laptop, "Soak", "5", dice=1)
    expect(laptop.locator(".fate.card")).to_contain_text("Final Death")
    click(laptop, "Torpor")
    expect(table.row("Tanit")).to_contain_text("in torpor")
    harm = table.dialog("b")
    expect(harm.get_by_label("Tanit")).to_be_checked()
    harm.get_by_label("Tanit").uncheck()
    harm.get_by_label("Marcus").check()
    harm.get_by_label("From").fill("magic")
    harm.get_by_label("Levels").fill("1")
    click(harm, "Mark the levels")
    assert table.fighter("Marcus").track == "A"

    click(table.card_of("Legionary 2"), "Leave the fight")
    late = table.dialog("+")
    late.get_by_role("option", name="Cassius").click()
    late.get_by_role("option").filter(has=laptop.get_by_text("Legionary", exact=True)).click()
    click(late, "Bring them in")
    expect(table.row("Legionary 7")).to_be_visible()
    click(table.dialog("+"), "Legionary 2 returns")
    expect(table.row("Legionary 2")).to_be_visible()
    expect(table.row("Marcus")).to_have_attribute("aria-current", "true")

    ending = table.dialog(".")
    ending.get_by_label("Who ends the combat").select_option(label="Cassius")
    click(ending, "End the round now")
    click(laptop, "Publish and fight on")
    expect(laptop.locator("h1")).to_contain_text("Round 2")
    ending = table.dialog(".")
    with laptop.expect_download() as download:
        ending.get_by_role("link", name="Download the fight file").click()
    assert download.value.suggested_filename == "ambush-on-the-appian-way.json"
    click(ending, "Close the fight")
    expect(cards(laptop)).to_contain_text("The fight is over")


def test_someone_who_gets_up_can_take_a_new_place_in_a_fixed_order(table):
    laptop = table.city().start("Clarissa", "Damien")
    table.edit("William", track="BBBBBBB")
    table.edit("William", track="")
    table.arrange(c.StopRound())
    table.arrange(c.Publish())
    table.card_of("William").get_by_label("Back on their feet").fill("10")
    laptop.keyboard.press("Enter")
    settle(laptop)
    expect(table.row("William").locator(".score")).to_have_text("14")


def test_a_hidden_foe_a_false_name_and_a_held_result_stay_off_the_phone_and_the_tv(table):
    laptop = table.rome().start("Legionary 1", "Legionary 2")
    watchers = table.seat("Livia"), table.tv()
    card = table.edit_form_of("Legionary 1")
    card.get_by_label("Hidden").check()
    card.get_by_label("Known to players as").fill("The archer")
    click(card, "Save")
    press(laptop, "e")
    laptop.get_by_label("Hold this result").check()
    laptop.get_by_label("Unseen").check()
    expect(laptop.get_by_label("Reveal Legionary 1")).not_to_be_checked()
    attack(laptop, "Livia")
    roll(laptop, "To hit", "2")
    roll(laptop, "Damage", "6")
    roll(watchers[0], "Soak", "0")
    assert table.fight.waiting and not table.fighter("Livia").track
    for page in watchers:
        expect(page.locator("#log, #result")).to_contain_text("The outcome waits for the synopsis.")
        expect(page.locator("#log, #opener")).to_contain_text("Someone attacks Livia")
        expect(page.locator("#screen")).not_to_contain_text("Legionary 1")
        expect(page.locator(".track .L")).to_have_count(0)

    click(table.card_of("Legionary 1"), "Give an extra action")
    laptop.get_by_label("Reveal Legionary 1").check()
    attack(laptop, "Marcus")
    roll(laptop, "To hit", "0")
    table.arrange(c.StopRound())
    click(laptop, "Publish and begin")
    expect(watchers[1].locator("#told")).to_be_visible()
    # The synopsis has the TV until someone acts.
    table.arrange(c.Note(text="Dawn is near."))
    for page in watchers:
        expect(page.locator("#order")).to_contain_text("The archer")
        expect(page.locator("#order .track .L").first).to_be_visible()

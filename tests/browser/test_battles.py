"""A battle at laptop and phone size."""

from playwright.sync_api import expect

from benchmarks.browsing import press
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from tests.browser.table import assert_fits, cards, click
from tests.browser.test_table_screen import NAMES
from tests.factories import CharacterFactory

OVERFLOW = "(order) => order.scrollHeight - order.clientHeight"
CUT_SHORT = (
    "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent)"
)
SPILLING = """(pieces) => pieces.filter((piece) => {
  const [letters, body] = ["text", ".body"].map((part) => piece.querySelector(part).getBoundingClientRect());
  return letters.width > body.width * 0.9;
}).map((piece) => piece.textContent)"""


def muster(table, legionaries=18, gauls=21):
    """Marcus and the legionaries against the Gauls: forty in all."""
    table.rome()
    sheets, entrants = table.campaign.characters, table.encounter.entrants
    entrants.exclude(character__name="Marcus").delete()
    traits, gear = {"strength": 3, "dexterity": 3, "melee": 3}, {"weapon": "Gladius"}
    gaul = CharacterFactory(
        campaign=table.campaign, name="Gaul", role="template", kind="mortal", traits=traits, wears=gear
    )
    entrants.create(character=sheets.get(name="Legionary"), count=legionaries, side="coterie")
    entrants.create(character=gaul, count=gauls, side="foes")
    return table.start(typed=False)


def lead(table, *names):
    scores = {table.fighter(name).id: len(names) - place for place, name in enumerate(names)}
    rolls = {fighter.id: scores.get(fighter.id, 0) for fighter in table.fight.present}
    table.arrange(c.RollInitiative(rolls=rolls, force=True))
    return table.caught_up()


def test_a_battle_is_run_from_the_keys_and_fits_a_phone(table, assert_accessible):
    laptop = muster(table)
    phone = table.seat("Marcus")
    lead(table, "Gaul 1", "Gaul 2", "Marcus")
    expect(laptop.locator("#order > li")).to_have_count(3)
    press(laptop, "Shift+O")
    assert_accessible(laptop)
    press(laptop, "2", "Space")
    expect(laptop.locator(".recap").first).to_contain_text("2 attacks")
    expect(laptop.locator(".duty.given")).to_contain_text("Attack the Legionaries")
    revision = laptop.locator("#history [name=revision]").input_value()
    press(laptop, "Space")
    expect(laptop.locator("#history [name=revision]")).to_have_value(revision)
    assert_accessible(laptop)

    expect(cards(phone).get_by_role("radio")).to_have_count(1)
    assert phone.locator("#order").bounding_box()["height"] < 300
    phone.locator("#order summary").first.evaluate("(summary) => summary.click()")
    assert_fits(phone)
    assert_accessible(phone)
    click(cards(phone), "Attack Gaul")
    expect(phone.locator("#order details[open]")).to_have_count(1)

    dialog = table.dialog("b")
    dialog.get_by_label("All the Gauls").check()
    assert dialog.locator("[name=targets]:checked").count() >= 21


def test_whoever_is_up_stays_in_view_and_forty_names_fit(table):
    laptop = muster(table)
    lead(table, "Gaul 21", "Gaul 1", "Marcus")
    press(laptop, "j", "Enter")
    expect(laptop.locator("#order details[open]")).to_have_count(1)
    press(laptop, "Escape", "n", "u")
    expect(laptop.locator("#order .fighter.current")).to_be_in_viewport(ratio=0.9)
    press(laptop, "n", "n")
    expect(laptop.locator("#order .fighter.current")).to_be_in_viewport(ratio=0.9)

    laptop.get_by_role("button", name="Gaul 1", exact=True).click()
    click(laptop.locator("#dialog"), "Edit")
    laptop.get_by_label("This copy is called").fill("Ambiorix")
    click(laptop.locator("#dialog"), "Save")
    expect(table.row("Ambiorix")).to_have_attribute("data-fighter", table.fighter("Ambiorix").id)

    for fighter in table.fight.present:
        table.arrange(c.Edit(target=fighter.id, name=f"{fighter.name}th"))
    laptop.reload()
    expect(laptop.locator("#order > li")).to_have_count(40)
    assert laptop.locator("#order").evaluate(OVERFLOW) == 0
    table.arrange(c.Grant(target=table.fight.order[-1]))
    laptop.set_viewport_size({"width": 1366, "height": 500})
    laptop.reload()
    expect(laptop.locator("#order .current")).to_be_in_viewport(ratio=0.9)


def test_forty_wounded_and_burning_fit_a_laptop_and_a_phone(table):
    table.rome().encounter.entrants.filter(side="foes").update(count=len(NAMES))
    laptop = table.start(typed=False)
    for number, name in enumerate(NAMES, 1):
        burns = ["burning"] if number % 9 == 0 else []
        table.edit(f"Legionary {number}", name=name, track="L" * (number % 8), add=burns)
    table.arrange(c.RollInitiative(rest="all", force=True))
    table.arrange(c.Grant(target=table.fight.order[-1]))
    table.caught_up().reload()
    rows = laptop.locator("#order > li")
    expect(rows).to_have_count(40)
    for row in rows.all():
        expect(row).to_be_in_viewport(ratio=0.99)
    assert laptop.locator("#order .name").evaluate_all(CUT_SHORT) == []

    phone = table.seat("Marcus")
    expect(phone.locator("#order li")).to_have_count(40)
    expect(phone.locator("#order li", has_text="Burning")).to_have_count(4)
    assert_fits(phone)
    assert phone.locator("#order b").evaluate_all(CUT_SHORT) == []
    assert phone.locator("#order ol").bounding_box()["height"] < phone.viewport_size["height"] * 0.8
    phone.reload()
    expect(
        phone.locator("#status h1", has_text=table.fight.fighters[table.fight.current.who].name)
    ).to_be_in_viewport()

    # The Storyteller's rows are buttons, and must be a fingertip high.
    laptop.set_viewport_size(phone.viewport_size)
    assert_fits(laptop)
    assert laptop.locator("#order").bounding_box()["height"] < 20 * 48
    assert laptop.locator("#order .name").evaluate_all(CUT_SHORT) == []


def test_an_open_squad_fits_and_keeps_whoever_is_up_in_view(table):
    laptop = muster(table)
    lead(table, "Gaul 21", "Marcus")
    order = laptop.locator("#order")
    order.locator("summary", has_text="Gauls").click()
    expect(order.locator(".fighter.current")).to_be_in_viewport(ratio=0.9)
    assert order.evaluate(OVERFLOW) == 0
    laptop.set_viewport_size({"width": 1366, "height": 400})
    order.evaluate("(order) => (order.scrollTop = 0)")
    expect(order.locator(".fighter.current")).to_be_in_viewport(ratio=0.9)
    laptop.reload()
    expect(order.locator("summary", has_text="Gaul 21 is up")).to_be_in_viewport(ratio=0.9)

    press(laptop, "m")
    expect(laptop.locator(".token")).to_have_count(40)
    assert laptop.locator(".token .piece").evaluate_all(SPILLING) == []
    laptop.get_by_label("Large").check()
    order.locator("summary", has_text="Gauls").click()
    assert laptop.locator("#box").bounding_box()["width"] > 450
    assert order.locator(".name").evaluate_all(CUT_SHORT) == []


def test_badges_never_change_a_rows_height(table):
    laptop = table.rome().start("Marcus")
    heights = "(rows) => rows.map((row) => row.offsetHeight)"
    before = laptop.locator("#order > li").evaluate_all(heights)
    table.edit(
        "Livia",
        add=["netted", "burning", "blinded"],
        lay=ActiveCondition("Prone"),
        pinned=True,
        owes_action=True,
    )
    table.caught_up()
    assert laptop.locator("#order > li").evaluate_all(heights) == before
    table.row("Livia").locator(".more").hover()
    expect(table.row("Livia").locator(".meanings")).to_be_visible()

"""The diagram, by mouse, touch and keys."""

import pytest
from playwright.sync_api import expect

from benchmarks.browsing import press
from tests.browser.table import click

PLACE_ON_SCREEN = """(piece) => {
  piece.scrollIntoView({ block: "center" });
  return piece.isConnected && piece.getBoundingClientRect().toJSON();
}"""


def token(page, name):
    return page.locator(".token", has=page.locator("title", has_text=name))


def middle(piece):
    """Asked twice or more only if an update replaced the diagram in between."""
    while not (box := piece.evaluate(PLACE_ON_SCREEN)):
        pass
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def place(piece):
    return piece.get_attribute("transform")


def drag(page, x, y, across, down):
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + across, y + down, steps=4)
    page.mouse.up()


@pytest.fixture
def laptop_with_box(table):
    laptop = table.rome().start("Marcus")
    expect(laptop.locator("#box")).to_have_count(0)
    press(laptop, "m")
    return laptop


def test_the_storyteller_moves_tokens_by_mouse_and_keys_and_sketches_the_ground(table, laptop_with_box):
    laptop, tv = laptop_with_box, table.tv()
    table.edit("Legionary 6", hidden=True)
    expect(tv.locator(".token")).to_have_count(9)
    before = place(token(tv, "Livia"))
    drag(laptop, *middle(token(laptop, "Livia")), 30, -60)
    assert place(token(laptop, "Livia")) != before
    expect(token(tv, "Livia")).to_have_attribute("transform", place(token(laptop, "Livia")))

    token(laptop, "Marcus").focus()
    press(laptop, "ArrowUp", "ArrowUp", "ArrowRight")
    expect(token(tv, "Marcus")).to_have_attribute("transform", "translate(90 235)")

    x, y = middle(laptop.locator("#box"))
    for tool, down in ("Wall", 0), ("Ditch", -25):
        laptop.get_by_role("radio", name=tool).check()
        drag(laptop, x - 140, y + down, 80, 5)
        expect(tv.locator(f"polyline.{tool.lower()}")).to_have_count(1)
    laptop.get_by_label("A label to add").fill("<tomb>")
    press(laptop, "Enter")
    expect(tv.locator("#box .label")).to_have_text("<tomb>")
    laptop.get_by_role("radio", name="Erase").check()
    laptop.locator("#box .label").click()
    expect(tv.locator("#box .label")).to_have_count(0)
    laptop.locator("polyline.ditch[data-mark]").press("Delete")
    expect(tv.locator("polyline")).to_have_class(["wall"])


def test_a_player_moves_their_own_token_by_touch_until_it_is_locked(table, laptop_with_box):
    laptop, phone = laptop_with_box, table.seat("Livia")
    expect(phone.locator("[data-token]")).to_have_count(1)
    before, (x, y) = place(token(phone, "Livia")), middle(token(phone, "Livia"))
    finger = phone.context.new_cdp_session(phone)
    for kind, up in ("touchStart", 0), ("touchMove", 40), ("touchMove", 90), ("touchEnd", None):
        points = [] if up is None else [{"x": x, "y": y - up}]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(token(laptop, "Livia")).not_to_have_attribute("transform", before)
    expect(token(phone, "Livia")).to_have_attribute("transform", place(token(laptop, "Livia")))
    click(laptop, "Lock")
    expect(phone.locator("[data-token]")).to_have_count(0)


def test_a_squad_is_placed_in_one_drag_and_a_token_is_sized_by_a_click_or_a_key(table, laptop_with_box):
    laptop, tv = laptop_with_box, table.tv()
    marcus, before = place(token(tv, "Marcus")), place(token(tv, "Legionary 6"))
    laptop.get_by_role("radio", name="Squad").check()
    drag(laptop, *middle(token(laptop, "Legionary 1")), 30, 50)
    expect(token(tv, "Legionary 6")).not_to_have_attribute("transform", before)
    across, down = zip(*(middle(token(tv, f"Legionary {n}")) for n in range(1, 7)), strict=True)
    assert max(across) - min(across) < tv.locator("#box").bounding_box()["width"] / 3
    assert len({round(y) for y in down}) == 2
    assert place(token(tv, "Marcus")) == marcus

    laptop.get_by_role("radio", name="Size").check()
    token(laptop, "Marcus").click()
    expect(token(tv, "Marcus").locator(".piece")).to_have_attribute("transform", "scale(1.31)")
    expect(token(laptop, "Marcus")).to_have_attribute("data-size", "large")
    token(laptop, "Marcus").press("+")
    expect(token(tv, "Marcus").locator(".piece")).to_have_attribute("transform", "scale(2.0)")


@pytest.mark.parametrize("legionaries", [6, 30])
def test_a_large_diagram_takes_no_room_from_the_cards_and_covers_no_tool(table, legionaries):
    table.rome().encounter.entrants.filter(side="foes").update(count=legionaries)
    laptop = table.start("Marcus")
    press(laptop, "m")
    for width, height in (1366, 768), (1280, 600), (1920, 640):
        laptop.set_viewport_size({"width": width, "height": height})
        boxes = []
        for large in False, True:
            laptop.get_by_label("Large").set_checked(large)
            boxes.append([laptop.locator(each).bounding_box() for each in ("#cards", "#box")])
        (cards, small), (cards_beside_large, box) = boxes
        assert cards_beside_large["width"] >= cards["width"] - 1
        assert box["width"] > small["width"] * 1.3
        assert box["y"] + box["height"] < laptop.locator("#log").bounding_box()["y"] < height - 100

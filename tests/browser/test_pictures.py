"""Pictures by file, paste and camera, and how they reach the other screens."""

import base64

import pytest
from playwright.sync_api import expect

from benchmarks.browsing import press
from campaign import pictures
from campaign.models import Portrait
from tests.browser.table import assert_fits, click
from tests.pictures import picture

PASTE = """(data) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], "image.png"));
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


@pytest.fixture
def file(tmp_path):
    def written(data=None):
        (path := tmp_path / f"{len(data or '')}.jpg").write_bytes(data or picture(format="JPEG"))
        return path

    return written


def paste(page):
    page.evaluate(PASTE, base64.b64encode(picture()).decode())


def expect_picture(locator):
    expect(locator.first).to_have_js_property("naturalWidth", 40)


def test_pictures_reach_every_screen_in_a_fight(table, screens, file, assert_accessible):
    laptop = table.rome().start("Marcus")
    phone, tv = table.seat("Marcus"), table.tv()
    click(table.card_of("Legionary 1"), "Portrait…")
    expect(laptop.locator(".picture-picker")).to_be_visible()
    paste(laptop)
    for locator in (
        laptop.locator(".picture-picker img"),
        phone.locator(".chip img"),
        tv.locator("#order img"),
    ):
        expect_picture(locator)
    assert_accessible(laptop)

    press(laptop, "Escape", "m")
    click(laptop, "Picture…")
    screens.allow("status of 422", "status of 413")
    chooser, problem = laptop.get_by_label("Ground: choose"), laptop.locator(".picture-picker [role=alert]")
    chooser.set_input_files(file(b"<svg/>"))
    expect(problem).to_have_text("That is not a JPEG, PNG or WebP picture.")
    chooser.set_input_files(file(picture().ljust(pictures.MOST_BYTES + 1_000_000)))
    expect(problem).to_contain_text("16 MB")
    chooser.set_input_files(file())
    for page in laptop, phone, tv:
        expect(page.locator("#box > image")).to_have_count(1)
    press(laptop, "Escape")
    expect(laptop.locator("#dialog")).to_be_hidden()

    # A photo that is larger than anything else that someone with no account may send.
    phone.goto(phone.url + "character/")
    phone.locator("input[capture]").set_input_files(file(picture().ljust(12_000_000)))
    expect_picture(phone.locator(".picture-picker img"))
    expect_picture(table.row("Marcus").locator("img"))
    expect(phone.get_by_text("Take a photo")).to_be_visible()
    assert_fits(phone)
    phone.get_by_role("button", name="Remove").tap()
    expect(table.row("Marcus").locator("span.face")).to_be_visible()


def test_a_sheet_takes_its_pictures_without_losing_what_is_typed(table, file):
    laptop = table.rome().laptop
    laptop.goto(f"/campaigns/{table.campaign.pk}/characters/new/?role=npc")
    laptop.get_by_label("Name", exact=True).fill("Nova")
    paste(laptop)
    expect_picture(laptop.locator(".picture-picker img"))
    laptop.get_by_role("button", name="Save", exact=True).click()
    expect_picture(laptop.locator(".cast li", has_text="Nova").locator("img"))

    laptop.get_by_role("link", name="Nova").click()
    expect_picture(laptop.locator("img.face"))
    laptop.get_by_role("link", name="Edit").click()
    laptop.locator("[name=shown_name]").fill("A beggar")
    laptop.get_by_label("Known as A beggar: choose").set_input_files(file())
    expect(laptop.locator(".picture-picker img")).to_have_count(2)
    expect(laptop.locator("[name=shown_name]")).to_have_value("A beggar")
    assert set(Portrait.objects.values_list("character__name", "disguise")) == {
        ("Nova", ""),
        ("Nova", "A beggar"),
    }

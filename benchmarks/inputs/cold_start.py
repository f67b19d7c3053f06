"""From a campaign with only its player characters to initiative against three groups."""

from collections.abc import Callable

from playwright.sync_api import Page, expect

from benchmarks.browsing import press
from benchmarks.inputs.counting import counted

BUDGETS = {"cold_start": 12}
PLAYERS = ("Ada", "Boris")
OPPOSITION = ("3 cops", "a bouncer", "a Sabbat pack")
FOES = ("Cop", "Bouncer", "Ductus", "Pack Priest", "Shovelhead")


def measure(laptop: Page, new_phone: Callable[[], Page]) -> dict[str, int]:
    new_campaign(laptop)
    return {"cold_start": counted(laptop, lambda: to_initiative(laptop))}


def new_campaign(laptop: Page) -> None:
    laptop.get_by_role("link", name="Sic Transit").click()
    laptop.get_by_role("link", name="New campaign").click()
    laptop.locator("[name=name]").fill("A cold start")
    laptop.get_by_role("radio", name="V20").check()
    laptop.get_by_role("button", name="Create campaign").click()
    for name in PLAYERS:
        laptop.get_by_role("link", name="New character").first.click()
        laptop.locator("[name=name]").fill(name)
        laptop.get_by_role("button", name="Save", exact=True).click()
        expect(laptop.get_by_text(f"{name} is saved.")).to_be_visible()


def to_initiative(laptop: Page) -> None:
    laptop.get_by_role("link", name="New fight").first.click()
    add(laptop, *OPPOSITION)
    laptop.keyboard.press("Enter")
    laptop.locator("[data-primary]:focus").wait_for()
    press(laptop, "Enter")
    laptop.locator("#order .current").wait_for()
    for name in FOES:
        expect(laptop.locator("#order")).to_contain_text(name)


def add(laptop: Page, *wanted: str) -> None:
    """On a roster that has just been opened."""
    laptop.locator("[role=combobox]:focus").wait_for()
    laptop.wait_for_load_state()
    for words in wanted:
        laptop.keyboard.type(words)
        laptop.keyboard.press("Enter")

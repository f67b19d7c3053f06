"""A night passes for the sample's coterie, one of whom has four levels to heal."""

from collections.abc import Callable

from playwright.sync_api import Page, expect

from benchmarks.inputs.counting import counted

BUDGETS = {"next_night": 5}


def measure(laptop: Page, new_phone: Callable[[], Page]) -> dict[str, int]:
    wounded = laptop.locator(".cast li").first
    wounded.get_by_role("link").click()
    laptop.get_by_role("link", name="Edit", exact=True).click()
    for box in range(4):
        laptop.locator(".boxes button").nth(box).click()
    laptop.get_by_role("button", name="Save", exact=True).click()
    expect(wounded.locator(".track .B")).to_have_count(4)
    inputs = counted(laptop, lambda: next_night(laptop))
    expect(wounded.locator(".track .B")).to_have_count(0)
    return {"next_night": inputs}


def next_night(laptop: Page) -> None:
    """From the campaign's page, with the defaults."""
    laptop.get_by_role("link", name="Next night").click()
    laptop.get_by_role("button", name="Confirm").click()
    expect(laptop.get_by_text("1 night passed.")).to_be_visible()

"""Fifteen legionaries and Marcus against fifteen Gauls, from initiative to the published synopsis."""

from collections.abc import Callable

from playwright.sync_api import Page

from benchmarks.browsing import press, tap
from benchmarks.inputs.cold_start import add
from benchmarks.inputs.counting import counted

BUDGETS = {"crowd_round": 8}


def measure(laptop: Page, new_phone: Callable[[], Page]) -> dict[str, int]:
    """Marcus has no phone: the Storyteller answers for him too, which is the dearer case."""
    set_up(laptop)
    return {"crowd_round": counted(laptop, lambda: whole_round(laptop))}


def set_up(laptop: Page) -> None:
    campaign = laptop.url
    laptop.get_by_role("link", name="Legionary").first.click()
    laptop.get_by_role("link", name="Copy").click()
    laptop.locator("[name=name]").fill("Gaul")
    laptop.locator("[name=plural]").fill("Gauls")
    laptop.get_by_role("button", name="Save", exact=True).click()
    laptop.wait_for_url(lambda url: "copy" not in url)
    laptop.goto(campaign)
    laptop.get_by_role("link", name="New fight").click()
    add(laptop, "15 legionaries", "15 gauls")
    laptop.get_by_label("How many of Gaul").wait_for()
    for name in ("Livia", "Brennus", "Tanit"):
        laptop.locator(".pick", has_text=name).get_by_role("checkbox").uncheck()
    laptop.get_by_label("Legionary’s side").select_option("coterie")
    tap(laptop.get_by_role("button", name="Start the fight"))
    laptop.locator("[data-primary]:focus").wait_for()
    laptop.locator("#tally", has_text="16 standing").wait_for()


def whole_round(laptop: Page) -> None:
    """Marcus takes any hit, since a dodge could cost him his own attack."""
    while laptop.locator("#heading .round").inner_text() == "Round 1":
        if laptop.locator("[data-play]:enabled").count():
            press(laptop, "Space")
        else:
            press(laptop, "n" if laptop.locator("#cards .choices").count() else "Enter")

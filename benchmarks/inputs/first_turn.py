"""How many controls the Storyteller faces on the first turn of the sample fight."""

from collections.abc import Callable

from playwright.sync_api import Page

from benchmarks.browsing import press, tap

BUDGETS = {"first_turn_controls": 20}
# Enabled, and in view. Targets count, and the fighters' rows do not.
IN_VIEW = """() => [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
  .filter((each) => !each.disabled && each.checkVisibility() && !each.closest("#order"))
  .map((each) => each.getBoundingClientRect())
  .filter((box) => box.bottom > 0 && box.top < innerHeight).length"""


def measure(laptop: Page, new_phone: Callable[[], Page]) -> dict[str, int]:
    """The dice choose who is first, so it is the most of any of the ten. Nobody has a phone."""
    tap(laptop.get_by_label("Start Ambush"))
    laptop.locator(".initiative [data-primary]:focus").wait_for()
    press(laptop, "Enter")
    counts = []
    while laptop.locator("#cards .declare").count():
        counts.append(laptop.evaluate(IN_VIEW))
        press(laptop, "n")
    return {"first_turn_controls": max(counts)}

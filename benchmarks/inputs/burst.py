"""A burst at a new target, who is put behind cover on the way, in the modern sample."""

from collections.abc import Callable

from playwright.sync_api import Page

from benchmarks.browsing import press, tap
from benchmarks.inputs.counting import counted
from benchmarks.inputs.powers import finish, give_a_turn, key_of, stat_block

BUDGETS = {"burst": 4}


def measure(laptop: Page, new_phone: Callable[[], Page]) -> dict[str, int]:
    """From the turn's card until the damage is soaked. The target is an NPC with a standing dodge."""
    laptop.get_by_role("link", name="Sic Transit").first.click()
    laptop.get_by_role("link", name="Neon Requiem").first.click()
    tap(laptop.get_by_label("Start Last Call"))
    laptop.locator(".initiative [data-primary]:focus").wait_for()
    press(laptop, "i")
    edit(laptop, "William", weapon="SMG")
    edit(laptop, "Stephan", side="others", dodges="always")
    give_a_turn(laptop, "William")
    card = laptop.locator("#cards .declare")
    card.locator("[name=weapon]").select_option("SMG")
    card.get_by_role("radio", name="Clarissa").check()

    def burst() -> None:
        press(laptop, key_of(card.get_by_role("radio", name="Stephan")))
        tap(card.get_by_role("button", name="Light"))
        card.get_by_role("radio", name="Burst").click()
        press(laptop, "Enter")
        finish(laptop, dodge="d")

    inputs = counted(laptop, burst)
    shot = laptop.locator("#log > li", has_text="burst").filter(has_text="Light Cover")
    shot.filter(has_text="Stephan").first.wait_for()
    return {"burst": inputs}


def edit(laptop: Page, name: str, **choices: str) -> None:
    dialog = stat_block(laptop, name)
    tap(dialog.get_by_role("button", name="Edit"))
    for field, value in choices.items():
        dialog.locator(f"select[name={field}]").select_option(value, force=True)
    tap(dialog.get_by_role("button", name="Save"))

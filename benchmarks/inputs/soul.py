"""A Command with an order, and feeding on a held victim, in the sample fight at the tomb."""

from collections.abc import Callable

from playwright.sync_api import Page

from benchmarks.browsing import press, take_seat, tap
from benchmarks.inputs.counting import counted
from benchmarks.inputs.powers import finish, give_a_turn, key_of, stat_block, teach
from benchmarks.inputs.sample_fight import MOST_TRIES
from sictransit.launcher.console import Problem

BUDGETS = {"command": 4, "feed": 2}


def measure(laptop: Page, new_phone: Callable[[], Page]) -> dict[str, int]:
    """The Command is counted on the laptop and on a phone, each with a new target. The dearer counts."""
    phone = take_seat(new_phone(), laptop.get_by_label("Join link", exact=True).input_value(), "Marcus")
    laptop.get_by_role("link", name="The Tomb of Sethos").first.click()
    tap(laptop.get_by_role("button", name="Start the fight"))
    laptop.locator(".initiative [data-primary]:focus").wait_for()
    press(laptop, "i")
    teach(laptop, "Sethos", "dominate", 1)
    teach(laptop, "Marcus", "dominate", 1)

    give_a_turn(laptop, "Sethos")
    by_npc = counted(laptop, lambda: npc_command(laptop))
    press(laptop, "u")
    give_a_turn(laptop, "Marcus")
    by_player = counted(phone, lambda: player_command(phone))
    laptop.locator("#log .used:not(.undone)", has_text="Command").wait_for()

    take_hold(laptop, phone, "Torchbearer 1")
    tap(stat_block(laptop, "Marcus").get_by_role("button", name="Str +1"))
    laptop.keyboard.press("Escape")
    give_a_turn(laptop, "Marcus")
    fed = counted(phone, lambda: feed(phone))
    laptop.locator("#log .drink").wait_for()
    return {"command": max(by_npc, by_player), "feed": fed}


def npc_command(laptop: Page) -> None:
    press(laptop, "d")
    dialog = laptop.locator("#dialog")
    press(laptop, key_of(dialog.locator("form > .targets [name=target]:not(:checked)").last))
    press(laptop, key_of(dialog.get_by_role("button", name="Command").first))
    tap(dialog.locator("[data-victim]:enabled").first)
    laptop.locator("#log .used", has_text="Command").wait_for()


def player_command(phone: Page) -> None:
    tap(phone.locator("#cards").get_by_role("button", name="Command…").last)
    dialog = phone.locator("#dialog")
    dialog.locator("form > .targets [name=target]:not(:checked)").last.tap()
    tap(dialog.locator("[data-victim]:enabled").first)
    tap(phone.get_by_role("button", name="Roll for me"))


def take_hold(laptop: Page, phone: Page, victim: str) -> None:
    for _ in range(MOST_TRIES):
        give_a_turn(laptop, "Marcus")
        tap(phone.locator("#cards .opener"))
        dialog = phone.locator("#dialog")
        dialog.get_by_role("radio", name=victim).first.check()
        tap(dialog.get_by_role("button", name="Hold").first)
        tap(phone.get_by_role("button", name="Roll for me"))
        phone.get_by_role("button", name="Roll for me").wait_for(state="detached")
        laptop.reload()
        finish(laptop, dodge="n")
        if "Holding" in laptop.locator("#order").inner_text():
            return
    raise Problem(f"None of {MOST_TRIES} holds took.")


def feed(phone: Page) -> None:
    tap(phone.locator("#cards").get_by_role("button", name="Feed on"))
    tap(phone.locator("#dialog [data-primary]"))

"""A turn by post: how often each person must open the fight before an attack is finished.

Every page is closed between visits. Whoever the fight then waits on opens it, and answers all that they can.
"""

from collections.abc import Callable

from playwright.sync_api import Page, expect

from benchmarks.browsing import press, settle, take_seat, tap
from benchmarks.inputs.sample_fight import FULL_ATTACK, MOST_TRIES, set_up
from sictransit.launcher.console import Problem

BUDGETS = {"post_visits": 1}
AWAY = "about:blank"


def measure(laptop: Page, new_phone: Callable[[], Page]) -> dict[str, int]:
    """The Storyteller's visits count too. The player must make one, so 1 means that they made none."""
    join_link = laptop.get_by_label("Join link", exact=True).input_value()
    set_up(laptop)
    phone = take_seat(new_phone(), join_link, "Marcus")
    seat = phone.url
    phone.get_by_role("link", name="Standing orders").tap()
    phone.get_by_label("Roll all my dice for me").check()
    phone.get_by_label("never borrow").check()
    phone.get_by_role("button", name="Save my orders").tap()
    expect(phone.get_by_text("orders are saved")).to_be_visible()
    phone.goto(AWAY)
    while "Marcus" not in laptop.locator("#order .current").inner_text():
        # A legionary who waits keeps the action that his standing dodge splits.
        press(laptop, "z" if laptop.locator("#order .current.foes").count() else "n")
    fight = laptop.url
    # Attack and undo, until the product's own dice give a hit that is dodged, damaged and soaked.
    for _ in range(MOST_TRIES):
        laptop.goto(AWAY)
        visits = visits_for_an_attack(phone, seat, laptop, fight)
        told = laptop.locator("#log > li").filter(has=laptop.locator(".attack")).first.text_content() or ""
        if all(step in told for step in FULL_ATTACK):
            return {"post_visits": visits}
        tap(laptop.locator("#history [data-key=u]"))
    raise Problem(f"None of {MOST_TRIES} attacks was dodged, damaged and soaked.")


def visits_for_an_attack(phone: Page, seat: str, laptop: Page, fight: str) -> int:
    """It leaves the laptop on the fight. Looking there to see that the attack is over is no visit."""
    for visits in range(1, MOST_TRIES, 2):
        phone.goto(seat)
        settle(phone)
        if visits == 1:
            tap(phone.locator("#cards .declare [data-primary]"))
        while phone.locator("#cards .faces").count():
            tap(phone.get_by_role("button", name="Roll for me"))
        phone.goto(AWAY)
        laptop.goto(fight)
        settle(laptop)
        if not laptop.locator("#under-way").count():
            return visits
        while laptop.locator("#under-way").count() and not laptop.locator("#cards .on-a-phone").count():
            press(laptop, "d" if laptop.locator("#cards .choices").count() else "Enter")
        if not laptop.locator("#under-way").count():
            return visits + 1
    raise Problem("The attack never finished.")

"""Four vampires on phones against six legionaries, whose dice roll themselves."""

from collections.abc import Callable

from playwright.sync_api import Locator, Page

from benchmarks.browsing import press, settle, take_seat, tap
from benchmarks.inputs.cold_start import add
from benchmarks.inputs.counting import counted
from sictransit.launcher.console import Problem

BUDGETS = {"set_up": 25, "npc_attack": 4, "player_attack": 4, "round": 50}
PLAYERS = ("Marcus", "Livia", "Brennus", "Tanit")
FULL_ATTACK = ("rolls to hit", "rolls to dodge", "rolls damage", "rolls to soak")
MOST_TRIES = 200


def measure(laptop: Page, new_phone: Callable[[], Page]) -> dict[str, int]:
    join_link = laptop.get_by_label("Join link", exact=True).input_value()
    figures = {"set_up": counted(laptop, lambda: set_up(laptop))}

    # With no phones the Storyteller also dodges and soaks for the player, which is the dearer case.
    while not laptop.locator("#order .current.foes").count():
        press(laptop, "n")
    figures["npc_attack"] = at_its_longest(laptop, laptop, lambda: npc_attack(laptop))
    next_round(laptop)

    phones = {name: new_phone() for name in PLAYERS}
    for name, phone in phones.items():
        take_seat(phone, join_link, name)
    laptop.locator("#order .on-phone").nth(len(PLAYERS) - 1).wait_for()
    roll_initiative(laptop, phones, first="Marcus")
    marcus = phones["Marcus"]
    figures["player_attack"] = at_its_longest(laptop, marcus, lambda: player_attack(marcus))
    next_round(laptop)

    figures["round"] = counted(laptop, lambda: whole_round(laptop, phones))
    return figures


def set_up(laptop: Page) -> None:
    laptop.get_by_role("link", name="New fight").click()
    add(laptop, "6 legionaries")
    laptop.get_by_label("The fight’s name").click()
    laptop.keyboard.press("ControlOrMeta+a")
    laptop.keyboard.type("Ambush at the third milestone")
    laptop.get_by_role("button", name="Start the fight").click()
    laptop.locator("[data-primary]:focus").wait_for()
    press(laptop, "Enter")
    laptop.locator("#order .current").wait_for()
    laptop.locator("#order > li").nth(9).wait_for()


def npc_attack(laptop: Page) -> None:
    press(laptop, another_target(laptop).get_attribute("data-key") or "", "Enter")
    while laptop.locator("#under-way").count():
        press(laptop, "d" if laptop.locator("#cards .choices").count() else "Enter")


def player_attack(phone: Page) -> None:
    another_target(phone).tap()
    tap(phone.locator("#cards [data-primary]"))
    while phone.locator("#cards .faces").count():
        tap(phone.get_by_role("button", name="Roll for me"))


def at_its_longest(laptop: Page, counter: Page, attack: Callable[[], None]) -> int:
    """Attack and undo, until the product's own dice give a hit that is dodged, damaged and soaked."""
    for _ in range(MOST_TRIES):
        counter.locator("#cards .declare.wanted").wait_for()
        inputs = counted(counter, attack)
        latest = laptop.locator("#log > li").filter(has=laptop.locator(".attack")).first
        latest.locator(".outcome:not(.undone)").wait_for()
        told, turn = latest.text_content() or "", laptop.locator("#history [name=revision]").input_value()
        tap(laptop.locator("#history [data-key=u]"))
        laptop.locator(f"#history [name=revision]:not([value='{turn}'])").wait_for(state="attached")
        if all(step in told for step in FULL_ATTACK):
            return inputs
    raise Problem(f"None of {MOST_TRIES} attacks was dodged, damaged and soaked.")


def whole_round(laptop: Page, phones: dict[str, Page]) -> None:
    """Every legionary acts and changes his target, and the synopsis is edited before it goes out."""
    roll_initiative(laptop, phones)
    while not laptop.locator("#synopsis-text").count():
        card = laptop.locator("#cards :is(.fate, .wanted, .on-a-phone)").first
        name, kind, heading = card.evaluate(
            "card => [card.id, card.className, card.querySelector('h3').innerText]"
        )
        if "on-a-phone" in kind:
            phone = phones[heading.split()[0]]
            tap(phone.locator(f"[id='{name}']").locator("[data-primary], [name=choice]").first)
        elif "fate" in kind:
            press(laptop, "y")
        elif "declare" in kind:
            press(laptop, another_target(laptop).get_attribute("data-key") or "", "Enter")
        else:
            press(laptop, "Enter")
        laptop.locator(f"[id='{name}']").wait_for(state="detached")
    tell_the_round(laptop)
    phones["Livia"].locator(".told", has_text="The moon is down.").wait_for()


def tell_the_round(laptop: Page) -> None:
    press(laptop, "t")
    laptop.keyboard.type("The moon is down. ")
    press(laptop, "Control+Enter")


def roll_initiative(laptop: Page, phones: dict[str, Page], first: str = "") -> None:
    """The players botch, so that no legionary falls before his turn; `first` cannot be beaten."""
    for name, phone in phones.items():
        phone.get_by_label("Faces or successes").fill("5" if name == first else "b")
        tap(phone.get_by_role("button", name="Use my dice"))
    laptop.locator(".initiative .on-phone").first.wait_for(state="detached")
    laptop.locator(".initiative [data-primary]:focus").wait_for()
    press(laptop, "Enter")


def next_round(laptop: Page) -> None:
    laptop.keyboard.press(".")
    laptop.get_by_role("button", name="End the round now").click()
    settle(laptop)
    press(laptop, "Enter")


def another_target(page: Page) -> Locator:
    return page.locator("#cards form > .chips [name=target]:not(:checked)").last

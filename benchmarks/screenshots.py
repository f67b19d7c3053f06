"""Takes the manual's pictures again, by playing the sample fight: `python -m benchmarks.screenshots`.

With Pillow installed they are reduced to 256 colors, which makes them much smaller.
"""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.browsing import LAPTOP, PHONE, chromium, first_run, press, settle, take_seat, tap

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
INITIATIVE = {"Brennus": "6", "Tanit": "2", "Legionary 2": "4", "Legionary 3": "2", "Legionary 5": "1"}


def shoot(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    # Playwright scrolls about while it waits for a new control to take a tap.
    page.evaluate("scrollTo(0, 0)")
    path = IMAGES / f"{name}.png"
    page.screenshot(path=path, animations="disabled")
    if find_spec("PIL"):
        import_module("PIL.Image").open(path).convert("RGB").quantize().save(path, optimize=True)


def click(page: Page, name: str) -> None:
    tap(page.locator("#cards").get_by_role("button", name=name).first)


def roll(page: Page, *throws: str) -> None:
    for faces in throws:
        page.locator("#cards .wanted .faces").fill(faces)
        press(page, "Enter")
        if refusal := page.locator("#notice").inner_text():
            raise SystemExit(f"{faces} was refused. {refusal}")


def attack(page: Page, target: str, words: str = "") -> None:
    page.locator("#cards .wanted").get_by_role("radio", name=target).check()
    if words:
        page.locator("#cards [name=description]").fill(words)
    click(page, f"Attack {target}")


def draw_the_road(laptop: Page) -> None:
    press(laptop, "m")
    box = laptop.locator("#box").bounding_box()
    assert box

    def drag(*points: tuple[int, int]) -> None:
        for place, (x, y) in enumerate(points):
            laptop.mouse.move(box["x"] + x * box["width"] / 400, box["y"] + y * box["height"] / 300)
            if not place:
                laptop.mouse.down()
        laptop.mouse.up()
        laptop.locator("#box:not([data-held])").wait_for()

    laptop.get_by_label("A label to add").fill("the tombs")
    laptop.keyboard.press("Enter")
    laptop.locator("#box .label").wait_for()
    drag((200, 150), (280, 26))
    drag((80, 255), (110, 165))
    drag((114, 70), (92, 122))
    drag((160, 255), (205, 195))
    drag((171, 70), (196, 148))
    drag((240, 255), (275, 160))
    drag((285, 70), (282, 116))
    laptop.get_by_role("radio", name="Wall").check()
    drag((25, 30), (150, 24), (210, 32))
    laptop.get_by_role("radio", name="Ditch").check()
    drag((20, 225), (130, 240), (260, 228), (385, 205))
    laptop.get_by_role("radio", name="Move").check()


def play(laptop: Page, livia: Page, marcus: Page) -> None:
    click(livia, "Celerity")
    roll(livia, "247859")
    roll(marcus, "24783")
    laptop.locator(".initiative .on-phone").first.wait_for(state="detached")
    for row in laptop.locator(".initiative li").all():
        row.get_by_role("textbox").fill(INITIATIVE.get(row.locator("b").inner_text(), "0"))
    press(laptop, "Enter")
    # Typed dice, so that the pictures come out the same each time.
    press(laptop, "Escape", "Shift+R")

    attack(laptop, "Legionary 4", "over the rim of the shield")
    roll(laptop, "689027", "2734", "3671249325", "48")
    livia.locator("#cards .wanted").get_by_role("radio", name="Legionary 3").check()
    shoot(livia, "phone")
    attack(livia, "Legionary 3")
    roll(livia, "7908163")
    roll(laptop, "3825")
    roll(livia, "7829463")
    roll(laptop, "37")
    attack(laptop, "Marcus", "a low thrust out of the dark")
    roll(laptop, "79")
    marcus.locator(".choices").wait_for()
    shoot(marcus, "phone-dodge")
    click(marcus, "Take the hit")
    roll(laptop, "8092671")
    roll(marcus, "1472395")
    marcus.locator("#cards summary", has_text="Weapon").click()
    attack(marcus, "Legionary 2", "a cut across the sword arm")
    roll(marcus, "680794")
    roll(laptop, "2583")
    roll(marcus, "976038241")
    roll(laptop, "25")
    laptop.locator("#cards .declare").wait_for()
    draw_the_road(laptop)
    press(laptop, "Escape")
    shoot(laptop, "laptop")

    press(laptop, "m", ".")
    laptop.get_by_role("button", name="End the round now").click()
    settle(laptop)
    shoot(laptop, "synopsis")


def main() -> None:
    with first_run() as link, chromium() as browser:
        laptop = browser.new_page(**LAPTOP)
        laptop.goto(link)
        tap(laptop.get_by_label("Start Ambush"))
        laptop.get_by_role("button", name="Show the QR code").click()
        join_link = laptop.get_by_label("Join link", exact=True).input_value()
        press(laptop, "Escape")
        livia, marcus = (
            take_seat(browser.new_page(**PHONE), join_link, name) for name in ("Livia", "Marcus")
        )
        play(laptop, livia, marcus)


if __name__ == "__main__":
    main()

"""A fight that takes days, and the chronicle that it leaves."""

import re
import time

from playwright.sync_api import expect

from benchmarks.browsing import press
from combat.engine.model import commands as c
from tests.browser.table import attack, cards, click, roll


def test_a_half_resolved_attack_says_whom_it_waits_on_and_since_when(table):
    laptop = table.rome().start("Legionary 1")
    marcus, livia = table.seat("Marcus"), table.seat("Livia")
    attack(laptop, "Marcus")
    roll(laptop, "To hit", "2")
    for page, part in (laptop, "#cards"), (livia, "#status"):
        page.clock.set_fixed_time(time.time() + 3 * 24 * 3600)
        page.reload()
        expect(page.locator(part)).to_contain_text(re.compile(r"Waiting on Marcus.* since \w{3} \d+"))
    marcus.reload()
    click(marcus, "Take the hit")
    expect(cards(laptop)).to_contain_text("Damage")


def test_posts_copy_in_each_format_a_correction_leaves_them_alone_and_the_chronicle_prints(
    table, assert_accessible
):
    laptop = table.rome().start("Marcus")
    attack(laptop, "Legionary 1")
    roll(laptop, "To hit", "2345234")
    table.arrange(c.StopRound())
    table.arrange(c.Publish(text="Marcus swings at the dark."))
    note = table.dialog("l")
    note.get_by_label("For the log").fill("It was Legionary 2.")
    note.get_by_label("It corrects round").fill("1")
    press(laptop, "Enter")

    laptop.context.grant_permissions(["clipboard-read", "clipboard-write"])
    laptop.get_by_text("Tools").click()
    with laptop.expect_popup() as popup:
        laptop.get_by_role("link", name="Posts").click()
    posts = popup.value
    expect(posts.locator(".posts")).to_contain_text("Correction to round 1.")
    with posts.expect_navigation():
        posts.get_by_label("Round").select_option("1")
    for format, bold in {"markdown": "**{}**", "bbcode": "[b]{}[/b]", "text": "{}"}.items():
        with posts.expect_navigation():
            posts.get_by_label("Format").select_option(format)
        posts.locator(".posts li", has_text="attacks").get_by_role("button").click()
        expect(posts.get_by_role("button", name="Copied")).to_be_visible()
        copied = posts.evaluate("navigator.clipboard.readText()")
        assert copied.startswith(bold.format("Marcus attacks Legionary 1 with a gladius."))
        assert "Marcus: unhurt" in copied and "After round 1" in copied
    posts.get_by_role("button", name="Copy the round").click()
    expect(posts.locator("[data-copy=whole]")).to_have_text("Copied")
    assert "Marcus swings at the dark." in posts.evaluate("navigator.clipboard.readText()")
    assert_accessible(posts)

    posts.get_by_role("link", name="Chronicle").click()
    expect(posts.locator(".chapter")).to_contain_text("It was Legionary 2.")
    assert_accessible(posts)
    posts.emulate_media(media="print")
    expect(posts.locator("a:visible, button:visible")).to_have_count(0)
    expect(posts.locator(".tale")).to_have_css("color", "rgb(0, 0, 0)")
    expect(posts.locator("html")).to_have_css("background-color", "rgb(255, 255, 255)")

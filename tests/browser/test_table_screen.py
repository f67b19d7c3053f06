"""The table screen on a TV, which nobody can scroll."""

import itertools

import pytest
from playwright.sync_api import expect

from combat.engine.basics import SYNOPSIS_LENGTH, TEXT_LENGTH
from combat.engine.model import commands as c
from combat.models import Encounter
from combat.services import writing

TVS = ({"width": 1280, "height": 720}, {"width": 1920, "height": 1080})
SENTENCES = "The lines meet, and the legion has the better of it. Marcus cuts a legionary to the bone. "
NAMES = list(map(" ".join, itertools.product(
    ["Gaius", "Lucius", "Titus", "Quintus", "Sextus", "Aulus"],
    ["Varro", "Cato", "Rufus", "Longinus", "Naso", "Scaevola"],
)))  # fmt: skip
# Every word that is shown lies within its own part of the screen, and is 18 px at 720p. Returns the faults.
MISFITS = """(smallest) => {
  const faults = [];
  const within = (inner, outer) => ["left", "top"].every((edge) => inner[edge] >= outer[edge] - 2)
    && ["right", "bottom"].every((edge) => inner[edge] <= outer[edge] + 2);
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  for (const animation of document.getAnimations()) animation.cancel();
  for (const part of document.querySelectorAll("#status, #order, #spotlight, #sketch")) {
    const room = part.getBoundingClientRect();
    if (!within(room, screen)) faults.push(`off the screen: ${part.id}`);
    const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const { data, parentElement: parent } = texts.currentNode;
      if (!data.trim() || !parent.checkVisibility() || parent.closest("title, [data-paged]")) continue;
      const range = new Range();
      range.selectNode(texts.currentNode);
      // A description that is cut to three lines ends in an ellipsis.
      const shown = parent.matches("q[data-out]") ? parent : range;
      if (!within(shown.getBoundingClientRect(), room)) faults.push(`cut off: ${data}`);
      const size = parseFloat(getComputedStyle(parent).fontSize) * (parent.getScreenCTM?.().a ?? 1);
      const least = parent.matches(".story p") ? smallest : 1 / 40;
      // Three letters are squeezed into a token.
      if (size < least * innerHeight && !parent.matches("text[transform]")) faults.push(`tiny: ${data}`);
    }
  }
  const { scrollWidth, scrollHeight } = document.documentElement;
  return scrollWidth > innerWidth || scrollHeight > innerHeight ? [...faults, "it scrolls"] : faults;
}"""
# The numbers of the paragraphs that are wholly or partly on the page, and whether any line is cut.
ON_THE_PAGE = """(story) => {
  const page = story.getBoundingClientRect();
  return [...story.children].flatMap((paragraph, number) => [...paragraph.getClientRects()]
    .filter((box) => box.right > page.left + 2 && box.left < page.right - 2)
    .map((box) => [number, box.left < page.left - 2 || box.right > page.right + 2
      || box.bottom > page.bottom + 2]));
}"""


def assert_all_fits(tv, smallest=1 / 40):
    for size in TVS:
        tv.set_viewport_size(size)
        tv.evaluate("dispatchEvent(new Event('resize'))")
        assert tv.evaluate(MISFITS, smallest) == []


def show_diagram(table, tv, shown):
    with writing.locked(table.encounter.pk):
        Encounter.objects.filter(pk=table.encounter.pk).update(sketch={"shown": shown})
    expect(tv.locator("#box")).to_have_count(int(shown))


def strike(table, by, target, **details):
    """A hit that is dodged in vain, so that all four rolls are made."""
    table.arrange(c.Attack(by=table.fighter(by).id, target=table.fighter(target).id, force=True, **details))
    while table.fight.action:
        prompt = table.fight.prompts[0]
        dice = prompt.pool and [9 if prompt.kind in ("to_hit", "damage") else 2] * prompt.pool.size
        table.arrange(c.Answer(prompt=prompt.id, dice=dice, choice="dodge"))


def publish(table, text):
    table.arrange(c.StopRound(force=True))
    table.arrange(c.Publish(text=text, force=True))


def with_a_clock(table):
    tv = table.tv()
    tv.clock.install()
    tv.reload()
    return tv


@pytest.mark.parametrize("cast", ["4", "14", "40 in squads", "40 by name"])
def test_everything_shown_fits_at_720p_and_1080p(table, cast):
    if cast == "4":
        table.city().start("Clarissa")
        by, target = "Clarissa", "Damien"
    else:
        table.rome().encounter.entrants.filter(side="foes").update(count=int(cast[:2]) - 4)
        table.start()
        by, target = "Marcus", "Livia"
    if cast == "40 by name":
        for number, name in enumerate(NAMES, 1):
            table.edit(f"Legionary {number}", shown_name=name, track="L" * (number % 8))
    tv = with_a_clock(table)
    expect(tv.locator("#order li")).to_have_count({"4": 4, "40 by name": 40}.get(cast, 5))
    order, rows = (tv.locator(each).bounding_box() for each in ("#order", "#order ol"))
    assert rows["height"] > order["height"] * 0.8
    assert_all_fits(tv)

    if table.fight.phase == "initiative":
        table.arrange(c.RollInitiative(rest="all"))
    table.edit(by, add=["burning", "mounted"])
    strike(table, by, target, description=(SENTENCES * 9)[:TEXT_LENGTH])
    expect(tv.locator(".roll")).to_have_count(4)
    expect(tv.locator(".verdict")).to_be_visible()
    for shown in False, True:
        show_diagram(table, tv, shown)
        assert_all_fits(tv)
        expect(tv.locator(".roll:visible")).to_have_count(4)
        expect(tv.locator("#order .current").first).to_be_visible()
        left_out = tv.locator("#order li:not(:visible)").count()
        assert bool(left_out) == (shown and cast == "40 by name")
        expect(tv.locator("#order .rest")).to_have_text(f"and {left_out} more" if left_out else "")
    expect(tv.locator(".token")).to_have_count(int(cast.split()[0]))

    table.edit(by, remove=["burning"])
    publish(table, SENTENCES * 12 + "The end.")
    expect(tv.locator("#told")).to_contain_text("The end.")
    expect(tv.locator("#order")).to_be_hidden()
    expect(tv.locator("[data-paged]")).to_have_count(0)
    assert_all_fits(tv, smallest=1 / 30)
    tv.clock.fast_forward("03:00")
    expect(tv.locator("#order")).to_be_visible()
    assert_all_fits(tv)


def test_the_longest_synopsis_turns_its_own_pages_and_cuts_no_line(table, assert_accessible):
    table.rome().start("Marcus")
    tv = with_a_clock(table)
    tv.set_viewport_size(TVS[0])
    paragraphs = SYNOPSIS_LENGTH // (len(SENTENCES) * 3 + 1)
    publish(table, "\n".join([SENTENCES * 3] * paragraphs))
    expect(tv.locator("[data-page]")).to_contain_text("1 of")
    pages, read = int(tv.locator("[data-page]").text_content().split()[-1]), set()
    for page in range(1, pages + 1):
        expect(tv.locator("[data-page]")).to_contain_text(f"{page} of {pages}")
        assert tv.evaluate(MISFITS, 0) == []
        shown = tv.locator(".story").evaluate(ON_THE_PAGE)
        assert not any(cut for _, cut in shown)
        read |= {number for number, _ in shown}
        tv.clock.fast_forward("05:00")
    assert read == set(range(paragraphs))
    expect(tv.locator("#order")).to_be_visible()
    assert_accessible(tv)


def test_a_headline_keeps_a_name_with_its_number(table):
    table.rome().start("Marcus")
    strike(table, "Marcus", "Legionary 2")
    assert "Legionary\N{NO-BREAK SPACE}2" in table.tv().locator("#opener h2").text_content()


def test_the_dice_fall_in_turn_unless_motion_is_reduced(table, assert_accessible):
    table.rome().start("Marcus", "Livia")
    tv = table.tv()
    strike(table, "Marcus", "Livia")
    expect(tv.locator(".verdict")).to_be_visible()
    # After a reload all of it is new at once, as when NPCs' dice roll themselves.
    tv.reload()
    starts = "all => all.map((each) => parseFloat(getComputedStyle(each).animationDelay))"
    delays = tv.locator(".roll, .verdict").evaluate_all(starts)
    assert delays == sorted(set(delays))
    assert len(delays) == 5
    expect(tv.locator(".dice i").first).to_have_css("animation-name", "tumble")

    tv.emulate_media(reduced_motion="reduce")
    tv.reload()
    expect(tv.locator(".verdict")).to_have_css("opacity", "1")
    assert tv.evaluate("document.getAnimations().length") == 0
    assert_accessible(tv)

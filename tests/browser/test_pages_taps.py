"""Outside a fight too, a tap has one effect and shows at once, though a new page arrives under the finger."""

from django.urls import reverse
from playwright.sync_api import expect

from campaign.models import Character
from tests.browser.table import intercept


def double_tap(control, answered):
    """At one spot, whatever comes to be there. Time stands still while `answered` waits for the first."""
    page = control.page
    control.hover()
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    box = control.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    page.mouse.click(*spot)
    answered()
    page.wait_for_load_state()
    assert page.evaluate(
        "(spot) => document.elementsFromPoint(...spot).some((each) => each.matches('button'))", spot
    )
    page.mouse.click(*spot)
    page.wait_for_timeout(200)
    page.clock.resume()
    return len(posts)


def test_a_double_tap_on_my_character_spends_one_point(table):
    phone = table.rome().seat("Marcus")
    phone.goto(reverse("my_character", args=[table.campaign.pk]))
    marcus = Character.objects.get(name="Marcus")
    phone.get_by_role("button", name="Spend").tap()
    # With the first line of the log above it, the button stays where it is.
    expect(phone.locator("#latest")).to_be_visible()
    second_line = phone.locator("#log li").nth(1)
    assert double_tap(phone.get_by_role("button", name="Spend"), expect(second_line).to_be_visible) == 1
    assert marcus.entries.count() == 2


def test_a_double_click_takes_back_one_night(table):
    laptop = table.rome().laptop
    for _ in range(3):
        laptop.goto(reverse("next_night", args=[table.campaign.pk]))
        laptop.get_by_role("button", name="Confirm").click()
    take_back = laptop.get_by_role("button", name="Take back 1 night")
    assert double_tap(take_back, expect(laptop.get_by_text("1 night taken back.")).to_be_visible) == 1
    table.campaign.refresh_from_db()
    assert table.campaign.nights_passed == 2


def powers_editor(table):
    power = table.rome().campaign.actions.get(name="Dread Gaze")
    table.laptop.goto(reverse("admin:equipment_action_change", args=[power.pk]))
    return table.laptop


def test_a_double_click_in_the_powers_editor_removes_one_part(table):
    laptop = powers_editor(table)
    tiers = laptop.locator("[value^='remove success.']:not([value*=upshots])")
    for count in (tiers.count() + 1, tiers.count() + 2):
        laptop.locator("[value='add success']").click()
        expect(tiers).to_have_count(count)
    last = laptop.locator(f"[value='remove success.{count - 1}']")
    tiers.first.evaluate("(button) => button.scrollIntoView({ block: 'center' })")
    assert double_tap(tiers.first, lambda: expect(last).to_have_count(0)) == 1
    expect(tiers).to_have_count(count - 1)


def test_on_a_slow_network_the_powers_editor_shows_a_tap_and_keeps_it_while_it_reads_what_was_typed(table):
    laptop, waiting = powers_editor(table), []
    intercept(laptop, "**/change/", lambda route: waiting.append(route))
    with laptop.expect_request("**/change/"):
        laptop.get_by_label("Name", exact=True).fill("Glare")
    laptop.get_by_label("Name", exact=True).fill("Glare of Doom")
    tiers = laptop.locator("[value^='remove success.']:not([value*=upshots])")
    count, adder = tiers.count(), laptop.locator("[value='add success']")
    adder.dispatch_event("click")
    expect(adder).to_have_css("cursor", "progress")
    laptop.wait_for_timeout(300)
    laptop.route("**/change/", lambda route: route.continue_())
    for route in waiting:
        route.continue_()
    expect(tiers).to_have_count(count + 1)
    expect(laptop.get_by_label("Name", exact=True)).to_have_value("Glare of Doom")


def test_on_a_slow_network_a_form_shows_that_it_is_sent_and_is_sent_once(table):
    laptop = table.rome().laptop
    laptop.goto(reverse("campaign", args=[table.campaign.pk]))
    # An answer of No Content leaves the page as it is, like one that has yet to come.
    posts = []
    intercept(laptop, "**/copy/", lambda route: posts.append(route.fulfill(status=204)))
    laptop.clock.install()
    copy = laptop.get_by_role("button", name="Copy Ambush")
    for seconds, sent in (5, 1), (6, 1), (0, 2):
        copy.click()
        expect(copy).to_have_css("cursor", "progress")
        laptop.wait_for_timeout(200)
        assert len(posts) == sent
        laptop.clock.run_for(seconds * 1000)

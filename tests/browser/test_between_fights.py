"""An evening between fights, on a laptop and phones."""

import os

from playwright.sync_api import expect

from campaign.models import Character
from combat.engine.model import commands as c
from sictransit.samples import first_run


def shot(page, name):
    if folder := os.environ.get("SHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True)


def test_a_player_hunts_and_proposes_and_the_storyteller_passes_the_nights(
    server, laptop, phone, sign_in, assert_accessible
):
    user = first_run()
    campaign = user.campaigns.first()
    sheet = campaign.characters.filter(role="player").order_by("pk")[1]
    Character.objects.filter(pk=sheet.pk).update(track="ALLB", blood=4, willpower=2)
    sign_in(laptop, user)
    laptop.goto(f"/campaigns/{campaign.pk}/")
    player, join = phone(), f"/join/{campaign.join_key}/"
    player.goto(join)
    player.get_by_role("button", name=sheet.name).tap()
    player.wait_for_url("**/seat/")
    player.goto(f"/campaigns/{campaign.pk}/seat/character/")
    for trait in ("Strength", "Stamina", "Perception", "Wits"):
        player.get_by_role("checkbox", name=trait).tap()
    expect(player.locator("[data-chosen]")).to_contain_text("Stamina")
    expect(player.get_by_role("checkbox", name="Strength")).not_to_be_checked()
    assert_accessible(player)
    player.get_by_role("button", name="Hunt with it").tap()
    expect(player.locator("#latest")).to_contain_text("Hunts:")
    expect(laptop.locator(".news")).to_contain_text("Hunts:")
    shot(player, "character")

    player.get_by_role("link", name="Propose a change").tap()
    player.locator(".trait:has([name=strength]) .dots i").nth(4).tap()
    assert_accessible(player)
    shot(player, "propose")
    player.get_by_role("button", name="Send to the Storyteller").tap()
    expect(laptop.locator(".proposal")).to_contain_text("Strength")

    second = phone()
    second.goto(join)
    shot(second, "join")
    second.get_by_role("button", name=sheet.name).tap()
    expect(laptop.locator(".asking b")).to_have_text(second.locator(".number").inner_text())
    shot(second, "waiting")
    shot(laptop, "campaign")
    laptop.get_by_role("button", name="Let it in").click()
    second.wait_for_url("**/seat/")
    laptop.get_by_role("button", name="Accept").click()

    laptop.get_by_role("link", name="Next night").click()
    laptop.get_by_label("Nights").fill("12")
    outcome = laptop.locator(f"#outcome-{sheet.pk}")
    expect(outcome).to_contain_text("from waking dry")
    shot(laptop, "nights")
    laptop.get_by_label("Their fill").check()
    expect(outcome).to_contain_text("heals 1 aggravated level")
    assert_accessible(laptop)
    laptop.get_by_role("button", name="Confirm").click()
    laptop.get_by_role("button", name="Take back 12 nights").click()
    expect(laptop.get_by_text("12 nights taken back.")).to_be_visible()
    sheet.refresh_from_db()
    assert (sheet.track, sheet.blood, sheet.traits["strength"]) == ("ALLB", 4, 5)

    laptop.goto(f"/campaigns/{campaign.pk}/fights/new/")
    laptop.get_by_role("button", name="Start the fight").click()
    third = phone()
    third.goto(join)
    third.get_by_role("button", name=sheet.name).tap()
    laptop.get_by_role("button", name="Let it in").click()
    third.wait_for_url("**/seat/")
    third.get_by_role("link", name="My character").tap()
    shot(third, "infight")
    third.get_by_role("checkbox", name="Wits").tap()
    third.get_by_role("button", name="Roll", exact=True).tap()
    expect(laptop.locator("#log")).to_contain_text(f"{sheet.name} rolls Wits")


def test_open_pages_follow_each_other_and_a_roll_being_set_up_outlasts_a_cue(table):
    laptop, campaign = table.city().laptop, table.campaign
    campaign.characters.filter(name="Clarissa").update(track="LLLL", blood=3)
    player, sheet = table.seat("Clarissa"), f"/campaigns/{campaign.pk}/seat/character/"
    laptop.goto(f"/campaigns/{campaign.pk}/")
    player.goto(sheet)
    player.get_by_role("button", name="Heal").tap()
    expect(laptop.locator("#cast-player")).to_contain_text("starving: 2 blood")
    second = table.new_phone()
    second.goto(f"/join/{campaign.join_key}/")
    second.get_by_role("button", name="Clarissa").tap()
    expect(laptop.get_by_role("button", name="Let it in")).to_be_in_viewport(ratio=1)
    shot(laptop, "asking")

    laptop.get_by_role("link", name="Next night").click()
    laptop.get_by_label("Nights").fill("2")
    laptop.get_by_label("Nights").press("Enter")
    player.get_by_role("checkbox", name="Wits").tap()
    expect(player.locator("[data-chosen]")).to_have_text("Wits 3 − wounds 1 = 2 dice")
    player.get_by_role("button", name="Hunt with it").tap()
    expect(laptop.locator(".sleepers")).to_contain_text("Hunts:")
    shot(laptop, "hunted")
    laptop.get_by_role("button", name="Confirm").click()
    expect(player.locator("#latest")).to_contain_text("2 nights:")

    table.start("Stephan", "William", "Clarissa")
    expect(player.get_by_role("link", name="Back to the fight")).to_be_visible()
    player.get_by_role("checkbox", name="Courage").tap()
    for name in ("Stephan", "William"):
        table.arrange(c.Pass(by=table.fighter(name).id))
    player.get_by_role("heading", name="Powers").scroll_into_view_if_needed()
    expect(player.get_by_role("link", name="Your turn")).to_be_in_viewport()
    expect(player.get_by_role("checkbox", name="Courage")).to_be_checked()
    shot(player, "cue")

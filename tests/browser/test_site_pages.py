from django.utils import timezone
from playwright.sync_api import expect

from campaign.models import Character, Invitation
from sictransit.samples import first_run
from tests.factories import CampaignFactory, CharacterFactory


def test_a_sheet_is_made_with_clicks_on_dots_and_with_keys(server, laptop, sign_in):
    campaign = CampaignFactory()
    sign_in(laptop, campaign.owner)
    laptop.goto(f"/campaigns/{campaign.pk}/")
    laptop.get_by_role("link", name="New character").click()
    laptop.get_by_label("Name", exact=True).fill("Aulus")
    laptop.locator(".trait:has([name=strength]) .dots i").nth(3).click()
    for key in ("Tab", "5", "Tab", "ArrowRight"):
        laptop.keyboard.press(key)
    expect(laptop.locator(".trait:has([name=dexterity]) .on")).to_have_count(5)
    laptop.get_by_label("Willpower", exact=True).press_sequentially("10")
    laptop.get_by_role("button", name="Bruised").click()
    laptop.get_by_role("button", name="Hurt").dblclick()
    for item in ("Stake", "Net"):
        laptop.get_by_label("Carried").last.select_option(label=item)
    laptop.get_by_label("Melee", exact=True).press("Enter")
    expect(laptop.get_by_text("Aulus is saved.")).to_be_visible()
    sheet = Character.objects.get()
    assert [sheet.traits[name] for name in ("strength", "dexterity", "stamina")] == [4, 5, 3]
    assert (sheet.track, sheet.willpower_rating) == ("LB", 10)
    assert [gear.item.name for gear in sheet.gear.all()] == ["Stake", "Net"]


def test_the_storyteller_sees_a_phone_sit_down_unseats_it_and_revokes_the_link(
    server, laptop, phone, screens, sign_in
):
    screens.allow("status of 404", "status of 403")  # the unseated phone's stream
    campaign = CharacterFactory(name="Livia").campaign
    sign_in(laptop, campaign.owner)
    laptop.goto(f"/campaigns/{campaign.pk}/")
    link = laptop.get_by_label("Join link", exact=True)
    old, player = link.input_value(), phone()
    player.goto(old)
    player.get_by_role("button", name="Livia").tap()
    laptop.get_by_role("button", name="Unseat Livia").click()
    expect(laptop.get_by_text("no phone")).to_be_visible()
    laptop.get_by_text("Revoke the join link").click()
    laptop.get_by_role("button", name="Replace the join link").click()
    expect(link).not_to_have_value(old)
    assert phone().goto(old).status == 404


def test_every_page_outside_a_fight_is_accessible_and_fits_a_small_phone(
    start_server, phone, screens, sign_in, assert_accessible
):
    screens.allow("status of 404")
    server, user = start_server(hosted=True), first_run()
    campaign, sheet = user.campaigns.first(), Character.objects.get(name="Legionary")
    CharacterFactory(campaign=campaign, name="W" * 60)
    CharacterFactory(campaign=campaign, deleted_at=timezone.now())
    key = Invitation.objects.create(sender=user, campaign=campaign).key
    page = phone(viewport={"width": 320, "height": 568})
    public = ["/sign-in/", f"/welcome/{key}/", f"/join/{campaign.join_key}/", "/manual/hosting/", "/nowhere/"]
    own = [
        "/", "/account/", "/trash/", "/campaigns/new/", "/campaigns/import/", f"/campaigns/{campaign.pk}/",
        f"/campaigns/{campaign.pk}/settings/", f"/characters/{sheet.pk}/", f"/characters/{sheet.pk}/delete/",
        f"/characters/{sheet.pk}/?edit",
    ]  # fmt: skip
    for path in public + own:
        if path == own[0]:
            sign_in(page, user)
        assert page.goto(server.url + path).status == (404 if path == "/nowhere/" else 200)
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, path
        assert_accessible(page)

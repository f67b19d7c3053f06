import pytest
from playwright.sync_api import expect

from tests.factories import CampaignFactory
from tests.importing.samples import WEAPONS, as_xlsx

LIST = "/admin/equipment/item/"


@pytest.fixture
def campaign(server):
    campaign = CampaignFactory(name="Roma")
    CampaignFactory(name="Chicago", rules="forum", owner=campaign.owner)
    return campaign


@pytest.fixture(params=["laptop", "phone"])
def page(request, server, campaign, laptop, phone, sign_in, browser):
    page = laptop if request.param == "laptop" else phone(viewport={"width": 320, "height": 640})
    sign_in(page, campaign.owner)
    return page


@pytest.fixture
def look(page, assert_accessible):
    def look():
        page.wait_for_load_state()
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    return look


def test_a_weapon_is_changed_in_the_list_and_on_its_form_and_then_deleted(page, campaign, look):
    page.goto(f"{LIST}?campaign={campaign.pk}")
    look()
    page.get_by_label("Gladius: Damage dice").fill("4")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Saved Gladius.")

    page.get_by_role("link", name="Gladius").click()
    page.get_by_label("Entangles").check()
    expect(page.get_by_role("region", name="Before and after")).to_contain_text("Str + 4 lethal")
    look()
    page.get_by_role("button", name="Save and stay").click()
    page.get_by_role("link", name="History").click()
    expect(page.locator("main li")).to_contain_text(["Damage dice: 3 → 4", "Entangles: no → yes"])
    look()

    page.get_by_role("link", name="Gladius").click()
    page.get_by_role("link", name="Delete").click()
    look()
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("status")).to_contain_text("deleted")
    assert not campaign.items.filter(name="Gladius").exists()


def test_selected_items_are_deleted_together(page, campaign, look):
    page.goto(f"{LIST}?campaign={campaign.pk}&kind=shields")
    page.locator("#action-toggle").check()
    page.get_by_role("button", name="Delete selected").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Delete 3 items?")
    look()
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("status")).to_contain_text("deleted 3 items")


def test_a_workbook_is_previewed_and_imported(page, campaign, look):
    page.goto(f"{LIST}?campaign={campaign.pk}")
    page.get_by_role("link", name="Import").click()
    file = {"name": "house.xlsx", "mimeType": "application/octet-stream", "buffer": as_xlsx(WEAPONS)}
    page.get_by_label("A table for Roma").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".preview")).to_contain_text("Damage dice: 3 → 4")
    look()
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_label("Fire Pot: Damage dice")).to_have_value("3")


def test_a_pasted_stat_block_becomes_a_sheet(page, campaign, look):
    page.goto(f"/campaigns/{campaign.pk}/")
    page.get_by_role("link", name="Import characters").click()
    page.get_by_label("Paste stat blocks").fill("Titus: Str 3, Melee •••, 10th gen, gladius, hat")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".preview")).to_contain_text("“hat” was not understood")
    look()
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("Imported: 1 added")
    assert campaign.characters.get().gear.get().item.name == "Gladius"

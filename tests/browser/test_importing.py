from django.urls import reverse
from playwright.sync_api import expect

from tests.factories import CampaignFactory

PASTED = """Here is tonight's boss, tell me if he is too much:

[b]Varro[/b]
Generation 4
Physical: Strength 4, Dexterity 3, Stamina 4
Melee 3.5, Brawl 3, Potence 2
Equipment: Gladius, Scutum and a hat

Str 2, Wits 3, Alertness 2

Bodyguard: Str 3, Dex 3, Sta 3, Wits 2, club"""


def test_a_preview_is_mended_and_saved(server, laptop, sign_in, assert_accessible):
    campaign = CampaignFactory()
    sign_in(laptop, campaign.owner)
    laptop.goto(reverse("import_characters", args=[campaign.pk]))
    laptop.get_by_label("Paste stat blocks").fill(PASTED)
    laptop.get_by_role("button", name="Preview").click()
    varro, unnamed, guard = (laptop.locator(".change").nth(index) for index in range(3))
    expect(varro.locator("mark").nth(1)).to_contain_text("Melee 3.5")
    assert_accessible(laptop)

    varro.get_by_role("radio", name="9").check()
    varro.get_by_text("Fix its ratings").click()
    ratings = varro.get_by_label("Change one")
    ratings.fill(f"{ratings.input_value()}, Melee 4")
    unnamed.get_by_label("Is this a new character?").select_option(label="Part of Varro")
    guard.get_by_label("Kind").select_option("ghoul")
    laptop.set_viewport_size({"width": 390, "height": 844})
    assert laptop.evaluate("document.documentElement.scrollWidth") <= 390
    guard.get_by_text("Fix its ratings").scroll_into_view_if_needed()
    expect(laptop.get_by_role("button", name="Import")).to_be_in_viewport()
    laptop.get_by_role("button", name="Import").click()

    varro.get_by_role("group", name="Which is its Strength?").get_by_label("4").check()
    laptop.get_by_role("button", name="Import").click()
    expect(laptop.get_by_text("Imported: 2 added.")).to_be_visible()
    sheet = campaign.characters.get(name="Varro")
    assert [sheet.generation, *map(sheet.traits.get, ("strength", "wits", "melee"))] == [9, 4, 3, 4]
    assert campaign.characters.get(name="Bodyguard").kind == "ghoul"

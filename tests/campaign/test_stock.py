import pytest

from campaign import stock as data
from campaign.services import stock
from combat.engine.model.items import PLACES
from combat.engine.traits import TRAITS, limits
from combat.services import sheets
from tests.factories import CampaignFactory


@pytest.mark.parametrize(("rules", "era"), data.ERAS.items())
def test_each_stock_fighter_is_a_legal_template_with_all_its_gear(db, rules, era):
    campaign = CampaignFactory(rules=rules)
    fighters = {each.name: each for each in (*data.era(era).fighters, *data.era(data.BEASTS).fighters)}
    for name, fighter in fighters.items():
        sheet = stock.template(campaign, name)
        sheet.clean_fields()
        values = sheets.values_of(sheet)
        assert [values[place] or "" for place in PLACES] == [getattr(fighter, place) for place in PLACES]
        assert (sheet.role, values["carried"], sheet.notes) == ("template", fighter.carried, stock.NOTE)
        assert set(sheet.traits) <= set(TRAITS)
        most = limits(sheet.kind, sheet.generation).trait_maximum
        assert sheet.kind == "animal" or all(
            dots <= most for t, dots in sheet.traits.items() if t != "humanity"
        )
        assert not fighter.rides or fighters[fighter.rides].kind == "animal"
    assert all(group.members.keys() <= fighters.keys() for group in data.era(era).groups)


def test_the_campaigns_own_sheet_and_figures_win(db):
    campaign = CampaignFactory(rules="v20")
    campaign.items.filter(name="Light Pistol").update(dice=9)
    campaign.items.filter(name="Club").delete()
    cop = stock.template(campaign, "Cop")
    assert {gear.item.name: gear.item.dice for gear in cop.gear.all()} == {
        "Light Pistol": 9,
        "Reinforced Clothing": None,
        "Club": 2,
    }
    campaign.characters.update(name="COP", notes="Lame")
    assert stock.template(campaign, "Cop").notes == "Lame" and campaign.characters.count() == 1


@pytest.mark.parametrize(("rules", "weapon"), [("gloria-mundi", "Gladius"), ("v20", "Heavy Pistol")])
def test_a_name_that_two_eras_share_is_of_the_campaigns_own(db, rules, weapon):
    assert sheets.values_of(stock.template(CampaignFactory(rules=rules), "Ghoul"))["weapon"] == weapon

"""The balance page and the admin's before and after, as the server sends them."""

import html
import re

import pytest
from django.urls import reverse
from django.utils import timezone

from combat.engine.catalog.schema import Always, ConditionDefinition, Modifier
from combat.odds.balance import Worth
from combat.workshop.balance import verdict
from equipment.models import Item
from equipment.services.powers import save_definitions
from tests.factories import CampaignFactory, CharacterFactory
from tests.odds.test_attacks import action, harm

pytestmark = pytest.mark.django_db


@pytest.fixture
def campaign(client):
    campaign = CampaignFactory()
    client.force_login(campaign.owner)
    return campaign


@pytest.fixture
def rome(campaign):
    marcus = {"strength": 3, "dexterity": 4, "melee": 3}
    CharacterFactory(campaign=campaign, name="Marcus", traits=marcus, wears={"weapon": "Gladius"})
    titus = {"dexterity": 2, "stamina": 3, "melee": 1}
    gear = {"weapon": "Knife", "armor": "Lorica Hamata"}
    CharacterFactory(campaign=campaign, name="Titus", role="template", traits=titus, wears=gear)
    return campaign


def balance(client, campaign, **query):
    response = client.get(reverse("balance", args=[campaign.pk]), query)
    assert response.status_code == 200
    return response.text


def table(page, name):
    """A chart's table: each row's cells, by its heading."""
    body = page.partition(f'id="{name}-table"')[2].partition("</table>")[0]
    rows = [re.findall(r"<t[hd](?: [^>]*)?>(.*?)</t[hd]>", row) for row in body.split("<tr>")[1:]]
    return {html.unescape(head): cells for head, *cells in rows}


def cell(page, weapon, armor):
    heat = table(page, "heat")
    return heat[weapon][heat["Weapon"].index(armor)]


def levels(to_hit=7, dodge=3, damage=6, soak=5):
    """Marcus against Titus, by icepool."""
    net = action(to_hit) - (action(dodge) if dodge else 0)
    return net.map(lambda n: (harm(damage + n - 1) - harm(soak)).clip(0) if n > 0 else 0)


def mean(**pools):
    return float(levels(**pools).mean())


def test_the_heat_map_has_every_weapon_against_every_armor(client, rome):
    page = balance(client, rome)
    heat = table(page, "heat")
    assert set(heat.pop("Weapon")) == {"No armor", *(item.name for item in rome.items.exclude(soak=None))}
    assert set(heat) == {item.name for item in rome.items.exclude(dice=None)}
    assert cell(page, "Gladius", "Lorica Hamata") == f"{mean():.2f}"
    assert cell(page, "Longsword", "Lorica Segmentata") == f"{mean(dodge=2, damage=7, soak=6):.2f}"
    assert cell(page, "Stake", "Lorica Hamata") == "breaks"


def test_the_distribution_is_that_of_the_chosen_weapon_armor_and_dodge(client, rome):
    knife = rome.items.get(name="Knife")
    shown = table(balance(client, rome, weapon=knife.pk, armor="none", dodge="split"), "damage")
    expected = levels(dodge=1, damage=3, soak=3)
    assert shown["Miss"] == [f"{float((action(7) <= action(1)).probability(True)):.2%}"]
    assert shown["2"] == [f"{float(expected.probability(2)):.2%}"]
    assert shown["7+"] == [f"{float(expected.probability('>=', 7)):.2%}"]


def test_a_dot_of_dexterity_counts_in_attack_and_in_defense(client, rome):
    dots = table(balance(client, rome), "dots")
    assert dots["Dexterity"][:2] == [f"+{mean(to_hit=8) - mean():.2f}", f"+{mean() - mean(dodge=4):.2f}"]
    assert dots["Strength"][:2] == [f"+{mean(damage=7) - mean():.2f}", "0.00"]
    assert dots["Stamina"][:2] == ["0.00", f"+{mean() - mean(soak=6):.2f}"]
    assert set(dots) == {"Trait", "Strength", "Dexterity", "Stamina", "Melee", "Potence", "Fortitude"}


@pytest.mark.parametrize(
    ("dexterity", "potence", "said"),
    [
        (0.6, 0.5, "worth 0.60 levels here, more than one of Strength (0.40)."),
        (0.3, 0.5, "worth 0.30 levels here, less than one of Strength (0.40). Potence is worth the most."),
        (0.401, 0.2, "as much as one of Strength (0.40)."),
    ],
)
def test_the_verdict_says_where_dexterity_stands(dexterity, potence, said):
    others = [Worth("potence", potence, 0), Worth("strength", 0.4, 0), Worth("stamina", 0, 0.1)]
    assert verdict([Worth("dexterity", dexterity / 2, dexterity / 2), *others]).endswith(said)


def test_no_dot_helps_a_stake_that_always_breaks(client, rome):
    assert "No single dot" in balance(client, rome, weapon=rome.items.get(name="Stake").pk)


def test_staking_uses_the_tables_stake_and_shows_what_opening_the_armor_does(client, rome):
    aims = table(balance(client, rome, dodge="none"), "aims")

    def chance(damage, soak):
        die = action(7).map(lambda net: harm(damage + net - 1) - harm(soak) >= 3 if net >= 5 else False)
        return f"{float(die.probability(True)):.2%}"

    assert aims["Stake"] == ["0%", "The Stake breaks on this armor."]
    assert aims["Stake, once armor is open"][0] == chance(damage=3, soak=3)
    assert aims["Sever a limb"][0] == chance(damage=6, soak=5)


def test_a_house_rule_can_be_tried_without_saving_it(client, rome):
    usual, tried = balance(client, rome), balance(client, rome, tried=1)
    assert cell(usual, "Club", "Lorica Hamata") == f"{float((levels() // 2).mean()):.2f}"
    assert cell(tried, "Club", "Lorica Hamata") == f"{mean():.2f}"
    assert "Not this campaign" in tried
    assert balance(client, rome).count("Not this campaign") == 0


def test_the_campaigns_own_rules_hold(client, rome):
    rome.house_rules = {"vampires_halve_bashing": False}
    rome.save()
    assert cell(balance(client, rome), "Club", "Lorica Hamata") == f"{mean():.2f}"


@pytest.mark.parametrize(
    ("circumstance", "pools"),
    [
        ("", {}),
        ("wounds", {"to_hit": 5}),
        ("split", {"to_hit": 3}),
        ("netted", {"dodge": 1, "soak": 2}),
    ],
)
def test_fighters_are_unhurt_and_unhindered_unless_asked(client, rome, circumstance, pools):
    rome.characters.filter(name="Marcus").update(track="LLLL")
    page = balance(client, rome, **{"if": circumstance})
    assert cell(page, "Gladius", "Lorica Hamata") == f"{mean(**pools):.2f}"


def test_the_forum_has_its_own_aims_and_no_split_dodge(client):
    campaign = CampaignFactory(rules="forum")
    client.force_login(campaign.owner)
    page = balance(client, campaign)
    assert set(table(page, "aims")) == {"Aim", "Stake", "The head"}
    assert "Split dodge" not in page
    assert "8 bashing" in page
    assert "8 lethal" in balance(client, campaign, defender="mortal")


def test_an_empty_campaign_shows_typical_fighters_with_bare_hands(client, campaign):
    campaign.items.all().delete()
    page = balance(client, campaign)
    assert list(table(page, "heat")) == ["Weapon", "Bare hands"]
    assert "no characters yet" in page
    assert "no weapons yet" in page


def test_thousands_of_items_are_mapped_a_page_at_a_time(client, rome, django_assert_max_num_queries):
    Item.objects.bulk_create(Item(campaign=rome, name=f"Zweihander {n:04}", dice=n % 9) for n in range(3000))
    Item.objects.bulk_create(Item(campaign=rome, name=f"Zupan {n:04}", soak=n % 6) for n in range(1000))
    with django_assert_max_num_queries(20):
        heat = table(balance(client, rome, weapon_page=126, armor_page=126), "heat")
    assert {"Zweihander 2999", "Gladius"} < set(heat)
    assert {"Zupan 0999", "Lorica Hamata", "No armor"} < set(heat["Weapon"])
    assert len(heat) <= 26
    assert len(heat["Weapon"]) <= 10


@pytest.mark.parametrize("name", ["attacker", "defender", "weapon", "armor", "dodge", "weapon_page"])
@pytest.mark.parametrize("value", ["lots", "-1", "9" * 5000, "²"], ids=["word", "negative", "huge", "square"])
@pytest.mark.slow
def test_a_choice_that_cannot_be_used_is_named_and_the_default_stands(client, rome, name, value):
    page = balance(client, rome, **{name: value})
    assert f"no such {name.replace('_', ' ')}," in page
    assert cell(page, "Gladius", "Lorica Hamata") == f"{mean():.2f}"


def test_another_campaigns_sheets_and_the_trash_cannot_be_weighed(client, rome):
    stranger = CharacterFactory(name="Outsider")
    deleted = CharacterFactory(campaign=rome, name="Forgotten", deleted_at=timezone.now())
    theirs = Item.objects.create(campaign=stranger.campaign, name="Katana", dice=4)
    page = balance(client, rome, attacker=stranger.pk, defender=deleted.pk, weapon=theirs.pk)
    assert not re.search("Outsider|Forgotten|Katana", page)
    assert client.get(reverse("balance", args=[stranger.campaign_id])).status_code == 404
    for query in {"campaign": stranger.campaign_id}, {"campaign": rome.pk, "original": theirs.pk}, {}:
        assert client.get(reverse("weapon_preview"), query).status_code == 404


def test_names_stay_text(client, rome):
    rome.characters.filter(name="Marcus").update(name="<u>Marcus")
    rome.items.filter(name="Gladius").update(name='"><u>Gladius')
    rome.items.filter(name="Lorica Hamata").update(name="</title><u>")
    rome.items.filter(name="Stake").update(name="<u>Stake")
    assert "<u>" not in balance(client, rome) + preview(client, rome.items.get(name="Knife"))


def preview(client, item, **changes):
    form = {name: value for name, value in (item.record() | changes).items() if value is not None}
    query = form | {"campaign": item.campaign_id, "original": item.pk or ""}
    response = client.get(reverse("weapon_preview"), query)
    assert response.status_code == 200
    return response.text


def test_the_preview_shows_before_and_after_and_saves_nothing(client, rome):
    gladius = rome.items.get(name="Gladius")
    marcus, titus = rome.characters.all()
    rows = table(preview(client, gladius, dice=5, attacker=marcus.pk, defender=titus.pk), "1-preview")
    before, after = round(mean(dodge=0), 2), round(mean(dodge=0, damage=8), 2)
    assert rows["Lorica Hamata"] == [f"{before:.2f}", f"{after:.2f}", f"+{after - before:.2f}"]
    assert rome.items.get(name="Gladius").dice == 3


def test_the_preview_weighs_armor_by_the_levels_taken_in_it(client, rome):
    marcus, titus = rome.characters.all()
    page = preview(
        client, rome.items.get(name="Lorica Hamata"), soak=4, attacker=marcus.pk, defender=titus.pk
    )
    assert table(page, "1-preview")["Longsword"][:2] == [
        f"{mean(damage=7, soak=soak):.2f}" for soak in (5, 7)
    ]


def test_a_new_weapon_has_only_an_after(client, campaign):
    before, after, _ = table(preview(client, Item(campaign=campaign, dice=2)), "1-preview")["No armor"]
    assert (before, after) == ("none", f"{mean(to_hit=5, dodge=0, damage=5, soak=3):.2f}")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"dice": None}, "Give it damage dice"),
        ({"dice": 10**30}, "less than or equal to"),
        ({"dice": "lots"}, "whole number"),
        ({"ability": "lots"}, "valid choice"),
        ({"gun": True}, "A gun must be ranged"),
    ],
)
def test_the_preview_says_what_is_wrong_with_the_form(client, campaign, change, cause):
    assert cause in preview(client, campaign.items.get(name="Gladius"), **change)


@pytest.fixture
def city(client, db):
    city = CampaignFactory(rules="forum")
    client.force_login(city.owner)
    CharacterFactory(
        campaign=city, traits={"dexterity": 3, "firearms": 2, "melee": 2}, wears={"weapon": "SMG"}
    )
    traits = {"dexterity": 2, "stamina": 2, "dodge": 1, "melee": 4, "brawl": 3}
    CharacterFactory(campaign=city, role="npc", kind="mortal", traits=traits, wears={"weapon": "Sword"})
    return city


def misses(to_hit, defense=0):
    return [f"{float((to_hit <= defense).probability(True)):.2%}"]


@pytest.mark.parametrize(
    ("query", "dice", "difficulty"),
    [
        ({}, 6, 5),
        ({"fire": "burst"}, 8, 6),
        ({"fire": "auto"}, 16, 7),
        ({"if": "cover"}, 6, 7),
        ({"if": "rear"}, 8, 5),
    ],
)
def test_a_shot_counts_the_guns_figures_the_fire_and_the_position(client, city, query, dice, difficulty):
    city.items.filter(name="SMG").update(accuracy=1, difficulty=5)
    page = balance(client, city, dodge="none", **query)
    assert table(page, "damage")["Miss"] == misses(action(dice, difficulty))


def test_only_an_automatic_gun_bursts(client, city):
    single, burst = balance(client, city), balance(client, city, fire="burst")
    assert "Exact odds under Forum rules." in single
    assert cell(burst, "Light Pistol", "No armor") == cell(single, "Light Pistol", "No armor")
    assert cell(burst, "SMG", "No armor") != cell(single, "SMG", "No armor")


@pytest.mark.parametrize(
    ("weapon", "defense", "dice"),
    [("Knife", "parry", 6), ("Club", "block", 5), ("Knife", "block", 3), ("SMG", "parry", 3)],
)
def test_a_block_or_parry_that_the_rules_forbid_is_a_dodge(client, city, weapon, defense, dice):
    page = balance(client, city, weapon=city.items.get(name=weapon).pk, dodge=defense)
    assert table(page, "damage")["Miss"] == misses(action(5), action(dice))
    assert ("full dodge" in page) == (dice == 3)


def test_unrolled_damage_is_half_its_dice(client, city):
    city.house_rules = {"unrolled": ["damage", "soak"]}
    city.save()
    expected = action(5).map(lambda net: (4 + net - 1) // 2 if net else 0)
    assert cell(balance(client, city, dodge="none"), "SMG", "No armor") == f"{float(expected.mean()):.2f}"


def test_a_rule_that_always_applies_counts_for_those_whom_it_fits(client, city):
    for kind, dice in (("vampire", 2), ("mortal", 1)):
        modifiers = (Modifier("to_hit", dice=dice),)
        save_definitions(
            city, ConditionDefinition(f"Keen {kind}", modifiers=modifiers, always=Always((kind,)))
        )
    assert table(balance(client, city, dodge="none"), "damage")["Miss"] == misses(action(7))

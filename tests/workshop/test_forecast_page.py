"""Try this fight, slice by slice, with the real worker process."""

import re

import pytest
from django.urls import reverse

from combat.engine.catalog import descriptions
from combat.engine.catalog.schema import Always, Boost, ConditionDefinition, Modifier
from combat.forecast import forecast, wording, worker
from combat.services import roster
from combat.workshop import forecasts
from equipment.services import powers
from tests.factories import CampaignFactory
from tests.odds.test_pages import preview, table
from tests.workshop.test_editor import words


@pytest.fixture(autouse=True)
def few_runs(settings, monkeypatch):
    settings.FORECAST_RUNS = 30
    monkeypatch.setattr(forecasts, "allowance", forecasts.Allowance())


def job_in(page):
    found = re.search(r'"job": "([^"]+)"', page)
    return found and found[1]


def finished(client, campaign, page):
    while job := job_in(page):
        page = client.post(reverse("more_runs", args=[campaign.pk]), {"job": job}).text
    return page


def opened(client, campaign):
    return client.get(reverse("forecast", args=[campaign.encounters.get().pk])).text


def test_the_page_ends_with_what_the_command_would_give_and_stores_nothing(client, rome):
    page = finished(client, rome, opened(client, rome))
    tally = forecast(roster.opening(rome.encounters.get()), 30)
    for chart, label, count in (
        ("wins", "The coterie wins", tally.wins["coterie"]),
        ("npcs", "Titus dies", tally.dead["Titus"]),
    ):
        estimate = tally.chance(count)
        assert table(page, chart)[label] == [wording.chance(estimate), wording.chance_range(estimate)]
    assert set(table(page, "players")) == {"Fighter", "Marcus falls", "Marcus dies"}
    assert "Played 30 times." in page
    fight = rome.encounters.get()
    assert (fight.status, fight.steps.count(), fight.parts.count()) == ("prepared", 0, 0)


def test_the_editor_plays_the_fight_before_and_after(client, rome, open_tab):
    page = finished(client, rome, open_tab().tries(health_track=" ".join("0" * 20)))
    assert re.search(r"The fight is \d+\.\d rounds longer", words(page))
    page = finished(client, rome, open_tab().tries(mounted_initiative_dice="3"))
    assert "made no difference to any run" in page


def test_the_editor_plays_the_fight_without_and_with_a_rule_that_always_applies(client, rome, open_tab):
    tough = ConditionDefinition("Tough", boosts=(Boost("health_boxes", 15),), always=Always())
    powers.save_definitions(rome, tough)
    tab = open_tab()
    assert f"Tough. {descriptions.sentence(tough)}" in words(tab.page.text)
    page = finished(client, rome, tab.tries(compare="Tough"))
    assert re.search(r"The fight is \d+\.\d rounds longer", words(page))
    assert "made no difference to any run" in finished(client, rome, tab.tries(compare="Brujah Temper"))
    assert not job_in(tab.tries(written_rules="No phones."))


def test_a_changed_weapon_is_tried_on_a_fight_that_has_it(client, rome):
    gladius = rome.items.get(name="Gladius")
    assert not job_in(preview(client, gladius))
    page = finished(client, rome, preview(client, gladius, dice=20))
    assert re.search(r"The fight is \d+\.\d rounds shorter", words(page))
    assert "Nobody in Duel has this" in preview(client, rome.items.get(name="Longsword"), dice=9)
    assert "cannot serve as Marcus" in preview(client, gladius, dice=None, soak=1)


def test_a_changed_weapon_is_still_of_silver(client, rome):
    rome.items.filter(name="Gladius").update(notes="Silver")
    hide = (Modifier("soak", dice=20, unless_weapon="silver"),)
    powers.save_definitions(rome, ConditionDefinition("Hide", modifiers=hide, always=Always(("mortal",))))
    page = preview(client, rome.items.get(name="Gladius"), range=5)
    assert "made no difference to any run" in finished(client, rome, page)


def test_a_fight_with_one_side_says_so(client, rome):
    rome.encounters.get().entrants.update(side="foes")
    assert "needs fighters on two sides" in opened(client, rome)


def test_hosted_an_account_has_an_allowance_and_a_laptop_has_none(client, rome, settings):
    forecasts.allowance.charge(rome.owner.pk, forecasts.ALLOWED_SECONDS)
    assert "yours are used up" in finished(client, rome, opened(client, rome))
    settings.STORYTELLER_KEY = "a laptop's"
    assert "Played 30 times." in finished(client, rome, opened(client, rome))


def test_a_server_can_switch_forecasts_off(client, rome, settings):
    settings.FORECAST_RUNS = 0
    page = opened(client, rome)
    assert "does not play forecasts" in page
    assert not job_in(page)


def test_a_job_is_good_only_in_its_own_campaign(client, rome):
    other = CampaignFactory(owner=rome.owner)
    assert "out of date" in finished(client, other, opened(client, rome))


def test_a_worker_that_overruns_is_stopped_and_the_next_forecast_gets_a_new_one(client, rome, monkeypatch):
    forecasts.worker.stop()
    with monkeypatch.context() as patch:
        patch.setattr(worker, "MOST_SECONDS", 0)
        assert "took too long" in finished(client, rome, opened(client, rome))
    assert "Played 30 times." in finished(client, rome, opened(client, rome))

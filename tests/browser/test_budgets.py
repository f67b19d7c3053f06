import pytest

from benchmarks import inputs
from benchmarks.inputs.counting import counted, with_counter
from sictransit import samples


def test_the_counter_counts_keys_and_clicks_and_a_run_of_typing_as_one(table):
    laptop = with_counter(table.rome().laptop)
    laptop.goto(f"/campaigns/{table.campaign.pk}/fights/new/")

    def name_the_fight():
        laptop.get_by_label("The fight’s name").click()
        laptop.keyboard.press("Control+a")
        laptop.keyboard.type("many letters")
        laptop.keyboard.press("Tab")

    assert counted(laptop, name_the_fight) == 5


@pytest.mark.parametrize("scenario", inputs.scenarios(), ids=lambda module: module.__name__.split(".")[-1])
def test_each_scenario_stays_within_its_budgets(table, scenario):
    samples.tomb_of_sethos(table.rome().campaign)
    samples.neon_requiem(table.owner)
    table.laptop.goto(f"/campaigns/{table.campaign.pk}/")
    figures = inputs.measure(scenario, table.laptop, table.new_phone)
    assert figures.keys() == scenario.BUDGETS.keys()
    assert {name: count for name, count in figures.items() if not 0 < count <= scenario.BUDGETS[name]} == {}

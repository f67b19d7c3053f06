"""Powers used from My character, between fights."""

import html

import pytest

from combat.engine.catalog import schema as s
from combat.engine.catalog.starter import STARTER
from equipment.services.powers import save_definitions
from tests.site.test_my_character import livia, phone  # noqa: F401
from tests.web.test_the_soul import OMEN

POWERS = [row for row in STARTER.actions.values() if row.sort == "power" and row.needs.trait]


@pytest.fixture
def use(phone, livia):  # noqa: F811
    save_definitions(livia.campaign, OMEN)
    livia.traits |= {"auspex": 1}
    livia.track = ""
    livia.save()

    def post(power, **fields):
        page = phone.post(phone.sheet, {"do": "power", "power": power} | fields, follow=True)
        livia.refresh_from_db()
        return html.unescape(page.text)

    post.sheet = livia
    return post


def test_it_pays_once_rolls_and_says_what_the_successes_mean(use):
    for _ in range(2):
        page = use("Read Omens", dice="7 8 9 2 3", difficulty=2, key="tap")
    assert "Uses Read Omens, for 1 blood: 3 successes. A clear sign." in page
    assert "Use Read Omens" in page
    assert (use.sheet.blood, use.sheet.entries.count()) == (5, 1)
    assert "2 successes. A vague sign." in use("Read Omens", dice="1s", willpower="on")
    assert (use.sheet.blood, use.sheet.willpower) == (4, 4)


@pytest.mark.parametrize(
    ("power", "fields", "cause"),
    [
        ("Majesty", {}, "You have no power called “Majesty”."),
        ("Kick", {}, "You have no power called “Kick”."),
        ("Dread Gaze", {}, "Ask the Storyteller for the difficulty of Dread Gaze."),
        ("Read Omens", {"dice": "7 7"}, "5 dice"),
    ],
)
def test_a_refusal_names_the_cause_and_costs_nothing(use, power, fields, cause):
    assert cause in use(power, **fields).partition('role="alert">')[2].partition("</p>")[0]
    assert (use.sheet.blood, use.sheet.entries.count()) == (6, 0)


def test_a_rule_that_always_applies_counts(use):
    harder = s.ConditionDefinition("Thin", modifiers=(s.Modifier("power", harder=2),), always=s.Always())
    save_definitions(use.sheet.campaign, harder)
    assert "difficulty 8" in use("Read Omens")


@pytest.mark.slow
def test_every_starter_power_works_between_fights(use):
    sheet = use.sheet
    sheet.traits, sheet.generation = sheet.traits | {row.needs.trait: 5 for row in POWERS}, 8
    for row in POWERS:
        sheet.blood, sheet.willpower = 12, 5
        sheet.save()
        page = use(row.name, difficulty=6, blood=2 if row.cost.chosen_blood else "")
        assert f"Uses {row.name}" in page, row.name
        assert sheet.blood == 12 - (2 if row.cost.chosen_blood else row.cost.blood), row.name
        assert sheet.willpower == 5 - row.cost.willpower, row.name

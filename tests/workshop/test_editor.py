"""The rule editor, as the server sends it and takes it back."""

import html
import re

import pytest
from django.urls import reverse

from combat.engine.model import rule_sheet
from combat.engine.model.presets import PRESETS, make_sheet
from combat.rulebook import sheet
from combat.rulebook.lines import LINES
from combat.services import roster, writing
from equipment.services import powers
from tests.factories import CampaignFactory
from tests.odds.test_attacks import action
from tests.site.forms import untouched


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def about(page, key):
    return words(page.partition(f'id="about-{key}"')[2].partition(">")[2].partition("</div>")[0])


def history(campaign):
    return list(campaign.rule_changes.values_list("line", "before", "after"))


def test_every_line_of_the_sheet_has_a_sentence_with_all_its_choices():
    assert set(LINES) == {*rule_sheet.LINES, "own_traits", "written_rules"}
    for key, shape in rule_sheet.LINES.items():
        if choices := getattr(getattr(shape, "item_type", shape), "values", None):
            assert set(LINES[key].choices) == set(choices)


@pytest.mark.parametrize("preset", PRESETS)
def test_an_untouched_form_changes_nothing(open_tab, rome, preset):
    tab = open_tab(CampaignFactory(owner=rome.owner, rules=preset))
    assert "No lines differ" in words(tab.save())
    assert (tab.stored.house_rules, history(tab.stored)) == ({}, [])


@pytest.mark.parametrize("preset", ["forum", "v20"])
def test_the_editor_can_turn_one_preset_into_another(open_tab, rome, preset):
    other = untouched(open_tab(CampaignFactory(owner=rome.owner, rules=preset)).page)
    tab = open_tab()
    tab.save(**{key: other[key] for key in LINES})
    assert make_sheet("gloria-mundi", None, tab.stored.house_rules) == PRESETS[preset].sheet


def test_a_change_is_stored_marked_and_kept_in_the_history_until_it_is_reset(open_tab, rome):
    tab = open_tab()
    page = tab.save(creative_successes="4", initiative_traits=["dexterity", "", "wits"])
    assert tab.stored.house_rules == {"creative_successes": 4, "initiative_traits": ["dexterity", "wits"]}
    assert about(page, "creative_successes") == "house rule Gloria Mundi: 5 Reset"
    assert "house rule" not in about(page, "telling_levels")
    assert "Initiative traits: Wits + Alertness → Dexterity + Wits" in words(page)

    tab.save(creative_successes="5")
    assert "creative_successes" not in tab.stored.house_rules
    assert history(rome)[1:] == [("creative_successes", 5, 4), ("creative_successes", 4, 5)]
    assert {change.made_by for change in rome.rule_changes.all()} == {rome.owner.username}
    assert "Successes for an aim: 4 → 5" in words(
        tab.client.get(reverse("rule_history", args=[rome.pk])).text
    )


def test_a_new_fight_plays_by_the_saved_sheet_and_a_running_one_keeps_its_own(open_tab, rome):
    fight, tab = rome.encounters.get(), open_tab()
    tab.save(to_hit_difficulty="7")
    roster.start(fight.pk)
    assert "A running fight keeps its rules" in tab.save(to_hit_difficulty="8")
    fight.refresh_from_db()
    assert writing.state_of(fight).sheet.to_hit_difficulty == 7


@pytest.mark.parametrize(
    ("key", "typed", "cause"),
    [
        ("to_hit_difficulty", "11", "Give a whole number from 2 to 10, not 11."),
        ("to_hit_difficulty", "", "Give a whole number from 2 to 10."),
        ("creative_successes", "²", "Give a whole number from 1 to 100, not ²."),
        ("split", "thrice", "“thrice” is not one of the choices"),
        ("initiative_traits", ["", "", ""], "Choose at least one trait."),
        ("health_track", "0, 1, two", "“two” is not a number."),
        ("health_track", "1 " * 30, "Give from 1 to 29 numbers, one for each box. That is 30."),
        ("health_track", "0, 500", "A box can cost at most 100 dice."),
        ("own_traits", "Self control", "Every sheet has Self-Control already."),
        ("own_traits", "<u>Lore", "cannot be a trait’s name"),
        ("own_traits", "a\0b", "cannot be a trait’s name"),
        ("written_rules", "Fine\r\na\0b", "Rule 2 holds a character that cannot be shown."),
        pytest.param("written_rules", "<u>" * 400, "Rule 1 is over 1000 characters.", id="long rule"),
    ],
)
@pytest.mark.slow
def test_a_refusal_names_its_cause_and_loses_no_other_edit(open_tab, key, typed, cause):
    tab = open_tab()
    assert cause in about(tab.tries(**{key: typed}), key)
    page = tab.save(**{key: typed}, soak_difficulty="7")
    assert cause in about(page, key)
    assert "<u>" not in page.lower()
    assert untouched(tab.page)["soak_difficulty"] == ["7"]
    assert tab.stored.house_rules == {}


def test_a_list_of_rolls_reads_back_whether_it_is_empty_or_not(open_tab):
    tab = open_tab()
    assert about(tab.page.text, "unrolled") == "Damage and soak are both rolled."
    assert "Rolls left out: none → damage and soak" in words(tab.save(unrolled=["soak", "damage"]))
    assert tab.stored.house_rules == {"unrolled": ["damage", "soak"]}
    tab.save(unrolled="")
    assert tab.stored.house_rules == {}


def test_rules_in_plain_words_are_kept_and_their_history_tells_only_what_changed(open_tab):
    tab = open_tab()
    tab.save(written_rules="Stunts  gain a die.\r\n\r\nNo phones.\r\n")
    tab.save(soak_difficulty="7")
    assert tab.stored.written_rules == ["Stunts gain a die.", "No phones."]
    page = words(tab.save(written_rules="Stunts gain a die.\r\nNo dice on the floor."))
    assert "Rules in plain words: “No phones.” → “No dice on the floor.”" in page
    assert "1 line differs" in page


def test_a_track_reads_as_a_paper_sheet_writes_it(open_tab):
    tab = open_tab()
    tab.save(health_track="0 / -1 / −2 / -5", mounted_initiative_dice="-2")
    assert tab.stored.house_rules == {"health_track": [0, 1, 2, 5], "mounted_initiative_dice": -2}


def test_a_stale_tab_leaves_alone_what_it_did_not_edit(open_tab):
    stale, fresh = open_tab(), open_tab()
    fresh.save(creative_successes="4", own_traits="Lore")
    stale.save(telling_levels="2")
    assert stale.stored.house_rules == {"creative_successes": 4, "telling_levels": 2}
    assert stale.stored.own_traits == ["lore"]


def test_a_stale_tab_that_edits_the_same_line_is_told_and_can_then_insist(open_tab):
    stale, fresh = open_tab(), open_tab()
    fresh.save(creative_successes="4")
    assert "Successes for an aim is now “4”" in words(stale.save(creative_successes="3", telling_levels="2"))
    assert stale.stored.house_rules == {"creative_successes": 4}
    stale.save()
    assert stale.stored.house_rules == {"creative_successes": 3, "telling_levels": 2}


def test_a_double_tap_saves_once(open_tab, rome):
    tab = open_tab()
    for _ in range(2):
        assert tab.send("rule_editor", creative_successes="4").redirect_chain
    assert history(rome) == [("creative_successes", 5, 4)]


def test_a_line_that_does_nothing_says_so(open_tab):
    assert about(open_tab().tries(initiative_roll="d10"), "initiative_difficulty").startswith(
        "Counts only when"
    )


def test_an_own_trait_can_serve_a_rule_and_cannot_go_while_anything_needs_it(open_tab, rome):
    tab = open_tab()
    tab.save(own_traits="Arena lore; Würde, arena-lore")
    assert tab.stored.own_traits == ["arena_lore", "würde"]
    tab.save(dodge_ability="arena_lore")
    assert "Arena Lore is not among this campaign’s traits" in about(
        tab.tries(own_traits="Würde"), "dodge_ability"
    )
    rome.characters.filter(name="Marcus").update(traits={"würde": 2})
    assert "dots on the sheet of Marcus" in about(tab.tries(own_traits="Arena Lore"), "own_traits")
    rome.characters.update(traits={})
    row = powers.catalog_of(rome.pk).actions["Awe"]
    powers.save_definitions(tab.stored, type(row)("Bearing", roll=type(row.roll)(("würde",))))
    assert "Würde is used by Bearing" in about(tab.tries(own_traits="Arena Lore"), "own_traits")


def test_the_exact_odds_show_before_and_after_and_nothing_is_saved(open_tab):
    tab = open_tab()
    shown = words(tab.tries(creative_successes="3"))
    before, after = (f"{float((action(7) - action(3)).probability('>=', net)):.0%}" for net in (5, 3))
    assert f"3 net successes {before} → {after}" in shown
    assert tab.stored.house_rules == {}


def test_the_balance_page_follows_the_sheet(open_tab, client, rome):
    open_tab().save(creative_successes="3", health_track="0 1 2", carry_over_most="2", split="share")
    page = words(client.get(reverse("balance", args=[rome.pk])).text)
    assert "3 net successes" in page
    assert "beyond 1, 2 at most" in page
    assert ("4+" in page, "7+" in page, "Split dodge" in page) == (True, False, False)


def test_a_what_if_on_the_balance_page_outranks_the_same_house_rule(open_tab, client, rome):
    def levels(**query):
        page = client.get(reverse("balance", args=[rome.pk]), query).text
        return re.search(r"levels an attack (\d\.\d\d)", words(page))[1]

    usual = levels()
    open_tab().save(ones_cancel=["actions", "damage", "soak"])
    assert levels() != usual
    assert levels(tried=1, rule=["vampires_halve_bashing"]) == usual


def test_the_manual_gives_each_line_as_each_preset_has_it(settings):
    manual = (settings.ASSETS / "docs/house-rules.md").read_text("utf-8").replace("`", "")
    sheets = [sheet.values_of(preset) for preset in PRESETS]
    for key in rule_sheet.LINES:
        values = [each[key] if isinstance(each[key], list) else [each[key]] for each in sheets]
        cells = [", ".join(map(str, value)).lower() or "none" for value in values]
        assert f"| {key} | {' | '.join(cells)} |" in manual

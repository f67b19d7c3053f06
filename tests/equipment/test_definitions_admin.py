"""The admin's form for powers, maneuvers and conditions, filled in as a browser would."""

from typing import get_args

import pytest
from django.urls import reverse

from combat.engine.catalog import descriptions
from combat.engine.catalog.schema import Effect
from combat.engine.catalog.starter import STARTER
from equipment.admin.definitions import words
from equipment.services.powers import catalog_of
from tests.powers.bouts import Duel, ada, jan
from tests.site.forms import untouched


class Form:
    def __init__(self, client, url):
        self.client, self.url = client, url
        self.page = client.get(url)

    def press(self, button, value="1", **typed):
        """Type into fields, whose dots are written `__`, and press a button."""
        fields = untouched(self.page) | {name.replace("__", "."): text for name, text in typed.items()}
        action = self.page.context.get("original") or None
        self.url = self.url if action else self.page.context["add_url"]
        self.page = self.client.post(self.url, fields | {button: value})
        return self

    def add(self, what, **typed):
        return self.press("edit", f"add {what}", **typed)


def opened(client, campaign, kind, name=None):
    if name is None:
        return Form(client, f"{reverse(f'admin:equipment_{kind}_add')}?campaign={campaign.pk}")
    stored = getattr(campaign, f"{kind}s").get(name=name)
    return Form(client, reverse(f"admin:equipment_{kind}_change", args=[stored.pk]))


def test_a_storyteller_makes_a_power_with_no_code_and_it_plays(storyteller, campaign):
    form = opened(storyteller, campaign, "action")
    form.add(
        "against", name="Wither", needs__trait="necromancy", cost__blood="1", roll__traits=["wits", "occult"]
    )
    form.add("success.0.upshots damage", against__traits=["stamina"])
    form.add("success.0.upshots lay", success__0__upshots__0__soak="none")
    lay = {"condition": "Shriveled", "lasts": "turns", "count__base": "2", "dice__base": "-2"}
    form.press("preview", **{f"success__0__upshots__1__{name}": value for name, value in lay.items()})
    assert (
        "opposed by the target&#x27;s Stamina" in form.page.text
        and "“Shriveled” will be a new" in form.page.text
    )
    assert form.press("_save").page.status_code == 302

    duel = Duel(ada(necromancy=1, occult=3), jan(brawl=4), catalog=catalog_of(campaign.pk))
    duel.use("Ada", "Wither", "Jan", use=3, resist=1)
    assert (duel.dice("use"), duel["Ada"].blood, duel["Jan"].track) == (5, 14, "LL")
    assert duel.attack("Jan", "Ada", to_hit=0).dice("to_hit") == 3
    assert [duel.next_round().effects("Jan") for _ in range(2)] == [["Shriveled"], []]


@pytest.mark.slow
def test_saving_any_starter_row_untouched_changes_nothing(storyteller, campaign):
    for kind, rows in (("action", STARTER.actions), ("condition", STARTER.conditions)):
        for name in rows:
            assert opened(storyteller, campaign, kind, name).press("_save").page.status_code == 302, name
    assert catalog_of(campaign.pk) == STARTER


def test_the_list_reads_each_row_as_a_sentence(storyteller, campaign, elsewhere):
    page = storyteller.get(reverse("admin:equipment_condition_changelist")).text
    assert descriptions.sentence(STARTER.conditions["Prone"]) in page and "Carthago" not in page


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"cost__blood": "many"}, "Blood: A whole number is needed."),
        ({"cost__actions": "11"}, "Actions: At most 10."),
        ({"name": "kick"}, "already has one called “kick”"),
        ({"name": ""}, "It needs a name."),
        ({"name": "x" * 65}, "at most 60 characters"),
        ({"roll__traits": []}, "A roll needs traits or dice."),
        ({"roll__difficulty__base": "15"}, "cannot be 15"),
    ],
)
@pytest.mark.slow
def test_a_row_that_cannot_work_is_refused_with_the_cause_and_the_typing_kept(
    storyteller, campaign, typed, cause
):
    page = opened(storyteller, campaign, "action", "Dread Gaze").press("_save", about="Hiss", **typed).page
    assert (
        cause in page.text.split("Nothing was saved.")[1].split("</div>")[0] and 'value="Hiss"' in page.text
    )
    assert catalog_of(campaign.pk) == STARTER


def test_a_condition_for_no_turns_is_refused(storyteller, campaign):
    form = opened(storyteller, campaign, "action", "Awe").add("failure lay")
    form.press("_save", failure__0__condition="Prone", failure__0__lasts="turns", failure__0__count__base="0")
    assert "Nothing was saved. Awe: “Prone” would last 0 turns." in form.page.text


def test_an_attack_takes_the_place_of_a_new_forms_empty_roll(storyteller, campaign):
    form = opened(storyteller, campaign, "action").add("strike", name="Headbutt")
    assert form.page.context["faults"] == []
    form.press("_save")
    assert catalog_of(campaign.pk).actions["Headbutt"].strike


def test_the_form_can_add_every_kind_of_effect():
    assert set(words.EFFECTS) == {kind.__struct_config__.tag for kind in get_args(Effect)}


def test_a_check_that_calls_itself_is_refused(storyteller, campaign):
    form = opened(storyteller, campaign, "action", "Courage").add("failure call_check")
    assert (
        "It calls itself: Courage calls Courage."
        in form.press("_save", failure__1__check="Courage").page.text
    )


def test_a_renamed_condition_is_followed_and_a_named_one_cannot_be_deleted(storyteller, campaign):
    opened(storyteller, campaign, "condition", "Held").press("_save", name="Pinned")
    catalog = catalog_of(campaign.pk)
    assert (catalog.actions["Break Free"].needs.user_has, catalog.conditions["Holding"].tied_to) == (
        "Pinned",
        "Pinned",
    )
    delete = reverse("admin:equipment_condition_delete", args=[campaign.conditions.get(name="Pinned").pk])
    assert "Hold, Clinch, Break Free, Holding" in storyteller.post(delete).text
    assert campaign.conditions.filter(name="Pinned").exists()


def test_a_stale_tab_keeps_a_newer_edit_and_asks_before_it_replaces_one(storyteller, campaign):
    first, second = (opened(storyteller, campaign, "action", "Awe") for _ in range(2))
    opened(storyteller, campaign, "action", "Awe").press("_save", cost__blood="2")
    first.add("failure note").press("_save", failure__0__text="Jeers")
    assert "Awe is now “Needs" in second.press("_save", cost__blood="3").page.text
    assert catalog_of(campaign.pk).actions["Awe"].cost.blood == 2
    second.press("_save")
    awe = catalog_of(campaign.pk).actions["Awe"]
    assert (awe.cost.blood, awe.failure[0].text) == (3, "Jeers")


def test_a_copy_that_meets_an_error_never_overwrites_its_original(storyteller, campaign):
    form = opened(storyteller, campaign, "action", "Kick").press("_saveasnew", strike__harder="3")
    assert (
        "already has one called" in form.page.text
        and f'action="{form.page.context["add_url"]}"' in form.page.text
    )
    form.press("_save", name="Flying Kick")
    rows = catalog_of(campaign.pk).actions
    assert (rows["Kick"].strike.harder, rows["Flying Kick"].strike.harder) == (1, 3)


def item_page(client, campaign, name):
    url = reverse("admin:equipment_item_change", args=[campaign.items.get(name=name).pk])
    return url, untouched(client.get(url))


def test_an_items_copy_that_meets_an_error_never_overwrites_its_original(storyteller, campaign):
    url, fields = item_page(storyteller, campaign, "Longsword")
    page = storyteller.post(url, fields | {"_saveasnew": "1", "dice": "6"})
    add = reverse("admin:equipment_item_add")
    assert f'action="{add}"' in page.text
    storyteller.post(add, untouched(page) | {"name": "Falx", "_save": "1"})
    assert dict(campaign.items.filter(dice__gte=4).values_list("name", "dice")) == {"Longsword": 4, "Falx": 6}


def test_an_items_stale_form_keeps_a_newer_edit_and_asks_before_replacing_one(storyteller, campaign):
    url, fields = item_page(storyteller, campaign, "Gladius")
    campaign.items.filter(name="Gladius").update(dice=5, notes="Spanish")
    page = storyteller.post(url, fields | {"dice": "4", "fire": "on"})
    assert "Damage dice is now “5”" in page.text
    storyteller.post(url, untouched(page))
    assert campaign.items.values_list("dice", "notes", "fire").get(name="Gladius") == (4, "Spanish", True)


def test_a_renamed_item_is_followed_by_the_condition_that_grants_it(storyteller, campaign):
    url, fields = item_page(storyteller, campaign, "Claws")
    storyteller.post(url, fields | {"name": "Talons"})
    assert catalog_of(campaign.pk).conditions["Feral Claws"].weapon.name == "Talons"

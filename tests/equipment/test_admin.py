import pytest
from django.conf import settings
from django.shortcuts import resolve_url

from campaign.services import stale
from combat.engine.catalog.links import Link
from equipment.admin.forms import LineForm
from equipment.importing.items import plan_items
from equipment.importing.tables import entries_of, read_item_rows
from equipment.models import Item
from equipment.services.powers import definitions_naming
from equipment.starter import starter_table
from tests.factories import CampaignFactory, CharacterFactory
from tests.site.forms import untouched

LIST = "/admin/equipment/item/"


def row_edit(item, **changes):
    """What the list posts for one row."""
    shown = {field: getattr(item, field) for field in ("name", *LineForm.Meta.fields)}
    line = shown | changes | {"opened": stale.remember(shown)}
    data = {f"{item.pk}-{name}": value for name, value in line.items()} | {"_save": "Save"}
    return {name: "" if value is None else value for name, value in data.items()}


def item_form(campaign, **fields):
    record = Item().record() | {"campaign": campaign.pk} | fields
    return {name: value for name, value in record.items() if value is not None}


def test_the_list_shows_a_storytellers_own_items_and_searches_them(storyteller, elsewhere):
    page = storyteller.get(LIST).text
    assert "Gladius" in page and "Secret Falcata" not in page and "Carthago" not in page
    assert [i.name for i in storyteller.get(LIST, {"q": "gladius"}).context["cl"].result_list] == ["Gladius"]
    assert storyteller.get(LIST, {"kind": "shields"}).context["cl"].result_count == 3


def test_the_campaign_in_the_address_filters_the_list_and_carries_over_to_add(storyteller, campaign):
    modern = CampaignFactory(owner=campaign.owner, rules="forum")
    page = storyteller.get(LIST, {"campaign": modern.pk})
    assert {item.campaign for item in page.context["cl"].result_list} == {modern}
    add = f"{LIST}add/?_changelist_filters=campaign%3D{modern.pk}"
    assert add in page.text
    assert f'<option value="{modern.pk}" selected>' in storyteller.get(add).text


def test_damage_is_edited_in_the_list_and_the_history_tells_both_figures(storyteller, campaign):
    gladius = campaign.items.get(name="Gladius")
    assert storyteller.post(LIST, row_edit(gladius, dice=4)).status_code == 302
    assert campaign.items.get(name="Gladius").dice == 4
    assert "Damage dice: 3 → 4" in storyteller.get(f"{LIST}{gladius.pk}/history/").text


def test_a_list_left_open_does_not_undo_a_change_made_elsewhere(storyteller, campaign):
    gladius = campaign.items.get(name="Gladius")
    campaign.items.filter(pk=gladius.pk).update(dice=5)
    storyteller.post(LIST, row_edit(gladius, damage_type="aggravated"))
    gladius.refresh_from_db()
    assert (gladius.dice, gladius.damage_type) == (5, "aggravated")


def test_a_clash_in_a_sorted_list_stays_with_its_item(storyteller, campaign):
    by_damage, gladius = f"{LIST}?o=3", campaign.items.get(name="Gladius")
    assert '<a href="?o=3">Damage dice' in storyteller.get(LIST).text
    older = untouched(storyteller.get(by_damage)) | {"_save": "Save"}
    storyteller.post(LIST, row_edit(gladius, dice=9))
    others = list(campaign.items.exclude(pk=gladius.pk).values())
    page = storyteller.post(by_damage, older | {f"{gladius.pk}-dice": 1})
    assert "<b>Gladius.</b> Not saved" in page.text and "Damage dice is now “9”" in page.text
    storyteller.post(by_damage, untouched(page) | {"_save": "Save"})
    assert campaign.items.get(name="Gladius").dice == 1
    assert list(campaign.items.exclude(pk=gladius.pk).values()) == others


def test_a_list_is_saved_after_a_deletion_and_says_what_was_typed_for_the_deleted(storyteller, campaign):
    older = untouched(storyteller.get(LIST)) | {"_save": "Save"}
    knife, gladius = (campaign.items.get(name=name).pk for name in ("Knife", "Gladius"))
    campaign.items.filter(name__in=["Knife", "Net"]).delete()
    page = storyteller.post(LIST, older | {f"{knife}-dice": 2, f"{gladius}-dice": 4}, follow=True).text
    assert "Knife has been deleted" in page and "Net has" not in page and "Saved Gladius." in page
    assert campaign.items.get(name="Gladius").dice == 4


def test_a_refused_line_is_shown_even_if_it_has_left_the_search(storyteller, campaign):
    gladius = campaign.items.get(name="Gladius")
    page = storyteller.post(f"{LIST}?q=nothing", row_edit(gladius, dice=99))
    assert untouched(page)[f"{gladius.pk}-dice"] == ["99"]


@pytest.mark.parametrize("dice", ["31", "9" * 30, "many", "\0", ""])
def test_the_list_refuses_bad_damage(storyteller, campaign, dice):
    page = storyteller.post(LIST, row_edit(campaign.items.get(name="Gladius"), dice=dice))
    assert "Nothing was saved" in page.text
    assert campaign.items.get(name="Gladius").dice == 3


def test_a_new_weapon_takes_its_specials_as_fields(storyteller, campaign):
    storyteller.post(
        f"{LIST}add/", item_form(campaign, name="Bolas", dice=0, entangles=True, initiative_dice=2)
    )
    bolas = campaign.items.get(name="Bolas")
    assert bolas.entangles and bolas.initiative_dice == 2


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": "gladius", "dice": 1}, "already has an item of that name"),
        ({"name": "Rope"}, "Give it damage dice"),
        ({"name": "Cloak", "soak": 1, "entangles": True}, "is for weapons"),
        ({"name": "Dart", "dice": -1, "adds_strength": False}, "cannot be negative"),
        ({"name": "Musket", "dice": 4, "gun": True}, "must be ranged"),
        ({"name": "Bell\x07", "dice": 1}, "control characters"),
        ({"name": "", "dice": 1}, "required"),
    ],
)
def test_an_item_that_makes_no_sense_is_refused_with_the_cause(storyteller, campaign, fields, message):
    assert message in storyteller.post(f"{LIST}add/", item_form(campaign, **fields)).text
    assert campaign.items.count() == len(starter_table(campaign.rules))


@pytest.mark.parametrize("rules", ["gloria-mundi", "forum"])
def test_every_starter_item_passes_validation(db, rules):
    items = list(CampaignFactory(rules=rules).items.all())
    assert items
    for item in items:
        item.full_clean()


def test_deleting_names_the_sheets_that_lose_the_item(storyteller, campaign):
    CharacterFactory(campaign=campaign, name="<b>Titus</b>", wears={"weapon": "Gladius"})
    address = f"{LIST}{campaign.items.get(name='Gladius').pk}/delete/"
    assert "leaves the sheet of &lt;b&gt;Titus" in storyteller.get(address).text
    storyteller.post(address, {"post": "yes"})
    assert not campaign.items.filter(name="Gladius").exists()


def test_deleting_names_the_condition_whose_weapon_it_is(storyteller, campaign):
    page = storyteller.get(f"{LIST}{campaign.items.get(name='Claws').pk}/delete/").text
    [granting] = definitions_naming(campaign.pk, Link("item", "Claws"))
    assert f"The weapon of {granting} will no longer take its figures from the table" in page


def test_selected_items_are_deleted_after_asking(storyteller, campaign):
    chosen = {"action": "delete_selected", "_selected_action": campaign.items.get(name="Net").pk}
    assert "Delete 1 item?" in storyteller.post(LIST, chosen).text
    storyteller.post(LIST, chosen | {"post": "yes"})
    assert not campaign.items.filter(name="Net").exists()


@pytest.mark.parametrize("superuser", [False, True])
@pytest.mark.slow
def test_no_route_reaches_another_campaigns_items(storyteller, campaign, elsewhere, superuser):
    campaign.owner.is_superuser = campaign.owner.is_staff = superuser
    campaign.owner.save()
    secret = elsewhere.items.get(name="Secret Falcata")
    before = list(elsewhere.items.values())

    for tail in (f"{secret.pk}/change/", f"{secret.pk}/history/", f"{secret.pk}/delete/"):
        assert storyteller.get(LIST + tail).status_code == 404
        assert storyteller.post(LIST + tail, {"post": "yes"}).status_code == 404
    for tail in ("", "add/", "import/", "export/"):
        assert storyteller.get(LIST + tail, {"campaign": elsewhere.pk}).status_code == 404
    assert storyteller.get(LIST, {"campaign__name": "Carthago"}).status_code == 400
    for address in ("/admin/auth/user/", "/admin/auth/", "/admin/autocomplete/", "/admin/password_change/"):
        assert storyteller.get(address).status_code == 404

    own = campaign.items.get(name="Gladius")
    everything = {"action": "delete_selected", "_selected_action": secret.pk, "post": "yes"}
    for address, data in [
        (LIST, row_edit(Item(pk=secret.pk, dice=3), dice=9)),
        (f"{LIST}add/", item_form(elsewhere, name="Planted", dice=1)),
        (f"{LIST}{own.pk}/change/", item_form(elsewhere, name="Moved", dice=1)),
        (f"{LIST}{own.pk}/change/", item_form(elsewhere, name="Copied", dice=1, _saveasnew=1)),
        (LIST, everything),
        (LIST, everything | {"select_across": 1}),
    ]:
        assert "Secret Falcata" not in storyteller.post(address, data, follow=True).text
    assert list(elsewhere.items.values()) == before


@pytest.mark.parametrize(
    "query", ["campaign=x", "campaign=%00", "campaign=" + "9" * 40, "o=99.x", "p=-4", "q=%00", "kind=%00"]
)
def test_a_mangled_address_is_no_server_error(storyteller, query):
    assert storyteller.get(f"{LIST}?{query}", follow=True).status_code in (200, 400, 404)


@pytest.mark.parametrize("pk", ["x", "\0", "9" * 40, ""])
def test_a_mangled_row_is_no_server_error(storyteller, campaign, pk):
    edit = {f"{pk}-opened": "x", f"{pk}-dice": 9, "_save": "Save"}
    assert "Saved" not in storyteller.post(LIST, edit, follow=True).text
    action = {"action": "delete_selected", "_selected_action": pk}
    assert storyteller.post(LIST, action).status_code in (200, 404)


@pytest.mark.parametrize("address", ["/admin/", "/admin/login/", LIST, f"{LIST}add/"])
def test_a_stranger_is_sent_to_the_sites_own_sign_in(client, db, address):
    assert client.get(address).url.startswith(resolve_url(settings.LOGIN_URL))


def test_the_admins_front_page_is_the_equipment_list(storyteller):
    assert storyteller.get("/admin/").url == LIST


def test_a_guns_figures_are_edited_listed_and_exported(storyteller, campaign):
    bow = campaign.items.get(name="Bow")
    figures = {"range": 60, "rate": 2, "clip": 9, "reload": 3, "difficulty": 7, "accuracy": -1}
    address = f"{LIST}{bow.pk}/change/"
    posted = untouched(storyteller.get(address)) | figures | {"automatic": "on", "scope": "on"}
    assert storyteller.post(address, posted).status_code == 302
    bow.refresh_from_db()
    assert bow.record().items() >= (figures | {"automatic": True, "scope": True}).items()
    assert "clip 9" in storyteller.get(LIST).text
    for extension in ("csv", "xlsx"):
        file = storyteller.get(f"{LIST}export/", {"campaign": campaign.pk, "format": extension}).content
        read = plan_items(entries_of(read_item_rows(file, [])), None)
        assert [change.item.record() for change in read if change.name == "Bow"] == [bow.record()]

import csv
from io import BytesIO, StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from campaign.models import Campaign
from tests.factories import CampaignFactory
from tests.importing.samples import WEAPONS, as_csv
from tests.site.forms import untouched

LIST = "/admin/equipment/item/"
AWKWARD = [
    "=1+1",
    "+3",
    "-",
    "@home",
    "'=1+1",
    "'tis",
    'a "b", c; d',
    "007",
    "<b>x</b>",
    "none",
    "two  spaces",
]


def preview(client, campaign, data):
    return client.post(f"{LIST}import/?campaign={campaign.pk}", {"file": SimpleUploadedFile("table", data)})


def confirm(client, campaign, page, mends=()):
    carried = {name: page.context[name] for name in ("read", "previewed")}
    return client.post(f"{LIST}import/?campaign={campaign.pk}", carried | dict(mends))


def export(client, campaign, extension):
    return client.get(f"{LIST}export/", {"campaign": campaign.pk, "format": extension}).content


def records(campaign):
    return [item.record() for item in campaign.items.all()]


def test_an_import_is_previewed_and_saved_only_when_confirmed(storyteller, campaign):
    before = records(campaign)
    page = preview(storyteller, campaign, as_csv(WEAPONS))
    assert "2 added, 1 changed" in page.text and "Damage dice: 3 → 4" in page.text
    assert records(campaign) == before

    campaign.refresh_from_db()
    assert confirm(storyteller, campaign, page).url == f"{LIST}?campaign={campaign.pk}"
    gladius = campaign.items.get(name="Gladius")
    assert (gladius.dice, campaign.items.count()) == (4, len(before) + 2)
    assert "Imported. Damage dice: 3 → 4" in storyteller.get(f"{LIST}{gladius.pk}/history/").text
    assert Campaign.objects.get(pk=campaign.pk).change_mark != campaign.change_mark


def test_a_row_leaves_alone_what_the_table_has_no_column_for(storyteller, campaign):
    before = campaign.items.get(name="Spear").record()
    confirm(storyteller, campaign, preview(storyteller, campaign, b"Name,Damage\nSPEAR,Str+5"))
    assert campaign.items.get(name="Spear").record() == before | {"dice": 5}


def test_a_bad_row_is_marked_and_the_rest_is_imported(storyteller, campaign):
    page = preview(storyteller, campaign, as_csv([*WEAPONS, ["Flail", "2d6"]]))
    assert "Row 5, column “Damage”" in page.text and page.context["tally"] == "2 added, 1 changed, 1 left out"
    assert confirm(storyteller, campaign, page).status_code == 302
    assert [campaign.items.filter(name=name).count() for name in ("Fire Pot", "Flail")] == [1, 0]


def test_a_pasted_chart_is_mended_in_its_preview(storyteller, campaign):
    chart = "Weapon Damage Conceal\nCosh Str+1 P\nGaff Str+2 T\nFlail 2d6 N"
    page = storyteller.post(f"{LIST}import/?campaign={campaign.pk}", {"text": chart})
    fields = {name: values for name, values in untouched(page).items() if name != "text"}
    fields |= {"damage_type-0": "bashing", "skip-1": "on", "name-2": "Flail", "dice-2": "Str+3"}
    assert storyteller.post(f"{LIST}import/?campaign={campaign.pk}", fields).status_code == 302
    saved = campaign.items.filter(name__in=["Cosh", "Gaff", "Flail"]).values_list(
        "name", "dice", "damage_type"
    )
    assert list(saved) == [("Cosh", 1, "bashing"), ("Flail", 3, "lethal")]


@pytest.mark.parametrize(
    ("mend", "told"), [({"name-0": "gladius"}, "3 → 1"), ({"dice-0": "x"}, "is not damage")]
)
def test_a_mend_that_overwrites_an_item_or_spoils_a_row_is_shown_first(storyteller, campaign, mend, told):
    before = records(campaign)
    page = preview(storyteller, campaign, b"Weapon,Damage\nCosh,Str+1\nGaff,Str+2")
    assert told in confirm(storyteller, campaign, page, mend).text and records(campaign) == before


def test_a_preview_that_is_out_of_date_is_shown_again(storyteller, campaign):
    page = preview(storyteller, campaign, as_csv(WEAPONS))
    campaign.items.filter(name="Gladius").update(dice=9)
    assert "Damage dice: 9 → 4" in confirm(storyteller, campaign, page).text
    assert not campaign.items.filter(name="Fire Pot").exists()


def test_a_preview_cannot_be_altered_or_sent_to_another_storytellers_campaign(
    storyteller, campaign, elsewhere
):
    page = preview(storyteller, campaign, as_csv(WEAPONS))
    assert confirm(storyteller, elsewhere, page).status_code == 404
    forged = storyteller.post(f"{LIST}import/", {"read": "x" + page.context["read"]})
    assert "no longer good" in forged.text


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
@pytest.mark.parametrize("rules", ["gloria-mundi", "forum"])
def test_export_then_import_changes_nothing_and_fills_an_empty_campaign(
    storyteller, campaign, rules, extension
):
    source = CampaignFactory(owner=campaign.owner, rules=rules)
    for text in AWKWARD:
        source.items.create(name=" ".join(text.split()), notes=text, dice=-1, initiative_dice_after_hit=0)
    data = export(storyteller, source, extension)
    assert preview(storyteller, source, data).context["tally"] == f"{source.items.count()} unchanged"

    campaign.items.all().delete()
    confirm(storyteller, campaign, preview(storyteller, campaign, data))
    assert records(campaign) == records(source)


def test_a_formula_stays_text_in_both_exports(storyteller, campaign):
    campaign.items.create(name="=1+1", dice=1)
    assert list(csv.reader(StringIO(export(storyteller, campaign, "csv").decode())))[-1][0] == "'=1+1"
    cell = load_workbook(BytesIO(export(storyteller, campaign, "xlsx"))).active["A"][-1]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_with_several_campaigns_and_none_named_the_storyteller_is_asked(storyteller, campaign, elsewhere):
    CampaignFactory(owner=campaign.owner, name="Chicago")
    for tail in ("import/", "export/?format=csv"):
        page = storyteller.get(LIST + tail).text
        assert "For which campaign?" in page and "Chicago" in page and "Carthago" not in page


def test_a_longer_table_takes_no_more_queries(storyteller, campaign):
    counts = []
    for size in (2, 20, 200):
        rows = [["Name", "Damage"], *([f"Blade {n}", size % 7] for n in range(size))]
        with CaptureQueriesContext(connection) as queries:
            confirm(storyteller, campaign, preview(storyteller, campaign, as_csv(rows)))
        counts.append(len(queries))
    assert counts[1] == counts[2]

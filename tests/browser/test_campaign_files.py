from playwright.sync_api import expect

from campaign.models import Campaign
from combat.services import roster
from sictransit.samples import roma_nocturna
from tests.browser.table import intercept
from tests.factories import UserFactory


def test_a_campaign_goes_out_comes_back_with_progress_and_is_emptied_from_the_trash(
    server, laptop, sign_in, assert_accessible, tmp_path
):
    rome = roma_nocturna(UserFactory())
    roster.start(rome.encounters.get().pk)
    sign_in(laptop, rome.owner)
    laptop.goto(f"/campaigns/{rome.pk}/")
    with laptop.expect_download() as download:
        laptop.get_by_role("link", name="Export the campaign").click()
    assert download.value.suggested_filename == "roma-nocturna.sictransit"

    with (tmp_path / "film.mp4").open("wb") as hollow:
        hollow.truncate(3 * 10**9)  # Sparse, and only its start is sent.
    laptop.goto("/campaigns/import/")
    laptop.get_by_label("Campaign file").set_input_files(tmp_path / "film.mp4")
    laptop.get_by_role("button", name="Import").click()
    expect(laptop.get_by_role("alert")).to_contain_text("This is not a campaign file")

    held = []
    intercept(laptop, "**/campaigns/import/", lambda route: held.append(route))
    laptop.get_by_label("Campaign file").set_input_files(download.value.path())
    with laptop.expect_request("**/campaigns/import/"):
        laptop.get_by_role("button", name="Import").dblclick()
    expect(laptop.get_by_role("progressbar")).to_be_visible()
    assert_accessible(laptop)
    [request] = held
    request.continue_()
    expect(laptop.get_by_text("“Roma Nocturna (2)” is imported")).to_be_visible()

    laptop.goto(f"/campaigns/{rome.pk}/delete/")
    laptop.get_by_role("button", name="Move to the trash").click()
    laptop.get_by_role("link", name="the trash", exact=True).click()
    laptop.get_by_role("link", name="Empty the trash").click()
    assert_accessible(laptop)
    laptop.get_by_role("button", name="Delete them for good").click()
    expect(laptop.get_by_text("The trash is empty.")).to_be_visible()
    assert [campaign.name for campaign in Campaign.objects.all()] == ["Roma Nocturna (2)"]

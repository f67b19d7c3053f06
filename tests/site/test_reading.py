"""A sheet to read and print, and the names of downloads."""

import re
from urllib.parse import unquote

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from tests.factories import CharacterFactory
from tests.site.forms import untouched


def words(page):
    return " ".join(strip_tags(re.sub(r"<(dd|small|span)\b", r" <\1", page.text)).split())


@pytest.fixture
def marcus(campaign):
    traits = {"strength": 3, "dexterity": 4, "melee": 2}
    return CharacterFactory(
        campaign=campaign, name="Marcus", traits=traits, track="LLL", blood=4, wears={"weapon": "Gladius"}
    )


def test_a_sheet_opens_to_be_read_and_its_details_are_edited_a_step_behind(st, marcus):
    url = reverse("sheet", args=[marcus.pk])
    st.post(url, untouched(st.get(f"{url}?edit")) | {"details": "Nature: Judge\r\nFlaws: <b>Lame"})
    page = st.get(url)
    assert "Nature: Judge\nFlaws: &lt;b&gt;Lame" in page.text and "Delete" not in page.text
    for shown in ("Dexterity ●●●●○", "Melee ●●○○○", "4 of ", "Gladius 6 to hit", "Teeth 4 to hit"):
        assert shown in words(page)
    assert page.text.count('<i class="L">') == 3


@pytest.mark.parametrize(
    ("name", "file"), [("Æthelred’s Éire", "æthelreds-éire"), ("Москва / 1612", "москва-1612")]
)
def test_a_downloads_name_keeps_its_letters(st, campaign, name, file):
    campaign.name = name
    campaign.save()
    for route, ending in (("export_campaign", ".sictransit.json"), ("export_characters", "-characters.json")):
        response = st.get(reverse(route, args=[campaign.pk]))
        assert unquote(response["Content-Disposition"]).endswith(f"''{file}{ending}")

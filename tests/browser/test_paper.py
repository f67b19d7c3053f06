import re

from playwright.sync_api import expect

from combat.engine.traits import ABILITIES, DISCIPLINES, VIRTUES
from tests.factories import CharacterFactory


def pages(page, size):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=size)))


def test_a_sheet_of_any_length_prints_on_one_page_without_its_buttons_or_secrets(server, laptop, sign_in):
    sheet = CharacterFactory(
        generation=5, notes="Is a traitor", wears={"weapon": "Gladius", "carried": ["Pilum"]}
    )
    sign_in(laptop, sheet.campaign.owner)
    for abilities, lines in ((12, 2), (20, 9), (35, 26), (35, 75)):
        sheet.traits = dict.fromkeys((*ABILITIES[:abilities], *DISCIPLINES[:6], *VIRTUES, "humanity"), 3)
        sheet.details = "\n".join(f"Merit {number}: " + "a few more words " * 7 for number in range(lines))
        sheet.save()
        laptop.goto(f"/characters/{sheet.pk}/")
        assert pages(laptop, "Letter") == 1, lines
    expect(laptop.get_by_text("Is a traitor")).to_be_visible()
    laptop.emulate_media(media="print")
    for unprinted in ("Is a traitor", "Edit"):
        expect(laptop.get_by_text(unprinted, exact=True)).to_be_hidden()

"""A sheet that a player pastes."""

import pytest
from django.urls import reverse

from campaign.models import Proposal
from campaign.services import proposals
from tests.factories import CampaignFactory, CharacterFactory, SeatFactory
from tests.site.forms import untouched

pytestmark = pytest.mark.django_db
PASTED = "Name: Livia\nGeneration: 10\nStrength 4\nBlood 0\nWP 3/6\nWounds: LB"


def test_a_new_character_arrives_with_the_blood_willpower_and_wounds_that_were_pasted(client):
    campaign = CampaignFactory()
    url = reverse("propose_character", args=[campaign.join_key])
    form = untouched(client.post(url, {"pasted": PASTED}))
    del form["pasted"]
    client.post(url, form)
    proposal = Proposal.objects.get()
    assert {"Blood now 0", "Willpower now 3", "Wounds LB"} <= set(map(str, proposals.differences(proposal)))
    proposals.accept(campaign, proposal.pk)
    livia = campaign.characters.get()
    assert (livia.blood, livia.willpower, livia.willpower_rating, livia.track) == (0, 3, 6, "LB")


def test_a_seated_player_is_told_what_only_the_storyteller_can_set(client):
    livia = CharacterFactory(name="Livia")
    client.cookies[f"seat{livia.campaign_id}"] = SeatFactory(character=livia).key
    page = client.post(reverse("propose_change", args=[livia.campaign_id]), {"pasted": PASTED})
    assert "so tell them below: Blood now 0; Willpower now 3; Wounds LB." in page.text
    assert not {"blood", "willpower", "track"} & untouched(page).keys()


def test_pasted_details_join_the_sheets_own_and_the_player_reads_them(client):
    livia = CharacterFactory(name="Livia", details="Nature: Judge\nSire: Tullia", notes="Is a traitor")
    client.cookies[f"seat{livia.campaign_id}"] = SeatFactory(character=livia).key
    url = reverse("propose_change", args=[livia.campaign_id])
    form = untouched(client.post(url, {"pasted": "Livia\nStr 2\nNature: Rebel\nNotes: <q>Owes a boon</q>"}))
    del form["pasted"]
    client.post(url, form)
    proposal = Proposal.objects.get()
    told = "Details Nature: Judge to Nature: Rebel · <q>Owes a boon</q>"
    assert told in map(str, proposals.differences(proposal))
    proposals.accept(livia.campaign, proposal.pk)
    page = client.get(reverse("my_character", args=[livia.campaign_id])).text
    assert "Nature: Rebel\nSire: Tullia\n&lt;q&gt;Owes a boon" in page and "traitor" not in page

import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse

from campaign.models import Seat
from campaign.templatetags.campaigns import qr_code, seating
from tests.factories import CharacterFactory, SeatFactory
from tests.site.forms import edition, untouched


@pytest.fixture
def livia(campaign):
    return CharacterFactory(campaign=campaign, name="Livia")


def sit(sheet):
    phone = Client()
    answer = phone.post(f"/join/{sheet.campaign.join_key}/", {"character": sheet.pk})
    assert answer.url == reverse("seat", args=[sheet.campaign_id])
    return phone


def test_the_join_page_lists_player_characters_alone(client, campaign, livia):
    CharacterFactory(campaign=campaign, name="Cassius", role="npc")
    page = client.get(f"/join/{campaign.join_key}/").text
    assert "Livia" in page and "Cassius" not in page


def test_a_seated_phone_goes_straight_to_its_seat(campaign, livia):
    phone = sit(livia)
    seat = reverse("seat", args=[campaign.pk])
    assert phone.get(f"/join/{campaign.join_key}/").url == seat
    assert f'href="{seat}"' in phone.get("/", follow=True).text


def test_a_second_phone_cannot_take_the_same_character(client, campaign, livia):
    sit(livia)
    page = client.post(f"/join/{campaign.join_key}/", {"character": livia.pk})
    assert page.status_code == 409 and "Another phone" in page.text
    assert f"seat{campaign.pk}" not in client.cookies


def test_a_pick_resent_after_its_answer_was_lost_gets_the_same_seat(campaign, livia):
    url = f"/join/{campaign.join_key}/"
    mine, anothers = (untouched(Client().get(url)) | {"character": livia.pk} for _ in range(2))
    Client().post(url, mine)
    assert Client().post(url, mine).cookies[f"seat{campaign.pk}"].value == Seat.objects.get().key
    assert Client().post(url, anothers).status_code == 409


def test_only_this_campaigns_player_characters_can_be_picked(client, campaign):
    npc = CharacterFactory(campaign=campaign, role="npc")
    for pick in (npc.pk, CharacterFactory().pk, "", "x", "\0", "9" * 50):
        assert client.post(f"/join/{campaign.join_key}/", {"character": pick}).status_code == 409
    assert not Seat.objects.exists()


def test_leaving_frees_the_character_and_offers_the_list_again(campaign, livia):
    assert sit(livia).post(reverse("leave_seat", args=[campaign.pk])).url == f"/join/{campaign.join_key}/"
    assert not Seat.objects.exists()


def test_a_revoked_link_is_dead_and_leaving_does_not_hand_out_the_new_one(st, campaign, livia):
    phone, old = sit(livia), campaign.join_key
    st.post(reverse("revoke_join_link", args=[campaign.pk]))
    assert Client().get(f"/join/{old}/").status_code == 404
    assert Seat.objects.exists()
    assert phone.post(reverse("leave_seat", args=[campaign.pk])).url == "/join/"


def test_revoking_can_unseat_everyone(st, campaign, livia):
    SeatFactory(character=livia)
    elsewhere = SeatFactory()
    st.post(reverse("revoke_join_link", args=[campaign.pk]), {"unseat": "on"})
    assert list(Seat.objects.all()) == [elsewhere]


def test_unseating_and_revoking_make_streams_prove_their_right_again(st, campaign, livia):
    seat, key = SeatFactory(character=livia), campaign.table_key
    for url in (
        reverse("unseat", args=[campaign.pk, seat.pk]),
        reverse("revoke_table_link", args=[campaign.pk]),
    ):
        before = edition(campaign)
        st.post(url)
        assert edition(campaign) != before
    campaign.refresh_from_db()
    assert campaign.table_key != key and not Seat.objects.exists()


def test_a_storyteller_cannot_unseat_at_another_table(st, campaign):
    seat = SeatFactory()
    st.post(reverse("unseat", args=[campaign.pk, seat.pk]))
    assert Seat.objects.contains(seat)


def test_the_invite_block_needs_only_the_campaign_and_uses_the_phones_address(campaign, settings):
    settings.PUBLIC_URL = "http://192.168.1.20:8000"
    link = f"http://192.168.1.20:8000/join/{campaign.join_key}/"
    block = render_to_string("campaign/invite.html", {"campaign": campaign})
    assert link in block and qr_code(link) in block


def test_the_list_of_seats_is_sent_again_only_when_it_changed(st, campaign, livia):
    url = f"{reverse('seats', args=[campaign.pk])}?seen={seating(campaign).mark}"
    assert st.get(url).status_code == 204
    SeatFactory(character=livia)
    assert "Unseat Livia" in st.get(url).text

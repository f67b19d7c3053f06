import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse

from campaign.models import Seat, SeatRequest
from campaign.services.seating import number_of
from campaign.templatetags.campaigns import qr_code, seating
from tests.factories import CharacterFactory, SeatFactory
from tests.site.forms import change_mark, untouched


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
        before = change_mark(campaign)
        st.post(url)
        assert change_mark(campaign) != before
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


def link_of(sheet):
    return reverse("personal_link", args=[Seat.objects.get(character=sheet).key])


def seated(phone, sheet):
    return phone.get(reverse("seat", args=[sheet.campaign_id])).status_code == 200


def test_a_personal_link_seats_several_devices_until_it_is_replaced(st, campaign, livia):
    first, second, link = sit(livia), Client(), link_of(livia)
    assert link in first.get(reverse("my_character", args=[campaign.pk])).text
    assert "Play Livia" in second.get(link).text and not seated(second, livia)
    second.post(link)
    assert seated(first, livia) and seated(second, livia)
    second.post(reverse("replace_my_link", args=[campaign.pk]))
    assert (seated(first, livia), seated(second, livia), first.post(link).status_code) == (False, True, 404)
    st.post(reverse("revoke_seat_link", args=[campaign.pk, livia.seat.pk]))
    assert not seated(second, livia)


def test_the_storyteller_can_make_a_link_to_send_and_a_device_can_forget_it(client, st, campaign, livia):
    block = st.post(
        reverse("give_seat_link", args=[campaign.pk]), {"character": livia.pk}, HTTP_HX_REQUEST="1"
    )
    assert link_of(livia) in block.text
    client.post(link_of(livia))
    client.post(reverse("leave_seat", args=[campaign.pk]), {"device": 1})
    assert not seated(client, livia) and Seat.objects.exists()


def test_an_old_phone_that_leaves_does_not_throw_out_the_new_one(campaign, livia):
    old, new, leave = sit(livia), Client(), reverse("leave_seat", args=[campaign.pk])
    new.post(link_of(livia))
    old.post(leave)
    assert (seated(old, livia), seated(new, livia)) == (False, True)
    new.post(leave)
    assert not Seat.objects.exists()


def test_a_new_player_starts_with_no_standing_orders(campaign, livia):
    phone = sit(livia)
    campaign.characters.update(orders={"roll": True})
    phone.post(reverse("leave_seat", args=[campaign.pk]))
    sit(livia)
    assert campaign.characters.get(pk=livia.pk).orders == {}


def ask_for(sheet):
    phone = Client()
    page = phone.post(f"/join/{sheet.campaign.join_key}/", {"ask": sheet.pk}, follow=True)
    return phone, page, SeatRequest.objects.last()


def test_after_a_rescan_one_tap_lets_in_the_phone_that_asked_and_no_other(st, campaign, livia):
    old, join = sit(livia), f"/join/{campaign.join_key}/"
    (phone, page, request), (other, _, others) = ask_for(livia), ask_for(livia)
    assert f">{number_of(request)}<" in page.text and number_of(request) != number_of(others)
    assert livia.seat.key not in page.text and not seated(phone, livia)
    assert f"<b>{number_of(request)}</b>" in st.get(reverse("seats", args=[campaign.pk])).text
    st.post(reverse("answer_seat_request", args=[campaign.pk, request.pk]), {"yes": 1})
    st.post(reverse("answer_seat_request", args=[campaign.pk, others.pk]))
    pages = [each.get(each.get(join, HTTP_HX_REQUEST="true")["HX-Redirect"]) for each in (phone, other)]
    assert [seated(each, livia) for each in (old, phone, other)] == [True, True, False]
    assert "did not say yes" in pages[1].text


def test_a_grant_dies_with_the_link_and_requests_cannot_pile_up(st, campaign, livia):
    sit(livia)
    for _ in range(5):
        phone, _, request = ask_for(livia)
    assert SeatRequest.objects.count() == 3
    st.post(reverse("answer_seat_request", args=[campaign.pk, request.pk]), {"yes": 1})
    st.post(reverse("revoke_seat_link", args=[campaign.pk, livia.seat.pk]))
    phone.get(f"/join/{campaign.join_key}/")
    assert not seated(phone, livia)

from django.urls import path

from campaign.views import accounts, invitations, seats

urlpatterns = [
    path("sign-in/", accounts.sign_in, name="sign_in"),
    path("sign-out/", accounts.sign_out, name="sign_out"),
    path("sign-up/", accounts.sign_up, name="sign_up"),
    path("account/", accounts.account, name="account"),
    path("invitations/", invitations.invite, name="invite"),
    path("invitations/<int:invitation_id>/revoke/", invitations.revoke_invitation, name="revoke_invitation"),
    path("welcome/<slug:key>/", invitations.accept, name="invitation"),
    path("campaigns/<int:campaign_id>/storytellers/invite/", invitations.invite, name="invite_storyteller"),
    path(
        "campaigns/<int:campaign_id>/storytellers/<int:user_id>/remove/",
        invitations.remove_storyteller,
        name="remove_storyteller",
    ),
    path("join/", seats.no_seat, name="no_seat"),
    path("join/<slug:key>/", seats.join, name="join"),
    path("campaigns/<int:campaign_id>/seats/", seats.seats, name="seats"),
    path("campaigns/<int:campaign_id>/seats/leave/", seats.leave_seat, name="leave_seat"),
    path("campaigns/<int:campaign_id>/seats/<int:seat_id>/unseat/", seats.unseat, name="unseat"),
    path("campaigns/<int:campaign_id>/join-link/revoke/", seats.revoke_join_link, name="revoke_join_link"),
    path("campaigns/<int:campaign_id>/table-link/revoke/", seats.revoke_table_link, name="revoke_table_link"),
]

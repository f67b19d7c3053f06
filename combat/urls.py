from django.urls import URLPattern, include, path

from combat.views import (
    actions,
    dialogs,
    history,
    live,
    offers,
    opposition,
    picking,
    pictures,
    preparing,
    telling,
)


def watching(name: str) -> list[URLPattern]:
    return [
        path("screen/", live.screen, name=f"{name}_screen"),
        path("stream/", live.stream, name=f"{name}_stream"),
        path("pictures/<slug:picture>", pictures.in_a_fight, name=f"{name}_picture"),
    ]


def taking_part(name: str) -> list[URLPattern]:
    return [
        *watching(name),
        path("dialog/<slug:name>/", dialogs.dialog, name=f"{name}_dialog"),
        path("forecast/", dialogs.forecast, name=f"{name}_forecast"),
        path("sketch/", actions.draw, name=f"{name}_sketch"),
    ]


# A live page reaches these by relative links, so that its fragments serve laptop and phone alike.
storyteller = [
    path("", preparing.fight, name="fight"),
    path("start/", preparing.start_fight, name="start_fight"),
    path("copy/", preparing.copy_fight, name="copy_fight"),
    path("file/", history.fight_file, name="fight_file"),
    path("opposition/", opposition.opposition, name="opposition"),
    path("act/", actions.act, name="fight_act"),
    path("undo/", actions.undo, name="fight_undo"),
    path("redo/", actions.redo, name="fight_redo"),
    path("edit/", actions.edit, name="fight_edit"),
    path("join/", actions.join, name="fight_join"),
    path("keep/", picking.keep, name="fight_keep"),
    path("take-edits/", offers.take, name="fight_take_edits"),
    path("draft/", telling.draft, name="fight_draft"),
    path("facts/", telling.facts, name="fight_facts"),
    path("recap/", telling.recap, name="fight_recap"),
    path("ground/", pictures.ground, name="upload_ground"),
    *taking_part("fight"),
]
player = [path("", live.seat, name="seat"), path("act/", actions.play, name="seat_act"), *taking_part("seat")]
table = [path("", live.table, name="table"), *watching("table")]

urlpatterns = [
    path("fights/<int:fight_id>/", include(storyteller)),
    path("campaigns/<int:campaign_id>/seat/", include(player)),
    path("table/<str:key>/", include(table)),
    path(
        "campaigns/<int:campaign_id>/pictures/<slug:picture>", pictures.in_a_campaign, name="campaign_picture"
    ),
    path("campaigns/<int:campaign_id>/portrait/", pictures.new_portrait, name="upload_new_portrait"),
    path("campaigns/<int:campaign_id>/seat/portrait/", pictures.my_portrait, name="upload_my_portrait"),
    path("characters/<int:character_id>/portrait/", pictures.portrait, name="upload_portrait"),
    path("campaigns/<int:campaign_id>/fights/new/", preparing.new_fight, name="new_fight"),
    path("campaigns/<int:campaign_id>/fights/pick/", picking.pick, name="pick_fighter"),
    path("campaigns/<int:campaign_id>/chronicle/", history.chronicle, name="chronicle"),
    path("campaigns/<int:campaign_id>/chronicle/<int:fight_id>/", history.transcript, name="transcript"),
]

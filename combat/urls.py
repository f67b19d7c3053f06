from django.urls import include, path

urlpatterns = [
    path("", include("combat.views.campaign_urls")),
    path("", include("combat.views.fight_urls")),
    path("", include("combat.views.workshop_urls")),
]

from django.urls import path

from combat.views.campaigns import home

urlpatterns = [
    path("", home.home, name="home"),
    path("enter/<str:key>/", home.enter, name="enter"),
]

from django.urls import path

from equipment import views

urlpatterns = [
    path("campaigns/<int:campaign_id>/characters/import/", views.import_characters, name="import_characters"),
    path("campaigns/<int:campaign_id>/characters/export/", views.export_characters, name="export_characters"),
]

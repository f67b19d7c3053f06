from django.urls import path

from combat.views.campaigns import campaign, files, home, sheet, trash

urlpatterns = [
    path("", home.home, name="home"),
    path("enter/<str:key>/", home.enter, name="enter"),
    path("campaigns/new/", campaign.new_campaign, name="new_campaign"),
    path("campaigns/import/", files.import_campaign, name="import_campaign"),
    path("campaigns/<int:campaign_id>/", campaign.campaign_page, name="campaign"),
    path("campaigns/<int:campaign_id>/settings/", campaign.campaign_settings, name="campaign_settings"),
    path("campaigns/<int:campaign_id>/export/", files.export_campaign, name="export_campaign"),
    path("campaigns/<int:campaign_id>/characters/new/", sheet.new_sheet, name="new_sheet"),
    path("characters/<int:character_id>/", sheet.sheet, name="sheet"),
    path("characters/<int:character_id>/copy/", sheet.copy_sheet, name="copy_sheet"),
    path("campaigns/<int:campaign_id>/delete/", trash.delete_campaign, name="delete_campaign"),
    path("characters/<int:character_id>/delete/", trash.delete_sheet, name="delete_sheet"),
    path("fights/<int:fight_id>/delete/", trash.delete_fight, name="delete_fight"),
    path("trash/", trash.trash, name="trash"),
    path("trash/campaigns/<int:campaign_id>/", trash.take_back_campaign, name="take_back_campaign"),
    path("trash/characters/<int:character_id>/", trash.take_back_sheet, name="take_back_sheet"),
    path("trash/fights/<int:fight_id>/", trash.take_back_fight, name="take_back_fight"),
]

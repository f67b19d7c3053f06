from django.urls import path

from combat.workshop import balance, editor, forecasts, preview, sharing, table_rules

urlpatterns = [
    path("campaigns/<int:campaign_id>/balance/", balance.balance, name="balance"),
    path("workshop/preview/", preview.weapon_preview, name="weapon_preview"),
    path("campaigns/<int:campaign_id>/rules/", table_rules.table_rules, name="table_rules"),
    path("campaigns/<int:campaign_id>/rules/show/", table_rules.show_rules, name="show_rules"),
    path("campaigns/<int:campaign_id>/rules/edit/", editor.rule_editor, name="rule_editor"),
    path("campaigns/<int:campaign_id>/rules/try/", editor.try_rules, name="try_rules"),
    path("campaigns/<int:campaign_id>/rules/history/", editor.rule_history, name="rule_history"),
    path("campaigns/<int:campaign_id>/rules/export/", sharing.export_rules, name="export_rules"),
    path("campaigns/<int:campaign_id>/rules/import/", sharing.import_rules, name="import_rules"),
    path("campaigns/<int:campaign_id>/rules/new/", sharing.new_rules, name="new_rules"),
    path("fights/<int:fight_id>/try/", forecasts.forecast, name="forecast"),
    path("campaigns/<int:campaign_id>/forecast/", forecasts.more_runs, name="more_runs"),
]

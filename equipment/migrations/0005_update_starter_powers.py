from typing import Any

from django.db import migrations

from equipment.starter.definitions import store_updates


def update_starter_rows(apps: Any, schema_editor: Any) -> None:
    for campaign, preset in apps.get_model("campaign", "Campaign").objects.values_list("pk", "rules"):
        store_updates(
            campaign, preset, apps.get_model("equipment", "Action"), apps.get_model("equipment", "Condition")
        )


class Migration(migrations.Migration):
    dependencies = [("equipment", "0004_gun_help")]

    operations = [migrations.RunPython(update_starter_rows, migrations.RunPython.noop)]

from typing import Any

from django.db import migrations

from equipment.starter.earlier import keep_as_it_played


def keep_campaigns(apps: Any, schema_editor: Any) -> None:
    for campaign in apps.get_model("campaign", "Campaign").objects.all():
        keep_as_it_played(campaign)
    # A table with checks still deferred cannot be altered by a later migration.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("campaign", "0014_new_rules_offered"), ("equipment", "0007_guns")]

    operations = [migrations.RunPython(keep_campaigns, migrations.RunPython.noop)]

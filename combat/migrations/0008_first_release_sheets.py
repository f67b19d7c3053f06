from typing import Any

from django.db import migrations

from combat.archive.first_release import record_sheets


def record_all(apps: Any, schema_editor: Any) -> None:
    for encounter in apps.get_model("combat", "Encounter").objects.exclude(status="prepared"):
        record_sheets(encounter)


class Migration(migrations.Migration):
    dependencies = [("combat", "0007_upgrade_steps"), ("campaign", "0010_proposals_sent_back")]

    operations = [migrations.RunPython(record_all, migrations.RunPython.noop)]

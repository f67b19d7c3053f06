from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0013_written_rules")]

    operations = [
        migrations.AddField(
            model_name="campaign", name="new_rules_offered", field=models.BooleanField(default=False)
        )
    ]

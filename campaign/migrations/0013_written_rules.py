from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0012_options_as_house_rules"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="written_rules",
            field=models.JSONField(blank=True, default=list),
        ),
    ]

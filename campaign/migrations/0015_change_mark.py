from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaign", "0014_new_rules_offered")]

    operations = [migrations.RenameField("campaign", "edition", "change_mark")]

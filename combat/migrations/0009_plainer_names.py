from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("combat", "0008_first_release_sheets"), ("campaign", "0015_change_mark")]

    operations = [
        migrations.RenameModel("Part", "Participant"),
        migrations.RenameField("watch", "edition", "change_mark"),
    ]

from typing import Any

from django.db import migrations

LINES = (
    "wounds_reduce_damage",
    "vampires_halve_bashing",
    "initiative_each_round",
    "mounted_halves_damage",
    "net_halves_damage_and_soak",
    "potence_and_fortitude_per_dot",
)
# These changed nothing under their preset.
IGNORED = {
    "gloria-mundi": ("potence_and_fortitude_per_dot",),
    "forum": ("initiative_each_round", "mounted_halves_damage"),
}


def as_house_rules(preset: str, options: dict[str, bool]) -> dict[str, Any]:
    lines: dict[str, Any] = {
        name: value
        for name, value in options.items()
        if name in LINES and name not in IGNORED.get(preset, ())
    }
    if (cancel := options.get("ones_cancel_damage_and_soak")) is not None:
        lines["ones_cancel"] = ["actions", "damage", "soak"] if cancel else ["actions"]
    return lines


def fold(apps: Any, schema_editor: Any) -> None:
    for campaign in apps.get_model("campaign", "Campaign").objects.exclude(options={}):
        campaign.house_rules = as_house_rules(campaign.rules, campaign.options) | campaign.house_rules
        campaign.save(update_fields=["house_rules"])
    # A table with checks still deferred cannot be altered.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("campaign", "0011_seat_devices")]

    operations = [
        migrations.RunPython(fold, migrations.RunPython.noop),
        migrations.RemoveField(model_name="campaign", name="options"),
    ]

import itertools
from typing import Any

import msgspec
from django.db import migrations

from combat.engine.model import codec, packing
from combat.engine.model.presets import GLORIA_MUNDI, PRESETS

STEPS_AT_ONCE = 200


def upgrade_steps(apps: Any, schema_editor: Any) -> None:
    """Each state goes to today's format, and its set-up is stored once."""
    Step, FightSetup = apps.get_model("combat", "Step"), apps.get_model("combat", "FightSetup")
    # A rule set that was a class of someone's own is gone. Its fights keep the rule sheet that they stored.
    apps.get_model("campaign", "Campaign").objects.exclude(rules__in=PRESETS).update(rules=GLORIA_MUNDI.key)
    for encounter in apps.get_model("combat", "Encounter").objects.values_list("pk", flat=True):
        in_order = Step.objects.filter(encounter=encounter).order_by("number")
        steps = in_order.only("state", "command").iterator(STEPS_AT_ONCE)
        packer = packing.Packer()
        while batch := list(itertools.islice(steps, STEPS_AT_ONCE)):
            for step in batch:
                step.state = packer.pack(codec.load_fight(_under_a_preset(step.state)))
                step.command = step.command and codec.upgrade_command(step.command)
            Step.objects.bulk_update(batch, ["state", "command"])
        FightSetup.objects.bulk_create(
            FightSetup(encounter_id=encounter, key=key, text=text) for key, text in packer.texts.items()
        )


def _under_a_preset(state: str) -> str:
    stored = msgspec.json.decode(state)
    return (
        state
        if stored["rules"] in PRESETS
        else msgspec.json.encode(stored | {"rules": GLORIA_MUNDI.key}).decode()
    )


class Migration(migrations.Migration):
    dependencies = [("combat", "0006_fight_setups"), ("campaign", "0001_initial")]

    operations = [migrations.RunPython(upgrade_steps)]

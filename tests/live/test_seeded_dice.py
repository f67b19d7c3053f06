import subprocess
import sys

import pytest

from benchmarks.devices import act
from combat.engine.model import codec
from combat.engine.model.play import system_die
from tests import dice
from tests.servers import ROOT, clean_environment


def twenty():
    return [system_die() for _ in range(20)]


@pytest.mark.seed(7)
def test_a_test_rolls_the_dice_of_its_seed():
    first = twenty()
    dice.load(7)
    assert twenty() == first
    dice.load(8)
    assert twenty() != first


def test_a_server_under_test_rolls_the_dice_of_the_seed(server, table_on):
    expected = twenty()[:5]
    for _ in range(2):
        table = table_on(server)
        assert act(table.tabs[0], {"do": "initiative", "rest": "all"}).status_code == 200
        entries = map(codec.load_entry, table.encounter.lines.order_by("id").values_list("entry", flat=True))
        assert [face for entry in entries if entry.roll for face in entry.roll.faces][:5] == expected
        server.seed(dice.SEED)


@pytest.mark.slow
def test_a_real_game_is_not_seeded_whatever_its_environment_says(tmp_path):
    dice.write_seed(tmp_path / "seed")
    code = "import django; django.setup(); from combat.engine.model.play import system_die as d; "
    code += "print([d() for _ in range(20)])"
    env = clean_environment(
        DJANGO_SETTINGS_MODULE="sictransit.settings", **{dice.SEED_FILE: tmp_path / "seed"}
    )
    rolled = subprocess.run([sys.executable, "-c", code], env=env, cwd=ROOT, capture_output=True, check=True)
    assert rolled.stdout.decode().strip() != str(twenty())

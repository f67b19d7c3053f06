"""What `import-characters --json` prints is what a fight file takes."""

import json

from combat.fightfile import parse, replay
from tests.importing.test_commands import run as run


def test_the_printed_combatants_replay_as_they_stand(run):
    rows = b"Name,Kind,Clan,Generation,Health track\nTanit,vampire,Gangrel,16,0 0 1 5\nRex,animal,,,\n"
    printed = json.loads(run("import-characters", rows, "--dry-run", "--json").stdout)["characters"]
    wound = {"do": "wound", "target": "Tanit", "type": "lethal", "levels": 5}
    [played] = replay(parse({"rules": "gloria-mundi", "combatants": printed, "steps": [wound]}))
    tanit, rex = played.fight.fighters.values()
    assert (tanit.clan, tanit.generation, tanit.health_track) == ("Gangrel", 16, (0, 0, 1, 5))
    assert (tanit.down, rex.kind) == ("incapacitated", "animal")

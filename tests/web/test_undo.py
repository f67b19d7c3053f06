import json
import random
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, Phase, given, settings, strategies

from combat.engine.errors import Refused
from combat.engine.model import commands as c
from combat.services import writing
from combat.services.sheets import item_of
from sictransit.commands import replay
from tests.engine.random_play import random_command
from tests.web.game import Game, words


def torch_jan(game):
    game.start()
    game.edit("Marcus", weapon="Torch", items=[item_of(game.campaign.items.get(name="Torch"))])
    game.order(Marcus=3)
    game.attack("Marcus", "Jan")
    game.answer(1)
    game.answer(0)


def test_undoing_the_torchs_hit_puts_the_fire_out(game):
    torch_jan(game)
    assert game["Jan"].has("burning")
    game.back()
    assert not game["Jan"].has("burning")
    assert (game.queue[0], game.fight.action) == ("Marcus", None)


def test_undoing_a_burn_leaves_the_fighter_burning(game):
    torch_jan(game)
    game.next_round()
    game.order(Marcus=3, Livia=2, Jan=1)
    game.passes("Marcus", "Livia", "Jan")
    assert game["Jan"].track == "A"
    game.back()
    assert (game["Jan"].track, game["Jan"].built_in_conditions) == ("", ["burning"])
    assert "End the round" in game.sees()


def test_undoing_one_step_of_an_npcs_attack_lets_the_storyteller_answer_it(game):
    game.start(Legionary=1)
    game.order(Jan=2)
    game.attack("Jan", "Legionary")
    assert game["Legionary"].track
    game.back(step="true")
    game.do(c.Adjust(prompt=game.prompt.id, dice=9))
    assert (game.prompt.kind, game.prompt.pool.size) == ("soak", 9)
    game.answer(9)
    assert game["Legionary"].track == ""


def test_a_new_step_ends_redo_and_the_start_cannot_be_undone(game):
    game.start()
    assert "nothing to undo" in words(game.back())
    game.order()
    game.back()
    game.do(c.Note(text="Rain"))
    assert "nothing to redo" in words(game.back("redo/"))


def test_an_undo_for_a_screen_that_is_out_of_date_is_refused(game):
    game.start()
    game.order()
    game.encounter.refresh_from_db()
    seen = game.encounter.revision
    game.do(c.Note(text="Rain"))
    assert game.post("undo/", revision=seen).status_code == 409
    assert game.fight.phase == "acting"


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["gloria-mundi", "forum"])
@settings(
    max_examples=3,
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.generate],
    # Each example makes a campaign of its own.
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(seed=strategies.integers(0, 10**6))
def test_in_random_fights_undo_then_redo_changes_nothing_and_every_screen_draws(db, monkeypatch, rules, seed):
    game, rng = Game(monkeypatch, rules), random.Random(seed)
    game.load_dice(monkeypatch, seed)
    game.start(Legionary=2)
    game.post("sketch/", change='{"shown": true}')
    for _ in range(90):
        before, head = game.fight, game.encounter.head
        command = random_command(before, rng)
        if isinstance(command, c.Publish):
            command.close = False
        with suppress(Refused):
            writing.submit(game.encounter.pk, lambda *_, command=command: command)
        after = game.fight
        if game.encounter.head == head:
            assert after == before
            continue
        screens = {who: game.get(who=who).content for who in ("Marcus", "Livia", "table")}
        assert game.get().status_code == 200
        if rng.random() < 0.4:
            undos = sum(game.back(**rng.choice([{}, {"step": "true"}])).status_code == 200 for _ in range(2))
            assert undos
            for _ in range(undos):
                assert game.back("redo/").status_code == 200
            assert game.fight == after
            assert screens == {who: game.get(who=who).content for who in screens}


def test_a_fight_downloads_as_a_file_that_replays_to_the_same_result(game, monkeypatch, tmp_path, capsys):
    game.load_dice(monkeypatch, seed=7)
    game.start(Legionary=2)
    game.order(Marcus=3, Jan=2)
    game.attack("Marcus", "Legionary 1")
    game.answer(5)
    game.back()
    game.attack("Marcus", "Legionary 2", who="Marcus")
    game.answer(3, who="Marcus")
    game.answer(4, who="Marcus")
    game.attack("Jan", "Legionary 1")
    game.do(c.Spend(by=game["Marcus"].id, on="strength"), "Marcus")
    game.next_round("Steel rings.")
    download = game.get("file/")
    assert download["Content-Disposition"] == 'attachment; filename="ambush.json"'
    (path := tmp_path / "fight.json").write_bytes(download.content)
    assert replay.main([str(path), "--json"]) == 0
    steps = json.loads(capsys.readouterr().out)["steps"]
    assert not any(step["refused"] for step in steps)
    assert {name: (each["track"], each["blood"]) for name, each in steps[-1]["combatants"].items()} == {
        fighter.name: (fighter.track, fighter.blood) for fighter in game.fight.present
    }
    assert (steps[-1]["round"], game["Legionary 2"].track) == (2, "LLLL")

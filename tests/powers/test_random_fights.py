"""What must hold in any fight that uses the whole catalog."""

import json

import pytest

from combat import fightfile
from combat.engine.actions import choices
from combat.engine.apply import apply
from combat.engine.model import codec
from combat.engine.model.play import Environment
from combat.engine.tactics import Chooser
from combat.engine.visibility import view
from combat.fightfile.report import standing
from tests.engine.builder import seeded_table
from tests.engine.random_play import plain_move
from tests.powers.random_definitions import moves

PRESETS = ["gloria-mundi", "forum", "v20"]


@pytest.fixture(scope="module", params=PRESETS)
def fights(request):
    used = set()
    return [played for seed in range(20) if (played := list(moves(request.param, seed, used=used)))]


def test_random_fights_use_nearly_every_row(fights):
    entries = [entry for played in fights for _, applied in played for entry in applied.entries]
    used = {entry.detail for entry in entries if entry.kind == "use"}
    assert len(used) > 0.8 * len(fights[0][0][0].catalog.actions)


def test_a_fight_with_powers_is_never_stuck(fights):
    table = Environment(die=seeded_table().die)
    for played in fights:
        for number, (_, (fight, _, _)) in enumerate(played):
            assert bool(fight.action) == any(prompt.in_action for prompt in fight.prompts)
            waited_on = {prompt.action for prompt in fight.prompts}
            assert all(each.id in waited_on or each.takes_slot for each in fight.actions)
            assert all(0 <= each.blood <= each.blood_pool for each in fight.fighters.values())
            if number % 16 or fight.phase == "over":
                continue
            goal = fight.round + 1
            for _ in range(200):
                if fight.round < goal:
                    fight = apply(fight, plain_move(fight), table).fight
            assert fight.round == goal


def test_every_step_survives_json_and_plays_the_same_after_an_undo(fights):
    for played in fights[:6]:
        for before, (fight, entries, command) in played:
            assert codec.load_fight(codec.dump(fight)) == fight
            assert [codec.load_entry(codec.dump(entry)) for entry in entries] == entries
            # Undo goes back to the stored state, from where the same command must do the same.
            stored = codec.load_fight(codec.dump(before))
            again = apply(stored, codec.load_command(codec.dump(command)), Environment(die=lambda: 10))
            assert again.entries == entries and standing(again.fight) == standing(fight)


def test_a_fight_with_powers_replays_from_its_download(fights):
    for played in fights[:10]:
        first, last = played[0][0], played[-1][1].fight
        written = fightfile.export("Sorcery", first, [applied.command for _, applied in played], last)
        steps = list(fightfile.replay(fightfile.parse(json.loads(fightfile.dumps(written)))))
        assert [step.refused for step in steps if step.refused] == []
        assert standing(steps[-1].fight) == standing(last)


def test_every_player_can_be_shown_their_choices_at_any_moment(fights):
    for played in fights:
        for _, (fight, _, _) in played[::7]:
            for fighter in fight.present:
                known = view.project(fight, fighter.id) if fighter.player else fight
                own = known.fighters[fighter.id]
                offered = choices.choices(known, own)
                favorite = Chooser(known, own).favorite
                assert not favorite or favorite.definition in [
                    each.definition for each in offered if not each.why_not
                ]

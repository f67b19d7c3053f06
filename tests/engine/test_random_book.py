"""The book's rules work with each other, and with any rule sheet."""

import json

import pytest

from combat import fightfile
from combat.engine import autoplay
from combat.engine.apply import apply
from combat.engine.model import codec
from combat.engine.model.play import Environment
from combat.engine.tactics import Chooser
from combat.engine.turns import declarations
from combat.engine.visibility import view
from combat.fightfile.report import standing
from tests.engine.builder import seeded_table
from tests.engine.random_book import played
from tests.engine.random_play import plain_move
from tests.seeds import seeds


@pytest.mark.parametrize("seed", seeds(40, quick=8))
def test_a_fight_by_the_book_is_never_stuck_and_replays_from_its_download(seed):
    first, moves = played(seed)
    table = Environment(die=seeded_table(seed).die)
    for number, (fight, _, _) in enumerate(moves):
        assert bool(fight.action) == any(prompt.in_action for prompt in fight.prompts)
        up = fight.action and fight.fighters[fight.current.who]
        assert not up or fight.action.by in (up.id, up.horse)
        assert all(len(each.track) <= each.health.boxes for each in fight.fighters.values())
        if number % 12 or fight.phase == "over":
            continue
        assert codec.load_fight(codec.dump(fight)) == fight
        for player in (each for each in fight.present if each.player):
            seen = view.project(fight, player.id)
            assert Chooser(seen, seen.fighters[player.id]).command
        goal = fight.round + 1
        for _ in range(200):
            if fight.round < goal:
                fight = apply(fight, plain_move(fight), table).fight
        assert fight.round == goal

    last = moves[-1].fight
    file = fightfile.export("", first, [move.command for move in moves], last)
    steps = list(fightfile.replay(fightfile.parse(json.loads(json.dumps(file)))))
    assert [step.refused for step in steps if step.refused] == []
    assert standing(steps[-1].fight) == standing(last)


@pytest.mark.parametrize("seed", seeds(20, quick=4))
def test_the_choosers_own_command_is_never_refused(seed):
    table = Environment(die=seeded_table(seed).die)
    for fight, _, _ in played(seed, tries=60)[1]:
        if fight.phase == "acting" and fight.current and not fight.prompts and not fight.readied:
            up = declarations.declarer(fight) or fight.fighters[fight.current.who]
            if not (up.player or up.known_down):
                assert autoplay.run(fight, Chooser(fight, up).command, table)

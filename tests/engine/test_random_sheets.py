"""Any line of the rule sheet works with any other."""

import random
from math import sqrt
from statistics import fmean

import pytest
from msgspec.structs import replace

from combat.engine import autoplay
from combat.engine.apply import apply, start
from combat.engine.errors import Refused
from combat.engine.model import codec
from combat.engine.model import commands as c
from combat.engine.model.play import Environment
from combat.engine.model.presets import PRESETS, make_sheet
from combat.engine.rules import aims, defenses, pools
from combat.engine.visibility import view
from combat.odds import attack_odds
from tests.engine.builder import fight_of, fighter, seeded_table
from tests.engine.random_play import TRAITS, plain_move, random_command
from tests.engine.random_sheets import random_house_rules, random_table, under_a_random_sheet
from tests.powers import random_definitions
from tests.seeds import seeds

ATTACKS = 250


def any_command(fight, rng, usual):
    """Now and then the rules change in mid-fight, and players use what only some sheets have."""
    who, luck = fight.current.who if fight.current else rng.choice(list(fight.fighters)), rng.random()
    if luck < 0.02:
        return c.TakeEdits(rule_sheet=make_sheet(fight.rules, None, random_house_rules(rng)))
    if luck < 0.08:
        return c.Spend(by=who, on=rng.choice(["potence", "celerity"]), points=rng.randint(1, 2))
    command = usual(fight, rng)
    if isinstance(command, c.RolledCommand) and luck < 0.3:
        command.actions, command.dice = rng.randint(2, 3), rng.choice([None, 1, 3])
    return command


def states(seed, tries=100):
    """Each state of a fight, with powers in every other one. Only a command's own refusal is caught."""
    rng, table = random.Random(seed), seeded_table(seed)
    if seed % 2:
        gifted = random_definitions.gifted_fight(rng.choice(list(PRESETS)), rng, table)
        fight, usual = under_a_random_sheet(gifted, rng, table), random_definitions.any_command
    else:
        fight, usual = random_table(rng, table), random_command
    for _ in range(tries):
        command = any_command(fight, rng, usual)
        try:
            moves = autoplay.run(fight, command, table)
        except Refused:
            with pytest.raises(Refused):
                apply(fight, command, table)
            continue
        yield from (move.applied.fight for move in moves)
        fight = moves[-1].applied.fight


@pytest.mark.parametrize("seed", range(24))
def test_a_fight_under_a_random_sheet_is_never_stuck(seed):
    table = Environment(die=seeded_table(seed).die)
    for number, fight in enumerate(states(seed)):
        assert bool(fight.action) == any(prompt.in_action for prompt in fight.prompts)
        up = fight.action and fight.fighters[fight.current.who]
        assert not up or fight.action.by in (up.id, up.horse)
        assert fight.phase != "initiative" or fight.prompts
        for each in fight.fighters.values():
            assert 0 <= each.blood <= each.blood_pool
            assert len(each.track) <= each.health.boxes
        if number % 10 or fight.phase == "over":
            continue
        assert codec.load_fight(codec.dump(fight)) == fight
        assert all(who in view.project(fight, who).fighters for who in _players(fight))
        goal = fight.round + 1
        for _ in range(200):
            if fight.round < goal:
                fight = apply(fight, plain_move(fight), table).fight
        assert fight.round == goal


def _players(fight):
    return [each.id for each in fight.present if each.player]


def random_attack(rng):
    """Marcus has declared it, and Titus will dodge if he can and the test chose so."""
    preset = rng.choice(list(PRESETS))
    items = fight_of(preset).items

    def gear(place):
        return rng.choice([None, *(name for name, item in items.items() if item.fits(place))])

    def person(name):
        return fighter(
            name,
            kind=rng.choice(["vampire", "vampire", "ghoul", "mortal"]),
            **{place: gear(place) for place in ("weapon", "armor", "shield")},
            **{trait: rng.randint(2, 5) for trait in (*TRAITS, "firearms", "archery")},
            **{trait: rng.randint(0, 2) for trait in ("celerity", "potence", "fortitude")},
            specialties=dict.fromkeys(rng.sample(["strength", "dexterity", "stamina"], 2), ""),
            track=rng.choice(["", "L"]),
            conditions=["mounted"] if rng.random() < 0.2 else [],
        )

    people = [person("Marcus"), person("Titus")]
    fight = start(preset, people, items.values(), house_rules=random_house_rules(rng))
    for who, score in (("Marcus", 9), ("Titus", 1)):
        fight = apply(fight, c.Edit(target=who, initiative=score)).fight
    attack = c.Attack(
        by="Marcus",
        target="Titus",
        aim=rng.choice([None, *aims.offered(fight.sheet)]),
        range=rng.choice(["far", "close"]),
        willpower=rng.random() < 0.2,
        actions=2 if not fight.sheet.splits and rng.random() < 0.3 else None,
    )
    try:
        return apply(fight, attack).fight
    except Refused:
        return random_attack(rng)


def played(declared, choice, table):
    """Whether it hit and whether it dropped Titus, and the levels. Everyone uses their specialties."""
    fight, outcome = declared, None
    while fight.action:
        prompt = next(prompt for prompt in fight.prompts if prompt.in_action)
        specialty = bool(pools.specialty_for(fight.fighters[prompt.who], prompt))
        fight, entries, _ = apply(
            fight, c.Answer(prompt=prompt.id, choice=choice, specialty=specialty), table
        )
        outcome = next((entry.outcome for entry in entries if entry.outcome), outcome)
    hit = outcome.result not in ("missed", "botched", "dodged")
    return hit, bool(fight.fighters["Titus"].down), "aim" in outcome.effects, outcome.levels


@pytest.mark.parametrize("seed", seeds(30, quick=6))
def test_the_exact_odds_agree_with_the_engine_under_a_random_sheet(seed):
    rng, table = random.Random(seed), seeded_table(seed)
    declared = random_attack(rng)
    defense = rng.choice([None, *(each for each, _ in defenses.choices(declared, declared.action))])
    choice = defense.choice if defense else "none"
    *events, levels = zip(*(played(declared, choice, table) for _ in range(ATTACKS)), strict=True)

    odds = attack_odds(declared, replace(declared.action), defense, every_specialty=True)
    variance = sum(chance * (count - odds.levels) ** 2 for count, chance in enumerate(odds.distribution))
    assert sum(odds.distribution) == pytest.approx(1)
    assert abs(fmean(levels) - odds.levels) <= _luck(variance)
    for name, happened in zip(("hit", "drop", "aim"), events, strict=True):
        chance = getattr(odds, name)
        assert abs(fmean(happened) - chance) <= _luck(chance * (1 - chance)), name


def _luck(variance):
    """Four standard errors, and one freak attack where the chance is tiny."""
    return 4 * sqrt(max(0, variance) / ATTACKS) + 1 / ATTACKS

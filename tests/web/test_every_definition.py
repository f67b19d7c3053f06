"""Every starter definition of every preset, played through the buttons of the laptop and a phone."""

import pytest

from combat.engine.catalog.schema import Devour, Notice, Reload
from combat.engine.catalog.starter import BY_PRESET
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from equipment.models import Item
from equipment.services.catalog import equip
from tests.web.game import Game
from tests.web.pressing import Page
from tests.web.test_powers_at_the_table import gift, holds, leads, logged, opened, play_out

QUICK = ("Kick", "Aura Perception", "Feral Claws", "Scorpion's Touch", "Frenzy")


def cases(wanted):
    """A definition that presets share is played under one of them, on the laptop and a phone by turns."""
    presets = {}
    for rules, catalog in BY_PRESET.items():
        for row in filter(wanted, catalog.actions.values()):
            presets.setdefault(row, []).append(rules)
    params = []
    for place, (row, shared) in enumerate(presets.items()):
        rules, who = shared[place % len(shared)], "Marcus" if place % 2 else None
        marks = [] if row.name in QUICK else [pytest.mark.slow]
        params.append(pytest.param(rules, row, who, id=f"{rules}-{row.name}-{who or 'laptop'}", marks=marks))
    return pytest.mark.parametrize(("rules", "row", "who"), params)


def set_the_scene(game, row, user, target):
    if row.needs.user_has == "Held":
        holds(game, target, user)
    elif row.needs.user_has == "Holding" or row.name == "Let Go" or row.does(Devour):
        holds(game, user, target)
    elif row.needs.user_has:
        game.edit(user, lay=ActiveCondition(row.needs.user_has))
    if row.needs.target_has:
        game.edit(target, lay=ActiveCondition(row.needs.target_has))
    if row.does(Devour):
        game.edit(target, blood=0)
    if row.does(Reload):
        game.do(c.Attack(by=game[user].id, target=game[target].id))
        play_out(game)


def paid_by(game, user):
    return game[user].turn.blood_spent, game[user].willpower


@cases(lambda row: row.sort != "check")
def test_a_power_or_maneuver_is_played_from_a_turn(db, monkeypatch, rules, row, who):
    if row.does(Reload):
        # Gloria Mundi has no guns.
        rules = "forum"
    game, (user, target) = Game(monkeypatch, rules), (who, "Jan") if who else ("Jan", "Marcus")
    if row.name in ("Take Aim", "Reload"):
        equip(game.sheets[user], weapon=Item.objects.get(campaign=game.campaign, name="Heavy Pistol"))
    gift(game, user, **{row.needs.trait: row.needs.level} if row.needs.trait else {})
    if row.cost.blood > 3:
        # Old enough to pay for it in one round.
        game.sheets[user].generation = 4
        game.sheets[user].save()
    leads(game, user)
    set_the_scene(game, row, user, target)
    blood, willpower = paid_by(game, user)
    for _ in range(max(1, row.cost.actions)):
        if game.queue[0] != user:
            game.do(c.Grant(target=game[user].id))
        after = opened(game, who).press(row.name, target=game[target].id)
        if 'id="dialog-title"' in after.html:
            after.press(after.red)
        play_out(game)
    assert row.name in logged(game, "use")[-1]
    assert any(row.name in text for text in logged(game, "used"))
    price = 1 if row.cost.chosen_blood else row.cost.blood
    assert paid_by(game, user) == (blood + price, willpower - row.cost.willpower)


@cases(lambda row: row.sort == "check" and not row.does(Notice))
def test_a_check_is_called_from_the_stat_block(db, monkeypatch, rules, row, who):
    game = Game(monkeypatch, rules)
    game.sheets["Marcus"].kind = next(iter(row.needs.user_kinds), "vampire")
    gift(game, "Marcus")
    leads(game, "Jan")
    game.edit("Marcus", add=["mounted"])
    form = Page(game, path=f"dialog/fighter/?who={game['Marcus'].id}").press("Check…")
    assert row.name in form.words
    form.press("Call the check", what=row.name, difficulty=9)
    page = Page(game, who)
    assert row.name in page.words and "difficulty 9" in page.words
    page.press("Roll for me")
    assert row.name in logged(game, "used")[-1]
    assert game.queue[0] == "Jan"


@cases(lambda row: row.does(Notice))
def test_a_look_for_the_unseen_is_played_from_its_offer(db, monkeypatch, rules, row, who):
    game = Game(monkeypatch, rules)
    gift(game, "Jan", obfuscate=2, manipulation=1, subterfuge=0)
    gift(game, "Marcus", auspex=2 if row.against else 3)
    leads(game, "Jan")
    opened(game).press("Unseen Presence")
    Page(game).press(f"Roll Marcus’s {row.name}")
    while game.fight.prompts:
        page = Page(game)
        page.press(page.red)
    assert game["Jan"].seen_by == [game["Marcus"].id]

"""Every starter row, played in two worlds that differ only in a secret."""

import re

import pytest

from combat.engine.actions.choices import matters_in_a_fight
from combat.engine.catalog.schema import AddCondition, Devour, Reload, Summon
from combat.engine.catalog.starter import BY_PRESET, starter_for
from combat.engine.model import codec
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from combat.engine.model.items import Item
from combat.engine.visibility import view
from tests.engine.builder import GM
from tests.powers.bouts import ada, by_the_book, jan
from tests.powers.random_definitions import POWER_TRAITS

GIFTS = dict.fromkeys([*POWER_TRAITS, "courage", "self_control"], 5) | {"carried": ["Knife"], "blood": 12}
SLING = Item("Sling", 2, adds_strength=False, ranged=True, ability="archery", clip=1)


def each(wanted=lambda row: True):
    cases = [
        pytest.param(
            rules,
            row,
            id=f"{rules}-{row.name}",
            marks=[] if rules == GM and matters_in_a_fight(row) else [pytest.mark.slow],
        )
        for rules, catalog in BY_PRESET.items()
        for row in catalog.actions.values()
        if wanted(row)
    ]
    return pytest.mark.parametrize(("rules", "row"), cases)


def is_aimed(row):
    return row.targets != "self"


def seen(duel, viewer):
    """All that a player has: their view, without the ids and times of prompts, and the log's public words."""
    known = re.sub(r'"id":"p\d+"', "", codec.dump(view.project(duel.fight, viewer)))
    return known, [said for entry in duel.whole_log if (said := view.said(entry, duel.fight.told))]


def scene(rules, row, user, target):
    """A fight in which the user can use it."""
    if row.needs.user_kinds and user.kind not in row.needs.user_kinds:
        user.kind = row.needs.user_kinds[0]
    if row.does(Devour) and not user.player:
        # The Storyteller, who knows, is refused a victim who has blood.
        target.blood = 0
    if row.does(Reload):
        user.weapon, user.fired = SLING.name, {SLING.name: 1}
    duel = by_the_book(user, target, rules=rules, items=[SLING], ammunition=True)
    if row.needs.target_has:
        duel.do(c.Edit(target=target.id, lay=ActiveCondition(row.needs.target_has)))
    needs = "Holding" if row.does(Devour) else row.needs.user_has
    if needs in ("Held", "Holding"):
        holder, victim = (user, target) if needs == "Holding" else (target, user)
        duel.next_round(holder.id, victim.id).use(holder.id, "Hold", victim.id, to_hit=1)
        duel.next_round(user.id, target.id)
    elif needs:
        duel.do(
            c.Edit(target=user.id, add=[needs])
            if needs.islower()
            else c.Edit(target=user.id, lay=ActiveCondition(needs))
        )
    return duel


def played(rules, row, user, target, *, own=1, others=1, hold=False):
    """The fight at each moment at which a player could look. `own` is the user's successes."""
    duel = scene(rules, row, user, target).do(c.Set(hold=hold))
    duel.whole_log = []
    while row.name in duel.use(user.id, row.name, target.id, from_player=user.player)[user.id].preparing:
        duel.next_round(user.id)
    viewer = user.id if user.player else target.id
    while True:
        duel.whole_log += duel.log
        prompt = next((prompt for prompt in duel.fight.prompts if prompt.pool), None)
        if prompt is None:
            yield seen(duel, viewer)
            return
        if prompt.who == viewer and prompt.kind in ("use", "to_hit") and not prompt.private:
            yield seen(duel, viewer)
        dice = own if prompt.kind in ("use", "to_hit") else others
        duel.do(c.Answer(prompt=prompt.id, dice=min(dice, prompt.pool.size)))


def player():
    return ada(player=True, **GIFTS)


@each(is_aimed)
@pytest.mark.parametrize("hold", [False, True])
def test_a_row_tells_nothing_of_a_targets_generation_until_it_fails_to_work(rules, row, hold):
    own = 1 if hold or not row.needs.not_elder else 0
    elder, childe = (
        list(played(rules, row, player(), jan(generation=n), own=own, hold=hold)) for n in (6, 13)
    )
    assert elder == childe


@each(is_aimed)
@pytest.mark.parametrize("hold", [False, True])
def test_a_row_is_rolled_and_paid_for_alike_on_a_mortal_and_on_one_who_passes_for_one(rules, row, hold):
    # Out in the open, what a success does to a mortal is for all to see.
    own = 1 if hold or row.sure_against else 0
    mortal, vampire = jan(kind="mortal"), jan(passes_as_mortal=True)
    worlds = [list(played(rules, row, player(), target, own=own, hold=hold)) for target in (mortal, vampire)]
    assert worlds[0] == worlds[1]


@each()
def test_a_row_tells_a_difficulty_and_never_the_traits_behind_it(rules, row):
    plain = jan(wits=2, courage=3, alertness=2, perception=2, self_control=3)
    gifted = jan(
        wits=3, courage=2, alertness=1, perception=4, self_control=1, dominate=5, occult=5, athletics=3
    )
    assert list(played(rules, row, player(), plain)) == list(played(rules, row, player(), gifted))


@each(is_aimed)
def test_a_held_row_of_an_npcs_looks_the_same_whatever_it_came_to(rules, row):
    def world(successes):
        user, target = jan(generation=8, **GIFTS), ada(player=True, side="coterie", stamina=0)
        own = 1 if row.strike else successes
        return list(played(rules, row, user, target, own=own, others=successes, hold=True))[-1][0]

    assert world(0) == world(3)


@each(is_aimed)
def test_a_held_row_of_a_players_looks_the_same_however_it_was_resisted(rules, row):
    tough, frail = (jan(fortitude=n, stamina=n, strength=n or 1, blood=n, weapon="Club") for n in (5, 0))
    worlds = [
        list(played(rules, row, player(), target, own=2, others=2, hold=True)) for target in (tough, frail)
    ]
    assert [known for known, _ in worlds[0]] == [known for known, _ in worlds[1]]


@each(lambda row: row.sort == "power")
@pytest.mark.parametrize("disguised", [False, True])
def test_an_npcs_power_is_never_named_but_by_a_condition_in_plain_sight(rules, row, disguised):
    user = jan(generation=8, passes_as_mortal=disguised, **GIFTS)
    for known, said in played(rules, row, user, ada(player=True), own=3):
        words = " ".join(line.text for line in said)
        shown = row.name in starter_for(rules).conditions and f": {row.name}." in words
        assert shown or not re.search(rf"\b{row.name}\b", known + words)
        assert not disguised or "power" not in words


@each(lambda row: row.sort == "check")
def test_an_npcs_check_shows_only_in_what_they_then_do(rules, row):
    [(_, said)] = played(rules, row, jan(passes_as_mortal=True, **GIFTS), ada(player=True))
    left = [it.condition for tier in row.success[:1] for it in tier.effects if isinstance(it, AddCondition)]
    plain = [name for name in left if starter_for(rules).conditions[name].seen == "plainly"]
    assert [line.text for line in said] == [f"Jan: {name}." for name in plain]


@each(lambda row: is_aimed(row) and (row.strike is None or row.strike.weapon != "in_hand"))
def test_a_hidden_foes_row_tells_nothing_of_who_they_are(rules, row):
    def world(name):
        user = jan(generation=8, hidden=True, **GIFTS)
        user.name = name
        return list(played(rules, row, user, ada(player=True), own=2))

    assert world("Jan") == world("Locusta")


@each(lambda row: row.targets == "self" and row.roll and not row.does(Summon))
def test_an_npcs_held_row_with_no_target_looks_the_same_whatever_it_came_to(rules, row):
    worlds = [
        list(played(rules, row, jan(generation=8, **GIFTS), ada(player=True), own=own, hold=True))
        for own in (0, 4)
    ]
    assert worlds[0] == worlds[1]

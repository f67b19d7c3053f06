"""Every starter row, played in two worlds that differ only in a secret."""

import re
from functools import partial

import pytest

from combat.engine.catalog.starter import STARTER
from combat.engine.model import codec
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from combat.engine.visibility import view
from tests.engine.builder import GM
from tests.powers.bouts import Duel, ada, jan
from tests.powers.random_rows import POWER_TRAITS

ROWS = list(STARTER.actions.values())
AIMED = [row for row in ROWS if row.targets != "self"]
GIFTS = dict.fromkeys([*POWER_TRAITS, "courage", "self_control"], 5) | {"carried": ["Knife"], "blood": 9}


def each(rows):
    return pytest.mark.parametrize("row", rows, ids=lambda row: row.name)


def seen(duel, viewer):
    """All that a player has: their view, without the ids and times of prompts, and the log's public words."""
    known = re.sub(r'"id":"p\d+"', "", codec.dump(view.project(duel.fight, viewer)))
    return known, [said for entry in duel.whole_log if (said := view.said(entry, duel.fight.told))]


@pytest.fixture(params=[GM, *(pytest.param(name, marks=pytest.mark.slow) for name in ("forum", "v20"))])
def played(request):
    return partial(moments, request.param)


def moments(rules, row, user, target, *, own=1, others=1, hold=False):
    """The fight at each moment at which a player could look. `own` is the user's successes."""
    duel = Duel(user, target, rules=rules)
    duel.whole_log = []
    needs = row.needs.user_has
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
    duel.do(c.Set(hold=hold))
    for _ in range(row.cost.actions - 1):
        duel.use(user.id, row.name).next_round(user.id)
    duel.use(user.id, row.name, target.id)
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


@each(AIMED)
@pytest.mark.parametrize("hold", [False, True])
def test_a_row_tells_nothing_of_a_targets_generation_until_it_fails_to_work(played, row, hold):
    own = 1 if hold or not row.needs.not_elder else 0
    elder, childe = (list(played(row, player(), jan(generation=n), own=own, hold=hold)) for n in (6, 13))
    assert elder == childe


@each(AIMED)
@pytest.mark.parametrize("hold", [False, True])
def test_a_row_is_rolled_and_paid_for_alike_on_a_mortal_and_on_one_who_passes_for_one(played, row, hold):
    # Out in the open, what a success does to a mortal is for all to see.
    own = 1 if hold or row.sure_against else 0
    mortal, vampire = jan(kind="mortal"), jan(passes_as_mortal=True)
    worlds = [list(played(row, player(), target, own=own, hold=hold)) for target in (mortal, vampire)]
    assert worlds[0] == worlds[1]


@each(ROWS)
def test_a_row_tells_a_difficulty_and_never_the_traits_behind_it(played, row):
    plain = jan(wits=2, courage=3, alertness=2, perception=2, self_control=3)
    gifted = jan(
        wits=3, courage=2, alertness=1, perception=4, self_control=1, dominate=5, occult=5, athletics=3
    )
    assert list(played(row, player(), plain)) == list(played(row, player(), gifted))


@each(AIMED)
def test_a_held_row_of_an_npcs_looks_the_same_whatever_it_came_to(played, row):
    def world(successes):
        user, target = jan(generation=8, **GIFTS), ada(player=True, side="coterie", stamina=0)
        own = 1 if row.strike else successes
        return list(played(row, user, target, own=own, others=successes, hold=True))[-1][0]

    assert world(0) == world(3)


@each(AIMED)
def test_a_held_row_of_a_players_looks_the_same_however_it_was_resisted(played, row):
    tough, frail = (jan(fortitude=n, stamina=n, strength=n or 1, blood=n, weapon="Club") for n in (5, 0))
    worlds = [list(played(row, player(), target, own=2, others=2, hold=True)) for target in (tough, frail)]
    assert [known for known, _ in worlds[0]] == [known for known, _ in worlds[1]]


@each([row for row in ROWS if row.sort == "power"])
@pytest.mark.parametrize("disguised", [False, True])
def test_an_npcs_power_is_never_named_but_by_a_condition_in_plain_sight(played, row, disguised):
    user = jan(generation=8, passes_as_mortal=disguised, **GIFTS)
    for known, said in played(row, user, ada(player=True), own=3):
        words = " ".join(line.text for line in said)
        shown = row.name in STARTER.conditions and f": {row.name}." in words
        assert shown or not re.search(rf"\b{row.name}\b", known + words)
        assert not disguised or "power" not in words


@each([row for row in ROWS if row.sort == "check"])
def test_an_npcs_check_shows_only_in_what_they_then_do(played, row):
    [(_, said)] = played(row, jan(passes_as_mortal=True, **GIFTS), ada(player=True))
    assert said == []


@each([row for row in AIMED if row.strike is None or row.strike.weapon != "in_hand"])
def test_a_hidden_foes_row_tells_nothing_of_who_they_are(played, row):
    def world(name):
        user = jan(generation=8, hidden=True, **GIFTS)
        user.name = name
        return list(played(row, user, ada(player=True), own=2))

    assert world("Jan") == world("Locusta")


@each([row for row in ROWS if row.targets == "self" and row.roll and row.name != "Arms of the Abyss"])
def test_an_npcs_held_row_with_no_target_looks_the_same_whatever_it_came_to(played, row):
    worlds = [
        list(played(row, jan(generation=8, **GIFTS), ada(player=True), own=own, hold=True)) for own in (0, 4)
    ]
    assert worlds[0] == worlds[1]
